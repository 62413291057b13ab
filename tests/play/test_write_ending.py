"""The ending of Write it: the player's whole program, run, saved and taken elsewhere."""

import pygame
import pytest

from game.core.errors import BadInput
from game.core.solver import solve
from game.files.saves.written_code import CODE_FILE, StepCode, Version, WrittenCode
from game.judge.exercises.run import ExerciseRun
from game.puzzles.exercises import EXERCISES
from game.screens.requests import OpenProgram
from tests.bounded import until
from tests.layout import layout_faults
from tests.tours import context

# Two steps each have a helper called `go`, and one tries its function out.
OWN_CODE = {
    "fill": """\
def go(grid, cell, seen):
    if cell not in seen and grid[cell[0]][cell[1]]:
        seen.add(cell)
        for other in neighbours(grid, *cell):
            go(grid, other, seen)

def fill(grid, r, c, seen):
    go(grid, (r, c), seen)
""",
    "key": """\
def go(cell, start):
    return cell[0] - start[0], cell[1] - start[1]

def key_of(island):
    start = min(island)  # my café’s corner
    return frozenset(go(cell, start) for cell in island)

print(key_of({(1, 1)}))
""",
    "distinct": EXERCISES["distinct"].answer.replace("keys", "shapes"),
}


def open_ending(player, passed):
    """Open the ending for a player who has passed these texts, and has since spoilt them."""
    steps = {step: StepCode(Version("spoilt ("), text) for step, text in passed.items()}
    player.app.services.save_file(CODE_FILE, WrittenCode()).update(lambda _: WrittenCode(steps))
    return player.open(OpenProgram())


def wait_for(player, words):
    """Wait for the judge, with any playback standing still, until the words are on the screen."""
    for _ in until(lambda: words in player.text, most=100_000):
        player.send(seconds=0)


def test_it_says_whose_each_function_is_and_copies_what_last_passed(player):
    open_ending(player, {"key": OWN_CODE["key"]})
    assert "Yours: key_of Ours: on_board, neighbours, fill, count_distinct" in player.text
    assert "LeetCode 694 takes" in player.text
    player.click("Copy")
    assert "my café’s corner" in pygame.scrap.get_text()


def test_nothing_runs_and_nothing_is_seen_until_the_warning_is_accepted(player, monkeypatch):
    runs = []
    monkeypatch.setattr(ExerciseRun, "advance", lambda run: runs.append(run))
    level, progress = context(player, "The known world").level, player.app.services.progress
    open_ending(player, {}).press("enter")
    assert "“The known world” will count as seen" in player.text
    player.press("escape")
    assert (runs, progress.of(level).was_shown) == ([], False)
    player.press("enter", "enter")
    player.press("escape")
    assert progress.of(level).was_shown
    assert runs[0].is_over  # leaving has stopped it


@pytest.mark.slow
def test_the_players_program_counts_the_largest_board(player):
    count = solve(context(player, "The known world").level.grid).distinct
    open_ending(player, OWN_CODE).press("enter", "enter")
    wait_for(player, "0 keys")
    with player.revealing(f"returns {count}."):
        player.press("end")
    wait_for(player, "It works!")
    assert layout_faults(player.app.frame) == []


@pytest.mark.slow
def test_a_program_that_has_stopped_working_names_the_step(player):
    open_ending(player, {"key": "def key_of(island):\n    return 1 / 0\n"}).press("enter", "enter")
    wait_for(player, "Look at line 2 of step 6.")
    assert "Mend the step" in player.text


def test_a_run_that_cannot_start_says_why(player, monkeypatch):
    def refuse(run):
        run.stop()
        raise BadInput("The disk is full.")

    monkeypatch.setattr(ExerciseRun, "advance", refuse)
    open_ending(player, {}).press("enter", "enter")
    player.wait_for("The disk is full.")
    assert "could not be run" in player.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("passed", "sign"),
    [({}, "def fill"), ({"queue": EXERCISES["queue"].answer}, "popleft"), (OWN_CODE, "café")],
    ids=["ours", "with the queue", "the player's own"],
)
def test_the_saved_file_passes_the_judge(player, home, islands, passed, sign):
    open_ending(player, passed).click("Save")
    path = home / "exports" / "distinct_islands.py"
    assert sign in path.read_text("utf-8")
    status, output, _ = islands("test", str(path))
    assert status == 0, output


def test_saving_never_replaces_a_file(player, home):
    open_ending(player, {}).press("ctrl+s", "escape")
    first = home / "exports" / "distinct_islands.py"
    first.write_text("# changed by hand")
    player.press("ctrl+s")
    assert "distinct_islands2.py" in player.text
    assert first.read_text() == "# changed by hand"


@pytest.mark.parametrize(("key", "words"), [("ctrl+s", "was not saved"), ("j", "No starter")])
def test_a_file_that_cannot_be_saved_is_reported(player, home, key, words):
    open_ending(player, {})
    home.mkdir(exist_ok=True)
    (home / "exports").write_text("in the way")
    player.press(key)
    assert words in player.text


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("Test my code", "distinct_islands.py"),
        ("Java starter", "Solution.java"),
        ("C++ starter", "solution.cpp"),
    ],
)
def test_it_leads_to_test_my_code_and_back(player, label, name):
    open_ending(player, {}).click(label)
    assert (player.screen_name, name in player.text) == ("SolutionScreen", True)
    player.click("back")
    assert player.screen_name == "EndingScreen"
