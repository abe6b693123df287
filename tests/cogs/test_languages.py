"""Which language each card is in."""

import discord
import pytest

from hanoi.language.text import tr, translate
from hanoi.refusals import OntoSmaller
from tools.catalogues import TRANSLATED


def said(english, language):
    text = translate(tr(english), language)
    assert text != english or language == "en-US", "choose a message that is translated"
    return text


def language_of(card, english):
    """The one language in which a button of the card has that label."""
    [language] = [
        each for each in ("en-US", "de", "ru", "ja") if said(english, each) in card.buttons
    ]
    return language


@pytest.mark.only("sqlite")
@pytest.mark.parametrize("locale", [*TRANSLATED, "es-419"])
async def test_a_game_its_form_and_its_refusals_follow_discord(ann, locale):
    language = locale.replace("419", "ES")
    card = await ann.speaking(locale).run("play", private=True)
    await ann.tap(card, "AC")
    assert said("Discs from bottom to top", language) in card.alt and "Moves" not in card
    await ann.press(card, said("More…", language), said("Type moves", language))
    assert ann.result.modal["title"] == said("Type moves", language)
    refusal = await ann.run("solve", discs=30, rules="star")  # raised in the engine
    assert refusal.private and "solved up to" not in refusal and "30" in refusal


async def test_a_refusal_keeps_its_language_on_the_way_from_a_worker(ann):
    english = await ann.run("check", discs=3, moves="?!")
    russian = await ann.speaking("ru").run("check", discs=3, moves="?!")
    assert english.text != russian.text and any("а" <= each <= "я" for each in russian.text)


async def test_a_setting_overrides_discord_until_it_is_auto_again(sim, ann):
    card = await ann.speaking("uk").run("play")
    assert language_of(card, "Undo") == "en-US"
    await ann.run("settings", style="text")
    assert "日本語" in await ann.speaking("de").run("settings", language="ja")
    await sim.restart()
    assert language_of(await ann.tap(card, "AC"), "Undo") == "ja" and not card.files
    await ann.run("settings", language="auto")
    assert language_of(await ann.tap(card, "AB"), "Undo") == "de"


@pytest.mark.parametrize(
    ("command", "options", "press", "label"),
    [
        ("race", {}, "Join", "Join"),
        ("sprint", {}, "Standings", "Standings"),
        ("admin challenge", {"title": "T", "discs": 2}, "Standings", "Standings"),
        ("trivia", {}, None, "Reveal answer"),
    ],
)
async def test_a_shared_card_keeps_its_starters_language_whoever_presses(
    sim, server, bob, command, options, press, label
):
    boss = server.join("Boss", manager=True).speaking("de")
    card = await boss.run(command, **options)
    await sim.restart()
    answer = await bob.speaking("ru").press(card, said(press, "de") if press else "A")
    await sim.env.advance_time(40)
    assert language_of(card, label) == "de"
    assert answer.id == card.id or any("а" <= each <= "я" for each in answer.text)


async def test_a_managers_setting_comes_before_a_communitys_and_that_before_the_starters(
    sim, server, ann
):
    async def language():
        return language_of(await ann.speaking("de").run("sprint"), "Standings")

    guild, boss = sim.env.bot.get_guild(server.id), server.join("Boss", manager=True)
    guild.preferred_locale = discord.Locale.russian
    assert await language() == "de"
    guild.features = ["COMMUNITY"]
    assert await language() == "ru"
    await boss.run("admin language", language="ja")
    assert await language() == "ja"
    own = await ann.win(1)
    assert language_of(own, "Share") == "de"
    assert language_of(await ann.press(own, said("Share", "de")), "Try it") == "ja"
    await boss.run("admin language", language="auto")
    assert await language() == "ru"


async def test_the_reason_for_a_stored_verdict_is_in_its_readers_language(server, ann):
    boss = server.join("Boss", manager=True)
    card = await boss.run("admin challenge", title="T", discs=2, attempts="unlimited")
    await ann.press(card, "Hand in")
    await ann.submit("AB AB")
    await boss.press(await boss.press(card, "Close"), "Close")
    result = await ann.speaking("ru").press(card, "My result")
    assert translate(OntoSmaller(2, 1), "ru") in result and "can't go" not in result
