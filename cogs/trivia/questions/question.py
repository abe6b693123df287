"""A question, before and after its answers are shuffled."""

from dataclasses import dataclass, replace
from random import Random

from hanoi.language.text import tr, verbatim

TOPICS = {
    "legend": tr("The legend and its history"),
    "numbers": tr("2ⁿ − 1 and where it turns up"),
    "patterns": tr("The puzzle's patterns"),
    "culture": tr("Psychology and culture"),
}

# Translators: fills the blank of “Source: {source}.”
_SOLVER = tr("Worked out by this bot's solver")


@dataclass(frozen=True)
class Question:
    """A question as players see it. Stored rounds hold these fields by name: rename none."""

    key: str  # a written question's name, or a generated one's kind and figure: "fewest-moves/7"
    topic: str
    prompt: str
    answers: list[str]
    correct: int
    explanation: str
    source: str
    is_written: bool
    position: str | None = None  # a classic position to picture, as peg letters

    def worded_by(self, texts: list[str]) -> "Question":
        """The same question, using those of these translatable texts whose English it has."""
        known = {text: text for text in texts}

        def worded(english: str) -> str:
            return known.get(english) or verbatim(english)

        # All four or none, as one answer in another language would stand out.
        answer = worded if all(each in known for each in self.answers) else verbatim
        return replace(
            self,
            prompt=worded(self.prompt),
            answers=[answer(each) for each in self.answers],
            explanation=worded(self.explanation),
            source=worded(self.source),
        )


@dataclass(frozen=True)
class Draft:
    """A question before its three wrong answers are picked and all four are shuffled."""

    prompt: str
    right: str
    wrong: list[str]  # three or more, of which three in a row are shown
    explanation: str
    source: str = _SOLVER
    position: str | None = None
    # The facts that it asks for, and the others that any of its text gives away. A fact is named
    # by a written question's key, by `towers`, or by a pictured position.
    asks: frozenset[str] = frozenset()
    reveals: frozenset[str] = frozenset()

    @property
    def texts(self) -> list[str]:
        return [self.prompt, self.right, *self.wrong, self.explanation, self.source]

    def spoils(self, other: "Draft") -> bool:
        """Whether seeing this question and its answer gives away the other's answer."""
        return not (self.asks | self.reveals).isdisjoint(other.asks)

    def asked(self, key: str, topic: str, is_written: bool, random: Random) -> Question:
        first = random.randrange(len(self.wrong) - 2)
        answers = [self.right, *self.wrong[first : first + 3]]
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
