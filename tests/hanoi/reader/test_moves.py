import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi import NotationError, OverLimit, Puzzle
from hanoi.notation.listing import listing_file
from hanoi.notation.text import MAX_BYTES
from hanoi.play.checking import Outcome, check
from hanoi.reader.reading import read_moves
from tests import reference
from tests.hanoi.reader.sizes import sample_and_sweep
from tests.hanoi.support import puzzle

TOWER = Puzzle.tower(3)
MOVES = list(reference.recursive(3))
EXPECTED = [(ord(a) - 65, ord(b) - 65) for _, a, b in MOVES]

STYLES = [
    "Moving disc {disc} from {A} to {B}",
    "move disk from  tower{A}  to  tower{B}",
    "Move disk {disc} from Peg {one} to Peg {two}",
    "Move disk {disc} from rod {A} to rod {B}.",
    "Move disk {disc} from {one} to {two}.",
    "Move Disk{disc} from peg{one} to peg{two}",
    "Move the top disk from the {left} peg to the {right} peg",
    "Move a disk from {role} to {other_role}",
    "Move disk {disc} from source {A} to destination {B}",
    "Move {disc} from {A} to {B}",
    "Take disk {disc} from pole {A} and put it on pole {B}",
    "Move disk {disc} to {B} from {A}",
    "Disk {disc} moved from {A} to {B}",
    "{A}-->{B}",
    "{a}->{b}",
    "{A}- >{b}",
    "{A} → {B}",
    "{A}⟶{B}",
    "{A} ➡️ {B}",
    "{A} => {B}",
    "{B} <- {A}",
    "{A}-{B}",
    "{A} {B}",
    "{A},{B}",
    "{A}{B}",
    "{a}to{b}",
    "{one} {two}",
    "{one}{two}",
    "{one}->{two}",
    "{zero} {next}",
    "({zero}, {next})",
    "{step}) [{zero}, {next}]",
    "{step}) [{one}, {two}].",
    "{left} -> {right}",
    "{step}. disc {disc}: {A} → {B}",
    "{step}) {A} to {B}",
    "{step}: {one} -> {two}",
    "({step}) {A}{B}",
    "#{step} {A}>{B}",
    "Step {step}: Move disk {disc} from {A} to {B}",
    "Move {step}: {A} to {B}",
    "{step}. **Move disk {disc}** from `{A}` to `{B}`",
    "- {A} → {B} (disc {disc})",
    "{step}．{A}－＞{B}",
    "${A} \\to {B}$",
    "{step}: {disc} peg {one} to peg {two}",
    "[{step}] ({A}, {B}) (disc {disc})",
    "{disc} {A} {B}",
    "{disc}{A}{B}",
    "[{disc}, {zero}, {next}]",
    "move({disc}, '{A}', '{B}')",
]
LINE_STYLES = [
    "{disc} {one} {two}",
    "{step} {disc} {A} {B}",
    "{step}\t{disc},{A} -> {B}",
    "{A} {B}  # disc {disc}",
    "{A} {B} // a comment",
    "> {A} to {B}",
    "### Step {step}: {A} to {B}",
    "| {step} | {A} → {B} |",
]


def written(style, moves=MOVES):
    def fields(step, disc, source, target):
        a, b = ord(source) - 65, ord(target) - 65
        sides, roles = ["left", "middle", "right"], ["source", "auxiliary", "destination"]
        return {
            **{"step": step, "disc": disc, "A": source, "B": target},
            **{"a": source.lower(), "b": target.lower(), "left": sides[a], "right": sides[b]},
            **{"one": a + 1, "two": b + 1, "zero": a, "next": b},
            **{"role": roles[a], "other_role": roles[b]},
        }

    return [style.format(**fields(step, *move)) for step, move in enumerate(moves, 1)]


def hops(text, tower=TOWER):
    return [attempt[:2] for attempt in read_moves(text, tower).attempts]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("separator", ["\n", "\r\n", "\r", ", ", "; ", "，"])
def test_styles_and_separators(style, separator):
    text = separator.join(written(style))
    assert hops(text) == EXPECTED
    assert check(TOWER, text).outcome is Outcome.OPTIMAL


@pytest.mark.parametrize("style", LINE_STYLES)
def test_styles_that_need_a_line_each(style):
    assert check(TOWER, "\n".join(written(style))).outcome is Outcome.OPTIMAL


@pytest.mark.parametrize(
    "style", ["{A}{B}", "{one} {two}", "{step}. disc {disc}: {A} → {B}", STYLES[0], STYLES[4]]
)
def test_lines_flattened_by_a_command_option(style):
    assert hops(" ".join(written(style))) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "answer = [[1, 0, 2], [2, 0, 1]]",
        'Solution: [["A", "C"], ["A", "B"]]',
        '{"best_moves": [["A", "C"], ["A", "B"]]}',
        "AC: [A, B]",
        "target: [C] source: [A], A B",
        "source;target 2: (source, aux)",
    ],
)
def test_what_a_player_may_paste_as_a_turn(text):
    read = read_moves(text, TOWER, may_infer=False).attempts
    assert [each[:2] for each in read] == EXPECTED[:2]


@pytest.mark.parametrize(
    "text",
    [
        "```\n12 13 23\n```",
        "Tower of Hanoi\n1 2 1 3 2 3",
        "AB\nAC\nBC\n\n0 0 2 1",
        "1 1 1 2\n2 2 1 3\n3 1 2 3",
    ],
)
def test_a_row_of_numbers_is_moves_only_if_it_is_the_whole_list(text):
    assert check(Puzzle.tower(2), text).outcome is Outcome.OPTIMAL


PAIRS = [[a, b] for _, a, b in MOVES]
TRIPLES = [[disc, *hop] for (disc, _, _), hop in zip(MOVES, EXPECTED, strict=True)]
RECORDS = [{"to": b, "from": a, "disk": disc} for disc, a, b in MOVES]
ARROWS = "\n".join(written("{A} -> {B}"))
DOCUMENTS = {
    "json": json.dumps(PAIRS),
    "indented json": json.dumps({"moves": PAIRS}, indent=2),
    "python": f"```python\nmoves = {TRIPLES}\n```",
    "indented triples": "moves = " + json.dumps(TRIPLES, indent=4),
    "tuples": repr([tuple(pair) for pair in PAIRS]),
    "number tuples": repr(EXPECTED),
    "records": json.dumps(RECORDS),
    "indented records": json.dumps(RECORDS, indent=2, sort_keys=True),
    "source and target": json.dumps([{"source": a, "target": b} for a, b in PAIRS]),
    "csv": "\n".join(["step,disc,from,to", *written("{step},{disc},{A},{B}")]),
    "csv reordered": "\n".join(['"To Peg";"From Peg";Note', *written('{two};{one};"a; b"')]),
    "tsv": "\n".join(["My moves", "", "#\tSource\tTarget", *written("{step}\t{A}\t{B}")]),
    "columns": "\n".join(["step disc from to", *written("{step}  {disc}  {one}  {two}")]),
    "markdown": "\n".join(["| Disk | From | To |", "|--|:-:|--|", *written("|{disc}|{A}|{B}|")]),
    "board first": "left: [3, 2, 1]\n" + "\n".join(written("{left} {right}")),
    "heading over pairs": "\n".join(["Solution:", *written("{a}{b}")]),
    "count": "7\n" + "\n".join(written("{one} {two}")),
    "prompt": "Enter the number of disks: 3\n" + ARROWS,
    "piped prompt": "Enter the number of disks: " + ARROWS,
    "chat": f"## Solution\nHere is how to move 3 disks from A to C:\n```\n{ARROWS}\n```\nDone!",
    "summary": ARROWS + "\nTotal moves: 7",
    "terminal colours": "\n".join(written("\x1b[1;32m{A}\x1b[0m -> {B}")),
    "block comment": "/* A -> B\nis wrong */\n" + ARROWS,
    "download": listing_file(TOWER).decode(),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_whole_documents(name):
    assert hops(DOCUMENTS[name]) == EXPECTED
    assert check(TOWER, DOCUMENTS[name]).outcome is Outcome.OPTIMAL


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_encodings(encoding):
    saved = DOCUMENTS["download"].replace("\n", "\r\n").encode(encoding)
    assert check(TOWER, saved).outcome is Outcome.OPTIMAL


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("0 2", "Pegs were counted from 0 (0 is A)."),
        ("1 3", "Pegs were counted from 1 (1 is A)."),
        ("1 2", "Pegs were counted from 1 (1 is A)."),
        ("left right", "“right” was read as C."),
        ("1 A C\n2 A B\n1 C B", "Numbers were read as discs."),
        ("1 A C\n2 A B\n3 C B", "Numbers were read as steps."),
        ("15\nA C", "Other text on line 1 was passed over."),
    ],
)
def test_the_reading_says_what_it_assumed(text, note):
    assert note in check(TOWER, text).notes


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("A C\nA B\nthen some magic\nC B", "Line 3: I can't read “then some magic”"),
        ("A C\nTotal moves: 1\nA B", "Line 2"),
        ("Mvoe disk 1 from A to C\nA B", "Line 1"),
        ("A C\nA", "Line 2"),
        ("A C B", "Line 1"),
        ("A C\n\nA D", "Line 3: there is no peg “D”"),
        ("0 2\n1 3", "Line 1 has a peg 0 and line 2 a peg 3"),
        ("1 3 1 2 3", "Line 1"),
        ("[[0, -1]]", "Line 1"),
        ("A <-> C", "Line 1"),
        ("from,to\nA,C\nA,\n", "Line 3"),
        ("from,to\nNaN,3\n1,2", "Line 2"),
        ("from,to\n1,3\n#REF!,2", "Line 3"),
        ("from,to", "Line 1"),
        ("A C\n/* never closed\nA B", "Line 2"),
        ("hello", "Line 1"),
        ("  \n# nothing\n", "no moves"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line(text, reason):
    with pytest.raises(NotationError, match=reason):
        read_moves(text, TOWER)


def test_pegs_1_and_2_are_refused_when_both_readings_are_legal():
    with pytest.raises(NotationError, match="count from 0 or from 1"):
        read_moves("1 2", puzzle("BA", "CC"))
    assert hops("1 2", puzzle("BB", "CC")) == [(1, 2)]


def test_files_that_are_not_text_or_too_large_are_refused():
    with pytest.raises(NotationError, match="isn't plain text"):
        check(TOWER, b"PK\x03\x04\x14\x00\x00\x00\x08\x00!")
    with pytest.raises(NotationError, match="isn't plain text"):
        check(TOWER, b"A C\0\nA B\nC B\n")  # one stray zero doesn't make it UTF-16
    with pytest.raises(OverLimit, match="the limit is 5 MB"):
        check(TOWER, b" " * (MAX_BYTES + 1))


@given(
    st.sampled_from(STYLES),
    st.lists(st.tuples(st.just(1), st.sampled_from("ABC"), st.sampled_from("ABC")), max_size=9),
)
def test_any_list_round_trips_in_any_style(style, more):
    moves = [(1, "A", "C"), *more]
    text = "\n".join(written(style, moves))
    read = read_moves(text, TOWER, may_infer=False).attempts
    assert [each[:2] for each in read] == [(ord(a) - 65, ord(b) - 65) for _, a, b in moves]


FRAGMENTS = [*'AaBC0123 \n\t,;.:|#[](){}"-><²٣\0', "disc ", "from", "to", "step", "/*", "99"]


@pytest.mark.parametrize("examples", sample_and_sweep(200, 5000))
def test_any_input_gets_a_verdict_or_our_own_error(examples):
    @settings(max_examples=examples)
    @given(st.text() | st.binary() | st.lists(st.sampled_from(FRAGMENTS)).map("".join))
    def try_with(text):
        with suppress(NotationError):
            verdict = check(TOWER, text)
            assert verdict.played or verdict.outcome is Outcome.ILLEGAL

    try_with()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_short_file_is_not_mistaken_for_an_older_encoding(encoding):
    saved = "A → B\r\nA → C\r\nB → C\r\n".encode(encoding)
    assert check(Puzzle.tower(2), saved).outcome is Outcome.OPTIMAL
