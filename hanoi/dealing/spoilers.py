"""Which puzzles can be kept secret, and how to know one in disguise."""

from collections.abc import Iterable

from hanoi.position import Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules
from hanoi.solvers import par


def first_in_disguise(asked: Puzzle, secrets: Iterable[tuple[str, str]]) -> int | None:
    """The index of the first start and goal that are this puzzle's, renamed or reversed."""
    rules, spellings = asked.rules, set(asked.spellings())
    for index, ends in enumerate(secrets):
        secret = Puzzle(rules, *(rules.stacking.read(end, rules.pegs) for end in ends))
        if next(secret.spellings()) in spellings:
            return index
    return None


def lies_on_the_way_to_a_tower(puzzle: Puzzle) -> bool:
    """Whether a plain game's hints could trace this puzzle's solution, forwards or backwards."""
    rules = puzzle.rules
    gains = (
        par(Puzzle(rules, puzzle.start, tower)) - par(Puzzle(rules, puzzle.goal, tower))
        for tower in every_tower(puzzle)
    )
    return heads_for_a_tower(rules, par(puzzle), gains)


def every_tower(puzzle: Puzzle) -> list[Position]:
    return list(dict.fromkeys(puzzle.towers(is_goal=True) + puzzle.towers(is_goal=False)))


def heads_for_a_tower(rules: Rules, moves: int, gains: Iterable[int]) -> bool:
    """Whether every move of a route leads straight to some tower, or straight back from one.

    `gains` has, for each tower, how many moves nearer to it the route ends than it starts.
    """
    return any(gain == moves or (gain == -moves and rules.is_reversible) for gain in gains)


def shortest_routes(puzzle: Puzzle) -> list[set[Position]]:
    """Where a shortest solution can be after no moves, after one, and so on to the goal."""
    reached = [{puzzle.start}]
    for to_go in reversed(range(par(puzzle))):
        onward = {after for position in reached[-1] for after in puzzle.rules.neighbours(position)}
        reached.append({each for each in onward if par(puzzle.starting_at(each)) == to_go})
    return reached
