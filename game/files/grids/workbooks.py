"""A workbook's sheets, each read as the CSV that it would be saved as."""

import csv
import io
import re
from dataclasses import replace
from xml.etree.ElementTree import ParseError, iterparse
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from game.core.errors import BadInput, quoted, visible, within
from game.core.level import MAX_NAME, Level
from game.files.archives import members_of
from game.files.decoding import plain
from game.files.grids import page
from game.files.grids.cells import Context
from game.files.grids.labels import value_of
from game.files.grids.legend import legend_in
from game.files.grids.size import check_sides_at_a_glance
from game.files.limits import MAX_BYTES

TOO_LARGE = f"the workbook unpacks to more than the limit of {MAX_BYTES >> 20} MB"
NEEDED = re.compile(r"mimetype|.*\.(?:xml|rels)", re.I)
DEFAULT_NAME = re.compile(r"Sheet ?[0-9]*")
BYTES_A_CELL = 4
# The library gives a blank for an error, or a formula that was never worked out. That would be
# water, so each is made into text.
FAULTY_CELLS = {
    rb'(<c [^>]*?)\bt="e"': rb'\1t="str"',
    rb'office:string-value="" calcext:value-type="error"': b"",
    rb'(<c r="\w+")(?![^>]*t="str")[^>]*+><f>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>': (
        rb'\1 t="str"><v>#NO-RESULT</v></c>'
    ),
}
# The library panics, past any `except Exception`, on a date far below zero. No date is negative, so
# such a cell loses its format and is read as a number.
_FORMULA = rb"<(?:\w++:)?f\b(?:[^<>]*?/>|[^<]*+</[\w:]++>)\s*+"
FORMAT_OF_NEGATIVE = re.compile(
    rb"""\ss=["'][0-9]++["'](?=[^<>]*+>\s*+(?:%s)?<(?:\w++:)?v\b[^<>]*+>\s*+-)""" % _FORMULA
)


def levels_in(data: bytes, context: Context) -> list[Level]:
    """Each sheet's grids, named after it if they have no title. A legend holds for all sheets."""
    sheets = _sheets_in(data, context.notes)
    legend = {} if context.land else legend_in("\n".join(sheets.values()))
    levels: list[Level] = []
    for name, text in sheets.items():
        own = replace(context, notes=[], legend=legend)
        with within(place := f"sheet {quoted(name)}"):
            check_sides_at_a_glance(text, context.max_side)
            found = page.levels_in(text, own)
        notes = own.notes if found or not text else ["it holds no grid"]
        context.notes.extend(f"{place}: {note}" if len(sheets) > 1 else note for note in notes)
        title = "" if DEFAULT_NAME.fullmatch(name) else visible(name)[:MAX_NAME]
        levels += [replace(level, title=level.title or title) for level in found]
    if not levels:
        raise BadInput(
            "no sheet holds a grid; a cell's colour is not read, so type 1 or x in the land"
        )
    return levels


def _sheets_in(data: bytes, notes: list[str]) -> dict[str, str]:
    """By name, without the hidden ones."""
    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(_checked(data))
        for each in book.sheets_metadata:
            if each.visible != SheetVisibleEnum.Visible:
                notes.append(f"left out the hidden sheet {quoted(each.name)}")
            elif each.typ == SheetTypeEnum.WorkSheet:
                rows = book.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
                text = io.StringIO()
                csv.writer(text, lineterminator="\n").writerows(map(_typed, row) for row in rows)
                sheets[each.name] = plain(re.sub('(?m)^""$', "", text.getvalue()))
    except OverflowError:
        cause = "a cell is formatted as a duration, but its number is too large to be one"
        raise BadInput(f"sheet {quoted(each.name)}: {cause}; clear it") from None
    except (CalamineError, ParseError, ValueError, LookupError):
        raise BadInput("the workbook is damaged") from None
    return sheets


def _typed(cell: object) -> str:
    """Return a cell as text. A number of over 15 digits has lost some, so it keeps its exponent."""
    is_whole = isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15
    return " ".join((f"{cell:.0f}" if is_whole else str(cell)).split())


def _checked(data: bytes) -> io.BytesIO:
    """The parts that hold cells, once it is known how much the library would unpack."""
    members = {
        name: (size, unpack) for name, size, unpack in members_of(data) if NEEDED.fullmatch(name)
    }
    if not members.keys() & {"xl/workbook.xml", "content.xml"}:
        raise BadInput("it is a zip, but no .xlsx or .ods workbook: unzip it, or copy the grid")
    if sum(size for size, _ in members.values()) > MAX_BYTES:
        raise BadInput(TOO_LARGE)
    room, strings = MAX_BYTES, list[int]()
    with ZipFile(packed := io.BytesIO(), "w") as copy:
        for name in sorted(members, key=lambda name: "sharedstrings" not in name.lower()):
            part = members[name][1]()
            if name != "mimetype" and (room := room - _size_unpacked(part, strings)) < 0:
                raise BadInput(f"{TOO_LARGE}: clear any cell that lies far from the grid")
            for fault, text in FAULTY_CELLS.items():
                part = re.sub(fault, text, part)
            copy.writestr(name, FORMAT_OF_NEGATIVE.sub(b"", part))
    packed.seek(0)
    return packed


def _size_unpacked(xml: bytes, strings: list[int]) -> int:
    """Of the cells from A1 to each sheet's far corner. `strings` gathers shared texts' lengths."""
    size = row = height = width = 0
    for _, element in iterparse(io.BytesIO(xml)) if xml.strip() else ():
        if (tag := element.tag.rpartition("}")[2]) == "si":
            strings.append(len("".join(element.itertext())))
        elif tag in ("row", "table-row"):
            rows, column = _repeats(element.attrib), 0
            row = int(element.get("r", row + rows))
            for cell in element:
                columns, place = (
                    _repeats(cell.attrib),
                    re.findall(r"\D{1,9}|\d+", cell.get("r", "")),
                )
                column = value_of(place[0].lower()) if place else column + columns
                text = "".join(cell.itertext())
                if text or any(name.endswith("value") for name in cell.attrib):
                    height, width = (
                        max(height, row, int(place[1]) if place else 0),
                        max(width, column),
                    )
                    size += (
                        rows * columns * (strings[int(text)] if cell.get("t") == "s" else len(text))
                    )
            element.clear()
        elif tag in ("sheetData", "table"):
            size, row, height, width = size + BYTES_A_CELL * height * width, 0, 0, 0
    return size


def _repeats(fields: dict[str, str]) -> int:
    return next((abs(int(n)) for name, n in fields.items() if name.endswith("repeated")), 1)
