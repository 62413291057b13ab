"""A failing Python solution is told what it did, in the words of the algorithm."""

import re
from pathlib import Path

import pytest

from game.judge.explaining.exceptions import SENTENCES
from game.judge.imitations import CAUSE_TITLES
from tests.judge.judging import (
    OFFSETS,
    SOLUTIONS,
    changed,
    doing,
    json_lines,
    judged,
    keyed,
    saved,
    slipped,
    slow,
)

NEVER_SINKS = changed("        grid[r][c] = 0\n", "")
NO_EDGES = changed("not (0 <= r < rows and 0 <= c < cols) or grid[r][c] == 0", "False", NEVER_SINKS)
IN_A_CIRCLE = """\
def numDistinctIslands(grid):
    def fill(r, c):
        fill(r, (c + 1) % 9)
    fill(0, 0)
"""
# It finds all the land before it fills any, so its reads of the grid say nothing of its fills.
FROM_A_SET = """\
def numDistinctIslands(grid):
    land = set()
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            if grid[r][c]:
                land.add((r, c))
    keys = set()
    while land:
        cells = [min(land)]
        land.remove(cells[0])
        for r, c in cells:
            near = {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} & land
            land -= near
            cells += near
        keys.add(tuple(cells))
    return len(keys)
"""


@pytest.mark.parametrize(
    ("text", "fault", "words"),
    [
        (NEVER_SINKS, "endless", "(0,0) calls (0,1), which calls (0,0) again."),
        (IN_A_CIRCLE, "endless", "(0,0) calls (0,1), and so on round to (0,8), which calls (0,0)"),
        (NO_EDGES, "bounds", "(0,0) calls (1,0), which calls (2,0), and so on."),
        (doing("return numDistinctIslands(grid)"), "endless", "calls itself again and again"),
        (slipped("dfs-scan-never-asks"), "refill", "second fill at (0,1), a cell that the fill"),
        (slipped("bfs-scan-never-asks"), "refill", "second fill at (0,1), a cell that the fill"),
        (slipped("dfs-no-test-below-zero"), "wrap", "row −1 is the last row"),
        (slipped("cells-no-test-below-zero"), "wrap", "So it finds the land at (0,3)"),
        (slipped("bfs-one-column-too-far"), "bounds", "column 1, but this board has 1 column"),
        (slipped("dfs-return-in-loop"), "early-return", "before it has come to (1,0)"),
        (slipped("path-text-for-number"), "skipped", "new land at (0,0), but starts no fill"),
        (slipped("cells-column-not-reset"), "skipped", "never looks at the land at (1,0)"),
        (slipped("bfs-steps-from-start"), "stops-short", "never goes right from (0,1)"),
        (slipped("bfs-eight-directions"), "corners", "(0,2) strays to (1,1)"),
        (slipped("dfs-absolute-cells"), "islands", "get the keys ((0, 0),) and ((0, 2),)."),
        (slipped("stack-keeps-every-island"), "islands", "[[0, 0]]. It is counted twice."),
        (
            slipped("stack-sort-returns-none"),
            "same-key",
            "different shapes, but both get the key N",
        ),
        (changed("== 1:", "== 0:"), "fills-water", "starts a fill at (0,0), which is water"),
        (FROM_A_SET, "islands", "(0,0) and (0,2) are twins, and get the keys"),
        (keyed("(cell for cell in path)"), "islands", "an object equals only itself"),
        slow(slipped("bfs-never-asks"), "endless", "comes back to (0,0) and (0,1) again and again"),
        slow(doing("while grid:", "    pass"), "endless", "The loop at line 2 goes round"),
    ],
)
def test_the_first_thing_that_went_wrong_is_told(text, fault, words):
    cause = judged(text, seconds=1).cause
    assert cause.name == fault
    assert words in cause.words


def test_union_find_is_not_told_of_fills_that_it_does_not_have():
    text = (SOLUTIONS / "union_find.py").read_text("utf-8")
    lazy = re.sub(r"(def union.*\n)( +)", r"\1\2return\n\2", text)
    report = judged(lazy)
    assert (report.verdict, report.cause.words.count("The fill from")) == ("wrong", 0)


def test_a_fill_in_another_file_is_not_said_to_be_missing(islands):
    saved(Path("sea.py"), "def sink(grid, r, c):\n    grid[r][c] = 0\n")
    scan = changed('fill(r, c, "S")', "sink(grid, r, c)")
    saved(Path("a.py"), f"from sea import sink\n{scan}")
    [found] = json_lines(islands("test", "a.py", "--json", "--no-search")[1])
    assert found["fault"] == "constant"  # and not "skipped"


def test_a_recursion_in_another_file_is_not_blamed_on_the_entry(islands):
    saved(Path("sea.py"), "def sink():\n    sink()\n")
    saved(Path("a.py"), "from sea import sink\n" + doing("sink()"))
    [found] = json_lines(islands("test", "a.py", "--json", "--no-search")[1])
    assert (found["verdict"], found.get("fault")) == ("error", None)


def test_a_harmless_read_of_the_far_side_is_not_blamed():
    peeks = changed("        if not (", "        grid[max(-1, min(r, 0))][0]\n        if not (")
    report = judged(changed('        path.append("B")\n', "", peeks))
    assert report.cause.name == "no-backtrack"


def test_a_fill_that_takes_nothing_and_is_not_counted_is_not_blamed():
    every_cell = changed("if grid[r][c] == 1:", "if grid[r][c] >= 0:", keyed("(tuple(path), top)"))
    careful = changed("shapes.add(", "if path: shapes.add(", every_cell)
    assert "are twins, and get the keys" in judged(careful).cause.words


@pytest.mark.parametrize(
    ("line", "fault", "words"),
    [
        ("set().add([1])", "unhashable", "It uses a list as a key."),
        ("{}[{1}] = 1", "unhashable", "It uses a set as a key."),
        ("{dataclass(type('Cell', (), {}))()}", "unhashable", "a Cell as a key, but that class"),
        ("set = set()", "scope", "hides that function"),
        ("{}.add(1)", "collection", "{} makes an empty dictionary"),
        ("set().append(1)", "collection", "A set has no append()."),
        ("set().add(1, 2)", "collection", "gives add() the row and the column as two values"),
        ("grid[0, 0]", "collection", "indexes a list with a whole cell"),
        ("r, c = deque().popleft", "no-effect", "only if brackets follow its name"),
        ("r, c = deque((0, 0)).popleft()", "collection", "that value is not one pair"),
        ("print(1)", "no-return", "Printing the answer does not return it."),
        ("return {(0, 0)}", "collection", "returns a whole collection"),
        ("tuple(grid.sort())", "no-return", "a value that is None"),
        ("count += 1", "scope", "It uses count before this call has given it a value."),
        ("return sean", "mixed-up", "Nothing called sean exists"),
        ("numDistinctIslands()", "call", "The call of numDistinctIslands() does not give"),
        ("'' + len(grid)", "characters", "mixes a number with text"),
        ("''.join([1])", "characters", "mixes a number with text"),
        ("len(grid[0][0])", "collection", "treats one number as if it were a collection"),
        ("deque().popleft()", "condition", "when none is waiting"),
        ("max([])", "empty", "the max() of nothing"),
        ("for cell in (seen := {1}): seen.add(2)", "collection", "while a for loop is going"),
        ("{}[0, 0]", "missing-key", "does not hold it"),
        ("[[False]][1]", "index", "a place that a list does not have"),
    ],
)
def test_an_exception_that_beginners_meet_gets_a_plain_sentence(line, fault, words):
    report = judged("from dataclasses import dataclass\n" + doing(line))
    assert (report.verdict, report.cause.name) == ("error", fault)
    assert words in report.cause.words


def test_each_plain_sentence_has_a_title_for_a_classs_tally():
    assert {name for _, name, _ in SENTENCES} <= set(CAUSE_TITLES)


def test_the_manual_lists_every_name_that_a_script_can_get():
    manual = (Path(__file__).parents[2] / "docs" / "judge.md").read_text("utf-8")
    assert [name for name in CAUSE_TITLES if f"`{name}`" not in manual] == []


def test_a_key_that_holds_a_terminals_code_is_told_as_text():
    odd_key = 'class Key:\n    def __repr__(self): return "\\x1b[2J"\n'
    words = judged(changed('"".join(path)', "Key()", OFFSETS) + odd_key).cause.words
    assert "both get the key \\x1b[2J" in words


def test_the_recording_leaves_the_verdict_as_it_is():
    traced_differently = changed("return len(shapes)", "return len(shapes) + (not sys.gettrace())")
    report = judged(traced_differently)
    assert (report.verdict, report.got, report.expected) == ("wrong", 1, 0)
