"""Which peg each name stands for."""

from collections.abc import Sequence
from functools import cache
from itertools import islice, permutations

from hanoi.attempt import Attempt, play
from hanoi.errors import NotationError
from hanoi.notation.positions import peg_range
from hanoi.notation.words import GOALS, SIDES, SPARES, STARTS, Written
from hanoi.position import PEG_LETTERS
from hanoi.puzzle import Puzzle
from hanoi.solvers import solve
from hanoi.wording import quoted

Naming = dict[str, int]

STUDIED = 5000  # the most moves that are played just to see what their names and numbers mean

_LETTERS = PEG_LETTERS.lower()
_TRIOS = (("l", "c", "r"), ("l", "m", "r"), ("x", "y", "z"), ("i", "ii", "iii"))
USUAL_NAMES = {*_LETTERS, *"012345678lmr", *SIDES, *STARTS, *GOALS, *SPARES}


def name_pegs(
    moves: Sequence[Written], lines: Sequence[int], puzzle: Puzzle, may_infer: bool
) -> Naming:
    first_line: dict[str, int] = {}
    for (source, target, _, _), line in zip(moves, lines, strict=True):
        first_line.setdefault(source or target, line)
        first_line.setdefault(target, line)
    count, names = puzzle.rules.pegs, list(first_line)
    plain = _plain(count, _first_number(first_line, moves[0], puzzle, may_infer))
    trios = [dict(zip(trio, range(3), strict=True)) for trio in _TRIOS if count == 3]
    for usual in (plain, _roles(puzzle), *trios):
        if usual.keys() >= set(names):
            return {name: usual[name] for name in names}
    is_mistyped = all(name.isdigit() or name in set(_LETTERS) for name in names)
    if may_infer and puzzle.tower_pegs and len(names) <= count and not is_mistyped:
        return _by_their_use(names, moves, puzzle, *puzzle.tower_pegs)
    stranger = [name for name in names if name not in plain][-1 if len(names) > count else 0]
    raise NotationError(
        f"Line {first_line[stranger]}: there is no peg {quoted(stranger.upper())}. "
        f"The pegs are {peg_range(count)}."
    )


def attempts(moves: Sequence[Written], pegs: Naming) -> list[Attempt]:
    """By their pegs alone, except where a disc stands in for the source."""

    @cache
    def attempt(move: Written) -> Attempt:
        source, target = pegs[move.source] if move.source else None, pegs[move.target]
        return Attempt(source, target, None if move.source else move.disc)

    return list(map(attempt, moves))


def notes_on(pegs: Naming) -> list[str]:
    bases = {int(name) - peg for name, peg in pegs.items() if name.isdigit()}
    named = sorted((peg, name[:20]) for name, peg in pegs.items() if not name.isdigit())
    notes = [f"pegs numbered from {base} ({base} is A)" for base in bases]
    notes += [f"{name} as {PEG_LETTERS[peg]}" for peg, name in named if name != _LETTERS[peg]]
    return notes or ["pegs by letter"]


def _plain(count: int, first_number: int) -> Naming:
    pairs = (
        (name, peg) for peg in range(count) for name in (_LETTERS[peg], str(peg + first_number))
    )
    return dict(pairs) | (SIDES if count == 3 else {})


def _roles(puzzle: Puzzle) -> Naming:
    if puzzle.rules.pegs != 3 or not (ends := puzzle.tower_pegs):
        return {}
    roles = zip((STARTS, GOALS, SPARES), (*ends, 3 - sum(ends)), strict=True)
    return {name: peg for names, peg in roles for name in names}


def _first_number(
    first_line: dict[str, int], opening: Written, puzzle: Puzzle, may_infer: bool
) -> int:
    """Whether pegs count from 0 or from 1. If neither end is named, the first move may show it."""
    count, names = puzzle.rules.pegs, first_line.keys()
    if {"0", str(count)} <= names:
        raise NotationError(
            f"Line {first_line['0']} has a peg 0 and line {first_line[str(count)]} a peg {count}, "
            f"but there are only {count} pegs. Count them from 0 or from 1 throughout."
        )
    fitting = [base for base in (1, 0) if names <= _plain(count, base).keys()]
    if len(fitting) < 2 or not may_infer or not any(map(str.isdigit, names)):
        return 0 if "0" in names else 1
    legal = [
        base for base in fitting if play(puzzle, attempts([opening], _plain(count, base))).moves
    ]
    if len(legal) == 2:
        raise NotationError(
            f"Line {min(first_line.values())}: I can't tell whether the pegs count from 0 or "
            "from 1. Use letters instead."
        )
    return legal[0] if legal else 1


def _by_their_use(
    names: list[str], moves: Sequence[Written], puzzle: Puzzle, start: int, goal: int
) -> Naming:
    """A program's own names. The tower starts on the first, and goes wherever it is taken."""
    count, known = puzzle.rules.pegs, _roles(puzzle) | _plain(puzzle.rules.pegs, 1)
    letters = [name for name in names if name in set(_LETTERS[:count])]
    words = [name for name in names if len(name) > 1 and name in known]
    # A lone letter may be an initial, as A is in S, A and D.
    clues = [(name, known[name]) for name in (letters if len(letters) > 1 else []) + words]
    clues += [(names[0], start), *([(moves[-1].target, goal)] if count > 3 else [])]
    pegs: Naming = {}
    for name, peg in clues:
        if name not in pegs and peg not in pegs.values():
            pegs[name] = peg

    def merit(naming: Naming) -> tuple[bool, int, bool]:
        played, position, _ = play(puzzle, attempts(moves[:STUDIED], naming))
        return position == puzzle.goal, len(played), played[:1] == [solve(puzzle)[0]]

    rest = [name for name in names if name not in pegs]
    orders = permutations(sorted(set(range(count)) - set(pegs.values())), len(rest))
    return max((pegs | dict(zip(rest, each, strict=True)) for each in islice(orders, 2)), key=merit)
