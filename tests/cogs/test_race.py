import pytest


@pytest.fixture
async def race(ann, bob):
    card = await ann.run("race", discs=3)
    await bob.press(card, "Join")
    return await ann.press(card, "Start")


async def finish(person, race, seconds=0, wasted=0):
    game = await person.press(race, "Play")
    route = game.route
    for _ in range(wasted):
        await person.tap(game, route[:1])
        await person.control(game, "Restart")
    return await person.tap(game, route, seconds)


def pinged(sim):
    bodies = [request.json for request in sim.env.http_requests if isinstance(request.json, dict)]
    mentions = [body.get("data", body).get("allowed_mentions", {}) for body in bodies]
    return [int(user) for each in mentions for user in each.get("users", [])]


async def test_everyone_plays_the_same_scramble_privately_without_hints(sim, race, ann, bob):
    mine, theirs = await ann.press(race, "Play"), await bob.press(race, "Play")
    assert mine.private and theirs.private and mine.alt == theirs.alt
    assert "Hint" not in mine.enabled and not race.files
    hint = mine.buttons["Undo"]["custom_id"].replace("undo", "hint")
    [refusal] = await sim.deliver(ann.click(mine, None, hint))
    assert "no hints" in refusal
    await ann.tap(mine, mine.route[:1], seconds=10)
    assert "Ann · 1 move so far" in race
    await ann.tap(mine, mine.route[:1])
    assert "Ann · 2 moves so far" in await bob.press(race, "Refresh")
    assert pinged(sim) == []


async def test_standings_go_by_moves_then_time_and_the_win_is_counted(server, ann, bob):
    cy, race = server.join("Cy"), await ann.run("race", discs=3)
    for person in (bob, cy):
        await person.press(race, "Join")
    await ann.press(race, "Start")
    await finish(ann, race, seconds=1, wasted=1)
    await finish(bob, race, seconds=9)
    game = await finish(cy, race, seconds=8)
    for card in (race, await cy.press(game, "Standings")):
        assert card.text.index("🥇 Cy") < card.text.index("🥈 Bob") < card.text.index("🥉 Ann")
    board = await ann.run("leaderboard", board="races")
    assert "Cy · **1 win**" in board and "Bob" not in board


async def test_simultaneous_finishes_close_the_race_once(sim, race, ann, bob):
    games = {person: await person.press(race, "Play") for person in (ann, bob)}
    *route, last = games[ann].route
    for person, game in games.items():
        await person.tap(game, route)
    await sim.deliver(*(who.click(game, " → ".join(last)) for who, game in games.items()))
    board = await ann.run("leaderboard", board="races")
    assert "## Standings" in race and board.text.count("**1 win**") == 2


async def test_the_lobby(sim, server, ann, bob):
    card = await ann.run("race")
    assert "at least 2" in await ann.press(card, "Start")
    assert "aren't in that race" in await bob.press(card, "Leave")
    await bob.press(card, "Join", "Join")
    assert "**2 of 10:** Ann (host), Bob" in card
    assert "Only the host" in await bob.press(card, "Start")
    assert "1 of 10" in await bob.press(card, "Leave")
    crowd = [server.join(f"P{number}") for number in range(11)]
    answers = await sim.deliver(*(person.click(card, "Join") for person in crowd))
    assert sum("is full" in answer for answer in answers) == 2
    assert "Called off" in await ann.press(card, "Leave")


async def test_a_late_joiner_is_turned_away(sim, server, ann, bob):
    cy, card = server.join("Cy"), await ann.run("race")
    late = cy.click(card, "Join")
    await bob.press(card, "Join")
    await ann.press(card, "Start")
    assert "already started" in (await sim.deliver(late))[0]
    assert "started without you" in await cy.press(card, "Play")


async def test_an_invitation_pings_once_blocks_nothing_and_lapses(sim, server, ann, bob):
    card = await ann.run("race", opponent=bob)
    assert "for someone else" in await server.join("Cy").press(card, "Join")
    assert "Bob (host)" in await bob.run("race")
    await sim.wait(15 * 60)
    assert "Called off" in await bob.press(card, "Join")
    assert pinged(sim) == [bob.id]
    assert "Called off" in await bob.press(await ann.run("race", opponent=bob), "Decline")


async def test_a_race_needs_someone_else(ann):
    assert "not yourself" in await ann.run("race", opponent=ann)
    assert "needs other people" in await ann.in_dm().run("race")


async def test_a_quitter_does_not_hold_it_up(race, ann, bob):
    await bob.give_up(await bob.press(race, "Play"))
    await finish(ann, race, wasted=2)
    assert "🥇 Ann" in race and "Bob · gave up" in race


@pytest.mark.parametrize("noticed_by", ["Refresh", "leaderboard", "housekeeping"])
async def test_it_closes_even_if_someone_walks_away(sim, race, ann, bob, noticed_by):
    game = await bob.press(race, "Play")
    await finish(ann, race)
    await sim.wait(30 * 60)
    if noticed_by == "Refresh":
        await ann.press(race, "Refresh")
    elif noticed_by == "housekeeping":
        await sim.restart()
    assert noticed_by == "leaderboard" or "Bob · ran out of time" in race
    assert "**1 win**" in await ann.run("leaderboard", board="races")
    assert "Out of time" in await bob.tap(game, game.route[:1])


async def test_it_survives_a_restart_and_outlives_its_token(sim, race, ann, bob):
    game = await ann.press(race, "Play")
    await sim.restart()
    await ann.tap(game, game.route, seconds=20 * 60)
    await finish(bob, race)
    assert "🥇 Bob" in race and "20:00.000" in race


async def test_a_deleted_card_strands_nobody(sim, server, race, ann, bob):
    game = await ann.press(race, "Play")
    sim.env.backend.delete_message(server.channel.id, race.id)
    assert "Solved" in await ann.tap(game, game.route)
    replacement = await bob.run("race")
    await finish(bob, replacement, wasted=1)
    assert "🥇 Ann" in replacement


async def test_a_rematch_is_one_lobby_however_many_ask(server, race, ann, bob):
    await finish(ann, race)
    await finish(bob, race)
    assert "Only its racers" in await server.join("Cy").press(race, "Rematch")
    lobby = await bob.press(race, "Rematch")
    assert (await ann.press(race, "Rematch")).private
    assert "3 discs" in lobby and "Bob (host), Ann" in lobby


async def test_the_bot_keeps_a_running_race_secret(race, ann, bob):
    game = await ann.press(race, "Play")
    options = {"discs": 3, "from_": game.position, "to": game.goal}
    for person in (ann, bob):
        assert "give away a race" in await person.run("solve", **options)
    await ann.tap(game, game.route)
    assert (await ann.run("solve", **options)).private and (await ann.press(game, "Review")).private
    await finish(bob, race)
    assert not (await ann.press(game, "Review")).private


async def test_without_the_bot_in_the_server_the_token_serves_and_then_refresh(sim, ann, bob):
    sim.as_user_app()
    card = await ann.run("race", discs=3)
    await bob.press(card, "Join")
    await ann.press(card, "Start")
    await finish(ann, card)
    assert "🥇 Ann" in card and "needs Refresh" in card
    await finish(bob, card, seconds=15 * 60)
    assert "## Standings" not in card and "## Standings" in await ann.press(card, "Refresh")
    assert await sim.count("scores") == 0


async def test_progress_reaches_the_card_at_most_every_five_seconds(race, ann):
    game = await ann.press(race, "Play")
    await ann.tap(game, game.route[:1], seconds=5)
    await ann.tap(game, game.route[:1], seconds=4)
    assert "Ann · 1 move so far" in race
    await ann.tap(game, game.route[:1], seconds=1)
    assert "Ann · 3 moves so far" in race


async def test_places_stand_when_the_winner_deletes_their_data(race, ann, bob):
    await finish(ann, race)
    await ann.press(await ann.run("data delete"), "Delete everything")
    await finish(bob, race, wasted=1)
    assert "🥇 A player" in race and "🥈 Bob" in race
    assert "Bob" not in await bob.run("leaderboard", board="races")


async def test_it_closes_by_itself_within_a_minute_of_its_deadline(sim, race, ann):
    await finish(ann, race)
    await sim.wait(30 * 60)
    await sim.env.advance_time(60)
    assert "Bob · did not play" in race and "Races: 1 win" in await ann.run("stats")


async def test_the_host_can_end_it_once_those_who_started_are_done(sim, race, ann, bob):
    game = await ann.press(race, "Play")
    end = race.buttons["Play"]["custom_id"].replace("play", "end")
    assert "End race" not in race.buttons
    assert "everyone who has started" in (await sim.deliver(ann.click(race, None, end)))[0]
    await ann.tap(game, game.route)
    assert "Only the host" in await bob.press(race, "End race")
    assert "🥇 Ann" in await ann.press(race, "End race")
    refusal = await bob.press(race, "My game")
    assert "ended before you played" in refusal and "Refresh" not in refusal


async def test_a_race_has_one_live_card_which_older_ones_point_to(race, ann):
    newer = await ann.run("race")
    assert f"/{newer.id})" in race and not race.buttons
    await finish(ann, newer)
    assert "🥇 Ann" in newer


async def test_a_race_has_one_rematch(sim, race, ann, bob):
    await finish(ann, race)
    await finish(bob, race)
    first, second = await ann.press(race, "Rematch"), await ann.press(race, "Rematch")
    assert f"/{second.id})" in first
    await bob.press(second, "Join")
    await ann.press(second, "Start")
    assert "has had its rematch" in await bob.press(race, "Rematch")
    assert await sim.count("races") == 2


async def test_a_channel_that_refuses_edits_is_logged_and_the_token_is_used(sim, race, ann, caplog):
    sim.refuse(403, 50001, method="PATCH", path="/channels/*", times=99)
    await finish(ann, race)
    assert "🥇 Ann" in race and "needs Refresh" in race and "refused an edit" in caplog.text
