"""The rules engine, and the table of variants that it offers."""

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import permutations

from hanoi.errors import IllegalMove, OverLimit
from hanoi.language.formats import listed
from hanoi.language.text import tr, trn, verbatim
from hanoi.position import PEG_LETTERS, Move, Position
from hanoi.refusals import EmptyPeg, NoPath, Refusal, SamePeg
from hanoi.stacking import London, Magnetic, Stacking, Twins

MAX_DISCS = 64
MAX_PEGS = len(PEG_LETTERS)


class Method(Enum):
    """The solvers, in `hanoi.solvers`."""

    THREE_PEGS = auto()
    FRAME_STEWART = auto()
    BITSET_SEARCH = auto()
    GRAPH_SEARCH = auto()  # exact under any rules, for a few thousand positions


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """One variant: its pegs, the moves allowed between them, how discs stack, and its limits."""

    key: str  # stored in databases and button ids, so it never changes
    name: str  # the value of the `rules` option
    title: str
    pegs: int
    pairs: tuple[tuple[int, int], ...]  # each source and target peg that a move may have
    max_exact: int  # most discs for which any position can be solved exactly
    max_played: int  # most discs in a game, or 0 if these rules are only solved
    restriction: str = ""  # how these rules differ from the classic ones, as a sentence
    stacking: Stacking = field(default_factory=Stacking)
    for_towers: Method = Method.GRAPH_SEARCH
    for_positions: Method = Method.GRAPH_SEARCH
    has_leaderboards: bool = False
    written_as_stacks: bool = False
    # The size whose short puzzles most often defeat the textbook method, if they usually do.
    thoughtful_discs: int | None = None

    @staticmethod
    def named(name: str = "classic", pegs: int | None = None) -> "Rules":
        """The rules with this name, on their usual number of pegs unless `pegs` is given."""
        if not (offered := [rules for rules in VARIANTS.values() if rules.name == name]):
            raise OverLimit(
                tr("The rules on offer are {names}.", names=verbatim(", ".join(RULE_NAMES)))
            )
        for rules in offered:
            if pegs in (None, rules.pegs):
                return rules
        if pegs not in range(3, MAX_PEGS + 1):
            raise OverLimit(
                trn(
                    "There can be 3 to {n} pegs, not {pegs}.",
                    "There can be 3 to {n} pegs, not {pegs}.",
                    MAX_PEGS,
                    pegs=pegs,
                )
            )
        raise OverLimit(
            # Translators: {name} is a value of the `rules` option, which stays English.
            trn(
                "The {name} rules are offered on {n} pegs only, not {pegs}.",
                "The {name} rules are offered on {n} pegs only, not {pegs}.",
                offered[0].pegs,
                name=verbatim(name),
                pegs=pegs,
            )
        )

    @property
    def proven(self) -> bool:
        """Whether solutions are known to be the shortest, rather than the best known."""
        return self.max_exact > 0

    @property
    def restricts_pairs(self) -> bool:
        return len(self.pairs) < self.pegs * (self.pegs - 1)

    @property
    def is_reversible(self) -> bool:
        """Whether every move can be followed by the move back."""
        return all((target, source) in self.pairs for source, target in self.pairs)

    @property
    def centre(self) -> int | None:
        """The peg that every move is to or from, if there is one."""
        return next((p for p in range(self.pegs) if all(p in pair for pair in self.pairs)), None)

    @property
    def basics(self) -> str:
        """What these rules share with the classic ones, as a sentence."""
        if self.stacking.has_sizes:
            return tr("Move one top disc at a time, never onto a smaller one.")
        return tr("Move one top disc at a time.")

    @property
    def in_full(self) -> str:
        """The whole of the rules, for someone who has never seen the puzzle."""
        return self.basics + " " + self.restriction if self.restriction else self.basics

    @property
    def sizes_played(self) -> list[int]:
        return [discs for discs in self.stacking.disc_counts if discs <= self.max_played]

    def is_graded(self, discs: int) -> bool:
        """Whether puzzles of this size have few enough positions to be graded within a second."""
        return self.pegs**discs <= 3**8 and discs <= self.stacking.most_graded

    def symmetries(self, discs: int) -> list[tuple[int, ...]]:
        """Each order in which the pegs can stand without changing these rules, the usual first."""
        heights = [self.stacking.height(peg, discs) for peg in range(self.pegs)]
        return [
            order
            for order in permutations(range(self.pegs))
            if {(order[source], order[target]) for source, target in self.pairs} == set(self.pairs)
            and [heights[peg] for peg in order] == heights
        ]

    def check_discs(self, discs: int) -> None:
        if discs in (counts := self.stacking.disc_counts):
            return
        most = counts[-1]
        if self.stacking.is_classic:
            raise OverLimit(
                trn(
                    "A puzzle has 1 to {n} discs, not {discs}.",
                    "A puzzle has 1 to {n} discs, not {discs}.",
                    most,
                    discs=discs,
                )
            )
        if counts[0] == 1:
            raise OverLimit(
                # Translators: {rules} is the name of a set of rules, such as Magnetic.
                trn(
                    "A {rules} puzzle has 1 to {n} discs, not {discs}.",
                    "A {rules} puzzle has 1 to {n} discs, not {discs}.",
                    most,
                    rules=self.title,
                    discs=discs,
                )
            )
        raise OverLimit(
            # Translators: {rules} is a name, such as Twins. {counts} is a list: "2, 4, 6 or 8".
            trn(
                "A {rules} puzzle has {counts} discs, not {discs}.",
                "A {rules} puzzle has {counts} discs, not {discs}.",
                most,
                rules=self.title,
                counts=listed(counts, "or"),
                discs=discs,
            )
        )

    def legal_moves(self, position: Position) -> list[Move]:
        tops, discs = [position.top(peg) for peg in range(self.pegs)], position.discs
        lifted = [top and self.stacking.landed(top) for top in tops]
        return [
            Move(disc, source, target)
            for source, target in self.pairs
            if (disc := lifted[source])
            and not self.stacking.objection(position, disc, target, discs)
        ]

    def neighbours(self, position: Position) -> list[Position]:
        return [position.after(move) for move in self.legal_moves(position)]

    def refusal(self, position: Position, source: int, target: int) -> Refusal | None:
        """Why the top disc of one peg can't move to another, or None if it can."""
        if source == target:
            return SamePeg(source)
        if (top := position.top(source)) is None:
            return EmptyPeg(source)
        if (source, target) not in self.pairs:
            return NoPath(source, target, self.restriction)
        return self.stacking.objection(position, self.stacking.landed(top), target, position.discs)

    def move(self, position: Position, source: int, target: int, disc: int | None = None) -> Move:
        """The move from one peg to another, or `IllegalMove` with the reason.

        `disc`, when given, is the size of the disc that the player believes they are moving.
        """
        top = position.top(source)
        if top and disc is not None and int(disc) != int(top) and source != target:
            raise IllegalMove(
                tr(
                    "The top disc on {peg} is {top}, not {disc}.",
                    peg=PEG_LETTERS[source],
                    top=top,
                    disc=disc,
                )
            )
        if refusal := self.refusal(position, source, target):
            raise IllegalMove(str(refusal))
        assert top
        return Move(self.stacking.landed(top), source, target)

    def write(self, position: Position) -> str:
        """A position as `from` and `to` take it."""
        if not self.written_as_stacks:
            return str(position)
        piles = (" ".join(map(str, position.stack(peg))) or "-" for peg in range(self.pegs))
        return " | ".join(piles)

    def __repr__(self) -> str:
        return f"Rules.named({self.name!r}, {self.pegs})"

    def __reduce__(self) -> tuple[object, ...]:
        # Rules compare by identity, so a worker process must get its own table's entry.
        return Rules.named, (self.name, self.pegs)


def _every_pair(pegs: int) -> tuple[tuple[int, int], ...]:
    return tuple(permutations(range(pegs), 2))


def _three_pegs(
    name: str, title: str, pairs: tuple[tuple[int, int], ...], played: int, rule: str
) -> Rules:
    return Rules(
        *(name, name, title, 3, pairs, MAX_DISCS, played, rule),
        for_towers=Method.THREE_PEGS,
        for_positions=Method.THREE_PEGS,
        has_leaderboards=True,
    )


def _more_pegs(pegs: int, max_exact: int = 0, played: int = 0) -> Rules:
    title = trn("{n} peg", "{n} pegs", pegs)
    return Rules(
        *(f"{pegs}-pegs", "classic", title, pegs, _every_pair(pegs), max_exact, played),
        for_towers=Method.FRAME_STEWART,
        for_positions=Method.BITSET_SEARCH,
        has_leaderboards=played > 0,
        thoughtful_discs=5 if played else None,
    )


def _stacked(
    name: str, title: str, stacking: Stacking, played: int, rule: str, thoughtful: int
) -> Rules:
    return Rules(
        *(name, name, title, 3, _every_pair(3), stacking.disc_counts[-1], played, rule),
        stacking=stacking,
        written_as_stacks=True,
        thoughtful_discs=thoughtful,
    )


CLASSIC = _three_pegs("classic", tr("Classic"), _every_pair(3), 10, "")
CYCLIC = _three_pegs(
    "cyclic", tr("Cyclic"), ((0, 1), (1, 2), (2, 0)), 6, tr("Discs only go A → B, B → C and C → A.")
)
ADJACENT = _three_pegs(
    "adjacent",
    tr("Adjacent"),
    ((0, 1), (1, 0), (1, 2), (2, 1)),
    6,
    tr("Discs never jump between A and C."),
)
FOUR_PEGS = _more_pegs(4, max_exact=10, played=8)
STAR = Rules(
    key="star",
    name="star",
    # Translators: the name of a set of rules, in which three pegs surround a centre one.
    title=tr("Star"),
    pegs=4,
    pairs=tuple(pair for pair in _every_pair(4) if 1 in pair),
    max_exact=10,
    max_played=6,
    restriction=tr("Every move is to or from B."),
    for_towers=Method.BITSET_SEARCH,
    for_positions=Method.BITSET_SEARCH,
    written_as_stacks=True,
    thoughtful_discs=4,
)
TWINS = _stacked(
    "twins",
    tr("Twins"),
    Twins(),
    8,
    tr("A disc may rest on its twin, and a and b must end in the goal's order."),
    thoughtful=6,
)
LONDON = _stacked(
    "london",
    # Translators: the name of a set of rules, after the Tower of London test.
    tr("London"),
    London(),
    6,
    tr("The discs are balls that stack in any order. B holds one fewer than A, and C two fewer."),
    thoughtful=5,
)
MAGNETIC = _stacked(
    "magnetic",
    tr("Magnetic"),
    Magnetic(),
    6,
    tr("A disc turns over as it moves, and must then show the same pole as the one it lands on."),
    thoughtful=4,
)

_MANY_PEGS = [_more_pegs(pegs) for pegs in range(5, MAX_PEGS + 1)]
VARIANTS = {
    rules.key: rules
    for rules in (CLASSIC, FOUR_PEGS, CYCLIC, ADJACENT, STAR, TWINS, LONDON, MAGNETIC, *_MANY_PEGS)
}
RULE_NAMES = tuple(dict.fromkeys(rules.name for rules in VARIANTS.values()))
