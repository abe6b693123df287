"""What must hold wherever two features meet."""

import discord
import pytest

from tests.cogs.daily.test_daily import solve_daily
from tests.cogs.simulator import Person


async def test_a_game_made_private_stays_so_when_it_is_won_on_its_old_card(ann):
    card = await ann.run("play", discs=2)
    await ann.tap(card, "AB")
    await ann.run("play", private=True)
    await ann.tap(card, "AC BC")
    assert (await ann.press(card, "Review")).private
    assert (await ann.press(card, "One more disc")).private


async def test_a_tap_cannot_outlive_a_deadline_that_was_brought_forward(sim, boss, ann):
    game = await ann.press(await boss.run("admin challenge", title="T", discs=3), "Play")
    await ann.tap(game, "AC")
    await sim.database.write("UPDATE games SET deadline = started_at")
    assert "Out of time" in await ann.tap(game, "AB") and "Moves: 1" in game


async def test_a_button_lets_nobody_post_where_they_may_not_write(sim, server, ann, boss):
    overwrites = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = server.guild.create_text_channel("news", overwrites=overwrites)
    daily, solution = await solve_daily(ann), await ann.run("solve", discs=2)
    front_door = await ann.run("help")
    reader = Person(sim, ann.actor, news, server)
    for card, label in ((daily, "Share"), (solution, "Animate"), (front_door, "Play")):
        [answer] = await sim.deliver(reader.click(card, label))
        assert answer.private and "wrong" not in answer, label
    assert await sim.count("cards") == 0
    assert not (await ann.press(daily, "Share")).private


@pytest.mark.parametrize("verb", ["start", "move", "explode"])
async def test_an_unknown_verb_leaves_a_game_as_it_is(sim, ann, verb):
    card = await ann.run("play")
    custom_id = card.buttons["Undo"]["custom_id"].replace("undo", verb)
    [refusal] = await sim.deliver(ann.click(card, None, custom_id))
    assert "doesn't know that button" in refusal and await sim.count("steps") == 1
    assert "Moves: 0" in await ann.press(refusal, "Play")
