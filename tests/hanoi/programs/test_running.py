import random
from itertools import islice, product

import pytest

from hanoi import HanoiError, Move
from hanoi.programs.causes import Cause, changes, mistakes
from hanoi.programs.choices import MENUS, choices
from hanoi.programs.packing import VALUES, pack, unpack
from hanoi.programs.program import BLANK, RIGHT, Base, Call, Peg, Print, Program, ProgramLine
from hanoi.programs.running import failure_with, first_failure, run
from hanoi.programs.source import Language, whole_program
from tests import reference
from tests.hanoi.programs.support import AT_ONE, any_program, one_choice_from, python_output
from tests.hanoi.reader.sizes import sample_and_sweep

AT, TO, VIA, A, B, C = Peg
SPARE_SECOND = Program(  # hanoi(n, source, spare, target), as many books have it
    first=Call((AT, VIA, TO)),
    print=Print((AT, VIA)),
    second=Call((TO, AT, VIA)),
    outermost=Call((A, B, C), 0),
)


def right_lines(discs):
    return [f"Move disc {d} from {a} to {b}" for d, a, b in reference.recursive(discs)]


@pytest.mark.parametrize(
    "program",
    [
        RIGHT,
        AT_ONE,
        SPARE_SECOND,
        Program(Base(0, or_less=True)),
        AT_ONE._replace(base=Base(1, has_guard=True)),
    ],
)
def test_the_right_forms(program):
    assert first_failure(program) is None and mistakes(program) == []
    assert python_output(whole_program(program, 7)) == (right_lines(7), False)


@pytest.mark.parametrize("count", sample_and_sweep(150, 10_000))
def test_a_failure_is_the_first_difference_with_the_fewest_discs(count):
    rng = random.Random(1)
    for program in (any_program(rng, rng.randint(1, 3)) for _ in range(count)):
        outputs = ((n, *python_output(whole_program(program, n))) for n in range(1, 9))
        wrong = next((each for each in outputs if each[1:] != (right_lines(each[0]), False)), None)
        failure = first_failure(program)
        assert bool(failure) == bool(wrong) == bool(mistakes(program)), program
        if wrong:
            (discs, lines, overflowed), at = wrong, failure.number - 1
            assert failure.discs == discs and lines[:at] == right_lines(discs)[:at]
            before = list(reference.recursive(discs))[:at]
            assert str(failure.position) == reference.replay("classic", "A" * discs, before)
            if failure.is_endless:
                assert overflowed
            else:
                assert lines[at : at + 1] != right_lines(discs)[at : at + 1]


def test_a_failure_has_both_lines_and_the_open_calls():
    failure = first_failure(RIGHT._replace(second=Call((AT, TO, VIA))))
    assert failure[:4] == (2, 3, Move(1, 0, 2), Move(1, 1, 2)) and str(failure.position) == "CB"
    assert [call.written() for call in failure.calls] == ["hanoi(2, A, C, B)", "hanoi(1, A, C, B)"]
    short = first_failure(RIGHT._replace(second=None))
    assert (short.printed, short.calls, short.is_endless) == (None, (), False)


def test_endless_recursion_shows_the_calls_that_pass_the_base_case():
    failure = first_failure(Program(Base(None)))
    assert failure.is_endless and [call.n for call in failure.calls] == [1, 0, -1, -2, -3]
    assert failure_with(RIGHT._replace(first=Call((AT, VIA, TO), 0)), 64).is_endless


def test_sixty_four_discs_are_run_lazily():
    first, second = islice(run(RIGHT, 64), 2)
    assert (first.move, len(first.calls), second.move) == (Move(1, 0, 1), 64, Move(2, 0, 2))
    assert list(run(RIGHT._replace(print=None), 64)) == []


def test_blanks_are_filled_from_the_menus_before_it_can_run():
    program = BLANK
    for line, label in [
        (ProgramLine.SECOND, "hanoi(n-1, via, to, at)"),
        (ProgramLine.BASE, "if n == 1: print_move(n, at, to); return"),
        (ProgramLine.PRINT, "print_move(n, at, to)"),
        (ProgramLine.FIRST, "hanoi(n-1, at, via, to)"),
    ]:
        with pytest.raises(HanoiError, match="every blank"):
            first_failure(program)
        assert not any(choice.is_chosen for choice in choices(program, line))
        [program] = [choice.program for choice in choices(program, line) if choice.label == label]
    assert program == AT_ONE


def test_any_program_has_menus_that_fit_discord_and_can_mend_it():
    rng = random.Random(2)
    for program, language in product([any_program(rng, 7) for _ in range(10)], Language):
        for line in MENUS:
            offered = choices(program, line, language)
            assert len(offered) <= 25 and all(len(each.label) <= 100 for each in offered)
            assert [each.program for each in offered if each.is_chosen] == [program]
            program = min((each.program for each in offered), key=lambda it: len(changes(it)))
        assert first_failure(program) is None


def test_each_wrong_choice_is_blamed_on_its_own_line():
    for line in MENUS:
        for choice in choices(RIGHT, line):
            blamed = {mistake.line for mistake in mistakes(choice.program)}
            assert blamed <= (
                {line, ProgramLine.BASE_PRINT} if line is ProgramLine.BASE else {line}
            )
    named = {mistake.cause for each in one_choice_from(RIGHT) for mistake in mistakes(each)}
    assert {Cause.NO_RETURN, Cause.FIRST_SAME_N, Cause.SECOND_FIXED, Cause.NO_BASE} < named


def test_packing():
    rng = random.Random(3)
    largest = Program(*(values[-1] for values in VALUES))
    for program in [BLANK, largest, *(any_program(rng, 7) for _ in range(100))]:
        assert unpack(packed := pack(program)) == program
        assert packed.isalnum() and len(packed) <= 14


@pytest.mark.parametrize("packed", ["", "-1", "xyz", "f" * 20, " 1", "0x1"])
def test_what_is_no_program_is_not_unpacked(packed):
    with pytest.raises(ValueError, match=r"invalid literal|not a program"):
        unpack(packed)
