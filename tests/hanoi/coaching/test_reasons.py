"""Every claim in a reason, and its theme, is held against a search that shares nothing with it."""

import doctest
import pickle
import re
from random import Random

import pytest

from hanoi import Puzzle, Rules
from hanoi.coaching import aims, reasons
from hanoi.coaching.reasons import reason_for
from hanoi.coaching.themes import THEMES
from hanoi.rules import VARIANTS
from tests import reference_piles as reference
from tests.hanoi.coaching.support import PLAYED, ends, hop, puzzles, sizes, theme_by_search, written
from tests.hanoi.support import puzzle


def explained(puzzle, played):
    return reason_for(puzzle, puzzle.rules.move(puzzle.start, *map("ABCD".index, played)))


@sizes(120, 4000)
@pytest.mark.parametrize("key", PLAYED)
def test_every_wasted_move_has_true_sentences_and_the_theme_that_they_show(key, count):
    seen = set()
    for each in puzzles(key, count, Random(key)):
        _, start, goal = ends(each)
        best = reference.closer(key, start, reference.distances_to(key, goal))
        for move in each.rules.legal_moves(each.start):
            reason = reason_for(each, move)
            assert (reason is None) == (hop(move) in best)
            if reason:
                assert theme_by_search(each, reason) == reason.theme.key
                assert not re.search(r"\b(next|now|then)\b", reason.why)
                seen.add(reason.theme)
    promised = {theme for theme in THEMES.values() if theme.arises_under(VARIANTS[key])}
    assert seen == promised if count > 1000 else seen <= promised


# The puzzle that each theme's example describes. These keys are stored, so none may change.
EXAMPLES = {
    "wrong-peg": ("classic", "2 1 | |", "| | 2 1"),
    "largest-twice": ("classic", "3 | 2 1 |", "2 1 | 3 |"),
    "detour": ("classic", "1 | |", "| | 1"),
    "leave-it": ("classic", "2 | 1 |", "2 1 | |"),
    "buried": ("classic", "2 | 1 |", "| | 2 1"),
    "parking": ("4-pegs", "3 2 | 1 | |", "| | | 3 2 1"),
    "hub": ("star", "2 | | 1 |", "| | | 2 1"),
    "longest-stay": ("london", "1 | 2 | 3", "1 2 3 | |"),
    "room": ("london", "2 1 | 3 |", "2 | 1 | 3"),
    "twins-order": ("twins", "1a 1b | |", "| | 1a 1b"),
    "turning": ("magnetic", "1N | |", "| | 1N"),
    "poles": ("magnetic", "2N | 1S |", "| 2S | 1N"),
}


@pytest.mark.parametrize("key", sorted({*EXAMPLES, *THEMES}))
def test_a_themes_example_names_a_best_move_and_a_mistake_of_that_theme(key):
    example, sentence = written(*EXAMPLES[key]), THEMES[key].example
    right, wrong = (each[::4] for each in re.search(r"(. → .), not (. → .)", sentence).groups())
    assert explained(example, right) is None and len(sentence) <= 100
    reason = pickle.loads(pickle.dumps(explained(example, wrong)))
    assert reason.theme is THEMES[key] and theme_by_search(example, reason) == key


def test_a_wrong_start_is_met_with_where_it_leads():
    assert explained(Puzzle.tower(5), "AB").warning == (
        "Disc 5 must reach C, so discs 1–4 go to B first. But starting with A → B leads discs 1–4 "
        "to C, where disc 5 has to go. That costs 1 extra move."
    )


def test_moving_a_stack_that_should_have_stayed_is_blamed_on_its_first_disc():
    reason = explained(puzzle("ABB", "CCC"), "BA")
    assert reason.why.endswith("its way is clear. But B → A buries disc 3 under disc 1.")


def test_moving_the_largest_disc_twice_is_counted_against_moving_it_once():
    why = explained(puzzle("ABB", "BAA"), "BA").why
    assert re.search(r"straight to B, and that plan takes 7 .* by way of C, takes only 5", why)


def test_a_reason_blames_a_move_that_no_other_best_line_avoids():
    """Disc 2 could be parked on B or C alike, so disc 1 on B isn't in its way."""
    why = explained(written("4-pegs", "4 3 2 | | | 1", "| | | 4 3 2 1"), "DB").why
    assert re.search(r"disc [34] can't go|trapped|buries", why)


def test_a_distant_move_is_given_with_how_the_way_to_it_starts():
    far = puzzle("ABCCC", "CCCCC", "adjacent")
    reason = explained(far, "BA")
    assert len(reason.line) == 12 and re.match(r"Playing (. → ., ){3}… \(\d+ moves\)", reason.why)


@pytest.mark.parametrize("module", [aims, reasons])
def test_the_examples_in_the_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


def test_new_rules_explain_themselves_with_their_own_refusal():
    pairs = ((0, 1), (0, 2), (1, 3), (2, 0), (3, 0))
    rules = Rules("fork", "fork", "Fork", 4, pairs, 4, 4, "Only B leads to D.")
    reason = explained(Puzzle.tower(1, rules=rules), "AC")
    assert reason.why.endswith("C → D isn't allowed. Only B leads to D.") and not reason.theme
