"""Starts `hanoi-bot demo` and drives its page in chromium, as a newcomer would."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from bot.doubled_taps import TIME_TO_READ
from tests.cogs.simulator import route_on

DESKTOP, PHONE = {"width": 1100, "height": 1300}, {"width": 360, "height": 1500}
PHONE_SCREEN = 620  # what a phone 844 px high has left for a card
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

_ROOT = Path(__file__).parents[2]
SEEDED_BOT = ("env", f"PYTHONPATH={_ROOT}", sys.executable, "-m", "tests.browser.seeded_bot")

expect.set_options(timeout=15_000)


@contextmanager
def running_demo(folder, command=SEEDED_BOT, language="en-US"):
    """Yields the page's address, then checks that Ctrl-C ends the demo cleanly."""
    process = subprocess.Popen(
        [*command, "demo", "--language", language],
        cwd=folder,
        env={**os.environ, "BROWSER": "true"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        yield process.stdout.readline().split()[-1]
    finally:
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=30)
        print(errors)
    assert (process.returncode, errors) == (0, "")


@contextmanager
def demo_page(url, viewport=DESKTOP):
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chrome")
    assert chromium, "Install chromium, or name it in CHROMIUM."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport=viewport)
        page.goto(url)
        yield DemoPage(page)
        browser.close()


class DemoPage:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list [data-message-id]")
        self.composer = page.locator("#channel-composer-input")
        self.settle()

    @property
    def last(self):
        return self.messages.last

    def settle(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")

    def type(self, command, shows):
        """Type a whole command, and return the card that answers it."""
        before = self.last.get_attribute("data-message-id")
        self.composer.fill(command)
        self.composer.press("Enter")
        if self.page.get_by_role("button", name="Exit command mode").is_visible():
            self.page.get_by_role("button", name="Send").click()  # Enter only picked the command
        return self.newest(before, shows)

    def open(self, card, label, shows):
        """Press a button that is answered with a new card, and return that."""
        before = self.last.get_attribute("data-message-id")
        self.press(card, label)
        return self.newest(before, shows)

    def newest(self, before, shows):
        expect(self.last).not_to_have_attribute("data-message-id", before)
        expect(self.last.locator(".component-container")).to_contain_text(shows)
        self.settle()
        identity = self.last.get_attribute("data-message-id")
        return self.page.locator(f'#channel-message-list [data-message-id="{identity}"]').first

    def press(self, card, label, shows=None, *, at_once=False):
        if not at_once:  # or the bot would take it for a doubled tap
            self.page.wait_for_timeout(TIME_TO_READ.total_seconds() * 1000 + 100)
        card.get_by_role("button", name=label, exact=True).click()
        if shows:
            expect(card).to_contain_text(shows)
        self.settle()

    def choose(self, card, option, shows):
        card.get_by_role("combobox").click()
        self.page.get_by_role("option", name=option, exact=True).click()
        expect(card).to_contain_text(shows)
        self.settle()

    def play(self, card, hops):
        for made, (source, target) in enumerate(hops, 1):
            self.press(card, f"{source} → {target}", f"Moves: {made}", at_once=made > 1)

    def route(self, card):
        title = card.locator(".component-container").inner_text().splitlines()[0]
        return route_on(title, card.locator(".component-container img").get_attribute("alt"))

    def height(self, card):
        expect(card.locator(".component-container img")).to_have_js_property("complete", True)
        return card.locator(".component-container").bounding_box()["height"]

    def submit(self, text):
        dialog = self.page.locator("#modal-root")
        dialog.get_by_role("textbox").first.fill(text)
        dialog.get_by_role("button", name="Submit").click()

    def view_as(self, name):
        picker = self.page.locator("#viewer-picker")
        picker.select_option(picker.locator("option", has_text=name).get_attribute("value"))
        self.settle()
