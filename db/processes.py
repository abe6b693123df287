"""Which of the bot's processes are running on this database."""

from typing import NamedTuple

from db.engine.database import Reader, Writer, insert

BEAT_SECONDS = 30


class Process(NamedTuple):
    shards: str
    version: str
    seen_at: int


async def beat(writer: Writer, process: Process) -> None:
    on_conflict = "ON CONFLICT (shards) DO UPDATE SET version = :version, seen_at = :seen_at"
    await insert(writer, "processes", on_conflict, **process._asdict())


async def stopped(writer: Writer, shards: str) -> None:
    await writer.write("DELETE FROM processes WHERE shards = :shards", shards=shards)


async def running(reader: Reader, now: int) -> list[Process]:
    """The processes with a recent heartbeat. One that was killed drops out after three missed."""
    sql = "SELECT * FROM processes WHERE seen_at > :since ORDER BY shards"
    return [Process(**row) for row in await reader.fetch(sql, since=now - 3000 * BEAT_SECONDS)]
