"""The named ideas that mistakes are about. `reason_for` decides which one a mistake has."""

from collections.abc import Callable
from dataclasses import dataclass, field

from hanoi.coaching.aims import is_classic
from hanoi.language.text import tr
from hanoi.position import Position
from hanoi.rules import Rules


@dataclass(frozen=True, eq=False)
class Theme:
    key: str  # stored in databases and button ids, so it never changes
    name: str
    idea: str = field(repr=False)  # one sentence that states it generally
    example: str = field(repr=False)  # a tiny puzzle in words, with a right and a wrong move
    arises_under: Callable[[Rules], bool] = field(repr=False)  # whether any mistake there has it

    def __reduce__(self) -> tuple[object, ...]:
        # Themes compare by identity, so a worker process must get its own table's entry.
        return theme_keyed, (self.key,)


def theme_keyed(key: str) -> Theme:
    return THEMES[key]


def _has_twins(rules: Rules) -> bool:
    return _tower(rules).discs > _tower(rules).disc_sets[0].bit_count()


def _has_magnets(rules: Rules) -> bool:
    return any(rules.stacking.landed(disc) != disc for disc in _tower(rules).stack(0))


def _has_a_short_peg(rules: Rules) -> bool:
    discs = _tower(rules).discs
    return any(rules.stacking.height(peg, discs) < discs for peg in range(rules.pegs))


def _tower(rules: Rules) -> Position:
    return rules.stacking.tower(rules.stacking.disc_counts[-1], 0, rules.pegs)


WRONG_PEG = Theme(
    "wrong-peg",
    tr("The stack on the wrong peg"),
    tr("Before a disc can move, all smaller ones must wait on the peg that it doesn't need."),
    tr("To take discs 1–2 from A to C, start with A → B, not A → C: disc 2 needs C."),
    lambda rules: rules.pegs == 3 and rules.stacking.has_sizes and rules.is_reversible,
)
LARGEST_TWICE = Theme(
    "largest-twice",
    tr("The largest disc twice"),
    tr("A second move of the largest disc can save the smaller ones a whole trip."),
    tr("To swap disc 3 on A with discs 1–2 on B, start with A → C, not B → A: 5 moves, not 7."),
    is_classic,
)
DETOUR = Theme(
    "detour",
    tr("The needless detour"),
    tr("If the place that a disc needs is free, or soon will be, send it there in one move."),
    tr("If disc 1 on A belongs on C and nothing else needs C, play A → C, not A → B."),
    lambda rules: rules.is_reversible,
)
LEAVE_IT = Theme(
    "leave-it",
    # Translators: the name of an idea: not moving a disc that is already in the right place.
    tr("Leaving a disc in place"),
    tr("A disc that is already where it is needed, and in nobody's way, should stay there."),
    tr("If disc 2 is home on A and disc 1 on B belongs on it, play B → A, not A → C."),
    lambda rules: True,
)
BURIED = Theme(
    "buried",
    tr("The buried disc"),
    tr("Before you cover a disc, check that it doesn't have to move first."),
    tr("If disc 2 on A and disc 1 on B both belong on C, start with A → C, not B → A."),
    lambda rules: True,
)
PARKING = Theme(
    "parking",
    # Translators: to park a disc is to leave it on a spare peg for a while.
    tr("Parking on the fourth peg"),
    tr("With a choice of spare pegs, park a disc on one that no larger disc is about to need."),
    tr("Taking three discs from A to D, after A → B play A → C, not A → D: disc 3 needs D."),
    lambda rules: rules.pegs > 3,
)
HUB = Theme(
    "hub",
    # Translators: the hub is the centre peg, which every move is to or from.
    tr("Keeping the hub clear"),
    tr("Every disc travels through the centre peg, so a small disc there stops all larger ones."),
    tr("If disc 2 on A and disc 1 on C both belong on D, start with A → B, not C → B."),
    lambda rules: rules.centre is not None,
)
LONGEST_STAY = Theme(
    "longest-stay",
    # Translators: the name of an idea: the disc that arrives on a peg first leaves it last.
    tr("First on, last off"),
    tr("A peg fills from the bottom, so the disc that will stay there longest goes on first."),
    tr("If 2 is on B and 3 on C, and A needs 2 with 3 on top, start with B → A, not C → A."),
    lambda rules: rules.pegs > 3 or not rules.stacking.has_sizes,
)
ROOM = Theme(
    "room",
    tr("Room on a short peg"),
    tr("Places on a short peg are scarce, so don't fill one that another disc is about to need."),
    tr("If C has one place left and the disc on B needs it, play B → C, not A → C."),
    _has_a_short_peg,
)
TWINS_ORDER = Theme(
    "twins-order",
    tr("The order of twins"),
    tr("Twins that move together land in reverse order, so plan which must arrive first."),
    tr("To take 1a and 1b from A to C in the same order, start with A → B, not A → C."),
    _has_twins,
)
TURNING = Theme(
    "turning",
    tr("Turning a magnet"),
    tr("Every move turns a magnet over, so going by way of another peg changes how it lands."),
    tr("To take 1N from A to C with N still up, start with A → B, not A → C, which makes it 1S."),
    _has_magnets,
)
POLES = Theme(
    "poles",
    tr("Matching poles"),
    tr("A magnet closes its peg to every disc that would land showing the other pole."),
    tr("If 2N on A and 1S on B both need C, start with B → C, not A → C: 1N can't land on 2S."),
    _has_magnets,
)

THEMES = {
    theme.key: theme
    for theme in (
        *(WRONG_PEG, LARGEST_TWICE, DETOUR, LEAVE_IT, BURIED, PARKING),
        *(HUB, LONGEST_STAY, ROOM, TWINS_ORDER, TURNING, POLES),
    )
}
