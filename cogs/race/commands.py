"""/hanoi race."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot import clock
from bot.feature import Feature
from bot.interactions import Interaction, player_of
from cogs.race.buttons import open_lobby, post_card
from db import races
from hanoi import HanoiError

_DEFAULT_DISCS = 4


class Races(Feature):
    @app_commands.command(description="Race others on the same scramble")
    @app_commands.describe(
        discs="How many discs, from 3 to 8 (4 by default)",
        opponent="Challenge one person, instead of opening a lobby",
    )
    async def race(
        self,
        interaction: Interaction,
        discs: Range[int, 3, 8] | None = None,
        opponent: discord.User | None = None,
    ) -> None:
        player = player_of(interaction)
        if interaction.context.dm_channel:
            raise HanoiError("A race needs other people. Open one in a server or a group chat.")
        if opponent and (opponent.bot or opponent.id == player.user_id):
            raise HanoiError("Choose another person as your opponent, not yourself or a bot.")
        if not discs and not opponent:
            # The way back in, for a racer whose card has been deleted or has scrolled away.
            for race in await races.running_for(self.bot.database, player.user_id, clock.now()):
                if race.guild_id == player.guild_id and race.awaits(player.user_id):
                    await post_card(interaction, race)
                    return
        await open_lobby(interaction, discs or _DEFAULT_DISCS, opponent.id if opponent else None)


setup = Races.setup
