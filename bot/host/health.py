"""Shows that the bot is well: a heartbeat in the database, and /health and /metrics.

No metric's label holds anything about a person or a server.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from typing import Protocol

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, Histogram, generate_latest

from bot import clock
from bot.errors import outcome_of
from bot.host.settings import Settings, SetupError
from bot.interactions import Interaction
from bot.jobs.workers import Workers
from db import processes
from db.engine.database import Database, StoreUnavailable

_PATIENCE_SECONDS = 2  # for the store, and for the event loop
_LONGEST_GLOBAL_LIMIT_SECONDS = 120  # the example in Discord's documents lasts 65

_INTERACTIONS = Counter("hanoi_interactions", "Interactions that have ended", ["kind", "outcome"])
_SECONDS = Histogram(
    "hanoi_answer_seconds",
    "From receiving an interaction to being done with it",
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 10, 30),
)
_UNDER_WAY = Gauge("hanoi_interactions_under_way", "Interactions that have yet to end")
_QUEUED = Gauge("hanoi_jobs_queued", "Jobs that are running in a worker, or waiting", ["lane"])
_LOOP_LAG = Gauge("hanoi_loop_lag_seconds", "How late the event loop last woke")


def watch_workers(workers: Workers) -> None:
    _QUEUED.labels("quick").set_function(lambda: workers.quick.queued)
    _QUEUED.labels("heavy").set_function(lambda: workers.heavy.queued)


def count_interaction(interaction: Interaction) -> None:
    """Counts the interaction when the current task ends."""
    began = time.monotonic()

    def ended(_: object) -> None:
        _UNDER_WAY.dec()
        _SECONDS.observe(time.monotonic() - began)
        _INTERACTIONS.labels(interaction.type.name, outcome_of(interaction)).inc()

    if task := asyncio.current_task():
        _UNDER_WAY.inc()
        task.add_done_callback(ended)


class _Watched(Protocol):
    @property
    def is_connected(self) -> bool: ...

    @property
    def is_globally_limited(self) -> bool: ...


class Health:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.bot: _Watched | None = None
        self._database, self._settings, self._lag = database, settings, 0.0
        self._globally_limited_for = 0.0
        self._shards = ",".join(map(str, settings.shard_ids or [])) or "all"

    @asynccontextmanager
    async def reporting(self) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        if port := self._settings.health_port:
            try:
                await web.TCPSite(runner, self._settings.health_host, port).start()
            except OSError as error:
                raise SetupError(
                    f"Can't serve /health ({error}). Change HEALTH_PORT or HEALTH_HOST."
                ) from None
        tasks = [asyncio.create_task(self._beat()), asyncio.create_task(self._sample_each_second())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await runner.cleanup()
            with suppress(StoreUnavailable, TimeoutError):
                async with asyncio.timeout(1):
                    await processes.stopped(self._database, self._shards)

    async def _beat(self) -> None:
        while True:
            with suppress(StoreUnavailable):
                process = processes.Process(self._shards, version("hanoi-bot"), clock.now())
                await processes.beat(self._database, process)
            await asyncio.sleep(processes.BEAT_SECONDS)

    async def _sample_each_second(self) -> None:
        while True:
            due = time.monotonic() + 1
            await asyncio.sleep(1)
            self._lag = max(0, time.monotonic() - due)
            _LOOP_LAG.set(self._lag)
            is_limited = self.bot and self.bot.is_globally_limited
            self._globally_limited_for = self._globally_limited_for + 1 if is_limited else 0

    async def _health(self, _: web.Request) -> web.Response:
        checks = {
            "gateway": bool(self.bot and self.bot.is_connected),
            "requests": self._globally_limited_for < _LONGEST_GLOBAL_LIMIT_SECONDS,
            "event_loop": self._lag < _PATIENCE_SECONDS,
            "store": False,
        }
        with suppress(StoreUnavailable, TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                # Looks for its own heartbeat, to notice a store that can be read but not written.
                beating = await processes.running(self._database, clock.now())
                checks["store"] = any(each.shards == self._shards for each in beating)
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})
