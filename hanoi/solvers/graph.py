"""Breadth-first search that knows nothing of the rules except which moves they allow.

The positions are numbered once, with the moves between them. Each search after that is over lists
of small numbers.
"""

from collections.abc import Iterable
from functools import lru_cache

from hanoi.errors import HanoiError
from hanoi.language.text import tr
from hanoi.position import Move, Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules

UNREACHABLE = -1


class Graph:
    """Every position that can be reached from `origin`, numbered in the order found."""

    def __init__(self, rules: Rules, origin: Position) -> None:
        self.positions, self.numbers = [origin], {origin: 0}
        self.onward: list[tuple[int, ...]] = []  # for each position, those one move later
        for position in self.positions:  # which grows as it is read
            self.onward.append(tuple(map(self._number, rules.neighbours(position))))
        self._back: list[list[int]] = [[] for _ in self.positions]
        for number, onward in enumerate(self.onward):
            for after in onward:
                self._back[after].append(number)

    def _number(self, position: Position) -> int:
        """The position's number. One that hasn't been seen before is added."""
        number = self.numbers.setdefault(position, len(self.positions))
        if number == len(self.positions):
            self.positions.append(position)
        return number

    def distances_to(self, targets: Iterable[int]) -> list[int]:
        """The fewest moves from each position to the nearest target."""
        distances, queue = [UNREACHABLE] * len(self.positions), list(targets)
        for number in queue:
            distances[number] = 0
        for number in queue:  # which grows as it is read
            for before in self._back[number]:
                if distances[before] == UNREACHABLE:
                    distances[before] = distances[number] + 1
                    queue.append(before)
        return distances


_graph_from = lru_cache(maxsize=6)(Graph)  # the largest has 20,736 positions, and takes 14 MB


def graph_of(rules: Rules, discs: int) -> Graph:
    """Every position that a tower of this size can lead to."""
    return _graph_from(rules, rules.stacking.tower(discs, 0, rules.pegs))


@lru_cache(maxsize=4)
def _distances(rules: Rules, goal: Position) -> tuple[Graph, list[int]]:
    graph = graph_of(rules, goal.discs)
    if goal not in graph.numbers:  # magnets can be stacked in ways that no tower leads to
        graph = _graph_from(rules, goal)
    return graph, graph.distances_to([graph.numbers[goal]])


def distance(puzzle: Puzzle) -> int:
    graph, distances = _distances(puzzle.rules, puzzle.goal)
    if (number := graph.numbers.get(puzzle.start)) is not None:
        return distances[number]
    if not puzzle.rules.legal_moves(puzzle.start):
        reason = tr("That goal can't be reached: no disc can move from the start.")
    elif len(graph.positions) == 1:
        reason = tr("That goal can't be reached: no legal move can end in it.")
    else:
        reason = tr(
            "That goal can't be reached: every position that the start leads to was "
            "searched, and none is the goal."
        )
    raise HanoiError(reason + " " + puzzle.rules.restriction)


def route(puzzle: Puzzle) -> list[Move]:
    graph, distances = _distances(puzzle.rules, puzzle.goal)
    moves, position = [], puzzle.start
    for to_go in reversed(range(distance(puzzle))):
        options = puzzle.rules.legal_moves(position)
        move = next(m for m in options if distances[graph.numbers[position.after(m)]] == to_go)
        moves.append(move)
        position = position.after(move)
    return moves
