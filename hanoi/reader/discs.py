"""Which of a move's numbers is its disc, and from where the discs are counted."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hanoi.attempt import Played
from hanoi.errors import NotationError
from hanoi.notation.words import Written

_COLUMNS_TRIED = 4

_Column = list[int | None]


class Discs(NamedTuple):
    said: _Column  # for each move, counted from the smallest as 1
    note: str | None


def number_discs(moves: Sequence[Written], opening: Played, discs: int, may_infer: bool) -> Discs:
    """`opening` is the first of the moves, played by their pegs alone."""
    moved = [int(move.disc) for move in opening.moves]

    def agreement(each: Discs) -> int:
        return sum(said in (None, disc) for said, disc in zip(each.said, moved, strict=False))

    if any(move.disc is not None for move in moves):
        named = [move.disc for move in moves]
        return max(_numberings(Discs(named, None), discs, may_infer), key=agreement)
    columns = (
        [move.numbers[place] if move.numbers else None for move in moves]
        for place in range(max(len(move.numbers) for move in moves))
    )
    unsorted = [column for column in columns if not _counts_steps(column, discs)][:_COLUMNS_TRIED]
    guesses = [
        each
        for column in unsorted
        for each in _numberings(Discs(column, "numbers as discs"), discs, may_infer)
    ]
    if guesses and 2 * agreement(best := max(guesses, key=agreement)) > len(moved):
        return best
    in_range = [each for each in guesses if all((disc or 0) <= discs for disc in each.said)]
    if in_range and (not may_infer or len(moves) == 1):
        return in_range[0]
    if in_range and not opening.objection:  # so the verdict turns on it
        raise NotationError(
            "Each move has a number that could be its disc, but is mostly not the disc that moves. "
            "Correct it, leave it out, or write “disc” before it."
        )
    return Discs([None] * len(moves), "numbers as steps" if moves[0].numbers else None)


def _numberings(plain: Discs, discs: int, may_infer: bool) -> Iterator[Discs]:
    """Only the text can show that discs count from 0, or from the largest, by which it names."""
    values = set(plain.said) - {None}
    base = 0 if may_infer and 0 in values and discs not in values else 1
    from_0 = [None if disc is None else disc + 1 for disc in plain.said]
    yield plain if base else Discs(from_0, "discs numbered from 0")
    if may_infer and values == set(range(base, base + discs)):
        reverse = [None if disc is None else discs + base - disc for disc in plain.said]
        yield Discs(reverse, f"the largest disc as {base}")


def _counts_steps(column: _Column, discs: int) -> bool:
    """Steps only ever rise, or fall to the end. Discs keep coming back to the smallest."""
    numbers = [number for number in column if number is not None]
    if len(numbers) == 1:
        return numbers[0] > discs
    slopes = {(after > before) - (after < before) for before, after in pairwise(numbers)}
    return slopes == {1} or (slopes == {-1} and len(numbers) > 2)
