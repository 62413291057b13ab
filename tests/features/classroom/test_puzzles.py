"""Any puzzle can be played on the projector, and a clicker walks through its solution."""

from dataclasses import replace

import pytest

from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Guess, Level, Pack, Stage
from game.files.campaign import read_campaign
from game.puzzles.attempt import Attempt, Miss
from game.puzzles.steer.rules import numbers_in
from game.puzzles.table import playing_of
from game.puzzles.terraform.rules import Terraform
from game.screens.requests import Teach
from tests.bounded import until
from tests.features.classroom.teaching import add_stop, click, saved
from tests.features.homework.classes import code, receive
from tests.layout import layout_faults
from tests.play.pencilling import LOW_CLOUD
from tests.play.writing import open_step, write
from tests.player import at, level_of, started

PUZZLES = {
    level.title: level
    for chapter in read_campaign()[0]
    for level in chapter.levels
    if level.names_a_task
}
STEER, TRACE = PUZZLES["Wrong way round"], PUZZLES["First steps"]
BUILD, WRITE = PUZZLES["Write it down"], PUZZLES["On the board"]
FOOL = PUZZLES["Fool the Weigher"]
# Raising the last cell of the top row makes twins, and so does sinking either of the first two.
TERRAFORM = level_of("11010/00000", title="Pair", task=Terraform(1, 1))


def project(player, content):
    """Open a level or a pack in the classroom, and return the walkthrough of its first puzzle."""
    return player.open_unwarned(Teach(content)).screen.room.puzzle


def click_cell(player, cell):
    """Click a cell of the projected board."""
    player.click(at(player.screen.puzzle_stage.view.board, cell))


def walk_to_the_end(player):
    """Press PgDn until the stop is over."""
    for _ in until(lambda: player.screen.room.is_stop_over):
        click(player)


def is_accepted(level, moves):
    """Return whether a new round of a level, as a player has it, is won by these moves."""
    played = started(level)
    match level.task.kind:
        case "write":
            return f"{moves}\n" == played.exercise.answer
        case "trace":
            for visit in played.route[1 : moves + 1]:
                played.choose(visit.cell)
        case "clouds":
            played.marks.push(moves)
            finish(played.commit())
            return played.is_clear
        case _:
            played.history.push(moves)
            finish(played.commit())
    return bool(played.outcome and played.outcome.solved)


@pytest.mark.slow
@pytest.mark.parametrize("title", PUZZLES)
def test_the_clicker_ends_in_a_solution_that_the_round_accepts_and_every_step_is_large(
    title, player
):
    level = PUZZLES[title]
    walk = project(player, level)
    assert not is_accepted(level, walk.scene.moves)
    for _ in until(lambda: walk.is_over):
        player.press("pagedown")
        assert walk.scene.words
        assert layout_faults(player.app.frame) == []
        sentences = (it for it in player.app.frame.printed if len(it.text.split()) > 5)
        assert [it.text for it in sentences if it.box.h < 20] == []
    assert is_accepted(level, walk.scene.moves)
    assert walk.scene.words == level.takeaway


@pytest.mark.slow
def test_one_button_goes_over_a_whole_pack_and_changes_nothing_of_the_teachers(player, home):
    levels = (TERRAFORM, level_of("101"), STEER, FOOL, TRACE, LOW_CLOUD, BUILD, WRITE)
    project(player, Pack(levels, "Week 5"))
    room, views = player.screen.room, {}
    files = {path: path.read_bytes() for path in home.rglob("*.json")}
    for _ in until(lambda: room.is_over):
        views[room.lesson.index] = room.stage.view
        click(player)
    assert list(views.values()) == ["puzzle", "board", *["puzzle"] * 6]
    player.press("escape", "enter")
    assert {path: path.read_bytes() for path in home.rglob("*.json")} == files


def test_back_takes_one_step_and_then_opens_the_last_puzzle_at_its_end(player):
    project(player, Pack((TERRAFORM, TRACE)))
    room = player.screen.room
    player.press("]", "pagedown", "pagedown", "pageup")
    assert "Found: 1 of" in player.text
    player.press("pageup", "pageup")
    assert (room.lesson.index, room.puzzle.is_over) == (0, True)


def test_a_class_may_miss_for_ever_and_then_win_in_its_own_way(player):
    walk = project(player, TERRAFORM)
    assert "Make exactly 1 distinct shape." in player.text
    for column in range(5):
        click_cell(player, (1, column))
        player.press("enter")
        assert "but the target is 1" in player.text
        player.press("x")
    click_cell(player, (0, 4))
    player.press("pagedown")
    assert "Yes!" in player.text
    assert walk.scene.moves == {(0, 4)}


def test_the_solution_is_found_while_the_class_thinks_and_nothing_shows(player):
    walk = project(player, STEER)
    words = player.text
    for _ in until(lambda: walk.round.hint_search.is_done):
        player.send()
    assert (walk.is_at_start, player.text) == (True, words)


def test_the_solution_takes_back_a_wrong_flip(player):
    walk = project(player, STEER)
    solution = finish(walk.round.find_solution())
    wrong = max(cell for cell in STEER.grid.cells() if walk.round.allows({cell} - solution))
    click_cell(player, wrong)
    player.press("enter")
    assert "No." in player.text
    with player.revealing("put them back"):
        player.press("pagedown")
    walk_to_the_end(player)
    assert walk.scene.moves == solution


@pytest.mark.parametrize("level", [TERRAFORM, STEER, FOOL, LOW_CLOUD], ids=lambda it: it.task.kind)
def test_the_class_can_call_out_a_cell_by_its_row_and_column(level, player):
    project(player, level)
    x, y = at(player.screen.puzzle_stage.view.board, (0, 0))
    zeros = [it.box.centre for it in player.app.frame.printed if it.text == "0"]
    assert any(abs(left - x) < 2 and top < y for left, top in zeros)
    assert any(abs(top - y) < 2 and left < x for left, top in zeros)


def test_a_flag_does_not_hide_when_its_cell_was_found(player):
    walk = project(player, STEER)
    player.press("enter")
    player.wait(2)
    camera, numbers = (
        player.screen.puzzle_stage.view.board.camera,
        numbers_in(walk.scene.evidence.trace),
    )
    for flag in STEER.task.flags:
        written = [
            it.text for it in player.app.frame.printed if camera.cell_at(it.box.centre) == flag
        ]
        assert written == [str(numbers[flag])]


@pytest.mark.parametrize(
    "level", [TERRAFORM, STEER, FOOL, TRACE, LOW_CLOUD, BUILD, WRITE], ids=lambda it: it.task.kind
)
def test_a_puzzle_fits_over_a_question_in_the_largest_type(level, player):
    project(player, replace(level, stage=Stage(view="puzzle", notes="Ask: What next?")))
    player.press("t", "t", "enter")
    assert layout_faults(player.app.frame) == []
    with player.revealing("What next?"):
        player.press("q")
    assert layout_faults(player.app.frame) == []


def test_the_header_has_only_buttons_that_do_something(player):
    project(player, Pack((TERRAFORM, TRACE)))
    assert "1. Pair" in player.text
    with player.revealing("Ask"):
        player.click("Watch the search")
    with player.revealing("Check the answer"):
        player.click("The puzzle")


def test_a_flag_cannot_be_flipped(player):
    walk = project(player, STEER)
    click_cell(player, STEER.task.flags[0])
    assert "cannot be flipped" in player.text
    assert walk.is_at_start


def test_the_class_draws_islands_that_fool_the_bot(player):
    project(player, FOOL)
    board = player.screen.puzzle_stage.view.board
    player.drag(at(board, (0, 0)), at(board, (0, 1)))
    player.press("enter")
    assert "which is right" in player.text
    player.drag(at(board, (2, 3)), at(board, (3, 3)))
    player.press("enter")
    assert "The bot counts 1 shape, not 2." in player.text


def test_the_class_traces_the_search(player):
    first, second, third = (visit.cell for visit in project(player, TRACE).round.route[:3])
    click_cell(player, second)
    assert "Yes!" in player.text
    click_cell(player, first)
    assert "no cell is found twice" in player.text
    player.press("pagedown")
    assert player.screen.room.puzzle.round.found == [first, second, third]


def test_the_class_pencils_in_the_clouds_and_counts(player):
    played = project(player, LOW_CLOUD).round
    player.press("enter")
    assert "No." in player.text
    for cell in played.true_filling:
        click_cell(player, cell)
    player.press("enter")
    player.guess(99)
    assert "It is not 99." in player.text
    player.guess(played.truth.distinct)
    assert "Yes!" in player.text


def test_a_clickers_full_stop_blanks_the_screen_and_pencils_nothing(player):
    walk = project(player, LOW_CLOUD)
    player.press(".")
    assert player.app.frame.is_blank
    player.press(".", "f5", "escape")
    assert walk.is_at_start


@pytest.mark.slow
def test_the_class_builds_a_key(player):
    project(player, BUILD)
    player.click("its row")
    player.press("enter")
    assert "One shape, in two places." in player.text
    player.press("1", "3", "4", "enter")
    assert "The two offsets say exactly where each cell lies." in player.text


@pytest.mark.slow
def test_the_class_writes_code_that_is_run_and_the_teachers_own_stays_apart(player):
    open_step(player, "on-board")
    write(player, "def on_board(grid, r, c):\n    return 'my_own'")
    walk = project(player, WRITE)
    assert walk.scene.moves == WRITE.task.exercise.starter
    player.click("code")
    player.type("return True")
    player.press("ctrl+enter")
    assert walk.scene.is_right is False
    player.type(" and 0 <= r < len(grid) and 0 <= c < len(grid[0])")
    player.press("ctrl+enter")
    assert walk.scene.is_right
    player.press("pagedown")
    assert walk.is_over
    player.click("back")
    assert player.screen.code.text.endswith("'my_own'")


def test_the_search_is_one_key_away_on_the_classs_board_and_the_moves_are_kept(player):
    walk = project(player, TERRAFORM)
    room = player.screen.room
    click_cell(player, (1, 0))
    player.press("g")
    assert (room.puzzle, str(room.level.grid)) == (None, str(Grid.parse("11010/10000")))
    player.press("u")
    player.click("Puzzle")
    assert (room.puzzle, room.level.grid, walk.scene.moves) == (walk, TERRAFORM.grid, {(1, 0)})


def test_only_a_level_with_a_task_is_offered_as_a_puzzle(player):
    project(player, level_of("101", stage=Stage(view="puzzle")))
    assert player.screen.room.presenter.is_asking
    player.press("u")
    assert {"Ask", "Puzzle"} & {it.name for it in player.app.frame.controls} == {"Ask"}


def test_a_pasted_puzzle_opens_as_one_and_a_pasted_grid_as_a_question(player):
    project(player, STEER)
    room = player.screen.room
    player.paste("101\n000")
    player.press("enter")
    assert (room.stage.view, room.level.task) == ("board", Guess())
    player.paste('{"grid": ["11010"], "task": {"kind": "terraform", "target": 1, "flips": 1}}')
    player.press("enter")
    assert room.puzzle.level.task == TERRAFORM.task


def test_a_saved_puzzle_keeps_its_task_caption_and_notes(player, home):
    stage = Stage(view="puzzle", caption="Look.", notes="Ask: Which cell?")
    project(player, replace(TERRAFORM, stage=stage))
    with player.revealing("Which cell?"):
        player.press("q")
    player.press("pagedown")
    click_cell(player, (1, 0))
    add_stop(player, "")
    (lesson,) = saved(home).values()
    stop = lesson.levels[1]
    assert (stop.grid, stop.task) == (TERRAFORM.grid, TERRAFORM.task)
    assert replace(stop.stage, language="") == stage


@pytest.mark.parametrize("keys", [("space", "g"), ("g", "k", "tab", "tab", "enter")])
def test_a_stop_that_would_lose_its_task_says_so(keys, player):
    project(player, TERRAFORM)
    player.press(*keys, "ctrl+s")
    assert "saved without its task" in player.text


def test_a_guess_among_puzzles_is_still_a_question_in_the_saved_lesson(player, home):
    project(player, Pack((level_of("1", title="One"), level_of("101")), "Week 5"))
    add_stop(player, "Look.")
    (lesson,) = saved(home).values()
    assert [level.stage.view for level in lesson.levels] == ["board"] * 3


@pytest.mark.parametrize(
    ("level", "miss", "why"),
    [
        (TERRAFORM, Miss("flip (1,0)", "wrong-count"), "2 shapes, but the target is 1"),
        (STEER, Miss("flip (3,5)", "flag-order"), "handed in"),
        (FOOL, Miss("flip (0,0) (2,2)", "not-fooled"), "which is right"),
        (TRACE, Miss("(2,3) at click 2", "leap"), "one answer was the cell with a cross"),
        (BUILD, Miss("row + list", "key-splits"), "One shape, in two places."),
    ],
)
def test_a_mistake_is_taught_with_the_wrong_answer_first(level, miss, why, player):
    pack = Pack((level,), "Week 5", id="week-5")
    receive(player, pack).paste(code("Ada", Attempt((miss,), points=0), pack=pack))
    player.press("enter", "enter")
    assert "1 of 1" in player.text
    with player.revealing(why):
        player.press("pagedown")
    assert player.screen.room.puzzle.scene.is_right is False


@pytest.mark.parametrize("level", [TERRAFORM, STEER, FOOL, TRACE, BUILD, LOW_CLOUD, WRITE])
@pytest.mark.parametrize(
    "said", ["", "flip (99,99)", "flip (1,0) (1…", "(0,0) at click 0", "(9,9) at click 1", "list"]
)
def test_a_miss_that_says_too_little_is_passed_over(level, said):
    with_miss, without = (
        finish(playing_of(level).start_walkthrough(miss)) for miss in (Miss(said), None)
    )
    finish(with_miss.forward())
    finish(without.forward())
    assert with_miss.scene.words == without.scene.words


def test_a_puzzle_with_no_solution_says_so_and_ends(player):
    project(player, Level(Grid.parse("10"), task=Terraform(5, 1)))
    walk_to_the_end(player)
    assert "found no solution" in player.text
