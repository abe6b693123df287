"""One worker process, and the blocking calls that a thread makes to drive it."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

T = TypeVar("T")

_PR_SET_PDEATHSIG = 1


class WorkerLost(Exception):
    def __init__(self, *, overdue: bool) -> None:
        self.overdue = overdue


class WorkerProcess:
    def __init__(self, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, niceness), daemon=True)
        self._process.start()
        theirs.close()

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    def call(self, job: Callable[[], T], seconds: float) -> T:
        """Raises what the job raised, or `WorkerLost` if the process died or had to be killed."""
        # Killing is the only way to stop a job that is stuck in C, and it also ends our wait.
        deadline = threading.Timer(seconds, self.kill)
        deadline.start()
        try:
            self._pipe.send(job)
            result: T
            result, error = self._pipe.recv()
        except (EOFError, OSError):
            overdue = deadline.finished.wait(0.1)
            self.kill()
            self._process.join()
            raise WorkerLost(overdue=overdue) from None
        finally:
            deadline.cancel()
        if error:
            raise error
        return result

    def kill(self) -> None:
        self._process.kill()


def _serve(pipe: Connection, niceness: int) -> None:
    # Signals reach the whole process group, and the bot needs its workers while it winds down.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux":  # the kernel ends it with the bot, even in the middle of a job
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    with suppress(EOFError, BrokenPipeError):  # the bot has gone
        while True:
            job = pipe.recv()
            outcome: tuple[object, Exception | None]
            try:
                outcome = job(), None
            except Exception as error:
                error.add_note(traceback.format_exc())  # a traceback doesn't survive pickling
                outcome = None, error
            pipe.send(outcome)
            del job, outcome
