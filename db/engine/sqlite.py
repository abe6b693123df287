"""SQLite: one connection that writes, a transaction at a time, and one that reads."""

import asyncio
import os
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Self

import aiosqlite

from db.engine.database import (
    BATCH_ROWS,
    PATIENCE_SECONDS,
    Row,
    StoreError,
    StoreUnavailable,
    Transaction,
    Value,
)

_LONG_WAIT_SECONDS = 60
_RETRY_SECONDS = 0.02
_WRITER_PRAGMAS = (
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",  # or some builds leave deleted players' data in the file
    "busy_timeout = 0",  # `_retried_while_busy` waits instead
)
_LOCKED = ("locked", "Close any other program that has it open.")
_DAMAGED = ("damaged", "It was left as it is. Load a backup with `hanoi-bot restore`.")
_FAULTS = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_FULL: ("full", "Free some space on its disk."),
    sqlite3.SQLITE_READONLY: ("read-only", "Let the bot write to the file and its folder."),
    sqlite3.SQLITE_IOERR: ("on a disk that is failing or full", "Check the disk."),
    sqlite3.SQLITE_CANTOPEN: ("out of reach", "Check that its folder exists and is writable."),
}


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # without the extended part


@contextmanager
def _faults_explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if fault := _FAULTS.get(_code(error)):
            raise StoreUnavailable(*fault) from error
        raise


class _Connection:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.raw = connection
        self.raw.row_factory = sqlite3.Row

    async def fetch(self, sql: str, /, **values: Value) -> list[Row]:
        return [dict(row) for row in await self.raw.execute_fetchall(sql, values)]

    async def execute(self, sql: str) -> None:
        await self.fetch(sql)

    async def run_many(self, sql: str, rows: Sequence[Mapping[str, Value]]) -> None:
        await self.raw.executemany(sql, rows)

    async def lock(self, key: int) -> None:
        """Nothing to do: a SQLite transaction already excludes every other writer."""

    async def batches(self, sql: str) -> AsyncIterator[list[Row]]:
        async with self.raw.execute(sql) as cursor:
            while rows := await cursor.fetchmany(BATCH_ROWS):
                yield [dict(row) for row in rows]

    async def tables(self) -> list[str]:
        rows = await self.fetch(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
            " ORDER BY rowid"
        )
        return [row["name"] for row in rows]


class SQLite:
    def __init__(self, path: Path, writer: _Connection, reader: _Connection) -> None:
        self._path = path
        self._writer = writer
        self._reader = reader
        self._turn = asyncio.Lock()  # held while a transaction is open

    @classmethod
    async def connect(cls, path: Path) -> Self:
        if sqlite3.sqlite_version_info < (3, 35):
            raise StoreError(f"SQLite {sqlite3.sqlite_version} is too old. Install 3.35 or later.")
        # Checked first, because a failed aiosqlite.connect can print a traceback from its thread.
        if path.is_dir() or not (os.access(path, os.R_OK) or os.access(path.parent, os.W_OK)):
            raise StoreUnavailable(*_FAULTS[sqlite3.SQLITE_CANTOPEN])
        async with AsyncExitStack() as on_failure:
            writer = await _open(on_failure, path, *_WRITER_PRAGMAS)
            reader = await _open(on_failure, path, "query_only = ON")
            on_failure.pop_all()
        return cls(path, writer, reader)

    async def fetch(self, sql: str, /, **values: Value) -> list[Row]:
        with _faults_explained():
            return await self._reader.fetch(sql, **values)

    async def write(self, sql: str, /, **values: Value) -> list[Row]:
        async def attempt() -> list[Row]:
            # Single statements needn't wait for each other, only keep out of a transaction.
            if self._turn.locked():
                await self._take_turn(PATIENCE_SECONDS)
                self._turn.release()
            return await self._writer.fetch(sql, **values)

        with _faults_explained():
            return await _retried_while_busy(attempt, PATIENCE_SECONDS)

    @asynccontextmanager
    async def transaction(self, *, patient: bool = False) -> AsyncIterator[Transaction]:
        writer, seconds = self._writer, _LONG_WAIT_SECONDS if patient else PATIENCE_SECONDS
        with _faults_explained():
            await self._take_turn(seconds)
            try:
                await _retried_while_busy(lambda: writer.fetch("BEGIN IMMEDIATE"), seconds)
                yield writer
                await writer.raw.commit()
            except BaseException:
                await writer.raw.rollback()
                raise
            finally:
                self._turn.release()

    async def _take_turn(self, seconds: float) -> None:
        try:
            async with asyncio.timeout(seconds):
                await self._turn.acquire()
        except TimeoutError:
            raise StoreUnavailable(*_LOCKED) from None

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Transaction]:
        async with AsyncExitStack() as stack:
            connection = await _open(stack, self._path, "query_only = ON")
            with _faults_explained():
                await connection.fetch("BEGIN")
                yield connection

    async def prepare(self) -> None:
        await self.write("PRAGMA journal_mode = WAL")

    async def check_integrity(self) -> None:
        if await self.fetch("PRAGMA integrity_check(1)") != [{"integrity_check": "ok"}]:
            raise StoreUnavailable(*_DAMAGED)

    async def aclose(self) -> None:
        await self._reader.raw.close()
        await self._writer.raw.close()


async def _open(stack: AsyncExitStack, path: Path, *pragmas: str) -> _Connection:
    with _faults_explained():
        opening = aiosqlite.connect(path, timeout=PATIENCE_SECONDS, isolation_level=None)
        connection = _Connection(await stack.enter_async_context(opening))
        for pragma in pragmas:
            await connection.fetch(f"PRAGMA {pragma}")
    return connection


async def _retried_while_busy(
    attempt: Callable[[], Awaitable[list[Row]]], seconds: float
) -> list[Row]:
    """Wait out another process's lock. SQLite's own wait would add up over queued writes."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return await attempt()
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                raise
        await asyncio.sleep(_RETRY_SECONDS)
