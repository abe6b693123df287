import pickle
import re
from random import Random

import pytest

from hanoi import Puzzle, solve
from hanoi.coaching import themes
from hanoi.coaching.classic import wrong_stack
from hanoi.coaching.review import MOST_LESSONS, Mistake, is_far_off_course, review
from hanoi.play.game import Game
from hanoi.rules import FOUR_PEGS, VARIANTS
from tests import reference_piles as reference
from tests.hanoi.coaching.support import PLAYED, ends, hop, played, puzzles, sizes
from tests.hanoi.support import position, puzzle
from tests.reference_lessons import Line, has_stack, model_game, pile
from tests.reference_piles import Planner, piles_of


def by_way_of(whole, *stops):
    """The hops of the shortest ways from each of these positions to the next."""
    boards = [whole.start, *stops]
    legs = (Puzzle(whole.rules, *ends) for ends in zip(boards, stops, strict=False))
    return [hop(move) for leg in legs for move in solve(leg)]


def reviewed(whole, *deeds):
    return review(whole, played(whole, *deeds))


def careless_game(whole, random, deeds, may_undo=True):
    """Best moves mixed with random ones, runs towards nowhere, undos, hints and restarts."""
    key, _, goal = ends(whole)
    done, steps, target = [], played(whole), goal
    while len(done) < deeds and (here := piles_of(steps[-1].position)) != goal:
        luck = random.random()
        if luck < 0.1 or here == target:
            target = random.choice([goal, random.choice([*reference.distances_to(key, goal)])])
        if may_undo and luck < 0.13 and steps[-1].undo_to is not None:
            done.append(random.choice(["undo"] * 6 + ["hint", "restart"]))
        else:
            closer = reference.closer(key, here, reference.distances_to(key, target))
            choices = closer if closer and luck < 0.8 else reference.moves(key, here)
            done.append(random.choice(sorted(choices)))
        steps = played(whole, *done)
    return steps


@sizes(20, 400)
@pytest.mark.parametrize("key", PLAYED)
def test_the_costs_add_up_to_the_moves_over_par_and_the_costliest_comes_first(key, count):
    random = Random(key)
    for each in puzzles(key, count, random):
        steps = careless_game(each, random, random.randrange(30))
        to_go = reference.distances_to(key, piles_of(each.goal))
        over = steps[-1].moves + to_go[piles_of(steps[-1].position)] - to_go[piles_of(each.start)]
        result = review(each, steps)
        costs = [mistake.cost for mistake in result.mistakes]
        assert sum(costs) == over and costs == sorted(costs, reverse=True) and 0 not in costs
        assert result.distances == [(step.moves, to_go[piles_of(step.position)]) for step in steps]
        assert len(result.lessons) == min(len(costs), MOST_LESSONS) or not costs
        for mistake, lesson in zip(result.mistakes, result.lessons, strict=False):
            made = next(step for step in steps if step.moves == lesson.number)
            assert lesson.position.after(made.move) == made.position
            assert mistake.first <= lesson.number <= mistake.last
            assert re.search(rf"(cost|took back) {mistake.cost} moves?[.,][^.]*\.?$", lesson.why)
            best = reference.closer(key, piles_of(lesson.position), to_go)
            assert hop(lesson.line[0]) in best and bool(lesson.played) == (
                hop(made.move) not in best
            )


@sizes(200, 3000)
def test_every_story_of_a_stack_on_the_wrong_peg_is_true(count):
    random, kinds = Random(1), set()
    story = re.compile(
        r"You moved discs 1–(\d)( perfectly, but)? (?:to (\w)(?:, where disc (\d) has to go)?|"
        r"onto disc (\d), which has to leave (\w))\. They belonged on (\w)\."
    )
    for each in puzzles("classic", count, random, longest=40):
        steps = careless_game(each, random, 25, may_undo=False)
        boards = {step.moves: piles_of(step.position) for step in steps if step.move}
        result = review(each, steps)
        for mistake, lesson in zip(result.mistakes, result.lessons, strict=False):
            if not (said := story.match(lesson.why)):
                continue
            discs, perfectly, to, blocked, buried, onto, wanted = said.groups()
            discs, peg, (key, start, goal) = (
                int(discs),
                to or onto,
                ends(each.starting_at(lesson.position)),
            )
            numbers = range(lesson.number, mistake.last + 1)
            built = next(n for n in numbers if has_stack(boards[n], peg, discs))
            fewest = len(reference.shortest(key, start, boards[built]))
            assert bool(perfectly) == (fewest == built - lesson.number + 1)
            line = Line(
                key, start, goal, [hop(move) for move in solve(each.starting_at(lesson.position))]
            )
            larger = [turn for turn, mover in enumerate(line.movers) if int(mover) > discs]
            assert has_stack(line.boards[larger[0] if larger else -1], wanted, discs)
            assert peg != wanted and bool(larger) == bool(blocked or buried)
            if larger:
                assert line.movers[larger[0]] == (blocked or buried)
                assert line.hops[larger[0]][bool(blocked)] == peg
                assert not buried or pile(boards[built], peg)[-discs - 1] == buried
            assert lesson.theme is themes.WRONG_PEG
            kinds.add((bool(perfectly), bool(blocked), bool(buried)))
    assert len(kinds) >= 4


def test_four_discs_moved_perfectly_to_the_wrong_peg_are_one_mistake():
    tower = Puzzle.tower(5)
    result = reviewed(tower, *by_way_of(tower, position("ACCCC"), tower.goal))
    assert (
        result.mistakes == [Mistake(1, 15, 15)]
        and str(result.mistakes[0]) == "Moves 1–15 cost 15 moves"
    )
    [lesson] = pickle.loads(pickle.dumps(result)).lessons
    assert lesson.moment == "Move 1 was A → B (✗), instead of A → C (✓)."
    assert lesson.why == (
        "You moved discs 1–4 perfectly, but to C, where disc 5 has to go. They belonged on B. "
        "That cost 15 moves."
    )


def test_a_stack_moved_with_a_slip_was_not_moved_perfectly():
    tower = Puzzle.tower(3)
    [lesson] = reviewed(tower, "AB", "BA", "AB", "AC", "BC").lessons
    assert lesson.why.startswith("You moved discs 1–2 to C, where") and "cost 5 moves" in lesson.why


@pytest.mark.parametrize("hops", [("AC", "AB", "CB"), ("AB", "AC", "CA", "BA")])
def test_a_stack_on_the_right_peg_or_back_where_it_stood_is_not_on_the_wrong_one(hops):
    tower = Puzzle.tower(3)
    assert wrong_stack(tower, [step.move for step in played(tower, *hops)[1:]]) is None


@pytest.mark.parametrize("key", ["classic", "4-pegs", "cyclic", "twins", "magnetic"])
def test_a_whole_tower_on_the_wrong_peg_is_one_mistake(key):
    tower, wrong = (Puzzle.tower(4, 0, peg, VARIANTS[key]) for peg in (2, 1))
    assert len(reviewed(tower, *by_way_of(tower, wrong.goal, tower.goal)).mistakes) == 1


def test_moving_the_largest_disc_once_is_one_mistake_and_not_a_stack_on_the_wrong_peg():
    swap = puzzle("ABBB", "BAAA")
    result = reviewed(swap, *by_way_of(swap, position("ACCC"), swap.goal))
    assert [each.cost for each in result.mistakes] == [6]
    assert result.lessons[0].theme is themes.LARGEST_TWICE


def test_two_slips_with_progress_between_are_two_mistakes():
    result = reviewed(Puzzle.tower(2), "AC", "CB", "AC", "BA", "AB", "BC")
    assert result.mistakes == [Mistake(4, 5, 2), Mistake(1, 1, 1)]
    assert result.lessons[0].why.endswith("With what followed, up to move 5, that cost 2 moves.")


def test_a_move_that_is_taken_back_costs_one_whether_it_was_right_or_wrong():
    result = reviewed(Puzzle.tower(2), "AB", "BA", "undo", "AC", "hint", "undo", "AC", "BC")
    assert result.mistakes == [Mistake(2, 2, 1, True), Mistake(3, 3, 1, True)]
    wrong, right = result.lessons
    assert right.why.startswith("Disc 2 must reach C, and its way is clear. You took back 1")
    assert wrong.theme and wrong.why.endswith("You took back 1 move, but it still counts.")
    assert (right.moment, right.played, right.theme) == (
        "Move 3, A → C (✓), was right.",
        None,
        None,
    )


def test_a_right_move_is_not_explained_by_the_aim_of_another():
    tower = Puzzle.tower(2, rules=FOUR_PEGS)
    whys = [reviewed(tower, first, "undo").lessons[0].why for first in ("AB", "AC")]
    assert [why.startswith("Get disc 2 to D.") for why in whys] == [True, False]


def test_a_restart_is_one_mistake_whose_lesson_is_the_worst_thing_before_it():
    result = reviewed(Puzzle.tower(3), "AB", "BC", "AB", "CA", "AC", "CA", "restart")
    assert result.mistakes == [Mistake(1, 6, 6, True)] and result.lessons[0].number == 4


def test_a_game_without_a_mistake_has_a_lesson_only_for_a_stop_or_a_hint():
    tower = Puzzle.tower(2)
    assert reviewed(tower, "AB", "AC", "BC")[1:] == ([], [])
    [hinted], [stopped] = reviewed(tower, "AB", "hint", "AC", "BC").lessons, reviewed(tower).lessons
    assert hinted.number == 2 and hinted.why == "Disc 2 must reach C, and its way is clear."
    assert stopped.moment == "From where you stopped, A → B (✓) was best."


@pytest.mark.parametrize("key", ["4-pegs", "star", "twins", "london", "magnetic"])
def test_the_textbook_players_mistakes_have_themes(key):
    random, lessons = Random(key), []
    for each in puzzles(key, 40, random):
        _, start, goal = ends(each)
        result = reviewed(each, *model_game(Planner(key, goal), start, random))
        lessons += result.lessons
    assert lessons and all(lesson.theme for lesson in lessons)


def test_far_off_course_is_two_moves_over_par_for_each_disc_of_an_unfinished_tower():
    def verdicts(whole, hops):
        steps = played(whole, *hops)
        return [is_far_off_course(Game(whole, step), solve(whole).length) for step in steps]

    tower, scramble = Puzzle.tower(5), puzzle("AAAAB", "CCCCC")
    hops = by_way_of(tower, position("ACCCC"), tower.goal)
    assert verdicts(tower, hops) == [False] * 10 + [True] * 36 + [False]
    assert not any(verdicts(scramble, ["BA", "AB"] * 20))
    # Par is 5, and without a search all that is known is that a move remains.
    assert verdicts(Puzzle.tower(3, rules=FOUR_PEGS), ["AB"] + ["BC", "CB"] * 5).index(True) == 10
