"""A player's rating: Weng and Lin's Bradley-Terry model, from openskill, on the chess scale."""

from typing import NamedTuple

from openskill.models import BradleyTerryFull

# With this beta, 400 points are odds of ten to one, as in chess.
_MODEL = BradleyTerryFull(mu=1000, sigma=350, beta=123, tau=15, limit_sigma=True)
_PUZZLE_DEVIATION = 50
_SETTLED_DEVIATION = 160  # about 15 puzzles
_FLOOR = 100


class Rating(NamedTuple):
    value: float = _MODEL.mu
    deviation: float = _MODEL.sigma  # how unsure the value is. It shrinks with each puzzle

    @property
    def points(self) -> int:
        return round(self.value)

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _SETTLED_DEVIATION

    def puzzles_until_settled(self, difficulty: int) -> int:
        """How many more puzzles this hard it would take, if the rating stayed near its value."""
        rating, puzzles = self, 0
        while rating.is_provisional:
            rating = self._replace(deviation=rating.after(difficulty, won=True).deviation)
            puzzles += 1
        return puzzles

    def after(self, difficulty: int, *, won: bool) -> "Rating":
        sides = [[_MODEL.rating(*self)], [_MODEL.rating(difficulty, _PUZZLE_DEVIATION)]]
        [[player], _] = _MODEL.rate(sides, ranks=[0, 1] if won else [1, 0])
        return Rating(max(_FLOOR, player.mu), player.sigma)
