from dataclasses import dataclass
from enum import Enum

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.client import extensions
from bot.ids import Identified, UnknownButton
from hanoi import Position, Puzzle
from hanoi.rules import VARIANTS


@pytest.fixture(autouse=True)
def _every_action_loaded(monkeypatch):
    monkeypatch.setattr(Identified, "_by_name", extensions() and dict(Identified._by_name))


class Colour(Enum):
    RED = "dark red"
    BLUE = 2


def test_whatever_a_field_may_hold_survives_an_id():
    @dataclass(frozen=True)
    class Mixed(Identified, name="mixed"):
        first: "str"
        second: str
        number: "int"
        colour: Colour
        flag: bool = True

    for fields in [("12:30", "x", -1, Colour.RED, False), ("", "50%3A:", -(2**64), Colour.BLUE)]:
        assert Identified.from_custom_id(Mixed(*fields).custom_id) == Mixed(*fields)
    assert Identified.from_custom_id("mixed:a:b:z:2") == Mixed("a", "b", 35, Colour.BLUE)
    assert len(Mixed("x" * 89, "", 0, Colour.BLUE).custom_id) == 100
    with pytest.raises(ValueError, match="holds 100 characters, not 101"):
        assert Mixed("x" * 90, "", 0, Colour.BLUE).custom_id


@pytest.mark.parametrize("hint", [float, int | None, list[int], Identified])
def test_a_field_that_cannot_travel_fails_where_it_is_defined(hint):
    with pytest.raises(TypeError, match=r"Odd\.field can't go in an id"):
        type("Odd", (Identified,), {"__annotations__": {"field": hint, "last": int}}, name="odd")


@pytest.mark.parametrize(
    "custom_id",
    [
        "",
        "gone:1",
        "game:zz",
        "game:!:1:AC",
        "solution:gone.3.A.C",
        "solution:twins.3.A.C",
        "goto:1:x",
    ],
)
def test_an_id_that_cannot_be_decoded_says_so(custom_id):
    with pytest.raises(UnknownButton):
        Identified.from_custom_id(custom_id)


def test_a_position_is_a_number_with_a_digit_for_each_disc():
    puzzle = Identified.from_custom_id("solution:classic.3.4.9").puzzle
    assert (str(puzzle.start), str(puzzle.goal)) == ("ABB", "BAA")


@given(
    st.sampled_from([each for each in VARIANTS.values() if each.stacking.is_classic]),
    st.integers(1, 64),
    st.randoms(),
)
def test_any_puzzle_survives_an_id(rules, discs, random):
    ends = [random.choices(range(rules.pegs), k=discs) for _ in range(2)]
    puzzle = Puzzle(rules, *(Position.from_pegs(end, rules.pegs) for end in ends))
    action = Identified._by_name["download"](puzzle)
    assert Identified.from_custom_id(action.custom_id) == action


def test_a_second_action_cannot_take_a_name():
    with pytest.raises(TypeError, match="Cancel already has the name cancel"):

        class Impostor(Identified, name="cancel"):
            pass

    assert type(Identified.from_custom_id("cancel")).__name__ == "Cancel"


@pytest.mark.parametrize("private", [False, True])
def test_a_bool_survives_an_id(private):
    action = Identified._by_name["replace"](1, "tower", Puzzle.tower(3), private)
    assert Identified.from_custom_id(action.custom_id).private is private
