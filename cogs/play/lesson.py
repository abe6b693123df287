"""A game's lesson, as the parts that a review and a lost training card both show."""

from typing import NamedTuple

from bot.cards import Button, Picture, describe_board
from bot.services.games.reviews import Charted
from cogs.play.modes import Mode
from cogs.play.purposes import purpose
from cogs.play.reasons import why
from db.games import SavedGame
from hanoi import Puzzle
from hanoi.language.text import tr
from hanoi.play.kinds import Kind
from hanoi.play.reasons import Reason
from hanoi.play.review import Lesson, Review, Slip


class LessonParts(NamedTuple):
    moment: str  # says which moment of the game the picture shows
    picture: Picture
    lines: list[str]


def lesson_of(puzzle: Puzzle, charted: Charted) -> LessonParts | None:
    """None for a perfect game."""
    lesson, png = charted.review.lesson, charted.lesson_board
    if not (lesson and png):
        return None
    moment, reason = _moment(charted.review, lesson), lesson.reason
    alt, text = describe_board(puzzle.rules, lesson.position, puzzle.goal)
    explanation = why(reason) if isinstance(reason, Reason) else purpose(puzzle.rules, reason)
    moves = [move.arrow for move in lesson.line] + ["…"] * (lesson.to_go > len(lesson.line))
    return LessonParts(
        moment,
        Picture("lesson.png", lambda: png, moment + " " + alt, text),
        [
            "💡 " + tr("Why: {explanation}", explanation=explanation),
            # Translators: the best moves from here on, such as "A → C, B → A".
            tr("Best line: {moves}", moves=", ".join(moves)),
        ],
    )


def buttons_after(ended: SavedGame, *kinds: Kind) -> list[Button]:
    """A button for each of these kinds of game, which starts one from the game that has ended."""
    return [Mode.for_kind(kind).button_after(ended) for kind in kinds]


def _moment(review: Review, lesson: Lesson) -> str:
    """Each move carries the sign that is on its arrow in the picture."""
    number, best = lesson.number, lesson.line[0].arrow + " (✓)"
    if played := lesson.wrong_move:
        # Translators: {played} and {best} are moves, such as "A → B (✗)" and "A → C (✓)".
        mistake = tr(
            "Move {number} was the first mistake: {played} instead of {best}.",
            number=number,
            played=played.arrow + " (✗)",
            best=best,
        )
        if review.judgements[number - 1].taken_back:
            return mistake + " " + tr("You took it back, but it still counts.")
        return mistake
    if lesson.slip is Slip.TOOK_BACK:
        return tr(
            "Move {number}, {best}, was right, but the moves that you took back count too.",
            number=number,
            best=best,
        )
    if lesson.slip is Slip.HINT:
        return tr(
            "Every move was right, but you found move {number}, {best}, with a hint.",
            number=number,
            best=best,
        )
    return tr("From where you stopped, {best} was best.", best=best)
