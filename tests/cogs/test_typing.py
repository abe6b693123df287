"""Type moves: a planned line, played whole or not at all."""

import pytest

from tests.limits import walk


async def type_line(person, card, line, label="Type moves"):
    if label not in card.buttons:
        await person.press(card, "More…")
    await person.press(card, label)
    return await person.submit(line if isinstance(line, str) else " ".join(line))


def in_the_form(person):
    [field] = [part for part in walk(person.result.modal["components"]) if part["type"] == 4]
    return field.get("value")


async def open_contest(contest, ann, bob):
    if contest == "daily":
        return await ann.daily()
    if contest == "race":
        race = await ann.run("race", discs=3)
        await bob.press(race, "Join")
        return await ann.press(race, "Start", "Play")
    boss = ann.server.join("Boss", manager=True)
    card = await boss.run("admin challenge", title="T", discs=3, mode=contest)
    return await ann.press(card, "Play")


async def test_a_line_is_played_on_the_same_card_and_a_tower_loses_its_time(sim, server, ann):
    card = await ann.run("play", discs=2)
    assert card.rows[-1] == ["Undo", "Hint", "More…"]
    await type_line(ann, card, "a b\na->c")
    assert "Moves: 2" in card and len(sim.messages_in(server.channel)) == 1
    assert "Time: none" in await ann.tap(card, "BC")


@pytest.mark.parametrize("by", ["form", "command"])
@pytest.mark.parametrize("contest", ["daily", "race", "scramble"])
async def test_where_the_answer_is_secret_a_line_keeps_its_time(sim, ann, bob, contest, by):
    card = await open_contest(contest, ann, bob)
    assert card.rows[-1] == ["Undo", "Type moves", "More…"]
    line = " ".join(card.route)
    await sim.wait(7)
    won = await (type_line(ann, card, line) if by == "form" else ann.run("move", moves=line))
    assert won.private and "Solved in par" in won and "Time: 7.000 s" in won


async def test_a_tower_challenge_is_public_so_a_line_has_no_time(ann, bob):
    card = await open_contest("tower", ann, bob)
    assert "Time: none" in await type_line(ann, card, "AC AB CB AC BA BC AC")


async def test_the_last_racers_line_closes_the_race(ann, bob):
    race = await ann.run("race", discs=3)
    await bob.press(race, "Join")
    await ann.press(race, "Start")
    for person in (ann, bob):
        game = await person.press(race, "Play")
        await type_line(person, game, game.route)
    assert "Rematch" in race.buttons


async def test_a_refused_line_is_offered_back_on_a_private_card_even_after_a_restart(sim, ann):
    card = await ann.run("play", discs=2, private=True)
    await type_line(ann, card, "AB AB *BC*")
    assert "Moves: 0" in card and "A → B" in card.enabled and "Correct it" in card.buttons
    await sim.restart()
    await ann.press(card, "Correct it")
    assert in_the_form(ann) == "AB AB *BC*"
    await ann.submit("AB AC")
    assert "Moves: 2" in card and "Correct it" not in card.buttons
    await ann.press(card, "More…", "Type moves")
    assert not in_the_form(ann)


async def test_a_mistake_in_a_public_game_is_corrected_in_private(sim, server, ann):
    card = await ann.run("play", discs=2)
    refusal = await type_line(ann, card, "AB AB")
    assert refusal.private and "Move 2 of 2" in refusal and "Move 2" not in card
    played = await type_line(ann, refusal, "AB AC", "Correct it")
    public = [each for each in sim.messages_in(server.channel) if not each.private]
    assert "Moves: 2" in played and [each.id for each in public] == [played.id]


async def test_the_command_offers_a_refused_line_back_too_until_the_game_ends(sim, ann):
    card = await ann.run("play", discs=2)
    refusal = await ann.run("move", moves="AB\0AB AB")
    await ann.press(refusal, "Correct it")
    assert in_the_form(ann) == "AB AB AB"
    assert not (await ann.run("move", moves="AB " * 1400)).buttons
    await ann.give_up(card)
    assert await sim.database.fetch("SELECT refused_line FROM games") == [{"refused_line": None}]
    assert "Gave up" in await ann.press(refusal, "Correct it")


async def test_a_line_is_played_only_from_the_position_that_it_was_written_for(sim, ann, bob):
    card = await ann.run("play", discs=3, private=True)
    await ann.press(card, "More…", "Type moves")
    form = ann.result.modal["custom_id"]
    await ann.tap(card, "AB")
    await sim.deliver(ann.form(card, form, "AC"))
    assert "has moved on" in card and "Moves: 1" in card
    assert "someone else's" in (await sim.deliver(bob.form(card, form, "AC")))[0]
    await ann.give_up(card)
    assert "is over" in (await sim.deliver(ann.form(card, form, "AC")))[0]


async def test_a_typed_hint_in_a_contest_asks_first(ann):
    card = await ann.daily()
    assert "Take a hint?" in await type_line(ann, card, "Hint\n")
