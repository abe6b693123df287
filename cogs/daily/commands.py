"""/hanoi daily."""

from discord import app_commands
from discord.app_commands import Range

from bot.cards import Part
from bot.deferral import PRIVATE
from bot.feature import Door, Feature, Topic
from bot.games import saved_games
from bot.interactions import Interaction
from bot.visit import Visit
from bot.widgets.shortcuts import shortcut
from cogs.daily import cards, service, store  # noqa: F401 (cards has the kinds of game)
from cogs.daily.boards import DailyBoard, SeasonBoard
from cogs.daily.opening import send_daily
from db.engine.database import Transaction
from hanoi.language.text import tr, trn


class DailyPuzzle(Feature):
    topic = Topic.PLAY
    order = 20
    door = Door(shortcut(tr("Daily"), "daily"), tr("**Daily**: one puzzle a day, for all."))
    boards = (DailyBoard(), SeasonBoard())
    stats_order = 10

    async def stats_section(self, visit: Visit, user_id: int) -> list[Part]:
        is_shown = await saved_games.shows_everywhere(visit, user_id)
        if not (is_shown and await store.has_finished_one(visit.database, user_id, visit.now)):
            return []
        days = await service.streak(visit.database, user_id, visit.now)
        return [trn("Streak: {n} day", "Streak: {n} days", days)]

    async def before_forgetting(self, transaction: Transaction, user_id: int, now: int) -> None:
        await service.note_spent_attempts(transaction, user_id, now)

    @app_commands.command(description="Today's puzzle, the same for everyone", extras=PRIVATE)
    @app_commands.describe(number="Play a past daily instead, unranked")
    async def daily(self, interaction: Interaction, number: Range[int, 1] | None = None) -> None:
        await send_daily(interaction, number, or_practice=True)


setup = DailyPuzzle.setup
