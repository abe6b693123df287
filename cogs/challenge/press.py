"""The one action behind a challenge's buttons. Other modules say what each of its verbs does."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import Button
from bot.ids import UnknownButton
from bot.interactions import Interaction
from bot.services.challenge import entering
from hanoi.contests.challenge import Challenge
from hanoi.language.text import tr


class Verb(StrEnum):
    """These are in the ids of old messages' buttons, so they never change."""

    PLAY = "play"
    AS_TEXT = "text"
    HAND_IN = "hand-in"
    MY_RESULT = "mine"
    MY_REVIEW = "review"
    STANDINGS = "standings"  # on the challenge's own card, which it also redraws
    STANDINGS_ONLY = "places"
    RESULTS = "results"
    EXTEND = "extend"
    CLOSE = "close"
    CLOSE_CONFIRMED = "close!"


Handler = Callable[[Interaction, Challenge], Awaitable[None]]

_handlers: dict[str, Handler] = {}


def handles(verb: Verb) -> Callable[[Handler], Handler]:
    """Makes the decorated function run whenever a button with this verb is pressed."""

    def register(handler: Handler) -> Handler:
        _handlers[verb] = handler
        return handler

    return register


@dataclass(frozen=True)
class PressChallenge(Action, name="challenge"):
    challenge_id: int
    verb: str

    async def run(self, interaction: Interaction) -> None:
        if not (handler := _handlers.get(self.verb)):
            raise UnknownButton
        await handler(
            interaction, await entering.load(interaction.client.database, self.challenge_id)
        )


def button(
    label: str, challenge: Challenge, verb: Verb, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(label, PressChallenge(challenge.id, verb), style)


def next_steps(challenge: Challenge, now: int, *, try_again: Verb) -> list[Button]:
    """The buttons for a card that ends an attempt."""
    buttons = [button(tr("Standings"), challenge, Verb.STANDINGS_ONLY, ButtonStyle.primary)]
    if challenge.is_open(now) and not challenge.one_attempt:
        buttons.append(button(tr("Try again"), challenge, try_again))
    return buttons
