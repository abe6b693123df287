"""Finds the game that a button belongs to. Only its own player may act on it."""

from bot import clock
from bot.interactions import Interaction
from db import games
from db.games import SavedGame
from hanoi import HanoiError


async def stored_game(interaction: Interaction, game_id: int) -> SavedGame:
    saved = await games.load(interaction.client.database, game_id, clock.now())
    if not saved:
        raise HanoiError("That game is no longer stored. Start another with /hanoi play.")
    return saved


async def own_game(interaction: Interaction, game_id: int) -> SavedGame:
    saved = await stored_game(interaction, game_id)
    if saved.user_id != interaction.user.id:
        raise HanoiError("That is someone else's game. Start your own with /hanoi play.")
    return saved
