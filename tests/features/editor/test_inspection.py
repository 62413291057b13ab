"""The editor's slow checks: the mistakes that a board catches, and the review of its task."""

from math import inf

from hypothesis import given
from hypothesis import strategies as st

from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level
from game.core.mistakes import MISTAKES
from game.core.rules import Rules
from game.core.solver import solve
from game.features.editor.state.inspection import Inspector
from game.puzzles.fool.rules import Fool
from game.puzzles.terraform.rules import Terraform
from tests.bounded import until

land = st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)))
any_rules = st.builds(Rules, st.booleans(), st.booleans(), st.booleans())


def inspected(level, **how):
    """Return an inspector that has done all that it will do in the background for a level."""
    inspector = Inspector()
    for _ in until(lambda: not inspector.think(level, inf, **how)):
        pass
    return inspector


def checked(picture, **fields):
    """Return the result of checking a level that has this board and these fields."""
    level = Level(Grid.parse(picture), **fields)
    return finish(Inspector().checked(level))


@given(land, any_rules)
def test_the_mistakes_caught_are_those_that_miscount(cells, rules):
    level = Level(Grid.blank(6, 6).painted(cells, land=True), rules=rules)
    answers = {name: each.solve(level.grid, rules).distinct for name, each in MISTAKES.items()}
    right = solve(level.grid, rules).distinct
    assert inspected(level).caught(level) == {k: n for k, n in answers.items() if n != right}


def test_a_trap_is_kept_only_while_it_works():
    assert checked("1101/0001", trap="turned").level.trap == "turned"
    broken = checked("1101/0000", trap="turned")
    assert not broken.level.trap
    assert "Turns" in broken.remarks[0]


def test_a_wrong_par_is_put_right_and_announced():
    done = checked("10110", task=Terraform(1, 7))
    assert done.level.task == Terraform(1, 1)
    assert done.remarks == ("Par is 1 flip, proved.",)


def test_a_target_that_is_met_or_out_of_reach_is_a_fault():
    assert "already has" in checked("101", task=Terraform(1, 1)).fault
    assert "No board" in checked("101", task=Terraform(3, 1)).fault


def test_nothing_is_checked_on_the_strength_of_an_earlier_board():
    inspector = inspected(Level(Grid.parse("10110"), task=Terraform(1, 1)))
    later = Level(Grid.parse("110111011"), task=Terraform(0, 1))
    assert inspector.review(later) is None
    assert finish(inspector.checked(later)).level.task == Terraform(0, 7)


def test_a_fool_level_leaves_as_open_water():
    done = checked("1101/0001", task=Fool("area"))
    assert done.level.grid == Grid.blank(2, 4)
    assert "left out" in done.remarks[0]
    assert "unbeatable" in checked("0", task=Fool("area")).remarks[0]


def test_a_large_board_is_searched_for_mistakes_only_on_request():
    level = Level(Grid(("1" * 51,) * 51))
    assert inspected(level).caught(level) is None
    assert inspected(level, insist=True).caught(level) == {}
