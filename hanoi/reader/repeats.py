"""Shortens a long text, which repeats the same few lines under rising step numbers.

Only its opening and the first and last of each kind of line are kept, to stand in for the rest.
"""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from hanoi.notation.messages import too_many_moves
from hanoi.notation.moves import moves_in
from hanoi.notation.text import (
    MAX_KINDS,
    MAX_MOVES,
    Line,
    check_count,
    cleaned,
    lines_of,
    uncommented,
    words_of,
)

T = TypeVar("T")

_LONG_TEXT, _LONG_LINE = 100_000, 50_000  # characters
_OPENING = 300  # lines
_NAMED_OFTEN = 50  # times. A number that is too large for a disc is then a peg, and else a step
_ONE_MOVE = [  # up to a closing bracket, up to a separator, or so many words
    re.compile(r".+?(?:[\])}],? ?(?=[\[({])|$)"),
    re.compile(r"[^;]+"),
    re.compile(r"[^,]+"),
    *(re.compile(rf"(?:\S+\s*+){{1,{words}}}+") for words in range(1, 13)),
]


class Digest(NamedTuple):
    lines: list[Line]
    # If any were left out: for each line of the text, its number and the place of its stand-in.
    numbers: Sequence[int] = ()
    stand_ins: Sequence[int] = ()

    def in_full(self, chosen: Iterable[tuple[Line, list[T]]]) -> Iterator[tuple[int, list[T]]]:
        """Each chosen line's number and contents, again for every line that it stands in for."""
        if not self.stand_ins:
            return ((line.number, held) for line, held in chosen)
        by_place: dict[int, list[T]] = {}
        for line, held in chosen:
            by_place.setdefault(line.place, []).extend(held)
        pairs = zip(self.numbers, map(by_place.get, self.stand_ins), strict=True)
        return ((number, held) for number, held in pairs if held)


def digest(source: str) -> Digest:
    text = cleaned(source)
    shortened = _without_repeats(source, text) if len(text) > _LONG_TEXT else None
    return shortened or Digest(
        lines_of(source, ((n, n, it) for n, it in enumerate(_lines(text), 1)))
    )


def _lines(text: str) -> Iterator[str]:
    """A list of lines takes far more room, and so does a `StringIO`."""
    return (line[0] for line in re.finditer(r".+\n?|\n", text))


def _without_repeats(source: str, text: str) -> Digest | None:
    large = Counter(re.findall("[0-9]{3,20}", text[:_LONG_LINE]))
    names = "|".join(number for number, count in large.most_common(8) if count > _NAMED_OFTEN)
    step_number = re.compile(rf"(?<![0-9])(?!(?:{names})(?![0-9]))0*+[0-9]{{3,}}")
    kinds: dict[str, int] = {}  # the place at which each comes first
    kept: dict[int, str] = {}
    latest: dict[int, tuple[int, str]] = {}
    numbers, firsts = array("I"), array("I")
    for number, line in enumerate(_lines(text), 1):
        for piece in _cut_into_moves(line) if len(line) > _LONG_LINE else (line.rstrip(),):
            place = len(numbers)
            if (first := kinds.get(piece)) is None:
                first = kinds.setdefault(step_number.sub("999", uncommented(piece)), place)
            if first == place or place < _OPENING:
                kept[place] = piece
                if len(kinds) > MAX_KINDS:
                    return None
            latest[first] = place, piece
            numbers.append(number)
            firsts.append(first)
    kept.update(latest.values())
    lines = lines_of(source, ((numbers[place], place, kept[place]) for place in sorted(kept)))
    stand_ins = (at if at in kept else latest[first][0] for at, first in enumerate(firsts))
    return Digest(lines, numbers, array("I", stand_ins))


def _cut_into_moves(line: str) -> Iterable[str]:
    """Cuts a very long line into single moves, or leaves it whole if no pattern does that."""
    line = uncommented(line)
    form = "[{}]" if line.startswith(("[[", "[(")) else "{}"  # each stays a list of tuples
    for pattern in _ONE_MOVE:
        opening = [piece[0] for piece in islice(pattern.finditer(line[:2000]), 20)][:-1]
        readings = [moves_in(words_of(piece)) for piece in opening]
        if readings and all(len(it) == 1 and it[0].source != it[0].target for it in readings):
            check_count(
                sum(1 for _ in islice(pattern.finditer(line), MAX_MOVES + 1)),
                MAX_MOVES,
                too_many_moves,
            )
            return (form.format(piece[0]) for piece in pattern.finditer(line))
    return [line]
