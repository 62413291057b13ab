import gc
import random
import weakref
from dataclasses import replace

import pygame
import pytest

from game.core.level import Pack, Stage
from game.core.mistakes import BOTS
from game.core.rules import Rules
from game.drawing.screen_picture import SLIDE
from game.drawing.stage.state.panels import PRESETS
from game.features.classroom.state import changes
from game.features.classroom.state.lesson import ready_lesson
from game.files.reader import read_path
from game.screens.requests import Teach
from game.widgets.frame import Frame
from game.widgets.theme import DARK
from tests.bounded import until
from tests.features.classroom.teaching import FOUR_CORNERS, add_stop, cell, click, saved, teach
from tests.layout import layout_faults
from tests.player import level_of, opened, save


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720)])
def test_a_clicker_alone_gives_the_ready_lesson(start, home, size):
    player = start(size).open(Teach())
    room, screens = player.screen.room, [player.text]
    for _ in until(lambda: room.is_over, most=200):
        assert layout_faults(player.app.frame) == []
        assert len(screens) < 100, "more than a click every 12 seconds"
        click(player)
        screens.append(player.text)
        assert screens[-1] != screens[-2]
    heard = " ".join(screens)
    for words in ("Which cell is next?", "seen before?", "Peak 9", "The fix", "O(rows × cols)"):
        assert words in heard
    click(player)
    assert player.screen_name == "ClassroomScreen"
    assert not list(home.rglob("*.json")), "nothing is saved, least of all progress"


def test_the_answer_is_hidden_until_it_is_revealed(player):
    teach(player, view="board")
    player.type("4")
    player.press("f5", "escape", "shift+f5")
    player.wait(1)
    with player.revealing("Distinct"):
        click(player)
    assert "The class said 4: 1 too many" in player.text
    assert "4 islands, 3 distinct shapes" in player.text


def test_the_start_button_plays_and_pauses_whichever_key_it_sends_first(player):
    room = teach(player)
    player.press("escape")
    assert "Leave the classroom?" in player.text
    playing = []
    for key in ("f5", "escape", "shift+f5", "escape"):
        player.press(key)
        playing.append(room.presenter.playing)
    assert playing == [True, False, True, False]
    player.press("escape", "pagedown", "escape", "escape")
    assert player.screen_name == "ClassroomScreen"
    player.press("escape", "enter")
    assert player.screen_name == "TitleScreen"


@pytest.mark.parametrize("key", ["b", "."])
def test_blanking_holds_the_lesson_and_the_click_that_ends_it_does_nothing_else(player, key):
    room = teach(player)
    player.press("f5", key)
    time = room.presenter.time
    player.wait(1)
    assert pygame.transform.average_color(player.window.surface)[:3] == (0, 0, 0)
    assert room.presenter.time == time
    player.press(key, "space", key)
    step = room.presenter.step
    player.press("pagedown")
    assert (player.screen.dialog, room.presenter.step) == (None, step)


def test_a_student_predicts_by_mouse_and_by_keyboard_for_a_score(player):
    room = teach(player, "111/100/100/001", view="fill", step="cell")
    click(player)
    click(player)
    assert "→ right" in player.text
    player.click(cell(player, (1, 0)))
    player.wait(2)
    assert "No." in player.text
    assert "So (0,1) is next" in player.text
    assert str(room.level.grid) == "111/100/100/001"
    click(player)
    player.press("right", "enter")
    assert "Yes!" in player.text
    player.wait(2)
    for _ in until(lambda: "seen before?" in player.text, most=20):
        click(player)
    player.click("New shape")
    assert "Score 2 of 3" in player.text


@pytest.mark.parametrize("resting_on", [None, (0, 1), (2, 0)])
def test_the_first_arrow_moves_from_the_search_wherever_the_pointer_rests(player, resting_on):
    room = teach(player, "111/100/100", view="fill", step="cell")
    if resting_on:
        player.move(cell(player, resting_on))
    for _ in until(lambda: room.presenter.prompt, most=200):
        click(player, "enter")
    player.press("right", "enter")
    assert "Score 1 of 1" in player.text


def test_an_island_that_is_asked_about_shows_its_key_but_not_its_letter(player):
    room = teach(player, "1101/0001", view="shapes", step="island")
    for _ in until(lambda: room.presenter.prompt, most=200):
        click(player)
    assert "A {(0,0), (0,1)} ? {(0,0), (1,0)}" in player.text


def test_ask_the_class_asks_and_hides_an_answer_that_was_on_show(player):
    player.open_unwarned(Teach(level_of(FOUR_CORNERS))).press("end")
    with player.hiding("istinct"):
        player.press("q")
    assert "How many different shapes do these islands make?" in player.text


def test_a_key_of_the_standard_pose_says_so_before_and_after_the_fix(player):
    stage = Stage(view="shapes", step="island", mistake="area")
    player.open(Teach(level_of("1011/1010/1000", rules=Rules(rotations=True), stage=stage)))
    player.press("end")
    assert "standard pose" in player.text
    click(player)
    assert "→ A {(0,0), (0,1), (0,2)}" in player.text
    assert "standard pose" in player.text


def test_flattened_keys_show_their_sums(player):
    changes.choose_mistake(teach(player), "flattened", on_example=True)
    player.press("home", "end")
    assert "(0,1) → 0×2+1 = 1" in player.text
    assert "(1,-1) → 1×2−1 = 1" in player.text


def test_a_wide_board_gets_half_of_a_low_screen_beside_the_code(player):
    teach(player, "/".join(["10" * 8 + "1"] * 13))
    assert player.screen.search_stage.view.board.animation.board.camera.cell > 21
    assert "Call stack" in player.text


def test_a_click_or_the_keyboard_changes_the_board_and_undo_takes_it_back(player):
    teach(player, "101")
    player.press("end")
    assert "2 islands, 1 distinct shape" in player.text
    player.click(cell(player, (0, 1)))
    assert "1 island, 1 distinct shape" in player.text
    player.press("ctrl+z")
    player.move((1, 1))
    player.press("e", "left", "right", "right", "space", "escape")
    assert str(player.screen.room.level.grid) == "100"
    assert not player.screen.dialog


def test_the_copied_code_follows_the_language_the_order_and_the_rules(player):
    teach(player)
    player.click("Set up")
    for name in ("BFS", "down", "Turns match", "Done", "Java", "Copy the code"):
        player.click(name)
    code = pygame.scrap.get_text()
    for words in ("class Solution", "queue", "{1, 0}, {0, 1}, {0, -1}", "canonical(shape)"):
        assert words in code
    assert "Turned shapes match" in player.text


@pytest.mark.parametrize(
    ("language", "algorithm"), [("python", "bfs"), ("java", "dfs"), ("cpp", "bfs")]
)
def test_the_lit_line_is_always_in_sight_even_in_the_largest_type(player, language, algorithm):
    room = teach(player, "11/00", algorithm=algorithm, language=language)
    player.press("t", "t")
    for _ in until(lambda: room.presenter.finished, most=200):
        player.press("right", "right")
        player.wait(0.1 + 1.3 * room.presenter.is_gliding)
        program, act = room.presenter.shown.program, room.presenter.trace[room.presenter.step].act
        line = program.lines[program.line_of[act].start]
        assert "".join(line.split()) in "".join(player.text.replace("↳", "").split())


def test_a_hidden_panel_gives_its_room_to_the_board(player):
    teach(player)
    before = player.control("board").box.w
    with player.hiding("Call stack"):
        for name in ("Set up", "The code", "Stack or queue", "Done"):
            player.click(name)
    assert player.control("board").box.w > before


def test_a_broken_key_shows_both_keys_and_then_the_fix(player):
    teach(player)
    player.press("k")
    player.click(BOTS["no-backtrack"].title)
    player.press("end")
    assert "Different shapes, but one key" in player.text
    assert player.text.count('"RD"') == 2
    click(player)
    for words in ("With offsets, the keys differ", '"R*D*"', '"RD**"', "DFS tries → right"):
        assert words in player.text


def test_a_pasted_grid_is_previewed_then_staged_and_can_be_undone(player):
    room = teach(player, view="cost")
    player.paste("[[1,0],[0,1]]")
    assert "2 rows × 2 columns" in player.text
    assert str(room.level.grid) == FOUR_CORNERS
    player.press("enter")
    assert (str(room.level.grid), room.stage.view) == ("10/01", "cost")
    player.press("ctrl+z")
    assert str(room.level.grid) == FOUR_CORNERS


def test_a_dropped_lesson_opens_over_this_one(player, tmp_path):
    teach(player)
    save(tmp_path / "week.json", Pack((level_of("1", title="Dropped"),)))
    player.drop(tmp_path / "week.json")
    player.press("enter")
    assert "Dropped" in player.text


def test_a_stop_added_to_the_ready_lesson_is_saved_at_once_in_a_copy(player, home):
    original = ready_lesson()
    player.open(Teach())
    add_stop(player, "Ещё <b>one</b>")
    add_stop(player, "And another")
    (copy,) = saved(home).values()
    assert [level.stage.caption for level in copy.levels[1:3]] == ["Ещё <b>one</b>", "And another"]
    assert (copy.levels[0], *copy.levels[3:]) == original.levels == ready_lesson().levels


def test_a_teachers_lesson_is_changed_in_its_own_file(player, home, tmp_path):
    path = tmp_path / "mine.json"
    lesson = Pack(tuple(level_of("1", title=title, stage=Stage()) for title in "abc"), id="mine")
    save(path, lesson)
    player.open(Teach(*opened(path)))
    player.press("l")
    for name in ("stop 2", "Move up", "stop 3", "Remove"):
        player.click(name)
    assert read_path(path).content == replace(lesson, levels=lesson.levels[1::-1])
    player.press("ctrl+z", "ctrl+z")
    assert read_path(path).content == lesson
    assert saved(home) == {}


@pytest.mark.parametrize("content", [level_of("1"), Pack((level_of("1"),), "Puzzles", id="set")])
def test_a_file_that_is_not_a_lesson_is_left_alone(player, home, tmp_path, content):
    save(path := tmp_path / "puzzle.json", content)
    player.open(Teach(*opened(path)))
    add_stop(player, "Mine")
    (copy,) = saved(home).values()
    assert (read_path(path).content, copy.id) == (content, "")
    assert copy.levels[-1].stage.caption == "Mine"


def test_a_lesson_that_changed_on_disk_loses_neither_version(player, home, tmp_path):
    lesson = Pack((level_of("1", stage=Stage()),), "Week 3")
    save(path := tmp_path / "mine.json", lesson)
    player.open(Teach(*opened(path)))
    save(path, theirs := replace(lesson, author="Someone else"))
    add_stop(player, "Mine")
    assert read_path(path).content == theirs
    assert saved(home)["week-3.json"].levels[1].stage.caption == "Mine"
    assert "changed on disk" in player.text


def test_a_lesson_that_cannot_be_saved_is_not_left_without_a_warning(player, home):
    home.mkdir(exist_ok=True)
    (home / "levels").write_text("in the way")
    teach(player)
    add_stop(player, "Mine")
    player.click("back")
    assert "Its share code holds every stop" in player.text
    player.press("escape")
    (home / "levels").unlink()
    player.click("back")
    assert player.screen_name == "TitleScreen"
    assert list(saved(home)) == ["my-lesson.json"]


def test_every_moment_of_the_lesson_is_exported_as_a_slide_with_no_buttons(player):
    room = player.open(Teach()).screen.room
    for _ in room.lesson.stops:
        for _ in range(2):
            (command,) = (each for each in player.app.frame.commands if "ctrl+e" in each.shortcuts)
            request, frame = command.action(), Frame(pygame.Surface(SLIDE), DARK)
            request.moment(frame)
            assert (request.content, request.algorithm) == (room.level, room.stage.algorithm)
            assert room.level.title in [each.text for each in frame.printed]
            assert [each.name for each in frame.controls if each.activate] == []
            assert layout_faults(frame) == []
            click(player)
            click(player)
        player.press("]")


@pytest.mark.parametrize("grid", ["0", "1" * 200, "/".join(["1010101010", "0101010101"] * 5)])
def test_every_view_fits_awkward_boards_and_long_words(player, grid):
    stage = Stage(caption="很长 word " * 250)
    player.open(Teach(level_of(grid, title="🏝" * 200, stage=stage)))
    assert "Read all" in player.text
    for _ in PRESETS:
        for keys in (("right", "t"), ("end", "t"), ("v", "home", "t")):
            player.press(*keys)
            assert layout_faults(player.app.frame, may_cut=True) == []


@pytest.mark.slow
def test_nothing_is_stale_after_random_input(player):
    dice = random.Random(5)
    room = player.open(Teach()).screen.room
    keys = "pagedown pagedown pageup f5 right left down up end home v a z c t p q e ] [ n s space"
    for _ in range(250):
        if dice.random() < 0.15:
            player.click(cell(player, dice.choice(list(room.level.grid.cells()))))
        else:
            player.press(dice.choice([*keys.split(), "ctrl+z", "ctrl+y"]))
        player.send(seconds=0.1)
        trace = room.presenter.trace
        assert (trace.grid, trace.algorithm) == (room.level.grid, room.stage.algorithm)
        assert (
            player.screen.search_stage.view.board.animation.solution is room.presenter.shown.filed
        )


def test_a_still_stage_does_not_redraw(player):
    teach(player)
    assert player.screen.tick(0.1) is False


@pytest.mark.slow
def test_past_versions_of_a_large_island_are_not_kept(player):
    room = teach(player, "/".join(["1" * 46] * 46))
    player.press("end")
    island = weakref.ref(room.presenter.analysis.truth.islands[0])
    for column in range(10):
        player.click(cell(player, (5, column)))
    gc.collect()
    assert island() is None


def test_a_click_after_the_last_stop_says_that_the_lesson_is_over(player):
    player.open(Teach(level_of("1", stage=Stage()))).press("end")
    with player.revealing("end of the lesson"):
        player.press("pagedown", "pagedown")
