"""Every claim in a reason's sentences is held against a search that shares nothing with it."""

import pickle
import re
from collections import Counter
from random import Random

import pytest

from bot.games.reasons import why
from hanoi import Puzzle, Rules
from hanoi.notation.positions import parse_puzzle
from hanoi.play.reasons import Flaw, reason_for
from hanoi.rules import VARIANTS
from hanoi.solvers.graph import graph_of
from tests import reference_piles as reference
from tests.reference_lessons import Mistake
from tests.reference_piles import piles_of

MISTAKES = 2000
# The sizes tried, and the flaws that must all turn up.
COMMON = {Flaw.WAS_HOME, Flaw.BURIES, Flaw.DETOUR, Flaw.REFUSED}
TRIALS = {
    "classic": ((3, 4), COMMON),
    "cyclic": ((4, 5), {Flaw.WAS_HOME, Flaw.BURIES}),
    "adjacent": ((3, 4), COMMON),
    "4-pegs": ((3, 4), COMMON | {Flaw.TRAPPED}),
    "star": ((3, 4), COMMON | {Flaw.TRAPPED}),
    "twins": ((4, 6), COMMON | {Flaw.TRAPPED, Flaw.WRONG_ORDER}),
    "london": ((3, 4), COMMON | {Flaw.TRAPPED, Flaw.WRONG_ORDER}),
    "magnetic": ((3, 4), COMMON | {Flaw.WRONG_FACE}),
}


def mistakes(rules, discs, random):
    """Different puzzles, each with a first move that the reference finds wrong."""
    positions = graph_of(rules, discs).positions
    for goal in random.sample(positions, len(positions)):
        to_go = reference.distances_to(rules.key, piles_of(goal))
        near = [each for each in positions if 0 < to_go[piles_of(each)] <= 12]
        for start in random.sample(near, min(len(near), 40)):
            best = reference.closer(rules.key, piles_of(start), to_go)
            for move in rules.legal_moves(start):
                if move.arrow[::4] not in best:
                    yield Puzzle(rules, start, goal), move


@pytest.mark.parametrize("key", TRIALS)
def test_every_claim_is_true_and_few_reasons_give_only_the_cost(key):
    (small, large), expected = TRIALS[key]
    random, flaws = Random(key), Counter()
    for discs, wanted in ((small, MISTAKES // 4), (large, MISTAKES)):
        for puzzle, move in mistakes(VARIANTS[key], discs, random):
            reason = reason_for(puzzle, move)
            ends = piles_of(puzzle.start), piles_of(puzzle.goal)
            line = [each.arrow[::4] for each in reason.line]
            Mistake(key, *ends, move.arrow[::4], line).check(why(reason))
            flaws[reason.flaw] += 1
            if flaws.total() == wanted:
                break
    assert flaws.total() == MISTAKES and flaws[Flaw.UNEXPLAINED] <= 0.15 * MISTAKES
    assert expected <= set(flaws)


def explained(rules, discs, start, goal, hop):
    puzzle = parse_puzzle(discs, start, goal, VARIANTS[rules])
    return reason_for(puzzle, puzzle.rules.move(puzzle.start, *map("ABCD".index, hop)))


@pytest.mark.parametrize(
    ("mistake", "sentences"),
    [
        (
            ("classic", 3, "A", "C", "AB"),
            "Disc 2 should go to B next, to make way for disc 3. Playing A → B puts disc 1 in the "
            "way of disc 2, since a disc can't go on a smaller one, and that costs 1 extra move.",
        ),
        (
            ("classic", 3, "ABB", "BAA", "BA"),
            "Disc 3 should go to C first.*buries disc 3 under disc 1",
        ),
        (("star", 3, "3 | | 2 1 |", "| | 2 1 | 3", "CB"), "Disc 1 was already home on C"),
        (("star", 3, "3 | | 2 1 |", "1 | | 2 | 3", "CB"), "blocks B, the centre peg"),
        (("london", 4, "1 | 3 2 4 |", "3 | 4 1 2 |", "BC"), "C would be full by then"),
        (("twins", 2, "1a | 1b |", "| | 1b 1a", "AC"), "twins would end up in the wrong order"),
        (
            ("magnetic", 3, "| 3N 1N | 2S", "2S | 3N | 1N", "CA"),
            "showing S, but playing C → A puts 2N",
        ),
        (("magnetic", 1, "1N | |", "| | 1N", "AC"), "makes it 1S, the wrong pole"),
    ],
)
def test_each_set_of_rules_is_explained_in_its_own_terms(mistake, sentences):
    reason = explained(*mistake)
    assert re.search(sentences, why(pickle.loads(pickle.dumps(reason))))


def test_a_reason_blames_a_move_that_no_other_best_line_avoids():
    """Disc 2 could be parked on B or C alike, so disc 1 on B isn't in its way."""
    reason = explained("4-pegs", 4, "4 3 2 | | | 1", "| | | 4 3 2 1", "DB")
    assert int(reason.spoiled.move.disc) > 2


def test_a_long_line_is_cut_short_but_its_reason_is_not():
    reason = explained("classic", 10, "ABBBBBBBBB", "CCCCCCCCCA", "BA")
    assert len(reason.line) == 12 and "Disc 10 should go home to C first" in why(reason)


def test_new_rules_explain_themselves_with_their_own_refusal():
    pairs = ((0, 1), (0, 2), (1, 3), (2, 0), (3, 0))
    rules = Rules("fork", "fork", "Fork", 4, pairs, 4, 4, "Only B leads to D.")
    puzzle = Puzzle.tower(1, rules=rules)
    reason = reason_for(puzzle, rules.move(puzzle.start, 0, 2))
    assert why(reason).endswith("2 extra moves. C → D isn't allowed. Only B leads to D.")
    with pytest.raises(ValueError, match="not a mistake"):
        reason_for(puzzle, rules.move(puzzle.start, 0, 1))
