"""Reads a program's output in any language, by the shape that its lines share.

A program prints one sentence again and again. Set under each other, its words fall into columns,
and the pegs are the two columns that share as many names as there are pegs.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from hanoi.notation.names import is_usual
from hanoi.notation.text import Line
from hanoi.notation.words import DIRECTIONS, Found, Written, direction, meaning

_LONGEST_SENTENCE = 48
_SHAPES_TRIED = 12
_SAMPLE = 120

_Rows = dict[int, tuple[str, ...]]  # each line's words, by its index


def read_shapes(lines: list[Line], pegs: int, fewest: int) -> list[Found]:
    """The likeliest reading of the commonest shapes, each followed by any that are as good."""
    by_shape: dict[tuple[str, ...], _Rows] = defaultdict(dict)
    for index, line in enumerate(lines):
        if 1 < len(words := _bare(line.words)) <= _LONGEST_SENTENCE:
            by_shape[tuple(map(_kind, words))][index] = words
    commonest = sorted(by_shape.values(), key=len, reverse=True)[:_SHAPES_TRIED]
    return [each for rows in commonest if len(rows) >= fewest for each in _readings(rows, pegs)]


def unjoined(line: Line) -> list[Line]:
    """Cuts sentences that were joined into one line, by a word that comes at even intervals."""
    words = line.words
    if not (beats := _even_beats(words)):
        return [line]
    size, within = beats.step, set(words[beats[0] : beats[-1]])

    def strangeness(place: int, twin: int) -> int:
        word, other = words[place] if 0 <= place < len(words) else "", words[twin % len(words)]
        if not word.isalnum() or not other.isalnum():
            return 2 * (word.isalnum() or other.isalnum())
        return 2 if _kind(word) != _kind(other) else word.isalpha() and word not in within

    def misfit(first: int) -> tuple[int, bool]:
        """A wrong cut takes strange words into the first sentence or the last."""
        last = first + size * (len(beats) - 1)
        ends = [(first + n, first + n + size) for n in range(size)]
        ends += [(last + n, last + n - size) for n in range(size)]
        opening = first + size + (not words[first + size].isalnum())
        opens_with_a_slot = len(set(words[opening : last + 2 : size])) > 1
        return sum(strangeness(*each) for each in ends), opens_with_a_slot

    first = min(range(beats[0] - size + 1, beats[0] + 1), key=misfit)
    cuts = [0, *(max(0, first + size * each) for each in range(len(beats) + 1)), len(words)]
    pieces = (_bare(words[start:end]) for start, end in pairwise(cuts))
    return [Line(line.number, " ".join(piece), piece) for piece in pieces if piece]


def _even_beats(words: tuple[str, ...]) -> range | None:
    """The places of the commonest word that is evenly spaced and no peg."""
    places = defaultdict(list)
    for place, word in enumerate(words):
        places[word].append(place)
    even = [
        beats
        for word, at in places.items()
        if len(at) > 1 and 2 < at[1] - at[0] <= _LONGEST_SENTENCE and not is_usual(word)
        if at == list(beats := range(at[0], at[-1] + 1, at[1] - at[0]))
    ]
    if not (most := max(even, key=len, default=None)):
        return None
    # That word may come twice in each sentence.
    halved = (
        each for each in even if each.step == 2 * most.step and 2 * len(each) >= len(most) > 4
    )
    return next(halved, most)


def _bare(words: tuple[str, ...]) -> tuple[str, ...]:
    """Without the punctuation at either end."""
    return words[not words[0].isalnum() : len(words) - (not words[-1].isalnum())] if words else ()


def _kind(word: str) -> str:
    if word.isalpha():
        return meaning(word) if meaning(word) in DIRECTIONS else "word"
    return "number" if word.isdigit() else meaning(word)


def _readings(rows: _Rows, pegs: int) -> Iterator[Found]:
    columns = list(zip(*list(rows.values())[:_SAMPLE], strict=True))
    slots = [
        place for place, column in enumerate(columns) if _kind(column[0]) in ("word", "number")
    ]
    fits = {pair: _fit(columns, *pair, pegs) for pair in combinations(slots, 2)}
    best = max(fits.values(), default=(0, 0, 0))
    if 3 * best[0] < 2 * len(columns[0]):
        return
    tied = [pair for pair, fit in fits.items() if fit == best]
    is_named = columns[tied[0][0]][0].isalpha()
    for first, second in sorted(tied, key=lambda p: (p[1] - p[0], p[0] if is_named else -p[0]))[:3]:
        before, between = _labels(columns, first, second)
        if between & {"from", "back"} and (before or "to" not in between or "back" in between):
            first, second = second, first
        yield _found(rows, columns, first, second, pegs)
        if is_named and len(slots) > 3 and not before and not between:  # no known word says which
            yield _found(rows, columns, second, first, pegs)


def _labels(columns: Sequence[Sequence[str]], first: int, second: int) -> tuple[bool, set[str]]:
    """Whether "to" comes before the first peg, and the known directions that come after it."""
    said = [direction(column[0]) if len(set(column)) == 1 else None for column in columns]
    return "to" in said[:first], set(filter(None, said[first + 1 : second]))


def _names(first: Sequence[str], second: Sequence[str], pegs: int) -> set[str]:
    return {name for name, _ in Counter([*first, *second]).most_common(pegs)}


def _fit(columns: Sequence[Sequence[str]], first: int, second: int, pegs: int) -> tuple[int, ...]:
    """How many rows two columns would make moves of, and then how clearly."""
    ones, others = columns[first], columns[second]
    names = _names(ones, others, pegs)
    are_alike = (len(ones) > 2 and names & set(ones) & set(others)) or all(map(is_usual, names))
    if _kind(ones[0]) != _kind(others[0]) or not are_alike:
        return 0, 0, 0
    moves = sum(a != b and a in names and b in names for a, b in zip(ones, others, strict=True))
    return moves, ones[0].isalpha(), len(_labels(columns, first, second)[1]) == 1


def _found(
    rows: _Rows, columns: Sequence[Sequence[str]], source: int, target: int, pegs: int
) -> Found:
    names = _names(columns[source], columns[target], pegs)
    rest = {place: column for place, column in enumerate(columns) if place not in (source, target)}
    numbers = [place for place, column in rest.items() if column[0].isdigit()]
    discs = [
        place for place in numbers if _says_disc([c[0] for c in columns[max(0, place - 2) : place]])
    ]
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


def _says_disc(words_before: list[str]) -> bool:
    return [meaning(word) for word in words_before if word.isalnum()][-1:] == ["disc"]
