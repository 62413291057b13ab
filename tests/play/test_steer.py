import pytest

from game.core.rules import SLIDE_ONLY
from game.features.editor.state.drafts import waiting_drafts
from game.features.library.state.library import Library
from game.puzzles.scoring import Record
from game.puzzles.steer.rules import Steer
from game.screens.requests import Edit
from tests.play.flipping import best, flip
from tests.player import at, level_of, opened, started

BOARD = "###..../##.#.../######./###..##/##...../#####.."
LEVEL = level_of(BOARD, task=Steer("dfs", ((2, 2), (3, 0), (5, 3)), 1))


@pytest.fixture
def steer(player):
    return player.play(LEVEL)


def test_nothing_is_previewed_and_the_verdict_waits_for_the_search(steer):
    before = steer.text
    assert "On the board as given, it finds 1 → 3 → 2" in before
    flip(steer, (3, 1))
    assert steer.text == before
    steer.press("enter")
    assert (best(steer), "Skip to the result" in steer.text) == (100, True)
    with steer.revealing("In order!"):
        steer.wait(11)
    assert "It has found 1 → 2 → 3" in steer.text


@pytest.mark.parametrize(
    ("cell", "verdict", "found"),
    [
        ((0, 2), "Flag 3 came too soon", "found 1 → 3 → 2"),
        ((5, 2), "Flag 3 was never found", "found only 1 → 2"),
    ],
)
def test_a_miss_says_what_happened_and_keeps_the_board(steer, cell, verdict, found):
    flip(steer, cell)
    steer.press("enter", "enter")
    assert verdict in steer.text
    steer.press("enter")
    assert f"On your last run, it {found}" in steer.text
    assert (steer.screen.round.flips.now, steer.screen.round.worth) == ({cell}, 70)


def test_the_third_miss_shows_a_solution(steer):
    for cell in ((0, 2), (1, 3), (3, 6)):
        steer.press("x")
        flip(steer, cell)
        steer.press("enter", "enter", *["enter"] * (cell != (3, 6)))
    assert "This is a solution, not your board" in steer.text
    assert "it found 1 → 3 → 2 With this solution, it finds 1 → 2 → 3" in steer.text


@pytest.mark.parametrize(
    ("cells", "refusal"),
    [
        ([(0, 1)], "The start"),
        ([(0, 0)], "cells before it"),
        ([(1, 0)], "A flag’s cell"),
        ([(0, 2), (1, 1)], "No flips are left"),
    ],
)
def test_what_may_not_be_flipped(player, cells, refusal):
    flip(player.play(level_of("011/111", task=Steer("dfs", ((1, 0), (1, 2)), 1))), *cells)
    assert refusal in player.text
    assert player.screen.round.flips.now == set(cells[:-1])


def test_an_edited_save_cannot_flip_more_than_the_rules_allow():
    played = started(LEVEL, Record(work={"flips": [[0, 0], [2, 2], [3, 1], [4, 1]]}))
    assert played.flips.now == {(3, 1)}


def test_hints_show_the_way_that_goes_wrong_then_a_region_then_the_cell(steer):
    steer.press("h")
    assert "flag 3 too soon" in steer.text
    assert steer.screen.hint.cells >= {(0, 0), (4, 1), (5, 3)}
    steer.press("h", "h")
    assert steer.screen.hint.cells == {(3, 1)}


def test_a_board_with_no_land_can_be_played_and_left(player):
    player.play(level_of("00", task=Steer("bfs", (), 1))).press("space", "h", "enter", "escape")
    assert player.screen_name == "TitleScreen"


def place(player, *cells):
    for cell in cells:
        player.click(at(player.screen.editor_board.board, cell))


def test_the_editor_places_flags_proves_par_and_saves(player, home):
    player.open(Edit(level_of(BOARD, task=Steer("dfs", ((0, 1),), 3)))).press("4", "p")
    place(player, (2, 2), (0, 1), (3, 0), (0, 6), (5, 3))
    assert "A flag stands on land." in player.text
    player.wait_for("Par is 1 flip, the fewest that work, with 2 solutions.")
    player.press("ctrl+s")
    assert opened(Library.listed(home).paths[0])[0] == LEVEL


def test_the_first_flag_that_is_placed_is_flag_1_through_undo_a_draft_and_a_save(player, home):
    player.open(Edit(level_of(BOARD))).press("4")
    player.click("Steer")
    player.click("Place flags")
    place(player, (2, 2), (0, 1))
    player.press("ctrl+z")
    assert player.screen.editing.level.task.flags == ((2, 2),)
    player.press("escape", "k", "e", "enter", "p")  # leave a draft, and take it up again
    place(player, (3, 0), (5, 3))
    player.press("ctrl+s")
    assert opened(Library.listed(home).paths[0])[0] == LEVEL


def test_suggested_flags_make_a_puzzle_and_asking_again_gives_others(player):
    player.open(Edit(level_of(BOARD))).press("4")
    player.click("Steer")
    player.click("Suggest flags")
    first = player.screen.editing.level.task.flags
    player.wait_for("the fewest that work")
    player.click("Suggest flags")
    assert len(first) == 3
    assert player.screen.editing.level.task.flags != first


def test_flags_move_with_the_land_when_the_board_grows_or_is_trimmed(player):
    player.open(Edit(LEVEL)).click("Add a row at the top")
    assert player.screen.editing.level.task.flags == ((3, 2), (4, 0), (6, 3))
    player.press("t")
    assert player.screen.editing.level == LEVEL


def test_a_flag_at_sea_is_questioned_and_neither_it_nor_a_rule_spoils_the_draft(player, home):
    player.open(Edit(LEVEL)).press("3")
    player.click("Corners join land")
    place(player, (3, 0))
    player.press("ctrl+s")
    assert "Flag 2 is not on land" in player.text
    player.press("escape", "escape", "k")
    ((_, draft),) = waiting_drafts(home / "drafts", pytest.fail)
    assert (draft.level.task.flags, draft.level.rules) == (((2, 2), (5, 3)), SLIDE_ONLY)


def test_flags_that_a_pasted_board_has_no_room_for_are_dropped(player):
    player.open(Edit(LEVEL)).paste("111/111/111")
    player.press("enter")
    assert player.screen.editing.level.task.flags == ((2, 2),)
