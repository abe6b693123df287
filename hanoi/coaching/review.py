"""Finds the mistakes in a game, and what each one cost.

A mistake begins with a move that gets no closer to the goal, and lasts until the player is closer
than before it. So all the moves of one wrong plan are one mistake. Moves that are taken back
together are one too, and cost one each. The costs add up to moves made + moves to go - par.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from hanoi.coaching import classic, themes
from hanoi.coaching.aims import aims_for, is_classic
from hanoi.coaching.reasons import LONGEST_LINE, reason_for
from hanoi.coaching.themes import Theme
from hanoi.language.text import tr, trn
from hanoi.play.game import Deed, Game, Step
from hanoi.position import Move, Position
from hanoi.puzzle import Puzzle
from hanoi.solvers import needs_search, par, solve

MOST_LESSONS = 8


class Mistake(NamedTuple):
    first: int  # the numbers of its first and last wasted moves
    last: int
    cost: int
    taken_back: bool = False

    def __str__(self) -> str:
        if self.first == self.last:
            # Translators: {number} says which move of the game it was.
            return trn(
                "Move {number} cost {n} move",
                "Move {number} cost {n} moves",
                self.cost,
                number=self.first,
            )
        return trn(
            "Moves {first}–{last} cost {n} move",
            "Moves {first}–{last} cost {n} moves",
            self.cost,
            first=self.first,
            last=self.last,
        )


class Lesson(NamedTuple):
    """One board of a game, and what to learn from it."""

    number: int  # of the move that was then to be played
    position: Position
    to_go: int
    line: tuple[Move, ...]  # the opening of a shortest way from the position
    moment: str  # says which board it is, and names the moves that are ticked and crossed
    why: str  # ends with the cost, if there was one
    played: Move | None = None  # if it was a wrong move
    theme: Theme | None = None


class Review(NamedTuple):
    distances: list[tuple[int, int]]  # moves made and moves to go, after every step
    mistakes: list[Mistake]  # the costliest first, and the earliest among equals
    # One for each of the first `MOST_LESSONS` mistakes. A game with none has a lesson for where it
    # stopped or for its first hint, unless it was perfect.
    lessons: list[Lesson]

    @property
    def is_wasted(self) -> list[bool]:
        """For each move in turn: whether it got no closer, or was taken back."""
        undone = (range(each.first, each.last + 1) for each in self.mistakes if each.taken_back)
        taken_back = set[int]().union(*undone)
        return [
            to_go >= was or number in taken_back
            for (made, was), (number, to_go) in pairwise(self.distances)
            if number > made
        ]


class _Turn(NamedTuple):
    number: int
    before: Position
    move: Move
    to_go: int  # before the move
    cost: int


def review(puzzle: Puzzle, steps: Sequence[Step]) -> Review:
    to_go = cache(lambda position: par(puzzle.starting_at(position)))
    found = sorted(_mistakes(steps, to_go), key=lambda each: (-each[0].cost, each[0].first))
    lessons = [_lesson(puzzle, *each) for each in found[:MOST_LESSONS]]
    return Review(
        [(step.moves, to_go(step.position)) for step in steps],
        [mistake for mistake, _ in found],
        lessons or _lessons_without_a_mistake(puzzle, steps),
    )


def is_far_off_course(game: Game, fewest: int) -> bool:
    """Whether an unfinished tower, whose par is `fewest`, is two moves over it for each disc.

    It never searches, so under rules that need a search it counts only the moves made.
    """
    rest = game.remainder
    if rest.start == rest.goal or not game.puzzle.is_tower:
        return False
    to_go = 1 if needs_search(rest) else par(rest)
    return game.last.moves + to_go - fewest >= 2 * rest.discs


def _mistakes(
    steps: Sequence[Step], to_go: Callable[[Position], int]
) -> Iterator[tuple[Mistake, list[_Turn]]]:
    """Each mistake, with the moves that its lesson is about."""
    standing: list[_Turn] = []  # the moves that have not been taken back
    for is_moving, run in groupby(pairwise(steps), key=lambda pair: bool(pair[1].move)):
        kept = len(standing)
        for before, step in run:
            if step.move:
                was = to_go(before.position)
                cost = 1 + to_go(step.position) - was
                standing.append(_Turn(step.moves, before.position, step.move, was, cost))
            elif step.deed in (Deed.UNDO, Deed.RESTART):
                kept = kept - 1 if step.deed is Deed.UNDO else 0
        if not is_moving and (undone := standing[kept:]):
            del standing[kept:]
            worst = max(_strayings(undone), key=_cost_of, default=undone)
            yield Mistake(undone[0].number, undone[-1].number, len(undone), taken_back=True), worst
    for turns in _strayings(standing):
        yield Mistake(turns[0].number, turns[-1].number, _cost_of(turns)), turns


def _strayings(turns: Sequence[_Turn]) -> list[list[_Turn]]:
    """The stretches of play without progress, each from its first wasted move to its last."""
    strayings = []
    # A stretch is the moves made while the nearest yet to the goal stays the same.
    nearest = accumulate((turn.to_go for turn in turns), min)
    for _, run in groupby(zip(nearest, turns, strict=True), key=lambda pair: pair[0]):
        stretch = [turn for _, turn in run]
        while stretch and not stretch[-1].cost:
            stretch.pop()
        if stretch:
            strayings.append(stretch)
    return strayings


def _cost_of(turns: Sequence[_Turn]) -> int:
    return sum(turn.cost for turn in turns)


def _lesson(puzzle: Puzzle, mistake: Mistake, turns: Sequence[_Turn]) -> Lesson:
    number, position, move, to_go, _ = turns[0]
    rest = puzzle.starting_at(position)
    if not (reason := reason_for(rest, move)):
        # Translators: {best} is a move, such as "A → C (✓)".
        moment = tr("Move {number}, {best}, was right.", number=number, best=_ticked(move))
        line = (move, *solve(rest.starting_at(position.after(move)))[: LONGEST_LINE - 1])
        aims, why = aims_for(rest), _cost(mistake, mistake.last)
        if aims[-1].move == move:
            why = str(aims[0]) + " " + why
        return Lesson(number, position, to_go, line, moment, why)
    theme, why, explained = reason.theme, reason.why, 1
    is_about_stacks = is_classic(puzzle.rules) and theme is not themes.LARGEST_TWICE
    if is_about_stacks and (stack := classic.wrong_stack(rest, [turn.move for turn in turns])):
        theme, (why, explained) = themes.WRONG_PEG, stack
    # Translators: {played} and {best} are moves, such as "A → B (✗)" and "A → C (✓)".
    moment = tr(
        "Move {number} was {played}, instead of {best}.",
        number=number,
        played=move.arrow + " (✗)",
        best=_ticked(reason.line[0]),
    )
    why += " " + _cost(mistake, turns[explained - 1].number)
    return Lesson(number, position, to_go, reason.line, moment, why, move, theme)


def _cost(mistake: Mistake, last_explained: int) -> str:
    if mistake.taken_back:
        return trn(
            "You took back {n} move, but it still counts.",
            "You took back {n} moves, but they still count.",
            mistake.cost,
        )
    if last_explained == mistake.last:
        return trn("That cost {n} move.", "That cost {n} moves.", mistake.cost)
    return trn(
        "With what followed, up to move {last}, that cost {n} move.",
        "With what followed, up to move {last}, that cost {n} moves.",
        mistake.cost,
        last=mistake.last,
    )


def _lessons_without_a_mistake(puzzle: Puzzle, steps: Sequence[Step]) -> list[Lesson]:
    has_stopped = steps[-1].position != puzzle.goal
    hinted = next((step for step in steps if step.deed is Deed.HINT), None)
    if not (step := steps[-1] if has_stopped else hinted):
        return []
    rest, number = puzzle.starting_at(step.position), step.moves + 1
    solution = solve(rest)
    best = _ticked(solution[0])
    if has_stopped:
        moment = tr("From where you stopped, {best} was best.", best=best)
    else:
        moment = tr(
            "Every move was right, but before move {number} you needed a hint: {best}.",
            number=number,
            best=best,
        )
    line, why = tuple(solution[:LONGEST_LINE]), str(aims_for(rest)[0])
    return [Lesson(number, rest.start, solution.length, line, moment, why)]


def _ticked(move: Move) -> str:
    """With the sign that is on its arrow in the picture."""
    return move.arrow + " (✓)"
