"""What the benchmarks share: a stopwatch, and the form of a result."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter


@dataclass(frozen=True)
class Result:
    """One comparison: the game's figure, the figure that it is set against, and their target."""

    name: str
    ours: float
    theirs: float
    unit: str
    most: float  # the largest ratio that meets the target

    @property
    def ratio(self) -> float:
        """The game's figure divided by the other."""
        return self.ours / self.theirs

    @property
    def is_met(self) -> bool:
        """Whether the ratio is within the target."""
        return self.ratio <= self.most

    def __str__(self) -> str:
        """Return one line, with the figures, their ratio and whether that meets the target."""
        figures = f"{self.ours:9.2f} / {self.theirs:8.2f} {self.unit:<2} = {self.ratio:5.2f}"
        verdict = "met" if self.is_met else "MISSED"
        return f"{self.name:<66}{figures}  (at most {self.most:.2f}) {verdict}"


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
    """Return the time that only one in a hundred of these exceeds."""
    return sorted(times)[int(len(times) * 0.99)]
