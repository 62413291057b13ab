import pytest

from game.widgets.keys import fullscreen_key
from tests.features.homework.classes import receive

# Each row of the menu: its group, its label, its shortcut and the screen that it opens.
ROWS = [
    ("More to play", "Level map", "m", "MapScreen"),
    ("More to play", "Today’s voyage", "t", "DailyScreen"),
    ("More to play", "Endless", "n", "GuessScreen"),
    ("More to play", "Write it", "w", "MapScreen"),
    ("More to play", "Test my code", "j", "StartScreen"),
    ("Make", "Make a level", "e", "EditorScreen"),
    ("Make", "My levels", "l", "MyLevelsScreen"),
    ("Teach", "Classroom", "c", "ClassroomScreen"),
    ("Teach", "Class results", "r", "ResultsScreen"),
]


def controls(player):
    return [control.name for control in player.app.frame.controls]


def test_a_new_player_sees_six_controls(player):
    assert controls(player) == ["play", "More to play", "Make", "Teach", "Settings", "Help"]


@pytest.mark.parametrize(("group", "label", "key", "screen_name"), ROWS)
def test_a_row_opens_by_two_clicks_or_by_one_key(start, group, label, key, screen_name):
    with_mouse, with_keys = start(), start()
    with_mouse.click(group)
    with_mouse.click(label)
    with_keys.press(key)
    assert (with_mouse.screen_name, with_keys.screen_name) == (screen_name, screen_name)


def test_the_arrows_reach_a_row_and_escape_returns_to_play(player):
    player.press("down", "down", "enter", "down", "enter")
    assert player.screen_name == "MyLevelsScreen"
    player.press("escape", "down", "enter")
    with player.hiding("Level map"):
        player.press("escape")
    player.press("enter")
    assert player.screen_name == "GuessScreen"


def test_a_shortcut_works_while_another_group_is_open(player):
    player.click("Teach")
    player.press("t")
    assert player.screen_name == "DailyScreen"


def test_write_it_opens_the_map_at_its_chapter(player):
    player.press("w", "enter")
    assert player.screen.context.ends_in_program


def test_a_full_screen_can_be_quit_with_the_mouse(player, monkeypatch):
    monkeypatch.setattr(player.window, "set_fullscreen", lambda is_on: None)
    player.press(fullscreen_key())
    player.click("Quit")
    assert not player.app.is_running


def test_unfinished_homework_waits_on_the_title_the_next_day(player, start):
    receive(player).press("enter")
    player.guess(player.screen.round.truth.distinct)
    later = start()
    later.wait_for("Week 3: 3 levels left")
    assert "Play" in [each.text for each in later.app.frame.printed]  # no campaign to continue
    later.press("h", "enter")
    assert later.screen.context.pack.title == "Week 3"
