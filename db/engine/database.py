"""What the store needs from a database engine.

Queries name their parameters (`:user_id`), keep booleans as 0 and 1 and times as milliseconds
since 1970, and learn whether a conditional write happened from `RETURNING`.
"""

import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from contextvars import ContextVar
from typing import Any, ClassVar, Protocol

Value = int | float | str | None
Row = dict[str, Any]

# The server id of whatever happens outside servers.
NO_SERVER = 0

# How long a query queues for a connection or a lock. Its interaction is deferred meanwhile.
PATIENCE_SECONDS = 15.0
BATCH_ROWS = 5000

# Whether the current task has stored anything, so that a later fault isn't said to have undone it.
has_committed = ContextVar("has_committed", default=False)


class StoreError(Exception):
    """The database can't be used. The message is for the host, and says what to do."""


class StoreUnavailable(StoreError):
    """A fault in the database or its disk, rather than in the bot. The write was not made."""

    def __init__(self, condition: str, remedy: str) -> None:
        super().__init__(condition, remedy)
        self.condition, self.remedy = condition, remedy

    def __str__(self) -> str:
        return f"The database is {self.condition}. {self.remedy}"


class StoreDamaged(StoreUnavailable):
    pass


class OutcomeUnknown(StoreUnavailable):
    """The fault came while a write was being committed, so it may have been stored."""


class Stale(Exception):
    """Something else changed the record first, so nothing was written."""


class Reader(Protocol):
    columns_query: ClassVar[str]  # the engine's own, for `columns`

    async def fetch(self, sql: str, /, **values: Value) -> list[Row]: ...

    async def columns(self) -> dict[str, list[str]]:
        """Each table's columns. The oldest table is first, so parents precede their children."""
        found: dict[str, list[str]] = {}
        for row in await self.fetch(self.columns_query):
            found.setdefault(row["table_name"], []).append(row["column_name"])
        return found

    async def tables(self) -> list[str]:
        return list(await self.columns())


class Snapshot(Reader, Protocol):
    def batches(self, sql: str, /, **values: Value) -> AsyncIterator[list[Row]]: ...


class Writer(Protocol):
    async def write(self, sql: str, /, **values: Value) -> list[Row]: ...


class Transaction(Reader, Writer, Protocol):
    """Belongs to the one task that opened it. Other writers wait for it, so keep it short."""

    async def execute(self, sql: str) -> None:
        """Run one or more statements exactly as written, with no parameters."""

    async def run_many(self, sql: str, rows: Sequence[Mapping[str, Value]]) -> None: ...

    async def lock(self, key: int) -> None:
        """Wait for any other transaction that has locked this key, in any process."""


class Database(Reader, Writer, Protocol):
    """`fetch` sees only what is committed. `write` runs one statement and commits it durably."""

    url: str
    patience: float

    def transaction(self, *, patient: bool = False) -> AbstractAsyncContextManager[Transaction]:
        """All of its writes are made, or none. A `patient` one, for chores, has no time limit."""

    def snapshot(self) -> AbstractAsyncContextManager[Snapshot]:
        """A read-only view of one instant, which holds up no writer."""

    async def prepare(self) -> None:
        """Apply the engine's settings for a running bot. Check first that it is the bot's own."""

    async def scrub(self, seconds: float = 0) -> bool:
        """After a deletion, drop the copies of its rows that the engine's files still hold.

        Returns whether that was done within `seconds`, as a read that is open anywhere delays it.
        If not, it goes on trying by itself, and after that whoever next opens the database does.
        """

    async def check_integrity(self) -> None: ...

    async def aclose(self) -> None: ...


def new_id() -> int:
    """Random, so that an old button never finds a newer record under a reused id."""
    return secrets.randbits(62) + 1


def insertion(table: str, row: Mapping[str, Value]) -> str:
    """An INSERT that names the row's columns, and takes its values as parameters."""
    return f"INSERT INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})"


async def insert(writer: Writer, table: str, on_conflict: str = "", /, **row: Value) -> list[Row]:
    return await writer.write(f"{insertion(table, row)} {on_conflict}", **row)
