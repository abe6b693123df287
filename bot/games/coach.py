"""What the coach knows of a game in play: its aims, and which moves would be wasted."""

from collections.abc import Sequence
from functools import partial

from bot.games import fair_play
from bot.games.kinds import Coaching, Kind
from bot.jobs.memo import Memo
from bot.visit import Visit
from db.games import SavedGame
from hanoi import Move, Puzzle
from hanoi.coaching.aims import Aim, aims_for, is_classic, is_recursive
from hanoi.coaching.reasons import Reason, reason_for
from hanoi.coaching.review import is_far_off_course
from hanoi.play.game import Game, Step

_BOARDS_AHEAD = 8
_aims: Memo[list[Aim]] = Memo(1024)


async def aims_of(visit: Visit, saved: SavedGame) -> list[Aim]:
    """The chain of aims from where the game stands. Raises `Spoiler` as a hint would."""
    await _guard(visit, saved)
    return await _chain(visit, saved.game.remainder)


async def _guard(visit: Visit, saved: SavedGame) -> None:
    if Kind.of(saved).is_described:
        await fair_play.guard(visit, saved.game.remainder)


async def _chain(visit: Visit, rest: Puzzle) -> list[Aim]:
    async def work() -> list[Aim]:
        if is_recursive(rest.rules):
            return aims_for(rest)
        ahead = await visit.workers.quick.run(visit.user_id, _chains_ahead, rest)
        _aims.results.update(ahead.items())
        return ahead[rest]

    return await _aims.get(rest, work)


def _chains_ahead(rest: Puzzle) -> dict[Puzzle, list[Aim]]:
    """For this board and the next few, as the trip to a worker costs more than the work."""
    chains: dict[Puzzle, list[Aim]] = {}
    while len(chains) < _BOARDS_AHEAD and rest.start != rest.goal:
        chains[rest] = aims_for(rest)
        rest = rest.starting_at(rest.start.after(chains[rest][-1].move))
    return chains


async def first_waste(
    visit: Visit, saved: SavedGame, steps: Sequence[Step]
) -> tuple[int, Reason] | None:
    """In a coached game: how many of these moves come before a wasted one, and why it is wasted."""
    if Kind.of(saved).coaching(saved) is Coaching.OFF:
        return None
    moves = [step.move for step in steps if step.move]
    aims = await _chain(visit, saved.game.remainder)
    if moves == [aims[-1].move]:  # the usual case, which so needs no search
        return None
    try:
        await _guard(visit, saved)
    except fair_play.Spoiler:  # a warning would give a contest away as surely as an aim
        return None
    find = partial(_first_waste, saved.game.remainder, moves)
    if len(moves) == 1 and is_classic(saved.game.puzzle.rules):
        return find()
    return await visit.workers.quick.run(visit.user_id, find)


def _first_waste(puzzle: Puzzle, moves: Sequence[Move]) -> tuple[int, Reason] | None:
    for good, move in enumerate(moves):
        if reason := reason_for(puzzle, move):
            return good, reason
        puzzle = puzzle.starting_at(puzzle.start.after(move))
    return None


def can_be_called(saved: SavedGame) -> bool:
    return Kind.of(saved).has_coach and Kind.of(saved).coaching(saved) is Coaching.OFF


def with_any_offer(saved: SavedGame, step: Step) -> Step:
    """The step, marked to offer the coach if it is the first to be far off course."""
    if not (can_be_called(saved) and step.move and step.coach_offered_at is None):
        return step
    is_lost = is_far_off_course(Game(saved.game.puzzle, step), saved.par)
    return step._replace(coach_offered_at=step.revision) if is_lost else step
