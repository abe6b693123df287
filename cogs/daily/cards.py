"""The daily's kinds of game, and its shared result."""

from dataclasses import dataclass
from datetime import date

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import GREEN, GREY, Button, Card, dotted, play_time, timestamp
from bot.games import reviews, saved_games
from bot.games.buttons import send_game
from bot.games.kinds import Ending, Kind
from bot.games.sharing import outcome_line, post_once
from bot.interactions import Interaction, visit_of
from bot.visit import Visit
from bot.widgets.shortcuts import shortcut
from cogs.daily import days, service, store
from cogs.daily.days import ONE_DAY
from cogs.daily.opening import OpenDaily, name_of_daily, todays_button
from cogs.daily.rules import DAILY, PAST_DAILY, WARM_UP, daily_number, number_shown, season_points
from cogs.daily.service import DailyRecord
from cogs.daily.store import DayOutcome
from cogs.leaderboard.cards import BoardPages, ShowBoard
from db import scores
from db.engine.database import Row, Transaction
from db.games import SavedGame
from db.players import Player, servers_of
from db.puzzles import puzzle_columns
from db.scores import Board
from hanoi import Rules, periods
from hanoi.language.text import tr, trn
from hanoi.play.game import Status
from hanoi.rules import VARIANTS

_SQUARES_PER_ROW, _MOST_SQUARES = 10, 80


def _day(saved: SavedGame) -> date:
    assert saved.day
    return saved.day


def _streak_line(length: int) -> str:
    return (
        trn("🔥 Streak: {n} day", "🔥 Streak: {n} days", length)
        if length
        else trn("Streak: {n} day", "Streak: {n} days", 0)
    )


async def _what_is_next(visit: Visit, record: DailyRecord) -> tuple[str, Button | None]:
    """A daily that is waiting for them here, or else when the next one that they can play comes."""
    calendar = await service.calendar_for(visit, record.calendars)
    today = calendar.today(visit.now)
    for day in reversed(calendar.open_days(visit.now)):
        if day <= today and record.outcomes.get(day) in (None, DayOutcome.UNDECIDED):
            earlier = Button(name_of_daily(day), OpenDaily(daily_number(day)), ButtonStyle.success)
            waiting = tr("Daily #{number} is waiting for you.", number=number_shown(day))
            return waiting, todays_button() if day == today else earlier
    day = today + ONE_DAY
    while day in record.outcomes:  # they had it early, in a server further east
        day += ONE_DAY
    when = timestamp(calendar.starts(day), "t" if day == today + ONE_DAY else "f")
    return "-# " + tr("The next daily comes at {when}.", when=when), None


class DailyGame(Kind, key=DAILY):
    order = 40
    everywhere = restart_keeps_count = True
    spoiler_refusal = tr("That could give away the daily puzzle.")
    price_of_a_hint = tr("Today's result will then be unranked, and add nothing to your streak.")

    async def count(
        self, transaction: Transaction, ended: SavedGame, player: Player | None
    ) -> None:
        if ended.won_unaided:
            await service.put_on_the_boards(
                transaction, ended, await servers_of(transaction, ended.user_id)
            )

    async def count_here_too(self, transaction: Transaction, visit: Visit, since: int) -> None:
        today = (await store.calendar_of(transaction, visit.guild_id)).today(visit.now)
        season = await store.attempts(transaction, visit.user_id, today.replace(day=1), visit.now)
        for saved in season.values():
            if saved.won_unaided and (saved.ended_at or 0) > since:
                await service.put_on_the_boards(transaction, saved, [visit.guild_id])

    async def secrets(self, visit: Visit, rules: Rules) -> list[Row]:
        live = await store.between(visit.database, days.first_live(visit.now), date.max)
        return [puzzle_columns(each.puzzle) for each in live if each.puzzle.rules is rules]

    def way_to(self, contest_id: int) -> list[Button]:
        return [shortcut(tr("Daily"), "daily", leading=True)]

    def is_live(self, visit: Visit, ended: SavedGame) -> bool:
        return visit.now < days.closes_at(_day(ended))

    def counted(self, games: int) -> str:
        return trn("{n} daily puzzle", "{n} daily puzzles", games)

    def name(self, saved: SavedGame) -> str:
        return name_of_daily(_day(saved))

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        terms = tr("One attempt: Restart keeps the count, and a hint makes it unranked.")
        # Translators: {when} is like "in 30 hours".
        closes = tr("Your attempt closes {when}.", when=timestamp(saved.deadline or 0))
        return (
            (tr("Unranked: a hint was used.") if saved.game.last.hinted else terms) + " " + closes
        )

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        board = Board(visit.guild_id, DAILY, _day(saved).isoformat())
        lines: list[str] = []
        if entry := await scores.entry_of(visit.database, board, saved.user_id):
            points = trn(
                "{n} season point",
                "{n} season points",
                season_points(saved.game.last.moves, saved.par),
            )
            players = await scores.size(visit.database, board)
            lines.append(
                dotted(tr("Rank: {rank} of {players}", rank=entry.rank, players=players), points)
            )
        record = await service.record_of(visit.database, visit.user_id, visit.now)
        lines.append(_streak_line(record.streak(visit.now)))
        if saved.game.last.hinted:
            lines.append("-# " + tr("Unranked: a hint was used."))
        what_is_next, waiting = await _what_is_next(visit, record)
        lines.append(what_is_next)
        buttons = [
            Button(tr("Share"), Share(saved.id), ButtonStyle.primary),
            waiting or shortcut(tr("Train"), "train"),
        ]
        if visit.player.ranked:
            pages = BoardPages(DAILY, periods.ALL_TIME, _day(saved).toordinal())
            buttons.insert(1, Button(tr("Leaderboard"), ShowBoard(pages)))
        return Ending(lines, buttons)


class PastDaily(Kind, key=PAST_DAILY):
    order = 50
    everywhere = True

    def counted(self, games: int) -> str:
        return trn("{n} past daily puzzle", "{n} past daily puzzles", games)

    def name(self, saved: SavedGame) -> str:
        return tr("Daily #{number} (practice)", number=str(service.practised_number(saved)))

    def footnote(self, visit: Visit, saved: SavedGame) -> str:
        return tr("Unranked: this daily has closed.")

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        buttons = [shortcut(tr("Train"), "train")]
        if earlier := service.practised_number(saved) - 1:
            buttons.insert(
                0, shortcut(tr("The day before"), "daily", f"number={earlier}", leading=True)
            )
        return Ending(["-# " + self.footnote(visit, saved)], buttons)


class DailyWarmUp(Kind, key=WARM_UP):
    order = 55
    everywhere = True

    def counted(self, games: int) -> str:
        return trn("{n} warm-up for the daily", "{n} warm-ups for the daily", games)

    def name(self, saved: SavedGame) -> str:
        return tr("Warm-up")

    def opening(self, saved: SavedGame) -> str:
        # In full, as the daily explains no rules that a player has met.
        return saved.game.puzzle.rules.in_full + " " + tr("This one is unranked.")

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        again = Button(tr("Warm up again"), WarmUp(saved.game.puzzle.rules.key))
        return Ending([], [todays_button(), again])


@dataclass(frozen=True)
class WarmUp(Action, name="warm-up-daily"):
    rules: str

    async def run(self, interaction: Interaction) -> None:
        saved = await service.warm_up(visit_of(interaction), VARIANTS[self.rules])
        await send_game(interaction, saved)


@dataclass(frozen=True)
class Share(Action, name="share"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        saved = await saved_games.own(visit, self.game_id)
        await post_once(interaction, saved, await _shared_card(visit, saved))


async def _shared_card(visit: Visit, saved: SavedGame) -> Card:
    is_wasted = (await reviews.review_of(visit, saved)).review.is_wasted
    squares = ["⬜" if each else "🟩" for each in is_wasted[:_MOST_SQUARES]]
    rows = [
        "".join(squares[start : start + _SQUARES_PER_ROW])
        for start in range(0, len(squares), _SQUARES_PER_ROW)
    ]
    won, unshown = saved.status is Status.WON, len(is_wasted) - len(squares)
    return Card(
        "### " + tr("Hanoi Daily #{number}", number=number_shown(_day(saved))),
        outcome_line(visit.player.name, saved),
        dotted(
            tr("Par: {par}", par=saved.par),
            tr("Time: {time}", time=play_time(saved.time_ms)) if saved.won_unaided else None,
        ),
        _streak_line(await service.streak(visit.database, visit.user_id, visit.now)),
        *rows,
        trn("and {n} more", "and {n} more", unshown) if unshown else None,
        "-# " + tr("🟩 counted, ⬜ was wasted."),
        [Button(tr("Play"), OpenDaily(daily_number(_day(saved))), ButtonStyle.primary)],
        accent=GREEN if won else GREY,
    )
