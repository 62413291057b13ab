from collections import deque

from hypothesis import given
from hypothesis import strategies as st

from game.core.grid import Grid
from game.core.jobs import finish
from game.core.rules import Rules
from game.core.search import Act
from game.core.solver import solve
from game.core.trace import Trace
from tests import strategies
from tests.bounded import until

orders = st.permutations("RDLU").map("".join)
algorithms = st.sampled_from(["dfs", "bfs"])


def recursive_order(grid, directions):
    order = []

    def fill(r, c):
        if grid.is_land((r, c)) and (r, c) not in order:
            order.append((r, c))
            for dr, dc in directions:
                fill(r + dr, c + dc)

    for cell in grid.cells():
        fill(*cell)
    return order


def queue_order(grid, directions):
    order = []
    for start in grid.cells():
        queue = deque([start])
        for _ in until(lambda queue=queue: not queue):
            r, c = queue.popleft()
            if grid.is_land((r, c)) and (r, c) not in order:
                order.append((r, c))
                queue.extend((r + dr, c + dc) for dr, dc in directions)
    return order


@given(strategies.grids(), strategies.rules, orders)
def test_each_search_visits_in_its_true_order(grid, rules, order):
    directions = rules.directions(order)
    for algorithm, expected in (("dfs", recursive_order), ("bfs", queue_order)):
        visits = finish(Trace.recorded(grid, directions, algorithm)).visits
        assert [visit.cell for visit in visits] == expected(grid, directions)


def test_the_usual_order_is_right_down_left_up_then_clockwise_corners():
    expected = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1))
    assert Rules(diagonals=True).directions() == expected


@given(strategies.grids(6), strategies.rules, algorithms)
def test_any_moment_matches_a_replay_from_the_start(grid, rules, algorithm):
    trace = finish(Trace.recorded(grid, rules.directions(), algorithm))
    waiting, offsets, peak, start = [], [], 0, None
    for now, (act, cell, _) in enumerate(trace):
        if act in (Act.START, Act.PASS, Act.DONE):
            offsets, start = [], cell
        elif act is Act.MARK:
            waiting.insert(0 if algorithm == "dfs" else len(waiting), cell)
        elif act in (Act.LEAVE, Act.TAKE):
            assert waiting.pop(0) == cell
        elif act is Act.RECORD:
            offsets.append((cell[0] - start[0], cell[1] - start[1]))
        peak = max(peak, len(waiting))
        assert trace.waiting(now, 99) == waiting
        assert trace.offsets(now, 99) == offsets
        assert trace.peak(now) == peak
    filled = [{trace.visits[n].cell for n in fill.visits} for fill in trace.fills]
    assert filled == list(solve(grid, rules).islands)


def test_a_deep_search_needs_no_recursion():
    trace = finish(Trace.recorded(Grid(("1" * 50,) * 50), Rules().directions(), "dfs"))
    assert trace.peak(len(trace) - 1) == 2500
