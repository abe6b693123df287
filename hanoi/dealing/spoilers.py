"""Whether the solution of one puzzle would give away another."""

from functools import lru_cache

from hanoi.position import Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules
from hanoi.solvers import par, solve

_NEAR_MOVES = 3
_NEAR_MOVES_IN_DISGUISE = 2  # each disguise is one more chance to refuse an innocent puzzle


def might_give_away(asked: Puzzle, secret: Puzzle) -> bool:
    """The part of `gives_away` that takes no search. A plain tower's answer is public anyway."""
    return asked.rules is secret.rules and not asked.tower_pegs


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
    near = set(positions)
    for _ in range(moves):
        near |= {after for position in near for after in rules.neighbours(position)}
    return near


@lru_cache(maxsize=32)
def _on_a_shortest_route(puzzle: Puzzle) -> frozenset[Position]:
    route, frontier = {puzzle.start}, {puzzle.start}
    for to_go in reversed(range(par(puzzle))):
        onward = {after for position in frontier for after in puzzle.rules.neighbours(position)}
        frontier = {position for position in onward if par(puzzle.starting_at(position)) == to_go}
        route |= frontier
    return frozenset(route)


def _positions_passed(puzzle: Puzzle) -> list[Position]:
    solution = solve(puzzle)
    return [solution.position_after(moves) for moves in range(solution.length + 1)]
