"""Coming back to the last solution or to a starter, driven by real events in the window."""

import pytest

from tests.features.test_code.learners import COUNTS
from tests.judge.judging import RIGHT, saved
from tests.paths import SAMPLES


def test_j_resumes_a_file_as_it_is_now_with_its_problem_and_rules(player, start, tmp_path):
    player.press("j", "p")
    player.drop(path := saved(tmp_path / "mine.py", RIGHT))
    player.click("Corners join land")
    player.press("ctrl+q")
    saved(path, changed := COUNTS.replace("return count", "return 9"))
    player = start()
    player.press("j")
    assert (player.screen.source.text, "Number of Islands" in player.text) == (changed, True)
    player.press("r")
    assert "Corners join land." in player.text


def test_pasted_code_is_kept_and_coming_back_does_not_run_it(player, start, tmp_path, no_sandbox):
    mark = tmp_path / "ran"
    player.press("j")
    player.paste(text := f"open({str(mark)!r}, 'w')\n{RIGHT}")
    player = start()
    player.press("j")
    player.wait(1)
    assert (player.screen.source.text, mark.exists()) == (text, False)


def test_the_start_screen_is_one_key_away_and_so_is_the_way_back(player, tmp_path):
    player.press("j")
    player.drop(saved(tmp_path / "mine.py", RIGHT))
    player.press("escape", "j")
    player.click("Another solution")
    assert "Last solution: mine.py" in player.text
    player.press("j")
    assert (player.screen.source.text, len(player.app.stack.layers)) == (RIGHT, 2)


def test_a_last_solution_that_has_gone_is_said_to_have(player, tmp_path):
    player.press("j")
    player.drop(path := saved(tmp_path / "mine.py", RIGHT))
    path.unlink()
    with player.revealing("could not be opened"):
        player.press("escape", "j")
    assert player.screen_name == "StartScreen"


@pytest.mark.parametrize(
    ("name", "title"), [("mine.py", "Number of Islands"), ("new.py", "Number of Distinct Islands")]
)
def test_only_the_same_file_keeps_its_problem_when_dropped_on_the_title(
    player, tmp_path, name, title
):
    player.press("j", "p")
    player.drop(saved(tmp_path / "mine.py", COUNTS))
    player.press("escape")
    player.drop(saved(tmp_path / name, COUNTS))
    player.press("enter")
    assert title in player.text


def test_a_starter_is_made_once_for_each_problem_and_language(player, start, home):
    player.press("j", "1")
    first = saved(player.screen.source.path, "# mine\n")
    player.press("escape", "n", "2", "escape", "n", "p", "1")
    assert "def numIslands(" in player.screen.source.text
    player = start()
    player.press("j", "escape", "n")
    player.click("Shapes")
    player.press("1")
    assert (player.screen.source.path, player.screen.source.text) == (first, "# mine\n")
    made = {path.name for path in (home / "exports").iterdir()}
    assert made == {"solution.py", "Solution.java", "solution_count.py"}


def test_a_fresh_starter_is_made_on_purpose_and_replaces_nothing(player):
    player.press("j", "1")
    first = saved(player.screen.source.path, "# mine\n")
    player.press("f10")
    player.click("row Make a fresh starter")
    player.press("escape", "n", "1")
    assert (first.read_text(), player.screen.source.name) == ("# mine\n", "solution2.py")


def test_a_starter_that_was_deleted_is_made_again(player):
    player.press("j", "1")
    path = player.screen.source.path
    path.unlink()
    player.press("escape", "n", "1")
    assert (player.screen.source.path, path.exists()) == (path, True)


def test_the_stored_sample_opens_whole(start, home):
    saved(home / "solutions.json", (SAMPLES / "solutions-1.json").read_text("utf-8"))
    player = start()
    player.press("j", "r")
    for words in ("Number of Islands", "Corners join land.", "It answers 0"):
        assert words in player.text
