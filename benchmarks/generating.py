"""Benchmarks of making a level: Clouds, against Terraform."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.measure import Result, race
from game.core.jobs import finish
from game.puzzles.generating.generator import TIERS
from game.puzzles.table import generated

KINDS = ("clouds", "terraform")
SEEDS = range(80)


def _make(kind: str, seed: int, difficulty: int) -> None:
    """Generate one level, under the standard rules."""
    finish(generated(kind, seed, difficulty))


def generating() -> Iterator[Result]:
    """Yield the median and the longest time to make a Clouds level, against Terraform's."""
    for difficulty in TIERS:
        by_seed = [
            race(*(partial(_make, kind, seed, difficulty) for kind in KINDS), rounds=3)
            for seed in SEEDS
        ]
        ours, theirs = zip(*by_seed, strict=True)
        name = f"Generate Clouds at difficulty {difficulty} / Terraform"
        yield Result(f"{name}, median", median(ours), median(theirs), "ms", 2)
        yield Result(f"{name}, slowest", max(ours), max(theirs), "ms", 2)
