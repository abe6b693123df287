import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from random import Random

import pytest

from cogs.trivia import store as trivia_store
from cogs.trivia.questions.pool import ask, keys
from cogs.trivia.questions.question import Question
from cogs.trivia.store import Round
from hanoi.language.text import translate
from tests.cogs.trivia.trivia_language import shouting, texts_of  # noqa: F401
from tests.languages import unmarked_in

pytestmark = pytest.mark.usefixtures("shouting")


async def stored(database, *questions):
    await trivia_store.add(database, 1, Round(1, 2, list(questions), 0, 0, []))
    return (await trivia_store.load(database, 1)).questions


def in_german(question):
    return [translate(text, "de") for text in texts_of(question)]


async def test_every_question_reads_the_same_in_another_language_once_stored(database):
    random = Random(0)
    dealt = [ask(key, random) for key in sorted(keys(None)) * 3]
    loaded = await stored(database, *dealt)
    assert loaded == dealt
    assert [in_german(each) for each in loaded] == [in_german(each) for each in dealt]
    assert all(in_german(each)[0] != each.prompt for each in loaded)
    assert not unmarked_in(text for each in loaded for text in texts_of(each))


@pytest.mark.parametrize("key", ["legend.gone", "gone/5", "best-move/99"])
async def test_a_question_that_an_upgrade_removed_stays_as_it_was_dealt(database, key):
    dealt = replace(ask("legend.city", Random(0)), key=key)
    [loaded] = await stored(database, dealt)
    assert loaded == dealt and in_german(loaded) == texts_of(dealt)


async def test_an_upgrade_that_changes_the_right_answer_leaves_the_round_its_own(database):
    answers = ["Lyon", "Amiens", "Hanoi", "Benares"]
    dealt = replace(ask("legend.city", Random(0)), answers=answers, correct=1)
    [loaded] = await stored(database, dealt)
    assert loaded == dealt
    assert in_german(loaded)[:5] == [dealt.prompt.upper(), *answers]


async def test_an_edited_explanation_alone_stays_in_english(database):
    dealt = replace(ask("legend.city", Random(0)), explanation="It is French.")
    [loaded] = await stored(database, dealt)
    assert in_german(loaded)[:6] == [*map(str.upper, texts_of(dealt)[:5]), "It is French."]


@pytest.mark.parametrize("version", [4, 9])
async def test_a_released_round_is_unchanged_and_translated(database, tmp_path, version):
    saved = Path(__file__).parents[2] / "releases" / f"format-{version}.sqlite3"
    with closing(sqlite3.connect(shutil.copy(saved, tmp_path / "released.db"))) as released:
        rounds = released.execute("SELECT questions FROM trivia_rounds").fetchall()
    dealt = [fields for [questions] in rounds for fields in json.loads(questions)]
    loaded = await stored(database, *(Question(**fields) for fields in dealt))
    assert [asdict(each) for each in loaded] == dealt
    survivor = next(each for each in loaded if each.key == "culture.survivor")
    assert in_german(survivor)[1 + survivor.correct] == "THEY LOST IT ON PURPOSE"
