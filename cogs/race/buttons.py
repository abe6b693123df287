"""The buttons on a race's card, and keeping that card up to date."""

import logging
from dataclasses import dataclass
from functools import partial

import discord
from discord import ButtonStyle

from bot import clock, replies
from bot.actions import Action
from bot.cards import GREY, Button, Card, timestamp
from bot.client import HanoiBot
from bot.interactions import Interaction, moment_of, player_of
from cogs.play.modes import Ending, Mode
from cogs.play.turns import send_game
from cogs.race.card import race_card
from db import races
from db.engine.database import StoreUnavailable
from db.games import Kind, SavedGame, Status
from db.races import Race
from hanoi import HanoiError
from hanoi.rules import CLASSIC
from hanoi.scrambles import scramble
from hanoi.solvers import par

log = logging.getLogger(__name__)

_CARD_REST_MS = 5000  # between edits for mere progress, to stay clear of the channel's rate limit


def _card(race: Race, *, ping: bool = False) -> Card:
    return race_card(race, partial(Press, race.id), ping=ping)


async def open_lobby(
    interaction: Interaction,
    discs: int,
    opponent_id: int | None = None,
    rematch_of: int | None = None,
) -> None:
    puzzle, host = scramble(CLASSIC, discs), player_of(interaction)
    race = await races.create(
        interaction.client.database, host, clock.now(), puzzle, par(puzzle), opponent_id, rematch_of
    )
    if race.host_id == host.user_id:
        await post_card(interaction, race, ping=True)
    else:
        await replies.send(
            interaction, Card("You've joined the rematch.", accent=GREY), private=True
        )
        await update_card(interaction.client, race.id)


async def post_card(interaction: Interaction, race: Race, *, ping: bool = False) -> None:
    message_id = await replies.send(interaction, _card(race, ping=ping))
    # Without the bot in the server, only a click on the card can change it.
    if race.ranked and message_id and interaction.channel_id:
        card = (interaction.channel_id, message_id)
        await races.set_card(interaction.client.database, race.id, card)


async def update_card(bot: HanoiBot, race_id: int, rest_ms: int = 0) -> None:
    """Edit the public card through its channel, which outlasts any interaction's token."""
    try:
        if not (place := await races.claim_card(bot.database, race_id, clock.now(), rest_ms)):
            return
        view, _ = _card(await races.current(bot.database, race_id, clock.now())).render(False)
        message = bot.get_partial_messageable(place[0]).get_partial_message(place[1])
        try:
            await message.edit(view=view, allowed_mentions=discord.AllowedMentions.none())
        except (discord.NotFound, discord.Forbidden):
            await races.set_card(bot.database, race_id, None)
    except (discord.HTTPException, OSError, StoreUnavailable) as error:
        log.warning("The card of race %d was not updated: %s", race_id, error)


@dataclass(frozen=True)
class Press(Action, name="race"):
    race_id: int
    verb: str

    async def run(self, interaction: Interaction) -> None:
        match self.verb:
            case "play":
                await self._play(interaction)
            case "rematch":
                await self._rematch(interaction)
            case "standings":
                card = _card(await self._race_after(interaction))
                await replies.send(interaction, card, private=True)
                await update_card(interaction.client, self.race_id, _CARD_REST_MS)
            case _:
                await replies.edit(interaction, _card(await self._race_after(interaction)))

    async def _race_after(self, interaction: Interaction) -> Race:
        database, player, now = interaction.client.database, player_of(interaction), clock.now()
        match self.verb:
            case "join":
                return await races.join(database, self.race_id, player, now)
            case "leave":
                return await races.leave(database, self.race_id, player.user_id, now)
            case "start":
                return await races.start(database, self.race_id, player.user_id, now)
        return await races.current(database, self.race_id, now)

    async def _play(self, interaction: Interaction) -> None:
        bot, moment = interaction.client, moment_of(interaction)
        saved = await races.open_game(bot.database, self.race_id, interaction.user.id, moment)
        await send_game(interaction, saved)
        await update_card(bot, self.race_id)

    async def _rematch(self, interaction: Interaction) -> None:
        race = await races.current(interaction.client.database, self.race_id, clock.now())
        if not race.racer(interaction.user.id):
            raise HanoiError("Only its racers can call a rematch. Open your own with /hanoi race.")
        rivals = [each.user_id for each in race.racers if each.user_id != interaction.user.id]
        opponent_id = rivals[0] if race.opponent_id and rivals else None
        await open_lobby(interaction, race.puzzle.discs, opponent_id, rematch_of=race.id)


class RacePlay(Mode, kinds=(Kind.RACE,)):
    allows_hints = False

    def title(self, interaction: Interaction, saved: SavedGame) -> str:
        return f"Race · {saved.game.puzzle.title}"

    def footnote(self, interaction: Interaction, saved: SavedGame) -> str:
        closes = timestamp(saved.deadline or 0)
        return f"No hints, and Restart keeps the count. The race closes {closes}."

    async def ending(self, interaction: Interaction, saved: SavedGame) -> Ending:
        standings = Press(saved.race_id or 0, "standings")
        return Ending([], [Button("Standings", standings, ButtonStyle.primary)])

    async def changed(self, interaction: Interaction, saved: SavedGame) -> None:
        rest_ms = _CARD_REST_MS if saved.status is Status.PLAYING else 0
        await update_card(interaction.client, saved.race_id or 0, rest_ms)
