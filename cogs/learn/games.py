"""The games that are played in lessons, and the lesson that a bad game leads to."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.cards import Button
from bot.games.kinds import Coaching, Ending, Kind
from bot.visit import Visit
from cogs.learn import store
from cogs.learn.cards import OpenLesson, onward
from cogs.learn.course import (
    COURSE,
    GUIDED,
    RANKED,
    UNAIDED,
    Practice,
    heading,
    lesson_for,
    place_of,
)
from cogs.learn.explain import steps_of
from cogs.play.cards import TowerGame, honours
from db.engine.database import Transaction
from db.games import SavedGame
from db.players import Player
from hanoi.coaching.aims import Aim
from hanoi.language.text import tr, trn
from hanoi.learn.recursion import chain_to
from hanoi.play.game import Status
from hanoi.rules import CLASSIC


def _exercise(saved: SavedGame) -> Practice:
    lesson, number = place_of(saved.slot)
    exercise = COURSE[lesson].exercises[number]
    assert isinstance(exercise, Practice)
    return exercise


class LessonGame(Kind):
    """What the course's kinds share. Each exercise has a slot of its own."""

    everywhere = True

    async def count(
        self, transaction: Transaction, ended: SavedGame, player: Player | None
    ) -> None:
        await super().count(transaction, ended, player)
        lesson, number = place_of(ended.slot)
        if ended.status is Status.WON and number + 1 == len(COURSE[lesson].exercises):
            await store.note_passed(transaction, ended.user_id, lesson, ended.ended_at or 0)

    def counted(self, games: int) -> str:
        return trn("{n} game in a lesson", "{n} games in lessons", games)

    def name(self, saved: SavedGame) -> str:
        return tr("Lesson {number}", number=place_of(saved.slot)[0])

    def title(self, visit: Visit, saved: SavedGame) -> str:
        return heading(place_of(saved.slot)[0])

    def opening(self, saved: SavedGame) -> str:
        return ""

    async def reminder(self, visit: Visit, saved: SavedGame) -> str:
        """The task leads the game's first card, and is small print from then on."""
        return _exercise(saved).task if saved.game.last.revision else ""

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        lesson, number = place_of(saved.slot)
        again = Button(tr("Try again"), OpenLesson(lesson, number))
        if saved.status is not Status.WON:
            return Ending([], [again])
        buttons = onward(lesson, number)
        if saved.game.last.moves > saved.par:
            return Ending([_exercise(saved).moral], [*buttons, again])
        return Ending([_exercise(saved).moral], buttons, looks_back=False)


class UnaidedLesson(LessonGame, key=UNAIDED):
    order = 150

    def for_an_ending(self, ended: SavedGame) -> list[Button]:
        """A classic tower that was given up, or took a third more than par, offers a lesson."""
        puzzle, gave_up = ended.game.puzzle, ended.status is Status.GAVE_UP
        is_far_over = ended.status is Status.WON and 3 * ended.game.last.moves >= 4 * ended.par
        is_own_tower = puzzle.rules is CLASSIC and puzzle.is_tower and not ended.deadline
        if not (is_own_tower and (gave_up or is_far_over)) or isinstance(
            Kind.of(ended), LessonGame
        ):
            return []
        lesson = lesson_for(puzzle.discs, gave_up=gave_up)
        label = tr("Learn: {lesson}", lesson=COURSE[lesson].title)
        return [Button(label, OpenLesson(lesson), ButtonStyle.success)]


class GuidedLesson(LessonGame, key=GUIDED):
    order, hints = 151, False

    def counted(self, games: int) -> str:
        return trn("{n} guided game", "{n} guided games", games)

    def coaching(self, saved: SavedGame) -> Coaching:
        return Coaching.STOPS

    def aim_line(self, saved: SavedGame, aims: Sequence[Aim]) -> str:
        """The first guided game names its step in place of its aim."""
        if not _exercise(saved).names_steps:
            return super().aim_line(saved, aims)
        puzzle = saved.game.puzzle
        largest_is_home = aims[0].disc < puzzle.discs
        step = 3 if largest_is_home else 2 if aims[0].is_ready else 1
        words, _ = steps_of(chain_to(puzzle.discs, 1)[0])[step - 1]
        return "🎯 " + tr("**Step {step} of 3:** {words}", step=step, words=words)


class RankedLesson(LessonGame, TowerGame, key=RANKED):
    order, everywhere, private, has_coach = 152, False, True, False

    def counted(self, games: int) -> str:
        return trn("{n} tower in a lesson", "{n} towers in lessons", games)

    async def ending(self, visit: Visit, saved: SavedGame) -> Ending:
        ending = await super().ending(visit, saved)
        ranking = await honours(visit, saved) if saved.status is Status.WON else []
        return ending._replace(lines=[*ranking, *ending.lines])
