"""Benchmarks of counting islands: against other ways to count, and as the board grows."""

import tracemalloc
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import cv2
import numpy
from scipy import ndimage

from benchmarks.boards import checkerboard, noise
from benchmarks.measure import Result, race
from game import Grid, Rules, count_distinct
from game.core.jobs import finish
from game.core.trace import Trace


def textbook(grid: list[list[int]]) -> int:
    """Return the number of distinct islands, by a textbook breadth-first search."""
    height, width = len(grid), len(grid[0])
    seen, shapes = set(), set()
    for top in range(height):
        for left in range(width):
            if grid[top][left] and (top, left) not in seen:
                seen.add((top, left))
                queue, shape = deque([(top, left)]), []
                while queue:
                    r, c = queue.popleft()
                    shape.append((r - top, c - left))
                    for y, x in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)):
                        if 0 <= y < height and 0 <= x < width and grid[y][x] and (y, x) not in seen:
                            seen.add((y, x))
                            queue.append((y, x))
                shapes.add(tuple(shape))
    return len(shapes)


def with_scipy(image: Any) -> int:
    """Return the number of distinct islands in a NumPy array, by SciPy's labelling."""
    labels, _ = ndimage.label(image)
    masks = (labels[box] == n for n, box in enumerate(ndimage.find_objects(labels), 1))
    return len({(mask.shape, mask.tobytes()) for mask in masks})


def with_opencv(image: Any) -> int:
    """Return the number of distinct islands in a NumPy array, by OpenCV's labelling."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(image, connectivity=4)
    boxes = enumerate(stats[1:].tolist(), 1)
    masks = (labels[y : y + h, x : x + w] == n for n, (x, y, w, h, _) in boxes)
    return len({(mask.shape, mask.tobytes()) for mask in masks})


def counting() -> Iterator[Result]:
    """Yield the time of `count_distinct` against the textbook search, on several boards.

    On the boards with 20% and 45% land, it is also set against the quicker of SciPy and OpenCV.
    """
    cv2.setNumThreads(1)  # its workers spin after a call, which slows whoever is timed next
    for side in (50, 200):
        boards = {f"{share}% land": noise(side, side, share / 100) for share in (20, 45, 60)}
        boards |= {"checkerboard": checkerboard(side), "solid": noise(side, side, 1)}
        for name, grid in boards.items():
            lists = [[int(cell) for cell in row] for row in grid.rows]
            image = numpy.array(lists, numpy.uint8)
            works = (
                partial(count_distinct, grid),
                partial(textbook, lists),
                partial(with_scipy, image),
                partial(with_opencv, image),
            )
            if len({work() for work in works}) != 1:
                raise AssertionError(f"the counters disagree on {name}")
            ours, plain, *libraries = race(*works, rounds=3000 // side)
            yield Result(f"Count {side}x{side} {name} / textbook BFS", ours, plain, "ms", 1 / 1.5)
            if name in ("20% land", "45% land"):
                label = f"Count {side}x{side} {name} / SciPy or OpenCV"
                yield Result(label, ours, min(libraries), "ms", 1)


def growth() -> Iterator[Result]:
    """Yield how the time and memory to count, and to trace, grow with ten times the cells."""
    small, large = noise(50, 80, 0.45), noise(200, 200, 0.45)
    works: dict[str, Callable[[Grid], object]] = {
        "count": count_distinct,
        "trace": lambda grid: finish(Trace.recorded(grid, Rules().directions(), "dfs")),
    }
    for name, work in works.items():
        longer, shorter = race(partial(work, large), partial(work, small), rounds=9)
        yield Result(f"Time to {name}, ten times the cells", longer, shorter, "ms", 13)
        more, less = (_peak_megabytes(partial(work, grid)) for grid in (large, small))
        yield Result(f"Memory to {name}, ten times the cells", more, less, "MB", 13)


def _peak_megabytes(work: Callable[[], object]) -> float:
    """Call `work`, and return the most memory that its allocations held at once, in megabytes."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
