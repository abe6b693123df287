"""`hanoi-bot`, dealing the same puzzles in every run, so that a card is always as tall."""

import runpy

from tests.chance import seeded

if __name__ == "__main__":
    with seeded("demo"):
        runpy.run_module("bot", run_name="__main__")
