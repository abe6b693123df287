import re

import pytest

from tests import reference, reference_piles
from tests.cogs.challenging import CLUMSY, HOUR, TWO, ends, form_of, hand_in, results, set_up


async def test_taps_and_handing_in_share_the_standings_and_failure_stays_private(
    sim, server, boss, ann, bob
):
    card, cy = await set_up(boss), server.join("Cy")
    assert not card.private and "answer is public" in card and "0 entered" in card
    game = await ann.press(card, "Play")
    assert game.private and "Hint" not in game.buttons
    await ann.press(game, "More…")
    assert game.rows[-1] == ["Restart", "Give up", "Back"]
    await ann.press(game, "Back")
    await ann.tap(game, TWO, seconds=9)
    verdict = await hand_in(bob, card, file=b"1 2\n1 3\n2 3")
    assert verdict.private and "## Optimal" in verdict
    assert "Illegal move" in await hand_in(cy, card, "AB AB")
    standings = await cy.press(card, "Standings")
    assert "🥇 Ann · **3 moves** · 9.000 s\n🥈 Bob · **3 moves** · no time" in standings
    assert (
        standings.private
        and "3 entered · 2 solved" in card
        and "Cy" not in card.text + standings.text
    )
    assert [
        (row["name"], row["verdict"], row["moves"], row["par"]) for row in await results(boss, card)
    ] == [
        ("Ann", "Optimal", "3", "3"),
        ("Bob", "Optimal", "3", "3"),
        ("Cy", "Illegal move", "1", "3"),
    ]


async def test_one_attempt_is_one_by_either_way_and_unreadable_text_costs_none(sim, boss, ann, bob):
    card = await set_up(boss)
    assert "can't read" in await hand_in(ann, card, "my dog ate it")
    unused = await ann.press(card, "Play")
    assert "1 too many" in await hand_in(ann, card, CLUMSY)
    for label in ("Hand in", "Play"):
        assert "used your one attempt" in await ann.press(card, label)
    assert "Moves: 0" in await ann.tap(unused, "AB")
    await bob.tap(await bob.press(card, "Play"), "AC")
    assert "Press Play to finish" in await bob.press(card, "Hand in")


async def test_a_form_sent_twice_at_once_counts_once(sim, boss, ann):
    card = await set_up(boss)
    asked = await sim.deliver(*[ann.form(card, form_of(card), CLUMSY)] * 2)
    await sim.deliver(*(ann.click(each, "Hand in") for each in asked if each.buttons))
    assert [row["attempts"] for row in await results(boss, card)] == ["1"]


async def test_with_unlimited_attempts_the_best_counts(boss, ann):
    card = await set_up(boss, attempts="unlimited")
    for moves, best in ((CLUMSY, 4), (TWO, 3), (CLUMSY, 3), ("AB AB", 3)):
        assert f"Your best: {best} moves" in await hand_in(ann, card, moves)
    ended = await ann.give_up(await ann.press(card, "Play"))
    assert "Moves: 0" in await ann.press(ended, "Try again")
    [row] = await results(boss, card)
    assert (row["verdict"], row["moves"], row["attempts"], row["id"]) == (
        "Optimal",
        "3",
        "5",
        str(ann.id),
    )


async def test_it_is_judged_against_its_own_goal(boss, ann):
    assert "## Unfinished" in await hand_in(ann, await set_up(boss), "AC AB CB")


async def test_fair_play_covers_a_scramble_until_it_closes(sim, boss, ann, bob):
    card = await set_up(boss, 4, mode="scramble", attempts="unlimited", hours=1)
    start, goal = await ends(ann, card)
    route, options = (
        reference.shortest("classic", start, goal),
        {"discs": 4, "from_": start, "to": goal},
    )
    assert start not in card and f"Par: {len(route)}" in card
    verdict = await hand_in(ann, card, f"{route[0]} {route[0][::-1]}")
    assert "Unfinished" in verdict and "best" not in verdict and "wasted" not in verdict
    game = await ann.press(card, "Play")
    review = game.buttons["Undo"]["custom_id"].split(":")[1]
    assert not {"Review", "Solution"} & (await ann.give_up(game)).buttons.keys()
    [forged] = await sim.deliver(ann.click(game, None, f"show-review:{review}"))
    for refusal in (
        forged,
        *[await each.run("solve", **options) for each in (ann, bob, ann.in_dm())],
    ):
        assert "a challenge that is still open" in refusal
    await sim.wait(HOUR)
    assert (await ann.run("solve", **options)).moves


async def test_individual_puzzles_differ_and_share_a_par(server, boss):
    card = await set_up(boss, 4, mode="individual", rules="london")
    people = [server.join(f"P{number}") for number in range(6)]
    assert "Get yours first" in await people[0].press(card, "Hand in")
    puzzles = [tuple(await ends(each, card)) for each in people]
    assert len(set(puzzles)) == 6 and tuple(await ends(people[0], card)) == puzzles[0]
    for person, puzzle in zip(people, puzzles, strict=True):
        piles = [
            tuple(tuple(pile.replace("-", "").split()) for pile in end.split("|")) for end in puzzle
        ]
        route = reference_piles.shortest("london", *piles)
        assert f"Par: {len(route)}" in card
        assert "## Optimal" in await hand_in(person, card, " ".join(route))


async def test_a_class_of_sixty_hands_in_at_the_deadline(sim, server, boss):
    card = await set_up(boss, hours=1, attempts="unlimited")
    form = form_of(card)
    *pupils, late = [server.join(f"P{number}") for number in range(61)]
    await sim.wait(HOUR - 1)
    sent = [pupil.form(card, form, TWO if n % 3 else CLUMSY)() for n, pupil in enumerate(pupils)]
    await sim.wait(2)  # they are judged only after the close
    verdicts = await sim.deliver(*(lambda each=each: each for each in sent))
    assert all(verdict.private and "Handed in" in verdict for verdict in verdicts)
    [receipt] = await sim.deliver(late.form(card, form, TWO))
    await sim.env.advance_time(30)
    assert "as late" in receipt and "60 entered · 60 solved" in card and "30 more who tied" in card
    assert len(await results(boss, card)) == 61
    standings = await pupils[0].press(card, "Standings")
    assert "Page 1 of 6" in standings and "**41.** P0 (you) · **4 moves** · no time" in standings


async def test_closing_early_asks_first_ends_games_and_shows_the_podium(sim, boss, ann, bob):
    card = await set_up(boss)
    await hand_in(ann, card, TWO)
    game = await bob.tap(await bob.press(card, "Play"), "AB")
    question = await boss.press(card, "Close")
    assert "Play" in card.buttons and question.private
    await sim.restart()
    await boss.press(question, "Close")
    assert (
        "🥇 Ann" in card
        and "Bob" not in card
        and list(card.buttons) == ["Standings", "My result", "Hand in late", "As text", "Results"]
    )
    assert "Out of time" in await bob.tap(game, "AC")
    assert [row["verdict"] for row in await results(boss, card)] == ["Optimal", "Unfinished"]


async def test_a_member_cannot_press_a_managers_button(sim, boss, ann):
    card = await set_up(boss)
    confirming = (await boss.press(card, "Close")).buttons["Close"]["custom_id"]
    refusals = [await ann.press(card, label) for label in ("Results", "Extend", "Close")]
    refusals += [
        await ann.run("admin gradebook"),
        await set_up(ann),
        *await sim.deliver(ann.click(card, None, confirming)),
    ]
    assert (
        all(each.private and "Manage Server" in each for each in refusals)
        and "Play" in card.buttons
    )


async def test_ten_may_be_open_and_the_list_opens_each(sim, boss, ann):
    assert "none yet" in await ann.run("challenges")
    for hours in range(1, 11):
        await set_up(boss, title=f"Round {hours}", hours=hours)
    assert "10 open" in await set_up(boss)
    await sim.wait(HOUR)
    await set_up(boss)
    listing = await ann.run("challenges")
    assert listing.text.count("closes") == 10 and "Round 1**\n-# 2 discs · closed" in listing
    card = await ann.choose(listing, listing.menu[0])
    assert card.private and "Round 2" in card and "Moves: 0" in await ann.press(card, "Play")
    assert "none yet" in await sim.server().join(ann).run("challenges")


async def test_titles_and_names_stay_text(server, boss):
    card = await set_up(boss, title="=1+1 **@everyone**\n# x")
    assert "## =1+1 \\*\\*@\u200beveryone\\*\\* # x" in card
    await hand_in(server.join("@SUM(A1)"), card, TWO)
    [row] = await results(boss, card)
    assert row["name"] == "'@SUM(A1)" and row["challenge"].startswith("'=1+1")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"discs": 17}, "up to 65,535"),
        ({"discs": 11, "mode": "scramble"}, "1 to 10 discs"),
        ({"discs": 11, "from_": "ABC" * 3 + "AB"}, "1 to 10 discs"),
        ({"discs": 9, "mode": "individual"}, "up to 8 discs"),
        ({"mode": "scramble", "to": "B"}, "Leave out"),
        ({"title": " "}, "title"),
        ({"mode": "tower", "difficulty": "hard"}, "puzzles that the bot deals"),
        ({"to": "B", "difficulty": "hard"}, "puzzles that the bot deals"),
        ({"discs": 9, "difficulty": "hard"}, "up to 8 discs"),
        ({"discs": 1, "difficulty": "hard"}, "at least 2 discs"),
    ],
)
async def test_a_challenge_that_cannot_be_set(boss, options, words):
    refusal = await set_up(boss, **options)
    assert refusal.private and words in refusal


async def test_a_large_tower_is_only_handed_in_and_a_full_challenge_says_so(
    boss, ann, bob, monkeypatch
):
    monkeypatch.setattr("cogs.challenge.service.MAX_ENTRANTS", 1)
    card = await set_up(boss, 11)
    moves = "\n".join(f"{a} {b}" for _, a, b in reference.recursive(11))
    assert "Play" not in card.buttons and "Optimal" in await hand_in(ann, card, file=moves.encode())
    assert "is full" in await bob.press(card, "As text")


async def test_it_is_kept_for_180_days(sim, boss, ann):
    card = await set_up(boss, hours=24)
    await hand_in(ann, card, TWO)
    for days, entries in ((180.9, 1), (0.2, 0)):
        await sim.wait(days * 24 * HOUR)
        await sim.restart()
        assert await sim.count("entries") == entries
    assert "no longer stored" in await ann.press(card, "Standings")


async def test_the_clock_runs_from_first_sight_and_only_looking_is_no_attempt(sim, boss, ann, bob):
    card = await set_up(boss, hours=1)
    await ann.press(card, "As text")
    await sim.wait(100)
    assert "Time: 1:45.000" in await ann.tap(await ann.press(card, "Play"), TWO, seconds=5)
    await bob.press(card, "Play")
    await sim.wait(HOUR)
    marks = {row["name"]: (row["verdict"], row["attempts"]) for row in await results(boss, card)}
    assert marks == {"Ann": ("Optimal", "1"), "Bob": ("Entered", "0")}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"discs": 3, "from_": "ABA"}, "It ends in a tower, so its answer is public"),
        ({"discs": 4, "rules": "twins"}, "A plain tower's answer is public"),
        ({"discs": 3, "rules": "magnetic"}, "A plain tower's answer is public"),
    ],
)
async def test_a_puzzle_that_ends_in_a_tower_is_public_and_says_so(boss, ann, options, words):
    card = await set_up(boss, **options)
    assert words in card and " · from " in card
    assert ("The start is not a tower" in card) == ("from_" in options)
    assert "to go" in await hand_in(ann, card, "AC")
    assert (await ann.run("solve", **options)).buttons.keys() >= {"Download"}
    assert "Solution" in (await ann.press(card, "My result")).buttons


async def test_a_managers_own_puzzle_stays_secret(boss, ann):
    card = await set_up(boss, 3, from_="ABB", to="BAA")
    assert "won't solve until the close" in card and "BAA" not in card
    assert "The start is not a tower" in card
    assert "still open" in await ann.run("solve", discs=3, from_="ABB", to="BAA")


@pytest.mark.parametrize(
    "options",
    [
        {"discs": 3, "to": "CAB"},  # backwards, it ends in a tower
        {"discs": 3, "rules": "adjacent", "mode": "scramble"},
        {"discs": 3, "rules": "adjacent", "mode": "individual"},
        {"discs": 2, "rules": "cyclic", "from_": "AB", "to": "BA"},
    ],
)
async def test_no_card_promises_a_secret_that_the_way_to_a_tower_gives_away(boss, ann, options):
    card = await set_up(boss, **options)
    assert "its answer is public" in card and "until the close" not in card
    start, goal = await ends(ann, card)
    rules = options.get("rules", "classic")
    assert (await ann.run("solve", discs=len(start), from_=start, to=goal, rules=rules)).moves
    game = await ann.press(card, "Play")
    assert "Time: none" in await ann.run("move", moves=" ".join(game.route))


async def test_a_tower_too_large_to_tap_can_be_set_under_any_rules(boss):
    card = await set_up(boss, 7, rules="magnetic")
    assert "Hand in" in card.buttons and "Play" not in card.buttons


async def test_an_unknown_verb_does_nothing(sim, boss, ann):
    card = await set_up(boss)
    unknown = card.buttons["Play"]["custom_id"].replace("play", "reopen")
    [refusal] = await sim.deliver(boss.click(card, None, unknown))
    assert refusal.private and "doesn't know that button" in refusal
    assert "Moves: 0" in await ann.press(card, "Play")


async def test_every_individual_puzzle_is_handed_out_before_any_is_repeated(sim, server, boss):
    card = await set_up(boss, 3, mode="individual")
    count = int(re.search(r"There are (\d+) different puzzles", card.text)[1])
    assert "The start is not a tower" in card and "their own" not in card
    people = [server.join(f"P{number}") for number in range(2 * count)]
    dealt = await sim.deliver(*(each.click(card, "As text") for each in people[:count]))
    assert len({each.text for each in dealt}) == count
    again = await sim.deliver(*(each.click(card, "As text") for each in people[count:]))
    assert {each.text for each in again} == {each.text for each in dealt}


async def test_individual_puzzles_are_dealt_ahead(sim, server, boss, monkeypatch):
    card = await set_up(boss, 6, mode="individual", rules="twins")
    for lane in (sim.workers.quick, sim.workers.heavy):
        monkeypatch.setattr(lane, "capacity", 0)
    people = [server.join(f"P{number}") for number in range(12)]
    games = await sim.deliver(*(each.click(card, "Play") for each in people))
    assert len({game.alt for game in games}) == 12


async def test_a_difficulty_alone_deals_a_scramble_of_that_length(boss):
    for difficulty, pars in (("medium", range(11, 15)), ("hard", range(18, 25))):
        card = await set_up(boss, 6, rules="twins", difficulty=difficulty)
        assert int(re.search(r"Par: (\d+)", card.text)[1]) in pars and "won't solve" in card
