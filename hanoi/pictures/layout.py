"""Where things go on a board of a given size."""

from dataclasses import dataclass
from functools import lru_cache

from hanoi.rules import Rules

MARGIN = 12
_THINNEST_NUMBERED = 16  # thinner discs are numbered alongside
_THINNEST_TICKED = 20


def _is_compact(rules: Rules, discs: int) -> bool:
    """Four pegs need more rows of buttons, so these boards give up height to fit a phone."""
    return rules.pegs == 4 and 5 <= discs <= 8


@dataclass(frozen=True, slots=True)
class Layout:
    rules: Rules
    discs: int
    width: int
    disc_height: int
    headroom: int  # the space above the tallest peg
    floor: int  # the y at which the discs stand
    height: int
    is_goal: bool  # the smaller board that shows the goal, under the game's own

    @staticmethod
    @lru_cache(maxsize=256)
    def of(rules: Rules, discs: int, *, headroom: int = 10, is_goal: bool = False) -> "Layout":
        width = max(600, 120 * rules.pegs)
        if _is_compact(rules, discs):
            disc_height = min(21 if is_goal else 30, 162 // discs)
            peg_tip, base = 4, 44 if is_goal else 46
        else:
            tallest = 200 if discs <= 12 else 320 if discs <= 20 else 400
            # A wider picture is shown smaller, so its discs are drawn taller.
            disc_height = min(28 if is_goal else 36, tallest * width // 600 // discs)
            peg_tip, base = 12, 52
        floor = headroom + max(discs, 2) * disc_height + peg_tip
        has_path_below = rules.restricts_pairs and any(abs(a - b) > 1 for a, b in rules.pairs)
        height = floor + base + (18 if has_path_below and not is_goal else 0)
        return Layout(rules, discs, width, disc_height, headroom, floor, height, is_goal)

    @property
    def column(self) -> int:
        """The width that each peg has."""
        return (self.width - 2 * MARGIN) // self.rules.pegs

    @property
    def numbers_inside(self) -> bool:
        return self.disc_height >= _THINNEST_NUMBERED

    @property
    def has_room_for_ticks(self) -> bool:
        return self.disc_height >= _THINNEST_TICKED

    def peg_x(self, peg: int) -> int:
        return MARGIN + self.column * peg + self.column // 2

    def peg_top(self, peg: int) -> int:
        return self.headroom + (self.discs - self.holds(peg)) * self.disc_height

    def holds(self, peg: int) -> int:
        """How many discs fit on a peg."""
        return self.rules.stacking.height(peg, self.discs)

    def level_y(self, level: int) -> int:
        """The top edge of the disc that has `level` others under it."""
        return self.floor - (level + 1) * self.disc_height

    def disc_width(self, disc: int) -> float:
        if not self.rules.stacking.has_sizes:
            return self.disc_height * 1.3
        sizes = int(self.rules.stacking.faces(self.discs)[0][0].rstrip("abNS"))
        widest = self.column - (10 if self.numbers_inside else 50)
        narrowest = min(widest * 0.4, self.disc_height * 1.6 + 6)
        if not self.rules.stacking.is_classic:
            narrowest = widest * 0.42  # room for a mark beside the number
        share = (disc - 1) / (sizes - 1) if sizes > 1 else 0.6
        return narrowest + (widest - narrowest) * share
