"""Real programs, with bugs in them, are run, and what they print is handed in."""

import io
import random
from contextlib import redirect_stdout
from itertools import permutations, product

import pytest

from hanoi import NotationError, Puzzle, Rules
from hanoi.play.checking import Outcome, check
from hanoi.programs.causes import Cause, changes, gist_of, in_common
from hanoi.programs.program import ProgramLine
from hanoi.programs.running import failure_with, lengths
from hanoi.programs.source import whole_program
from tests import reference
from tests.hanoi.programs.support import any_program, python_output
from tests.hanoi.reader.sizes import sample_and_sweep

FIRST, SECOND = "hanoi(n - 1, a, c, b)", "hanoi(n - 1, c, b, a)"
SHOW = "show(n, a, b)"
BASES = {"at 0": "if n <= 0: return", "at 1": f"if n <= 1: return {SHOW}"}
NAMES = [  # the source, the target and the spare
    "ACB",
    "132",
    "021",
    "SDA",
    ("src", "dst", "tmp"),
    ("left", "right", "middle"),
    ("Start", "End", "Buffer"),
    ("red", "blue", "green"),
    ("fromPole", "toPole", "withPole"),
]
SENTENCES = ["Move disk {0} from {1} to {2}", "{1} -> {2}", "{0} {1} → {2}"]


def run(discs, names=NAMES[0], sentence=SENTENCES[0], base="at 0", body=(FIRST, SHOW, SECOND)):
    program = [
        f"def show(n, a, b): print({sentence!r}.format(n, a, b))",
        "def hanoi(n, a, b, c):",
        *(f"    {line}" for line in (BASES.get(base, base), *body)),
        f"hanoi({discs}, *{tuple(names)!r})",
    ]
    with redirect_stdout(io.StringIO()) as output:
        exec("\n".join(program), {})
    return output.getvalue()


def wrong_orders():
    calls = [f"hanoi(n - 1, {', '.join(order)})" for order in permutations("abc")]
    for first, second in product(calls, calls):
        wrong = [ProgramLine.FIRST] * (first != FIRST) + [ProgramLine.SECOND] * (second != SECOND)
        if wrong:
            yield set(wrong), {"body": (first, SHOW, second)}


FEWER = [call.replace("- 1", "- 2") for call in (FIRST, SECOND)]
ONE_BUG = [
    (Cause.SPARE_PRINTED, {"body": (FIRST, "show(n, a, c)", SECOND)}),
    (Cause.PRINT_REVERSED, {"body": (FIRST, "show(n, b, a)", SECOND)}),
    (Cause.PRINT_FIXED, {"body": (FIRST, "show(n, 'A', 'C')", SECOND)}),
    (Cause.PRINT_DISC, {"base": "at 1", "body": (FIRST, "show(n - 1, a, b)", SECOND)}),
    (Cause.NO_PRINT, {"base": "at 1", "body": (FIRST, SECOND)}),
    (Cause.BASE_PEGS, {"base": "if n == 1: return show(n, a, c)"}),
    (Cause.BASE_FIXED, {"base": "if n == 1: return show(n, 'A', 'C')"}),
    (Cause.NO_RETURN, {"base": "if n < 1: return\n    if n == 1: show(n, a, b)"}),
    (Cause.PRINT_BEFORE, {"body": (SHOW, FIRST, SECOND)}),
    (Cause.PRINT_AFTER, {"body": (FIRST, SECOND, SHOW)}),
    (Cause.NO_FIRST_CALL, {"body": (SHOW, SECOND)}),
    (Cause.NO_SECOND_CALL, {"body": (FIRST, SHOW)}),
    (Cause.FIRST_FIXED, {"body": ("hanoi(n - 1, 'A', 'B', 'C')", SHOW, SECOND)}),
    (Cause.SILENT_BASE, {"base": "if n == 1: return"}),
    (Cause.EARLY_BASE, {"base": f"if n == 2: return {SHOW}"}),
    (Cause.EARLY_BASE, {"base": "if n == 2: return show(1, a, b)"}),
    (Cause.LATE_BASE, {"base": "if n < 0: return"}),
    (Cause.FIRST_MINUS_TWO, {"body": (FEWER[0], SHOW, SECOND)}),
    (Cause.SECOND_MINUS_TWO, {"base": "at 1", "body": (FIRST, SHOW, FEWER[1])}),
    (Cause.OUTERMOST_PEGS, {"names": "ABC"}),
]


def named(verdict):
    return [{mistake.cause for mistake in each.mistakes} for each in verdict.diagnosis.suspects]


def block_of(verdict):
    diagnosis = verdict.diagnosis
    first = diagnosis.suspects[0]
    return whole_program(
        first.program, verdict.puzzle.discs, names=diagnosis.names, marked=first.wrong_lines
    )


@pytest.mark.parametrize(("cause", "bug"), ONE_BUG, ids=[cause.name for cause, _ in ONE_BUG])
def test_one_bug_is_named(cause, bug):
    assert {cause} in named(check(Puzzle.tower(4), run(4, **bug)))


@pytest.mark.parametrize("names", NAMES, ids="-".join)
@pytest.mark.parametrize("sentence", SENTENCES)
@pytest.mark.parametrize("every", sample_and_sweep(23, 1))
def test_wrong_calls_are_found_whatever_the_pegs_are_called(names, sentence, every):
    for (wrong, bug), discs in list(product(wrong_orders(), (3, 4)))[::every]:
        verdict = check(Puzzle.tower(discs), run(discs, names, sentence, **bug))
        found = [each.wrong_lines for each in verdict.diagnosis.suspects]
        assert wrong in found or len(found[0]) < len(wrong), (discs, bug, found)


@pytest.mark.parametrize("count", sample_and_sweep(250, 2500))
def test_a_random_program_is_found_from_what_it_prints(count):
    rng, tried, as_simple = random.Random(0), 0, 0
    while tried < count:
        program, discs = any_program(rng, rng.randint(1, 3)), rng.randint(3, 5)
        wrong = {mistake.line for mistake in changes(program)}
        length = lengths(program, discs)[discs - program.outermost.fewer]
        if len(wrong) > 3 or (length or 0) < 2 or not failure_with(program, discs):
            continue
        lines, _ = python_output(whole_program(program, discs))
        if any(" -" in line for line in lines):
            continue  # the reader takes no disc below 0
        verdict, tried = check(Puzzle.tower(discs), "\n".join(lines)), tried + 1
        if any("counted" in note for note in verdict.notes):
            continue  # discs from 0 or from the largest are a way of writing, and no bug
        assert python_output(block_of(verdict)) == (lines, False), program
        suspects = verdict.diagnosis.suspects
        assert len(suspects[0].wrong_lines) <= len(wrong)
        if len(suspects[0].wrong_lines) == len(wrong):  # or else a simpler program prints the same
            assert any(gist_of(it.mistakes) <= gist_of(changes(program)) for it in suspects), (
                program
            )
            as_simple += 1
    assert as_simple > count / 2


def test_programs_that_tie_are_all_named_with_a_run_that_tells_them_apart():
    outputs = {
        size: [run(size, sentence=SENTENCES[1], **bug) for _, bug in (ONE_BUG[2], ONE_BUG[6])]
        for size in (2, 4)
    }
    assert outputs[2] == ["A -> C\n" * 3] * 2
    tied = check(Puzzle.tower(2), outputs[2][0])
    assert named(tied) == [{Cause.PRINT_FIXED}, {Cause.BASE_FIXED}] and in_common(tied.bugs) == ()
    assert tied.diagnosis.telling_size == 4
    causes = [in_common(check(Puzzle.tower(4), output).bugs) for output in outputs[4]]
    assert causes == [(Cause.PRINT_FIXED,), (Cause.BASE_FIXED,)]


def test_no_run_is_asked_for_if_none_would_help():
    verdict = check(Puzzle.tower(4), run(4, base="if n == 1: return"))
    assert named(verdict) == [{Cause.SILENT_BASE}, {Cause.EARLY_BASE}]
    assert verdict.diagnosis.telling_size is None


def test_own_names_are_placed_as_the_likeliest_program_has_them():
    output = run(3, ("Paris", "Oslo", "Rome"), body=(FIRST, "show(n, b, a)", SECOND))
    verdict = check(Puzzle.tower(3), output)
    assert in_common(verdict.bugs) == (Cause.PRINT_REVERSED,)
    assert verdict.names == ("Paris", "Rome", "Oslo")
    assert verdict.illegal.reason == "Peg Oslo is empty."
    assert python_output(block_of(verdict))[0] == output.replace("disk", "disc").splitlines()


def test_a_program_may_aim_at_either_peg_unless_the_goal_was_named():
    output = run(3, "ABC", body=(FIRST, SECOND, SHOW))
    assert in_common(check(Puzzle.tower(3), output).bugs) == (
        Cause.PRINT_AFTER,
        Cause.OUTERMOST_PEGS,
    )
    for verdict in (
        check(Puzzle.tower(3), output, any_peg=True),
        check(Puzzle.tower(3, target=1), output),
    ):
        assert in_common(verdict.bugs) == (Cause.PRINT_AFTER,)
        assert python_output(block_of(verdict))[0] == output.replace("disk", "disc").splitlines()


def test_a_near_match_other_rules_and_a_single_move_get_no_cause():
    output = run(3, body=(FIRST, SECOND, SHOW))
    assert check(Puzzle.tower(3, rules=Rules.named("cyclic")), output).diagnosis is None
    assert check(Puzzle.tower(2), "AC").diagnosis is None
    lines = run(8, body=(FIRST, SECOND, SHOW)).splitlines()
    assert in_common(check(Puzzle.tower(8), "\n".join(lines)).bugs) == (Cause.PRINT_AFTER,)
    lines[100] = lines[100].replace("disk ", "disk 1")  # among the moves that aren't traced
    assert check(Puzzle.tower(8), "\n".join(lines)).diagnosis is None


def test_sixty_four_discs_are_never_printed_out():
    verdict = check(Puzzle.tower(64), run(64, body=(FIRST, SHOW)))
    assert (
        in_common(verdict.bugs) == (Cause.NO_SECOND_CALL,)
        and verdict.diagnosis.difference.number == 3
    )


@pytest.mark.parametrize("names", NAMES[::4], ids="-".join)
def test_right_and_randomly_wrong_solutions_get_no_cause(names):
    rng, name = random.Random(0), dict(zip("ACB", names, strict=True))
    right = check(Puzzle.tower(4), run(4, names))
    assert (right.outcome, in_common(right.bugs)) == (Outcome.OPTIMAL, ())
    for _ in range(8):
        moves = list(reference.recursive(4))
        for at in rng.sample(range(15), rng.randint(5, 15)):
            moves[at] = (moves[at][0], *rng.sample("ABC", 2))
        text = "\n".join(SENTENCES[0].format(disc, name[a], name[b]) for disc, a, b in moves)
        assert check(Puzzle.tower(4), text).diagnosis is None


SOURCES = {
    "Python": "def hanoi(n, a, b, c):\n  if n:\n    print(a, '->', b)\n\nhanoi(3, 'A', 'C', 'B')",
    "typed Python": "def move(n: int, a: str = 'A', b: str = 'C') -> None:\n    print(a, b)",
    "Java": "class Hanoi {\n  public static void main(String[] args) {\n    go(3);\n  }\n}",
    "C": '#include <stdio.h>\nvoid go(int n, char a, char b)\n{\n  printf("%c %c", a, b);\n}',
    "JavaScript": "function go(n, a, b) {\n  console.log(a, b);\n}\ngo(3, 'A', 'C');",
    "an arrow function": "const go = (n, a, b) => {\n  console.log(a, b);\n};\nmove(1, 'A', 'C');",
    "a line that reads as a move": "def move(n, a, b): print(n, a, b)\nmove(1, 'A', 'C')",
}


@pytest.mark.parametrize("language", SOURCES)
@pytest.mark.parametrize("between", ["\n", " "])
def test_source_code_is_told_to_be_run(language, between):
    with pytest.raises(NotationError, match="Run the program yourself, and send only what it"):
        check(Puzzle.tower(3), SOURCES[language].replace("\n", between))


@pytest.mark.parametrize("language", SOURCES)
@pytest.mark.parametrize("layout", ["{code}\n\nIt prints:\n{output}", "{output}\n```\n{code}\n```"])
def test_code_is_skipped_and_its_output_is_judged(language, layout):
    for body, causes in [((FIRST, SHOW, SECOND), ()), ((SHOW, SECOND), (Cause.NO_FIRST_CALL,))]:
        text = layout.format(code=SOURCES[language], output=run(3, body=body))
        verdict = check(Puzzle.tower(3), text)
        assert (verdict.outcome is Outcome.OPTIMAL, in_common(verdict.bugs)) == (not causes, causes)
