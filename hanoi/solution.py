"""Solutions: sequences of moves that are never written out.

A solution is a short list of legs, and a leg is one move or a list of smaller legs. Equal legs
are shared, so 64 discs need a few hundred of them. Every leg knows its length and its effect,
so any move is found by stepping over whole legs: O(discs), wherever it lies.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import chain, islice
from typing import Self, overload

from hanoi.position import Move, Position

# Legs up to this long keep their moves ready, so that iteration mostly runs at C speed.
_BLOCK_MOVES = 128


@dataclass(frozen=True, slots=True, eq=False)
class Leg:
    """Carries a set of discs from one peg to another, and leaves the rest where they were."""

    disc_set: int  # a bit for each disc, as in `Position`
    source: int
    target: int
    length: int
    parts: tuple["Leg", ...] = field(repr=False)
    block: tuple[Move, ...] = field(repr=False)  # all of its moves if it is short, or else none

    @classmethod
    def single(cls, disc: int, source: int, target: int) -> Self:
        return cls(1 << (disc - 1), source, target, 1, (), (Move(disc, source, target),))

    @classmethod
    def joining(cls, parts: Iterable["Leg"], source: int, target: int) -> Self:
        kept = tuple(part for part in parts if part.length)
        length = sum(part.length for part in kept)
        disc_set = 0
        for part in kept:
            disc_set |= part.disc_set
        block = tuple(chain(*(part.block for part in kept))) if length <= _BLOCK_MOVES else ()
        return cls(disc_set, source, target, length, kept, block)


class Solution:
    """A lazy sequence of moves, indexed from 0. Use `length`: `len()` stops at 2^63 - 1."""

    def __init__(self, start: Position, legs: Iterable[Leg]) -> None:
        self._start = start
        self._legs = tuple(legs)
        self.length = sum(leg.length for leg in self._legs)

    def __iter__(self) -> Iterator[Move]:
        return self._moves_from(0)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        chosen = range(self.length)[index]
        if isinstance(chosen, int):
            return next(self._moves_from(chosen))
        if chosen.step != 1:
            return [self[each] for each in chosen]
        return list(islice(self._moves_from(chosen.start), len(chosen)))

    def position_after(self, moves: int) -> Position:
        if not 0 <= moves <= self.length:
            raise IndexError(f"the solution has {self.length} moves")
        disc_sets = list(self._start.disc_sets)
        legs = self._legs
        while moves:
            for leg in legs:
                if leg.length > moves:
                    legs = leg.parts
                    break
                moves -= leg.length
                disc_sets[leg.source] ^= leg.disc_set
                disc_sets[leg.target] |= leg.disc_set
        return Position(tuple(disc_sets))

    def _moves_from(self, index: int) -> Iterator[Move]:
        return chain.from_iterable(self._blocks_from(index))

    def _blocks_from(self, skip: int) -> Iterator[tuple[Move, ...]]:
        """The moves after the first `skip`, a short leg at a time."""
        unfinished = [iter(self._legs)]
        while unfinished:
            for leg in unfinished[-1]:
                if skip >= leg.length:
                    skip -= leg.length
                elif leg.block:
                    yield leg.block[skip:]
                    skip = 0
                else:
                    unfinished.append(iter(leg.parts))
                    break
            else:
                unfinished.pop()


class ListedSolution(Solution):
    """A solution short enough to be kept move by move, under rules of any kind."""

    def __init__(self, start: Position, moves: Iterable[Move]) -> None:
        super().__init__(start, (Leg.single(*move) for move in moves))

    def position_after(self, moves: int) -> Position:
        if not 0 <= moves <= self.length:
            raise IndexError(f"the solution has {self.length} moves")
        return reduce(lambda position, move: position.after(move), self[:moves], self._start)
