"""Worker processes that start when they are needed, and exit when they have been idle a while."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from bot.jobs.worker_process import WorkerProcess

T = TypeVar("T")

IDLE_SECONDS = 120


class Pool:
    """Runs at most `size` jobs at once, in the order in which they came."""

    def __init__(self, size: int, *, niceness: int = 0) -> None:
        self._niceness = niceness
        self._threads = ThreadPoolExecutor(size)  # each waits for one process
        self._processes: set[WorkerProcess] = set()
        # Each with the timer that will end it. The latest is used first, so that the rest can go.
        self._idle: dict[WorkerProcess, threading.Timer] = {}

    async def run(self, job: Callable[[], T], seconds: float, *, alone: bool = False) -> T:
        """Raises `WorkerLost` if the process dies, or the job runs for longer than `seconds`.

        A job that runs `alone` has a new process in place of an idle one, and it ends with the job.
        That is slower, but the memory that different jobs leave behind can't then add up.
        """
        call = self._call_alone if alone else self._call
        return await asyncio.wrap_future(self._threads.submit(call, job, seconds))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in list(self._processes):
            process.kill()
            self._end_if_idle(process)

    def _call(self, job: Callable[[], T], seconds: float) -> T:
        process = self._take_process()
        try:
            return process.call(job, seconds)
        finally:
            timer = threading.Timer(IDLE_SECONDS, self._end_if_idle, [process])
            timer.daemon = True
            self._idle[process] = timer
            timer.start()

    def _call_alone(self, job: Callable[[], T], seconds: float) -> T:
        for idle in list(self._idle):
            self._end_if_idle(idle)
        process = self._take_process()
        try:
            return process.call(job, seconds)
        finally:
            self._end(process)

    def _take_process(self) -> WorkerProcess:
        """Starts one only when none is idle, since each costs tens of megabytes."""
        with suppress(KeyError):
            while True:
                process, timer = self._idle.popitem()
                timer.cancel()
                if process.is_alive:
                    return process
                self._end(process)
        self._processes.add(process := WorkerProcess(self._niceness))
        return process

    def _end_if_idle(self, process: WorkerProcess) -> None:
        # Whichever thread takes it out of `_idle` has it, so a job never gets one that is ending.
        if timer := self._idle.pop(process, None):
            timer.cancel()
            self._end(process)

    def _end(self, process: WorkerProcess) -> None:
        process.close()
        self._processes.discard(process)
