"""Opens the database that a URL names, and looks after the files around it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from tempfile import gettempdir

from db.engine import schema
from db.engine.copying import copy_to_file
from db.engine.database import Database, StoreError
from db.engine.scratch import clear_abandoned, clear_expired
from db.engine.sqlite import SQLite

log = logging.getLogger(__name__)


def sqlite_path(url: str) -> Path | None:
    """The file that a SQLite URL names, or None for a PostgreSQL one."""
    if url.startswith(("postgresql://", "postgres://")):
        return None
    path = url.removeprefix("sqlite:///")
    if path in (url, "", ":memory:"):
        raise StoreError("DATABASE_URL must look like sqlite:///hanoi.db or postgresql://…")
    return Path(path).expanduser()


@asynccontextmanager
async def connected(url: str) -> AsyncIterator[Database]:
    """Connects without creating tables or migrating, and closes afterwards."""
    database: Database
    if path := sqlite_path(url):
        database = await SQLite.connect(path)
    else:
        try:
            from db.engine.postgres import Postgres
        except ImportError:
            raise StoreError('PostgreSQL needs its extra: pip install ".[postgres]"') from None
        database = await Postgres.connect(url)
    async with aclosing(database):
        yield database


@asynccontextmanager
async def opened(url: str) -> AsyncIterator[Database]:
    """The database, created or brought up to date. An older one is backed up first."""
    home = _home(url)

    async def back_up(version: int) -> None:
        copy = Path(f"{home}.format-{version}.bak")
        await copy_to_file(database, copy)
        log.info("Copied the database to %s before migrating it", copy)

    async with connected(url) as database:
        await schema.version(database)  # refuses another program's, before anything is changed
        clear_abandoned(home.parent)
        await database.prepare()
        await schema.migrate(database, before_upgrading=back_up)
        yield database


async def tidy_files(database: Database, now: int) -> None:
    """A chore, which sees that no file of the bot's making keeps deleted data for long."""
    home = _home(database.url)
    await asyncio.to_thread(clear_expired, home, now)
    for folder in (home.parent, Path(gettempdir())):  # a restore works in the second
        await asyncio.to_thread(clear_abandoned, folder)
    if isinstance(database, SQLite):
        await database.finish_scrubbing()


def _home(url: str) -> Path:
    """The path that the database's copies are named after."""
    return sqlite_path(url) or Path("hanoi.db")
