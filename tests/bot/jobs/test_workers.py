import asyncio
import gc
import os
import time
import weakref
from contextlib import closing, suppress

import psutil
import pytest

from bot.files import Packer
from bot.jobs.memo import Memo
from bot.jobs.pool import Pool
from bot.jobs.workers import Busy, Lane, Workers
from hanoi import OverLimit
from tests.bot.jobs.jobs import count_siblings, die, wait_for
from tests.loopback.process import until


@pytest.fixture
def lane():
    with closing(Lane(Pool(2), capacity=3, per_person=2, seconds=60)) as lane:
        yield lane


async def test_one_person_takes_one_process_and_has_a_limit(lane, tmp_path):
    theirs = [asyncio.create_task(lane.run(1, wait_for, tmp_path / "go")) for _ in range(2)]
    await asyncio.sleep(0)
    with pytest.raises(Busy, match="your earlier requests"):
        await lane.run(1, abs, -1)
    assert await lane.run(2, abs, -2) == 2 and not any(job.done() for job in theirs)
    theirs.append(asyncio.create_task(lane.run(2, wait_for, tmp_path / "go")))
    await asyncio.sleep(0)
    with pytest.raises(Busy, match="other people's"):
        await lane.run(3, abs, -3)
    (tmp_path / "go").touch()
    assert await asyncio.gather(*theirs) == ["done"] * 3 and lane.queued == 0


async def test_jobs_that_come_one_by_one_share_a_process(lane, tmp_path):
    waiting = asyncio.create_task(lane.run(1, wait_for, tmp_path / "go"))
    await lane.run(2, (tmp_path / "go").touch)
    await waiting
    assert len({await lane.run(asker, os.getpid) for asker in range(20)}) == 1


async def test_a_job_past_its_deadline_is_stopped_and_its_process_replaced(lane):
    first = await lane.run(1, os.getpid)
    lane.seconds = 0.05
    with pytest.raises(Busy, match="so I stopped it"):
        await lane.run(1, time.sleep, 600)
    lane.seconds = 60
    assert await lane.run(1, os.getpid) != first


async def test_a_worker_that_dies_fails_only_its_own_job(lane, tmp_path):
    other = asyncio.create_task(lane.run(1, wait_for, tmp_path / "go"))
    with pytest.raises(Busy, match="cut off"):
        await lane.run(2, die)
    (tmp_path / "go").touch()
    assert await other == "done"


async def test_an_idle_worker_exits_but_a_busy_one_stays(lane, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.jobs.pool.IDLE_SECONDS", 0.2)
    await lane.run(1, os.getpid)
    busy = asyncio.create_task(lane.run(1, wait_for, tmp_path / "go"))
    await asyncio.sleep(0)
    idle = await lane.run(2, os.getpid)
    await until(lambda: not psutil.pid_exists(idle), seconds=20)
    assert await lane.run(2, os.getpid) != idle
    (tmp_path / "go").touch()
    assert await busy == "done"


async def test_a_job_may_print_and_one_that_cannot_be_sent_spoils_nothing(lane):
    process = await lane.run(1, os.getpid)
    with pytest.raises(TypeError, match="pickle"):
        await lane.run(1, max, b"x" * 100_000, (each for each in ()))
    assert await lane.run(1, print, "noise", flush=True) is None
    assert await lane.run(1, os.getpid) == process


@pytest.mark.parametrize("most", [1, 2, 3])
async def test_the_number_of_processes_is_capped(most):
    with closing(Workers(most)) as workers:
        others = len(psutil.Process().children())
        lanes = (workers.quick, workers.heavy)
        jobs = [lane.run(asker, count_siblings) for lane in lanes for asker in range(3)]
        assert max(await asyncio.gather(*jobs)) <= others + most


async def test_with_one_process_a_quick_job_waits_for_one_heavy_job_at_most(tmp_path):
    with closing(Workers(1)) as workers:
        running = asyncio.create_task(workers.heavy.run(1, wait_for, tmp_path / "go"))
        heavy = asyncio.create_task(workers.heavy.run(2, time.monotonic))
        quick = asyncio.create_task(workers.quick.run(3, time.monotonic))
        await asyncio.sleep(0)
        (tmp_path / "go").touch()
        assert await quick < await heavy and await running


async def test_with_one_process_a_heavy_job_leaves_no_memory_behind():
    with closing(Workers(1)) as workers:
        quick, heavy = await workers.quick.run(1, os.getpid), await workers.heavy.run(1, os.getpid)
        assert quick != heavy and not any(map(psutil.pid_exists, (quick, heavy)))


async def test_a_failed_jobs_arguments_are_freed_without_the_garbage_collector(lane):
    large = {1, 2, 3}
    still_held = weakref.ref(large)
    gc.disable()
    try:
        with suppress(TypeError):
            await lane.run(1, abs, large)
        del large
        await until(lambda: not still_held(), seconds=5)
    finally:
        gc.enable()


async def test_a_memo_works_once_and_keeps_no_failure():
    memo, outcomes = Memo(5), [7, KeyError()]

    async def work():
        await asyncio.sleep(0)
        if isinstance(outcome := outcomes.pop(), Exception):
            raise outcome
        return outcome

    failed, *rest = await asyncio.gather(
        *(memo.get(1, work) for _ in range(4)), return_exceptions=True
    )
    assert isinstance(failed, KeyError) and rest == [7, 7, 7]


def test_a_file_that_cannot_fit_is_refused_before_the_rest_is_written():
    packer = Packer("noise.txt", max_bytes=100_000)
    packer.write("very compressible " * 100_000)
    with pytest.raises(OverLimit, match="Even compressed"):
        packer.write(os.urandom(200_000).hex())
