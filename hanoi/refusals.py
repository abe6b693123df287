"""Why the rules refuse a move. Each refusal holds its facts, and its `str` is the sentence."""

from dataclasses import dataclass
from typing import ClassVar

from hanoi.position import PEG_LETTERS, arrow
from hanoi.stacks import Disc


class Refusal:
    # Whether anyone who knows the classic puzzle can see the reason in the picture.
    is_obvious: ClassVar[bool] = True

    @property
    def brief(self) -> str:
        """A few words without a full stop, for a note under the buttons."""
        return str(self).removesuffix(".")


@dataclass(frozen=True)
class SamePeg(Refusal):
    peg: int

    def __str__(self) -> str:
        return f"{arrow(self.peg, self.peg)} leaves the disc where it is."


@dataclass(frozen=True)
class EmptyPeg(Refusal):
    peg: int

    def __str__(self) -> str:
        return f"Peg {PEG_LETTERS[self.peg]} is empty."


@dataclass(frozen=True)
class NoPath(Refusal):
    """The rules never allow a move between these two pegs."""

    source: int
    target: int
    restriction: str

    @property
    def brief(self) -> str:
        return f"{arrow(self.source, self.target)} isn't allowed"

    def __str__(self) -> str:
        return f"{arrow(self.source, self.target)} isn't allowed. {self.restriction}"


@dataclass(frozen=True)
class OntoSmaller(Refusal):
    disc: int
    below: int

    def __str__(self) -> str:
        return f"Disc {self.disc} can't go on disc {self.below}."


@dataclass(frozen=True)
class FullPeg(Refusal):
    peg: int
    holds: int

    is_obvious = False

    @property
    def brief(self) -> str:
        return f"{PEG_LETTERS[self.peg]} is full"

    def __str__(self) -> str:
        return f"Peg {PEG_LETTERS[self.peg]} is full: it holds only {self.holds}."


@dataclass(frozen=True)
class UnlikePoles(Refusal):
    landed: Disc  # as it would be after turning over
    below: Disc

    is_obvious = False

    @property
    def brief(self) -> str:
        return (
            f"like poles only: {int(self.landed)} would land as {self.landed.mark} on {self.below}"
        )

    def __str__(self) -> str:
        return (
            f"Disc {int(self.landed)} would show {self.landed.mark} on top of {self.below}, and "
            "they repel: a disc lands only on one that shows the same pole."
        )
