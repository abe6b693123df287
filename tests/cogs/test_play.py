import pytest

from hanoi.play.game import MAX_STEPS
from tests import reference

THREE = "AC AB CB AC BA BC AC"
PAIRS = ["A → B", "A → C", "B → A", "B → C", "C → A", "C → B"]


async def test_a_whole_game_by_buttons(sim, ann):
    card = await ann.run("play")
    assert "Moves: 0" in card and "Par: 7" in card and not card.private
    assert "Move every disc to C" in card and "never onto a smaller one" in card
    position = "AAA"
    for made, hop in enumerate(THREE.split(), 1):
        assert list(card.buttons) == [*PAIRS, "Undo", "Hint", "More…"]
        legal = [pair for pair in PAIRS if reference.step(position, pair[0], pair[-1])]
        assert [label for label in card.enabled if label in PAIRS] == legal
        assert (await ann.tap(card, hop, seconds=2)).id == card.id
        position = reference.step(position, *hop)
        assert card.position == position and f"Moves: {made}" in card
    for words in ("Solved", "Time: 14.000 s", "Rank: 1 of 1", "Personal best", "Server record"):
        assert words in card
    following = await ann.press(card, "One more disc")
    assert following.id != card.id and following.position == "AAAA"


async def test_a_move_is_answered_in_one_request(sim, ann):
    card = await ann.run("play")
    before = len(sim.env.http_requests)
    await ann.tap(card, "AC")
    assert len(sim.env.http_requests) == before + 1 and "Moved disc 1: A → C" in card


@pytest.mark.parametrize(
    "typed", ["A C", "ac", "a->c", "A → C", "A to C", "1 3", "1. disc 1: A → C"]
)
async def test_a_move_as_people_type_it(ann, typed):
    await ann.run("play")
    assert (await ann.run("move", moves=typed)).position == "AAC"


async def test_a_whole_game_by_text_is_timed_only_if_moves_come_one_at_a_time(sim, ann, bob):
    for person, messages in ((ann, THREE.split()), (bob, [THREE])):
        await person.run("play")
        await sim.wait(5)
        for moves in messages:
            card = await person.run("move", moves=moves)
        assert "Solved" in card and ("Time: 5.000 s" if person is ann else "Time: none") in card


async def test_lines_copied_from_solve_even_when_discord_joins_them(ann):
    listing = (await ann.run("solve", discs=4)).text.split("```")[1]
    for pasted in (listing, listing.replace("\n", " ")):
        await ann.run("play", discs=4)
        assert "Solved" in await ann.run("move", moves=pasted)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("AC AB AB", "Move 3 of 3 (A → B): Disc 3 can't go on disc 2"),
        ("B C", "Peg B is empty. From here: A → B, A → C."),
        (f"{THREE} CA", "Move 8 of 8"),
        ("AC banana", "banana"),
        ("A D", "D"),
    ],
)
async def test_a_list_is_applied_whole_or_not_at_all(ann, typed, reason):
    await ann.run("play")
    refusal = await ann.run("move", moves=typed)
    assert refusal.private and reason in refusal
    assert "Moves: 0" in await ann.run("play")


async def test_a_move_with_no_game_says_how_to_start(ann):
    refusal = await ann.run("move", moves="AC")
    assert refusal.private and "/hanoi play" in refusal
    assert await ann.suggestions("") == []


async def test_autocomplete_offers_the_legal_moves(ann):
    await ann.tap(await ann.run("play"), "AC")
    assert await ann.suggestions("") == ["A → B", "C → A", "C → B"]
    assert await ann.suggestions("c") == ["C → A", "C → B"]
    offered = await ann.suggestions("ab")
    assert offered == ["A → B", "A → B, B → A", "A → B, C → A", "A → B, C → B"]
    assert await ann.suggestions("nonsense") == []
    assert (await ann.run("move", moves=offered[-1])).position == "ABB"


async def test_undo_takes_back_the_position_but_not_the_count(ann):
    card = await ann.run("play")
    assert "Undo" not in card.enabled
    await ann.tap(card, "AC AB")
    assert (await ann.press(card, "Undo")).position == "AAC"
    assert (await ann.press(card, "Undo")).position == "AAA"
    assert "Moves: 2" in card and "Undo" not in card.enabled
    assert "Moves: 9** · Par: 7 · 2 over" in await ann.tap(card, THREE)


async def test_a_hint_is_announced_then_unranks_the_game(ann):
    card = await ann.run("play")
    assert "A hint makes this game unranked" in await ann.press(card, "More…")
    await ann.press(card, "Back")
    await ann.tap(card, "AB")
    assert "to B first. Next: B → C. (7 moves to go)" in await ann.press(card, "Hint")
    await ann.tap(card, reference.shortest("classic", "AAB", "CCC"))
    assert "Solved" in card and "Unranked: a hint was used" in card and "Rank:" not in card
    assert "Nobody is here yet" in await ann.run("leaderboard", discs=3)


async def test_restart_begins_afresh(sim, ann):
    card = await ann.run("play")
    await ann.tap(card, "AB", seconds=60)
    await ann.press(card, "Hint", "More…", "Restart")
    assert card.position == "AAA" and "Moves: 0" in card
    await ann.tap(card, THREE, seconds=3)
    assert "Time: 3.000 s" in card and "Rank: 1 of 1" in card


async def test_giving_up_offers_the_solution_from_there(ann):
    card = await ann.run("play")
    await ann.tap(card, "AC AB")
    assert "Gave up" in await ann.give_up(card)
    solution = await ann.press(card, "Solution")
    assert [move[1:] for move in solution.moves] == list(reference.recursive(3))[2:]
    assert "Moves: 0" in await ann.press(card, "New game")


async def test_starting_over_a_game_with_moves_asks_first(ann):
    await ann.run("play", discs=5)
    card = await ann.run("play", discs=4)
    await ann.tap(card, "AB")
    question = await ann.run("play", discs=6)
    assert question.private and "1 move into a game (4 discs)" in question
    assert (await ann.press(question, "Keep playing")).position == "AAAB"
    started = await ann.press(await ann.run("play", discs=6), "Start new game")
    assert started.position == "AAAAAA" and not started.private
    assert (await ann.tap(card, "AC")).position == "AAAAAA"


async def test_an_old_question_never_replaces_a_newer_game(sim, ann):
    await ann.tap(await ann.run("play"), "AB")
    question = await ann.run("play", discs=6)
    again = ann.click(question, "Start new game")
    await ann.tap(await ann.press(question, "Start new game"), "AB")
    await sim.deliver(again)
    assert (await ann.run("play")).position == "AAAAAB"


async def test_only_the_owners_clicks_count(ann, bob):
    card = await ann.run("play")
    for label in ("A → C", "Hint", "More…"):
        refusal = await bob.press(card, label)
        assert refusal.private and "/hanoi play" in refusal
    await bob.tap(await bob.run("play"), "AB")
    assert (await ann.tap(card, "AC")).position == "AAC"


async def test_a_game_survives_a_restart(sim, ann):
    card = await ann.run("play")
    await ann.tap(card, "AC AB CB")
    await sim.restart()
    assert "Solved" in await ann.tap(card, "AC BA BC AC")


async def test_any_card_works_until_it_is_stale_and_then_refreshes(ann):
    first, second = await ann.run("play"), await ann.run("play")
    await ann.tap(first, "AC")
    await ann.tap(second, "AB")
    assert second.position == "AAC" and "Moves: 1" in second
    assert (await ann.tap(second, "AB")).position == "ABC"


async def test_whatever_happens_between_two_taps_is_seen_by_the_second(ann, bob):
    card = await ann.tap(await ann.run("play"), "AC")
    assert "someone else's game" in await bob.tap(card, "AB")
    await ann.tap(card, "AB")
    await ann.run("play")  # the card that the typed move will take the place of
    await ann.run("move", moves="CB")
    await ann.tap(card, "CA")
    assert "Moves: 3" in card and card.position == "ABB"
    await ann.tap(card, "AC")
    await ann.press(await ann.run("data delete"), "Delete everything")
    assert "no longer stored" in await ann.tap(card, "BA")


async def test_of_simultaneous_clicks_exactly_one_counts(sim, ann):
    card = await ann.run("play")
    await sim.deliver(*(ann.click(card, label) for label in ("A → B", "A → C") * 3))
    resumed = await ann.run("play")
    assert "Moves: 1" in resumed and resumed.position == card.position != "AAA"


async def test_a_doubled_winning_click_wins_once(sim, ann):
    card = await ann.run("play", discs=1)
    await sim.deliver(ann.click(card, "A → C"), ann.click(card, "A → C"))
    assert "Solved" in card
    assert "1 game · 1 solved" in await ann.run("stats")


async def test_two_first_games_at_the_same_instant_leave_one(sim, ann):
    await sim.deliver(ann.command("play"), ann.command("play"))
    assert (await ann.run("move", moves="AC")).position == "AAC"
    assert len(await sim.database.fetch("SELECT 1 FROM games WHERE status = 'playing'")) == 1


async def test_each_server_and_dms_have_a_game_of_their_own(sim, ann):
    places = [ann, sim.server().join(ann), ann.in_dm()]
    for discs, person in enumerate(places, 2):
        await person.run("play", discs=discs)
    assert [(await person.run("play")).position for person in places] == ["AA", "AAA", "AAAA"]


async def test_games_are_ranked_only_in_servers_that_have_the_bot(sim, ann):
    in_dm = await ann.in_dm().win(2)
    sim.as_user_app()
    for card in (in_dm, await ann.win(2)):
        assert "Solved" in card and "only in servers that have the bot" in card
    assert "only in servers that have the bot" in await ann.run("leaderboard")
    assert "1 perfect" in await ann.run("stats")
    assert await sim.count("scores") == 0


async def test_the_text_style_is_one_players_own(ann, bob):
    card = await ann.run("play")
    assert (await ann.run("settings", style="text")).private
    await ann.tap(card, "AC")
    assert "A: 3, 2\nB: empty\nC: 1" in card and not card.files
    assert "as text" in await ann.run("settings")
    assert (await bob.run("play")).files
    await ann.run("settings", style="picture")
    assert (await ann.tap(card, "AB")).files


@pytest.mark.parametrize(
    ("options", "variant", "goal"),
    [
        ({"pegs": 4}, "4-pegs", "DDD"),
        ({"rules": "cyclic"}, "cyclic", "CCC"),
        ({"rules": "adjacent"}, "adjacent", "CCC"),
    ],
)
async def test_each_variant_has_its_buttons_hints_and_board(ann, options, variant, goal):
    route = reference.shortest(variant, "AAA", goal)
    card = await ann.run("play", **options)
    hops = {label[0] + label[-1] for label in card.buttons if "→" in label}
    assert hops == set(reference.HOPS[variant])
    await ann.tap(card, route[:1])
    assert f"{len(route) - 1} moves to go" in await ann.press(card, "Hint")
    await ann.control(card, "Restart")
    assert "Solved in par" in await ann.tap(card, route)
    assert f"{len(route)} moves" in await ann.run("leaderboard", board=variant, discs=3)
    assert "This board is empty" in await ann.run("leaderboard", discs=3)


async def test_scrambles_and_custom_positions_count_in_stats_but_not_on_boards(sim, ann):
    for options in ({"mode": "scramble"}, {"from_": "ABB", "to": "BAA"}):
        card = await ann.run("play", **options)
        assert "Solved in par" in await ann.tap(card, card.route)
    stats = await ann.run("stats")
    assert "1 scramble · 1 solved" in stats and "1 custom game · 1 solved" in stats
    assert await sim.count("scores") == 0


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ({"discs": 9, "pegs": 4}, "1 to 8 discs"),
        ({"discs": 7, "rules": "cyclic"}, "1 to 6 discs"),
        ({"from_": "AB" * 6}, "1 to 10 discs"),
        ({"mode": "scramble", "discs": 1}, "at least 2"),
        ({"mode": "scramble", "to": "B"}, "Leave out"),
    ],
)
async def test_a_game_past_a_limit_is_refused(ann, options, limit):
    refusal = await ann.run("play", **options)
    assert refusal.private and limit in refusal


async def test_a_game_at_its_length_limit_can_still_be_ended(ann):
    await ann.run("play")
    for _ in range(MAX_STEPS // 2000):
        card = await ann.run("move", moves=" ".join(["AB BA"] * 1000))
    assert "up to 10,000 moves" in await ann.tap(card, "AB")
    await ann.give_up(card)
    assert "Moves wasted: 10,000" in await ann.press(card, "Review")


async def test_typed_undo_and_hint_do_what_the_buttons_do(ann):
    await ann.run("play")
    await ann.run("move", moves="AB")
    assert (await ann.run("move", moves=" Undo ")).position == "AAA"
    hinted = await ann.run("move", moves="hint")
    assert "Next: A → C" in hinted and "a hint was used" in await ann.press(hinted, "More…")


async def test_new_game_after_a_custom_game_is_the_same_puzzle(ann):
    card = await ann.give_up(await ann.run("play", from_="ABB", to="BAA"))
    again = await ann.press(card, "New game")
    assert (again.position, again.goal) == ("ABB", "BAA")


async def test_a_hint_that_is_refused_as_busy_costs_nothing(sim, ann, monkeypatch):
    card = await ann.run("play", pegs=4, from_="ABCA", to="DDAB")
    await ann.tap(card, "AD")
    monkeypatch.setattr(sim.workers.quick, "capacity", 0)
    assert "busy" in await ann.press(card, "Hint")
    assert "a hint was used" not in await ann.press(card, "More…") and await sim.count("steps") == 2


async def test_a_resumed_game_is_made_private_or_public_only_when_asked(ann):
    await ann.tap(await ann.run("play", private=True), "AC")
    assert (await ann.run("play")).private
    assert not (await ann.run("play", private=False)).private
    assert not (await ann.run("move", moves="AB")).private and not (await ann.run("play")).private
    assert (await ann.run("play", private=True)).private
