"""`hanoi-bot forget`: deletes a person's data as /hanoi data delete does, for one who can't ask."""

from contextlib import closing

from bot import clock, personal_data
from bot.client import HanoiBot
from bot.feature import Feature
from bot.jobs.workers import Workers
from db.engine.opening import opened


async def forget(url: str, user_id: int) -> str:
    """Returns what to tell the host. The bot may be running, and then redraws its cards."""
    with closing(Workers(1)) as workers:
        async with opened(url) as database:
            bot = HanoiBot(database, workers)
            await bot.setup_hook()  # loads the features, and connects to nothing
            is_scrubbed = await personal_data.erase(
                database, Feature.all_of(bot), user_id, clock.now(), patience=5
            )
    if not is_scrubbed:
        return f"Deleted {user_id}. The bot clears the last traces within an hour of running."
    return f"The database now holds nothing about {user_id}. Your own backups still do."
