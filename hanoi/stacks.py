"""Positions for rules under which the order of a peg's discs, or their faces, matter."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from hanoi.position import Move, Position

Pile = tuple[str, ...]  # from bottom to top, each disc as it is written: 3, 3a or 3N

_OTHER_POLE = str.maketrans("NS", "SN")


class Disc(int):
    """A disc's size, with the mark that tells it from its twin or shows which way up it is."""

    label: str

    @staticmethod
    @cache
    def written(label: str) -> "Disc":
        disc = Disc(label[0])
        disc.label = label
        return disc

    @property
    def mark(self) -> str:
        return self.label[1:]

    @property
    def turned_over(self) -> "Disc":
        """A magnet with its other pole up. Any other disc looks the same both ways."""
        return Disc.written(self.label.translate(_OTHER_POLE))

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) and isinstance(other, int)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.label) if self.mark else int(self)

    def __str__(self) -> str:
        return self.label

    def __reduce__(self) -> tuple[object, ...]:
        return Disc.written, (self.label,)


@dataclass(frozen=True, slots=True)
class Stacks(Position):
    """A position that also keeps the order of each peg's discs, and their marks."""

    piles: tuple[Pile, ...]

    @staticmethod
    def of(piles: Iterable[Iterable[str]]) -> "Stacks":
        kept = tuple(map(tuple, piles))
        return Stacks(tuple(map(_sizes_in, kept)), kept)

    @staticmethod
    def read(text: str) -> "Stacks":
        """The reverse of `str`, with or without the spaces."""
        return Stacks.of(re.findall(r"\d[abNS]?", pile) for pile in text.split("|"))

    @property
    def discs(self) -> int:
        return sum(map(len, self.piles))

    @property
    def tower_peg(self) -> None:
        """Always None: discs can stand on one peg in several ways, so a peg names no position."""

    def top(self, peg: int) -> Disc | None:
        return Disc.written(self.piles[peg][-1]) if self.piles[peg] else None

    def discs_on(self, peg: int) -> int:
        return len(self.piles[peg])

    def stack(self, peg: int) -> list[int]:
        return list(map(Disc.written, self.piles[peg]))

    def after(self, move: Move) -> "Stacks":
        disc, source, target = move
        piles = list(self.piles)
        piles[source] = piles[source][:-1]
        piles[target] += (str(disc),)
        return Stacks(tuple(map(_sizes_in, piles)), tuple(piles))

    def holds(self, disc: int, peg: int, level: int) -> bool:
        return self.piles[peg][level : level + 1] == (str(disc),)

    def with_top(self, peg: int, disc: int) -> "Stacks":
        piles = enumerate(self.piles)
        return Stacks.of((*pile, str(disc)) if each == peg else pile for each, pile in piles)

    def without_top(self, peg: int) -> "Stacks":
        return Stacks.of(pile[:-1] if each == peg else pile for each, pile in enumerate(self.piles))

    def renamed(self, order: Iterable[int]) -> "Stacks":
        return Stacks.of(self.piles[peg] for peg in order)

    def __str__(self) -> str:
        return " | ".join(map(" ".join, self.piles)).replace("  ", " ").strip()


@cache
def _sizes_in(pile: Pile) -> int:
    """The pile as one of `Position.disc_sets`: a bit for each size."""
    return sum({1 << int(label[0]) - 1 for label in pile})
