"""Where the public cards are that the bot keeps up to date."""

from typing import NamedTuple

from db.engine.database import Reader, Row, Writer, insert
from hanoi.language.catalogues import ENGLISH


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

    def can_be_changed(self, now: int) -> bool:
        return self.in_reach or (self.token is not None and now < self.token_ends)


_REPLACE = "ON CONFLICT (subject_id) DO UPDATE SET " + ", ".join(
    f"{column} = excluded.{column}" for column in Place._fields[1:]
)


def _place(rows: list[Row]) -> Place | None:
    return Place(**rows[0])._replace(in_reach=bool(rows[0]["in_reach"])) if rows else None


async def load(reader: Reader, subject_id: int) -> Place | None:
    return _place(await reader.fetch("SELECT * FROM cards WHERE subject_id = :id", id=subject_id))


async def store(writer: Writer, place: Place) -> None:
    await insert(writer, "cards", _REPLACE, **place._asdict() | {"in_reach": int(place.in_reach)})


async def forget(writer: Writer, subject_id: int) -> None:
    await writer.write("DELETE FROM cards WHERE subject_id = :id", id=subject_id)
