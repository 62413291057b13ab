"""Reading an .xlsx or .ods workbook, by turning each sheet into the CSV that it would be saved as.

python-calamine does the reading. A workbook is a zip of XML files, and those are looked at first
for only three reasons, each of which is something that the library does:

- It builds every cell in memory before a sheet's size can be asked, so a file of a few kilobytes
  can take gigabytes. `_unpacked_size` measures the sheets beforehand.
- It gives a blank for a cell that has no proper value, and a blank would be read as water.
- It crashes on a large negative number that is formatted as a date.
"""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from game.core.errors import BadInput, quoted, visible, within
from game.core.level import MAX_NAME, Level
from game.files.archives import zip_members
from game.files.decoding import plain_text
from game.files.grids import page
from game.files.grids.cells import Context
from game.files.grids.labels import number_of_label
from game.files.grids.legend import legend_in
from game.files.grids.size import check_sides_at_a_glance
from game.files.limits import MAX_BYTES

TOO_LARGE = f"the workbook unpacks to more than the limit of {MAX_BYTES >> 20} MB"
BYTES_PER_CELL = 4  # which makes that limit 4 million cells
NEEDED_FILE = re.compile(r"mimetype|.*\.(?:xml|rels)", re.I)  # so pictures do not count towards it
DEFAULT_SHEET_NAME = re.compile(r"Sheet ?[0-9]*")

# An .xlsx cell looks like <c r="B2" s="1" t="e"><f>A1/0</f><v>#DIV/0!</v></c>. In that order, it
# gives its place, its format, its type, its formula and its value.
_FORMULA_WITHOUT_VALUE = (
    rb'(<c r="\w+")(?![^>]*t="str")[^>]*+>'  # the cell is not text, which may rightly be empty
    rb"<f>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>"
)
_FORMULA = rb"<(?:\w++:)?f\b(?:[^<>]*?/>|[^<]*+</[\w:]++>)\s*+"
_NEGATIVE_VALUE = rb"<(?:\w++:)?v\b[^<>]*+>\s*+-"
_FORMAT = rb"""\ss=["'][0-9]++["']"""
_FORMAT_OF_NEGATIVE = rb"%s(?=[^<>]*+>\s*+(?:%s)?%s)" % (_FORMAT, _FORMULA, _NEGATIVE_VALUE)
# Each pattern for a cell that the library mishandles, with its replacement.
CELL_REPAIRS = (
    # An error such as #REF! would come out blank. As text, it is refused by name.
    (rb'(<c [^>]*?)\bt="e"', rb'\1t="str"'),
    # The same goes for an error in an .ods file,
    (rb'office:string-value="" calcext:value-type="error"', b""),
    # and for a formula that was saved without ever being worked out.
    (_FORMULA_WITHOUT_VALUE, rb'\1 t="str"><v>#NO-RESULT</v></c>'),
    # A date far below zero causes a panic, which `except Exception` does not catch. No date is
    # negative, so such a cell loses its format and is read as a number.
    (_FORMAT_OF_NEGATIVE, b""),
)


def levels_in(data: bytes, context: Context) -> list[Level]:
    """Return a level for each grid in a workbook, or raise BadInput if it has none.

    A grid with no title is named after its sheet. A legend on any sheet holds for them all.
    """
    sheets = _sheets_as_csv(data, context.notes)
    legend = {} if context.land else legend_in("\n".join(sheets.values()))
    levels: list[Level] = []
    for name, text in sheets.items():
        place = f"sheet {quoted(name)}"
        sheet_context = replace(context, notes=[], legend=legend)
        with within(place):
            check_sides_at_a_glance(text, context.max_side)
            found = page.levels_in(text, sheet_context)
        notes = ["it holds no grid"] if text and not found else sheet_context.notes
        context.notes.extend(f"{place}: {note}" if len(sheets) > 1 else note for note in notes)
        title = "" if DEFAULT_SHEET_NAME.fullmatch(name) else visible(name)[:MAX_NAME]
        levels += [replace(level, title=level.title or title) for level in found]
    if not levels:
        raise BadInput(
            "no sheet holds a grid; a cell's colour is not read, so type 1 or x in the land"
        )
    return levels


def _sheets_as_csv(data: bytes, notes: list[str]) -> dict[str, str]:
    """Return each visible sheet of a workbook as CSV, by name. A hidden sheet gets a note."""
    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(_safe_copy(data))
        for sheet in book.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                notes.append(f"left out the hidden sheet {quoted(sheet.name)}")
            elif sheet.typ == SheetTypeEnum.WorkSheet:
                sheets[sheet.name] = _sheet_as_csv(book, sheet.name)
    except (CalamineError, ParseError, ValueError, LookupError):
        raise BadInput("the workbook is damaged") from None
    return sheets


def _sheet_as_csv(book: CalamineWorkbook, name: str) -> str:
    """Return the cells of one sheet as CSV, from A1. Raises BadInput if a duration is too large."""
    try:
        rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
            skip_empty_area=False
        )
    except OverflowError:
        cause = "a cell is formatted as a duration, but its number is too large to be one"
        raise BadInput(f"sheet {quoted(name)}: {cause}; clear it") from None
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_as_text, row) for row in rows)
    # The writer gives "" for a row that is one blank cell, but that is just an empty line.
    return plain_text(re.sub('(?m)^""$', "", text.getvalue()))


def _as_text(cell: object) -> str:
    """Return a cell as one line of text, with "1" for 1.0.

    A number of over 15 digits has lost some of them, so it is not written as a whole number.
    """
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
        return f"{cell:.0f}"
    return " ".join(str(cell).split())


def _safe_copy(data: bytes) -> io.BytesIO:
    """Return a copy of a workbook with CELL_REPAIRS made, or raise BadInput if it is too large."""
    files = _xml_files_in(data)
    size = 0
    shared_lengths: list[int] = []
    copy = io.BytesIO()
    with ZipFile(copy, "w") as archive:
        # The shared strings come first, since the sheets refer to them.
        for name in sorted(files, key=lambda name: "sharedstrings" not in name.lower()):
            content = files[name]
            if name != "mimetype" and content.strip():
                size += _unpacked_size(content, shared_lengths)
            if size > MAX_BYTES:
                raise BadInput(f"{TOO_LARGE}: clear any cell that lies far from the grid")
            for pattern, replacement in CELL_REPAIRS:
                content = re.sub(pattern, replacement, content)
            archive.writestr(name, content)
    copy.seek(0)
    return copy


def _xml_files_in(data: bytes) -> dict[str, bytes]:
    """Return the files that the library needs from a zip, by name.

    Raises BadInput, before unpacking any, if it is no workbook or they are too large.
    """
    needed = [member for member in zip_members(data) if NEEDED_FILE.fullmatch(member[0])]
    if not any(name in ("xl/workbook.xml", "content.xml") for name, _, _ in needed):
        raise BadInput("it is a zip, but no .xlsx or .ods workbook: unzip it, or copy the grid")
    if sum(size for _, size, _ in needed) > MAX_BYTES:
        raise BadInput(TOO_LARGE)
    return {name: unpack() for name, _, unpack in needed}


def _unpacked_size(xml: bytes, shared_lengths: list[int]) -> int:
    """Return about how many bytes the sheets in one XML file take, counting each cell from A1.

    An .xlsx file stores a text once, however many cells show it. The lengths of any such texts in
    this file are appended to `shared_lengths`, for measuring the files that follow.
    """
    size = 0
    row = height = width = 0  # of the current sheet
    for _, element in iterparse(io.BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]  # without its namespace
        if tag == "si":  # a shared string
            shared_lengths.append(len("".join(element.itertext())))
        elif tag in ("row", "table-row"):  # as .xlsx and .ods name it
            repeats = _repeats_of(element)
            row = int(element.get("r", row + repeats))
            for cell_row, column, length in _filled_cells(element, row, shared_lengths):
                height = max(height, row, cell_row)
                width = max(width, column)
                size += repeats * length
            element.clear()
        elif tag in ("sheetData", "table"):  # the end of a sheet
            size += BYTES_PER_CELL * height * width
            row = height = width = 0
    return size


def _filled_cells(
    cells: Element, row: int, shared_lengths: list[int]
) -> Iterator[tuple[int, int, int]]:
    """Yield the row, the column and the length of text for each cell of a row that has a value.

    A cell that is repeated gives its last column, and the length of all its copies together. `row`
    is the row's number, for cells that do not give their own, and `shared_lengths` are the lengths
    of the workbook's shared strings.
    """
    column = 0
    for cell in cells:
        repeats = _repeats_of(cell)
        place = re.findall(r"\D{1,9}|\d+", cell.get("r", ""))  # ["B", "2"], if it has one
        column = number_of_label(place[0].lower()) if place else column + repeats
        text = "".join(cell.itertext())
        if text or any(name.endswith("value") for name in cell.attrib):
            is_shared = cell.get("t") == "s"
            length = shared_lengths[int(text)] if is_shared else len(text)
            yield (int(place[1]) if place else row), column, repeats * length


def _repeats_of(element: Element) -> int:
    """Return how many rows or cells an element stands for. An .ods file writes equal ones once."""
    for name, value in element.attrib.items():
        if name.endswith("repeated"):
            return abs(int(value))
    return 1
