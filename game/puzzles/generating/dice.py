"""Chance that repeats on every platform, and trying one random board after another."""

import hashlib
import random
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import TypeVar

from game.core.jobs import Steps, portion
from game.core.level import Level

T = TypeVar("T")

HALFWAY = 30  # attempts; nobody knows how many it will take, so progress slows as it goes


class Dice:
    """Python promises to repeat only `Random.random`, so every roll is made from that."""

    def __init__(self, seed: str) -> None:
        digest = hashlib.sha256(seed.encode(errors="replace")).digest()
        self._random = random.Random(int.from_bytes(digest, "big")).random

    def between(self, low: int, high: int) -> int:
        """A whole number, both ends included."""
        return low + int(self._random() * (high - low + 1))

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items must come in a fixed order: sort a set first."""
        return sorted(items, key=lambda _: self._random())


def first_to_pass(attempt: Callable[[], Steps[Level | None]]) -> Steps[Level]:
    shares = (failed / (failed + HALFWAY) for failed in count())
    share = next(shares)
    while not (level := (yield from portion(attempt(), share, share))):
        yield (share := next(shares))
    return level
