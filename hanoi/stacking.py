"""What may rest on what, and what a move does to a disc. A set of rules has one of these."""

from collections.abc import Sequence

from hanoi.errors import OverLimit
from hanoi.position import PEG_LETTERS, Position
from hanoi.stacks import Disc, Stacks


class Stacking:
    """The classic way: a disc rests only on a larger one, so a peg's discs have just one order."""

    is_classic = True
    has_towers = True
    has_sizes = True
    disc_counts: Sequence[int] = range(1, 65)

    def objection(self, position: Position, disc: int, peg: int, discs: int) -> str | None:
        """Why a disc can't be put on a peg, in a puzzle with this many discs."""
        below = position.top(peg)
        return f"Disc {disc} can't go on disc {below}." if below and below < disc else None

    def landed(self, disc: int) -> int:
        """A disc as it is once it has moved."""
        return disc

    def height(self, peg: int, discs: int) -> int:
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
        """What stays the same about a disc as it moves."""
        return disc

    def goal_order(self, disc: int, peg: int, level: int) -> tuple[int, ...]:
        """Sorts the places of a goal into the order in which the textbook method fills them."""
        return -disc, level, peg

    def relabelling(self, start: Position) -> dict[str, str]:
        """Names for the discs that make puzzles which differ only in those names the same."""
        return {}


class _Ordered(Stacking):
    is_classic = False

    def tower(self, discs: int, peg: int, pegs: int, *, is_goal: bool = False) -> Position:
        pile = [faces[-1 if is_goal else 0] for faces in self.faces(discs)]
        return Stacks.of(pile if each == peg else () for each in range(pegs))

    def read(self, text: str, pegs: int) -> Position:
        return Stacks.read(text)


def _in_reading_order(position: Position) -> list[str]:
    return [str(disc) for disc, _, _ in position.places()]


class Twins(_Ordered):
    disc_counts = range(2, 9, 2)

    def faces(self, discs: int) -> list[tuple[str, ...]]:
        return [(f"{size}{colour}",) for size in range(discs // 2, 0, -1) for colour in "ab"]

    def relabelling(self, start: Position) -> dict[str, str]:
        by_size = sorted(_in_reading_order(start), key=lambda label: label[0])
        return {label: label[0] + "ab"[index % 2] for index, label in enumerate(by_size)}


class London(_Ordered):
    has_towers = False
    has_sizes = False
    disc_counts = range(3, 7)

    def objection(self, position: Position, disc: int, peg: int, discs: int) -> str | None:
        if len(position.stack(peg)) < (height := self.height(peg, discs)):
            return None
        return f"Peg {PEG_LETTERS[peg]} is full: it holds only {height}."

    def height(self, peg: int, discs: int) -> int:
        return discs - peg

    def tower(self, discs: int, peg: int, pegs: int, *, is_goal: bool = False) -> Position:
        if discs > self.height(peg, discs):
            raise OverLimit(
                "London has no tower to move. Give both “from” and “to” as stacks, such as "
                "3 2 | 1 | and 1 | 2 | 3, or let /hanoi play deal one."
            )
        return super().tower(discs, peg, pegs)

    def goal_order(self, disc: int, peg: int, level: int) -> tuple[int, ...]:
        return level, peg

    def relabelling(self, start: Position) -> dict[str, str]:
        return {label: str(number) for number, label in enumerate(_in_reading_order(start), 1)}


class Magnetic(_Ordered):
    disc_counts = range(1, 8)

    def objection(self, position: Position, disc: int, peg: int, discs: int) -> str | None:
        below = position.top(peg)
        if below and below < disc:
            return f"Disc {int(disc)} can't go on disc {int(below)}."
        if below and str(below)[1] != str(disc)[1]:
            return (
                f"Disc {int(disc)} would show {str(disc)[1]} on top of {below}, and they repel: "
                "a disc lands only on one that shows the same pole."
            )
        return None

    def landed(self, disc: int) -> int:
        return Disc.written(f"{int(disc)}{'S' if str(disc)[1] == 'N' else 'N'}")

    def faces(self, discs: int) -> list[tuple[str, ...]]:
        return [(f"{size}N", f"{size}S") for size in range(discs, 0, -1)]

    def identity(self, disc: int) -> int:
        return int(disc)

    def relabelling(self, start: Position) -> dict[str, str]:
        if _in_reading_order(start)[0][1] == "N":
            return {}
        return {a: b for faces in self.faces(start.discs) for a, b in (faces, faces[::-1])}
