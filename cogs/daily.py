"""/hanoi daily: one puzzle a day, the same for everyone."""

from dataclasses import dataclass
from datetime import date

from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot import replies
from bot.actions import Action
from bot.cards import GREEN, GREY, Button, Card, dotted, play_time, timestamp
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
from hanoi.language.text import tr, trn
from hanoi.play.game import Status
from hanoi.play.kinds import Kind

_SQUARES_PER_ROW, _MOST_SQUARES = 10, 80


def _day(saved: SavedGame) -> date:
    assert saved.day
    return saved.day


def _name(saved: SavedGame) -> str:
    return tr("Daily #{number}", number=daily_plan.daily_number(_day(saved)))


def _next_daily(visit: Visit) -> str:
    midnight = periods.start_of(visit.today) + periods.DAY
    return tr("The next daily comes at {when}.", when=timestamp(midnight, "t"))


async def _streak(visit: Visit) -> str:
    days = await daily_service.streak(visit.database, visit.user_id, visit.now)
    return (
        trn("🔥 Streak: {n} day", "🔥 Streak: {n} days", days)
        if days
        else trn("Streak: {n} day", "Streak: {n} days", 0)
    )


class DailyPlay(Mode, kinds=(Kind.DAILY,)):
    price_of_a_hint = tr("Today's result will then be unranked, and add nothing to your streak.")

    def name(self, saved: SavedGame) -> str:
        return _name(saved)

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        if saved.game.last.hinted:
            return tr("Unranked: a hint was used.") + " " + _next_daily(visit)
        terms = tr("One attempt: Restart keeps the count, and a hint makes it unranked.")
        return terms + " " + _next_daily(visit)

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        board = Board(visit.guild_id, DAILY, _day(saved).isoformat())
        lines = []
        if entry := await leaderboard_store.entry_of(visit.database, board, saved.user_id):
            points = trn(
                "{n} season point",
                "{n} season points",
                season_points(saved.game.last.moves, saved.par),
            )
            players = await leaderboard_store.size(visit.database, board)
            lines.append(
                dotted(tr("Rank: {rank} of {players}", rank=entry.rank, players=players), points)
            )
        lines.append(await _streak(visit))
        unranked = tr("Unranked: a hint was used.") + " " if saved.game.last.hinted else ""
        lines.append("-# " + unranked + _next_daily(visit))
        buttons = [
            Button(tr("Share"), Share(saved.id), ButtonStyle.primary),
            shortcut(tr("Train"), "train"),
        ]
        if visit.player.ranked:
            pages = BoardPages(DAILY, periods.ALL_TIME, _day(saved).toordinal())
            buttons.insert(1, Button(tr("Leaderboard"), ShowBoard(pages)))
        return Ending(lines, buttons)


class PastDaily(Mode, kinds=(Kind.PAST_DAILY,)):
    def name(self, saved: SavedGame) -> str:
        return tr("Daily #{number} (practice)", number=saved.daily_number)

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        return tr("Unranked: this daily has closed.")

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        buttons = [shortcut(tr("Train"), "train")]
        if earlier := (saved.daily_number or 1) - 1:
            buttons.insert(
                0, shortcut(tr("The day before"), "daily", f"number={earlier}", leading=True)
            )
        return Ending(["-# " + self.footnote(visit, saved)], buttons)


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
        "### " + tr("Hanoi Daily #{number}", number=daily_plan.daily_number(_day(saved))),
        outcome_line(visit.player.name, saved),
        dotted(
            tr("Par: {par}", par=saved.par),
            tr("Time: {time}", time=play_time(saved.time_ms)) if saved.won_unaided else None,
        ),
        await _streak(visit),
        *rows,
        trn("and {n} more", "and {n} more", unshown) if unshown else None,
        "-# " + tr("🟩 counted, ⬜ was wasted."),
        [shortcut(tr("Play"), "daily", leading=True)],
        accent=GREEN if won else GREY,
    )


def _unfinished_line(unfinished: SavedGame) -> str:
    return tr(
        "Your Daily #{number} is unfinished, and closes {when}.",
        number=daily_plan.daily_number(_day(unfinished)),
        when=timestamp(unfinished.deadline or 0),
    )


async def _send_today(interaction: Interaction) -> None:
    """Opens today's game, unless there is something to read or choose before its clock starts."""
    visit = visit_of(interaction)
    number = daily_plan.daily_number(visit.today)
    begun, unfinished = await daily_service.attempts_open_to(visit)
    if unfinished and not begun:
        choice = Card(
            "### " + tr("Daily #{number}", number=number),
            _unfinished_line(unfinished),
            tr("Finish that first, or start today's? Today's clock hasn't started."),
            [
                Button(tr("Finish it"), Resume(unfinished.id), ButtonStyle.primary),
                Button(tr("Start today's"), BeginDaily(number, has_seen_the_rules=False)),
            ],
        )
        await replies.send(interaction, choice, private=True)
    elif not begun and (briefing := await _briefing(visit)):
        await replies.send(interaction, briefing, private=True)
    else:
        await send_game(interaction, await daily_service.open_attempt(visit, begun))
        if unfinished:
            finish = Button(tr("Finish it"), Resume(unfinished.id))
            await replies.send(
                interaction, Card(_unfinished_line(unfinished), [finish]), private=True
            )


async def _briefing(visit: Visit) -> Card | None:
    if not (rules := await daily_service.unmet_rules(visit)):
        return None
    number = daily_plan.daily_number(visit.today)
    play = Button(tr("Play"), BeginDaily(number), ButtonStyle.success)
    return briefing_card(tr("Daily #{number}", number=number), rules, play)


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
