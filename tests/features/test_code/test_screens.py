"""The screens of Test my code, driven by real events in the window."""

import tempfile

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
from tests.judge.test_limits import STARTS_A_PROCESS, is_gone, recorded_ids
from tests.player import level_of, save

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


def test_only_run_runs_anything(player, tmp_path, no_sandbox):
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
    player.click("student 0")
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


def test_a_starter_can_be_filled_in(player):
    player.press("j", "1")
    with player.revealing("numDistinctIslands (line 1)"):
        saved(player.screen.source.path, RIGHT)
        player.wait(1)


def test_run_again_picks_up_the_saved_file(player, tried, tmp_path):
    tried(NO_BACKTRACK)
    assert "It answers 1, but the right answer is 2." in player.text
    player.press("ctrl+c")
    assert read_text(pygame.scrap.get_text()).content.grid == Grid.parse("11010/10011")
    with player.revealing("changed since this run"):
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
    player.press("v")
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
    ids=range(12),
)
def test_watching_shows_each_sort_of_fault(player, tried, text, words):
    tried(text)
    player.press("v")
    assert words in " ".join(narrations(player))


@pytest.mark.slow
def test_keys_are_listed_only_for_code_that_has_some(player, tried):
    tried(NO_BACKTRACK)
    player.press("v", "end")
    with player.hiding("2 shapes"):
        player.paste(doing("return sum(map(sum, grid))"))
        player.press("r", "v", "end")
    sizes = [it.text for it in player.app.frame.printed if it.text.endswith(("shape", "keys"))]
    assert (player.screen_name, sizes) == ("WatchScreen", [])


@pytest.mark.slow
def test_an_endless_loop_can_be_watched(player, tried):
    tried(doing("while True:", "    try: n = grid[0][0]", "    except: pass"))
    assert "It did not finish" in player.text
    player.press("v", "end")
    assert "Only its first" in player.text


@pytest.mark.slow
def test_a_passing_solution_is_watched_on_any_level_after_a_warning(player, tried):
    tried(RIGHT)
    player.press("l", "right", "enter")
    assert "This shows the answer" in player.text
    player.press("enter", "end")
    assert (player.screen_name, "which is right" in player.text) == ("WatchScreen", True)
    player.paste("11011/10000/00001/11110")
    player.press("enter", "end")
    assert "It returns 4, which is right." in player.text


def test_a_level_with_no_land_is_not_offered_for_watching(player, home):
    (home / "levels").mkdir(parents=True)
    save(home / "levels" / "a.json", level_of("00", title="Open water"))
    save(home / "levels" / "b.json", level_of("10", title="Rock"))
    player.press("j")
    player.paste(RIGHT)
    player.press("l")
    player.click("My levels")
    assert [title for title in ("Open water", "Rock") if title in player.text] == ["Rock"]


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
def test_stopping_a_run_ends_its_processes(player, tmp_path, monkeypatch, key):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    player.press("j")
    player.paste(STARTS_A_PROCESS)
    player.is_patient = False
    player.press("r")
    player.send()
    pids = recorded_ids(tmp_path)
    player.press(key)
    for _ in until(lambda: all(map(is_gone, pids))):
        pygame.time.wait(10)
    assert player.app.stack.running is None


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
