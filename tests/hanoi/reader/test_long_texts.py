"""Texts so long that only one line of each kind is read."""

import gc
import json
import random
import tracemalloc

import pytest

from hanoi import Puzzle
from hanoi.errors import NotationError
from hanoi.play.checking import Outcome, check
from tests import reference
from tests.hanoi.reader.formats import printed

DISCS = 14
TOWER, MOVES = Puzzle.tower(DISCS), list(reference.recursive(DISCS))
NUMBERED = "{step}. Move disk {disc} from {A} to {B}"
LATE = 9000  # a line far past the opening, which is read whole


def lines(sentence, moves):
    return "\n".join(printed(sentence, moves))


@pytest.mark.parametrize(
    "write",
    [
        lambda moves: lines("{A}{B}", moves),
        lambda moves: lines("{A}{B} # x{step:x}", moves),
        lambda moves: lines("{step} {disc} {one} {two}", moves),
        lambda moves: "from,to\n" + lines("{A},{B}", moves),
        lambda moves: " ".join(printed("{A}{B}", moves)),
        lambda moves: ", ".join(printed("{A} to {B}", moves)),
        lambda moves: "; ".join(printed("{one},{two}", moves)),
        lambda moves: " ".join(printed("{disc} {one} {two}", moves)),
        lambda moves: json.dumps([move[1:] for move in moves]),
    ],
    ids=["pairs", "comments", "columns", "csv", "spaces", "commas", "semicolons", "threes", "json"],
)
@pytest.mark.sweep
def test_seventeen_discs_are_read(write):
    verdict = check(Puzzle.tower(17), write(list(reference.recursive(17))))
    assert (verdict.outcome, verdict.played) == (Outcome.OPTIMAL, 2**17 - 1)


@pytest.mark.parametrize(
    ("sentence", "encoding"),
    [
        ("Step {step}: Move disk {disc} from the {s} peg to the {t} peg.", "utf-8"),
        ("Move disk {disc} from peg {A} to peg {B}", "utf-16"),  # as PowerShell saves it
    ],
)
@pytest.mark.sweep
def test_sixteen_discs_fit_in_ordinary_sentences(sentence, encoding):
    text = printed(sentence, list(reference.recursive(16)), ("source", "auxiliary", "destination"))
    assert check(Puzzle.tower(16), "\r\n".join(text).encode(encoding)).outcome is Outcome.OPTIMAL


def test_a_file_may_have_its_first_accent_or_arrow_near_its_end():
    text = lines(NUMBERED, MOVES[:-1]) + f"\n{len(MOVES)}. Move disk 1 B → C"
    assert check(TOWER, text.encode()).outcome is Outcome.OPTIMAL


def test_long_sentences_on_one_line_are_read():
    sentence = "Step {step}: Move disk {disc} from peg {A} to peg {B}"
    text = " ".join(printed(sentence, list(reference.recursive(15))))
    assert check(Puzzle.tower(15), text).outcome is Outcome.OPTIMAL


@pytest.mark.parametrize("sentence", [NUMBERED, "Zug {step}: Scheibe {disc:03} von {s} nach {t}"])
def test_a_late_fault_is_found_on_its_line(sentence):
    assert check(TOWER, lines(sentence, MOVES)).outcome is Outcome.OPTIMAL
    disc, source, target = MOVES[LATE - 1]
    for wrong in [(disc + 1, source, target), (disc, target, source)]:
        verdict = check(TOWER, lines(sentence, [*MOVES[: LATE - 1], wrong, *MOVES[LATE:]]))
        assert (verdict.outcome, verdict.illegal.line) == (Outcome.ILLEGAL, LATE)


def test_every_disc_in_a_list_of_triples_is_checked():
    moves = [(9, *move[1:]) if step == LATE else move for step, move in enumerate(MOVES, 1)]
    assert check(TOWER, json.dumps(moves)).illegal.number == LATE


@pytest.mark.parametrize(
    ("sentence", "stray"), [(NUMBERED, "9000. Move disk 1 from A to"), ("{A} -> {B}", "oops")]
)
def test_a_late_stray_line_is_refused(sentence, stray):
    text = printed(sentence, MOVES)
    text.insert(LATE - 1, stray)
    with pytest.raises(NotationError, match=f"Line {LATE}:"):
        check(TOWER, "\n".join(text))


def test_late_prose_does_not_drop_the_moves_that_open_the_text():
    detour = ["A -> B", "B -> C", "C -> A", "A -> C", "C -> B", "B -> A"] * 50
    text = detour + printed("{A} -> {B}", MOVES)
    text.insert(LATE, "Now for the second half.")
    assert check(TOWER, "\n".join(text)).played == len(detour) + len(MOVES)


def test_lines_that_are_passed_over_are_all_counted():
    verdict = check(TOWER, lines(NUMBERED + "\nok", MOVES))
    assert verdict.outcome is Outcome.OPTIMAL
    assert "16,383 other lines were passed over, from 2 to 32766." in verdict.notes


@pytest.mark.parametrize("seed", range(3))
def test_no_damage_is_hidden_among_the_repeats(seed):
    text, at = printed(NUMBERED, MOVES), random.Random(seed).randrange(400, len(MOVES) - 1)
    text[at : at + 2] = [text[at + 1 : at + 2], text[at : at + 2][::-1], [text[at]] * 2][seed % 3]
    assert check(TOWER, "\n".join(text)).outcome is not Outcome.OPTIMAL


def test_nothing_of_a_text_is_kept_after_its_check():
    text = "AB" * 1000
    check(Puzzle.tower(2), "AB AC BC")
    tracemalloc.start()
    for padding in range(12):
        check(Puzzle.tower(2), text + "AB" * padding)
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 10 * len(text)
