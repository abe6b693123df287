from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from cogs.daily.rules import season_points, streak
from hanoi.scoring import Result, placed


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        ("", 0),
        ("x", 1),
        ("xx-", 2),
        ("xx--", 0),
        ("x-x-x", 3),
        ("xx--x", 1),
        ("xx-?", 2),
        ("x--?", 0),
    ],
)
def test_a_streak_survives_one_missed_day_and_ends_at_two(days, expected):
    """Oldest first: x is solved, - is missed, and ? can yet be solved."""
    today = date(2026, 3, 1)
    marks = {today - timedelta(days=ago): mark for ago, mark in enumerate(reversed(days))}
    solved, still_open = ({day for day in marks if marks[day] == mark} for mark in "x?")
    assert streak(solved, today, still_open) == expected


def test_places_go_by_moves_then_time_and_ties_share():
    results = [Result(7, 900), Result(7, 900), Result(7, None), Result(8, 1), Result(7, 0)]
    places = placed([SimpleNamespace(result=each) for each in [*results, None]])
    assert [place for place, _ in places] == [1, 2, 2, 4, 5, None]
    assert [each.result for _, each in places[3:5]] == results[2:4]


def test_season_points():
    assert [season_points(moves, 10) for moves in (10, 13, 19, 99)] == [10, 7, 1, 1]
