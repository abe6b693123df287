import pytest

from tests import reference
from tests.cogs.learn.pupil import build, pick


@pytest.fixture
async def card(ann):
    return await ann.run("learn", lesson=8)


@pytest.mark.parametrize("base", ["if n == 0: return", "if n == 1: print_move(n, at, to); return"])
async def test_any_right_form_passes_and_runs_for_64_discs(sim, ann, card, base):
    assert card.text.count("____") == 5 and "Run" not in card.enabled
    await sim.restart()
    await build(ann, card, base_case=base)
    assert "It is right" in card and "Move disc 3 from A to C" in card
    assert "18,446,744,073,709,551,615 lines" in await ann.press(card, "Try 64 discs")
    assert await sim.count("lessons_passed") == 1 and "Lesson 1 of 8" in await ann.press(
        card, "Next lesson"
    )


async def test_a_wrong_one_shows_its_smallest_failure_and_why_only_when_asked(sim, ann, card):
    await build(ann, card, second_call="hanoi(n-1, at, to, via)")
    assert "wrong with 2 discs" in card and "Line 3 " in card and card.position == "CB"
    assert "❌ Move disc 1 from A to C\n✅ Move disc 1 from B to C" in card
    assert "hanoi(2, A, C, B)\n└ hanoi(1, A, C, B)" in card and "second recursive call" not in card
    assert "second recursive call has the wrong pegs" in await ann.press(card, "Tell me why")
    animation = await ann.press(card, "Animate")
    assert animation.private and list(animation.files) == ["hanoi.gif"]
    assert not await sim.count("lessons_passed")
    await pick(
        ann, await ann.press(card, "Change it"), "The second call", "hanoi(n-1, via, to, at)"
    )
    assert "It is right" in await ann.press(card, "Run")


@pytest.mark.parametrize(
    "fault", [{"base_case": "Leave this line out"}, {"first_call": "hanoi(n, at, via, to)"}]
)
async def test_endless_recursion_is_shown_as_that(ann, card, fault):
    await build(ann, card, **fault)
    assert "for ever" in card and "└ …" in card and "Animate" not in card.buttons


async def test_every_choice_in_every_menu_can_be_run(ann, card):
    await ann.press(await build(ann, card, base_case="Leave this line out"), "Change it")
    await pick(ann, card, "The base case", "if n == 0: return")
    menus = [each for each in card._parts(3) if each["placeholder"].startswith(("The", "Where"))]
    run = card.buttons["Run"]["custom_id"].split(":")
    verdicts = []
    for option in [option for menu in menus for option in menu["options"]]:
        custom_id = ":".join([run[0], option["value"], *run[2:]])
        [shown] = await ann.sim.deliver(ann.click(card, None, custom_id))
        verdicts.append("It is right" in shown)
        assert ("It goes wrong" in shown) != verdicts[-1]
    assert 5 < sum(verdicts) < 12 < len(verdicts)


async def test_it_is_shown_as_a_whole_program_in_each_language(ann, card, capsys):
    await build(ann, card)
    for language in ("Java", "C", "JavaScript", "Python"):
        await pick(ann, card, "Show it as a program", language)
        assert f"```{language.lower()}\n" in card
    exec(card.text.split("```python")[1].split("```")[0], {})
    assert capsys.readouterr().out.splitlines() == [
        f"Move disc {disc} from {source} to {target}"
        for disc, source, target in reference.recursive(3)
    ]
