"""A program: the function `hanoi(n, at, to, via)`, and the outermost call of it.

Every program is meant to move a tower from peg 0 to peg 2, whatever those pegs are called.
`Program()` is right, and any other is made from it with `_replace`.
"""

from enum import Enum, IntEnum
from typing import Any, NamedTuple

Names = tuple[str, str, str]  # of the start, the spare and the goal
LETTERS: Names = ("A", "B", "C")


class Peg(IntEnum):
    """What a line gives as a peg: one of the function's parameters, or a fixed name."""

    AT, TO, VIA, A, B, C = range(6)

    @property
    def is_fixed(self) -> bool:
        return self >= Peg.A

    def among(self, parameters: tuple[int, ...]) -> int:
        """The peg that this stands for, in a call that was given these pegs."""
        return self - Peg.A if self >= Peg.A else parameters[self]


class PrintedDisc(Enum):
    """What a print gives as the disc. The value is its code."""

    N, ONE, N_MINUS_1, N_PLUS_1 = "n", "1", "n-1", "n+1"

    def given(self, n: int) -> int:
        return {"n": n, "1": 1, "n-1": n - 1, "n+1": n + 1}[self.value]


class Order(Enum):
    """Where the print stands, against the two calls."""

    BETWEEN, BEFORE, AFTER = range(3)


class ProgramLine(Enum):
    """The parts of a program that can be wrong. Each value is the name of its field."""

    BASE = "base"
    BASE_PRINT = "base_print"
    FIRST = "first"
    PRINT = "print"
    SECOND = "second"
    ORDER = "order"
    OUTERMOST = "outermost"


class Base(NamedTuple):
    size: int | None = 0  # the n that it tests for, from −1 to 2. None if there is no base case
    or_less: bool = False  # `<=` in place of `==`
    returns: bool = True
    has_guard: bool = False  # a test above it returns when n is 0


class Print(NamedTuple):
    pegs: tuple[Peg, ...] = (Peg.AT, Peg.TO)
    disc: PrintedDisc = PrintedDisc.N


class Call(NamedTuple):
    pegs: tuple[Peg, ...]
    fewer: int = 1  # how many discs fewer than n it is given


class Program(NamedTuple):
    """A line that is None is missing."""

    base: Base = Base()
    base_print: Print | None = None
    first: Call | None = Call((Peg.AT, Peg.VIA, Peg.TO))
    print: Print | None = Print()
    second: Call | None = Call((Peg.VIA, Peg.TO, Peg.AT))
    order: Order = Order.BETWEEN
    outermost: Call = Call((Peg.A, Peg.C, Peg.B), fewer=0)
    blanks: frozenset[ProgramLine] = (
        frozenset()
    )  # still to be filled in. It can't be run until they are

    @property
    def body(self) -> list[ProgramLine]:
        """The two calls and the print in their order, whether or not they are missing."""
        lines = [ProgramLine.FIRST, ProgramLine.SECOND]
        lines.insert(
            {Order.BEFORE: 0, Order.BETWEEN: 1, Order.AFTER: 2}[self.order], ProgramLine.PRINT
        )
        return lines

    def with_line(self, line: ProgramLine, value: Any) -> "Program":
        return self._replace(**{line.value: value})

    def steps(self, n: int) -> list[tuple[ProgramLine, Call | Print]]:
        """What one call of the function does, in order, when it is given `n` discs."""
        size, or_less, returns, has_guard = self.base

        def meets(test: int | None) -> bool:
            return test is not None and (n <= test if or_less else n == test)

        if has_guard and meets(0):
            return []
        lines = self.body
        if meets(size):
            lines = [ProgramLine.BASE_PRINT] if returns else [ProgramLine.BASE_PRINT, *lines]
        return [(line, step) for line in lines if (step := getattr(self, line.value))]


RIGHT = Program()
BLANK = Program(
    blanks=frozenset({ProgramLine.BASE, ProgramLine.FIRST, ProgramLine.PRINT, ProgramLine.SECOND})
)
