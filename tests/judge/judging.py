"""Short ways to make a solution, and to have it tested."""

import json
import tomllib
from functools import partial
from pathlib import Path
from shutil import which

import pytest

from game.core.jobs import finish
from game.core.rules import Rules
from game.judge.source.text import Source
from game.judge.testing import Options, followed_by_lead, on_all_cores, report_on_source

SOLUTIONS = Path(__file__).parent / "solutions"
SLIPS_FOLDER = Path(__file__).parent / "slips"
SLIPS = tomllib.loads((SLIPS_FOLDER / "slips.toml").read_text("utf-8"))
# For each language, a mark that skips a test if its compiler is missing.
NEEDS = {
    "python": (),
    "java": pytest.mark.skipif(not which("javac"), reason="needs javac"),
    "cpp": pytest.mark.skipif(not which("g++"), reason="needs g++"),
}
# Whether a C++ crash should come with its line. A Mac has atos in place of addr2line, and these
# tests have never been run with the real atos.
NAMES_CPP_LINES = bool(which("addr2line"))
RIGHT = """\
def numDistinctIslands(grid):
    rows, cols = len(grid), len(grid[0])
    shapes = set()

    def fill(r, c, move):
        if not (0 <= r < rows and 0 <= c < cols) or grid[r][c] == 0:
            return
        grid[r][c] = 0
        path.append(move)
        fill(r + 1, c, "D")
        fill(r - 1, c, "U")
        fill(r, c + 1, "R")
        fill(r, c - 1, "L")
        path.append("B")

    for r in range(rows):
        for c in range(cols):
            if grid[r][c] == 1:
                path = []
                fill(r, c, "S")
                shapes.add("".join(path))
    return len(shapes)
"""


def changed(old, new, text=RIGHT):
    """Return a solution, by default the right one, with `old` replaced by `new`."""
    assert old in text
    return text.replace(old, new)


# Solutions with one slip each.
NO_BACKTRACK = changed('        path.append("B")\n', "")
WRAPS = changed("0 <= r < rows and 0 <= c < cols", "r < rows and c < cols")
FALLS_OFF = changed("0 <= r < rows", "0 <= r")
# This one lists offsets in place of moves. It lacks a key, which `keyed` supplies.
OFFSETS = changed("path.append(move)", "path.append((r - top, c - left))", NO_BACKTRACK)
OFFSETS = changed("path = []", "path, top, left = [], r, c", OFFSETS)


def keyed(key):
    """Return a solution whose key is this expression. It may use `path`, the offsets as found."""
    return changed('"".join(path)', key, OFFSETS)


def doing(*lines):
    """Return a Python solution whose body is these lines. The first of them is line 2."""
    return "def numDistinctIslands(grid):\n" + "".join(f"    {line}\n" for line in lines)


def judged(text, language="python", entry="", seconds=None, **rules):
    """Test a solution's text, under any rule switches that are given, and return the report."""
    options = Options(Rules(**rules), entry, seconds)
    task = partial(report_on_source, Source(text, language, "mine"), options)
    return finish(on_all_cores([task]))[0]


def searched(text, **choices):
    """Test some Python with these options, look for the line to change, and return the report."""
    options = Options(**choices)
    test = partial(report_on_source, Source(text, "python", "mine"), options)
    return finish(on_all_cores([partial(followed_by_lead, test, options)]))[0]


def slipped(name):
    """Return the program that has the slip of this name in `slips/slips.toml`."""
    text = (SLIPS_FOLDER / SLIPS[name]["program"]).read_text("utf-8")
    for old, new in SLIPS[name]["changes"]:
        text = changed(old, new, text)
    return text


def saved(path, text):
    """Write text to a file, making its folder if need be, and return the path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def json_lines(out):
    """Return the object on each line of the command's `--json` output."""
    return [json.loads(line) for line in out.splitlines()]


def notebook(*cells):
    """Return the text of a notebook that has a title, and then a cell for each piece of code."""
    title = {"cell_type": "markdown", "source": ["# Week 3"]}
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [title, *code], "nbformat": 4})


def slow(*values):
    """Return a case for `parametrize` that a plain run leaves out."""
    return pytest.param(*values, marks=pytest.mark.slow)


def marks_for(language, *, is_slow):
    """Return the marks for a case that needs this language's compiler, and may be slow."""
    marks = [] if language == "python" else [NEEDS[language]]
    return [*marks, pytest.mark.slow] if is_slow else marks


def by_language(*cases, quick=(), slow=()):
    """Return cases for `parametrize`, from tuples that each start with a language.

    Compiling takes a second or more, so those of `cases` that are in Java or C++ are marked slow.
    Whatever their language, those in `quick` are not, and those in `slow` are.
    """

    def marked(case, is_slow):
        return pytest.param(*case, marks=marks_for(case[0], is_slow=is_slow))

    return [
        *(marked(case, is_slow=case[0] != "python") for case in cases),
        *(marked(case, is_slow=False) for case in quick),
        *(marked(case, is_slow=True) for case in slow),
    ]
