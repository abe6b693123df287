"""Keeps the bot from solving a contest for anyone.

Only a puzzle that someone describes is ever refused, and never one that ends in a tower:

1. while they have seen a contest and can still score in it, any puzzle under its rules
2. a live secret puzzle from any server, however it is renamed or reversed

What the bot deals, and a person's own finished games, need no guard.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from bot.games.kinds import Kind
from bot.jobs.memo import Memo
from bot.visit import Visit
from db import games
from hanoi import HanoiError, Puzzle
from hanoi.dealing.spoilers import first_in_disguise, lies_on_the_way_to_a_tower
from hanoi.language.text import tr

T = TypeVar("T")
_DEALS = 10
_on_the_way: Memo[bool] = Memo(1000)


class Spoiler(HanoiError):
    """Answering would help someone with a contest."""

    def __init__(self, kind: Kind, contest_id: int, until: str) -> None:
        super().__init__(kind.spoiler_refusal + " " + until)
        self.kind, self.contest_id = kind, contest_id


async def guard(visit: Visit, described: Puzzle) -> None:
    """Raises `Spoiler` if the puzzle mustn't be solved, checked or played for this person."""
    if described.ends_in_a_tower:
        return
    open_games = await games.against_the_clock(visit.database, visit.user_id, visit.now)
    for kind in _contests():
        theirs = [saved for saved in open_games if saved.kind == kind.key]
        for rules, contest_id in await kind.can_still_score(visit, theirs):
            if rules is described.rules:
                raise Spoiler(
                    kind,
                    contest_id,
                    tr(
                        # Translators: "it" is the daily, a race, a sprint or a challenge.
                        "While you can still score in it, a puzzle under the same rules must end "
                        "in a tower."
                    ),
                )
    if found := await _live_secret(visit, described):
        raise Spoiler(*found, tr("Ask again once it is over."))


async def avoiding_secrets(visit: Visit, deal: Callable[[], Awaitable[tuple[Puzzle, T]]]) -> T:
    """Call `deal` until its puzzle is no live secret. A small size may have no other to give."""
    for _ in range(_DEALS):
        puzzle, dealt = await deal()
        if not await _live_secret(visit, puzzle):
            break
    return dealt


async def can_be_secret(visit: Visit, puzzle: Puzzle) -> bool:
    """It can't if the way to some tower passes through it, as that is given to anyone."""
    if puzzle.ends_in_a_tower:
        return False
    search = partial(visit.workers.quick.run, visit.user_id, lies_on_the_way_to_a_tower, puzzle)
    return not await _on_the_way.get(puzzle, search)


def _contests() -> list[Kind]:
    return [kind for kind in Kind.all() if kind.is_contest]


async def _live_secret(visit: Visit, puzzle: Puzzle) -> tuple[Kind, int] | None:
    """The contest whose puzzle this is. Its id is 0 unless it is in the visitor's server."""
    live = [(kind, row) for kind in _contests() for row in await kind.secrets(visit, puzzle.rules)]
    if not live:
        return None
    live.sort(key=lambda each: each[1].get("guild_id") != visit.guild_id)
    ends = [(row["start"], row["goal"]) for _, row in live]
    index = await visit.workers.quick.run(visit.user_id, first_in_disguise, puzzle, ends)
    if index is None:
        return None
    kind, row = live[index]
    return kind, row["id"] if row.get("guild_id") == visit.guild_id else 0
