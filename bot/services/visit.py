"""What every service is given: who is acting, when, and what to work with."""

from datetime import date
from typing import NamedTuple

from bot.jobs.workers import Workers
from db.engine.database import Database
from db.games import Moment
from db.players import Player
from hanoi.contests.periods import day_of


class Visit(NamedTuple):
    player: Player
    moment: Moment
    database: Database
    workers: Workers

    @property
    def user_id(self) -> int:
        return self.player.user_id

    @property
    def guild_id(self) -> int:
        return self.player.guild_id

    @property
    def now(self) -> int:
        """When the player acted, so that time spent queueing never counts against them."""
        return self.moment.at

    @property
    def today(self) -> date:
        return day_of(self.now)
