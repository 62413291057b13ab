"""Workbooks and pictures, which libraries read."""

import io
import subprocess
import sys

import pytest
from hypothesis import given
from PIL import Image

from game.core.errors import BadInput
from game.core.grid import Grid
from game.core.shapes import letter
from game.files.reader import read_bytes, read_path
from tests.made_files import zipped
from tests.strategies import grids

COVE = Grid.parse("1101/0001/1000")
ROWS = [[int(cell) for cell in row] for row in COVE.rows]
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def xlsx_cell(place, value):
    """Return the XML for a number or a text at a place like "B2". XML is returned as it is."""
    if isinstance(value, int):
        return f'<c r="{place}"><v>{value}</v></c>'
    if value.startswith("<"):
        return value
    return value and f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'


def xlsx(sheets, **more_parts):
    """Return an .xlsx file with these rows for each sheet. A name that begins with _ is hidden."""
    parts, names, links = dict(more_parts), "", ""
    for n, (name, rows) in enumerate(sheets.items(), 1):
        state = "hidden" if name.startswith("_") else "visible"
        names += f'<sheet name="{name}" sheetId="{n}" state="{state}" r:id="s{n}"/>'
        links += f'<Relationship Id="s{n}" Type="{OFFICE}/worksheet" Target="worksheets/{n}.xml"/>'
        lines = []
        for r, row in enumerate(rows, 1):
            cells = (xlsx_cell(f"{letter(c)}{r}", value) for c, value in enumerate(row))
            lines.append(f'<row r="{r}">{"".join(cells)}</row>')
        parts[f"xl/worksheets/{n}.xml"] = (
            f"<worksheet><sheetData>{''.join(lines)}</sheetData></worksheet>"
        )
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{OFFICE}"><sheets>{names}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    main = f'<Relationship Id="w" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(parts | {"_rels/.rels": f"<Relationships>{main}</Relationships>"})


def ods_cell(value):
    """Return the XML for a number or a text. XML is returned as it is."""
    if isinstance(value, int):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    if value.startswith("<") or not value:
        return value or "<table:table-cell/>"
    return (
        f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
    )


def ods(sheets):
    """Return an .ods file with these rows for each sheet."""
    tables = ""
    for name, rows in sheets.items():
        lines = (
            f"<table:table-row>{''.join(map(ods_cell, row))}</table:table-row>" for row in rows
        )
        tables += f'<table:table table:name="{name}">{"".join(lines)}</table:table>'
    spaces = " ".join(
        f'xmlns:{each}="urn:{each}"' for each in ("office", "table", "text", "calcext")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


BOOKS = pytest.mark.parametrize("book", [xlsx, ods])


@BOOKS
@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [["x" if cell else "" for cell in row] for row in ROWS],
        [["A bay, far away"], [""], *(["", *row] for row in ROWS)],
        [["", *"ABCD"], *([number, *row] for number, row in enumerate(ROWS, 1))],
    ],
)
def test_a_sheet_is_read_as_its_csv_would_be(book, rows):
    assert read_bytes(book({"Sheet1": rows})).content.grid == COVE


@BOOKS
def test_several_sheets_are_a_pack_and_a_legend_on_one_holds_for_all(book):
    reading = read_bytes(book({"Key": [["0 = land"]], "Cove": ROWS, "Reef": [[1, 0], [0, 0]]}))
    found = [(level.title, str(level.grid)) for level in reading.content.levels]
    assert found == [("Cove", "0010/1110/0111"), ("Reef", "01/11")]
    assert 'sheet "Key": it holds no grid' in reading.notes


def test_a_hidden_sheet_is_left_out_with_a_note():
    reading = read_bytes(xlsx({"_Answers": [[1, 1]], "Cove": ROWS}))
    assert (reading.content.grid, reading.notes) == (
        COVE,
        ('left out the hidden sheet "_Answers"',),
    )


@pytest.mark.parametrize(
    "number_format", [14, 21, 22, 46], ids=["date", "time", "both", "duration"]
)
@pytest.mark.parametrize("formula", ["", "<f>A1*9</f>", '<f t="shared" si="0"/>'])
@pytest.mark.parametrize("number", ["1e12", "-1e20", "1e9", "1e300", "-900000", "3000000.5", "inf"])
def test_a_number_out_of_range_for_its_format_is_refused(number, formula, number_format):
    formats = f'<xf numFmtId="0"/><xf numFmtId="{number_format}"/>'
    styles = {"xl/styles.xml": f"<styleSheet><cellXfs>{formats}</cellXfs></styleSheet>"}
    cell = f'<c r="C2" s="1">{formula}<v>{number}</v></c>'
    with pytest.raises(BadInput, match=r"row 2, column 3 holds|too large to be one"):
        read_bytes(xlsx({"Cove": [[1, 0, 1], [0, 1, cell]]}, **styles))


ODS_ERROR = (
    '<table:table-cell office:value-type="string" office:string-value="" '
    'calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell>'
)
ODS_LONG_ROW = (
    '<table:table-cell table:number-columns-repeated="9000000" office:value-type="float" '
    'office:value="1"/>'
)
LONG_TEXT = {"xl/sharedStrings.xml": f"<sst><si><t>{'x' * 30_000}</t></si></sst>"}
REFUSED = {
    'sheet "B": row 2, column 1 holds "2"': xlsx({"A": ROWS, "B": [[1, 0, 1], [2, 0, 1]]}),
    'row 2, column 3 holds "#REF!"': xlsx(
        {"A": [[1, 0, 1], [1, 0, '<c r="C2" t="e"><v>#REF!</v></c>']]}
    ),
    'row 2, column 3 holds "#DIV/0!"': ods({"A": [[1, 0, 1], [1, 0, ODS_ERROR]]}),
    'row 2, column 3 holds "#NO-RESULT"': xlsx(
        {"A": [[1, 0, 1], [1, 0, '<c r="C2"><f>A1</f><v/></c>']]}
    ),
    "colour is not read": xlsx({"A": [["Paint your islands here"]]}),
    "more than 200 columns": xlsx({"A": [[1, 0] * 101] * 2}),
    "limit of 16 MB: clear any cell": xlsx({"A": [[1, '<c r="XFD5000"><v>1</v></c>']]}),
    "unpacks to more than the limit": ods({"A": [[ODS_LONG_ROW]]}),
    "unpacks to more": xlsx({"A": [['<c t="s"><v>0</v></c>'] * 30] * 30}, **LONG_TEXT),
    "the limit of 16 MB$": xlsx({"A": ROWS}, **{"xl/styles.xml": " " * 17_000_000}),
    "the workbook is damaged": xlsx({"A": [["<c><v>1</c>"]]}),
    "no .xlsx or .ods workbook": zipped({"cove.txt": "10\n01"}),
    "a zip that is damaged": xlsx({"A": ROWS})[:200],
}


@pytest.mark.parametrize("complaint", REFUSED)
def test_a_workbook_is_refused_with_the_cause(complaint):
    with pytest.raises(BadInput, match=f"^book: .*{complaint}"):
        read_bytes(REFUSED[complaint], "book")


def picture(grid, form, mode="RGB", land="black", water="white", side=1):
    """Return a picture file in the format `form`, with a square of `side` pixels for each cell."""
    image = Image.new("RGBA", (grid.width, grid.height), water)
    for r, c in grid.land():
        image.paste(land, (c, r, c + 1, r + 1))
    image = image.resize((grid.width * side, grid.height * side), Image.Resampling.NEAREST)
    image.convert(mode).save(data := io.BytesIO(), form)
    return data.getvalue()


@given(grids())
def test_any_grid_reads_back_from_a_pbm(grid):
    plain = f"P1\n# by hand\n{grid.width} {grid.height}\n{''.join(grid.rows)}\n".encode()
    assert read_bytes(plain).content.grid == grid
    assert read_bytes(picture(grid, "PPM", "1")).content.grid == grid


@pytest.mark.parametrize(
    "data",
    [
        picture(COVE, "PNG", "1"),
        picture(COVE, "BMP"),
        picture(COVE, "GIF", land="darkgreen", water="skyblue"),
        picture(COVE, "PNG", "RGBA", land="white", water=(0, 0, 0, 0)),
        picture(COVE, "PNG", side=100),
    ],
    ids=lambda data: str(len(data)),
)
def test_the_dark_of_a_picture_is_land_and_a_note_says_so(data):
    reading = read_bytes(data)
    assert reading.content.grid == COVE
    assert reading.notes[-1].startswith("took the dark pixels")


def test_a_bitmap_is_read_whatever_the_bytes_of_its_size():
    grid = Grid.blank(30, 30).painted([(0, 0), (5, 7)], land=True)
    data = picture(grid, "BMP", "RGB")
    assert b"\n" in data[2:6]
    assert read_bytes(data).content.grid == grid


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"P2\n3 1\n255\n0 128 255\n", "more than two colours"),
        (b"P3\n2 1\n255\n255 0 0 76 76 76\n", "equally dark"),
        (b"P1\n2 2\n1 0 1 1 0\n", "says 2 and 2, but there are 5 cells"),
        (b"P1\n2 2\n1 0 1\n", "damaged or cut short"),
        (picture(COVE, "PNG")[:40], "damaged or cut short"),
        (b"P4\n9000 9000\n", "unpacks to more than the limit"),
        (b"P4\n90000 90000\n", "unpacks to more than the limit"),
        (b"P1\n201 1\n" + b"1" * 201, "more than 200 columns"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_picture_is_refused_with_the_cause(data, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_bytes(data)


@pytest.mark.parametrize("head", [b"P1\n", b"P4\n3 4\n"])
def test_a_text_whose_title_is_like_a_pictures_mark_is_text(head):
    assert read_bytes(head + b"1 1 0 1\n0 0 0 1\n1 0 0 0\n").content.grid == COVE


def test_a_picture_may_have_sixteen_bits_or_light_land():
    data = b"P2\n3 1\n65535\n2 0 0\n"
    assert [str(read_bytes(data, land=it).content.grid) for it in (None, "0")] == ["011", "100"]


def test_a_folder_gives_its_workbooks_and_pictures_only_if_it_has_no_other_level(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(xlsx({"A": ROWS}))
    (tmp_path / "b.png").write_bytes(picture(COVE, "PNG"))
    assert [level.grid for level in read_path(tmp_path).levels] == [COVE, COVE]
    (tmp_path / "c.txt").write_text("10")
    assert [str(level.grid) for level in read_path(tmp_path).levels] == ["10"]


def test_text_is_read_without_importing_those_libraries():
    script = (
        "import sys; from game.files.reader import read_bytes; read_bytes(b'1,0'); "
        "print([name in sys.modules for name in ('csv', 'PIL', 'python_calamine')])"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script]).strip() == b"[True, False, False]"
    )
