"""The review of a finished game, its lesson, and its replay."""

from dataclasses import dataclass
from typing import NamedTuple

from bot import replies
from bot.actions import Action
from bot.cards import Button, Card, Part, Picture, bold, describe_board, dotted
from bot.games import reviews, saved_games
from bot.games.kinds import Kind
from bot.games.purposes import purpose
from bot.games.reasons import why
from bot.games.reviews import Charted
from bot.games.solution_card import ShowSolution, animated_card
from bot.interactions import Interaction, on_private_card, visit_of
from bot.widgets.pager import Book, Pages
from db.games import SavedGame
from hanoi import Puzzle
from hanoi.language.formats import count_of_moves
from hanoi.language.text import tr, trn
from hanoi.play.reasons import Reason
from hanoi.play.review import Judgement, Lesson, Review, Slip

_WASTED_PER_PAGE = 8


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


def _wasted_line(wasted: Judgement) -> str:
    number, move = wasted.number, str(wasted.move)
    if wasted.best:
        # Translators: {move} is such as "disc 1: A → B", and {best} such as "A → C".
        return tr(
            "**Move {number}** ({move}): {best} was best",
            number=number,
            move=move,
            best=wasted.best.arrow,
        )
    return tr("**Move {number}** ({move}): right, but taken back", number=number, move=move)


def _verdict(wasted: int, cost: int) -> str:
    if not wasted:
        return tr("No move was wasted.")
    if cost > wasted:  # a wrong move can cost two: itself, and the way back
        # Translators: {cost} is how many moves they added to the game.
        return trn(
            "**{n} wasted move**, costing {cost}",
            "**{n} wasted moves**, costing {cost}",
            wasted,
            cost=cost,
        )
    return bold(trn("{n} wasted move", "{n} wasted moves", wasted))


def _lesson_parts(saved: SavedGame, charted: Charted) -> list[Part]:
    """The lesson comes first, with its buttons, so that it fits a phone's screen."""
    onward = Kind.of(saved).after_review(saved)
    if not (lesson := lesson_of(saved.game.puzzle, charted)):
        return [onward]
    offers = [button for kind in Kind.all() for button in kind.for_a_lesson(saved)]
    return [lesson.moment, lesson.picture, *lesson.lines, offers, onward]


@dataclass(frozen=True)
class ReviewPages(Pages, name="review"):
    game_id: int

    async def open(self, interaction: Interaction) -> Book:
        visit = visit_of(interaction)
        saved = await saved_games.stored(visit, self.game_id)
        charted, private = await reviews.review_to_show(visit, saved)
        result, chart = charted.review, charted.chart
        wasted, (moves, to_go) = result.wasted, result.distances[-1]
        chart_in_words = trn(
            "The distance to the goal went from {par} to {to_go} in {n} move, and was {most} "
            "at most.",
            "The distance to the goal went from {par} to {to_go} in {n} moves, and was {most} "
            "at most.",
            moves,
            par=saved.par,
            to_go=to_go,
            most=max(distance for _, distance in result.distances),
        )
        alt = tr("A chart.") + " " + chart_in_words

        async def draw(shown: range, pager: list[Part]) -> Card:
            return Card(
                "## " + dotted(tr("Review"), saved.game.puzzle.title),
                dotted(
                    bold(tr("Moves: {moves}", moves=moves)),
                    tr("Par: {par}", par=saved.par),
                    trn("{n} to go", "{n} to go", to_go) if to_go else None,
                ),
                *([] if shown.start else _lesson_parts(saved, charted)),
                # Translators: a caption above the chart, which names its two lines.
                "-# " + tr("Gold: moves still to go after each move. Dashed green: perfect play."),
                Picture("chart.png", lambda: chart, alt, chart_in_words),
                _verdict(len(wasted), cost=moves + to_go - saved.par),
                *(_wasted_line(wasted[index]) for index in shown),
                *pager,
                [
                    Button(tr("Solution"), ShowSolution(saved.game.puzzle)),
                    # Translators: a button that shows the game as an animation.
                    Button(tr("Replay"), Replay(saved.id), disabled=not moves),
                ],
            )

        return Book(len(wasted), _WASTED_PER_PAGE, draw, private)


@dataclass(frozen=True)
class ShowReview(Action, name="show-review"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        await saved_games.own(visit_of(interaction), self.game_id)
        await ReviewPages(self.game_id).send(interaction)


@dataclass(frozen=True)
class Replay(Action, name="replay"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        saved = await saved_games.stored(visit, self.game_id)
        private = await reviews.must_be_private(visit, saved)
        private |= saved.user_id != visit.user_id or on_private_card(interaction)
        gif = await reviews.replay_of(visit, saved, replies.upload_limit(interaction))
        await replies.think(interaction, private=private)  # the upload alone may take seconds
        heading = dotted(tr("Replay"), count_of_moves(saved.game.last.moves))
        card = animated_card(saved.game.puzzle, heading, gif)
        await replies.send(interaction, card, private=private)
