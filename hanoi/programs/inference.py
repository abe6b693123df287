"""Finds the programs that print exactly some moves, with the fewest wrong lines.

How many moves a program prints, and which line prints each, depends only on its *outline*: all of
it but the pegs. So only outlines of the right length are tried. Each printed peg is then traced
back through the calls that passed it down, and a line's pegs are chosen only once a trace needs
them. A few dozen moves settle that, and the whole output is compared last.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from hanoi.attempt import Attempt
from hanoi.programs.causes import WrongLine, changes, gist_of
from hanoi.programs.program import (
    RIGHT,
    Base,
    Call,
    Order,
    Peg,
    Print,
    PrintedDisc,
    Program,
    ProgramLine,
)
from hanoi.programs.running import OpenCall, lengths, outermost_call

MOST_WRONG_LINES = 3
_FEWEST_MOVES = 2  # a single move says nothing about the program behind it
_ENDS_TRACED, _LEVELS_TRACED = 16, 4
_TELLING_SIZES = (4, 5, 6)

Placing = tuple[int, ...]  # the peg in the moves for a program's start, spare and goal
_Slot = tuple[ProgramLine, int]  # one of a line's pegs


class Suspect(NamedTuple):
    program: Program
    placing: Placing
    mistakes: tuple[WrongLine, ...]

    @property
    def wrong_lines(self) -> set[ProgramLine]:
        return {mistake.line for mistake in self.mistakes}


class _Printing(NamedTuple):
    """One move of an outline's output."""

    number: int  # from 0
    n: int
    path: tuple[
        ProgramLine, ...
    ]  # the print, and then each call that led to it, back to the outermost


def suspects(moves: Sequence[Attempt], discs: int, placings: Sequence[Placing]) -> list[Suspect]:
    """One program for each set of causes that prints these moves, the likeliest first.

    The moves must not be the right ones. `placings` are the ways in which their pegs may be meant.
    """
    if len(moves) < _FEWEST_MOVES:
        return []
    fitting = _outlines_by_length(discs).get(len(moves), [])
    traced = [it for each in fitting for it in _with_discs(each, discs, moves)]
    for budget in range(1, MOST_WRONG_LINES + 1):
        candidates = [
            Suspect(program, placing, tuple(changes(program)))
            for (outline, printings), placing in product(traced, placings)
            for program in _with_pegs(outline, _clues(printings, moves, placing), budget)
        ]
        found: dict[frozenset[object], Suspect] = {}
        for each in sorted(candidates, key=lambda it: _oddness(it, placings)):
            gist = gist_of(each.mistakes)
            if not any(gist >= simpler for simpler in found) and _prints(each, discs, moves):
                found[gist] = each
        if found:
            return list(found.values())
    return []


def telling_size(tied: Sequence[Suspect], discs: int, *, shows_discs: bool) -> int | None:
    """The number of discs whose output best tells these apart. None if no run does."""

    def kinds(size: int) -> int:
        outputs = (_output(each, size) for each in tied)
        return len({it if shows_discs else (it[0::3], it[1::3]) for it in outputs})

    best = max((size for size in _TELLING_SIZES if size != discs), key=kinds)
    return best if kinds(best) > 1 else None


@cache
def _outlines() -> list[Program]:
    """Every program that ends, with the right pegs and not too many wrong lines."""
    bases = [Base(size, or_less=True) for size in (0, 1, 2, -1)]
    bases += [Base(1, True, returns, has_guard=True) for returns in (True, False)]
    bases += [Base(2, or_less, returns=False, has_guard=True) for or_less in (True, False)]
    firsts, seconds = (
        [call, None, call._replace(fewer=2)] for call in (RIGHT.first, RIGHT.second) if call
    )
    outermost = [RIGHT.outermost._replace(fewer=fewer) for fewer in (0, 1, -1)]
    prints = [Print(), None]
    programs = (Program(*it) for it in product(bases, prints, firsts, prints, seconds, Order))
    return [
        outline
        for program, call in product(programs, outermost)
        if program.base_print or not program.base.has_guard
        if len(wrong := _wrong_lines(outline := program._replace(outermost=call)))
        <= MOST_WRONG_LINES
        if outline.order is Order.BETWEEN or ProgramLine.ORDER in wrong
    ]


def _wrong_lines(program: Program) -> frozenset[ProgramLine]:
    return frozenset(mistake.line for mistake in changes(program))


@lru_cache(maxsize=8)
def _outlines_by_length(discs: int) -> dict[int | None, list[Program]]:
    by_length = defaultdict(list)
    for each in _outlines():
        by_length[lengths(each, discs)[discs - each.outermost.fewer]].append(each)
    return by_length


def _printings(outline: Program, discs: int, count: int) -> list[_Printing]:
    """The moves at each end and those of the outermost calls, with the shortest paths first."""
    length, found = lengths(outline, discs), []

    def visit(n: int, number: int, path: tuple[ProgramLine, ...]) -> None:
        for line, step in outline.steps(n):
            size = length[n - step.fewer] or 0 if isinstance(step, Call) else 1
            is_at_an_end = number < _ENDS_TRACED or number + size > count - _ENDS_TRACED
            if isinstance(step, Print):
                found.append(_Printing(number, n, (line, *path)))
            elif size and (is_at_an_end or len(path) < _LEVELS_TRACED):
                visit(n - step.fewer, number, (line, *path))
            number += size

    visit(discs - outline.outermost.fewer, 0, (ProgramLine.OUTERMOST,))
    return sorted(found, key=lambda each: len(each.path))


def _with_discs(
    outline: Program, discs: int, moves: Sequence[Attempt]
) -> Iterator[tuple[Program, list[_Printing]]]:
    """The outline with prints that give the moves' discs, if any can."""
    printings = _printings(outline, discs, len(moves))
    for line in (ProgramLine.BASE_PRINT, ProgramLine.PRINT):
        said = {(it.n, moves[it.number].disc) for it in printings if it.path[0] is line}
        fitting = (it for it in PrintedDisc if all(disc in (None, it.given(n)) for n, disc in said))
        if not (form := next(fitting, None)):
            return
        if said:
            outline = outline.with_line(line, Print(disc=form))
    yield outline, printings


def _clues(
    printings: list[_Printing], moves: Sequence[Attempt], placing: Placing
) -> list[tuple[tuple[ProgramLine, ...], int, int]]:
    """For each printed peg: its path, its place in the print, and the peg that it must be."""
    return [
        (each.path, place, placing.index(peg))
        for each in printings
        for place, peg in enumerate(moves[each.number][:2])
        if peg is not None
    ]


def _with_pegs(
    outline: Program, clues: list[tuple[tuple[ProgramLine, ...], int, int]], budget: int
) -> Iterator[Program]:
    """Every way to give the outline pegs that fit the clues, with at most `budget` wrong lines."""

    def extend(
        done: int, chosen: dict[_Slot, Peg], wrong: frozenset[ProgramLine]
    ) -> Iterator[Program]:
        for at in range(done, len(clues)):
            path, place, wanted = clues[at]
            for line in path:
                if (peg := chosen.get((line, place))) is None:
                    right = getattr(outline, line.value).pegs[place]
                    may_differ = len(wrong | {line}) <= budget
                    for peg in _options(line) if may_differ else [right]:
                        blamed = wrong if peg is right else wrong | {line}
                        yield from extend(at, chosen | {(line, place): peg}, blamed)
                    return
                if (place := peg) >= Peg.A:
                    break
            if place - Peg.A != wanted:
                return
        yield _filled(outline, chosen)

    if len(wrong := _wrong_lines(outline)) <= budget:
        yield from extend(0, {}, wrong)


def _options(line: ProgramLine) -> list[Peg]:
    return [Peg.A, Peg.B, Peg.C] if line is ProgramLine.OUTERMOST else list(Peg)


def _filled(outline: Program, chosen: dict[_Slot, Peg]) -> Program:
    program = outline
    for line in {line for line, _ in chosen}:
        step = getattr(outline, line.value)
        pegs = tuple(chosen.get((line, place), peg) for place, peg in enumerate(step.pegs))
        program = program.with_line(line, step._replace(pegs=pegs))
    if outline.base.size == 2 and not outline.base.returns:  # `<=` then prints more than `==`
        return program
    can_skip_the_base = any(call.fewer == 2 for call in (outline.first, outline.second) if call)
    return program._replace(base=outline.base._replace(or_less=can_skip_the_base))


def _oddness(suspect: Suspect, placings: Sequence[Placing]) -> tuple[int, ...]:
    """Sort key: people seldom get two things wrong in a line, or give one peg twice."""
    program = suspect.program
    steps = [it for it in (program.base_print, program.first, program.print, program.second) if it]
    repeated = sum(len(it.pegs) - len(set(it.pegs)) for it in (*steps, program.outermost))
    mixed = sum(len({peg.is_fixed for peg in it.pegs}) - 1 for it in steps)
    placed = placings.index(suspect.placing)
    fixed = sum(peg.is_fixed for it in steps for peg in it.pegs)
    return len(suspect.mistakes), repeated + mixed, placed, fixed, bool(program.base_print)


def _prints(suspect: Suspect, discs: int, moves: Sequence[Attempt]) -> bool:
    output = memoryview(_output(suspect, discs)).cast("b")
    pairs = set(zip(moves, output[0::3], output[1::3], output[2::3], strict=True))
    return all(move.describes(source, target, disc) for move, source, target, disc in pairs)


def _output(suspect: Suspect, discs: int) -> bytes:
    """Three signed bytes for each move printed: its source, its target and its disc."""
    program, known = suspect.program, dict[OpenCall, bytes]()

    def of_step(call: OpenCall, step: Call | Print) -> bytes:
        if isinstance(step, Call):
            return of_call(call.inner(step))
        pegs = (suspect.placing[peg.among(call.pegs)] for peg in step.pegs)
        return bytes([*pegs, step.disc.given(call.n) % 256])

    def of_call(call: OpenCall) -> bytes:
        if call not in known:
            known[call] = b"".join(of_step(call, step) for _, step in program.steps(call.n))
        return known[call]

    try:
        return of_call(outermost_call(program, discs))
    finally:
        known.clear()  # the two functions refer to each other, so its megabytes would linger
