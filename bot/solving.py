"""Solving on someone's behalf: off the event loop if need be, and never spoiling a contest."""

from datetime import timedelta

from bot import clock, replies
from bot.interactions import Interaction
from db import dailies, races
from db.engine.database import Reader, StoreUnavailable
from db.games import SavedGame, Status
from hanoi import HanoiError, Puzzle, Solution, solve
from hanoi.scrambles import gives_away
from hanoi.solvers import needs_search


class Spoiler(HanoiError):
    """Answering would help someone with a daily or a race that they have yet to finish."""


async def solution_of(interaction: Interaction, puzzle: Puzzle) -> Solution:
    if not needs_search(puzzle):
        return solve(puzzle)
    workers = interaction.client.workers
    if puzzle not in workers.solutions:
        search = workers.quick.submit(solve, puzzle)
        workers.solutions[puzzle] = await replies.in_time(interaction, search)
    return workers.solutions[puzzle]


async def guard_contests(interaction: Interaction, puzzle: Puzzle) -> bool:
    """Raise `Spoiler`, or return whether the answer must be private for other players' sake."""
    if puzzle.tower_pegs:
        return False  # no contest is ever a plain tower
    database, user_id = interaction.client.database, interaction.user.id
    try:
        in_a_daily = await _guard_dailies(database, user_id, puzzle)
        return await _guard_races(database, user_id, puzzle) or in_a_daily
    except StoreUnavailable:
        return False  # nobody can play a contest now, and solving must go on


async def _guard_dailies(reader: Reader, user_id: int, puzzle: Puzzle) -> bool:
    today, live = clock.today(), False
    for day in (today, today - timedelta(days=1)):
        daily = await dailies.load(reader, day)
        saved = await dailies.attempt(reader, user_id, day, clock.now()) if daily else None
        if daily and _helps(puzzle, daily.puzzle, saved):
            if saved.status is Status.PLAYING if saved else day == today:
                raise Spoiler("That would give away the daily puzzle. Finish /hanoi daily first.")
            live = True
    return live


async def _guard_races(reader: Reader, user_id: int, puzzle: Puzzle) -> bool:
    live = False
    for race in await races.running_for(reader, user_id, clock.now()):
        racer = race.racer(user_id)
        if _helps(puzzle, race.puzzle, racer.saved if racer else None):
            if race.awaits(user_id):
                raise Spoiler("That would give away a race that you are in. Finish it first.")
            live = True
    return live


def _helps(asked: Puzzle, secret: Puzzle, saved: SavedGame | None) -> bool:
    return gives_away(asked, secret, saved.game.last.position if saved else secret.start)
