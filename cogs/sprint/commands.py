"""/hanoi sprint."""

from discord import app_commands

from bot import clock, redraws
from bot.chores import every
from bot.feature import Feature, Topic
from bot.interactions import Interaction, visit_of
from bot.options import choices
from bot.services import sprint as sprint_service
from cogs.sprint.buttons import drawing, send_sprint
from db.redraws import Subjects
from hanoi import Rules
from hanoi.rules import RULE_NAMES


class Sprints(Feature):
    topic = Topic.COMPETE

    @app_commands.command(description="Three minutes of short puzzles, alone or with friends")
    @app_commands.describe(rules="Which set of rules (classic by default)")
    @app_commands.choices(rules=choices(*RULE_NAMES))
    async def sprint(self, interaction: Interaction, rules: str = "classic") -> None:
        sprint = await sprint_service.create(visit_of(interaction), Rules.named(rules))
        await send_sprint(interaction, sprint)

    @every(seconds=15)
    async def update_cards(self) -> None:
        await sprint_service.count_ended_runs(self.bot.database, clock.now())
        await redraws.catch_up(self.bot, Subjects.SPRINTS, drawing)

    @Feature.listener()
    async def on_player_erased(self) -> None:
        await redraws.catch_up(self.bot, Subjects.SPRINTS, drawing)


setup = Sprints.setup
