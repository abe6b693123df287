"""A server's leaderboards: what they are called, and how managers empty and export them."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from bot.services import race as race_service
from bot.services import sprint as sprint_service
from bot.services.files import File, Packer, inert, iso_time
from bot.services.housekeeping import sweep
from bot.services.snapshots import in_a_worker
from bot.services.visit import Visit
from db import challenge as challenge_store
from db import daily as daily_store
from db import erasures, players
from db import leaderboard as leaderboard_store
from db.engine.database import BATCH_ROWS, Reader, Snapshot
from db.leaderboard import DAILY, RACES, RATING, SEASON, SPRINT, TRIVIA, Board, BoardEntry
from hanoi import HanoiError
from hanoi.contests.periods import DAY, Span
from hanoi.language.formats import (
    count_of_discs,
)
from hanoi.language.text import tr, verbatim
from hanoi.play.game import check_playable
from hanoi.rules import VARIANTS

_RATING_STANDS_FOR = 30 * DAY

TOWERS = {key: rules for key, rules in VARIANTS.items() if rules.has_leaderboards}
TITLES = {
    **{key: tr("{rules} towers", rules=rules.title) for key, rules in TOWERS.items()},
    DAILY: tr("Daily"),
    SEASON: tr("Daily season"),
    RATING: tr("Ratings"),
    RACES: tr("Races"),
    SPRINT: tr("Sprints"),
    TRIVIA: tr("Trivia"),
}


FIXED_SPANS = {
    DAILY: Span.DAY,
    SEASON: Span.MONTH,
    RATING: Span.ALL_TIME,
}


def span_of(key: str, asked_for: Span) -> Span:
    return FIXED_SPANS.get(key, asked_for)


def board_at(visit: Visit, key: str, span: Span, day: date) -> Board:
    since = visit.now - _RATING_STANDS_FOR if key == RATING else 0
    return Board(visit.guild_id, key, span.name_on(day), since)


def board_key(board: str, discs: int | None) -> str:
    """A board's name in the store. A variant with no disc count stands for all of its towers."""
    if discs is None:
        return board
    if board not in TOWERS:
        raise HanoiError(
            tr("The {board} board isn't split by discs. Leave out “discs”.", board=verbatim(board))
        )
    check_playable(TOWERS[board], discs)
    return leaderboard_store.tower_board(TOWERS[board], discs)


def boards_under(key: str) -> list[str]:
    """The stored boards that a key stands for: one for each size of tower, or just itself."""
    if key not in TOWERS:
        return [key]
    return [board_key(key, discs) for discs in range(1, TOWERS[key].max_played + 1)]


def title_of(key: str) -> str:
    board, _, discs = key.partition("/")
    return TOWERS[board].title + " · " + count_of_discs(int(discs)) if discs else TITLES[key]


async def refresh(visit: Visit) -> None:
    """Bring the boards up to date: the viewer's name, and races and runs that ended."""
    await players.correct_name(visit.database, visit.player)
    await race_service.close_due(visit.database, visit.now, visit.guild_id)
    await sprint_service.count_ended_runs(visit.database, visit.now)


class Leaders(NamedTuple):
    named: list[BoardEntry]
    unnamed: int  # how many more are tied with the last of those


async def leaders(reader: Reader, board: Board, most: int, *, down_to_rank: int) -> Leaders:
    """The top of a board, naming at most `most` players."""
    top = await leaderboard_store.page(reader, board, 0, most + 1)
    placed = [entry for entry in top if entry.rank <= down_to_rank]
    if len(placed) <= most:
        return Leaders(placed, 0)
    last = placed[-1]
    level = await leaderboard_store.count_level_with(reader, board, last)
    return Leaders(placed[:most], last.rank - 1 + level - most)


async def remove_from_boards(visit: Visit, user_id: int) -> int:
    """Returns how many entries went. Their dailies stay off until they open one here again."""
    async with visit.database.transaction() as transaction:
        await transaction.lock(user_id)
        await daily_store.leave_server(transaction, visit.guild_id, user_id, visit.now)
        hidden = await challenge_store.hide_player(transaction, visit.guild_id, user_id)
        return hidden + await leaderboard_store.remove_player(transaction, visit.guild_id, user_id)


async def reset_board(visit: Visit, key: str) -> None:
    async with visit.database.transaction() as transaction:
        await erasures.begin(transaction, visit.guild_id, boards_under(key), visit.now)
    await sweep(visit.database)


async def boards_csv(visit: Visit, max_bytes: int) -> File:
    return await in_a_worker(visit, _boards, visit.guild_id, visit.now, max_bytes)


async def _boards(snapshot: Snapshot, guild_id: int, now: int, max_bytes: int) -> File:
    packer = Packer(
        "hanoi-boards.csv", max_bytes, await leaderboard_store.count_entries(snapshot, guild_id)
    )
    rows: list[Iterable[object]] = [
        ["board", "period", "rank", "user_id", "name", "score", "time_ms", "achieved_at"]
    ]
    async for (_, board, period, _), entry in leaderboard_store.every_entry(
        snapshot, guild_id, now - _RATING_STANDS_FOR
    ):
        rank, user_id, name, score, time_ms, at, _ = entry
        rows.append([board, period, rank, user_id, inert(name), score, time_ms, iso_time(at)])
        if len(rows) == BATCH_ROWS:
            packer.write_csv(rows)
            rows = []
    packer.write_csv(rows)
    return packer.file()
