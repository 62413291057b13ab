"""`islands test`: its output, a class, the sheet, starters and other programs."""

import csv
import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from tests.judge.judging import (
    FALLS_OFF,
    NEEDS,
    NO_BACKTRACK,
    RIGHT,
    doing,
    json_lines,
    marks_for,
    saved,
    slow,
)
from tests.paths import ROOT

DRIVER = """
rows, _ = map(int, input().split())
print("thinking")
print("Answer:", numDistinctIslands([list(map(int, input().split())) for _ in range(rows)]))
"""
PYTHON = shlex.quote(sys.executable)


def test_the_manual_and_the_readme_show_real_output(islands):
    saved(Path("mine.py"), NO_BACKTRACK)
    status, out, _ = islands("test", "mine.py")
    for page in ("README.md", "docs/testing-code.md"):
        text = (ROOT / page).read_text("utf-8")
        shown = re.search(r"\$ islands test mine\.py\n(.*?)```", text, re.S)[1]
        assert out.startswith(shown)
    assert (status, islands("solve", re.search(r"ISLE1-\S+", out)[0])[1]) == (3, "2\n")


def test_a_pass_says_what_was_run_and_tried_and_claims_no_proof(islands):
    status, out, _ = islands("test", str(saved(Path("a.py"), NO_BACKTRACK + RIGHT)))
    words = " ".join(out.split())
    assert (status, out.splitlines()[0]) == (0, "a.py: pass, running numDistinctIslands (line 22)")
    for said in ("not proof", "13,702 shapes", "two-digit offsets", "Of its 2 solutions"):
        assert said in words


def test_a_crash_shows_the_line(islands):
    _, out, _ = islands("test", str(saved(Path("a.py"), FALLS_OFF)))
    assert "IndexError on line 6" in out
    assert "6 | if not (0 <= r and" in out


def test_a_class_has_a_row_for_each_student_in_order(islands):
    for name, text in {
        "10.py": doing("return 10"),
        "9.py": doing("return 9"),
        "=José.py": doing("raise ValueError('=1+1; @a\\x1b[2J\\nb')"),
        "bea/src/count.py": "from .helper import two\nimport helper\n" + doing("return two()"),
        "bea/src/helper.py": "def two(): return 2\ndef tidy(grid): return grid",
        "cy/essay.txt": "",
        "dee.py": "\0\0not text\0",
        "notes.txt": "",
        "__MACOSX/._9.py": "",
    }.items():
        saved(Path("class", name), text)
    status, out, err = islands("test", "class", "--trust", "--json", "-o", "sheet.csv")
    assert [(row["file"], row["verdict"], row.get("got")) for row in json_lines(out)] == [
        ("9.py", "wrong", 9),
        ("10.py", "wrong", 10),
        ("=José.py", "error", None),
        ("bea/src/count.py", "wrong", 2),
        ("cy/", "unrunnable", None),
        ("dee.py", "unrunnable", None),
    ]
    assert (status, "notes.txt" in err) == (3, True)
    with Path("sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (len(rows), rows[0]["board"], rows[2]["file"]) == (6, ".", "'=José.py")
    assert rows[2]["cause"] == "ValueError on line 2: =1+1;' @a\\x1b[2J b"
    _, out, _ = islands("test", "class", "--trust")
    assert ("\x1b" in out, "\\x1b" in out) == (False, True)
    assert out.endswith("6 students: 3 wrong, 1 error, 2 unrunnable\n")


@pytest.mark.skipif(os.name != "posix", reason="needs such a name")
def test_a_name_cannot_forge_a_line(islands):
    saved(Path("class", "a.py: pass\nb.py"), doing("return 5"))
    assert islands("test", "class", "--trust")[1].startswith("a.py: pass\\nb.py: wrong")


@pytest.mark.parametrize(
    ("argv", "status", "words"),
    [
        ((), 2, "give one of"),
        (("a.py", "--run", "x"), 2, "give one of"),
        (("a.py", "-o", "a.py"), 2, ".csv"),
        (("a.py", "--time-limit", "0"), 2, "seconds"),
        (("a.py", "missing.py"), 1, "missing.py: there is no such file"),
        (("a.js",), 1, "--run"),
        (("empty",), 1, "there is no .py"),
        (("a.py", "-o", "nowhere/a.csv"), 1, "no folder"),
        (("a.py", "--feedback", "empty"), 1, "it is not empty"),
        (("--starter", "a.py"), 1, "already exists"),
        (("--starter", "a.txt"), 1, "must end in"),
    ],
)
def test_a_mistaken_command_runs_and_changes_nothing(islands, tmp_path, argv, status, words):
    text = f"open({str(tmp_path / 'ran')!r}, 'w')\n" + doing("return 1")
    for name in ("a.py", "a.js", "empty/a.js"):
        saved(Path(name), text)
    found, out, err = islands("test", "--trust", *argv)
    assert (found, out, words in err) == (status, "", True)
    assert (Path("a.py").read_text(), Path("ran").exists()) == (text, False)
    islands("test", "a.py", "--trust")
    assert Path("ran").exists()


@pytest.mark.parametrize(
    "name",
    [
        "a.py",
        pytest.param("a.java", marks=marks_for("java", is_slow=True)),
        pytest.param("a.cpp", marks=marks_for("cpp", is_slow=True)),
    ],
)
def test_a_starter_compiles_and_is_wrong(islands, name):
    assert islands("test", "--starter", name) == (0, f"{name}\n", "")
    [found] = json_lines(islands("test", name, "--json")[1])
    assert (found["grid"], found["expected"], found["got"]) == (["1"], 1, 0)


@pytest.mark.parametrize(
    ("text", "verdict", "words"),
    [
        slow(
            "import sys; sys.setrecursionlimit(9999)\n" + RIGHT + DRIVER, "pass", "started for each"
        ),
        slow(NO_BACKTRACK + DRIVER, "wrong", "backtracks"),
        (FALLS_OFF + DRIVER, "error", "IndexError"),
        ("", "error", "printed nothing"),
        ("print(1, 2)", "error", "not one whole number"),
        ("while True: print([1] * 999)", "timeout", "printing"),
    ],
    ids=range(6),
)
def test_any_program_can_be_run(islands, text, verdict, words):
    saved(Path("my program.py"), text)
    _, out, _ = islands("test", "--json", "--run", f"{PYTHON} -S 'my program.py'")
    assert (json_lines(out)[0]["verdict"], words in out) == (verdict, True)


@pytest.mark.parametrize("command", ["", "no-such-program", "'open"])
def test_a_command_that_cannot_start_is_unrunnable(islands, command):
    status, out, _ = islands("test", "--json", "--run", command)
    assert (status, json_lines(out)[0]["verdict"]) == (3, "unrunnable")


def test_no_shell_sees_the_command(islands, tmp_path):
    _, out, _ = islands("test", "--run", f"{PYTHON} -c pass > {tmp_path / 'made'}")
    assert ("printed nothing" in out, Path("made").exists()) == (True, False)


@pytest.mark.slow
@NEEDS["java"]
def test_a_students_project_is_tested_with_its_other_classes(islands):
    count = "package a;\nclass Count { int distinctIslands(int[][] g) { return Seven.N; } }"
    saved(Path("class/ada/src/a/Count.java"), count)
    saved(
        Path("class/ada/src/a/Seven.java"), "package a;\npublic class Seven { static int N = 7; }"
    )
    islands("test", "--starter", "class/ada/starter.py")
    [row] = json_lines(islands("test", "--json", "--trust", "class")[1])
    assert (row["student"], row["file"], row["got"]) == ("ada", "ada/src/a/Count.java", 7)


RELEASED_SHEET = (
    "\ufefffile,verdict,cause,board,expected,got,line,entry,code,warnings\r\n"
    "a.py,pass,,,,,,numDistinctIslands (line 1),,\r\n"
)


@pytest.mark.parametrize("earlier", [RELEASED_SHEET, ""])
def test_its_own_earlier_sheet_is_replaced(islands, earlier):
    Path("a.csv").write_bytes(earlier.encode())
    for answer in (8, 9):
        islands("test", str(saved(Path("a.py"), doing(f"return {answer}"))), "-o", "a.csv")
        assert f"It returns {answer}" in Path("a.csv").read_text("utf-8")


@pytest.mark.parametrize(
    "theirs",
    [
        b"Name,Mark\r\nAda,9\r\n",
        "Nom;Note\r\nJos\xe9;9\r\n".encode("cp1252"),
        RELEASED_SHEET.replace("warnings", "warnings,mark").replace(",\r", ",,9\r").encode(),
        RELEASED_SHEET.replace(",\r", ",,well done\r").encode(),
    ],
)
def test_any_other_file_is_replaced_only_by_force(islands, theirs):
    Path("a.csv").write_bytes(theirs)
    command = ("test", str(saved(Path("a.py"), doing("return 9"))), "-o", "a.csv")
    status, out, err = islands(*command)
    assert (status, out, "--force" in err, Path("a.csv").read_bytes()) == (1, "", True, theirs)
    islands(*command, "--force")
    assert "It returns 9" in Path("a.csv").read_text("utf-8")
