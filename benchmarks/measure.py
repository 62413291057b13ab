"""What the benchmarks share: boards, a stopwatch and the shape of a result."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from time import perf_counter

from game.core.grid import Grid


@dataclass(frozen=True)
class Result:
    name: str
    ours: float
    theirs: float
    unit: str
    most: float  # the largest ratio that meets the target

    @property
    def is_met(self) -> bool:
        return self.ours <= self.most * self.theirs

    def __str__(self) -> str:
        figures = f"{self.ours:9.2f} / {self.theirs:8.2f} {self.unit:<2}"
        verdict = "met" if self.is_met else "MISSED"
        ratio = self.ours / self.theirs
        return f"{self.name:<66}{figures} = {ratio:5.2f}  (at most {self.most:.2f}) {verdict}"


def noise(height: int, width: int, land: float) -> Grid:
    dice = Random(1)
    rows = ("".join("01"[dice.random() < land] for _ in range(width)) for _ in range(height))
    return Grid(tuple(rows))


def chequers(side: int) -> Grid:
    return Grid(("10" * (side // 2), "01" * (side // 2)) * (side // 2))


def milliseconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def race(*works: Callable[[], object], rounds: int = 15) -> list[float]:
    """Each one's best time. They take turns, so that a busy spell slows all alike."""
    times = [[milliseconds(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def percentile_99(times: list[float]) -> float:
    return sorted(times)[int(len(times) * 0.99)]
