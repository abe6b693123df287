"""Which live cards of races, sprints and trivia rounds have a change that they must still show.

A change is noted in the transaction that makes it, and cleared once its card has been redrawn.
So a redraw that fails, or is cut off by a restart, is tried again.
"""

from enum import StrEnum
from typing import NamedTuple

from db.engine.database import Reader, Value, Writer

_AT_ONCE = 0


class Subjects(StrEnum):
    """The tables whose rows have a live card."""

    RACES = "races"
    SPRINTS = "sprints"
    TRIVIA = "trivia_rounds"


class Redraw(NamedTuple):
    subject_id: int
    due_at: int
    guild_id: int
    changes: int


# For each table, which of its rows have a card that may name the player :user_id.
_NAMING = {
    Subjects.RACES: """opponent_id = :user_id
        OR id IN (SELECT race_id FROM racers WHERE user_id = :user_id)
        OR previous_id IN (SELECT race_id FROM racers WHERE user_id = :user_id)""",
    Subjects.SPRINTS: "id IN (SELECT sprint_id FROM sprint_runs WHERE user_id = :user_id)",
    Subjects.TRIVIA: "id IN (SELECT round_id FROM trivia_answers WHERE user_id = :user_id)",
}


async def add(
    writer: Writer, subjects: Subjects, subject_id: int, *, due_at: int = _AT_ONCE
) -> None:
    """Give `due_at` for a change that the clock alone will bring."""
    await _add_where(writer, subjects, "id = :id", id=subject_id, due_at=due_at)


async def add_wherever_named(writer: Writer, user_id: int) -> None:
    for subjects, naming in _NAMING.items():
        await _add_where(writer, subjects, naming, user_id=user_id, due_at=_AT_ONCE)


async def _add_where(writer: Writer, subjects: Subjects, condition: str, **values: Value) -> None:
    await writer.write(
        f"""INSERT INTO redraws (subject_id, due_at, subjects, guild_id)
            SELECT id, :due_at, '{subjects}', guild_id FROM {subjects} WHERE {condition}
            ON CONFLICT (subject_id, due_at) DO UPDATE SET changes = redraws.changes + 1""",
        **values,
    )


async def due(reader: Reader, subjects: Subjects, now: int) -> list[Redraw]:
    rows = await reader.fetch(
        f"""SELECT {", ".join(Redraw._fields)} FROM redraws
            WHERE subjects = :subjects AND due_at <= :now""",
        subjects=subjects.value,
        now=now,
    )
    return [Redraw(**row) for row in rows]


async def clear(writer: Writer, redraw: Redraw) -> None:
    """Note that a card has been redrawn, unless it has had another change since it fell due."""
    await writer.write(
        """DELETE FROM redraws
           WHERE subject_id = :subject_id AND due_at = :due_at AND changes = :changes""",
        **redraw._asdict(),
    )
