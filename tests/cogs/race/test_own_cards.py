"""The card of a racer who finishes early learns who won, with no tap of theirs."""

import pytest

from tests.cogs.race.test_race import finish, started
from tests.cogs.trivia.trivia_language import shouting  # noqa: F401


@pytest.fixture
async def race(ann, bob):
    return await started(ann, bob, discs=3)


@pytest.mark.parametrize("by", ["taps", "form", "command"])
async def test_it_says_who_won_however_the_game_was_played(sim, race, ann, bob, by):
    game = await ann.press(race, "Play")
    if by == "taps":
        await ann.tap(game, game.route)
    elif by == "form":
        await ann.control(game, "Type moves")
        await ann.submit(" ".join(game.route))
    else:
        game = await ann.run("move", moves=" ".join(game.route))
    await sim.restart()
    assert "isn't decided yet" in game and "End race" in game.buttons
    await finish(bob, race, wasted=1)
    await sim.env.advance_time(6)
    assert "🥇 Ann won the race." in game and "End race" not in game.buttons and game.files
    assert await sim.count("cards") == 1


@pytest.mark.usefixtures("shouting")
async def test_it_keeps_its_readers_language_and_style(sim, race, ann, bob):
    game = await ann.press(race, "Play")
    route = game.route
    await ann.run("settings", style="text")
    await ann.speaking("de").tap(game, route)
    await finish(bob, race, wasted=1)
    await sim.env.advance_time(6)
    assert "Ann WON THE RACE." in game and not game.files


@pytest.mark.parametrize("fault", ["too late", "dismissed"])
async def test_one_that_is_out_of_reach_holds_nothing_up(sim, race, ann, bob, fault, caplog):
    game = await finish(ann, race)
    if fault == "too late":
        await sim.wait(15 * 60)
    else:
        sim.refuse(404, 10008, method="PATCH", path="/webhooks/*")
    await finish(bob, race, wasted=1)
    await sim.env.advance_time(6)
    assert "isn't decided yet" in game and "🥇 Ann" in race and await sim.count("cards") == 1
    assert ("left as it was" in caplog.text) == (fault == "dismissed")
