"""Saved games and their steps."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from db.engine.database import NO_SERVER, Database, Reader, Row, Stale, Transaction, Value, new_id
from db.puzzles import position_from, puzzle_columns, puzzle_from
from hanoi import Move, Puzzle
from hanoi.game import Deed, Game, Step
from hanoi.position import PEG_LETTERS


class Kind(StrEnum):
    TOWER = "tower"
    CUSTOM = "custom"
    SCRAMBLE = "scramble"
    DAILY = "daily"
    RACE = "race"


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    GAVE_UP = "gave up"
    REPLACED = "replaced"
    EXPIRED = "expired"


class SavedGame(NamedTuple):
    id: int
    guild_id: int
    user_id: int
    kind: Kind
    game: Game
    par: int
    started_at: int
    deadline: int | None = None  # dailies and races have one; free games don't
    day: date | None = None
    race_id: int | None = None
    status: Status = Status.PLAYING
    ended_at: int | None = None
    prefers_text: bool | None = None  # known just after a step, to spare each move a query

    @property
    def is_free(self) -> bool:
        return self.deadline is None

    @property
    def won_unaided(self) -> bool:
        return self.status is Status.WON and not self.game.last.hinted

    @property
    def time_ms(self) -> int | None:
        if self.ended_at is None or not self.game.last.timed:
            return None
        return max(0, self.ended_at - self.started_at)

    def after(self, step: Step, prefers_text: bool | None = None) -> "SavedGame":
        return self._replace(game=Game(self.game.puzzle, step), prefers_text=prefers_text)


class Moment(NamedTuple):
    """When a player acted. The interaction's id orders actions, even within a millisecond."""

    at: int
    interaction_id: int


_SELECT = """
    SELECT games.id, guild_id, games.user_id, kind, rules, start, goal, par, started_at, deadline,
        day, race_id, status, ended_at,
        revision, deed, board, move, steps.moves, undo_to, steps.hinted, timed
    FROM games
    JOIN steps ON game_id = games.id
        AND revision = (SELECT MAX(revision) FROM steps WHERE game_id = games.id)
    WHERE """
_ADD_STEP = """
    INSERT INTO steps
    SELECT id, :revision, :deed, :board, :move, :moves, :undo_to, :hinted, :timed, :interaction_id
    FROM games WHERE id = :id AND status = 'playing'
    ON CONFLICT DO NOTHING"""
_ADD_FIRST_STEP = f"""{_ADD_STEP}
    RETURNING (SELECT style FROM players WHERE user_id = :user_id) AS style"""


async def where(reader: Reader, condition: str, now: int, **values: Value) -> list[SavedGame]:
    """Games as they stand at `now`: one past its deadline has expired, with no write needed."""
    return [_saved(row, now) for row in await reader.fetch(_SELECT + condition, **values)]


async def load(reader: Reader, game_id: int, now: int) -> SavedGame | None:
    return next(iter(await where(reader, "games.id = :id", now, id=game_id)), None)


async def in_progress(reader: Reader, guild_id: int, user_id: int, now: int) -> list[SavedGame]:
    """What a player can play from this server, the last touched first. Dailies go everywhere."""
    games = await where(
        reader,
        """games.user_id = :user_id AND status = 'playing'
           AND (guild_id = :guild_id OR day IS NOT NULL)
           ORDER BY CASE WHEN opened_by > interaction_id THEN opened_by ELSE interaction_id END DESC
        """,
        now,
        guild_id=guild_id,
        user_id=user_id,
    )
    return [saved for saved in games if saved.status is Status.PLAYING]


async def free_game(reader: Reader, guild_id: int, user_id: int, now: int) -> SavedGame | None:
    games = await in_progress(reader, guild_id, user_id, now)
    return next((saved for saved in games if saved.is_free), None)


async def history(reader: Reader, saved: SavedGame) -> list[Step]:
    rows = await reader.fetch(
        "SELECT * FROM steps WHERE game_id = :id ORDER BY revision", id=saved.id
    )
    return [_step(row, saved.game.puzzle) for row in rows]


async def step_to_undo_to(reader: Reader, saved: SavedGame) -> Step | None:
    rows = await reader.fetch(
        "SELECT * FROM steps WHERE game_id = :id AND revision = :revision",
        id=saved.id,
        revision=saved.game.last.undo_to,
    )
    return _step(rows[0], saved.game.puzzle) if rows else None


def unsaved(
    guild_id: int, user_id: int, kind: Kind, puzzle: Puzzle, par: int, at: int
) -> SavedGame:
    home = NO_SERVER if kind is Kind.DAILY else guild_id
    return SavedGame(new_id(), home, user_id, kind, Game.begin(puzzle), par, at)


async def insert(transaction: Transaction, saved: SavedGame, moment: Moment) -> None:
    """Raises `Stale` if the player already has that free game, daily or race."""
    await transaction.fetch(
        """INSERT INTO games (id, guild_id, user_id, kind, rules, start, goal, par, started_at,
               opened_by, deadline, day, race_id)
           VALUES (:id, :guild_id, :user_id, :kind, :rules, :start, :goal, :par, :started_at,
               :opened_by, :deadline, :day, :race_id)
           ON CONFLICT DO NOTHING""",
        **puzzle_columns(saved.game.puzzle),
        id=saved.id,
        guild_id=saved.guild_id,
        user_id=saved.user_id,
        kind=saved.kind.value,
        par=saved.par,
        started_at=saved.started_at,
        opened_by=moment.interaction_id,
        deadline=saved.deadline,
        day=saved.day.isoformat() if saved.day else None,
        race_id=saved.race_id,
    )
    await add_steps(transaction, saved, [saved.game.last], moment)


async def touch(transaction: Transaction, saved: SavedGame, moment: Moment) -> None:
    """Make this the game that typed moves go to."""
    sql = "UPDATE games SET opened_by = :opened_by WHERE id = :id"
    await transaction.fetch(sql, id=saved.id, opened_by=moment.interaction_id)


async def add_step(database: Database, saved: SavedGame, step: Step, moment: Moment) -> SavedGame:
    """One conditional write, which raises `Stale` if the game has moved on."""
    if not (rows := await database.write(_ADD_FIRST_STEP, **_step_columns(saved, step, moment))):
        raise Stale
    return saved.after(step, prefers_text=rows[0]["style"] == "text")


async def add_steps(
    transaction: Transaction, saved: SavedGame, steps: Sequence[Step], moment: Moment
) -> None:
    first, *rest = [_step_columns(saved, step, moment) for step in steps]
    if not await transaction.fetch(_ADD_FIRST_STEP, **first):
        raise Stale
    if rest:
        await transaction.run_many(_ADD_STEP, rest)


async def finish(transaction: Transaction, saved: SavedGame, status: Status, at: int) -> SavedGame:
    ended = saved._replace(status=status, ended_at=at)
    if not await transaction.fetch(
        """UPDATE games SET status = :status, ended_at = :at, moves = :moves, time_ms = :time_ms,
               hinted = :hinted
           WHERE id = :id AND status = 'playing' RETURNING 1""",
        id=saved.id,
        status=status.value,
        at=at,
        moves=saved.game.last.moves,
        time_ms=ended.time_ms,
        hinted=int(saved.game.last.hinted),
    ):
        raise Stale
    return ended


def _step_columns(saved: SavedGame, step: Step, moment: Moment) -> dict[str, Value]:
    return {
        "id": saved.id,
        "user_id": saved.user_id,
        "revision": step.revision,
        "deed": step.deed.value,
        "board": str(step.position),
        "move": PEG_LETTERS[step.move.source] + PEG_LETTERS[step.move.target]
        if step.move
        else None,
        "moves": step.moves,
        "undo_to": step.undo_to,
        "hinted": int(step.hinted),
        "timed": int(step.timed),
        "interaction_id": moment.interaction_id,
    }


def _step(row: Row, puzzle: Puzzle) -> Step:
    position = position_from(row["board"], puzzle.rules.pegs)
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
    )


def _saved(row: Row, now: int) -> SavedGame:
    puzzle, status, deadline = puzzle_from(row), Status(row["status"]), row["deadline"]
    if status is Status.PLAYING and deadline is not None and now >= deadline:
        status = Status.EXPIRED
    return SavedGame(
        id=row["id"],
        guild_id=row["guild_id"],
        user_id=row["user_id"],
        kind=Kind(row["kind"]),
        game=Game(puzzle, _step(row, puzzle)),
        par=row["par"],
        started_at=row["started_at"],
        deadline=deadline,
        day=date.fromisoformat(row["day"]) if row["day"] else None,
        race_id=row["race_id"],
        status=status,
        ended_at=row["ended_at"],
    )
