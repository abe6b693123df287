"""The engine: any page of a huge solution, and every move of a large one."""

import runpy
import sys
import timeit
from collections import deque
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.comparison import Comparison
from hanoi import Position, Puzzle, solve
from hanoi.notation.listing import numbered
from hanoi.pictures.board import board_png
from hanoi.rules import VARIANTS
from tests.reference import recursive


def _milliseconds(works: list[Callable[[], object]], number: int) -> list[float]:
    """The best of ten for each, taking turns so that other load falls on all of them alike."""
    rounds = [[timeit.timeit(work, number=number) for work in works] for _ in range(10)]
    return [1000 * min(times) / number for times in zip(*rounds, strict=True)]


def _page(puzzle: Puzzle, page: int, drawn: bool) -> None:
    solution = solve(puzzle)
    first, last = 20 * page, min(20 * page + 20, solution.length)
    "\n".join(numbered(solution[first:last], first + 1, last))
    position = solution.position_after(last)
    if drawn:
        board_png.__wrapped__(puzzle.rules, position, goal=puzzle.goal)  # not from its cache


async def pages() -> AsyncIterator[Comparison]:
    random = Random(1)
    for rules in (each for each in VARIANTS.values() if not each.written_as_stacks):
        puzzles = {"tower": [Puzzle.tower(discs, rules=rules) for discs in (64, 8)]}
        if rules.max_exact == 64:
            ends = [[random.choices(range(3), k=discs) for _ in range(2)] for discs in (64, 8)]
            puzzles["positions"] = [Puzzle(rules, *map(Position.from_pegs, each)) for each in ends]
        for kind, (large, small) in puzzles.items():
            last = (solve(large).length - 1) // 20
            sample = [0, last, *(random.randint(0, last) for _ in range(20))]
            for drawn, number in ((False, 20), (True, 3)):
                works = [partial(_page, large, page, drawn) for page in sample]
                *times, baseline = _milliseconds([*works, partial(_page, small, 0, drawn)], number)
                work = f"Slowest page: {rules.key}, {kind}{', with picture' * drawn}"
                yield Comparison(work, max(times), baseline, "ms", at_most=10)


async def stream() -> AsyncIterator[Comparison]:
    viz = runpy.run_path(str(Path(sys.prefix, "hanoi-viz/hanoi/solver.py")))["hanoi"]
    sources = (lambda discs: solve(Puzzle.tower(discs)), viz, recursive)
    works = [lambda moves=moves: deque(moves(20), maxlen=0) for moves in sources]
    ours, *baselines = _milliseconds(works, 1)
    for name, theirs in zip(("hanoi-viz", "a recursive generator"), baselines, strict=True):
        yield Comparison(f"All moves for 20 discs, against {name}", ours, theirs, "ms", at_most=0.1)
