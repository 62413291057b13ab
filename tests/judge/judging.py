"""Short ways to make a solution, and to have it tested."""

from functools import partial
from pathlib import Path
from shutil import which

import pytest

from game.core.jobs import finish
from game.core.rules import Rules
from game.judge.source.text import Source
from game.judge.testing import Options, on_all_cores, report_on_source

SOLUTIONS = Path(__file__).parent / "solutions"
NEEDS = {
    "python": (),
    "java": pytest.mark.skipif(not which("javac"), reason="needs javac"),
    "cpp": pytest.mark.skipif(not which("g++"), reason="needs g++"),
}
# A Mac has atos in its place, which these tests have never met, so they ask for no line there.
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
    assert old in text
    return text.replace(old, new)


NO_BACKTRACK = changed('        path.append("B")\n', "")
WRAPS = changed("0 <= r < rows and 0 <= c < cols", "r < rows and c < cols")
FALLS_OFF = changed("0 <= r < rows", "0 <= r")
OFFSETS = changed("path.append(move)", "path.append((r - top, c - left))", NO_BACKTRACK)
OFFSETS = changed("path = []", "path, top, left = [], r, c", OFFSETS)


def keyed(key):
    """A solution whose key is this, made from `path`, the offsets in the order found."""
    return changed('"".join(path)', key, OFFSETS)


def doing(*lines):
    """A Python solution whose body is these lines, from line 2."""
    return "def numDistinctIslands(grid):\n" + "".join(f"    {line}\n" for line in lines)


def judged(text, language="python", entry="", seconds=None, **rules):
    options = Options(Rules(**rules), entry, seconds)
    task = partial(report_on_source, Source(text, language, "mine"), options)
    return finish(on_all_cores([task]))[0]


def saved(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path
