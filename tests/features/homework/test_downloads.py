"""Homework from a course site's download, or from a folder for each student."""

import csv
import os
import shutil
import threading
from dataclasses import replace

import pytest

from game.cli import main
from game.core.level import Pack
from game.features.homework.state import inbox as inbox_module
from game.features.homework.state.inbox import inbox_of
from game.files.sheets import Spreadsheet, write_sheet
from game.puzzles.attempt import Attempt, Miss
from tests import made_files
from tests.features.homework.classes import (
    CORNERS,
    MIRRORS,
    NOON,
    WEEK,
    attempt_at,
    code,
    thirty,
)
from tests.layout import layout_faults
from tests.made_files import tabs_in, zipped
from tests.paths import SAMPLES

RIGHT = attempt_at(MIRRORS)
SLIP = Attempt((Miss("2", "mirrored"),))
ADA = code("ada", RIGHT)
BO = code("Bo", SLIP)


def moodle(name, number, file="hand-in.txt", kind="file"):
    return f"{name}_{number}_assignsubmission_{kind}_/{file}"


MOODLE = {
    moodle("Ada Lovelace", 3001): ADA,
    moodle("Bo Lindqvist", 3002, "onlinetext.html", "onlinetext"): f"<p>Here: {BO}</p>",
    moodle("Cy Okafor", 3003, "cy-essay.pdf"): "%PDF-1.4",
    moodle("Di Marsh", 3004): code("Di")[:-9],
    moodle("Ed Young", 3005): code("Ed", pack=Pack((MIRRORS,), "Week 2")),
    "README.txt": "Week 3",
}


@pytest.fixture
def download(tmp_path):
    """Return a function that saves files as a zip, or else as a folder, and returns its path."""
    return lambda files, name="class.zip": made_files.download(tmp_path / name, files)


@pytest.fixture
def sheet(tmp_path):
    """Return a function that runs `islands results` on some paths, and returns the CSV's rows."""

    def rows_for(*paths):
        main(["results", *map(str, paths), "-o", str(output := tmp_path / "out.csv")])
        with output.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return rows_for


def marks(rows):
    return [(row["Site name"], row["Site id"], row["Name"], row["Points"]) for row in rows]


@pytest.mark.parametrize("name", ["class.zip", "class"])
@pytest.mark.parametrize("above", ["", "Year 9/Week 3/downloads/"])
def test_every_moodle_student_has_one_row_that_says_what_they_sent(download, sheet, name, above):
    rows = sheet(download({above + place: text for place, text in MOODLE.items()}, name))
    assert marks(rows) == [
        ("Ada Lovelace", "3001", "ada", "100"),
        ("Bo Lindqvist", "3002", "Bo", "0"),
        ("Cy Okafor", "3003", "", ""),
        ("Di Marsh", "3004", "", ""),
        ("Ed Young", "3005", "", ""),
    ]
    assert [row["Remark"] for row in rows[2:]] == [
        "No hand-in. Sent cy-essay.pdf (it is a PDF, not text).",
        'No hand-in. Sent hand-in.txt (the hand-in of "Di" is damaged or cut short).',
        "No hand-in. Sent hand-in.txt (it is for “Week 2”, another pack).",
    ]


def test_rows_with_no_hand_in_are_left_out_of_the_average_and_the_mistakes(download, capsys):
    main(["results", str(download(MOODLE))])
    summary = capsys.readouterr().out
    assert "5 students, 4 levels, 50 of 400 points on average" in summary
    assert "1 of 2 counted mirror images as the same." in summary
    assert "Cy Okafor (3003): No hand-in." in summary


def test_canvas_files_are_put_together_and_the_later_hand_in_counts(download, sheet):
    files = {
        "lovelaceada_41_900_week3.txt": code("Ada"),
        "lovelaceada_LATE_41_950_week3-1.txt": code("Pirate", RIGHT, time=NOON + 1),
        "lindqvistbo_007_text.html": f"<div>{BO}</div>",
        "okaforcy_43_902_work.zip": zipped({"inner/notes.txt": "I did it"}),
    }
    rows = sheet(download(files))
    assert marks(rows) == [
        ("lindqvistbo", "'007", "Bo", "0"),
        ("lovelaceada", "41", "Pirate", "100"),
        ("okaforcy", "43", "", ""),
    ]
    assert [row["Remark"] for row in rows[1:]] == [
        "Handed in earlier as Ada.",
        "No hand-in. Sent notes.txt.",
    ]


def test_site_students_stay_apart_with_one_typed_name_or_one_code(download, sheet):
    files = {
        moodle("Ada", 1): ADA,
        moodle("Bo", 2): ADA,
        moodle("Cy", 3): code("me", student="lab"),
        moodle("Cy", 4): code("me", RIGHT, student="lab", time=NOON + 1),
    }
    assert [(row["Site id"], row["Points"], row["Remark"]) for row in sheet(download(files))] == [
        ("1", "100", "The same code came from Bo."),
        ("2", "100", "The same code came from Ada."),
        ("3", "0", "Another student handed in from this data folder too."),
        ("4", "100", "Another student handed in from this data folder too."),
    ]


def test_a_students_own_folder_is_a_row_but_a_stray_is_not(download, sheet):
    files = {"Ada L/a.txt": ADA, "bo.txt": BO, "Cy O/essay.txt": "Done", "logo.png": b"\x89PNG\0"}
    folder = download(files | {"README.md": "Week 3"}, "class")
    assert main(["results", str(folder), "-o", str(folder / "marks.xlsx")]) == 0
    assert marks(sheet(folder)) == [
        ("Ada L", "", "ada", "100"),
        ("", "", "Bo", "0"),
        ("Cy O", "", "", ""),
    ]


@pytest.mark.parametrize("name", ["form.csv", "mail/all.txt", "form_12_34_answers.csv"])
def test_a_whole_classs_file_is_no_student_and_nor_are_the_folders_beside_it(download, sheet, name):
    files = {name: "\n".join(thirty()), "late/a.txt": ADA, "pictures/a.png": b"\x89PNG\0"}
    rows = sheet(download(files))
    assert (len(rows), {row["Site name"] for row in rows}) == (31, {""})


def test_a_form_beside_the_sites_folders_is_searched_too(download, sheet):
    rows = sheet(download({moodle("Ada Lovelace", 1): ADA, "form.csv": f"{ADA}\n{BO}"}))
    assert marks(rows) == [("Ada Lovelace", "1", "ada", "100"), ("", "", "Bo", "0")]


@pytest.mark.parametrize(
    ("adas", "cys"),
    [
        (moodle("Ada Lovelace", 1), moodle("Cy Okafor", 3)),
        ("lovelaceada_1_80_a.txt", "okaforcy_3_90_essay.txt"),
    ],
)
def test_a_hand_in_that_comes_another_way_joins_its_students_row(download, sheet, adas, cys):
    path = download({adas: code("ada"), cys: "Sorry"})
    rows = sheet(path, code("ada", RIGHT, time=NOON + 1), code("Cy Okafor", RIGHT))
    assert [(row["Site id"], row["Points"]) for row in rows] == [("1", "100"), ("3", "100")]
    assert "matched to them by name" in rows[1]["Remark"]


def test_a_name_that_two_missing_students_have_is_matched_to_neither(download, sheet):
    path = download({moodle("Cy", 3): "Sorry", moodle("Cy", 4): "Sorry"})
    assert {(row["Site id"], row["Points"]) for row in sheet(path, code("Cy", RIGHT))} == {
        ("", "100"),
        ("3", ""),
        ("4", ""),
    }


def test_the_csv_keeps_its_released_columns_and_gains_two(sheet):
    with (SAMPLES / "results-sheet-1.csv").open(encoding="utf-8-sig", newline="") as file:
        (released,) = csv.DictReader(file)
    (row,) = sheet(SAMPLES / "result-1.txt")
    assert list(row) == [*released, "Site name", "Site id"]
    del released["Handed in"]  # it is in the local time zone
    assert released.items() <= row.items()


def test_the_workbook_begins_with_name_id_and_result(download, tmp_path):
    path = download({moodle("=1+1", "007"): ADA, moodle("May 5", 2, "essay.txt"): "Done"})
    command = ["results", str(path), BO, "-o", str(book := tmp_path / "marks.xlsx")]
    assert (main(command), main(command)) == (0, 0)
    tabs = tabs_in(book)
    assert list(tabs) == ["Results", "Students", "Levels"]
    assert tabs["Results"] == [
        ["Name", "Id", "Result"],
        ["=1+1", "007", 100],
        ["Bo", "bo", 0],
        ["May 5", "2", "No hand-in. Sent essay.txt."],
    ]
    assert tabs["Students"][1][:3] == ["=1+1", "007", "ada"]
    assert len(tabs["Levels"]) == 1 + 2 * len(WEEK.levels)
    assert tabs["Levels"][1][:5] == ["=1+1", "007", "Level 1", 100, "right first time"]


@pytest.mark.parametrize("name", ["marks.csv", "marks.xlsx"])
def test_another_sheet_of_names_ids_and_results_is_not_replaced(tmp_path, name):
    rows = [["Name", "Id", "Result"], ["Ada", "1", "Passed"]]
    write_sheet(other := tmp_path / name, Spreadsheet(rows, {"Results": rows}))
    before = other.read_bytes()
    assert (main(["results", ADA, "-o", str(other)]), other.read_bytes()) == (1, before)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=[ADA], daemon=True).start()
    assert inbox_of([pipe], "").count == 1


def test_a_download_is_unpacked_only_up_to_its_limit(download, monkeypatch):
    monkeypatch.setattr(inbox_module, "MOST_BYTES_UNPACKED", 1 << 20)
    inbox = inbox_of([download({"a.txt": ADA, "b.txt": " " * (1 << 20), "c.txt": BO})], "")
    assert inbox.count == 1
    assert inbox.passed_over[-1].endswith("the download unpacks to more than the limit of 1 MB")


def test_the_window_shows_every_student_and_keeps_them(player, start, download, home):
    player.drop(download(MOODLE))
    assert "3 students sent no hand-in for this pack." in player.text
    assert "Cy Okafor (3003), cy-essay.pdf: it is a PDF" in player.text
    later = start()
    later.press("r")
    for words in ("5 students", "Ada Lovelace", "3003", "Sent cy-essay.pdf", "50 of 400 points"):
        assert words in later.text
    assert layout_faults(later.app.frame, may_cut=True) == []
    later.press("s")
    assert len(tabs_in(home / "exports" / "week-3-results.xlsx")["Results"]) == 1 + 5


def test_hiding_names_hides_the_sites_names_and_ids_and_the_files(player, download):
    player.drop(download(MOODLE))
    player.press("escape", "n")
    for row in range(5):
        player.click(f"student {row}")
        assert not [it for it in ("Ada", "ada", "Okafor", "cy-", "300") if it in player.text]
    assert "No hand-in" in player.text


def test_a_later_download_fills_a_missing_row_and_adds_no_other(player, download):
    player.drop(download(MOODLE))
    player.press("escape")
    player.drop(download(MOODLE | {moodle("Cy Okafor", 3003): code("C", RIGHT)}))
    player.press("escape")
    assert "5 students" in player.text
    assert "2 with no hand-in" in player.text


def test_a_download_shows_its_own_pack_though_one_hand_in_is_for_the_last(player, download):
    older = replace(WEEK, levels=(CORNERS,), title="Week 2", id="week-2")
    player.paste(code("Cy", pack=older))
    files = {moodle("Ada", 1): ADA, moodle("Bo", 2): BO, moodle("Cy", 3): code("Cy", pack=older)}
    player.drop(download(files))
    assert "1 with no hand-in" in player.text


def test_removing_a_row_leaves_the_other_with_that_code_and_no_trace(player, download, home):
    files = {moodle("Ada", 1): ADA, moodle("Bo Lindqvist", 2): ADA, moodle("Cy Okafor", 3): "No"}
    player.drop(download(files))
    player.press("escape")
    for _ in range(2):
        player.click("student 1")
        player.press("delete", "enter")
    assert "1 student" in player.text
    assert "100 of 400 points" in player.text
    saved = (home / "senders.json").read_text()
    assert ("Ada" in saved, "Lindqvist" in saved, "Okafor" in saved) == (True, False, False)


def test_the_sample_senders_open_whole(start, home):
    home.mkdir()
    for name in ("results", "senders"):
        shutil.copy(SAMPLES / f"{name}-1.json", home / f"{name}.json")
    player = start()
    player.press("r")
    for words in ("Zoë Anna Müller", "3001", "Bo Lindqvist", "3002", "Sent essay.docx."):
        assert words in player.text
