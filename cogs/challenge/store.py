"""Challenges, their entries, and the individual puzzles that are dealt ahead for them."""

from cogs.challenge.entry_rows import best_attempt_columns, entry_from, table
from cogs.challenge.rules import CHALLENGES, LATE_DAYS, Challenge, ChallengeEntry, Deal, Mark, Stage
from db import due, erasures, games, scores, spent
from db.engine.database import Database, Reader, Row, Transaction, Value, Writer, insert, insertion
from db.games import SavedGame
from db.puzzles import puzzle_columns, puzzle_from
from hanoi import Puzzle, Rules
from hanoi.periods import DAY

_KEPT_DAYS = 180  # a teacher may want the results at the end of term
_ON_THE_STANDINGS = f"mark IN ('{Mark.OPTIMAL.name}', '{Mark.SOLVED.name}') AND hidden = 0"


async def _where(reader: Reader, condition: str, **values: Value) -> list[Challenge]:
    rows = await reader.fetch(f"SELECT * FROM challenges WHERE {condition}", **values)
    return list(map(_challenge, rows))


async def load(reader: Reader, challenge_id: int) -> Challenge | None:
    return next(iter(await _where(reader, "id = :id", id=challenge_id)), None)


async def latest_in(reader: Reader, guild_id: int, limit: int) -> list[Challenge]:
    """A server's challenges by deadline, latest first, so the open ones lead."""
    condition = "guild_id = :guild_id ORDER BY deadline DESC, title LIMIT :limit"
    return await _where(reader, condition, guild_id=guild_id, limit=limit)


async def all_in(reader: Reader, guild_id: int) -> list[Challenge]:
    """A server's challenges by deadline, earliest first."""
    condition = "guild_id = :guild_id ORDER BY deadline, title, id"
    return await _where(reader, condition, guild_id=guild_id)


async def entered_by(
    reader: Reader, user_id: int, now: int
) -> list[tuple[Challenge, ChallengeEntry]]:
    """The open ones that a player has entered, in any server."""
    condition = (
        "deadline > :now AND id IN (SELECT challenge_id FROM entries WHERE user_id = :user_id)"
    )
    found = await _where(reader, condition, user_id=user_id, now=now)
    return [(each, entry) for each in found if (entry := await entry_of(reader, each.id, user_id))]


async def secret_puzzles(reader: Reader, rules: Rules, now: int) -> list[Row]:
    """Those of every open challenge. An individual one counts once someone has been given it."""
    is_live = "deadline > :now AND challenges.rules = :rules AND on_the_way = 0"
    return await reader.fetch(
        f"""SELECT id, guild_id, start, goal FROM challenges WHERE {is_live} AND mode <> :own
            UNION SELECT id, guild_id, entries.start, entries.goal
            FROM challenges JOIN entries ON challenge_id = id WHERE {is_live} AND mode = :own""",
        rules=rules.key,
        own=Deal.INDIVIDUAL.value,
        now=now,
    )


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
        puzzles=challenge.puzzles,
        on_the_way=int(challenge.on_the_way),
        heading=challenge.heading,
    )
    await due.add(writer, CHALLENGES, challenge.id, challenge.deadline)


async def move_deadline(writer: Writer, challenge: Challenge, deadline: int) -> None:
    """Moves that of each of its games too."""
    for sql in (
        "UPDATE challenges SET deadline = :deadline WHERE id = :id",
        "UPDATE games SET deadline = :deadline WHERE contest_id = :id",
    ):
        await writer.write(sql, id=challenge.id, deadline=deadline)
    await spent.keep_until(
        writer, challenge.slot, challenge._replace(deadline=deadline).spent_until
    )
    for due_at in (due.AT_ONCE, deadline):
        await due.add(writer, CHALLENGES, challenge.id, due_at)


async def set_stage(writer: Writer, challenge_id: int, stage: Stage) -> None:
    sql = "UPDATE challenges SET stage = :stage WHERE id = :id"
    await writer.write(sql, id=challenge_id, stage=stage.value)


async def note_card_is_behind(writer: Writer, challenge_id: int) -> None:
    await due.add(writer, CHALLENGES, challenge_id)


async def add_puzzles(transaction: Transaction, challenge_id: int, puzzles: list[Puzzle]) -> None:
    """Store the individual puzzles in the order to hand them out."""
    rows = [
        {"challenge_id": challenge_id, "number": number, **puzzle_columns(puzzle)}
        for number, puzzle in enumerate(puzzles)
    ]
    await transaction.run_many(insertion("challenge_puzzles", rows[0]), rows)


async def take_next_puzzle(transaction: Transaction, challenge_id: int) -> Puzzle:
    """Each is handed out once before the first comes round again."""
    [turn] = await transaction.write(
        """UPDATE challenges SET handed_out = handed_out + 1 WHERE id = :id
           RETURNING (handed_out - 1) % puzzles AS number""",
        id=challenge_id,
    )
    sql = "SELECT * FROM challenge_puzzles WHERE challenge_id = :id AND number = :number"
    [row] = await transaction.fetch(sql, id=challenge_id, number=turn["number"])
    return puzzle_from(row)


async def unfinished_games(
    reader: Reader, challenge_id: int, now: int, limit: int
) -> list[SavedGame]:
    condition = "contest_id = :id AND status = 'playing' LIMIT :limit"
    return await games.where(reader, condition, now, id=challenge_id, limit=limit)


async def users_playing(reader: Reader, challenge_id: int) -> set[int]:
    sql = "SELECT user_id FROM games WHERE contest_id = :id AND status = 'playing'"
    return {row["user_id"] for row in await reader.fetch(sql, id=challenge_id)}


async def game_to_review(reader: Reader, challenge_id: int, user_id: int) -> int | None:
    """The id of the game that is an entrant's best attempt, or else of their last with a move."""
    rows = await reader.fetch(
        """SELECT id FROM games JOIN entries USING (user_id)
           WHERE user_id = :user_id AND contest_id = :id AND challenge_id = :id AND games.moves > 0
               AND status <> 'replaced'
           ORDER BY ended_at = marked_at DESC, ended_at DESC LIMIT 1""",
        id=challenge_id,
        user_id=user_id,
    )
    return rows[0]["id"] if rows else None


def _entries_sql(late: bool) -> str:
    return f"""SELECT entry.*, name, {int(late)} AS late
        FROM {table(late=late)} AS entry JOIN challenges ON id = challenge_id
        LEFT JOIN names USING (user_id, guild_id) WHERE id = :id"""


async def entry_of(
    reader: Reader, challenge_id: int, user_id: int, *, late: bool = False
) -> ChallengeEntry | None:
    sql = f"{_entries_sql(late)} AND user_id = :user_id"
    return next(map(entry_from, await reader.fetch(sql, id=challenge_id, user_id=user_id)), None)


async def entries_of(reader: Reader, challenge_id: int, user_id: int) -> list[ChallengeEntry]:
    """Someone's entry and then their late one, whichever they have."""
    found = [await entry_of(reader, challenge_id, user_id, late=late) for late in (False, True)]
    return [entry for entry in found if entry]


async def entries(reader: Reader, challenge_id: int, *, late: bool = False) -> list[ChallengeEntry]:
    """In the order in which their best attempts were made."""
    sql = f"{_entries_sql(late)} ORDER BY marked_at, user_id"
    return list(map(entry_from, await reader.fetch(sql, id=challenge_id)))


async def tally(reader: Reader, challenge_id: int, *, late: bool = False) -> tuple[int, int]:
    """How many have entered, and how many of them are on the standings."""
    sql = f"""SELECT COUNT(*) AS entered, COUNT(*) FILTER (WHERE {_ON_THE_STANDINGS}) AS solved
        FROM {table(late=late)} WHERE challenge_id = :id"""
    [row] = await reader.fetch(sql, id=challenge_id)
    return row["entered"], row["solved"]


async def standings(
    reader: Reader, challenge_id: int, shown: range, viewer_id: int = 0
) -> list[Row]:
    solvers = f"""SELECT user_id, guild_id, moves, time_ms, marked_at
        FROM entries JOIN challenges ON id = challenge_id WHERE id = :id AND {_ON_THE_STANDINGS}"""
    by, then_by = "moves, time_ms NULLS LAST", "marked_at, user_id"
    return await scores.ranked_page(reader, solvers, by, then_by, shown, viewer_id, id=challenge_id)


async def store_entry(writer: Writer, challenge_id: int, entry: ChallengeEntry) -> None:
    """Also notes that the challenge's card is now behind."""
    best_attempt = best_attempt_columns(entry)
    updates = ", ".join(f"{column} = excluded.{column}" for column in best_attempt)
    await insert(
        writer,
        table(late=entry.late),
        f"ON CONFLICT (challenge_id, user_id) DO UPDATE SET {updates}",
        **puzzle_columns(entry.puzzle),
        **best_attempt,
        challenge_id=challenge_id,
        user_id=entry.user_id,
        entered_at=entry.entered_at,
        hidden=int(entry.hidden),
    )
    await note_card_is_behind(writer, challenge_id)


async def hide_player(transaction: Transaction, guild_id: int, user_id: int) -> int:
    """Take someone off the standings of a server's challenges, and return how many that changed."""
    theirs = await transaction.fetch(
        """SELECT id FROM challenges JOIN entries ON id = challenge_id
           WHERE guild_id = :guild_id AND user_id = :user_id AND hidden = 0 ORDER BY id""",
        guild_id=guild_id,
        user_id=user_id,
    )
    for row in theirs:
        await transaction.lock(row["id"])
        sql = "UPDATE entries SET hidden = 1 WHERE challenge_id = :id AND user_id = :user_id"
        await transaction.write(sql, id=row["id"], user_id=user_id)
        await note_card_is_behind(transaction, row["id"])
    return len(theirs)


async def before_forgetting(transaction: Transaction, user_id: int, now: int) -> None:
    theirs = "id IN (SELECT challenge_id FROM entries WHERE user_id = :user_id)"
    await due.add_where(transaction, CHALLENGES, theirs, user_id=user_id)
    entered = [
        challenge
        for challenge, entry in await entered_by(transaction, user_id, now)
        if challenge.one_attempt or challenge.is_secret or entry.hidden
    ]
    # An only attempt that has been used mustn't come back as a late one.
    attempted = await _where(
        transaction,
        """one_attempt = 1 AND deadline > :oldest AND id IN (
            SELECT challenge_id FROM entries WHERE user_id = :user_id AND attempts > 0
            UNION SELECT challenge_id FROM late_entries WHERE user_id = :user_id AND attempts > 0
        )""",
        user_id=user_id,
        oldest=now - LATE_DAYS * DAY,
    )
    for challenge in [*entered, *attempted]:
        await spent.note(transaction, user_id, challenge.slot, challenge.spent_until)


async def delete_old(database: Database, now: int) -> None:
    await erasures.delete_older(database, CHALLENGES, "deadline", _KEPT_DAYS, now)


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
        stage=Stage(row["stage"]),
        puzzles=row["puzzles"],
        on_the_way=bool(row["on_the_way"]),
        heading=row["heading"],
    )
