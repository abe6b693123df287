from pathlib import Path

import pytest

from db import scores
from db.engine import schema
from db.engine.copying import copy_rows, data_tables
from db.engine.opening import connected, opened
from tests.cogs.activity import contents
from tests.cogs.challenging import verdicts
from tests.cogs.conftest import sim  # noqa: F401
from tests.releases.people import as_saved

# For each format: when it was saved, and what Ann's stats and the season's board then said.
RECORDS = {
    4: ("2026-01-03T12:01", ["4 games · 4 solved · 2 perfect", "treak: 2 days"], 19),
    9: ("2026-01-04T00:07", ["9 games · 8 solved · 7 perfect", "treak: 3 days"], 30),
    16: ("2026-01-03T10:02", ["5 games · 4 solved · 4 perfect", "treak: 2 days"], 20),
}
pytestmark = pytest.mark.parametrize("version", RECORDS)


@pytest.fixture
async def released(url, version, tmp_path, monkeypatch):
    """The engine's database as the release left it, and its rows."""
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "released.db"
    file.write_bytes((Path(__file__).parent / f"format-{version}.sqlite3").read_bytes())
    async with connected(f"sqlite:///{file}") as saved, connected(url) as database:
        assert await schema.version(saved) == version
        await schema.migrate(database, version)
        async with saved.snapshot() as source, database.transaction() as target:
            await copy_rows(source, target, await data_tables(source))
        return await contents(saved)


@pytest.fixture
async def database(url, released):
    async with opened(url) as database:
        yield database


def as_stored_today(released):
    """The release's rows, with the values that migrations write another way."""
    for game in released["games"]:
        if game["kind"] == "past daily":
            assert game["slot"] == f"past daily/{game['contest_id']}"
            game["contest_id"] = None
    for score in released["scores"]:
        if score["board"] == "sprint":
            misses, time_ms = divmod(score["tiebreak"], 1_000_000)
            score["tiebreak"] = misses * scores.PER_MISS + time_ms
    for post in released.get("posts", []):
        assert (post.pop("timezone", "UTC"), post.pop("posted_day", "")) == ("UTC", "")
    due = {(each["subject_id"], each["due_at"]) for each in released.pop("redraws", [])}
    due |= {(each["id"], each.pop("look_at")) for each in released.get("challenges", [])}
    return released, {each for each in due if each[1] is not None}


async def test_every_stored_value_is_still_there(database, released):
    assert all(released.values())
    now, (released, due) = await contents(database), as_stored_today(released)
    cards = {card["subject_id"]: card for card in now["cards"]}  # format 4 kept them in races
    now["races"] = [cards.get(race["id"], {}) | race for race in now["races"]]
    for table, rows in released.items():
        kept = [{column: row[column] for column in rows[0]} for row in now[table]]
        assert sorted(map(str, kept)) == sorted(map(str, rows)), table
    assert due <= {(each["subject_id"], each["due_at"]) for each in now["due"]}


async def test_its_players_find_their_records_and_can_play_on(sim, version):  # noqa: F811
    saved_at, figures, points = RECORDS[version]
    await sim.wait_until(saved_at)
    server, ann = as_saved(sim)
    boss = server.join("Boss", manager=True)
    stats = await ann.run("stats")
    assert all(each in stats for each in figures), stats
    assert f"Ann · **{points} points**" in await ann.run("leaderboard", board="season")
    history = await ann.run("history")
    assert "Review" in await ann.choose(history, history.menu[0])
    if version > 4:
        listing, newcomer = await boss.run("challenges"), server.join("Eve")
        cards = [await boss.choose(listing, each) for each in listing.menu]
        for card in [each for each in cards if "Play" in each.buttons]:
            [game] = await sim.deliver(newcomer.click(card, "Play"))
            assert "Moves: 0" in game
    if version == 16:
        assert "**2 solved** · 3 misses · 2.000 s" in await ann.run("leaderboard", board="sprint")
        shown = {card.text.splitlines()[0]: card for card in cards}
        assert "its answer is public" in shown["## Adjacent"]
        assert await verdicts(boss, shown["## Week 4"]) == {"Bob": "Optimal", "Eve": "Playing"}
        await sim.wait_until("2026-01-03T12:00")
        assert "Daily #1 (practice)" in await ann.run("daily", number=1)
