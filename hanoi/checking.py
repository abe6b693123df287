"""Plays someone's solution on the engine and judges it."""

from dataclasses import dataclass
from enum import Enum
from functools import reduce

from hanoi.errors import IllegalMove
from hanoi.notation.document import decode
from hanoi.notation.moves import read_moves
from hanoi.position import Move, Position
from hanoi.puzzle import Puzzle
from hanoi.solvers import par, solve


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
    played: int
    par: int
    position: Position  # after the last legal move
    notes: list[str]  # how the text was read
    fault: Fault | None = None
    # Both are None past the limit for exact solving.
    remaining: int | None = None
    best_next: Move | None = None


def check(puzzle: Puzzle, text: str | bytes) -> Verdict:
    reading = read_moves(decode(text) if isinstance(text, bytes) else text, puzzle)
    best = solve(puzzle)
    position = puzzle.start
    moves: list[Move] = []
    for attempt, line in zip(reading.attempts, reading.lines, strict=True):
        try:
            move = attempt.on(position, puzzle.rules)
        except IllegalMove as reason:
            illegal = Fault(len(moves) + 1, line, str(attempt), str(reason))
            return Verdict(
                Outcome.ILLEGAL, len(moves), best.length, position, reading.notes, illegal
            )
        moves.append(move)
        position = position.after(move)

    if position != puzzle.goal:
        outcome = Outcome.UNFINISHED
    else:
        outcome = Outcome.OPTIMAL if len(moves) <= best.length else Outcome.SOLVED
    fault = remaining = best_next = None
    if outcome is not Outcome.OPTIMAL and puzzle.discs <= puzzle.rules.max_exact:
        rest = solve(puzzle.starting_at(position))
        remaining, best_next = rest.length, next(iter(rest), None)
        if len(moves) + remaining > best.length:
            fault = _first_wasted(puzzle, moves, reading.lines)
    return Verdict(
        outcome, len(moves), best.length, position, reading.notes, fault, remaining, best_next
    )


def _first_wasted(puzzle: Puzzle, moves: list[Move], lines: list[int]) -> Fault:
    """Moves made plus moves to go never falls, so bisection finds where it first rises."""
    fewest = par(puzzle)
    perfect, flawed, position = 0, len(moves), puzzle.start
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
