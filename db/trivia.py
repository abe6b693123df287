"""Trivia rounds, answers, and the memory of what has been asked."""

import json
from dataclasses import asdict
from random import Random
from typing import NamedTuple

from db import scores
from db.engine.database import NO_SERVER, Database, Reader, Stale, new_id
from db.players import Player, remember_name
from hanoi import HanoiError, periods
from hanoi.trivia.pool import draw
from hanoi.trivia.question import Question


class Answer(NamedTuple):
    question: int
    user_id: int
    name: str | None
    correct: bool


class Round(NamedTuple):
    id: int
    starter_id: int | None
    questions: list[Question]
    asking: int
    touched_at: int
    answers: list[Answer]

    @property
    def is_over(self) -> bool:
        return self.asking == len(self.questions)


async def begin(
    database: Database, starter: Player, topic: str | None, count: int, now: int
) -> Round:
    audience = {
        "guild_id": starter.guild_id,
        "user_id": starter.user_id if starter.guild_id == NO_SERVER else 0,
    }
    theirs = "guild_id = :guild_id AND user_id = :user_id"
    async with database.transaction() as transaction:
        await transaction.lock(starter.guild_id or starter.user_id)
        rows = await transaction.fetch(
            f"SELECT question_key FROM trivia_asked WHERE {theirs}", **audience
        )
        before = {row["question_key"] for row in rows}
        questions, after = draw(topic, count, before, Random())
        await transaction.run_many(
            f"DELETE FROM trivia_asked WHERE {theirs} AND question_key = :key",
            [{**audience, "key": key} for key in before - after],
        )
        await transaction.run_many(
            "INSERT INTO trivia_asked VALUES (:guild_id, :user_id, :key)",
            [{**audience, "key": key} for key in after - before],
        )
        begun = Round(new_id(), starter.user_id, questions, 0, now, [])
        await transaction.fetch(
            "INSERT INTO trivia_rounds VALUES (:id, :guild_id, :starter_id, :questions, 0, :now)",
            id=begun.id,
            guild_id=starter.guild_id,
            starter_id=starter.user_id,
            questions=json.dumps([asdict(question) for question in questions]),
            now=now,
        )
    return begun


async def load(reader: Reader, round_id: int) -> Round:
    if not (rows := await reader.fetch("SELECT * FROM trivia_rounds WHERE id = :id", id=round_id)):
        raise HanoiError("That round is no longer stored. Start another with /hanoi trivia.")
    [row] = rows
    answers = await reader.fetch(
        """SELECT trivia_answers.*, name FROM trivia_answers
           LEFT JOIN names ON names.user_id = trivia_answers.user_id AND guild_id = :guild_id
           WHERE round_id = :id ORDER BY name""",
        id=round_id,
        guild_id=row["guild_id"],
    )
    return Round(
        round_id,
        row["starter_id"],
        [Question(**fields) for fields in json.loads(row["questions"])],
        row["asking"],
        row["touched_at"],
        [Answer(a["question"], a["user_id"], a["name"], bool(a["correct"])) for a in answers],
    )


async def answer(database: Database, round_: Round, player: Player, choice: int, now: int) -> bool:
    """Answer the open question, and say whether it scored. Raises `Stale` if it has closed."""
    question = round_.questions[round_.asking]
    correct = choice == question.correct
    key = {"id": round_.id, "asking": round_.asking}
    async with database.transaction() as transaction:
        if not await transaction.fetch(
            """UPDATE trivia_rounds SET touched_at = :now
               WHERE id = :id AND asking = :asking RETURNING 1""",
            **key,
            now=now,
        ):
            raise Stale
        if not await transaction.fetch(
            """INSERT INTO trivia_answers VALUES (:id, :asking, :user_id, :correct)
               ON CONFLICT DO NOTHING RETURNING 1""",
            **key,
            user_id=player.user_id,
            correct=int(correct),
        ):
            raise HanoiError("You've already answered this question.")
        await remember_name(transaction, player)
        if not (correct and player.ranked):
            return False
        if question.is_written and not await transaction.fetch(
            """INSERT INTO trivia_scored VALUES (:user_id, :guild_id, :key)
               ON CONFLICT DO NOTHING RETURNING 1""",
            **player._asdict(),
            key=question.key,
        ):
            return False
        boards = [scores.Board(player.guild_id, scores.TRIVIA, p) for p in periods.containing(now)]
        await scores.add_points(transaction, boards, player.user_id, 1, now)
        return True


async def move_on(database: Database, round_id: int, asking: int, now: int) -> None:
    """Close question `asking`, if it is still the open one."""
    await database.write(
        """UPDATE trivia_rounds SET asking = asking + 1, touched_at = :now
           WHERE id = :id AND asking = :asking""",
        id=round_id,
        asking=asking,
        now=now,
    )
