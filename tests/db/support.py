from itertools import count

from db import play
from db.games import Kind, Moment
from db.players import Player
from hanoi import Puzzle, solve
from hanoi.notation.moves import Attempt

NEW_YEAR = 1_767_225_600_000
ANN = Player(user_id=1, guild_id=10, name="Ann", ranked=True)

_interaction_ids = count(1)


def moment(after_ms=0):
    return Moment(NEW_YEAR + after_ms, next(_interaction_ids))


async def start(database, player=ANN, discs=3):
    puzzle = Puzzle.tower(discs)
    return await play.start(database, player, moment(), Kind.TOWER, puzzle, 2**discs - 1, None)


async def move(database, saved, source, target, player=ANN):
    steps = saved.game.play([Attempt(source, target)])
    return await play.record(database, player, moment(), saved, steps)


async def win(database, player=ANN, discs=3):
    saved = await start(database, player, discs)
    for _, source, target in solve(saved.game.puzzle):
        saved = await move(database, saved, source, target, player)
    return saved
