"""The islands that a stop points out."""

from dataclasses import replace

import pygame
import pytest
from PIL import Image

from game.core.jobs import finish
from game.core.level import Stage
from game.core.mistakes import BOTS
from game.drawing.board import HALO_ON_DARK
from game.drawing.stage.state.panels import PRESETS
from game.export.order import ExportOrder
from game.export.run import run_order
from game.screens.requests import Edit, Teach
from tests.features.classroom.teaching import add_stop, board_of
from tests.layout import layout_faults
from tests.player import at, level_of

CAPTION = (
    "11 of 30 counted mirror images as the same. The two ringed islands are mirror images of "
    "each other, and no slide will lay one on the other. How many shapes are there really?"
)
BENDS = level_of("11011/10001/00000/01100", stage=Stage(view="board", ringed=((0, 0), (1, 4))))


def staged(**stage):
    return replace(BENDS, stage=replace(BENDS.stage, **stage))


def rings(player):
    """Return the land cells that have a ring drawn along their top edge."""
    camera, unit = board_of(player).camera, player.app.frame.unit

    def is_ringed(cell):
        box = camera.box_of(cell)
        point = round(box.centre[0] * unit), round((box.y - 0.13 * box.h) * unit)
        return pygame.Vector3(player.window.surface.get_at(point)[:3]).distance_to(HALO_ON_DARK) < 9

    return set(filter(is_ringed, player.screen.room.level.grid.land()))


BOTH_BENDS = {(0, 0), (0, 1), (0, 3), (0, 4)}


def test_whole_islands_are_ringed_from_the_start_and_in_every_view(player):
    player.open(Teach(BENDS))
    for _ in PRESETS:
        assert rings(player) == BOTH_BENDS
        player.press("end")
        assert rings(player) == BOTH_BENDS
        player.press("home", "v")


def test_water_and_cells_off_the_board_ring_nothing(player):
    player.open(Teach(staged(ringed=((2, 2), (-1, 0), (9, 9), (10**30, 0), (3, 1)))))
    assert rings(player) == {(3, 1), (3, 2)}


def test_rings_go_with_the_board_and_come_back_with_it(player):
    player.open(Teach(BENDS))
    player.click(at(board_of(player), (3, 4)))
    assert rings(player) == set()
    player.click(at(board_of(player), (3, 4)))
    assert rings(player) == BOTH_BENDS


def test_rings_follow_no_other_board_onto_the_stage(player):
    room = player.open(Teach(BENDS)).screen.room
    player.paste("[[1,0],[0,1]]")
    player.press("enter")
    assert (str(room.level.grid), room.stage.ringed) == ("10/01", ())
    player.press("ctrl+z", "k")
    player.click(BOTS["area"].title)
    assert (room.stage.mistake, room.stage.ringed) == ("area", ())


def test_the_editor_drops_the_rings_of_a_board_that_it_changes(player):
    editing = player.open(Edit(BENDS)).screen.editing
    player.press("right", "space")
    assert (editing.grid != BENDS.grid, editing.level.stage.ringed) == (True, ())
    player.press("ctrl+z")
    assert editing.level == BENDS


def test_a_new_stop_keeps_the_rings_that_are_on_show_unless_they_are_removed(player):
    room = player.open(Teach(BENDS)).screen.room
    add_stop(player, "With")
    for name in ("Set up", "Remove the rings", "Done"):
        player.click(name)
    assert rings(player) == set()
    add_stop(player, "Without")
    assert [bool(stop.stage.ringed) for stop in room.lesson.stops] == [True, True, False]


@pytest.mark.parametrize("stage", [{}, {"view": "shapes", "mistake": "area"}], ids=str)
def test_a_long_caption_is_whole_and_large(player, stage):
    player.open(Teach(staged(caption=CAPTION, **stage))).press("t", "t")
    lines = [each for each in player.app.frame.printed if len(each.text) > 9]
    lines = [each for each in lines if each.text in CAPTION]
    assert " ".join(each.text for each in lines) == CAPTION
    assert min(each.box.h for each in lines) > 28
    assert layout_faults(player.app.frame) == []


def test_a_broken_key_is_caught_on_the_ringed_islands_before_any_others(player):
    stage = Stage(view="shapes", step="island", mistake="area", ringed=((3, 0), (3, 4)))
    player.open(Teach(level_of("11010/00010/00000/11011/10001", stage=stage))).press("end")
    assert "Different shapes, but one key The mistake: area only B 3 B 3" in player.text


@pytest.mark.parametrize("solved", [False, True])
def test_a_picture_has_the_rings(tmp_path, solved):
    finish(run_order(ExportOrder(BENDS, tmp_path / "a.png", solved=solved)))
    with Image.open(tmp_path / "a.png") as picture:
        assert HALO_ON_DARK in {colour for _, colour in picture.getcolors(1 << 24)}
