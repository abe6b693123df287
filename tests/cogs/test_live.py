"""What a live card's `redraw` tells its caller, whatever Discord and the store do."""

from unittest.mock import AsyncMock

import pytest

from bot.cards import Card, board
from bot.live import cards as live
from db.engine.database import StoreUnavailable
from hanoi import HanoiError, Puzzle
from hanoi.language.text import verbatim

EDITS = {"method": "PATCH", "path": "/channels/*"}


async def pictured(_):
    puzzle = Puzzle.tower(2)
    return Card(verbatim("Redrawn"), board(puzzle.rules, puzzle.start))


@pytest.fixture
async def card(ann):
    return await ann.run("race")


@pytest.fixture
async def update(sim, card):
    [place] = await sim.database.fetch("SELECT subject_id FROM cards")

    async def update(draw=pictured, **options):
        shown = live.LiveCard(sim.env.bot, place["subject_id"])
        shown.draw = draw
        return await shown.redraw(**options)

    return update


def edits(sim):
    return sum(request.method == "PATCH" for request in sim.env.http_requests)


async def test_news_that_is_skipped_is_still_owed(sim, card, update):
    assert not await update(urgent=False) and "Redrawn" not in card
    await sim.wait(6)
    assert await update(urgent=False) and "Redrawn" in card and card.files


async def test_a_fault_of_discords_or_the_stores_is_to_be_tried_again(sim, card, update):
    sim.refuse(503, **EDITS)
    assert not await update()
    for fault in (ConnectionResetError(), StoreUnavailable("locked", "")):
        assert not await update(AsyncMock(side_effect=fault))
    assert await update() and "Redrawn" in card


async def test_an_archived_thread_is_asked_once_in_ten_minutes(sim, card, update):
    sim.refuse(400, 50083, **EDITS)
    before = edits(sim)
    for _ in range(10):
        assert not await update()
        await sim.wait(59)
    assert edits(sim) == before + 1
    await sim.wait(59)
    assert await update() and "Redrawn" in card


async def test_a_click_shows_that_the_thread_is_open_again(sim, bob, card, update):
    sim.refuse(400, 50083, **EDITS)
    assert not await update()
    await bob.press(card, "Join")
    assert await update() and "Redrawn" in card


async def test_a_card_or_a_subject_that_is_gone_is_not_owed(sim, update):
    assert await update(AsyncMock(side_effect=HanoiError("That race was deleted.")))
    sim.refuse(404, 10008, **EDITS)
    assert await update() and await sim.count("cards") == 0
    assert await update()


async def test_a_card_out_of_reach_is_edited_by_its_token_and_then_left(sim, card, update):
    sim.refuse(403, 50001, **EDITS)
    assert await update() and "Redrawn" in card
    sim.refuse(401, 50027, method="PATCH", path="/webhooks/*")
    live._shown.clear()
    assert await update()
    before = edits(sim)
    live._shown.clear()
    assert await update() and edits(sim) == before


async def test_a_refused_picture_becomes_a_text_board(sim, card, update):
    sim.refuse(403, 400001, **EDITS)
    assert await update() and "A: 2, 1" in card and not card.files
    assert (await sim.database.fetch("SELECT in_reach FROM cards"))[0]["in_reach"]


async def test_no_edit_is_sent_that_would_change_nothing(sim, update):
    assert await update()
    before = edits(sim)
    assert await update() and edits(sim) == before
