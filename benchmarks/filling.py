"""Large stores, written straight into the tables."""

from random import Random

from db.engine.database import Database, insertion, new_id
from db.scores import NO_TIME

_AT = 1_767_225_600_000


async def _insert(database: Database, table: str, rows: list[dict]) -> None:
    async with database.transaction(patient=True) as transaction:
        await transaction.run_many(insertion(table, rows[0]), rows)


async def games(database: Database, guild_id: int, users: list[int], steps: int) -> list[int]:
    """A finished game for each of `users`, in which the smallest disc goes to and fro."""
    game = {"guild_id": guild_id, "kind": "tower", "rules": "classic", "start": "AAAAA"}
    game |= {"goal": "CCCCC", "par": 31, "started_at": _AT, "ended_at": _AT, "opened_by": 1}
    game |= {"status": "gave up", "moves": steps - 1, "hinted": 0}
    rows = [game | {"id": new_id(), "user_id": user_id} for user_id in users]
    played = [
        {"revision": number, "moves": number, "hinted": 0, "timed": 1}
        | {"deed": "move" if number else "start", "board": "AAAA" + "AB"[number % 2]}
        | {"move": ("BA", "AB")[number % 2] if number else None}
        for number in range(steps)
    ]
    await _insert(database, "games", rows)
    await _insert(
        database,
        "steps",
        [
            step | {"game_id": row["id"], "interaction_id": new_id()}
            for row in rows
            for step in played
        ],
    )
    return [row["id"] for row in rows]


async def scores(database: Database, guild_id: int, players: int, periods: int) -> None:
    random = Random(1)
    users = [random.getrandbits(60) for _ in range(players)]
    names = [{"user_id": user, "guild_id": guild_id, "name": f"P{user:x}"[:9]} for user in users]
    await _insert(database, "names", names)
    for period in range(periods):
        board = {"guild_id": guild_id, "board": "trivia", "period": f"2026-W{period:02}"}
        rows = [
            board
            | {"user_id": user, "score": -random.randrange(99), "tiebreak": NO_TIME}
            | {"achieved_at": _AT + random.randrange(10**9)}
            for user in users
        ]
        await _insert(database, "scores", rows)
