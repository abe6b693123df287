"""What each of a program's menus offers: the right forms, and the mistakes that students make."""

from collections.abc import Iterable
from itertools import permutations
from typing import Any, NamedTuple

from hanoi.language.text import joined, tr, verbatim
from hanoi.programs.program import Base, Call, Order, Peg, Print, PrintedDisc, Program, ProgramLine
from hanoi.programs.source import Language, condition, outermost_code, step_code

AT, TO, VIA, A, B, C = Peg

# The base case's menu also sets its print.
MENUS = {
    # Translators: the names of a recursive function's parts, each on its own menu.
    ProgramLine.BASE: tr("The base case"),
    ProgramLine.FIRST: tr("The first call"),
    ProgramLine.PRINT: tr("The print"),
    ProgramLine.SECOND: tr("The second call"),
    ProgramLine.ORDER: tr("Where the print goes"),
    ProgramLine.OUTERMOST: tr("The outermost call"),
}
_ORDERS = {
    Order.BEFORE: tr("Before both calls"),
    Order.BETWEEN: tr("Between the calls"),
    Order.AFTER: tr("After both calls"),
}
_LEFT_OUT = tr("Leave this line out")

_BASES = [
    (Base(0), Print()),
    (Base(0), None),
    (Base(1), None),
    (Base(1), Print((AT, VIA))),
    (Base(1), Print()),
    (Base(1), Print((A, C))),
    (Base(1, returns=False), Print()),
    (Base(1, returns=False, has_guard=True), Print()),
    (Base(2), Print()),
    (Base(0, or_less=True), None),
    (Base(1, or_less=True), None),
    (Base(None), None),
]
_PRINTS = [
    *(Print(pegs) for pegs in permutations((VIA, AT, TO), 2)),
    Print((A, C)),
    Print(disc=PrintedDisc.ONE),
    Print(disc=PrintedDisc.N_MINUS_1),
    None,
]
# Both calls have the same menu, so that it doesn't give away which is which.
_CALLS = [
    *(Call(pegs) for pegs in permutations((AT, TO, VIA))),
    Call((A, B, C)),
    Call((B, C, A)),
    *(Call(pegs, fewer) for fewer in (0, 2) for pegs in ((AT, VIA, TO), (VIA, TO, AT))),
    None,
]
_VALUES: dict[ProgramLine, Iterable[object]] = {
    ProgramLine.FIRST: _CALLS,
    ProgramLine.PRINT: _PRINTS,
    ProgramLine.SECOND: _CALLS,
    ProgramLine.ORDER: _ORDERS,
    ProgramLine.OUTERMOST: [Call(pegs, fewer=0) for pegs in permutations((A, B, C))],
}


class Choice(NamedTuple):
    label: str  # code, or a few words. At most 100 characters, and different from the others
    program: Program  # with this choice made
    is_chosen: bool


def choices(
    program: Program, line: ProgramLine, language: Language = Language.PYTHON
) -> list[Choice]:
    """The options of one of the `MENUS`: at most 25, with the line as it stands among them."""
    offered: list[dict[str, Any]]
    if line is ProgramLine.BASE:
        offered = [{"base": base, "base_print": printed} for base, printed in _BASES]
    else:
        offered = [{line.value: value} for value in _VALUES[line]]
    filled = program._replace(blanks=program.blanks - {line})
    programs = [
        *(filled._replace(**change) for change in offered),
        *[program] * (filled == program),
    ]
    by_label = {_label(each, line, language): each for each in programs}
    return [Choice(label, each, each == program) for label, each in by_label.items()]


def _label(program: Program, line: ProgramLine, language: Language) -> str:
    if line is ProgramLine.ORDER:
        return _ORDERS[program.order]
    if line is ProgramLine.OUTERMOST:
        return verbatim(outermost_code(program, None))
    if line is not ProgramLine.BASE:
        step = getattr(program, line.value)
        return verbatim(step_code(step, language)) if step else _LEFT_OUT
    size, or_less, returns, has_guard = program.base
    tests = [verbatim(f"if {condition(0, or_less)}: return")] * has_guard
    if size is not None:
        block = [step_code(program.base_print, language)] if program.base_print else []
        block += ["return"] * returns
        tests.append(verbatim(f"if {condition(size, or_less)}: {'; '.join(block)}"))
    return joined(" · ", tests) if tests else _LEFT_OUT
