"""A page of moves, copied from a card in any language, is accepted by the commands."""

import pytest

from hanoi.language.catalogues import LANGUAGES


@pytest.mark.only("sqlite")
@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_page_of_a_solution_can_be_checked_and_played(ann, bob, language):
    solution = await ann.speaking(language).run("solve", discs=3)
    page = " ".join(solution.text.split("```")[1].split())  # an option joins the lines
    assert "## Optimal" in await bob.run("check", discs=3, moves=page)
    await bob.run("play", discs=3)
    assert "Solved" in await bob.run("move", moves=page)
