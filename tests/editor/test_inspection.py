from hypothesis import given
from hypothesis import strategies as st

from game.core.grid import Grid
from game.core.level import Fool, Level, Terraform
from game.core.mistakes import MISTAKES
from game.core.rules import Rules
from game.core.solver import solve
from game.editor.state.inspection import Inspector, par_of
from game.kinds.terraform.par import ParSearch

land = st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)))
any_rules = st.builds(Rules, st.booleans(), st.booleans(), st.booleans())


def inspected(level, **how):
    inspector = Inspector()
    while inspector.think(level, **how):
        pass
    return inspector


def finished(picture, **fields):
    level = Level(Grid.parse(picture), **fields)
    return inspected(level).finished(level)


@given(land, any_rules)
def test_the_mistakes_caught_are_those_that_miscount(cells, rules):
    level = Level(Grid.blank(6, 6).painted(cells, land=True), rules=rules)
    answers = {name: each.solve(level.grid, rules).distinct for name, each in MISTAKES.items()}
    right = solve(level.grid, rules).distinct
    assert inspected(level).caught(level) == {k: n for k, n in answers.items() if n != right}


def test_a_trap_is_kept_only_while_it_works():
    assert finished("1101/0001", trap="turned").level.trap == "turned"
    broken = finished("1101/0000", trap="turned")
    assert not broken.level.trap
    assert "Turns" in broken.remarks[0]


def test_a_wrong_par_is_put_right_and_announced():
    done = finished("10110", task=Terraform(1, 7))
    assert done.level.task == Terraform(1, 1)
    assert done.remarks == ("Par is 1 flip, proved.",)


def test_a_target_that_is_met_or_out_of_reach_is_a_fault():
    assert "already has" in finished("101", task=Terraform(1, 1)).fault
    assert "No board" in finished("101", task=Terraform(3, 1)).fault


def test_an_unproved_par_is_never_one_that_was_ruled_out():
    grid, search = Grid.blank(9, 9), ParSearch(None, 2)
    assert [par_of(grid, Terraform(9, n), search).flips for n in (1, 5)] == [3, 5]
    assert "unproved" in par_of(grid, Terraform(9, 1), search).words


def test_nothing_is_finished_on_the_strength_of_an_earlier_board():
    inspector = inspected(Level(Grid.parse("10110"), task=Terraform(1, 1)))
    assert inspector.finished(Level(Grid.parse("10111"), task=Terraform(1, 1))) is None


def test_a_fool_level_leaves_as_open_water():
    done = finished("1101/0001", task=Fool("area"))
    assert done.level.grid == Grid.blank(2, 4)
    assert "left out" in done.remarks[0]
    assert "unbeatable" in finished("0", task=Fool("area")).remarks[0]


def test_a_large_board_is_searched_for_mistakes_only_on_request():
    level = Level(Grid(("1" * 51,) * 51))
    assert inspected(level).caught(level) is None
    assert inspected(level, insist=True).caught(level) == {}
