"""How many discs a list of moves is for."""

from collections.abc import Sequence

from hanoi.attempt import Attempt, play
from hanoi.errors import NotationError
from hanoi.language.text import trn
from hanoi.puzzle import Puzzle
from hanoi.rules import CLASSIC, Rules

MOST_DISCS = 64


class OtherSize(NotationError):
    """The moves are for a taller tower, of `discs` discs."""

    def __init__(self, discs: int, asked: int) -> None:
        super().__init__(discs, asked)
        self.discs, self.asked = discs, asked

    def __str__(self) -> str:
        return trn(
            "That is the output for {n} disc, not {asked}. Check it with {n} disc.",
            "That is the output for {n} discs, not {asked}. Check it with {n} discs.",
            self.discs,
            asked=self.asked,
        )


def size_of(discs: Sequence[int | None], rules: Rules) -> int | None:
    """The tower that moves of these discs are for, by the largest named or by how many they are."""
    named = {disc for disc in discs if disc is not None}
    largest = max(named, default=0) + (0 in named)
    by_count = _size_by_count(len(discs)) if rules is CLASSIC else 0
    return size if 0 < (size := max(largest, by_count)) <= MOST_DISCS else None


def other_size(puzzle: Puzzle, moves: Sequence[Attempt]) -> int | None:
    """The size of tower that these failing moves are plainly for, if it isn't the puzzle's."""
    size = _size_by_count(len(moves))
    if puzzle.rules is not CLASSIC or not puzzle.tower_pegs or size in (0, 1, puzzle.discs):
        return None
    if size > puzzle.discs and {move.disc for move in moves} == set(range(1, size + 1)):
        return size
    played = play(tower := Puzzle.tower(size, *puzzle.tower_pegs), moves)
    # A smaller tower on the spare peg is how the right solution begins.
    is_aimed = size > puzzle.discs or played.position == tower.goal
    return size if played.finishes(tower) and is_aimed else None


def _size_by_count(moves: int) -> int:
    """The n for which there are 2^n − 1 moves, or else 0."""
    return moves.bit_length() if (moves + 1).bit_count() == 1 else 0
