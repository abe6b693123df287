"""The tree of calls that the recursive algorithm makes, for teaching."""

from typing import NamedTuple

from hanoi.learn.counting import tower_moves
from hanoi.position import PEG_LETTERS


class TowerCall(NamedTuple):
    discs: int
    source: int
    target: int
    moves_before: int

    @property
    def spare(self) -> int:
        return 3 - self.source - self.target

    @property
    def aside(self) -> "TowerCall":
        """The first inner call, which moves the smaller discs out of the way."""
        return TowerCall(self.discs - 1, self.source, self.spare, self.moves_before)

    @property
    def back_on_top(self) -> "TowerCall":
        """The second inner call, which moves them onto the largest disc."""
        return TowerCall(self.discs - 1, self.spare, self.target, self.aside.last_move + 1)

    @property
    def last_move(self) -> int:
        return self.moves_before + tower_moves(self.discs)

    def __str__(self) -> str:
        pegs = (PEG_LETTERS[peg] for peg in (self.source, self.target, self.spare))
        return f"hanoi({self.discs}, {', '.join(pegs)})"


def chain_to(discs: int, node: int) -> list[TowerCall]:
    """The calls from the outermost down to one, where node n makes the calls 2n and 2n + 1."""
    chain = [TowerCall(discs, 0, 2, 0)]
    for turn in f"{node:b}"[1:]:
        chain.append(chain[-1].back_on_top if turn == "1" else chain[-1].aside)
    return chain
