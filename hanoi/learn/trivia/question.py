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
    """As it is asked. Rounds store these fields by name."""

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
    prompt: str
    right: str
    wrong: list[str]  # three or more
    explanation: str
    source: str = "Worked out by this bot's solver"
    position: str | None = None
    # Facts: the key of a written question, a tower's count of moves, or a pictured position.
    asks: frozenset[str] = frozenset()
    reveals: frozenset[str] = (
        frozenset()
    )  # in its prompt, its answer, its explanation or its source

    def spoils(self, other: "Draft") -> bool:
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
    """The facts of how many moves towers of these sizes take."""
    return frozenset(f"tower/{discs}" for discs in sizes)
