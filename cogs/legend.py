"""/hanoi legend and /hanoi count: the priests' 64 discs, and 2^n - 1."""

from datetime import UTC, datetime
from fractions import Fraction

from discord import app_commands
from discord.app_commands import Range

from bot import clock, replies
from bot.cards import GOLD, Card, board
from bot.feature import Feature, Topic
from bot.interactions import Interaction
from hanoi.learn import legend
from hanoi.learn.counting import MAX_COUNTED, is_mersenne_prime, smallest_factor, tower_moves
from hanoi.notation.dates import parse_date, spoken
from hanoi.wording import YEAR, counted, duration

_TOWER = legend.TOWER_OF_BRAHMA


def _story() -> str:
    moves = tower_moves(_TOWER.discs)
    return (
        f"In a temple at Benares stand three diamond needles, where Brahma set {_TOWER.discs} "
        "golden discs. Day and night the priests move them, one at a time and never a larger on a "
        "smaller. When the tower stands on another needle, the world will end. Another telling "
        "gives the task to monks in Vietnam. Neither is ancient: the tale came with Édouard "
        f"Lucas's toy in {legend.PUBLISHED.year}.\n\n"
        f"There is no hurry. **{moves:,} moves**, at one a second, take "
        f"**{moves // (1000 * YEAR):,} millennia**."
    )


def _what_comes_next(state: legend.PriestsProgress) -> list[str]:
    if not state.move:
        return ["The last move has been made. By rights, the world has ended."]
    lines = [f"They are making move {state.made + 1:,}, {state.move}."]
    if state.next_disc:
        lines.append(
            f"Disc {state.next_disc} first moves in {duration(state.seconds_to_next_disc)}."
        )
    return [*lines, f"The world has {duration(state.seconds_to_end)} left."]


def _primality(discs: int) -> str:
    if is_mersenne_prime(discs):
        return "It is a **Mersenne prime**."
    if discs == 1:
        return "It is not a Mersenne prime: 1 isn't prime."
    if (factor := smallest_factor(discs)) == discs:
        return f"It is not a Mersenne prime, even though {discs} is prime."
    return (
        f"It is not a Mersenne prime: {factor} divides {discs:,}, "
        f"so 2^{factor}−1 = {tower_moves(factor):,} divides it."
    )


class Legend(Feature):
    topic = Topic.LEARN

    @app_commands.command(description="The 64 golden discs, as they stand now")
    @app_commands.describe(
        since="The year or date when they began (1883 by default)",
        speed="Moves a second (1 by default)",
    )
    async def legend(
        self,
        interaction: Interaction,
        since: Range[str, 1, 40] | None = None,
        speed: Range[float, 0.000001, 1e15] = 1.0,
    ) -> None:
        began = parse_date(since, clock.today()) if since else legend.PUBLISHED
        now = datetime.fromtimestamp(clock.now() / 1000, UTC)
        state = legend.progress(began, now, Fraction(str(speed)))
        pace = f"{speed:,.6f}".rstrip("0").rstrip(".") + (" move" if speed == 1 else " moves")
        card = Card(
            "## The Tower of Brahma",
            _story(),
            f"\nHad they begun on {spoken(began)}, at {pace} a second, it would stand like this:",
            board(_TOWER.rules, state.position, moved=state.move.disc if state.move else None),
            *_what_comes_next(state),
            "-# A year here is 365.25 days.",
            accent=GOLD,
        )
        await replies.send(interaction, card)

    @app_commands.command(description="2^n − 1 exactly, and how long it takes")
    @app_commands.describe(discs="How many discs, from 1 to 1,000")
    async def count(self, interaction: Interaction, discs: Range[int, 1, MAX_COUNTED]) -> None:
        moves = tower_moves(discs)
        card = Card(
            f"## {counted(discs, 'disc')}",
            f"2^{discs}−1 = **{counted(moves, 'move')}**",
            f"At one move a second, that takes {duration(moves)}.",
            _primality(discs),
            "\nOne more disc doubles the count and adds one:",
            *(f"- {counted(n, 'disc')}: {tower_moves(n):,}" for n in (discs - 1, discs, discs + 1)),
        )
        await replies.send(interaction, card)


setup = Legend.setup
