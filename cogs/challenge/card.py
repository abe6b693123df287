"""A challenge's public card. It shows how many have solved it, never who failed."""

from discord import ButtonStyle

from bot import clock, live
from bot.cards import GOLD, GREY, Button, Card, Part, escape, placing, timestamp
from bot.interactions import Client
from bot.services.challenge import closing, entering
from cogs.challenge.press import Verb, button
from db import challenge as challenge_store
from hanoi.contests.challenge import Challenge, ChallengeEntry, Deal, standings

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
    return f"{puzzle} · Par: {challenge.par:,}"


def standing(place: int, entry: ChallengeEntry) -> str:
    return placing(place, entry.name, entry.moves or 0, entry.time_ms)


def podium(entries: list[ChallengeEntry]) -> list[Part]:
    """The first three places, and how many entered and solved it."""
    solved = standings(entries)
    lines = [standing(place, entry) for place, entry in solved if place <= _PODIUM]
    unshown = len(lines) - _MOST_ON_PODIUM
    return [
        *(lines[:_MOST_ON_PODIUM] or ["Nobody solved it."]),
        f"and {unshown:,} more who tied" if unshown > 0 else None,
        f"\n{_tally(len(entries), len(solved))}",
    ]


def _tally(entered: int, solved: int) -> str:
    return f"**{entered:,} entered · {solved:,} solved**"


def _looking_back(challenge: Challenge) -> list[Button]:
    return [
        button("Standings", challenge, Verb.STANDINGS),
        button("My result", challenge, Verb.MY_RESULT),
    ]


def _who_gets_what(challenge: Challenge) -> str:
    if challenge.puzzles == 1:
        return "Only 1 puzzle has this par and grade, so everyone gets the same one."
    if challenge.puzzles and challenge.puzzles < _FEW_PUZZLES:
        return (
            f"There are {challenge.puzzles} different puzzles of this par and grade. "
            "Each is handed out before any is repeated."
        )
    if challenge.deal is Deal.INDIVIDUAL:
        return "Everyone gets their own puzzle, of the same par and grade."
    if challenge.is_secret:
        return "Everyone gets the same puzzle, which the bot won't solve until the close."
    if challenge.puzzle.is_tower:
        return "A plain tower's answer is public: `/hanoi solve` prints it."
    return "It ends in a tower, so its answer is public: `/hanoi solve` prints it."


def _warning_for_programs(challenge: Challenge) -> str | None:
    puzzle = challenge.puzzle
    if puzzle.start not in puzzle.towers(is_goal=False):
        return "The start is not a tower, so the plain recursion won't solve it."
    if not puzzle.ends_in_a_tower:
        return "The goal is not a tower, so the plain recursion won't solve it."
    return None


def _open_card(challenge: Challenge, tally: str, stale_after: int | None) -> Card:
    rules = challenge.puzzle.rules
    terms = [
        _who_gets_what(challenge),
        _warning_for_programs(challenge),
        "One attempt." if challenge.one_attempt else "Try as often as you like: the best counts.",
        f"It closes {timestamp(challenge.deadline)}.",
    ]
    ways = [
        button("Hand in", challenge, Verb.HAND_IN, ButtonStyle.primary),
        button("As text", challenge, Verb.AS_TEXT),
    ]
    if challenge.can_be_tapped:
        ways.insert(0, button("Play", challenge, Verb.PLAY, ButtonStyle.success))
    return Card(
        f"## {escape(challenge.title)}",
        task(challenge),
        f"-# {rules.in_full}" if rules.restriction else None,
        *(f"- {term}" for term in terms if term),
        f"\n{tally}",
        ways,
        _looking_back(challenge),
        "-# Fewest moves wins, then time from first sight. The podium is posted here at the end.",
        f"-# After {timestamp(stale_after, 't')}, Standings updates this card."
        if stale_after
        else None,
        "-# For managers:",
        [
            button("Results", challenge, Verb.RESULTS),
            button("Extend", challenge, Verb.EXTEND),
            button("Close", challenge, Verb.CLOSE),
        ],
    )


def _counting_card(challenge: Challenge, tally: str) -> Card:
    """Closed, but a solution that was sent in time could still take any place."""
    return _closed_card(
        challenge,
        "The podium waits for the last solutions that were sent in time.",
        "If you have yet to confirm yours, press My result before "
        f"{timestamp(challenge.confirm_by, 't')}."
        if challenge.one_attempt
        else None,
        f"\n{tally}",
        accent=GREY,
    )


def _final_card(challenge: Challenge, entries: list[ChallengeEntry]) -> Card:
    return _closed_card(challenge, *podium(entries), accent=GOLD)


def _closed_card(challenge: Challenge, *outcome: Part, accent: int) -> Card:
    return Card(
        f"## {escape(challenge.title)}",
        f"{task(challenge)}\nClosed {timestamp(challenge.deadline)}.\n",
        *outcome,
        _looking_back(challenge),
        "-# My result has your review and the solution.",
        "-# For managers:",
        [button("Results", challenge, Verb.RESULTS)],
        accent=accent,
    )
