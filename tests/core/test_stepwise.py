"""The solvers that pause, against the plain ones and the oracle."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core import mistakes
from game.core.grid import Grid, moved
from game.core.jobs import finish
from game.core.mistakes import MISTAKES, KeyInput
from game.core.pictures import pose_between, rows_of, standard_shape
from game.core.rules import Rules
from game.core.shapes import canonical, picture_of, posed, shape_of
from game.core.solver import find_islands, group, solve
from game.core.stepwise import solve_in_steps
from tests import oracle, strategies


@given(strategies.grids(), strategies.rules)
def test_solving_in_steps_agrees_with_the_solver_and_the_oracle(grid, rules):
    found = finish(solve_in_steps(grid, rules))
    assert found == solve(grid, rules)
    assert list(found.family_of) == oracle.families(grid.rows, rules)


@given(strategies.grids(), strategies.rules, st.data())
def test_pictures_pose_an_island_as_its_cells_do(grid, rules, data):
    for island in find_islands(grid, rules):
        assert rows_of(island) == picture_of(island).rows
        assert standard_shape(island, rules) == canonical(island, rules)
        twin = posed(island, data.draw(st.sampled_from(rules.poses())))
        assert posed(island, pose_between(island, twin, rules)) == shape_of(twin)


@pytest.mark.parametrize("mistake", MISTAKES.values(), ids=MISTAKES)
@given(grid=strategies.grids(7), rules=strategies.rules, vast=st.sampled_from([3, 1000]))
def test_a_mistaken_solver_groups_by_its_key_whatever_shortcuts_it_takes(
    mistake, grid, rules, vast
):
    believed = replace(rules, **mistake.switches)
    islands = find_islands(grid, believed)
    laid = (moved(canonical(each, believed), min(each)) for each in islands)
    keys = (mistake.key(KeyInput(each, grid.width, believed.directions())) for each in laid)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mistakes, "CELLS_A_STEP", vast)
        assert mistake.solve(grid, rules) == group(islands, keys)


@pytest.mark.parametrize("rows", [["1" * 200] * 200, ["10" * 100, "01" * 100] * 100])
def test_the_largest_boards_pause_often_and_progress_only_rises(rows):
    shares = list(solve_in_steps(Grid(rows), Rules(rotations=True)))
    assert len(shares) >= 40
    assert shares == sorted(shares)
