"""The puzzles that training has dealt, and the ratings that came of them, in the table `drills`."""

from typing import NamedTuple

from cogs.training.rating import Rating
from cogs.training.rules import SECOND_CHANCE, PastPuzzle, TrainingPuzzle
from db.engine.database import Reader, Row, Transaction, Writer, insert
from db.puzzles import puzzle_from
from hanoi import Puzzle, Rules
from hanoi.coaching.themes import THEMES, Theme
from hanoi.rules import VARIANTS

_PUZZLES_OF_PLAYER = """games.rules, start, goal FROM drills JOIN games ON id = game_id
    WHERE drills.user_id = :user_id"""
_PAST = f"par, kind, won, themes, {_PUZZLES_OF_PLAYER}"
_UP_TO_GAME = "number <= (SELECT number FROM drills WHERE game_id = :id)"
_NEWEST = "ORDER BY number DESC LIMIT :limit"


class Rated(NamedTuple):
    """A player's rating just after a puzzle, and by how much that puzzle moved it."""

    rating: Rating
    change: int
    at: int


class Record(NamedTuple):
    """A player's rated puzzles under one set of rules."""

    puzzles: int
    wins: int


class Stretch(NamedTuple):
    """Some rated puzzles in a row, and by how much they moved the rating."""

    puzzles: list[PastPuzzle]  # newest first
    change: int


async def add(
    transaction: Transaction, user_id: int, game_id: int, dealt: TrainingPuzzle, *, chosen: bool
) -> None:
    sql = "SELECT COALESCE(MAX(number), 0) + 1 AS number FROM drills WHERE user_id = :user_id"
    [following] = await transaction.fetch(sql, user_id=user_id)
    await insert(
        transaction,
        "drills",
        **following,
        user_id=user_id,
        game_id=game_id,
        rules=dealt.puzzle.rules.key,
        chosen=int(chosen),
        difficulty=dealt.difficulty,
        themes=" ".join(sorted(theme.key for theme in dealt.themes)),
    )


async def blame(writer: Writer, game_id: int, theme: Theme) -> None:
    """Put the loss of a rated puzzle down to this theme alone."""
    sql = "UPDATE drills SET themes = :themes WHERE game_id = :id AND won = 0"
    await writer.write(sql, id=game_id, themes=theme.key)


async def difficulty_of(reader: Reader, game_id: int) -> int:
    [row] = await reader.fetch("SELECT difficulty FROM drills WHERE game_id = :id", id=game_id)
    return int(row["difficulty"])


async def store_result(writer: Writer, game_id: int, rated: Rated, *, won: bool) -> None:
    await writer.write(
        """UPDATE drills SET won = :won, rating = :value, deviation = :deviation, change = :change,
               rated_at = :at
           WHERE game_id = :id""",
        **rated.rating._asdict(),
        id=game_id,
        won=int(won),
        change=rated.change,
        at=rated.at,
    )


async def result_of(reader: Reader, game_id: int) -> Rated | None:
    sql = "SELECT * FROM drills WHERE game_id = :id AND rating IS NOT NULL"
    return next(map(_rated, await reader.fetch(sql, id=game_id)), None)


async def results(reader: Reader, user_id: int, limit: int) -> list[Rated]:
    """The latest ones, oldest first."""
    sql = """SELECT * FROM drills WHERE user_id = :user_id AND rating IS NOT NULL
        ORDER BY number DESC LIMIT :limit"""
    return [_rated(row) for row in await reader.fetch(sql, user_id=user_id, limit=limit)][::-1]


async def rating_of(reader: Reader, user_id: int) -> Rating:
    return next((last.rating for last in await results(reader, user_id, 1)), Rating())


async def records(reader: Reader, user_id: int) -> dict[Rules, Record]:
    """One for each set of rules that the player has met, if only in a warm-up."""
    rows = await reader.fetch(
        """SELECT rules, COUNT(won) AS puzzles, COALESCE(SUM(won), 0) AS wins
           FROM drills WHERE user_id = :user_id GROUP BY rules""",
        user_id=user_id,
    )
    return {VARIANTS[row.pop("rules")]: Record(**row) for row in rows}


async def recent(reader: Reader, user_id: int, limit: int) -> list[PastPuzzle]:
    """The latest puzzles, rated or not, newest first."""
    sql = f"SELECT {_PAST} {_NEWEST}"
    return list(map(_past, await reader.fetch(sql, user_id=user_id, limit=limit)))


async def place_of(reader: Reader, user_id: int, game_id: int) -> int:
    """Which of the player's rated puzzles a game was, counting from 1."""
    sql = f"SELECT COUNT(won) AS place FROM drills WHERE user_id = :user_id AND {_UP_TO_GAME}"
    [row] = await reader.fetch(sql, user_id=user_id, id=game_id)
    return int(row["place"])


async def stretch(reader: Reader, user_id: int, limit: int, up_to: int | None = None) -> Stretch:
    """The latest rated puzzles, or those that end with the game whose id is `up_to`."""
    ending = f"AND {_UP_TO_GAME}" if up_to else ""
    sql = f"SELECT change, {_PAST} AND won IS NOT NULL {ending} {_NEWEST}"
    rows = await reader.fetch(sql, user_id=user_id, limit=limit, id=up_to)
    return Stretch(list(map(_past, rows)), sum(row["change"] for row in rows))


async def rated_puzzles(reader: Reader, user_id: int, limit: int) -> list[Puzzle]:
    """The latest ones."""
    sql = f"SELECT {_PUZZLES_OF_PLAYER} AND difficulty IS NOT NULL {_NEWEST}"
    return list(map(puzzle_from, await reader.fetch(sql, user_id=user_id, limit=limit)))


async def chosen_rules(reader: Reader, user_id: int) -> Rules | None:
    """The rules of the player's last puzzle, if they asked for them."""
    sql = f"SELECT rules, chosen FROM drills WHERE user_id = :user_id {_NEWEST}"
    rows = await reader.fetch(sql, user_id=user_id, limit=1)
    return next((VARIANTS[row["rules"]] for row in rows if row["chosen"]), None)


def _past(row: Row) -> PastPuzzle:
    return PastPuzzle(
        puzzle_from(row),
        row["par"],
        None if row["won"] is None else bool(row["won"]),
        is_second_chance=row["kind"] == SECOND_CHANCE,
        themes=[THEMES[key] for key in row["themes"].split()],
    )


def _rated(row: Row) -> Rated:
    return Rated(Rating(row["rating"], row["deviation"]), row["change"], row["rated_at"])
