"""A move or a time never breaks across lines, and is still read when it is copied."""

import re

import pytest

from bot.cards import Card, code
from hanoi.language.catalogues import LANGUAGES

pytestmark = pytest.mark.only("sqlite")


@pytest.mark.parametrize("language", LANGUAGES)
async def test_moves_and_times_hold_together_and_a_copied_line_is_read(ann, bob, language):
    await ann.speaking(language).run("play", discs=2)
    await ann.run("move", moves="AC")
    for hop in ("CA", "AB", "AC", "BC"):
        await ann.sim.wait(7.25)
        card = await ann.run("move", moves=hop)
    assert re.search(r"29[.,]000[\xa0\u2060]\w", card.as_sent)
    [button] = (name for name, each in card.buttons.items() if "show-review" in each["custom_id"])
    review = (await ann.press(card, button)).as_sent
    assert " →" not in review and "→ " not in review
    [line] = re.findall(r"A\xa0→\xa0B, A\xa0→\xa0C, B\xa0→\xa0C", review)
    assert "## Optimal" in await bob.run("check", discs=2, moves=line)
    await bob.run("play", discs=2)
    assert "Solved in par" in await bob.run("move", moves=line)


def test_code_is_left_as_it_is_written():
    program = code('print("A → B", 1.000 s)')
    view, _ = Card(program, "`A → B`, A → B").render(as_text=True)
    [text] = view.to_components()[0]["components"]
    assert text["content"] == program + "\n`A → B`, A\xa0→\xa0B"
