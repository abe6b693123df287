import re

from tests.cogs.training.test_training import rating_on


def titles(card):
    return re.findall(r"\*\*\d+\. (.*)\*\*", card.text)


async def test_finished_games_are_listed_newest_first_and_each_opens_its_review(sim, ann, bob):
    await bob.win(1)
    await ann.win(2, seconds=5)
    await sim.server().join(ann).win(3, seconds=5, detour="AB BA")
    await sim.wait(5)
    lost = await ann.give_up(await ann.run("train"))
    await ann.run("play", discs=4)
    await ann.run("play", discs=5)  # replaces the last, and stays open
    card = await ann.run("history")
    assert card.private
    assert titles(card) == ["Training · 3 discs", "Your game · 3 discs", "Your game · 2 discs"]
    assert (
        "Gave up after 0 moves" in card and "9 moves, par 7" in card and "in par: 3 moves" in card
    )
    review = await ann.choose(card, card.menu[1])
    assert review.private and "**Moves: 9** · Par: 7" in review and "Why:" in review
    assert (await ann.press(review, "Replay")).private
    again = await ann.press(await ann.choose(card, card.menu[0]), "Try again")
    assert rating_on(await ann.tap(again, again.route)) == rating_on(lost)


async def test_missed_keeps_what_was_not_solved_in_par_unaided(sim, ann):
    assert "no games to review" in await ann.run("history")
    await ann.win(1)
    assert "no missed games" in await ann.run("history", result="missed")
    await ann.win(2, seconds=5, detour="AC CA")
    hinted = await ann.run("play", discs=1)
    await ann.control(hinted, "Hint")
    await ann.tap(hinted, "AC", seconds=5)
    await ann.daily()
    await sim.wait_until("2026-01-04")
    card = await ann.run("history", result="missed")
    assert re.findall("❌ (Out of time|Solved with a hint|5 moves)", card.text) == [
        "Out of time",
        "Solved with a hint",
        "5 moves",
    ]
    assert len(card.menu) == 3
    assert "From where you stopped" in await ann.choose(card, card.menu[0])


async def test_pages_survive_a_restart_and_keep_their_filter(sim, ann):
    for _ in range(9):
        await ann.give_up(await ann.run("play", discs=1))
    await ann.win(1)
    card = await ann.run("history", result="missed")
    first_page = card.menu
    await sim.restart()
    await ann.press(card, "Next")
    assert "**9. " in card and len({*first_page, *card.menu}) == 9


async def test_a_secret_challenge_cannot_be_reviewed_from_elsewhere_while_it_is_open(server, ann):
    boss = server.join("Boss", manager=True)
    challenge = await boss.run("admin challenge", title="Quiz", discs=3, from_="ABB", to="BAA")
    await ann.give_up(await ann.press(challenge, "Play"))
    away = ann.in_dm()
    card = await away.run("history")
    assert "give away a challenge" in await away.choose(card, card.menu[0])


async def test_a_sprints_puzzles_are_left_out(sim, ann):
    card = await ann.press(await ann.run("sprint"), "Play")
    await ann.tap(card, card.route)
    await sim.wait(3600)
    assert await sim.count("games") == 2
    assert "no games to review" in await ann.run("history")
