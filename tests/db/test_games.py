import asyncio
import threading

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.games import turns
from cogs.play import service as play_service
from db import games
from db.engine.database import OutcomeUnknown, Stale, StoreUnavailable
from db.engine.opening import opened
from hanoi import IllegalMove, Puzzle
from hanoi.attempt import Attempt
from hanoi.play.game import Deed, Status
from hanoi.rules import VARIANTS
from tests import reference
from tests.db.support import ANN, NEW_YEAR, move, start, visit, win

HOPS = st.sampled_from(reference.HOPS["classic"])


class StoredGame(RuleBasedStateMachine):
    """Plays the stored game beside a model that is only a stack of positions and a count."""

    def __init__(self, run, database, player):
        super().__init__()
        self.run, self.database, self.player = run, database, player

    @initialize(variant=st.sampled_from(["classic", "cyclic", "adjacent"]), discs=st.integers(2, 3))
    def begin(self, variant, discs):
        self.variant, puzzle = variant, Puzzle.tower(discs, rules=VARIANTS[variant])
        self.saved = self.earlier = self.run(
            play_service.start(visit(self.database, self.player), play_service.TOWER, puzzle)
        )
        self.trail, self.moves, self.hinted = ["A" * discs], 0, False

    def playing(self):
        return set(self.trail[-1]) != {"C"}

    def record(self, saved, steps):
        self.run(turns.record(visit(self.database, self.player), saved, steps))
        self.earlier = saved

    @rule(hops=st.lists(HOPS, min_size=1, max_size=3))
    def try_moves(self, hops):
        attempts = [Attempt("ABC".index(a), "ABC".index(b)) for a, b in hops]
        trail = [*self.trail]
        for hop in hops:
            allowed = hop in reference.HOPS[self.variant] and set(trail[-1]) != {"C"}
            if not (after := allowed and reference.step(trail[-1], *hop)):
                with pytest.raises(IllegalMove):
                    self.saved.game.play(attempts)
                return
            trail.append(after)
        self.record(self.saved, self.saved.game.play(attempts))
        self.trail, self.moves = trail, self.moves + len(hops)

    @precondition(playing)
    @rule(moves=st.integers(1, 4))
    def get_closer(self, moves):
        goal = "C" * len(self.trail[0])
        self.try_moves(reference.shortest(self.variant, self.trail[-1], goal)[:moves])

    @precondition(lambda self: self.playing() and len(self.trail) > 1)
    @rule()
    def undo(self):
        earlier = self.run(games.step_to_undo_to(self.database, self.saved))
        self.record(self.saved, [self.saved.game.undo(earlier)])
        self.trail.pop()

    @precondition(playing)
    @rule()
    def restart(self):
        self.record(self.saved, [self.saved.game.restart()])
        del self.trail[1:]

    @precondition(playing)
    @rule()
    def hint(self):
        self.record(self.saved, [self.saved.game.hint()])
        self.hinted = True

    @precondition(lambda self: self.earlier.game != self.saved.game)
    @rule()
    def stale_write(self):
        with pytest.raises(Stale):
            self.record(self.earlier, [self.earlier.game.end()])

    @invariant()
    def agrees_with_the_model_and_replays(self):
        self.saved = self.run(games.load(self.database, self.saved.id, NEW_YEAR))
        last = self.saved.game.last
        assert (str(last.position), last.moves) == (self.trail[-1], self.moves)
        assert (last.hinted, last.undo_to is None) == (self.hinted, len(self.trail) == 1)
        assert self.saved.status is (Status.PLAYING if self.playing() else Status.WON)
        replayed = [self.trail[0]]
        for step in self.run(games.history(self.database, self.saved.id, self.saved.game.puzzle)):
            if step.move:
                replayed.append(reference.step(replayed[-1], *step.move.arrow[::4]))
            elif step.deed in (Deed.UNDO, Deed.RESTART):
                del replayed[-1 if step.deed is Deed.UNDO else 1 :]
        assert replayed == self.trail


async def test_the_stored_game_follows_the_rules(database):
    loop = asyncio.get_running_loop()
    players = (ANN._replace(user_id=number) for number in range(1, 10_000))

    def run(work):
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    await asyncio.to_thread(
        run_state_machine_as_test,
        lambda: StoredGame(run, database, next(players)),
        settings=settings(max_examples=30, stateful_step_count=25),
    )


async def test_of_two_processes_making_the_same_move_one_succeeds(database, url):
    saved = await start(database)
    async with opened(url) as other:
        moves = [move(each, saved, 0, 1) for each in (database, other) * 5]
        outcomes = await asyncio.gather(*moves, return_exceptions=True)
    assert sorted(type(each).__name__ for each in outcomes) == ["SavedGame"] + ["Stale"] * 9


async def test_a_rollback_never_takes_another_tasks_write_with_it(database):
    saved, inside = await start(database), asyncio.Event()

    async def doomed():
        async with database.transaction() as transaction:
            await transaction.fetch("INSERT INTO players (user_id, style) VALUES (5, 'text')")
            inside.set()
            assert await database.fetch("SELECT * FROM players") == []
            await asyncio.sleep(0.05)
            raise KeyError

    task = asyncio.create_task(doomed())
    await inside.wait()
    await move(database, saved, 0, 1)
    with pytest.raises(KeyError):
        await task
    assert await database.fetch("SELECT * FROM players") == []
    assert (await games.load(database, saved.id, NEW_YEAR)).game.last.moves == 1


async def test_moves_queued_just_before_a_rollback_are_kept(database):
    begun = [await start(database, ANN._replace(user_id=user_id)) for user_id in range(20)]

    async def doomed():
        async with database.transaction():
            await asyncio.sleep(0.01)
            raise KeyError

    moves = [move(database, saved, 0, 1) for saved in begun]
    await asyncio.gather(*moves[:10], doomed(), *moves[10:], doomed(), return_exceptions=True)
    assert len(await database.fetch("SELECT 1 FROM steps WHERE revision = 1")) == 20


@pytest.mark.only("sqlite")
async def test_a_brief_lock_from_another_process_is_waited_out(database, url):
    saved = await start(database)
    async with opened(url) as other, other.transaction():
        waiting = asyncio.gather(
            move(database, saved, 0, 1), win(database, ANN._replace(user_id=2))
        )
        await asyncio.sleep(0.05)
        assert not waiting.done()
    assert [each.game.last.moves for each in await waiting] == [1, 7]


async def test_a_win_survives_reopening(url):
    async with opened(url) as database:
        saved = await win(database)
    async with opened(url) as database:
        assert await games.load(database, saved.id, NEW_YEAR) == saved._replace(preferences=None)


@pytest.mark.only("postgres")
async def test_postgres_locked_then_restarted(database, url):
    saved = await start(database)
    async with opened(url) as other:
        async with other.transaction() as transaction:
            await transaction.fetch("LOCK TABLE steps")
            database.patience = 0.5
            with pytest.raises(StoreUnavailable):
                await games.load(database, saved.id, NEW_YEAR)
        await other.fetch(
            """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
               WHERE datname = current_database() AND pid <> pg_backend_pid()"""
        )
    assert (await move(database, saved, 0, 2)).game.last.moves == 1


@pytest.mark.only("sqlite")
async def test_a_moves_cost_does_not_grow_with_the_game(database):
    """Counted in SQLite's own instructions, which no other load on the machine can change."""

    async def cost_of_a_move(saved):
        instructions = []
        database._writer.connection.set_progress_handler(lambda: instructions.append(1), 1)
        for connection in database._idle:
            await connection.raw.set_progress_handler(lambda: instructions.append(1), 1)
        saved = await games.load(database, saved.id, NEW_YEAR)
        saved = await move(database, await move(database, saved, 0, 1), 1, 0)
        return saved, len(instructions)

    saved, _ = await cost_of_a_move(await start(database))
    saved, early = await cost_of_a_move(saved)
    steps = saved.game.play([Attempt(0, 1), Attempt(1, 0)] * 2000)
    _, late = await cost_of_a_move(await turns.record(visit(database), saved, steps))
    assert 0 < late <= early


@pytest.mark.only("postgres")
async def test_a_postgres_write_that_is_never_answered_has_an_unknown_outcome(database):
    database.patience = 0.2
    with pytest.raises(OutcomeUnknown):
        await database.write("INSERT INTO players SELECT 1, 'text' FROM pg_sleep(5)")


@pytest.mark.only("sqlite")
async def test_a_slow_read_holds_up_no_other(database):
    stuck, released = database._idle[-1], threading.Event()
    await stuck.raw.create_function("wait", 0, released.wait)
    slow = asyncio.create_task(database.fetch("SELECT wait()"))
    await asyncio.sleep(0)
    assert await database.fetch("SELECT 1 AS one") == [{"one": 1}] and not slow.done()
    released.set()
    await slow


@pytest.mark.only("sqlite")
async def test_writers_who_arrive_together_share_commits(database):
    statements = []
    database._writer.connection.set_trace_callback(statements.append)
    await asyncio.gather(*(start(database, ANN._replace(user_id=user)) for user in range(100)))
    assert 0 < statements.count("COMMIT") < 50


@pytest.mark.only("sqlite")
async def test_a_queue_of_writers_is_served_in_one_round_of_the_event_loop(database):
    rounds, served_in = 0, []

    def count_rounds():
        nonlocal rounds
        rounds += 1
        if len(served_in) < 100:
            asyncio.get_running_loop().call_soon(count_rounds)

    async def write():
        async with database.transaction():
            served_in.append(rounds)

    async with database.transaction():
        writers = asyncio.gather(*(write() for _ in range(100)))
        await asyncio.sleep(0)
        assert not served_in
        count_rounds()
    await writers
    assert len(served_in) == 100 and len(set(served_in)) == 1


@pytest.mark.only("sqlite")
async def test_a_writer_gives_up_on_a_turn_that_never_comes(database):
    database.patience = 0.05

    async def write():
        async with database.transaction():
            pass

    async with database.transaction():
        with pytest.raises(StoreUnavailable, match="locked"):
            await asyncio.wait_for(asyncio.create_task(write()), 30)
    await write()
