from datetime import UTC, date, datetime
from fractions import Fraction

import pytest

from hanoi import NotationError
from hanoi.learn.counting import is_mersenne_prime, tower_moves
from hanoi.learn.legend import progress
from hanoi.learn.recursion import chain_to
from hanoi.notation.dates import parse_date
from hanoi.programs import source
from hanoi.programs.program import RIGHT
from tests import reference
from tests.hanoi.known_values import A000225


def test_counts_and_the_mersenne_primes_up_to_1000():
    assert {discs: tower_moves(discs) for discs in A000225} == A000225
    exponents = [2, 3, 5, 7, 13, 17, 19, 31, 61, 89, 107, 127, 521, 607]  # OEIS A000043
    assert [n for n in range(1, 1001) if is_mersenne_prime(n)] == exponents


def test_progress_agrees_with_playing_it_out():
    now = datetime(2020, 1, 1, 0, 0, 50, tzinfo=UTC)
    moves = list(reference.recursive(8, "A", "C", "B"))  # an even tower starts as 64 discs do
    state = progress(date(2020, 1, 1), now, Fraction(2))
    assert str(state.position) == "A" * 56 + reference.replay("classic", "A" * 8, moves[:100])
    assert (state.made, state.move.disc) == (100, moves[100][0])
    assert (state.next_disc, state.seconds_to_next_disc) == (8, 14)


@pytest.mark.parametrize(
    "text",
    ["1969-07-20", "20/07/1969", "7/20/1969", "20.7.1969", "July 20th, 1969", " 20 jul 1969 "],
)
def test_dates(text):
    assert parse_date(text, date(2026, 1, 1)) == date(1969, 7, 20)


def test_years_months_and_dates_that_read_the_same_both_ways():
    assert parse_date("800", date(2026, 1, 1)) == date(800, 1, 1)
    assert parse_date("Sept 1883", date(2026, 1, 1)) == date(1883, 9, 1)
    assert parse_date("03/03/2003", date(2026, 1, 1)) == date(2003, 3, 3)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("01/02/2024", "2 January 2024 or 1 February 2024"),
        *((text, "can't read") for text in ["1/2/24", "2023-02-30", "0", "-500", "500 BC", "soon"]),
    ],
)
def test_dates_that_are_refused(text, reason):
    with pytest.raises(NotationError, match=reason):
        parse_date(text, date(2026, 1, 1))


def test_the_algorithm_that_is_taught_runs_and_makes_the_calls_that_are_shown():
    printed = []
    scope = {"print_move": lambda *move: printed.append(move)}
    exec(source.function(RIGHT), scope)
    scope["hanoi"](5, "A", "C", "B")
    assert printed == list(reference.recursive(5))

    for node in range(1, 32):
        call = chain_to(5, node)[-1]
        whole, printed[:] = list(reference.recursive(5)), []
        eval(str(call), {**scope, "A": "A", "B": "B", "C": "C"})
        assert printed == whole[call.moves_before : call.last_move]
