import asyncio
import os
import signal
import time
from contextlib import closing

import pytest

from bot.jobs.memo import Memo
from bot.jobs.workers import Busy, Lane
from bot.services.files import Packer
from hanoi import OverLimit


@pytest.fixture
def lane():
    with closing(Lane(capacity=3, per_person=2, seconds=60, niceness=0)) as lane:
        yield lane


def wait_for(path):
    while not path.exists():
        time.sleep(0.01)
    return "done"


def die():
    os.kill(os.getpid(), signal.SIGKILL)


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


def test_a_file_that_cannot_fit_is_refused_from_its_first_rows():
    packer = Packer("noise.txt", max_bytes=1_000_000, rows=500_000)
    with pytest.raises(OverLimit, match="even compressed"):
        packer.write(os.urandom(100_000).hex(), rows=5000)
