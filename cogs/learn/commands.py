"""/hanoi learn and /hanoi explain."""

from discord import app_commands
from discord.app_commands import Range

from bot import replies
from bot.cards import Part
from bot.deferral import PRIVATE
from bot.feature import Door, Feature, Topic
from bot.interactions import Interaction, visit_of
from bot.options import Discs
from bot.visit import Visit
from bot.widgets.shortcuts import shortcut
from cogs.learn import store
from cogs.learn.cards import OpenLesson
from cogs.learn.course import COURSE, WORKSHOP
from cogs.learn.explain import ExplainStep
from hanoi.language.text import tr


class Course(Feature):
    topic = Topic.LEARN
    order = 61
    door = Door(
        shortcut(tr("Learn"), "learn"),
        tr("**Learn**: a 15-minute course."),
        is_for_newcomers=True,
    )
    stats_order = 45

    async def stats_section(self, visit: Visit, user_id: int) -> list[Part]:
        passed = user_id == visit.user_id and await store.passed(visit.database, user_id)
        return (
            [tr("Lessons passed: {passed} of {total}", passed=len(passed), total=len(COURSE))]
            if passed
            else []
        )

    @app_commands.command(
        description="Learn the puzzle and its recursion, step by step", extras=PRIVATE
    )
    @app_commands.describe(lesson="Which lesson (the first that you haven't passed, by default)")
    async def learn(
        self, interaction: Interaction, lesson: Range[int, 1, WORKSHOP] | None = None
    ) -> None:
        card = await OpenLesson(lesson or 0).card(visit_of(interaction))
        await replies.send(interaction, card, private=True)

    @app_commands.command(description="Step through the recursion, call by call")
    @app_commands.describe(discs="How many discs, from 1 to 64")
    async def explain(self, interaction: Interaction, discs: Discs) -> None:
        await replies.send(
            interaction, ExplainStep(interaction.user.id, discs, node=1, step=0).card()
        )


setup = Course.setup
