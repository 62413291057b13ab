"""A grid that is far too large is refused at a glance, and a long text that fits is read."""

import json

import pytest

from game.core.errors import BadInput
from game.files.grids import page
from game.files.reader import read_text

ROW = "1101000110"
LAYOUTS = {
    "commas": lambda rows: "\n".join(map(",".join, rows)),
    "tabs and blanks": lambda rows: "\n".join(map("\t".join, rows)).replace("0", ""),
    "digits under a title": lambda rows: "Cove (large)\n" + "\n".join(rows),
    "double-spaced": lambda rows: "\n\n".join(map(" ".join, rows)),
    "labelled": lambda rows: "\n".join(f"r{n};{';'.join(row)}" for n, row in enumerate(rows, 1)),
    "boxed": lambda rows: "\n".join(f"|{'|'.join(row)}|\n{'+-' * len(row)}+" for row in rows),
    "python": lambda rows: f"sea = {[list(map(int, row)) for row in rows]}",
    "java": lambda rows: "int[][] g = {" + ",\n".join(f"{{{','.join(it)}}}" for it in rows) + "};",
    "slashes": "/".join,
}


@pytest.fixture
def without_the_costly_stages(monkeypatch):
    monkeypatch.setattr(page, "levels_in", lambda *_: pytest.fail("the text was read"))


@pytest.mark.usefixtures("without_the_costly_stages")
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("rows", "cause"), [([ROW * 10] * 300, "200 rows"), ([ROW * 30] * 100, "200 columns")]
)
def test_too_many_rows_or_columns_are_refused_unread(layout, rows, cause):
    with pytest.raises(BadInput, match=f"the grid has more than {cause}"):
        read_text(LAYOUTS[layout](rows))


@pytest.mark.usefixtures("without_the_costly_stages")
@pytest.mark.parametrize(
    ("piece", "times", "cause"),
    [
        ("1,0,", 30_000, "a line has more cells than a grid of 200 by 200"),
        ("10", 30_000, "a line has more cells than a grid of 200 by 200"),
        ("no grid here ", 80_000, "a line of 1,040,000 characters"),
        ("1,0\n", 30_000, "more than 20,000 lines"),
    ],
)
def test_a_vast_line_or_too_many_lines_are_refused_unread(piece, times, cause):
    with pytest.raises(BadInput, match=cause):
        read_text(piece * times)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_largest_grid_is_read(layout):
    rows = [ROW[::-1] * 20] * 200
    assert read_text(LAYOUTS[layout](rows)).content.grid.rows == tuple(rows)


@pytest.mark.parametrize(
    "text",
    [
        "10 10\n{rows}\n" * 250,
        "Map\n{rows}\n\n" * 250,
        "250\n\n" + "{rows}\n\n" * 250,
        "CASES = [\n" + "    {strings},\n" * 250 + "]",
        '{{"levels": [' + ", ".join(["{strings}"] * 250) + "]}}",
    ],
    ids=["sized", "titled", "counted", "code", "pack"],
)
def test_many_small_grids_are_not_taken_for_one_large_grid(text):
    text = text.format(rows="\n".join([ROW] * 10), strings=json.dumps([ROW] * 10))
    assert [level.grid.rows for level in read_text(text).levels] == [(ROW,) * 10] * 250


@pytest.mark.parametrize(
    "text",
    [
        "/".join([ROW * 16] * 160),
        "int g[160][160] = {\n" + f"{','.join(ROW)},\n" * 2560 + "};",
        "[" + ("[" + "\n ".join([" ".join(ROW * 2)] * 8) + "]\n") * 160 + "]",
    ],
    ids=["one line", "flat list", "wrapped by NumPy"],
)
def test_lines_that_are_not_rows_are_not_counted_as_rows(text):
    assert read_text(text).content.grid.rows == (ROW * 16,) * 160
