"""A challenge's public card. It shows how many have solved it, never who failed."""

from dataclasses import dataclass
from enum import StrEnum

from discord import ButtonStyle

from bot import clock
from bot.actions import Verbs
from bot.cards import GOLD, GREY, Button, Card, Part, bold, bulleted, dotted, escape, timestamp
from bot.interactions import Interaction
from bot.live.cards import LiveCard, stale_after
from bot.widgets.standings import placing
from cogs.challenge import service, store
from cogs.challenge.rules import CHALLENGES, CONFIRMING_MS, Challenge, Deal
from db import cards
from db.cards import Place
from db.engine.database import Reader
from hanoi.language.text import tr, trc, trn

_PODIUM, _MOST_ON_PODIUM = 3, 10
_FEW_PUZZLES = 200


class Verb(StrEnum):
    SHOW = "show"  # a private copy of its card
    SHOW_AGAIN = "again"  # in place of the private card that was pressed
    POST = "post"
    PLAY = "play"
    AS_TEXT = "text"
    HAND_IN = "hand-in"
    MY_RESULT = "mine"
    MY_REVIEW = "review"
    MY_LATE_REVIEW = "late-review"
    STANDINGS = "standings"  # on the challenge's own card, which it also redraws
    STANDINGS_ONLY = "places"
    RESULTS = "results"
    EXTEND = "extend"
    CLOSE = "close"
    CLOSE_CONFIRMED = "close!"
    CLOSE_FROM_COPY = "close-copy!"


@dataclass(frozen=True)
class PressChallenge(Verbs[Challenge], name="challenge"):
    challenge_id: int
    verb: str

    async def load(self, interaction: Interaction) -> Challenge:
        return await service.load(interaction.client.database, self.challenge_id)


def button(
    label: str, challenge: Challenge, verb: Verb, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(label, PressChallenge(challenge.id, verb), style)


def hand_in_label(*, late: bool) -> str:
    # Translators: buttons that submit a written solution, as homework is handed in.
    return tr("Hand in late") if late else tr("Hand in")


def hand_in_buttons(challenge: Challenge, now: int) -> list[Button]:
    """One, or none once the time for late work is over."""
    label = hand_in_label(late=not challenge.is_open(now))
    hand_in = button(label, challenge, Verb.HAND_IN, ButtonStyle.primary)
    return [hand_in] if now < challenge.late_until else []


def next_steps(challenge: Challenge, now: int, *, try_again: Verb) -> list[Button]:
    """The buttons for a card that ends an attempt."""
    buttons = [button(tr("Standings"), challenge, Verb.STANDINGS_ONLY, ButtonStyle.primary)]
    if challenge.is_open(now) and not challenge.one_attempt:
        buttons.append(button(tr("Try again"), challenge, try_again))
    elif not challenge.one_attempt:
        buttons += hand_in_buttons(challenge, now)
    return buttons


class ChallengeCard(LiveCard):
    table = CHALLENGES  # whose subject is in closing.py, as more falls due than a redraw

    async def draw(self, place: Place | None) -> Card:
        database, now = self.database, clock.now()
        challenge = await service.load(database, self.id)
        if await service.is_final(database, challenge, now):
            card = _closed_card(challenge, now, *await podium(database, challenge), accent=GOLD)
        elif challenge.is_open(now):
            posted = place or await cards.load(database, self.id)
            has_podium = bool(posted and posted.in_reach and posted.may_send)
            tally = _tally(*await store.tally(database, self.id))
            card = _open_card(challenge, tally, stale_after(place), has_podium=has_podium)
        else:
            card = _counting_card(challenge, now, _tally(*await store.tally(database, self.id)))
        if not place:
            # Translators: a button that posts the challenge's card in this channel.
            card.parts.append([button(tr("Post here"), challenge, Verb.POST)])
        return card


def task(challenge: Challenge) -> str:
    puzzle = challenge.puzzle if challenge.is_on_its_card else challenge.puzzle.title
    return dotted(puzzle, tr("Par: {par}", par=challenge.par))


async def podium(reader: Reader, challenge: Challenge) -> list[Part]:
    """The first three places, and how many entered and solved it."""
    entered, solved = await store.tally(reader, challenge.id)
    top = [
        row
        for row in await store.standings(reader, challenge.id, range(solved))
        if row["place"] <= _PODIUM
    ]
    lines = [
        placing(row["place"], row["name"], row["moves"], row["time_ms"])
        for row in top[:_MOST_ON_PODIUM]
    ]
    unshown = len(top) - len(lines)
    return [
        *(lines or [tr("Nobody solved it.")]),
        trn("and {n} more who tied", "and {n} more who tied", unshown) if unshown else None,
        "\n" + _tally(entered, solved),
    ]


def _tally(entered: int, solved: int) -> str:
    # Translators: how many people have entered a challenge.
    entrants = trn("{n} entered", "{n} entered", entered)
    # Translators: how many people have solved a challenge. It must suit any count.
    solvers = trc("people", "{count} solved", count=solved)
    return bold(dotted(entrants, solvers))


def _looking_back(challenge: Challenge) -> list[Button]:
    return [
        button(tr("Standings"), challenge, Verb.STANDINGS),
        button(tr("My result"), challenge, Verb.MY_RESULT),
    ]


def _who_gets_what(challenge: Challenge) -> str | None:
    if challenge.puzzles == 1:
        return tr("Only 1 puzzle has this par and grade, so everyone gets the same one.")
    if challenge.puzzles and challenge.puzzles < _FEW_PUZZLES:
        return trn(
            "There is {n} puzzle of this par and grade. Each is handed out before any is repeated.",
            "There are {n} different puzzles of this par and grade. "
            "Each is handed out before any is repeated.",
            challenge.puzzles,
        )
    if challenge.deal is Deal.INDIVIDUAL:
        return tr("Everyone gets their own puzzle, of the same par and grade.")
    if challenge.is_secret:
        return tr("Everyone gets the same puzzle, which the bot won't solve until the close.")
    return None


def _why_public(challenge: Challenge) -> str | None:
    if challenge.is_secret:
        return None
    if challenge.puzzle.is_tower:
        return tr("A plain tower's answer is public: `/hanoi solve` prints it.")
    if challenge.puzzle.ends_in_a_tower:
        return tr("It ends in a tower, so its answer is public: `/hanoi solve` prints it.")
    return tr("It lies on the way to a tower, so its answer is public: `/hanoi solve` prints it.")


def _warning_for_programs(challenge: Challenge) -> str | None:
    puzzle = challenge.puzzle
    if puzzle.start not in puzzle.towers(is_goal=False):
        return tr("The start is not a tower, so the plain recursion won't solve it.")
    if not puzzle.ends_in_a_tower:
        return tr("The goal is not a tower, so the plain recursion won't solve it.")
    return None


def _open_card(challenge: Challenge, tally: str, stale_at: int | None, *, has_podium: bool) -> Card:
    rules = challenge.puzzle.rules
    terms = [
        _who_gets_what(challenge),
        _why_public(challenge),
        _warning_for_programs(challenge),
        tr("One attempt.")
        if challenge.one_attempt
        else tr("Try as often as you like: the best counts."),
        # Translators: {when} is relative, such as “in 2 days”.
        tr("It closes {when}.", when=timestamp(challenge.deadline)),
    ]
    ways = [
        # Translators: a button that submits a written solution, as homework is handed in.
        button(tr("Hand in"), challenge, Verb.HAND_IN, ButtonStyle.primary),
        # Translators: a button that shows the puzzle as text, for a program to solve.
        button(tr("As text"), challenge, Verb.AS_TEXT),
    ]
    if challenge.can_be_tapped:
        ways.insert(0, button(tr("Play"), challenge, Verb.PLAY, ButtonStyle.success))
    return Card(
        "## " + escape(challenge.title),
        task(challenge),
        "-# " + rules.in_full if rules.restriction else None,
        bulleted(filter(None, terms)),
        tally,
        ways,
        _looking_back(challenge),
        "-# "
        + (
            tr(
                "Fewest moves wins, then time from first sight. The podium is posted here at the "
                "end."
            )
            if has_podium
            else tr("Fewest moves wins, then time from first sight.")
        ),
        # Translators: {time} is a time of day, and Standings is a button.
        "-# " + tr("After {time}, Standings updates this card.", time=timestamp(stale_at, "t"))
        if stale_at
        else None,
        "-# " + tr("For managers:"),
        [
            button(tr("Results"), challenge, Verb.RESULTS),
            # Translators: a button that moves the deadline later.
            button(tr("Extend"), challenge, Verb.EXTEND),
            button(trc("end a challenge", "Close"), challenge, Verb.CLOSE),
        ],
    )


def _counting_card(challenge: Challenge, now: int, tally: str) -> Card:
    """Closed, but a solution that was sent in time could still take any place."""
    return _closed_card(
        challenge,
        now,
        tr("The podium waits for the last solutions that were sent in time."),
        tr(
            "If you have yet to confirm yours, press My result before {time}.",
            time=timestamp(challenge.deadline + CONFIRMING_MS, "t"),
        )
        if challenge.one_attempt
        else None,
        "\n" + tally,
        accent=GREY,
    )


def _late_work(challenge: Challenge, now: int) -> list[Part]:
    return [
        "-# "
        + tr(
            "Late work is taken until {date_and_time}. It changes no standing, and the managers "
            "see it marked as late.",
            date_and_time=timestamp(challenge.late_until, "f"),
        ),
        [*hand_in_buttons(challenge, now), button(tr("As text"), challenge, Verb.AS_TEXT)],
    ]


def _closed_card(challenge: Challenge, now: int, *outcome: Part, accent: int) -> Card:
    return Card(
        "## " + escape(challenge.title),
        task(challenge),
        # Translators: {when} is relative, such as “2 days ago”.
        tr("Closed {when}.", when=timestamp(challenge.deadline)) + "\n",
        *outcome,
        _looking_back(challenge),
        "-# " + tr("My result has your review and the solution."),
        *(_late_work(challenge, now) if now < challenge.late_until else []),
        "-# " + tr("For managers:"),
        [button(tr("Results"), challenge, Verb.RESULTS)],
        accent=accent,
    )
