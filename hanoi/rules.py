"""The rules engine, and the table of variants that it offers."""

from dataclasses import dataclass
from itertools import permutations

from hanoi.errors import IllegalMove, OverLimit
from hanoi.position import PEG_LETTERS, Move, Position, arrow

MAX_DISCS = 64
MAX_PEGS = len(PEG_LETTERS)


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """One variant: its pegs, the moves allowed between them, and its limits."""

    key: str  # stored in databases and button ids, so it never changes
    name: str  # the value of the `rules` option
    title: str
    pegs: int
    pairs: tuple[tuple[int, int], ...]
    max_exact: int  # most discs for which any position can be solved exactly
    max_played: int
    restriction: str = ""

    @staticmethod
    def named(name: str = "classic", pegs: int = 3) -> "Rules":
        for rules in VARIANTS.values():
            if (rules.name, rules.pegs) == (name, pegs):
                return rules
        if name not in RULE_NAMES:
            raise OverLimit(f"The rules on offer are {', '.join(RULE_NAMES)}.")
        if not 3 <= pegs <= MAX_PEGS:
            raise OverLimit(f"There can be 3 to {MAX_PEGS} pegs, not {pegs}.")
        raise OverLimit(f"The {name} rules are offered on 3 pegs only, not {pegs}.")

    @property
    def proven(self) -> bool:
        """Whether solutions are known to be the shortest, rather than the best known."""
        return self.max_exact > 0

    def legal_moves(self, position: Position) -> list[Move]:
        tops = [position.top(peg) for peg in range(self.pegs)]
        return [
            Move(disc, source, target)
            for source, target in self.pairs
            if (disc := tops[source]) and disc <= (tops[target] or disc)
        ]

    def neighbours(self, position: Position) -> list[Position]:
        return [position.after(move) for move in self.legal_moves(position)]

    def move(self, position: Position, source: int, target: int, disc: int | None = None) -> Move:
        """The move from one peg to another, or `IllegalMove` with the reason.

        `disc`, when given, is the disc that the player believes they are moving.
        """
        top, below = position.top(source), position.top(target)
        if source == target:
            raise IllegalMove(f"{arrow(source, target)} leaves the disc where it is.")
        if top is None:
            raise IllegalMove(f"Peg {PEG_LETTERS[source]} is empty.")
        if disc is not None and disc != top:
            raise IllegalMove(f"The top disc on {PEG_LETTERS[source]} is {top}, not {disc}.")
        if (source, target) not in self.pairs:
            raise IllegalMove(f"{arrow(source, target)} isn't allowed. {self.restriction}")
        if below is not None and below < top:
            raise IllegalMove(f"Disc {top} can't go on disc {below}.")
        return Move(top, source, target)

    def __repr__(self) -> str:
        return f"Rules.named({self.name!r}, {self.pegs})"

    def __reduce__(self) -> tuple[object, ...]:
        # Rules compare by identity, so a worker process must get its own table's entry.
        return Rules.named, (self.name, self.pegs)


def _unrestricted(key: str, title: str, pegs: int, max_exact: int, max_played: int) -> Rules:
    pairs = tuple(permutations(range(pegs), 2))
    return Rules(key, "classic", title, pegs, pairs, max_exact, max_played)


CLASSIC = _unrestricted("classic", "Classic", 3, max_exact=MAX_DISCS, max_played=10)
FOUR_PEGS = _unrestricted("4-pegs", "4 pegs", 4, max_exact=10, max_played=8)
CYCLIC = Rules(
    key="cyclic",
    name="cyclic",
    title="Cyclic",
    pegs=3,
    pairs=((0, 1), (1, 2), (2, 0)),
    max_exact=MAX_DISCS,
    max_played=6,
    restriction="Discs only go A → B, B → C and C → A.",
)
ADJACENT = Rules(
    key="adjacent",
    name="adjacent",
    title="Adjacent",
    pegs=3,
    pairs=((0, 1), (1, 0), (1, 2), (2, 1)),
    max_exact=MAX_DISCS,
    max_played=6,
    restriction="Discs never jump between A and C.",
)
_MANY_PEGS = [
    _unrestricted(f"{pegs}-pegs", f"{pegs} pegs", pegs, max_exact=0, max_played=0)
    for pegs in range(5, MAX_PEGS + 1)
]

VARIANTS = {rules.key: rules for rules in (CLASSIC, FOUR_PEGS, CYCLIC, ADJACENT, *_MANY_PEGS)}
RULE_NAMES = tuple(dict.fromkeys(rules.name for rules in VARIANTS.values()))
