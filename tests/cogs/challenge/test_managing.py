import pytest

from hanoi.language.catalogues import LANGUAGES
from tests.cogs.challenging import TWO, hand_in, set_up


async def copy_of_the_card(person):
    listing = await person.run("challenges")
    return await person.choose(listing, listing.menu[0])


def closing_line(card):
    [line] = [line for line in card.text.splitlines() if "It closes" in line]
    return line


async def test_a_copy_shows_the_deadline_that_it_moved(boss):
    card = await set_up(boss)
    copy, before = await copy_of_the_card(boss), closing_line(card)
    await boss.press(copy, "Extend")
    assert "now closes" in await boss.submit("1h30")
    assert closing_line(copy) == closing_line(card) != before


async def test_a_copy_shows_that_it_closed_the_challenge_or_did_not(boss, ann):
    card = await set_up(boss)
    copy = await copy_of_the_card(boss)
    await boss.press(copy, "Close", "Cancel")
    assert "It closes" in copy and "It closes" in card
    await hand_in(ann, card, TWO)
    await boss.press(copy, "Standings")
    assert "1 solved" in copy
    await boss.press(copy, "Close")
    assert "Manage Server" in (await boss.sim.deliver(ann.click(copy, "Close")))[0]
    await boss.press(copy, "Close")
    assert all("🥇 Ann" in each and "Extend" not in each.buttons for each in (copy, card))


async def test_a_manager_is_told_when_the_size_is_too_small_for_the_difficulty(boss):
    notice = await set_up(boss, 3, difficulty="hard")
    card = boss.first_reply
    par = card.text.partition("Par: ")[2].split()[0]
    assert notice.private and f"too small for `hard`:** its par is {par}," in notice
    await boss.press(notice, "Close", "Close")
    assert "Closed" in card
    for difficulty in ("easy", "medium"):
        assert not (await set_up(boss, 5, difficulty=difficulty)).private


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en-US"}))
async def test_extend_gives_examples_in_the_managers_language(boss, language):
    await boss.press(await set_up(boss), "Extend")
    english = form_example(boss)
    card = await set_up(boss)
    await boss.speaking(language).press(card, "Extend")
    assert "2 days" in english and "12" in form_example(boss) and "days" not in form_example(boss)


def form_example(person):
    return person.result.modal["components"][0]["component"]["placeholder"]
