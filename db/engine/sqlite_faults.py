"""SQLite's errors, as faults that a host can act on."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from db.engine.database import StoreDamaged, StoreUnavailable

LOCKED = ("locked", "Close any other program that has it open.")
DAMAGED = ("damaged", "It was left as it is. Load a backup with `hanoi-bot restore`.")
FAILING = ("on a disk that is failing or full", "Check the disk.")
OUT_OF_REACH = ("out of reach", "Check that its folder exists and is writable.")
_FAULTS = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_FULL: ("full", "Free some space on its disk."),
    sqlite3.SQLITE_READONLY: ("read-only", "Let the bot write to the file and its folder."),
    sqlite3.SQLITE_IOERR: FAILING,
    sqlite3.SQLITE_CANTOPEN: OUT_OF_REACH,
}


def code_of(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # without the extended part


@contextmanager
def faults_explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise StoreDamaged(*DAMAGED) from error
        if fault := _FAULTS.get(code_of(error)):
            raise StoreUnavailable(*fault) from error
        raise
