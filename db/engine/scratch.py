"""Hidden folders for a copy of the database that is still being made.

A process that is killed leaves its folder behind, with players' data in it. Each folder is locked
while it is in use, so that the next process can tell an abandoned one and delete it.
"""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

log = logging.getLogger(__name__)

_PREFIX, _COPY = ".hanoi-", "copy"


@contextmanager
def scratch_file(parent: Path) -> Iterator[Path]:
    """A path for a file in a private folder under `parent`, which is deleted afterwards."""
    clear_abandoned(parent)
    with TemporaryDirectory(dir=parent, prefix=_PREFIX) as folder, _locked(Path(folder)):
        yield Path(folder, _COPY)


def clear_abandoned(parent: Path) -> None:
    for folder in parent.glob(f"{_PREFIX}{'?' * 8}"):
        with suppress(OSError, sqlite3.OperationalError):  # it is in use, or another user's
            if any(folder.rglob(_COPY)) and not folder.is_symlink():
                with _locked(folder):
                    pass
                shutil.rmtree(folder)
                log.info("Deleted %s, an unfinished copy of the database", folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with the process that holds it."""
    with closing(sqlite3.connect(folder / "lock", timeout=0)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
