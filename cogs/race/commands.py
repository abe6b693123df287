"""/hanoi race, its kind of game, and the board of races won."""

from functools import partial

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot import clock
from bot.cards import Button, Part, bold, dotted, timestamp
from bot.feature import Door, Feature, Topic
from bot.games.kinds import Ending, Kind
from bot.interactions import Client, Interaction, visit_of
from bot.options import rules_from_options, rules_options
from bot.visit import Visit
from bot.widgets.boards import Leaderboard
from bot.widgets.shortcuts import shortcut
from cogs.race import own_cards, service, store
from cogs.race.buttons import Press, RaceCard, check_others_will_see, post_race
from cogs.race.cards import end_race_buttons, outcome
from cogs.race.rules import RACE, RACES, Phase
from db import due, erasures, scores
from db.engine.database import Row, Transaction
from db.erasures import KEPT_DAYS
from db.games import SavedGame
from db.players import Player
from db.scores import Board, BoardEntry
from hanoi import HanoiError, Rules, periods
from hanoi.language.text import tr, trn
from hanoi.play.game import Status


class RaceGame(Kind, key=RACE):
    order = 60
    hints, restart_keeps_count, contest_column = False, True, "race_id"
    spoiler_refusal = tr("That could give away a race that is under way.")

    async def count(
        self, transaction: Transaction, ended: SavedGame, player: Player | None
    ) -> None:
        await store.store_result(transaction, ended)
        await due.add(transaction, RACES, ended.contest_id)

    async def secrets(self, visit: Visit, rules: Rules) -> list[Row]:
        return await store.running_puzzles(visit.database, rules, visit.now)

    def way_to(self, contest_id: int) -> list[Button]:
        race = Button(tr("Race"), Press(contest_id, "standings"), ButtonStyle.primary)
        return [race] if contest_id else []

    def counted(self, games: int) -> str:
        return trn("{n} race", "{n} races", games)

    def name(self, saved: SavedGame) -> str:
        return tr("Race")

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        closes = timestamp(saved.deadline or 0)
        # Translators: Restart is a button, the count is of moves, {when} is like "in 9 minutes".
        return tr("No hints, and Restart keeps the count. The race closes {when}.", when=closes)

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        press = partial(Press, saved.contest_id)
        standings = Button(tr("Standings"), press("standings"), ButtonStyle.primary)
        if not await store.load(visit.database, saved.contest_id):
            return Ending([], [standings])
        race = await service.current(visit.database, saved.contest_id, visit.now)
        return Ending([outcome(race)], [standings, *end_race_buttons(race, press, visit.user_id)])

    async def ending_shown(
        self, interaction: Interaction, ended: SavedGame, message_id: int
    ) -> None:
        await own_cards.remember(interaction, ended, message_id)

    async def changed(self, client: Client, saved: SavedGame) -> None:
        has_ended = saved.status is not Status.PLAYING
        if has_ended:  # the last to finish closes the race, whether or not it has a card
            await service.current(client.database, saved.contest_id, clock.now())
        await RaceCard(client, saved.contest_id).update(urgent=has_ended)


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
    door = Door(shortcut(tr("Race"), "race"), tr("**Race**: against your friends."))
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
