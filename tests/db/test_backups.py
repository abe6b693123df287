import asyncio

import pytest

from db import players
from db.engine import schema
from db.engine.backups import backup, restore
from db.engine.database import StoreError
from db.engine.opening import connected, opened, sqlite_path
from tests.cogs.activity import contents
from tests.db.support import ANN, start, win


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.db"


@pytest.fixture
async def saved(file, tmp_path):
    """A backup of a SQLite database, and what is in it."""
    source = f"sqlite:///{tmp_path / 'source.db'}"
    async with opened(source) as database:
        await win(database)
        await backup(source, file)
        return await contents(database)


async def test_a_backup_taken_during_play_is_consistent(database, url, file):
    await win(database)
    crowd = [win(database, ANN._replace(user_id=number), discs=2) for number in range(2, 22)]
    await asyncio.gather(backup(url, file), *crowd)
    async with connected(f"sqlite:///{file}") as copy:
        tables = await contents(copy)
    winners = {game["user_id"] for game in tables["games"] if game["status"] == "won"}
    assert winners == {score["user_id"] for score in tables["scores"]} >= {ANN.user_id}
    assert {game["id"] for game in tables["games"]} == {step["game_id"] for step in tables["steps"]}
    assert file.stat().st_mode & 0o077 == 0


async def test_restore_never_overwrites_without_being_told_to(database, url, file, saved):
    await start(database, discs=5)
    before, backed_up = await contents(database), file.read_bytes()
    with pytest.raises(StoreError, match="--overwrite"):
        await restore(url, file)
    assert await contents(database) == before
    await restore(url, file, overwrite=True)
    assert await contents(database) == saved and file.read_bytes() == backed_up


async def test_backup_never_overwrites_without_being_told_to(database, url, file):
    file.write_text("mine")
    with pytest.raises(StoreError, match="--overwrite"):
        await backup(url, file)
    assert file.read_text() == "mine"
    await backup(url, file, overwrite=True)
    assert file.read_bytes().startswith(b"SQLite")


async def test_an_older_backup_is_migrated_on_the_way_in(url, file):
    async with connected(f"sqlite:///{file}") as old:
        await schema.migrate(old, 1)
        await players.set_style(old, 1, "text")
    before = file.read_bytes()
    await restore(url, file)
    async with connected(url) as database:
        assert (
            await players.preferences_of(database, 1)
        ).prefers_text and file.read_bytes() == before


@pytest.mark.parametrize(
    "damage", [lambda data: b"hello", lambda data: data[:-9000], lambda _: b""]
)
async def test_a_damaged_backup_changes_nothing(database, url, file, saved, damage):
    await start(database)
    before = await contents(database)
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(StoreError, match=r"damaged|holds nothing"):
        await restore(url, file, overwrite=True)
    assert await contents(database) == before


@pytest.mark.only("sqlite")
async def test_a_damaged_database_is_set_aside_and_never_replaced(url, file, saved):
    sqlite_path(url).write_bytes(b"garbage" * 1000)
    with pytest.raises(StoreError, match="--overwrite"):
        await restore(url, file)
    assert (await restore(url, file, overwrite=True)).read_bytes() == b"garbage" * 1000
    async with opened(url) as database:
        assert await contents(database) == saved


@pytest.mark.only("sqlite")
async def test_mistaken_paths(url, file):
    with pytest.raises(StoreError, match="no database at"):
        await backup(url, file)
    with pytest.raises(StoreError, match="no backup at"):
        await restore(url, file)
    async with opened(url):
        with pytest.raises(StoreError, match="is the live database"):
            await backup(url, sqlite_path(url), overwrite=True)
        with pytest.raises(StoreError, match="Can't write"):
            await backup(url, file / "nested.db")
