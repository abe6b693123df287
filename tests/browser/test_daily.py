"""Every day's daily at phone width, in the position that has the most notes under its buttons."""

import asyncio
from random import Random

import pytest

from bot.games.card import rule_notes
from cogs.daily import store as daily_store
from cogs.daily.rules import WEEK, day_numbered
from cogs.daily.store import Daily
from db.engine.opening import opened
from hanoi import Puzzle
from hanoi.dealing.dealer import is_spread
from hanoi.play.game import Game
from hanoi.solvers import par
from hanoi.solvers.graph import graph_of
from tests.browser.demo_page import PHONE, PHONE_SCREEN, demo_page, running_demo

pytestmark = pytest.mark.browser

SIZES = list(dict.fromkeys((plan.rules, plan.discs) for plans in WEEK for plan in plans))


def wordiest(rules, discs):
    random, positions = Random(1), list(filter(is_spread, graph_of(rules, discs).positions))
    puzzles = [Puzzle(rules, *random.sample(positions, 2)) for _ in range(5000)]
    return max(puzzles, key=lambda puzzle: len("".join(rule_notes(Game.begin(puzzle)))))


async def store_as_the_first_dailies(folder, puzzles):
    async with opened(f"sqlite:///{folder / 'hanoi-demo.db'}") as database:
        for number, puzzle in enumerate(puzzles, 1):
            await daily_store.add(database, Daily(day_numbered(number), puzzle, par(puzzle)))


def test_every_days_daily_fits_a_phone_and_its_buttons_stay_put(tmp_path):
    puzzles = [wordiest(*size) for size in SIZES]
    asyncio.run(store_as_the_first_dailies(tmp_path, puzzles))
    heights = {}
    with running_demo(tmp_path) as url, demo_page(url, PHONE) as phone:
        for number, puzzle in enumerate(puzzles, 1):
            card = phone.type(f"/hanoi daily number:{number}", f"#{number}")
            move = puzzle.rules.legal_moves(puzzle.start)[0].arrow
            places = set()
            for made, label in enumerate((move, move[::-1]), 1):
                phone.press(card, label, f"Moves: {made}")
                heights[puzzle.title] = phone.height(card)
                key = card.get_by_role("button", name="A → B", exact=True)
                places.add(round(key.bounding_box()["y"] - card.bounding_box()["y"]))
            assert len(places) == 1, puzzle.title
    assert max(heights.values()) < PHONE_SCREEN, heights
