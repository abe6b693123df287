"""Positions and moves. Pegs count from 0 (A) and discs from 1, the smallest."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from hanoi.language.text import tr

PEG_LETTERS = "ABCDEFGH"


def arrow(source: int, target: int) -> str:
    return f"{PEG_LETTERS[source]} → {PEG_LETTERS[target]}"


class Move(NamedTuple):
    disc: int  # as it lands, so a magnet has already turned over
    source: int
    target: int

    @property
    def lifted(self) -> int:
        """The disc as it is before it moves, which is how a player sees it on the board."""
        return getattr(self.disc, "turned_over", self.disc)

    @property
    def arrow(self) -> str:
        return arrow(self.source, self.target)

    def __str__(self) -> str:
        # Translators: one move in a list, such as "disc 3: A → C". Keep it short.
        return tr("disc {disc}: {arrow}", disc=self.lifted, arrow=self.arrow)


@dataclass(frozen=True, slots=True)
class Position:
    """Where every disc is.

    Each peg is a set of discs, with bit 0 for disc 1. A set has only one legal order, so an
    illegal stack can't be represented, and a whole tower changes peg in one operation.
    """

    disc_sets: tuple[int, ...]

    @classmethod
    def tower(cls, discs: int, peg: int = 0, pegs: int = 3) -> Self:
        return cls(tuple((1 << discs) - 1 if each == peg else 0 for each in range(pegs)))

    @classmethod
    def from_pegs(cls, largest_first: Iterable[int], pegs: int = 3) -> Self:
        """The position with each disc, from the largest down, on the given peg."""
        disc_sets = [0] * pegs
        for bit, peg in enumerate(reversed(list(largest_first))):
            disc_sets[peg] |= 1 << bit
        return cls(tuple(disc_sets))

    @property
    def pegs(self) -> int:
        return len(self.disc_sets)

    @property
    def discs(self) -> int:
        return max(self.disc_sets).bit_length()

    @property
    def tower_peg(self) -> int | None:
        """The peg that holds every disc, if one does."""
        held = [peg for peg, discs in enumerate(self.disc_sets) if discs]
        return held[0] if len(held) == 1 else None

    def top(self, peg: int) -> int | None:
        discs = self.disc_sets[peg]
        return (discs & -discs).bit_length() or None

    def discs_on(self, peg: int) -> int:
        return self.disc_sets[peg].bit_count()

    def stack(self, peg: int) -> list[int]:
        """A peg's discs from bottom to top."""
        discs = self.disc_sets[peg]
        return [bit + 1 for bit in reversed(range(discs.bit_length())) if discs >> bit & 1]

    def peg_of(self, disc: int) -> int:
        for peg, discs in enumerate(self.disc_sets):
            if discs >> (disc - 1) & 1:
                return peg
        raise ValueError(f"there is no disc {disc}")

    def pegs_holding(self, disc: int) -> list[int]:
        """The pegs with a disc of this size: none if there is no such disc, and two for twins."""
        return [peg for peg, discs in enumerate(self.disc_sets) if discs << 1 >> disc & 1]

    def largest_first(self) -> list[int]:
        """The peg of each disc, from the largest disc down."""
        return [self.peg_of(disc) for disc in range(self.discs, 0, -1)]

    def after(self, move: Move) -> "Position":
        """The position after a move. It isn't checked: get it from `Rules` or a solver."""
        disc_sets = list(self.disc_sets)
        disc_sets[move.source] ^= 1 << (move.disc - 1)
        disc_sets[move.target] |= 1 << (move.disc - 1)
        return Position(tuple(disc_sets))

    def with_top(self, peg: int, disc: int) -> "Position":
        sets = enumerate(self.disc_sets)
        return Position(tuple(discs | (each == peg) << (disc - 1) for each, discs in sets))

    def without_top(self, peg: int) -> "Position":
        sets = enumerate(self.disc_sets)
        return Position(tuple(discs & discs - 1 if each == peg else discs for each, discs in sets))

    def places(self) -> list[tuple[int, int, int]]:
        """Every disc, with its peg and how many discs are under it."""
        stacks = enumerate(map(self.stack, range(self.pegs)))
        return [(disc, peg, level) for peg, stack in stacks for level, disc in enumerate(stack)]

    def holds(self, disc: int, peg: int, level: int) -> bool:
        """Whether a disc is in a place, given that the discs which belong under it are."""
        return bool(self.disc_sets[peg] >> (disc - 1) & 1)

    def discs_home(self, goal: "Position") -> list[int]:
        """The discs that stand as in the goal, on nothing but discs that do too."""
        home = []
        for peg in range(self.pegs):
            for disc, wanted in zip(self.stack(peg), goal.stack(peg), strict=False):
                if disc != wanted:
                    break
                home.append(disc)
        return home

    def renamed(self, order: Iterable[int]) -> "Position":
        """The same stacks with the pegs swapped round: `order` lists the old peg for each new."""
        return Position(tuple(self.disc_sets[peg] for peg in order))

    def smallest(self, discs: int) -> "Position":
        """The position with all larger discs taken away."""
        return Position(tuple(each & (1 << discs) - 1 for each in self.disc_sets))

    def __str__(self) -> str:
        return "".join([PEG_LETTERS[peg] for peg in self.largest_first()])
