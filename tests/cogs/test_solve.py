import pytest

from tests import reference

PAGER = ["First", "Previous", "Next", "Last", "Go to…"]


def numbered(discs, *pegs):
    return [(n, *move) for n, move in enumerate(reference.recursive(discs, *pegs), 1)]


async def test_one_page_needs_no_pager(ann):
    card = await ann.run("solve", discs=4)
    assert "## 15 moves" in card and " 1. disc 1: A → B\n" in card
    assert card.moves == numbered(4)
    assert list(card.buttons) == ["Download", "Animate"]
    assert card.position == "CCCC" and not card.private
    assert card.files["board.png"].startswith(b"\x89PNG")


@pytest.mark.parametrize(("start", "goal"), [("b", "a"), ("2", "1"), (" B ", "A")])
async def test_pegs_in_any_case_or_by_number(ann, start, goal):
    card = await ann.run("solve", discs=3, from_=start, to=goal)
    assert card.moves == numbered(3, "B", "A", "C")


async def test_every_pager_button_on_the_first_a_middle_and_the_last_page(ann):
    moves = numbered(7)
    card = await ann.run("solve", discs=7)
    for label, page, disabled in [
        ("Next", 2, []),
        ("Next", 3, []),
        ("Previous", 2, []),
        ("First", 1, ["First", "Previous"]),
        ("Last", 7, ["Next", "Last"]),
        ("Previous", 6, []),
        ("Last", 7, ["Next", "Last"]),
        ("First", 1, ["First", "Previous"]),
    ]:
        assert (await ann.press(card, label)).id == card.id
        assert f"Page {page} of 7" in card
        assert card.moves == moves[20 * page - 20 : 20 * page]
        assert [each for each in PAGER if each not in card.enabled] == disabled
        played = [move[1:] for move in moves[: 20 * page]]
        assert card.position == reference.replay("classic", "A" * 7, played)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *((typed, 10**6) for typed in ("1000000", "1,000,000", "1 000 000")),
        *((typed, 2**63) for typed in ("2^63", "2**63", "50%")),
        ("2^64-1", 2**64 - 1),
    ],
)
async def test_the_move_option_and_go_to_open_the_page_that_holds_a_move(ann, typed, move):
    opened = await ann.run("solve", discs=64, move=typed)
    disc = (move & -move).bit_length()
    assert f"…{move % 10_000:04}. disc {disc}:" in opened and f"After move {move:,}" in opened
    card = await ann.run("solve", discs=64)
    await ann.press(card, "Go to…")
    assert (await ann.submit(typed)).id == card.id
    assert card.text == opened.text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"from_": "A", "to": "a"}, "both"),
        ({"from_": "D"}, "A to C, or 1 to 3"),
        ({"move": "16"}, "1 to 15"),
        ({"move": "0"}, "1 to 15"),
        ({"move": "9^9^9^9"}, "1 to 15"),
        ({"move": "@everyone"}, "@\u200beveryone"),
        ({"from_": "4 2 3 | 1 |"}, "Disc 3"),
        ({"from_": "ABB"}, "3 discs"),
        ({"rules": "cyclic", "pegs": 4}, "3 pegs only"),
        ({"pegs": 5, "from_": "ABCD"}, "only whole towers"),
        ({"discs": 11, "pegs": 4, "from_": "AB" * 5 + "C"}, "up to 10 discs"),
    ],
)
async def test_bad_input_is_refused_privately_with_its_cause(ann, options, words):
    refusal = await ann.run("solve", **{"discs": 4, **options})
    assert refusal.private and words in refusal


async def test_a_bad_go_to_leaves_the_card_alone(ann):
    card = await ann.run("solve", discs=5)
    await ann.press(card, "Go to…")
    refusal = await ann.submit("32")
    assert refusal.private and "1 to 31" in refusal and "Page 1 of 2" in card


async def test_another_reader_gets_a_private_copy_of_their_own(ann, bob):
    card = await ann.run("solve", discs=6)
    copy = await bob.press(card, "Next")
    assert copy.private and "Page 2 of 4" in copy and "Page 1 of 4" in card
    assert (await bob.press(copy, "Next")).id == copy.id
    assert "Page 3 of 4" in copy


async def test_buttons_and_an_open_form_work_after_a_restart(sim, ann):
    card = await ann.run("solve", discs=6)
    await sim.restart()
    assert "Page 2 of 4" in await ann.press(card, "Next")
    await ann.press(card, "Go to…")
    await sim.restart()
    assert "Page 4 of 4" in await ann.submit("63")


async def test_buttons_outlive_every_view_timeout(sim, ann, bob):
    card = await ann.run("solve", discs=6)
    await bob.press(card, "Next")
    await sim.wait(995)
    await sim.env.advance_time(5)
    assert "Page 2 of 4" in await ann.press(card, "Next")


async def test_download_is_the_whole_list_and_checks_as_optimal(ann):
    file = await ann.press(await ann.run("solve", discs=10), "Download")
    data = file.files["hanoi-10.txt"]
    assert file.private
    assert data.decode().splitlines()[1:] == [
        f"{number:4}. disc {disc}: {source} → {target}"
        for number, disc, source, target in numbered(10)
    ]
    assert "## Optimal" in await ann.run("check", discs=10, file=("moves.txt", data))


async def test_a_download_that_would_not_fit_says_how_big_it_is(sim, ann):
    refusal = await ann.press(await ann.run("solve", discs=64), "Download")
    assert refusal.private and "about 701 EB" in refusal
    sim.rewrite = {"attachment_size_limit": 20_000}
    refusal = await ann.press(await ann.run("solve", discs=10), "Download")
    assert "22.5 kB" in refusal and "20.0 kB" in refusal and not refusal.files


async def test_the_largest_disc_may_move_twice(ann):
    for start, goal in [("ABB", "BAA"), ("3 | 2 1 |", "2 1 | 3 |")]:
        card = await ann.run("solve", discs=3, from_=start, to=goal)
        assert "## 5 moves" in card
        assert reference.replay("classic", "ABB", [move[1:] for move in card.moves]) == "BAA"


@pytest.mark.parametrize(
    ("options", "variant", "start", "goal"),
    [
        ({"pegs": 4}, "4-pegs", "AAA", "DDD"),
        ({"pegs": 4, "from_": "BADC", "to": "DCAB"}, "4-pegs", "BADC", "DCAB"),
        ({"pegs": 5}, "5-pegs", "AAAAA", "EEEEE"),
        ({"rules": "cyclic"}, "cyclic", "AA", "CC"),
        ({"rules": "adjacent", "to": "B"}, "adjacent", "AAA", "BBB"),
    ],
)
async def test_variants(ann, options, variant, start, goal):
    card = await ann.run("solve", discs=len(start), **options)
    assert reference.replay(variant, start, [move[1:] for move in card.moves]) == goal
    assert len(card.moves) == len(reference.shortest(variant, start, goal))
    assert ("best known" in card) == (variant == "5-pegs")


@pytest.mark.parametrize("rules", ["classic", "cyclic", "adjacent"])
async def test_the_largest_cards_are_within_discords_limits(sim, ann, rules):
    """The `sim` fixture checks each payload. Ids are longest for someone with the largest id."""
    await sim.wait_until("2076-01-01")
    late = sim.server().join("Cy")
    start, goal = "CB" * 32, "BAC" * 21 + "A"
    card = await late.run("solve", discs=64, from_=start, to=goal, rules=rules, move="90%")
    assert (await late.press(card, "Last")).position == goal
    await late.press(card, "Go to…")
    await late.run("settings", style="text")
    assert "Page 1 of" in await late.press(card, "First")


async def test_the_move_gone_to_is_marked_and_pictured_and_long_numbers_are_cut(ann):
    card = await ann.run("solve", discs=64)
    await ann.press(card, "Go to…")
    await ann.submit("2^63")
    assert "\n…5808. disc 64: A → C 👈\n" in card and card.text.count("👈") == 1
    assert f"Moves {2**63 - 7:,} to {2**63 + 12:,}" in card and f"After move {2**63:,}" in card
    assert card.position == "C" + "B" * 63
    assert "👈" not in await ann.press(card, "Next")


async def test_with_from_the_start_is_pictured(ann):
    card = await ann.run("solve", discs=6, from_="ABCABC")
    assert card.position == "ABCABC" and "At the start" in card
    assert (await ann.press(card, "Last")).position == "CCCCCC"
