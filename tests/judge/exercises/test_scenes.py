"""The player's own calls drive what is shown."""

from game.core.grid import Grid
from game.puzzles.exercises import EXERCISES
from tests.judge.exercises.running import BOARD, first_result_of, ours_with

HOOK = Grid.parse("110/010/011")


def showing(step, code=None, own_code=None, board=BOARD):
    """Return how some code for a step, by default ours, is shown on a board."""
    return first_result_of(step, code or EXERCISES[step].answer, own_code, board=board).showing


def test_the_stack_grows_with_each_call_of_fill_and_then_shrinks():
    shown = showing("fill", board=HOOK)
    assert shown.marked == [(0, 0), (0, 1), (1, 1), (2, 1), (2, 2)]
    deepest = max((scene.calls for scene in shown.scenes), key=len)
    assert [call.text for call in deepest] == [f"fill({r}, {c})" for r, c in shown.marked]
    assert shown.scenes[-1].calls == ()
    assert dict(shown.scenes[-1].variables)["seen"] == "{(0,0), (0,1), (1,1), (2,1), (2,2)}"


def test_cells_are_marked_in_the_order_of_the_players_own_neighbours():
    down_first = ours_with("neighbours", "(r, c + 1), (r + 1, c)", "(r + 1, c), (r, c + 1)")
    square = Grid.parse("11/11")
    assert showing("count", board=square).marked[1] == (0, 1)
    assert showing("count", None, {"neighbours": down_first}, square).marked[1] == (1, 0)


def test_only_the_steps_own_lines_are_lit():
    lit = {scene.line for scene in showing("count").scenes}
    assert lit == {None, *range(2, 10)}


def test_keys_land_for_each_island_in_every_step_that_has_them():
    for step in ("key", "distinct", "queue"):
        assert [claim.key for claim in showing(step).claims] == [0, 0, 1, 2]
    assert [claim.key for claim in showing("turns").claims] == [0, 0, 0, 1]


def test_a_queue_and_what_is_printed_can_be_seen():
    code = ours_with("queue", "    while queue:\n", "    while queue:\n        print('at', r)\n")
    scenes = showing("queue", code, board=Grid.parse("11/10")).scenes
    assert "[(0,1), (1,0)]" in [dict(scene.variables).get("queue") for scene in scenes]
    assert "It prints: at 0" in [scene.words for scene in scenes]


def test_a_cell_off_the_board_is_ringed_and_is_at_fault():
    shown = showing("on-board", ours_with("on-board", "0 <= r <", "r <"))
    assert shown.at_fault == {(-1, 0)} == {shown.scenes[0].cell}
