import pytest

from game.puzzles.terraform.rules import Terraform
from tests.play.flipping import best, flip
from tests.player import level_of

# Raising (0,4) makes the speck a twin of the domino.
GAP = "110100/000000/000000"


@pytest.fixture
def terraform(player):
    return player.play(level_of(GAP, task=Terraform(1, 1)))


def test_par_earns_full_marks(terraform):
    assert "Make exactly 1 distinct shape" in terraform.text
    flip(terraform, (0, 4))
    terraform.click("Check my board")
    assert best(terraform) == 100


def test_the_spare_flips_count_down(terraform):
    for cell, words in (((0, 4), "2 spare flips"), ((2, 0), "1 spare flip "), ((2, 1), "No spare")):
        flip(terraform, cell)
        assert words in terraform.text


def test_a_lost_round_says_at_once_that_the_board_is_not_the_players(terraform):
    flip(terraform, (2, 0))
    terraform.press("enter", "enter", "s")
    with terraform.revealing("This is a solution, not your board"):
        terraform.press("enter")


def test_flips_over_par_cost_points_and_run_out(terraform):
    flip(terraform, (0, 4), (2, 0), (2, 1), (2, 4))
    assert "No flips are left" in terraform.text
    terraform.press("enter")
    assert best(terraform) == 60


def test_a_wrong_commit_is_revealed_and_keeps_the_flips(terraform):
    flip(terraform, (2, 2))
    terraform.press("enter")
    assert "Not yet" in terraform.text
    terraform.press("enter")
    assert terraform.screen.flip_board.flips == {(2, 2)}
    terraform.press("ctrl+z", "home", "up", "up", "up", "right", "right", "space", "enter")
    assert best(terraform) == 70


def test_hints_point_at_a_region_then_a_cell_that_wins(terraform):
    terraform.press("h")
    region = terraform.screen.hint.cells
    terraform.press("h")
    (cell,) = terraform.screen.hint.cells
    assert cell in region
    assert len(region) == 9
    flip(terraform, cell)
    terraform.press("enter")
    assert best(terraform) == 80


def test_show_me_shows_a_solution(terraform):
    flip(terraform, (2, 2))
    terraform.press("enter", "enter", "s", "enter")
    assert terraform.screen.truth.distinct == 1
    assert best(terraform) == 15


def test_a_wrong_board_is_charged_once_even_on_another_day(terraform, start):
    flip(terraform, (2, 2))
    terraform.press("enter")
    later = start().play(terraform.screen.level)
    later.press("enter", "enter")
    assert "Playing for 2 stars 2 tries left" in later.text


@pytest.mark.slow
def test_a_hint_is_free_when_the_search_finds_nothing_to_say(player):
    player.play(level_of("1010101010/0101010101", task=Terraform(50, 1))).press("h")
    assert "Playing for 3 stars" in player.text
