"""What is stored about a player: their settings, an export of it all, and its deletion."""

import json

from bot.services.files import File, Packer
from bot.services.housekeeping import sweep
from bot.services.snapshots import in_a_worker
from bot.services.visit import Visit
from db import account as account_store
from db import players, redraws
from db.engine.database import Row, Snapshot

_ABOUT = "Everything this bot stores about you. Times are milliseconds since 1970, in UTC."


async def set_style(visit: Visit, style: str) -> None:
    await players.set_style(visit.database, visit.user_id, style)


async def set_language(visit: Visit, language: str | None) -> None:
    await players.set_language(visit.database, visit.user_id, language)


async def erase_player(visit: Visit) -> None:
    async with visit.database.transaction() as transaction:
        await transaction.lock(visit.user_id)
        await redraws.add_wherever_named(transaction, visit.user_id)
        await account_store.forget(transaction, visit.user_id)
    await sweep(visit.database)
    await visit.database.scrub()


async def personal_json(visit: Visit, max_bytes: int) -> File:
    return await in_a_worker(visit, _write_export, visit.user_id, max_bytes)


async def _write_export(snapshot: Snapshot, user_id: int, max_bytes: int) -> File:
    packer = Packer(
        "hanoi-data.json", max_bytes, await account_store.count_steps(snapshot, user_id)
    )
    packer.write(f'{{"about": {json.dumps(_ABOUT)}')
    for name, sql in account_store.EXPORT_QUERIES.items():
        packer.write(f",\n{json.dumps(name)}: [")
        comma = ""
        async for rows in snapshot.batches(sql, user_id=user_id):
            packer.write(comma + ",".join(f"\n {_row_as_json(row)}" for row in rows), len(rows))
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
