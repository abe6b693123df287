"""A player's record, from their finished games."""

from typing import NamedTuple

from db.engine.database import Reader
from db.games import KEPT, SEEN_FROM_SERVER
from hanoi import Rules
from hanoi.play.kinds import Kind
from hanoi.rules import VARIANTS


class Tally(NamedTuple):
    played: int
    solved: int
    perfect: int


class Best(NamedTuple):
    game_id: int
    rules: Rules
    discs: int
    moves: int
    par: int
    time_ms: int | None


async def tallies(reader: Reader, guild_id: int, user_id: int, now: int) -> dict[Kind, Tally]:
    """Finished games in one server, and those that follow their player everywhere.

    A sprint's puzzles are left out, as a sprint is scored as a whole.
    """
    rows = await reader.fetch(
        f"""SELECT kind, COUNT(*) AS played, COUNT(*) FILTER (WHERE status = 'won') AS solved,
               COUNT(*) FILTER (WHERE status = 'won' AND moves = par AND hinted = 0) AS perfect
           FROM games
           WHERE user_id = :user_id
               AND status <> 'replaced' AND (status <> 'playing' OR deadline <= :now)
               AND sprint_id IS NULL AND {SEEN_FROM_SERVER} AND {KEPT}
           GROUP BY kind""",
        guild_id=guild_id,
        user_id=user_id,
        now=now,
    )
    return {Kind(row["kind"]): Tally(row["played"], row["solved"], row["perfect"]) for row in rows}


async def bests(reader: Reader, guild_id: int, user_id: int) -> list[Best]:
    """The best unhinted win on each standard tower. The earlier of two equal games stands."""
    rows = await reader.fetch(
        f"""SELECT * FROM (
               SELECT id, rules, LENGTH(start) AS discs, moves, par, time_ms, ROW_NUMBER() OVER (
                   PARTITION BY rules, start ORDER BY moves, time_ms NULLS LAST, ended_at, opened_by
               ) AS place
               FROM games
               WHERE user_id = :user_id AND status = 'won' AND guild_id = :guild_id
                   AND kind = 'tower' AND hinted = 0 AND {KEPT}
           ) AS wins WHERE place = 1 ORDER BY discs""",
        guild_id=guild_id,
        user_id=user_id,
    )
    return [
        Best(r["id"], VARIANTS[r["rules"]], r["discs"], r["moves"], r["par"], r["time_ms"])
        for r in rows
    ]


async def has_played(reader: Reader, user_id: int, rules: Rules) -> bool:
    sql = "SELECT 1 FROM games WHERE user_id = :user_id AND rules = :rules LIMIT 1"
    return bool(await reader.fetch(sql, user_id=user_id, rules=rules.key))
