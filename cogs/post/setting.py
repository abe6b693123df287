"""Turning the daily post on and off, and showing how it is set."""

from collections.abc import Iterator
from dataclasses import dataclass

import discord
from discord.app_commands import Choice

from bot import replies
from bot.actions import Action
from bot.cards import (
    GREEN,
    GREY,
    RED,
    Button,
    Card,
    channel_mention,
    escape,
    role_mention,
    timestamp,
)
from bot.interactions import Interaction, managers_visit, own_language
from cogs.post import service, store, time_zones
from cogs.post.sending import post_if_due, role_to_ping
from cogs.post.store import Off, Setting
from hanoi import HanoiError, periods
from hanoi.language.formats import listed
from hanoi.language.text import tr, verbatim

_HOW_TO_TURN_ON = tr("`/hanoi admin channel channel:#puzzles` turns it on.")
_MAX_SUGGESTIONS = 25  # Discord's limit


async def configure(
    interaction: Interaction,
    channel: discord.TextChannel | None,
    hour: int | None,
    role: discord.Role | None,
    timezone: str | None = None,
) -> None:
    """Change whichever of these are given, and show the setting."""
    visit = managers_visit(interaction)
    old = await service.look_at_setting(visit)
    if not channel and hour is None and not role and not timezone:
        await replies.send(interaction, await _setting_card(interaction, old), private=True)
        return
    new = service.amended(
        visit,
        old,
        channel_id=channel.id if channel else None,
        hour=hour,
        role_id=role.id if role else None,
        timezone=timezone,
        language=await own_language(interaction),
    )
    place, manager = interaction.client.get_channel(new.channel_id), interaction.user
    if not isinstance(place, discord.TextChannel) or not isinstance(manager, discord.Member):
        # Translators: “channel” is the name of an option, and stays in English.
        raise HanoiError(tr("That channel is gone. Give “channel” again."))
    check_channel(place, manager)
    # A role that was set earlier is checked again only if it would be pinged somewhere new.
    is_moved = old and (old.off_because or old.channel_id != new.channel_id)
    pinged = place.guild.get_role(new.role_id or 0) if role or is_moved else None
    if refusal := pinged and why_not_ping(pinged, place, manager):
        if role:
            raise HanoiError(refusal)
        new = new._replace(role_id=None)
    await store.turn_on(visit.database, new)
    changes = [*(_changes(old, new) if old else []), escape(refusal or "")]
    await replies.send(interaction, await _setting_card(interaction, new, *changes), private=True)
    await post_if_due(interaction.client, visit.guild_id)


async def suggest_time_zones(interaction: Interaction, typed: str) -> list[Choice[str]]:
    names = time_zones.suggestions(typed)[:_MAX_SUGGESTIONS]
    return [Choice(name=name.replace("_", " "), value=name) for name in names]


@dataclass(frozen=True)
class TurnOff(Action, name="post-off"):
    async def run(self, interaction: Interaction) -> None:
        visit = managers_visit(interaction)
        await store.turn_off(visit.database, visit.guild_id, Off.BY_A_MANAGER, untold=False)
        await _redraw(interaction)


@dataclass(frozen=True)
class StopPinging(Action, name="post-quiet"):
    async def run(self, interaction: Interaction) -> None:
        visit = managers_visit(interaction)
        await store.drop_role(visit.database, visit.guild_id)
        await _redraw(interaction)


def turned_off_notice(setting: Setting) -> Card:
    return Card(
        "### " + tr("The daily post has turned itself off"),
        _why_off(setting),
        _HOW_TO_TURN_ON,
        "-# " + tr("You are told because you manage this server."),
        accent=RED,
    )


async def _redraw(interaction: Interaction) -> None:
    setting = await service.look_at_setting(managers_visit(interaction))
    await replies.edit(interaction, await _setting_card(interaction, setting))


async def _setting_card(interaction: Interaction, setting: Setting | None, *changes: str) -> Card:
    if not setting or setting.off_because:
        why = _why_off(setting) if setting else None
        return Card("### " + tr("The daily post is off"), why, _HOW_TO_TURN_ON, accent=GREY)
    visit = managers_visit(interaction)
    due = await service.next_due(visit, setting)
    role_id = role_to_ping(interaction.client, setting)
    return Card(
        "### " + tr("The daily post is on"),
        # Translators: {time} is like "08:00 Europe/Berlin", and {your_time} like "07:00".
        tr(
            "It goes to {channel} at {time}, which is {your_time} for you.",
            channel=channel_mention(setting.channel_id),
            time=_time_of_day(setting),
            your_time=timestamp(due, "t"),
        ),
        _who_is_pinged(setting, role_id),
        _when_next(due, visit.now),
        _when_puzzle_changes(visit.now),
        *("> " + change for change in changes if change),
        # Stop pinging comes last, so that no other button moves into its place when it goes.
        [
            Button(tr("Turn off"), TurnOff()),
            *([Button(tr("Stop pinging"), StopPinging())] if role_id else []),
        ],
        accent=GREEN,
    )


def _time_of_day(setting: Setting) -> str:
    return verbatim(f"{setting.hour:02}:00 {setting.timezone.replace('_', ' ')}")


def _who_is_pinged(setting: Setting, role_id: int | None) -> str:
    if role_id:
        return tr("It pings {role}.", role=role_mention(role_id))
    if setting.role_id:
        return tr("Its role was deleted, so it pings nobody.")
    return tr("It pings nobody.")


def _when_next(due: int, now: int) -> str:
    if due <= now:
        return tr("The next post is due now.")
    # Translators: {when} is like "in 3 hours".
    when = tr(
        "The next post is due {when}, on {date}.", when=timestamp(due), date=timestamp(due, "D")
    )
    is_today = periods.day_of(due) == periods.day_of(now)
    return when if is_today else tr("Today's post is done.") + " " + when


def _when_puzzle_changes(now: int) -> str:
    midnight = periods.start_of(periods.day_of(now)) + periods.DAY
    # Translators: {when} is like "in 3 hours", and {your_time} like "01:00".
    return tr(
        "The next puzzle comes {when}. It changes for everyone at 00:00 UTC, "
        "which is {your_time} for you.",
        when=timestamp(midnight),
        your_time=timestamp(midnight, "t"),
    )


def _changes(old: Setting, new: Setting) -> Iterator[str]:
    if old.channel_id != new.channel_id and old.off_because is not Off.CHANNEL_GONE:
        yield tr("It has moved from {channel}.", channel=channel_mention(old.channel_id))
    if (old.hour, old.timezone) != (new.hour, new.timezone):
        yield tr("Until now it came at {time}.", time=_time_of_day(old))
    if old.role_id and old.role_id != new.role_id:
        yield tr("It no longer pings {role}.", role=role_mention(old.role_id))


def _why_off(setting: Setting) -> str:
    match setting.off_because:
        case Off.CHANNEL_GONE:
            return tr("Its channel was deleted.")
        case Off.NO_PERMISSION:
            return tr(
                "The bot lost its permission to post in {channel}.",
                channel=channel_mention(setting.channel_id),
            )
    return tr("A manager turned it off.")


def check_channel(channel: discord.TextChannel, manager: discord.Member) -> None:
    """The post may do only what both the bot and the manager who sets it up are allowed to do."""
    has = channel.permissions_for(channel.guild.me)
    name = verbatim(f"#{channel.name}")
    needed = {
        # Translators: a permission, as Discord names it in your language.
        tr("View Channel"): has.view_channel,
        # Translators: a permission, as Discord names it in your language.
        tr("Send Messages"): has.send_messages,
        # Translators: a permission, as Discord names it in your language.
        tr("Read Message History"): has.read_message_history,
    }
    if lacking := [permission for permission, is_granted in needed.items() if not is_granted]:
        raise HanoiError(
            tr(
                "In {channel} the bot lacks {permissions}. "
                "Allow that in the channel's settings, and try again.",
                channel=name,
                permissions=listed(lacking),
            )
        )
    if not channel.permissions_for(manager).send_messages:
        raise HanoiError(
            tr(
                "You can't send messages in {channel}, so you can't have the bot post there.",
                channel=name,
            )
        )


def why_not_ping(
    role: discord.Role, channel: discord.TextChannel, manager: discord.Member
) -> str | None:
    """The reason that the post may not ping a role in that channel, if there is one."""
    if role.is_default():
        return tr("Choose a role that members can join or leave, rather than everyone.")
    if role.mentionable:
        return None
    if not channel.permissions_for(channel.guild.me).mention_everyone:
        return tr(
            "The bot can't ping {role}. Let anyone mention that role, "
            "or allow the bot to Mention Everyone in that channel.",
            role=verbatim(role.name),
        )
    if not channel.permissions_for(manager).mention_everyone:
        return tr(
            "You can't ping {role} in {channel}, so you can't have the bot do it.",
            role=verbatim(role.name),
            channel=verbatim(f"#{channel.name}"),
        )
    return None
