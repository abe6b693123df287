from itertools import count

from bot.games import turns
from bot.visit import Visit
from cogs.play import service as play_service
from db.games import Moment
from db.players import Player
from hanoi import Puzzle, solve
from hanoi.attempt import Attempt

NEW_YEAR = 1_767_225_600_000
ANN = Player(user_id=1, guild_id=10, name="Ann", ranked=True)

_interaction_ids = count(1)


def visit(database, player=ANN, after_ms=0, workers=None):
    return Visit(player, Moment(NEW_YEAR + after_ms, next(_interaction_ids)), database, workers)


async def start(database, player=ANN, discs=3):
    return await play_service.start(
        visit(database, player), play_service.TOWER, Puzzle.tower(discs)
    )


async def move(database, saved, source, target, player=ANN):
    steps = saved.game.play([Attempt(source, target)])
    return await turns.record(visit(database, player), saved, steps)


async def win(database, player=ANN, discs=3):
    saved = await start(database, player, discs)
    for _, source, target in solve(saved.game.puzzle):
        saved = await move(database, saved, source, target, player)
    return saved
