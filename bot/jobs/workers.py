"""Slow work, in other processes: a thread would hold the GIL against everyone's moves.

Each person's jobs run one at a time, and each lane has two processes, so nobody can take up a lane.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from bot.jobs.memo import Locks
from bot.jobs.worker_process import WorkerLost, WorkerProcess
from hanoi import HanoiError

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_PROCESSES = 2


class Busy(HanoiError):
    """A job was refused or cut short, through no fault in what was asked."""


class Lane:
    def __init__(self, *, capacity: int, per_person: int, seconds: float, niceness: int) -> None:
        self.capacity, self.per_person, self.seconds = capacity, per_person, seconds
        self._niceness = niceness
        self._jobs: Counter[int] = Counter()
        self._turns = Locks()
        self._threads = ThreadPoolExecutor(_PROCESSES)
        self._processes: set[WorkerProcess] = set()
        self._idle: list[WorkerProcess] = []

    @property
    def queued(self) -> int:
        return self._jobs.total()

    async def run(self, asker_id: int, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._jobs[asker_id] >= self.per_person:
            raise Busy("I'm still working on your earlier requests. Try again once they arrive.")
        if self.queued >= self.capacity:
            raise Busy("I'm busy with other people's requests. Please try again in a moment.")
        self._jobs[asker_id] += 1
        try:
            async with self._turns[asker_id]:
                loop, call = asyncio.get_running_loop(), partial(job, *args, **kwargs)
                return await loop.run_in_executor(self._threads, self._call, call)
        except WorkerLost as lost:
            log.warning("A worker %s in %s", "ran out of time" if lost.overdue else "died", job)
            if lost.overdue:
                raise Busy(f"That took over {self.seconds:g} seconds, so I stopped it.") from None
            raise Busy("That job was cut off. Please try again.") from None
        finally:
            self._jobs -= Counter([asker_id])

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in list(self._processes):
            process.kill()

    def _call(self, job: Callable[[], T]) -> T:
        process = self._take_process()
        try:
            return process.call(job, self.seconds)
        finally:
            self._idle.append(process)

    def _take_process(self) -> WorkerProcess:
        """Starts one only when none is idle, since each costs tens of megabytes."""
        with suppress(IndexError):
            while not (process := self._idle.pop()).is_alive:
                self._processes.remove(process)
            return process
        self._processes.add(process := WorkerProcess(self._niceness))
        return process


class Workers:
    def __init__(self) -> None:
        # Apart, so that a hint never queues behind an animation.
        self.quick = Lane(capacity=2000, per_person=8, seconds=20, niceness=0)
        self.heavy = Lane(capacity=100, per_person=2, seconds=120, niceness=5)

    def close(self) -> None:
        self.quick.close()
        self.heavy.close()
