"""/hanoi sprint, and the board of best runs."""

from discord import app_commands

from bot.cards import Part
from bot.feature import Door, Feature, Topic
from bot.interactions import Interaction, visit_of
from bot.options import choices
from bot.visit import Visit
from bot.widgets.boards import Leaderboard
from bot.widgets.shortcuts import shortcut
from cogs.sprint import service, store
from cogs.sprint.buttons import SprintCard
from cogs.sprint.cards import sprint_score
from cogs.sprint.rules import SPRINT, SprintScore
from db.engine.database import Transaction
from db.scores import BoardEntry
from hanoi import Rules
from hanoi.language.text import tr
from hanoi.rules import RULE_NAMES, VARIANTS


class SprintBoard(Leaderboard):
    key, order, title, command = SPRINT, 60, tr("Sprints"), "/hanoi sprint"
    ranking = tr("Each player's best classic run: most solved, fewest misses, earliest last solve.")

    def result(self, entry: BoardEntry) -> str:
        return sprint_score(SprintScore(entry.score, entry.misses, entry.time_ms or 0))

    async def refresh(self, visit: Visit) -> None:
        await service.count_ended_runs(visit.database, visit.now)


class Sprints(Feature):
    topic = Topic.COMPETE
    order = 40
    door = Door(shortcut(tr("Sprint"), "sprint"), tr("**Sprint**: 3 minutes of puzzles."))
    boards = (SprintBoard(),)
    stats_order = 40

    async def stats_section(self, visit: Visit, user_id: int) -> list[Part]:
        bests = await store.best_runs(visit.database, visit.guild_id, user_id, visit.now)
        return [
            tr(
                "Best sprint ({rules}): {score}",
                rules=rules.title,
                score=sprint_score(bests[rules].score),
            )
            for rules in VARIANTS.values()
            if rules in bests
        ]

    async def before_forgetting(self, transaction: Transaction, user_id: int, now: int) -> None:
        await store.before_forgetting(transaction, user_id, now)

    async def delete_old(self, now: int) -> None:
        await store.delete_old(self.bot.database, now)

    @app_commands.command(description="Three minutes of short puzzles, alone or with friends")
    @app_commands.describe(rules="Which set of rules (classic by default)")
    @app_commands.choices(rules=choices(*RULE_NAMES))
    async def sprint(self, interaction: Interaction, rules: str = "classic") -> None:
        sprint = await service.create(visit_of(interaction), Rules.named(rules))
        await SprintCard(self.bot, sprint.id).post(interaction)


setup = Sprints.setup
