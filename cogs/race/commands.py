"""/hanoi race, and the board of races won."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.cards import Part, bold, dotted
from bot.feature import Door, Feature, Topic
from bot.interactions import Interaction, visit_of
from bot.options import rules_from_options, rules_options
from bot.visit import Visit
from bot.widgets.boards import Leaderboard
from bot.widgets.shortcuts import shortcut
from cogs.race import service, store
from cogs.race.buttons import check_others_will_see, post_race
from cogs.race.rules import RACES, Phase
from db import erasures, scores
from db.engine.database import Transaction
from db.erasures import KEPT_DAYS
from db.scores import Board, BoardEntry
from hanoi import HanoiError, periods
from hanoi.language.text import tr, trn


class RaceBoard(Leaderboard):
    key, order, command = RACES, 50, "/hanoi race"
    title, ranking = tr("Races"), tr("Most races won.")

    def result(self, entry: BoardEntry) -> str:
        return bold(trn("{n} win", "{n} wins", entry.score))

    async def refresh(self, visit: Visit) -> None:
        for race_id in await store.may_be_over(visit.database, visit.guild_id, visit.now):
            await service.current(visit.database, race_id, visit.now)


class Races(Feature):
    topic = Topic.COMPETE
    order = 50
    door = Door(shortcut(tr("Race"), "race"), tr("**Race**: one puzzle, against friends."))
    boards = (RaceBoard(),)
    stats_order = 20

    async def stats_section(self, visit: Visit, user_id: int) -> list[Part]:
        board = Board(visit.guild_id, RACES, periods.ALL_TIME)
        if not (entry := await scores.entry_of(visit.database, board, user_id)):
            return []
        return [
            dotted(
                trn("Races: {n} win", "Races: {n} wins", entry.score),
                tr("rank {rank}", rank=entry.rank),
            )
        ]

    async def before_forgetting(self, transaction: Transaction, user_id: int, now: int) -> None:
        await store.before_forgetting(transaction, user_id)

    async def delete_old(self, now: int) -> None:
        await erasures.delete_older(self.bot.database, RACES, "deadline", KEPT_DAYS, now)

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
        race = None if discs or opponent or variant else await service.awaiting(visit)
        if not race:
            opponent_id = opponent.id if opponent else None
            race = await service.open_lobby(visit, variant, discs, opponent_id)
        await post_race(interaction, race, invite=race.phase is Phase.LOBBY)


setup = Races.setup
