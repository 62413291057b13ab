"""Any grid, under any mix of decorations, is read exactly or refused. It is never misread."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.core.errors import BadInput
from game.core.grid import Grid, in_the_corner
from game.files.reader import read_text

NOTATIONS = ["10", "10", "#.", "X.", "LW", "XO", "*~", ("True", "False"), ("255", "0")]
MARKS = [
    "# ",
    "// ",
    "//",
    " * ",
    "-- ",
    "% ",
    "; ",
    "> ",
    "  |",
    "+",
    "REM ",
    "[log] ",
    "    ",
    "\t",
]
NUMBERINGS = ["{:6}\t", "{}: ", "{}:", "{:2} | ", "Row {}: "]
ABOVE = ["", "Cove\n", "Week 10, exercise 1\n\n", "CS 201\n", "Input:\n", "Hi Sam,\nsee this:\n"]
BELOW = ["", "\n", "\nHow many shapes?", "\n\nThanks,\nAnn", "\nOutput: 1", "\n\nAnswer: 0"]


def sized_grids(least_width):
    """Return a strategy for grids of 2 to 12 rows and `least_width` to 12 columns."""

    def of_width(width):
        row = st.text("01", min_size=width, max_size=width)
        return st.lists(row, min_size=2, max_size=12).map(Grid)

    return st.integers(least_width, 12).flatmap(of_width)


def framed(lines, corners, bar):
    """Return the lines in a frame. `corners` is its four corners and then its horizontal stroke."""
    width = max(map(len, lines))
    top, bottom = (
        left + corners[-1] * width + right for left, right in (corners[:2], corners[2:4])
    )
    return [top, *(bar + line.ljust(width) + bar for line in lines), bottom]


def ruled(rows, separator, first):
    """Return the rows as lines, with the columns and the rows numbered from `first`."""
    gap = separator or " "
    ruler = separator.join(
        str((first + at) % (100 if separator else 10)) for at in range(len(rows[0]))
    )
    lines = [f"{first + at:2}{gap}{separator.join(row)}" for at, row in enumerate(rows)]
    return [f"  {gap}{ruler}", *lines]


@st.composite
def written(draw, rows):
    """Return the lines of one grid, in any of the layouts."""
    separator = draw(st.sampled_from(["", " ", ",", ", ", "\t", ";"]))
    if any(cell[1:] for row in rows for cell in row):
        separator = separator or " "
    lines, size = [separator.join(row) for row in rows], (len(rows), len(rows[0]))
    cells = ["| " + " | ".join(row) + " |" for row in rows]
    rule = "+" + "---+" * size[1]
    layouts = [
        lines,
        ["{} {}".format(*size), *lines],
        ["{1} {0}".format(*size), *lines],
        ruled(rows, separator, draw(st.integers(0, 1))),
        framed(lines, "++++-", "|"),
        framed(lines, "┌┐└┘─", "│"),
        [rule, *(each for line in cells for each in (line, rule))],
        ["|" + "   |" * size[1], "|" + ":-:|" * size[1], *cells],
        ["```", *lines, "```"],
        ["grid = [", *(f"    {list(row)}," for row in rows), "]"],
    ]
    return draw(st.sampled_from(layouts))


@st.composite
def with_margins(draw, lines, marks=MARKS):
    """Return the lines as one text, perhaps with a mark or a line number before each."""
    if draw(st.booleans()):
        mark = draw(st.sampled_from(marks))
        lines = [mark + line for line in lines]
    if draw(st.integers(0, 2)) == 0:
        numbering, first = draw(st.sampled_from(NUMBERINGS)), draw(st.sampled_from([1, 8, 98]))
        lines = [numbering.format(number) + line for number, line in enumerate(lines, first)]
    return "\n".join(lines)


def spelled(grid, notation):
    """Return the grid's cells in a notation, which is a symbol for land and one for water."""
    return [[notation[cell == "0"] for cell in row] for row in grid.rows]


def outcome(text):
    """Return the grids that are read from a text, or None if it is refused."""
    try:
        return [level.grid for level in read_text(text).levels]
    except BadInput:
        return None


def is_mixed(grid):
    """Return whether a grid has both land and water."""
    return {"0", "1"} <= set(str(grid))


@pytest.mark.slow
@settings(max_examples=400)
@given(st.lists(sized_grids(2).filter(is_mixed), min_size=1, max_size=2), st.data())
def test_decorated_grids_are_read_exactly_or_refused(grids, data):
    notation = data.draw(st.sampled_from(NOTATIONS))
    first, *others = (data.draw(written(spelled(grid, notation))) for grid in grids)
    lines = first + [line for other in others for line in ("", "And another:", *other)]
    # Before ". #" or "~ *", nothing tells a comment's mark from a first column that is all land.
    marks = [mark for mark in MARKS if mark.strip() != notation[0]]
    text = data.draw(st.sampled_from(ABOVE)) + data.draw(with_margins(lines, marks))
    text += data.draw(st.sampled_from(BELOW))
    assert outcome(text) in (grids, None), text


@given(sized_grids(3).filter(is_mixed), st.data())
def test_digits_under_one_decoration_are_never_refused(grid, data):
    rows = spelled(grid, "10")
    text = data.draw(written(rows).map("\n".join) | with_margins(list(grid.rows)))
    assert outcome(text) == [grid], text


@settings(max_examples=200)
@given(sized_grids(3).filter(is_mixed), st.sampled_from(["?", "O", None]), st.data())
def test_a_damaged_row_is_refused_under_any_decoration(grid, slip, data):
    rows = spelled(grid, "10")
    r, c = data.draw(st.sampled_from(list(grid.cells())))
    rows[r][c : c + 1] = [slip] if slip else []
    text = data.draw(with_margins(data.draw(written(rows))))
    assert outcome(text) is None, text


@given(sized_grids(2), st.sampled_from("#X*@"), st.booleans())
def test_a_map_with_spaces_for_water_keeps_its_islands(grid, land, has_frame):
    assume("11" in str(grid) and "1" in grid.rows[0] and "1" in grid.rows[-1])
    lines = ["".join(row) for row in spelled(grid, (land, " "))]
    text = "\n".join(framed(lines, "++++-", "|") if has_frame else map(str.rstrip, lines))
    (read,) = outcome(text)
    assert (
        read == grid if has_frame else in_the_corner(read.land()) == in_the_corner(grid.land())
    ), text
