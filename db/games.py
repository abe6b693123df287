"""Saved games and their steps."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from db.engine.database import (
    Database,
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
from hanoi import Move, Puzzle
from hanoi.play.game import Deed, Game, Status, Step
from hanoi.play.kinds import TERMS, Kind, Terms
from hanoi.position import PEG_LETTERS


class SavedGame(NamedTuple):
    id: int
    guild_id: int
    user_id: int
    kind: Kind
    game: Game
    par: int
    started_at: int
    private: bool
    deadline: int | None = None
    day: date | None = None
    race_id: int | None = None
    challenge_id: int | None = None
    sprint_id: int | None = None
    daily_number: int | None = None  # of a past daily that is played for practice
    status: Status = Status.PLAYING
    ended_at: int | None = None
    # Its player's, when a write has just returned them. That spares each move a read.
    preferences: Preferences | None = None

    @property
    def terms(self) -> Terms:
        return TERMS[self.kind]

    @property
    def slot(self) -> str:
        return self.terms.slot.format_map(self._asdict())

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

    @property
    def typed_lines_keep_time(self) -> bool:
        """They do where the bot won't give the answer, so that it can't have been pasted in."""
        return self.terms.contest and not self.game.puzzle.ends_in_a_tower

    def at(self, now: int) -> "SavedGame":
        """The game at that time. Past its deadline it has expired, whatever is stored."""
        is_overdue = self.terms.has_deadline and now >= (self.deadline or 0)
        expired = is_overdue and self.status is Status.PLAYING
        return self._replace(status=Status.EXPIRED) if expired else self


class Moment(NamedTuple):
    """When a player acted. The interaction's id orders actions, even within a millisecond."""

    at: int
    interaction_id: int


# Leaves out games that are being deleted, whose rows may still be there.
KEPT = """games.status <> 'erased' AND NOT EXISTS (SELECT 1 FROM erasures
    WHERE erasures.guild_id = games.guild_id AND erasures.board = '*' AND started_at <= up_to)"""
_EVERYWHERE = ", ".join(f"'{kind}'" for kind, terms in TERMS.items() if terms.everywhere)
SEEN_FROM_SERVER = f"(guild_id = :guild_id OR kind IN ({_EVERYWHERE}))"

_SELECT = f"""
    SELECT games.id, guild_id, games.user_id, kind, rules, start, goal, par, started_at, private,
        deadline, day, race_id, contest_id, sprint_id, status, ended_at,
        revision, deed, board, move, steps.moves, undo_to, steps.hinted, timed, typed
    FROM games
    JOIN steps ON game_id = games.id
        AND revision = (SELECT MAX(revision) FROM steps WHERE game_id = games.id)
    WHERE {KEPT} AND """
_LAST_TOUCHED_FIRST = """
    ORDER BY CASE WHEN opened_by > interaction_id THEN opened_by ELSE interaction_id END DESC"""
_ADD_STEP = f"""
    INSERT INTO steps (game_id, revision, deed, board, move, moves, undo_to, hinted, timed, typed,
        interaction_id)
    SELECT id, :revision, :deed, :board, :move, :moves, :undo_to, :hinted, :timed, :typed,
        :interaction_id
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


async def add(transaction: Transaction, saved: SavedGame, moment: Moment) -> SavedGame:
    """Raises `Stale` if the player already has a game in its slot."""
    await insert(
        transaction,
        "games",
        "ON CONFLICT DO NOTHING",
        **puzzle_columns(saved.game.puzzle),
        id=saved.id,
        guild_id=saved.guild_id,
        user_id=saved.user_id,
        kind=saved.kind.value,
        slot=saved.slot,
        private=int(saved.private),
        par=saved.par,
        started_at=saved.started_at,
        opened_by=moment.interaction_id,
        deadline=saved.deadline,
        day=saved.day.isoformat() if saved.day else None,
        race_id=saved.race_id,
        sprint_id=saved.sprint_id,
        contest_id=saved.challenge_id or saved.daily_number,
    )
    return await add_step(transaction, saved, saved.game.last, moment)


async def touch(writer: Writer, saved: SavedGame, moment: Moment) -> None:
    """Make this the game that typed moves go to."""
    sql = "UPDATE games SET opened_by = :opened_by WHERE id = :id"
    await writer.write(sql, id=saved.id, opened_by=moment.interaction_id)


async def make_private(writer: Writer, game_id: int) -> None:
    await writer.write("UPDATE games SET private = 1 WHERE id = :id", id=game_id)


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


async def set_shared(database: Database, game_id: int, *, shared: bool) -> bool:
    """Returns whether that changed anything."""
    sql = "UPDATE games SET shared = :shared WHERE id = :id AND shared <> :shared RETURNING 1"
    return bool(await database.write(sql, id=game_id, shared=int(shared)))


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
        typed=bool(row["typed"] or not row["timed"]),  # older releases stored only the second
    )


def _saved(row: Row) -> SavedGame:
    puzzle, kind = puzzle_from(row), Kind(row["kind"])
    return SavedGame(
        id=row["id"],
        guild_id=row["guild_id"],
        user_id=row["user_id"],
        kind=kind,
        game=Game(puzzle, _step(row, puzzle)),
        par=row["par"],
        started_at=row["started_at"],
        private=bool(row["private"]),
        deadline=row["deadline"],
        day=date.fromisoformat(row["day"]) if row["day"] else None,
        race_id=row["race_id"],
        sprint_id=row["sprint_id"],
        # One column holds both, as released databases have it.
        challenge_id=row["contest_id"] if kind is Kind.CHALLENGE else None,
        daily_number=row["contest_id"] if kind is Kind.PAST_DAILY else None,
        status=Status(row["status"]),
        ended_at=row["ended_at"],
    )
