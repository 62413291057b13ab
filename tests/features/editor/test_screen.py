"""Drawing, and what the editor says about the drawing."""

import pygame
import pytest

from game.core.grid import Grid
from game.core.level import Level
from game.core.rules import Rules
from game.core.solver import solve
from game.files.reader import read_text
from game.puzzles.terraform.rules import Terraform
from game.screens.requests import Edit
from tests.bounded import until
from tests.layout import layout_faults
from tests.player import at, level_of


def edit(player, picture, **fields):
    """Open the editor on a level with this board and these fields, and return the player."""
    return player.open(Edit(level_of(picture, **fields)))


def cell(player, r, c):
    """Return the point in the window at which a cell of the editor's board is drawn."""
    return at(player.screen.editor_board.board, (r, c))


def drawn(player):
    """Return the editor's board as text, such as "10/11"."""
    return str(player.screen.editing.grid)


def test_a_fast_stroke_has_no_gaps_and_is_one_undo(player):
    player.open(Edit())
    player.drag(cell(player, 0, 0), cell(player, 7, 11))
    grid = player.screen.editing.grid
    assert len(solve(grid).islands) == 1
    assert grid.is_land((7, 11))
    player.press("ctrl+z")
    assert not player.screen.editing.grid.land()
    player.press("ctrl+y")
    assert player.screen.editing.grid == grid


def test_a_drag_extends_land_but_a_click_or_the_right_button_sinks_it(player):
    edit(player, "10000")
    player.drag(cell(player, 0, 0), cell(player, 0, 4))
    player.click(cell(player, 0, 1))
    assert drawn(player) == "10111"
    player.drag(cell(player, 0, 3), cell(player, 0, 4), button=3)
    assert drawn(player) == "10100"
    player.click("Erase")
    player.drag(cell(player, 0, 1), cell(player, 0, 0))
    assert drawn(player) == "00100"


def test_a_rectangle_shrinks_with_the_pointer(player):
    edit(player, "000/000/000").click("Rectangle")
    player.drag(cell(player, 0, 0), cell(player, 2, 2), cell(player, 1, 1))
    assert drawn(player) == "110/110/000"


def test_every_tool_works_from_the_keyboard(player):
    edit(player, "0000/0000/0000").press("shift+right", "shift+right")
    assert drawn(player) == "1110/0000/0000"
    player.press("ctrl+z", "space")
    assert drawn(player) == "0010/0000/0000"
    player.press("b", "down", "down", "space", "left", "left", "space")
    assert drawn(player) == "0010/0000/1110"
    player.press("m", "space", "right", "space")
    assert drawn(player) == "0010/0000/0111"
    player.press("e", "space")
    assert drawn(player) == "0010/0000/0011"


def test_an_island_is_moved_copied_mirrored_turned_and_deleted(player):
    edit(player, "010000/011000").click("Move")
    player.drag(cell(player, 1, 2), cell(player, 1, 1))
    assert drawn(player) == "100000/110000"
    for button, after in (
        ("Copy", "100100/110110"),
        ("Mirror", "100010/110110"),
        ("Turn", "100100/110110"),
        ("Delete", "100000/110000"),
    ):
        player.click(button)
        assert drawn(player) == after


def test_undo_in_the_middle_of_a_drag_breaks_nothing(player):
    edit(player, "1000").click("Add a row at the top")
    player.press("m")
    player.down(cell(player, 1, 0))
    player.press("ctrl+z")
    player.move(cell(player, 0, 3))
    player.up()
    assert drawn(player) == "1000"


def test_each_side_grows_and_shrinks(player):
    edit(player, "1")
    assert not player.control("Remove a row at the top").activate
    for name in ("Add a row at the top", "Add a column at the left", "Add a column at the right"):
        player.click(name)
    assert drawn(player) == "000/010"
    player.click("Remove a column at the left")
    player.click("Add a row at the bottom")
    assert drawn(player) == "00/10/00"


def test_a_typed_size_stops_at_the_limit(player):
    edit(player, "1").press("s")
    player.guess(201)
    assert "from 1 to 200" in player.text
    player.press("backspace", "0", "enter")
    assert player.screen.editing.grid.height == 200
    assert not player.control("Add a row at the top").activate
    player.press("enter")
    assert player.screen_name == "GuessScreen"


def test_the_board_menu(player):
    edit(player, "100/110").press("i")
    assert drawn(player) == "011/001"
    player.press("t")
    assert drawn(player) == "11/01"
    player.press("x")
    assert drawn(player) == "00/00"
    player.press("g", "1")
    assert len(solve(player.screen.editing.grid).islands) >= 4
    player.press("l", "enter", "enter", "enter")
    assert player.screen.editing.level == player.app.services.campaign[0].levels[0]


def test_the_answer_is_live_in_a_stroke_and_can_be_hidden(player):
    edit(player, "10000")
    player.down(cell(player, 0, 2))
    assert "1 shape 2 islands" in player.text
    player.move(cell(player, 0, 3))
    with player.hiding("2 shapes"):
        player.up()
        player.press("a")


def test_a_trap_is_picked_from_what_is_caught_and_dropped_aloud(player):
    edit(player, "1101/0001")
    player.wait_for("Catches: turns")
    player.click("Trap")
    player.click("Turns")
    player.press("ctrl+c")
    assert read_text(pygame.scrap.get_text()).content.trap == "turned"
    player.click(cell(player, 1, 3))
    player.wait_for("no longer works")
    player.press("ctrl+c")
    assert "catches nobody" in player.text
    assert not read_text(pygame.scrap.get_text()).content.trap


def test_shortcut_letters_typed_in_a_field_are_only_letters(player):
    edit(player, "10/00").click("title field")
    player.press(*"dixmg1?", "space", "shift+down", "enter")
    assert player.screen.editing.level == level_of("10/00", title="dixmg1? ")
    with player.hiding("dixmg"):
        player.press("ctrl+z")


def test_words_and_rules_reach_the_level(player):
    edit(player, "1").click("Words")
    for name in ("author", "intro", "hint", "takeaway"):
        player.click(f"{name} field")
        player.type(f"島 {name}")
    player.click("Rules")
    player.click("Corners join land")
    texts = {name: f"島 {name}" for name in ("author", "intro", "hint", "takeaway")}
    assert player.screen.editing.level == level_of("1", rules=Rules(diagonals=True), **texts)


def test_terraform_is_played_with_the_par_that_was_worked_out(player):
    edit(player, "100000").press("4")  # of two shapes, at least one needs two cells
    player.click("Terraform")
    player.press("enter")
    player.wait_for("Make exactly 2")
    assert player.screen.level.task == Terraform(2, 2)


def test_the_target_is_stepped(player):
    edit(player, "10110", task=Terraform(2, 1)).press("4")
    player.click("Shapes to make: fewer")
    player.wait_for("Par is 1 flip, proved.")


def test_a_long_search_for_par_leaves_the_window_free(player):
    player.open(Edit(Level(Grid.blank(40, 40), task=Terraform(30, 1))))
    player.is_patient = False
    player.press("ctrl+s")
    player.wait_for("Checking the level")
    player.press("escape", "space")
    assert player.screen.editing.grid.land() == [(0, 0)]


def test_a_target_already_met_is_questioned(player):
    edit(player, "101", task=Terraform(1, 1)).press("ctrl+s")
    player.wait_for("nothing to flip")


def test_a_test_play_returns_to_the_same_state_and_earns_nothing(player):
    edit(player, "100").click(cell(player, 0, 2))
    editor = player.screen
    player.press("enter")
    player.guess(1)
    for _ in until(lambda: player.screen is editor, most=5):
        player.press("escape")
    assert not player.app.services.progress.of(editor.editing.level).stars
    player.press("ctrl+z")
    assert drawn(player) == "100"


def test_an_import_is_previewed_with_its_notes_and_can_be_undone(player):
    edit(player, "1").paste("X..X\nXX.X")
    assert '"X" as land' in player.text
    assert drawn(player) == "1"
    player.press("enter")
    assert drawn(player) == "1001/1101"
    player.press("ctrl+z")
    assert drawn(player) == "1"


@pytest.mark.parametrize("language", ["Python", "Java", "C++"])
def test_the_grid_is_copied_as_code(player, language):
    edit(player, "101/110").click("More")
    player.click(f"row Copy the grid as {language}")
    assert str(read_text(pygame.scrap.get_text()).content.grid) == "101/110"


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)])
@pytest.mark.parametrize("picture", ["0", "1" * 200, "110110101/100010010/000000000/110101110"])
def test_nothing_overflows(start, size, picture):
    player = edit(start(size), picture, task=Terraform(1, 1), trap="row-column-counts")
    for keys in ("1", "2", "3", "4", "1 m space", "s", "escape g", "escape f1", "escape x escape"):
        player.press(*keys.split())
        player.wait(0.3)
        assert layout_faults(player.app.frame) == [], keys


@pytest.mark.parametrize("size", [(1, 1), (2000, 40)])
def test_a_window_shrunk_in_the_middle_of_a_stroke_keeps_it(player, size):
    edit(player, "000").down(cell(player, 0, 0))
    player.resize(size)
    player.paste("101")
    player.press("escape", "s", "escape", "ctrl+z", "ctrl+y")
    assert drawn(player) == "100"


def test_a_kind_with_no_trap_is_not_advised_to_catch_mistakes(player):
    edit(player, "11/00").wait_for("Catches no mistake yet")
    with player.hiding("Catches"):
        player.press("4")
        player.click("Steer")
        player.press("1")
        player.wait_for("too few flags")
