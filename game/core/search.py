"""Depth-first and breadth-first search, told one small step at a time."""

from collections import deque
from collections.abc import Iterator
from enum import IntEnum, auto
from typing import Literal, NamedTuple

from game.core.grid import Cell, Grid
from game.core.rules import Directions

Algorithm = Literal["dfs", "bfs"]
ALGORITHMS: dict[Algorithm, str] = {"dfs": "DFS", "bfs": "BFS"}


class Act(IntEnum):
    """What happens in a step. Each is one line of the code that the classroom shows."""

    BEGIN = auto()  # nothing is seen yet
    PASS = auto()  # the scan passes water, or land that is already seen
    START = auto()  # the scan finds new land
    MARK = auto()  # a cell is marked as seen, and joins the stack or the queue
    TAKE = auto()  # BFS takes the cell at the front of the queue
    RECORD = auto()  # the cell's offset is added to the shape
    OFF_BOARD = auto()  # a neighbour is turned down, for one of three reasons...
    WATER = auto()
    SEEN = auto()
    FIND = auto()  # ...or it is new land
    LEAVE = auto()  # DFS has tried every neighbour, and backtracks
    FILE = auto()  # the finished shape goes into the set
    DONE = auto()


TURNED_DOWN = (Act.OFF_BOARD, Act.WATER, Act.SEEN)


class Step(NamedTuple):
    """One small thing that a search does, and the cell that it does it to."""

    act: Act
    cell: Cell
    source: Cell  # the cell that the search came from; `cell` itself where there is none


def search(grid: Grid, directions: Directions, algorithm: Algorithm) -> Iterator[Step]:
    """Scan the grid row by row, fill each island as it is found, and yield every step.

    The fills use DFS or BFS as `algorithm` says, and try neighbours in the order of `directions`.
    """
    seen: set[Cell] = set()
    cell = (0, 0)
    yield Step(Act.BEGIN, cell, cell)
    for cell in grid.cells():
        if grid.is_land(cell) and cell not in seen:
            yield Step(Act.START, cell, cell)
            yield from FILLS[algorithm](grid, cell, directions, seen)
            yield Step(Act.FILE, cell, cell)
        else:
            yield Step(Act.PASS, cell, cell)
    yield Step(Act.DONE, cell, cell)


def depth_first(grid: Grid, start: Cell, directions: Directions, seen: set[Cell]) -> Iterator[Step]:
    """Yield the steps of a depth-first fill from `start`, adding each cell to `seen`.

    The order is exactly that of recursion. The stack is kept here, with each cell's untried
    directions, because Python's own recursion fails on a solid 32×32 board.
    """
    stack: list[tuple[Cell, Iterator[Cell]]] = []

    def enter(cell: Cell, source: Cell) -> Iterator[Step]:
        """Mark a cell as seen, push it on the stack, and yield its MARK and RECORD steps."""
        seen.add(cell)
        stack.append((cell, iter(directions)))
        yield Step(Act.MARK, cell, source)
        yield Step(Act.RECORD, cell, source)

    yield from enter(start, start)
    while stack:
        cell, untried = stack[-1]
        if direction := next(untried, None):
            step = look(grid, cell, direction, seen)
            yield step
            if step.act is Act.FIND:
                yield from enter(step.cell, cell)
        else:
            stack.pop()
            yield Step(Act.LEAVE, cell, stack[-1][0] if stack else cell)


def breadth_first(
    grid: Grid, start: Cell, directions: Directions, seen: set[Cell]
) -> Iterator[Step]:
    """Yield the steps of a breadth-first fill from `start`, adding each cell to `seen`.

    Cells are marked as they join the queue, so none can join it twice.
    """
    seen.add(start)
    queue = deque([start])
    yield Step(Act.MARK, start, start)
    while queue:
        cell = queue.popleft()
        yield Step(Act.TAKE, cell, cell)
        yield Step(Act.RECORD, cell, cell)
        for direction in directions:
            step = look(grid, cell, direction, seen)
            yield step
            if step.act is Act.FIND:
                seen.add(step.cell)
                queue.append(step.cell)
                yield Step(Act.MARK, step.cell, cell)


FILLS = {"dfs": depth_first, "bfs": breadth_first}


def look(grid: Grid, cell: Cell, direction: Cell, seen: set[Cell]) -> Step:
    """Return the step that says what lies next to a cell in one direction."""
    neighbour = (cell[0] + direction[0], cell[1] + direction[1])
    if neighbour in seen:
        return Step(Act.SEEN, neighbour, cell)
    if grid.is_land(neighbour):
        return Step(Act.FIND, neighbour, cell)
    return Step(Act.WATER if neighbour in grid else Act.OFF_BOARD, neighbour, cell)
