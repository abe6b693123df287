"""Solutions that were handed in for a challenge, from their arrival until they are judged."""

import asyncio
import base64
import gzip

from db.engine.database import Reader, Value, Writer, insert
from hanoi.contests.challenge import HandIn

_HAS_ARRIVED = "moves_gzip_base64 IS NOT NULL"
_ATTEMPT_IS_USED = """EXISTS (SELECT 1 FROM entries WHERE attempts > 0
    AND entries.challenge_id = hand_ins.challenge_id AND entries.user_id = hand_ins.user_id)"""


async def _where(reader: Reader, condition: str, **values: Value) -> list[HandIn]:
    """Oldest first."""
    sql = f"SELECT {', '.join(HandIn._fields)} FROM hand_ins WHERE {condition} ORDER BY id"
    rows = await reader.fetch(sql, **values)
    return [HandIn(**row)._replace(confirmed=bool(row["confirmed"])) for row in rows]


async def of_challenge(reader: Reader, challenge_id: int) -> list[HandIn]:
    return await _where(reader, "challenge_id = :id", id=challenge_id)


async def of_entrant(reader: Reader, challenge_id: int, user_id: int) -> list[HandIn]:
    condition = "challenge_id = :id AND user_id = :user_id"
    return await _where(reader, condition, id=challenge_id, user_id=user_id)


async def to_confirm(reader: Reader, challenge_id: int, user_id: int) -> HandIn | None:
    """The entrant's latest that has arrived whole, and that they could still confirm."""
    condition = f"""challenge_id = :id AND user_id = :user_id AND confirmed = 0
        AND {_HAS_ARRIVED} AND NOT {_ATTEMPT_IS_USED}"""
    found = await _where(reader, condition, id=challenge_id, user_id=user_id)
    return found[-1] if found else None


async def to_judge(reader: Reader) -> list[HandIn]:
    return await _where(reader, f"confirmed = 1 AND {_HAS_ARRIVED}")


async def to_download(reader: Reader, sent_before: int) -> list[HandIn]:
    condition = f"NOT {_HAS_ARRIVED} AND sent_at < :sent_before"
    return await _where(reader, condition, sent_before=sent_before)


async def add(writer: Writer, hand_in: HandIn, pasted: str | None) -> None:
    """Without pasted moves, `store_file` completes it."""
    moves = None if pasted is None else _packed(pasted.encode(errors="replace"))
    columns = hand_in._asdict() | {"confirmed": int(hand_in.confirmed)}
    await insert(writer, "hand_ins", **columns, moves_gzip_base64=moves)


async def store_file(writer: Writer, hand_in_id: int, data: bytes) -> None:
    sql = "UPDATE hand_ins SET moves_gzip_base64 = :moves WHERE id = :id"
    await writer.write(sql, id=hand_in_id, moves=await asyncio.to_thread(_packed, data))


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


async def confirm(writer: Writer, hand_in_id: int) -> None:
    await writer.write("UPDATE hand_ins SET confirmed = 1 WHERE id = :id", id=hand_in_id)


async def count_failure(writer: Writer, hand_in_id: int) -> int:
    """Note that downloading or judging it failed, and return how often it has."""
    sql = "UPDATE hand_ins SET failures = failures + 1 WHERE id = :id RETURNING failures"
    return sum(row["failures"] for row in await writer.write(sql, id=hand_in_id))


async def delete(writer: Writer, hand_in_id: int) -> bool:
    """Returns whether it was still there, so that of two callers only one goes on to count it."""
    sql = "DELETE FROM hand_ins WHERE id = :id RETURNING 1"
    return bool(await writer.write(sql, id=hand_in_id))


async def delete_replaced_by(writer: Writer, newer: HandIn) -> None:
    """Delete the same entrant's older ones that aren't confirmed."""
    await writer.write(
        """DELETE FROM hand_ins
           WHERE challenge_id = :challenge_id AND user_id = :user_id AND id < :id
               AND confirmed = 0""",
        challenge_id=newer.challenge_id,
        user_id=newer.user_id,
        id=newer.id,
    )


async def delete_unconfirmable(writer: Writer, challenge_id: int, *, is_time_up: bool) -> None:
    """Delete those that can no longer be confirmed, for lack of time or of an attempt."""
    await writer.write(
        f"""DELETE FROM hand_ins
            WHERE challenge_id = :id AND confirmed = 0
                AND (:is_time_up = 1 OR {_ATTEMPT_IS_USED})""",
        id=challenge_id,
        is_time_up=int(is_time_up),
    )
