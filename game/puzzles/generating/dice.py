"""Random choices that are the same on every platform, and trying boards until one passes."""

import hashlib
import random
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from game.core.jobs import Steps, scale_progress
from game.core.level import Level

T = TypeVar("T")

# Nobody knows how many attempts a level will take, so its progress bar slows as it goes.
ATTEMPTS_TO_HALFWAY = 30


class Dice:
    """A source of random choices that are fixed by a seed.

    Python promises to repeat only `Random.random` in every version, so each roll is made from that.
    """

    def __init__(self, seed: str) -> None:
        """Seed the dice from some text. The same text gives the same rolls on any machine."""
        digest = hashlib.sha256(seed.encode(errors="replace")).digest()
        self._random = random.Random(int.from_bytes(digest, "big")).random

    def between(self, low: int, high: int) -> int:
        """Return a random whole number from `low` to `high`, both included."""
        return low + int(self._random() * (high - low + 1))

    def chance(self, probability: float) -> bool:
        """Return True with the given probability, from 0 to 1."""
        return self._random() < probability

    def pick(self, options: Sequence[T]) -> T:
        """Return one of the options at random."""
        return options[self.between(0, len(options) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Return the items in a random order. They must come in a fixed one: sort a set first."""
        return sorted(items, key=lambda _: self._random())


def first_to_pass(attempt: Callable[[], Steps[Level | None]]) -> Steps[Level]:
    """Run `attempt` again and again until it gives a level, and return that level."""
    failures = 0
    share = 0.0
    while True:
        level = yield from scale_progress(attempt(), share, share)
        if level:
            return level
        failures += 1
        share = failures / (failures + ATTEMPTS_TO_HALFWAY)
        yield share
