import re
from random import Random

import pytest

from cogs.trivia.questions.pool import ask
from cogs.trivia.questions.written import written_questions
from tests.cogs.race.test_race import mute
from tests.cogs.trivia.trivia_language import shouting  # noqa: F401

CULTURE = [draft for topic, draft in written_questions().values() if topic == "culture"]


def letters(card):
    """The right letter and a wrong one for the open question, and the question itself."""
    asked = card.text.rpartition("## ")[2]
    [question] = [each for each in CULTURE if f"**{each.prompt}**" in asked]
    options = {text: letter for letter, text in re.findall(r"(?m)^\*\*([A-D])\.\*\* (.*)", asked)}
    right = options[question.right]
    return right, "AB"[right == "A"], question


async def test_each_person_answers_once_and_is_told_privately(ann, bob):
    card = await ann.run("trivia", topic="culture")
    right, wrong, question = letters(card)
    before = card.text
    verdict = await ann.press(card, right)
    assert verdict.private and f"### Right: {question.right}\n**+1 point**\n" in verdict
    assert question.explanation in verdict and question.source in verdict
    assert "already answered" in await ann.press(card, wrong)
    verdict = await bob.press(card, wrong)
    assert verdict.private and f"The answer: {question.right}" in verdict
    assert card.text == before.replace("Anyone can answer, once.", "Answered: Ann, Bob")
    assert [card.buttons[letter]["custom_id"][-2:] for letter in "ABCD"] == [":0", ":1", ":2", ":3"]
    assert "1 of 2 got it: Ann" in await ann.press(card, "Reveal answer")
    assert "Ann · **1 point**" in await bob.run("leaderboard", board="trivia")
    assert "Trivia: 1 point" in await ann.run("stats")


async def test_a_round_survives_a_restart_and_ends_with_a_podium(sim, ann, bob):
    card, other = [await who.run("trivia", topic="culture", questions=3) for who in (ann, bob)]
    for number, onward in enumerate(["Next question", "Next question", "Finish"], 1):
        assert f"Question {number} of 3" in card
        right, wrong, question = letters(card)
        await ann.press(card, right)
        await bob.press(card, right if number == 1 else wrong)
        await sim.restart()
        assert f"✅ **{question.right}**" in await ann.press(card, onward)
    assert "🥇 Ann · 3 of 3\n🥈 Bob · 1 of 3" in card and list(card.buttons) == ["Play again"]
    await ann.press(other, "A")
    assert "Question 1 of 3" in other and "Answered: Ann" in other


async def test_anyone_can_move_an_idle_round_on(sim, ann, bob):
    card = await ann.run("trivia", questions=2)
    await sim.wait(45)
    assert "another 15 seconds" in await bob.press(card, "Next question")
    await sim.wait(15)
    assert "Question 2 of 2" in await bob.press(card, "Next question")


async def test_doubled_and_late_clicks_change_nothing(sim, ann, bob):
    card = await ann.run("trivia", questions=3)
    late = bob.click(card, "A")
    await sim.deliver(*(ann.click(card, letter) for letter in "ABCD"))
    await sim.deliver(ann.click(card, "Next question"), ann.click(card, "Next question"))
    [refusal] = await sim.deliver(late)
    assert "closed just before" in refusal and "Question 2 of 3" in card
    assert await sim.count("trivia_answers") == 1


async def test_no_question_returns_until_its_pool_is_used_up_and_then_scores_once(ann):
    pool = len(CULTURE)
    asked = []
    for _ in range(pool + 1):
        card = await ann.run("trivia", topic="culture")
        right, _, question = letters(card)
        asked.append(question.prompt)
        verdict = await ann.press(card, right)
    assert len(set(asked[:pool])) == pool and "already have the point" in verdict
    assert f"Trivia: {pool} points" in await ann.run("stats")


@pytest.mark.parametrize("topic", ["legend", "numbers", "patterns"])
async def test_every_topic_plays_through_with_exactly_one_right_answer(server, topic):
    people = {letter: server.join(f"Says{letter}") for letter in "ABCD"}
    card = await people["A"].run("trivia", topic=topic, questions=10)
    for onward in ["Next question"] * 9 + ["Finish"]:
        verdicts = [await person.press(card, letter) for letter, person in people.items()]
        assert sum("### Right" in verdict for verdict in verdicts) == 1
        await people["A"].press(card, onward)
    assert "Podium" in card


async def test_in_a_dm_nothing_is_scored(sim, ann):
    alone = ann.in_dm()
    card = await alone.run("trivia", topic="culture")
    assert "### Right" in await alone.press(card, letters(card)[0])
    assert await sim.count("scores") == 0


async def test_a_whole_round_can_be_followed_on_one_private_card(ann, bob):
    card = await ann.run("trivia", topic="culture", questions=3)
    mine, theirs = await ann.press(card, "A"), await bob.press(card, "A")
    assert (await bob.press(theirs, "Next question")).id == theirs.id and "moves it on" in theirs
    for number in (2, 3):
        for person, own in ((ann, mine), (bob, theirs)):
            await person.press(own, "Next question")
            assert f"Question {number} of 3" in own and f"Question {number} of 3" in card
            assert (await person.press(own, letters(own)[0])).id == own.id and "### Right" in own
    assert "Podium" in await ann.press(mine, "Finish") and "Podium" in card


async def test_an_answer_keeps_its_own_board(ann, monkeypatch):
    questions = [ask(key, Random(0)) for key in ("best-move/0", "illegal-move/1")]
    monkeypatch.setattr("cogs.trivia.service.draw", lambda *_: (questions, set()))
    card = await ann.run("trivia", questions=2)
    first = card.alt
    assert not re.search(r"\*\*[A-D]\.\*\* .*\b[A-C]\b", card.text)
    verdict = await ann.press(card, "A")
    await ann.press(verdict, "Next question")
    assert card.alt.startswith(first) and card.alt != first * 2 and len(card.files) == 2


async def test_a_doubled_tap_that_lands_on_the_redrawn_card_does_one_thing(sim, ann):
    card = await ann.run("trivia", questions=3)
    await ann.press(card, "Next question")
    await sim.wait(1.25)
    assert "Question 2 of 3" in await ann.press(card, "Next question")
    await sim.wait(0.75)
    assert "Question 3 of 3" in await ann.press(card, "Next question")
    await sim.wait(2)
    await ann.press(card, "Finish", "Play again")
    assert "Podium" in card and await sim.count("trivia_rounds") == 1


async def test_a_doubled_tap_while_catching_up_in_private_does_one_thing(sim, ann, bob):
    card = await ann.run("trivia", questions=2)
    mine = await ann.press(card, "A")
    await ann.press(card, "Next question")
    theirs = await bob.press(card, "A")
    await sim.wait(10)
    await ann.press(mine, "Next question", "Finish")
    assert "Question 2 of 2" in card
    await sim.wait(2)
    assert "Podium" in await ann.press(mine, "Finish")
    await sim.wait(10)
    await bob.press(theirs, "Finish", "Play again")
    assert await sim.count("trivia_rounds") == 1


@pytest.fixture
async def podium(sim, ann):
    card = await ann.run("trivia", topic="legend", questions=2)
    for label in ("Next question", "Finish"):
        await ann.press(card, label)
        await sim.wait(5)
    return card


async def test_play_again_keeps_the_options_and_begins_one_round(sim, ann, bob, podium):
    answers = await sim.deliver(*(who.click(podium, "Play again") for who in (ann, ann, bob)))
    assert sorted("just begun" in each for each in answers) == [False, True, True]
    await sim.wait(40 * 86400)
    await sim.restart()
    assert await sim.count("trivia_rounds") == 0
    await bob.press(podium, "Play again")
    [row] = await sim.database.fetch("SELECT * FROM trivia_rounds")
    assert row["topic"] == "legend" and row["questions"].count('"topic": "legend"') == 2


async def test_play_again_is_private_for_someone_who_cannot_write_there(sim, ann, bob, podium):
    mute(sim, bob)
    card = await bob.press(podium, "Play again")
    assert card.private and "can't send messages" in card and await sim.count("cards") == 1
    assert "Question 2" in await bob.press(card, "A", "Next question")
    assert not (await ann.press(podium, "Play again")).private


async def test_the_point_stays_on_a_verdict_that_has_to_wait(ann, bob):
    card = await ann.run("trivia", topic="culture")
    verdict = await bob.press(await bob.press(card, letters(card)[0]), "Reveal answer")
    assert "**+1 point**" in verdict and "moves it on" in verdict


async def test_a_public_card_that_missed_a_move_catches_up(sim, ann):
    card = await ann.run("trivia", questions=2)
    verdict = await ann.press(card, "A")
    sim.refuse(503, method="PATCH", path="/channels/*")
    await ann.press(verdict, "Next question")
    assert "Question 1 of 2" in card
    await sim.env.advance_time(31)
    assert "Question 2 of 2" in card


@pytest.mark.usefixtures("shouting")
async def test_each_verdict_is_in_its_readers_language_even_after_a_restart(sim, ann, bob):
    card = await ann.run("trivia", topic="culture")
    right, _, question = letters(card)
    await sim.restart()
    bob.speaking("de")
    assert "### Right: " in await ann.press(card, right)
    verdict = await bob.press(card, right)
    assert "### RIGHT: " in verdict and question.explanation[:12].upper() in verdict


async def test_an_answer_hard_on_the_last_redraw_still_reaches_the_shared_card(sim, ann, bob):
    card = await ann.run("trivia", questions=2)
    own = await ann.press(await ann.press(card, "A"), "Next question")
    await ann.press(own, "A")
    assert "Answered: Ann" not in card
    await sim.env.advance_time(10)
    assert "Answered: Ann" in card


async def test_every_card_that_can_close_a_question_says_who_has_yet_to_answer(server, ann, bob):
    cy, card = server.join("Cy"), await ann.run("trivia", questions=2)
    for person in (bob, cy):
        await person.press(card, "A")
    own = await ann.press(card, "A")
    assert "Answered: Ann, Bob, Cy" in own and "Yet to answer" not in own.text + card.text
    await ann.press(own, "Next question")
    assert "Yet to answer: Ann, Bob, Cy" in own and "Yet to answer: Ann, Bob, Cy" in card
    await cy.press(card, "A")
    await ann.press(own, "A")
    assert own.text.endswith("Answered: Ann, Cy\n-# Yet to answer: Bob")


@pytest.mark.parametrize("ann_scores", [True, False])
async def test_the_podium_has_everyone_who_played_and_no_medal_for_nothing(server, ann, ann_scores):
    card = await ann.run("trivia", topic="culture", questions=2)
    right, wrong, _ = letters(card)
    for number in range(11):
        await server.join(f"A{number:02}").press(card, wrong)
    await ann.press(card, right if ann_scores else wrong, "Next question")
    await ann.press(card, letters(card)[1], "Finish")
    podium = card.text.partition("## Podium\n")[2].splitlines()
    assert podium[:2] == [
        "🥇 Ann · 1 of 2" if ann_scores else "Nobody scored this time.",
        "▫️ A00 · 0 of 2",
    ]
    assert podium[-1] == "-# Also played: " + ("A09, A10" if ann_scores else "A10, Ann")


@pytest.mark.usefixtures("shouting")
async def test_the_first_question_can_be_read_and_answered_in_ones_own_language(ann, bob):
    card = await ann.run("trivia", topic="culture", questions=2)
    right, _, question = letters(card)
    own = await bob.speaking("de").press(card, "🌐 Translate")
    assert own.private and question.prompt.upper() in own and question.prompt in card
    assert own.rows == [list("ABCD"), ["NEXT QUESTION"]]
    assert "### RIGHT: " in await bob.press(own, right)


async def test_deleting_ones_data_buys_no_second_answer(sim, server, ann, bob):
    card = await ann.run("trivia", topic="culture", questions=2)
    right, wrong, _ = letters(card)
    await bob.press(card, wrong)
    await bob.press(await bob.run("data delete"), "Delete everything")
    for newcomer in ("Cy", "Di"):  # each answer keeps the question open for another month
        await sim.wait(20 * 86_400)
        await sim.restart()
        assert "before you deleted your data" in await bob.press(card, right)
        assert "+1 point" in await server.join(newcomer).press(card, right)
    assert "Bob" not in await ann.run("leaderboard", board="trivia")
    await ann.press(card, "Next question")
    assert "+1 point" in await bob.press(card, letters(card)[0])
    await sim.restart()
    assert await sim.count("spent_attempts") == 0


async def test_nothing_is_kept_of_an_answer_to_a_closed_question(sim, ann):
    await ann.press(await ann.run("trivia"), "A", "Reveal answer")
    await ann.press(await ann.run("data delete"), "Delete everything")
    assert await sim.count("spent_attempts") == 0
