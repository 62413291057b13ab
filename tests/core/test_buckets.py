"""The small hash set, against one that really looks through its buckets and its list."""

from hypothesis import given

from game.core.buckets import BUCKETS, filed_by_hash, small_hash
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.rules import SLIDE_ONLY, Rules
from game.core.solver import solve
from tests import oracle
from tests.strategies import grids


def filed(grid, rules=SLIDE_ONLY):
    return finish(filed_by_hash(solve(grid, rules), rules))


def add_counting(keys, key):
    """Add a key to a list unless it is there, and return how many comparisons that took."""
    for compared, other in enumerate(keys, 1):
        if other == key:
            return compared
    keys.append(key)
    return len(keys) - 1


def test_the_hash_adds_the_numbers_without_their_signs():
    assert small_hash(frozenset({(0, 0), (1, -1), (1, 0), (2, -1)})) == 6


@given(grids())
def test_the_counts_are_those_of_a_real_search_of_buckets_and_of_a_list(grid):
    hashed = filed(grid)
    buckets, plain_list, hashes = [[] for _ in range(BUCKETS)], [], set()
    by_set = by_list = 0
    for cells, filing in zip(
        sorted(oracle.islands(grid.rows), key=min), hashed.filings, strict=True
    ):
        top, left = min(cells)
        key = {(r - top, c - left) for r, c in cells}
        number = sum(abs(part) for offset in key for part in offset)
        hashes.add(number)
        by_set += add_counting(buckets[number % BUCKETS], key)
        by_list += add_counting(plain_list, key)
        assert (filing.by_set, filing.by_list, filing.key_count) == (
            by_set,
            by_list,
            len(plain_list),
        )
    assert [[hashed.keys[family] for family in bucket] for bucket in hashed.buckets] == buckets
    assert len(hashed.keys) - len(hashed.lost) == len(hashes)


@given(grids())
def test_twins_share_a_key_when_islands_may_turn(grid):
    rules = Rules(rotations=True, reflections=True)
    assert len(set(filed(grid, rules).keys)) == oracle.distinct(grid.rows, rules)


@given(grids())
def test_a_changed_key_is_never_found(grid):
    hashed = filed(grid)
    assert (hashed.changed is None) == (not hashed.keys)
    if changed := hashed.changed:
        assert changed.key not in hashed.keys
        assert changed.family not in hashed.buckets[small_hash(changed.key) % BUCKETS]


def test_two_cells_are_added_where_one_would_not_change_the_bucket():
    assert filed(Grid.parse("11111")).changed.added == {(1, 4), (2, 4)}
