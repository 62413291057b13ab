"""How a board, a flying island and a stroke are drawn."""

from itertools import pairwise

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.grid import Grid
from game.core.rules import Pose, Rules
from game.core.shapes import picture_of, posed
from game.drawing.board import BoardView
from game.drawing.cell_cursor import cells_between
from game.drawing.flights import _posed_picture
from game.widgets.backdrop import draw_backdrop
from game.widgets.frame import Frame
from game.widgets.seas import SEAS, at_sea
from game.widgets.theme import DARK
from tests.strategies import grids, rules

cells = st.tuples(st.integers(0, 7), st.integers(0, 7))


def drawn(board, grid, rules, theme=DARK, side=200):
    """Draw a grid with this board view, and return the picture, which is `side` pixels square."""
    frame = Frame(pygame.Surface((side, side)), theme, unit=1)
    draw_backdrop(frame)
    with board.drawn(frame, frame.area, grid, rules, zooms=False, edged=True):
        return frame.surface


@settings(max_examples=20)
@given(grids(), rules, st.sets(cells), st.sampled_from((DARK, at_sea(DARK, "ice"))), st.booleans())
def test_repainting_changes_matches_painting_afresh(grid, rules, flips, theme, is_raw):
    board = BoardView(is_raw=is_raw)
    changed = grid.flipped(flips)
    drawn(board, grid, rules, theme)
    repainted = drawn(board, changed, rules, theme)
    fresh = drawn(BoardView(is_raw=is_raw), changed, rules, theme)
    assert pygame.image.tobytes(repainted, "RGB") == pygame.image.tobytes(fresh, "RGB")


@pytest.mark.parametrize("sea_name", SEAS)
def test_twins_look_the_same_wherever_they_lie_and_whatever_they_touch(sea_name):
    grid = Grid.parse("1110000/1100000/0100111/0010110/0000010")
    board = BoardView()
    surface = drawn(board, grid, Rules(), at_sea(DARK, sea_name), 500)

    def turf_of(r, c):
        """Return the pixels in the middle of a cell, away from its coast."""
        box = board.camera.box_of((r, c))
        box = box.inset(box.w * 0.2)
        return pygame.image.tobytes(
            surface.subsurface(int(box.x), int(box.y), int(box.w), int(box.h)), "RGB"
        )

    shape = Grid.parse("111/110/010").land()
    first = [turf_of(r, c) for r, c in shape]
    twin = [turf_of(r + 2, c + 4) for r, c in shape]
    assert first == twin
    assert len(set(first)) > 2  # pale, darker, and with scenery


def test_corners_are_bridged_only_where_they_join():
    grid = Grid.parse("10/01")
    for diagonals in (False, True):
        corner = drawn(BoardView(), grid, Rules(diagonals=diagonals)).get_at((100, 100))
        assert (corner[:3] == pytest.approx(DARK.sand, abs=3)) == diagonals


def test_a_flying_island_ends_in_the_pose_that_fits():
    island = frozenset(Grid.parse("111/100").land())
    picture = pygame.Surface((60, 40), pygame.SRCALPHA)
    for r, c in island:
        picture.fill("white", (20 * c, 20 * r, 20, 20))
    for pose in (Pose(turns, mirrored) for turns in range(4) for mirrored in (False, True)):
        flown = _posed_picture(picture, (60, 40), pose, 1)
        wanted = picture_of(posed(island, pose))
        x, y = flown.width // 2 - 10 * wanted.width, flown.height // 2 - 10 * wanted.height
        for r, c in wanted.cells():
            is_opaque = flown.get_at((x + 20 * c + 10, y + 20 * r + 10)).a > 128
            assert is_opaque == wanted.is_land((r, c))


@given(cells, cells)
def test_a_fast_stroke_has_no_gaps(start, end):
    line = cells_between(start, end)
    assert (line[0], line[-1]) == (start, end)
    steps = pairwise(line)
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in steps)
