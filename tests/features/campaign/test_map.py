from dataclasses import replace

import pytest

from game.core.jobs import finish
from game.core.level import Pack
from game.drawing.chart import HULL
from game.puzzles.generating.generator import generate_pack
from game.puzzles.scoring import Record
from game.screens.requests import OpenMap
from tests.layout import layout_faults
from tests.player import level_of


def boat_of(player):
    """Return how far across the sea the boat's hull is, in design units."""
    surface, sea = player.window.surface, player.control("sea").box
    spots = (
        (x, y) for x in range(0, surface.width, 3) for y in range(int(sea.y), int(sea.bottom), 3)
    )
    return min(x for x, y in spots if surface.get_at((x, y))[:3] == pytest.approx(HULL, abs=3))


def test_the_map_is_worked_by_keys_and_nothing_is_locked(player):
    player.open(OpenMap())
    player.press("pageup", "pageup", "pageup", *["right"] * 9, "enter")
    assert "Chapter 8  ·  Level 8 of 8" in player.text
    player.press("escape", "up", "left", "left", "down", "right", "enter")
    assert "Chapter 6  ·  Level 2 of 8" in player.text
    player.press("escape", "3", "enter")
    assert "Chapter 3  ·  Level 1 of 8" in player.text


def test_a_click_chooses_an_island_and_a_drag_only_looks_around(player):
    route = player.open(OpenMap()).screen.route
    player.click(route.place_of(2))
    player.wait(1)
    assert "A stack dives" in player.text
    with player.revealing("7  Other rules"):
        player.drag(route.place_of(4), route.place_of(1))
    assert "A stack dives" in player.text


def test_the_boat_sails_on_when_a_chapter_is_finished(player):
    services, route = player.app.services, player.open(OpenMap()).screen.route
    assert boat_of(player) < route.place_of(0)[0]
    for level in services.campaign[0].levels:
        services.progress.keep(level, Record(best=70, seen=True))
    player.press("1")
    player.wait(3)
    assert route.place_of(0)[0] < boat_of(player) < route.place_of(1)[0]


def test_each_of_fifty_packs_is_an_island_within_reach(player):
    for number in range(50):
        pack = Pack((level_of("101", title=f"First of {number:02}"),), f"Pack {number:02}")
        finish(player.app.services.received.add(pack))
    player.open(OpenMap()).press("0")
    for number in range(50):
        player.press("pagedown")
        assert f"First of {number:02}" in player.text
        assert [it for it in layout_faults(player.app.frame) if "control" in it] == []
    player.press("home", "end")
    player.wait(1)
    assert ("Pack 47" in player.text, layout_faults(player.app.frame)) == (True, [])
    with player.revealing("First of 20"):
        player.click("overview")


def test_a_long_pack_is_turned_by_pages_and_help_keeps_the_place(player):
    player.open(OpenMap(replace(finish(generate_pack(1, 1, 20)), title="Long")))
    player.press("down", "left", "right", "right", "f1", "escape", "enter")
    assert "Level 9 of 20" in player.text
    player.press("escape", "enter")
    assert "Level 9 of 20" in player.text
    player.press("escape")
    player.click("Earlier levels")
    with player.revealing("8–14 of 20"):
        player.click("Later levels")
    with player.revealing("15–20 of 20"):
        player.roll("level 9", -1)


def test_all_nine_steps_of_write_it_are_on_one_page(player):
    player.press("m", "0")
    steps = player.app.services.campaign[-1].levels
    assert len(steps) == 9
    for step in steps:
        assert step.title in player.text
    assert player.control("level 8").box.y == player.control("level 0").box.y
