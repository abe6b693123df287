import re
import sqlite3
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests import reference
from tests.browser.demo_page import PHONE, PHONE_SCREEN, demo_page, running_demo

pytestmark = pytest.mark.browser


@pytest.fixture
def demo(tmp_path):
    with running_demo(tmp_path) as url, demo_page(url) as demo:
        yield demo


def test_typing_the_command_and_turning_a_page(demo):
    expect(demo.last).to_contain_text("Welcome")
    expect(demo.type("/hanoi solve 4", "15 moves")).to_contain_text("15. disc 1: B → C")
    card = demo.type("/hanoi solve 6", "Page 1 of 4")
    demo.press(card, "Next", "21. disc 1")
    demo.press(card, "Go to…")
    demo.submit("2^6-1")
    expect(card).to_contain_text("Page 4 of 4")
    picture = card.locator(".component-container img")
    expect(picture).to_have_js_property("complete", True)
    expect(picture).not_to_have_js_property("naturalWidth", 0)


def test_a_game_to_its_win_which_the_other_player_sees_ranked(demo):
    card = demo.type("/hanoi play", "Moves: 0")
    for made, (_, source, target) in enumerate(reference.recursive(3), 1):
        demo.press(card, f"{source} → {target}", f"Moves: {made}")
    expect(card).to_contain_text("Solved")
    expect(demo.type("/hanoi history", "Solved in par")).to_contain_text(re.compile(r"ago|now"))
    demo.view_as("Manager")
    expect(demo.type("/hanoi leaderboard discs:3", "Classic")).to_contain_text("Player · 7 moves")
    demo.type("/hanoi admin export", "hanoi-boards.csv")


@pytest.fixture
def phone(tmp_path):
    with running_demo(tmp_path) as url, demo_page(url, PHONE) as demo:
        yield demo


def test_from_help_to_a_solved_training_puzzle_by_taps_alone(phone):
    front_door = phone.type("/hanoi help", "Tower of Hanoi")
    assert phone.height(front_door) < PHONE_SCREEN
    card = phone.open(front_door, "Train", "Training")
    phone.play(card, phone.route(card))
    expect(card).to_contain_text("Rating: 1,")
    phone.press(card, "Next puzzle", "Moves: 0")


def test_on_a_small_screen_each_reply_comes_into_view_and_a_refusal_is_no_fault(tmp_path):
    with running_demo(tmp_path) as url, demo_page(url, {"width": 390, "height": 700}) as demo:
        for command, shows in (
            ("solve 4", "15 moves"),
            ("play", "Moves: 0"),
            ("count 3", "7 moves"),
        ):
            expect(demo.type(f"/hanoi {command}", shows)).to_be_in_viewport(ratio=0.3)
        expect(demo.type("/hanoi admin export", "Manage Server")).to_be_in_viewport()
        expect(demo.page.locator("body")).not_to_contain_text("outcome uncertain", ignore_case=True)


def test_the_largest_four_peg_game_fits_a_phone(phone):
    assert phone.height(phone.type("/hanoi play 8 pegs:4 mode:scramble", "Moves: 0")) < 550


def test_what_falls_due_is_shown_while_the_page_is_idle(tmp_path):
    with running_demo(tmp_path) as url, demo_page(url) as demo:
        demo.view_as("Manager")
        card = demo.type("/hanoi admin challenge title:Quiz discs:2", "0 entered")
        with closing(sqlite3.connect(tmp_path / "hanoi-demo.db")) as database, database:
            soon = int(time.time() * 1000) + 2000
            database.execute("UPDATE challenges SET deadline = ?", [soon])
            database.execute("UPDATE due SET due_at = ?", [soon])
        expect(card).to_contain_text("Nobody solved it")


def test_a_tap_on_a_page_that_is_behind_is_taken(demo):
    card = demo.type("/hanoi play", "Moves: 0")

    def from_an_older_page(route):
        route.continue_(post_data=route.request.post_data_json | {"published_revision": 1})

    demo.page.route("**/api/action", from_an_older_page)
    demo.press(card, "A → C", "Moves: 1")
