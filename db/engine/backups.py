"""Backing up to a SQLite file, and restoring from one."""

from pathlib import Path
from tempfile import gettempdir

from db.engine.copying import ROOMY_CACHE, copy_rows, copy_to_file, data_tables
from db.engine.database import StoreDamaged, StoreError, StoreUnavailable
from db.engine.opening import connected, opened, sqlite_path
from db.engine.scratch import make_private, scratch_file


async def backup(url: str, file: Path, *, overwrite: bool = False) -> None:
    """Write a consistent copy of the database, without holding up a bot that is running on it."""
    live = sqlite_path(url)
    if live and not live.is_file():
        raise StoreError(f"There is no database at {live}. Check DATABASE_URL.")
    if live and file.exists() and file.samefile(live):
        raise StoreError(f"{file} is the live database. Name another file.")
    if file.exists() and not overwrite:
        raise StoreError(f"{file} exists. Name another file, or add --overwrite.")
    async with connected(url) as database:
        await copy_to_file(database, file)


async def restore(url: str, file: Path, *, overwrite: bool = False) -> Path | None:
    """Load a backup in one transaction. Returns where any damaged database was set aside."""
    if not file.is_file():
        raise StoreError(f"There is no backup at {file}.")
    # An older backup is migrated as a copy, so that the file itself never changes.
    with scratch_file(Path(gettempdir())) as staged:
        try:
            async with connected(f"sqlite:///{file}") as saved:
                await saved.check_integrity()
                await copy_to_file(saved, staged)
        except StoreUnavailable as fault:
            raise StoreError(f"{file} is {fault.condition}, so nothing was restored.") from fault
        set_aside = await _set_aside_if_damaged(url, overwrite)
        async with (
            opened(f"sqlite:///{staged}") as current,
            current.snapshot() as source,
            opened(url) as database,
            database.transaction(patient=True) as target,
        ):
            if sqlite_path(url):
                await target.execute(ROOMY_CACHE)
            tables = await data_tables(source)
            for table in reversed(tables):
                if not overwrite and await target.fetch(f"SELECT 1 FROM {table} LIMIT 1"):
                    raise StoreError(
                        "The database already holds data. Add --overwrite to replace it."
                    )
                await target.write(f"DELETE FROM {table}")
            await copy_rows(source, target, tables)
    return set_aside


async def _set_aside_if_damaged(url: str, overwrite: bool) -> Path | None:
    if not (live := sqlite_path(url)):
        return None
    try:
        async with connected(url) as database:
            await database.check_integrity()
    except StoreDamaged as fault:
        if not overwrite:
            raise StoreError(f"{live} is damaged. Add --overwrite to set it aside.") from fault
        aside = Path(f"{live}.damaged-{live.stat().st_mtime_ns}")
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{live}{suffix}")).exists():
                make_private(part)
                part.touch()  # it is kept for a time, which starts now
                part.rename(f"{aside}{suffix}")
        return aside
    return None
