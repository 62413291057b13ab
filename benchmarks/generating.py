"""Benchmarks of making a level: each generated kind, against Terraform."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.measure import Result, race
from game.core.jobs import finish
from game.puzzles.generating.generator import TIERS
from game.puzzles.table import GENERATED, generated

YARDSTICK = "terraform"
SEEDS = range(80)


def _make(kind: str, seed: int, difficulty: int) -> None:
    """Generate one level, under the standard rules."""
    finish(generated(kind, seed, difficulty))


def generating() -> Iterator[Result]:
    """Yield each kind's median and longest time to make a level, against Terraform's."""
    for difficulty in TIERS:
        by_seed = [
            race(*(partial(_make, kind, seed, difficulty) for kind in GENERATED), rounds=3)
            for seed in SEEDS
        ]
        times = dict(zip(GENERATED, zip(*by_seed, strict=True), strict=True))
        theirs = times.pop(YARDSTICK)
        for kind, ours in times.items():
            name = f"Generate {kind} at difficulty {difficulty} / Terraform"
            yield Result(f"{name}, median", median(ours), median(theirs), "ms", 2)
            yield Result(f"{name}, slowest", max(ours), max(theirs), "ms", 2)
