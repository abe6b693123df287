"""What a sprint's taps cost, and a hundred people sprinting at once."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks.comparison import Comparison
from benchmarks.crowd import Crowd, gathered
from tests.cogs.simulator import route_on
from tests.loopback.server import Reply

_RUNNERS, _PUZZLES = 100, 6


def _route(card: Reply) -> list[str]:
    return [" → ".join(hop) for hop in route_on(card.text.splitlines()[0], card.alt)]


async def _everyone_taps(crowd: Crowd, cards: dict[int, Reply], label: str) -> float:
    """Returns the CPU that each tap took, in milliseconds."""
    before = crowd.cpu_milliseconds()
    taps = (crowd.discord.press(user, card, label) for user, card in cards.items())
    cards.update(zip(cards, await asyncio.gather(*taps), strict=True))
    return (crowd.cpu_milliseconds() - before) / len(cards)


async def sprint() -> AsyncIterator[Comparison]:
    """Everyone presses at the same instant, every time, which is worse than any real crowd."""
    users, swaps, waits = range(1000, 1000 + _RUNNERS), [], []
    async with gathered() as crowd:
        shared = await crowd.discord.run(1, "sprint")
        opening = (crowd.discord.press(user, shared, "Play") for user in users)
        cards = dict(zip(users, await asyncio.gather(*opening), strict=True))
        waits += [card.acknowledged_after for card in cards.values()]
        for _ in range(_PUZZLES):
            for label in _route(cards[users[0]]):
                cost = await _everyone_taps(crowd, cards, label)
                waits += [card.acknowledged_after for card in cards.values()]
            swaps.append(cost)  # the last tap of a puzzle shows the next
        assert all(f"Solved: {_PUZZLES}" in card.text for card in cards.values())
        before = crowd.cpu_milliseconds()
        await crowd.click(2000)
        ordinary = (crowd.cpu_milliseconds() - before) / 2000
    swap = sum(swaps) / len(swaps)
    yield Comparison("A tap that shows the next puzzle, against a move", swap, ordinary, "ms", 2)
    yield Comparison("100 sprinting: slowest acknowledgement", 1000 * max(waits), 1000, "ms", 1)
