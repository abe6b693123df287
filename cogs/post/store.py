"""Each server's daily post: its setting, and how far today's post has got."""

from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from cogs.daily.days import Calendar
from cogs.daily.store import calendar_from
from db.engine.database import Reader, Row, Writer, insert
from hanoi.language.catalogues import ENGLISH
from hanoi.periods import UTC

_IS_ON = """off_because IS NULL
    AND NOT EXISTS (SELECT 1 FROM posts AS paused WHERE paused.paused_until > :now)"""


class Off(StrEnum):
    BY_A_MANAGER = "manager"
    CHANNEL_GONE = "channel gone"
    NO_PERMISSION = "no permission"


class Setting(NamedTuple):
    guild_id: int
    channel_id: int
    hour: int  # in the server's time zone
    role_id: int | None
    off_because: Off | None = None
    language: str = ENGLISH  # of the manager who set it up


class Claim(NamedTuple):
    """The right to send one server's post for one day. It lapses unless it is renewed."""

    setting: Setting
    day: date
    claimed_at: int  # by the first to try
    is_retry: bool  # whether an earlier try may have got through
    crowned: int  # the latest season that an earlier post crowned


async def load(reader: Reader, guild_id: int) -> Setting | None:
    rows = await reader.fetch("SELECT * FROM posts WHERE guild_id = :guild_id", guild_id=guild_id)
    return next(map(_setting, rows), None)


async def turn_on(writer: Writer, setting: Setting) -> None:
    on_conflict = """ON CONFLICT (guild_id) DO UPDATE SET channel_id = :channel_id, hour = :hour,
        role_id = :role_id, language = :language, off_because = NULL, untold = 0"""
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


async def schedule(reader: Reader, now: int) -> list[tuple[int, int, str, str, bool]]:
    """Each post that is on: its server, hour, zone, latest day, and whether to try that again."""
    rows = await reader.fetch(
        f"""SELECT guild_id, hour, COALESCE(timezone, '{UTC}') AS timezone, day,
                held_until <= :now AS has_lapsed
            FROM posts LEFT JOIN servers USING (guild_id) WHERE {_IS_ON}""",
        now=now,
    )
    return [
        (row["guild_id"], row["hour"], row["timezone"], row["day"], bool(row["has_lapsed"]))
        for row in rows
    ]


async def claim(writer: Writer, guild_id: int, day: date, now: int, until: int) -> Claim | None:
    """Claim a post if it is unsent. It is one conditional write, so only one caller can succeed.

    The day never goes back, so no change of zone can post a number twice.
    """
    rows = await writer.write(
        f"""UPDATE posts SET day = :day, held_until = :until,
                claimed_at = CASE WHEN day = :day THEN claimed_at ELSE :now END
            WHERE guild_id = :guild_id AND {_IS_ON}
                AND (day < :day OR (day = :day AND held_until <= :now))
            RETURNING *""",
        guild_id=guild_id,
        day=day.isoformat(),
        now=now,
        until=until,
    )
    if not rows:
        return None
    first = rows[0]["claimed_at"]
    return Claim(_setting(rows[0]), day, first, first < now, rows[0]["crowned"])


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


async def mark_done(writer: Writer, claim: Claim, *, crowned: int = 0) -> None:
    """Note that the day needs no more tries. Give `crowned` if its post reached the channel."""
    await writer.write(
        """UPDATE posts SET held_until = CASE WHEN day = :day THEN NULL ELSE held_until END,
               crowned = CASE WHEN :crowned > crowned THEN :crowned ELSE crowned END
           WHERE guild_id = :guild_id""",
        guild_id=claim.setting.guild_id,
        day=claim.day.isoformat(),
        crowned=crowned,
    )


async def first_unposted(reader: Reader, guild_id: int, today: date) -> date:
    """The first day from today on whose post is still to come."""
    sql = "SELECT day, held_until FROM posts WHERE guild_id = :guild_id AND day >= :day"
    for row in await reader.fetch(sql, guild_id=guild_id, day=today.isoformat()):
        return date.fromisoformat(row["day"]) + timedelta(days=row["held_until"] is None)
    return today


async def has_open_attempts(reader: Reader, guild_id: int, day: date, now: int) -> bool:
    """Whether an unfinished attempt at that day's daily could still reach this server's board."""
    rows = await reader.fetch(
        """SELECT 1 FROM daily_servers
           JOIN games ON games.user_id = daily_servers.user_id AND day = :day
           WHERE daily_servers.guild_id = :guild_id AND removed_at IS NULL AND status = 'playing'
               AND deadline > :now
               AND NOT EXISTS (SELECT 1 FROM steps WHERE game_id = games.id AND steps.hinted = 1)
           LIMIT 1""",
        guild_id=guild_id,
        day=day.isoformat(),
        now=now,
    )
    return bool(rows)


async def calendars_of_absentees(reader: Reader, guild_id: int, day: date) -> list[Calendar]:
    """Of every server of each player here who has not begun that day's daily."""
    rows = await reader.fetch(
        """SELECT DISTINCT timezone, kept_to, kept_lag FROM daily_servers AS here
           JOIN daily_servers AS theirs ON theirs.user_id = here.user_id
           LEFT JOIN servers ON servers.guild_id = theirs.guild_id
           WHERE here.guild_id = :guild_id AND here.removed_at IS NULL
               AND NOT EXISTS (SELECT 1 FROM games WHERE user_id = here.user_id AND day = :day)""",
        guild_id=guild_id,
        day=day.isoformat(),
    )
    return [calendar_from(row) for row in rows]


def _setting(row: Row) -> Setting:
    off = Off(row["off_because"]) if row["off_because"] else None
    return Setting(
        row["guild_id"], row["channel_id"], row["hour"], row["role_id"], off, row["language"]
    )
