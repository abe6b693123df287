"""What is wrong with each line of a program, in plain words."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from hanoi.language.text import tr
from hanoi.programs.program import RIGHT, Call, Order, Peg, Print, PrintedDisc, Program, ProgramLine
from hanoi.programs.running import first_failure


class Cause(Enum):
    """One thing that is wrong with one line. Its name is stored, and its value is the advice."""

    # Translators: in these, "the print" is the line of code that prints a move, the "base case" is
    # the part of a recursive function that makes no calls, and `n` and `return` are code.
    NO_BASE = tr("There is no base case, so the calls never stop. Return when n is 0.")
    EARLY_BASE = tr(
        "The base case stops a level early. It should print a move when n is 1, or do nothing "
        "when n is 0."
    )
    LATE_BASE = tr("The base case stops a level late. It should do nothing when n is 0.")
    NO_RETURN = tr("The base case prints its move and then carries on. It needs a `return`.")
    SILENT_BASE = tr("The base case returns without printing, so the smallest disc never moves.")
    BASE_MOVES_NOTHING = tr("The base case prints a move when there is no disc to move.")
    BASE_PEGS = tr("The base case's print has the wrong pegs. It should name source, then target.")
    BASE_FIXED = tr(
        "The base case's print names a fixed peg. It should name the source and the target that "
        "its call was given."
    )
    BASE_DISC = tr("The base case's print gives the wrong number for the disc. It should be 1.")
    NO_FIRST_CALL = tr(
        "The first recursive call is missing. Before the print, move n − 1 discs from the source "
        "to the spare peg."
    )
    FIRST_CALL = tr(
        "The first recursive call has the wrong pegs. It should move n − 1 discs "
        "from the source to the spare peg."
    )
    FIRST_FIXED = tr(
        "The first recursive call passes a fixed peg. It should pass on the pegs that it was "
        "given, and move n − 1 discs from the source to the spare peg."
    )
    FIRST_MINUS_TWO = tr("The first recursive call passes n − 2 where it should pass n − 1.")
    FIRST_SAME_N = tr("The first recursive call passes n, so it never ends. It should pass n − 1.")
    NO_PRINT = tr("The print between the two calls is missing, so disc n never moves.")
    PRINT_REVERSED = tr("The print names the target first. It should name source, then target.")
    SPARE_PRINTED = tr("A print names the spare peg where it should name the target.")
    PRINT_PEGS = tr("The print has the wrong pegs. It should name source, then target.")
    PRINT_FIXED = tr(
        "The print names a fixed peg. It should name the source and the target that its call was "
        "given."
    )
    PRINT_DISC = tr("The print gives the wrong number for the disc. It should be n.")
    NO_SECOND_CALL = tr(
        "The second recursive call is missing. After the print, move n − 1 discs from the spare "
        "peg to the target."
    )
    SECOND_CALL = tr(
        "The second recursive call has the wrong pegs. It should move n − 1 discs "
        "from the spare peg to the target."
    )
    SECOND_FIXED = tr(
        "The second recursive call passes a fixed peg. It should pass on the pegs that it was "
        "given, and move n − 1 discs from the spare peg to the target."
    )
    SECOND_MINUS_TWO = tr("The second recursive call passes n − 2 where it should pass n − 1.")
    SECOND_SAME_N = tr(
        "The second recursive call passes n, so it never ends. It should pass n − 1."
    )
    PRINT_BEFORE = tr("The print comes before both recursive calls. It belongs between them.")
    PRINT_AFTER = tr("The print comes after both recursive calls. It belongs between them.")
    OUTERMOST_PEGS = tr(
        "The outermost call has the wrong pegs. It should give the start, the goal "
        "and the spare peg in the order that the function takes them."
    )
    TOO_FEW_DISCS = tr("The outermost call is given one disc fewer than this puzzle has.")
    TOO_MANY_DISCS = tr("The outermost call is given one disc more than this puzzle has.")
    # These two are only found in stored hand-ins.
    BOTH_CALLS = tr(
        "Both recursive calls have their pegs in the wrong order. The first should go from the "
        "source to the spare peg, and the second from the spare peg to the target."
    )
    MINUS_TWO = tr("A recursive call passes n − 2 where it should pass n − 1.")


Bug = tuple[Cause, ...]  # all that is wrong with one program


class WrongLine(NamedTuple):
    line: ProgramLine
    cause: Cause


_BASE_SIZES = {None: Cause.NO_BASE, -1: Cause.LATE_BASE, 2: Cause.EARLY_BASE}
_PRINTS = {(Peg.TO, Peg.AT): Cause.PRINT_REVERSED, (Peg.AT, Peg.VIA): Cause.SPARE_PRINTED}
_ABOUT_PEGS = {
    *(Cause.BASE_PEGS, Cause.BASE_FIXED, Cause.PRINT_PEGS, Cause.PRINT_FIXED, *_PRINTS.values()),
    *(Cause.FIRST_CALL, Cause.FIRST_FIXED, Cause.SECOND_CALL, Cause.SECOND_FIXED),
}
_OUTERMOST_SIZES = {1: Cause.TOO_FEW_DISCS, -1: Cause.TOO_MANY_DISCS}


def mistakes(program: Program) -> list[WrongLine]:
    """What to mend, line by line. Nothing if it is right, in however unusual a form."""
    return changes(program) if first_failure(program) else []


def changes(program: Program) -> list[WrongLine]:
    """How it differs from the nearest of the usual forms. One line can differ in two ways."""
    causes = {
        ProgramLine.BASE: [
            _BASE_SIZES.get(program.base.size),
            None if program.base.returns else Cause.NO_RETURN,
        ],
        ProgramLine.BASE_PRINT: _of_base_print(program.base_print, program.base.size),
        ProgramLine.FIRST: _of_first_call(program.first),
        ProgramLine.PRINT: _of_print(program.print),
        ProgramLine.SECOND: _of_second_call(program.second),
        ProgramLine.ORDER: [_of_order(program)],
        ProgramLine.OUTERMOST: [
            None if program.outermost.pegs == RIGHT.outermost.pegs else Cause.OUTERMOST_PEGS,
            _OUTERMOST_SIZES.get(program.outermost.fewer),
        ],
    }
    return [WrongLine(line, cause) for line in causes for cause in causes[line] if cause]


def in_common(bugs: Sequence[Bug]) -> Bug:
    """What is wrong whichever of these it was."""
    return tuple(cause for bug in bugs[:1] for cause in bug if all(cause in each for each in bugs))


def gist_of(found: Iterable[WrongLine]) -> frozenset[object]:
    """The same for mistakes that are mended alike, as any wrong pegs in one line are."""
    return frozenset(line if cause in _ABOUT_PEGS else cause for line, cause in found)


def _of_base_print(line: Print | None, size: int | None) -> Iterator[Cause | None]:
    if not line:
        yield Cause.SILENT_BASE if size == 1 else None
    elif size is not None and size < 1:
        yield Cause.BASE_MOVES_NOTHING
    elif size is not None:
        yield _of_pegs(line, RIGHT.print, Cause.BASE_PEGS, Cause.BASE_FIXED)
        yield None if line.disc in (PrintedDisc.N, PrintedDisc.ONE) else Cause.BASE_DISC


def _of_print(line: Print | None) -> list[Cause | None]:
    if not line:
        return [Cause.NO_PRINT]
    muddled = _PRINTS.get((line.pegs[0], line.pegs[1]), Cause.PRINT_PEGS)
    disc = None if line.disc is PrintedDisc.N else Cause.PRINT_DISC
    return [_of_pegs(line, RIGHT.print, muddled, Cause.PRINT_FIXED), disc]


def _of_first_call(line: Call | None) -> list[Cause | None]:
    if not line:
        return [Cause.NO_FIRST_CALL]
    size = {0: Cause.FIRST_SAME_N, 2: Cause.FIRST_MINUS_TWO}.get(line.fewer)
    return [_of_pegs(line, RIGHT.first, Cause.FIRST_CALL, Cause.FIRST_FIXED), size]


def _of_second_call(line: Call | None) -> list[Cause | None]:
    if not line:
        return [Cause.NO_SECOND_CALL]
    size = {0: Cause.SECOND_SAME_N, 2: Cause.SECOND_MINUS_TWO}.get(line.fewer)
    return [_of_pegs(line, RIGHT.second, Cause.SECOND_CALL, Cause.SECOND_FIXED), size]


def _of_order(program: Program) -> Cause | None:
    if program.print and program.first and program.order is Order.BEFORE:
        return Cause.PRINT_BEFORE
    if program.print and program.second and program.order is Order.AFTER:
        return Cause.PRINT_AFTER
    return None


def _of_pegs(
    line: Call | Print, right: Call | Print | None, muddled: Cause, fixed: Cause
) -> Cause | None:
    if right and line.pegs == right.pegs:
        return None
    return fixed if any(peg.is_fixed for peg in line.pegs) else muddled
