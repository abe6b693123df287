"""Sprints, their series of puzzles, and each person's run."""

import json
from typing import NamedTuple

from cogs.sprint.rules import MAX_MISSES, PUZZLES, SPRINT, SPRINTS, Run, Sprint, SprintPuzzle
from db import due, erasures, games, scores, spent
from db.engine.database import Database, Reader, Row, Transaction, Value, Writer, insert
from db.erasures import KEPT_DAYS
from db.games import SavedGame
from db.puzzles import puzzle_columns, puzzle_from
from hanoi import Rules
from hanoi.periods import DAY
from hanoi.rules import VARIANTS

_BEST_FIRST = "solved DESC, misses, last_solve_ms, started_at, sprint_id"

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


async def standings(
    reader: Reader, sprint_id: int, now: int, shown: range, viewer_id: int
) -> list[tuple[int, int, Run]]:
    """Each run's line, from 0, and its place. Those that are still under way come last."""
    rows = await scores.ranked_page(
        reader,
        f"""SELECT *, ends_at > :now AND misses < {MAX_MISSES}
                AND solved + misses < {PUZZLES} AS running
            FROM sprint_runs WHERE sprint_id = :id""",
        "running, solved DESC, misses, last_solve_ms",
        "started_at, user_id",
        shown,
        viewer_id,
        id=sprint_id,
        now=now,
    )
    return [(row["line"], row["place"], _run(row)) for row in rows]


async def puzzles_in_play(reader: Reader, rules: Rules, now: int) -> list[Row]:
    """The puzzle that each runner has before them now."""
    sql = """SELECT sprint_id AS id, guild_id, start, goal FROM games
        WHERE status = 'playing' AND deadline > :now AND kind = :kind AND rules = :rules"""
    return await reader.fetch(sql, kind=SPRINT, rules=rules.key, now=now)


async def count_runs(reader: Reader, sprint_id: int) -> int:
    sql = "SELECT COUNT(*) AS runs FROM sprint_runs WHERE sprint_id = :id"
    return int((await reader.fetch(sql, id=sprint_id))[0]["runs"])


async def best_runs(reader: Reader, guild_id: int, user_id: int, now: int) -> dict[Rules, Run]:
    """A player's best finished run in a server, under each set of rules."""
    rows = await reader.fetch(
        f"""SELECT * FROM sprint_runs WHERE user_id = :user_id AND guild_id = :guild_id
            AND ends_at <= :now AND solved > 0 ORDER BY {_BEST_FIRST}""",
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


async def before_forgetting(transaction: Transaction, user_id: int, now: int) -> None:
    theirs = "id IN (SELECT sprint_id FROM sprint_runs WHERE user_id = :user_id)"
    await due.add_where(transaction, SPRINTS, theirs, user_id=user_id)
    sql = f"SELECT {', '.join(Sprint._fields)} FROM sprints WHERE deadline > :now AND {theirs}"
    for sprint in map(_sprint, await transaction.fetch(sql, user_id=user_id, now=now)):
        await spent.note(transaction, user_id, sprint.slot, sprint.deadline)


async def delete_old(database: Database, now: int) -> None:
    """Each player's best run in a server, under each set of rules, stays as their personal best."""
    cutoff = now - KEPT_DAYS * DAY
    await erasures.delete_games(
        database, "sprint_id IS NOT NULL AND deadline <= :cutoff", cutoff=cutoff
    )
    outdone = f"""ends_at <= :cutoff AND sprint_id <> (
        SELECT sprint_id FROM sprint_runs AS theirs WHERE theirs.user_id = sprint_runs.user_id
            AND theirs.guild_id = sprint_runs.guild_id AND theirs.rules = sprint_runs.rules
        ORDER BY {_BEST_FIRST} LIMIT 1)"""
    await erasures.delete_rows(
        database, "sprint_runs", "sprint_id, user_id", outdone, cutoff=cutoff
    )
    await erasures.delete_older(database, SPRINTS, "deadline", KEPT_DAYS, now)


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
