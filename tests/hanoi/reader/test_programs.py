"""Any program's output is read, and no reading makes a wrong solution right."""

import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi import NotationError, OverLimit, Puzzle
from hanoi.play.checking import Outcome, check
from hanoi.reader.reading import read_moves
from tests import reference
from tests.hanoi.reader.formats import BOARDS, NAMES, SENTENCES, printed, with_boards
from tests.hanoi.reader.sizes import sample_and_sweep

TOWER, MOVES = Puzzle.tower(3), list(reference.recursive(3))
LIST = str([[disc, "ABC".index(a), "ABC".index(b)] for disc, a, b in MOVES])
ENGLISH, ITALIAN = "Move disk {disc} from {A} to {B}", SENTENCES[0]


def verdict(lines, discs=3, **options):
    text = lines if isinstance(lines, str | bytes) else "\n".join(lines)
    return check(Puzzle.tower(discs), text, **options)


def is_optimal(lines, discs=3):
    with suppress(NotationError):
        return verdict(lines, discs).outcome is Outcome.OPTIMAL
    return False


@pytest.mark.parametrize("sentence", SENTENCES)
def test_sentences_on_lines_of_their_own_or_joined_and_with_words_around_them(sentence):
    for discs in (3, 4):
        lines = printed(sentence, list(reference.recursive(discs)))
        framed = ["Torre di Hanoi", f"Dischi? {discs}", *lines, f"Totale: {len(lines)}", "$ "]
        assert verdict(lines, discs).outcome is verdict(framed, discs).outcome is Outcome.OPTIMAL
        if any(map(str.isalpha, sentence.replace("{s} {t}", "").format_map(Blank()))):
            assert verdict(" ".join(lines), discs).outcome is Outcome.OPTIMAL
            assert verdict(" ".join(framed), discs).outcome is Outcome.OPTIMAL


class Blank(dict):
    def __missing__(self, key):
        return 0


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("discs", [2, 3, 4])
def test_any_peg_names(names, discs):
    lines = printed("{s} -> {t}", list(reference.recursive(discs)), names)
    for text in ("\n".join(lines), " ".join(lines)):
        read = verdict(text, discs)
        assert read.outcome is Outcome.OPTIMAL and f"“{names[2]}” was read as C." in read.notes


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("sentence", [ENGLISH, ITALIAN, "{A} -> {B}", "Move from {one} to {two}"])
def test_boards_between_the_moves_are_passed_over(sentence, board):
    read = verdict(with_boards(sentence, 4, board), 4)
    assert read.outcome is Outcome.OPTIMAL and "passed over" in read.notes[-1]


SPOKEN = printed(ITALIAN, MOVES)
NUMBERED = printed("{step}. " + ENGLISH, MOVES)
ANSWERS = {
    "reasoning first": [
        "We have [[3,2,1],[],[]].",
        "Disk 3 must go from A to C.",
        f"moves = {LIST}",
    ],
    "in a sentence": [f"So the answer is {LIST}, which is seven moves."],
    "a wrong draft": ["Draft:", "[[1,0,1],[2,0,1]]", "That fails. Instead:", "```", LIST, "```"],
    "two forms": ["Steps:", *NUMBERED, "In the format that you asked for:", f"moves = {LIST}"],
    "phases": [
        *["**Phase 1: move 2 disks from A to B**", *NUMBERED[:3]],
        *["Now the largest is free:", NUMBERED[3]],
        *["### Phase 3", *NUMBERED[4:], "That takes 2^3 - 1 = 7 moves."],
    ],
    "asides": [f"{line} ({'so ' * n}far so good)" for n, line in enumerate(NUMBERED)],
    "a board on each line": [
        f"{line}   {[*range(n)]}" for n, line in enumerate(printed(ITALIAN, MOVES))
    ],
    "a prompt": ["Quanti dischi vuoi? " + "\n".join(printed(ITALIAN, MOVES))],
}


@pytest.mark.parametrize("name", ANSWERS)
def test_moves_among_prose(name):
    assert verdict(ANSWERS[name]).outcome is Outcome.OPTIMAL


def test_the_last_list_is_judged_even_if_an_earlier_one_was_right():
    wrong = LIST.replace("[1, 1, 0]", "[1, 1, 2]")
    assert verdict(["First:", LIST, "No, rather:", wrong]).outcome is Outcome.ILLEGAL


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["A B", "B A", "Now for the real thing:", *printed("{A} {B}", MOVES)], "a new list"),
        ([*NUMBERED, "And one more for luck:", "C -> A"], "a new list"),
        (printed("auf {B} kommt Scheibe {disc} von {A}", MOVES), "which peg is the source"),
        ([f"{A} ~ {B} ~ {2 + n % 2}" for n, (_, A, B) in enumerate(MOVES)], "could be its disc"),
        (
            [*SPOKEN[:3], "Sposta il disco 3 dal piolo A al", *SPOKEN[4:]],
            "Line 4",
        ),
        ([*SPOKEN, "Sposta il disco 1 dal"], "Line 8"),
        ([*SPOKEN, "Annulla il disco 1 dal piolo A al piolo C"], "Line 8"),
        ([*printed("{s} -> {t}", MOVES)[:5], "grean -> blue", "red -> blue"], "Line 6"),
        (["A C", "AX", "A B"], "Line 2"),
        (printed("zug {A} {B} und {spare} {A}", MOVES), "Line 1"),
        ([f"{SPOKEN[0]} (C -> B, B -> C)", *SPOKEN[1:]], "Line 1"),
    ],
)
def test_what_is_unclear_is_refused_and_never_guessed(lines, reason):
    with pytest.raises(NotationError, match=reason):
        verdict(lines, is_practice=True)


@pytest.mark.parametrize(
    "lines",
    [
        printed("Move disk {disc} from {B} to {A}", MOVES),
        printed("Move disk 1 from {A} to {B}", MOVES),
        printed("hop disk 1 {A} ══▶ {B}", MOVES),
        ["disc_no,from_rod,to_rod", *printed("1,{zero},{next}", MOVES)],
        printed(ITALIAN, [*MOVES[:6], (2, "A", "C")]),
    ],
)
def test_wrong_directions_and_wrong_discs_are_illegal(lines):
    assert verdict(lines).outcome is Outcome.ILLEGAL


WORDS = st.text("bdfgjklmnpqrsvwzéжñ", min_size=3, max_size=7)
SIGNS = st.sampled_from(["", " ", " : ", " -- ", ", ", " = "])


@st.composite
def programs(draw):
    """A sentence and three peg names, all made up."""
    *words, a, b, c = draw(st.lists(WORDS, min_size=7, max_size=7, unique=True))
    slots = ["{s}", "{t}"]
    for slot in draw(st.lists(st.sampled_from(["{disc}", "{disc0}"]), max_size=1)):
        slots.insert(draw(st.integers(0, 2)), slot)
    parts = [f"{word} {slot}{draw(SIGNS)}" for word, slot in zip(words, slots, strict=False)]
    names = draw(st.sampled_from([(a, b, c), "ABC", "abc", "123", "XYZ"]))
    return draw(st.sampled_from(["", "{step}. ", "[{step}] "])) + " ".join(parts), names


@settings(max_examples=100)
@given(programs(), st.integers(3, 5), st.sampled_from(["\n", " "]))
def test_a_random_sentence_with_random_names_round_trips(program, discs, separator):
    moves = list(reference.recursive(discs))
    text = separator.join(printed(program[0], moves, program[1]))
    read = read_moves(text, Puzzle.tower(discs)).attempts
    assert [("ABC"[a], "ABC"[b]) for a, b, _ in read] == [move[1:] for move in moves]


@pytest.mark.parametrize("examples", sample_and_sweep(120, 3000))
def test_a_spoilt_solution_is_never_optimal(examples):
    spoilt = given(
        programs() | st.tuples(st.sampled_from(SENTENCES), st.sampled_from(NAMES)),
        st.sampled_from(["drop", "swap", "peg", "disc", "add"]),
        st.integers(0, 13),
        st.sampled_from(["\n", " "]),
    )
    settings(max_examples=examples)(spoilt(is_never_optimal))()


def is_never_optimal(program, fault, place, separator):
    moves = list(reference.recursive(4))
    right = printed(program[0], moves, program[1])
    disc, source, target = moves[place]
    [third] = set("ABC") - {source, target}
    moves[place : place + 2] = {
        "drop": [moves[place + 1]],
        "swap": [moves[place + 1], moves[place]],
        "peg": [(disc, source, third), moves[place + 1]],
        "disc": [(disc % 3 + 1, source, target), moves[place + 1]],
        "add": [(disc, source, third), (disc, third, target), moves[place + 1]],
    }[fault]
    lines = printed(program[0], moves, program[1])
    assert is_optimal(separator.join(lines), 4) <= (lines == right)


@pytest.mark.parametrize(
    ("sentence", "encoding"),
    [(16, "gbk"), (18, "shift_jis"), (19, "euc_kr"), (10, "cp1251"), (4, "cp1252")],
)
def test_files_in_older_encodings(sentence, encoding):
    text = "\r\n".join(printed(SENTENCES[sentence], list(reference.recursive(4))))
    assert verdict(text.encode(encoding), 4).outcome is Outcome.OPTIMAL


def test_a_tower_may_end_on_another_peg_unless_one_was_named():
    lines = printed(ENGLISH, list(reference.recursive(3, "A", "B", "C")))
    elsewhere = verdict(lines, any_peg=True)
    assert elsewhere.outcome is Outcome.OPTIMAL and str(elsewhere.puzzle.goal) == "BBB"
    assert verdict(lines).outcome is Outcome.UNFINISHED


@pytest.mark.parametrize(
    "text", ["red -> blue", "AC AB banana", "A -> C A -> B C -> B or not", "x -> q x -> z q -> z"]
)
def test_a_typed_move_is_never_guessed(text):
    with pytest.raises(NotationError):
        read_moves(text, TOWER, may_infer=False)


UNLIKE = "".join(f"Say {n:b}.\n" for n in range(2002)).translate({48: "o", 49: "l"})
UNLIKE_RULES = "".join(f"{n:b}\n" for n in range(2002)).translate({48: "-", 49: "="})


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("AB\nBA\n" * 265_001, "530,000 moves"),
        (UNLIKE + "AB BA\n" * 17_501, "35,000 irregularly written moves"),
        ("pp qq\nqq pp\n" * 18_000 + UNLIKE_RULES, "35,000 irregularly written moves"),
        (UNLIKE + "-\n" * 50_000, "50,000 irregular lines"),
        ("#\n" * 1_060_001, "1,060,000 lines"),
        ("," * 2_100_001, "2,100,000 characters"),
        ("a," * 600_000, "350,000 words"),
        (UNLIKE.replace("\n", "\nA C\n"), "2,000 kinds"),
        ("".join(map(chr, range(0x100, 0x6000))), "20,000 different characters"),
    ],
    ids=[
        "moves",
        "typed",
        "printed",
        "lines",
        "all lines",
        "characters",
        "words",
        "kinds",
        "signs",
    ],
)
def test_each_size_has_a_limit(text, limit):
    with pytest.raises(OverLimit, match=limit):
        verdict(text)


def test_an_accent_may_be_saved_apart_from_its_letter():
    first, *rest = printed(SENTENCES[4], MOVES)
    assert verdict([unicodedata.normalize("NFD", first), *rest]).outcome is Outcome.OPTIMAL


ROLES = ("src", "aux", "dst")


@pytest.mark.parametrize(
    ("header", "sentence", "discs"),
    [
        ([], "{s},{t}", 4),
        ([], "rod {s}, rod {t}", 3),
        (["source,target"], "{s},{t}", 3),
        (["Source peg,Target peg"], "{s},{t}", 2),
    ],
)
def test_a_move_between_named_pegs_is_told_from_a_header(header, sentence, discs):
    assert is_optimal(header + printed(sentence, list(reference.recursive(discs)), ROLES), discs)


def test_a_first_move_that_looks_like_a_header_is_read_as_a_move():
    assert is_optimal(printed("{s},{t}", MOVES, ROLES))


@pytest.mark.parametrize(
    ("sentence", "discs"),
    [
        ("{step} {disc} `{s} {t}`", 1),
        ("{step}) disk {disc}: to {t} from {s}", 2),
    ],
)
def test_a_step_and_a_disc_are_not_taken_for_pegs(sentence, discs):
    assert is_optimal(" ".join(printed(sentence, list(reference.recursive(discs)), ROLES)), discs)
