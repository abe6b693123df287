import re
from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.trivia.questions.generated import GENERATORS
from cogs.trivia.questions.pool import MAX_ROUND, _drafted, ask, draw, keys
from cogs.trivia.questions.question import TOPICS
from cogs.trivia.questions.written import written_questions
from hanoi.language.text import translate
from tests import reference
from tests.cogs.trivia.trivia_tells import gives_away
from tests.hanoi.known_values import A007664
from tests.languages import unmarked_in


@pytest.mark.parametrize("key", written_questions())
def test_every_written_question_is_well_formed(key):
    topic, draft = written_questions()[key]
    answers = [draft.right, *draft.wrong]
    assert topic in TOPICS
    assert "?" in draft.prompt
    assert len(draft.prompt) <= 160
    assert len({answer.lower() for answer in answers}) == len(answers) == 4
    assert all(0 < len(answer) <= 60 for answer in answers)
    assert 30 <= len(draft.explanation) <= 220
    assert draft.source
    assert not re.search("[{}*_`]", " ".join([draft.prompt, draft.explanation, *answers]))


def test_the_bank_is_large_enough_for_a_full_round_on_every_topic():
    assert len({draft.prompt for _, draft in written_questions().values()}) >= 60
    assert all(len(keys(topic)) >= MAX_ROUND for topic in TOPICS)


@pytest.mark.parametrize("pick", [max, min])
def test_choosing_by_length_does_no_better_than_chance(pick):
    hits = 0
    for _, draft in written_questions().values():
        lengths = [len(answer) for answer in (draft.right, *draft.wrong)]
        hits += (lengths[0] == pick(lengths)) / lengths.count(pick(lengths))
    assert hits / len(written_questions()) < 0.3


def test_the_right_answer_is_in_every_place_about_equally():
    random = Random(0)
    places = Counter(ask(key, random).correct for key in sorted(keys(None)) * 10)
    assert min(places[place] for place in range(4)) > 0.22 * places.total()


def numbers(text):
    return [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", text)]


def seconds(text):
    amount, unit, *_ = text.replace(",", "").split()
    year = 365.25 * 86400
    units = {"sec": 1, "min": 60, "hou": 3600, "day": 86400, "yea": year}
    return float(amount) * {**units, "mil": year * 1e6, "bil": year * 1e9}[unit[:3]]


def after(question, answer):
    return reference.step(
        question.position, *("ABC"["lmr".index(side)] for side in re.findall(r"the (\w)", answer))
    )


def is_prime(number):
    return all(number % factor for factor in range(2, int(number**0.5) + 1))


TO_C = reference.distances_to("classic", "CCCC")
# Each judges an answer from the words that a player sees.
JUDGES = {
    "fewest-moves": lambda q, n, a: numbers(a) == [2 ** n[0] - 1],
    "discs-for-moves": lambda q, n, a: 2 ** numbers(a)[0] - 1 == n[0],
    "time-taken": lambda q, n, a: 0.5 < seconds(a) / 2 ** n[0] < 2,
    "prime-count": lambda q, n, a: is_prime(2 ** numbers(a)[0] - 1),
    "disc-at-move": lambda q, n, a: list(reference.recursive(n[0]))[n[1] - 1][0] == numbers(a)[0],
    "times-moved": lambda q, n, a: (
        [disc for disc, _, _ in reference.recursive(n[0])].count(n[1]) == numbers(a)[0]
    ),
    "four-pegs": lambda q, n, a: A007664[n[0]] == numbers(a)[0],
    "best-move": lambda q, n, a: TO_C.get(after(q, a)) == TO_C[q.position] - 1,
    "illegal-move": lambda q, n, a: after(q, a) is None,
    "moves-left": lambda q, n, a: TO_C[q.position] == numbers(a)[0],
}


@pytest.mark.parametrize("kind", GENERATORS)
@settings(max_examples=20)
@given(random=st.randoms(use_true_random=False))
def test_exactly_one_generated_answer_is_right(kind, random):
    for case in GENERATORS[kind].cases:
        question = ask(f"{kind}/{case}", random)
        given_numbers = numbers(question.prompt)
        verdicts = [JUDGES[kind](question, given_numbers, each) for each in question.answers]
        assert verdicts == [place == question.correct for place in range(4)]
        assert len(set(question.answers)) == 4


@pytest.mark.parametrize("topic", [None, *TOPICS])
def test_no_question_comes_back_until_the_pool_is_used_up(topic):
    random, asked, drawn = Random(1), set(), []
    size = len(keys(topic))
    while len(drawn) < 2 * size:
        questions, asked = draw(topic, 1, asked, random)
        drawn += [question.key for question in questions]
    assert set(drawn[:size]) == set(drawn[size : 2 * size]) == keys(topic)


@pytest.mark.parametrize("topic", [None, *TOPICS])
def test_no_earlier_text_in_a_round_holds_an_open_answer(topic):
    random, asked = Random(2), set()
    for _ in range(150):
        questions, asked = draw(topic, MAX_ROUND, asked, random)
        assert len(questions) == MAX_ROUND
        shown = ""
        for question in questions:
            right = question.answers[question.correct]
            if question.is_written:
                assert not gives_away(shown, question), question.key
            elif question.key.startswith(("fewest-moves", "discs-for-moves")):
                moves = max(numbers(question.prompt + " " + right))
                assert moves not in numbers(re.sub(r"\^\d+|for \d+ discs", "", shown)), question.key
            shown += f"{question.prompt}\n{right}\n{question.explanation}\n{question.source}\n"
        kinds = [question.key.partition("/")[0] for question in questions]
        assert all(kind != following for kind, following in pairwise(kinds))
        boards = [question.position for question in questions if question.position]
        assert len(boards) == len(set(boards))


def test_whatever_gives_a_written_answer_away_is_marked():
    drafts = {key: _drafted(key) for key in keys(None)}
    for later in written_questions():
        question = ask(later, Random(0))
        for key, draft in drafts.items():
            shown = f"{draft.prompt}\n{draft.right}\n{draft.explanation}\n{draft.source}"
            assert draft.spoils(drafts[later]) or not gives_away(shown, question), (key, later)


def test_every_mark_names_a_question():
    facts = {fact for key in keys(None) for fact in _drafted(key).asks}
    for _, draft in written_questions().values():
        assert {fact for fact in draft.reveals if "." in fact} <= facts


@pytest.mark.parametrize("topic", [None, *TOPICS])
def test_long_rounds_get_through_the_whole_pool_too(topic):
    random, asked, drawn = Random(1), set(), []
    while len(set(drawn)) < len(keys(topic)):
        questions, asked = draw(topic, 5, asked, random)
        drawn += [question.key for question in questions]
    assert len(drawn) <= len(keys(topic)) + 15


def test_no_question_has_unmarked_english():
    texts = [text for key in keys(None) for text in _drafted(key).texts]
    assert not unmarked_in([*texts, *TOPICS.values()])


def test_a_figure_is_written_as_the_language_does_but_a_year_is_not():
    assert translate(_drafted("fewest-moves/10").right, "de") == "1.023"
    assert "1.023" in translate(_drafted("culture.doctor-who").explanation, "de")
    assert translate(_drafted("legend.year").right, "de") == "1883"


def test_an_illegal_move_is_explained_by_the_discs_that_it_would_stack():
    for case in GENERATORS["illegal-move"].cases:
        draft = _drafted(f"illegal-move/{case}")
        pegs = ["ABC"["lmr".index(side)] for side in re.findall(r"the (\w)", draft.right)]
        assert numbers(draft.explanation) == [4 - draft.position.rindex(peg) for peg in pegs]
