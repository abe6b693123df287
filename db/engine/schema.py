"""Numbered migrations, and the version that a database has reached."""

from collections.abc import Awaitable, Callable
from importlib.resources import files

from db.engine.database import Database, Reader, StoreError, Transaction

MIGRATIONS = [
    file.read_text(encoding="utf-8")
    for file in sorted((files("db.engine") / "migrations").iterdir(), key=lambda file: file.name)
    if file.name.endswith(".sql")
]
_MIGRATION_LOCK = 0


async def version(reader: Reader) -> int:
    """0 for an empty database. One from a newer release is refused."""
    if not (tables := await reader.tables()):
        return 0
    if "schema_version" not in tables:
        raise StoreError(
            f"The database belongs to another program: it has a table named {tables[0]}. "
            "It was left as it is. Name an empty one in DATABASE_URL."
        )
    [row] = await reader.fetch("SELECT version FROM schema_version")
    if row["version"] > len(MIGRATIONS):
        raise StoreError(
            f"The database is from a newer release (format {row['version']}; this one reads up "
            f"to {len(MIGRATIONS)}). It was left as it is. Upgrade hanoi-bot."
        )
    return int(row["version"])


async def migrate(
    database: Database,
    target: int | None = None,
    *,
    before_upgrading: Callable[[int], Awaitable[None]] | None = None,
) -> None:
    """Apply every missing migration, or none if it is cut off, once however many processes try.

    `before_upgrading` is given the version of a database that has data and is about to change.
    """
    async with database.transaction(patient=True) as transaction:
        await transaction.lock(_MIGRATION_LOCK)
        reached = await version(transaction)
        missing = MIGRATIONS[reached:target]
        if reached and missing and before_upgrading:
            await before_upgrading(reached)
        for migration in missing:
            await transaction.execute(migration)
            await transaction.write("UPDATE schema_version SET version = version + 1")


async def check_writable(transaction: Transaction) -> int:
    """Try a write that changes nothing, and return the version."""
    if found := await version(transaction):
        await transaction.write("UPDATE schema_version SET version = version")
    return found
