from itertools import pairwise

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from game.core.jobs import finish
from game.core.level import Level
from game.puzzles.scoring import Record
from game.puzzles.table import editing_of, printing_of
from game.puzzles.trace.rules import Tracing
from game.screens.requests import Edit
from tests import oracle
from tests.player import at, level_of, started
from tests.strategies import grids

LAKE = ".###./##.##/.###./..#.."
ROUND_IT = [(0, 2), (0, 3), (1, 3), (1, 4), (2, 3), (2, 2), (3, 2), (2, 1), (1, 1), (1, 0)]


def click(player, *cells):
    for cell in cells:
        player.click(at(player.screen.board, cell))
    player.wait(1)


@pytest.fixture
def lake(player):
    return player.play(level_of(LAKE, task=Tracing("dfs")))


@given(grids(), st.sampled_from(["dfs", "bfs"]), st.permutations("RDLU").map("".join))
def test_the_textbook_order_is_right_and_every_other_click_has_a_reason(grid, algorithm, order):
    assume(grid.land())
    played = started(Level(grid, task=Tracing(algorithm, order)))
    found = oracle.order_of_fill(set(grid.land()), algorithm, order)[:15]
    for before, cell in pairwise(found):
        assert all(map(played.choose, set(grid.cells()) - {before, cell}))
        assert played.choose(cell) == ""
    assert played.found == found


@pytest.mark.parametrize(
    ("algorithm", "right", "wrong", "why"),
    [
        ("dfs", [], (1, 1), "From (0,0), the search tries right before down."),
        ("dfs", [], (0, 0), "That is water."),
        ("dfs", [], (1, 0), "only at a corner"),
        ("dfs", [], (3, 2), "Too far"),
        ("dfs", ROUND_IT[:1], (0, 1), "(0,0) is already seen"),
        ("dfs", ROUND_IT[:1], (1, 1), "Too soon to back up: (0,1) still has new land"),
        ("dfs", ROUND_IT[:4], (1, 1), "no further than it must, and (1,2) has new land"),
        ("bfs", [(0, 2)], (0, 3), "(0,1) must wait until (0,0) has found"),
    ],
)
def test_a_wrong_click_says_why(player, algorithm, right, wrong, why):
    click(player.play(level_of(LAKE, task=Tracing(algorithm))), *right, wrong)
    assert why in player.text


def test_the_stack_and_the_key_grow_and_backing_up_needs_no_click(lake):
    click(lake, *ROUND_IT[:5])
    assert "0,0 0,1 0,2 1,2 2,2 Key (0,0) (0,1) (0,2) (1,2) (1,3) (2,2)" in lake.text
    assert "(1,3) is a dead end" in lake.text
    with lake.hiding("(2,2)"):
        lake.press("ctrl+z")


@pytest.mark.parametrize(
    ("slips", "score"),
    [
        ([], 100),
        ([(0, 1)], 100),
        ([(1, 1)] * 3, 100),
        ([(1, 1), (3, 2)], 90),
        ([(1, 1), (3, 2), (0, 0)], 80),
    ],
)
def test_one_slip_is_free_and_each_further_one_costs_ten(lake, slips, score):
    click(lake, *slips, *ROUND_IT)
    assert "Traced!" in lake.text
    assert lake.app.services.progress.of(lake.screen.level).best == score


def test_clicking_back_to_back_up_is_no_slip_and_the_rule_stays_on_show(lake):
    click(lake, *ROUND_IT[:4], (1, 3))
    assert "Backing up needs no click" in lake.text
    assert "One slip is free" in lake.text
    assert "Go on from the newest cell." in lake.text


def test_the_pointer_leaves_the_searchs_ring_in_sight(lake):
    click(lake, (0, 2))
    box = lake.screen.board.camera.box_of((0, 2))
    on_the_ring = lake.window.surface.get_at((int(box.centre[0]), int(box.y)))
    assert on_the_ring[:3] == lake.app.frame.theme.cursor


def test_slips_outlast_undo_and_the_game(lake, start):
    click(lake, (0, 2), (1, 1), (3, 2))
    lake.press("ctrl+z")
    assert "2 slips. More can cost stars." in start().play(lake.screen.level).text


def test_without_aids_the_stack_is_hidden_and_fog_hides_the_far_land(player, start):
    with_aids = start().play(level_of(LAKE, task=Tracing("dfs")))
    player.play(level_of(LAKE, task=Tracing("dfs", aids=False, fog=True)))
    assert ["Stack" in each.text for each in (with_aids, player)] == [True, False]

    def is_land(cell):
        box, turf = player.screen.board.camera.box_of(cell), player.app.frame.theme.turf
        colour = player.window.surface.get_at(
            (int(box.x + box.w * 0.75), int(box.y + box.h * 0.75))
        )
        return colour[:3] == pytest.approx(turf, abs=30)  # every other cell is darker

    assert [is_land(cell) for cell in ((0, 2), (0, 3), (3, 2))] == [True, False, False]
    click(player, (3, 2), (0, 2))
    assert is_land((0, 3))
    assert "One slip is free" in player.text


def test_the_scan_finds_the_next_island_even_in_fog(player):
    click(
        player.play(level_of("11001/00001", task=Tracing("bfs", fog=True))), (0, 1), (0, 4), (1, 4)
    )
    assert "Traced!" in player.text


def test_a_large_island_takes_fourteen_clicks_and_check_says_so():
    level = level_of("1" * 40, task=Tracing("dfs"))
    played = started(level)
    for c in range(1, 15):
        played.choose((0, c))
    assert played.outcome.score == 100
    assert "first 14 cells" in finish(editing_of(level).check())[0].message


@pytest.mark.parametrize("picture", ["00", "10"])
def test_a_board_with_nothing_to_find_fails_check_but_can_be_left(player, picture):
    level = level_of(picture, task=Tracing("bfs", fog=True))
    assert finish(editing_of(level).check())[0].is_error
    player.play(level).press("space", "h", "enter", "end", "enter")
    assert player.screen_name == "TitleScreen"


def test_a_saved_count_beyond_the_end_leaves_one_click():
    played = started(level_of("111", task=Tracing("dfs")), Record(work={"clicks": 10**12}))
    assert played.found == [(0, 0), (0, 1)]


def test_hints_mark_this_boards_dead_ends(lake):
    lake.press("h")
    assert lake.screen.hint.cells == {(1, 4), (3, 2)}


def test_show_me_carries_on_from_there_and_caps_a_replay(lake):
    click(lake, *ROUND_IT[:3])
    assert "(no stars)" in lake.text
    lake.press("s", "enter")
    assert "(0,0) (0,1) (0,2) (1,2)" in lake.text
    lake.press("r")
    assert "Seen, so 2 stars" in lake.text


def test_the_editor_sets_the_search_the_order_and_the_aids(player):
    player.open(Edit(level_of(LAKE))).press("4")
    for name in ("Trace", "BFS", "Try up first", "Show the stack or queue", "Fog over the rest"):
        player.click(name)
    assert player.screen.editing.level.task == Tracing("bfs", "URDL", aids=False, fog=True)


def test_the_answer_key_numbers_the_cells_and_the_question_only_the_first():
    question, answer = finish(printing_of(level_of(LAKE, task=Tracing("dfs"))).printed())
    assert question.labels == {(0, 1): "1"}
    assert answer.labels == {cell: str(n) for n, cell in enumerate([(0, 1), *ROUND_IT], 1)}


def test_clicking_blindly_through_leaves_the_order_seen(lake):
    click(lake, (0, 0), (0, 4), (1, 2), (2, 0), (2, 4), *ROUND_IT)
    lake.press("r")
    assert "Seen, so 2 stars" in lake.text


def test_the_whole_key_stays_in_sight(player):
    click(
        player.play(level_of("1" * 15, task=Tracing("bfs", aids=False))),
        *((0, c) for c in range(1, 14)),
    )
    assert " ".join(f"(0,{c})" for c in range(14)) in player.text


def test_dragging_to_look_around_is_no_slip(lake):
    lake.drag(at(lake.screen.board, (3, 2)), at(lake.screen.board, (2, 0)))
    assert "One slip is free" in lake.text


def test_the_answer_keeps_the_order_on_the_board(player):
    player.play(level_of("111/101", task=Tracing("dfs"))).press("s", "enter", "end")
    board = player.screen._animation.board
    numbers = {each.text: each.box.centre for each in player.app.frame.printed}
    for turn, cell in enumerate([(0, 1), (0, 2), (1, 2), (1, 0)], 2):
        assert numbers[str(turn)] == pytest.approx(at(board, cell))
