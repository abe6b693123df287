"""Names the bug behind a wrong solution, by printing what a recursion with that bug would print."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache
from itertools import permutations, product
from typing import Any, NamedTuple

from hanoi.attempt import Attempt
from hanoi.language.text import tr
from hanoi.puzzle import Puzzle
from hanoi.rules import CLASSIC

_SOURCE, _TARGET, _SPARE = range(3)  # the order of a call's pegs
_FEWEST_MOVES = 2  # a single move says nothing about the program behind it

_Pegs = tuple[int, ...]


class Cause(Enum):
    """A mistake in the recursion. Its name is stored, and its value is the advice shown."""

    FIRST_CALL = tr(
        "The first recursive call has its pegs in the wrong order. It should move n − 1 discs "
        "from the source to the spare peg."
    )
    SECOND_CALL = tr(
        "The second recursive call has its pegs in the wrong order. It should move n − 1 discs "
        "from the spare peg to the target."
    )
    BOTH_CALLS = tr(
        "Both recursive calls have their pegs in the wrong order. The first should go from the "
        "source to the spare peg, and the second from the spare peg to the target."
    )
    SPARE_PRINTED = tr("A print names the spare peg where it should name the target.")
    PRINT_BEFORE = tr("The print comes before both recursive calls. It belongs between them.")
    PRINT_AFTER = tr("The print comes after both recursive calls. It belongs between them.")
    NO_FIRST_CALL = tr(
        "The first recursive call is missing. Before the print, move n − 1 discs from the source "
        "to the spare peg."
    )
    NO_SECOND_CALL = tr(
        "The second recursive call is missing. After the print, move n − 1 discs from the spare "
        "peg to the target."
    )
    SILENT_BASE = tr("The base case returns without printing, so the smallest disc never moves.")
    EARLY_BASE = tr(
        "The base case stops a level early. It should print a move when n is 1, or do nothing "
        "when n is 0."
    )
    MINUS_TWO = tr("A recursive call passes n − 2 where it should pass n − 1.")
    TOO_FEW_DISCS = tr("The outermost call is given one disc fewer than this puzzle has.")


class _Recursion(NamedTuple):
    """The usual function. With these defaults it is right."""

    body: tuple[str, ...] = ("first", "print", "second")
    first_pegs: _Pegs = (_SOURCE, _SPARE, _TARGET)
    second_pegs: _Pegs = (_SPARE, _TARGET, _SOURCE)
    first_fewer: int = 1  # how many fewer discs a call is given
    second_fewer: int = 1
    outermost_fewer: int = 0
    prints_to: int = _TARGET
    base: int = 1  # the most discs for which it makes no calls
    base_prints_to: int | None = _TARGET
    base_disc: int | None = None  # if the base case prints this number in place of n

    def length(self, discs: int) -> int:
        @cache
        def call(n: int) -> int:
            if n <= self.base:
                return int(self.base_prints_to is not None)
            calls = {"first": n - self.first_fewer, "second": n - self.second_fewer}
            return sum(call(calls[line]) if line in calls else 1 for line in self.body)

        return call(discs - self.outermost_fewer)

    def output(self, discs: int, outermost: _Pegs) -> bytes:
        """Three bytes for each move printed: its source, its target and its disc."""

        @cache
        def call(n: int, *pegs: int) -> bytes:
            if n <= self.base:
                if self.base_prints_to is None:
                    return b""
                return bytes([pegs[_SOURCE], pegs[self.base_prints_to], self.base_disc or n])
            printed = {
                "first": call(n - self.first_fewer, *(pegs[at] for at in self.first_pegs)),
                "print": bytes([pegs[_SOURCE], pegs[self.prints_to], n]),
                "second": call(n - self.second_fewer, *(pegs[at] for at in self.second_pegs)),
            }
            return b"".join(printed[line] for line in self.body)

        try:
            return call(discs - self.outermost_fewer, *outermost)
        finally:
            call.cache_clear()  # it refers to itself, so its megabytes would linger


def likely_causes(
    puzzle: Puzzle, attempts: Sequence[Attempt], *, unsure_pegs: Sequence[int] = ()
) -> tuple[Cause, ...]:
    """Every common mistake that prints exactly these moves, which must not solve the puzzle.

    The names of `unsure_pegs` may have been meant in any order.
    """
    if puzzle.rules is not CLASSIC or not puzzle.tower_pegs or len(attempts) < _FEWEST_MOVES:
        return ()
    pegs = (*puzzle.tower_pegs, 3 - sum(puzzle.tower_pegs))
    renamings = (dict(zip(unsure_pegs, each, strict=True)) for each in permutations(unsure_pegs))
    orders = [tuple(renamed.get(peg, peg) for peg in pegs) for renamed in renamings]
    found = {
        cause
        for cause, recursion in _mistakes()
        if recursion.length(puzzle.discs) == len(attempts)
        if any(_is_output_of(recursion, puzzle.discs, order, attempts) for order in orders)
    }
    return tuple(cause for cause in Cause if cause in found)


def _is_output_of(
    recursion: _Recursion, discs: int, pegs: _Pegs, attempts: Sequence[Attempt]
) -> bool:
    output = memoryview(recursion.output(discs, pegs))
    return all(map(Attempt.describes, attempts, output[0::3], output[1::3], output[2::3]))


def _mistakes() -> Iterator[tuple[Cause, _Recursion]]:
    right = _Recursion()
    for first, second in product(permutations(range(3)), repeat=2):
        wrong = right._replace(first_pegs=first, second_pegs=second)
        if first != right.first_pegs:
            yield Cause.FIRST_CALL if second == right.second_pegs else Cause.BOTH_CALLS, wrong
        elif second != right.second_pegs:
            yield Cause.SECOND_CALL, wrong
    for in_body, in_base in ((_SPARE, _SPARE), (_SPARE, _TARGET), (_TARGET, _SPARE)):
        yield Cause.SPARE_PRINTED, _Recursion(prints_to=in_body, base_prints_to=in_base)
    yield Cause.PRINT_BEFORE, _Recursion(body=("print", "first", "second"))
    yield Cause.PRINT_AFTER, _Recursion(body=("first", "second", "print"))
    yield Cause.NO_FIRST_CALL, _Recursion(body=("print", "second"))
    yield Cause.NO_SECOND_CALL, _Recursion(body=("first", "print"))
    yield Cause.SILENT_BASE, _Recursion(base_prints_to=None)
    yield Cause.EARLY_BASE, _Recursion(base=2)
    yield Cause.EARLY_BASE, _Recursion(base=2, base_disc=1)
    # Only a call with n − 2 can reach n = 0, so only here do the usual base cases differ.
    bases: list[dict[str, Any]] = [{}, {"base_disc": 1}, {"base": 0, "base_prints_to": None}]
    for (one, other), base in product(((2, 2), (2, 1), (1, 2)), bases):
        yield Cause.MINUS_TWO, _Recursion(first_fewer=one, second_fewer=other, **base)
    yield Cause.TOO_FEW_DISCS, _Recursion(outermost_fewer=1)
