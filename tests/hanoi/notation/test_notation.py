from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi import HanoiError, NotationError, Puzzle, Rules, solve
from hanoi.notation.listing import listing_file, listing_size
from hanoi.notation.numbers import parse_place
from hanoi.notation.positions import describe_stacks, discs_in, parse_position, parse_puzzle
from hanoi.rules import CLASSIC
from tests.hanoi.support import position

LAST = 2**64 - 1


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((text, 10**6) for text in ["1000000", "1,000,000", "1 000 000", "1.000.000", "1e6"]),
        *((text, 10**6) for text in ["1\u202f000\u202f000", "１００００００", " Move #1_000_000 "]),
        *((text, 2**63) for text in ["2^63", "2**63", "2 ^ 63", "2⁶³", "50%", "50.0 %"]),
        *((text, LAST) for text in ["2^64-1", "2^64 − 1", "100%", "last"]),
        ("0%", 1),
        ("2^10+1", 1025),
    ],
)
def test_move_numbers(text, number):
    assert parse_place(text, LAST) == number


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "can't read") for text in ["9^9^9^9", "", "1,5", "-3", "abs(1)", "1.500e3"]),
        *((text, "past the end") for text in ["2^64", "101%", "9^" + "9" * 90]),
        ("0", "before the start"),
        ("1" * 5000, "longer than 100"),
    ],
)
def test_bad_move_numbers_name_the_cause_and_the_range(text, reason):
    with pytest.raises(NotationError, match=f"{reason}.* from 1 to 18,446,744,073,709,551,615"):
        parse_place(text, LAST)


@pytest.mark.parametrize(
    "text", ["ABB", "abb", "a b b", "1,2,2", "ＡＢＢ", "3 | 2 1 |", "3|21|", "`[3] | [2, 1] | []`"]
)
def test_one_position_in_many_spellings(text):
    assert parse_position(text, 3) == position("ABB")
    assert discs_in(text) == 3


@pytest.mark.parametrize("text", ["b", "B", "2", " peg B ", "BBB", "| 3 2 1 |"])
def test_a_peg_means_the_whole_tower(text):
    assert parse_position(text, 3) == position("BBB")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("D", "no peg “D”. The pegs are A to C, or 1 to 3"),
        ("0", "no peg “0”"),
        ("AXB", "Disc 2 is on “X”"),
        ("AB", "disc 3 has no peg"),
        ("ABCA", "disc 4 doesn't exist"),
        ("1 2 | 3 |", "Disc 2 can't go on disc 1"),
        ("3 1 | 2 1 |", "Disc 1 appears twice"),
        ("3 | 1 |", "Disc 2 is missing"),
        ("4 3 | 2 1 |", "no disc “4”"),
        ("3 | 2 1", "2 stacks for 3 pegs"),
        ("A" * 401, "up to 400 characters"),
    ],
)
def test_bad_positions_name_the_disc_at_fault(text, reason):
    with pytest.raises(NotationError, match=reason):
        parse_position(text, 3)


@given(st.integers(3, 8), st.data())
def test_both_notations_round_trip(pegs, data):
    letters = data.draw(st.text("ABCDEFGH"[:pegs], min_size=1, max_size=64))
    original = position(letters, pegs)
    stacks = " | ".join(" ".join(map(str, original.stack(peg))) for peg in range(pegs))
    assert str(original) == letters
    assert parse_position(letters, len(letters), Rules.named(pegs=pegs)) == original
    assert parse_position(stacks, len(letters), Rules.named(pegs=pegs)) == original


@given(st.text() | st.text("ABC0123456789|^*%-,. e²"))
def test_any_text_is_read_within_range_or_refused_with_our_own_error(text):
    with suppress(NotationError):
        assert 1 <= parse_place(text, 100) <= 100
    with suppress(HanoiError):
        assert parse_puzzle(3, text, None, CLASSIC).discs == 3


def test_long_runs_of_discs_are_described_briefly():
    assert describe_stacks(position("A" * 61 + "CCA")) == ["A: 64 to 4, 1", "B: empty", "C: 3, 2"]


@pytest.mark.parametrize("discs", [1, 4, 9, 14])
def test_the_size_of_a_listing_is_known_without_writing_it(discs):
    tower = Puzzle.tower(discs)
    assert 0 <= len(listing_file(tower)) - listing_size(solve(tower)) < 100
