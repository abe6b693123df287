"""Trivia rounds, answers, and the memory of what has been asked."""

import json
from dataclasses import asdict
from typing import NamedTuple

from cogs.trivia.questions.pool import translatable
from cogs.trivia.questions.question import Question
from db import due, scores, spent
from db.engine.database import Reader, Transaction, Writer, insert
from db.erasures import KEPT_DAYS
from db.players import Player
from hanoi.periods import DAY

TRIVIA = "trivia"  # the board
ROUNDS = "trivia_rounds"

_KEPT_MS = KEPT_DAYS * DAY  # after it was last touched, and a question can stay open that long
_IF_NEW = "ON CONFLICT DO NOTHING RETURNING 1"
_THEIRS = "guild_id = :guild_id AND user_id = :user_id"


class Audience(NamedTuple):
    """Whose past questions are remembered: a server's (user 0), or a player's outside servers."""

    guild_id: int
    user_id: int


class Answer(NamedTuple):
    question: int
    user_id: int
    name: str | None
    correct: bool


class Round(NamedTuple):
    id: int
    starter_id: int | None
    questions: list[Question]
    asking: int  # the open question, from 0, or the number of questions once it is over
    touched_at: int  # when it was last begun, answered or moved on
    answers: list[Answer]
    topic: str | None = None  # the one that was asked for, if any

    def answers_to(self, question: int) -> list[Answer]:
        return [answer for answer in self.answers if answer.question == question]

    def yet_to_answer(self, question: int) -> list[Answer]:
        """An earlier answer of each player who has none to this question."""
        players = {answer.user_id: answer for answer in self.answers}
        answered = {answer.user_id for answer in self.answers_to(question)}
        return [answer for user_id, answer in players.items() if user_id not in answered]

    @property
    def is_over(self) -> bool:
        return self.asking == len(self.questions)


async def asked(reader: Reader, audience: Audience) -> set[str]:
    sql = f"SELECT question_key FROM trivia_asked WHERE {_THEIRS}"
    return {row["question_key"] for row in await reader.fetch(sql, **audience._asdict())}


async def change_asked(
    transaction: Transaction, audience: Audience, before: set[str], after: set[str]
) -> None:
    await transaction.run_many(
        f"DELETE FROM trivia_asked WHERE {_THEIRS} AND question_key = :key",
        [{**audience._asdict(), "key": key} for key in before - after],
    )
    for key in after - before:
        await insert(transaction, "trivia_asked", **audience._asdict(), question_key=key)


async def add(writer: Writer, guild_id: int, round_: Round) -> None:
    await insert(
        writer,
        "trivia_rounds",
        id=round_.id,
        guild_id=guild_id,
        starter_id=round_.starter_id,
        questions=json.dumps([asdict(question) for question in round_.questions]),
        asking=round_.asking,
        touched_at=round_.touched_at,
        topic=round_.topic,
    )


async def load(reader: Reader, round_id: int) -> Round | None:
    if not (rows := await reader.fetch("SELECT * FROM trivia_rounds WHERE id = :id", id=round_id)):
        return None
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
        [translatable(Question(**fields)) for fields in json.loads(row["questions"])],
        row["asking"],
        row["touched_at"],
        [Answer(a["question"], a["user_id"], a["name"], bool(a["correct"])) for a in answers],
        row["topic"],
    )


def contest_of(round_id: int, question: int) -> str:
    """Each question is a contest of one attempt, as `db/spent.py` knows it."""
    return f"{TRIVIA}/{round_id}/{question}"


async def touch(writer: Writer, round_id: int, asking: int, now: int, *, onward: int = 0) -> bool:
    """Note the time, and go `onward` that many questions. False if `asking` has already closed."""
    was_open = await writer.write(
        """UPDATE trivia_rounds SET asking = asking + :onward, touched_at = :now
           WHERE id = :id AND asking = :asking RETURNING 1""",
        id=round_id,
        asking=asking,
        now=now,
        onward=onward,
    )
    if was_open:
        open_until = now if onward else now + _KEPT_MS
        await spent.keep_until(writer, contest_of(round_id, asking), open_until)
    return bool(was_open)


async def replayed_at(reader: Reader, round_id: int) -> int:
    """When Play again last began another round from this one, or 0."""
    rows = await reader.fetch("SELECT replayed_at FROM trivia_rounds WHERE id = :id", id=round_id)
    return int(rows[0]["replayed_at"]) if rows else 0


async def note_replay(writer: Writer, round_id: int, now: int) -> None:
    sql = "UPDATE trivia_rounds SET replayed_at = :now WHERE id = :id"
    await writer.write(sql, id=round_id, now=now)


async def add_answer(writer: Writer, round_: Round, user_id: int, correct: bool) -> bool:
    """Returns whether it is their first to the open question."""
    key = {"round_id": round_.id, "question": round_.asking, "user_id": user_id}
    return bool(await insert(writer, "trivia_answers", _IF_NEW, **key, correct=int(correct)))


async def add_scored(transaction: Transaction, player: Player, key: str) -> bool:
    """Returns whether it is their first point for that question in this server."""
    who = {"user_id": player.user_id, "guild_id": player.guild_id}
    return bool(await insert(transaction, "trivia_scored", _IF_NEW, **who, question_key=key))


async def forget_scored_if_off_the_board(transaction: Transaction, player: Player) -> None:
    """Once a manager has emptied the board or removed them, every question can score again."""
    await transaction.write(
        f"""DELETE FROM trivia_scored WHERE {_THEIRS} AND NOT EXISTS (
                SELECT 1 FROM scores WHERE {_THEIRS} AND board = '{TRIVIA}' AND {scores.KEPT})""",
        user_id=player.user_id,
        guild_id=player.guild_id,
    )


async def before_forgetting(transaction: Transaction, user_id: int) -> None:
    """They have been told the answer to whatever they answered, so that stays spent."""
    theirs = "id IN (SELECT round_id FROM trivia_answers WHERE user_id = :user_id)"
    await due.add_where(transaction, ROUNDS, theirs, user_id=user_id)
    for row in await transaction.fetch(
        """SELECT id, asking, touched_at FROM trivia_rounds
           JOIN trivia_answers ON round_id = id AND question = asking WHERE user_id = :user_id""",
        user_id=user_id,
    ):
        contest = contest_of(row["id"], row["asking"])
        await spent.note(transaction, user_id, contest, row["touched_at"] + _KEPT_MS)
