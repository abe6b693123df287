"""Whether the solution of one puzzle would give away another."""

from collections.abc import Iterable
from functools import lru_cache

from hanoi.position import Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules
from hanoi.solvers import par, solve

_NEAR_MOVES = 3
_NEAR_MOVES_IN_DISGUISE = 2  # each disguise is one more chance to refuse an innocent puzzle


def might_give_away(asked: Puzzle, secret: Puzzle) -> bool:
    """A quick first test for `gives_away`, which makes no search.

    The way to a tower is never secret, as a plain game must be able to give hints from anywhere.
    """
    return asked.rules is secret.rules and not asked.ends_in_a_tower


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


def gives_away(asked: Puzzle, secret: Puzzle, reached: Position) -> bool:
    """Whether solving `asked` would help someone who has `reached` a position in `secret`."""
    if not might_give_away(asked, secret):
        return False
    if secret.goal in (asked.start, asked.goal):
        return True
    if asked.shape in (secret.shape, secret.starting_at(reached).shape):
        return True
    asked = asked.without_idle_discs(keep=secret.discs)
    if asked.discs != secret.discs:
        return False

    rules, fewest, route = secret.rules, par(secret), _on_a_shortest_route(secret)
    # On a short puzzle, three moves from its ends would be nearly everywhere.
    moves = min(_NEAR_MOVES, fewest // 3)
    if {asked.start, asked.goal} <= route | _near(rules, moves, secret.start, secret.goal, reached):
        return True
    if len(route.intersection(_positions_passed(asked))) > fewest / 2 + 1:
        return True
    moves = min(moves, _NEAR_MOVES_IN_DISGUISE)
    starts, goals = _near(rules, moves, secret.start, reached), _near(rules, moves, secret.goal)
    return any(start in starts and goal in goals for start, goal in asked.disguises())


def _near(rules: Rules, moves: int, *positions: Position) -> set[Position]:
    """The positions within that many moves of any of these."""
    near = set(positions)
    for _ in range(moves):
        near |= {after for position in near for after in rules.neighbours(position)}
    return near


def shortest_routes(puzzle: Puzzle) -> list[set[Position]]:
    """Where a shortest solution can be after no moves, after one, and so on to the goal."""
    reached = [{puzzle.start}]
    for to_go in reversed(range(par(puzzle))):
        onward = {after for position in reached[-1] for after in puzzle.rules.neighbours(position)}
        reached.append({each for each in onward if par(puzzle.starting_at(each)) == to_go})
    return reached


@lru_cache(maxsize=32)
def _on_a_shortest_route(puzzle: Puzzle) -> frozenset[Position]:
    return frozenset().union(*shortest_routes(puzzle))


def _positions_passed(puzzle: Puzzle) -> list[Position]:
    solution = solve(puzzle)
    return [solution.position_after(moves) for moves in range(solution.length + 1)]
