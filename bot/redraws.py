"""Redraws the live cards that the store says are behind, until each has changed or is gone."""

from collections.abc import Callable

from bot import clock, live
from bot.interactions import Client
from db import redraws
from db.redraws import Subjects


async def catch_up(
    client: Client, subjects: Subjects, drawing: Callable[[Client, int], live.Draw]
) -> None:
    for redraw in await redraws.due(client.database, subjects, clock.now()):
        draw = drawing(client, redraw.subject_id)
        if client.serves(redraw.guild_id) and await live.update(client, redraw.subject_id, draw):
            await redraws.clear(client.database, redraw)
