"""Plays someone's solution on the engine and judges it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import reduce

from hanoi.notation.text import decode
from hanoi.position import Move, Position
from hanoi.puzzle import Puzzle
from hanoi.reader.reading import Reading, read_moves
from hanoi.solvers import par, solve

_PREVIEWED = 4  # moves at each end


class Outcome(Enum):
    OPTIMAL = "Optimal"
    SOLVED = "Solved"
    UNFINISHED = "Unfinished"
    ILLEGAL = "Illegal move"


@dataclass(frozen=True)
class Fault:
    """A move that was illegal or wasted."""

    number: int
    line: int
    move: str
    reason: str


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    puzzle: Puzzle  # as it was judged
    played: int
    par: int
    position: Position  # after the last legal move
    notes: list[str]  # how the text was read
    illegal: Fault | None = None
    # These are None past the limit for exact solving.
    wasted: Fault | None = None
    remaining: int | None = None
    best_next: Move | None = None


@dataclass(frozen=True)
class Preview:
    """How a text was read, with nothing that tells whether its moves are legal or solve it."""

    count: int
    first: list[str]  # such as "A → C"
    last: list[str]  # those after `first`, so none if there are only a few
    notes: list[str]


def preview(puzzle: Puzzle, text: str | bytes) -> Preview:
    """Refuses exactly the texts that `check` refuses."""
    attempts, _, notes, _ = _reading(puzzle, text)
    first, rest = attempts[:_PREVIEWED], attempts[_PREVIEWED:]
    return Preview(len(attempts), list(map(str, first)), list(map(str, rest[-_PREVIEWED:])), notes)


def check(puzzle: Puzzle, text: str | bytes, *, any_peg: bool = False) -> Verdict:
    """With `any_peg`, a tower that ends on another peg than the goal is judged for that one."""
    attempts, lines, notes, (moves, position, objection) = _reading(puzzle, text)
    if any_peg and not objection:
        puzzle = _aimed_at(position, puzzle)
    fewest, made, illegal = par(puzzle), len(moves), None
    if objection:
        outcome, illegal = (
            Outcome.ILLEGAL,
            Fault(made + 1, lines[made], str(attempts[made]), objection),
        )
    elif position != puzzle.goal:
        outcome = Outcome.UNFINISHED
    else:
        outcome = Outcome.OPTIMAL if made <= fewest else Outcome.SOLVED
    verdict = Verdict(outcome, puzzle, made, fewest, position, notes, illegal)
    if outcome is Outcome.OPTIMAL or puzzle.discs > puzzle.rules.max_exact:
        return verdict
    rest = solve(puzzle.starting_at(position))
    wasted = _first_wasted(puzzle, moves, lines) if made + rest.length > fewest else None
    return replace(verdict, wasted=wasted, remaining=rest.length, best_next=next(iter(rest), None))


def _reading(puzzle: Puzzle, text: str | bytes) -> Reading:
    return read_moves(decode(text) if isinstance(text, bytes) else text, puzzle)


def _aimed_at(position: Position, puzzle: Puzzle) -> Puzzle:
    if not puzzle.tower_pegs or not puzzle.rules.stacking.has_towers:
        return puzzle
    if position.tower_peg in (None, *puzzle.tower_pegs):
        return puzzle
    tower = Puzzle.tower(puzzle.discs, puzzle.tower_pegs[0], position.tower_peg, puzzle.rules)
    return replace(puzzle, goal=tower.goal)


def _first_wasted(puzzle: Puzzle, moves: list[Move], lines: Sequence[int]) -> Fault:
    """Moves made plus moves to go never falls, so bisection finds where it first rises."""
    fewest = par(puzzle)
    perfect, flawed, position = 0, min(len(moves), fewest + 1), puzzle.start
    while flawed - perfect > 1:
        middle = (perfect + flawed) // 2
        reached = reduce(lambda before, move: before.after(move), moves[perfect:middle], position)
        if middle + par(puzzle.starting_at(reached)) == fewest:
            perfect, position = middle, reached
        else:
            flawed = middle
    better = next(iter(solve(puzzle.starting_at(position))), None)
    reason = f"{better.arrow} was best." if better else "The puzzle was already solved."
    return Fault(flawed, lines[perfect], moves[perfect].arrow, reason)
