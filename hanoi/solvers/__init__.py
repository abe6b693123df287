"""The one solver interface. It picks the method that a puzzle needs."""

from hanoi.errors import OverLimit
from hanoi.puzzle import Puzzle
from hanoi.solution import Solution
from hanoi.solvers import frame_stewart, search, three_pegs


def needs_search(puzzle: Puzzle) -> bool:
    """Whether solving takes milliseconds or more, rather than microseconds."""
    return puzzle.rules.pegs > 3 and puzzle.tower_pegs is None


def check_solvable(puzzle: Puzzle) -> None:
    """Refuse at once a puzzle that `solve` would refuse."""
    rules = puzzle.rules
    if not needs_search(puzzle) or puzzle.discs <= rules.max_exact:
        return
    if not rules.max_exact:
        raise OverLimit(
            f"With {rules.pegs} pegs only whole towers are solved. Positions need 3 or 4 pegs."
        )
    raise OverLimit(
        f"With {rules.pegs} pegs, a position can have up to {rules.max_exact} discs, "
        f"not {puzzle.discs}. Whole towers can be larger."
    )


def solve(puzzle: Puzzle) -> Solution:
    """The shortest solution; with five or more pegs, the shortest known."""
    check_solvable(puzzle)
    if puzzle.rules.pegs == 3:
        legs = three_pegs.route(puzzle)
    elif ends := puzzle.tower_pegs:
        legs = frame_stewart.route(puzzle.discs, puzzle.rules.pegs, *ends)
    else:
        legs = search.route(puzzle)
    return Solution(puzzle.start, legs)


def par(puzzle: Puzzle) -> int:
    """The length of `solve(puzzle)`."""
    check_solvable(puzzle)
    return search.distance(puzzle) if needs_search(puzzle) else solve(puzzle).length
