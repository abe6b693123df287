"""Which public cards of races and trivia rounds have a change that they must still show.

A change is counted in the transaction that makes it, and cleared once its card has been redrawn.
So a redraw that fails, or is cut off by a restart, is tried again.
"""

from enum import StrEnum
from typing import NamedTuple

from db.engine.database import Reader, Writer


class Subjects(StrEnum):
    """The tables that have an `unshown` column."""

    RACES = "races"
    TRIVIA = "trivia_rounds"


class Redraw(NamedTuple):
    subjects: Subjects
    id: int
    guild_id: int
    unshown: int


# For each table, which of its rows have a card that may name the player :user_id.
_NAMING = {
    Subjects.RACES: """opponent_id = :user_id
        OR id IN (SELECT race_id FROM racers WHERE user_id = :user_id)
        OR previous_id IN (SELECT race_id FROM racers WHERE user_id = :user_id)""",
    Subjects.TRIVIA: "id IN (SELECT round_id FROM trivia_answers WHERE user_id = :user_id)",
}


async def add(writer: Writer, subjects: Subjects, subject_id: int) -> None:
    await writer.write(f"UPDATE {subjects} SET unshown = unshown + 1 WHERE id = :id", id=subject_id)


async def add_wherever_named(writer: Writer, user_id: int) -> None:
    for subjects, naming in _NAMING.items():
        sql = f"UPDATE {subjects} SET unshown = unshown + 1 WHERE {naming}"
        await writer.write(sql, user_id=user_id)


async def owed(reader: Reader, subjects: Subjects) -> list[Redraw]:
    rows = await reader.fetch(f"SELECT id, guild_id, unshown FROM {subjects} WHERE unshown > 0")
    return [Redraw(subjects, **row) for row in rows]


async def clear(writer: Writer, redraw: Redraw) -> None:
    """Note that a card has been redrawn, unless there has been another change since it was owed."""
    sql = f"UPDATE {redraw.subjects} SET unshown = 0 WHERE id = :id AND unshown = :unshown"
    await writer.write(sql, id=redraw.id, unshown=redraw.unshown)
