"""Challenges and their entries."""

from db import games
from db.engine.database import Reader, Row, Value, Writer, insert
from db.games import SavedGame
from db.puzzles import puzzle_columns, puzzle_from
from hanoi.contests.challenge import MAX_ENTRANTS, Challenge, ChallengeEntry, Deal, Mark

_ENTRIES = """SELECT entries.*, name FROM entries JOIN challenges ON id = challenge_id
    LEFT JOIN names USING (user_id, guild_id) WHERE id = :id"""


async def _where(reader: Reader, condition: str, **values: Value) -> list[Challenge]:
    rows = await reader.fetch(f"SELECT * FROM challenges WHERE {condition}", **values)
    return list(map(_challenge, rows))


async def load(reader: Reader, challenge_id: int) -> Challenge | None:
    return next(iter(await _where(reader, "id = :id", id=challenge_id)), None)


async def latest_in(reader: Reader, guild_id: int, limit: int) -> list[Challenge]:
    """The last to close first, so the open ones lead."""
    condition = "guild_id = :guild_id ORDER BY deadline DESC, title LIMIT :limit"
    return await _where(reader, condition, guild_id=guild_id, limit=limit)


async def open_to(reader: Reader, guild_id: int, user_id: int, now: int) -> list[Challenge]:
    """The open ones in this server, and those elsewhere that the player has entered."""
    condition = """deadline > :now AND id IN (
        SELECT id FROM challenges WHERE guild_id = :guild_id AND deadline > :now
        UNION SELECT challenge_id FROM entries WHERE user_id = :user_id)"""
    return await _where(reader, condition, guild_id=guild_id, user_id=user_id, now=now)


async def due_a_look(reader: Reader, now: int) -> list[Challenge]:
    return await _where(reader, "look_at <= :now", now=now)


async def look_at(writer: Writer, challenge_id: int, at: int | None) -> None:
    await writer.write("UPDATE challenges SET look_at = :at WHERE id = :id", id=challenge_id, at=at)


async def add(writer: Writer, challenge: Challenge) -> None:
    await insert(
        writer,
        "challenges",
        **puzzle_columns(challenge.puzzle),
        id=challenge.id,
        guild_id=challenge.guild_id,
        title=challenge.title,
        mode=challenge.deal.value,
        one_attempt=int(challenge.one_attempt),
        par=challenge.par,
        deadline=challenge.deadline,
        look_at=challenge.deadline,
    )


async def bring_forward(writer: Writer, challenge_id: int, deadline: int) -> None:
    for sql in (
        "UPDATE challenges SET deadline = :deadline WHERE id = :id AND deadline > :deadline",
        "UPDATE games SET deadline = :deadline WHERE contest_id = :id AND deadline > :deadline",
    ):
        await writer.write(sql, id=challenge_id, deadline=deadline)


async def unfinished_games(reader: Reader, challenge_id: int, now: int) -> list[SavedGame]:
    return await games.where(
        reader, "contest_id = :id AND status = 'playing'", now, id=challenge_id
    )


async def entry_of(reader: Reader, challenge_id: int, user_id: int) -> ChallengeEntry | None:
    rows = await reader.fetch(
        f"{_ENTRIES} AND user_id = :user_id", id=challenge_id, user_id=user_id
    )
    return next(map(_entry, rows), None)


async def entries(
    reader: Reader, challenge_id: int, limit: int = MAX_ENTRANTS
) -> list[ChallengeEntry]:
    """The latest ones, in the order in which their best attempts were made."""
    sql = f"{_ENTRIES} ORDER BY marked_at DESC, user_id DESC LIMIT :limit"
    return list(map(_entry, await reader.fetch(sql, id=challenge_id, limit=limit)))[::-1]


async def tally(reader: Reader, challenge_id: int) -> tuple[int, int]:
    """How many have entered, and how many have solved it."""
    [row] = await reader.fetch(
        """SELECT COUNT(*) AS entered, COUNT(*) FILTER (WHERE mark IN (:optimal, :over)) AS solved
           FROM entries WHERE challenge_id = :id""",
        id=challenge_id,
        optimal=Mark.OPTIMAL.name,
        over=Mark.SOLVED.name,
    )
    return row["entered"], row["solved"]


async def store_entry(writer: Writer, challenge_id: int, entry: ChallengeEntry) -> None:
    """Also notes that the challenge's card is now behind."""
    await insert(
        writer,
        "entries",
        """ON CONFLICT (challenge_id, user_id) DO UPDATE SET attempts = :attempts, mark = :mark,
               moves = :moves, time_ms = :time_ms, marked_at = :marked_at""",
        **puzzle_columns(entry.puzzle),
        challenge_id=challenge_id,
        user_id=entry.user_id,
        entered_at=entry.entered_at,
        attempts=entry.attempts,
        mark=entry.mark.name,
        moves=entry.moves,
        time_ms=entry.time_ms,
        marked_at=entry.marked_at,
    )
    await look_at(writer, challenge_id, 0)


def _challenge(row: Row) -> Challenge:
    return Challenge(
        id=row["id"],
        guild_id=row["guild_id"],
        title=row["title"],
        deal=Deal(row["mode"]),
        one_attempt=bool(row["one_attempt"]),
        puzzle=puzzle_from(row),
        par=row["par"],
        deadline=row["deadline"],
    )


def _entry(row: Row) -> ChallengeEntry:
    columns: Row = row | {"puzzle": puzzle_from(row), "mark": Mark[row["mark"]]}
    return ChallengeEntry(*(columns[field] for field in ChallengeEntry._fields))
