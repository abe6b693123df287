"""The copies of the database that the bot makes for itself. They hold players' data, so none lasts.

A copy is made in a hidden folder, which a process that is killed leaves behind. Each folder is
locked while it is in use, so that the next process can tell an abandoned one and delete it.
"""

import logging
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

log = logging.getLogger(__name__)

_PREFIX, _COPY = ".hanoi-", "copy"
_KEPT_DAYS = 30


@contextmanager
def scratch_file(parent: Path) -> Iterator[Path]:
    """An empty file in a private folder under `parent`, which is deleted afterwards."""
    clear_abandoned(parent)
    with TemporaryDirectory(dir=parent, prefix=_PREFIX) as folder, _locked(Path(folder)):
        Path(folder, _COPY).touch(0o600)
        yield Path(folder, _COPY)


def clear_abandoned(parent: Path) -> None:
    for folder in parent.glob(f"{_PREFIX}{'?' * 8}"):
        with suppress(OSError, sqlite3.OperationalError):  # it is in use, or another user's
            if any(folder.rglob(_COPY)) and not folder.is_symlink():
                with _locked(folder):
                    pass
                shutil.rmtree(folder)
                log.info("Deleted %s, an unfinished copy of the database", folder)


def clear_expired(home: Path, now: int) -> None:
    """Delete the old ones among the upgrades' backups and the damaged files beside `home`."""
    ours = re.escape(home.name) + r"\.(format-\d+\.bak|damaged-\d+)(-wal|-shm|-journal)?"
    for file in home.parent.glob("*"):
        if re.fullmatch(ours, file.name) and not file.is_symlink():
            make_private(file)
            try:
                if now / 1000 - file.stat().st_mtime >= _KEPT_DAYS * 86_400:
                    file.unlink()
                    log.info("Deleted %s, which was kept for %d days", file, _KEPT_DAYS)
            except FileNotFoundError:
                pass  # another process was first
            except OSError as error:
                log.warning("Can't delete %s (%s). Delete it yourself.", file, error.strerror)


def make_private(file: Path) -> None:
    """Take away everyone else's access to the file, if there is one."""
    try:
        file.chmod(file.stat().st_mode & 0o700)
    except FileNotFoundError:
        pass
    except OSError as error:
        log.warning("Can't keep other users out of %s (%s). Check its owner.", file, error.strerror)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with the process that holds it."""
    with closing(sqlite3.connect(folder / "lock", timeout=0)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
