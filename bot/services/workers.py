"""Slow work, in other processes: a thread would hold the GIL against everyone's moves."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from cachetools import LRUCache

from hanoi import HanoiError, Puzzle, Solution

P = ParamSpec("P")
T = TypeVar("T")


class Lane:
    """One process, started when first needed, with a queue of limited length."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._jobs: set[object] = set()
        self._pool: ProcessPoolExecutor | None = None

    def submit(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """Refuses at once when the queue is full, so that the refusal can still be private."""
        if len(self._jobs) >= self._capacity:
            raise HanoiError("I'm busy with other people's requests. Please try again in a moment.")
        loop, call = asyncio.get_running_loop(), partial(job, *args, **kwargs)
        try:
            future = loop.run_in_executor(self._running_pool(), call)
        except BrokenExecutor:  # its process was killed
            self.close()
            future = loop.run_in_executor(self._running_pool(), call)
        self._jobs.add(future)
        future.add_done_callback(self._jobs.discard)
        return future

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def _running_pool(self) -> ProcessPoolExecutor:
        if not self._pool:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
        return self._pool


class Workers:
    def __init__(self) -> None:
        # Apart, so that a hint never queues behind an animation.
        self.quick = Lane(capacity=100)
        self.heavy = Lane(capacity=4)
        self.solutions: LRUCache[Puzzle, Solution] = LRUCache(256)
        self.animations: LRUCache[object, bytes] = LRUCache(8_000_000, getsizeof=len)

    def close(self) -> None:
        self.quick.close()
        self.heavy.close()


def _settle_in() -> None:
    # Signals reach the whole process group, and the bot needs its workers while it winds down.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
