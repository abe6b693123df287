"""The buttons of a game in play, and showing a game as it stands."""

from dataclasses import dataclass
from functools import partial

from bot import live, replies
from bot.actions import Action
from bot.cards import Card
from bot.ids import UnknownButton
from bot.interactions import Interaction, visit_of
from bot.services.games import saved_games, turns
from bot.services.visit import Visit
from cogs.play.card import (
    BACK,
    CONFIRMED,
    CONTROLS,
    MORE,
    Tapper,
    confirming_card,
    ended_card,
    playing_card,
)
from cogs.play.modes import Mode
from db.engine.database import Stale
from db.games import SavedGame
from hanoi.attempt import Attempt
from hanoi.play.game import Deed, Status
from hanoi.position import PEG_LETTERS


def _tapper(saved: SavedGame) -> Tapper:
    return partial(Tap, saved.id, saved.game.last.revision)


async def game_card(visit: Visit, saved: SavedGame, *, more: bool = False) -> Card:
    if saved.status is not Status.PLAYING:
        return await ended_card(visit, saved)
    return await playing_card(visit, saved, _tapper(saved), more=more)


def question_card(visit: Visit, unconfirmed: turns.Unconfirmed) -> Card:
    return confirming_card(visit, unconfirmed.saved, _tapper(unconfirmed.saved), unconfirmed.deed)


async def send_game(
    interaction: Interaction, saved: SavedGame, *, note: str | None = None, supersedes: bool = False
) -> None:
    """`supersedes` deletes the game's previous public card, so that typing leaves only one."""
    card = await game_card(visit_of(interaction), saved)
    if note:
        card.parts.append(note)
    private = saved.private or replies.must_be_private(interaction)
    sent = await replies.send(interaction, card, private=private)
    if not private:
        await live.keep_track(interaction, saved.id, sent, delete_older=supersedes)


@dataclass(frozen=True)
class Tap(Action, name="game"):
    game_id: int
    revision: int
    verb: str

    async def run(self, interaction: Interaction) -> None:
        visit, changed = visit_of(interaction), None
        try:
            if self.verb not in (MORE, BACK):
                changed = await self._take_turn(visit)
        except turns.Unconfirmed as unconfirmed:
            await replies.edit(interaction, question_card(visit, unconfirmed))
            return
        except Stale:
            pass  # the card was behind, and now catches up
        try:
            saved = changed or await saved_games.latest(visit, self.game_id)
            await replies.edit(interaction, await game_card(visit, saved, more=self.verb == MORE))
        finally:
            if changed:
                await Mode.of(changed).changed(interaction.client, changed)

    async def _take_turn(self, visit: Visit) -> SavedGame:
        if self.verb.isupper():
            source, target = map(PEG_LETTERS.index, self.verb)
            return await turns.move(visit, self.game_id, self.revision, Attempt(source, target))
        if (verb := self.verb.removesuffix(CONFIRMED)) not in CONTROLS:
            raise UnknownButton
        saved, deed = await turns.at_revision(visit, self.game_id, self.revision), Deed(verb)
        return await turns.do(visit, saved, deed, confirmed=self.verb.endswith(CONFIRMED))


@dataclass(frozen=True)
class Resume(Action, name="resume"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        saved = await saved_games.latest(visit, self.game_id)
        await send_game(interaction, await saved_games.resume(visit, saved))
