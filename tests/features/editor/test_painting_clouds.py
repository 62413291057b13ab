"""Making a Clouds level in the editor."""

from game.puzzles.clouds.rules import Clouds
from tests.features.editor.test_screen import cell, drawn, edit
from tests.layout import layout_faults


def edit_clouds(player, picture, *cells):
    """Open the editor on a board with clouds on these cells, and return the player."""
    return edit(player, picture, task=Clouds("dfs", cells))


def clouds(player):
    """Return the cells that the editor's level hides."""
    return player.screen.editing.level.task.hidden


def test_a_drag_paints_clouds_and_a_click_or_the_right_button_clears_them(player):
    edit_clouds(player, "1111/0000").press("p")
    player.drag(cell(player, 0, 1), cell(player, 0, 4))
    assert clouds(player) == {(0, 1), (0, 2), (0, 3)}
    player.click(cell(player, 0, 1))
    assert clouds(player) == {(0, 2), (0, 3)}
    player.drag(cell(player, 1, 3), cell(player, 0, 3), button=3)
    assert (clouds(player), drawn(player)) == ({(0, 2)}, "1111/0000")
    player.press("ctrl+z", "ctrl+z", "ctrl+z")
    assert not clouds(player)


def test_the_keyboard_paints_clouds(player):
    edit_clouds(player, "1111/0000").press("p", "space", "space", "right", "space")
    assert clouds(player) == {(0, 1)}
    player.press("shift+right", "shift+down")
    assert (clouds(player), drawn(player)) == ({(0, 1), (0, 2), (1, 2)}, "1111/0000")


def test_it_says_whether_the_filling_is_unique_and_marks_a_second(player):
    edit_clouds(player, "11/00", (0, 1)).press("4", "p")
    player.wait_for("Only one filling fits.")
    player.click(cell(player, 1, 0))
    player.wait_for("A second filling fits")
    editor = player.screen
    assert editor.inspector.review(editor.editing.level).flips == {(0, 1), (1, 0)}
    assert layout_faults(player.app.frame) == []
    with player.revealing("This is no puzzle yet"):
        player.press("ctrl+s")
    assert "land at each + on the board" in editor.dialog.text


def test_a_level_has_no_clouds_until_some_are_suggested_and_can_then_be_test_played(player):
    edit(player, "01000/11110/01100/00100").press("4")
    player.click("Clouds")
    assert not clouds(player)
    player.click("BFS")
    player.click("Suggest clouds")
    player.wait_for("Only one filling fits.")
    with player.hiding("Only one filling fits."):
        player.click("Test-play")
    assert player.screen_name == "CloudsScreen"
    assert player.screen.level.task.algorithm == "bfs"


def test_clouds_stay_on_their_cells_when_the_board_is_resized_or_trimmed(player):
    edit_clouds(player, "110/000", (0, 1), (0, 2)).click("Add a row at the top")
    assert clouds(player) == {(1, 1), (1, 2)}
    player.press("t")
    assert (clouds(player), drawn(player)) == ({(0, 1), (0, 2)}, "110")
    player.click("Remove a column at the right")
    assert clouds(player) == {(0, 1)}


def test_an_island_takes_its_own_cloud_when_it_is_moved_mirrored_or_deleted(player):
    edit_clouds(player, "011000/000000/000001", (0, 2), (0, 3), (2, 5)).press("m")
    player.drag(cell(player, 0, 1), cell(player, 1, 1))
    assert clouds(player) == {(1, 2), (1, 3), (2, 5)}
    player.press("f")
    assert clouds(player) == {(1, 0), (1, 1), (2, 5)}
    player.press("delete")
    assert clouds(player) == {(2, 5)}
    player.press("ctrl+z", "ctrl+z", "ctrl+z")
    assert clouds(player) == {(0, 2), (0, 3), (2, 5)}


def test_a_copy_has_its_own_cloud_and_a_shared_cloud_stays(player):
    edit_clouds(player, "11000", (0, 1)).press("c")
    assert (drawn(player), clouds(player)) == ("11011", {(0, 1), (0, 4)})
    edit_clouds(player, "101/000", (0, 0), (0, 1), (0, 2)).press("m", "space", "down")
    assert (drawn(player), clouds(player)) == ("001/100", {(0, 0), (0, 1), (0, 2)})
