"""Turning the daily post on and off, and showing how it is set."""

from dataclasses import dataclass

import discord

from bot import replies
from bot.actions import Action
from bot.cards import GREEN, GREY, Button, Card, timestamp
from bot.interactions import Interaction, managers_visit
from cogs.post.sending import post_if_due
from db import post as post_store
from db.post import Off, Setting
from hanoi import HanoiError
from hanoi.contests import periods
from hanoi.wording import listed

_HOW = "`/hanoi admin channel channel:#puzzles` turns it on."
_WHY_OFF = {
    Off.BY_A_MANAGER: "A manager turned it off.",
    Off.CHANNEL_GONE: "Its channel was deleted.",
    Off.NO_PERMISSION: "The bot lost its permission to post in <#{channel_id}>.",
}


async def configure(
    interaction: Interaction,
    channel: discord.TextChannel | None,
    hour: int | None,
    role: discord.Role | None,
) -> None:
    """A channel starts the setting afresh. Without one, `hour` and `role` amend it."""
    visit = managers_visit(interaction)
    setting = await post_store.load(visit.database, visit.guild_id)
    if not channel and hour is None and not role:
        await replies.send(interaction, _card(setting, visit.now), private=True)
        return
    if channel:
        setting = Setting(visit.guild_id, channel.id, 0, None)
    elif not setting or setting.off_because:
        raise HanoiError("The daily post is off. Give “channel” as well, to turn it on.")
    setting = setting._replace(
        hour=setting.hour if hour is None else hour, role_id=role.id if role else setting.role_id
    )
    _check_allowed(interaction.client.get_channel(setting.channel_id), role)
    await post_store.turn_on(visit.database, setting)
    await replies.send(interaction, _card(setting, visit.now), private=True)
    await post_if_due(interaction.client, visit.guild_id)


def _check_allowed(channel: object, role: discord.Role | None) -> None:
    if not isinstance(channel, discord.TextChannel):
        raise HanoiError("That channel is gone. Give “channel” again.")
    has = channel.permissions_for(channel.guild.me)
    needed = {
        "View Channel": has.view_channel,
        "Send Messages": has.send_messages,
        "Read Message History": has.read_message_history,
    }
    if lacking := [name for name, is_granted in needed.items() if not is_granted]:
        raise HanoiError(
            f"In #{channel.name} the bot lacks {listed(lacking)}. "
            "Allow that in the channel's settings, and try again."
        )
    if role and role.is_default():
        raise HanoiError("Choose a role that members can join or leave, rather than everyone.")
    if role and not (role.mentionable or has.mention_everyone):
        raise HanoiError(
            f"The bot can't ping {role.name}. Let anyone mention that role, "
            "or allow the bot to Mention Everyone in that channel."
        )


def _card(setting: Setting | None, now: int) -> Card:
    if not setting or setting.off_because:
        why = setting and setting.off_because and _WHY_OFF[setting.off_because]
        reason = why.format(channel_id=setting.channel_id) if setting and why else None
        return Card("### The daily post is off", reason, _HOW, accent=GREY)
    at = periods.start_of(periods.day_of(now)) + setting.hour * 60 * periods.MINUTE
    return Card(
        "### The daily post is on",
        f"It goes to <#{setting.channel_id}> at {setting.hour:02}:00 UTC, "
        f"which is {timestamp(at, 't')} for you.",
        f"It pings <@&{setting.role_id}>." if setting.role_id else "It pings nobody.",
        [Button("Turn off", TurnOff())],
        accent=GREEN,
    )


@dataclass(frozen=True)
class TurnOff(Action, name="post-off"):
    async def run(self, interaction: Interaction) -> None:
        visit = managers_visit(interaction)
        await post_store.turn_off(visit.database, visit.guild_id, Off.BY_A_MANAGER)
        await replies.edit(
            interaction, _card(await post_store.load(visit.database, visit.guild_id), visit.now)
        )
