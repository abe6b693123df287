"""Turning the daily post on and off, and showing how it is set."""

from collections.abc import Iterator
from dataclasses import dataclass

import discord

from bot import replies
from bot.actions import Action
from bot.cards import GREEN, GREY, RED, Button, Card, escape, timestamp
from bot.interactions import Interaction, managers_visit
from bot.services import post as post_service
from cogs.post.permissions import check_channel, why_not_ping
from cogs.post.sending import post_if_due, role_to_ping
from db.post import Off, Setting
from hanoi import HanoiError
from hanoi.contests import periods

_HOW_TO_TURN_ON = "`/hanoi admin channel channel:#puzzles` turns it on."


async def configure(
    interaction: Interaction,
    channel: discord.TextChannel | None,
    hour: int | None,
    role: discord.Role | None,
) -> None:
    """Change whichever of these are given, and show the setting."""
    visit = managers_visit(interaction)
    old = await post_service.look_at_setting(visit)
    if not channel and hour is None and not role:
        await replies.send(interaction, await _setting_card(interaction, old), private=True)
        return
    new = post_service.amended(
        visit, old, channel.id if channel else None, hour, role.id if role else None
    )
    place, manager = interaction.client.get_channel(new.channel_id), interaction.user
    if not isinstance(place, discord.TextChannel) or not isinstance(manager, discord.Member):
        raise HanoiError("That channel is gone. Give “channel” again.")
    check_channel(place, manager)
    # A role that was set earlier is checked again only if it would be pinged somewhere new.
    is_moved = old and (old.off_because or old.channel_id != new.channel_id)
    pinged = place.guild.get_role(new.role_id or 0) if role or is_moved else None
    if refusal := pinged and why_not_ping(pinged, place, manager):
        if role:
            raise HanoiError(refusal)
        new = new._replace(role_id=None)
    await post_service.turn_on(visit, new)
    changes = [*(_changes(old, new) if old else []), escape(refusal or "")]
    await replies.send(interaction, await _setting_card(interaction, new, *changes), private=True)
    await post_if_due(interaction.client, visit.guild_id)


@dataclass(frozen=True)
class TurnOff(Action, name="post-off"):
    async def run(self, interaction: Interaction) -> None:
        await post_service.turn_off(managers_visit(interaction))
        await _redraw(interaction)


@dataclass(frozen=True)
class StopPinging(Action, name="post-quiet"):
    async def run(self, interaction: Interaction) -> None:
        await post_service.stop_pinging(managers_visit(interaction))
        await _redraw(interaction)


def turned_off_notice(setting: Setting) -> Card:
    return Card(
        "### The daily post has turned itself off",
        _why_off(setting),
        _HOW_TO_TURN_ON,
        "-# You are told because you manage this server.",
        accent=RED,
    )


async def _redraw(interaction: Interaction) -> None:
    setting = await post_service.look_at_setting(managers_visit(interaction))
    await replies.edit(interaction, await _setting_card(interaction, setting))


async def _setting_card(interaction: Interaction, setting: Setting | None, *changes: str) -> Card:
    if not setting or setting.off_because:
        why = _why_off(setting) if setting else None
        return Card("### The daily post is off", why, _HOW_TO_TURN_ON, accent=GREY)
    visit = managers_visit(interaction)
    due = await post_service.next_due(visit, setting)
    role_id = role_to_ping(interaction.client, setting)
    nobody = "Its role was deleted, so it pings nobody." if setting.role_id else "It pings nobody."
    return Card(
        "### The daily post is on",
        f"It goes to <#{setting.channel_id}> at {setting.hour:02}:00 UTC, "
        f"which is {timestamp(due, 't')} for you.",
        f"It pings <@&{role_id}>." if role_id else nobody,
        _when_next(due, visit.now),
        *(f"> {change}" for change in changes if change),
        # Stop pinging comes last, so that no other button moves into its place when it goes.
        [
            Button("Turn off", TurnOff()),
            *([Button("Stop pinging", StopPinging())] if role_id else []),
        ],
        accent=GREEN,
    )


def _when_next(due: int, now: int) -> str:
    if due <= now:
        return "The next post is due now."
    when = f"The next post is due {timestamp(due)}, on {timestamp(due, 'D')}."
    is_today = periods.day_of(due) == periods.day_of(now)
    return when if is_today else f"Today's post is done. {when}"


def _changes(old: Setting, new: Setting) -> Iterator[str]:
    if old.channel_id != new.channel_id and old.off_because is not Off.CHANNEL_GONE:
        yield f"It has moved from <#{old.channel_id}>."
    if old.hour != new.hour:
        yield f"Until now it came at {old.hour:02}:00 UTC."
    if old.role_id and old.role_id != new.role_id:
        yield f"It no longer pings <@&{old.role_id}>."


def _why_off(setting: Setting) -> str:
    match setting.off_because:
        case Off.CHANNEL_GONE:
            return "Its channel was deleted."
        case Off.NO_PERMISSION:
            return f"The bot lost its permission to post in <#{setting.channel_id}>."
    return "A manager turned it off."
