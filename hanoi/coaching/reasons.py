"""Why a move is wasted: its cost, its theme, and the sentences that explain it.

>>> print(reason_for(Puzzle.tower(2), Move(1, 0, 2)).why)
Disc 2 must reach C, so disc 1 goes to B first. But A → C puts disc 1 on C, where disc 2 has to go.
"""

from typing import NamedTuple

from hanoi.coaching import classic, variants
from hanoi.coaching.aims import is_classic
from hanoi.coaching.themes import Theme
from hanoi.language.text import trn
from hanoi.position import Move
from hanoi.puzzle import Puzzle
from hanoi.solvers import par

LONGEST_LINE = 12


class Reason(NamedTuple):
    played: Move
    cost: int  # how many moves longer the shortest way to the goal has become
    theme: Theme | None  # every mistake has one under today's rules
    why: str  # true of the board just before the move, so show it with that board
    line: tuple[Move, ...]  # the opening of a shortest way from there, which `why` speaks of

    @property
    def warning(self) -> str:
        """What the move leads to, for a coach to say at once."""
        cost = trn("That costs {n} extra move.", "That costs {n} extra moves.", self.cost)
        return self.why + " " + cost


def reason_for(puzzle: Puzzle, move: Move) -> Reason | None:
    """Why a legal move from the puzzle's start is on no shortest way, or None if it is on one."""
    if not (cost := 1 + par(puzzle.starting_at(puzzle.start.after(move))) - par(puzzle)):
        return None
    explain = classic.explain if is_classic(puzzle.rules) else variants.explain
    theme, why, line = explain(puzzle, move)
    return Reason(move, cost, theme, why, tuple(line[:LONGEST_LINE]))
