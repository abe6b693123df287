import json
from random import Random

import pytest

from cogs.learn import questions
from cogs.learn.cards import Reply, ShareCourse
from cogs.learn.course import COURSE, Quiz
from tests import reference
from tests.cogs.learn.pupil import Pupil

QUIZZES = {
    f"{lesson}.{number}": each
    for lesson, chapter in COURSE.items()
    for number, each in enumerate(chapter.exercises)
    if isinstance(each, Quiz)
}


async def test_someone_who_knows_only_what_the_cards_say_passes_every_lesson(sim, ann, bob):
    own = await ann.tap(await ann.run("play", discs=4), "AB")
    pupil = Pupil(ann)
    end = await pupil.take(await ann.run("learn"), until="finished the course")
    assert end.private and all(f"Lesson {number} of 8" in pupil.read for number in range(1, 9))
    assert "### Three taps: 18,446,744,073,709,551,615 moves" in pupil.read
    assert all(f"Step {step} of 3" in pupil.read for step in (1, 2, 3))
    assert "🥇 Ann · **63 moves**" in await bob.run("leaderboard", discs=6)
    stats = await ann.run("stats")
    assert "Lessons passed: 8 of 8" in stats and "6 discs: **63 moves**" in stats
    assert "Moves: 2" in await ann.tap(own, "AC")
    shared = await ann.press(await ann.run("learn"), "Share")
    assert not shared.private and "already shared" in await ann.press(end, "Share")
    theirs = await bob.press(shared, "Learn")
    assert theirs.private and "Lesson 1 of 8" in theirs
    exported = json.loads((await ann.run("data export")).files["hanoi-data.json"])
    assert len(exported["lessons_passed"]) == 8


async def test_it_opens_the_first_lesson_not_passed_and_any_other_on_request(sim, ann, bob):
    await Pupil(ann).take(await ann.run("learn", lesson=2), until="Next lesson")
    card = await ann.run("learn")
    assert "Lesson 1 of 8" in card
    await Pupil(ann).take(card, until="Next lesson")
    await sim.restart()
    card = await ann.in_dm().run("learn")
    assert "Lesson 3 of 8" in card
    assert "Lesson 7 of 8" in await ann.in_dm().choose(card, "7")
    assert "Lesson 1 of 8" in await bob.run("learn")


async def test_a_wrong_answer_shows_what_would_happen_and_leads_to_another_question(sim, ann):
    card = await ann.run("learn", lesson=2)
    asked = card.alt
    assert "Disc 3 must reach C. Where must discs 1–2 wait?" in card and card.rows[0] == list("ABC")
    await ann.press(card, "C")
    assert card.position == "ACC" and "disc 3 can't land" in card and card.rows == [["Try another"]]
    await ann.press(card, "Try another")
    assert "Disc 3 must reach C. Where" not in card or card.alt != asked
    assert not await sim.count("lessons_passed")


async def test_the_question_after_a_wrong_answer_is_never_the_same(ann, monkeypatch):
    card = await ann.run("learn", lesson=2)
    asked = card.text, card.alt
    seeds = iter(range(100))  # the first would repeat it
    monkeypatch.setattr("cogs.learn.cards.secrets.randbelow", lambda _: next(seeds))
    await ann.press(card, "C", "Try another")
    assert "must reach" in card and (card.text, card.alt) != asked


async def test_progress_is_private_and_only_the_whole_course_can_be_shared(sim, ann, bob):
    card = await Pupil(ann).take(await ann.run("learn"), until="Next lesson")
    assert "Lessons passed: 1 of 8" in await ann.run("stats")
    assert "Lessons passed" not in await bob.run("stats", player=ann)
    [refusal] = await sim.deliver(ann.click(card, None, ShareCourse().custom_id))
    assert "Pass all the lessons first" in refusal


async def test_an_answer_to_what_is_now_a_game_gets_a_way_on(sim, ann):
    card = await ann.run("learn")
    [reply] = await sim.deliver(ann.click(card, None, Reply(1, 1, 0, 0, 0).custom_id))
    assert "Help" in reply.buttons


async def test_what_is_said_of_an_answer_stands_only_beside_its_own_board(ann):
    card = await ann.press(await ann.run("learn", lesson=2), "B")
    assert "Disc 3 must reach B" in card and "That is right" in card and "clear way" not in card
    await ann.press(card, "C")
    assert "Waiting on C leaves disc 3 a clear way to B" in card and card.position == "ACC"
    assert "clear way" not in await ann.press(card, "Continue")


async def test_a_wasted_move_is_stopped_and_a_game_left_unfinished_is_resumed(ann):
    card = await ann.tap(await ann.run("learn", lesson=6), "AB")
    assert card.rows == [["Take it back"]]
    assert (
        "Moves: 0" in await ann.press(card, "Take it back") and "Aim: Disc 5 must reach C" in card
    )
    await Pupil(ann).take(card, until="Continue")
    await ann.tap(await ann.press(card, "Continue"), "AC")
    resumed = await ann.run("learn", lesson=6)
    assert resumed.position == "AAAAAC" and "Aim:" not in resumed
    assert "Next lesson" not in (await ann.give_up(resumed)).buttons
    assert not await ann.sim.count("lessons_passed")


async def test_the_legend_that_a_lesson_leads_to_is_private_too(ann):
    card = await Pupil(ann).take(await ann.run("learn", lesson=4), until="Next lesson")
    assert (await ann.press(card, "The legend")).private
    assert not (await ann.run("legend")).private


@pytest.mark.parametrize(
    ("discs", "detour", "lesson"),
    [(3, None, 2), (5, None, 3), (4, "AB BA " * 3, 5), (4, "AB BA", None), (4, "", None)],
)
async def test_a_tower_that_went_badly_offers_the_lesson_that_fits(ann, discs, detour, lesson):
    if detour is None:
        card = await ann.give_up(await ann.run("play", discs=discs))
    else:
        card = await ann.win(discs, detour=detour)
    offers = [label for label in card.buttons if label.startswith("Learn")]
    assert len(offers) == bool(lesson)
    for label in offers:
        opened = await ann.press(card, label)
        assert opened.private and opened.id != card.id and f"Lesson {lesson} of 8" in opened


@pytest.mark.parametrize("quiz", QUIZZES.values(), ids=QUIZZES)
def test_every_question_has_one_right_answer_and_says_what_each_wrong_one_leads_to(quiz):
    for seed in range(60):
        for done in range(quiz.in_a_row):
            answers = quiz.ask(seed, done).answers
            assert sum(each.is_right for each in answers) == 1
            assert len({each.label for each in answers}) == len(answers)
            assert all(each.outcome for each in answers if not each.is_right)


def right_answer(question):
    return next(each.label for each in question.answers if each.is_right)


def test_answers_agree_with_an_independent_search():
    for seed in range(30):
        run = [questions.first_move(seed, done) for done in range(3)]
        ends = [(str(each.scene.position), str(each.scene.goal)) for each in run]
        assert len({len(start) for start, _ in ends}) == len({s[0] + g[0] for s, g in ends}) == 3
        assert {len(start) % 2 for start, _ in ends} == {0, 1}
        for question, (start, goal) in zip(run, ends, strict=True):
            spare = (set("ABC") - {start[0], goal[0]}).pop()
            first = next(reference.recursive(len(start), start[0], goal[0], spare))
            assert right_answer(question) == first[2]

        surprise = questions.the_surprise(seed, 0)
        route = reference.shortest("classic", *map(str, surprise.scene[:2]))
        assert right_answer(surprise) == " → ".join(route[0]) and len(route) == 5

        waiting = questions.largest_misplaced(seed, 1)
        position, goal = map(str, waiting.scene[:2])
        disc = len(position.lstrip(goal[0]))
        assert right_answer(questions.largest_misplaced(seed, 0)) == f"Disc {disc}"
        for hop in reference.shortest("classic", position, goal):
            if (after := reference.step(position, *hop))[-disc] != position[-disc]:
                break
            position = after
        assert set(position[1 - disc :]) == {right_answer(waiting)}


def test_guessing_seldom_passes_the_fifth_lesson_quickly():
    """It takes 7 answers. Even guesses that avoid the start's peg seldom do it in 14."""
    random = Random(1)

    def answers_needed(knows_better):
        count = 0
        for quiz in COURSE[5].exercises:
            seed, done = random.randrange(999), 0
            while done < quiz.in_a_row and count <= 14:
                question, count = quiz.ask(seed, done), count + 1
                start = str(question.scene.position)[0]
                offered = [a for a in question.answers if not knows_better or a.label != start]
                is_right = random.choice(offered).is_right
                seed, done = (seed, done + 1) if is_right else (random.randrange(999), 0)
        return count

    assert sum(answers_needed(False) <= 14 for _ in range(200)) <= 6
    assert sum(answers_needed(True) <= 14 for _ in range(200)) <= 40
