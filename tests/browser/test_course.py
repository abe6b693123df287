"""A newcomer's way from help to 64 discs, at phone width."""

import pytest
from playwright.sync_api import expect

from tests.browser.demo_page import PHONE, PHONE_SCREEN, demo_page, running_demo

pytestmark = pytest.mark.browser


def test_from_help_to_64_discs_by_taps_alone(tmp_path):
    with running_demo(tmp_path) as url, demo_page(url, PHONE) as phone:
        card = phone.open(phone.type("/hanoi help", "Learn"), "Learn", "Lesson 1 of 8")
        phone.press(card, "C", "Moves: 0")
        phone.play(card, ["AB", "AC", "BC"])
        phone.press(card, "Next lesson", "Lesson 2 of 8")
        phone.choose(card, "3. A stack is one piece", "Lesson 3 of 8")
        for onward in ("One more disc", "Try 64 discs", None):
            assert phone.height(card) < PHONE_SCREEN
            phone.press(card, "A → B", "Taps: 1")
            phone.press(card, "A → C", "Taps: 2")
            phone.press(card, "B → C", "Three taps")
            if onward:
                phone.press(card, onward, "Taps: 0")
        expect(card).to_contain_text("18,446,744,073,709,551,615 moves")
