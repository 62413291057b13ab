"""Graphs, week 3: islands."""
import unittest


def find_islands(grid):
    todo = {complex(c, r) for r, row in enumerate(grid) for c, v in enumerate(row) if v == 1}
    while todo:
        island, frontier = set(), {todo.pop()}
        while frontier:
            island |= frontier
            frontier = {z + 1j**k for z in frontier for k in range(4)} & todo
            todo -= frontier
        yield island


def count_distinct_islands(grid):
    return len({to_origin(island) for island in find_islands(grid)})


def count_islands(grid):
    return sum(1 for _ in find_islands(grid))


def to_origin(island):
    corner = complex(min(z.real for z in island), min(z.imag for z in island))
    return frozenset(z - corner for z in island)


class TestIslands(unittest.TestCase):
    def test_twins(self):
        self.assertEqual(count_islands([[1, 0, 1]]), 2)
        self.assertEqual(count_distinct_islands([[1, 0, 1]]), 1)


unittest.main()
