"""A bot in a process of its own, pointed at the loopback server."""

import asyncio
import os
import re
import signal
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from bot.host.settings import Settings
from tests.loopback.server import TOKEN

_ROOT = Path(__file__).parents[2]


async def until(condition, seconds=60, interval=0.01):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(interval)


def has_ended(process):
    """A zombie counts, as in a container there may be nothing to reap an orphan."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Process:
    def __init__(self, process, log):
        self._process, self._log, self.pid = process, log, process.pid

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    @property
    def has_ended(self):
        return self._process.returncode is not None

    async def commands_settled(self):
        """Waits for the sync, which runs in the background and may end after “Ready”."""
        await until(lambda: re.search("Synced the commands|commands are up to date", self.output))

    def signal(self, number):
        """To the whole group, as a terminal and systemd do."""
        os.killpg(self.pid, number)

    async def exit_code(self):
        return await asyncio.wait_for(self._process.wait(), 60)


@asynccontextmanager
async def launched(discord, folder, *arguments, module="bot", **settings):
    inherited = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
    log = Path(folder, f"{len(list(Path(folder).glob('*.log')))}.log")
    with log.open("w") as file:
        process = await asyncio.create_subprocess_exec(
            *(
                sys.executable,
                "-m",
                "tests.loopback.launcher",
                str(discord.port),
                module,
                *arguments,
            ),
            cwd=folder,
            env={**inherited, "PYTHONPATH": str(_ROOT), "DISCORD_TOKEN": TOKEN, **settings},
            stdout=file,
            stderr=file,
            start_new_session=True,
        )
    try:
        yield Process(process, log)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.wait()


@asynccontextmanager
async def running(discord, folder, **options):
    """`hanoi-bot run`, once it has connected."""
    before = set(discord.sockets.values())
    async with launched(discord, folder, "run", **options) as process:
        await until(lambda: process.has_ended or set(discord.sockets.values()) - before)
        assert not process.has_ended, process.output
        yield process
