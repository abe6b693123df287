"""/hanoi trivia, and its board."""

from discord import app_commands
from discord.app_commands import Range

from bot.cards import Part, dotted
from bot.feature import Feature, Topic
from bot.interactions import Interaction, visit_of
from bot.options import choices
from bot.visit import Visit
from bot.widgets.boards import Leaderboard
from cogs.trivia import service, store
from cogs.trivia.buttons import show_new_round
from cogs.trivia.questions.pool import MAX_ROUND
from cogs.trivia.questions.question import TOPICS
from cogs.trivia.questions.written import written_messages
from cogs.trivia.store import ROUNDS, TRIVIA
from db import erasures, scores
from db.engine.database import Transaction
from db.erasures import KEPT_DAYS
from db.scores import Board
from hanoi import periods
from hanoi.language.text import tr, trn


class TriviaBoard(Leaderboard):
    key, order, title, command = TRIVIA, 70, tr("Trivia"), "/hanoi trivia"
    ranking = tr("A point for each right answer. A written question scores once.")


class Trivia(Feature):
    topic = Topic.COMPETE
    order = 70
    boards = (TriviaBoard(),)
    stats_order = 30

    async def stats_section(self, visit: Visit, user_id: int) -> list[Part]:
        board = Board(visit.guild_id, TRIVIA, periods.ALL_TIME)
        if not (entry := await scores.entry_of(visit.database, board, user_id)):
            return []
        return [
            dotted(
                trn("Trivia: {n} point", "Trivia: {n} points", entry.score),
                tr("rank {rank}", rank=entry.rank),
            )
        ]

    async def before_forgetting(self, transaction: Transaction, user_id: int, now: int) -> None:
        await store.before_forgetting(transaction, user_id)

    async def delete_old(self, now: int) -> None:
        await erasures.delete_older(self.bot.database, ROUNDS, "touched_at", KEPT_DAYS, now)

    @app_commands.command(description="Questions for the whole channel")
    @app_commands.describe(
        topic="The legend, 2^n − 1, the puzzle's patterns, or psychology and culture",
        questions="How many questions, from 1 to 10 (1 by default)",
    )
    @app_commands.choices(topic=choices(*TOPICS))
    async def trivia(
        self,
        interaction: Interaction,
        topic: str | None = None,
        questions: Range[int, 1, MAX_ROUND] = 1,
    ) -> None:
        round_ = await service.begin(visit_of(interaction), topic, questions)
        await show_new_round(interaction, round_)


setup = Trivia.setup


messages = written_messages  # for `make translations`, which can't find them in the source
