"""Changes to a game, each committed together with all that follows from it."""

from collections.abc import Sequence

from db import dailies, games, races, scores
from db.engine.database import Database, Transaction
from db.games import Kind, Moment, SavedGame, Status
from db.players import Player, remember_name
from hanoi import Puzzle, periods
from hanoi.game import Deed, Step


async def start(
    database: Database,
    player: Player,
    moment: Moment,
    kind: Kind,
    puzzle: Puzzle,
    par: int,
    replacing: SavedGame | None,
) -> SavedGame:
    """Begin a free game. Raises `Stale` unless `replacing` is the player's game as it stands."""
    saved = games.unsaved(player.guild_id, player.user_id, kind, puzzle, par, moment.at)
    async with database.transaction() as transaction:
        if replacing:
            await games.add_steps(transaction, replacing, [replacing.game.end()], moment)
            await games.finish(transaction, replacing, Status.REPLACED, moment.at)
        await games.insert(transaction, saved, moment)
    return saved


async def resume(database: Database, saved: SavedGame, moment: Moment) -> None:
    async with database.transaction() as transaction:
        await games.touch(transaction, saved, moment)


async def record(
    database: Database, player: Player, moment: Moment, saved: SavedGame, steps: Sequence[Step]
) -> SavedGame:
    """Add steps to a game, and its result if they end it. Raises `Stale` if it has moved on."""
    won = steps[-1].position == saved.game.puzzle.goal
    ends = won or steps[-1].deed is Deed.END
    if len(steps) == 1 and not ends:
        return await games.add_step(database, saved, steps[0], moment)
    latest = saved.after(steps[-1])
    async with database.transaction() as transaction:
        await transaction.lock(saved.race_id or saved.user_id)
        await games.add_steps(transaction, saved, steps, moment)
        if ends:
            status = Status.WON if won else Status.GAVE_UP
            latest = await games.finish(transaction, latest, status, moment.at)
            await _post_result(transaction, player, latest, moment.at)
    return latest


async def _post_result(transaction: Transaction, player: Player, saved: SavedGame, at: int) -> None:
    if saved.race_id:
        await races.close_if_over(transaction, saved.race_id, at)
    elif not saved.won_unaided:
        return
    elif saved.kind is Kind.DAILY:
        await dailies.post_result(transaction, saved)
    elif saved.kind is Kind.TOWER and player.ranked:
        name = scores.tower_board(saved.game.puzzle.rules, saved.game.puzzle.discs)
        boards = [scores.Board(saved.guild_id, name, period) for period in periods.containing(at)]
        await remember_name(transaction, player)
        await scores.offer_result(
            transaction, boards, saved.user_id, saved.game.last.moves, saved.time_ms, at
        )
