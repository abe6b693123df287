"""A turn, from a button or from typed moves: apply the rule, commit, draw, answer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot import clock, replies
from bot.actions import Action
from bot.cards import Card
from bot.interactions import Interaction, moment_of, player_of
from bot.solving import guard_contests
from cogs.play.card import ended_card, playing_card
from cogs.play.modes import Mode
from cogs.play.ownership import own_game
from db import games, play
from db.engine.database import Stale
from db.games import SavedGame, Status
from hanoi import HanoiError
from hanoi.game import Deed, Step
from hanoi.notation.moves import Attempt
from hanoi.position import PEG_LETTERS


async def game_card(interaction: Interaction, saved: SavedGame) -> Card:
    if saved.status is not Status.PLAYING:
        return await ended_card(interaction, saved)
    return await playing_card(interaction, saved, partial(Tap, saved.id, saved.game.last.revision))


async def send_game(interaction: Interaction, saved: SavedGame) -> None:
    await replies.send(interaction, await game_card(interaction, saved), private=not saved.is_free)


async def record(interaction: Interaction, saved: SavedGame, steps: Sequence[Step]) -> SavedGame:
    database = interaction.client.database
    return await play.record(database, player_of(interaction), moment_of(interaction), saved, steps)


@dataclass(frozen=True)
class Tap(Action, name="game"):
    game_id: int
    revision: int
    verb: str

    async def run(self, interaction: Interaction) -> None:
        saved = self._remembered(interaction) or await own_game(interaction, self.game_id)
        try:
            if (saved.status, saved.game.last.revision) != (Status.PLAYING, self.revision):
                raise Stale
            saved = await self._apply(interaction, saved)
        except Stale:
            await replies.edit(
                interaction, await game_card(interaction, await self._latest(interaction))
            )
            return
        if saved.status is Status.PLAYING:
            interaction.client.recent_games[saved.id] = saved
        try:
            await replies.edit(interaction, await game_card(interaction, saved))
        finally:
            await Mode.of(saved).changed(interaction, saved)

    def _remembered(self, interaction: Interaction) -> SavedGame | None:
        """Spares a move its read. If the game has changed since, the write finds that out."""
        saved = interaction.client.recent_games.pop(self.game_id, None)
        if not saved or self.verb in list(Deed) or clock.now() >= (saved.deadline or math.inf):
            return None
        is_own = saved.user_id == interaction.user.id
        return saved if is_own and saved.game.last.revision == self.revision else None

    async def _apply(self, interaction: Interaction, saved: SavedGame) -> SavedGame:
        database, game = interaction.client.database, saved.game
        match self.verb:
            case Deed.UNDO:
                steps = [game.undo(await games.step_to_undo_to(database, saved))]
            case Deed.HINT:
                if not Mode.of(saved).allows_hints:
                    raise HanoiError("There are no hints in this game.")
                if saved.is_free:
                    await guard_contests(interaction, game.remainder)
                steps = [game.hint()]
            case Deed.RESTART if saved.is_free:
                player, moment = player_of(interaction), moment_of(interaction)
                return await play.start(
                    database, player, moment, saved.kind, game.puzzle, saved.par, replacing=saved
                )
            case Deed.RESTART:
                steps = [game.restart()]
            case Deed.END:
                steps = [game.end()]
            case pegs:
                steps = game.play([Attempt(PEG_LETTERS.index(pegs[0]), PEG_LETTERS.index(pegs[1]))])
        return await record(interaction, saved, steps)

    async def _latest(self, interaction: Interaction) -> SavedGame:
        """The game as it now stands, or the one that has taken its place."""
        saved = await own_game(interaction, self.game_id)
        if saved.status is not Status.REPLACED:
            return saved
        database = interaction.client.database
        return await games.free_game(database, saved.guild_id, saved.user_id, clock.now()) or saved
