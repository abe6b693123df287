"""What may rest on what, and what a move does to a disc. A set of rules has one of these."""

from collections.abc import Sequence

from hanoi.errors import OverLimit
from hanoi.language.text import tr
from hanoi.position import PEG_LETTERS, Position
from hanoi.refusals import FullPeg, OntoSmaller, Refusal, UnlikePoles
from hanoi.stacks import Disc, Stacks


class Stacking:
    """The classic way: a disc rests only on a larger one, so a peg's discs have just one order."""

    is_classic = True
    has_towers = True
    has_sizes = True
    disc_counts: Sequence[int] = range(1, 65)
    fewest_scrambled = 2  # fewer discs have no scramble
    most_graded = 8  # more have too many positions

    def objection(self, position: Position, disc: int, peg: int, discs: int) -> Refusal | None:
        """Why a disc, as it would land, can't go on a peg. `discs` is the puzzle's size."""
        below = position.top(peg)
        return OntoSmaller(disc, below) if below and below < disc else None

    def landed(self, disc: int) -> int:
        """A disc as it is once it has moved."""
        return disc

    def height(self, peg: int, discs: int) -> int:
        """How many discs a peg can hold."""
        return discs

    def tower(self, discs: int, peg: int, pegs: int, *, is_goal: bool = False) -> Position:
        return Position.tower(discs, peg, pegs)

    def read(self, text: str, pegs: int) -> Position:
        """A position from its `str`."""
        return Position.from_pegs(map(PEG_LETTERS.index, text), pegs)

    def faces(self, discs: int) -> list[tuple[str, ...]]:
        """Every disc, largest first, with each way in which it can be written."""
        return [(str(size),) for size in range(discs, 0, -1)]

    def identity(self, disc: int) -> int:
        """A name for a disc that moving doesn't change: a magnet's leaves out its pole."""
        return disc

    def goal_order(self, disc: int, peg: int, level: int) -> tuple[int, ...]:
        """Sort key for a goal's discs: the order in which the textbook method brings them home."""
        return -disc, level, peg

    def relabelling(self, start: Position) -> dict[str, str]:
        """Standard names for the discs, so that puzzles that differ only in names are equal."""
        return {}

    def why_not_home(self, disc: int, wanted: int) -> str:
        """For a disc that stands where the goal has one of its size, with another mark."""
        return tr(
            "{disc} isn't home: the goal has {wanted} there, the other way up.",
            disc=disc,
            wanted=wanted,
        )


class _Ordered(Stacking):
    """Rules whose positions are `Stacks`, as the same discs can stand on a peg in several ways."""

    is_classic = False

    def tower(self, discs: int, peg: int, pegs: int, *, is_goal: bool = False) -> Position:
        pile = [faces[-1 if is_goal else 0] for faces in self.faces(discs)]
        return Stacks.of(pile if each == peg else () for each in range(pegs))

    def read(self, text: str, pegs: int) -> Position:
        return Stacks.read(text)


def _in_reading_order(position: Position) -> list[str]:
    return [str(disc) for disc, _, _ in position.places()]


class Twins(_Ordered):
    """Two discs of each size, a and b, either of which may rest on the other."""

    disc_counts = range(2, 9, 2)
    fewest_scrambled = 4
    most_graded = 6

    def faces(self, discs: int) -> list[tuple[str, ...]]:
        return [(f"{size}{colour}",) for size in range(discs // 2, 0, -1) for colour in "ab"]

    def relabelling(self, start: Position) -> dict[str, str]:
        by_size = sorted(_in_reading_order(start), key=lambda label: label[0])
        return {label: label[0] + "ab"[index % 2] for index, label in enumerate(by_size)}

    def why_not_home(self, disc: int, wanted: int) -> str:
        return tr(
            "{disc} isn't home: twins must be in order, and the goal has {wanted} there.",
            disc=disc,
            wanted=wanted,
        )


class London(_Ordered):
    """Balls of one size, on pegs that each hold one fewer than the last."""

    has_towers = False
    has_sizes = False
    disc_counts = range(3, 7)
    most_graded = 5

    def objection(self, position: Position, disc: int, peg: int, discs: int) -> Refusal | None:
        height = self.height(peg, discs)
        return None if position.discs_on(peg) < height else FullPeg(peg, height)

    def height(self, peg: int, discs: int) -> int:
        return discs - peg

    def tower(self, discs: int, peg: int, pegs: int, *, is_goal: bool = False) -> Position:
        if discs > self.height(peg, discs):
            raise OverLimit(
                tr(
                    "London has no tower to move. Give both “from” and “to” as stacks, such as "
                    "3 2 | 1 | and 1 | 2 | 3, or let /hanoi play deal one."
                )
            )
        return super().tower(discs, peg, pegs)

    def goal_order(self, disc: int, peg: int, level: int) -> tuple[int, ...]:
        return level, peg

    def relabelling(self, start: Position) -> dict[str, str]:
        return {label: str(number) for number, label in enumerate(_in_reading_order(start), 1)}


class Magnetic(_Ordered):
    """Discs that turn over as they move, and land only on one that shows the same pole."""

    disc_counts = range(1, 8)

    def objection(self, position: Position, disc: int, peg: int, discs: int) -> Refusal | None:
        if not (below := position.top(peg)):
            return None
        if below < disc:
            return OntoSmaller(int(disc), int(below))
        assert isinstance(disc, Disc) and isinstance(below, Disc)
        return None if disc.mark == below.mark else UnlikePoles(disc, below)

    def landed(self, disc: int) -> int:
        return Disc.written(str(disc)).turned_over

    def faces(self, discs: int) -> list[tuple[str, ...]]:
        return [(f"{size}N", f"{size}S") for size in range(discs, 0, -1)]

    def identity(self, disc: int) -> int:
        return int(disc)

    def relabelling(self, start: Position) -> dict[str, str]:
        if _in_reading_order(start)[0][1] == "N":
            return {}
        return {a: b for faces in self.faces(start.discs) for a, b in (faces, faces[::-1])}
