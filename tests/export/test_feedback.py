"""What a student's page of feedback says, what its file is called, and how the folder is made."""

import errno
import json
import random
import unicodedata
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader

from game.core.errors import BadInput
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.rules import Rules
from game.export.pdf.feedback import check_feedback_folder, write_feedback
from game.export.pdf.feedback_page import feedback_page
from game.export.pdf.pages import MARGIN
from game.export.pdf.text import MISSING_NOTE
from game.files.downloads.sites import Student
from game.files.levels.share import decode
from game.judge.imitations import Cause
from game.judge.problems import LARGEST
from game.judge.report import RIGHT_SO_FAR, Report
from game.judge.source.notebooks import code_of_notebook
from game.judge.source.text import Source
from tests.tiny_fonts import only_fonts_in, write_font

WRONG = Report(
    "Ada Byron_1815_assignsubmission_file_/islands.py",
    Rules(),
    "wrong",
    grid=Grid.parse("11101/00001"),
    expected=2,
    got=1,
    cause=Cause("area", "It compares only sizes."),
    warnings=("It prints as it goes.",),
    student=Student("Ada Byron", "1815"),
)
PASSED = Report("b.py", Rules(), "pass", tried=("Every small board.",), student=Student("Bo Li"))


def page_of(report):
    """Return the page of a report's PDF, checking that there is only one."""
    (page,) = PdfReader(BytesIO(finish(feedback_page(report))), strict=True).pages
    return page


def words(report):
    """Return the text of a report's page, with single spaces between words."""
    return " ".join(page_of(report).extract_text().split())


def largest_board(seed):
    """Return a random board of 50×50, which has as long a share code as any."""
    luck = random.Random(seed)
    return Grid.parse("/".join("".join(luck.choices("01", k=50)) for _ in range(50)))


def file_names(folder, *students):
    """Write feedback for some students, and return the names of the files."""
    finish(write_feedback([replace(PASSED, student=each) for each in students], folder))
    return {unicodedata.normalize("NFC", path.name) for path in folder.iterdir()}


def test_a_wrong_answer_has_its_verdict_lettered_board_and_cause():
    text = words(WRONG)
    assert "Ada Byron Id: 1815 · File: islands.py Wrong answer" in text
    assert f"{WRONG.symptom} A B The right answer for this 2×5 board is 2." in text
    assert "Likely cause It compares only sizes. Worth knowing • It prints as it goes." in text


def test_only_unusual_rules_are_stated():
    rules = Rules(rotations=True)
    assert rules.describe() in words(replace(WRONG, rules=rules))
    assert Rules().describe() not in words(WRONG)


def test_another_problem_is_named_and_its_board_says_nothing_of_shapes():
    text = words(replace(WRONG, problem=LARGEST, rules=Rules(diagonals=True), cause=None))
    assert "Problem: Max Area of Island (LeetCode 695) Rules: Corners join land." in text
    assert ("A has 3 cells, B has 2 cells." in text, "shape" in text) == (True, False)
    assert "Problem:" not in words(WRONG)


def test_an_error_shows_its_line_as_it_was_typed():
    line = r"return '<b>&amp;</b> (\) %s'"
    source = Source(f"def solve(grid):\n    {line}\n", "python", "islands.py")
    report = replace(WRONG, verdict="error", message="TypeError", line=2, source=source)
    assert f"Error TypeError Line 2: {line}" in words(report)


def test_a_line_of_a_notebook_is_named_with_its_cell():
    cells = [{"cell_type": "code", "source": code} for code in ("a = 1", "b = 2\nc = d")]
    source = Source(code_of_notebook(json.dumps({"cells": cells})), "python", "islands.ipynb")
    report = replace(WRONG, source=source, line=source.lines.index("c = d") + 1)
    assert "Line 2 of cell 2: c = d" in words(report)


def test_a_pass_says_what_was_tried_and_that_it_is_no_proof():
    assert f"{RIGHT_SO_FAR} What was tried • Every small board." in words(PASSED)


@pytest.mark.parametrize("seed", range(8))
def test_a_share_code_that_is_copied_from_the_page_opens(seed):
    report = replace(WRONG, grid=largest_board(seed))
    copied = page_of(report).extract_text().replace("-\n", "")  # as a reader joins a broken word
    assert decode(copied) == decode(report.share_code)


def test_the_longest_report_stays_within_the_margins_and_keeps_every_part():
    endless = "and on " * 2000
    report = replace(
        WRONG,
        name=endless,
        rules=Rules(rotations=True),
        verdict="error",
        message=endless,
        line=1,
        source=Source(endless, "python", "islands.py"),
        grid=largest_board(0),
        cause=Cause("area", f"The cause goes on {endless}"),
        tried=(endless,),
        warnings=(endless,) * 50,
        student=Student(f"\U0010fffd{endless}", endless),
    )
    heights = []

    def note_height(text, page_matrix, text_matrix, *_):
        if text.strip():
            heights.append(page_matrix[5] + text_matrix[5])

    text = page_of(report).extract_text(visitor_text=note_height)
    assert min(heights) >= MARGIN
    assert all(part in text for part in ("Line 1:", "The cause goes on", "Worth knowing", "ISLE1-"))


def test_a_name_is_drawn_in_an_installed_font_and_can_be_searched_for(tmp_path):
    write_font(tmp_path / "a.ttf", "王明")
    with only_fonts_in(tmp_path):
        page = page_of(replace(PASSED, student=Student("王明")))
    operations = page.get_contents().operations
    (marked,) = (operands[1] for operands, operator in operations if operator == b"BDC")
    assert marked["/ActualText"] == "王明"
    assert [operator for _, operator in operations].count(b"f") == 2


def test_a_name_that_no_font_has_is_printed_as_numbers(tmp_path):
    with only_fonts_in(tmp_path):
        text = words(replace(PASSED, student=Student("王明")))
    assert "738B660E" in text.replace(" ", "")
    assert MISSING_NOTE in text


def test_each_file_holds_only_its_own_student(tmp_path):
    finish(write_feedback([WRONG, PASSED], tmp_path / "feedback"))
    for file_name, report in {"Ada Byron (1815).pdf": WRONG, "Bo Li.pdf": PASSED}.items():
        assert (tmp_path / "feedback" / file_name).read_bytes() == finish(feedback_page(report))


@pytest.mark.parametrize(
    ("student", "file_name"),
    [
        (Student("王小明", "7"), "王小明 (7).pdf"),
        (Student("लक्ष्मी"), "लक्ष्मी.pdf"),
        (Student("../../up\\there", "a/b"), "up there (a b).pdf"),
        (Student('A: "b"?\n\0\ud800\u202e<c>*|.'), "A b c.pdf"),
        (Student("con"), "_con.pdf"),
        (Student("Aux. Smith", "1"), "_Aux. Smith (1).pdf"),
        (Student("--help"), "help.pdf"),
        (Student("...", "12"), "No name (12).pdf"),
        (Student("a" * 999, "3"), "a" * 50 + " (3).pdf"),
        (None, "b.py.pdf"),
    ],
)
def test_a_file_is_named_safely_after_its_student(tmp_path, student, file_name):
    assert file_names(tmp_path / "feedback", student) == {file_name}


def test_the_longest_file_name_fits_every_system(tmp_path):
    (name,) = file_names(tmp_path / "feedback", Student("\U00020bb7" * 99, "王" * 99))
    assert len(name.encode()) <= 250


def test_names_that_a_system_would_confuse_get_numbers(tmp_path):
    names = ("Zoë", "Zoë", "ZOË", "Zoe\u0308", "Zoë 2")
    expected = {"Zoë.pdf", "Zoë 2.pdf", "ZOË 3.pdf", "Zoë 4.pdf", "Zoë 2 2.pdf"}
    assert file_names(tmp_path / "feedback", *map(Student, names)) == expected


@pytest.mark.parametrize(
    ("path", "cause"),
    [("full", "not empty"), ("full/notes.txt", "a file is where"), ("no/such", "is no folder")],
)
def test_an_unfit_folder_is_refused(tmp_path, path, cause):
    (tmp_path / "full").mkdir()
    (tmp_path / "full" / "notes.txt").touch()
    with pytest.raises(BadInput, match=cause):
        check_feedback_folder(tmp_path / path)


def test_a_file_that_appears_meanwhile_is_not_replaced(tmp_path):
    folder = tmp_path / "feedback"
    steps = write_feedback([PASSED], folder)
    next(steps)
    folder.mkdir()
    (folder / "Bo Li.pdf").write_text("mine")
    with pytest.raises(BadInput, match="not empty"):
        finish(steps)
    assert (folder / "Bo Li.pdf").read_text() == "mine"


def test_nothing_is_written_before_the_last_step(tmp_path):
    folder = tmp_path / "feedback"
    assert {folder.exists() for _ in write_feedback([WRONG, PASSED], folder)} == {False}
    assert len(list(folder.iterdir())) == 2


@pytest.mark.parametrize("was_there", [False, True])
def test_a_full_disk_leaves_things_as_they_were(tmp_path, monkeypatch, was_there):
    folder = tmp_path / "feedback"
    if was_there:
        folder.mkdir()
    usual_open = Path.open

    def open_until_full(path, *arguments, **options):
        if path.name == "Bo Li.pdf":
            raise OSError(errno.ENOSPC, "No space left on device")
        return usual_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_until_full)
    with pytest.raises(BadInput, match="No space left"):
        finish(write_feedback([WRONG, PASSED], folder))
    assert list(tmp_path.rglob("*")) == ([folder] if was_there else [])
