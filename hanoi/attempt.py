"""Moves that someone asks for, which may or may not be legal."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from hanoi.errors import IllegalMove
from hanoi.language.text import tr
from hanoi.position import PEG_LETTERS, Move, Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules


class Attempt(NamedTuple):
    source: int | None  # absent in "disc 1 to C"
    target: int
    disc: int | None = None

    def on(self, position: Position, rules: Rules) -> Move:
        source = self.source
        if source is None:
            pegs = position.pegs_holding(self.disc or 0)
            if not pegs:
                raise IllegalMove(tr("There is no disc {disc}.", disc=str(self.disc)))
            if len(pegs) > 1:
                raise IllegalMove(
                    tr("Two pegs hold a disc {disc}. Say which to take it from.", disc=self.disc)
                )
            [source] = pegs
        return rules.move(position, source, self.target, self.disc)

    def describes(self, source: int, target: int, disc: int) -> bool:
        return self.target == target and self.source in (None, source) and self.disc in (None, disc)

    def __str__(self) -> str:
        if self.source is None:
            # Translators: a move that names only its disc and the peg that it goes to.
            return tr("disc {disc} → {peg}", disc=str(self.disc), peg=PEG_LETTERS[self.target])
        return f"{PEG_LETTERS[self.source]} → {PEG_LETTERS[self.target]}"


class Played(NamedTuple):
    moves: list[Move]
    position: Position
    objection: str | None  # to the attempt after those moves, if it was illegal

    def finishes(self, puzzle: Puzzle) -> bool:
        """Whether every move was legal, and they reach the goal or take a tower to another peg."""
        peg, start = self.position.tower_peg, puzzle.start.tower_peg
        has_moved_tower = bool(puzzle.tower_pegs) and peg not in (None, start)
        return not self.objection and (self.position == puzzle.goal or has_moved_tower)


def play(puzzle: Puzzle, attempts: Iterable[Attempt]) -> Played:
    """Plays the attempts in order, and stops at the first illegal one."""
    moves, position = [], puzzle.start
    known: dict[Hashable, Move] = {}  # half a million moves are only a few hundred different ones
    tops_decide = puzzle.rules.stacking.is_classic  # whether a move is legal
    try:
        for attempt in attempts:
            if tops_decide and attempt.source is not None:
                case = attempt, position.top(attempt.source), position.top(attempt.target)
                move = known.get(case) or known.setdefault(case, attempt.on(position, puzzle.rules))
            else:
                move = attempt.on(position, puzzle.rules)
                move = known.setdefault(move, move)
            moves.append(move)
            position = position.after(move)
    except IllegalMove as objection:
        return Played(moves, position, str(objection))
    return Played(moves, position, None)
