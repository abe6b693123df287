"""The files that the bot makes are private, and lose whoever is deleted."""

import asyncio
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest

from db import players
from db.engine import schema
from db.engine.backups import backup, restore
from db.engine.opening import connected, opened, sqlite_path, tidy_files

DAY = 86_400_000
on_sqlite = pytest.mark.only("sqlite")


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temporary"))
    usual = os.umask(0o022)
    yield
    os.umask(usual)


def in_days(days):
    return round(time.time() * 1000 + days * DAY)


def modes():
    return {file.name: file.stat().st_mode & 0o777 for file in Path().glob("hanoi.db*")}


def holding(text):
    """The files that hold the text. A new process looks, as closing one here would unlock it."""
    found = subprocess.run(["grep", "-rlF", text, "."], capture_output=True, text=True)
    return {Path(line).name for line in found.stdout.splitlines()}


async def store(database):
    await players.set_language(database, 1, "Zebedee")


async def delete(database):
    await database.write("DELETE FROM players WHERE user_id = 1")


@contextmanager
def a_read_open(url):
    with closing(sqlite3.connect(sqlite_path(url))) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM players").fetchall()
        yield


def in_another_process(url, seconds):
    """Deletes, prints what `scrub` says, and ends as abruptly as a killed process."""
    script = f"""if True:
        import asyncio, os
        from db.engine.opening import connected
        async def main():
            async with connected({url!r}) as database:
                await database.write("DELETE FROM players WHERE user_id = 1")
                print(await database.scrub({seconds}), flush=True)
                os._exit(0)
        asyncio.run(main())"""
    options = {"cwd": Path(__file__).parents[2], "text": True}
    return subprocess.check_output([sys.executable, "-c", script], **options).strip()


@on_sqlite
async def test_a_new_database_is_private_from_the_start(url):
    async with connected(url):
        assert modes() == {"hanoi.db": 0o600}


@on_sqlite
@pytest.mark.parametrize("name", ["hanoi.db", "link.db"])
async def test_an_existing_database_is_made_private(url, name):
    Path("link.db").symlink_to("hanoi.db")
    with closing(sqlite3.connect("hanoi.db")) as earlier:
        earlier.execute("PRAGMA journal_mode = WAL")
        earlier.execute("PRAGMA user_version = 0")
        assert list(modes().values()) == [0o644] * 3
        async with opened(f"sqlite:///{name}"):
            assert modes() == dict.fromkeys(["hanoi.db", "hanoi.db-wal", "hanoi.db-shm"], 0o600)


@on_sqlite
async def test_a_file_that_cannot_be_made_private_is_reported(url, monkeypatch, caplog):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(Path, "chmod", refuse)
    async with opened(url) as database:
        await store(database)
    assert "Can't keep other users out of" in caplog.text


async def test_an_upgrades_backup_is_private_and_lasts_30_days(url):
    async with connected(url) as database:
        await schema.migrate(database, 16)
        await store(database)
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "SELECT 1"])
        async with opened(url) as database:
            await delete(database)
            assert await database.scrub()
            await tidy_files(database, in_days(29.9))
            assert holding("Zebedee") == {"hanoi.db.format-16.bak"}
            assert set(modes().values()) == {0o600}
            await tidy_files(database, in_days(30.1))
            assert holding("Zebedee") == set()


@on_sqlite
async def test_a_damaged_file_is_private_and_lasts_30_days_from_being_set_aside(url):
    async with opened("sqlite:///source.db"):
        await backup("sqlite:///source.db", Path("copy.db"))
    Path("hanoi.db").write_text("Zebedee" * 1000)
    os.utime("hanoi.db", (1, 1))
    aside = await restore(url, Path("copy.db"), overwrite=True)
    assert modes()[aside.name] == 0o600
    async with opened(url) as database:
        await tidy_files(database, in_days(29.9))
        assert holding("Zebedee") == {aside.name}
        await tidy_files(database, in_days(30.1))
        assert holding("Zebedee") == set()


async def test_only_the_bots_own_files_are_tidied(database):
    ours = ["hanoi.db.damaged-12", "hanoi.db.damaged-12-wal", "hanoi.db.format-4.bak"]
    theirs = ["hanoi.db.bak", "hanoi.db.format-4.bak.keep", "hanoi.db.damaged-notes"]
    for name in ours + theirs:
        Path(name).write_text("Zebedee")
    await tidy_files(database, in_days(1))
    assert {name for name, mode in modes().items() if mode != 0o600} == set(theirs)
    await tidy_files(database, in_days(31))
    assert holding("Zebedee") == set(theirs)


@pytest.mark.parametrize("folder", [".", "temporary"])
async def test_a_killed_backups_or_restores_copy_is_tidied(database, folder):
    (copy := Path(folder, ".hanoi-abcd1234", "copy")).parent.mkdir()
    copy.write_text("Zebedee")
    await tidy_files(database, in_days(0))
    assert holding("Zebedee") == set()


@on_sqlite
async def test_scrubbing_outlasts_a_read_and_holds_up_no_write(database, url):
    await store(database)
    with a_read_open(url):
        await delete(database)
        assert not await database.scrub(0.1)
        await players.set_style(database, 2, "text")
        assert holding("Zebedee") == {"hanoi.db-wal"}
    async with asyncio.timeout(20):
        while holding("Zebedee"):
            await asyncio.sleep(0.02)


@on_sqlite
async def test_scrub_waits_for_as_long_as_it_is_asked(database, url):
    await store(database)
    with a_read_open(url):
        await delete(database)
        scrubbing = asyncio.create_task(database.scrub(20))
        assert not await database.scrub(0.1) and not scrubbing.done()
    assert await scrubbing and holding("Zebedee") == set()


@on_sqlite
async def test_a_scrub_that_meets_a_lock_fails_no_deletion_and_is_finished_later(database, url):
    await store(database)
    await delete(database)
    database.patience = 0.05
    with closing(sqlite3.connect(sqlite_path(url))) as other:
        other.execute("BEGIN IMMEDIATE")
        assert not await database.scrub()
    assert await database.scrub(20) and holding("Zebedee") == set()


@on_sqlite
async def test_a_scrub_that_arrives_just_behind_a_write(database):
    assert (await asyncio.gather(store(database), database.scrub(20)))[1]


@on_sqlite
async def test_another_process_scrubs_while_the_bot_runs(database, url):
    await store(database)
    assert in_another_process(url, 20) == "True" and holding("Zebedee") == set()


@on_sqlite
@pytest.mark.parametrize("finisher", ["the chore", "a restart"])
async def test_a_scrub_that_a_process_left_undone_is_finished(database, url, finisher):
    await store(database)
    with a_read_open(url):
        assert in_another_process(url, 0) == "False"
    assert holding("Zebedee")
    if finisher == "the chore":
        await tidy_files(database, in_days(0))
        assert holding("Zebedee") == set()
    else:
        async with opened(url):
            assert holding("Zebedee") == set()


@on_sqlite
async def test_no_scrap_of_a_deleted_row_is_left_in_a_pages_spare_room(database):
    random = Random(1)
    names = [{"name": f"Zebedee{random.getrandbits(60)}."} for _ in range(5000)]
    gone = random.sample(names, 2500)
    async with database.transaction() as transaction:
        await transaction.execute("CREATE TABLE notes (name TEXT PRIMARY KEY)")
        await transaction.run_many("INSERT INTO notes (name) VALUES (:name)", names)
        await transaction.run_many("DELETE FROM notes WHERE name = :name", gone)
    assert await database.scrub(20)
    assert holding("\n".join(row["name"] for row in gone)) == set()


@on_sqlite
async def test_a_large_file_is_rewritten_by_the_hourly_chore_and_only_once(database, monkeypatch):
    monkeypatch.setattr("db.engine.sqlite._MOST_PAGES_REWRITTEN", 1)
    statements = []
    database._writer.connection.set_trace_callback(statements.append)
    await store(database)
    await delete(database)
    assert not await database.scrub() and holding("Zebedee") == set()
    assert statements and "VACUUM" not in statements
    for _ in range(2):
        await tidy_files(database, 0)
        assert statements.count("VACUUM") == 1
