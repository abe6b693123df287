"""One worker process: the blocking calls that drive it, and the loop that it runs.

Jobs and results travel pickled, over its standard input and output. `multiprocessing` would add a
helper process that never exits, which a small host can't spare.
"""

import ctypes
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TypeVar

T = TypeVar("T")

_PR_SET_PDEATHSIG = 1
# Left to itself, glibc keeps large blocks once they are freed, so one big job would swell the next.
_FREEING = {"MALLOC_MMAP_THRESHOLD_": str(2**20)}


class WorkerLost(Exception):
    """The process ended in the middle of a job: killed at its deadline if `overdue`."""

    def __init__(self, *, overdue: bool) -> None:
        self.overdue = overdue


class WorkerProcess:
    def __init__(self, niceness: int) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(niceness)],
            env=_FREEING | os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},  # our imports
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, job: Callable[[], T], seconds: float) -> T:
        """Raises what the job raised, or `WorkerLost` if the process died or had to be killed."""
        assert self._process.stdin and self._process.stdout
        # Killing is the only way to stop a job that is stuck in C, and it also ends our wait.
        deadline = threading.Timer(seconds, self.kill)
        deadline.start()
        try:
            _send(job, self._process.stdin)
            result: T
            result, error = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            overdue = deadline.finished.wait(0.1)
            self.close()
            raise WorkerLost(overdue=overdue) from None
        finally:
            deadline.cancel()
        if error:
            try:
                raise error
            finally:
                del error  # its traceback holds this frame, and the cycle would keep a large job
        return result

    def kill(self) -> None:
        """Safe from any thread. A call that is under way raises `WorkerLost`."""
        self._process.kill()

    def close(self) -> None:
        """End the process, wait for it, and close its pipes. No call may be under way."""
        with suppress(BrokenPipeError), self._process:
            self.kill()


def _send(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value))  # whole, so that a value that can't be pickled sends nothing
    pipe.flush()


def _serve(niceness: int) -> None:
    # Signals reach the whole process group, and the bot needs its workers while it winds down.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux":  # the kernel ends it with the bot, even in the middle of a job
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    results, sys.stdout = sys.stdout.buffer, sys.stderr  # so that a job may print
    with suppress(EOFError, BrokenPipeError):  # the bot has gone
        while True:
            job = pickle.load(sys.stdin.buffer)
            outcome: tuple[object, Exception | None]
            try:
                outcome = job(), None
            except Exception as error:
                error.add_note(traceback.format_exc())  # a traceback doesn't survive pickling
                outcome = None, error
            _send(outcome, results)
            del job, outcome  # or they would take up memory until the next job


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
