"""/hanoi legend and /hanoi count: the priests' 64 discs, and 2^n - 1."""

from datetime import UTC, date, datetime
from fractions import Fraction

from discord import app_commands
from discord.app_commands import Range

from bot import clock, replies
from bot.cards import GOLD, Card, board, bold, bulleted
from bot.feature import Feature, Topic
from bot.interactions import Interaction, on_private_card
from hanoi.language.formats import (
    YEAR,
    count_of_discs,
    count_of_moves,
    decimal,
    duration,
    long_date,
)
from hanoi.language.text import joined, tr, trn
from hanoi.learn import legend
from hanoi.learn.counting import MAX_COUNTED, is_mersenne_prime, smallest_factor, tower_moves
from hanoi.notation.dates import parse_date

_TOWER = legend.TOWER_OF_BRAHMA


def _story() -> str:
    moves = tower_moves(_TOWER.discs)
    tale = tr(
        "In a temple at Benares stand three diamond needles, where Brahma set 64 "
        "golden discs. Day and night the priests move them, one at a time and never a larger on a "
        "smaller. When the tower stands on another needle, the world will end. Another telling "
        "gives the task to monks in Vietnam. Neither is ancient: the tale came with Édouard "
        "Lucas's toy in {year}.",
        year=str(legend.PUBLISHED.year),
    )
    wait = tr(
        # Translators: the figures are always 18,446,744,073,709,551,615 and 584,542,046.
        "There is no hurry. **{moves} moves**, at one a second, take **{millennia} millennia**.",
        moves=moves,
        millennia=moves // (1000 * YEAR),
    )
    return tale + "\n\n" + wait


def _supposing(began: date, speed: float) -> str:
    blanks = {"date": long_date(began), "speed": decimal(speed)}
    if not speed.is_integer():
        # Translators: {speed} has decimals, such as 0.5.
        return tr(
            "Had they begun on {date}, at {speed} moves a second, it would stand like this:",
            **blanks,
        )
    return trn(
        "Had they begun on {date}, at {n} move a second, it would stand like this:",
        "Had they begun on {date}, at {n} moves a second, it would stand like this:",
        int(speed),
        **blanks,
    )


def _what_comes_next(state: legend.PriestsProgress) -> list[str]:
    if not state.move:
        return [tr("The last move has been made. By rights, the world has ended.")]
    # Translators: {move} is such as "disc 1: A → C".
    lines = [tr("They are making move {number}, {move}.", number=state.made + 1, move=state.move)]
    if state.next_disc:
        lines.append(
            # Translators: {time} is a length of time, such as "3 days 4 hours".
            tr(
                "Disc {disc} first moves in {time}.",
                disc=state.next_disc,
                time=duration(state.seconds_to_next_disc),
            )
        )
    return [*lines, tr("The world has {time} left.", time=duration(state.seconds_to_end))]


def _primality(discs: int) -> str:
    if is_mersenne_prime(discs):
        return tr("It is a **Mersenne prime**.")
    if discs == 1:
        return tr("It is not a Mersenne prime: 1 isn't prime.")
    if (factor := smallest_factor(discs)) == discs:
        return tr("It is not a Mersenne prime, even though {discs} is prime.", discs=discs)
    return tr(
        "It is not a Mersenne prime: {factor} divides {discs}, "
        "so 2^{factor}−1 = {divisor} divides it.",
        factor=factor,
        discs=discs,
        divisor=tower_moves(factor),
    )


class Legend(Feature):
    topic = Topic.LEARN
    order = 68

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
        card = Card(
            "## " + tr("The Tower of Brahma"),
            _story(),
            "\n" + _supposing(began, float(speed)),
            board(_TOWER.rules, state.position, moved=state.move.disc if state.move else None),
            *_what_comes_next(state),
            "-# " + tr("A year here is 365.25 days."),
            accent=GOLD,
        )
        await replies.send(interaction, card, private=on_private_card(interaction))

    @app_commands.command(description="2^n − 1 exactly, and how long it takes")
    @app_commands.describe(discs="How many discs, from 1 to 1,000")
    async def count(self, interaction: Interaction, discs: Range[int, 1, MAX_COUNTED]) -> None:
        moves = tower_moves(discs)
        card = Card(
            "## " + count_of_discs(discs),
            f"2^{discs}−1 = " + bold(count_of_moves(moves)),
            tr("At one move a second, that takes {time}.", time=duration(moves)),
            _primality(discs),
            "\n" + tr("One more disc doubles the count and adds one:"),
            bulleted(
                joined(": ", [count_of_discs(n), tower_moves(n)])
                for n in (discs - 1, discs, discs + 1)
            ),
        )
        await replies.send(interaction, card)


setup = Legend.setup
