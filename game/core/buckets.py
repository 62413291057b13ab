"""A hash set that is small enough to work by hand, for showing a class how a real one works.

A key becomes a number, the number picks a bucket, and the key is compared only with the keys in
that bucket. A real set has a hash that mixes far better, and adds buckets as it fills.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.core.grid import Cells
from game.core.jobs import Steps
from game.core.pictures import standard_shape
from game.core.rules import Rules
from game.core.shapes import Shape
from game.core.solver import Solution

BUCKETS = 5  # a key goes in the bucket numbered `hash % BUCKETS`
ISLANDS_BETWEEN_PAUSES = 100


def small_hash(key: Shape) -> int:
    """Return the sum of all the numbers in a key, leaving out any minus signs."""
    return sum(abs(r) + abs(c) for r, c in key)


class Filing(NamedTuple):
    """What happens when one island's key is put into the set."""

    family: int  # the island's family, which is also its key's index in `HashSet.keys`
    is_new: bool
    compared: int  # how many keys in its bucket it is compared with
    key_count: int  # how many keys the set holds afterwards
    # The comparisons so far, this island's included: in the set, and in a list of the same keys.
    by_set: int
    by_list: int


class ChangedKey(NamedTuple):
    """A key that has been given more cells after it was filed, and so is in the wrong bucket."""

    family: int
    added: Cells
    key: Shape  # with the added cells
    hash: int  # of the key with the added cells


@dataclass(frozen=True)
class HashSet:
    """The set that a board's islands make, and how each of them went into it."""

    keys: Sequence[Shape]  # one for each family
    hashes: Sequence[int]  # of those keys
    buckets: Sequence[Sequence[int]]  # the families in each, in the order that they were filed
    filings: Sequence[Filing]  # one for each island
    # The families that a set of hashes alone would lose, each with the earlier one of that hash.
    lost: Mapping[int, int]
    changed: ChangedKey | None  # an example of a changed key; None if the set is empty

    @property
    def same_hash(self) -> tuple[int, ...]:
        """The first two families whose keys have the same hash, or none if no two have."""
        return next(((first, second) for second, first in self.lost.items()), ())


def filed_by_hash(solution: Solution, rules: Rules) -> Steps[HashSet]:
    """Return the set that results from putting in the key of each island of a solved board."""
    keys: list[Shape] = []
    hashes: list[int] = []
    buckets: list[list[int]] = [[] for _ in range(BUCKETS)]
    places: list[int] = []  # of each family in its bucket
    first_with_hash: dict[int, int] = {}
    lost = {}
    filings = []
    by_set = by_list = 0
    for island, family in enumerate(solution.family_of):
        is_new = family == len(keys)
        if is_new:
            keys.append(standard_shape(solution.islands[island], rules))
            hashes.append(small_hash(keys[family]))
            bucket = buckets[hashes[family] % BUCKETS]
            places.append(len(bucket))
            bucket.append(family)
            if (first := first_with_hash.setdefault(hashes[family], family)) != family:
                lost[family] = first
        # A key is compared with all those before its place, and a twin's also with its equal.
        compared = places[family] + (not is_new)
        by_set += compared
        by_list += family + (not is_new)
        filings.append(Filing(family, is_new, compared, len(keys), by_set, by_list))
        if is_new or island % ISLANDS_BETWEEN_PAUSES == 0:
            yield island / len(solution.family_of)
    changed = yield from _changed_key(keys)
    return HashSet(keys, hashes, buckets, filings, lost, changed)


def _changed_key(keys: Sequence[Shape]) -> Steps[ChangedKey | None]:
    """Return one of the keys, with land added so that it has a new bucket and equals no other."""
    filed = set(keys)
    for family, key in enumerate(keys):
        r, c = max(key)
        added = frozenset({(r + 1, c)})
        if small_hash(added) % BUCKETS == 0:  # one cell would leave it in the same bucket
            added |= {(r + 2, c)}
        if key | added not in filed:
            return ChangedKey(family, added, key | added, small_hash(key | added))
        yield 1
    return None
