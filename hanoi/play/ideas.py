"""Names the idea that a player missed, by holding their moves against every shortest route."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import cache
from typing import NamedTuple

from hanoi.position import PEG_LETTERS, Move, Position
from hanoi.puzzle import Puzzle
from hanoi.solvers import par, solve


class Theme(Enum):
    TWICE = "Disc {disc} has to move twice: by way of {peg}."
    STEP_ASIDE = "Disc {disc} was home, but has to step aside."
    STAY = "Disc {disc} was home, and can stay there."
    GO_HOME = "Disc {disc} can go straight home, to {peg}."
    PARK = "Park disc {disc} on {peg}, not {instead_of}."
    FIRST = "Disc {disc} goes first, to {peg}."


class Idea(NamedTuple):
    theme: Theme
    disc: int
    peg: int = 0
    instead_of: int = 0

    def __str__(self) -> str:
        peg, instead_of = PEG_LETTERS[self.peg], PEG_LETTERS[self.instead_of]
        return self.theme.value.format(disc=self.disc, peg=peg, instead_of=instead_of)


def missed_idea(puzzle: Puzzle, played: Sequence[Move]) -> tuple[Idea, Move]:
    """The idea and the better move, where the first of `played` cost something or there is none."""
    name, routes = puzzle.rules.stacking.identity, _Routes(puzzle)
    best, wrong = list(solve(puzzle)), played[0] if played else None
    options = routes.best_moves(puzzle.start)
    better = next((each for each in options if wrong and each.source == wrong.source), best[0])
    home = [name(disc) for disc in puzzle.start.discs_home(puzzle.goal)]
    needed, made = routes.fewest_moves_of_each_disc(), Counter(name(move.disc) for move in played)

    for rank, disc in enumerate(disc for disc in _in_goal_order(puzzle) if needed[disc]):
        stops = [move.target for move in best if name(move.disc) == disc]
        if made[disc] < needed[disc] and disc in home:
            return Idea(Theme.STEP_ASIDE, disc), better
        if made[disc] < needed[disc] == len(stops) == 2 and rank == 0:
            return Idea(Theme.TWICE, disc, stops[0]), better
    if wrong and name(wrong.disc) in home and not needed[name(wrong.disc)]:
        return Idea(Theme.STAY, name(wrong.disc)), better
    if not wrong or wrong.source != better.source:
        if name(better.disc) in home and needed[name(better.disc)]:
            return Idea(Theme.STEP_ASIDE, name(better.disc)), better
        return Idea(Theme.FIRST, name(better.disc), better.target), better
    onward = solve(puzzle.starting_at(puzzle.start.after(better)))
    is_last_move = all(name(move.disc) != name(better.disc) for move in onward)
    theme = Theme.GO_HOME if is_last_move else Theme.PARK
    return Idea(theme, name(better.disc), better.target, wrong.target), better


def _in_goal_order(puzzle: Puzzle) -> list[int]:
    stacking = puzzle.rules.stacking
    places = sorted(puzzle.goal.places(), key=lambda place: stacking.goal_order(*place))
    return [stacking.identity(disc) for disc, _, _ in places]


class _Routes:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._to_go = cache(lambda position: par(puzzle.starting_at(position)))

    def best_moves(self, position: Position) -> list[Move]:
        moves, to_go = self._puzzle.rules.legal_moves(position), self._to_go(position)
        return [move for move in moves if self._to_go(position.after(move)) < to_go]

    def fewest_moves_of_each_disc(self) -> Counter[int]:
        """How often each disc has to move, whichever shortest route is taken."""
        puzzle = self._puzzle
        frontier = {puzzle.start: Counter[int]()}
        while puzzle.goal not in frontier:
            onward: dict[Position, Counter[int]] = {}
            for position, counts in frontier.items():
                for move in self.best_moves(position):
                    after = position.after(move)
                    more = counts + Counter([puzzle.rules.stacking.identity(move.disc)])
                    onward[after] = onward.get(after, more) & more
            frontier = onward
        return frontier[puzzle.goal]
