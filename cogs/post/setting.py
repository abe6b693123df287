"""Turning the daily post on and off, and showing how it is set."""

from collections.abc import Iterator
from dataclasses import dataclass

import discord
from discord.app_commands import Choice

from bot import languages, replies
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
from bot.interactions import Interaction, managers_visit
from bot.services import post as post_service
from cogs.post.permissions import check_channel, why_not_ping
from cogs.post.sending import post_if_due, role_to_ping
from db.post import Off, Setting
from hanoi import HanoiError
from hanoi.contests import periods, time_zones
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
    old = await post_service.look_at_setting(visit)
    if not channel and hour is None and not role and not timezone:
        await replies.send(interaction, await _setting_card(interaction, old), private=True)
        return
    new = post_service.amended(
        visit,
        old,
        channel_id=channel.id if channel else None,
        hour=hour,
        role_id=role.id if role else None,
        timezone=timezone,
        language=await languages.own_language(interaction),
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
    await post_service.turn_on(visit, new)
    changes = [*(_changes(old, new) if old else []), escape(refusal or "")]
    await replies.send(interaction, await _setting_card(interaction, new, *changes), private=True)
    await post_if_due(interaction.client, visit.guild_id)


async def suggest_time_zones(interaction: Interaction, typed: str) -> list[Choice[str]]:
    names = time_zones.suggestions(typed)[:_MAX_SUGGESTIONS]
    return [Choice(name=name.replace("_", " "), value=name) for name in names]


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
        "### " + tr("The daily post has turned itself off"),
        _why_off(setting),
        _HOW_TO_TURN_ON,
        "-# " + tr("You are told because you manage this server."),
        accent=RED,
    )


async def _redraw(interaction: Interaction) -> None:
    setting = await post_service.look_at_setting(managers_visit(interaction))
    await replies.edit(interaction, await _setting_card(interaction, setting))


async def _setting_card(interaction: Interaction, setting: Setting | None, *changes: str) -> Card:
    if not setting or setting.off_because:
        why = _why_off(setting) if setting else None
        return Card("### " + tr("The daily post is off"), why, _HOW_TO_TURN_ON, accent=GREY)
    visit = managers_visit(interaction)
    due = await post_service.next_due(visit, setting)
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
