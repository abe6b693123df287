"""Sprints. Each puzzle of a run is a game, which a solve or a miss swaps for the next."""

from functools import partial
from typing import NamedTuple

from bot.games import saved_games, turns
from bot.jobs.memo import Memo
from bot.visit import Visit
from cogs.sprint import store
from cogs.sprint.rules import (
    MAX_RUNNERS,
    OPEN_MS,
    RUN_MS,
    SPRINT,
    SPRINTS,
    Run,
    Sprint,
    SprintPuzzle,
    series,
)
from db import due, games, scores, spent
from db.engine.database import Database, Reader, Stale, Transaction, new_id
from db.games import SavedGame
from db.players import remember_name
from db.scores import Board
from hanoi import HanoiError, OverLimit, Rules, periods
from hanoi.attempt import Attempt
from hanoi.coaching.reasons import Reason, reason_for
from hanoi.language.text import tr
from hanoi.play.game import Status
from hanoi.position import PEG_LETTERS
from hanoi.rules import CLASSIC

_GONE = tr("That sprint is no longer stored. Start another with /hanoi sprint.")

_series: Memo[list[SprintPuzzle]] = Memo(100)  # a series never changes once it is dealt


class RunInPlay(NamedTuple):
    """A run as it stands. It has a game until it is over."""

    run: Run
    game: SavedGame | None


class Miss(NamedTuple):
    number: int  # of the puzzle
    game: SavedGame
    reason: Reason


async def load(reader: Reader, sprint_id: int) -> Sprint:
    if not (sprint := await store.load(reader, sprint_id)):
        raise HanoiError(_GONE)
    return sprint


async def create(visit: Visit, rules: Rules) -> Sprint:
    sprint, puzzles = await _dealt(visit, rules)
    async with visit.database.transaction() as transaction:
        await _add(transaction, sprint, puzzles)
    return sprint


async def again(visit: Visit, sprint_id: int) -> Sprint:
    """The next sprint that this player can run.

    Everyone who asks after the same sprint gets the same next one, so that they stay together.
    """
    sprint = await load(visit.database, sprint_id)
    while sprint.next_id and (later := await store.load(visit.database, sprint.next_id)):
        sprint = later
        has_run = await store.run_of(visit.database, sprint.id, visit.user_id)
        is_spent = has_run or await spent.is_noted(visit.database, visit.user_id, sprint.slot)
        if visit.now < sprint.deadline and not is_spent:
            return sprint
    new, puzzles = await _dealt(visit, sprint.rules)
    async with visit.database.transaction() as transaction:
        await transaction.lock(sprint.id)
        next_id = (await load(transaction, sprint.id)).next_id
        if next_id and next_id != sprint.next_id:  # someone else asked while this one was dealt
            return await load(transaction, next_id)
        await _add(transaction, new, puzzles)
        await store.set_next(transaction, sprint.id, new.id)
    return new


async def needs_briefing(visit: Visit, sprint: Sprint) -> bool:
    """Whether the player should be shown the rules before their clock starts."""
    is_unusual = sprint.rules is not CLASSIC and visit.now < sprint.deadline
    return is_unusual and not await games.has_played(visit.database, visit.user_id, sprint.rules)


async def open_run(visit: Visit, sprint: Sprint) -> RunInPlay:
    """Begin the player's one run, which starts their clock, or come back to it."""
    first = (await _puzzles_of(visit.database, sprint.id))[0]
    async with visit.database.transaction() as transaction:
        await transaction.lock(sprint.id)
        if not await store.run_of(transaction, sprint.id, visit.user_id):
            if visit.now >= sprint.deadline:
                raise HanoiError(tr("That sprint has closed. Press Again for a new one."))
            await spent.check_unspent(transaction, visit.user_id, sprint.slot)
            if await store.count_runs(transaction, sprint.id) >= MAX_RUNNERS:
                raise OverLimit(
                    tr(
                        "That sprint is full: it holds {max_runners}. Press Again.",
                        max_runners=MAX_RUNNERS,
                    )
                )
            run = Run(sprint.id, visit.user_id, visit.now, visit.now + RUN_MS)
            ranked = visit.player.ranked and sprint.rules is CLASSIC
            await remember_name(transaction, visit.player)
            await store.add_run(transaction, sprint, run, ranked=ranked)
            for due_at in (due.AT_ONCE, run.ends_at):
                await due.add(transaction, SPRINTS, sprint.id, due_at)
            return RunInPlay(run, await _begin(transaction, visit, run, first))
    return await as_it_stands(visit, sprint.id)


async def as_it_stands(visit: Visit, sprint_id: int) -> RunInPlay:
    run = await _run_of(visit, sprint_id)
    if run.is_over(visit.now):
        return RunInPlay(run, None)
    played = await store.games_of(visit.database, run, visit.now)
    return RunInPlay(run, next((each for each in played if each.status is Status.PLAYING), None))


async def tap(visit: Visit, sprint_id: int, game_id: int, revision: int, pegs: str) -> RunInPlay:
    """Make a move, such as AC. A tap on a card that has since moved on changes nothing."""
    try:
        saved = await turns.tapped_game(visit, game_id, revision)
        return await _move(visit, await _run_of(visit, sprint_id), saved, pegs)
    except Stale:
        return await as_it_stands(visit, sprint_id)


async def _move(visit: Visit, run: Run, saved: SavedGame, pegs: str) -> RunInPlay:
    puzzles = await _puzzles_of(visit.database, run.sprint_id)
    if run.has_no_puzzle_left:
        raise Stale  # another tap ended the run a moment ago
    source, target = map(PEG_LETTERS.index, pegs)
    [step] = saved.game.play([Attempt(source, target)])
    is_miss = not puzzles[run.played].is_on_course(step.moves, step.position)
    if not is_miss and step.moves < saved.par:
        return RunInPlay(run, await turns.record(visit, saved, [step]))
    run = run.after(pegs, visit.now, is_miss=is_miss)
    async with visit.database.transaction() as transaction:
        saved = await games.add_step(transaction, saved, step, visit.moment)
        await saved_games.finish(
            transaction, saved, Status.MISSED if is_miss else Status.WON, visit.now
        )
        await store.update_run(transaction, run)
        if run.has_no_puzzle_left:
            return RunInPlay(run, None)
        return RunInPlay(run, await _begin(transaction, visit, run, puzzles[run.played]))


async def misses_of(visit: Visit, run: Run) -> list[Miss]:
    misses = []
    for number, saved in enumerate(await store.games_of(visit.database, run, visit.now), 1):
        if saved.status is not Status.MISSED:
            continue
        puzzle, last = saved.game
        before = await games.step_to_undo_to(visit.database, saved)
        assert before and last.move
        remainder = puzzle.starting_at(before.position)
        reason = await visit.workers.quick.run(visit.user_id, reason_for, remainder, last.move)
        assert reason
        misses.append(Miss(number, saved, reason))
    return misses


async def count_ended_runs(database: Database, now: int) -> None:
    """Put each run that has ended on the board as it stood, whether or not its runner is there."""
    if not await store.has_runs_to_count(database, now):
        return
    async with database.transaction() as transaction:
        for run, guild_id, ranked in await store.take_runs_to_count(transaction, now):
            await due.add(transaction, SPRINTS, run.sprint_id)
            if ranked and run.solved:
                boards = [Board(guild_id, SPRINT, each) for each in periods.containing(run.ends_at)]
                tiebreak = run.misses * scores.PER_MISS + run.last_solve_ms
                await scores.offer_result(
                    transaction, boards, run.user_id, -run.solved, tiebreak, run.ends_at
                )


async def _add(transaction: Transaction, sprint: Sprint, puzzles: list[SprintPuzzle]) -> None:
    """Its card will change when it closes, and again when the last run must be over."""
    await store.add(transaction, sprint, puzzles)
    for due_at in (sprint.deadline, sprint.final_at):
        await due.add(transaction, SPRINTS, sprint.id, due_at)


async def _dealt(visit: Visit, rules: Rules) -> tuple[Sprint, list[SprintPuzzle]]:
    puzzles = await visit.workers.quick.run(visit.user_id, series, rules)
    return Sprint(new_id(), visit.guild_id, rules, visit.now + OPEN_MS), puzzles


async def _puzzles_of(reader: Reader, sprint_id: int) -> list[SprintPuzzle]:
    if not (puzzles := await _series.get(sprint_id, partial(store.series_of, reader, sprint_id))):
        raise HanoiError(_GONE)
    return puzzles


async def _run_of(visit: Visit, sprint_id: int) -> Run:
    if not (run := await store.run_of(visit.database, sprint_id, visit.user_id)):
        raise HanoiError(_GONE)
    return run


async def _begin(
    transaction: Transaction, visit: Visit, run: Run, dealt: SprintPuzzle
) -> SavedGame:
    new = saved_games.unsaved(visit, SPRINT, dealt.puzzle, dealt.par, f"{SPRINT}/{run.sprint_id}")
    new = new._replace(contest_id=run.sprint_id, deadline=run.ends_at)
    return await saved_games.add(transaction, visit, new)
