"""A program as at most 14 letters and digits, so that it fits in a button's id."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import Any

from hanoi.programs.program import Base, Call, Order, Peg, Print, PrintedDisc, Program, ProgramLine

_BOTH = (False, True)
_PRINTS = [None, *(Print(pegs, disc) for disc in PrintedDisc for pegs in product(Peg, repeat=2))]
_CALLS = [None, *(Call(pegs, fewer) for fewer in range(3) for pegs in product(Peg, repeat=3))]
_FIXED = list(product((Peg.A, Peg.B, Peg.C), repeat=3))
# Every value of each field, in the order of the fields. Buttons already sent rely on this order.
VALUES: list[Sequence[Any]] = [
    [Base(*each) for each in product((None, -1, 0, 1, 2), _BOTH, _BOTH, _BOTH)],
    _PRINTS,
    _CALLS,
    _PRINTS,
    _CALLS,
    list(Order),
    [Call(pegs, fewer) for fewer in (-1, 0, 1) for pegs in _FIXED],
    [
        frozenset(lines)
        for count in range(len(ProgramLine) + 1)
        for lines in combinations(ProgramLine, count)
    ],
]


def pack(program: Program) -> str:
    number = 0
    for value, values in zip(program, VALUES, strict=True):
        number = number * len(values) + values.index(value)
    return f"{number:x}"


def unpack(packed: str) -> Program:
    """Raises `ValueError` for anything that `pack` doesn't make."""
    number, fields = int(packed, 16), []
    for values in reversed(VALUES):
        number, index = divmod(number, len(values))
        fields.append(values[index])
    if pack(program := Program(*reversed(fields))) != packed:
        raise ValueError(f"{packed!r} is not a program")
    return program
