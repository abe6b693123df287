"""/hanoi daily: one puzzle a day, the same for everyone."""

from dataclasses import dataclass
from datetime import date

from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot import replies
from bot.actions import Action
from bot.cards import GREEN, GREY, Button, Card, play_time, timestamp
from bot.deferral import PRIVATE
from bot.feature import Feature, Topic
from bot.interactions import Interaction, visit_of
from bot.services import daily as daily_service
from bot.services.games import reviews, saved_games
from bot.services.visit import Visit
from bot.shortcuts import shortcut
from cogs.leaderboard.pages import BoardPages, ShowBoard
from cogs.play.briefing import briefing_card
from cogs.play.modes import Ending, Mode
from cogs.play.sharing import outcome_line, post_once
from cogs.play.turns import Resume, game_card, send_game
from db import leaderboard as leaderboard_store
from db.games import SavedGame
from db.leaderboard import DAILY, Board
from hanoi.contests import daily as daily_plan
from hanoi.contests import periods
from hanoi.contests.scoring import season_points
from hanoi.play.game import Status
from hanoi.play.kinds import Kind
from hanoi.wording import counted

_SQUARES_PER_ROW, _MOST_SQUARES = 10, 80


def _day(saved: SavedGame) -> date:
    assert saved.day
    return saved.day


def _name(saved: SavedGame) -> str:
    return f"Daily #{daily_plan.daily_number(_day(saved))}"


def _next_daily(visit: Visit) -> str:
    midnight = periods.start_of(visit.today) + periods.DAY
    return f"The next daily comes at {timestamp(midnight, 't')}."


async def _streak(visit: Visit) -> str:
    days = await daily_service.streak(visit.database, visit.user_id, visit.now)
    return f"🔥 Streak: {counted(days, 'day')}" if days else "Streak: 0 days"


class DailyPlay(Mode, kinds=(Kind.DAILY,)):
    price_of_a_hint = "Today's result will then be unranked, and add nothing to your streak."

    def name(self, saved: SavedGame) -> str:
        return _name(saved)

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        if saved.game.last.hinted:
            return f"Unranked: a hint was used. {_next_daily(visit)}"
        terms = "One attempt: Restart keeps the count, and a hint makes it unranked."
        return f"{terms} {_next_daily(visit)}"

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        board = Board(visit.guild_id, DAILY, _day(saved).isoformat())
        lines = []
        if entry := await leaderboard_store.entry_of(visit.database, board, saved.user_id):
            points = counted(season_points(saved.game.last.moves, saved.par), "season point")
            players = await leaderboard_store.size(visit.database, board)
            lines.append(f"Rank: {entry.rank:,} of {players:,} · {points}")
        lines.append(await _streak(visit))
        lines.append(
            f"-# {'Unranked: a hint was used. ' * saved.game.last.hinted}{_next_daily(visit)}"
        )
        buttons = [
            Button("Share", Share(saved.id), ButtonStyle.primary),
            shortcut("Train", "train"),
        ]
        if visit.player.ranked:
            pages = BoardPages(DAILY, periods.ALL_TIME, _day(saved).toordinal())
            buttons.insert(1, Button("Leaderboard", ShowBoard(pages)))
        return Ending(lines, buttons)


class PastDaily(Mode, kinds=(Kind.PAST_DAILY,)):
    def name(self, saved: SavedGame) -> str:
        return f"Daily #{saved.daily_number} (practice)"

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        return "Unranked: this daily has closed."

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        buttons = [shortcut("Train", "train")]
        if earlier := (saved.daily_number or 1) - 1:
            buttons.insert(
                0, shortcut("The day before", "daily", f"number={earlier}", leading=True)
            )
        return Ending([f"-# {self.footnote(visit, saved)}"], buttons)


@dataclass(frozen=True)
class Share(Action, name="share"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        saved = await saved_games.own(visit, self.game_id)
        await post_once(interaction, saved, await _shared_card(visit, saved))


async def _shared_card(visit: Visit, saved: SavedGame) -> Card:
    judgements = (await reviews.review_of(visit, saved)).review.judgements
    squares = ["⬜" if each.is_wasted else "🟩" for each in judgements[:_MOST_SQUARES]]
    rows = [
        "".join(squares[start : start + _SQUARES_PER_ROW])
        for start in range(0, len(squares), _SQUARES_PER_ROW)
    ]
    won, unshown = saved.status is Status.WON, len(judgements) - len(squares)
    return Card(
        f"### Hanoi {_name(saved)}",
        outcome_line(visit.player.name, saved),
        f"Par: {saved.par}" + f" · Time: {play_time(saved.time_ms)}" * saved.won_unaided,
        await _streak(visit),
        *rows,
        f"and {unshown:,} more" if unshown else None,
        "-# 🟩 counted, ⬜ was wasted.",
        [shortcut("Play", "daily", leading=True)],
        accent=GREEN if won else GREY,
    )


def _unfinished_line(unfinished: SavedGame) -> str:
    return (
        f"Your {_name(unfinished)} is unfinished, and closes {timestamp(unfinished.deadline or 0)}."
    )


async def _send_today(interaction: Interaction) -> None:
    """Opens today's game, unless there is something to read or choose before its clock starts."""
    visit = visit_of(interaction)
    number = daily_plan.daily_number(visit.today)
    begun, unfinished = await daily_service.attempts_open_to(visit)
    if unfinished and not begun:
        choice = Card(
            f"### Daily #{number}",
            _unfinished_line(unfinished),
            "Finish that first, or start today's? Today's clock hasn't started.",
            [
                Button("Finish it", Resume(unfinished.id), ButtonStyle.primary),
                Button("Start today's", BeginDaily(number, has_seen_the_rules=False)),
            ],
        )
        await replies.send(interaction, choice, private=True)
    elif not begun and (briefing := await _briefing(visit)):
        await replies.send(interaction, briefing, private=True)
    else:
        await send_game(interaction, await daily_service.open_attempt(visit, begun))
        if unfinished:
            finish = Button("Finish it", Resume(unfinished.id))
            await replies.send(
                interaction, Card(_unfinished_line(unfinished), [finish]), private=True
            )


async def _briefing(visit: Visit) -> Card | None:
    if not (rules := await daily_service.unmet_rules(visit)):
        return None
    number = daily_plan.daily_number(visit.today)
    play = Button("Play", BeginDaily(number), ButtonStyle.success)
    return briefing_card(f"Daily #{number}", rules, play)


@dataclass(frozen=True)
class BeginDaily(Action, name="begin-daily"):
    number: int
    has_seen_the_rules: bool = True

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        if self.number != daily_plan.daily_number(visit.today):  # the card is from another day
            await _send_today(interaction)
        elif not self.has_seen_the_rules and (briefing := await _briefing(visit)):
            await replies.edit(interaction, briefing)
        else:
            begun, _ = await daily_service.attempts_open_to(visit)
            saved = await daily_service.open_attempt(visit, begun)
            await replies.edit(interaction, await game_card(visit, saved))


class DailyPuzzle(Feature):
    topic = Topic.PLAY

    @app_commands.command(description="Today's puzzle, the same for everyone", extras=PRIVATE)
    @app_commands.describe(number="Play a past daily instead, unranked")
    async def daily(self, interaction: Interaction, number: Range[int, 1] | None = None) -> None:
        visit = visit_of(interaction)
        if number and number != daily_plan.daily_number(visit.today):
            await send_game(interaction, await daily_service.open_past(visit, number))
        else:
            await _send_today(interaction)


setup = DailyPuzzle.setup
