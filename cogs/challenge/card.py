"""A challenge's public card. It shows how many have solved it, never who failed."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import GOLD, Button, Card, escape, placing, timestamp
from hanoi.contests.challenge import Challenge, ChallengeEntry, Deal
from hanoi.contests.scoring import placed

_PODIUM, _MOST_ON_PODIUM = 3, 10


def standings(entries: list[ChallengeEntry]) -> list[tuple[int, ChallengeEntry]]:
    return [(place, entry) for place, entry in placed(entries) if place]


def standing(place: int, entry: ChallengeEntry) -> str:
    return placing(place, entry.name, entry.moves or 0, entry.time_ms)


def task(challenge: Challenge) -> str:
    puzzle = challenge.puzzle.title if challenge.is_secret else challenge.puzzle
    return f"{puzzle} · Par: {challenge.par:,}"


def _tally(entered: int, solved: int) -> str:
    return f"**{entered:,} entered · {solved:,} solved**"


def _second_row(press: Callable[[str], Action]) -> list[Button]:
    return [Button("Standings", press("standings")), Button("Results", press("results"))]


def open_card(
    challenge: Challenge,
    tally: tuple[int, int],
    press: Callable[[str], Action],
    stale_after: int | None,
) -> Card:
    rules = challenge.puzzle.rules
    if challenge.deal is Deal.INDIVIDUAL:
        fairness = "Everyone gets their own puzzle, of the same par and grade."
    elif challenge.is_secret:
        fairness = "Everyone gets the same puzzle, which the bot won't solve until the close."
    else:
        fairness = "A plain tower's answer is public: `/hanoi solve` prints it."
    attempts = (
        "One attempt." if challenge.one_attempt else "Try as often as you like: the best counts."
    )
    ways = [
        Button("Hand in", press("hand-in"), ButtonStyle.primary),
        Button("As text", press("text")),
    ]
    if challenge.can_be_tapped:
        ways.insert(0, Button("Play", press("play"), ButtonStyle.success))
    return Card(
        f"## {escape(challenge.title)}",
        task(challenge),
        f"-# {rules.in_full}" if rules.restriction else None,
        f"- {fairness}\n- {attempts}\n- It closes {timestamp(challenge.deadline)}.\n",
        _tally(*tally),
        ways,
        [*_second_row(press), Button("Close", press("close"))],
        "-# Fewest moves, then time from first sight. Results and Close are for managers.",
        f"-# After {timestamp(stale_after, 't')}, Standings updates this card."
        if stale_after
        else None,
    )


def closed_card(
    challenge: Challenge, entries: list[ChallengeEntry], press: Callable[[str], Action]
) -> Card:
    solved = standings(entries)
    podium = [standing(place, entry) for place, entry in solved if place <= _PODIUM]
    unshown = len(podium) - _MOST_ON_PODIUM
    return Card(
        f"## {escape(challenge.title)}",
        f"{task(challenge)}\nClosed {timestamp(challenge.deadline)}.\n",
        *(podium[:_MOST_ON_PODIUM] or ["Nobody solved it."]),
        f"and {unshown:,} more who tied" if unshown > 0 else None,
        f"\n{_tally(len(entries), len(solved))}",
        _second_row(press),
        accent=GOLD,
    )
