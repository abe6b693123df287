"""A server's boards as CSV, and all that is stored about a player as JSON."""

import json
from collections.abc import Iterable

from bot.services.files import File, Packer, inert, iso_time
from bot.services.snapshots import in_a_worker
from bot.services.visit import Visit
from db import privacy, scores
from db.engine.database import BATCH_ROWS, Row, Snapshot

_ABOUT = "Everything this bot stores about you. Times are milliseconds since 1970, in UTC."


async def boards_csv(visit: Visit, max_bytes: int) -> File:
    return await in_a_worker(visit, _boards, visit.guild_id, max_bytes)


async def personal_json(visit: Visit, max_bytes: int) -> File:
    return await in_a_worker(visit, _personal, visit.user_id, max_bytes)


async def _boards(snapshot: Snapshot, guild_id: int, max_bytes: int) -> File:
    packer = Packer("hanoi-boards.csv", max_bytes, await scores.count_entries(snapshot, guild_id))
    rows: list[Iterable[object]] = [
        ["board", "period", "rank", "user_id", "name", "score", "time_ms", "achieved_at"]
    ]
    async for (_, board, period, _), entry in scores.every_entry(snapshot, guild_id):
        rank, user_id, name, score, time_ms, at = entry
        rows.append([board, period, rank, user_id, inert(name), score, time_ms, iso_time(at)])
        if len(rows) == BATCH_ROWS:
            packer.write_csv(rows)
            rows = []
    packer.write_csv(rows)
    return packer.file()


async def _personal(snapshot: Snapshot, user_id: int, max_bytes: int) -> File:
    packer = Packer("hanoi-data.json", max_bytes, await privacy.count_steps(snapshot, user_id))
    packer.write(f'{{"about": {json.dumps(_ABOUT)}')
    for name, sql in privacy.EXPORT_QUERIES.items():
        packer.write(f",\n{json.dumps(name)}: [")
        comma = ""
        async for rows in snapshot.batches(sql, user_id=user_id):
            packer.write(comma + ",".join(f"\n {_json(row)}" for row in rows), len(rows))
            comma = ","
        packer.write("]")
    packer.write("}\n")
    return packer.file()


def _json(row: Row) -> str:
    # Many JSON readers round whole numbers above 2^53, as Discord's ids are.
    exact = {
        column: str(value) if isinstance(value, int) and value >= 2**53 else value
        for column, value in row.items()
    }
    return json.dumps(exact, ensure_ascii=False)
