"""What a coached move costs against a plain one, in the bot and its workers together."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks.comparison import Comparison
from benchmarks.crowd import Crowd, gathered
from hanoi import Puzzle, solve
from hanoi.dealing.dealer import short_scramble
from hanoi.rules import VARIANTS

_PLAYERS, _TURNS, _DISCS = range(101, 111), 4, 6


async def _cpu(crowd: Crowd, puzzles: list[Puzzle], *, coached: bool) -> float:
    """The milliseconds taken by a shortest line of each puzzle, all played at once."""
    discord, cards = crowd.discord, {}
    for user, puzzle in zip(_PLAYERS, puzzles, strict=True):
        ends = dict(zip(("from", "to"), puzzle.ends_written, strict=True))
        card = await discord.run(user, "play", discs=_DISCS, rules=puzzle.rules.name, **ends)
        for label in ("More…", "Coach me") if coached else ():
            card = await discord.press(user, card, label)
        assert ("Aim:" in card.text) == coached, card.text
        cards[user] = card

    async def play(user: int, puzzle: Puzzle) -> None:
        for move in solve(puzzle):
            cards[user] = await discord.press(user, cards[user], move.arrow)
        assert "## Solved" in cards[user].text, cards[user].text

    before = crowd.cpu_milliseconds() + crowd.cpu_milliseconds(workers=True)
    await asyncio.gather(*map(play, _PLAYERS, puzzles))
    return crowd.cpu_milliseconds() + crowd.cpu_milliseconds(workers=True) - before


async def coaching() -> AsyncIterator[Comparison]:
    """Each side has a process of its own, so that neither finds the other's pictures cached."""
    async with gathered() as coached, gathered() as plain:
        for rules in (VARIANTS["classic"], VARIANTS["star"], VARIANTS["twins"]):
            with_coach = without = moves = 0.0
            for _ in range(_TURNS):
                puzzles = [short_scramble(rules, _DISCS) for _ in _PLAYERS]
                with_coach += await _cpu(coached, puzzles, coached=True)
                without += await _cpu(plain, puzzles, coached=False)
                moves += sum(solve(puzzle).length for puzzle in puzzles)
            work = f"CPU per coached move, against a plain one: {rules.key}"
            yield Comparison(work, with_coach / moves, without / moves, "ms", 2)
