"""Coaching: lessons, aims, themes and drills, and a training deal after a long history."""

import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from random import Random
from statistics import mean

from benchmarks.comparison import Comparison
from cogs.training.rules import LEVELS, NOT_REPEATED, Trainee, next_puzzle
from hanoi import Move, Puzzle, Rules, solve
from hanoi.coaching.aims import aims_for
from hanoi.coaching.drills import deal_drills
from hanoi.coaching.reasons import reason_for
from hanoi.coaching.review import review
from hanoi.coaching.themes import THEMES
from hanoi.dealing.dealer import Shape, scramble
from hanoi.pictures.board import lesson_png
from hanoi.pictures.chart import distance_png
from hanoi.play.game import Step
from hanoi.rules import VARIANTS
from hanoi.solvers.graph import graph_of
from tests.hanoi.coaching.support import ends, hop, played, puzzles
from tests.reference_lessons import model_game
from tests.reference_piles import Planner

_PUZZLES, _RANDOM_MOVES, _MODEL_GAMES = 3, 300, 1000
_PLAIN_MOVE_MS = 1.5  # from the `cpu` benchmark


async def lessons() -> AsyncIterator[Comparison]:
    for measure in (_slowest_lesson, _slowest_drill, _coached_move, _unthemed):
        for rules in (each for each in VARIANTS.values() if each.max_played):
            # A new process, so that a figure includes its first search.
            with ProcessPoolExecutor(1, get_context("spawn")) as worker:
                games = _games(rules) if measure is _slowest_lesson else None
                for comparison in worker.submit(measure, games or rules).result():
                    yield comparison


def _games(rules: Rules) -> list[tuple[Puzzle, list[Step]]]:
    """At the largest playable size: each wasted first move, and a long walk at random."""
    random, games = Random(1), []
    dealt = [scramble(rules, rules.max_played, random) for _ in range(_PUZZLES)]
    if rules.stacking.has_towers:
        dealt.append(Puzzle.tower(rules.max_played, rules=rules))
    for puzzle in dealt:
        position, walk = puzzle.start, []
        while len(walk) < _RANDOM_MOVES and position != puzzle.goal:
            walk.append(random.choice(rules.legal_moves(position)))
            position = position.after(walk[-1])
        wasted = [[move] for move in rules.legal_moves(puzzle.start) if reason_for(puzzle, move)]
        games += [(puzzle, played(puzzle, *map(hop, moves))) for moves in (walk, *wasted)]
    return games


def _milliseconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - began)


def _slowest_lesson(games: list[tuple[Puzzle, list[Step]]]) -> list[Comparison]:
    def with_pictures(puzzle: Puzzle, steps: list[Step]) -> None:
        result = review(puzzle, steps)
        distance_png(result.distances)
        lesson = result.lessons[0]
        lesson_png(puzzle.rules, lesson.position, puzzle.goal, lesson.played, lesson.line[0])

    rules, slowest = games[0][0].rules, max(_milliseconds(with_pictures, *game) for game in games)
    work = f"Slowest of {len(games)} lessons: {rules.key}, {rules.max_played} discs"
    return [Comparison(work, slowest, 1000, "ms", at_most=1)]


def _slowest_drill(rules: Rules) -> list[Comparison]:
    themes = [theme for theme in THEMES.values() if theme.arises_under(rules)]
    slowest = max(_milliseconds(deal_drills, theme, rules) for theme in themes * 3)
    return [Comparison(f"Slowest drill of five: {rules.key}", slowest, 1000, "ms", at_most=1)]


def _coached_move(rules: Rules) -> list[Comparison]:
    """What coaching adds to each move of a best line, and to each wasted move from it."""
    largest = rules.max_played
    has_towers = rules.stacking.has_towers
    puzzle = Puzzle.tower(largest, rules=rules) if has_towers else scramble(rules, largest)
    solution, right, wasted = solve(puzzle), [], []

    def coach(rest: Puzzle, move: Move) -> None:
        if not reason_for(rest, move):
            "".join(map(str, aims_for(rest.starting_at(rest.start.after(move)))[:1]))

    coach(puzzle, solution[0])  # the first search is in the figure for lessons
    for made, best in enumerate(solution):
        rest = puzzle.starting_at(solution.position_after(made))
        right.append(_milliseconds(coach, rest, best))
        wrong = (move for move in rules.legal_moves(rest.start) if reason_for(rest, move))
        wasted += [_milliseconds(coach, rest, move) for move in wrong]
    return [
        Comparison(f"Coaching a {kind} move: {rules.key}", mean(ms), _PLAIN_MOVE_MS, "ms", 1)
        for kind, ms in (("right", right), ("wasted", wasted))
    ]


def _unthemed(rules: Rules) -> list[Comparison]:
    """The share of each model player's mistakes that get no theme, on new puzzles every time."""
    random, comparisons = Random(), []
    for player, ahead in (("textbook", 1), ("two-ahead", 2)):
        planner, themes = cache(Planner), Counter[str | None]()
        for puzzle in puzzles(rules.key, _MODEL_GAMES, random, longest=18):
            key, start, goal = ends(puzzle)
            hops = model_game(planner(key, goal, ahead), start, random)
            result = review(puzzle, played(puzzle, *hops))
            themes.update(lesson.theme and lesson.theme.key for lesson in result.lessons)
        total = themes.total()
        shares = "".join(f"{key} {n / total:.0%}, " for key, n in themes.most_common() if key)
        work = f"{total} {player} mistakes, {rules.key}: {shares}no theme"
        comparisons.append(Comparison(work, 100 * themes[None] / (total or 1), 20, "%", at_most=1))
    return comparisons


async def dealing() -> AsyncIterator[Comparison]:
    """A training deal for a player who has had 500 puzzles under one set of rules.

    Those are short ones of the smallest sizes, which leaves a weak player the least choice.
    """
    random = Random(1)
    for rules, level in LEVELS.items():
        seen = _short_puzzles(rules, random)
        for rating in (600, max(level.sizes)):
            trainee = Trainee(rating, {rules: NOT_REPEATED}, seen=seen)
            with ProcessPoolExecutor(1, get_context("spawn")) as worker:
                seconds = worker.submit(_first_deal, trainee, rules).result()
            work = f"A deal after {NOT_REPEATED} puzzles: {rules.key}, rated {rating}"
            yield Comparison(work, 1000 * seconds, 3000, "ms", at_most=1)


def _short_puzzles(rules: Rules, random: Random) -> list[Puzzle]:
    """Of different shapes, from the smallest size up."""
    found: dict[Shape, Puzzle] = {}
    for discs in (each for each in rules.sizes_played if 3 <= each <= 6):
        graph = graph_of(rules, discs)
        for goal in random.sample(range(len(graph.positions)), min(len(graph.positions), 40)):
            for start, distance in zip(graph.positions, graph.distances_to([goal]), strict=True):
                if 3 <= distance <= 12:
                    puzzle = Puzzle(rules, start, graph.positions[goal])
                    found[puzzle.shape] = puzzle
                if len(found) == NOT_REPEATED:
                    return list(found.values())
    return list(found.values())


def _first_deal(trainee: Trainee, rules: Rules) -> float:
    began = time.process_time()
    next_puzzle(trainee, rules, Random(1))
    return time.process_time() - began
