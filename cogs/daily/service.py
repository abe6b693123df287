"""The daily puzzle: dealing it, each player's one attempt, and streaks."""

from contextlib import suppress
from datetime import date, timedelta

from bot.games import saved_games
from bot.jobs.memo import Locks
from bot.jobs.workers import Workers
from bot.visit import Visit
from cogs.daily import rules, store
from cogs.daily.rules import (
    DAILY,
    NO_REPEAT_WITHIN,
    PAST_DAILY,
    SEASON,
    daily_number,
    day_numbered,
    season_points,
)
from cogs.daily.store import Daily
from db import games, scores, spent
from db.engine.database import Database, Reader, Stale, Transaction
from db.games import SavedGame
from db.scores import Board
from hanoi import HanoiError, Puzzle, Rules, periods
from hanoi.language.text import tr
from hanoi.play.game import Status
from hanoi.solvers import par

_THE_BOT = 0  # deals under an id of its own, so as not to queue behind one player's jobs

_dealing = Locks()


def closes_at(day: date) -> int:
    """An attempt begun on its day can be finished until the end of the next."""
    return periods.start_of(day) + 2 * periods.DAY


def _slot(day: date) -> str:
    return f"{DAILY}/{day}"


def practised_number(saved: SavedGame) -> int:
    """Which past daily a game is practice of."""
    return int(saved.slot.rpartition("/")[2])


async def puzzle_of(database: Database, workers: Workers, day: date) -> Daily:
    """A day's puzzle. It is dealt when first asked for, once however many ask together."""
    if daily := await store.load(database, day):
        return daily
    async with _dealing[day]:
        if daily := await store.load(database, day):
            return daily
        around = day - NO_REPEAT_WITHIN, day + NO_REPEAT_WITHIN
        puzzles = [each.puzzle for each in await store.between(database, *around)]
        return await store.add(database, await workers.quick.run(_THE_BOT, _deal, day, puzzles))


def _deal(day: date, earlier: list[Puzzle]) -> Daily:
    puzzle = rules.daily(day, earlier)
    return Daily(day, puzzle, par(puzzle))


async def unmet_rules(visit: Visit) -> Rules | None:
    """Today's rules, if they are more than the classic ones and new to this player."""
    await spent.check_unspent(visit.database, visit.user_id, _slot(visit.today))
    todays = (await puzzle_of(visit.database, visit.workers, visit.today)).puzzle.rules
    is_new = todays.restriction and not await games.has_played(
        visit.database, visit.user_id, todays
    )
    return todays if is_new else None


async def attempts_open_to(visit: Visit) -> tuple[SavedGame | None, SavedGame | None]:
    """Today's attempt if it has begun, and yesterday's if it is unfinished."""
    yesterday = visit.today - timedelta(days=1)
    attempts = await store.attempts(visit.database, visit.user_id, yesterday, visit.now)
    earlier = attempts.get(yesterday)
    is_unfinished = earlier and earlier.status is Status.PLAYING
    return attempts.get(visit.today), earlier if is_unfinished else None


async def open_attempt(visit: Visit, begun: SavedGame | None) -> SavedGame:
    """Resume today's attempt, or begin it, which starts the player's clock."""
    today = visit.today
    if not begun:
        _, puzzle, fewest = await puzzle_of(visit.database, visit.workers, today)
        new = saved_games.unsaved(visit, DAILY, puzzle, fewest, _slot(today))
        with suppress(Stale):  # they opened it twice at once
            async with visit.database.transaction() as transaction:
                await transaction.lock(visit.user_id)
                await spent.check_unspent(transaction, visit.user_id, new.slot)
                await saved_games.enter_server(transaction, visit)
                new = new._replace(day=today, deadline=closes_at(today))
                return await saved_games.add(transaction, visit, new)
        begun = (await store.attempts(visit.database, visit.user_id, today, visit.now))[today]
    async with visit.database.transaction() as transaction:
        await saved_games.enter_server(transaction, visit)
        await games.touch(transaction, begun, visit.moment)
    return begun


async def open_past(visit: Visit, number: int) -> SavedGame:
    """Open an earlier daily: for practice if it has closed, or else the player's own attempt."""
    today = daily_number(visit.today)
    if not 1 <= number < today:
        raise HanoiError(
            tr("There is no Daily #{number} yet. Today's is #{today}.", number=number, today=today)
        )
    day = day_numbered(number)
    if visit.now < closes_at(day):
        attempts = await store.attempts(visit.database, visit.user_id, day, visit.now)
        if day not in attempts:
            raise HanoiError(
                tr(
                    "Others can still finish Daily #{number}. It opens for practice at 00:00 UTC.",
                    number=number,
                )
            )
        return await saved_games.resume(visit, attempts[day])
    _, puzzle, fewest = await puzzle_of(visit.database, visit.workers, day)
    new = saved_games.unsaved(visit, PAST_DAILY, puzzle, fewest, f"{PAST_DAILY}/{number}")
    return await saved_games.begin_or_resume(visit, new)


async def streak(reader: Reader, user_id: int, now: int) -> int:
    today = periods.day_of(now)
    attempts = await store.attempts(reader, user_id, today - timedelta(days=1), now)
    still_open = {
        day
        for day, saved in attempts.items()
        if saved.status is Status.PLAYING and not saved.game.last.hinted
    }
    solved = await store.solved_days(reader, user_id)
    return rules.streak(solved, today, still_open | ({today} - attempts.keys()))


async def put_on_the_boards(transaction: Transaction, won: SavedGame, guild_ids: list[int]) -> None:
    assert won.day and won.ended_at
    days = [Board(guild, DAILY, won.day.isoformat()) for guild in guild_ids]
    seasons = [Board(guild, SEASON, periods.month(won.day)) for guild in guild_ids]
    moves, at = won.game.last.moves, won.ended_at
    await scores.offer_result(transaction, days, won.user_id, moves, won.time_ms, at)
    await scores.add_points(transaction, seasons, won.user_id, season_points(moves, won.par), at)


async def note_spent_attempt(transaction: Transaction, user_id: int, now: int) -> None:
    today = periods.day_of(now)
    if await store.attempts(transaction, user_id, today, now):
        await spent.note(transaction, user_id, _slot(today), periods.start_of(today) + periods.DAY)
