"""Losing a training puzzle at phone width, and putting it right."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.demo_page import PHONE, PHONE_SCREEN, demo_page, running_demo

pytestmark = pytest.mark.browser


@pytest.fixture
def phone(tmp_path):
    with running_demo(tmp_path) as url, demo_page(url, PHONE) as demo:
        yield demo


def height_down_to(phone, card, label):
    expect(card.locator(".component-container img").first).to_have_js_property("complete", True)
    button = card.get_by_role("button", name=label, exact=True).bounding_box()
    return button["y"] + button["height"] - card.locator(".component-container").bounding_box()["y"]


def test_lose_a_training_puzzle_read_why_and_solve_it_from_the_mistake(phone):
    card = phone.type("/hanoi train", "Par is the fewest moves possible")
    route = phone.route(card)
    phone.play(card, [route[0], route[0][::-1], *route])
    expect(card).to_contain_text(f"Missed: {len(route) + 2} moves, par {len(route)}")
    expect(card).to_contain_text(re.compile(r"Why: .*[Dd]isc \d.* cost 2 moves\."))
    assert height_down_to(phone, card, "Retry from here") < PHONE_SCREEN
    line = re.findall(r"(\w)\s→\s(\w)", re.search("Best line:.*", card.inner_text())[0])
    assert len(line) == len(route) - 1

    phone.press(card, "Retry from here", "Moves: 0")
    phone.play(card, line)
    expect(card).to_contain_text("Solved in par")
    expect(card).to_contain_text("unchanged")


def test_a_reviews_lesson_fits_one_screen(phone):
    """Six discs and a goal to draw are the most that training or a daily has."""
    for game in ("discs:4", "discs:6 pegs:4 from:ABCDBA to:DCBACD", "discs:6 rules:twins"):
        card = phone.type(f"/hanoi play {game}", "Moves: 0")
        phone.play(card, ["AB", "BA"])
        phone.press(card, "More…", "Moves: 2")
        phone.press(card, "Give up", "Give up?")
        phone.press(card, "Give up", "Gave up")
        review = phone.open(card, "Review", "Why:")
        assert height_down_to(phone, review, "Retry from here") < PHONE_SCREEN, game
