import pytest

from cogs import stats
from cogs.leaderboard import service as leaderboard_service
from db import erasures, games, personal, scores
from db.scores import Board
from tests.db.support import ANN, NEW_YEAR, start, visit, win

BOARD = Board(ANN.guild_id, "classic/1", "all")
BOB = ANN._replace(user_id=2, name="Bob")


async def count(database, table):
    return len(await database.fetch(f"SELECT 1 FROM {table}"))


async def test_a_player_is_gone_before_the_sweep_and_their_rows_after_it(database):
    won, playing, kept = await win(database), await start(database), await win(database, BOB)
    async with database.transaction() as transaction:
        await personal.forget(transaction, ANN.user_id)
    assert await count(database, "games") == 3
    assert [await games.load(database, each.id, NEW_YEAR) for each in (won, playing)] == [None] * 2
    assert await stats._tallies(visit(database), ANN.user_id) == {}
    await erasures.sweep(database)
    assert await database.fetch("SELECT id FROM games") == [{"id": kept.id}]
    assert await count(database, "steps") == 8


@pytest.mark.parametrize("board", [BOARD.board, erasures.WHOLE_SERVER])
async def test_a_board_is_empty_from_the_start_and_later_scores_survive_the_sweep(database, board):
    async with database.transaction() as transaction:
        for user_id in (1, 2, 3):
            await scores.offer_result(transaction, [BOARD], user_id, 1, 0, at=100)
        await erasures.begin(transaction, ANN.guild_id, [board], now=200)
    assert await scores.page(database, BOARD, 0, 10) == [] and await count(database, "scores") == 3
    async with database.transaction() as transaction:
        await scores.offer_result(transaction, [BOARD], 2, 9, 0, at=300)
    await erasures.sweep(database)
    assert [(each.user_id, each.score) for each in await scores.page(database, BOARD, 0, 9)] == [
        (2, 9)
    ]
    assert (await count(database, "scores"), await count(database, "erasures")) == (1, 0)


async def test_a_deletion_goes_in_batches_and_one_that_is_cut_off_is_finished(
    database, monkeypatch
):
    async with database.transaction() as transaction:
        for user_id in range(3 * erasures.ROWS_PER_WRITE):
            await scores.offer_result(transaction, [BOARD], user_id, 1, 0, at=100)
    real, batches = database.transaction, iter([True])

    def killed_after_one_batch(*, patient=False):
        if patient and not next(batches, False):
            raise InterruptedError
        return real(patient=patient)

    monkeypatch.setattr(database, "transaction", killed_after_one_batch)
    with pytest.raises(InterruptedError):
        await leaderboard_service.reset_board(visit(database), [BOARD.board])
    monkeypatch.undo()
    assert await count(database, "scores") == 2 * erasures.ROWS_PER_WRITE
    assert await scores.size(database, BOARD) == 0
    await erasures.sweep(database)
    assert await count(database, "scores") == 0
