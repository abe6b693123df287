"""What /metrics reports. No label holds anything about a person or a server."""

import asyncio
import time

from prometheus_client import Counter, Gauge, Histogram

from bot.errors import outcome_of
from bot.interactions import Interaction
from bot.jobs.workers import Workers

_INTERACTIONS = Counter("hanoi_interactions", "Interactions that have ended", ["kind", "outcome"])
_SECONDS = Histogram(
    "hanoi_answer_seconds",
    "From receiving an interaction to being done with it",
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 10, 30),
)
_UNDER_WAY = Gauge("hanoi_interactions_under_way", "Interactions that have yet to end")
_QUEUED = Gauge("hanoi_jobs_queued", "Jobs that are running in a worker, or waiting", ["lane"])
LOOP_LAG = Gauge("hanoi_loop_lag_seconds", "How late the event loop last woke")


def watch(workers: Workers) -> None:
    _QUEUED.labels("quick").set_function(lambda: workers.quick.queued)
    _QUEUED.labels("heavy").set_function(lambda: workers.heavy.queued)


def observe(interaction: Interaction) -> None:
    """Counts the interaction when the current task ends."""
    began = time.monotonic()

    def ended(_: object) -> None:
        _UNDER_WAY.dec()
        _SECONDS.observe(time.monotonic() - began)
        _INTERACTIONS.labels(interaction.type.name, outcome_of(interaction)).inc()

    if task := asyncio.current_task():
        _UNDER_WAY.inc()
        task.add_done_callback(ended)
