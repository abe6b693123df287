"""The review of a finished game, a lesson on each page, and its replay."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot import replies
from bot.actions import Action
from bot.cards import Button, Card, Part, Picture, bold, bulleted, describe_board, dotted
from bot.games import reviews, saved_games
from bot.games.kinds import Kind
from bot.games.reviews import Charted
from bot.games.solution_card import ShowSolution, animated_card
from bot.interactions import Interaction, on_private_card, visit_of
from bot.widgets.pager import Book, Pages
from db.games import SavedGame
from hanoi import Puzzle
from hanoi.coaching.review import Review
from hanoi.coaching.themes import Theme
from hanoi.language.formats import count_of_moves
from hanoi.language.text import tr, trn
from hanoi.pictures.board import lesson_png


class LessonParts(NamedTuple):
    moment: str  # says which moment of the game the picture shows
    picture: Picture
    lines: list[str]
    theme: list[str]  # empty unless the lesson is about a wrong move


def lesson_of(puzzle: Puzzle, charted: Charted, place: int = 0) -> LessonParts | None:
    """The costliest mistake's lesson, or one further down. None for a perfect game."""
    if not charted.review.lessons:
        return None
    lesson, rules = charted.review.lessons[place], puzzle.rules
    draw = partial(lesson_png, rules, lesson.position, puzzle.goal, lesson.played, lesson.line[0])
    alt, text = describe_board(rules, lesson.position, puzzle.goal)
    moves = [move.arrow for move in lesson.line] + ["…"] * (lesson.to_go > len(lesson.line))
    return LessonParts(
        lesson.moment,
        Picture("lesson.png", draw, lesson.moment + " " + alt, text),
        [
            "💡 " + tr("Why: {explanation}", explanation=lesson.why),
            # Translators: the best moves from here on, such as "A → C, B → A".
            tr("Best line: {moves}", moves=", ".join(moves)),
        ],
        theme_lines(lesson.theme) if lesson.theme else [],
    )


def theme_lines(theme: Theme) -> list[str]:
    return [
        # Translators: a theme is a named idea that mistakes are about, such as "The buried disc".
        bold(tr("Theme: {theme}", theme=theme.name)),
        theme.idea,
        "-# " + tr("Example: {example}", example=theme.example),
    ]


def mistake_lines(review: Review, place: int = 0) -> list[str]:
    """The mistakes by cost, with a mark on the one whose lesson is shown."""
    mistakes, lessons = review.mistakes, review.lessons
    if not mistakes:
        return [tr("No move was wasted.")]
    cost = sum(each.cost for each in mistakes)
    total = tr("**Mistakes: {mistakes}** · Moves wasted: {cost}", mistakes=len(mistakes), cost=cost)
    items: list[str] = []
    for index, (mistake, lesson) in enumerate(zip(mistakes, lessons, strict=False)):
        line = dotted(str(mistake), lesson.theme.name if lesson.theme else None)
        items.append(bold(line) if index == place and len(lessons) > 1 else line)
    if rest := mistakes[len(lessons) :]:
        moves = count_of_moves(sum(each.cost for each in rest))
        # Translators: {moves} is such as "12 moves".
        more = trn(
            "{n} more mistake cost {moves}",
            "{n} more mistakes cost {moves}",
            len(rest),
            moves=moves,
        )
        items.append(more)
    return [total, bulleted(items)]


def _lesson_parts(saved: SavedGame, charted: Charted, place: int) -> list[Part]:
    """The lesson comes first, with its buttons, so that it fits a phone's screen."""
    onward = Kind.of(saved).after_review(saved)
    if not (lesson := lesson_of(saved.game.puzzle, charted, place)):
        return [onward]
    theme, rules = charted.review.lessons[place].theme, saved.game.puzzle.rules
    return [
        lesson.moment,
        lesson.picture,
        *lesson.lines,
        [button for kind in Kind.all() for button in kind.for_a_lesson(saved, place)],
        *lesson.theme,
        [button for kind in Kind.all() if theme for button in kind.for_a_theme(theme, rules)],
        onward,
    ]


@dataclass(frozen=True)
class ReviewPages(Pages, name="review"):
    game_id: int

    async def open(self, interaction: Interaction) -> Book:
        visit = visit_of(interaction)
        saved = await saved_games.stored(visit, self.game_id)
        charted, private = await reviews.review_to_show(visit, saved)
        result, chart = charted.review, charted.chart
        moves, to_go = result.distances[-1]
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
                *_lesson_parts(saved, charted, shown.start),
                *mistake_lines(result, shown.start),
                *pager,
                # Translators: a caption above the chart, which names its two lines.
                "-# " + tr("Gold: moves still to go after each move. Dashed green: perfect play."),
                Picture("chart.png", lambda: chart, alt, chart_in_words),
                [
                    Button(tr("Solution"), ShowSolution(saved.game.puzzle)),
                    # Translators: a button that shows the game as an animation.
                    Button(tr("Replay"), Replay(saved.id), disabled=not moves),
                ],
            )

        return Book(len(result.lessons), 1, draw, private)


@dataclass(frozen=True)
class ShowReview(Action, name="show-review"):
    game_id: int

    async def run(self, interaction: Interaction) -> None:
        await saved_games.own(visit_of(interaction), self.game_id)
        await ReviewPages(self.game_id).send(interaction, private=on_private_card(interaction))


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
