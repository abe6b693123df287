"""SQLite: one writer, and several readers so that a slow query holds up no other."""

import asyncio
import math
import os
import sqlite3
import threading
from collections.abc import AsyncIterator
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    asynccontextmanager,
    closing,
    suppress,
)
from functools import partial
from pathlib import Path
from typing import Self

import aiosqlite

from db.engine.database import (
    BATCH_ROWS,
    PATIENCE_SECONDS,
    Reader,
    Row,
    Snapshot,
    StoreDamaged,
    StoreError,
    StoreUnavailable,
    Transaction,
    Value,
)
from db.engine.scratch import make_private
from db.engine.sqlite_faults import DAMAGED, OUT_OF_REACH, faults_explained
from db.engine.sqlite_writer import COLUMNS, SharedWriter

_READERS = 4
_LONG_WAIT_SECONDS = 60
_PAGES_AT_A_TIME = 4096
_FIRST_SCRUB_WAIT_SECONDS, _LONGEST_SCRUB_WAIT_SECONDS = 0.05, 2
_MOST_PAGES_REWRITTEN = 4096  # 16 MB. Moves wait for a rewrite, so a larger file has one an hour


class _Reader(Reader):
    columns_query = COLUMNS

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.raw = connection
        self.raw.row_factory = sqlite3.Row

    @classmethod
    async def open(cls, stack: AsyncExitStack, path: Path) -> Self:
        opening = aiosqlite.connect(path, timeout=PATIENCE_SECONDS, isolation_level=None)
        reader = cls(await stack.enter_async_context(opening))
        await reader.fetch("PRAGMA query_only = ON")
        return reader

    async def fetch(self, sql: str, /, **values: Value) -> list[Row]:
        return [dict(row) for row in await self.raw.execute_fetchall(sql, values)]

    async def batches(self, sql: str, /, **values: Value) -> AsyncIterator[list[Row]]:
        cursor = await self.raw.execute(sql, values)
        while rows := await cursor.fetchmany(BATCH_ROWS):
            yield [dict(row) for row in rows]


class SQLite(Reader):
    columns_query = COLUMNS

    def __init__(
        self, path: Path, writer: SharedWriter, readers: list[_Reader], closing: AsyncExitStack
    ) -> None:
        self.url, self.patience = f"sqlite:///{path.absolute()}", PATIENCE_SECONDS
        self._path, self._writer, self._closing = path, writer, closing
        self._idle, self._vacancies = readers, asyncio.Semaphore(len(readers))
        self._scrub_turn, self._owes_rewrite = asyncio.Lock(), False
        self._scrubbing: asyncio.Task[None] | None = None

    @classmethod
    async def connect(cls, path: Path) -> Self:
        if sqlite3.sqlite_version_info < (3, 35):
            raise StoreError(f"SQLite {sqlite3.sqlite_version} is too old. Install 3.35 or later.")
        # Checked first, because a failed aiosqlite.connect can print a traceback from its thread.
        if path.is_dir() or not (os.access(path, os.R_OK) or os.access(path.parent, os.W_OK)):
            raise StoreUnavailable(*OUT_OF_REACH)
        with suppress(OSError):  # it exists, or SQLite will say what is wrong
            path.resolve().touch(0o600, exist_ok=False)  # its -wal and -shm take after it
        async with AsyncExitStack() as stack:
            with faults_explained():
                writer = SharedWriter(path)
                stack.push_async_callback(writer.aclose)
                await writer.configure(PATIENCE_SECONDS)
                readers = [await _Reader.open(stack, path) for _ in range(_READERS)]
            return cls(path, writer, readers, stack.pop_all())

    async def fetch(self, sql: str, /, **values: Value) -> list[Row]:
        async with self._vacancies:
            reader = self._idle.pop()  # the last one used, whose cache is warm
            try:
                with faults_explained():
                    return await reader.fetch(sql, **values)
            finally:
                self._idle.append(reader)

    async def write(self, sql: str, /, **values: Value) -> list[Row]:
        async with self.transaction() as transaction:
            return await transaction.write(sql, **values)

    def transaction(self, *, patient: bool = False) -> AbstractAsyncContextManager[Transaction]:
        return self._writer.transaction(_LONG_WAIT_SECONDS if patient else self.patience)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Snapshot]:
        async with AsyncExitStack() as stack:
            with faults_explained():
                reader = await _Reader.open(stack, self._path)
                await reader.fetch("BEGIN")
                yield reader

    async def prepare(self) -> None:
        for suffix in ("", "-wal", "-shm"):
            make_private(Path(f"{self._path.resolve()}{suffix}"))
        await self._writer.pragma("journal_mode = WAL", self.patience)
        await self.finish_scrubbing()  # the last process may have been killed before it could

    async def scrub(self, seconds: float = 0) -> bool:
        """Empty the log, and rewrite the file, whose spare room keeps scraps of old rows."""
        self._owes_rewrite = True
        return await self._scrub(seconds, _MOST_PAGES_REWRITTEN)

    async def finish_scrubbing(self) -> bool:
        """Do what any process's `scrub` has left undone, however large the file is."""
        return await self._scrub(0, math.inf)

    async def _scrub(self, seconds: float, most_pages: float) -> bool:
        if await self._try_to_scrub(most_pages):
            return True
        if not self._scrubbing or self._scrubbing.done():
            self._scrubbing = asyncio.create_task(self._keep_scrubbing())
        done, _ = await asyncio.wait([self._scrubbing], timeout=seconds)
        return bool(done) and not self._scrubbing.cancelled()

    async def _keep_scrubbing(self) -> None:
        wait = _FIRST_SCRUB_WAIT_SECONDS
        while not await self._try_to_scrub(_MOST_PAGES_REWRITTEN):
            await asyncio.sleep(wait)
            wait = min(2 * wait, _LONGEST_SCRUB_WAIT_SECONDS)

    async def _try_to_scrub(self, most_pages: float) -> bool:
        pragma, is_rewritten = partial(self._writer.pragma, patience=self.patience), False
        async with self._scrub_turn:
            with suppress(StoreUnavailable):
                if self._owes_rewrite:  # noted in the file's header, where any process finds it
                    await pragma("user_version = 1")
                    self._owes_rewrite = False
                [(is_owed,)], [(pages,)] = await pragma("user_version"), await pragma("page_count")
                if is_owed and pages <= most_pages:
                    await self._writer.between_transactions("VACUUM", self.patience)
                    await pragma("user_version = 0")
                is_rewritten = not is_owed or pages <= most_pages
            with suppress(StoreUnavailable):
                # It doesn't wait for a reader, since every move would have to wait with it.
                [outcome] = await pragma("wal_checkpoint(TRUNCATE)")
                return not outcome["busy"] and is_rewritten
            return False

    async def check_integrity(self) -> None:
        if await self.fetch("PRAGMA integrity_check(1)") != [{"integrity_check": "ok"}]:
            raise StoreDamaged(*DAMAGED)

    async def aclose(self) -> None:
        async with self._scrub_turn:
            if self._scrubbing:
                self._scrubbing.cancel()
        await self._closing.aclose()

    async def copy_pages(self, path: Path) -> None:
        """Copy the file with SQLite's own backup, which is many times as fast as copying rows."""
        abandoned = threading.Event()

        def stop_if_abandoned(*_: int) -> None:
            if abandoned.is_set():
                raise InterruptedError

        def copy() -> None:
            with closing(sqlite3.connect(self._path)) as live, closing(sqlite3.connect(path)) as to:
                # Without a read under way, each of the bot's writes would restart the copy.
                live.execute("BEGIN").execute(COLUMNS).fetchall()
                live.backup(to, pages=_PAGES_AT_A_TIME, progress=stop_if_abandoned)
                to.execute("PRAGMA journal_mode = DELETE")  # so that it stays a single file

        copying = asyncio.ensure_future(asyncio.to_thread(copy))
        try:
            with faults_explained():
                await asyncio.shield(copying)
        finally:
            abandoned.set()
            await asyncio.gather(copying, return_exceptions=True)
