import json
from pathlib import Path

import pytest

from bot.client import EXTENSIONS
from bot.ids import Identified
from db.engine import schema
from db.engine.copying import copy_rows, data_tables
from db.engine.opening import connected, opened
from tests.cogs.activity import contents
from tests.cogs.conftest import ann, bob, server, sim  # noqa: F401

FOLDER = Path(__file__).parent / "format-4"
RELEASE = json.loads((FOLDER / "messages.json").read_text(encoding="utf-8"))

# For each message, what its buttons answer when they are pressed in this order.
ANSWERS = {
    "solved daily": {"Share": "solved it in", "Review": "1 wasted move"},
    "reminder": {"Finish it": "Moves: 2"},
    "daily": {"Hint": "hint", "A → B": "Daily #3", "Restart": "Daily #3", "Give up": "Daily #3"},
    "won tower": {"One more disc": "Moves: 2", "Review": "10 wasted moves"},
    "review": {"Next": "Page 2 of 2", "Last": "Page 2 of 2", "Go to…": None, "Replay": "13 moves"},
    "abandoned custom game": {"Solution": "5 moves", "Review": "5 to go", "New game": "Moves: 0"},
    "tower": {"A → B": "Moves: 3", "Undo": "Moves: 3", "Give up": "Moves: 3"},
    "replace question": {"Keep playing": "Moves: 3", "Start new game": "4 pegs"},
    "solution": {"First": "Page 1 of 4", "Download": "63 moves", "Animate": "63 moves"},
    "go to form": {"form": "Page 4 of 4"},
    "check form": {"form": "Optimal"},
    "lesson": {"Step 2": "After step 2", "Into step 3": "Move 3 discs from B to C"},
    "trivia": {"A": "Source", "Next question": "Whoever started"},
    "picture trivia": {"B": "Source", "Next question": "Question 2 of 10"},
    "race game": {"Standings": "🥇 Ann", "Review": "No move was wasted"},
    "standings": {"My game": "Solved", "Rematch": "Bob (host)"},
    "running race": {"Refresh": "🥇 Bob", "Play": "Moves: 0"},
    "lobby": {"Join": "2 of 2", "Start": "Only the host", "Decline": "Called off"},
    "leaderboard": {"Open a board": "Bob · **3 moves**"},
    "removal": {"Cancel": "Cancelled", "Remove scores": "Removed"},
    "reset": {"Reset board": "Emptied"},
    "deletion": {"Delete everything": "Deleted"},
}
TYPED = {"go to form": "63", "check form": "AB AC BC"}


@pytest.fixture
async def released(url, tmp_path, monkeypatch):
    """The engine's database as the release left it, and its rows."""
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "released.db"
    file.write_bytes((FOLDER / "database.sqlite3").read_bytes())
    async with connected(f"sqlite:///{file}") as saved, connected(url) as database:
        await schema.migrate(database, 4)
        async with saved.snapshot() as source, database.transaction() as target:
            await copy_rows(source, target, await data_tables(source))
        return await contents(saved)


@pytest.fixture
async def database(url, released):
    async with opened(url) as database:
        yield database


async def test_every_stored_value_is_still_there(database, released):
    assert all(released.values())
    now = await contents(database)
    cards = {card["subject_id"]: card for card in now.get("cards", [])}
    now["races"] = [cards.get(race["id"], {}) | race for race in now["races"]]
    for table, rows in released.items():
        kept = [{column: row[column] for column in rows[0]} for row in now[table]]
        assert sorted(map(str, kept)) == sorted(map(str, rows)), table


async def test_the_buttons_on_its_messages_still_work(sim, server, ann, bob):  # noqa: F811
    people = {"Ann": ann, "Bob": bob, "Boss": server.join("Boss", manager=True)}
    assert {name: each.id for name, each in people.items()} == RELEASE["people"]
    await sim.wait_until(RELEASE["now"])
    stats = await ann.run("stats")
    assert "4 games · 4 solved · 2 perfect" in stats and "treak: 2 days" in stats
    assert "Ann (you) · **19 points**" in await ann.run("leaderboard", board="season")

    assert ANSWERS.keys() == RELEASE["messages"].keys()
    for name, message in RELEASE["messages"].items():
        person = people[message["for"]]
        for custom_id in message["ids"].values():
            assert Identified.from_custom_id(custom_id)
        for label, words in ANSWERS[name].items():
            old = await person.run("help" if message["private"] else "legend")
            typed = {"component": {"type": 4, "custom_id": "text", "value": TYPED.get(name)}}
            click = person.click(
                old, None, message["ids"][label], values=["classic/2"], components=[typed]
            )
            [answer] = await sim.deliver(click)
            assert words in answer if words else person.result.modal, (name, label, answer)


async def test_the_example_cog_from_its_guide_still_works(sim, ann, monkeypatch):  # noqa: F811
    monkeypatch.syspath_prepend(FOLDER)
    monkeypatch.setattr("bot.client.EXTENSIONS", (*EXTENSIONS, "middle"))
    monkeypatch.setattr(Identified, "_by_name", dict(Identified._by_name))
    await sim.restart()
    card = await ann.run("middle", discs=2)
    assert (await ann.press(card, "One more")).position == "ABB"
