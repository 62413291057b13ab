"""The line to change is found by trying edits, and is named only where there is evidence."""

import ast
from pathlib import Path

import pytest

from game.core.mistakes import MISTAKES
from game.core.rules import SLIDE_ONLY
from game.judge.imitations import CAUSE_TITLES, Cause
from game.judge.mending import search, slips
from game.judge.mending.code import Code
from game.judge.mending.harmless import is_harmless
from game.judge.mending.variables import Variables
from game.judge.problems import PROBLEMS
from tests import oracle
from tests.judge.judging import (
    FALLS_OFF,
    RIGHT,
    SLIPS,
    SOLUTIONS,
    changed,
    doing,
    json_lines,
    keyed,
    notebook,
    saved,
    searched,
    slipped,
    slow,
)

PRINTS = changed("return len(shapes)", "print(len(shapes))")
ONE_ROW_TOO_FAR = changed("0 <= r < rows", "0 <= r <= rows")
FOUND = [name for name, slip in SLIPS.items() if not slip.get("is_missed")]
QUICK_SLIPS = ("dfs-list-in-set", "dfs-return-in-loop", "area-and-for-or", "count-number-for-text")


@pytest.fixture(autouse=True)
def however_slow_the_computer(monkeypatch):
    """Leave the search with only its limit on the number of edits."""
    monkeypatch.setattr(search, "SEARCH_SECONDS", 600)


@pytest.mark.parametrize("name", [name if name in QUICK_SLIPS else slow(name) for name in FOUND])
def test_a_beginners_slip_gets_its_line(name):
    report = searched(slipped(name), seconds=1, problem=PROBLEMS[SLIPS[name]["problem"]])
    assert report.lead.line in SLIPS[name]["lines"]


@pytest.mark.parametrize("name", ["dfs-scan-never-asks", slow("bfs-steps-from-start")])
def test_the_edit_that_is_shown_does_mend_the_solution(name):
    text = slipped(name)
    edit = searched(text).lead.edit
    removed, added = ([line[2:] for line in edit if line[0] == sign] for sign in "-+")
    for old, new in zip(removed, added, strict=True):
        text = changed(old, new, text)
    names = {}
    exec(text, names)
    solve = names.get("numDistinctIslands") or names["Solution"]().numDistinctIslands
    rows = ["1101101", "1001001", "0110110", "0100011"]
    assert solve([list(map(int, row)) for row in rows]) == len(
        set(oracle.families(rows, SLIDE_ONLY))
    )


def test_of_two_slips_the_one_that_bites_first_is_named():
    report = searched(changed("return len(shapes)", "print(len(shapes))", ONE_ROW_TOO_FAR))
    assert (str(report.grid), report.lead.line) == ("0", 22)
    assert report.lead.effect.startswith("With this change it gets further")


@pytest.mark.parametrize(
    "text",
    [
        doing("return 0"),
        doing("raise NotImplementedError"),
        keyed("frozenset(r * 10 + c for r, c in path)"),
        slow((SOLUTIONS / "merges_mirrored_shapes.py").read_text("utf-8")),
        slow(slipped("cells-own-cell-forgotten")),
    ],
)
def test_with_no_evidence_no_line_is_named(text):
    report = searched(text)
    assert (report.verdict != "pass", report.lead) == (True, None)


def test_the_words_say_where_before_they_say_how(islands):
    path = saved(Path("a.py"), ONE_ROW_TOO_FAR)
    new_line = "+ if not (0 <= r < rows and"
    _, plain, _ = islands("test", "a.py")
    _, asked, _ = islands("test", "a.py", "--show-edit")
    assert plain.index("It reads row 1") < plain.index("Look at line 6.")
    assert (new_line in plain, new_line in asked) == (False, True)
    assert path.read_text("utf-8") == ONE_ROW_TOO_FAR


def test_json_has_the_line_to_change_beside_the_line_that_raised(islands):
    saved(Path("a.py"), changed("set()", "{}"))
    [found], [asked], [unsearched] = (
        json_lines(islands("test", "a.py", "--json", *more)[1])
        for more in ([], ["--show-edit"], ["--no-search"])
    )
    assert (found["line"], found["look_at"], found["fault"]) == (21, 3, "collection")
    assert asked == found | {"edit": ["- shapes = {}", "+ shapes = set()"]}
    assert set(found) - set(unsearched) == {"look_at"}
    assert found["cause"].startswith(unsearched["cause"])
    assert {**found, "cause": "", "look_at": 0} == {**unsearched, "cause": "", "look_at": 0}


def test_a_notebooks_line_is_counted_within_its_cell(islands):
    saved(Path("a.ipynb"), notebook("import no_such_plotter\nno_such_plotter.show()\n", PRINTS))
    [found] = json_lines(islands("test", "a.ipynb", "--json")[1])
    assert (found["look_at_cell"], found["look_at"]) == (3, 22)
    assert "Look at line 22 of cell 3." in found["cause"]


def test_each_student_of_a_class_gets_their_line(islands):
    saved(Path("class/ada.py"), PRINTS)
    saved(Path("class/ben.py"), FALLS_OFF)
    _, out, _ = islands("test", "class", "--json", "--trust", "-o", "a.csv")
    assert [found["look_at"] for found in json_lines(out)] == [22, 6]
    rows = Path("a.csv").read_text("utf-8-sig").splitlines()
    assert [row.rpartition(",")[2] for row in rows] == ["look_at", "22", "6"]


def test_tabs_other_scripts_and_a_driver_do_not_upset_the_edits():
    text = changed("if not (0 <= r <= rows", "if '島é' and not (0 <= r <= rows", ONE_ROW_TOO_FAR)
    lead = searched(text.replace("    ", "\t") + "print(numDistinctIslands(eval(input())))\n").lead
    assert (lead.line, lead.edit[1][:40]) == (6, "+ if '島é' and not (0 <= r < rows and 0 <")


def test_without_a_sandbox_a_program_that_touches_a_file_is_run_only_as_it_is(no_sandbox, tmp_path):
    log = tmp_path / "log"
    logs = f"    open({str(log)!r}, 'a').write(str(1))\n    shapes = set()"
    assert searched(changed("    shapes = set()", logs, ONE_ROW_TOO_FAR)).lead is None
    assert set(log.read_text()) == {"1"}
    assert searched("import sys\nsys.setrecursionlimit(9999)\n" + ONE_ROW_TOO_FAR).lead.line == 8


def test_in_the_sandbox_such_a_program_is_searched_unless_it_is_trusted(needs_sandbox):
    text = changed("    shapes = set()", "    shapes = set(open(os.devnull))", ONE_ROW_TOO_FAR)
    assert searched(f"import os\n{text}").lead.line == 7
    assert searched(f"import os\n{text}", is_trusted=True).lead is None


@pytest.mark.parametrize(
    "text",
    [
        "open('a')",
        "import os",
        "import helpers",
        "from . import helpers",
        "from pathlib import Path",
        "import sys as system",
        "from sys import modules",
        "sys.modules['os']",
        "other = sys",
        "__import__('os')",
        "eval('1')",
        "random._os",
        "from random import _os",
        "().__class__",
    ],
)
def test_a_way_out_of_the_process_is_not_harmless(text):
    assert (is_harmless(ast.parse(RIGHT)), is_harmless(ast.parse(RIGHT + text))) == (True, False)


@pytest.mark.slow
def test_an_edit_that_catches_its_own_stop_costs_only_itself():
    stubborn = "    while cols < 0:\n        try:\n            cols += 0\n        except: pass\n"
    text = changed("    shapes = set()\n", f"    shapes = set()\n{stubborn}", PRINTS)
    text = changed("print(len(shapes))", "return len(shapes) + 1", text)
    assert searched(text).lead.line == 26


@pytest.mark.slow
def test_every_edit_of_every_sample_changes_only_text_that_is_there():
    for path in sorted(SOLUTIONS.glob("*.py")):
        if "python_2" in path.name or "bare_notes" in path.name:  # these do not compile
            continue
        code = Code(path.read_text("utf-8"))
        variables = Variables(code)
        for edit_sort in (*search.CHANGES, *search.OTHER_EDITS):
            for edit in edit_sort(code, variables):
                assert all(0 <= start <= end <= len(code.text) for start, end, _ in edit.changes)
                assert 0 < edit.line <= code.text.count("\n")
                assert edit.cause_in(code.text).words


def test_each_sort_of_slip_has_a_title_for_a_classs_tally():
    names = {slip.name for slip in vars(slips).values() if isinstance(slip, Cause)}
    assert names - {*CAUSE_TITLES, *MISTAKES} == set()
