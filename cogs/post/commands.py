"""/hanoi admin channel. It also starts the posts that are due, and tells of one that turned off."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Range, Transform

from bot import clock, replies
from bot.deferral import PRIVATE
from bot.feature import ADMIN, Feature, every
from bot.interactions import Client, Interaction, managers_visit
from cogs.post import service, store, time_zones
from cogs.post.sending import post_if_due
from cogs.post.setting import configure, suggest_time_zones, turned_off_notice
from hanoi import HanoiError
from hanoi.language.text import tr

_POSTS_PER_SECOND = 25  # over all processes, and half of what Discord allows the whole bot
_AT_ONCE = 25


class _TextChannelOption(app_commands.Transformer):
    """Leaves the channel as Discord sent it. Looking it up fails in a server that lacks the bot."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]

    async def transform(self, interaction: discord.Interaction, value: object, /) -> object:
        return value


def _resolved(option: AppCommandChannel) -> discord.TextChannel:
    if not isinstance(channel := option.resolve(), discord.TextChannel):
        raise HanoiError(
            tr("The bot can't see that channel. To post here, it must be a member of this server.")
        )
    return channel


class DailyPosts(Feature):
    order = 25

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

    @app_commands.command(description="Managers: set up the daily post", extras=ADMIN | PRIVATE)
    @app_commands.describe(
        channel="Where to post. Leave out everything to see the setting",
        hour="When, from 0 to 23 in the time zone (0 by default)",
        role="Who to ping",
        timezone="A city or country. The daily turns at its midnight",
    )
    @app_commands.autocomplete(timezone=suggest_time_zones)
    async def channel(
        self,
        interaction: Interaction,
        channel: Transform[AppCommandChannel, _TextChannelOption] | None = None,
        hour: Range[int, 0, 23] | None = None,
        role: discord.Role | None = None,
        timezone: Range[str, 1, time_zones.MAX_TYPED] | None = None,
    ) -> None:
        managers_visit(interaction)
        await configure(interaction, _resolved(channel) if channel else None, hour, role, timezone)

    @every(seconds=60)
    async def post(self) -> None:
        """Posts are started and not waited for, so that one slow channel delays no other."""
        bot = self.bot
        self._untold |= await store.untold(bot.database)
        share = len(bot.shard_ids) / (bot.shard_count or 1) if bot.shard_ids else 1
        for guild_id in filter(bot.serves, await service.due(bot.database, clock.now())):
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
        if setting := await store.mark_told(self.bot.database, interaction.guild_id):
            await replies.send(interaction, turned_off_notice(setting), private=True)


setup = DailyPosts.setup
