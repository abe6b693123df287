import pytest
from playwright.sync_api import expect

from tests import reference
from tests.browser.demo_page import demo_page, running_demo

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
    demo.view_as("Manager")
    expect(demo.type("/hanoi leaderboard discs:3", "Classic")).to_contain_text("Player · 7 moves")
    demo.type("/hanoi admin export", "hanoi-boards.csv")
