"""Each server's daily post: its setting, and how far today's post has got."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from cogs.post.time_zones import UTC
from db.engine.database import Reader, Row, Writer, insert
from hanoi.language.catalogues import ENGLISH

_IS_UNSENT = """off_because IS NULL
    AND (day < :day OR (day = :day AND held_until <= :now))
    AND NOT EXISTS (SELECT 1 FROM posts AS paused WHERE paused.paused_until > :now)"""


class Off(StrEnum):
    BY_A_MANAGER = "manager"
    CHANNEL_GONE = "channel gone"
    NO_PERMISSION = "no permission"


class Setting(NamedTuple):
    guild_id: int
    channel_id: int
    hour: int
    role_id: int | None
    off_because: Off | None = None
    timezone: str = UTC  # that the hour is in
    language: str = ENGLISH  # of the manager who set it up


class Claim(NamedTuple):
    """The right to send one server's post for one day. It lapses unless it is renewed."""

    setting: Setting
    day: date
    first_tried_at: int | None  # when an earlier try began, which may have got through
    last_posted: date | None


async def load(reader: Reader, guild_id: int) -> Setting | None:
    rows = await reader.fetch("SELECT * FROM posts WHERE guild_id = :guild_id", guild_id=guild_id)
    return next(map(_setting, rows), None)


async def turn_on(writer: Writer, setting: Setting) -> None:
    on_conflict = """ON CONFLICT (guild_id) DO UPDATE SET channel_id = :channel_id, hour = :hour,
        role_id = :role_id, timezone = :timezone, language = :language,
        off_because = NULL, untold = 0"""
    await insert(writer, "posts", on_conflict, **setting._replace(off_because=None)._asdict())


async def turn_off(writer: Writer, guild_id: int, because: Off, *, untold: bool) -> None:
    sql = "UPDATE posts SET off_because = :because, untold = :untold WHERE guild_id = :guild_id"
    await writer.write(sql, guild_id=guild_id, because=because.value, untold=int(untold))


async def drop_role(writer: Writer, guild_id: int) -> None:
    sql = "UPDATE posts SET role_id = NULL WHERE guild_id = :guild_id"
    await writer.write(sql, guild_id=guild_id)


async def untold(reader: Reader) -> set[int]:
    """The servers whose post has turned itself off without any manager being told."""
    rows = await reader.fetch("SELECT guild_id FROM posts WHERE untold = 1")
    return {row["guild_id"] for row in rows}


async def mark_told(writer: Writer, guild_id: int) -> Setting | None:
    """Returns the setting, unless a manager had been told already."""
    sql = "UPDATE posts SET untold = 0 WHERE guild_id = :guild_id AND untold = 1 RETURNING *"
    return next(map(_setting, await writer.write(sql, guild_id=guild_id)), None)


async def unsent(reader: Reader, day: date, now: int) -> list[tuple[int, int, str]]:
    """The server, hour and time zone of each of that day's posts that is free to be claimed."""
    sql = f"SELECT guild_id, hour, timezone FROM posts WHERE {_IS_UNSENT}"
    rows = await reader.fetch(sql, day=day.isoformat(), now=now)
    return [(row["guild_id"], row["hour"], row["timezone"]) for row in rows]


async def claim(writer: Writer, guild_id: int, day: date, now: int, until: int) -> Claim | None:
    """Claim a post if it is unsent. It is one conditional write, so only one caller can succeed."""
    rows = await writer.write(
        f"""UPDATE posts SET day = :day, held_until = :until,
                claimed_at = CASE WHEN day = :day THEN claimed_at ELSE :now END
            WHERE guild_id = :guild_id AND {_IS_UNSENT} RETURNING *""",
        guild_id=guild_id,
        day=day.isoformat(),
        now=now,
        until=until,
    )
    if not rows:
        return None
    first, posted = rows[0]["claimed_at"], rows[0]["posted_day"]
    last_posted = date.fromisoformat(posted) if posted else None
    return Claim(_setting(rows[0]), day, first if first < now else None, last_posted)


async def renew(writer: Writer, claim: Claim, until: int) -> None:
    await writer.write(
        """UPDATE posts SET held_until = :until
           WHERE guild_id = :guild_id AND day = :day AND held_until IS NOT NULL""",
        guild_id=claim.setting.guild_id,
        day=claim.day.isoformat(),
        until=until,
    )


async def pause_all(writer: Writer, claim: Claim, until: int) -> None:
    """Make no post due, in any server, until then. The time is kept in this claim's row."""
    sql = "UPDATE posts SET paused_until = :until WHERE guild_id = :guild_id"
    await writer.write(sql, guild_id=claim.setting.guild_id, until=until)


async def mark_done(writer: Writer, claim: Claim, *, posted: bool) -> None:
    """Note that the day needs no more tries, and whether its post reached the channel."""
    await writer.write(
        """UPDATE posts SET held_until = NULL,
               posted_day = CASE WHEN :posted = 1 THEN day ELSE posted_day END
           WHERE guild_id = :guild_id AND day = :day""",
        guild_id=claim.setting.guild_id,
        day=claim.day.isoformat(),
        posted=int(posted),
    )


async def is_done(reader: Reader, guild_id: int, day: date) -> bool:
    sql = "SELECT 1 FROM posts WHERE guild_id = :guild_id AND day = :day AND held_until IS NULL"
    return bool(await reader.fetch(sql, guild_id=guild_id, day=day.isoformat()))


async def has_open_attempts(reader: Reader, guild_id: int, day: date) -> bool:
    """Whether an unfinished attempt at that day's daily could still reach this server's board."""
    rows = await reader.fetch(
        """SELECT 1 FROM daily_servers
           JOIN games ON games.user_id = daily_servers.user_id AND day = :day
           WHERE daily_servers.guild_id = :guild_id AND removed_at IS NULL AND status = 'playing'
               AND NOT EXISTS (SELECT 1 FROM steps WHERE game_id = games.id AND steps.hinted = 1)
           LIMIT 1""",
        guild_id=guild_id,
        day=day.isoformat(),
    )
    return bool(rows)


def _setting(row: Row) -> Setting:
    off = Off(row["off_because"]) if row["off_because"] else None
    return Setting(
        row["guild_id"],
        row["channel_id"],
        row["hour"],
        row["role_id"],
        off,
        row["timezone"],
        row["language"],
    )
