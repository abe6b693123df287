"""A player's best towers."""

from typing import NamedTuple

from bot.games.kinds import Kind
from db import games
from db.engine.database import Reader
from hanoi import Rules
from hanoi.rules import VARIANTS


class Best(NamedTuple):
    game_id: int
    rules: Rules
    discs: int
    moves: int
    par: int
    time_ms: int | None


async def bests(reader: Reader, guild_id: int, user_id: int) -> list[Best]:
    """The best unhinted win on each standard tower. The earlier of two equal games stands."""
    kinds = ", ".join(f"'{kind.key}'" for kind in Kind.all() if kind.has_bests)
    rows = await reader.fetch(
        f"""SELECT * FROM (
               SELECT id, rules, LENGTH(start) AS discs, moves, par, time_ms, ROW_NUMBER() OVER (
                   PARTITION BY rules, start ORDER BY moves, time_ms NULLS LAST, ended_at, opened_by
               ) AS place
               FROM games
               WHERE user_id = :user_id AND status = 'won' AND guild_id = :guild_id
                   AND kind IN ({kinds}) AND hinted = 0 AND {games.KEPT}
           ) AS wins WHERE place = 1 ORDER BY discs""",
        guild_id=guild_id,
        user_id=user_id,
    )
    return [
        Best(r["id"], VARIANTS[r["rules"]], r["discs"], r["moves"], r["par"], r["time_ms"])
        for r in rows
    ]
