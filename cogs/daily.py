"""/hanoi daily: one scramble a day, the same for everyone."""

from dataclasses import dataclass
from datetime import date, timedelta

from discord import ButtonStyle, app_commands

from bot import clock, replies
from bot.actions import Action
from bot.cards import GREEN, GREY, Button, Card, name_of, timestamp
from bot.feature import Feature
from bot.interactions import Interaction, moment_of, player_of
from bot.solving import solution_of
from cogs.play.free import resume
from cogs.play.modes import Ending, Mode
from cogs.play.ownership import own_game
from cogs.play.turns import send_game
from cogs.review import review_of
from db import dailies, scores
from db.dailies import Daily
from db.games import Kind, SavedGame, Status
from hanoi import periods, scrambles
from hanoi.wording import counted

_SQUARES_PER_ROW, _MOST_SQUARES = 10, 80


def _day(saved: SavedGame) -> date:
    assert saved.day
    return saved.day


def _name(day: date) -> str:
    return f"Daily #{scrambles.daily_number(day)}"


def _next_daily() -> str:
    midnight = periods.start_of(clock.today()) + periods.DAY
    return f"The next daily comes at {timestamp(midnight, 't')}."


async def _streak(interaction: Interaction, saved: SavedGame) -> str:
    if not saved.won_unaided:
        return "Streak: 0 days"
    days = await dailies.streak(interaction.client.database, saved.user_id, _day(saved))
    return f"🔥 Streak: {counted(days, 'day')}"


class DailyPlay(Mode, kinds=(Kind.DAILY,)):
    def title(self, interaction: Interaction, saved: SavedGame) -> str:
        return f"{_name(_day(saved))} · {saved.game.puzzle.title}"

    def footnote(self, interaction: Interaction, saved: SavedGame) -> str:
        terms = "One attempt: Restart keeps the count, and a hint makes it unranked."
        return (
            f"{'Unranked: a hint was used.' if saved.game.last.hinted else terms} {_next_daily()}"
        )

    async def ending(self, interaction: Interaction, saved: SavedGame) -> Ending:
        database = interaction.client.database
        board = scores.Board(player_of(interaction).guild_id, scores.DAILY, _day(saved).isoformat())
        lines = []
        if entry := await scores.entry_of(database, board, saved.user_id):
            points = counted(dailies.season_points(saved), "season point")
            lines.append(
                f"Rank: {entry.rank:,} of {await scores.size(database, board):,} · {points}"
            )
        lines.append(await _streak(interaction, saved))
        lines.append(f"-# {'Unranked: a hint was used. ' * saved.game.last.hinted}{_next_daily()}")
        return Ending(lines, [Button("Share", Share(saved.id), ButtonStyle.primary)])


@dataclass(frozen=True)
class Share(Action, name="share"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        saved = await own_game(interaction, self.game_id)
        judgements = (await review_of(interaction, saved)).judgements
        squares = ["🟩" if each.got_closer else "⬜" for each in judgements[:_MOST_SQUARES]]
        rows = [
            "".join(squares[start : start + _SQUARES_PER_ROW])
            for start in range(0, len(squares), _SQUARES_PER_ROW)
        ]
        moves, won = counted(len(judgements), "move"), saved.status is Status.WON
        outcome = f"solved it in **{moves}**" if won else f"stopped after **{moves}**"
        helped = ", with a hint" if saved.game.last.hinted else ""
        card = Card(
            f"### Hanoi {_name(_day(saved))}",
            f"{name_of(interaction.user.display_name)} {outcome}{helped}.",
            f"Par: {saved.par} · {await _streak(interaction, saved)}",
            *rows,
            f"and {len(judgements) - len(squares):,} more"
            if len(judgements) > len(squares)
            else None,
            "-# 🟩 got closer, ⬜ didn't. Play it with `/hanoi daily`.",
            accent=GREEN if won else GREY,
        )
        await replies.send(interaction, card)


@dataclass(frozen=True)
class FinishEarlier(Action, name="resume"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        await resume(interaction, await own_game(interaction, self.game_id))


class DailyPuzzle(Feature):
    @app_commands.command(description="Today's puzzle, the same for everyone")
    async def daily(self, interaction: Interaction) -> None:
        database, today = self.bot.database, clock.today()
        daily = await dailies.load(database, today) or await self._deal(interaction, today)
        player, moment = player_of(interaction), moment_of(interaction)
        await send_game(interaction, await dailies.open_attempt(database, player, moment, daily))

        yesterday = today - timedelta(days=1)
        earlier = await dailies.attempt(database, player.user_id, yesterday, clock.now())
        if earlier and earlier.status is Status.PLAYING:
            closes = timestamp(dailies.closes_at(yesterday))
            reminder = Card(
                f"Your {_name(yesterday)} is unfinished, and closes {closes}.",
                [Button("Finish it", FinishEarlier(earlier.id))],
            )
            await replies.send(interaction, reminder, private=True)

    async def _deal(self, interaction: Interaction, day: date) -> Daily:
        dealing = self.bot.workers.quick.submit(scrambles.daily, day)
        puzzle = await replies.in_time(interaction, dealing, private=True)
        par = (await solution_of(interaction, puzzle)).length
        return await dailies.deal(self.bot.database, Daily(day, puzzle, par))


setup = DailyPuzzle.setup
