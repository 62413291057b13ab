import pygame
import pytest

from game.screens.requests import Instead, Play
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.theme import DARK
from tests.layout import layout_faults
from tests.player import Player, level_of
from tests.screen_classes import every_screen_and_dialog, on_top
from tests.tours import TOURS

SIZES = [
    (1024, 640),
    pytest.param((1920, 1080), marks=pytest.mark.slow),
    pytest.param((3840, 2160), marks=pytest.mark.slow),
]


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("tour", TOURS)
def test_nothing_overflows_overlaps_or_leaves_the_window(start, tour, size):
    player = start(size)
    faults = {name: layout_faults(player.app.frame) for name in tour(player)}
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.slow
def test_the_tours_reach_every_screen_and_dialog(tmp_path):
    """A tour that loses its way would otherwise go on passing."""
    reached = set()
    for tour in TOURS:
        player = Player(tmp_path / tour.__name__)
        reached |= {on_top(player) for _ in tour(player)}
        player.close()
    assert reached == every_screen_and_dialog()


@pytest.mark.slow
@pytest.mark.parametrize("chapter", range(1, 11))
def test_every_campaign_level_fits_with_its_words(player, chapter):
    def is_too_long():
        return any(each.name == "Read all" for each in player.app.frame.controls)

    player.play(level_of("1", intro="word " * 400))
    assert is_too_long()
    for context in (it for it in player.app.services.campaign_levels() if it.chapter == chapter):
        player.open(Instead(Play(context)))
        for _ in range(2):
            assert layout_faults(player.app.frame) == [], context.level.title
            assert not is_too_long()
            player.press("h")
        if context.level.names_a_task:  # a miss adds a button
            player.press("right", "right", "down", "space", "1", "enter")
            player.press(*["escape"] * (player.screen.name == "Reveal"))
            player.wait(8)  # for any notice to go
            assert layout_faults(player.app.frame) == [], context.level.title


def test_the_check_finds_each_kind_of_fault():
    frame = Frame(pygame.Surface((1024, 640)), DARK)
    button(frame, Box(0, 0, 30, 30), Command("Much too long", print))
    button(frame, Box(0, 0, 50, 30), Command("Over", print))
    button(frame, Box(1000, 100, 60, 30), Command("Out", print))
    kinds = {fault.split(":")[0] for fault in layout_faults(frame)}
    assert kinds == {"cut short", "text collides", "controls collide", "off screen"}


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1, 1), (300, 200), (2000, 40), (200, 900)], ids=str)
@pytest.mark.parametrize("keys", ["", "m", "t", "n escape", "m s", "enter 2 enter end"])
def test_a_window_too_small_to_use_is_survived(player, keys, size):
    player.press(*keys.split())
    before = player.screen_name
    player.resize(size)
    player.move((5, 5))
    player.resize((1024, 640))
    assert (player.screen_name, layout_faults(player.app.frame)) == (before, [])
