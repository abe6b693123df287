"""Slow work, in other processes: a thread would hold the GIL against everyone's moves.

Jobs queue in two lanes, quick and heavy, so that a hint doesn't wait behind an animation. Each
person's jobs in a lane run one at a time, so that nobody can keep all of its processes busy.
"""

import logging
import math
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

from bot.jobs.memo import Locks
from bot.jobs.pool import Pool
from bot.jobs.worker_process import WorkerLost
from hanoi import HanoiError
from hanoi.language.text import tr, trn

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

USUAL_PROCESSES = 4


class Busy(HanoiError):
    """A job was refused or cut short because of the load, not because of what was asked."""


class Lane:
    """A queue for a pool: it holds `capacity` jobs, `per_person` from any one person.

    A job is stopped after it has run for `seconds`. A lane that `is_guest` in another's pool hands
    it one job at a time, so that the other's jobs go ahead of its backlog, and each runs in a
    process of its own.
    """

    def __init__(
        self, pool: Pool, *, capacity: int, per_person: int, seconds: float, is_guest: bool = False
    ) -> None:
        self.capacity, self.per_person, self.seconds = capacity, per_person, seconds
        self._pool, self._is_guest = pool, is_guest
        self._jobs: Counter[int] = Counter()
        self._turns = Locks()

    @property
    def queued(self) -> int:
        return self._jobs.total()

    async def run(self, asker_id: int, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The job's result. The job, its arguments and its result must all be picklable."""
        if self._jobs[asker_id] >= self.per_person:
            raise Busy(
                tr("I'm still working on your earlier requests. Try again once they arrive.")
            )
        if self.queued >= self.capacity:
            raise Busy(tr("I'm busy with other people's requests. Please try again in a moment."))
        self._jobs[asker_id] += 1
        try:
            async with self._turns["everyone" if self._is_guest else asker_id]:
                return await self._pool.run(
                    partial(job, *args, **kwargs), self.seconds, alone=self._is_guest
                )
        except WorkerLost as lost:
            log.warning("A worker %s in %s", "ran out of time" if lost.overdue else "died", job)
            if lost.overdue:
                raise Busy(
                    trn(
                        "That took over {n} second, so I stopped it.",
                        "That took over {n} seconds, so I stopped it.",
                        math.ceil(self.seconds),
                    )
                ) from None
            raise Busy(tr("That job was cut off. Please try again.")) from None
        finally:
            self._jobs -= Counter([asker_id])

    def close(self) -> None:
        self._pool.close()


class Workers:
    """The two lanes. Each gets half of the processes, and they share it if there is only one."""

    def __init__(self, processes: int = USUAL_PROCESSES) -> None:
        is_shared = processes == 1
        quick = Pool(processes - processes // 2)
        heavy = quick if is_shared else Pool(processes // 2, niceness=5)
        self.quick = Lane(quick, capacity=2000, per_person=8, seconds=20)
        self.heavy = Lane(heavy, capacity=100, per_person=2, seconds=120, is_guest=is_shared)

    def close(self) -> None:
        self.quick.close()
        self.heavy.close()
