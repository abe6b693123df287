"""Starts the daily posts that are due, and tells a manager when one has turned itself off."""

import asyncio

import discord

from bot import clock, replies
from bot.chores import every
from bot.feature import Feature
from bot.interactions import Client, Interaction, visit_of
from bot.services import post as post_service
from cogs.post.sending import post_if_due
from cogs.post.setting import turned_off_notice
from db import post as post_store

_POSTS_PER_SECOND = 25  # over all processes, and half of what Discord allows the whole bot
_AT_ONCE = 25


class DailyPosts(Feature):
    def __init__(self, bot: Client) -> None:
        super().__init__(bot)
        self._room = asyncio.Semaphore(_AT_ONCE)
        self._sending: set[asyncio.Task[None]] = set()
        # Servers that are owed a notice, kept in memory so that no click needs a query.
        self._untold: set[int] = set()

    async def cog_unload(self) -> None:
        await super().cog_unload()
        for task in self._sending:
            task.cancel()

    @every(seconds=60)
    async def post(self) -> None:
        """Posts are started and not waited for, so that one slow channel delays no other."""
        bot = self.bot
        self._untold |= await post_store.untold(bot.database)
        share = len(bot.shard_ids) / (bot.shard_count or 1) if bot.shard_ids else 1
        for guild_id in filter(bot.serves, await post_service.due(bot.database, clock.now())):
            await self._room.acquire()
            task = asyncio.create_task(post_if_due(bot, guild_id))
            self._sending.add(task)
            task.add_done_callback(self._make_room)
            await asyncio.sleep(1 / (_POSTS_PER_SECOND * share))

    def _make_room(self, finished: asyncio.Task[None]) -> None:
        self._sending.discard(finished)
        self._room.release()

    @Feature.listener()
    async def on_post_turned_off(self, guild_id: int) -> None:
        self._untold.add(guild_id)

    @Feature.listener("on_action_completion")
    @Feature.listener("on_app_command_completion")
    async def tell_a_manager(self, interaction: Interaction, *_: object) -> None:
        if interaction.guild_id not in self._untold or not interaction.permissions.manage_guild:
            return
        if interaction.response.type is discord.InteractionResponseType.modal:
            return  # they are filling in a form, and are told when they submit it
        self._untold.remove(interaction.guild_id)
        if setting := await post_service.take_notice(visit_of(interaction)):
            await replies.send(interaction, turned_off_notice(setting), private=True)


setup = DailyPosts.setup
