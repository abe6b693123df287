"""Looping GIFs in which each disc rises, crosses and drops."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from PIL import GifImagePlugin, Image, ImageChops

from hanoi.errors import OverLimit
from hanoi.language.formats import file_size
from hanoi.language.text import trn
from hanoi.pictures.board import draw_board, with_goal_below
from hanoi.pictures.discs import disc_sprite
from hanoi.pictures.layout import Layout
from hanoi.pictures.palette import MUTED, WHITE, lettering
from hanoi.play.game import Deed, Step
from hanoi.position import Move, Position
from hanoi.puzzle import Puzzle
from hanoi.solvers import solve

MAX_MOVES = 255
SPEEDS = {"slow": 2.0, "normal": 1.0, "fast": 0.5}  # how long a move takes, against normal

_MAX_FRAMES = 1100
_MOST_FRAMES_PER_MOVE = 14
_OPENING_MS, _CLOSING_MS = 900, 2500
_SHORTEST_MS = 20  # browsers slow down anything shorter
_UNCHANGED = 255  # a palette index that no colour uses


class Scene(NamedTuple):
    position: Position
    moves: int
    move: Move | None  # the move that led here, if a move did


def solution_gif(puzzle: Puzzle, speed: str, max_bytes: int) -> bytes:
    scenes = [Scene(puzzle.start, 0, None)]
    for number, move in enumerate(solve(puzzle), 1):
        scenes.append(Scene(scenes[-1].position.after(move), number, move))
    return _fitted_gif(puzzle, scenes, SPEEDS[speed], max_bytes)


def replay_gif(puzzle: Puzzle, steps: Sequence[Step], max_bytes: int) -> bytes:
    """A player's own game. An undo is a jump back, and a very long game skips moves."""
    shown = [step for step in steps if step.deed not in (Deed.HINT, Deed.END)]
    scenes = [Scene(step.position, step.moves, step.move) for step in shown]
    if len(scenes) > _MAX_FRAMES:
        scenes = [*scenes[: -1 : math.ceil(len(scenes) / _MAX_FRAMES)], scenes[-1]]
    return _fitted_gif(puzzle, scenes, SPEEDS["normal"], max_bytes)


def _fitted_gif(puzzle: Puzzle, scenes: list[Scene], pace: float, max_bytes: int) -> bytes:
    """Halves the frames for each move until the file is small enough."""
    frames_per_move = max(1, min(_MOST_FRAMES_PER_MOVE, _MAX_FRAMES // len(scenes)))
    move_ms = pace * max(200, 800 - 8 * len(scenes))
    while True:
        gif = _encode(_frames(puzzle, scenes, frames_per_move, move_ms))
        if len(gif) <= max_bytes:
            return gif
        if frames_per_move == 1:
            raise OverLimit(
                # Translators: {size} is a file size, such as 10.0 MB.
                trn(
                    "An animation of {n} move doesn't fit the {size} that can be uploaded here.",
                    "An animation of {n} moves doesn't fit the {size} that can be uploaded here.",
                    scenes[-1].moves,
                    size=file_size(max_bytes),
                )
            )
        frames_per_move //= 2


def _frames(
    puzzle: Puzzle, scenes: list[Scene], frames_per_move: int, move_ms: float
) -> Iterator[tuple[Image.Image, int]]:
    disc_height = Layout.of(puzzle.rules, puzzle.discs).disc_height
    layout = Layout.of(puzzle.rules, puzzle.discs, headroom=disc_height + 46)
    frame_ms = max(_SHORTEST_MS, round(move_ms / frames_per_move / 10) * 10)

    def still(position: Position, moves: int) -> Image.Image:
        image = draw_board(layout, position, puzzle.goal)
        _write_counter(image, moves, scenes[-1].moves)
        return with_goal_below(image, puzzle.rules, puzzle.goal)

    yield still(puzzle.start, 0), _OPENING_MS
    for before, scene in pairwise(scenes):
        if scene.move and frames_per_move > 1:
            rest = still(before.position.without_top(scene.move.source), scene.moves)
            sprite = disc_sprite(layout, scene.move.disc)
            for x, y in _flight(layout, before.position, scene.move, frames_per_move - 1):
                frame = rest.copy()
                frame.paste(sprite.image, (x - sprite.image.width // 2, y), sprite.mask)
                yield frame, frame_ms
        yield still(scene.position, scene.moves), _CLOSING_MS if scene is scenes[-1] else frame_ms


def _flight(layout: Layout, before: Position, move: Move, frames: int) -> Iterator[tuple[int, int]]:
    """Where the moving disc is in each frame: rising, crossing and dropping take a third each."""
    left, right = layout.peg_x(move.source), layout.peg_x(move.target)
    crossing_y = layout.headroom - layout.disc_height - 4
    corners = [
        (left, layout.level_y(len(before.stack(move.source)) - 1)),
        (left, crossing_y),
        (right, crossing_y),
        (right, layout.level_y(len(before.stack(move.target)))),
    ]
    for frame in range(1, frames + 1):
        side, share = divmod(3 * frame / (frames + 1), 1)
        (x0, y0), (x1, y1) = corners[int(side) : int(side) + 2]
        yield round(x0 + (x1 - x0) * share), round(y0 + (y1 - y0) * share)


def _write_counter(image: Image.Image, moves: int, total: int) -> None:
    # Digit by digit, so that a thousand different numbers need only ten sprites.
    pieces = [
        *(lettering(digit, 22, WHITE) for digit in str(moves)),
        lettering(f" / {total}", 22, MUTED),
    ]
    x = 14
    for piece in pieces:
        image.paste(piece, (x, 8))
        x += piece.width


def _encode(frames: Iterator[tuple[Image.Image, int]]) -> bytes:
    """A GIF of frames and their milliseconds, in which each frame holds only what has changed.

    It is written frame by frame, because `Image.save` would keep them all in memory.
    """
    previous, duration = next(frames)
    first = previous.copy()
    first.putpalette((first.getpalette() or []) + [0] * (768 - len(first.getpalette() or [])))
    chunks, _ = GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})
    chunks += GifImagePlugin.getdata(first, duration=duration, disposal=1)
    for frame, duration in frames:
        difference = ImageChops.difference(frame, previous)
        box = difference.getbbox() or (0, 0, 1, 1)
        patch = frame.crop(box)
        changed = Image.frombytes("L", patch.size, difference.crop(box).tobytes())
        patch.paste(_UNCHANGED, mask=changed.point([255] + [0] * 255, "1"))
        chunks += GifImagePlugin.getdata(
            patch, box[:2], duration=duration, disposal=1, transparency=_UNCHANGED
        )
        previous = frame
    return b"".join(chunks) + b";"
