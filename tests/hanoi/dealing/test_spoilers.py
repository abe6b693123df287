import pytest

from hanoi.dealing.spoilers import gives_away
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
        (("ABCA", "CABA"), True),  # one move from its goal
        (("BBAC", "BCAB"), False),
        (("ABCA", "CABB", "cyclic"), False),
    ],
)
def test_disguises_of_a_secret_puzzle(asked, expected):
    assert gives_away(puzzle(*asked), puzzle("ABCA", "CABB"), position("ABCC")) is expected
