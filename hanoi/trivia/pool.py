"""Draws questions so that none comes back until its pool is used up."""

from random import Random

from hanoi.trivia.generated import GENERATORS
from hanoi.trivia.question import Question
from hanoi.trivia.written import written_questions

MAX_ROUND = 10


def keys(topic: str | None) -> set[str]:
    topics = {key: its_topic for key, (its_topic, _) in written_questions().items()}
    for name, generator in GENERATORS.items():
        topics |= {f"{name}/{case}": generator.topic for case in generator.cases}
    return {key for key, its_topic in topics.items() if topic in (None, its_topic)}


def ask(key: str, random: Random) -> Question:
    if key in written_questions():
        topic, draft = written_questions()[key]
        return draft.asked(key, topic, True, random)
    name, case = key.split("/")
    generator = GENERATORS[name]
    return generator.make(int(case), random).asked(key, generator.topic, False, random)


def draw(
    topic: str | None, count: int, asked: set[str], random: Random
) -> tuple[list[Question], set[str]]:
    """Questions for a round, and what counts as asked after it."""
    pool = keys(topic)
    chosen = random.sample(sorted(pool - asked), min(count, len(pool - asked)))
    if len(chosen) < count:
        again = random.sample(sorted(pool - set(chosen)), count - len(chosen))
        return [ask(key, random) for key in chosen + again], (asked - pool) | set(again)
    return [ask(key, random) for key in chosen], asked | set(chosen)
