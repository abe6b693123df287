"""A run of rematches, as people come and go."""

import pytest

from tests.cogs.race.test_race import finish, pinged, started


@pytest.fixture
def cy(server):
    return server.join("Cy")


@pytest.fixture
async def level(ann, bob):
    """The final card of a race that made it 1–1."""
    race = await started(ann, bob, discs=3)
    await finish(ann, race)
    await finish(bob, race, wasted=1)
    race = await ann.press(race, "Rematch")
    await bob.press(race, "Join")
    await finish(bob, race)
    await finish(ann, race, wasted=1)
    assert "Ann **1–1** Bob" in race
    return race


@pytest.fixture
async def lobby(level, ann, cy):
    """Ann's rematch, which Cy has joined before Bob."""
    return await cy.press(await ann.press(level, "Rematch"), "Join")


@pytest.fixture
async def without_bob(lobby, ann):
    await ann.press(await ann.press(lobby, "Start"), "Start")
    return lobby


async def test_the_host_is_asked_before_starting_without_the_invited(sim, lobby, ann, bob, cy):
    assert "Only the host" in await cy.press(lobby, "Start")
    question, before = await ann.press(lobby, "Start"), len(pinged(sim))
    assert question.private and "Start without Bob?" in question and "Join" in lobby.buttons
    await ann.press(question, "Start")
    assert "Play" in question.buttons and "Bob · can still join" in lobby
    assert "Ann **1** · Bob **1** · Cy **0**" in lobby and pinged(sim)[before:] == [cy.id, bob.id]


async def test_a_third_person_keeps_the_start_with_the_host(level, lobby, ann, bob):
    assert "Its host starts it" in await bob.press(level, "Rematch") and "3 of 10" in lobby
    await ann.press(lobby, "Start")
    assert "Play" in lobby.buttons


@pytest.mark.parametrize("by", ["Play", "Rematch"])
async def test_the_invited_can_join_late_and_win(server, level, without_bob, ann, bob, cy, by):
    race = without_bob
    assert "started without you" in await server.join("Di").press(race, "Play")
    assert "has had its rematch" in await server.join("Ed").press(level, "Rematch")
    await finish(ann, race, wasted=1)
    await finish(bob, race if by == "Play" else await bob.press(level, by))
    await finish(cy, race, wasted=1)
    assert "🥇 Bob" in race and "Bob **2** · Ann **1** · Cy **0**" in race


async def test_the_last_call_is_for_the_invited_too(sim, without_bob, ann, bob, cy):
    done = await finish(ann, without_bob)
    await cy.press(without_bob, "Refresh")
    call = await ann.press(await ann.press(done, "End race"), "End race")
    assert f"<@{cy.id}> and <@{bob.id}>" in call
    await cy.press(call, "Play")
    await sim.wait(120)
    assert "started without you" in await bob.press(call, "Play")


async def test_the_score_keeps_everyone_who_made_it(sim, without_bob, ann, bob, cy):
    race = without_bob
    for wins in (2, 3):
        await finish(ann, race)
        await finish(cy, race, wasted=1)
        assert f"Ann **{wins}** · Bob **1** · Cy **0**" in race
        finished, race = race, await ann.press(race, "Rematch")
        assert f"<@{bob.id}>" not in race
        await cy.press(race, "Join")
    await sim.env.advance_time(61)
    await bob.press(await bob.run("data delete"), "Delete everything")
    await sim.env.advance_time(61)
    assert "Bob" not in finished.text + race.text


async def test_an_invitee_can_decline_and_think_again(sim, server, lobby, ann, bob, cy):
    assert "Leave turns it down" in lobby
    assert "aren't in that race" in await server.join("Di").press(lobby, "Leave")
    assert "Not playing: Bob" in await bob.press(lobby, "Leave") and "invited" not in lobby
    assert "3 of 10" in await bob.press(lobby, "Join") and "Not playing" not in lobby
    await bob.press(lobby, "Leave")
    before = len(pinged(sim))
    await ann.press(lobby, "Start")
    assert pinged(sim)[before:] == [cy.id] and "can still join" not in lobby
    await finish(ann, lobby)
    await finish(cy, lobby, wasted=1)
    assert "Ann **2** · Bob **1** · Cy **0**" in lobby
    assert f"<@{bob.id}>" not in await ann.press(lobby, "Rematch")


@pytest.mark.parametrize("ends_by", ["leaving", "lapsing"])
async def test_new_race_after_a_rematch_was_called_off_keeps_its_people(
    sim, server, level, lobby, ann, bob, cy, ends_by
):
    if ends_by == "leaving":
        await ann.press(await ann.press(lobby, "Leave"), "Leave")
    else:
        await sim.wait(15 * 60)
        await sim.restart()
    assert "Only its racers" in await server.join("Di").press(lobby, "New race")
    before, new = len(pinged(sim)), await cy.press(lobby, "New race")
    assert pinged(sim)[before:] == [ann.id, bob.id]
    assert "3 discs" in new and "Ann **1** · Bob **1** · Cy **0**" in new
    await bob.press(level, "Rematch")
    assert "Cy (host), Bob" in new


async def test_a_duel_stays_one_after_its_rematch_is_declined(ann, bob, cy):
    race = await ann.run("race", discs=3, opponent=bob)
    await bob.press(race, "Join")
    await finish(ann, race)
    await finish(bob, race, wasted=1)
    lobby = await ann.press(race, "Rematch")
    await bob.press(await bob.press(lobby, "Leave"), "Leave")
    new = await ann.press(lobby, "New race")
    assert f"<@{bob.id}>" in new and "Ann **1–0** Bob" in new
    assert "for someone else" in await cy.press(new, "Join")


async def test_a_run_of_more_than_ten_people_invites_only_as_many_as_fit(sim, server, ann, cy):
    others = [server.join(f"P{number}") for number in range(9)]
    race = await started(ann, *others, discs=3)
    await sim.wait(30 * 60)
    lobby = await ann.press(race, "Refresh", "Rematch")
    await others[0].press(lobby, "Leave")
    await cy.press(lobby, "Join")
    await ann.press(await ann.press(lobby, "Leave"), "Leave")
    new = await others[8].press(lobby, "New race")
    assert new.text.count("<@") == 9 and "2 of 10" in await cy.press(new, "Join")
