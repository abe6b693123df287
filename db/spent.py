"""Who has had their attempt at a contest, of those who have since deleted their data.

Each is a keyed hash of the person and the contest. It names nobody, can't be matched with their
hash for another contest, and goes once the contest can't be entered.
"""

import hmac
import secrets

from db.engine.database import Reader, Row, Transaction, Writer, insert
from hanoi import HanoiError
from hanoi.language.text import tr


async def note(transaction: Transaction, user_id: int, contest: str, until: int) -> None:
    new_key = {"purpose": "attempts", "secret": secrets.token_hex()}
    await insert(transaction, "hash_keys", "ON CONFLICT DO NOTHING", **new_key)
    row: Row = {
        "contest": contest,
        "hash": await _hash(transaction, user_id, contest),
        "until": until,
    }
    await insert(transaction, "spent_attempts", "ON CONFLICT DO NOTHING", **row)


async def is_noted(reader: Reader, user_id: int, contest: str) -> bool:
    rows = await reader.fetch("SELECT hash FROM spent_attempts WHERE contest = :c", c=contest)
    return bool(rows) and {"hash": await _hash(reader, user_id, contest)} in rows


async def check_unspent(reader: Reader, user_id: int, contest: str) -> None:
    if await is_noted(reader, user_id, contest):
        raise HanoiError(
            tr(
                "You had your attempt at this one before you deleted your data, so there is no "
                "other."
            )
        )


async def keep_until(writer: Writer, contest: str, until: int) -> None:
    sql = "UPDATE spent_attempts SET until = :until WHERE contest = :contest"
    await writer.write(sql, contest=contest, until=until)


async def delete_old(writer: Writer, now: int) -> None:
    await writer.write("DELETE FROM spent_attempts WHERE until <= :now", now=now)


async def _hash(reader: Reader, user_id: int, contest: str) -> str:
    [key] = await reader.fetch("SELECT secret FROM hash_keys WHERE purpose = 'attempts'")
    return hmac.new(key["secret"].encode(), f"{user_id} {contest}".encode(), "sha256").hexdigest()
