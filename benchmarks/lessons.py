"""Coaching: a review's lesson, and a training deal for a player with a long history."""

import time
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random

from benchmarks.comparison import Comparison
from bot.games.reviews import charted_review
from cogs.training.rules import LEVELS, NOT_REPEATED, Trainee, next_puzzle
from hanoi import Puzzle, Rules
from hanoi.attempt import Attempt
from hanoi.dealing.dealer import Shape, scramble
from hanoi.play.game import Game, Step
from hanoi.rules import VARIANTS
from hanoi.solvers import par
from hanoi.solvers.graph import graph_of

_PUZZLES = 3


async def lessons() -> AsyncIterator[Comparison]:
    """With its pictures, at the largest playable size under each set of rules.

    Each set gets a new process, so the figure includes its first search.
    """
    random = Random(1)
    for rules in (each for each in VARIANTS.values() if each.max_played):
        puzzles = [scramble(rules, rules.max_played, random) for _ in range(_PUZZLES)]
        if rules.stacking.has_towers:
            puzzles.append(Puzzle.tower(rules.max_played, rules=rules))
        games = [(puzzle, steps) for puzzle in puzzles for steps in _wrong_openings(puzzle)]
        with ProcessPoolExecutor(1, get_context("spawn")) as worker:
            slowest = worker.submit(_slowest, games).result()
        work = f"Slowest of {len(games)} lessons: {rules.key}, {rules.max_played} discs"
        yield Comparison(work, 1000 * slowest, 1000, "ms", at_most=1)


def _wrong_openings(puzzle: Puzzle) -> list[list[Step]]:
    game = Game.begin(puzzle)
    return [
        [game.last, *game.play([Attempt(move.source, move.target)])]
        for move in puzzle.rules.legal_moves(puzzle.start)
        if par(puzzle.starting_at(puzzle.start.after(move))) >= par(puzzle)
    ]


def _slowest(games: list[tuple[Puzzle, list[Step]]]) -> float:
    def seconds(puzzle: Puzzle, steps: list[Step]) -> float:
        began = time.process_time()
        charted_review(puzzle, steps)
        return time.process_time() - began

    return max(seconds(*game) for game in games)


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
