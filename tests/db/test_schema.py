import asyncio
import hashlib
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from db import players
from db.engine import schema
from db.engine.database import StoreError, StoreUnavailable
from db.engine.opening import connected, opened, sqlite_path

LATEST = len(schema.MIGRATIONS)


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def version(url):
    async with connected(url) as database, database.snapshot() as snapshot:
        return await schema.version(snapshot)


def test_a_released_migration_never_changes():
    """To change the schema, add a file. Add its digest when it is released."""
    digests = [hashlib.sha256(text.encode()).hexdigest()[:8] for text in schema.MIGRATIONS]
    assert (
        " ".join(digests[:16])
        == "b0a398ae 1d614ba9 4003ba26 d8ea323b 3dde8df4 5401f0a5 6eec19ad 4c97938f bf7bd0d4"
        " 8e15f0aa 73f9dbf9 0e1114e0 d6569f46 ac7dec81 f822853b aa6b6d8d"
    )


@pytest.mark.only("sqlite")
async def test_sqlite_is_durable(database):
    pragma = database._writer.connection.execute
    assert [pragma(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")] == [
        "wal",
        2,
    ]


@pytest.mark.parametrize("old", range(1, LATEST))
async def test_an_older_database_is_copied_and_then_migrated_whole(url, tmp_path, old):
    async with connected(url) as database:
        await schema.migrate(database, old)
        await players.set_style(database, 1, "text")
    async with opened(url) as database:
        assert (await players.preferences_of(database, 1)).prefers_text
    copy = f"sqlite:///{tmp_path / f'hanoi.db.format-{old}.bak'}"
    assert (await version(url), await version(copy)) == (LATEST, old)
    async with connected(copy) as database:
        assert await database.fetch("SELECT style FROM players") == [{"style": "text"}]


async def test_a_failed_migration_leaves_nothing_behind(database, url, monkeypatch):
    broken = "CREATE TABLE half (a INTEGER); SELECT * FROM nowhere"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, broken])
    with pytest.raises(Exception, match="nowhere"):
        await schema.migrate(database)
    async with database.snapshot() as snapshot:
        assert "half" not in await snapshot.tables() and await schema.version(snapshot) == LATEST


async def test_an_upgrade_that_keeps_being_cut_off_leaves_one_backup(url, tmp_path, monkeypatch):
    async with connected(url) as database:
        await schema.migrate(database, 4)
    whole = schema.MIGRATIONS
    for reached in (6, 8):
        monkeypatch.setattr(schema, "MIGRATIONS", [*whole[:reached], "SELECT * FROM nowhere"])
        with pytest.raises(Exception, match="nowhere"):
            async with opened(url):
                pass
    monkeypatch.setattr(schema, "MIGRATIONS", whole)
    async with opened(url):
        assert [path.name for path in tmp_path.glob("*.bak")] == ["hanoi.db.format-4.bak"]


async def test_bots_that_upgrade_together_back_up_the_old_format_once(url, tmp_path, caplog):
    async def open_it():
        async with opened(url):
            pass

    async with connected(url) as database:
        await database.prepare()
        await schema.migrate(database, 4)
    with caplog.at_level("INFO"):
        await asyncio.gather(*(open_it() for _ in range(4)))
    assert caplog.text.count("before migrating") == 1
    assert await version(f"sqlite:///{tmp_path}/hanoi.db.format-4.bak") == 4


async def test_a_killed_backups_copy_is_cleared_at_start_up_but_not_a_running_ones(url, tmp_path):
    script = (
        "import pathlib, sys; from db.engine.scratch import scratch_file\n"
        "with scratch_file(pathlib.Path()) as file:\n"
        "    file.write_text('data'); print(file, flush=True); sys.stdin.read()"
    )
    (notes := tmp_path / ".hanoi-my_notes").mkdir()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as backup:
        copy = tmp_path / backup.stdout.readline().strip()
        async with opened(url):
            assert copy.read_text() == "data"
        backup.kill()
    async with opened(url):
        assert list(tmp_path.glob(".hanoi-*")) == [notes]


async def test_a_migration_may_quote_what_looks_like_sql(database, monkeypatch):
    quoting = """-- A comment; with a semicolon
        CREATE TABLE notes (text TEXT);  -- and one that isn't closed
        INSERT INTO notes (text) VALUES ('a; b -- c :d');
        -- The end."""
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, quoting])
    await schema.migrate(database)
    assert await database.fetch("SELECT text FROM notes") == [{"text": "a; b -- c :d"}]


async def test_a_database_from_a_newer_release_is_refused_untouched(url):
    async with opened(url) as database:
        await database.write("UPDATE schema_version SET version = 99")
    path = sqlite_path(url)
    before = path and path.read_bytes()
    with pytest.raises(StoreError, match="newer release"):
        async with opened(url):
            pass
    assert (path and path.read_bytes()) == before


async def test_bots_that_start_together_migrate_once(url):
    async def open_it():
        async with opened(url) as database:
            return await database.fetch("SELECT version FROM schema_version")

    assert await asyncio.gather(*(open_it() for _ in range(4))) == [[{"version": LATEST}]] * 4


async def test_a_corrupt_file_is_never_replaced(tmp_path):
    path = tmp_path / "hanoi.db"
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(StoreUnavailable, match="damaged"):
        async with opened(f"sqlite:///{path}"):
            pass
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"not a database" * 100


async def test_another_programs_database_is_refused_untouched(tmp_path):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as other:
        other.execute("CREATE TABLE players (nickname TEXT)")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="another program"):
        async with opened(f"sqlite:///{path}"):
            pass
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ("hanoi.db", "must look like"),
        ("mysql://localhost/hanoi", "must look like"),
        ("sqlite:///:memory:", "must look like"),
        ("sqlite:///no/such/folder.db", "folder exists"),
        ("postgresql://ann:se/cret@localhost/hanoi", "percent-encoded"),
    ],
)
async def test_a_bad_url_says_what_to_write(bad, words):
    with pytest.raises(StoreError, match=words):
        async with opened(bad):
            pass


async def test_a_server_that_has_scores_but_was_never_noted_is_noted_now(url):
    async with connected(url) as database:
        await schema.migrate(database, 4)
        await database.write("INSERT INTO scores VALUES (777, 'trivia', 'all', 1, -1, 0, 0)")
        await schema.migrate(database)
        assert await database.fetch("SELECT guild_id FROM servers") == [{"guild_id": 777}]
