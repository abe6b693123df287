"""PostgreSQL. Queries use no session state, so a pooler may hand each to any session."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from typing import Any, Self

import asyncpg

from db.engine.database import (
    BATCH_ROWS,
    PATIENCE_SECONDS,
    OutcomeUnknown,
    Reader,
    Row,
    Snapshot,
    StoreUnavailable,
    Transaction,
    Value,
    has_committed,
    new_id,
)
from db.engine.postgres_connecting import CONNECTION_LOST, faults_explained, pool_for

_COLUMNS = """SELECT relname AS table_name, attname AS column_name
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped
    WHERE relkind = 'r' AND nspname = current_schema() ORDER BY pg_class.oid, attnum"""
# A colon starts a parameter only outside all the other alternatives.
_PARAMETERS = re.compile(
    r"""(?<![\w$])[eE]'(?:[^'\\]|\\.|'')*' | '[^']*' | "[^"]*"    # quotations
      | (?<![\w$])(?P<tag>\$\w*\$) .*? (?P=tag)
      | --[^\n]* | /\*.*?\*/                                     # comments
      | ::                                                       # a cast
      | :(?P<name>[^\W\d]\w*)""",
    re.VERBOSE | re.DOTALL,
)


@contextmanager
def _committing() -> Iterator[None]:
    """Any fault is an `OutcomeUnknown`, unless the server has said that it undid the write."""
    try:
        with faults_explained():
            yield
    except StoreUnavailable as fault:
        error = fault.__cause__
        # A FATAL error or a PANIC can follow the commit. So can a pooler's, of a lost connection.
        if getattr(error, "severity_en", "") == "ERROR" and not isinstance(error, CONNECTION_LOST):
            raise
        raise OutcomeUnknown(fault.condition, fault.remedy) from error


@lru_cache(maxsize=512)
def _with_numbered_parameters(sql: str) -> tuple[str, list[str]]:
    """`:name` parameters rewritten as `$1`, and their names in that order."""
    numbers: dict[str, int] = {}

    def numbered(found: re.Match[str]) -> str:
        name = found["name"]
        return f"${numbers.setdefault(name, len(numbers) + 1)}" if name else found[0]

    return _PARAMETERS.sub(numbered, sql), list(numbers)


class _Connection(Reader):
    columns_query = _COLUMNS

    def __init__(self, raw: "asyncpg.pool.PoolConnectionProxy[Any]", timeout: float | None) -> None:
        self.raw = raw
        self._timeout = timeout

    async def fetch(self, sql: str, /, **values: Value) -> list[Row]:
        query, names = _with_numbered_parameters(sql)
        rows = await self.raw.fetch(query, *(values[name] for name in names), timeout=self._timeout)
        return [dict(row) for row in rows]

    write = fetch

    async def execute(self, sql: str) -> None:
        await self.raw.execute(sql, timeout=self._timeout)

    async def run_many(self, sql: str, rows: Sequence[Mapping[str, Value]]) -> None:
        query, names = _with_numbered_parameters(sql)
        arguments = [[row[name] for name in names] for row in rows]
        await self.raw.executemany(query, arguments, timeout=self._timeout)

    async def lock(self, key: int) -> None:
        await self.fetch("SELECT pg_advisory_xact_lock(:key)", key=key)

    async def batches(self, sql: str, /, **values: Value) -> AsyncIterator[list[Row]]:
        cursor = f"batches_{new_id()}"  # asyncpg's own would leave a prepared statement behind
        await self.fetch(f"DECLARE {cursor} CURSOR FOR {sql}", **values)
        while rows := await self.fetch(f"FETCH {BATCH_ROWS} FROM {cursor}"):
            yield rows


class Postgres(Reader):
    columns_query = _COLUMNS

    def __init__(self, url: str, pool: "asyncpg.Pool[Any]") -> None:
        self.url, self.patience, self._pool = url, PATIENCE_SECONDS, pool

    @classmethod
    async def connect(cls, url: str) -> Self:
        return cls(url, await pool_for(url))

    @asynccontextmanager
    async def _borrowed(self, *, patient: bool = False) -> AsyncIterator[_Connection]:
        timeout = None if patient else self.patience
        with faults_explained():
            raw = await self._pool.acquire(timeout=timeout)
            try:
                yield _Connection(raw, timeout)
            except (OutcomeUnknown, asyncio.CancelledError, *CONNECTION_LOST):
                # Handing it back would wait for a server that may be frozen.
                with suppress(asyncpg.InterfaceError):
                    raw.terminate()
                raise
            finally:
                # The work is over by now, so a fault here mustn't pass for the work's.
                with suppress(asyncpg.PostgresError, *CONNECTION_LOST):
                    await self._pool.release(raw)

    async def fetch(self, sql: str, /, **values: Value) -> list[Row]:
        async with self._borrowed() as connection:
            return await connection.fetch(sql, **values)

    async def write(self, sql: str, /, **values: Value) -> list[Row]:
        async with self._borrowed() as connection:
            with _committing():
                rows = await connection.write(sql, **values)
        has_committed.set(True)
        return rows

    @asynccontextmanager
    async def transaction(self, *, patient: bool = False) -> AsyncIterator[Transaction]:
        async with self._borrowed(patient=patient) as connection:
            await connection.execute("BEGIN")
            try:
                yield connection
            except CONNECTION_LOST:
                raise  # closing the connection rolls it back
            except Exception:
                await connection.execute("ROLLBACK")
                raise
            with _committing():
                await connection.execute("COMMIT")
        has_committed.set(True)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Snapshot]:
        async with (
            self._borrowed(patient=True) as connection,
            connection.raw.transaction(isolation="repeatable_read", readonly=True),
        ):
            yield connection

    async def scrub(self, seconds: float = 0) -> bool:
        return True  # the files are the server's, whose vacuum decides how long old rows last

    async def prepare(self) -> None:
        """The server's own settings apply."""

    async def check_integrity(self) -> None:
        """The server checks pages as it reads them."""

    async def aclose(self) -> None:
        await self._pool.close()
