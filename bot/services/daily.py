"""The daily puzzle: dealing it, each player's one attempt, and streaks."""

from contextlib import suppress
from datetime import date, timedelta

from bot.jobs.memo import Locks
from bot.jobs.workers import Workers
from bot.services.games import membership, saved_games
from bot.services.visit import Visit
from db import daily as daily_store
from db import games, stats
from db.daily import Daily
from db.engine.database import Database, Reader, Stale
from db.games import SavedGame
from hanoi import HanoiError, Puzzle, Rules
from hanoi.contests import daily as daily_plan
from hanoi.contests import periods, scoring
from hanoi.language.text import tr
from hanoi.play.game import Status
from hanoi.play.kinds import Kind
from hanoi.solvers import par

_THE_BOT = 0  # deals under an id of its own, so as not to queue behind one player's jobs

_dealing = Locks()


def closes_at(day: date) -> int:
    """An attempt begun on its day can be finished until the end of the next."""
    return periods.start_of(day) + 2 * periods.DAY


async def puzzle_of(database: Database, workers: Workers, day: date) -> Daily:
    """A day's puzzle. It is dealt when first asked for, once however many ask together."""
    if daily := await daily_store.load(database, day):
        return daily
    async with _dealing[day]:
        if daily := await daily_store.load(database, day):
            return daily
        around = day - daily_plan.NO_REPEAT_WITHIN, day + daily_plan.NO_REPEAT_WITHIN
        puzzles = [each.puzzle for each in await daily_store.between(database, *around)]
        return await daily_store.add(
            database, await workers.quick.run(_THE_BOT, _deal, day, puzzles)
        )


def _deal(day: date, earlier: list[Puzzle]) -> Daily:
    puzzle = daily_plan.daily(day, earlier)
    return Daily(day, puzzle, par(puzzle))


async def unmet_rules(visit: Visit) -> Rules | None:
    """Today's rules, if they are more than the classic ones and new to this player."""
    rules = (await puzzle_of(visit.database, visit.workers, visit.today)).puzzle.rules
    is_new = rules.restriction and not await stats.has_played(visit.database, visit.user_id, rules)
    return rules if is_new else None


async def attempts_open_to(visit: Visit) -> tuple[SavedGame | None, SavedGame | None]:
    """Today's attempt if it has begun, and yesterday's if it is unfinished."""
    yesterday = visit.today - timedelta(days=1)
    attempts = await daily_store.attempts(visit.database, visit.user_id, yesterday, visit.now)
    earlier = attempts.get(yesterday)
    is_unfinished = earlier and earlier.status is Status.PLAYING
    return attempts.get(visit.today), earlier if is_unfinished else None


async def open_attempt(visit: Visit, begun: SavedGame | None) -> SavedGame:
    """Resume today's attempt, or begin it, which starts the player's clock."""
    today = visit.today
    if not begun:
        _, puzzle, fewest = await puzzle_of(visit.database, visit.workers, today)
        new = saved_games.unsaved(visit, Kind.DAILY, puzzle, fewest)
        with suppress(Stale):  # they opened it twice at once
            async with visit.database.transaction() as transaction:
                await membership.enter(transaction, visit)
                new = new._replace(day=today, deadline=closes_at(today))
                return await games.add(transaction, new, visit.moment)
        begun = (await daily_store.attempts(visit.database, visit.user_id, today, visit.now))[today]
    async with visit.database.transaction() as transaction:
        await membership.enter(transaction, visit)
        await games.touch(transaction, begun, visit.moment)
    return begun


async def open_past(visit: Visit, number: int) -> SavedGame:
    """Open an earlier daily: for practice if it has closed, or else the player's own attempt."""
    today = daily_plan.daily_number(visit.today)
    if not 1 <= number < today:
        raise HanoiError(
            tr("There is no Daily #{number} yet. Today's is #{today}.", number=number, today=today)
        )
    day = daily_plan.day_numbered(number)
    if visit.now < closes_at(day):
        attempts = await daily_store.attempts(visit.database, visit.user_id, day, visit.now)
        if day not in attempts:
            raise HanoiError(
                tr(
                    "Others can still finish Daily #{number}. It opens for practice at 00:00 UTC.",
                    number=number,
                )
            )
        return await saved_games.resume(visit, attempts[day])
    _, puzzle, fewest = await puzzle_of(visit.database, visit.workers, day)
    new = saved_games.unsaved(visit, Kind.PAST_DAILY, puzzle, fewest)._replace(daily_number=number)
    return await saved_games.begin_or_resume(visit, new)


async def streak(reader: Reader, user_id: int, now: int) -> int:
    today = periods.day_of(now)
    attempts = await daily_store.attempts(reader, user_id, today - timedelta(days=1), now)
    still_open = {
        day
        for day, saved in attempts.items()
        if saved.status is Status.PLAYING and not saved.game.last.hinted
    }
    solved = await daily_store.solved_days(reader, user_id)
    return scoring.streak(solved, today, still_open | ({today} - attempts.keys()))
