"""The course's cards. Where a learner is in a lesson travels in its buttons."""

import secrets
from dataclasses import dataclass, replace
from functools import partial

from discord import ButtonStyle

from bot import replies
from bot.actions import Action, chosen_value
from bot.cards import GOLD, GREEN, RED, Button, Card, Menu, Picture, board, name_of
from bot.games import saved_games
from bot.games.buttons import game_card
from bot.games.sharing import post_once
from bot.ids import UnknownButton
from bot.interactions import Interaction, on_private_card, visit_of
from bot.visit import Visit
from bot.widgets.shortcuts import shortcut
from cogs.learn import counting, store
from cogs.learn.course import COURSE, UNAIDED, WORKSHOP, Quiz, heading, slot_of
from cogs.learn.questions import Illustration, LessonAnswer, LessonQuestion
from cogs.learn.workshop import Workshop
from db import games
from hanoi import HanoiError, solve
from hanoi.language.text import joined, tr
from hanoi.pictures.block import block_png
from hanoi.rules import CLASSIC

_SEEDS = 36**3


def picture_of(scene: Illustration) -> Picture:
    position, goal, arrows, block, in_play = scene
    drawn = board(CLASSIC, position, goal=goal, in_play=in_play, arrows=arrows)
    if not block:
        return drawn
    one_piece = tr("Discs 1–{last} are one block.", last=block)
    draw = partial(
        block_png, position, block, goal_peg=goal.tower_peg if goal else None, arrows=arrows
    )
    return Picture(
        drawn.filename, draw, drawn.alt + " " + one_piece, drawn.as_text + "\n" + one_piece
    )


async def lessons_menu(visit: Visit) -> Menu:
    passed = await store.passed(visit.database, visit.user_id)
    titles = {
        str(number): joined("", [number, ". ", chapter.title, " ✅" * (number in passed)])
        for number, chapter in COURSE.items()
    }
    return Menu(tr("Lessons"), ChooseLesson(), titles)


def onward(lesson: int, exercise: int, label: str = tr("Continue")) -> list[Button]:
    """The buttons after an exercise that has been passed."""
    chapter = COURSE[lesson]
    if exercise + 1 < len(chapter.exercises):
        return [Button(label, OpenLesson(lesson, exercise + 1), ButtonStyle.primary)]
    return [
        Button(tr("Next lesson"), OpenLesson(lesson + 1), ButtonStyle.primary),
        *(shortcut(*door) for door in chapter.leads_to),
    ]


async def show(interaction: Interaction, card: Card) -> None:
    """A lesson is private, so it takes a card's place only if that is private too."""
    if on_private_card(interaction):
        await replies.edit(interaction, card)
    else:
        await replies.send(interaction, card, private=True)


async def exercise_card(visit: Visit, lesson: int, number: int, praise: str = "") -> Card:
    exercise = COURSE[lesson].exercises[number]
    if isinstance(exercise, Quiz):
        seed = 0 if exercise.opens_plainly else secrets.randbelow(_SEEDS)
        card = Reply(lesson, number, seed, 0).question_card(praise)
    else:
        par = solve(exercise.puzzle).length
        new = saved_games.unsaved(
            visit, exercise.kind, exercise.puzzle, par, slot_of(lesson, number)
        )
        card = await game_card(visit, await saved_games.begin_or_resume(visit, new))
        card.parts[1:1] = [praise] if praise else []  # under the title, as on a question
    if not number:
        card.parts.append(await lessons_menu(visit))
    return card


@dataclass(frozen=True)
class Reply(Action, name="lesson-answer"):
    lesson: int
    exercise: int
    seed: int
    done: int  # how many have been right in a row
    answer: int = -1  # none asks the question

    @property
    def quiz(self) -> Quiz:
        quiz = COURSE[self.lesson].exercises[self.exercise]
        if not isinstance(quiz, Quiz):
            raise UnknownButton
        return quiz

    async def run(self, interaction: Interaction) -> None:
        await replies.edit(interaction, await self._card(visit_of(interaction)))

    async def _card(self, visit: Visit) -> Card:
        if self.answer < 0:
            return self.question_card()
        question = self.quiz.ask(self.seed, self.done)
        answer = question.answers[self.answer]
        if not answer.is_right:
            return self._wrong_card(question, answer)
        praise = "✅ " + answer.outcome if answer.outcome else ""
        if self.done + 1 < self.quiz.in_a_row:
            return replace(self, done=self.done + 1).question_card(praise)
        if not self.quiz.moral:
            return await exercise_card(visit, self.lesson, self.exercise + 1, praise)
        moral = self.quiz.moral(self.seed)
        if is_last := self.exercise + 1 == len(COURSE[self.lesson].exercises):
            await store.note_passed(visit.database, visit.user_id, self.lesson, visit.now)
        return Card(
            "### " + heading(self.lesson),
            picture_of(moral.scene) if moral.scene else praise,
            moral.text,
            onward(self.lesson, self.exercise, moral.onward),
            await lessons_menu(visit) if is_last else None,
            accent=GOLD if is_last else GREEN,
        )

    def question_card(self, praise: str = "") -> Card:
        question = self.quiz.ask(self.seed, self.done)
        buttons = [
            Button(answer.label, replace(self, answer=index), ButtonStyle.primary)
            for index, answer in enumerate(question.answers)
        ]
        per_row = 3 if len(buttons) == 3 else 2
        run = tr("Right in a row: {done} of {needed}", done=self.done, needed=self.quiz.in_a_row)
        return Card(
            "### " + heading(self.lesson),
            praise,
            question.text,
            picture_of(question.scene),
            *question.notes,
            *(buttons[at : at + per_row] for at in range(0, len(buttons), per_row)),
            "-# " + run if self.quiz.shows_the_run else None,
        )

    def _wrong_card(self, missed: LessonQuestion, answer: LessonAnswer) -> Card:
        """It leads to a fresh question, so that trying each button in turn passes nothing."""
        asked = (missed.scene, self.quiz.ask(self.seed, 0).scene)
        seeds = iter(lambda: secrets.randbelow(_SEEDS), None)
        fresh = next(seed for seed in seeds if self.quiz.ask(seed, 0).scene not in asked)
        again = Reply(self.lesson, self.exercise, fresh, 0)
        return Card(
            "### " + heading(self.lesson),
            "❌ " + tr("You chose **{answer}**.", answer=answer.label) + " " + answer.outcome,
            picture_of(answer.scene),
            # Translators: a button that asks a fresh question.
            [Button(tr("Try another"), again, ButtonStyle.primary)],
            accent=RED,
        )


@dataclass(frozen=True)
class OpenLesson(Action, name="lesson"):
    lesson: int  # past the last, or 0: the first that they have yet to pass
    exercise: int = 0

    async def run(self, interaction: Interaction) -> None:
        await show(interaction, await self.card(visit_of(interaction)))

    async def card(self, visit: Visit) -> Card:
        lesson = self.lesson
        if lesson not in COURSE:
            passed = await store.passed(visit.database, visit.user_id)
            if not (lesson := min(COURSE.keys() - passed, default=0)):
                return await _finished_card(visit)
        if lesson == WORKSHOP:
            card = Workshop.on_program().editing_card()
            card.parts.append(await lessons_menu(visit))
            return card
        return await exercise_card(
            visit, lesson, self.exercise or await _game_under_way(visit, lesson)
        )


async def _game_under_way(visit: Visit, lesson: int) -> int:
    """The lesson's last exercise with a game that was left unfinished, or else its first."""
    slots = {
        saved.slot
        for saved in await games.in_progress(
            visit.database, visit.guild_id, visit.user_id, visit.now
        )
    }
    exercises = range(len(COURSE[lesson].exercises))
    return max((number for number in exercises if slot_of(lesson, number) in slots), default=0)


@dataclass(frozen=True)
class ChooseLesson(Action, name="choose-lesson"):
    async def run(self, interaction: Interaction) -> None:
        await OpenLesson(int(chosen_value(interaction))).run(interaction)


def _all_64() -> Picture:
    return picture_of(counting.block_scene(64, seed=0, taps=3))


async def _finished_card(visit: Visit) -> Card:
    return Card(
        "## " + tr("You have finished the course! 🎓"),
        _all_64(),
        tr(
            "You can solve any tower, and write the program that does. Next, try **Train** for "
            "puzzles at your level, the **Daily** against everyone, or `/hanoi check` on a "
            "program of your own."
        ),
        [shortcut(tr("Train"), "train", leading=True), shortcut(tr("Daily"), "daily")],
        [Button(tr("Share"), ShareCourse())],
        await lessons_menu(visit),
        accent=GOLD,
    )


@dataclass(frozen=True)
class ShareCourse(Action, name="share-course"):
    """It is posted once, as the share of their first lesson's game."""

    async def run(self, interaction: Interaction) -> None:
        visit = visit_of(interaction)
        first = """games.user_id = :user_id AND kind = :kind AND status = 'won'
            ORDER BY started_at LIMIT 1"""
        saved = await games.first(
            visit.database, first, visit.now, user_id=visit.user_id, kind=UNAIDED
        )
        if not saved or await store.passed(visit.database, visit.user_id) != COURSE.keys():
            raise HanoiError(tr("Pass all the lessons first. /hanoi learn opens the next."))
        card = Card(
            "### "
            + tr(
                "{name} has finished the Tower of Hanoi course 🎓", name=name_of(visit.player.name)
            ),
            _all_64(),
            tr(
                "From the rules to the recursion, and 64 discs in three taps. It takes about 15 "
                "minutes."
            ),
            [shortcut(tr("Learn"), "learn", leading=True)],
            accent=GOLD,
            as_text=False,
        )
        await post_once(interaction, saved, card)
