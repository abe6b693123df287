"""A right solution is never called wrong: it is read whole, or else refused."""

import random
from contextlib import suppress

import pytest

from hanoi import NotationError, Puzzle
from hanoi.play.checking import Outcome, check, preview
from tests import reference
from tests.hanoi.reader.formats import BOARDS, NAMES, SENTENCES, printed
from tests.hanoi.reader.surroundings import STATES, as_list, positions, surrounded
from tests.hanoi.reader.test_moves import STYLES, written

TOWER, MOVES = Puzzle.tower(3), list(reference.recursive(3))
ENGLISH, ARROW = "Move disk {disc} from {A} to {B}", "{A} -> {B}"
PLAIN = [ENGLISH, ARROW, "{A}{B}", "{one} {two}", "{step}. {one} -> {two}", "({zero}, {next})"]
PILES = list(positions(MOVES, 3))


def lines(sentence, moves=MOVES, names=NAMES[0], between="\n"):
    return between.join(printed(sentence, moves, names))


def with_state(sentence, state):
    pairs = zip(printed(sentence, MOVES), PILES, strict=True)
    return "\n".join(line + state(piles) for line, piles in pairs)


def labelled(piles):
    return "  A={} B={} C={}".format(*piles)


def slashed(piles):
    return "/".join("".join(map(str, pile)) for pile in piles)


@pytest.mark.parametrize("seed", range(2))
def test_a_right_solution_in_any_surroundings_is_optimal_or_refused(seed):
    rng, read = random.Random(seed), 0
    for _ in range(60):
        discs, sentence = rng.randint(2, 4), rng.choice(rng.choice([PLAIN, SENTENCES]))
        moves = list(reference.recursive(discs))
        text = surrounded(rng, sentence, rng.choice(NAMES), moves, discs)
        with suppress(NotationError):
            assert check(Puzzle.tower(discs), text).outcome is Outcome.OPTIMAL, text
            read += 1
    assert read >= 15  # refusing everything is no answer


@pytest.mark.parametrize("between", ["\n", ", ", " "])
def test_a_right_solution_in_a_mixture_of_styles_is_optimal_or_refused(between):
    rng, read = random.Random(1), 0
    styles = [written(style) for style in STYLES if "{A}" in style]
    for _ in range(100):
        text = between.join(rng.choice(styles)[index] for index in range(len(MOVES)))
        with suppress(NotationError):
            assert check(TOWER, text).outcome is Outcome.OPTIMAL, text
            read += 1
    assert read >= 30


FROM_0 = "{step}. Move disk {disc} from peg {zero} to peg {next}."
READ = {
    "a heading that is worded like a move": "Move the tower from A to C\n" + lines(ARROW),
    "states, then a wrapped list": with_state(FROM_0, "\n  State: {}".format)
    + f"\n```\n{as_list(MOVES, 4)}\n```",
    "sentences, then a list": f"{lines(ENGLISH)}\n\n{as_list(MOVES, 2)}",
    "numbered moves twice": lines("Move {step}: {A} to {B}") + "\n\n" + lines("{step}: {A} {B}"),
    "an example afterwards": as_list(MOVES, 9) + "\nEach one [disk, from, to] is like [1,0,2].",
    "an example above boards": "Write moves like this:\nA -> B\nHere is the solution:\n"
    + with_state(ARROW, "\n{}".format),
    "slashes beside sentences": with_state(ENGLISH, lambda piles: f" {slashed(piles)}"),
    "slashes beside pairs": with_state("{A}{B}", lambda piles: f" {slashed(piles)}"),
    "labelled boards beside": with_state(ARROW, labelled),
    "columns for the pegs": "step,from,to,peg0,peg1,peg2\n"
    + with_state("{step},{zero},{next}", lambda piles: ',"{}","{}","{}"'.format(*piles)),
    "lettered columns": "From\tTo\tA\tB\tC\n"
    + with_state("{A}\t{B}", lambda piles: "\t{}\t{}\t{}".format(*piles)),
    "padded discs, joined": lines(
        "Levar DISCO {disc:02} da HASTE {one} para HASTE {two}", between=" "
    ),
    "numbered roles, joined": lines(
        "{step} {s} {t}", names=("source", "aux", "target"), between=" "
    ),
    "Cyrillic look-alikes": lines("{s}{t}", names="АВС", between=" "),
    "full-width digits": lines("{s}{t}", names="１２３", between="、"),
    "direction words as names": lines("from {s} to {t}", names=("fromPole", "withPole", "toPole")),
    "labelled sides": lines("source={s} dest={t}", names=("left", "middle", "right")),
    "labelled roles": lines("source: {s}, target: {t}", names=("src", "temp", "dest")),
    "labelled roles, joined": lines(
        "source: {s}, target: {t}", names=("src", "temp", "dest"), between=", "
    ),
    "a prompt before a bullet": "How many discs? " + lines("- {B} <- {A}"),
    "source code and its output": "def solve(n):\n    pass\n\nOutput:\n" + lines(ENGLISH),
}


@pytest.mark.parametrize("name", READ)
def test_what_is_read_whole(name):
    verdict = check(TOWER, READ[name])
    assert (verdict.outcome, verdict.guessed_goal) == (Outcome.OPTIMAL, None)


@pytest.mark.parametrize("discs", [11, 14])
def test_a_long_list_given_twice_counts_once(discs):
    line = as_list(list(reference.recursive(discs)), 2**discs)
    verdict = check(Puzzle.tower(discs), f"```\n{line}\n```\nHere it is once more.\n{line}")
    assert (verdict.outcome, verdict.played) == (Outcome.OPTIMAL, 2**discs - 1)


ARROWS, LONG = printed(ARROW, MOVES), printed(ARROW, list(reference.recursive(12)))
DOUBTFUL = {
    "a reworded last move": ([*ARROWS[:6], "", "We end by taking the small one from A to C"], 8),
    "an example above unread moves": (["A -> B", "is how to write it.", "x", "y", "z"], 1),
    "numbers after each move": ([f"{line}, 0 0 2 1" for line in ARROWS[:2]], 1),
    "more moves in an aside": ([*ARROWS[:5], "B -> C (and last of all A to C)"], 6),
    "twice with nothing between": (ARROWS * 2, 8),
    "twice, with other discs": (
        [*printed(ENGLISH, MOVES), "", *printed("disc 1 " + ARROW, MOVES)],
        9,
    ),
    "a shorter recap": ([*ARROWS, "So it ends as follows:", *ARROWS[2:]], 9),
    "a long draft": ([*LONG[1:], "That was wrong, so here it is again.", *LONG], 4096),
    "a wrong table, then a list": (["from,to", "A,B", "A,B", "A,C", as_list(MOVES, 9)], 5),
    "boards that read as moves": ([*[with_state("({zero}, {next})", labelled), ""] * 2], 3),
    "a step among discs": (["AC, AB, CB, #4 AC, move(1, B, A), move(2, B, C), #7 AC"], 1),
    "a move in an aside": (["A-C, [2] (A, B) (disc 2), C-B, A-C, [5] (B, A), B-C, [7] (A, C)"], 1),
    "glued moves in an aside": (["AC AB CB AC - B → A (disc 1) 2BC 1AC"], 1),
    "steps where discs were": (["1AC", "2AB", "1CB", "Move 4: A to C", "1BA", "2BC", "1AC"], 4),
    "arrows among sentences": (
        [
            "move disk from towerA to towerC A → B C → B A → C B → A "
            + "move disk from towerB to towerC move disk from towerA to towerC"
        ],
        1,
    ),
    "comments on joined lines": ([lines(ARROW + " # disc {disc}", between=" ")], 1),
}


@pytest.mark.parametrize("name", DOUBTFUL)
def test_moves_that_fail_are_refused_if_the_text_could_hold_a_solution(name):
    text, line = DOUBTFUL[name]
    with pytest.raises(NotationError, match=f"Line {line}:"):
        check(Puzzle.tower(12 if len(text) > 99 else 3), "\n".join(text))


@pytest.mark.parametrize("board", BOARDS)
def test_a_wrong_solution_is_judged_among_headings_and_boards(board):
    moves = MOVES[:3] + MOVES[4:]
    steps = zip(printed(ENGLISH, moves), positions(moves, 3), strict=True)
    rows = [row for line, piles in steps for row in (line, *board(piles))]
    text = "\n".join(["Moving 3 disks from A to C", *rows, "Total moves: 6"])
    assert check(TOWER, text).outcome in (Outcome.ILLEGAL, Outcome.UNFINISHED)


@pytest.mark.parametrize("draw", STATES)
@pytest.mark.parametrize("discs", [3, 4])
def test_only_boards_are_refused_as_boards(draw, discs):
    boards = map(draw, positions(reference.recursive(discs), discs))
    text = "\n".join(f"Step {n}\n" + "\n".join(board) for n, board in enumerate(boards, 1))
    with pytest.raises(NotationError, match="boards and no moves"):
        check(Puzzle.tower(discs), text)


@pytest.mark.parametrize("names", ["SAD", "SHD", "STD", "SAT", "FVT", "АВС", "АБВ"])
def test_a_tower_taken_to_a_known_spare_peg_is_not_taken_for_solved(names):
    sentence = "Диск {disc}: {s} -> {t}"
    text = lines(sentence, list(reference.recursive(3, "A", "B", "C")), names)
    assert check(TOWER, text).outcome is Outcome.UNFINISHED
    assert str(check(TOWER, text, any_peg=True).puzzle.goal) == "BBB"
    assert check(TOWER, lines(sentence, MOVES, names)).outcome is Outcome.OPTIMAL


def test_a_preview_does_not_show_whether_the_discs_fit_the_moves():
    right, wrong = (
        lines("{disc} {A} {B}", moves) for moves in (MOVES, MOVES[::-1][1:] + MOVES[:1])
    )
    assert check(TOWER, right).notes != check(TOWER, wrong).notes
    assert preview(TOWER, right).notes == preview(TOWER, wrong).notes
