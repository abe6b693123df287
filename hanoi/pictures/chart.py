"""Line charts: a game's distance from the goal, and a player's rating.

They hold only numbers, with no separators. The card's caption says what the lines and axes are.
"""

from hanoi.pictures.palette import FADED, GOLD, GREEN, MUTED, Pen, to_png
from hanoi.pictures.signs import draw_flag

_WIDTH, _HEIGHT = 600, 248
_LEFT, _RIGHT, _TOP, _BOTTOM = 66, 572, 20, 200


def distance_png(distances: list[tuple[int, int]]) -> bytes:
    """`distances` holds moves made and moves to go, from the start of the game on."""
    par = distances[0][1]
    most_moves = max(par, distances[-1][0])
    furthest = max(to_go for _, to_go in distances)

    def place(moves: float, to_go: float) -> tuple[float, float]:
        return (
            _LEFT + (_RIGHT - _LEFT) * moves / most_moves,
            _BOTTOM - (_BOTTOM - _TOP) * to_go / furthest,
        )

    pen = Pen(_WIDTH, _HEIGHT)
    for to_go in {0, furthest // 2, furthest}:
        pen.line([place(0, to_go), place(most_moves, to_go)], 1, FADED)
        if to_go:
            pen.text(_LEFT - 10, place(0, to_go)[1], str(to_go), 20, MUTED, "rm")
    for moves in (0, most_moves):
        pen.text(place(moves, 0)[0], _BOTTOM + 24, str(moves), 20, MUTED)
    pen.slab((8, _BOTTOM - 19, _LEFT - 8, _BOTTOM + 19), 7, GOLD)
    draw_flag(pen, _LEFT / 2, _BOTTOM)  # no moves to go: the goal

    pen.line([place(*point) for point in distances], 5, GOLD)
    for dash in range(0, 29, 2):
        ends = (par * dash / 29, par * (dash + 1) / 29)
        pen.line([place(moves, par - moves) for moves in ends], 3, GREEN)
    return to_png(pen.finish())


def rating_png(ratings: list[int]) -> bytes:
    """`ratings` holds the one before each puzzle, and then the present one."""
    lowest, highest = min(ratings) // 100 * 100, max(ratings) // 100 * 100 + 100
    left, top, bottom = _LEFT + 14, 20, 160

    def place(index: int, rating: float) -> tuple[float, float]:
        return (
            left + (_RIGHT - left) * index / (len(ratings) - 1),
            bottom - (bottom - top) * (rating - lowest) / (highest - lowest),
        )

    pen = Pen(_WIDTH, 204)
    for rating in (lowest, (lowest + highest) // 2, highest):
        pen.line([place(0, rating), place(len(ratings) - 1, rating)], 1, FADED)
        pen.text(left - 10, place(0, rating)[1], str(rating), 20, MUTED, "rm")
    for puzzles in (0, len(ratings) - 1):
        pen.text(place(puzzles, lowest)[0], bottom + 24, str(puzzles), 20, MUTED)
    pen.line([place(*point) for point in enumerate(ratings)], 4, GOLD)
    return to_png(pen.finish())
