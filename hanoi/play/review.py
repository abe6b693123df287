"""Holds a finished game against the solver, move by move."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from hanoi.play.game import Deed, Step
from hanoi.play.ideas import Idea, missed_idea
from hanoi.position import Move, Position
from hanoi.puzzle import Puzzle
from hanoi.solvers import par


class Judgement(NamedTuple):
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


class Lesson(NamedTuple):
    """The first move that cost something or, if none did, where an unfinished game stopped."""

    number: int
    position: Position
    played: Move | None
    better: Move
    idea: Idea


class Review(NamedTuple):
    judgements: list[Judgement]
    distances: list[tuple[int, int]]  # moves made and moves to go, after every step
    lesson: Lesson | None

    @property
    def wasted(self) -> list[Judgement]:
        return [each for each in self.judgements if each.is_wasted]


def review(puzzle: Puzzle, steps: Sequence[Step]) -> Review:
    @cache
    def to_go(position: Position) -> int:
        return par(puzzle.starting_at(position))

    shared = cache(lambda move: move)  # a long review then leaves its worker far smaller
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
            judgements.append(Judgement(step.moves, shared(step.move), best and shared(best)))
        elif step.deed in (Deed.UNDO, Deed.RESTART):
            kept = len(standing) - 1 if step.deed is Deed.UNDO else 0
            for index in standing[kept:]:
                judgements[index] = judgements[index]._replace(taken_back=True)
            del standing[kept:]
    return Review(judgements, distances, _lesson(puzzle, steps, judgements))


def _lesson(puzzle: Puzzle, steps: Sequence[Step], judgements: list[Judgement]) -> Lesson | None:
    boards = [before.position for before, step in pairwise(steps) if step.move]
    boards.append(steps[-1].position)
    index = next((i for i, each in enumerate(judgements) if not each.got_closer), len(judgements))
    if boards[index] == puzzle.goal:
        return None
    played = [each.move for each in judgements[index:]]
    idea, better = missed_idea(puzzle.starting_at(boards[index]), played)
    return Lesson(index + 1, boards[index], played[0] if played else None, better, idea)
