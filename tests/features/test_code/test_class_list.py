"""The screen that tests a whole class, driven by real events in the window."""

import csv

import pytest

from tests.bounded import until
from tests.features.test_code.learners import COUNTS, REFILLS, run_class, wait_for_the_search
from tests.judge.judging import FALLS_OFF, NO_BACKTRACK, RIGHT, doing, notebook, saved
from tests.made_files import download, moodle, tabs_in
from tests.paths import SAMPLES


def test_a_sites_zip_is_listed_by_name_and_each_student_gets_a_page(player, tmp_path, home):
    uses_a_helper = notebook("from lib import N", NO_BACKTRACK.replace("== 1", "== N"))
    files = {
        f"{moodle('Ada Example', 101)}/week.ipynb": uses_a_helper,
        f"{moodle('Ada Example', 101)}/lib.py": "N = 1",
        f"{moodle('Ada Example', 101)}/old.py": doing("return 9"),
        f"{moodle('Ben Sample', 102)}/answer.docx": "",
        "README.md": "",
    }
    player.drop(download(tmp_path / "week 3.zip", files))
    player.press("enter")
    for words in ("Ada Example", "102", "week.ipynb, the likeliest of 2", "README.md"):
        assert words in player.text
    run_class(player)
    assert ("0 of 2 passed" in player.text, "assignsubmission" in player.text) == (True, False)
    player.press("f", "escape")
    pages = sorted(path.name for path in (home / "exports" / "week-3-feedback").iterdir())
    assert pages == ["Ada Example (101).pdf", "Ben Sample (102).pdf"]
    player.click("student 1")
    assert "What was handed in: answer.docx" in player.text
    player.press("escape")
    player.click("student 0")
    player.press("r", "i")
    assert "old.py fails" in player.text
    player.press("escape", "v", "end")
    assert "2 shapes share this key" in player.text


def test_with_no_sandbox_a_class_runs_only_once_the_teacher_agrees(player, tmp_path, no_sandbox):
    mark = tmp_path / "ran"
    text = f"open({str(mark)!r}, 'w')\n" + doing("return 9")
    player.drop(download(tmp_path / "class", {"ada.py": text}))
    player.press("enter", "r")
    assert "can read or delete any file" in player.text
    player.press("escape", "r", "r")
    assert not mark.exists()
    player.press("t")
    assert (mark.exists(), "0 of 1 passed" in player.text) == (True, True)


def test_a_change_to_a_students_helper_marks_their_row(player, tmp_path):
    files = {"ada/main.py": "from lib import N\n" + doing("return N"), "ada/lib.py": "N = 2"}
    player.drop(folder := download(tmp_path / "class", files))
    player.press("enter")
    run_class(player)
    with player.revealing("has changed since this run"):
        saved(folder / "ada" / "lib.py", "N = 3")
        player.drop(folder)


def test_a_class_is_run_saved_and_looked_into(player, tmp_path, home):
    for name, text in {"ada.py": NO_BACKTRACK, "bo/a.py": FALLS_OFF, "cy/a.txt": ""}.items():
        saved(tmp_path / "week 3" / name, text)
    player.drop(tmp_path / "week 3")
    player.press("enter")
    run_class(player)
    player.press("s", "escape")
    assert "0 of 3 passed" in player.text
    assert tabs_in(home / "exports" / "week-3-results.xlsx")["Results"][1:] == [
        ["ada.py", "", "Wrong answer"],
        ["bo", "", "Error"],
        ["cy", "", "It cannot be run"],
    ]
    player.click("student 0")
    player.press("v", "end")
    assert "2 shapes share this key" in player.text


@pytest.mark.slow
def test_a_class_keeps_up_with_its_folder(player, tmp_path):
    path = saved(tmp_path / "class" / "ada.py", FALLS_OFF)
    player.drop(path.parent)
    player.press("enter")
    run_class(player)
    saved(path, doing("return 9"))
    player.click("student 0")
    assert ("changed since" in player.text, player.screen.source.text) == (True, FALLS_OFF)
    player.press("r")
    wait_for_the_search(player)
    player.press("escape")
    assert "It returns 9 whatever" in player.text
    with player.revealing("bo.py"):
        saved(path.with_name("bo.py"), doing("return 8"))
        player.press("r")


@pytest.fixture
def week(player, tmp_path):
    """Return the folder of a class that has just been run."""
    saved(tmp_path / "week 3" / "ada.py", NO_BACKTRACK)
    saved(tmp_path / "week 3" / "bo.py", doing("return 9"))
    player.drop(tmp_path / "week 3")
    player.press("enter")
    run_class(player)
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
    player.press("s", "c", "escape")
    sheet = (home / "exports" / "week-3-results.csv").read_text("utf-8-sig")
    assert [(row["student"], row["warnings"]) for row in csv.DictReader(sheet.splitlines())] == [
        ("ada.py", ""),
        ("bo.py", "The code has changed since this run."),
        ("cy.py", ""),
    ]
    player.click("student 1")
    assert ("changed since" in player.text, "return 9" in player.screen.source.text) == (True, True)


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
    player.click("student 1")
    assert "It answers 9" in player.text


def test_a_stored_class_opens_whole_though_its_folder_has_gone(start, home):
    sample = SAMPLES / "class-1.json"
    saved(home / "classes" / "week-3-1cad2361a9b9.json", sample.read_text("utf-8"))
    player = start()
    player.press("j", "c")
    assert "1 of 3 passed" in player.text
    player.click("student 0")
    assert "It answers 1, but the right answer is 2." in player.text
    player.press("h", "h")
    assert ("Look at line 13" in player.text, "it passes" in player.text) == (True, True)
    player.press("escape", "p")
    assert "Right for LeetCode 694" in player.text


@pytest.mark.slow
def test_a_class_keeps_its_problem_and_the_results_for_each(player, start, tmp_path):
    folder = download(tmp_path / "class", {"ada.py": COUNTS})
    player.press("j")
    player.drop(folder)
    run_class(player)
    assert ("0 of 1 passed" in player.text, "Right for LeetCode 200" in player.text) == (True, True)
    with player.hiding("Turned shapes match"):
        player.click("Islands")
    player.press("ctrl+q")
    player = start()
    player.press("j", "c")
    assert ("Number of Islands" in player.text, "Not run yet" in player.text) == (True, True)
    run_class(player)
    assert "1 of 1 passed" in player.text
    player.click("Shapes")
    assert "0 of 1 passed" in player.text


@pytest.mark.slow
def test_trying_one_student_on_another_problem_leaves_the_classs_verdict(player, start, tmp_path):
    player.press("j")
    player.drop(download(tmp_path / "class", {"ada.py": COUNTS}))
    run_class(player)
    shown = player.text
    player.click("student 0")
    player.press("t")
    assert "Passed" in player.text
    player.press("escape")
    assert player.text == shown
    player = start()
    player.press("j", "c")  # and the student's code has not become the last solution
    assert player.text == shown


@pytest.mark.slow
def test_a_students_file_is_chosen_for_the_classs_problem(player, tmp_path):
    player.press("j", "p")
    player.drop(
        download(tmp_path / "class", {"ada/a.py": COUNTS, "ada/b.py": RIGHT, "bo.py": RIGHT})
    )
    assert "a.py" in player.text
    player.click("student 0")
    assert (player.screen.source.text, "Number of Islands" in player.text) == (COUNTS, True)


@pytest.mark.slow
def test_a_classs_run_finds_the_line_and_keeps_it(player, start, tmp_path):
    player.press("j", "p")
    player.drop(download(tmp_path / "class", {"ada.py": REFILLS}))
    run_class(player)
    player = start()
    player.press("j", "c")
    assert "line 15" in player.text
    player.click("student 0")
    with player.revealing("Look at line 15"):
        player.press("h")
