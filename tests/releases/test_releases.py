import json
import sys
from pathlib import Path

import pytest

from bot.client import EXTENSIONS
from bot.ids import Identified
from db.engine import schema
from db.engine.copying import copy_rows, data_tables
from db.engine.opening import connected, opened
from tests.cogs.activity import contents
from tests.cogs.conftest import ann, server, sim  # noqa: F401
from tests.releases.answers import ANSWERS, RECORDS, TYPED

pytestmark = pytest.mark.parametrize("version", ANSWERS)


@pytest.fixture
def folder(version):
    return Path(__file__).parent / f"format-{version}"


@pytest.fixture
async def released(url, version, folder, tmp_path, monkeypatch):
    """The engine's database as the release left it, and its rows."""
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "released.db"
    file.write_bytes((folder / "database.sqlite3").read_bytes())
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


async def test_every_stored_value_is_still_there(database, released):
    assert all(released.values())
    now = await contents(database)
    cards = {card["subject_id"]: card for card in now["cards"]}  # format 4 kept them in races
    now["races"] = [cards.get(race["id"], {}) | race for race in now["races"]]
    for table, rows in released.items():
        kept = [{column: row[column] for column in rows[0]} for row in now[table]]
        assert sorted(map(str, kept)) == sorted(map(str, rows)), table


async def test_the_buttons_on_its_messages_still_work(sim, server, version, folder):  # noqa: F811
    release = json.loads((folder / "messages.json").read_text(encoding="utf-8"))
    people = {name: server.join(name, manager=name == "Boss") for name in release["people"]}
    assert {name: each.id for name, each in people.items()} == release["people"]
    await sim.wait_until(release["now"])
    figures, standing = RECORDS[version]
    stats = await people["Ann"].run("stats")
    assert all(each in stats for each in figures), stats
    assert standing in await people["Ann"].run("leaderboard", board="season")

    assert ANSWERS[version].keys() == release["messages"].keys()
    wrong = []
    for name, answers in ANSWERS[version].items():
        message = release["messages"][name]
        person, chosen = people[message["for"]], message.get("value", "classic/2")
        for custom_id in message["ids"].values():
            assert Identified.from_custom_id(custom_id)
        for label, words in answers.items():
            old = await person.run("help" if message["private"] else "legend")
            typed = {"component": {"type": 4, "custom_id": "text", "value": TYPED.get(name)}}
            click = person.click(
                old, None, message["ids"][label], values=[chosen], components=[typed]
            )
            [answer] = await sim.deliver(click)
            if not (words in answer if words else person.result.modal):
                wrong.append(f"{name}, {label}: {answer}")
    assert not wrong, "\n".join(wrong)


async def test_the_example_cog_from_its_guide_still_works(sim, ann, folder, monkeypatch):  # noqa: F811
    monkeypatch.syspath_prepend(folder)
    sim.has_unmarked_cog = True
    monkeypatch.setattr("bot.client.EXTENSIONS", (*EXTENSIONS, "middle"))
    monkeypatch.setattr(Identified, "_by_name", dict(Identified._by_name))
    sys.modules.pop("middle", None)  # every guide's example has this name
    await sim.restart()
    assert Path(sys.modules.pop("middle").__file__).parent == folder
    card = await ann.run("middle", discs=2)
    assert (await ann.press(card, "One more")).position == "ABB"
