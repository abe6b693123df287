"""Which peg each name stands for."""

from collections.abc import Sequence
from functools import cache
from itertools import islice, permutations

from hanoi.attempt import Attempt, play
from hanoi.errors import NotationError
from hanoi.notation import messages
from hanoi.notation.words import GOALS, SIDES, SPARES, STARTS, Written
from hanoi.position import PEG_LETTERS
from hanoi.puzzle import Puzzle
from hanoi.solvers import solve

Naming = dict[str, int]  # the peg for each name
STUDIED = 5000  # the most moves that are played just to see what their names and numbers mean

_LETTERS = PEG_LETTERS.lower()
_TRIOS = ("lcr", "lmr", "xyz", ("i", "ii", "iii"), "абв", "авс")
# The initials of the start, the spare and the goal: source, auxiliary and target, and the like.
_INITIALS = "sat sht smt svt sit sae she sme sad shd std smd svd sid sbd fat fvt fut oad shz qhz"
USUAL_NAMES = {*_LETTERS, *"012345678lmr", *SIDES, *STARTS, *GOALS, *SPARES}


def name_pegs(
    moves: Sequence[Written], lines: Sequence[int], puzzle: Puzzle, may_infer: bool
) -> tuple[Naming, Naming]:
    """The peg for every name, and for just those names that had to be guessed from their use."""
    first_line: dict[str, int] = {}
    for (source, target, _, _), line in zip(moves, lines, strict=True):
        first_line.setdefault(source or target, line)
        first_line.setdefault(target, line)
    count, names = puzzle.rules.pegs, list(first_line)
    plain = _plain(count, _lowest_peg(first_line, moves[0], puzzle, may_infer))
    trios = [dict(zip(trio, range(3), strict=True)) for trio in _TRIOS if count == 3]
    initials = [_roles(puzzle, trio) for trio in _INITIALS.split() if trio[0] in names]
    for usual in (plain, _roles(puzzle), *trios, *initials):
        if usual.keys() >= set(names):
            return {name: usual[name] for name in names}, {}
    is_mistyped = all(name.isdigit() or name in set(_LETTERS) for name in names)
    if may_infer and puzzle.tower_pegs and len(names) <= count and not is_mistyped:
        return _guessed(names, moves, puzzle)
    stranger = [name for name in names if name not in plain][-1 if len(names) > count else 0]
    raise NotationError(
        messages.no_such_peg(first_line[stranger], stranger.upper(), PEG_LETTERS[count - 1], count)
    )


def attempts(moves: Sequence[Written], pegs: Naming) -> list[Attempt]:
    """The moves without their discs, except where a disc is given in place of the source."""
    once = cache(
        lambda m: Attempt(pegs.get(m.source), pegs[m.target], None if m.source else m.disc)
    )
    return list(map(once, moves))


def notes_on(pegs: Naming) -> list[str]:
    bases = {int(name) - peg for name, peg in pegs.items() if name.isdigit()}
    named = sorted((peg, name[:20]) for name, peg in pegs.items() if not name.isdigit())
    notes = [messages.pegs_from(base) for base in bases]
    notes += [messages.peg_named(n, PEG_LETTERS[peg]) for peg, n in named if n != _LETTERS[peg]]
    return notes or [messages.PEGS_BY_LETTER]


def _plain(count: int, first_number: int) -> Naming:
    names = {name: peg for peg in range(count) for name in (_LETTERS[peg], str(peg + first_number))}
    return names | (SIDES if count == 3 else {})


def _roles(puzzle: Puzzle, trio: Sequence[Sequence[str]] = (STARTS, SPARES, GOALS)) -> Naming:
    if puzzle.rules.pegs != 3 or not (ends := puzzle.tower_pegs):
        return {}
    roles = zip(trio, (ends[0], 3 - sum(ends), ends[1]), strict=True)
    return {name: peg for names, peg in roles for name in names}


def _lowest_peg(first_line: dict[str, int], first: Written, puzzle: Puzzle, may_infer: bool) -> int:
    """Whether pegs count from 0 or from 1. If neither end is named, the first move may show it."""
    count, names = puzzle.rules.pegs, first_line.keys()
    if {"0", str(count)} <= names:
        raise NotationError(
            messages.pegs_counted_both_ways(first_line["0"], first_line[str(count)], count)
        )
    fitting = [base for base in (1, 0) if names <= _plain(count, base).keys()]
    if len(fitting) < 2 or not may_infer or not any(map(str.isdigit, names)):
        return 0 if "0" in names else 1
    legal = [n for n in fitting if play(puzzle, attempts([first], _plain(count, n))).moves]
    if len(legal) == 2:
        raise NotationError(messages.unclear_peg_numbers(min(first_line.values())))
    return legal[0] if legal else 1


def _guessed(names: list[str], moves: Sequence[Written], puzzle: Puzzle) -> tuple[Naming, Naming]:
    """Places a program's own names: the tower starts on the first, and ends on the goal."""
    count, known = puzzle.rules.pegs, _roles(puzzle) | _plain(puzzle.rules.pegs, 1)
    start, goal = puzzle.tower_pegs or (0, 0)
    letters = set(names) & set(_LETTERS[:count])  # one alone may be an initial, as A in P, A and Z
    sure = [n for n in names if n in known and (len(n) > 1 or (n in letters and len(letters) > 1))]
    clues = [*((name, known[name]) for name in sure), (names[0], start)]
    pegs: Naming = {}
    for name, peg in clues + ([(moves[-1].target, goal)] if count > 3 else []):
        if name not in pegs and peg not in pegs.values():
            pegs[name] = peg

    def merit(naming: Naming) -> tuple[bool, int, bool]:
        played, position, _ = play(puzzle, attempts(moves[:STUDIED], naming))
        return position == puzzle.goal, len(played), played[:1] == [solve(puzzle)[0]]

    rest = [name for name in names if name not in pegs]
    orders = permutations(sorted(set(range(count)) - set(pegs.values())), len(rest))
    best = max((pegs | dict(zip(rest, each, strict=True)) for each in islice(orders, 2)), key=merit)
    return best, {name: peg for name, peg in best.items() if name not in sure or peg != known[name]}
