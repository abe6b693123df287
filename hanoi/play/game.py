"""A game is a puzzle and the steps played on it.

Each step carries the whole state that it leaves behind, so playing on needs only the last one.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from hanoi.attempt import Attempt
from hanoi.errors import HanoiError, IllegalMove, OverLimit
from hanoi.language.text import tr
from hanoi.position import Move, Position
from hanoi.puzzle import Puzzle
from hanoi.rules import Rules

MAX_STEPS = 10_000


class Deed(StrEnum):
    """What a step did."""

    START = "start"
    MOVE = "move"
    UNDO = "undo"
    HINT = "hint"
    COACH = "coach"
    RESTART = "restart"
    END = "end"


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    GAVE_UP = "gave up"
    REPLACED = "replaced"
    EXPIRED = "expired"
    MISSED = "missed"  # where one wrong move ends the game


class Step(NamedTuple):
    revision: int
    deed: Deed
    position: Position
    move: Move | None = None
    moves: int = 0  # all that were made, including those taken back
    undo_to: int | None = None  # the revision that Undo would return to
    hinted: bool = False
    timed: bool = True  # whether the game's time counts
    typed: bool = False  # whether any move so far was typed rather than tapped
    coached: bool = False  # whether the player has asked for the coach, which counts as a hint
    coach_offered_at: int | None = None  # the revision whose card offered it unasked


def check_playable(rules: Rules, discs: int) -> None:
    if not rules.max_played:
        raise OverLimit(tr("Games are played on 3 or 4 pegs, not {pegs}.", pegs=rules.pegs))
    if not 1 <= discs <= rules.max_played:
        raise OverLimit(
            tr(
                "A game ({rules}) has {fewest} to {most} discs, not {discs}.",
                rules=rules.title,
                fewest=rules.sizes_played[0],
                most=rules.max_played,
                discs=discs,
            )
        )
    rules.check_discs(discs)


class Game(NamedTuple):
    """A game as it stands. Its methods return the steps that would follow, and change nothing."""

    puzzle: Puzzle
    last: Step

    @staticmethod
    def begin(puzzle: Puzzle) -> "Game":
        return Game(puzzle, Step(0, Deed.START, puzzle.start))

    @property
    def remainder(self) -> Puzzle:
        """The puzzle that is left to solve."""
        return self.puzzle.starting_at(self.last.position)

    def lookalike(self) -> tuple[int, int] | None:
        """The largest disc that would be home but for its mark, and the one that belongs there."""
        found = []
        for peg in range(self.puzzle.rules.pegs):
            pairs = zip(self.last.position.stack(peg), self.puzzle.goal.stack(peg), strict=False)
            lowest_wrong = next(((disc, wanted) for disc, wanted in pairs if disc != wanted), None)
            if lowest_wrong and int(lowest_wrong[0]) == int(lowest_wrong[1]):
                found.append(lowest_wrong)
        return max(found, default=None)

    def play(
        self, attempts: Sequence[Attempt], *, typed: bool = False, keeps_time: bool = False
    ) -> list[Step]:
        """A step for every move, or an error that names the first one that can't be made.

        Several moves at once cost the game its time, unless `keeps_time` is given.
        """
        self._check_room(len(attempts))
        rules, step = self.puzzle.rules, self.last
        steps = []
        for number, attempt in enumerate(attempts, 1):
            try:
                if step.position == self.puzzle.goal:
                    raise IllegalMove(tr("The puzzle is already solved by then."))
                move = attempt.on(step.position, rules)
            except IllegalMove as reason:
                if len(attempts) > 1:
                    raise IllegalMove(
                        tr(
                            "Move {number} of {total} ({move}): {reason} None of them was played.",
                            number=number,
                            total=len(attempts),
                            move=attempt,
                            reason=reason,
                        )
                    ) from None
                legal = ", ".join(each.arrow for each in rules.legal_moves(step.position))
                raise IllegalMove(
                    str(reason) + " " + tr("From here: {moves}.", moves=legal)
                ) from None
            step = step._replace(
                revision=step.revision + 1,
                deed=Deed.MOVE,
                position=step.position.after(move),
                move=move,
                moves=step.moves + 1,
                undo_to=step.revision,
                timed=step.timed and (keeps_time or len(attempts) == 1),
                typed=step.typed or typed,
            )
            steps.append(step)
        return steps

    def undo(self, earlier: Step | None) -> Step:
        """Return to `earlier`, the step that `last.undo_to` names. The move stays counted."""
        if earlier is None:
            raise HanoiError(tr("There is no move to take back."))
        self._check_room(1)
        return self._next(Deed.UNDO)._replace(position=earlier.position, undo_to=earlier.undo_to)

    def hint(self) -> Step:
        self._check_room(1)
        return self._next(Deed.HINT)._replace(hinted=True)

    def call_the_coach(self) -> Step:
        self._check_room(1)
        return self._next(Deed.COACH)._replace(hinted=True, coached=True)

    def restart(self) -> Step:
        """Put the discs back and keep the count."""
        self._check_room(1)
        return self._next(Deed.RESTART)._replace(position=self.puzzle.start, undo_to=None)

    def end(self) -> Step:
        return self._next(Deed.END)

    def _next(self, deed: Deed) -> Step:
        return self.last._replace(revision=self.last.revision + 1, deed=deed, move=None)

    def _check_room(self, steps: int) -> None:
        if self.last.revision + steps > MAX_STEPS:
            raise OverLimit(
                tr(
                    "A game holds up to {max_steps} moves, undos and hints, and this one has "
                    "{revision}. Give up ends it.",
                    max_steps=MAX_STEPS,
                    revision=self.last.revision,
                )
            )
