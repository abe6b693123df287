"""A round's card: the last answer, then the open question or the podium."""

from collections import Counter
from collections.abc import Callable

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import GOLD, GREEN, RED, Button, Card, Divider, Part, board, bold, dotted, name_of
from bot.widgets.standings import rank_mark
from cogs.trivia.questions.question import TOPICS, Question
from cogs.trivia.service import Point
from cogs.trivia.store import Answer, Round
from hanoi.language.text import joined, tr, trc, trn, verbatim
from hanoi.notation.positions import parse_position
from hanoi.rules import CLASSIC

_LETTERS = "ABCD"
_NAMES_SHOWN = 10
_POINT_LINES = {
    Point.WON: bold(tr("+1 point")),
    Point.HAD_ALREADY: tr("You already have the point for this one."),
}


def round_card(
    round_: Round,
    choose: Callable[[int], Action],
    move_on: Action,
    again: Action,
    own_copy: Action | None,
) -> Card:
    """`own_copy` is given for the shared card, whose language may not be its reader's."""
    total, number = len(round_.questions), round_.asking
    if round_.is_over:
        podium: list[Part] = [Divider(), *_podium(round_)] if total > 1 else []
        return Card(
            *_reveal(round_, number - 1), *podium, [Button(tr("Play again"), again)], accent=GOLD
        )
    question = round_.questions[number]
    heading = tr("Question {number} of {total}", number=number + 1, total=total)
    return Card(
        *([*_reveal(round_, number - 1), Divider()] if number else []),
        "## " + (heading if total > 1 else tr("Trivia")),
        "-# " + TOPICS.get(question.topic, verbatim(question.topic)),
        bold(question.prompt),
        _picture(question, "question.png"),
        # In the text, where they wrap: a phone cuts a long button label short.
        *(
            f"**{letter}.** " + text
            for letter, text in zip(_LETTERS, question.answers, strict=True)
        ),
        [
            Button(letter, choose(index), ButtonStyle.primary)
            for index, letter in enumerate(_LETTERS)
        ],
        *_who_answered(round_, number),
        [
            Button(_next_label(round_, number), move_on),
            # Translators: a button that shows the question privately, in the reader's language.
            *([Button("🌐 " + tr("Translate"), own_copy)] if own_copy else []),
        ],
        as_text=False,  # a shared card doesn't follow the setting of whoever pressed last
    )


def _next_label(round_: Round, number: int) -> str:
    total = len(round_.questions)
    if number + 1 < total:
        return tr("Next question")
    # Translators: a button that ends a round of trivia.
    return trc("trivia", "Finish") if total > 1 else tr("Reveal answer")


def _who_answered(round_: Round, number: int) -> list[Part]:
    """It stands over every button that closes a question."""
    answers, awaited = round_.answers_to(number), round_.yet_to_answer(number)
    # Translators: the players who have answered so far.
    answered = tr("Answered: {names}", names=_names(answers))
    return [
        "-# " + (answered if answers else tr("Anyone can answer, once.")),
        # Translators: those who answered an earlier question of the round, but not yet this one.
        "-# " + tr("Yet to answer: {names}", names=_names(awaited)) if awaited else None,
    ]


def verdict_card(
    round_: Round, number: int, choice: int, point: Point, follow_on: Action, wait: str = ""
) -> Card:
    """What one player is told of their answer. `wait` says why the round can't move on yet."""
    question = round_.questions[number]
    right = choice == question.correct
    answer = question.answers[question.correct]
    if right:
        # Translators: the player chose the correct answer.
        verdict = tr("Right: {answer}", answer=answer)
    else:
        verdict = tr("Not quite. The answer: {answer}", answer=answer)
    return Card(
        "### " + verdict,
        _POINT_LINES.get(point),
        question.explanation,
        _source(question),
        *_who_answered(round_, number),
        "⏳ " + wait if wait else None,
        [Button(_next_label(round_, number), follow_on, ButtonStyle.primary)],
        accent=GREEN if right else RED,
    )


def _picture(question: Question, filename: str) -> Part:
    if not question.position:
        return None
    position = parse_position(question.position, len(question.position))
    return board(CLASSIC, position)._replace(filename=filename)


def _reveal(round_: Round, number: int) -> list[Part]:
    """A closed question with its answer, and who got it."""
    question = round_.questions[number]
    # Translators: a heading over the answer to the question with this number.
    heading = tr("Answer {number}", number=number + 1)
    return [
        "### " + heading if len(round_.questions) > 1 else "## " + tr("Trivia"),
        question.prompt,
        _picture(question, "answer.png"),
        "✅ " + bold(question.answers[question.correct]),
        _who_got_it(round_.answers_to(number)),
        question.explanation,
        _source(question),
    ]


def _source(question: Question) -> str:
    return "-# " + tr("Source: {source}.", source=question.source)


def _who_got_it(answers: list[Answer]) -> str:
    if not answers:
        return tr("Nobody answered.")
    if not (right := [answer for answer in answers if answer.correct]):
        # Translators: none of the {total} players who answered was right.
        return tr("0 of {total} got it.", total=len(answers))
    # Translators: {n} of the {total} players who answered were right.
    return trn(
        "{n} of {total} got it: {names}",
        "{n} of {total} got it: {names}",
        len(right),
        total=len(answers),
        names=_names(right),
    )


def _podium(round_: Round) -> list[Part]:
    """Everyone who answered is on it, but a medal takes a point."""
    points = Counter(answer.user_id for answer in round_.answers if answer.correct)
    one_each = {answer.user_id: answer for answer in round_.answers}.values()
    players = sorted(one_each, key=lambda player: -points[player.user_id])

    def line(name: str | None, score: int) -> str:
        rank = 1 + sum(other > score for other in points.values())
        return dotted(
            (rank_mark(rank) if score else "▫️") + " " + name_of(name),
            # Translators: a player's right answers, out of the round's questions.
            tr("{score} of {total}", score=score, total=len(round_.questions)),
        )

    rest = players[_NAMES_SHOWN:]
    return [
        "## " + tr("Podium"),
        None if points else tr("Nobody scored this time."),
        *(line(player.name, points[player.user_id]) for player in players[:_NAMES_SHOWN]),
        # Translators: the players for whom the podium has no room.
        "-# " + tr("Also played: {names}", names=_names(rest)) if rest else None,
    ]


def _names(answers: list[Answer]) -> str:
    more = len(answers) - _NAMES_SHOWN
    shown = joined(", ", [name_of(answer.name) for answer in answers[:_NAMES_SHOWN]])
    if more <= 0:
        return shown
    # Translators: a list of players, and how many are left off it.
    return trn("{names} and {n} more", "{names} and {n} more", more, names=shown)
