"""Compares a finished game with the solver's play, move by move, and picks its lesson."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from hanoi.play.game import Deed, Step
from hanoi.play.reasons import LONGEST_LINE, Plan, Reason, plan_of, reason_for
from hanoi.position import Move, Position
from hanoi.puzzle import Puzzle
from hanoi.solvers import par, solve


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


class Slip(Enum):
    """What kept a game from being perfect. A lesson is about the first of these that applies."""

    WRONG_MOVE = auto()
    STOPPED = auto()
    TOOK_BACK = auto()  # a right move
    HINT = auto()


class Lesson(NamedTuple):
    """The moment at which a game first went wrong, and the best way on from there."""

    slip: Slip
    number: int  # of the move that was then to be played
    position: Position
    to_go: int
    line: tuple[Move, ...]  # the opening of a shortest way from the position
    reason: Reason | Plan  # against the wrong move or, if there was none, for the best one

    @property
    def wrong_move(self) -> Move | None:
        return self.reason.played if isinstance(self.reason, Reason) else None


class Review(NamedTuple):
    judgements: list[Judgement]
    distances: list[tuple[int, int]]  # moves made and moves to go, after every step
    lesson: Lesson | None  # a perfect game has none

    @property
    def wasted(self) -> list[Judgement]:
        return [each for each in self.judgements if each.is_wasted]


def review(puzzle: Puzzle, steps: Sequence[Step]) -> Review:
    @cache
    def to_go(position: Position) -> int:
        return par(puzzle.starting_at(position))

    # Equal moves become one object, so that a long review is small when it leaves its worker.
    shared = cache(lambda move: move)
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
    lesson = _lesson(puzzle, steps, judgements)
    if lesson and lesson.slip is Slip.WRONG_MOVE:
        # Of several best moves, the list of wasted moves must name the one that the lesson does.
        index = lesson.number - 1
        judgements[index] = judgements[index]._replace(best=lesson.line[0])
    return Review(judgements, distances, lesson)


def _lesson(puzzle: Puzzle, steps: Sequence[Step], judgements: list[Judgement]) -> Lesson | None:
    before = {step.moves: earlier.position for earlier, step in pairwise(steps) if step.move}
    if wrong := next((each for each in judgements if not each.got_closer), None):
        rest = puzzle.starting_at(before[wrong.number])
        reason = reason_for(rest, wrong.move)
        return Lesson(Slip.WRONG_MOVE, wrong.number, rest.start, par(rest), reason.line, reason)
    if (last := steps[-1]).position != puzzle.goal:
        return _way_on(Slip.STOPPED, last.moves + 1, puzzle.starting_at(last.position))
    if undone := next((each for each in judgements if each.taken_back), None):
        rest = puzzle.starting_at(before[undone.number])
        return _way_on(Slip.TOOK_BACK, undone.number, rest, undone.move)
    if hint := next((step for step in steps if step.deed is Deed.HINT), None):
        move = judgements[hint.moves].move
        return _way_on(Slip.HINT, hint.moves + 1, puzzle.starting_at(hint.position), move)
    return None


def _way_on(slip: Slip, number: int, rest: Puzzle, first: Move | None = None) -> Lesson:
    first = first or solve(rest)[0]
    line = (first, *solve(rest.starting_at(rest.start.after(first))))
    return Lesson(slip, number, rest.start, len(line), line[:LONGEST_LINE], plan_of(rest, line, 0))
