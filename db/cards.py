"""Where the public cards are that the bot keeps up to date."""

from collections.abc import Iterable
from typing import NamedTuple

from db import erasures
from db.engine.database import Database, Reader, Writer, insert
from db.erasures import KEPT_DAYS
from hanoi.language.catalogues import ENGLISH
from hanoi.periods import DAY


class Place(NamedTuple):
    subject_id: int  # of the race, or whatever else the card shows
    guild_id: int
    channel_id: int
    message_id: int
    in_reach: bool  # whether it can be edited through its channel
    token: str | None  # of an interaction that can edit it instead, until `token_ends`
    token_ends: int
    shown_at: int  # when it was last drawn
    language: str = ENGLISH  # that of whoever started its subject
    may_send: bool = True  # whether the bot may send a message of its own in that channel

    def can_be_changed(self, now: int) -> bool:
        return self.in_reach or (self.token is not None and now < self.token_ends)


_FLAGS = ("in_reach", "may_send")

_REPLACE = "ON CONFLICT (subject_id) DO UPDATE SET " + ", ".join(
    f"{column} = excluded.{column}" for column in Place._fields[1:]
)


async def load(reader: Reader, subject_id: int) -> Place | None:
    for row in await reader.fetch("SELECT * FROM cards WHERE subject_id = :id", id=subject_id):
        row.update({flag: bool(row[flag]) for flag in _FLAGS})
        return Place(**row)
    return None


async def store(writer: Writer, place: Place) -> None:
    row = place._asdict()
    await insert(writer, "cards", _REPLACE, **row | {flag: int(row[flag]) for flag in _FLAGS})


async def forget(writer: Writer, subject_id: int) -> None:
    await writer.write("DELETE FROM cards WHERE subject_id = :id", id=subject_id)


async def delete_old(database: Database, subjects: Iterable[str], now: int) -> None:
    """Forget a card after a month, unless its subject is still in one of these tables."""
    unused = " AND ".join(
        [
            "token_ends <= :cutoff",
            *(f"ABS(subject_id) NOT IN (SELECT id FROM {t})" for t in subjects),
        ]
    )
    await erasures.delete_rows(
        database, "cards", "subject_id", unused, cutoff=now - (KEPT_DAYS + 1) * DAY
    )
