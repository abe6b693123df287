"""Looks for daily posts that are due."""

from bot.chores import every
from bot.feature import Feature
from cogs.post.sending import post_all_due


class DailyPosts(Feature):
    @every(seconds=60)
    async def post(self) -> None:
        await post_all_due(self.bot)


setup = DailyPosts.setup
