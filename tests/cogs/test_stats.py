import re

from tests.cogs.daily.test_daily import solve_daily


async def test_a_game_that_was_set_aside_is_never_counted(sim, ann):
    await ann.daily()
    await sim.database.write("UPDATE games SET status = 'replaced', ended_at = started_at")
    await sim.wait_until("2026-01-05")
    assert "No finished games" in await ann.run("stats")


async def test_the_kinds_add_up_to_the_total(sim, ann):
    await sim.wait_until("2026-01-05")
    await solve_daily(ann)
    await ann.give_up(await ann.run("daily", number=1))
    warm_up = await ann.give_up(await ann.run("train", rules="star"))
    await ann.give_up(await ann.press(warm_up, "Try again"))
    card = await ann.run("stats")
    assert "**4 games" in card and re.findall(r"(?m)^-# (\d) ", card.text) == ["1"] * 4
