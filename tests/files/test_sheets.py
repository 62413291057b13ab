"""Writing a workbook or CSV, and deciding whether an earlier file may be replaced."""

import csv
from zipfile import ZipFile

import pytest

from game.core.errors import BadInput
from game.files.sheets import Spreadsheet, check_sheet, id_kept_as_text, write_sheet
from tests.made_files import tabs_in

HEADER = ["Name", "Points"]
MARKS = Spreadsheet(
    [["Who"], ["Ada"]], {"Results": [HEADER, ["Ada", 70]], "Detail": [["Why"], ["A slip"]]}
)


def parts_of(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def cell_after_saving(folder, text):
    write_sheet(path := folder / "a.xlsx", Spreadsheet([], {"Results": [["Name"], [text]]}))
    return tabs_in(path)["Results"][1][0]


def check(path, force=False):
    check_sheet(path, lambda header: header == HEADER, force=force)


@pytest.mark.parametrize("name", ["a.xlsx", "A.XLSX"])
def test_a_workbook_has_its_tabs_in_order_and_numbers_as_numbers(tmp_path, name):
    write_sheet(tmp_path / name, MARKS)
    written = (tmp_path / name).rename(tmp_path / "read.xlsx")
    assert list(tabs_in(written).items()) == list(MARKS.tabs.items())


def test_any_other_ending_gives_csv(tmp_path):
    write_sheet(path := tmp_path / "a.csv", MARKS)
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == MARKS.csv_rows


@pytest.mark.parametrize(
    "text",
    [
        *("=1+1", "{=A1}", "@x", "007", "1" * 20, "May 5", "TRUE", "#N/A", "mailto:ada"),
        *("_x0041_", "<r><t>x</t></r>", " Ada ", "a\x07b", "a\nb", "王芳", "अनु", "'t Hart"),
    ],
)
def test_text_in_a_workbook_is_exactly_as_written(tmp_path, text):
    assert cell_after_saving(tmp_path, text) == text
    tab = parts_of(tmp_path / "a.xlsx")["xl/worksheets/sheet1.xml"]
    assert b"<f" not in tab
    assert b"hyperlink" not in tab


def test_a_stray_byte_in_a_name_is_shown_as_an_escape(tmp_path):
    assert cell_after_saving(tmp_path, "Ren\udce9") == "Ren\\udce9"


@pytest.mark.parametrize(("letter", "kept"), [("x", 32_766), ("🌴", 16_383)])
def test_text_too_long_for_a_cell_is_cut_and_shows_it(tmp_path, letter, kept):
    assert cell_after_saving(tmp_path, letter * 40_000) == letter * kept + "…"


@pytest.mark.parametrize(
    ("student_id", "cell"),
    [("3001", "3001"), ("", ""), ("007", "'007"), ("1" * 12, "'" + "1" * 12), ("1e5", "'1e5")],
)
def test_an_id_in_csv_has_an_apostrophe_only_if_it_would_be_changed(student_id, cell):
    assert id_kept_as_text(student_id) == cell


def test_only_a_commands_own_workbook_may_be_replaced(tmp_path):
    write_sheet(path := tmp_path / "a.xlsx", MARKS)
    check(path)
    write_sheet(path, Spreadsheet([], {"Results": [["File", "Verdict"]]}))
    with pytest.raises(BadInput, match="--force"):
        check(path)


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        ("xl/worksheets/sheet1.xml", b"<v>70</v>", b"<v>75</v>"),
        ("xl/sharedStrings.xml", b"A slip", b"Fine"),
        ("xl/worksheets/sheet3.xml", b"", b"<worksheet/>"),
    ],
)
def test_a_workbook_that_was_changed_is_replaced_only_by_force(tmp_path, part, old, new):
    write_sheet(path := tmp_path / "a.xlsx", MARKS)
    parts = parts_of(path)
    parts[part] = parts.get(part, b"").replace(old, new)
    with ZipFile(path, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    with pytest.raises(BadInput, match="--force"):
        check(path)
    check(path, force=True)


@pytest.mark.parametrize("data", [b"Name,Points\r\n", b"PK\3\4 cut short", b"PK\5\6" + bytes(18)])
def test_an_empty_file_may_become_a_workbook_but_no_other(tmp_path, data):
    (path := tmp_path / "a.xlsx").touch()
    check(path)
    path.write_bytes(data)
    with pytest.raises(BadInput, match="--force"):
        check(path)


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@a", " =1", "a;=1", 'a;"=1'])
def test_no_cell_of_a_csv_file_begins_a_formula(tmp_path, text):
    write_sheet(path := tmp_path / "a.csv", Spreadsheet([[text, -1, None]], {}))
    [(cell, number, empty)] = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert (cell.replace("'", ""), number, empty) == (text, "-1", "")
    assert cell.split(";")[-1].startswith("'")
