"""Solutions that were handed in for a challenge, from their arrival until they are judged."""

import asyncio
import base64
import gzip

from cogs.challenge.entry_rows import table
from cogs.challenge.rules import CHALLENGES, HandIn, Mark
from db import due
from db.engine.database import Reader, Value, Writer, insert

HAND_INS = "hand_ins"

_FLAGS = ("confirmed", "late")
_HAS_ARRIVED = "moves_gzip_base64 IS NOT NULL"


async def _where(reader: Reader, condition: str, **values: Value) -> list[HandIn]:
    """Oldest first."""
    sql = f"SELECT {', '.join(HandIn._fields)} FROM hand_ins WHERE {condition} ORDER BY id"
    rows = await reader.fetch(sql, **values)
    for row in rows:
        row.update({flag: bool(row[flag]) for flag in _FLAGS})
    return [HandIn(**row) for row in rows]


async def load(reader: Reader, hand_in_id: int) -> HandIn | None:
    return next(iter(await _where(reader, "id = :id", id=hand_in_id)), None)


async def of_challenge(reader: Reader, challenge_id: int) -> list[HandIn]:
    return await _where(reader, "challenge_id = :id", id=challenge_id)


async def of_entrant(reader: Reader, challenge_id: int, user_id: int) -> list[HandIn]:
    condition = "challenge_id = :id AND user_id = :user_id"
    return await _where(reader, condition, id=challenge_id, user_id=user_id)


async def add(writer: Writer, hand_in: HandIn, pasted: str | None) -> None:
    """Without pasted moves, `store_file` completes it."""
    moves = None if pasted is None else _packed(pasted.encode(errors="replace"))
    columns = hand_in._asdict() | {flag: int(getattr(hand_in, flag)) for flag in _FLAGS}
    await insert(writer, "hand_ins", **columns, moves_gzip_base64=moves)


async def store_file(writer: Writer, hand_in_id: int, data: bytes, now: int) -> None:
    sql = "UPDATE hand_ins SET moves_gzip_base64 = :moves, arrived_at = :now WHERE id = :id"
    await writer.write(sql, id=hand_in_id, moves=await asyncio.to_thread(_packed, data), now=now)


def _packed(data: bytes) -> str:
    """Compressed, since a list of moves shrinks a hundredfold, and other writers wait for it."""
    return base64.b64encode(gzip.compress(data, compresslevel=3)).decode()


async def moves_of(reader: Reader, hand_in_id: int) -> str | bytes | None:
    """The text that was pasted or the bytes of the file, or None if the hand-in has gone."""
    sql = f"SELECT * FROM hand_ins WHERE id = :id AND {_HAS_ARRIVED}"
    if not (rows := await reader.fetch(sql, id=hand_in_id)):
        return None
    data = gzip.decompress(base64.b64decode(rows[0]["moves_gzip_base64"]))
    return data if rows[0]["file_url"] else data.decode()


async def confirm(writer: Writer, hand_in_id: int, goal_choice: int) -> None:
    sql = "UPDATE hand_ins SET confirmed = 1, goal_choice = :goal_choice WHERE id = :id"
    await writer.write(sql, id=hand_in_id, goal_choice=goal_choice)


async def hand_back(writer: Writer, hand_in: HandIn, now: int) -> None:
    """Leave it to its sender to confirm, with as long for that as if it had only now arrived."""
    sql = "UPDATE hand_ins SET confirmed = 0, arrived_at = :now WHERE id = :id"
    await writer.write(sql, id=hand_in.id, now=now)
    await due.add(writer, CHALLENGES, hand_in.challenge_id)  # which drops it in the end


async def count_failures(writer: Writer, hand_in_id: int, more: int) -> int:
    """Note that downloading or judging it failed, and return how often it has."""
    sql = "UPDATE hand_ins SET failures = failures + :more WHERE id = :id RETURNING failures"
    return sum(row["failures"] for row in await writer.write(sql, id=hand_in_id, more=more))


async def delete(writer: Writer, hand_in_id: int) -> bool:
    """Returns whether it was still there, so that of two callers only one goes on to count it."""
    sql = "DELETE FROM hand_ins WHERE id = :id RETURNING 1"
    return bool(await writer.write(sql, id=hand_in_id))


async def delete_replaced_by(writer: Writer, newer: HandIn) -> None:
    """Delete the same entrant's older ones that aren't confirmed. Late work replaces only late."""
    await writer.write(
        """DELETE FROM hand_ins
           WHERE challenge_id = :challenge_id AND user_id = :user_id AND id < :id
               AND confirmed = 0 AND late = :late""",
        challenge_id=newer.challenge_id,
        user_id=newer.user_id,
        id=newer.id,
        late=int(newer.late),
    )


async def give_up_on(writer: Writer, hand_in: HandIn, why: Mark) -> None:
    """Delete it without counting it, and leave the reason with its sender's entry."""
    if await delete(writer, hand_in.id):
        await writer.write(
            f"""UPDATE {table(late=hand_in.late)} SET uncounted = :why, uncounted_at = :at
               WHERE challenge_id = :id AND user_id = :user_id""",
            why=why.name,
            at=hand_in.sent_at,
            id=hand_in.challenge_id,
            user_id=hand_in.user_id,
        )
        await due.add(writer, CHALLENGES, hand_in.challenge_id)  # the podium may have awaited it
