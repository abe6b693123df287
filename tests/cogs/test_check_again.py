"""The ways on from a verdict, and checking with no size given."""

import random

import pytest

from cogs.check.moves import recently_given
from hanoi import Puzzle
from hanoi.play.checking import check
from hanoi.programs.causes import changes
from hanoi.programs.choices import MENUS, choices
from hanoi.programs.packing import pack, unpack
from hanoi.programs.program import RIGHT, ProgramLine
from hanoi.programs.running import first_failure, lengths
from hanoi.programs.source import whole_program
from tests import reference
from tests.hanoi.programs.support import any_program, python_output


def tower(discs, *pegs):
    return "\n".join(f"{a} -> {b}" for _, a, b in reference.recursive(discs, *pegs))


async def test_fix_it_opens_the_workshop_on_that_program_where_it_can_be_mended(sim, ann, bob):
    card = await ann.run("check", discs=3, moves="AC AB AC")
    assert card.text.count("Likely cause") == 1
    await sim.restart()
    workshop = await bob.press(card, "Fix it")
    assert workshop.private and "Likely cause" in card
    assert "hanoi(n-1, at, via, to)" in workshop and "hanoi(n-1, via, to, at)" not in workshop
    assert "It goes wrong with 2 discs" in await bob.press(workshop, "Run")
    await bob.press(workshop, "Change it")
    [menu] = [each for each in workshop._parts(3) if each["placeholder"] == "The second call"]
    await bob.actor.select(workshop.message, [pack(RIGHT)], custom_id=menu["custom_id"])
    assert "It is right" in await bob.press(workshop, "Run")


def random_outputs(count, names=("A", "B", "C")):
    rng = random.Random(1)
    while count:
        program, discs = any_program(rng, rng.randint(1, 3)), rng.randint(2, 4)
        if (lengths(program, discs)[discs - program.outermost.fewer] or 0) > 1:
            count -= 1
            yield discs, "\n".join(python_output(whole_program(program, discs, names=names))[0])


def test_the_workshops_menus_hold_and_can_mend_whatever_is_inferred():
    outputs = [(discs, text) for discs, text in random_outputs(60) if " -" not in text]
    verdicts = [check(Puzzle.tower(discs), text) for discs, text in outputs]
    programs = [it.program for each in verdicts if each.diagnosis for it in each.diagnosis.suspects]
    assert {mistake.line for each in programs for mistake in changes(each)} == set(ProgramLine)
    for program in programs:
        assert unpack(pack(program)) == program
        for line in MENUS:
            offered = choices(program, line)
            assert sum(each.is_chosen for each in offered) == 1 and len(offered) <= 25
            mended = (each.program for each in offered)
            program = min(mended, key=lambda each: len(changes(each)))
        assert first_failure(program) is None


async def test_any_diagnosis_fits_a_card_in_every_language(ann):
    names = tuple(word * 4 for word in ("paris", "romea", "osloa"))
    cards = [
        await ann.run("check", discs=discs, file=("out.txt", text.encode()))
        for discs, text in random_outputs(15, names)
    ]
    assert sum("Fix it" in card.buttons for card in cards) > 7


@pytest.mark.parametrize("private", [False, True])
async def test_check_again_takes_new_moves_for_the_same_puzzle(sim, ann, private):
    card = await ann.run("check", discs=2, moves="AB", to="B", private=private)
    await sim.restart()
    await ann.press(card, "Check again")
    mended = await ann.submit("AC AB CB")
    assert "## Optimal" in mended and "went to" not in mended and mended.private == private
    assert not mended.buttons and "## Unfinished" in card


async def test_a_crash_leads_to_another_try_which_stays_private(ann):
    refusal = await ann.run("check", moves="RecursionError: maximum recursion depth exceeded")
    assert refusal.private and "never reaches a base case" in refusal
    await ann.press(refusal, "Check again")
    card = await ann.submit(tower(3))
    assert "## Optimal" in card and card.private


async def test_a_tie_is_settled_by_the_run_that_it_asks_for(ann):
    await ann.press(await ann.run("check", discs=2, moves="AC AC AC"), "Check a run with 4 discs")
    assert "**Likely cause:** The print names a fixed peg." in await ann.submit("A -> C\n" * 15)


@pytest.mark.parametrize(
    ("options", "verdict", "discs"),
    [
        ({"moves": tower(3)}, "Optimal", 3),
        ({"file": ("out.txt", tower(10).encode("utf-16"))}, "Optimal", 10),
        ({"moves": "disc 1 AB, disc 4 AC"}, "Illegal move", 4),
        ({"moves": "BC BA CA", "from_": "B", "to": "a"}, "Optimal", 2),
        ({"moves": "disc 1 AB, disc 2 AC, disc 3 AD", "pegs": 4}, "Unfinished", 3),
    ],
)
async def test_with_no_size_given_the_moves_show_it(ann, options, verdict, discs):
    card = await ann.run("check", **options)
    assert f"## {verdict}" in card and f"for the moves of **{discs} discs**" in card
    assert len(card.position) == discs and not card.private


async def test_the_form_needs_no_size_either(sim, ann):
    await ann.run("check")
    await sim.restart()
    assert (await ann.submit(tower(4))).position == "CCCC"


async def test_a_size_that_was_taken_wrongly_can_be_changed(ann):
    card = await ann.run("check", moves="AB AC BC")
    for discs in ("4", "3"):
        await ann.choose(card, discs)
    assert "smallest disc never moves" in card and len(card.position) == 3 and "I took" not in card


async def test_the_size_is_asked_for_if_the_moves_do_not_show_it(ann):
    question = await ann.run("check", moves="AC AB CB AC")
    assert question.private and "How many discs" in question
    assert "3 moves to go" in await ann.choose(question, "3")


async def test_moves_that_no_size_would_make_readable_are_refused_at_once(ann):
    assert "no peg" in await ann.run("check", moves="AC AB CD AC")


@pytest.mark.parametrize("options", [{"from_": "ABB"}, {"to": "2 | 1 |"}, {"rules": "twins"}])
async def test_any_other_puzzle_needs_its_size(ann, options):
    assert "Give “discs” too" in await ann.run("check", moves="AB AC BC", **options)


@pytest.mark.parametrize("options", [{}, {"to": "C"}])
@pytest.mark.parametrize("discs", [2, 4])
async def test_output_for_another_size_is_judged_for_it_on_request(ann, discs, options):
    card = await ann.run("check", discs=3, file=("out.txt", tower(discs).encode()), **options)
    assert f"That is the output for {discs} discs" in card
    await ann.press(card, f"Judge it for {discs} discs")
    assert "## Optimal" in card and card.position == "C" * discs


async def test_someone_else_who_takes_the_offer_gets_their_own_card(ann, bob):
    card = await ann.run("check", discs=3, moves=tower(2))
    copy = await bob.press(card, "Judge it for 2 discs")
    assert copy.private and "## Optimal" in copy and "## Optimal" not in card


async def test_moves_that_have_been_forgotten_are_asked_for_again(sim, ann):
    refusal = await ann.run("check", discs=3, moves=tower(4))
    await sim.restart()
    await ann.press(refusal, "Judge it for 4 discs")
    assert (await ann.submit(tower(4))).position == "CCCC"


async def test_moves_are_held_only_for_a_card_that_can_use_them(ann):
    await ann.run("check", discs=3, moves="AC AB AC")
    assert not recently_given


async def test_a_tower_on_another_peg_is_spoken_of_in_their_names(ann):
    card = await ann.run("check", moves="S -> D, S -> A, D -> A")
    assert "The tower went to A, not D" in card
