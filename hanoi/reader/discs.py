"""Which of a move's numbers is its disc, and from where the discs are counted."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hanoi.attempt import Played
from hanoi.notation import messages
from hanoi.notation.words import Written
from hanoi.puzzle import Puzzle

_COLUMNS_TRIED = 4
_Column = list[int | None]


class Discs(NamedTuple):
    said: _Column  # for each move, counted from the smallest as 1. Empty if none names a disc
    note: str | None
    doubt: str | None = None

    def may_be_misread(self, index: int, move: Written) -> bool:
        """Whether a move's disc could be its step, or is one of only a few that are named."""
        said = self.said[index] if self.said else None
        return said is not None and (move.numbers == (index + 1,) or None in self.said)


def number_discs(moves: Sequence[Written], start: Played, puzzle: Puzzle, may_infer: bool) -> Discs:
    """The disc that each move names. `start` is the first moves, played by their pegs alone."""
    moved, discs = [int(move.disc) for move in start.moves], puzzle.discs

    def agreement(each: Discs) -> int:
        return sum(said in (None, disc) for said, disc in zip(each.said, moved, strict=False))

    if any(move.disc is not None for move in moves):
        return max(_numberings([m.disc for m in moves], None, discs, may_infer), key=agreement)
    width = max(len(move.numbers) for move in moves)
    columns = ([m.numbers[at] if m.numbers else None for m in moves] for at in range(width))
    unsorted = [column for column in columns if not _counts_steps(column, discs)][:_COLUMNS_TRIED]
    note = messages.NUMBERS_AS_DISCS
    guesses = [each for it in unsorted for each in _numberings(it, note, discs, may_infer)]
    if guesses and 2 * agreement(best := max(guesses, key=agreement)) > len(moved):
        return best
    in_range = [each for each in guesses if all((disc or 0) <= discs for disc in each.said)]
    if in_range and (not may_infer or len(moves) == 1):
        return in_range[0]
    if in_range and not start.objection and (start.finishes(puzzle) or len(moves) > len(moved)):
        return Discs([], messages.NUMBERS_PASSED_OVER, messages.DOUBTFUL_DISCS)
    return Discs([], messages.NUMBERS_AS_STEPS if moves[0].numbers else None)


def _numberings(said: _Column, note: str | None, discs: int, may_infer: bool) -> Iterator[Discs]:
    """The ways to number these discs: from 1 or 0, and from the largest if that moves most."""
    values = set(said) - {None}
    base = 0 if may_infer and 0 in values and discs not in values else 1
    from_0 = (None if disc is None else disc + 1 for disc in said)
    yield Discs(said, note) if base else Discs(list(from_0), messages.DISCS_FROM_0)
    every = range(base, base + discs)
    if may_infer and values == set(every) and said.count(every[-1]) > said.count(base):
        reverse = [None if disc is None else discs + base - disc for disc in said]
        yield Discs(reverse, messages.largest_disc_as(base))


def _counts_steps(column: _Column, discs: int) -> bool:
    """Whether the numbers only rise or only fall, as steps do and discs don't."""
    numbers = [number for number in column if number is not None]
    if (half := len(numbers) // 2) > 2 and numbers[:half] == numbers[half:]:  # a list given twice
        del numbers[half:]
    if len(numbers) == 1:
        return numbers[0] > discs
    slopes = {(after > before) - (after < before) for before, after in pairwise(numbers)}
    return slopes == {1} or (slopes == {-1} and len(numbers) > 2)
