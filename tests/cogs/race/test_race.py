import asyncio
from unittest.mock import AsyncMock

import discord
import pytest

from bot.cards import Card
from cogs.race import service as race_service
from db import servers


@pytest.fixture
async def race(ann, bob):
    return await started(ann, bob, discs=3)


async def started(host, *others, **options):
    card = await host.run("race", **options)
    for person in others:
        await person.press(card, "Join")
    await host.press(card, "Start")
    return card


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
    await bob.press(theirs, "More…")
    assert theirs.rows[-1] == ["Restart", "Give up", "Back"]
    await ann.tap(mine, mine.route[:1], seconds=10)
    assert "Ann · 1 move so far" in race
    await ann.tap(mine, mine.route[:1])
    assert "Ann · 2 moves so far" in await bob.press(race, "Refresh")
    assert pinged(sim) == [bob.id]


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
    question = await ann.press(card, "Leave")
    assert question.private and "call the race off" in question and "10 of 10" in card
    await ann.press(question, "Leave")
    assert "Called off" in card and not question.buttons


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
    card = await ann.run("race", opponent=bob)
    assert list(card.buttons) == ["Join", "Leave"] and "Leave turns it down" in card
    question = await bob.press(card, "Leave")
    assert question.private and "invitation down" in question and "Called off" not in card
    await bob.press(question, "Leave")
    assert "Called off" in card


async def test_leave_on_an_invitation_depends_on_who_presses_it_and_when(server, ann, bob):
    card = await ann.run("race", opponent=bob)
    assert "aren't in that race" in await server.join("Cy").press(card, "Leave")
    assert "You are its host" in await ann.press(card, "Leave")
    late = bob.click(card, "Leave")
    await bob.press(card, "Join")
    [answer] = await server.sim.deliver(late)
    assert "Play" in answer.buttons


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
    assert "Play" in (await ann.press(race, "Rematch")).buttons
    assert "3 discs" in lobby and "Ann · not started" in lobby


async def test_the_bot_keeps_a_running_race_secret(race, ann, bob):
    game = await ann.press(race, "Play")
    options = {"discs": 3, "from_": game.position, "to": game.goal}
    for person in (ann, bob):
        assert "give away a race" in await person.run("solve", **options)
    await ann.tap(game, game.route)
    assert (await ann.run("solve", **options)).private and (await ann.press(game, "Review")).private
    await finish(bob, race)
    assert (await ann.press(game, "Review")).private


async def test_without_the_bot_in_the_server_the_token_serves_and_then_refresh(sim, ann, bob):
    sim.as_user_app()
    card = await ann.run("race", discs=3)
    await bob.press(card, "Join")
    await ann.press(card, "Start")
    await finish(ann, card)
    assert "🏁 Ann" in card and "needs Refresh" in card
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


async def test_a_race_has_one_live_card_which_older_ones_point_to(race, ann):
    newer = await ann.run("race")
    assert f"/{newer.id})" in race and not race.buttons
    await finish(ann, newer)
    assert "🏁 Ann" in newer


async def test_a_race_has_one_rematch(sim, race, ann, bob):
    await finish(ann, race)
    await finish(bob, race)
    first = await ann.press(race, "Rematch")
    await sim.wait(10)
    second = await ann.press(race, "Rematch")
    assert f"/{second.id})" in first and pinged(sim) == [bob.id, bob.id]
    await bob.press(second, "Join")
    way_in = await ann.press(race, "Rematch")
    assert way_in.private and "Play" in way_in.buttons
    await finish(ann, way_in)
    await finish(bob, second)
    assert "has had its rematch" in await bob.press(race, "Rematch")
    assert await sim.count("races") == 2


async def test_a_channel_that_refuses_edits_is_logged_and_the_token_is_used(sim, race, ann, caplog):
    sim.refuse(403, 50001, method="PATCH", path="/channels/*", times=99)
    await finish(ann, race)
    assert "🏁 Ann" in race and "needs Refresh" in race and "refused an edit" in caplog.text


def with_verb(card, verb):
    """The id that a button with this verb would have, whether or not the card shows one."""
    return f"{next(iter(card.buttons.values()))['custom_id'].rpartition(':')[0]}:{verb}"


async def test_nobody_gets_a_medal_while_they_can_be_overtaken(race, ann, bob):
    game = await finish(ann, race, wasted=1)
    for card in (race, await ann.press(game, "Standings")):
        assert "🏁 Ann" in card and "🥇" not in card
    await finish(bob, race)
    assert "🥇 Bob" in race


async def test_anyone_who_has_finished_can_end_a_race_that_its_host_never_plays(
    sim, server, ann, bob
):
    cy = server.join("Cy")
    race = await started(ann, bob, cy, discs=3)
    playing, done = await cy.press(race, "Play"), await finish(bob, race)
    assert "End race" not in race.buttons
    for verb in ("end", "end!"):
        people = (ann, cy, server.join("Di"))
        clicks = [who.click(race, None, with_verb(race, verb)) for who in people]
        assert all("who has finished" in refusal for refusal in await sim.deliver(*clicks))
    assert "End race" in (await bob.press(done, "Standings")).buttons
    call = await bob.press(await bob.press(done, "End race"), "End race")
    assert not call.private and f"<@{ann.id}>, the race" in call and "Last call" in call
    assert pinged(sim) == [bob.id, cy.id, ann.id]
    await sim.wait(120)
    await cy.tap(playing, playing.route)
    assert "🥇 Bob" in race and "🥈 Cy" in race and "Ann · did not play" in race


async def test_there_is_no_last_call_once_everyone_has_started(sim, race, ann, bob):
    done = await finish(ann, race)
    await bob.press(race, "Play")
    assert "Everyone has started" in await ann.press(done, "End race")
    assert "End race" not in (await ann.press(done, "Standings")).buttons


@pytest.fixture
async def last_call(race, ann):
    question = await ann.press(await finish(ann, race, wasted=1), "End race")
    assert question.private and "Bob will have 2 minutes" in question and "Last call" not in race
    assert "mentioned in the channel" in question
    await ann.press(question, "End race")
    assert "Last call" in race


async def test_after_end_race_a_rival_who_starts_in_two_minutes_can_still_win(
    sim, race, bob, last_call
):
    await sim.wait(119.9)
    game = await bob.press(race, "Play")
    await sim.wait(290)
    await sim.env.advance_time(10)
    await bob.tap(game, game.route)
    assert "🥇 Bob" in race


async def test_after_end_race_it_closes_without_those_who_never_start(
    sim, race, ann, bob, last_call
):
    await sim.wait(60)
    [again] = await sim.deliver(ann.click(race, None, with_verb(race, "end!")))
    assert "already ending" in again
    await sim.wait(60)
    await sim.restart()
    assert "🥇 Ann" in race and "Bob · did not play" in race
    assert "ended before you played" in await bob.press(race, "My game")


async def test_one_who_starts_in_the_last_call_does_not_extend_it_for_others(sim, server, ann, bob):
    cy, race = server.join("Cy"), await ann.run("race", discs=3)
    for person in (bob, cy):
        await person.press(race, "Join")
    await ann.press(race, "Start")
    await ann.press(await ann.press(await finish(ann, race), "End race"), "End race")
    game = await bob.press(race, "Play")
    await sim.wait(120)
    assert "ended before you played" in await cy.press(race, "Play")
    await bob.tap(game, game.route)
    assert "Cy · did not play" in race


async def test_a_host_who_confirms_leaving_after_the_start_calls_nothing_off(ann, bob):
    card = await ann.run("race")
    question = await ann.press(card, "Leave")
    await bob.press(card, "Join")
    await ann.press(card, "Start")
    assert "already started" in await ann.press(question, "Leave") and "Play" in card.buttons


async def test_an_unknown_verb_is_refused(sim, race, ann):
    [refusal] = await sim.deliver(ann.click(race, None, with_verb(race, "win")))
    assert refusal.private and "doesn't know that button" in refusal


async def test_a_rematch_invites_the_same_people_and_keeps_the_score(sim, race, ann, bob):
    for winner, loser, score in [
        (ann, bob, "Ann **1–0** Bob"),
        (bob, ann, "**1–1**"),
        (bob, ann, "Bob **2–1** Ann"),
    ]:
        await finish(winner, race)
        await finish(loser, race, wasted=1)
        assert score in race or "1–0" in score
        race = await loser.press(race, "Rematch")
        assert score in race and f"<@{winner.id}>, you are invited to a rematch" in race
        await sim.restart()
        await winner.press(race, "Join")
        assert score in race and "Play" in race.buttons
        assert pinged(sim)[-2:] == [winner.id, loser.id]


async def test_someone_who_sits_a_rematch_out_keeps_their_wins(server, ann, bob):
    cy, race = server.join("Cy"), await ann.run("race", discs=3)
    for racer in (bob, cy):
        await racer.press(race, "Join")
    await ann.press(race, "Start")
    await finish(cy, race)
    for racer in (ann, bob):
        await racer.give_up(await racer.press(race, "Play"))
    race = await ann.press(race, "Rematch")
    await bob.press(race, "Join")
    await ann.press(await ann.press(race, "Start"), "Start")
    for racer in (ann, bob):
        await racer.give_up(await racer.press(race, "Play"))
    assert "Cy **1** · Ann **0**" in await cy.press(await ann.press(race, "Rematch"), "Join")


async def test_a_groups_rematch_pings_them_all_and_keeps_their_places(sim, server, ann):
    others, race = [server.join(f"P{n}") for n in range(8)], await ann.run("race", discs=3)
    await sim.deliver(*(each.click(race, "Join") for each in others))
    await ann.press(race, "Start")
    await finish(others[3], race)
    await sim.wait(30 * 60)
    lobby = await ann.press(race, "Refresh", "Rematch")
    assert pinged(sim)[8:] == [others[n].id for n in (3, 0, 1, 2, 4, 5, 6, 7)]
    assert "P3 **1** · Ann **0**" in lobby
    assert "2 of 10" in await server.join("Cy").press(lobby, "Join")
    assert "is full" in await server.join("Di").press(lobby, "Join")
    assert "3 of 10" in await others[0].press(lobby, "Join")


async def test_a_doubled_tap_opens_one_lobby(sim, server, race, ann, bob):
    await finish(ann, race)
    await finish(bob, race)
    before = len(sim.messages_in(server.channel))
    await sim.deliver(ann.click(race, "Rematch"), ann.click(race, "Rematch"))
    await sim.wait(1)
    await ann.press(race, "Rematch")
    assert len(sim.messages_in(server.channel)) == before + 1 and pinged(sim) == [bob.id] * 2


async def test_new_race_gathers_those_who_press_it(ann, bob):
    card = await ann.run("race", opponent=bob)
    await bob.press(await bob.press(card, "Leave"), "Leave")
    lobby = await bob.press(card, "New race")
    await ann.press(card, "New race")
    assert "Bob (host), Ann" in lobby
    await bob.press(lobby, "Start")
    assert "1 of 10" in await ann.press(card, "New race")


async def test_someone_who_cannot_write_in_the_channel_can_join_a_rematch_but_not_open_one(
    sim, server, race, ann, bob
):
    await finish(ann, race)
    await finish(bob, race)
    mute(sim, bob)
    refusal = await bob.press(race, "Rematch")
    assert refusal.private and "can't send messages" in refusal and await sim.count("races") == 1
    lobby = await ann.press(race, "Rematch")
    assert (await bob.press(race, "Rematch")).private and "Bob · not started" in lobby
    assert ann.id not in pinged(sim)


def mute(sim, person):
    """Take Send Messages out of the permissions that Discord reports for their interactions."""

    def rewrite(event, payload):
        if event == "INTERACTION_CREATE" and payload["member"]["user"]["id"] == str(person.id):
            held = int(payload["member"]["permissions"])
            payload["member"]["permissions"] = str(held & ~discord.Permissions.send_messages.flag)

    sim.env.backend.subscribers.insert(0, rewrite)


async def test_with_no_options_the_rules_are_ones_that_every_racer_has_played(server, ann, bob):
    for person, played in ((ann, ["magnetic", "star", "magnetic"]), (bob, ["star", "london"])):
        for rules in ("classic", *played):
            await person.run("play", rules=rules)
    assert "## Race\n" in await ann.run("race")
    race = await started(ann, bob)
    assert "Star" in race
    for person in (ann, bob):
        assert "Solved in par" in await finish(person, race)
    race = await started(ann, bob, server.join("Cy"))
    assert "Race · 4 discs\n" in race and "never onto a smaller one" in race


async def test_someone_who_joins_during_the_deal_gets_no_strange_rules(
    server, ann, bob, monkeypatch
):
    for person in (ann, bob):
        await person.run("play", rules="star")
    card = await bob.press(await ann.run("race"), "Join")
    cy, deal = server.join("Cy"), race_service._deal

    async def deal_while_cy_joins(visit, *options):
        race_id = int(card.buttons["Join"]["custom_id"].split(":")[1], 36)
        await race_service.join(
            visit._replace(player=visit.player._replace(user_id=cy.id)), race_id
        )
        return await deal(visit, *options)

    monkeypatch.setattr(race_service, "_deal", deal_while_cy_joins)
    await ann.press(card, "Start")
    assert "Star" not in card and "Play" in card.buttons


async def test_new_rules_are_explained_before_the_clock_starts(sim, server, ann, bob):
    await ann.run("play", rules="magnetic")
    race = await bob.press(await ann.run("race", rules="magnetic"), "Join")
    assert "Moves: 0" in await ann.press(race, "Start", "Play")
    assert "started without you" in await server.join("Cy").press(race, "Play")
    rules = await bob.press(race, "Play")
    assert rules.private and "Magnetic rules" in rules and "Bob · not started" in race
    await ann.press(await ann.press(await finish(ann, race), "End race"), "End race")
    assert "Last call" not in rules and "Last call" in await bob.press(race, "Play")
    await sim.wait(60)
    game = await bob.press(rules, "Play")
    assert "Bob · 0 moves so far" in race
    assert "Time: 5.000 s" in await bob.tap(game, game.route, seconds=5)


async def test_a_deferred_invitation_pings_in_a_message_of_its_own(
    sim, server, ann, bob, monkeypatch
):
    assert "Join" in (await ann.run("race", opponent=bob)).buttons
    open_lobby = race_service.open_lobby

    async def slow(*options):
        await asyncio.sleep(0.01)
        return await open_lobby(*options)

    monkeypatch.setattr("bot.deferral.PATIENCE_SECONDS", 0)
    monkeypatch.setattr(race_service, "open_lobby", slow)
    ping = await ann.run("race", opponent=bob)
    last = sim.env.http_requests[-1]
    assert sim.deferred and "Join" in ann.first_reply.buttons
    assert (last.method, last.json["allowed_mentions"]["users"]) == ("POST", [bob.id])
    assert ping.text == f"<@{bob.id}>, you are challenged to a race." and not ping.private

    languages, render = [], Card.render

    def noting_the_language(card, as_text, language):
        languages.append(language)
        return render(card, as_text, language)

    monkeypatch.setattr(Card, "render", noting_the_language)
    await servers.set_language(sim.database, server.id, "fr")
    await ann.run("race", opponent=bob)
    assert languages[-1] == "fr"


def card_edits(sim):
    return sum(r.method == "PATCH" and "/channels/" in r.path for r in sim.env.http_requests)


@pytest.mark.parametrize("ends_by", ["the last finish", "time", "lapsing"])
async def test_the_final_card_is_retried_until_it_changes(sim, ann, bob, ends_by, monkeypatch):
    card = await bob.press(await ann.run("race", discs=3), "Join")
    if ends_by != "lapsing":
        await ann.press(card, "Start")
        await finish(ann, card)
        game = await bob.press(card, "Play")
    await sim.env.advance_time(31)
    before = card.text
    with monkeypatch.context() as patch:
        patch.setattr("bot.live.cards.put", AsyncMock(side_effect=ConnectionResetError))
        await (bob.tap(game, game.route) if ends_by == "the last finish" else sim.wait(30 * 60))
        await sim.restart()
    assert card.text == before
    await sim.env.advance_time(61)
    assert "Called off" in card if ends_by == "lapsing" else "## Standings" in card
    edits = card_edits(sim)
    await sim.env.advance_time(61)
    assert card_edits(sim) == edits


async def test_an_accepted_invitation_starts_the_race_and_tells_the_host_once(sim, ann, bob):
    for person in (ann, bob):
        await person.run("play", rules="star")
    card = await ann.run("race", opponent=bob)
    assert "starts once the invitation is accepted" in await ann.press(card, "Join")
    await sim.deliver(bob.click(card, "Join"), bob.click(card, "Join"))
    assert "Star" in card and "Ann · not started" in card and pinged(sim) == [bob.id, ann.id]


async def test_the_start_mentions_the_others_with_a_way_in(sim, server, ann, bob):
    card = await bob.press(await ann.run("race", rules="star"), "Join")
    await servers.set_language(sim.database, server.id, "fr")
    summons = await ann.press(card, "Start")
    assert not summons.private and f"<@{bob.id}>" in summons and pinged(sim) == [bob.id]
    [play] = summons.buttons
    assert play == "Jouer"
    assert "started without you" in await server.join("Cy").press(summons, play)
    assert "Moves: 0" in await bob.press(await bob.press(summons, play), "Play")
    assert "Moves: 0" in await bob.press(summons, play)
    assert "⏳ Bob" in card and list(summons.buttons) == [play]


async def test_a_racers_own_card_says_who_won(race, ann, bob):
    assert "isn't decided yet" in await finish(ann, race)
    assert "🥇 Ann won the race." in await finish(bob, race, wasted=1)
    assert "🥇 Ann won the race." in await ann.press(race, "My game")


async def test_a_racers_own_card_tells_of_a_tie_and_of_no_winner(sim, race, ann, bob):
    await finish(ann, race, seconds=2)
    assert "Ann and Bob tied for the win." in await finish(bob, race, seconds=2)
    race = await started(ann, bob, discs=3)
    await ann.give_up(await ann.press(race, "Play"))
    game = await bob.give_up(await bob.press(race, "Play"))
    assert "Nobody won the race." in game


@pytest.mark.parametrize("rules", ["adjacent", "classic"])
async def test_a_race_says_so_if_its_puzzle_cannot_be_secret(sim, ann, bob, rules):
    card = await bob.press(await ann.run("race", rules=rules), "Join")
    assert ("is no secret" in card) == (rules == "adjacent")
    await ann.press(card, "Start")
    assert ("is no secret" in card) == (rules == "adjacent")


async def test_the_bot_never_picks_rules_whose_puzzle_cannot_be_secret(ann, bob):
    for person in (ann, bob):
        await person.run("play", rules="adjacent")
    race = await started(ann, bob)
    assert "Race · 4 discs\n" in race and "is no secret" not in race
