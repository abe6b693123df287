import pytest

from hanoi import Rules
from hanoi.dealing.spoilers import first_in_disguise, lies_on_the_way_to_a_tower
from hanoi.notation.positions import parse_puzzle
from tests.hanoi.support import puzzle


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        (("ABCA", "CABB"), 1),
        (("CABB", "ABCA"), 1),  # backwards
        (("BCAB", "ABCC"), 1),  # pegs renamed
        (("BABCA", "BCABB"), 1),  # an idle disc underneath
        (("AB", "BA"), 0),
        (("AAAA", "CCCC"), None),
        (("ABCA", "CABA"), None),  # one move from its goal
        (("BBAC", "BCAB"), None),
    ],
)
def test_disguises_of_a_secret_puzzle(asked, expected):
    assert first_in_disguise(puzzle(*asked), [("CAB", "CBA"), ("ABCA", "CABB")]) == expected


def test_balls_with_other_numbers_are_a_disguise():
    asked = parse_puzzle(3, "1 2 | 3 |", "3 | 1 | 2", Rules.named("london"))
    assert first_in_disguise(asked, [("3 1 | 2 |", "2 | 1 | 3"), ("3 1 | 2 |", "2 | 3 | 1")]) == 1


@pytest.mark.parametrize(
    ("ends", "expected"),
    [(("ABB", "CBA"), True), (("CBA", "ABB"), True), (("ABB", "BAA"), False)],
)
def test_a_puzzle_that_is_part_of_a_towers_solution(ends, expected):
    assert lies_on_the_way_to_a_tower(puzzle(*ends)) is expected
