"""A figure beside its baseline."""

from typing import NamedTuple


class Comparison(NamedTuple):
    work: str
    figure: float
    baseline: float
    unit: str
    at_most: float | None = None  # the target for figure / baseline

    def __str__(self) -> str:
        ratio = self.figure / self.baseline
        line = (
            f"{self.work:<58} {self.figure:9.3f} {self.unit} against {self.baseline:9.3f}"
            f" {ratio:7.3f}×"
        )
        if self.at_most is None:
            return line
        return f"{line}  {'meets' if ratio <= self.at_most else 'MISSES'} {self.at_most}×"
