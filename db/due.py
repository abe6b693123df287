"""What the bot must come back to: a card that is behind, a deadline, a solution to judge.

It is noted in the transaction that causes it, and cleared once it has been seen to. So whatever
fails, or is cut off by a restart, is tried again.
"""

from typing import NamedTuple

from db.engine.database import Reader, Value, Writer, insert

AT_ONCE = 0


class Due(NamedTuple):
    subject_id: int
    due_at: int
    subjects: str  # the table that the subject is in
    guild_id: int
    changes: int


_AGAIN = "ON CONFLICT (subject_id, due_at) DO UPDATE SET changes = due.changes + 1"


async def add(
    writer: Writer,
    subjects: str,
    subject_id: int,
    at: int = AT_ONCE,
    *,
    guild_id: int | None = None,
) -> None:
    """Give `guild_id` if the subject's own row doesn't have it."""
    if guild_id is None:
        await add_where(writer, subjects, "id = :id", at, id=subject_id)
    else:
        await insert(
            writer,
            "due",
            _AGAIN,
            subject_id=subject_id,
            due_at=at,
            subjects=subjects,
            guild_id=guild_id,
        )


async def add_where(
    writer: Writer, subjects: str, condition: str, at: int = AT_ONCE, /, **values: Value
) -> None:
    await writer.write(
        f"""INSERT INTO due (subject_id, due_at, subjects, guild_id)
            SELECT id, :due_at, '{subjects}', guild_id FROM {subjects} WHERE {condition}
            {_AGAIN}""",
        due_at=at,
        **values,
    )


async def by(reader: Reader, now: int) -> list[Due]:
    return [
        Due(**row) for row in await reader.fetch("SELECT * FROM due WHERE due_at <= :now", now=now)
    ]


async def clear(writer: Writer, done: Due) -> None:
    """Note that it has been seen to, unless it has had another change meanwhile."""
    await writer.write(
        """DELETE FROM due
           WHERE subject_id = :subject_id AND due_at = :due_at AND changes = :changes""",
        **done._asdict(),
    )
