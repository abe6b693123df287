"""Reads a program's output in any language, by the shape that its lines share.

A program prints one sentence again and again. Set under each other, its words fall into columns,
and the pegs are the two columns that share as many names as there are pegs.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from hanoi.notation.text import Line
from hanoi.notation.words import DIRECTIONS, Found, Written, direction, meaning
from hanoi.reader.pegs import USUAL_NAMES

LONGEST_SENTENCE = 48
_SHAPES_TRIED = 12
_SAMPLE = 120
_MOST_EXTRA_WORDS = 3
_Rows = dict[int, tuple[str, ...]]  # each line's words, by its index
_Columns = Sequence[Sequence[str]]


class _Fit(NamedTuple):
    """How well two columns would do as the pegs. Earlier fields count for more."""

    is_sure: bool = False  # they share a name, or hold only the usual ones
    moves: int = 0
    vary: bool = False  # the “a” of “de A a B” is no peg
    are_words: bool = False
    has_direction: bool = False
    names: int = 0


def read_shapes(lines: list[Line], pegs: int, fewest: int) -> list[Found]:
    """The best readings of each of the commonest shapes that at least `fewest` lines have."""
    by_shape: dict[tuple[str, ...], _Rows] = defaultdict(dict)
    for index, line in enumerate(lines):
        if 1 < len(words := trimmed(line.words)) <= LONGEST_SENTENCE:
            by_shape[tuple(map(kind, words))][index] = words
    commonest = sorted(by_shape.values(), key=len, reverse=True)[:_SHAPES_TRIED]
    widened = [_with_longer(rows, commonest) for rows in commonest]
    return [each for rows in widened if len(rows) >= fewest for each in _readings(rows, pegs)]


def _with_longer(rows: _Rows, shapes: list[_Rows]) -> _Rows:
    """Adds the lines that are the same sentence with a word or two more, as “the largest” is."""
    sample = next(iter(rows.values()))
    known, shape = USUAL_NAMES.union(*islice(rows.values(), _SAMPLE)), [*map(kind, sample)]
    longer = {
        index: kept
        for others in shapes
        for index, words in others.items()
        if 0 < len(words) - len(sample) <= _MOST_EXTRA_WORDS < len(sample)
        if [*map(kind, kept := tuple(n for n in words if n in known or not n.isalpha()))] == shape
    }
    is_a_heading = len(longer) == 1 and not min(rows) < min(longer) < max(rows)
    return rows if is_a_heading or not longer else dict(sorted((rows | longer).items()))


def trimmed(words: tuple[str, ...]) -> tuple[str, ...]:
    """The words without any punctuation at either end."""
    return words[not words[0].isalnum() : len(words) - (not words[-1].isalnum())] if words else ()


def kind(word: str) -> str:
    if word.isalpha():
        return meaning(word) if meaning(word) in DIRECTIONS else "word"
    return "number" if word.isdigit() else meaning(word)


def _readings(rows: _Rows, pegs: int) -> Iterator[Found]:
    columns = list(zip(*list(rows.values())[:_SAMPLE], strict=True))
    slots = [at for at, column in enumerate(columns) if kind(column[0]) in ("word", "number")]
    named = {at for at in slots if re.match("[A-Z?]", meaning(columns[at][0]))}  # could be names
    fits = {pair: _fit(columns, *pair, pegs, named) for pair in combinations(slots, 2)}
    best = max(fits.values(), default=_Fit())
    if 3 * best.moves < 2 * len(columns[0]):
        return
    # Pegs usually stand close together, after any other numbers and before the spare's name.
    ranked = [(b - a, a if best.are_words else -a, a, b) for a, b in fits if fits[a, b] == best]
    for _, _, first, second in sorted(ranked)[:3]:
        before, between = _directions(columns[:first]), _directions(columns[first + 1 : second])
        is_reversed = "back" in between or ("from" in between and "to" not in between - before)
        source, target = (second, first) if is_reversed else (first, second)
        yield _moves_between(rows, columns, source, target, pegs)
        has_unknown_words = best.are_words and len(slots) > 3
        if has_unknown_words and not between and "to" not in before:  # which may say the reverse
            yield _moves_between(rows, columns, target, source, pegs)


def _directions(columns: _Columns) -> set[str | None]:
    return {direction(column[0]) for column in columns if len(set(column)) == 1} - {None}


def _commonest_names(first: Sequence[str], second: Sequence[str], pegs: int) -> set[str]:
    return {name for name, _ in Counter([*first, *second]).most_common(pegs)}


def _fit(columns: _Columns, first: int, second: int, pegs: int, named: set[int]) -> _Fit:
    ones, others = columns[first], columns[second]
    names, between = _commonest_names(ones, others, pegs), _directions(columns[first + 1 : second])
    is_sure = (len(ones) > 2 and bool(names & set(ones) & set(others))) or names <= USUAL_NAMES
    # A buggy program may never use a peg as both source and target. Two other signs will then do.
    stand_out = len(named) == 2 or "from" in _directions(columns[:first])
    signs = stand_out + (between == {"to"}) + (len(names) == 3 <= len(ones))
    is_likely = signs > 1 and len(ones) > 1 and {first, second} <= named
    if kind(ones[0]) != kind(others[0]) or not (is_sure or is_likely):
        return _Fit()
    moves = sum(a != b and a in names and b in names for a, b in zip(ones, others, strict=True))
    vary = len(set(ones)) > 1 < len(set(others))
    return _Fit(is_sure, moves, vary, ones[0].isalpha(), len(between) == 1, len(names))


def _moves_between(rows: _Rows, columns: _Columns, source: int, target: int, pegs: int) -> Found:
    names = _commonest_names(columns[source], columns[target], pegs)
    rest = {place: column for place, column in enumerate(columns) if place not in (source, target)}
    numbers = [place for place, column in rest.items() if column[0].isdigit()]
    said = [(place, meaning(each[0])) for place, each in enumerate(columns) if each[0].isalnum()]
    discs = [at for (_, noun), (at, _) in pairwise(said) if noun == "disc" and at in numbers]
    varying = [place for place in numbers if len(set(rest[place])) > 1]
    wording = {}  # words that all rows but one share. That row is left out, and refused later
    for place, column in rest.items():
        [(word, count)] = Counter(column).most_common(1)
        if place not in numbers and count >= max(4, len(column) - 1) and word.isalpha():
            wording[place] = word
    if sum(column[0].isalpha() and names.issuperset(column) for column in rest.values()) > 1:
        return {}  # several moves to a line. One more peg is only the spare
    found = {}
    for index, words in rows.items():
        hop, disc = (words[source], words[target]), int(words[discs[0]]) if discs else None
        if names.issuperset(hop) and all(words[at] == word for at, word in wording.items()):
            found[index] = [Written(*hop, disc, tuple([int(words[at]) for at in varying]))]
    return found
