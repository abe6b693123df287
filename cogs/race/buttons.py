"""The buttons on a race's card, and keeping that card up to date."""

from dataclasses import dataclass
from functools import partial

from discord import ButtonStyle

from bot import clock, live, replies
from bot.actions import Action
from bot.cards import GREY, Button, Card, timestamp
from bot.interactions import Client, Interaction, visit_of
from bot.services import race as race_service
from bot.services.visit import Visit
from cogs.play.modes import Ending, Mode
from cogs.play.turns import send_game
from cogs.race.card import race_card
from db.games import SavedGame
from hanoi.play.game import Status
from hanoi.play.kinds import Kind

_CHANGES = {
    "join": race_service.join,
    "leave": race_service.leave,
    "start": race_service.start,
    "end": race_service.end,
}


def drawing(client: Client, race_id: int, *, ping: bool = False) -> live.Draw:
    async def draw(stale_after: int | None) -> Card:
        race = await race_service.current(client.database, race_id, clock.now())
        return race_card(race, partial(Press, race_id), stale_after, ping=ping)

    return draw


@dataclass(frozen=True)
class Press(Action, name="race"):
    race_id: int
    verb: str

    async def run(self, interaction: Interaction) -> None:
        visit, draw = visit_of(interaction), drawing(interaction.client, self.race_id)
        match self.verb:
            case "play":
                saved = await race_service.open_game(visit, self.race_id)
                await live.redraw_clicked(interaction, self.race_id, draw)
                await send_game(interaction, saved)
            case "rematch":
                await self._rematch(interaction)
            case "standings":
                await replies.send(interaction, await draw(None), private=True)
                await live.update(interaction.client, self.race_id, draw, urgent=False)
            case _:
                if change := _CHANGES.get(self.verb):
                    await change(visit, self.race_id)
                await live.redraw_clicked(interaction, self.race_id, draw)

    async def _rematch(self, interaction: Interaction) -> None:
        client, race = (
            interaction.client,
            await race_service.rematch(visit_of(interaction), self.race_id),
        )
        if race.host_id == interaction.user.id:
            await live.post(interaction, race.id, drawing(client, race.id, ping=True))
        else:
            joined = Card("You've joined the rematch.", accent=GREY)
            await replies.send(interaction, joined, private=True)
            await live.update(client, race.id, drawing(client, race.id))


class RacePlay(Mode, kinds=(Kind.RACE,)):
    def name(self, saved: SavedGame) -> str:
        return "Race"

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        closes = timestamp(saved.deadline or 0)
        return f"No hints, and Restart keeps the count. The race closes {closes}."

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        standings = Press(saved.race_id or 0, "standings")
        return Ending([], [Button("Standings", standings, ButtonStyle.primary)])

    async def changed(self, client: Client, saved: SavedGame) -> None:
        race_id, has_ended = saved.race_id or 0, saved.status is not Status.PLAYING
        if has_ended:  # the last to finish closes the race, whether or not it has a card
            await race_service.current(client.database, race_id, clock.now())
        await live.update(client, race_id, drawing(client, race_id), urgent=has_ended)
