import re


async def test_the_front_door_leads_to_each_way_to_play(ann):
    card = await ann.run("help")
    assert card.private and card.files and "never onto a smaller" in card
    for label, words in {
        "Play": "Moves: 0",
        "Daily": "Daily #1",
        "Train": "Training",
        "Sprint": "3 minutes",
        "Race": "Ann (host)",
        "Learn": "Lesson 1 of 8",
    }.items():
        assert words in await ann.press(card, label)


async def test_its_menu_names_every_command_with_a_mention(sim, ann):
    [registered, _] = await sim.env.bot.tree.fetch_commands()
    text = await ann.read_help()
    listed = re.findall(rf"(?m)^</(hanoi [a-z ]+):{registered.id}>$", text)
    assert sorted(listed) == sorted(ann.actor.available_commands(ann.channel))
    assert all(words in text for words in ("Your data", "3 | 2 1 |", "to or from B"))


async def test_no_ending_is_a_dead_end(ann, bob):
    won = await ann.win(1)
    assert "Training" in await ann.press(won, "Train") and "Daily" in won.buttons
    daily = await ann.daily()
    await ann.tap(daily, daily.route)
    board = await ann.press(daily, "Leaderboard")
    assert board.private and "🥇 Ann" in board and "Train" in daily.buttons
    theirs = await bob.press(await ann.press(daily, "Share"), "Play")
    assert theirs.private and "Daily #1" in theirs
    overview = await bob.run("leaderboard")
    assert "Daily #1\n🥇 Ann" in overview and "January\n🥇 Ann · **10 points**" in overview
    assert "1 disc: Ann" in overview


async def test_it_explains_every_button_and_leads_a_newcomer_to_the_course(ann):
    card = await ann.run("help")
    assert card.rows[0][0] == "Learn" and all(f"**{label}**: " in card for label in card.buttons)
    assert (card.position, card.goal) == ("AAAA", "CCCC")
    await ann.win(1)
    assert (await ann.run("help")).rows[0][0] == "Play"
