"""The database's faults, Discord's, and the bot's own."""

import asyncio
import re
import sqlite3
from contextlib import closing
from unittest.mock import AsyncMock

import pytest

from bot.jobs.workers import Lane
from db.engine.database import OutcomeUnknown, StoreUnavailable
from db.engine.opening import sqlite_path


@pytest.fixture
def slow_workers(monkeypatch):
    """Every job takes longer than an interaction may wait, by the simulator's clock."""
    run = Lane.run

    async def slowly(*job, **options):
        await asyncio.sleep(2)
        return await run(*job, **options)

    monkeypatch.setattr(Lane, "run", slowly)
    monkeypatch.setattr("bot.deferral.PATIENCE_SECONDS", 1)


@pytest.mark.parametrize("how", ["command", "button", "form"])
async def test_an_unexpected_error_gets_an_apology_with_a_logged_reference(
    sim, ann, monkeypatch, caplog, how
):
    card = await ann.run("solve", discs=5)
    await ann.press(card, "Go to…")
    monkeypatch.setattr("bot.cards.board_png", lambda *_, **__: 1 / 0)
    sim.expected_errors = 1
    if how == "command":
        apology = await ann.run("solve", discs=5)
    else:
        apology = await (ann.press(card, "Next") if how == "button" else ann.submit("30"))
    [reference] = re.findall("`([0-9a-f]{8})`", apology.text)
    assert apology.private and "Sorry" in apology and "division" not in apology
    assert reference in caplog.text and "ZeroDivisionError" in caplog.text


async def test_a_refusal_after_thinking_in_public_is_still_private(sim, ann, slow_workers):
    sim.rewrite = {"attachment_size_limit": 1000}
    refusal = await ann.run("animate", discs=3)
    assert refusal.private and "doesn't fit" in refusal and ann.result.response is None


async def test_a_button_from_a_later_release_is_answered(sim, ann):
    card = await ann.run("play")
    [answer] = await sim.deliver(ann.click(card, "Hint", custom_id="teleport:1"))
    assert answer.private and "doesn't know that button" in answer


async def test_a_click_on_a_button_that_the_card_has_since_lost_is_answered(sim, ann):
    card = await ann.run("play")
    first_move = card.buttons["A → B"]["custom_id"]
    await ann.tap(card, "AC")
    [answer] = await sim.deliver(ann.click(card, None, first_move))
    assert answer.position == "AAC" and "Moves: 1" in answer


@pytest.mark.only("sqlite")
async def test_a_locked_database_leaves_the_game_as_it_was(sim, url, ann):
    card = await ann.run("play")
    sim.expected_errors, sim.database.patience = 1, 0.1
    with closing(sqlite3.connect(sqlite_path(url))) as other:
        other.execute("BEGIN IMMEDIATE")
        refusal = await ann.tap(card, "AC")
        assert refusal.private and "database is locked" in refusal
        assert "15 moves" in await ann.run("solve", discs=4)
    assert "Moves: 1" in await ann.tap(card, "AB") and card.position == "AAB"


@pytest.mark.only("sqlite")
@pytest.mark.parametrize(
    ("fault", "mend", "condition"),
    [
        ("max_page_count = 1", "max_page_count = 1000000", "full"),
        ("query_only = ON", "query_only = OFF", "read-only"),
    ],
)
async def test_a_full_or_read_only_database_writes_nothing(sim, ann, fault, mend, condition):
    await ann.run("play")
    await sim.database._writer.pragma(fault, 1)
    sim.expected_errors = 1
    refusal = await ann.run("move", moves="AB BA " * 500)
    assert refusal.private and f"database is {condition}" in refusal
    assert "5 moves" in await ann.run("solve", discs=3, from_="ABB", to="BAA")
    await sim.database._writer.pragma(mend, 1)
    assert "Moves: 1*" in await ann.run("move", moves="AB")


@pytest.mark.only("sqlite")
async def test_a_database_that_is_damaged_while_in_use(sim, url, ann):
    card, path = await ann.run("play"), sqlite_path(url)
    await sim.database.scrub()
    damaged = b"\xff" * path.stat().st_size
    path.write_bytes(damaged)
    sim.expected_errors = 2
    assert "database is damaged" in await ann.tap(card, "AC")
    assert (await ann.run("solve", discs=3, from_="ABB")).position == "ABB"
    # It may be a secret, which nothing can now tell.
    assert "database is damaged" in await ann.run("solve", discs=3, from_="ABB", to="BAA")
    assert path.read_bytes() == damaged


async def test_a_win_whose_result_cannot_be_written_is_not_half_stored(sim, ann):
    card = await ann.run("play", discs=1)
    await sim.database.write("ALTER TABLE scores RENAME TO hidden")
    sim.expected_errors = 1
    assert "Sorry" in await ann.tap(card, "AC")
    await sim.database.write("ALTER TABLE hidden RENAME TO scores")
    assert "Moves: 0" in await ann.run("play")
    assert "Rank: 1 of 1" in await ann.tap(card, "AC")


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060), (503, 0), (429, 0)])
async def test_a_move_whose_answer_is_lost_is_kept_and_not_doubled(sim, ann, status, code):
    card = await ann.run("play")
    sim.refuse(status, code)
    answer = await ann.tap(card, "AC")
    assert "Moves: 0" in card
    assert answer is None if code else answer.private and "Discord" in answer
    await ann.tap(card, "AC")
    assert "Moves: 1" in card and card.position == "AAC"


async def test_a_card_deleted_under_a_click_is_sent_again(sim, ann):
    card = await ann.run("play")
    sim.refuse(404, 10008)
    replacement = await ann.tap(card, "AC")
    assert replacement.id != card.id and replacement.position == "AAC"


@pytest.mark.parametrize(
    ("status", "code"), [(413, 40005), (403, 50013), (403, 400001), (400, 20009), (400, 99999)]
)
async def test_a_refused_upload_falls_back_to_the_text_board(sim, ann, status, code):
    sim.refuse(status, code)
    card = await ann.run("play")
    assert "A: 3, 2, 1" in card and not card.files
    sim.refuse(status, code)
    assert "A: 3, 2\nB: empty\nC: 1" in await ann.tap(card, "AC")


async def test_a_refused_animation_or_download_says_so(sim, ann):
    card = await ann.run("solve", discs=2)
    for label, words in (("Animate", "refused the animation"), ("Download", "refused the file")):
        sim.refuse(413, 40005, method="PATCH", path="/webhooks/*")
        assert words in await ann.press(card, label)


async def test_slow_work_defers_and_keeps_its_audience(sim, ann, slow_workers):
    daily = await ann.run("daily")
    assert sim.deferred and daily.private and "Daily #1" in daily
    game = await ann.run("play", pegs=4, mode="scramble")
    assert sim.deferred and not game.private
    await ann.tap(game, game.route[:1])
    assert (await ann.press(game, "Hint")).id == game.id and "moves to go" in game
    refusal = await ann.run("check", discs=2, moves="A -> ?")
    assert refusal.private and ann.result.response is None


async def test_a_form_that_comes_too_late_to_open_says_so(ann, slow_workers, monkeypatch):
    monkeypatch.setattr("bot.games.fair_play.guard", lambda *_: asyncio.sleep(2))
    assert "too slow to open the form" in await ann.run("check", discs=2)


async def test_a_write_whose_outcome_is_unknown_is_not_said_to_have_failed(sim, ann, monkeypatch):
    card = await ann.run("play")
    monkeypatch.setattr(sim.database, "write", AsyncMock(side_effect=OutcomeUnknown("slow", "")))
    sim.expected_errors = 1
    answer = await ann.tap(card, "AC")
    assert "can't tell whether that was saved" in answer and "as they were" not in answer


async def test_what_was_stored_before_a_fault_is_not_said_to_have_failed(sim, ann, monkeypatch):
    card = await ann.run("play", discs=1)
    sim.expected_errors = 1
    with monkeypatch.context() as patch:
        patch.setattr("cogs.play.store.bests", AsyncMock(side_effect=StoreUnavailable("full", "")))
        assert "can't tell whether that was saved" in await ann.tap(card, "AC")
    assert "1 solved" in await ann.run("stats")
