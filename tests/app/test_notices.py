"""A notice goes with its screen, and one about leaving or arriving is still seen."""

import pytest

from game.app import stack
from tests.player import level_of

COPIED = "Copied the share code"
DAMAGED = "was damaged"


def damage(home, name):
    home.mkdir(exist_ok=True)
    (home / name).write_text("{ not a save")


@pytest.mark.parametrize("key", ["escape", "ctrl+o"])
def test_a_notice_goes_when_its_screen_is_closed_or_covered(player, key):
    player.play(level_of("101")).press("ctrl+c")
    with player.hiding(COPIED):
        player.press(key)


def test_a_notice_does_not_come_back_with_its_screen(player):
    player.play(level_of("101")).press("ctrl+c")
    with player.hiding(COPIED):
        player.press("ctrl+o", "escape")
    assert player.screen_name == "GuessScreen"


def test_a_notice_stays_while_a_dialog_is_open_over_its_screen(player):
    player.play(level_of("101")).press("ctrl+c", "?")
    assert COPIED in player.text


def test_a_notice_about_leaving_is_seen_on_the_next_screen_and_goes_with_that(player):
    player.press("e", "space")
    with player.revealing("Saved"):
        player.press("escape", "enter")
    assert player.screen_name == "TitleScreen"
    with player.hiding("Saved"):
        player.press("m")


def test_a_notice_about_arriving_waits_for_a_screen_that_is_slow_to_open(player, home, monkeypatch):
    monkeypatch.setattr(stack, "FIRST_SLICE", 0)
    monkeypatch.setattr(stack, "SLICE", 0)
    monkeypatch.setattr(stack, "UNNOTICED", 0)
    damage(home, "endless.json")
    with player.revealing(DAMAGED):
        player.press("n")
    assert player.screen_name == "GuessScreen"


def test_damage_that_is_found_at_the_start_is_not_missed_by_a_quick_player(home, start):
    damage(home, "progress.json")
    player = start()
    player.press("enter")
    assert player.screen_name == "GuessScreen"
    with player.hiding(DAMAGED):
        player.wait(13)
