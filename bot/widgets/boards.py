"""What a feature says about a board of its own. It lists one in its cog's `boards`."""

from collections.abc import Sequence
from datetime import date

from bot.cards import bold
from bot.visit import Visit
from db.scores import Board, BoardEntry
from hanoi import HanoiError
from hanoi.language.text import tr, trn, verbatim
from hanoi.periods import Span


class Leaderboard:
    key: str  # stored with each score, and the value of the `board` option
    title: str
    ranking: str  # a sentence on what ranks first
    command: str  # what to type to get on it
    order = 1000  # its place among the boards, lowest first
    span: Span | None = None  # how long its periods are, unless that can be chosen
    stands_for: int | None = None  # how long a score stays on it, unless for good
    sizes: Sequence[int] = ()  # the disc counts, if it has a list for each under `key/discs`

    async def today(self, visit: Visit) -> date:
        """The date that its present period is in."""
        return visit.today

    def at(self, visit: Visit, span: Span, day: date, key: str = "") -> Board:
        """Its list for the period that a day is in. `key` names one size's."""
        since = visit.now - self.stands_for if self.stands_for else 0
        return Board(visit.guild_id, key or self.key, (self.span or span).name_on(day), since)

    def heading(self, day: date) -> str:
        """What it is called where all boards are shown together, for the period of that day."""
        return self.title

    def period_name(self, day: date, is_present: bool) -> str | None:
        """What one of its periods is called, unless by the calendar."""
        return None

    def sized(self, discs: int) -> tuple[str, str]:
        """The title and the command of one size's list. Raises if there is no such size."""
        raise HanoiError(
            tr(
                "The {board} board isn't split by discs. Leave out “discs”.",
                board=verbatim(self.key),
            )
        )

    def result(self, entry: BoardEntry) -> str:
        return bold(trn("{n} point", "{n} points", entry.score))

    async def badge(self, visit: Visit, user_id: int) -> str | None:
        """What follows a player's result on the full board."""
        return None

    async def note(self, visit: Visit) -> str | None:
        """A line for the viewer, under the full board."""
        return None

    async def refresh(self, visit: Visit) -> None:
        """Add any results that the clock has just made final."""
