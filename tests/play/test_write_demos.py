"""The demos that show a new idea before a step of Write it."""

from string import ascii_uppercase

import pytest

from game.core.grid import Grid
from game.core.rules import SLIDE_ONLY, Rules
from game.core.search import Act, search
from game.core.solver import solve
from game.play.write.demo import demo_of, has_demo
from game.play.write.demo_slides import DEMOS
from game.puzzles.exercises import EXERCISES
from game.puzzles.scoring import Record
from tests.layout import layout_faults


def open_demo(player, step):
    """Open a step's demo over the title, and return the player."""
    return player.open(demo_of(player.app.services, EXERCISES[step]))


def test_only_a_step_with_a_new_idea_has_a_demo():
    having = [name for name, exercise in EXERCISES.items() if has_demo(exercise)]
    assert having == ["fill", "key", "distinct", "queue", "turns"]


@pytest.mark.parametrize("step", DEMOS)
def test_a_demo_is_clicked_through_and_costs_nothing(player, step):
    open_demo(player, step)
    assert 4 <= len(DEMOS[step].slides) <= 8
    for slide in DEMOS[step].slides:
        assert slide.words in player.text
        assert layout_faults(player.app.frame) == []
        player.click("forward")
    services = player.app.services
    assert player.screen_name == "TitleScreen"
    assert all(services.progress.of(it.level) == Record() for it in services.campaign_levels())


def test_a_demo_can_go_back_and_be_skipped(player):
    open_demo(player, "fill").press("left", "enter", "enter")
    with player.hiding("fill(0, 1)"):
        player.click("Back")
    assert "2 of 8" in player.text
    player.click("Skip")
    assert player.screen_name == "TitleScreen"


@pytest.mark.parametrize(("step", "algorithm"), [("fill", "dfs"), ("queue", "bfs")])
def test_a_demo_marks_cells_in_the_order_that_a_real_search_does(step, algorithm):
    last = DEMOS[step].slides[-1]
    grid = Grid.parse(last.board)
    steps = search(grid, SLIDE_ONLY.directions("RDLU"), algorithm)
    marked = [each.cell for each in steps if each.act is Act.MARK]
    assert list(last.marked) == marked[: len(solve(grid).islands[0])]


@pytest.mark.parametrize("step", ["key", "distinct", "turns"])
def test_a_demo_gives_islands_the_letters_that_the_solver_does(step):
    *earlier, last = DEMOS[step].slides
    shown = [(last, EXERCISES[step].rules), *((slide, Rules()) for slide in earlier)]
    for slide, rules in shown:
        families = solve(Grid.parse(slide.board), rules).family_of
        assert "".join(ascii_uppercase[family] for family in families).startswith(slide.keys)
