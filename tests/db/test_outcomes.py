"""A write is said to have failed only when it is known not to be stored."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing
from unittest.mock import Mock

import asyncpg
import pytest

from db import players
from db.engine.database import OutcomeUnknown, StoreUnavailable
from db.engine.opening import connected, sqlite_path
from tests.db.servers import at_port, error_message, listening, relay

INSERT = "INSERT INTO players (user_id, style) VALUES (1, 'text')"


async def alone(database):
    await database.write(INSERT)


async def in_a_transaction(database):
    async with database.transaction() as transaction:
        await transaction.write(INSERT)


async def stored(database):
    return [row["user_id"] for row in await database.fetch("SELECT user_id FROM players")]


async def certainly_fails(write, condition):
    with pytest.raises(StoreUnavailable, match=condition) as fault:
        await write
    assert not isinstance(fault.value, OutcomeUnknown)


@asynccontextmanager
async def hanging_up_at(url, answer, last_words):
    """A connection on which the server's `answer` is replaced by its last words."""

    async def serve(reader, writer):
        def changed(data):
            if answer not in data:
                return data
            asyncio.get_running_loop().call_soon(writer.close)
            return last_words

        await relay(reader, writer, url, changed)

    async with (
        listening(serve) as port,
        connected(f"{at_port(url, port)}?sslmode=disable") as database,
    ):
        yield database


@pytest.mark.only("postgres")
@pytest.mark.parametrize(
    ("write", "answer"), [(alone, b"INSERT 0 1"), (in_a_transaction, b"COMMIT")]
)
@pytest.mark.parametrize(
    "last_words",
    [
        pytest.param(b"", id="crash"),
        pytest.param(error_message("FATAL", "57P01"), id="restart"),
        pytest.param(error_message("PANIC", "53100"), id="full disk"),
        pytest.param(error_message("FATAL", "57P01") + b"Z\0\0\0\5I", id="restart, passed on"),
        pytest.param(error_message("ERROR", "08P01") + b"Z\0\0\0\5I", id="pooler"),
    ],
)
async def test_a_server_that_goes_down_after_committing(database, url, write, answer, last_words):
    async with hanging_up_at(url, answer, last_words) as doomed:
        with pytest.raises(OutcomeUnknown):
            await write(doomed)
    assert await stored(database) == [1]


@pytest.mark.only("postgres")
async def test_a_server_that_goes_down_before_the_commit(database, url):
    async with hanging_up_at(url, b"INSERT 0 1", error_message("FATAL", "57P01")) as doomed:
        await certainly_fails(in_a_transaction(doomed), "out of reach")
    assert await stored(database) == []


@pytest.mark.only("postgres")
async def test_a_write_that_the_server_refuses_is_known_to_have_failed(database, url):
    async with connected(f"{url}?lock_timeout=10") as hasty, database.transaction() as holder:
        await holder.execute("LOCK TABLE players")
        await certainly_fails(alone(hasty), "busy")
    assert await stored(database) == []


@pytest.mark.only("postgres")
async def test_a_connection_that_asyncpg_has_lost_track_of(database, monkeypatch):
    with monkeypatch.context() as patched:
        lost = Mock(side_effect=asyncpg.InternalClientError("cannot switch to state 12"))
        patched.setattr(asyncpg.Connection, "_execute", lost)
        await certainly_fails(stored(database), "out of reach")
        await certainly_fails(in_a_transaction(database), "out of reach")
        with pytest.raises(OutcomeUnknown):
            await alone(database)
    assert await stored(database) == []


@pytest.mark.only("postgres")
@pytest.mark.parametrize("write", [alone, in_a_transaction])
async def test_a_connection_lost_after_the_answer_fails_nothing(database, monkeypatch, write):
    monkeypatch.setattr(asyncpg.Connection, "_reset", Mock(side_effect=ConnectionResetError))
    await write(database)
    assert await stored(database) == [1]


def sqlite_error(code):
    error = sqlite3.OperationalError("from a test")
    error.sqlite_errorcode = code
    return error


def spied_on(database, monkeypatch):
    real = database._writer.connection
    monkeypatch.setattr(database._writer, "connection", spy := Mock(wraps=real))
    return real, spy


@pytest.mark.only("sqlite")
@pytest.mark.parametrize(
    "code", [sqlite3.SQLITE_IOERR_FSYNC, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOMEM]
)
async def test_a_disk_that_fails_during_the_commit(database, monkeypatch, code):
    real, spy = spied_on(database, monkeypatch)

    def commit():
        real.commit()
        raise sqlite_error(code)

    spy.commit, spy.rollback.side_effect = commit, sqlite_error(sqlite3.SQLITE_READONLY)
    with pytest.raises(OutcomeUnknown):
        await alone(database)
    assert await stored(database) == [1]


@pytest.mark.only("sqlite")
async def test_a_disk_too_full_for_the_commit(database, monkeypatch):
    _, spy = spied_on(database, monkeypatch)
    spy.commit.side_effect = [sqlite_error(sqlite3.SQLITE_FULL)]
    await certainly_fails(alone(database), "full")
    monkeypatch.undo()
    await players.set_style(database, 2, "text")
    assert await stored(database) == [2]


@pytest.mark.only("sqlite")
@pytest.mark.parametrize("failing", ["RELEASE own", "ROLLBACK TO own"])
async def test_a_failed_write_is_not_stored_by_the_commit_it_shares(database, monkeypatch, failing):
    real, spy = spied_on(database, monkeypatch)

    def execute(sql, *values):
        if sql in (failing, "SELECT 'fault'"):
            raise sqlite_error(sqlite3.SQLITE_IOERR)
        return real.execute(sql, *values)

    async def write():
        async with database.transaction() as transaction:
            await transaction.write(INSERT)
            if failing == "ROLLBACK TO own":
                await transaction.fetch("SELECT 'fault'")

    spy.execute = execute
    await certainly_fails(write(), "failing")
    assert await stored(database) == []


@pytest.mark.only("sqlite")
async def test_a_locked_file_stores_nothing_once_it_is_free(database, url):
    database.patience = 0.05
    with closing(sqlite3.connect(sqlite_path(url))) as other:
        other.execute("BEGIN IMMEDIATE")
        await asyncio.gather(*(certainly_fails(alone(database), "locked") for _ in range(3)))
    await players.set_style(database, 2, "text")
    assert await stored(database) == [2]


@pytest.mark.only("sqlite")
async def test_on_a_full_disk_each_writer_is_told_what_became_of_its_own(database):
    await database._writer.pragma("max_page_count = 1", 1)
    styles = ["text", "text", "long" * 9000, "text", "long" * 9000, "text"]
    sql = "INSERT INTO players (user_id, style, language) VALUES (:id, 'text', :style)"
    writes = [database.write(sql, id=id, style=style) for id, style in enumerate(styles)]
    ends = await asyncio.gather(*writes, return_exceptions=True)
    assert {type(end) for end in ends} == {list, StoreUnavailable}
    assert await stored(database) == [id for id, end in enumerate(ends) if end == []]
