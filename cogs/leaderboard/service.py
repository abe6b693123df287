"""What managers do to a server's boards: emptying them, and exporting them."""

from collections.abc import Iterable

from bot.files import File, Packer, inert, iso_time
from bot.visit import Visit, in_a_worker
from db import erasures, players, scores
from db.engine.database import BATCH_ROWS, Snapshot
from db.erasures import sweep


async def reset_board(visit: Visit, keys: list[str]) -> None:
    async with visit.database.transaction() as transaction:
        await erasures.begin(transaction, visit.guild_id, keys, visit.now)
    await sweep(visit.database)


async def boards_csv(visit: Visit, since: dict[str, int], max_bytes: int) -> File:
    """`since` has the time before which each board leaves scores out."""
    return await in_a_worker(visit, _boards, visit.guild_id, since, max_bytes)


async def _boards(snapshot: Snapshot, guild_id: int, since: dict[str, int], max_bytes: int) -> File:
    packer = Packer("hanoi-boards.csv", max_bytes)
    columns = "board period rank user_id name score time_ms achieved_at username"
    rows: list[Iterable[object]] = [columns.split()]
    usernames = await players.usernames_in(snapshot, guild_id)
    async for (_, board, period, _), entry in scores.every_entry(snapshot, guild_id, since):
        rank, user_id, name, score, time_ms, at, _ = entry
        row = [board, period, rank, user_id, inert(name), score, time_ms, iso_time(at)]
        rows.append([*row, inert(usernames.get(user_id))])
        if len(rows) == BATCH_ROWS:
            packer.write_csv(rows)
            rows = []
    packer.write_csv(rows)
    return packer.file()
