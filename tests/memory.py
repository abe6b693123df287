"""What the bot remembers outside its database."""

import sys

from cachetools import Cache

from bot.jobs.memo import Memo


def forget_everything():
    """As a new process would. The simulator reuses its ids, so old results would answer to them."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in ("bot", "cogs"):
            for value in vars(module).values():
                cache = value.results if isinstance(value, Memo) else value
                if isinstance(cache, Cache):
                    cache.clear()
