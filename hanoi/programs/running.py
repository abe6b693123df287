"""Runs a program a line at a time, and finds where it first goes wrong."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from hanoi.errors import HanoiError
from hanoi.language.text import tr
from hanoi.position import Move, Position
from hanoi.programs.program import LETTERS, RIGHT, Call, Names, Program

# A base case is met by n = −1 or never, and each call on the way there has fewer discs.
_SPARE_DEPTH = 3
_SIZES_TRIED = range(1, 7)


class OpenCall(NamedTuple):
    n: int
    pegs: tuple[int, ...]  # at, to and via

    def inner(self, call: Call) -> "OpenCall":
        return OpenCall(self.n - call.fewer, tuple(peg.among(self.pegs) for peg in call.pegs))

    def written(self, names: Names = LETTERS) -> str:
        return f"hanoi({self.n}, {', '.join(names[peg] for peg in self.pegs)})"


class RunStep(NamedTuple):
    move: Move | None  # None once the recursion is known to be endless. That step is the last
    calls: tuple[OpenCall, ...]  # from the outermost in


class Failure(NamedTuple):
    """The first place at which a program's output isn't the right one."""

    discs: int
    number: int  # of the line, from 1. Those before it are right
    printed: Move | None  # None if it stopped too soon, or `is_endless`
    expected: Move | None  # None if it should have stopped
    position: Position  # just before that line
    calls: tuple[OpenCall, ...]  # open there. Empty if it stopped too soon
    is_endless: bool


def outermost_call(program: Program, discs: int) -> OpenCall:
    return OpenCall(discs, ()).inner(program.outermost)


def lengths(program: Program, discs: int) -> dict[int, int | None]:
    """How many lines a call prints, for each n that a run can reach. None if it never ends."""
    known: dict[int, int | None] = {}
    for n in range(-2 * _SPARE_DEPTH, discs + 2):
        steps = program.steps(n)
        parts = [known.get(n - step.fewer) if isinstance(step, Call) else 1 for _, step in steps]
        known[n] = None if None in parts else sum(filter(None, parts))
    return known


def run(program: Program, discs: int) -> Iterator[RunStep]:
    """Each move that it prints, lazily, so 64 discs will do. A move needn't be legal."""
    if program.blanks:
        raise HanoiError(tr("Fill in every blank before you run it."))
    length = lengths(program, discs)

    def steps_of(calls: tuple[OpenCall, ...]) -> Iterator[RunStep]:
        here = calls[-1]
        if length.get(here.n) is None and len(calls) > discs + _SPARE_DEPTH:
            yield RunStep(None, calls)
        for _, step in program.steps(here.n):
            if not isinstance(step, Call):
                source, target = (peg.among(here.pegs) for peg in step.pegs)
                yield RunStep(Move(step.disc.given(here.n), source, target), calls)
            elif length.get(here.n - step.fewer) != 0:  # 2^64 silent calls would take too long
                yield from steps_of((*calls, here.inner(step)))

    for step in steps_of((outermost_call(program, discs),)):
        yield step
        if step.move is None:
            return


def failure_with(program: Program, discs: int) -> Failure | None:
    """Where it goes wrong for this many discs. Finding out may take as long as a right run."""
    position, ended = Position.tower(discs), RunStep(None, ())
    pairs = zip_longest(run(program, discs), run(RIGHT, discs), fillvalue=ended)
    for number, ((printed, calls), (expected, _)) in enumerate(pairs, 1):
        if printed is None or printed != expected:
            is_endless = printed is None and bool(calls)
            return Failure(discs, number, printed, expected, position, calls, is_endless)
        position = position.after(printed)
    return None


def first_failure(program: Program) -> Failure | None:
    """Where it goes wrong with the fewest discs. None if it is right, in whatever form."""
    return next(filter(None, (failure_with(program, discs) for discs in _SIZES_TRIED)), None)
