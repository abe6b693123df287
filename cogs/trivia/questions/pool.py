"""Draws rounds in which no question gives away a later one, and none comes back early."""

from functools import cache
from random import Random

from cogs.trivia.questions.generated import GENERATORS
from cogs.trivia.questions.question import Draft, Question
from cogs.trivia.questions.written import written_questions

MAX_ROUND = 10


def keys(topic: str | None) -> set[str]:
    """The key of every question on a topic, or on any."""
    return {key for key, its_topic in _topics().items() if topic in (None, its_topic)}


def ask(key: str, random: Random) -> Question:
    return _drafted(key).asked(key, _topics()[key], key in written_questions(), random)


def draw(
    topic: str | None, count: int, asked: set[str], random: Random
) -> tuple[list[Question], set[str]]:
    """Questions for a round, and what counts as asked after it.

    One that has been asked is taken only when no new one fits the round.
    """
    pool = keys(topic)
    fresh, stale = sorted(pool - asked), sorted(pool & asked)
    chosen: list[tuple[str, Draft]] = []
    for key in random.sample(fresh, len(fresh)) + random.sample(stale, len(stale)):
        if len(chosen) == count:
            break
        draft = _drafted(key)
        places = [
            at
            for at in range(len(chosen) + 1)
            if _fits_between(key, draft, chosen[:at], chosen[at:])
        ]
        if places:
            chosen.insert(random.choice(places), (key, draft))
    taken = {key for key, _ in chosen}
    # Once every question has been asked, the topic's memory starts again from this round's repeats.
    is_used_up = taken.issuperset(fresh) and taken & asked
    after = (asked - pool) | (taken & asked) if is_used_up else asked | taken
    return [ask(key, random) for key, _ in chosen], after


def translatable(stored: Question) -> Question:
    """A stored question, with its text made again from its key so that it can be translated.

    Whatever an upgrade has since edited or removed stays as it was dealt, in English. So no
    upgrade can change what a round asks, or which answer is right.
    """
    return stored.worded_by(_drafted(stored.key).texts if stored.key in _topics() else [])


@cache
def _topics() -> dict[str, str]:
    """The topic of every question, by its key."""
    topics = {key: topic for key, (topic, _) in written_questions().items()}
    for name, generator in GENERATORS.items():
        topics |= {f"{name}/{case}": generator.topic for case in generator.cases}
    return topics


@cache
def _drafted(key: str) -> Draft:
    if key in written_questions():
        return written_questions()[key][1]
    name, case = key.split("/")
    return GENERATORS[name].make(int(case))


def _fits_between(
    key: str, draft: Draft, before: list[tuple[str, Draft]], after: list[tuple[str, Draft]]
) -> bool:
    """Whether a question can go here: beside none of its kind, and giving no answer away."""
    kinds_beside = {other.partition("/")[0] for other, _ in before[-1:] + after[:1]}
    return (
        key.partition("/")[0] not in kinds_beside
        and not any(earlier.spoils(draft) for _, earlier in before)
        and not any(draft.spoils(later) for _, later in after)
    )
