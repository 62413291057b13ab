"""What the benchmarks share: boards, a stopwatch and the form of a result."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from time import perf_counter

from game.core.grid import Grid


@dataclass(frozen=True)
class Result:
    """One comparison: the game's figure, the figure that it is set against, and their target."""

    name: str
    ours: float
    theirs: float
    unit: str
    most: float  # the largest ratio that meets the target

    @property
    def is_met(self) -> bool:
        """Whether the ratio of `ours` to `theirs` is within the target."""
        return self.ours <= self.most * self.theirs

    def __str__(self) -> str:
        figures = f"{self.ours:9.2f} / {self.theirs:8.2f} {self.unit:<2}"
        verdict = "met" if self.is_met else "MISSED"
        ratio = self.ours / self.theirs
        return f"{self.name:<66}{figures} = {ratio:5.2f}  (at most {self.most:.2f}) {verdict}"


def noise(height: int, width: int, land: float) -> Grid:
    """Return a random grid in which a cell is land with probability `land`.

    The same arguments always give the same grid.
    """
    dice = Random(1)
    rows = ("".join("01"[dice.random() < land] for _ in range(width)) for _ in range(height))
    return Grid(tuple(rows))


def chequers(side: int) -> Grid:
    """Return a square checkerboard of land and water. `side` should be even."""
    return Grid(("10" * (side // 2), "01" * (side // 2)) * (side // 2))


def milliseconds(work: Callable[[], object]) -> float:
    """Call `work` once, and return how many milliseconds it took."""
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def race(*works: Callable[[], object], rounds: int = 15) -> list[float]:
    """Call each function `rounds` times, and return the best time of each, in milliseconds.

    The functions take turns, so that a busy spell slows all alike.
    """
    times = [[milliseconds(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def percentile_99(times: list[float]) -> float:
    return sorted(times)[int(len(times) * 0.99)]
