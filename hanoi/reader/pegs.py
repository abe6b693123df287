"""Which peg each name stands for."""

from collections.abc import Sequence
from functools import cache
from itertools import islice, permutations
from typing import NamedTuple

from hanoi.attempt import Attempt
from hanoi.errors import NotationError
from hanoi.notation import messages
from hanoi.notation.text import as_written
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
    goal_name: str | None  # which of a program's own names its author says is the goal

    @staticmethod
    def of(puzzle: Puzzle, may_infer: bool = True, goal_name: str | None = None) -> "Frame":
        return Frame(puzzle.rules.pegs, puzzle.discs, puzzle.tower_pegs, may_infer, goal_name)


class Pegs(NamedTuple):
    namings: list[Naming]  # every way to read the names
    spelling: dict[str, str]  # each name as it was written
    unsure: Sequence[str] = ()  # a program's own names, which don't say which peg they are
    doubt: str | None = None


def name_pegs(moves: Sequence[Written], lines: Sequence[int], frame: Frame, text: str) -> Pegs:
    first_line: dict[str, int] = {}
    for (source, target, _, _), line in zip(moves, lines, strict=True):
        first_line.setdefault(source or target, line)
        first_line.setdefault(target, line)
    count, names = frame.pegs, list(first_line)
    if {"0", str(count)} <= set(names):
        raise NotationError(
            messages.pegs_counted_both_ways(first_line["0"], first_line[str(count)], count)
        )
    spelling = {name: as_written(text, first_line[name], name)[:20] for name in names[: 3 * count]}
    plain = _plain(count, 0 if "0" in names else 1)
    both = [_plain(count, 1), _plain(count, 0)]
    starts_on_a = frame.tower_pegs and frame.tower_pegs[0] == 0  # whose number must then be there
    is_open = frame.may_infer and not starts_on_a and any(map(str.isdigit, names))
    if is_open and all(each.keys() >= set(names) for each in both):
        either = [{name: each[name] for name in names} for each in both]
        return Pegs(either, spelling, doubt=messages.unclear_peg_numbers(lines[0]))
    trios = [dict(zip(trio, range(3), strict=True)) for trio in _TRIOS if count == 3]
    initials = [_roles(frame, trio) for trio in _INITIALS.split() if trio[0] in names]
    for usual in (plain, _roles(frame), *trios, *initials):
        if usual.keys() >= set(names):
            return Pegs([{name: usual[name] for name in names}], spelling)
    strangers = [name for name in names if name not in plain]
    if frame.may_infer and frame.tower_pegs and len(names) <= count:
        is_mistyped = all(name.isdigit() or name in set(_LETTERS) for name in names) and (
            len(names) < count or sum(strangers[0] in move[:2] for move in moves) == 1
        )
        if not is_mistyped:
            return _guessed(spelling, moves[-1].target, frame)
    line = first_line[stranger := strangers[-1 if len(names) > count else 0]]
    quote = as_written(text, line, stranger)
    raise NotationError(messages.no_such_peg(line, quote, PEG_LETTERS[count - 1], count))


def attempts(
    moves: Sequence[Written], pegs: Naming, discs: Sequence[int | None] = ()
) -> list[Attempt]:
    """The moves with these discs. Given none, a move keeps its disc only in place of a source."""
    once = cache(lambda m, disc: Attempt(pegs.get(m.source), pegs[m.target], disc))
    return list(map(once, moves, discs or (None if m.source else m.disc for m in moves)))


def _plain(count: int, first_number: int) -> Naming:
    names = {name: peg for peg in range(count) for name in (_LETTERS[peg], str(peg + first_number))}
    return names | (SIDES if count == 3 else {})


def _roles(frame: Frame, trio: Sequence[Sequence[str]] = (STARTS, SPARES, GOALS)) -> Naming:
    if frame.pegs != 3 or not (ends := frame.tower_pegs):
        return {}
    roles = zip(trio, (ends[0], 3 - sum(ends), ends[1]), strict=True)
    return {name: peg for names, peg in roles for name in names}


def _guessed(spelling: dict[str, str], last: str, frame: Frame) -> Pegs:
    """Places a program's own names: the tower starts on the first, and may end on the `last`."""
    names, count, known = list(spelling), frame.pegs, _roles(frame) | _plain(frame.pegs, 1)
    start, goal = frame.tower_pegs or (0, 0)
    told = {name: goal for name in names if spelling[name] == frame.goal_name}
    if frame.goal_name and not told:
        raise NotationError(messages.no_such_goal(frame.goal_name))
    # A single letter may be an initial, as the A in P, A and Z.
    sure = told | {n: known[n] for n in names if n in known and len(n) > 1 and n not in told}
    clues = [*sure.items(), (names[0], start)]
    pegs: Naming = {}
    for name, peg in clues + ([(last, goal)] if count > 3 else []):
        if name not in pegs and peg not in pegs.values():
            pegs[name] = peg
    rest = [name for name in names if name not in pegs]
    orders = permutations(sorted(set(range(count)) - set(pegs.values())), len(rest))
    namings = [pegs | dict(zip(rest, each, strict=True)) for each in islice(orders, 2)]
    return Pegs(namings, spelling, [n for n in names if n not in sure or pegs.get(n) != sure[n]])
