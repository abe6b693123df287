"""A puzzle is rules, a start and a goal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations
from typing import Self

from hanoi.language.formats import (
    count_of_discs,
)
from hanoi.language.text import tr
from hanoi.position import PEG_LETTERS, Position
from hanoi.rules import CLASSIC, Rules
from hanoi.stacks import Stacks


@dataclass(frozen=True, slots=True)
class Puzzle:
    rules: Rules
    start: Position
    goal: Position

    def __post_init__(self) -> None:
        if not self.start.pegs == self.goal.pegs == self.rules.pegs:
            raise ValueError("the start, the goal and the rules must have the same pegs")
        if self.start.discs != self.goal.discs:
            raise ValueError("the start and the goal must have the same discs")
        if isinstance(self.start, Stacks) == self.rules.stacking.is_classic:
            raise ValueError(f"that is not a position under the {self.rules.key} rules")
        self.rules.check_discs(self.discs)

    @classmethod
    def tower(
        cls, discs: int, source: int = 0, target: int | None = None, rules: Rules = CLASSIC
    ) -> Self:
        """Move a whole tower, from the first peg to the last unless told otherwise."""
        rules.check_discs(discs)
        target = rules.pegs - 1 if target is None else target
        start = rules.stacking.tower(discs, source, rules.pegs)
        return cls(rules, start, rules.stacking.tower(discs, target, rules.pegs, is_goal=True))

    @property
    def discs(self) -> int:
        return self.start.discs

    @property
    def tower_pegs(self) -> tuple[int, int] | None:
        """The start and goal pegs of a whole tower of plain discs. Twins and magnets have none."""
        source, target = self.start.tower_peg, self.goal.tower_peg
        return None if source is None or target is None else (source, target)

    @property
    def ends_in_a_tower(self) -> bool:
        """Whether a plain tower's game has the same goal, under any rules."""
        return self.goal in self.towers(is_goal=True)

    @property
    def is_tower(self) -> bool:
        """Whether the puzzle is to move a whole tower, under any rules."""
        return self.ends_in_a_tower and self.start in self.towers(is_goal=False)

    def towers(self, *, is_goal: bool) -> list[Position]:
        """The tower on each peg, as a game starts or as it ends. London has none."""
        stacking, pegs = self.rules.stacking, self.rules.pegs
        return [
            stacking.tower(self.discs, peg, pegs, is_goal=is_goal)
            for peg in range(pegs if stacking.has_towers else 0)
        ]

    @property
    def is_standard(self) -> bool:
        return self.tower_pegs == (0, self.rules.pegs - 1)

    @property
    def title(self) -> str:
        return _title(self.rules, self.discs)

    def starting_at(self, position: Position) -> Self:
        return replace(self, start=position)

    def renamed(self, order: Sequence[int]) -> Self:
        """With the pegs swapped round: `order` lists the old peg for each new one."""
        return replace(self, start=self.start.renamed(order), goal=self.goal.renamed(order))

    def without_idle_discs(self, keep: int = 1) -> Self:
        """Without the largest discs that are already in place, down to `keep` discs."""
        if not self.rules.stacking.is_classic:
            return self  # an idle disc takes up room, or lends its peg a pole
        discs = self.discs
        while discs > keep and self.start.peg_of(discs) == self.goal.peg_of(discs):
            discs -= 1
        return replace(self, start=self.start.smallest(discs), goal=self.goal.smallest(discs))

    def disguises(self) -> Iterator[tuple[Position, Position]]:
        """The start and the goal with the pegs renamed in every way, forwards and backwards."""
        for order in permutations(range(self.rules.pegs)):
            start, goal = self.start.renamed(order), self.goal.renamed(order)
            yield from ((start, goal), (goal, start))

    def spellings(self) -> Iterator[tuple[str, ...]]:
        """Each disguise as a key, without idle discs and with standard names for the rest."""
        for start, goal in self.without_idle_discs().disguises():
            names = self.rules.stacking.relabelling(start)
            yield self.rules.key, *(names.get(word, word) for word in f"{start} > {goal}".split())

    @property
    def shape(self) -> tuple[str, ...]:
        """A key that is equal for puzzles which differ only by a disguise or by idle discs."""
        return min(self.spellings())

    @property
    def ends_written(self) -> tuple[str, str]:
        """The start and the goal as `from` and `to` take them. A tower is just its peg."""

        def written(end: Position, is_goal: bool) -> str:
            towers = self.towers(is_goal=is_goal)
            return PEG_LETTERS[towers.index(end)] if end in towers else self.rules.write(end)

        return written(self.start, is_goal=False), written(self.goal, is_goal=True)

    def __str__(self) -> str:
        start, goal = self.ends_written
        return tr("{title} · from {start} to {goal}", title=self.title, start=start, goal=goal)


@cache
def _title(rules: Rules, discs: int) -> str:
    return count_of_discs(discs) + ("" if rules is CLASSIC else " · " + rules.title)
