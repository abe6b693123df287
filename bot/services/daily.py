"""The daily puzzle: dealing it, each player's one attempt, and streaks."""

from contextlib import suppress
from datetime import date, timedelta

from bot.services import saved_games
from bot.services.finishing import post_daily
from bot.services.memo import Locks
from bot.services.visit import Visit
from bot.services.workers import Workers
from db import dailies, games, stats
from db.dailies import Daily
from db.engine.database import Database, Reader, Stale, Transaction
from db.games import SavedGame
from db.players import remember_name
from hanoi import Puzzle, Rules, periods, scoring, week
from hanoi.game import Status
from hanoi.kinds import Kind
from hanoi.solvers import par

_THE_BOT = 0  # asks for the deal, so that it never waits behind one player's other jobs

_dealing = Locks()


def closes_at(day: date) -> int:
    """An attempt begun on its day can be finished until the end of the next."""
    return periods.start_of(day) + 2 * periods.DAY


async def puzzle_of(database: Database, workers: Workers, day: date) -> Daily:
    """The first to ask for a day deals it, and everyone else waits for that deal."""
    if daily := await dailies.load(database, day):
        return daily
    async with _dealing[day]:
        if daily := await dailies.load(database, day):
            return daily
        earlier = await dailies.between(database, day - week.NO_REPEAT_WITHIN, day)
        puzzles = [each.puzzle for each in earlier]
        return await dailies.add(database, await workers.quick.run(_THE_BOT, _deal, day, puzzles))


def _deal(day: date, earlier: list[Puzzle]) -> Daily:
    puzzle = week.daily(day, earlier)
    return Daily(day, puzzle, par(puzzle))


async def unmet_rules(visit: Visit) -> Rules | None:
    """Today's rules, if they are more than the classic ones and new to this player."""
    rules = (await puzzle_of(visit.database, visit.workers, visit.today)).puzzle.rules
    is_new = rules.restriction and not await stats.has_played(visit.database, visit.user_id, rules)
    return rules if is_new else None


async def open_attempt(visit: Visit) -> tuple[SavedGame, SavedGame | None]:
    """Begin or resume today's attempt. Also returns yesterday's, if that is unfinished."""
    today, yesterday = visit.today, visit.today - timedelta(days=1)
    attempts = await dailies.attempts(visit.database, visit.user_id, yesterday, visit.now)
    earlier = attempts.get(yesterday)
    unfinished = earlier if earlier and earlier.status is Status.PLAYING else None
    if not (saved := attempts.get(today)):
        _, puzzle, fewest = await puzzle_of(visit.database, visit.workers, today)
        new = saved_games.unsaved(visit, Kind.DAILY, puzzle, fewest)
        with suppress(Stale):  # they opened it twice at once
            async with visit.database.transaction() as transaction:
                await _enter_server(transaction, visit)
                new = new._replace(day=today, deadline=closes_at(today))
                return await games.add(transaction, new, visit.moment), unfinished
        saved = (await dailies.attempts(visit.database, visit.user_id, today, visit.now))[today]
    async with visit.database.transaction() as transaction:
        await _enter_server(transaction, visit)
        await games.touch(transaction, saved, visit.moment)
    return saved, unfinished


async def _enter_server(transaction: Transaction, visit: Visit) -> None:
    if not visit.player.ranked:
        return
    await transaction.lock(visit.user_id)
    was = await dailies.membership(transaction, visit.guild_id, visit.user_id)
    await remember_name(transaction, visit.player)
    await dailies.enter_server(transaction, visit.player, visit.now)
    if was and was.removed_at is None:
        return
    # Bring this season's results along, so that they are the same in every server. What a manager
    # removed stays removed.
    since, first_day = (was and was.removed_at) or 0, visit.today.replace(day=1)
    season = await dailies.attempts(transaction, visit.user_id, first_day, visit.now)
    for saved in season.values():
        if saved.won_unaided and (saved.ended_at or 0) > since:
            await post_daily(transaction, saved, [visit.guild_id])


async def streak(reader: Reader, user_id: int, now: int) -> int:
    today = periods.day_of(now)
    attempts = await dailies.attempts(reader, user_id, today - timedelta(days=1), now)
    still_open = {
        day
        for day, saved in attempts.items()
        if saved.status is Status.PLAYING and not saved.game.last.hinted
    }
    solved = await dailies.solved_days(reader, user_id)
    return scoring.streak(solved, today, still_open | ({today} - attempts.keys()))
