"""Which peg each name stands for, and which of a move's numbers is its disc."""

from collections.abc import Sequence
from itertools import islice, pairwise, permutations

from hanoi.attempt import Attempt, play
from hanoi.errors import NotationError
from hanoi.notation.positions import peg_range
from hanoi.notation.words import GOALS, SIDES, SPARES, STARTS, Written
from hanoi.position import PEG_LETTERS
from hanoi.puzzle import Puzzle
from hanoi.solvers import solve
from hanoi.wording import quoted

_INITIALS = {"l": 0, "m": 1, "c": 1, "r": 2}
_SERIES = ({"x": 0, "y": 1, "z": 2}, {"i": 0, "ii": 1, "iii": 2})
_USUAL = {*"abcdefgh012345678", *_INITIALS, *SIDES, *STARTS, *GOALS, *SPARES}

is_usual = _USUAL.__contains__


def name_pegs(
    moves: Sequence[Written], lines: Sequence[int], puzzle: Puzzle, may_infer: bool
) -> dict[str, int]:
    first_line: dict[str, int] = {}
    for (source, target, _, _), line in zip(moves, lines, strict=True):
        first_line.setdefault(source or target, line)
        first_line.setdefault(target, line)
    count, names = puzzle.rules.pegs, first_line.keys()
    if {"0", str(count)} <= names:
        raise NotationError(
            f"Line {first_line['0']} has a peg 0 and line {first_line[str(count)]} a peg {count}, "
            f"but there are only {count} pegs. Count them from 0 or from 1 throughout."
        )
    letters = {letter.lower(): peg for peg, letter in enumerate(PEG_LETTERS[:count])}
    plain = letters | (SIDES if count == 3 else {})
    from_0, from_1 = (plain | {str(peg + base): peg for peg in range(count)} for base in (0, 1))
    if (
        may_infer
        and all(names <= each.keys() for each in (from_0, from_1))
        and names - plain.keys()
    ):
        opens = [each for each in (from_1, from_0) if play(puzzle, attempts(moves[:1], each)).moves]
        if len(opens) == 2:
            raise NotationError(
                f"Line {lines[0]}: I can't tell whether the pegs count from 0 or from 1. "
                "Use letters."
            )
        from_1 = (opens or [from_1])[0]
    roles: dict[str, int] = {}
    if count == 3 and (ends := puzzle.tower_pegs):
        for words, peg in zip((STARTS, GOALS, SPARES), (*ends, 3 - sum(ends)), strict=True):
            roles |= dict.fromkeys(words, peg)
    for usual in (from_1, from_0, *((_INITIALS, roles, *_SERIES) if count == 3 else ())):
        if names <= usual.keys():
            is_shared = usual is _INITIALS and {"m", "c"} <= names
            if not is_shared:
                return {name: usual[name] for name in names}
    is_mistyped = all(name.isdigit() or name in "abcdefgh" for name in names)
    if may_infer and len(names) <= count and puzzle.tower_pegs and not is_mistyped:
        kept = {name: letters[name] for name in names & letters.keys()}
        return _by_their_use(moves, list(names), kept if len(kept) > 1 else {}, roles, puzzle)
    known = from_0 if "0" in names else from_1
    stranger = [name for name in names if name not in known][-1 if len(names) > count else 0]
    raise NotationError(
        f"Line {first_line[stranger]}: there is no peg {quoted(stranger.upper())}. "
        f"The pegs are {peg_range(count)}."
    )


def _by_their_use(
    moves: Sequence[Written],
    names: list[str],
    pegs: dict[str, int],
    roles: dict[str, int],
    puzzle: Puzzle,
) -> dict[str, int]:
    """Names of a program's own: the tower starts on the first, and goes wherever it is taken."""
    start, goal = puzzle.tower_pegs or (0, 0)
    clues = [(name, (roles | SIDES)[name]) for name in names if roles and name in roles | SIDES]
    clues += [(names[0], start), *([(moves[-1].target, goal)] if not roles else [])]
    for name, peg in clues:
        if name not in pegs and peg not in pegs.values():
            pegs[name] = peg
    rest = [name for name in names if name not in pegs]
    free = [peg for peg in range(puzzle.rules.pegs) if peg not in pegs.values()]

    def merit(naming: dict[str, int]) -> tuple[bool, int, bool]:
        played, position, _ = play(puzzle, attempts(moves, naming))
        return position == puzzle.goal, len(played), played[:1] == [solve(puzzle)[0]]

    orders = islice(permutations(free, len(rest)), 2)
    return max((pegs | dict(zip(rest, order, strict=True)) for order in orders), key=merit)


def attempts(moves: Sequence[Written], pegs: dict[str, int]) -> list[Attempt]:
    """By their pegs alone, except where a disc stands in for the source."""
    return [
        Attempt(pegs[source], pegs[target]) if source else Attempt(None, pegs[target], disc)
        for source, target, disc, _ in moves
    ]


def number_discs(
    moves: Sequence[Written], moved: Sequence[int], discs: int, may_infer: bool
) -> tuple[list[int | None], str | None]:
    """Each move's disc, and a note on how. `moved` is what the pegs alone would move."""
    columns = [[move.disc for move in moves]]
    if not (is_named := any(disc is not None for disc in columns[0])):
        places = range(max(len(move.numbers) for move in moves))
        columns = [[m.numbers[place] if m.numbers else None for m in moves] for place in places]
        columns = [column for column in columns if not _counts_steps(column, discs)]
    readings: list[tuple[list[int | None], str | None]] = []
    for column in columns[:4]:
        values = set(column) - {None}
        base = 0 if may_infer and 0 in values and discs not in values else 1
        note = "discs numbered from 0" if not base else None if is_named else "numbers as discs"
        readings.append(([None if n is None else n + 1 - base for n in column], note))
        if may_infer and values == set(range(base, base + discs)):
            reverse = [None if n is None else discs + base - n for n in column]
            readings.append((reverse, f"the largest disc as {base}"))

    def agreement(reading: tuple[list[int | None], str | None]) -> int:
        return sum(said in (None, disc) for said, disc in zip(reading[0], moved, strict=False))

    if readings and (is_named or 2 * agreement(max(readings, key=agreement)) > len(moved)):
        return max(readings, key=agreement)
    could_be_discs = [each for each in readings if all((n or 0) <= discs for n in each[0])]
    if could_be_discs and (not may_infer or len(moves) == 1):
        return could_be_discs[0]
    if could_be_discs and len(moved) == len(moves):
        raise NotationError(
            "Each move has a number that could be its disc, but is mostly not the disc that moves. "
            "Correct it, leave it out, or write “disc” before it."
        )
    return [None] * len(moves), "numbers as steps" if moves[0].numbers else None


def _counts_steps(column: list[int | None], discs: int) -> bool:
    """Steps only ever rise, or fall to the end. Discs keep coming back to the smallest."""
    numbers = [number for number in column if number is not None]
    if len(numbers) == 1:
        return numbers[0] > discs
    slopes = {(after > before) - (after < before) for before, after in pairwise(numbers)}
    return slopes == {1} or (slopes == {-1} and len(numbers) > 2)
