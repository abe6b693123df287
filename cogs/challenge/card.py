"""A challenge's public card. It shows how many have solved it, never who failed."""

from discord import ButtonStyle

from bot import clock, live
from bot.cards import GOLD, GREY, Button, Card, Part, bold, dotted, escape, placing, timestamp
from bot.interactions import Client
from bot.services.challenge import closing, entering
from cogs.challenge.press import Verb, button
from db import challenge as challenge_store
from hanoi.contests.challenge import Challenge, ChallengeEntry, Deal, standings
from hanoi.language.text import tr, trc, trn

_PODIUM, _MOST_ON_PODIUM = 3, 10
_FEW_PUZZLES = 200


def drawing(client: Client, challenge_id: int) -> live.Draw:
    async def draw(stale_after: int | None) -> Card:
        database, now = client.database, clock.now()
        challenge = await entering.load(database, challenge_id)
        if await closing.is_final(database, challenge, now):
            return _final_card(challenge, await challenge_store.entries(database, challenge_id))
        tally = _tally(*await challenge_store.tally(database, challenge_id))
        if challenge.is_open(now):
            return _open_card(challenge, tally, stale_after)
        return _counting_card(challenge, tally)

    return draw


async def refresh(client: Client, challenge_id: int) -> None:
    """Show new progress, unless the card changed a moment ago. A chore catches up on the rest."""
    await live.update(client, challenge_id, drawing(client, challenge_id), urgent=False)


def task(challenge: Challenge) -> str:
    puzzle = challenge.puzzle.title if challenge.is_secret else challenge.puzzle
    return dotted(puzzle, tr("Par: {par}", par=challenge.par))


def standing(place: int, entry: ChallengeEntry) -> str:
    return placing(place, entry.name, entry.moves or 0, entry.time_ms)


def podium(entries: list[ChallengeEntry]) -> list[Part]:
    """The first three places, and how many entered and solved it."""
    solved = standings(entries)
    lines = [standing(place, entry) for place, entry in solved if place <= _PODIUM]
    unshown = len(lines) - _MOST_ON_PODIUM
    return [
        *(lines[:_MOST_ON_PODIUM] or [tr("Nobody solved it.")]),
        trn("and {n} more who tied", "and {n} more who tied", unshown) if unshown > 0 else None,
        "\n" + _tally(len(entries), len(solved)),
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


def _who_gets_what(challenge: Challenge) -> str:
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
    if challenge.puzzle.is_tower:
        return tr("A plain tower's answer is public: `/hanoi solve` prints it.")
    return tr("It ends in a tower, so its answer is public: `/hanoi solve` prints it.")


def _warning_for_programs(challenge: Challenge) -> str | None:
    puzzle = challenge.puzzle
    if puzzle.start not in puzzle.towers(is_goal=False):
        return tr("The start is not a tower, so the plain recursion won't solve it.")
    if not puzzle.ends_in_a_tower:
        return tr("The goal is not a tower, so the plain recursion won't solve it.")
    return None


def _open_card(challenge: Challenge, tally: str, stale_after: int | None) -> Card:
    rules = challenge.puzzle.rules
    terms = [
        _who_gets_what(challenge),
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
        *("- " + term for term in terms if term),
        "\n" + tally,
        ways,
        _looking_back(challenge),
        "-# "
        + tr(
            "Fewest moves wins, then time from first sight. The podium is posted here at the end."
        ),
        # Translators: {time} is a time of day, and Standings is a button.
        "-# " + tr("After {time}, Standings updates this card.", time=timestamp(stale_after, "t"))
        if stale_after
        else None,
        "-# " + tr("For managers:"),
        [
            button(tr("Results"), challenge, Verb.RESULTS),
            # Translators: a button that moves the deadline later.
            button(tr("Extend"), challenge, Verb.EXTEND),
            button(trc("end a challenge", "Close"), challenge, Verb.CLOSE),
        ],
    )


def _counting_card(challenge: Challenge, tally: str) -> Card:
    """Closed, but a solution that was sent in time could still take any place."""
    return _closed_card(
        challenge,
        tr("The podium waits for the last solutions that were sent in time."),
        tr(
            "If you have yet to confirm yours, press My result before {time}.",
            time=timestamp(challenge.confirm_by, "t"),
        )
        if challenge.one_attempt
        else None,
        "\n" + tally,
        accent=GREY,
    )


def _final_card(challenge: Challenge, entries: list[ChallengeEntry]) -> Card:
    return _closed_card(challenge, *podium(entries), accent=GOLD)


def _closed_card(challenge: Challenge, *outcome: Part, accent: int) -> Card:
    return Card(
        "## " + escape(challenge.title),
        task(challenge),
        # Translators: {when} is relative, such as “2 days ago”.
        tr("Closed {when}.", when=timestamp(challenge.deadline)) + "\n",
        *outcome,
        _looking_back(challenge),
        "-# " + tr("My result has your review and the solution."),
        "-# " + tr("For managers:"),
        [button(tr("Results"), challenge, Verb.RESULTS)],
        accent=accent,
    )
