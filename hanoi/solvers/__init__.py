"""The one solver interface. A puzzle's rules say which method it needs."""

from collections.abc import Callable

from hanoi.errors import OverLimit
from hanoi.language.text import trn
from hanoi.puzzle import Puzzle
from hanoi.rules import Method, Rules
from hanoi.solution import ListedSolution, Solution
from hanoi.solvers import frame_stewart, graph, search, three_pegs

_IS_EXACT_FOR: dict[Method, Callable[[Rules], bool]] = {
    Method.THREE_PEGS: lambda rules: rules.stacking.is_classic and rules.pegs == 3,
    Method.FRAME_STEWART: lambda rules: rules.stacking.is_classic and not rules.restricts_pairs,
    Method.BITSET_SEARCH: lambda rules: rules.stacking.is_classic,
    Method.GRAPH_SEARCH: lambda rules: True,
}


def _method(puzzle: Puzzle) -> Method:
    rules = puzzle.rules
    method = rules.for_towers if puzzle.tower_pegs else rules.for_positions
    if not _IS_EXACT_FOR[method](rules):
        raise ValueError(f"{method} can't solve the {rules.key} rules")
    return method


def needs_search(puzzle: Puzzle) -> bool:
    """Whether solving takes milliseconds or more, rather than microseconds."""
    return _method(puzzle) in (Method.BITSET_SEARCH, Method.GRAPH_SEARCH)


def check_solvable(puzzle: Puzzle) -> None:
    """Refuse at once a puzzle that is too large for `solve`."""
    rules = puzzle.rules
    if not needs_search(puzzle) or puzzle.discs <= rules.max_exact:
        return
    if rules.for_towers is rules.for_positions:
        raise OverLimit(
            # Translators: {rules} is the name of a set of rules, such as Star.
            trn(
                "{rules} puzzles are solved up to {n} discs, not {discs}.",
                "{rules} puzzles are solved up to {n} discs, not {discs}.",
                rules.max_exact,
                rules=rules.title,
                discs=puzzle.discs,
            )
        )
    if not rules.max_exact:
        raise OverLimit(
            trn(
                "With {n} pegs only whole towers are solved. Positions need 3 or 4 pegs.",
                "With {n} pegs only whole towers are solved. Positions need 3 or 4 pegs.",
                rules.pegs,
            )
        )
    raise OverLimit(
        # Translators: {pegs} is 4.
        trn(
            "With {pegs} pegs, a position can have up to {n} discs, not {discs}. Whole towers "
            "can be larger.",
            "With {pegs} pegs, a position can have up to {n} discs, not {discs}. Whole towers "
            "can be larger.",
            rules.max_exact,
            pegs=rules.pegs,
            discs=puzzle.discs,
        )
    )


def solve(puzzle: Puzzle) -> Solution:
    """The shortest solution; with five or more pegs, the shortest known."""
    check_solvable(puzzle)
    match _method(puzzle), puzzle.tower_pegs:
        case Method.THREE_PEGS, _:
            legs = three_pegs.route(puzzle)
        case Method.FRAME_STEWART, (source, target):
            legs = frame_stewart.route(puzzle.discs, puzzle.rules.pegs, source, target)
        case Method.BITSET_SEARCH, _:
            legs = search.route(puzzle)
        case _:
            return ListedSolution(puzzle.start, graph.route(puzzle))
    return Solution(puzzle.start, legs)


def par(puzzle: Puzzle) -> int:
    """The length of `solve(puzzle)`."""
    check_solvable(puzzle)
    match _method(puzzle):
        case Method.BITSET_SEARCH:
            return search.distance(puzzle)
        case Method.GRAPH_SEARCH:
            return graph.distance(puzzle)
    return solve(puzzle).length
