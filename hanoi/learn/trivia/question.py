"""A question, before and after its answers are shuffled."""

from dataclasses import dataclass
from random import Random

TOPICS = {
    "legend": "The legend and its history",
    "numbers": "2ⁿ − 1 and where it turns up",
    "patterns": "The puzzle's patterns",
    "culture": "Psychology and culture",
}


@dataclass(frozen=True)
class Question:
    """A question as players see it. Stored rounds hold these fields by name: rename none."""

    key: str
    topic: str
    prompt: str
    answers: list[str]
    correct: int
    explanation: str
    source: str
    is_written: bool
    position: str | None = None  # a classic position to picture, as peg letters


@dataclass(frozen=True)
class Draft:
    """A question before its three wrong answers are picked and all four are shuffled."""

    prompt: str
    right: str
    wrong: list[str]  # three or more
    explanation: str
    source: str = "Worked out by this bot's solver"
    position: str | None = None
    # The facts that it asks for, and the others that any of its text gives away. A fact is named
    # by a written question's key, by `towers`, or by a pictured position.
    asks: frozenset[str] = frozenset()
    reveals: frozenset[str] = frozenset()

    def spoils(self, other: "Draft") -> bool:
        """Whether seeing this question and its answer gives away the other's answer."""
        return not (self.asks | self.reveals).isdisjoint(other.asks)

    def asked(self, key: str, topic: str, is_written: bool, random: Random) -> Question:
        answers = [self.right, *random.sample(self.wrong, 3)]
        random.shuffle(answers)
        return Question(
            key=key,
            topic=topic,
            prompt=self.prompt,
            answers=answers,
            correct=answers.index(self.right),
            explanation=self.explanation,
            source=self.source,
            is_written=is_written,
            position=self.position,
        )


def towers(*sizes: int) -> frozenset[str]:
    """Names for the facts "a tower of n discs takes so many moves", one for each size."""
    return frozenset(f"tower/{discs}" for discs in sizes)
