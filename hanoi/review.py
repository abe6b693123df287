"""Holds a finished game against the solver, move by move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from hanoi.game import Deed, Step
from hanoi.position import Move, Position
from hanoi.puzzle import Puzzle
from hanoi.solvers import par


@dataclass(frozen=True)
class Judgement:
    number: int
    move: Move
    best: Move | None  # what would have got closer, when this move didn't
    taken_back: bool = False

    @property
    def got_closer(self) -> bool:
        return self.best is None

    @property
    def is_wasted(self) -> bool:
        return self.taken_back or not self.got_closer


@dataclass(frozen=True)
class Review:
    judgements: list[Judgement]
    distances: list[tuple[int, int]]  # moves made and moves to go, after every step

    @property
    def wasted(self) -> list[Judgement]:
        return [each for each in self.judgements if each.is_wasted]


def review(puzzle: Puzzle, steps: Sequence[Step]) -> Review:
    @cache
    def to_go(position: Position) -> int:
        return par(puzzle.starting_at(position))

    distances = [(step.moves, to_go(step.position)) for step in steps]
    judgements: list[Judgement] = []
    standing: list[int] = []  # the judgements of moves that have not been taken back
    for (before, step), ((_, was), (_, now)) in zip(
        pairwise(steps), pairwise(distances), strict=True
    ):
        if step.move:
            options = puzzle.rules.legal_moves(before.position) if now >= was else []
            best = next(
                (each for each in options if to_go(before.position.after(each)) < was), None
            )
            standing.append(len(judgements))
            judgements.append(Judgement(step.moves, step.move, best))
        elif step.deed in (Deed.UNDO, Deed.RESTART):
            kept = len(standing) - 1 if step.deed is Deed.UNDO else 0
            for index in standing[kept:]:
                judgements[index] = replace(judgements[index], taken_back=True)
            del standing[kept:]
    return Review(judgements, distances)
