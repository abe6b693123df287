"""What the store needs from a database engine.

Queries name their parameters (`:user_id`), keep booleans as 0 and 1 and times as milliseconds
since 1970, and learn whether a conditional write happened from `RETURNING`.
"""

import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

Value = int | str | None
Row = dict[str, Any]

# The server id of whatever happens outside servers.
NO_SERVER = 0

# Waiting for a connection, then for a lock, must leave time to answer within Discord's 3 s.
PATIENCE_SECONDS = 1.0
BATCH_ROWS = 5000


class StoreError(Exception):
    """The database can't be used. The message is for the host, and says what to do."""


class StoreUnavailable(StoreError):
    """A fault in the database or its disk, rather than in the bot."""

    def __init__(self, condition: str, remedy: str) -> None:
        super().__init__(f"The database is {condition}. {remedy}")
        self.condition = condition


class Stale(Exception):
    """Something else changed the record first, so nothing was written."""


class Reader(Protocol):
    async def fetch(self, sql: str, /, **values: Value) -> list[Row]: ...


class Transaction(Reader, Protocol):
    """Belongs to the one task that opened it. `fetch` runs writes too."""

    async def execute(self, sql: str) -> None:
        """Run a statement exactly as written, with no parameters."""

    async def run_many(self, sql: str, rows: Sequence[Mapping[str, Value]]) -> None: ...

    async def lock(self, key: int) -> None:
        """Wait for any other transaction that has locked this key, in any process."""

    def batches(self, sql: str) -> AsyncIterator[list[Row]]: ...

    async def tables(self) -> list[str]:
        """Every table's name, oldest first, so that parents come before their children."""


class Database(Reader, Protocol):
    """`fetch` only reads, and sees only what is committed."""

    async def write(self, sql: str, /, **values: Value) -> list[Row]:
        """Run one statement and commit it durably."""

    def transaction(self, *, patient: bool = False) -> AbstractAsyncContextManager[Transaction]:
        """All or nothing. A patient one has no interaction to answer, and waits for locks."""

    def snapshot(self) -> AbstractAsyncContextManager[Transaction]:
        """A read-only view of one instant, which holds up no writer."""

    async def prepare(self) -> None:
        """Set the database up for serving, once it is known to be one that may be changed."""

    async def check_integrity(self) -> None: ...

    async def aclose(self) -> None: ...


def new_id() -> int:
    """Random, so that an old button never finds a newer record under a reused id."""
    return secrets.randbits(62) + 1
