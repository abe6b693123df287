"""/hanoi race."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot import clock, redraws
from bot.chores import every
from bot.feature import Feature, Topic
from bot.interactions import Interaction, visit_of
from bot.options import rules_from_options, rules_options
from bot.services import race as race_service
from cogs.race.buttons import check_others_will_see, drawing, post_race
from db import race as race_store
from db.redraws import Subjects
from hanoi import HanoiError
from hanoi.language.text import tr


class Races(Feature):
    topic = Topic.COMPETE

    @app_commands.command(description="Race others on the same short puzzle")
    @app_commands.describe(
        discs="How many discs, from 3 to 8",
        opponent="Challenge one person, instead of opening a lobby",
    )
    @rules_options
    async def race(
        self,
        interaction: Interaction,
        discs: Range[int, 3, 8] | None = None,
        opponent: discord.User | None = None,
        rules: str | None = None,
        pegs: Range[int, 3, 4] | None = None,
    ) -> None:
        visit = visit_of(interaction)
        check_others_will_see(interaction)
        if opponent and (opponent.bot or opponent.id == visit.user_id):
            raise HanoiError(tr("Choose another person as your opponent, not yourself or a bot."))
        variant = rules_from_options(rules, pegs)
        # With no options, a racer whose card was deleted or has scrolled away gets it back.
        race = None if discs or opponent or variant else await race_service.awaiting(visit)
        if not race:
            opponent_id = opponent.id if opponent else None
            race = await race_service.open_lobby(visit, variant, discs, opponent_id)
        await post_race(interaction, race, invite=True)

    @every(seconds=30)
    async def close_what_is_due(self) -> None:
        database, now = self.bot.database, clock.now()
        for race_id, guild_id in (await race_store.due(database, now)).items():
            if self.bot.serves(guild_id):
                await race_service.current(database, race_id, now)
        await redraws.catch_up(self.bot, Subjects.RACES, drawing)

    @Feature.listener()
    async def on_player_erased(self) -> None:
        await redraws.catch_up(self.bot, Subjects.RACES, drawing)


setup = Races.setup
