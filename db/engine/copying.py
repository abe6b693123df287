"""Copies every row of one database into another, whichever engine each runs on."""

from contextlib import aclosing
from pathlib import Path

from db.engine import schema
from db.engine.database import Database, Reader, Snapshot, StoreError, Transaction, insertion
from db.engine.scratch import scratch_file
from db.engine.sqlite import SQLite

# Rows arrive in no index's order, so a small cache would be written out again and again.
ROOMY_CACHE = "PRAGMA cache_size = -200000"


async def data_tables(reader: Reader) -> list[str]:
    return [table for table in await reader.tables() if table != "schema_version"]


async def copy_rows(source: Snapshot, target: Transaction, tables: list[str]) -> None:
    for table in tables:
        async for rows in source.batches(f"SELECT * FROM {table}"):
            await target.run_many(insertion(table, rows[0]), rows)


async def copy_to_file(database: Database, path: Path) -> None:
    """Write a SQLite file in the database's format version. It appears whole or not at all."""
    if not await schema.version(database):
        raise StoreError("That database holds nothing of this bot's.")
    try:
        with scratch_file(path.parent) as partial:
            if isinstance(database, SQLite):
                await database.copy_pages(partial)
            else:
                await _copy_by_rows(database, partial)
            partial.replace(path)
    except OSError as error:
        raise StoreError(f"Can't write {path}: {error.strerror}.") from error


async def _copy_by_rows(database: Database, path: Path) -> None:
    async with database.snapshot() as source, aclosing(await SQLite.connect(path)) as copy:
        await schema.migrate(copy, await schema.version(source))
        async with copy.transaction(patient=True) as target:
            await target.execute(ROOMY_CACHE)
            await copy_rows(source, target, await data_tables(target))
