"""The way into a daily: whatever there is to read or choose before its clock starts."""

from dataclasses import dataclass
from datetime import date

from discord import ButtonStyle

from bot import replies
from bot.actions import Action
from bot.cards import GREY, Button, Card, timestamp
from bot.games.buttons import Resume, game_card, send_game
from bot.games.card import briefing_card
from bot.interactions import Interaction, visit_of
from bot.visit import Visit
from bot.widgets.shortcuts import RunCommand, shortcut
from cogs.daily import days, service
from cogs.daily.rules import daily_number, day_numbered, number_shown
from cogs.daily.service import Choices
from db.games import SavedGame
from hanoi.language.text import tr


def name_of_daily(day: date) -> str:
    return tr("Daily #{number}", number=number_shown(day))


def todays_button() -> Button:
    return Button(tr("Today's daily"), RunCommand("daily"), ButtonStyle.success)


async def send_daily(
    interaction: Interaction, number: int | None, *, or_practice: bool = False
) -> None:
    """Open that daily, or today's. If it can't be played, say why, and never open another."""
    visit = visit_of(interaction)
    choices = await service.choices(visit)
    if number in (None, daily_number(choices.today)):
        await _send_todays(interaction, choices)
    elif day := _playable(choices, number):
        await _send_attempt(interaction, choices, day)
    elif or_practice and number < daily_number(days.first_live(visit.now)):
        await send_game(interaction, await service.practise(visit, day_numbered(number)))
    else:
        await replies.send(interaction, _why_not(choices, number, visit.now), private=True)


def _playable(choices: Choices, number: int) -> date | None:
    """Its day, if it can be begun here or they have already begun it somewhere."""
    return {daily_number(day): day for day in (*choices.open_days, *choices.attempts)}.get(number)


async def _send_todays(interaction: Interaction, choices: Choices) -> None:
    today, unfinished = choices.today, choices.unfinished
    if today not in choices.attempts and (other := _other_daily(choices)):
        line, button = other
        start = BeginDaily(daily_number(today), has_seen_the_rules=False)
        choice = Card(
            "### " + name_of_daily(today),
            line,
            tr("Finish that first, or start today's? Today's clock hasn't started.")
            if unfinished
            else tr("Play that first, or start today's? Neither clock has started."),
            [button, Button(tr("Start today's"), start)],
        )
        await replies.send(interaction, choice, private=True)
        return
    await _send_attempt(interaction, choices, today)
    if unfinished:
        finish = Button(tr("Finish it"), Resume(unfinished.id))
        await replies.send(interaction, Card(_unfinished_line(unfinished), [finish]), private=True)


def _other_daily(choices: Choices) -> tuple[str, Button] | None:
    if unfinished := choices.unfinished:
        finish = Button(tr("Finish it"), Resume(unfinished.id), ButtonStyle.primary)
        return _unfinished_line(unfinished), finish
    if day := choices.skipped:
        # Translators: {when} is like "in 3 hours".
        line = tr(
            "The time zone here has changed, so Daily #{number} is still open. It ends {when}.",
            number=number_shown(day),
            when=timestamp(choices.calendar.ends(day)),
        )
        return line, Button(name_of_daily(day), OpenDaily(daily_number(day)), ButtonStyle.primary)
    return None


def _unfinished_line(unfinished: SavedGame) -> str:
    assert unfinished.day
    return tr(
        "Your Daily #{number} is unfinished, and closes {when}.",
        number=number_shown(unfinished.day),
        when=timestamp(unfinished.deadline or 0),
    )


async def _send_attempt(interaction: Interaction, choices: Choices, day: date) -> None:
    visit = visit_of(interaction)
    if briefing := await _briefing(visit, choices, day):
        await replies.send(interaction, briefing, private=True)
    else:
        await send_game(interaction, await service.open_attempt(visit, choices, day))


async def _briefing(visit: Visit, choices: Choices, day: date) -> Card | None:
    if day in choices.attempts or not (rules := await service.unmet_rules(visit, day)):
        return None
    play = Button(tr("Play"), BeginDaily(daily_number(day)), ButtonStyle.success)
    return briefing_card(name_of_daily(day), rules, play)


def _why_not(choices: Choices, number: int, now: int) -> Card:
    buttons = [todays_button()]
    numbers = {"number": str(number), "today": number_shown(choices.today)}
    if number > daily_number(days.dates_on_earth(now)[-1]):
        why = tr("There is no Daily #{number} yet. Today's is #{today}.", **numbers)
        return Card(why, buttons, accent=GREY)
    day = day_numbered(number)
    if day > choices.today:
        when = timestamp(choices.calendar.starts(day))
        # Translators: it is already out in other time zones. {when} is like "in 3 hours".
        why = tr("Daily #{number} comes here {when}. Today's is #{today}.", when=when, **numbers)
        return Card(why, buttons, accent=GREY)
    why = tr("Daily #{number} has ended. Today's is #{today}.", **numbers)
    if now >= days.closes_at(day):
        # Translators: a button that opens an old daily, unranked.
        practise = shortcut(tr("Practise it"), "daily", f"number={number}")
        return Card(why, [*buttons, practise], accent=GREY)
    # Translators: {when} is like "in 3 hours".
    practice = tr(
        "Others can still finish it, so it opens for practice {when}.",
        when=timestamp(days.closes_at(day)),
    )
    return Card(why, "-# " + practice, buttons, accent=GREY)


@dataclass(frozen=True)
class OpenDaily(Action, name="open-daily"):
    number: int

    async def run(self, interaction: Interaction) -> None:
        await send_daily(interaction, self.number)


@dataclass(frozen=True)
class BeginDaily(Action, name="begin-daily"):
    """On a private card that comes before the game, which it replaces."""

    number: int
    has_seen_the_rules: bool = True

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        choices = await service.choices(visit)
        if not (day := _playable(choices, self.number)):
            card = _why_not(choices, self.number, visit.now)
        elif not self.has_seen_the_rules and (briefing := await _briefing(visit, choices, day)):
            card = briefing
        else:
            card = await game_card(visit, await service.open_attempt(visit, choices, day))
        await replies.edit(interaction, card)
