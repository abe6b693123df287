"""Sprints, their series of puzzles, and each person's run."""

import json
from typing import NamedTuple

from db import games
from db.engine.database import Reader, Row, Value, Writer, insert
from db.games import SavedGame
from db.puzzles import puzzle_columns, puzzle_from
from hanoi import Rules
from hanoi.contests.sprint import Run, Sprint, SprintPuzzle
from hanoi.rules import VARIANTS

BEST_FIRST = "solved DESC, misses, last_solve_ms, started_at, sprint_id"

_RUNS = "SELECT sprint_runs.*, name FROM sprint_runs LEFT JOIN names USING (user_id, guild_id)"
_ONE_RUN = "sprint_id = :sprint_id AND user_id = :user_id"


class EndedRun(NamedTuple):
    run: Run
    guild_id: int
    ranked: bool


async def add(writer: Writer, sprint: Sprint, series: list[SprintPuzzle]) -> None:
    await insert(
        writer,
        "sprints",
        id=sprint.id,
        guild_id=sprint.guild_id,
        rules=sprint.rules.key,
        series=json.dumps(
            [{**puzzle_columns(puzzle), "routes": routes} for puzzle, routes in series]
        ),
        deadline=sprint.deadline,
    )


async def load(reader: Reader, sprint_id: int) -> Sprint | None:
    sql = f"SELECT {', '.join(Sprint._fields)} FROM sprints WHERE id = :id"
    return next(map(_sprint, await reader.fetch(sql, id=sprint_id)), None)


async def series_of(reader: Reader, sprint_id: int) -> list[SprintPuzzle]:
    """Empty if the sprint is no longer stored."""
    rows = await reader.fetch("SELECT series FROM sprints WHERE id = :id", id=sprint_id)
    stored = json.loads(rows[0]["series"]) if rows else []
    return [SprintPuzzle(puzzle_from(each), each["routes"]) for each in stored]


async def set_next(writer: Writer, sprint_id: int, next_id: int) -> None:
    sql = "UPDATE sprints SET next_id = :next_id WHERE id = :id"
    await writer.write(sql, id=sprint_id, next_id=next_id)


async def add_run(writer: Writer, sprint: Sprint, run: Run, *, ranked: bool) -> None:
    where: Row = {"guild_id": sprint.guild_id, "rules": sprint.rules.key, "ranked": int(ranked)}
    await insert(writer, "sprint_runs", **_run_columns(run), **where)


async def update_run(writer: Writer, run: Run) -> None:
    await writer.write(
        f"""UPDATE sprint_runs SET ends_at = :ends_at, solved = :solved, misses = :misses,
                last_solve_ms = :last_solve_ms, last_tap = :last_tap,
                last_was_miss = :last_was_miss, counted = 0
            WHERE {_ONE_RUN}""",
        **_run_columns(run),
    )


async def run_of(reader: Reader, sprint_id: int, user_id: int) -> Run | None:
    sql = f"SELECT * FROM sprint_runs WHERE {_ONE_RUN}"
    return next(map(_run, await reader.fetch(sql, sprint_id=sprint_id, user_id=user_id)), None)


async def runs(reader: Reader, sprint_id: int) -> list[Run]:
    sql = f"{_RUNS} WHERE sprint_id = :id ORDER BY {BEST_FIRST}"
    return list(map(_run, await reader.fetch(sql, id=sprint_id)))


async def count_runs(reader: Reader, sprint_id: int) -> int:
    sql = "SELECT COUNT(*) AS runs FROM sprint_runs WHERE sprint_id = :id"
    return int((await reader.fetch(sql, id=sprint_id))[0]["runs"])


async def runs_under_way(reader: Reader, user_id: int, now: int) -> list[Run]:
    sql = "SELECT * FROM sprint_runs WHERE user_id = :user_id AND ends_at > :now"
    return list(map(_run, await reader.fetch(sql, user_id=user_id, now=now)))


async def best_runs(reader: Reader, guild_id: int, user_id: int, now: int) -> dict[Rules, Run]:
    """A player's best finished run in a server, under each set of rules."""
    rows = await reader.fetch(
        f"""SELECT * FROM sprint_runs WHERE user_id = :user_id AND guild_id = :guild_id
            AND ends_at <= :now AND solved > 0 ORDER BY {BEST_FIRST}""",
        guild_id=guild_id,
        user_id=user_id,
        now=now,
    )
    return {VARIANTS[row["rules"]]: _run(row) for row in reversed(rows)}


async def has_runs_to_count(reader: Reader, now: int) -> bool:
    sql = "SELECT 1 FROM sprint_runs WHERE counted = 0 AND ends_at <= :now LIMIT 1"
    return bool(await reader.fetch(sql, now=now))


async def take_runs_to_count(writer: Writer, now: int) -> list[EndedRun]:
    """Marks the runs that have ended as counted, and returns them."""
    sql = "UPDATE sprint_runs SET counted = 1 WHERE counted = 0 AND ends_at <= :now RETURNING *"
    rows = await writer.write(sql, now=now)
    return [EndedRun(_run(row), row["guild_id"], bool(row["ranked"])) for row in rows]


async def games_of(reader: Reader, run: Run, now: int) -> list[SavedGame]:
    """A run's games, in the order in which they were begun."""
    whose = {"sprint_id": run.sprint_id, "user_id": run.user_id}
    return await games.where(reader, f"{_ONE_RUN} ORDER BY opened_by", now, **whose)


def _sprint(row: Row) -> Sprint:
    return Sprint(
        row["id"], row["guild_id"], VARIANTS[row["rules"]], row["deadline"], row["next_id"]
    )


def _run(row: Row) -> Run:
    columns: Row = {"name": None} | row | {"last_was_miss": bool(row["last_was_miss"])}
    return Run(*(columns[field] for field in Run._fields))


def _run_columns(run: Run) -> dict[str, Value]:
    columns = run._asdict() | {"last_was_miss": int(run.last_was_miss)}
    del columns["name"]
    return columns
