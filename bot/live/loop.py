"""The one loop that sees to whatever `db/due.py` holds."""

import asyncio
import logging
from collections import defaultdict
from typing import ClassVar

from cachetools import TTLCache

from bot import clock
from bot.feature import Feature, every
from bot.interactions import Client
from db import due
from db.due import Due
from db.engine.database import StoreUnavailable
from hanoi import HanoiError

log = logging.getLogger(__name__)
_AT_ONCE = 8  # of each table's subjects, so that slow ones hold up no other kind
_RETRY_MS = 30_000


class Subject:
    """A row that something can fall due for. Subclass this with its `table`."""

    by_table: ClassVar[dict[str, type["Subject"]]] = {}
    table: ClassVar[str]

    def __init_subclass__(cls, *, table: str | None = None) -> None:
        if table:
            cls.table, Subject.by_table[table] = table, cls

    def __init__(self, client: Client, subject_id: int) -> None:
        self.client, self.id, self.database = client, subject_id, client.database

    async def attend(self) -> bool:
        """Do whatever is due. False brings another try. A `HanoiError` says that it is gone."""
        raise NotImplementedError


class DueLoop(Feature):
    def __init__(self, bot: Client) -> None:
        super().__init__(bot)
        self._under_way: dict[int, asyncio.Task[None]] = {}
        self._room = defaultdict[str, asyncio.Semaphore](lambda: asyncio.Semaphore(_AT_ONCE))
        self._resting: TTLCache[int, bool] = TTLCache(100_000, _RETRY_MS, timer=lambda: clock.now())

    async def cog_unload(self) -> None:
        await super().cog_unload()
        for task in self._under_way.values():
            task.cancel()

    @every(seconds=5)
    async def tick(self) -> None:
        await self.on_something_due()

    @Feature.listener()
    async def on_something_due(self) -> None:
        """Starts each subject's work and waits for none. Dispatch this event to hurry it."""
        by_subject = defaultdict[int, list[Due]](list)
        for each in await due.by(self.bot.database, clock.now()):
            if self.bot.serves(each.guild_id):
                by_subject[each.subject_id].append(each)
        for subject_id, rows in by_subject.items():
            if subject_id not in self._under_way and subject_id not in self._resting:
                self._under_way[subject_id] = asyncio.create_task(self._see_to(rows))

    async def _see_to(self, rows: list[Due]) -> None:
        table, subject_id, is_done = rows[0].subjects, rows[0].subject_id, False
        try:
            async with self._room[table]:
                if await self._attend(table, subject_id):
                    for row in rows:
                        await due.clear(self.bot.database, row)
                    is_done = True
        except StoreUnavailable as fault:
            log.warning("%d in %s is put off: %s", subject_id, table, fault)
        except Exception:
            log.exception("%d in %s failed, and will be tried again", subject_id, table)
        finally:
            del self._under_way[subject_id]
            if not is_done:
                self._resting[subject_id] = True

    async def _attend(self, table: str, subject_id: int) -> bool:
        """Nothing is owed to a subject that has been deleted, or whose feature has."""
        subject = Subject.by_table.get(table)
        try:
            return not subject or await subject(self.bot, subject_id).attend()
        except HanoiError:
            return True
