"""Grades a puzzle by the thinking that it needs.

The textbook method brings the largest misplaced disc home by a shortest way, choosing at random
between equal moves, and then the next. Someone who plans further ahead does the same for two or
three discs at once. A grade holds each one's exact chance of finishing in par.
"""

from functools import cache
from itertools import takewhile
from typing import NamedTuple

from hanoi.position import Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules
from hanoi.solvers.graph import graph_of


class Grade(NamedTuple):
    par: int
    routes: int  # how many shortest ones there are
    textbook: float
    two_ahead: float
    three_ahead: float

    @property
    def rating(self) -> int:
        """The puzzle's difficulty as a training rating. Simulated players set the weights."""
        thought = 400 * (1 - self.textbook) + 400 * (1 - self.two_ahead)
        thought += 300 * (1 - self.three_ahead) + 60 / self.routes
        return round(450 + 35 * min(self.par, 20) + thought)


class Grader:
    """Grades the puzzles that share one goal. A position is given by its number in the graph."""

    def __init__(self, rules: Rules, goal: Position) -> None:
        self.graph = graph = graph_of(rules, goal.discs)
        places = sorted(goal.places(), key=lambda place: rules.stacking.goal_order(*place))

        def discs_home(position: Position) -> int:
            return len(list(takewhile(lambda place: position.holds(*place), places)))

        self._home = list(map(discs_home, graph.positions))
        # For each count of discs: the moves needed to get that many home.
        self._to_stage = [
            graph.distances_to(number for number, home in enumerate(self._home) if home >= stage)
            for stage in range(len(places) + 1)
        ]
        self.pars = self._to_stage[-1]
        self._chance, self._routes = cache(self._chance_from), cache(self._routes_from)

    def grade(self, start: int) -> Grade:
        chances = (self._chance(start, self._home[start], ahead) for ahead in (1, 2, 3))
        return Grade(self.pars[start], self._routes(start), *chances)

    def best_moves(self, number: int) -> list[int]:
        """The positions that a shortest route can go to next."""
        return self._closer(number, self.pars)

    def textbook_moves(self, number: int) -> list[int]:
        """The positions that the textbook method might go to next."""
        return self._closer(number, self._to_stage[self._home[number] + 1])

    def _closer(self, number: int, distances: list[int]) -> list[int]:
        return [each for each in self.graph.onward[number] if distances[each] < distances[number]]

    def _routes_from(self, number: int) -> int:
        return sum(map(self._routes, self.best_moves(number))) if self.pars[number] else 1

    def _chance_from(self, number: int, stage: int, ahead: int) -> float:
        if not self.pars[number]:
            return 1
        aim = self._to_stage[min(stage + ahead, len(self._to_stage) - 1)]
        choices = self._closer(number, aim)
        in_par = (each for each in choices if self.pars[each] < self.pars[number])
        chances = (self._chance(each, max(stage, self._home[each]), ahead) for each in in_par)
        return sum(chances) / len(choices)


def grade_of(puzzle: Puzzle) -> Grade:
    grader = Grader(puzzle.rules, puzzle.goal)
    return grader.grade(grader.graph.numbers[puzzle.start])
