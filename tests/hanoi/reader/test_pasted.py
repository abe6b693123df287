"""What students really paste: their own names, crashes, and output for another size."""

import pickle
import unicodedata

import pytest

from hanoi import NotationError, Puzzle, Rules
from hanoi.play.checking import Outcome, check, discs_shown, goal_choices, preview
from hanoi.play.not_moves import EndlessRecursion, MissingArgument
from hanoi.play.sizes import OtherSize
from hanoi.programs.causes import Cause, in_common
from tests import reference
from tests.hanoi.reader.formats import printed
from tests.hanoi.reader.test_verdicts import ARROW, ENGLISH, MOVES, TOWER, lines

OWN_NAMES = [
    ("P", "Q", "R"),
    ("A", "B", "F"),
    ("A", "C", "D"),
    ("10", "20", "30"),
    ("Zürich", "Genève", "Bâle"),
    ("출발", "가운데", "도착지"),
    ("スタート", "サブ", "ゴール"),
    ("ひだり", "まんなか", "みぎ"),
    ("起点", "中转站", "终点"),
    ("🐶", "🐱", "🐭"),
]
ON_THE_SPARE = list(reference.recursive(3, "A", "B", "C"))


@pytest.mark.parametrize("names", OWN_NAMES, ids="-".join)
@pytest.mark.parametrize("sentence", ["{s} -> {t}", "Move disk {disc} from {s} to {t}"])
def test_a_mark_does_not_depend_on_what_the_pegs_are_called(names, sentence):
    right, astray = (lines(sentence, moves, names) for moves in (MOVES, ON_THE_SPARE))
    for text in (right, astray):
        assert goal_choices(TOWER, text) == preview(TOWER, text).goal_choices == sorted(names)
        assert check(TOWER, text, any_peg=True).outcome is Outcome.OPTIMAL
        assert preview(TOWER, text, goal_name=names[2]).goal_choices == []
    verdict = check(TOWER, right, goal_name=names[2])
    assert (verdict.outcome, verdict.guessed_goal) == (Outcome.OPTIMAL, None)
    assert list(verdict.peg_reading.items()) == list(zip(names, "ABC", strict=True))
    verdict = check(TOWER, astray, goal_name=names[2])
    assert (verdict.outcome, verdict.wrong_peg) == (Outcome.UNFINISHED, 1)
    assert in_common(verdict.bugs) == (Cause.OUTERMOST_PEGS,)
    assert check(TOWER, right, goal_name=names[0]).outcome not in (Outcome.OPTIMAL, Outcome.SOLVED)


@pytest.mark.parametrize("names", ["ABC", "123", "SAD", ("Start", "Buffer", "End")])
def test_nothing_is_asked_about_names_that_say_which_is_the_goal(names):
    assert goal_choices(TOWER, lines("{s} -> {t}", names=names)) == []


def test_the_goal_must_be_one_of_the_names():
    with pytest.raises(NotationError, match="is called “Oslo”"):
        check(TOWER, lines("{s} -> {t}"), goal_name="Oslo")


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("원반 {disc}: {s}에서 {t}로 이동", OWN_NAMES[5]),
        ("円盤{disc}を{s}から{t}へ移動", OWN_NAMES[6]),
        ("🔵 {s} → {t} ✅", "ABC"),
    ],
)
def test_names_inside_a_sentence(sentence, names):
    verdict = check(TOWER, lines(sentence, names=names))
    assert (verdict.outcome, verdict.names) == (Outcome.OPTIMAL, tuple(names))


def test_large_numbers_stay_pegs_in_a_long_text():
    text = lines("{step}. {s} -> {t}", list(reference.recursive(13)), ("100", "200", "300"))
    assert check(Puzzle.tower(13), text).outcome is Outcome.OPTIMAL


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_text_is_quoted_as_it_was_written(form):
    stray = unicodedata.normalize(form, "Déplacé ゴール 🎉")
    with pytest.raises(NotationError, match=f"Line 3: I can't read “{stray}”"):
        check(TOWER, f"A C\r\nA B\r\n{stray}\r\nC B")
    with pytest.raises(NotationError, match="no peg “d”"):
        check(TOWER, "ac\nab\nad")


@pytest.mark.parametrize(
    ("sentence", "word", "extra"),
    [
        ("Siirrä levy {disc} tangosta {A} tankoon {B}", "levy", "pienin levy"),
        ("把{disc}号盘从{A}搬到{B}", "盘", "最小盘"),
        ("Mover disco de {A} para {B}", "Mover", "Agora Mover"),
    ],
)
@pytest.mark.parametrize("disc", [1, 2, 3])
def test_an_extra_word_on_some_lines(sentence, word, extra, disc):
    def written(moves):
        pairs = zip(printed(sentence, moves), moves, strict=True)
        return "\n".join(n.replace(word, extra) if move[0] == disc else n for n, move in pairs)

    assert check(TOWER, written(MOVES)).outcome is Outcome.OPTIMAL
    assert check(TOWER, written([*MOVES[:4], *MOVES[3:]])).outcome is Outcome.ILLEGAL


def test_a_heading_with_an_extra_word_is_not_the_missing_move():
    text = "Mover tudo disco de A para C\n" + lines("Mover disco de {A} para {B}", MOVES[1:])
    with pytest.raises(NotationError, match="Line 1"):
        check(TOWER, text)


CRASHES = {
    "Python": 'Traceback (most recent call last):\n  File "h.py", line 4\nRecursionError: maximum',
    "Java": 'Exception in thread "main" java.lang.StackOverflowError\n' + "\tat H.go(H:9)\n" * 1024,
    "JavaScript": "function go(n, a, b) {\n  ^\n\nRangeError: Maximum call stack size exceeded",
    "Firefox": "Uncaught InternalError: too much recursion",
    "C#": "Stack overflow.\nRepeat 19000 times:\n   at Program.Go(Int32)",
    "C on Windows": "Process returned -1073741571 (0xC00000FD)",
    "C": "zsh: segmentation fault  ./a.out",
}


@pytest.mark.parametrize("name", CRASHES)
@pytest.mark.parametrize("moves", [0, 3, 30_000])
def test_a_crash_is_endless_recursion(name, moves):
    for reading in (check, preview):
        with pytest.raises(EndlessRecursion, match="never reaches a base case") as refusal:
            reading(TOWER, "Move disk 1 from A to C\n" * moves + CRASHES[name])
        assert ("probably" in str(refusal.value)) == (name == "C")


@pytest.mark.parametrize(
    "text",
    [
        lines("{s} -> {t}", names=("A", "None", "C")),
        lines("Move disk {disc} from {s} to {t}", names=("A", "undefined", "C")),
        lines("Sposta {disc} da {s} a {t}", names=("A", "null", "C")) + "\nSposta 1 da B a null",
        "A -> B\nA -> C\nB -> undefined",
        "TypeError: hanoi() missing 1 required positional argument: 'via'",
    ],
)
def test_a_peg_with_no_value_is_a_missing_argument(text):
    for reading in (check, preview):
        with pytest.raises(MissingArgument):
            reading(TOWER, text)
    assert goal_choices(TOWER, text) == []


def test_a_printed_return_value_is_no_peg():
    assert check(TOWER, lines(ARROW) + "\nNone").outcome is Outcome.OPTIMAL
    with pytest.raises(NotationError, match="Line 2"):
        check(TOWER, "A -> C\nA ->\nC -> B\nResult is None")


@pytest.mark.parametrize("sentence", [ENGLISH, ARROW, "{s} {t}"])
def test_output_for_more_discs(sentence):
    text = lines(sentence, list(reference.recursive(5)))
    with pytest.raises(OtherSize, match="output for 5 discs, not 3") as refusal:
        check(TOWER, text, is_practice=True)
    assert pickle.loads(pickle.dumps(refusal.value)).discs == 5  # it comes from a worker
    verdict = check(TOWER, text)
    assert (verdict.outcome, verdict.other_discs) == (Outcome.ILLEGAL, 5)


def test_the_opening_of_a_solution_is_not_output_for_fewer_discs():
    assert check(TOWER, lines(ARROW, MOVES[:3])).other_discs is None
    assert check(TOWER, lines(ARROW, list(reference.recursive(2)))).other_discs == 2


@pytest.mark.parametrize(
    ("text", "discs"),
    [
        (lines(ARROW), 3),
        (lines("{s},{t}", names=("src", "aux", "dst")), 3),
        (lines("disk {disc0}: {A} {B}"), 3),
        (lines(ENGLISH, MOVES[1:6:2]), 3),
        (f"{lines(ARROW)}\nOnce more, in full:\n{lines(ARROW)}", 3),
        (lines(ARROW, MOVES[:5]), None),
        ("disc 99 to C", None),
    ],
)
def test_how_many_discs_a_text_shows(text, discs):
    assert discs_shown(text.encode()) == discs


def test_a_count_of_moves_shows_the_size_only_under_the_classic_rules():
    assert discs_shown(lines(ARROW), Rules.named("cyclic")) is None


def test_a_verdict_with_its_diagnosis_can_come_from_a_worker():
    verdict = check(TOWER, lines("{s} -> {t}", MOVES[::-1]))
    assert verdict.diagnosis and pickle.loads(pickle.dumps(verdict)) == verdict
