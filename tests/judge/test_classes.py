"""`islands test` on a class's download: its rows, its sheets, and when it is refused."""

import csv
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.judge.judging import (
    NEEDS,
    NO_BACKTRACK,
    RIGHT,
    by_language,
    doing,
    json_lines,
    notebook,
    saved,
)
from tests.made_files import download, moodle, tabs_in, zipped

ADA, BEN = moodle("Ada Example", 101), moodle("Ben Sample", 102)
USES_SEARCH = "from search import COUNT\n" + doing("return COUNT")


def returning(number):
    """Return a solution that fails at once, and can be told from others by its answer."""
    return doing(f"return {number}")


@pytest.fixture
def marked(islands):
    """Return a function that tests some files as a class, and gives each student's object."""

    def marked(files, name="class"):
        download(Path(name), files)
        rows = json_lines(islands("test", name, "--json", "--trust")[1])
        by_student = {row["student"]: row for row in rows}
        assert len(by_student) == len(rows)
        return by_student

    return marked


def answers(rows):
    """Return what each student's solution answered, or else its verdict."""
    return {student: row.get("got", row["verdict"]) for student, row in rows.items()}


@pytest.mark.parametrize("name", ["class", "class.zip"])
def test_each_way_of_handing_in_gives_one_row(marked, name):
    sent = {
        "A": {"a.py": returning(2)},
        "B": {"week.ipynb": notebook("N = 3", doing("return N"))},
        "C": {"work.zip": zipped({"src/a.py": USES_SEARCH, "src/search.py": "COUNT = 4"})},
        "D": {"solution.py.txt": USES_SEARCH, "search.py.txt": "COUNT = 5"},
        "E": {"answer.txt": returning(6)},
        "F": {"answer.docx": "", "a.js": "x", "a.zip": "PK"},
        "G": {"a.py": doing("return int(open('n.txt').read())"), "n.txt": "7"},
    }
    files = {
        f"Week 3/{moodle(student, number)}/{own_name}": content
        for number, (student, own_files) in enumerate(sent.items())
        for own_name, content in own_files.items()
    }
    rows = marked(files | {"Week 3/README.md": ""}, name)
    assert answers(rows) == {"A": 2, "B": 3, "C": 4, "D": 5, "E": 6, "F": "unrunnable", "G": 7}
    assert [row["id"] for row in rows.values()] == list("0123456")
    assert rows["F"]["cause"].endswith(
        "a.js (JavaScript), a.zip (it is a zip that is damaged or needs a password), answer.docx."
    )


def test_canvas_imports_work_and_never_reach_another_student(marked):
    rows = marked(
        {
            "ada_1_10_islands.py": USES_SEARCH,
            "ada_1_11_search.py": "COUNT = 2",
            "ada_LATE_1_20_search-1.py": "COUNT = 3",
            "ben_2_12_islands.py": USES_SEARCH,
            "ben_2_13_search.py": "COUNT = 4",
            "cy_3_14_islands.py": USES_SEARCH,
        }
    )
    assert answers(rows) == {"ada": 3, "ben": 4, "cy": "unrunnable"}
    assert "No module named 'search'" in rows["cy"]["cause"]


def test_a_loose_helper_is_shared_but_a_loose_solution_is_not(marked):
    rows = marked(
        {
            "ada.py": USES_SEARCH,
            "search.py": "COUNT = 2",
            "ben.py": "import cy\n" + doing("return cy.solve(grid)"),
            "cy.py": "def solve(grid): return 3",
            "max.py": "def broken(",
            "queue.py": "import queue\n" + doing("return queue.Queue(max(4, 1)).maxsize"),
        }
    )
    assert answers(rows) == {
        **{"ada.py": 2, "ben.py": "unrunnable", "cy.py": 3},
        **{"max.py": "unrunnable", "queue.py": 4},
    }


@pytest.mark.slow
@NEEDS["java"]
@NEEDS["cpp"]
def test_canvas_puts_java_and_cpp_back_together(marked):
    cpp = '#include "n.h"\nint numDistinctIslands(std::vector<std::vector<int>>& g) { return N; }'
    java = "class Solution { int numDistinctIslands(int[][] g) { return Seven.N; } }"
    files = {
        "ada_1_10_Solution-1.java": java,
        "ada_1_11_Seven.java": "public class Seven { static int N = 7; }",
        "ben_2_12_main.cpp": cpp,
        "ben_2_13_n.h": "const int N = 8;",
    }
    assert answers(marked(files, "submissions.zip")) == {"ada": 7, "ben": 8}


@pytest.mark.parametrize(
    ("likeliest", "other"),
    [
        ("solution.py", "solution_old.py"),
        ("solution.py", "solution - Copy.py"),
        ("islands_final.py", "islands.py"),
        ("solution_v10.py", "solution_v9.py"),
        ("z.py", "backup/a.py"),
        ("a.py", "week.zip/a.py"),
    ],
)
def test_the_likeliest_candidate_is_tested_and_the_other_is_named(marked, likeliest, other):
    files = {likeliest: returning(2), other: returning(1000)}
    row = marked({f"{ADA}/{name}": text for name, text in files.items()})["Ada Example"]
    assert (row["got"], row["file"]) == (2, f"{ADA}/{likeliest}")
    assert row["warnings"] == [
        f"Of 2 candidates, {likeliest} was taken as the likeliest. "
        f"{other} fails, with a wrong answer."
    ]


def test_what_was_sent_last_is_marked_even_if_it_is_broken(marked):
    row = marked(
        {"ada_1_810_a.py": "def count(grid): return 2", "ada_1_811_a-1.py": "def count(grid:"}
    )["ada"]
    assert (row["file"], row["verdict"]) == ("ada_1_811_a-1.py", "unrunnable")
    assert "ada_1_810_a.py fails" in row["warnings"][0]


def test_two_parts_are_not_taken_for_one_file_sent_twice(marked):
    files = {"ada_1_810_part-1.py": returning(2), "ada_1_811_part-2.py": "print('part 2')"}
    assert answers(marked(files)) == {"ada": 2}


def test_an_unchanged_starter_is_neither_a_student_nor_their_answer(islands, marked):
    download(Path("class"), {"ada/": "", "ben/": ""})
    for folder in ("class", "class/ada", "class/ben"):
        islands("test", "--starter", f"{folder}/solution.py")
    assert answers(marked({"ada/Copy of week.py": returning(2)})) == {"ada": 2, "ben": 0}


def test_a_sites_students_have_rows_even_if_nobody_sent_code(marked):
    rows = marked({f"{ADA}/a.rar": "x"})
    assert "a.rar (not opened, since it is not a zip)" in rows["Ada Example"]["cause"]


def test_our_own_sheets_and_feedback_are_no_students(islands, marked):
    download(Path("class"), {"ada.py": returning(2)})
    islands("test", "class", "--trust", "-o", "class/week.xlsx", "--feedback", "class/to send")
    assert answers(marked({})) == {"ada.py": 2}


CPP_ENTRY = "int numDistinctIslands(std::vector<std::vector<int>>& grid)"
JAVA_ENTRY = "class Solution { int numDistinctIslands(int[][] g) { return Seven.N; } }"
PROJECTS = by_language(
    ("python", {"src/a.py": "from src.b import N\n" + returning("N"), "src/b.PY": "N = 7"}),
    (
        "java",
        {
            "src/x/Solution.java": f"package x; import x.util.Seven; {JAVA_ENTRY}",
            "src/x/util/Seven.java": "package x.util; public class Seven { static int N = 7; }",
        },
    ),
    ("java", {"Solution.java": JAVA_ENTRY, "Helpers.java": "class Seven { static int N = 7; }"}),
    (
        "cpp",
        {
            "include/mine.h": f"{CPP_ENTRY}; int seven(); // {'longer ' * 30}",
            "src/mine.cpp": (
                f'#include "mine.h"\n#include "seven.h"\n{CPP_ENTRY} {{ return seven(); }}'
            ),
            "include/seven.h": "int seven();",
            "src/seven.cpp": "int seven() { return 7; }",
        },
    ),
)


@pytest.mark.parametrize(("language", "files"), PROJECTS)
def test_an_editors_project_runs_as_it_is_laid_out(marked, language, files):
    row = marked({f"{ADA}/a.zip": zipped(files)})["Ada Example"]
    assert (row.get("got"), row["warnings"]) == (7, [])


def test_a_copy_a_helper_and_a_test_are_no_second_candidates(marked):
    main = "import lib\ndef solve(grid): return lib.count(grid) + 1"
    files = {
        "main.py": main,
        "again.zip": zipped({"main.py": main}),
        "lib.py": "def count(grid): return 1" + "  # longer" * 9,
        "test_main.py": "import main\ndef test_it(): assert main.solve([[1]]) == 1",
    }
    row = marked({f"{ADA}/{name}": text for name, text in files.items()})["Ada Example"]
    assert (row["got"], row["warnings"]) == (2, [])


@pytest.mark.parametrize(
    "text",
    [returning("+".join("1" * 400)), returning("0x" + "f" * 5000)],
    ids=["a long sum", "a long number"],
)
def test_code_that_is_too_much_for_the_judge_costs_only_its_own_result(marked, text):
    rows = marked({"ada.py": text, "ben.py": returning(2)})
    assert answers(rows) == {"ada.py": "unrunnable", "ben.py": 2}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such path")
def test_so_does_a_heap_of_folders(marked, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    text = doing("import os", "for _ in range(1100): os.mkdir('a'); os.chdir('a')", "return 1 // 0")
    try:
        assert answers(marked({"ada.py": text, "ben.py": returning(2)}))["ben.py"] == 2
    finally:  # pytest could not remove them either
        subprocess.run(["rm", "-rf", *tmp_path.glob("islands-*")], check=True)


def test_by_default_a_student_cannot_read_another_and_is_told_so(islands, needs_sandbox):
    bens = download(Path("class"), {"ben/a.py": returning(2)}).absolute() / "ben" / "a.py"
    saved(Path("class/ada/a.py"), f"open({str(bens)!r})\n{returning(3)}")
    status, out, err = islands("test", "class", "--json")
    [note] = json_lines(out)[0]["warnings"]
    assert (status, note.startswith(f"It tried to read {bens} on line 1.")) == (3, True)
    assert "runs in a sandbox" in err


def test_a_notebook_runs_alone_past_what_is_meant_for_jupyter(islands):
    cells = (
        "%pip install numpy\npip install numpy\n!ls\nlen?",
        "%%bash\nls -l $HOME",
        f"%%time\n{NO_BACKTRACK}",
    )
    saved(Path("a.ipynb"), notebook(*cells, "if True:\n    %time numDistinctIslands([[1]])"))
    [row] = json_lines(islands("test", "a.ipynb", "--json")[1])
    assert (row["fault"], row["entry"]) == ("no-backtrack", "numDistinctIslands (line 2 of cell 4)")


@pytest.mark.parametrize("slip", ["return 1 // 0", "return (]"])
def test_a_notebooks_errors_name_the_cell(islands, slip):
    saved(Path("a.ipynb"), notebook("x = 1\ny = 2", doing("pass", slip)))
    [row] = json_lines(islands("test", "a.ipynb", "--json")[1])
    assert ("Error on line 3 of cell 3" in row["cause"], row["cell"], row["line"]) == (True, 3, 3)
    assert f"3 | {slip}" in islands("test", "a.ipynb")[1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (notebook(RIGHT)[:-9], "not a whole Jupyter notebook"),
        ("[" * 9999, "not a whole Jupyter notebook"),
        ('{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}', 'a notebook in "R"'),
    ],
    ids=range(3),
)
def test_a_notebook_that_cannot_be_read_says_why(islands, text, words):
    status, out, _ = islands("test", str(saved(Path("a.ipynb"), text)))
    assert (status, words in out) == (3, True)


def test_a_file_named_alone_runs_from_a_copy_of_only_what_it_uses(islands):
    listing = "import os, search\n" + doing("raise ValueError(sorted(os.listdir()))")
    files = {"a.py": listing, "search.py": "import lib.deep", "lib/deep.py": "", "b.py": RIGHT}
    download(Path("mine"), files | {"search.txt": "", "diary.txt": ""})
    assert "['a.py', 'lib', 'search.py']" in islands("test", "mine/a.py")[1]


def test_with_no_sandbox_a_class_needs_trust_and_a_file_does_not(islands, no_sandbox):
    text = f"open({os.fspath(Path('ran').absolute())!r}, 'w')\n{returning(2)}"
    for name in ("class", "class.zip"):
        download(Path(name), {"ada.py": text})
        status, out, err = islands("test", "class/ada.py", name, "-o", "a.csv")
        assert (status, out, "--trust" in err) == (2, "", True)
    assert sorted(os.listdir()) == ["class", "class.zip"]  # noqa: PTH208
    for argv in (["class/ada.py"], ["class.zip", "--trust"]):
        assert islands("test", *argv)[0] == 3
        Path("ran").unlink()


def test_the_sheets_and_the_feedback_have_each_students_name_as_text(islands):
    files = {f"{moodle('=1+1', '007')}/a.py": NO_BACKTRACK, f"{BEN}/answer.docx": ""}
    download(Path("class.zip"), files)
    islands("test", "class.zip", "--trust", "-o", "a.xlsx", "--feedback", "pages")
    results, detail = tabs_in(Path("a.xlsx")).values()
    assert results == [
        ["Name", "Id", "Result"],
        ["=1+1", "007", "Wrong answer"],
        ["Ben Sample", "102", "It cannot be run"],
    ]
    assert detail[1][5:8] == ["##.#./#..##", 2, 1]
    [page] = PdfReader("pages/Ben Sample (102).pdf").pages
    assert "answer.docx" in page.extract_text()

    islands("test", "class.zip", "--trust", "-o", "a.csv")
    header, first, second = csv.reader(Path("a.csv").read_text("utf-8-sig").splitlines())
    assert ",".join(header) == (
        "file,verdict,cause,board,expected,got,line,entry,code,warnings,student,id,look_at"
    )
    assert (first[-3:-1], second[-3:-1]) == (["'=1+1", "'007"], ["Ben Sample", "102"])


def test_a_workbook_is_replaced_only_if_it_is_this_commands_own(islands):
    saved(Path("a.py"), returning(2))
    saved(Path("theirs.csv"), "Name,Id,Result\nAda,1,A\n")
    assert [islands("test", "a.py", "-o", "a.xlsx")[0] for _ in range(2)] == [3, 3]
    assert islands("test", "a.py", "-o", "theirs.csv")[0] == 1


@pytest.mark.slow
def test_the_note_on_recursion_is_said_once_for_a_class(islands):
    download(Path("class"), {"ada.py": RIGHT, "ben.py": RIGHT})
    out = islands("test", "class", "--trust", "-o", "a.csv")[1]
    islands("test", "class", "--trust", "-o", "a.xlsx")
    for said in (out, Path("a.csv").read_text("utf-8"), str(tabs_in(Path("a.xlsx")))):
        assert (said.count("recurs"), "2 solutions recursed" in said) == (1, True)
