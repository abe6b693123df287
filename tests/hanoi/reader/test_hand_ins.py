"""A wrong answer never passes, and nothing before a hand-in is confirmed says if it is one."""

import random
from itertools import product

import pytest

from hanoi import NotationError, Position, Puzzle, Rules
from hanoi.play.checking import Outcome, check, preview
from tests import reference
from tests.hanoi.reader.formats import NAMES, SENTENCES, printed
from tests.hanoi.reader.sizes import sample_and_sweep
from tests.hanoi.reader.surroundings import ABOVE, broken, surrounded
from tests.hanoi.reader.test_verdicts import ARROW, ENGLISH, MOVES, PLAIN, TOWER, lines
from tests.hanoi.support import puzzle

PASSES = (Outcome.OPTIMAL, Outcome.SOLVED)


def generated(count, *, right):
    for seed in range(count):
        rng = random.Random(seed)
        discs, sentence = rng.choice([2, 2, 3, 4]), rng.choice(rng.choice([PLAIN, SENTENCES]))
        moves = list(reference.recursive(discs))
        moves = moves if right else broken(rng, moves)
        text = surrounded(rng, sentence, rng.choice(NAMES), moves, discs)
        yield discs, text if seed % 7 else text.replace("\n", " ")  # as a command's option does


def answer(function, *arguments, **options):
    try:
        return function(*arguments, **options)
    except NotationError as refusal:
        return str(refusal)


def outcome(*arguments, **options):
    return getattr(answer(check, *arguments, **options), "outcome", None)


EXAMPLE = "Each move is written like this:\nA -> B\nHere is the solution:\n"
REWORDED = "At this point we simply carry disk 1 over from B to C, as planned."
ONCE_PASSED = {
    "an example is the missing first move": EXAMPLE + "A -> C\nB -> C",
    "an example is the missing last move": "A -> B\nA -> C\nFor example, write:\nB -> C",
    "an example, and two stages": EXAMPLE + "1 3\nNow the largest one is free to move:\n2 3",
    "a board is the missing move": "0 -> 2\n2//1\n0 -> 2\n//12\n1 -> 2\n//12",
    "a heading is the missing move": "Move the tower from A to C\nC -> B\nA -> C\nB -> C",
    "a move too many is reworded": f"A -> B\nA -> C\n{REWORDED}\nB -> C",
    "it is reworded on the same line": f"Number of disks: 2 {REWORDED} "
    + lines("Move(disk={disc}, src='{A}', dst='{B}')", list(reference.recursive(2)), between=" "),
    "it is reworded below an example": f"{EXAMPLE}{REWORDED}\nAB\nAC\nBC",
}


@pytest.mark.parametrize("name", ONCE_PASSED)
def test_the_words_around_a_wrong_answer_do_not_mend_it(name):
    assert outcome(Puzzle.tower(2), ONCE_PASSED[name], any_peg=True) not in PASSES


NUMBERS = ["{step} {one} {two}", "{disc} {one} {two}", "{step} {disc} {one} {two}"]


@pytest.mark.parametrize("sentences", sample_and_sweep(NUMBERS, PLAIN + SENTENCES))
def test_steps_and_discs_are_never_read_as_a_missing_move(sentences):
    rng, right = random.Random(0), list(reference.recursive(2))
    faulty = {tuple(broken(rng, right)) for _ in range(100)}
    for sentence, moves, between in product(sentences, faulty, "\n "):
        text = lines(sentence, moves, between=between)
        assert outcome(Puzzle.tower(2), text) not in PASSES, text


@pytest.mark.parametrize("count", sample_and_sweep(200, 20_000))
def test_a_broken_move_never_passes_and_is_judged_once_it_was_previewed(count):
    previewed = 0
    for discs, text in generated(count, right=False):
        assert (judged := outcome(Puzzle.tower(discs), text)) not in PASSES, text
        if not isinstance(answer(preview, Puzzle.tower(discs), text), str):
            assert judged, text
            previewed += 1
    assert previewed > count / 20


@pytest.mark.parametrize("count", sample_and_sweep(150, 8000))
def test_a_right_solution_is_never_called_wrong_and_is_optimal_once_it_was_previewed(count):
    previewed = 0
    for discs, text in generated(count, right=True):
        is_shown = not isinstance(answer(preview, Puzzle.tower(discs), text), str)
        allowed = [Outcome.OPTIMAL] if is_shown else [Outcome.OPTIMAL, None]
        assert outcome(Puzzle.tower(discs), text) in allowed, text
        previewed += is_shown
    assert previewed > count / 20


@pytest.mark.parametrize("count", sample_and_sweep(60, 3000))
def test_a_preview_is_the_same_whether_or_not_the_moves_solve_the_puzzle(count):
    cyclic, adjacent = Rules.named("cyclic"), Rules.named("adjacent")
    for discs, text in [*generated(count, right=True), *generated(count, right=False)]:
        shown = answer(preview, Puzzle.tower(discs), text)
        assert shown == answer(preview, Puzzle.tower(discs, rules=cyclic), text), text
        assert shown == answer(preview, Puzzle.tower(discs, rules=adjacent), text), text


def test_a_preview_never_looks_at_a_disc(monkeypatch):
    texts = [(Puzzle.tower(discs), text) for discs, text in generated(60, right=True)]
    texts += [(puzzle("BA", "CC"), "1 2"), (TOWER, lines("{disc} {s} {t}"))]
    for looking in ("top", "after", "pegs_holding"):
        monkeypatch.delattr(Position, looking)
    assert {type(answer(preview, *each)).__name__ for each in texts} == {"Preview", "Text"}


@pytest.mark.parametrize("sentence", [*PLAIN, SENTENCES[0], "{disc} {s} {t}"])
@pytest.mark.parametrize("above", [*ABOVE, ["Going from A to C now:"]], ids=range(len(ABOVE) + 1))
def test_right_and_wrong_moves_under_the_same_words_are_both_shown_or_both_refused(above, sentence):
    rng, heading = random.Random(0), [line.format(n=3) for line in above]
    lists = [MOVES, *(broken(rng, MOVES) for _ in range(4))]
    texts = ["\n".join(heading + printed(sentence, moves)) for moves in lists]
    assert len({isinstance(answer(preview, TOWER, text), str) for text in texts}) == 1


@pytest.mark.parametrize("sentence", PLAIN + SENTENCES)
def test_what_a_program_prints_around_its_moves_is_no_obstacle(sentence):
    text = f"Tower of Hanoi\nEnter the number of disks: 3\n{lines(sentence)}\nTotal moves: 7"
    assert preview(TOWER, text).count == 7


def test_a_preview_does_not_say_which_name_will_be_taken_for_the_goal():
    shown = preview(TOWER, lines("{s} -> {t}"))
    assert shown.first[:2] == ["red → blue", "red → green"] and shown.notes == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (lines("auf {B} kommt Scheibe {disc} von {A}"), Outcome.ILLEGAL),
        ("\n".join(f"{a} ~ {b} ~ {2 + n % 2}" for n, (_, a, b) in enumerate(MOVES)), PASSES[0]),
        (lines(ENGLISH, list(reference.recursive(4, "A", "B", "C"))), Outcome.ILLEGAL),
        (lines(ARROW) + "\nA -> B\nA -> B", Outcome.ILLEGAL),
    ],
    ids=["the target first", "other numbers", "a disc too many", "moves after the end"],
)
def test_a_doubt_that_only_playing_brings_up_does_not_stop_a_hand_in(text, expected):
    assert preview(TOWER, text).count >= 7
    assert outcome(TOWER, text) is expected
    assert outcome(TOWER, text, is_practice=True) is None


def test_a_word_that_is_spelt_like_a_peg_is_not_taken_for_one():
    text = lines("Mueve el disco {disc} de {A} a {B}", list(reference.recursive(2)))
    assert preview(Puzzle.tower(2), text).first == ["A → B", "A → C", "B → C"]
