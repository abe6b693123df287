import pytest

from hanoi.dealing.spoilers import gives_away, lies_on_the_way_to_a_tower
from tests.hanoi.support import position, puzzle


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        (("ABCA", "CABB"), True),
        (("CCCC", "CABB"), True),  # from anywhere to its goal
        (("CABB", "ABCA"), True),  # backwards
        (("BCAB", "ABCC"), True),  # pegs renamed
        (("BABCA", "BCABB"), True),  # an idle disc underneath
        (("BCAA", "ABCC"), True),  # renamed, from where the player stands
        (("AAAA", "CCCC"), False),
        (("CABB", "CCCC"), False),  # a plain game may stand anywhere, even on its goal
        (("ABCA", "CABA"), True),  # one move from its goal
        (("BBAC", "BCAB"), False),
        (("ABCA", "CABB", "cyclic"), False),
    ],
)
def test_disguises_of_a_secret_puzzle(asked, expected):
    assert gives_away(puzzle(*asked), puzzle("ABCA", "CABB"), position("ABCC")) is expected


@pytest.mark.parametrize(
    ("ends", "expected"),
    [(("ABB", "CBA"), True), (("CBA", "ABB"), True), (("ABB", "BAA"), False)],
)
def test_a_puzzle_that_is_part_of_a_towers_solution(ends, expected):
    assert lies_on_the_way_to_a_tower(puzzle(*ends)) is expected
