"""Breadth-first search, for positions that no formula solves.

A position is numbered by reading its pegs as digits, and a set of positions is one big integer
with a bit for each. Moving a given disc between given pegs adds the same amount to the number of
every position that allows it, so a mask and a shift make that move for the whole frontier at once.
"""

from functools import lru_cache

from hanoi.position import Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules
from hanoi.solution import Leg


def distance(puzzle: Puzzle) -> int:
    rings = _rings(puzzle.rules, puzzle.goal)
    number = _number(puzzle.start)
    return next(moves for moves, ring in enumerate(rings) if _holds(ring, number))


def route(puzzle: Puzzle) -> list[Leg]:
    legs = []
    position = puzzle.start
    for ring in reversed(_rings(puzzle.rules, puzzle.goal)[: distance(puzzle)]):
        moves = puzzle.rules.legal_moves(position)
        move = next(move for move in moves if _holds(ring, _number(position.after(move))))
        legs.append(Leg.single(*move))
        position = position.after(move)
    return legs


def _number(position: Position) -> int:
    """Each disc's peg is one digit, and the largest disc's comes first."""
    number = 0
    for peg in position.largest_first():
        number = number * position.pegs + peg
    return number


def _holds(ring: bytes, number: int) -> bool:
    return bool(ring[number >> 3] >> (number & 7) & 1)


@lru_cache(maxsize=2)  # for 10 discs, 7 MB each on four pegs and 25 MB on the star
def _rings(rules: Rules, goal: Position) -> list[bytes]:
    """The sets of positions that are 0, 1, 2… moves from the goal, each as a bit per position."""
    size = rules.pegs**goal.discs // 8 + 1
    moves = _moves(rules, goal.discs)
    rings = []
    seen = frontier = 1 << _number(goal)
    while frontier:
        rings.append(frontier.to_bytes(size, "little"))
        before = 0
        for reached, gain in moves:
            before |= (frontier & reached) >> gain if gain > 0 else (frontier & reached) << -gain
        frontier = before & ~seen
        seen |= frontier
    return rings


@lru_cache(maxsize=2)
def _moves(rules: Rules, discs: int) -> list[tuple[int, int]]:
    """For every move, the positions that it can lead to and what it adds to their number."""
    pegs = range(rules.pegs)
    moves = []
    for disc in range(discs):
        for source, target in rules.pairs:
            clear = [peg for peg in pegs if peg not in (source, target)]
            reached = 1
            for other in range(discs):
                places = clear if other < disc else [target] if other == disc else pegs
                reached = sum(reached << peg * rules.pegs**other for peg in places)
            moves.append((reached, (target - source) * rules.pegs**disc))
    return moves
