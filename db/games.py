"""Saved games and their steps."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from db.engine.database import (
    Reader,
    Row,
    Stale,
    Transaction,
    Value,
    Writer,
    insert,
)
from db.players import Preferences
from db.puzzles import position_from, puzzle_columns, puzzle_from
from hanoi import Move, Puzzle, Rules
from hanoi.play.game import Deed, Game, Status, Step
from hanoi.position import PEG_LETTERS


class SavedGame(NamedTuple):
    id: int
    guild_id: int
    user_id: int
    kind: str
    game: Game
    par: int
    started_at: int
    private: bool
    slot: str  # a player has one open game in each
    deadline: int | None = None
    day: date | None = None  # that it counts for. A player has one game for each
    contest_id: int = 0  # of whatever it is part of, if anything
    status: Status = Status.PLAYING
    ended_at: int | None = None
    # Its player's, when a write has just returned them. That spares each move a read.
    preferences: Preferences | None = None

    @property
    def won_unaided(self) -> bool:
        return self.status is Status.WON and not self.game.last.hinted

    @property
    def is_perfect(self) -> bool:
        return self.won_unaided and self.game.last.moves == self.par

    @property
    def time_ms(self) -> int | None:
        if self.ended_at is None or not self.game.last.timed:
            return None
        return max(0, self.ended_at - self.started_at)

    def at(self, now: int) -> "SavedGame":
        """The game at that time. Past its deadline it has expired, whatever is stored."""
        is_overdue = self.deadline is not None and now >= self.deadline
        expired = is_overdue and self.status is Status.PLAYING
        return self._replace(status=Status.EXPIRED) if expired else self


class Moment(NamedTuple):
    """When a player acted. The interaction's id orders actions, even within a millisecond."""

    at: int
    interaction_id: int


# Leaves out games that are being deleted, whose rows may still be there.
KEPT = """games.status <> 'erased' AND NOT EXISTS (SELECT 1 FROM erasures
    WHERE erasures.guild_id = games.guild_id AND erasures.board = '*' AND started_at <= up_to)"""
SEEN_FROM_SERVER = "(guild_id = :guild_id OR everywhere = 1)"

_SELECT = f"""
    SELECT games.id, guild_id, games.user_id, kind, rules, start, goal, par, started_at, private,
        slot, deadline, day, COALESCE(contest_id, race_id, sprint_id, 0) AS contest,
        status, ended_at,
        revision, deed, board, move, steps.moves, undo_to, steps.hinted, timed, typed, coached,
        coach_offered_at
    FROM games
    JOIN steps ON game_id = games.id
        AND revision = (SELECT MAX(revision) FROM steps WHERE game_id = games.id)
    WHERE {KEPT} AND """
_LAST_TOUCHED_FIRST = """
    ORDER BY CASE WHEN opened_by > interaction_id THEN opened_by ELSE interaction_id END DESC"""
_ADD_STEP = f"""
    INSERT INTO steps (game_id, revision, deed, board, move, moves, undo_to, hinted, timed, typed,
        coached, coach_offered_at, interaction_id)
    SELECT id, :revision, :deed, :board, :move, :moves, :undo_to, :hinted, :timed, :typed,
        :coached, :coach_offered_at, :interaction_id
    FROM games WHERE id = :id AND status = 'playing' AND {KEPT}
        AND (deadline IS NULL OR deadline > :at)
    ON CONFLICT DO NOTHING"""
_ADD_FIRST_STEP = f"""{_ADD_STEP}
    RETURNING COALESCE((SELECT style FROM players WHERE user_id = :user_id), 'picture') AS style,
        (SELECT language FROM players WHERE user_id = :user_id) AS language"""


async def where(reader: Reader, condition: str, now: int, **values: Value) -> list[SavedGame]:
    return [_saved(row).at(now) for row in await reader.fetch(_SELECT + condition, **values)]


async def first(reader: Reader, condition: str, now: int, **values: Value) -> SavedGame | None:
    return next(iter(await where(reader, condition, now, **values)), None)


async def load(reader: Reader, game_id: int, now: int) -> SavedGame | None:
    return await first(reader, "games.id = :id", now, id=game_id)


async def open_in(reader: Reader, user_id: int, slot: str, now: int) -> SavedGame | None:
    condition = "games.user_id = :user_id AND status = 'playing' AND slot = :slot"
    return await first(reader, condition, now, user_id=user_id, slot=slot)


async def in_progress(reader: Reader, guild_id: int, user_id: int, now: int) -> list[SavedGame]:
    """What a player can play from this server, the last touched first."""
    games = await where(
        reader,
        f"""games.user_id = :user_id AND status = 'playing' AND {SEEN_FROM_SERVER}
            {_LAST_TOUCHED_FIRST}""",
        now,
        guild_id=guild_id,
        user_id=user_id,
    )
    return [saved for saved in games if saved.status is Status.PLAYING]


async def against_the_clock(reader: Reader, user_id: int, now: int) -> list[SavedGame]:
    """A player's open games that have a deadline, in any server."""
    condition = "games.user_id = :user_id AND status = 'playing' AND deadline > :at"
    return await where(reader, condition, now, user_id=user_id, at=now)


async def last_touched(reader: Reader, guild_id: int, user_id: int, now: int) -> SavedGame | None:
    """The game that a player last opened, moved in or ended, as seen from this server."""
    theirs = f"FROM games WHERE user_id = :user_id AND {SEEN_FROM_SERVER}"
    return await first(
        reader,
        f"""games.id IN (
                SELECT id {theirs} AND status = 'playing' UNION ALL
                SELECT * FROM (
                    SELECT id {theirs} AND status <> 'replaced' ORDER BY opened_by DESC LIMIT 1
                ) AS newest
            ) {_LAST_TOUCHED_FIRST} LIMIT 1""",
        now,
        guild_id=guild_id,
        user_id=user_id,
    )


async def has_played(reader: Reader, user_id: int, rules: Rules) -> bool:
    sql = "SELECT 1 FROM games WHERE user_id = :user_id AND rules = :rules LIMIT 1"
    return bool(await reader.fetch(sql, user_id=user_id, rules=rules.key))


async def history(reader: Reader, game_id: int, puzzle: Puzzle) -> list[Step]:
    sql = "SELECT * FROM steps WHERE game_id = :id ORDER BY revision"
    return [_step(row, puzzle) for row in await reader.fetch(sql, id=game_id)]


async def step_to_undo_to(reader: Reader, saved: SavedGame) -> Step | None:
    rows = await reader.fetch(
        "SELECT * FROM steps WHERE game_id = :id AND revision = :revision",
        id=saved.id,
        revision=saved.game.last.undo_to,
    )
    return _step(rows[0], saved.game.puzzle) if rows else None


async def add(
    transaction: Transaction, saved: SavedGame, moment: Moment, **columns: Value
) -> SavedGame:
    """Raises `Stale` if the player already has a game in its slot."""
    await insert(
        transaction,
        "games",
        "ON CONFLICT DO NOTHING",
        **puzzle_columns(saved.game.puzzle),
        id=saved.id,
        guild_id=saved.guild_id,
        user_id=saved.user_id,
        kind=saved.kind,
        slot=saved.slot,
        private=int(saved.private),
        par=saved.par,
        started_at=saved.started_at,
        opened_by=moment.interaction_id,
        deadline=saved.deadline,
        day=saved.day.isoformat() if saved.day else None,
        **columns,
    )
    return await add_step(transaction, saved, saved.game.last, moment)


async def touch(writer: Writer, saved: SavedGame, moment: Moment) -> None:
    """Make this the game that typed moves go to."""
    sql = "UPDATE games SET opened_by = :opened_by WHERE id = :id"
    await writer.write(sql, id=saved.id, opened_by=moment.interaction_id)


async def set_private(writer: Writer, game_id: int, private: bool) -> None:
    sql = "UPDATE games SET private = :private WHERE id = :id"
    await writer.write(sql, id=game_id, private=int(private))


async def add_step(writer: Writer, saved: SavedGame, step: Step, moment: Moment) -> SavedGame:
    """Raises `Stale` if the game has had another step, has ended or is past its deadline."""
    if not (rows := await writer.write(_ADD_FIRST_STEP, **_step_columns(saved, step, moment))):
        raise Stale
    game = Game(saved.game.puzzle, step)
    return saved._replace(game=game, preferences=Preferences(**rows[0]))


async def add_steps(
    transaction: Transaction, saved: SavedGame, steps: Sequence[Step], moment: Moment
) -> SavedGame:
    saved = await add_step(transaction, saved, steps[0], moment)
    if rest := [_step_columns(saved, step, moment) for step in steps[1:]]:
        await transaction.run_many(_ADD_STEP, rest)
    return saved._replace(game=Game(saved.game.puzzle, steps[-1]))


async def store_ending(transaction: Transaction, ended: SavedGame) -> None:
    if not await transaction.write(
        """UPDATE games SET status = :status, ended_at = :at, moves = :moves, time_ms = :time_ms,
               hinted = :hinted, refused_line = NULL
           WHERE id = :id AND status = 'playing' RETURNING 1""",
        id=ended.id,
        status=ended.status.value,
        at=ended.ended_at,
        moves=ended.game.last.moves,
        time_ms=ended.time_ms,
        hinted=int(ended.game.last.hinted),
    ):
        raise Stale


async def set_refused_line(writer: Writer, game_id: int, line: str | None) -> None:
    sql = "UPDATE games SET refused_line = :line WHERE id = :id AND status = 'playing'"
    await writer.write(sql, id=game_id, line=line)


async def refused_line(reader: Reader, game_id: int) -> str | None:
    rows = await reader.fetch("SELECT refused_line FROM games WHERE id = :id", id=game_id)
    return next((row["refused_line"] for row in rows), None)


async def is_shared(reader: Reader, game_id: int) -> bool:
    return bool(await reader.fetch("SELECT 1 FROM games WHERE id = :id AND shared = 1", id=game_id))


async def note_shared(writer: Writer, game_id: int) -> None:
    await writer.write("UPDATE games SET shared = 1 WHERE id = :id", id=game_id)


def _step_columns(saved: SavedGame, step: Step, moment: Moment) -> dict[str, Value]:
    move = step.move and PEG_LETTERS[step.move.source] + PEG_LETTERS[step.move.target]
    return {
        "id": saved.id,
        "user_id": saved.user_id,
        "revision": step.revision,
        "deed": step.deed.value,
        "board": str(step.position),
        "move": move,
        "moves": step.moves,
        "undo_to": step.undo_to,
        "hinted": int(step.hinted),
        "timed": int(step.timed),
        "typed": int(step.typed),
        "coached": int(step.coached),
        "coach_offered_at": step.coach_offered_at,
        "interaction_id": moment.interaction_id,
        "at": moment.at,
    }


def _step(row: Row, puzzle: Puzzle) -> Step:
    position = position_from(row["board"], puzzle.rules)
    move = None
    if row["move"]:
        source, target = map(PEG_LETTERS.index, row["move"])
        move = Move(position.top(target) or 0, source, target)
    return Step(
        revision=row["revision"],
        deed=Deed(row["deed"]),
        position=position,
        move=move,
        moves=row["moves"],
        undo_to=row["undo_to"],
        hinted=bool(row["hinted"]),
        timed=bool(row["timed"]),
        typed=bool(row["typed"]),
        coached=bool(row["coached"]),
        coach_offered_at=row["coach_offered_at"],
    )


def _saved(row: Row) -> SavedGame:
    puzzle = puzzle_from(row)
    return SavedGame(
        id=row["id"],
        guild_id=row["guild_id"],
        user_id=row["user_id"],
        kind=row["kind"],
        game=Game(puzzle, _step(row, puzzle)),
        par=row["par"],
        started_at=row["started_at"],
        private=bool(row["private"]),
        deadline=row["deadline"],
        day=date.fromisoformat(row["day"]) if row["day"] else None,
        slot=row["slot"],
        contest_id=row["contest"],
        status=Status(row["status"]),
        ended_at=row["ended_at"],
    )
