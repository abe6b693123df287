"""A round's card: the last answer, then the open question or the podium."""

from collections import Counter
from collections.abc import Callable

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import GOLD, GREEN, RED, Button, Card, Divider, Part, board, name_of, rank_mark
from bot.services.trivia import Point
from db.trivia import Answer, Round
from hanoi.learn.trivia.question import TOPICS, Question
from hanoi.notation.positions import parse_position
from hanoi.rules import CLASSIC

_LETTERS = "ABCD"
_NAMES_SHOWN = 10
_POINT_LINES = {
    Point.WON: "**+1 point**",
    Point.HAD_ALREADY: "You already have the point for this one.",
}


def round_card(
    round_: Round, choose: Callable[[int], Action], move_on: Action, again: Action
) -> Card:
    total, number = len(round_.questions), round_.asking
    if round_.is_over:
        podium: list[Part] = [Divider(), *_podium(round_)] if total > 1 else []
        return Card(
            *_reveal(round_, number - 1), *podium, [Button("Play again", again)], accent=GOLD
        )
    question = round_.questions[number]
    answered = round_.answers_to(number)
    return Card(
        *([*_reveal(round_, number - 1), Divider()] if number else []),
        f"## Question {number + 1} of {total}" if total > 1 else "## Trivia",
        f"-# {TOPICS.get(question.topic, question.topic)}",
        f"**{question.prompt}**",
        _picture(question, "question.png"),
        # In the text, where they wrap: a phone cuts a long button label short.
        *(f"**{letter}.** {text}" for letter, text in zip(_LETTERS, question.answers, strict=True)),
        [
            Button(letter, choose(index), ButtonStyle.primary)
            for index, letter in enumerate(_LETTERS)
        ],
        f"-# Answered: {_names(answered)}" if answered else "-# Anyone can answer, once.",
        [Button(_next_label(round_, number), move_on)],
        as_text=False,  # a shared card doesn't follow the setting of whoever pressed last
    )


def _next_label(round_: Round, number: int) -> str:
    total = len(round_.questions)
    return "Next question" if number + 1 < total else "Finish" if total > 1 else "Reveal answer"


def verdict_card(
    round_: Round, number: int, choice: int, point: Point, follow_on: Action, wait: str = ""
) -> Card:
    """What one player is told of their answer. `wait` says why the round can't move on yet."""
    question = round_.questions[number]
    right = choice == question.correct
    answer = question.answers[question.correct]
    return Card(
        f"### Right: {answer}" if right else f"### Not quite. The answer: {answer}",
        _POINT_LINES.get(point),
        question.explanation,
        f"-# Source: {question.source}.",
        f"⏳ {wait}" if wait else None,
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
    answers = round_.answers_to(number)
    right = [answer for answer in answers if answer.correct]
    tally = f"{len(right)} of {len(answers)} got it." if answers else "Nobody answered."
    return [
        f"### Answer {number + 1}" if len(round_.questions) > 1 else "## Trivia",
        question.prompt,
        _picture(question, "answer.png"),
        f"✅ **{question.answers[question.correct]}**",
        f"{len(right)} of {len(answers)} got it: {_names(right)}" if right else tally,
        question.explanation,
        f"-# Source: {question.source}.",
    ]


def _podium(round_: Round) -> list[str]:
    names = {answer.user_id: answer.name for answer in round_.answers}
    points = Counter(answer.user_id for answer in round_.answers if answer.correct)
    lines = [
        f"{rank_mark(1 + sum(other > score for other in points.values()))} "
        f"{name_of(names[user_id])} · {score} of {len(round_.questions)}"
        for user_id, score in points.most_common(_NAMES_SHOWN)
    ]
    return ["## Podium", *(lines or ["Nobody scored this time."])]


def _names(answers: list[Answer]) -> str:
    more = len(answers) - _NAMES_SHOWN
    shown = ", ".join(name_of(answer.name) for answer in answers[:_NAMES_SHOWN])
    return f"{shown} and {more:,} more" if more > 0 else shown
