"""Solutions written out as numbered lines: `12. disc 3: C → B`."""

from collections.abc import Iterable, Iterator
from functools import cache

from hanoi.language.catalogues import ENGLISH
from hanoi.language.formats import (
    count_of_moves,
)
from hanoi.language.text import translate
from hanoi.position import Move
from hanoi.puzzle import Puzzle
from hanoi.solution import Solution
from hanoi.solvers import solve


@cache
def _in_english(move: Move) -> str:
    return f"{move}"


def numbered(moves: Iterable[Move], first: int, last: int) -> Iterator[str]:
    width = len(str(last))
    return (f"{number:{width}}. {_in_english(move)}" for number, move in enumerate(moves, first))


def listing_file(puzzle: Puzzle) -> bytes:
    solution = solve(puzzle)
    heading = f"# {puzzle} · {translate(count_of_moves(solution.length), ENGLISH)}"
    return "\n".join([heading, *numbered(solution, 1, solution.length), ""]).encode()


def listing_size(solution: Solution) -> int:
    """A lower bound on the bytes in `listing_file`. Discs from 10 up add one more to a line."""
    [line] = numbered([Move(1, 0, 1)], solution.length, solution.length)
    return solution.length * (len(line.encode()) + 1)
