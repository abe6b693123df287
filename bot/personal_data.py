"""Everything that is stored about a person: an export of it, and its deletion."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from bot.files import File, Packer
from bot.visit import Visit, in_a_worker
from db import personal
from db.engine.database import Database, Row, Snapshot
from db.erasures import sweep

if TYPE_CHECKING:  # a worker process writes the export, and has no use for Discord
    from bot.feature import Feature

_ABOUT = "Everything this bot stores about you. Times are milliseconds since 1970, in UTC."


async def erase(
    database: Database, features: Iterable["Feature"], user_id: int, now: int, *, patience: float
) -> bool:
    """Returns whether the engine's log lost it too, within `patience` seconds. It will later."""
    async with database.transaction() as transaction:
        await transaction.lock(user_id)
        for feature in features:
            await feature.before_forgetting(transaction, user_id, now)
        await personal.forget(transaction, user_id)
    await sweep(database)
    return await database.scrub(patience)


async def personal_json(visit: Visit, max_bytes: int) -> File:
    return await in_a_worker(visit, _write_export, visit.user_id, max_bytes)


async def _write_export(snapshot: Snapshot, user_id: int, max_bytes: int) -> File:
    packer = Packer("hanoi-data.json", max_bytes)
    packer.write(f'{{"about": {json.dumps(_ABOUT)}')
    for name, sql in (await personal.export_queries(snapshot)).items():
        packer.write(f",\n{json.dumps(name)}: [")
        comma = ""
        async for rows in snapshot.batches(sql, user_id=user_id):
            packer.write(comma + ",".join(f"\n {_row_as_json(row)}" for row in rows))
            comma = ","
        packer.write("]")
    packer.write("}\n")
    return packer.file()


def _row_as_json(row: Row) -> str:
    # Many JSON readers round whole numbers above 2^53, as Discord's ids are.
    exact = {
        column: str(value) if isinstance(value, int) and value >= 2**53 else value
        for column, value in row.items()
    }
    return json.dumps(exact, ensure_ascii=False)
