import pytest

from tests import reference
from tests.cogs.challenging import (
    HOUR,
    MINUTE,
    close,
    hand_in,
    results,
    run_chores,
    send,
    set_up,
    verdicts,
)


def printed(names, discs=3):
    """A right recursion's output, given its names for the start, the spare and the end."""
    name = dict(zip("ABC", names, strict=True))
    moves = reference.recursive(discs)
    return "\n".join(f"Move disk {disc} from {name[a]} to {name[b]}" for disc, a, b in moves)


async def test_a_perfect_tower_on_the_wrong_peg_is_called_that(boss, ann):
    card = await set_up(boss, 3)
    for shown in (await hand_in(ann, card, printed("ACB")), await ann.press(card, "My result")):
        assert "A perfect tower, but on B" in shown and "Likely cause" in shown
        assert "to go" not in shown and "wasted" not in shown
    [row] = await results(boss, card)
    assert (row["remark"], row["pegs"]) == ("Perfect tower on the wrong peg (B)", "")


@pytest.mark.parametrize("attempts", ["one", "unlimited"])
async def test_a_mark_never_depends_on_what_the_pegs_are_called(boss, ann, bob, attempts):
    card = await set_up(boss, 3, attempts=attempts)
    asked = {ann: await send(ann, card, printed("PQR")), bob: await send(bob, card, printed("PRQ"))}
    assert set((await verdicts(boss, card)).values()) == {"Not yet confirmed"}
    for person, question in asked.items():
        assert "Which of your pegs" in question and question.enabled == ["P", "Q", "R", "Cancel"]
        await person.press(question, "Q", "R", "Hand in")
    assert "## Optimal" in asked[ann] and "A perfect tower, but on Q" in asked[bob]
    assert "I took your peg" not in asked[ann]
    assert [
        (row["verdict"], row["attempts"], row["pegs"]) for row in await results(boss, card)
    ] == [
        ("Optimal", "1", "P=A, Q=B, R=C"),
        ("Unfinished", "1", "P=A, Q=B, R=C"),
    ]


async def test_the_question_gives_no_sign_of_the_verdict(boss, ann, bob):
    card = await set_up(boss, 4)
    right = printed(["Paris", "Oslo", "Rome"], 4)
    wrong = right.replace("4 from Paris to Rome", "4 from Rome to Oslo")
    hers, his = await send(ann, card, right), await send(bob, card, wrong)
    for choice in ("Oslo", "Paris", "Rome"):
        assert (hers.text, hers.rows) == (his.text, his.rows)
        await ann.press(hers, choice)
        await bob.press(his, choice)
    assert hers.text == his.text
    assert "## Optimal" in await ann.press(hers, "Hand in")
    assert "## Illegal move" in await bob.press(his, "Hand in")


@pytest.mark.parametrize("names", [("left", "middle", "right"), ("source", "aux", "target"), "123"])
async def test_names_that_tell_the_goal_need_no_question(boss, ann, names):
    card = await set_up(boss, 3, attempts="unlimited")
    assert "## Optimal" in await send(ann, card, printed(names))
    assert (await results(boss, card))[0]["pegs"].endswith(f"{names[2]}=C")


@pytest.mark.parametrize("attempts", ["one", "unlimited"])
async def test_one_that_is_first_read_after_the_close_waits_for_its_answer(
    sim, boss, ann, bob, monkeypatch, attempts
):
    card = await set_up(boss, 3, hours=1, attempts=attempts)
    with monkeypatch.context() as patch:
        patch.setattr(sim.workers.quick, "capacity", 0)
        for person in (ann, bob):
            await hand_in(person, card, printed("PQR"))
    await sim.wait(2 * HOUR)
    await run_chores(sim)
    assert "podium waits" in card
    await ann.press(await ann.press(card, "My result"), "R", "Hand in")
    await sim.wait(10 * MINUTE)
    await run_chores(sim)
    assert await verdicts(boss, card) == {"Ann": "Optimal", "Bob": "Never confirmed"}
    assert "🥇 Ann" in card


async def test_with_unlimited_attempts_no_question_replaces_another(sim, boss, ann, bob):
    card = await set_up(boss, 3, attempts="unlimited")
    await hand_in(ann, card, "AC")
    first, second = [await send(ann, card, printed(names)) for names in ("PQR", "PRQ")]
    assert "already been handed in" in (await sim.deliver(bob.click(first, "R")))[0]
    await close(boss, card)
    assert "## Unfinished" in await ann.press(second, "R", "Hand in")
    assert "## Optimal" in await ann.press(await ann.press(card, "My result"), "R", "Hand in")


async def test_a_reading_of_the_pegs_is_never_a_formula(sim, boss, ann):
    card = await set_up(boss, 3)
    await hand_in(ann, card, printed("123"))
    await sim.database.write("UPDATE entries SET peg_reading = '-1=A'")
    assert (await results(boss, card))[0]["pegs"] == "'-1=A"
