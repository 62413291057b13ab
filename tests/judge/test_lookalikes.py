"""The stored pairs are legal, and expose each way of joining offsets that can be exposed."""

import pytest

from tests.judge.text_keys import MODELS, STEPS, confuses, depth_first, seems_right
from tests.paths import ROOT

FILE = ROOT / "assets" / "judge" / "lookalikes.txt"
LEGAL_SIDE = 50


def cells_of(rows):
    """Return the land cells of a picture whose land is "#"."""
    return frozenset(
        (r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"
    )


@pytest.fixture
def pictures():
    """Return the stored pairs, with each island as a list of rows."""
    lines = FILE.read_text("ascii").splitlines()
    return [[picture.split("/") for picture in line.split(" ")] for line in lines]


def test_each_picture_is_one_island_cropped_to_its_box(pictures):
    for rows in (rows for pair in pictures for rows in pair):
        cells = cells_of(rows)
        assert set("".join(rows)) <= set("#.")
        assert set(depth_first(cells, STEPS)[0]) == cells
        assert {r for r, _ in cells} == set(range(len(rows)))
        assert all({c for _, c in cells} == set(range(len(row))) for row in rows)


def test_each_pair_is_two_shapes_that_fit_one_board_with_water_between(pictures):
    for one, other in pictures:
        heights, widths = (len(one), len(other)), (len(one[0]), len(other[0]))
        assert one != other
        assert max(*heights, *widths) <= LEGAL_SIDE
        assert min(sum(heights), sum(widths)) < LEGAL_SIDE


def test_the_pairs_with_fewest_cells_come_first(pictures):
    sizes = [len(cells_of(one)) + len(cells_of(other)) for one, other in pictures]
    assert sizes == sorted(sizes)


@pytest.mark.slow
def test_some_pair_confuses_every_model_but_those_that_seem_right(pictures):
    pairs = [tuple(map(cells_of, pair)) for pair in pictures]
    for model in (model for model in MODELS if not seems_right(model)):
        place = next((i for i, pair in enumerate(pairs) if confuses(model, pair)), None)
        assert place is not None, model
        pairs.insert(0, pairs.pop(place))  # it will probably confuse the next model too
