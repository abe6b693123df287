"""What a tap in the course costs, beside a move."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks.comparison import Comparison
from benchmarks.crowd import Crowd, gathered

_LEARNERS = range(1000, 1100)
_THREE_TAPS = ["A → B", "A → C", "B → C"]
_PATHS = {
    2: ["B", "C"],
    3: [*_THREE_TAPS, "One more disc", *_THREE_TAPS, "Try 64 discs", *_THREE_TAPS],
    5: ["B", "C", "B", "Continue"],
}


async def _cost_of_a_tap(crowd: Crowd, lesson: int) -> float:
    cards = [await crowd.discord.run(user, "learn", lesson=lesson) for user in _LEARNERS]
    before = crowd.cpu_milliseconds()
    for label in _PATHS[lesson]:
        pressing = zip(_LEARNERS, cards, strict=True)
        cards = await asyncio.gather(*(crowd.discord.press(*each, label) for each in pressing))
        assert not any("❌" in card.text for card in cards)
    return (crowd.cpu_milliseconds() - before) / len(cards) / len(_PATHS[lesson])


async def course() -> AsyncIterator[Comparison]:
    async with gathered() as crowd:
        before = crowd.cpu_milliseconds()
        await crowd.click(2000)
        move = (crowd.cpu_milliseconds() - before) / 2000
        for lesson in _PATHS:
            tap = await _cost_of_a_tap(crowd, lesson)
            yield Comparison(f"A tap in lesson {lesson}, against a move", tap, move, "ms", 2)
