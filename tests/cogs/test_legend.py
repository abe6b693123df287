import re
from datetime import date

import pytest

from tests import reference


async def test_the_legend_and_where_the_priests_are_now(ann):
    card = await ann.run("legend")
    for words in ("Brahma", "three diamond needles", "64 golden discs", "Vietnam", "1883"):
        assert words in card
    assert "18,446,744,073,709,551,615 moves" in card and "584,542,046 millennia" in card
    made = (date(2026, 1, 1) - date(1883, 1, 1)).days * 86_400
    assert f"making move {made + 1:,}, disc 1" in card
    assert f"Disc {made.bit_length() + 1} first moves in" in card


async def test_the_picture_follows_since_and_speed(sim, ann):
    await sim.wait(50)
    card = await ann.run("legend", since="2026-01-01", speed=0.5)
    first_moves = list(reference.recursive(6))[:25]  # any even tower begins alike
    assert card.position == "A" * 58 + reference.replay("classic", "A" * 6, first_moves)
    assert "Disc 6 first moves in 14 seconds" in card
    assert "world has ended" in await ann.run("legend", speed=1e15)


@pytest.mark.parametrize(
    ("since", "words"), [("03/04/2020", "could be"), ("2030", "future"), ("soon", "“soon”")]
)
async def test_an_unusable_date_is_refused_with_the_reason(ann, since, words):
    refusal = await ann.run("legend", since=since)
    assert refusal.private and words in refusal


@pytest.mark.parametrize(
    ("discs", "prime"),
    [(1, False), (2, True), (11, False), (64, False), (607, True), (1000, False)],
)
async def test_count(ann, discs, prime):
    card = await ann.run("count", discs=discs)
    assert all(
        re.search(f"- {n:,} discs?: {2**n - 1:,}", card.text) for n in (discs - 1, discs, discs + 1)
    )
    assert ("It is a **Mersenne prime**" in card) == prime


@pytest.mark.parametrize(
    ("since", "day"), [(" Today", "1 January 2026"), ("yesterday", "31 December 2025")]
)
async def test_days_by_name(ann, since, day):
    assert f"begun on {day}" in await ann.run("legend", since=since)
