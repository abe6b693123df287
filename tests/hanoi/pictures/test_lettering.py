"""Pictures hold no words: they aren't translated, and the font lacks most alphabets."""

import importlib
import pkgutil
import re

import pytest
from PIL import ImageDraw

from hanoi import Puzzle, pictures, solve
from hanoi.attempt import Attempt
from hanoi.pictures.animation import replay_gif, solution_gif
from hanoi.pictures.block import block_png
from hanoi.pictures.board import board_png, lesson_png, start_and_goal_png
from hanoi.pictures.chart import distance_png, rating_png
from hanoi.play.game import Game
from hanoi.rules import LONDON, VARIANTS
from tests.hanoi.support import position

# A peg's letter, a number with or without a disc's mark, or the total of a move counter.
WORDLESS = re.compile(r"[A-H]|\d+[abNS]?| / \d+")

MEMBERS = [
    member
    for module in pkgutil.iter_modules(pictures.__path__, "hanoi.pictures.")
    for member in vars(importlib.import_module(module.name)).items()
]


def boards():
    for rules in VARIANTS.values():
        if rules is not LONDON:
            tower = Puzzle.tower(2, rules=rules)
            board_png(rules, tower.start, goal=tower.goal)
    for goal in ("AAA", "ABC"):
        board_png(LONDON, position("AAB"), goal=position(goal))
    board_png(VARIANTS["classic"], Puzzle.tower(21).start, moved=1, in_play=3)


def lessons():
    tower = Puzzle.tower(2)
    best = next(iter(solve(tower)))
    for played in (None, best._replace(target=2)):
        lesson_png(tower.rules, tower.start, position("CB"), played, best)


def replay():
    game = Game.begin(Puzzle.tower(2))
    replay_gif(game.puzzle, [game.last, *game.play([Attempt(0, 1)])], 10**7)


KINDS = {
    "board_png": boards,
    "lesson_png": lessons,
    "start_and_goal_png": lambda: start_and_goal_png(Puzzle.tower(3)),
    "block_png": lambda: block_png(Puzzle.tower(64).start, 63, goal_peg=2),
    "distance_png": lambda: distance_png([(0, 1023), (1200, 2400), (3600, 0)]),
    "rating_png": lambda: rating_png([980, 1250, 1100]),
    "solution_gif": lambda: solution_gif(Puzzle.tower(1), "fast", 10**7),
    "replay_gif": replay,
}


def test_every_kind_of_picture_is_checked():
    names = {name for name, _ in MEMBERS if re.fullmatch(r"[a-z]\w*_(png|gif)", name)}
    assert names - {"to_png"} == set(KINDS)


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_has_no_words(kind, monkeypatch):
    for _, member in MEMBERS:
        if hasattr(member, "cache_clear"):
            member.cache_clear()  # or lettering that an earlier test drew would go unseen
    drawn, draw_text = set(), ImageDraw.ImageDraw.text

    def record(draw, place, text, *args, **kwargs):
        drawn.add(text)
        draw_text(draw, place, text, *args, **kwargs)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", record)
    KINDS[kind]()
    assert drawn
    assert [text for text in drawn if not WORDLESS.fullmatch(text)] == []
