"""Finds many different puzzles that are as hard as a given one, so that each person has their own.

Dealing them one at a time would grade a whole goal for each. Here a goal is graded once, and gives
every start that fits, along with the copies that renaming the pegs makes.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from random import Random, SystemRandom

from hanoi.dealing.dealer import Shape, is_spread
from hanoi.dealing.grading import Grader, grade_of
from hanoi.dealing.spoilers import every_tower, heads_for_a_tower, lies_on_the_way_to_a_tower
from hanoi.position import Position
from hanoi.puzzle import Puzzle
from hanoi.solvers.graph import graph_of

SAME_GRADE = 30  # in rating points
# Where equals are scarce, the search stops once it has tried this many goals and has this many.
_GOALS_WORTH_TRYING, ENOUGH = 150, 400


def equals_of(model: Puzzle, most: int, random: Random | None = None) -> list[Puzzle]:
    """Up to `most` different puzzles with the model's par and grade, in a random order.

    Any list shorter than both `most` and `ENOUGH` holds all that there are. Puzzles that are
    another in disguise come after all those that aren't.
    """
    random, search = random or SystemRandom(), _Search(model)
    by_shape: defaultdict[Shape, set[Puzzle]] = defaultdict(set)
    for tried, goal in enumerate(search.goals(model.goal, random), 1):
        for puzzle in search.equals_ending_in(goal):
            by_shape[puzzle.shape].update(search.renamings(puzzle))
        found = sum(map(len, by_shape.values()))
        if found >= most or (found >= ENOUGH and tried >= _GOALS_WORTH_TRYING):
            break
    groups = [random.sample(sorted(each, key=str), len(each)) for each in by_shape.values()]
    random.shuffle(groups)
    return [puzzle for turn in zip_longest(*groups) for puzzle in turn if puzzle][:most]


class _Search:
    """Applies the dealer's conditions to every start at once, except any that the model breaks."""

    def __init__(self, model: Puzzle) -> None:
        self._rules, self._grade = model.rules, grade_of(model)
        self._graph = graph = graph_of(model.rules, model.discs)
        self._fewest_discs_moved = model.without_idle_discs().discs
        self._to_towers = [
            graph.distances_to([graph.numbers[tower]])
            for tower in (() if lies_on_the_way_to_a_tower(model) else every_tower(model))
        ]
        self._symmetries = model.rules.symmetries(model.discs)

    def goals(self, first: Position, random: Random) -> Iterator[Position]:
        """This goal and then the rest at random, except any that only renames an earlier one."""
        seen: set[Position] = set()
        for goal in (first, *random.sample(self._graph.positions, len(self._graph.positions))):
            if is_spread(goal) and goal not in seen:
                seen.update(map(goal.renamed, self._symmetries))
                yield goal

    def equals_ending_in(self, goal: Position) -> list[Puzzle]:
        graph = self._graph
        candidates = {
            start: puzzle
            for start, moves in enumerate(graph.distances_to([graph.numbers[goal]]))
            if moves == self._grade.par
            and self._may_be_dealt(puzzle := Puzzle(self._rules, graph.positions[start], goal))
        }
        if not candidates:
            return []
        grader = Grader(self._rules, goal)
        return [
            puzzle
            for start, puzzle in candidates.items()
            if abs(grader.grade(start).rating - self._grade.rating) <= SAME_GRADE
        ]

    def renamings(self, puzzle: Puzzle) -> Iterator[Puzzle]:
        return map(puzzle.renamed, self._symmetries)

    def _may_be_dealt(self, puzzle: Puzzle) -> bool:
        return (
            is_spread(puzzle.start)
            and puzzle.without_idle_discs().discs >= self._fewest_discs_moved
            and not self._lies_on_the_way_to_a_tower(puzzle)
        )

    def _lies_on_the_way_to_a_tower(self, puzzle: Puzzle) -> bool:
        """From distances that are already known, where the dealer would search for each."""
        start, goal = self._graph.numbers[puzzle.start], self._graph.numbers[puzzle.goal]
        gains = (moves[start] - moves[goal] for moves in self._to_towers)
        return heads_for_a_tower(self._rules, self._grade.par, gains)
