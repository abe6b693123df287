"""Which lessons each person has passed."""

from db.engine.database import Reader, Writer, insert


async def passed(reader: Reader, user_id: int) -> set[int]:
    rows = await reader.fetch("SELECT lesson FROM lessons_passed WHERE user_id = :id", id=user_id)
    return {row["lesson"] for row in rows}


async def note_passed(writer: Writer, user_id: int, lesson: int, at: int) -> None:
    await insert(
        writer,
        "lessons_passed",
        "ON CONFLICT DO NOTHING",
        user_id=user_id,
        lesson=lesson,
        passed_at=at,
    )
