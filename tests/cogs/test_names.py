from unittest.mock import AsyncMock

from db import players
from tests.cogs.challenging import TWO, hand_in, results, rows_of, set_up


def rename(person, username, nickname):
    backend = person.sim.env.backend
    backend.users[person.id].name = username
    backend.get_member(person.server.id, person.id).nick = nickname


async def names_in_each_file(boss, card):
    files = [rows_of(await boss.run(f"admin {name}")) for name in ("gradebook", "export")]
    files.append(await results(boss, card))
    return [{(row["name"], row["username"]) for row in rows} for rows in files]


async def test_every_file_tells_two_of_one_name_apart_and_follows_a_new_name(boss, ann, bob):
    card = await set_up(boss)
    for person, username in ((ann, "sam.a"), (bob, "sam.b")):
        rename(person, username, "Sam")
        await person.win(3)
        await hand_in(person, card, TWO)
    assert await names_in_each_file(boss, card) == [{("Sam", "sam.a"), ("Sam", "sam.b")}] * 3
    rename(ann, "sam.a", "Samira")
    await ann.run("help")
    rename(bob, "-sam", "Sam")
    await bob.press(card, "Extend")  # which is refused
    assert await names_in_each_file(boss, card) == [{("Samira", "sam.a"), ("Sam", "'-sam")}] * 3


async def test_looking_stores_no_name_and_only_a_first_click_checks_it(sim, ann, monkeypatch):
    monkeypatch.setattr(players, "correct_name", checks := AsyncMock(wraps=players.correct_name))
    for _ in range(3):
        await ann.run("help")
    assert checks.await_count == 1 and not await sim.count("names")
