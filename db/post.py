"""Each server's daily post: its setting, and who is making today's."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from db.engine.database import Reader, Row, Writer, insert

_IS_DUE = (
    "off_because IS NULL AND hour <= :hour AND (day < :day OR (day = :day AND held_until <= :now))"
)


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


class Claim(NamedTuple):
    setting: Setting
    day: date
    first_tried_at: int | None  # when an earlier try began, which may have got through


async def load(reader: Reader, guild_id: int) -> Setting | None:
    rows = await reader.fetch("SELECT * FROM posts WHERE guild_id = :guild_id", guild_id=guild_id)
    return next(map(_setting, rows), None)


async def turn_on(writer: Writer, setting: Setting) -> None:
    on_conflict = """ON CONFLICT (guild_id) DO UPDATE
        SET channel_id = :channel_id, hour = :hour, role_id = :role_id, off_because = NULL"""
    await insert(writer, "posts", on_conflict, **setting._replace(off_because=None)._asdict())


async def turn_off(writer: Writer, guild_id: int, because: Off) -> None:
    sql = "UPDATE posts SET off_because = :because WHERE guild_id = :guild_id"
    await writer.write(sql, guild_id=guild_id, because=because.value)


async def due(reader: Reader, day: date, hour: int, now: int) -> list[int]:
    sql = f"SELECT guild_id FROM posts WHERE {_IS_DUE}"
    rows = await reader.fetch(sql, day=day.isoformat(), hour=hour, now=now)
    return [row["guild_id"] for row in rows]


async def claim(
    writer: Writer, guild_id: int, day: date, hour: int, now: int, until: int
) -> Claim | None:
    """One conditional write, so that of several processes only one gets a post that is due."""
    rows = await writer.write(
        f"""UPDATE posts SET day = :day, held_until = :until,
                claimed_at = CASE WHEN day = :day THEN claimed_at ELSE :now END
            WHERE guild_id = :guild_id AND {_IS_DUE} RETURNING *""",
        guild_id=guild_id,
        day=day.isoformat(),
        hour=hour,
        now=now,
        until=until,
    )
    if not rows:
        return None
    first = rows[0]["claimed_at"]
    return Claim(_setting(rows[0]), day, first if first < now else None)


async def mark_done(writer: Writer, claim: Claim) -> None:
    sql = "UPDATE posts SET held_until = NULL WHERE guild_id = :guild_id AND day = :day"
    await writer.write(sql, guild_id=claim.setting.guild_id, day=claim.day.isoformat())


def _setting(row: Row) -> Setting:
    off = Off(row["off_because"]) if row["off_because"] else None
    return Setting(row["guild_id"], row["channel_id"], row["hour"], row["role_id"], off)
