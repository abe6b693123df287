"""A review's lesson, with its pictures, at the largest playable size under each set of rules."""

import time
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random

from benchmarks.comparison import Comparison
from bot.services.games.reviews import charted_review
from hanoi import Puzzle
from hanoi.attempt import Attempt
from hanoi.dealing.dealer import scramble
from hanoi.play.game import Game, Step
from hanoi.rules import VARIANTS
from hanoi.solvers import par

_PUZZLES = 3


async def lessons() -> AsyncIterator[Comparison]:
    """Each set of rules gets a new process, so the figure includes its first search."""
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
