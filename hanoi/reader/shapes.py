"""Reads a program's output in any language, by the shape that its lines share.

A program prints one sentence again and again. Set under each other, its words fall into columns,
and the pegs are the two columns that share as many names as there are pegs.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from hanoi.notation.text import Line
from hanoi.notation.words import DIRECTIONS, Found, Written, direction, meaning
from hanoi.reader.pegs import USUAL_NAMES

LONGEST_SENTENCE = 48
_SHAPES_TRIED = 12
_SAMPLE = 120

_Rows = dict[int, tuple[str, ...]]  # each line's words, by its index
_Columns = Sequence[Sequence[str]]


class _Fit(NamedTuple):
    """How well two columns would do as the pegs. Earlier fields count for more."""

    moves: int = 0
    are_words: bool = False
    has_direction: bool = False
    names: int = 0


def read_shapes(lines: list[Line], pegs: int, fewest: int) -> list[Found]:
    """The likeliest reading of the commonest shapes, each followed by any that are as good."""
    by_shape: dict[tuple[str, ...], _Rows] = defaultdict(dict)
    for index, line in enumerate(lines):
        if 1 < len(words := bare(line.words)) <= LONGEST_SENTENCE:
            by_shape[tuple(map(kind, words))][index] = words
    commonest = sorted(by_shape.values(), key=len, reverse=True)[:_SHAPES_TRIED]
    return [each for rows in commonest if len(rows) >= fewest for each in _readings(rows, pegs)]


def bare(words: tuple[str, ...]) -> tuple[str, ...]:
    """Without the punctuation at either end."""
    return words[not words[0].isalnum() : len(words) - (not words[-1].isalnum())] if words else ()


def kind(word: str) -> str:
    if word.isalpha():
        return meaning(word) if meaning(word) in DIRECTIONS else "word"
    return "number" if word.isdigit() else meaning(word)


def _readings(rows: _Rows, pegs: int) -> Iterator[Found]:
    columns = list(zip(*list(rows.values())[:_SAMPLE], strict=True))
    slots = [at for at, column in enumerate(columns) if kind(column[0]) in ("word", "number")]
    fits = {pair: _fit(columns, *pair, pegs) for pair in combinations(slots, 2)}
    best = max(fits.values(), default=_Fit())
    if 3 * best.moves < 2 * len(columns[0]):
        return

    def by_custom(pair: tuple[int, int]) -> tuple[int, int]:
        """Pegs stand close together: after any other numbers, and before the spare's name."""
        return pair[1] - pair[0], pair[0] if best.are_words else -pair[0]

    for first, second in sorted((pair for pair in fits if fits[pair] == best), key=by_custom)[:3]:
        before, between = _directions(columns[:first]), _directions(columns[first + 1 : second])
        is_reversed = "back" in between or ("from" in between and "to" not in between - before)
        source, target = (second, first) if is_reversed else (first, second)
        yield _found(rows, columns, source, target, pegs)
        has_unknown_words = best.are_words and len(slots) > 3
        if has_unknown_words and not between and "to" not in before:  # which may say the reverse
            yield _found(rows, columns, target, source, pegs)


def _directions(columns: _Columns) -> set[str | None]:
    return {direction(column[0]) for column in columns if len(set(column)) == 1} - {None}


def _names(first: Sequence[str], second: Sequence[str], pegs: int) -> set[str]:
    return {name for name, _ in Counter([*first, *second]).most_common(pegs)}


def _fit(columns: _Columns, first: int, second: int, pegs: int) -> _Fit:
    ones, others = columns[first], columns[second]
    names = _names(ones, others, pegs)
    share_a_name = len(ones) > 2 and names & set(ones) & set(others)
    if kind(ones[0]) != kind(others[0]) or not (share_a_name or names <= USUAL_NAMES):
        return _Fit()
    return _Fit(
        moves=sum(a != b and a in names and b in names for a, b in zip(ones, others, strict=True)),
        are_words=ones[0].isalpha(),
        has_direction=len(_directions(columns[first + 1 : second])) == 1,
        names=len(names),
    )


def _found(rows: _Rows, columns: _Columns, source: int, target: int, pegs: int) -> Found:
    names = _names(columns[source], columns[target], pegs)
    rest = {place: column for place, column in enumerate(columns) if place not in (source, target)}
    numbers = [place for place, column in rest.items() if column[0].isdigit()]
    discs = [place for place in numbers if _follows_the_word_disc(columns, place)]
    varying = [place for place in numbers if len(set(rest[place])) > 1]
    wording = {}  # a word that all but one row share, which that row is then refused for
    for place, column in rest.items():
        [(word, count)] = Counter(column).most_common(1)
        if place not in numbers and count >= max(4, len(column) - 1) and word.isalpha():
            wording[place] = word
    if sum(column[0].isalpha() and names.issuperset(column) for column in rest.values()) > 1:
        return {}  # several moves to a line. One more peg is only the spare
    return {
        index: [
            Written(
                words[source],
                words[target],
                int(words[discs[0]]) if discs else None,
                tuple([int(words[place]) for place in varying]),
            )
        ]
        for index, words in rows.items()
        if words[source] in names and words[target] in names
        if all(words[place] == word for place, word in wording.items())
    }


def _follows_the_word_disc(columns: _Columns, place: int) -> bool:
    words = [column[0] for column in columns[:place] if column[0].isalnum()]
    return bool(words) and meaning(words[-1]) == "disc"
