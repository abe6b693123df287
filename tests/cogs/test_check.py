import asyncio
import re

import pytest
from aiohttp import ClientPayloadError

from cogs.check import moves as check_moves
from tests import reference
from tests.cogs import challenging
from tests.hanoi.programs.support import python_output


@pytest.mark.parametrize(
    ("moves", "verdict", "details", "position"),
    [
        ("AB AC BC", "Optimal", ["3 moves"], "CC"),
        ("AC CB AC BC", "Solved", ["1 too many", "first one wasted is move 1 "], "CC"),
        ("AB", "Unfinished", ["2 moves to go", "disc 2: A → C"], "AB"),
        ("AB AB BC", "Illegal move", ["Move 2 ", "Disc 2 can't go on disc 1"], "AB"),
        ("Move disk 2 from A to B", "Illegal move", ["top disc on A is 1, not 2"], "AA"),
        ("moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]", "Optimal", ["from 0"], "CC"),
        ("1 2, 1 3, 2 3", "Optimal", ["from 1"], "CC"),
    ],
)
async def test_verdicts(ann, moves, verdict, details, position):
    card = await ann.run("check", discs=2, moves=moves)
    assert card.text.startswith(f"## {verdict}\n") and card.position == position
    assert all(detail in card for detail in details)


async def test_with_neither_option_a_form_takes_many_lines(sim, ann):
    await ann.run("check", discs=3, from_="ABB", to="BAA")
    await sim.restart()
    hops = reference.shortest("classic", "ABB", "BAA")
    assert "## Optimal" in await ann.submit("\n".join(f"{a} --> {b}" for a, b in hops))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_file(ann, encoding):
    lines = (f"Moving disc {d} from {a} to {b}\r\n" for d, a, b in reference.recursive(9))
    file = ("out.txt", "".join(lines).encode(encoding))
    assert "## Optimal" in await ann.run("check", discs=9, file=file)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"file": ("big.txt", b"AB BA\n" * 900_000)}, "5 MB"),
        ({"file": ("cat.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff")}, "text"),
        ({"file": ("odd.txt", b"A -> B\nA -> ?\nB -> C")}, "ine 2"),
        ({"file": ("a.txt", b"AB"), "moves": "AB"}, "not both"),
    ],
)
async def test_what_cannot_be_read_is_refused_privately(ann, options, words):
    refusal = await ann.run("check", discs=2, **options)
    assert refusal.private and words in refusal


async def test_on_five_pegs_par_is_only_the_best_known(ann):
    assert "best known is 3" in await ann.run("check", discs=2, pegs=5, moves="AB AE BE")
    assert "2 discs still out of place" in await ann.run("check", discs=2, pegs=5, moves="AB")


async def test_a_tower_that_ends_on_b_is_judged_for_b_unless_to_is_given(ann):
    card = await ann.run("check", discs=2, moves="AC AB CB")
    assert "## Optimal" in card and "went to B, not C" in card
    assert "## Unfinished" in await ann.run("check", discs=2, moves="AC AB CB", to="C")


async def test_an_illegal_move_names_the_first_wasted_one_before_it(ann):
    card = await ann.run("check", discs=3, moves="AC AB CA CB")
    assert "Move 4 (C → B" in card and "first one wasted is move 3" in card


async def test_the_form_takes_a_file_instead(ann):
    await ann.run("check", discs=1, private=True)
    card = await ann.submit(file=b"A -> C")
    assert card.private and "## Optimal" in card
    await ann.run("check", discs=1)
    assert "Paste your moves" in await ann.submit(" ")


@pytest.mark.parametrize("drops", [2, 3])
@pytest.mark.parametrize("fault", [ClientPayloadError, ConnectionResetError, "stall"])
async def test_a_download_that_drops_is_tried_three_times(sim, ann, monkeypatch, fault, drops):
    download, tries = sim.env.bot.http.get_from_cdn, []

    async def unreliable(url):
        tries.append(url)
        if len(tries) > drops:
            return await download(url)
        if fault == "stall":
            await asyncio.sleep(5)
            return b"too late"
        raise fault

    monkeypatch.setattr(sim.env.bot.http, "get_from_cdn", unreliable)
    monkeypatch.setattr(check_moves, "_DOWNLOAD_PAUSES", (0, 0, 0))
    monkeypatch.setattr("bot.actions._DOWNLOAD_SECONDS", 0.05)
    reply = await ann.run("check", discs=1, file=("out.txt", b"A -> C"))
    lost = "didn't arrive from Discord, so nothing was checked or handed in"
    assert ("## Optimal" if drops < 3 else lost) in reply and len(tries) == 3


async def test_a_bug_is_named_and_leads_to_the_explanation(ann):
    card = await ann.run("check", discs=3, moves="AC AB AC")
    assert "**Likely cause:** The second recursive call is missing." in card
    assert "Move 3 is the first to differ. Yours is **A → C**, and the right one is **C → B" in card
    lesson = await ann.press(card, "Explain the recursion")
    assert "## Move 3 discs from A to C" in lesson
    plain = await ann.run("check", discs=3, moves="AC AB CB AC BA BA")
    assert "Likely cause" not in plain and list(plain.buttons) == ["Check again"]


async def test_a_goal_that_was_guessed_is_named_above_the_result(ann):
    card = await ann.run("check", discs=2, moves="red -> green red -> blue green -> blue")
    assert card.text.index("I took your peg “blue” for the goal, C") < card.text.index("3 moves")
    assert "I took" not in await ann.run("check", discs=2, moves="S -> A, S -> D, A -> D")


@pytest.mark.parametrize("attempts", ["one", "unlimited"])
async def test_a_hand_in_names_its_bug_too(server, ann, attempts):
    boss = server.join("Boss", manager=True)
    challenge = await challenging.set_up(boss, discs=3, attempts=attempts)
    card = await challenging.hand_in(ann, challenge, "AC AB AC")
    assert card.text.count("**Likely cause:** The second recursive call is missing.") == 1
    assert "## Move 3 discs" in await ann.press(card, "Explain the recursion")


async def test_the_block_on_the_card_prints_the_moves_and_all_is_said_in_their_names(ann):
    hops = ["1 Paris Oslo", "2 Paris Rome", "1 Paris Rome", "3 Paris Oslo"]
    hops += ["1 Paris Rome", "2 Paris Oslo", "1 Paris Oslo"]
    lines = ["Move disc {} from {} to {}".format(*hop.split()) for hop in hops]
    card = await ann.run("check", discs=3, file=("out.txt", "\n".join(lines).encode()))
    assert "Move 3 (Paris → Rome, line 3): **The top disc on Paris is 3, not 1.**" in card
    assert "This prints exactly your moves" in card
    block = card.text.split("```python\n")[1].split("```")[0]
    assert python_output(block) == (lines, False) and block.count("# wrong") == 1


async def test_bugs_that_tie_are_said_to(ann):
    card = await ann.run("check", discs=2, moves="AC AC AC")
    assert "several bugs print this" in card and "run it with 4 discs" in card
    assert "- The print names a fixed peg" in card and "- The base case's print names" in card


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"moves": "AC AB CB", "to": "C"}, "**A perfect tower, but on B.** It was asked for on C."),
        ({"moves": "AB BC AB CB", "to": "C"}, "A whole tower, but on B"),
        ({"moves": "disc 1 AB, disc 1 AC, disc 1 BC"}, "Only the discs' numbers are wrong"),
        ({"moves": "AC AB CB AC BA BC AC"}, "That is the output for 3 discs, not 2"),
        ({"moves": "AB AC BC", "discs": 3}, "output for 2 discs**, and this puzzle has 3"),
        ({"moves": "disc 1 AC, disc 2 AB", "discs": 3, "to": "C"}, "ends before move 3"),
        ({"moves": "RangeError: Maximum call stack size exceeded"}, "never reaches a base case"),
    ],
)
async def test_what_else_is_said(ann, options, words):
    assert words in await ann.run("check", **{"discs": 2, **options})


async def test_the_verdict_and_the_cause_agree_on_the_goal(ann):
    card = await ann.run("check", discs=2, moves="AC AB AC")
    assert "seem to head for B, not C" in card and "from A to B" in card
    assert "Move 3 is the first to differ" in card and "wasted" not in card
    insisting = await ann.run("check", discs=2, moves="AC AB AC", to="C")
    assert "Move 1 is the first to differ" in insisting and "wasted is move 1" in insisting


async def test_of_many_bugs_that_tie_only_the_likeliest_is_told(ann):
    card = await ann.run("check", discs=3, moves="AB AC", to="C")
    _, count = [line for line in card.text.splitlines() if line.startswith("- ")]
    assert re.fullmatch(r"- \d+ others", count) and count + "\n\nTo narrow it down" in card


async def test_a_file_over_the_limit_is_never_downloaded(ann, monkeypatch):
    monkeypatch.delattr(check_moves, "fetch_file")
    assert "5 MB" in await ann.run("check", discs=3, file=("big.txt", b"AB BA\n" * 900_000))
