"""Which peg each name stands for."""

from collections.abc import Sequence
from functools import cache
from itertools import islice, permutations
from typing import NamedTuple

from hanoi.attempt import Attempt
from hanoi.errors import NotationError
from hanoi.notation import messages
from hanoi.notation.words import GOALS, SIDES, SPARES, STARTS, Written
from hanoi.position import PEG_LETTERS
from hanoi.puzzle import Puzzle

Naming = dict[str, int]  # the peg for each name

_LETTERS = PEG_LETTERS.lower()
_TRIOS = ("lcr", "lmr", "xyz", ("i", "ii", "iii"), "абв", "авс")
# The initials of the start, the spare and the goal: source, auxiliary and target, and the like.
_INITIALS = "sat sht smt svt sit sae she sme sad shd std smd svd sid sbd fat fvt fut oad shz qhz"
USUAL_NAMES = {*_LETTERS, *"012345678lmr", *SIDES, *STARTS, *GOALS, *SPARES}


class Frame(NamedTuple):
    """As much of a puzzle as it takes to read moves, which is too little to play them."""

    pegs: int
    discs: int
    tower_pegs: tuple[int, int] | None
    may_infer: bool

    @staticmethod
    def of(puzzle: Puzzle, may_infer: bool = True) -> "Frame":
        return Frame(puzzle.rules.pegs, puzzle.discs, puzzle.tower_pegs, may_infer)


class Pegs(NamedTuple):
    namings: list[Naming]  # every way to read the names
    unsure: Sequence[str] = ()  # a program's own names, which don't say which peg they are
    doubt: str | None = None


def name_pegs(moves: Sequence[Written], lines: Sequence[int], frame: Frame) -> Pegs:
    first_line: dict[str, int] = {}
    for (source, target, _, _), line in zip(moves, lines, strict=True):
        first_line.setdefault(source or target, line)
        first_line.setdefault(target, line)
    count, names = frame.pegs, list(first_line)
    if {"0", str(count)} <= set(names):
        raise NotationError(
            messages.pegs_counted_both_ways(first_line["0"], first_line[str(count)], count)
        )
    plain = _plain(count, 0 if "0" in names else 1)
    both = [_plain(count, 1), _plain(count, 0)]
    starts_on_a = frame.tower_pegs and frame.tower_pegs[0] == 0  # whose number must then be there
    is_open = frame.may_infer and not starts_on_a and any(map(str.isdigit, names))
    if is_open and all(each.keys() >= set(names) for each in both):
        either = [{name: each[name] for name in names} for each in both]
        return Pegs(either, doubt=messages.unclear_peg_numbers(lines[0]))
    trios = [dict(zip(trio, range(3), strict=True)) for trio in _TRIOS if count == 3]
    initials = [_roles(frame, trio) for trio in _INITIALS.split() if trio[0] in names]
    for usual in (plain, _roles(frame), *trios, *initials):
        if usual.keys() >= set(names):
            return Pegs([{name: usual[name] for name in names}])
    is_mistyped = all(name.isdigit() or name in set(_LETTERS) for name in names)
    if frame.may_infer and frame.tower_pegs and len(names) <= count and not is_mistyped:
        return _guessed(names, moves[-1].target, frame)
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


def _roles(frame: Frame, trio: Sequence[Sequence[str]] = (STARTS, SPARES, GOALS)) -> Naming:
    if frame.pegs != 3 or not (ends := frame.tower_pegs):
        return {}
    roles = zip(trio, (ends[0], 3 - sum(ends), ends[1]), strict=True)
    return {name: peg for names, peg in roles for name in names}


def _guessed(names: list[str], last: str, frame: Frame) -> Pegs:
    """Places a program's own names: the tower starts on the first, and may end on the `last`."""
    count, known = frame.pegs, _roles(frame) | _plain(frame.pegs, 1)
    start, goal = frame.tower_pegs or (0, 0)
    letters = set(names) & set(_LETTERS[:count])  # one alone may be an initial, as A in P, A and Z
    sure = [n for n in names if n in known and (len(n) > 1 or (n in letters and len(letters) > 1))]
    clues = [*((name, known[name]) for name in sure), (names[0], start)]
    pegs: Naming = {}
    for name, peg in clues + ([(last, goal)] if count > 3 else []):
        if name not in pegs and peg not in pegs.values():
            pegs[name] = peg
    rest = [name for name in names if name not in pegs]
    orders = permutations(sorted(set(range(count)) - set(pegs.values())), len(rest))
    namings = [pegs | dict(zip(rest, each, strict=True)) for each in islice(orders, 2)]
    return Pegs(namings, [n for n in names if n not in sure or pegs.get(n) != known[n]])
