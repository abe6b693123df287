"""Why the rules refuse a move. Each refusal holds its facts, and its `str` is the sentence."""

from dataclasses import dataclass
from typing import ClassVar

from hanoi.language.text import applied, tr, trn
from hanoi.position import PEG_LETTERS, arrow
from hanoi.stacks import Disc


class Refusal:
    # Whether anyone who knows the classic puzzle can see the reason in the picture.
    is_obvious: ClassVar[bool] = True

    @property
    def brief(self) -> str:
        """A few words without a full stop, for a note under the buttons."""
        return applied(_without_full_stop, str(self))


def _without_full_stop(sentence: str) -> str:
    return sentence.rstrip(".。")


@dataclass(frozen=True)
class SamePeg(Refusal):
    peg: int

    def __str__(self) -> str:
        return tr("{arrow} leaves the disc where it is.", arrow=arrow(self.peg, self.peg))


@dataclass(frozen=True)
class EmptyPeg(Refusal):
    peg: int

    def __str__(self) -> str:
        return tr("Peg {peg} is empty.", peg=PEG_LETTERS[self.peg])


@dataclass(frozen=True)
class NoPath(Refusal):
    """The rules never allow a move between these two pegs."""

    source: int
    target: int
    restriction: str

    @property
    def brief(self) -> str:
        return tr("{arrow} isn't allowed", arrow=arrow(self.source, self.target))

    def __str__(self) -> str:
        refused = tr("{arrow} isn't allowed.", arrow=arrow(self.source, self.target))
        return refused + " " + self.restriction


@dataclass(frozen=True)
class OntoSmaller(Refusal):
    disc: int
    below: int

    def __str__(self) -> str:
        return tr("Disc {disc} can't go on disc {below}.", disc=self.disc, below=self.below)


@dataclass(frozen=True)
class FullPeg(Refusal):
    peg: int
    holds: int

    is_obvious = False

    @property
    def brief(self) -> str:
        return tr("{peg} is full", peg=PEG_LETTERS[self.peg])

    def __str__(self) -> str:
        return trn(
            "Peg {peg} is full: it holds only {n}.",
            "Peg {peg} is full: it holds only {n}.",
            self.holds,
            peg=PEG_LETTERS[self.peg],
        )


@dataclass(frozen=True)
class UnlikePoles(Refusal):
    landed: Disc  # as it would be after turning over
    below: Disc

    is_obvious = False

    @property
    def brief(self) -> str:
        # Translators: {pole} is the letter N or S, and {below} is a disc with its pole, such as 3N.
        return tr(
            "like poles only: {disc} would land as {pole} on {below}",
            disc=int(self.landed),
            pole=self.landed.mark,
            below=self.below,
        )

    def __str__(self) -> str:
        # Translators: {pole} is the letter N or S, and {below} is a disc with its pole, such as 3N.
        return tr(
            "Disc {disc} would show {pole} on top of {below}, and they repel: a disc lands only on "
            "one that shows the same pole.",
            disc=int(self.landed),
            pole=self.landed.mark,
            below=self.below,
        )
