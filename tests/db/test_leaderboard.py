from random import Random

from cogs.trivia.store import TRIVIA
from db import scores
from db.scores import Board

BOARD = Board(10, "classic/3", "all")


async def test_ranks_agree_with_sorting_in_python(database):
    random, best = Random(1), {}
    async with database.transaction() as transaction:
        for at in range(300):
            user_id, moves = random.randrange(1, 58), random.randint(7, 12)
            time_ms = random.choice([None, 0, 1000, 2000])
            await scores.offer_result(transaction, [BOARD], user_id, moves, time_ms, at)
            await scores.offer_result(transaction, [BOARD._replace(guild_id=11)], at, 1, 1, at)
            result = (moves, time_ms is None, time_ms or 0)
            best[user_id] = min(best.get(user_id, (result, at)), (result, at))
    expected = [
        (1 + sum(other < best[user_id][0] for other, _ in best.values()), user_id)
        for user_id in sorted(best, key=best.get)
    ]
    paged = [
        entry for at in range(0, 60, 10) for entry in await scores.page(database, BOARD, at, 10)
    ]
    assert [entry[:2] for entry in paged] == expected and len(dict(expected)) < len(expected)
    assert [await scores.entry_of(database, BOARD, user_id) for _, user_id in expected] == paged
    async with database.snapshot() as snapshot:
        assert [entry async for _, entry in scores.every_entry(snapshot, 10, {})] == paged
    assert await scores.size(database, BOARD) == len(best)


async def test_more_points_rank_higher(database):
    board = BOARD._replace(board=TRIVIA)
    async with database.transaction() as transaction:
        for at, (user_id, points) in enumerate([(1, 2), (2, 3), (3, 1), (1, 2), (3, 2)]):
            await scores.add_points(transaction, [board], user_id, points, at)
    entries = await scores.page(database, board, 0, 10)
    assert [(e.rank, e.user_id, e.score) for e in entries] == [(1, 1, 4), (2, 2, 3), (2, 3, 3)]
