"""A round's card: the last answer, then the open question or the podium."""

from collections import Counter
from collections.abc import Callable

from discord import ButtonStyle

from bot.actions import Action
from bot.cards import GOLD, GREEN, RED, Button, Card, Divider, Part, board, name_of, rank_mark
from bot.shortcuts import shortcut
from db.trivia import Answer, Round
from hanoi.learn.trivia.question import TOPICS, Question
from hanoi.notation.positions import parse_position
from hanoi.rules import CLASSIC

_LETTERS = "ABCD"
_NAMES_SHOWN = 10


def round_card(round_: Round, choose: Callable[[int], Action], move_on: Action) -> Card:
    total, number = len(round_.questions), round_.asking
    if round_.is_over:
        again = shortcut("Play again", "trivia", f"questions={total}")
        podium: list[Part] = [Divider(), *_podium(round_)] if total > 1 else []
        return Card(*_reveal(round_, number - 1), *podium, [again], accent=GOLD)
    question = round_.questions[number]
    answered = [answer for answer in round_.answers if answer.question == number]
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
        [Button(_onward(round_, number), move_on)],
        as_text=False,  # the card is everyone's, whoever touched it last
    )


def _onward(round_: Round, number: int) -> str:
    total = len(round_.questions)
    return "Next question" if number + 1 < total else "Finish" if total > 1 else "Reveal answer"


def verdict_card(round_: Round, number: int, choice: int, note: str, follow_on: Action) -> Card:
    question = round_.questions[number]
    right = choice == question.correct
    answer = question.answers[question.correct]
    return Card(
        f"### Right: {answer}" if right else f"### Not quite. The answer: {answer}",
        question.explanation,
        f"-# Source: {question.source}. {note}".strip(),
        [Button(_onward(round_, number), follow_on, ButtonStyle.primary)],
        accent=GREEN if right else RED,
    )


def _picture(question: Question, filename: str) -> Part:
    if not question.position:
        return None
    position = parse_position(question.position, len(question.position))
    return board(CLASSIC, position)._replace(filename=filename)


def _reveal(round_: Round, number: int) -> list[Part]:
    question = round_.questions[number]
    answers = [answer for answer in round_.answers if answer.question == number]
    right = [answer for answer in answers if answer.correct]
    tally = f"{len(right)} of {len(answers)} got it" if answers else "Nobody answered"
    return [
        f"### Answer {number + 1}" if len(round_.questions) > 1 else "## Trivia",
        question.prompt,
        _picture(question, "answer.png"),
        f"✅ **{question.answers[question.correct]}**",
        question.explanation,
        f"-# {tally}{f': {_names(right)}' if right else ''}. Source: {question.source}.",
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
