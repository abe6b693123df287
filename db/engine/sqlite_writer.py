"""SQLite's one writer, whose commits are shared.

A statement takes microseconds and a commit waits for the disk. So statements run on the event
loop, each transaction as a savepoint, and only the commit goes to a thread. The commit queues like
any writer, so everyone ahead of it in the queue is stored by one flush.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeVar

from db.engine.database import (
    OutcomeUnknown,
    Reader,
    Row,
    StoreUnavailable,
    Transaction,
    Value,
    has_committed,
)
from db.engine.sqlite_faults import FAILING, LOCKED, code_of, faults_explained

T = TypeVar("T")

# Virtual tables have no root page, and reading another program's could need its extensions.
COLUMNS = """SELECT t.name AS table_name, c.name AS column_name
    FROM sqlite_master AS t, pragma_table_info(t.name) AS c
    WHERE t.type = 'table' AND t.rootpage > 0 AND t.name NOT LIKE 'sqlite%'
    ORDER BY t.rowid, c.cid"""
_RETRY_SECONDS = 0.02
# After any other, the log may hold the whole commit, which SQLite would then recover.
_FAULTS_BEFORE_A_COMMIT = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CONSTRAINT)
_PRAGMAS = (
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",  # or some builds leave deleted players' data in the file
    "temp_store = MEMORY",  # for the savepoints' journal
)


class _Statements(Reader):
    columns_query = COLUMNS

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    async def fetch(self, sql: str, /, **values: Value) -> list[Row]:
        return [dict(row) for row in self._connection.execute(sql, values)]

    write = fetch

    async def execute(self, sql: str) -> None:
        # `executescript` would commit first.
        statement = ""
        for part in sql.split(";"):
            statement += f"{part};"
            if sqlite3.complete_statement(statement):
                self._connection.execute(statement)
                statement = ""
        self._connection.execute(statement)  # a last comment, or a quote that was never closed

    async def run_many(self, sql: str, rows: Sequence[Mapping[str, Value]]) -> None:
        self._connection.executemany(sql, rows)

    async def lock(self, key: int) -> None:
        """Nothing to do: a SQLite transaction already excludes every other writer."""


class _WritersLock:
    """A lock that wakes all who wait, as a transaction seldom pauses once it has its turn.

    `asyncio.Lock` lets one through in each round of the event loop, so on a busy loop a queue that
    forms behind a commit grows for as long as the rush lasts.
    """

    def __init__(self) -> None:
        self._is_free = asyncio.Event()
        self._is_free.set()

    async def take(self, patience: float | None) -> None:
        if not self._is_free.is_set():
            async with asyncio.timeout(patience):
                while not self._is_free.is_set():
                    await self._is_free.wait()
        self._is_free.clear()

    def release(self) -> None:
        self._is_free.set()


class SharedWriter:
    def __init__(self, path: Path) -> None:
        # No timeout, because SQLite's own wait for a lock would hold up the event loop.
        self.connection = sqlite3.connect(
            path, timeout=0, isolation_level=None, check_same_thread=False
        )
        self.connection.row_factory = sqlite3.Row
        self._turn = _WritersLock()
        self._disk = ThreadPoolExecutor(1, "sqlite-commit")
        self._commit: asyncio.Task[None] | None = None

    async def configure(self, patience: float) -> None:
        for pragma in _PRAGMAS:
            await self.pragma(pragma, patience)

    @asynccontextmanager
    async def transaction(self, patience: float) -> AsyncIterator[Transaction]:
        commit = None
        try:
            async with self._taking_turn(patience):
                commit = await self._join_commit(patience)
                self.connection.execute("SAVEPOINT own")
                try:
                    yield _Statements(self.connection)
                    self.connection.execute("RELEASE own")
                except BaseException:
                    self._roll_back_this_transaction()
                    raise
        except Exception:
            if commit:  # even after a refusal, as the write that caused it must be readable
                await asyncio.wait([commit])
            raise
        await asyncio.shield(commit)
        has_committed.set(True)

    async def pragma(self, pragma: str, patience: float) -> list[sqlite3.Row]:
        return await self.between_transactions(f"PRAGMA {pragma}", patience)

    async def between_transactions(self, sql: str, patience: float) -> list[sqlite3.Row]:
        """Run a statement that no transaction may hold, off the event loop."""
        loop = asyncio.get_running_loop()
        while True:
            async with self._taking_turn(patience):
                if not self._commit:
                    return await _waiting_out_locks(
                        lambda: loop.run_in_executor(self._disk, self._run, sql), patience
                    )
            await asyncio.sleep(0)  # the commit may have yet to join the queue

    async def aclose(self) -> None:
        if self._commit:
            await asyncio.wait([self._commit])
        self._disk.shutdown()
        self.connection.close()

    @asynccontextmanager
    async def _taking_turn(self, patience: float | None) -> AsyncIterator[None]:
        try:
            await self._turn.take(patience)
        except TimeoutError:
            raise StoreUnavailable(*LOCKED) from None
        try:
            with faults_explained():
                yield
        finally:
            self._turn.release()

    async def _join_commit(self, patience: float) -> asyncio.Task[None]:
        if not self._commit:
            statements = _Statements(self.connection)
            await _waiting_out_locks(lambda: statements.execute("BEGIN IMMEDIATE"), patience)
            self._commit = asyncio.create_task(self._commit_in_turn())
        return self._commit

    def _roll_back_this_transaction(self) -> None:
        try:
            self.connection.execute("ROLLBACK TO own")
            self.connection.execute("RELEASE own")
        except sqlite3.Error:  # a full or failing disk undoes the others' work too
            self._commit = None
            self.connection.rollback()

    async def _commit_in_turn(self) -> None:
        async with self._taking_turn(patience=None):
            if self._commit is not asyncio.current_task():
                raise StoreUnavailable(*FAILING)
            self._commit = None
            await asyncio.get_running_loop().run_in_executor(self._disk, self._flush)

    def _run(self, sql: str) -> list[sqlite3.Row]:
        return self.connection.execute(sql).fetchall()

    def _flush(self) -> None:
        try:
            self.connection.commit()
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):
                self.connection.rollback()
            if code_of(error) in _FAULTS_BEFORE_A_COMMIT:
                raise
            raise OutcomeUnknown(*FAILING) from error


async def _waiting_out_locks(attempt: Callable[[], Awaitable[T]], seconds: float) -> T:
    """Try until another process lets go of the file."""
    for _ in range(int(seconds / _RETRY_SECONDS)):
        try:
            return await attempt()
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY:
                raise
        await asyncio.sleep(_RETRY_SECONDS)
    return await attempt()
