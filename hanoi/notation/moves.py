"""Turns a text of moves into pegs and discs, and says what was assumed on the way."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hanoi.errors import IllegalMove, NotationError
from hanoi.notation.document import Document, read_document
from hanoi.notation.grammar import Phrase
from hanoi.notation.positions import peg_range
from hanoi.notation.tokens import GOAL_NAMES, SIDE_NAMES, SPARE_NAMES, START_NAMES
from hanoi.position import PEG_LETTERS, Move, Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules
from hanoi.wording import listed, quoted


class Attempt(NamedTuple):
    """A move that someone asks for, not yet held against the rules."""

    source: int | None
    target: int
    disc: int | None = None

    def on(self, position: Position, rules: Rules) -> Move:
        source = self.source
        if source is None:
            pegs = {peg for disc, peg, _ in position.places() if int(disc) == self.disc}
            if not pegs:
                raise IllegalMove(f"There is no disc {self.disc}.")
            if len(pegs) > 1:
                raise IllegalMove(f"Two pegs hold a disc {self.disc}. Say which to take it from.")
            [source] = pegs
        return rules.move(position, source, self.target, self.disc)

    def __str__(self) -> str:
        source = f"disc {self.disc}" if self.source is None else PEG_LETTERS[self.source]
        return f"{source} → {PEG_LETTERS[self.target]}"


@dataclass(frozen=True)
class Reading:
    attempts: list[Attempt]
    lines: list[int]  # the line number of each attempt
    notes: list[str]  # how the text was understood


def read_moves(text: str, puzzle: Puzzle, *, assume_from_one: bool = False) -> Reading:
    """Read moves for a puzzle, or raise `NotationError` with the line at fault.

    Where the numbers don't show whether pegs count from 0 or 1, the first move decides, unless
    `assume_from_one` does.
    """
    document = read_document(text)
    first_number = _first_peg_number(document, puzzle, assume_from_one)
    pegs = _peg_names(puzzle, first_number or 0)
    labels = [phrase.label for phrase in document.phrases if phrase.label is not None]
    labels_are_steps = _are_steps(labels, puzzle.discs)

    @lru_cache(maxsize=1024)
    def resolve(source: str | None, target: str, disc: int | None) -> Attempt:
        return Attempt(None if source is None else pegs[source], pegs[target], disc)

    attempts = []
    for phrase, line in zip(document.phrases, document.lines, strict=True):
        disc = phrase.disc if labels_are_steps or phrase.label is None else phrase.label
        try:
            attempts.append(resolve(phrase.source, phrase.target, disc))
        except KeyError as unknown:
            raise NotationError(
                f"Line {line}: there is no peg {quoted(unknown.args[0].upper())}. "
                f"The pegs are {peg_range(puzzle.rules.pegs)}."
            ) from None

    notes = _peg_notes(document, pegs, first_number)
    if labels:
        notes.append(f"leading numbers as {'steps' if labels_are_steps else 'discs'}")
    if prose := [str(line) for line in document.prose_lines]:
        notes.append(f"line{'s' * (len(prose) > 1)} {listed(prose)} as a heading or a count")
    return Reading(attempts, document.lines, notes)


def _are_steps(labels: list[int], discs: int) -> bool:
    """Step numbers only ever rise; disc numbers keep coming back to 1."""
    rising = all(earlier < later for earlier, later in pairwise(labels))
    return rising and (len(labels) > 1 or any(not 1 <= label <= discs for label in labels))


def _peg_names(puzzle: Puzzle, first_number: int) -> dict[str, int]:
    count = puzzle.rules.pegs
    names = {PEG_LETTERS[peg].lower(): peg for peg in range(count)}
    names |= {str(peg + first_number): peg for peg in range(count)}
    if count == 3:
        names |= SIDE_NAMES
        if (ends := puzzle.tower_pegs) and ends[0] != ends[1]:
            names |= dict.fromkeys(START_NAMES, ends[0]) | dict.fromkeys(GOAL_NAMES, ends[1])
            names |= dict.fromkeys(SPARE_NAMES, 3 - sum(ends))
    return names


def _first_peg_number(document: Document, puzzle: Puzzle, assume_from_one: bool) -> int | None:
    """Whether pegs count from 0 or from 1, or None when no peg is a number."""
    first_line: dict[str, int] = {}
    for phrase, line in zip(document.phrases, document.lines, strict=True):
        for peg in phrase[:2]:
            if peg and peg.isdigit():
                first_line.setdefault(peg, line)
    highest = str(puzzle.rules.pegs)
    if not first_line:
        return None
    if "0" in first_line and highest in first_line:
        raise NotationError(
            f"Line {first_line['0']} has a peg 0 and line {first_line[highest]} a peg {highest}, "
            f"but there are only {highest} pegs. Count them from 0 or from 1 throughout."
        )
    if "0" in first_line:
        return 0
    if highest in first_line or assume_from_one:
        return 1
    possible = [first for first in (0, 1) if _opens_legally(document.phrases[0], puzzle, first)]
    if len(possible) == 2:
        raise NotationError(
            f"Line {min(first_line.values())}: I can't tell whether the pegs count from 0 or "
            "from 1. Use letters instead."
        )
    return possible[0] if possible else 1


def _opens_legally(phrase: Phrase, puzzle: Puzzle, first_number: int) -> bool:
    pegs = _peg_names(puzzle, first_number)
    try:
        source = None if phrase.source is None else pegs[phrase.source]
        Attempt(source, pegs[phrase.target], phrase.disc).on(puzzle.start, puzzle.rules)
    except (KeyError, IllegalMove):
        return False
    return True


def _peg_notes(document: Document, pegs: dict[str, int], first_number: int | None) -> list[str]:
    notes = []
    if first_number is not None:
        notes.append(f"pegs numbered from {first_number} ({first_number} is A)")
    used = {peg for phrase in document.phrases for peg in phrase[:2] if peg}
    named = [peg for peg in used if not peg.isdigit() and peg.upper() != PEG_LETTERS[pegs[peg]]]
    notes += [
        f"{name} as {PEG_LETTERS[pegs[name]]}" for name in sorted(named, key=pegs.__getitem__)
    ]
    return notes or ["pegs by letter"]
