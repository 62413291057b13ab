"""Help with the line to change, a step at a time, driven by real events in the window."""

import tempfile
from threading import Event

import pytest

from game.features.test_code.state import line_search
from game.judge.testing import with_lead
from tests.bounded import until
from tests.features.test_code.learners import NEVER_ASKS, REFILLS, SEARCHING, wait_for_the_search
from tests.judge.judging import doing, notebook, saved


@pytest.fixture
def go_ahead(monkeypatch):
    """Hold every search back until it is stopped, or the event that this returns is set."""
    event = Event()

    def held_back(report, options, workplace, progress):
        for _ in until(lambda: event.wait(0.01) or workplace.stop.is_set(), most=6000):
            pass
        return with_lead(report, options, workplace, progress)

    monkeypatch.setattr(line_search, "with_lead", held_back)
    return event


@pytest.fixture
def counted(player, tmp_path):
    """Return a function that runs a solution's text, as a file, on Number of Islands."""

    def counted(text, name="mine.py"):
        player.press("j", "p")
        player.drop(path := saved(tmp_path / name, text))
        player.press("r")
        return path

    return counted


@pytest.mark.slow
def test_help_comes_a_step_at_a_time_and_leaves_the_file_alone(player, counted):
    path = counted(NEVER_ASKS)
    wait_for_the_search(player)
    with player.revealing("+ if"):
        with player.revealing("Look at line 9"):
            player.press("enter")
        assert "is only where it stopped" in player.text
        with player.revealing("has not been changed"):
            player.click("Show the change")
    assert path.read_text("utf-8") == NEVER_ASKS


@pytest.mark.slow
def test_the_verdict_does_not_wait_and_a_line_asked_for_early_comes_when_found(
    player, counted, go_ahead
):
    counted(REFILLS)
    assert ("Wrong answer" in player.text, SEARCHING in player.text) == (True, True)
    player.press("h", "h")
    with player.revealing("Look at line 15"):
        go_ahead.set()
        wait_for_the_search(player)
    assert "Show the change" in player.text


@pytest.mark.slow
def test_esc_stops_the_search_and_keeps_the_verdict_and_h_takes_it_up(player, counted, go_ahead):
    counted(REFILLS)
    with player.hiding(SEARCHING):
        player.press("escape")
    assert ("Wrong answer" in player.text, "was stopped" in player.text) == (True, True)
    go_ahead.set()
    player.press("h")
    wait_for_the_search(player)
    assert "Look at line 15" in player.text
    player.press("escape")
    assert player.screen_name == "TitleScreen"


@pytest.mark.parametrize("key", ["escape", "n", "u", "r", "ctrl+q"])
def test_no_search_is_left_behind(player, counted, go_ahead, tmp_path, monkeypatch, key):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    counted(REFILLS)
    for _ in until(lambda: any(tmp_path.glob("islands-*"))):
        player.send()
    [workplace] = tmp_path.glob("islands-*")
    player.press(key)
    assert not workplace.exists()


def test_with_no_evidence_no_line_is_named(player, counted):
    counted(doing("return 9"))
    wait_for_the_search(player)
    shown = player.text
    player.press("h")
    assert ("No single line" in shown, player.text) == (True, shown)


@pytest.mark.slow
def test_a_notebooks_lines_are_numbered_within_their_cells(player, counted):
    counted(notebook("import math\nimport os", REFILLS), "mine.ipynb")
    player.press("h")
    wait_for_the_search(player)
    assert "Look at line 15 of cell 3" in player.text
    assert "15 if grid" in " ".join(player.text.split())
