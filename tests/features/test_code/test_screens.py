"""The screens of Test my code, driven by real events in the window."""

import csv

import pygame
import pytest

from game.core.grid import Grid
from game.files.reader import read_text
from game.screens.requests import Edit
from tests.bounded import until
from tests.judge.judging import (
    FALLS_OFF,
    NEEDS,
    NO_BACKTRACK,
    RIGHT,
    SOLUTIONS,
    WRAPS,
    changed,
    doing,
    saved,
)
from tests.judge.test_limits import is_gone, starting_a_process
from tests.paths import SAMPLES

ON_A_COPY = changed(
    "    shapes =", "    grid = [list(row) for row in grid]\n    shapes =", NO_BACKTRACK
)
AS_A_LIST = changed("= set()", "= []", NO_BACKTRACK).replace(
    'shapes.add("".join(path))', "if path not in shapes: shapes.append(path)"
)
DROPS_THE_EMPTY_KEY = changed("grid[r][c] == 1", "True", NO_BACKTRACK).replace(
    "len(shapes)", 'len(shapes - {""})'
)
IN_ONE_LINE = doing(
    "def size(r, c):",
    "    if not (0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c]): return 0",
    "    grid[r][c] = 0",
    "    return 1 + size(r + 1, c) + size(r - 1, c) + size(r, c + 1) + size(r, c - 1)",
    "cells = product(range(len(grid)), range(len(grid[0])))",
    "return len({size(r, c) for r, c in cells if grid[r][c]})",
)


@pytest.fixture
def tried(player, tmp_path):
    """Return a function that drops a solution's text on Test my code as a file, and runs it."""

    def tried(text):
        player.press("j")
        player.drop(saved(tmp_path / "mine.py", text))
        player.press("r")

    return tried


def narrations(player):
    """Yield all the text that is on the screen at each step of the playback, from its start."""
    player.press("home")
    for _ in until(lambda: player.screen.playback.finished):
        player.press("right")
        playback = player.screen.playback
        is_gliding = playback.step != playback.moment.step
        player.wait(0.2 if is_gliding else 0)
        yield player.text


def test_only_run_runs_anything(player, tmp_path):
    mark = tmp_path / "ran"
    text = f"open({str(mark)!r}, 'w')\n{NO_BACKTRACK}grid = [[1, 0, 1], [1, 0, 0]]\n"
    player.drop(path := saved(tmp_path / "class" / "a.py", text))
    assert "Nothing runs until you press Run" in player.text
    player.press("enter")
    assert "no sandbox" in player.text
    player.paste(text)
    player.paste("101")
    player.press("escape")
    player.drop(path.parent)
    player.click("solution 0")
    player.wait(1)
    assert (player.screen_name, mark.exists()) == ("SolutionScreen", False)
    player.click("Run")
    assert mark.exists()


def test_a_solution_dropped_on_any_screen_offers_its_grid_too(player, tmp_path):
    player.open(Edit())
    player.drop(saved(tmp_path / "a.py", f"{RIGHT}grid = [[1, 0, 1], [1, 0, 0]]\n"))
    assert "Test my code" in player.text
    player.click("Open its grid")
    player.press("enter")
    assert player.screen.editing.level.grid == Grid.parse("101/100")


def test_code_with_no_entry_is_just_a_grid(player, tmp_path):
    player.drop(saved(tmp_path / "a.py", "grid = [[1, 0, 1], [1, 0, 0]]\n"))
    assert player.screen_name == "PreviewScreen"


def test_a_typed_path_opens_a_solution(player, tmp_path):
    player.press("j", "enter")
    player.type(str(saved(tmp_path / "a.py", "x = (")))
    player.press("enter")
    assert (player.screen_name, len(player.app.stack.layers)) == ("SolutionScreen", 2)
    assert "SyntaxError on line 1" in player.text


def test_a_paste_that_is_no_code_is_said_to_be(player):
    player.press("j")
    player.paste("hello there")
    assert "no Python, Java or C++" in player.text


def test_a_starter_never_replaces_a_file_and_can_be_filled_in(player, home):
    player.press("j", "1")
    first = saved(player.screen.source.path, "mine")
    player.press("escape", "j", "1")
    assert (first.read_text(), player.screen.source.name) == ("mine", "solution2.py")
    with player.revealing("numDistinctIslands (line 1)"):
        saved(player.screen.source.path, RIGHT)
        player.wait(1)


def test_run_again_picks_up_the_saved_file(player, tried, tmp_path):
    tried(NO_BACKTRACK)
    assert "It answers 1, but the right answer is 2." in player.text
    player.press("ctrl+c")
    assert read_text(pygame.scrap.get_text()).content.grid == Grid.parse("11010/10011")
    with player.revealing("saved since this run"):
        saved(tmp_path / "mine.py", FALLS_OFF)
        player.wait(1)
    player.press("v")
    with player.revealing("IndexError on line 6"):
        player.press("r")
    (tmp_path / "mine.py").unlink()
    with player.revealing("cannot be read"):
        player.press("r")


def test_watching_shows_the_two_islands_that_get_one_key(player, tried):
    tried(NO_BACKTRACK)
    player.press("enter")
    seen = " ".join(narrations(player))
    for words in (
        "It reads [0][0]: new land.",
        "It reads [0][2]: water.",
        "move='D'",
        "This island’s key is new: A goes into shapes.",
        "This island is a different shape, but it gets key A too.",
    ):
        assert words in seen
    for words in ("'SDR'", "2 shapes share this key", "(0,0) (1,0) (1,1)", "It returns 1"):
        assert words in player.text
    with player.hiding("share this key"):
        player.press("up", "up")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "words"),
    [
        (WRAPS, "[-1][0], which Python takes from the far side"),
        (FALLS_OFF, "It reads [1], off the board."),
        (changed('"".join(path)', "(r, c)"), "has a twin, but it is counted apart"),
        (doing("return sum(map(sum, grid))"), "They can be shown once"),
        (changed("shapes = set()", "shapes = []").replace(".add(", ".append("), "2 keys in shapes"),
        (changed("path = []", "pass").replace("= set()", ", path = set(), []"), "counted apart"),
        (changed('        fill(r - 1, c, "U")\n', ""), "only part of an island"),
        (changed("r + 1, c,", 'r + 1, c + 1, "X"); fill(r + 1, c,'), "2 islands as one"),
        (ON_A_COPY, "only its keys can be followed"),
        (ON_A_COPY, "different shape, but it gets key A too"),
        (AS_A_LIST, "different shape, but it gets key A too"),
        (DROPS_THE_EMPTY_KEY, "different shape, but it gets key A too"),
        (IN_ONE_LINE, "different shape, but it gets key A too"),
    ],
    ids=range(13),
)
def test_watching_shows_each_sort_of_fault(player, tried, text, words):
    tried(text)
    player.press("v")
    assert words in " ".join(narrations(player))


@pytest.mark.slow
def test_an_endless_loop_can_be_watched(player, tried):
    tried(doing("while True:", "    try: n = grid[0][0]", "    except: pass"))
    assert "It did not finish" in player.text
    player.press("v", "end")
    assert "Only its first" in player.text


@pytest.mark.slow
def test_a_passing_solution_is_watched_on_any_level_after_a_warning(player, tried):
    tried(RIGHT)
    assert "not proof" in player.text
    player.press("enter", "right", "enter")
    assert "This shows the answer" in player.text
    player.press("enter", "end")
    assert (player.screen_name, "which is right" in player.text) == ("WatchScreen", True)
    player.paste("11011/10000/00001/11110")
    player.press("enter", "end")
    assert "It returns 4, which is right." in player.text


@pytest.mark.slow
def test_the_rules_can_be_changed(player, tried):
    tried(NO_BACKTRACK)
    player.press("u")
    player.click("Corners join land")
    player.paste(RIGHT)
    player.press("r")
    assert "land does not join at corners" in " ".join(player.text.split())


@pytest.mark.slow
@NEEDS["java"]
def test_java_gets_the_board_and_the_verdict(player):
    player.press("j")
    player.drop(SOLUTIONS / "path_without_backtrack.java")
    player.press("enter")
    assert ("Wrong answer" in player.text, bool(player.control("board"))) == (True, True)


@pytest.mark.parametrize("key", ["escape", "ctrl+q"])
def test_stopping_a_run_ends_its_processes(player, tmp_path, key):
    record = tmp_path / "record"
    player.press("j")
    player.paste(starting_a_process(record))
    player.is_patient = False
    player.press("r")
    for _ in until(lambda: record.exists() and record.read_text()):
        player.send()
    player.press(key)
    pids = record.read_text().split()[:2]
    for _ in until(lambda: all(map(is_gone, pids))):
        pygame.time.wait(10)
    assert player.app.stack.running is None


def test_a_class_is_run_saved_and_looked_into(player, tmp_path, home):
    for name, text in {"ada.py": NO_BACKTRACK, "bo/a.py": FALLS_OFF, "cy/a.txt": ""}.items():
        saved(tmp_path / "week 3" / name, text)
    player.drop(tmp_path / "week 3")
    player.press("enter", "r", "s", "escape")
    assert "0 of 3 passed" in player.text
    sheet = (home / "exports" / "week-3-results.csv").read_text("utf-8-sig")
    assert [row[1] for row in csv.reader(sheet.splitlines())][1:] == [
        "wrong",
        "error",
        "unrunnable",
    ]
    player.click("solution 0")
    player.press("v", "end")
    assert "2 shapes share this key" in player.text


@pytest.mark.slow
def test_a_class_keeps_up_with_its_folder(player, tmp_path):
    path = saved(tmp_path / "class" / "ada.py", FALLS_OFF)
    player.drop(path.parent)
    player.press("enter", "r")
    saved(path, doing("return 9"))
    player.click("solution 0")
    assert ("saved since" in player.text, player.screen.source.text) == (True, FALLS_OFF)
    player.press("r", "escape")
    assert "It returns 9 whatever" in player.text
    with player.revealing("bo.py"):
        saved(path.with_name("bo.py"), doing("return 8"))
        player.press("r")


@pytest.mark.slow
def test_watching_a_level_runs_the_file_as_saved_and_owns_up_to_other_rules(
    player, tried, tmp_path
):
    tried(FALLS_OFF)
    saved(tmp_path / "mine.py", NO_BACKTRACK)
    player.paste('{"grid": ["11010", "10011"], "rules": {"rotations": true}}')
    player.press("enter", "end")
    assert "It returns 1, but the right answer is 2. That is by your rules" in player.text


@pytest.mark.slow
def test_a_twin_whose_key_is_never_kept_is_not_lumped_with_the_next_island(player):
    player.press("j")
    player.drop(SOLUTIONS / "list_searched_linearly.py")
    player.paste("101011")
    player.press("enter")
    assert "This island’s key is new: B" in " ".join(narrations(player))


@pytest.fixture
def week(player, tmp_path):
    """Return the folder of a class that has just been run."""
    saved(tmp_path / "week 3" / "ada.py", NO_BACKTRACK)
    saved(tmp_path / "week 3" / "bo.py", doing("return 9"))
    player.drop(tmp_path / "week 3")
    player.press("enter", "r")
    assert "0 of 2 passed" in player.text
    return tmp_path / "week 3"


def test_a_classs_run_outlasts_one_esc_too_many(player, week):
    shown = player.text
    player.press("escape", "j")
    assert "Last class: week 3" in player.text
    player.press("c")
    assert player.text == shown


@pytest.mark.slow
def test_a_classs_run_is_kept_for_each_setting_of_the_rules(player, week):
    shown = player.text
    with player.revealing("Not run yet"):
        player.click("Corners join land")
    player.press("r")
    at_corners = player.text
    player.click("Corners join land")
    assert player.text == shown != at_corners
    player.click("Corners join land")
    assert player.text == at_corners


def test_a_classs_run_outlasts_the_window_and_owns_up_to_changed_files(player, start, week, home):
    player.press("ctrl+q")
    saved(week / "bo.py", RIGHT)
    saved(week / "cy.py", RIGHT)
    player = start()
    player.drop(week)
    player.press("enter")
    for words in ("only the moves", "has changed since this run", "Not run yet"):
        assert words in player.text
    player.press("s", "escape")
    sheet = (home / "exports" / "week-3-results.csv").read_text("utf-8-sig")
    assert [(row["file"], row["warnings"]) for row in csv.DictReader(sheet.splitlines())] == [
        ("ada.py", ""),
        ("bo.py", "The file has changed since this run."),
    ]
    player.click("solution 1")
    assert ("saved since" in player.text, "return 9" in player.screen.source.text) == (True, True)


@pytest.mark.slow
@pytest.mark.parametrize("key", ["escape", "ctrl+q"])
def test_stopping_a_classs_run_keeps_the_new_verdicts_and_the_old(player, start, week, key):
    saved(week / "ada.py", doing("return 8"))
    saved(week / "bo.py", doing("while True: pass"))
    player.is_patient = False
    player.press("r")
    for _ in until(lambda: player.app.stack.running.job.share >= 0.5):
        player.send()
    player.send()
    player.press(key)
    player = start()
    player.press("j", "c")
    assert "It returns 8" in player.text
    player.click("solution 1")
    assert "It answers 9" in player.text


def test_a_stored_class_opens_whole_though_its_folder_has_gone(start, home):
    sample = SAMPLES / "class-1.json"
    saved(home / "classes" / "week-3-1cad2361a9b9.json", sample.read_text("utf-8"))
    player = start()
    player.press("j", "c")
    assert "1 of 3 passed" in player.text
    player.click("solution 0")
    assert "It answers 1, but the right answer is 2." in player.text
