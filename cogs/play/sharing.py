"""Posting a finished game's result in the channel."""

from bot import replies
from bot.cards import Card
from bot.interactions import Interaction, may_post, visit_of
from bot.services.games import saved_games
from db.games import SavedGame


async def post_once(interaction: Interaction, saved: SavedGame, card: Card) -> None:
    """Where the player may not post, they alone see the card, and can still share it elsewhere."""
    if may_post(interaction):
        async with saved_games.sharing(visit_of(interaction), saved):
            await replies.send(interaction, card)
        return
    card.parts.append("-# Only you can see this, as you can't send messages in this channel.")
    await replies.send(interaction, card, private=True)
