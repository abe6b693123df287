"""Copies every row of one database into another, whichever engine each runs on."""

from contextlib import aclosing
from pathlib import Path
from tempfile import TemporaryDirectory

from db.engine import schema
from db.engine.database import StoreError, Transaction
from db.engine.sqlite import SQLite


async def data_tables(transaction: Transaction) -> list[str]:
    return [table for table in await transaction.tables() if table != "schema_version"]


async def copy_rows(source: Transaction, target: Transaction, tables: list[str]) -> None:
    for table in tables:
        async for rows in source.batches(f"SELECT * FROM {table}"):
            columns, values = ", ".join(rows[0]), ", ".join(f":{name}" for name in rows[0])
            await target.run_many(f"INSERT INTO {table} ({columns}) VALUES ({values})", rows)


async def copy_to_file(source: Transaction, path: Path) -> None:
    """Write a SQLite file in the source's format version. It appears whole or not at all."""
    version = await schema.version(source)
    if not version:
        raise StoreError("That database holds nothing of this bot's.")
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".hanoi-") as folder:
            partial = Path(folder, "copy")
            async with aclosing(await SQLite.connect(partial)) as copy:
                await schema.migrate(copy, version)
                async with copy.transaction(patient=True) as target:
                    await copy_rows(source, target, await data_tables(target))
            partial.chmod(0o600)
            partial.replace(path)
    except OSError as error:
        raise StoreError(f"Can't write {path}: {error.strerror}.") from error
