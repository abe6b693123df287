"""Real programs, each with one bug, are run, and what they print is handed in."""

import io
import random
from contextlib import redirect_stdout
from itertools import permutations, product

import pytest

from hanoi import NotationError, Puzzle, Rules
from hanoi.play.causes import Cause
from hanoi.play.checking import Outcome, check
from tests import reference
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
        cause = {
            (True, False): Cause.FIRST_CALL,
            (False, True): Cause.SECOND_CALL,
            (True, True): Cause.BOTH_CALLS,
        }.get((first != FIRST, second != SECOND))
        if cause:
            yield cause, {"body": (first, SHOW, second)}


FEWER = [call.replace("- 1", "- 2") for call in (FIRST, SECOND)]
BUGS = [
    *wrong_orders(),
    *((Cause.SPARE_PRINTED, {"base": b, "body": (FIRST, "show(n, a, c)", SECOND)}) for b in BASES),
    (Cause.SPARE_PRINTED, {"base": "if n == 1: return show(n, a, c)"}),
    (Cause.PRINT_BEFORE, {"body": (SHOW, FIRST, SECOND)}),
    (Cause.PRINT_AFTER, {"body": (FIRST, SECOND, SHOW)}),
    (Cause.NO_FIRST_CALL, {"body": (SHOW, SECOND)}),
    (Cause.NO_SECOND_CALL, {"body": (FIRST, SHOW)}),
    (Cause.SILENT_BASE, {"base": "if n == 1: return"}),
    (Cause.EARLY_BASE, {"base": f"if n == 2: return {SHOW}"}),
    (Cause.EARLY_BASE, {"base": "if n == 2: return show(1, a, b)"}),
    *(
        (Cause.MINUS_TWO, {"base": base, "body": (first, SHOW, second)})
        for base in (*BASES, "if n <= 1: return show(1, a, b)")
        for first, second in (FEWER, (FEWER[0], SECOND), (FIRST, FEWER[1]))
    ),
]


@pytest.mark.parametrize("names", NAMES, ids="-".join)
@pytest.mark.parametrize("sentence", SENTENCES)
@pytest.mark.parametrize("every", sample_and_sweep(11, 1))
def test_each_bug_is_named_whatever_the_pegs_are_called(names, sentence, every):
    missed = []
    for (cause, bug), discs in list(product(BUGS, (3, 4)))[::every]:
        output = run(discs, names, sentence, **bug)
        try:
            causes = check(Puzzle.tower(discs), output).causes
        except NotationError as refusal:
            causes = [str(refusal)]
        if cause not in causes:
            missed.append((discs, bug, causes))
    assert not missed


def test_only_mistakes_that_print_the_same_are_named_together():
    outputs = [(cause, run(4, **bug)) for cause, bug in BUGS]
    for _, output in outputs:
        alike = {cause for cause, other in outputs if other == output}
        assert set(check(Puzzle.tower(4), output).causes) == alike
    both = check(Puzzle.tower(4), run(4, base="if n == 1: return")).causes
    assert both == (Cause.SILENT_BASE, Cause.EARLY_BASE)


def test_a_right_program_run_for_a_disc_too_few_is_not_blamed_on_its_base_case():
    assert check(Puzzle.tower(4), run(3)).causes == (Cause.TOO_FEW_DISCS,)


def test_a_program_may_aim_at_either_peg_unless_the_goal_was_named():
    output = run(3, "ABC", body=(FIRST, SECOND, SHOW))
    assert check(Puzzle.tower(3), output).causes == ()
    assert check(Puzzle.tower(3), output, any_peg=True).causes == (Cause.PRINT_AFTER,)
    assert check(Puzzle.tower(3, target=1), output).causes == (Cause.PRINT_AFTER,)


def test_a_near_match_other_rules_and_a_single_move_get_no_cause():
    output = run(3, body=(FIRST, SECOND, SHOW))
    for near in (output + "Move disk 1 from A to C", output.replace("disk 3", "disk 2")):
        assert check(Puzzle.tower(3), near).causes == ()
    assert check(Puzzle.tower(3, rules=Rules.named("cyclic")), output).causes == ()
    assert check(Puzzle.tower(2), "AC").causes == ()


def test_sixty_four_discs_are_never_printed_out():
    assert check(Puzzle.tower(64), run(64, body=(FIRST, SHOW))).causes == (Cause.NO_SECOND_CALL,)


@pytest.mark.parametrize("names", NAMES, ids="-".join)
def test_right_and_randomly_wrong_solutions_get_no_cause(names):
    rng, name = random.Random(0), dict(zip("ACB", names, strict=True))
    right = check(Puzzle.tower(4), run(4, names))
    assert (right.outcome, right.causes) == (Outcome.OPTIMAL, ())
    for _ in range(40):
        moves = list(reference.recursive(4))
        for at in rng.sample(range(15), rng.randint(1, 15)):
            moves[at] = (moves[at][0], *rng.sample("ABC", 2))
        text = "\n".join(SENTENCES[0].format(disc, name[a], name[b]) for disc, a, b in moves)
        assert check(Puzzle.tower(4), text).causes == ()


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
