"""Setting a server's time zone and its daily post, and showing how they are set."""

from collections.abc import Iterator
from dataclasses import dataclass

import discord
from discord.app_commands import Choice

from bot import clock, replies
from bot.actions import Action
from bot.cards import (
    GREEN,
    GREY,
    RED,
    Button,
    Card,
    channel_mention,
    role_mention,
    timestamp,
)
from bot.interactions import Interaction, managers_visit, own_language
from cogs.daily import service as daily_service
from cogs.daily.days import ONE_DAY, Calendar
from cogs.daily.rules import number_shown
from cogs.post import service, store, time_zones
from cogs.post.rights import why_not_ping, why_not_post
from cogs.post.sending import post_if_due, role_to_ping
from cogs.post.store import Off, Setting
from hanoi import HanoiError, periods
from hanoi.language.formats import long_date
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
    old, calendar = await service.look_at_setting(visit), await daily_service.calendar_for(visit)
    zone = time_zones.named(timezone, visit.now) if timezone else None
    changes: list[str] = []
    if zone not in (None, calendar.zone):
        changes.append(tr("Until now the time zone was {zone}.", zone=_place(calendar.zone)))
    if not channel and hour is None and not role:
        if zone:
            await service.save(visit, None, zone)
        await _show(interaction, old, changes, has_changed=bool(zone))
        return
    new = service.amended(
        visit,
        old,
        channel_id=channel.id if channel else None,
        hour=hour,
        role_id=role.id if role else None,
        language=await own_language(interaction),
    )
    place, manager = interaction.client.get_channel(new.channel_id), interaction.user
    if not isinstance(place, discord.TextChannel) or not isinstance(manager, discord.Member):
        # Translators: “channel” is the name of an option, and stays in English.
        raise HanoiError(tr("That channel is gone. Give “channel” again."))
    # A role that was set earlier is checked again only if it would be pinged somewhere new.
    is_moved = old and (old.off_because or old.channel_id != new.channel_id)
    pinged = place.guild.get_role(new.role_id or 0) if role or is_moved else None
    no_ping = why_not_ping(pinged, place, manager) if pinged else None
    if refusal := why_not_post(place, manager) or (no_ping if role else None):
        # Not a HanoiError, whose text is escaped, and so can't mention a channel.
        await replies.send(interaction, Card(refusal, accent=RED), private=True)
        return
    if no_ping:
        new = new._replace(role_id=None)
    await service.save(visit, new, zone)
    changes += [*(_changes(old, new) if old else []), no_ping or ""]
    await _show(interaction, new, changes, has_changed=True)


async def _show(
    interaction: Interaction, setting: Setting | None, changes: list[str], *, has_changed: bool
) -> None:
    card = await _setting_card(interaction, setting, *changes)
    await replies.send(interaction, card, private=True)
    if setting and has_changed:
        await post_if_due(interaction.client, setting.guild_id)


async def suggest_time_zones(interaction: Interaction, typed: str) -> list[Choice[str]]:
    now = clock.now()
    found = time_zones.suggestions(typed, now)[:_MAX_SUGGESTIONS]
    return [Choice(name=each.label(now), value=each.zone) for each in found]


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
    visit = managers_visit(interaction)
    calendar = await daily_service.calendar_for(visit)
    zone_and_changes = [
        *_zone_lines(calendar, visit.now),
        *("> " + change for change in changes if change),
    ]
    if not setting or setting.off_because:
        why = _why_off(setting) if setting else None
        heading = "### " + tr("The daily post is off")
        return Card(heading, why, _HOW_TO_TURN_ON, *zone_and_changes, accent=GREY)
    day, due = await service.next_post(visit, setting, calendar.zone)
    role_id = role_to_ping(interaction.client, setting)
    return Card(
        "### " + tr("The daily post is on"),
        # Translators: {time} is like "08:00 Europe/Berlin", and {your_time} like "07:00".
        tr(
            "It goes to {channel} at {time}, which is {your_time} for you.",
            channel=channel_mention(setting.channel_id),
            time=_time_of_day(setting) + " " + _place(calendar.zone),
            your_time=timestamp(due, "t"),
        ),
        _who_is_pinged(setting, role_id),
        _when_next(due, visit.now, is_todays=day == calendar.today(visit.now)),
        *zone_and_changes,
        # Stop pinging comes last, so that no other button moves into its place when it goes.
        [
            Button(tr("Turn off"), TurnOff()),
            *([Button(tr("Stop pinging"), StopPinging())] if role_id else []),
        ],
        accent=GREEN,
    )


def _time_of_day(setting: Setting) -> str:
    return verbatim(f"{setting.hour:02}:00")


def _place(zone: str) -> str:
    return verbatim(time_zones.readable(zone))


def _who_is_pinged(setting: Setting, role_id: int | None) -> str:
    if role_id:
        return tr("It pings {role}.", role=role_mention(role_id))
    if setting.role_id:
        return tr("Its role was deleted, so it pings nobody.")
    return tr("It pings nobody.")


def _when_next(due: int, now: int, *, is_todays: bool) -> str:
    if due <= now:
        return tr("The next post is due now.")
    # Translators: {when} is like "in 3 hours".
    when = tr(
        "The next post is due {when}, on {date}.", when=timestamp(due), date=timestamp(due, "D")
    )
    return when if is_todays else tr("Today's post is done.") + " " + when


def _zone_lines(calendar: Calendar, now: int) -> list[str]:
    tomorrow = calendar.today(now) + ONE_DAY
    return [
        "### " + tr("Time zone: {zone}", zone=_place(calendar.zone)),
        # Translators: {time} is like "21:04", in the server's time zone.
        tr(
            "It is now {time} there, on {date}.",
            time=verbatim(f"{periods.wall_clock(now, calendar.zone):%H:%M}"),
            date=long_date(calendar.today(now)),
        ),
        # Translators: {when} is like "in 3 hours".
        tr(
            "Daily #{number} comes at midnight there, {when}.",
            number=number_shown(tomorrow),
            when=timestamp(calendar.starts(tomorrow)),
        ),
    ]


def _changes(old: Setting, new: Setting) -> Iterator[str]:
    if old.channel_id != new.channel_id and old.off_because is not Off.CHANNEL_GONE:
        yield tr("It has moved from {channel}.", channel=channel_mention(old.channel_id))
    if old.hour != new.hour:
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
