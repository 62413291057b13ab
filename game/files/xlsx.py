"""Making an .xlsx workbook, and recognising one that nobody has changed since it was made.

Each workbook has a digest of its contents among its properties. Any program that saves it again
writes those contents differently, so the digest no longer fits.
"""

import hashlib
import io
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from unicodedata import east_asian_width
from zipfile import ZipFile

from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

from game.files.limits import MAX_BYTES

Rows = Sequence[Sequence[str | int | None]]

CONTENTS_FOLDER = "xl/"  # in the zip that a workbook is
PROPERTIES_FILE = "docProps/custom.xml"
DIGEST_PROPERTY = "Distinct Islands digest"
MOST_CELL_BYTES = 2 * 32_767  # of UTF-16, which is all that Excel allows in a cell
WIDEST_COLUMN = 60  # characters; longer text is wrapped
COLUMN_MARGIN = 3  # characters
EVERY_CELL = "A1:XFD1048576"
TEXT_FORMAT = "@"  # keeps a cell as text even after it has been edited


def workbook_of(tabs: Mapping[str, Rows]) -> bytes:
    """Return an .xlsx file with a tab for each title and its rows, of which the first is a header.

    Every string is a text cell, whatever it looks like, and every number is a number.
    """
    with ZipFile(io.BytesIO(_build(tabs, digest="none yet"))) as draft:
        return _build(tabs, _digest_of(draft))


def headers_if_unchanged(path: Path) -> list[list[str]]:
    """Return each tab's header, or none at all unless the file is just as `workbook_of` made it.

    Raises OSError if the file cannot be opened.
    """
    with path.open("rb") as file:
        try:
            archive = ZipFile(file)
            properties = archive.open(PROPERTIES_FILE).read(MAX_BYTES)
            if _digest_of(archive).encode() not in properties:
                return []
            # Only now is it read as a workbook, since a stranger's could take gigabytes.
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
            tabs = (
                book.get_sheet_by_name(title, load_merged_cells=False) for title in book.sheet_names
            )
            return [list(map(str, header)) for tab in tabs for header in tab.to_python(nrows=1)]
        except Exception:  # each method of packing has errors of its own
            return []


def _digest_of(archive: ZipFile) -> str:
    """Return a digest of a workbook's contents, made from the checksums that its zip lists."""
    checksums = [
        (part.filename, part.file_size, part.CRC)
        for part in archive.infolist()
        if part.filename.startswith(CONTENTS_FOLDER)
    ]
    return hashlib.sha256(ascii(sorted(checksums)).encode()).hexdigest()


def _build(tabs: Mapping[str, Rows], digest: str) -> bytes:
    """Return an .xlsx file that has these tabs, and `digest` among its properties."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_custom_property(DIGEST_PROPERTY, digest)
        for title, rows in tabs.items():
            _add_tab(book, title, rows)
    return file.getvalue()


def _add_tab(book: Workbook, title: str, rows: Rows) -> None:
    """Add a tab to a workbook, with a bold header that stays in view and columns that fit."""
    tab = book.add_worksheet(title)
    text_style = {"num_format": TEXT_FORMAT, "text_wrap": True, "valign": "top"}
    text_format = book.add_format(text_style)
    heading_format = book.add_format(text_style | {"bold": True, "bottom": 1})
    number_format = book.add_format({"valign": "top", "align": "center"})
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if isinstance(cell, int):
                tab.write_number(row, column, cell, number_format)
            elif cell:
                cell_format = text_format if row else heading_format
                tab.write_string(row, column, _storable(cell), cell_format)
    for column, cells in enumerate(zip_longest(*rows)):
        widest = max(_width_of(str(cell or "")) for cell in cells)
        tab.set_column(column, column, widest + COLUMN_MARGIN)
    tab.freeze_panes(1, 0)
    tab.ignore_errors({"number_stored_as_text": EVERY_CELL})  # or Excel would flag every id


def _storable(text: str) -> str:
    """Return a text as a cell can hold it: cut short with "…" if it is too long.

    Half of a surrogate pair, which stands for a stray byte in a file's name, becomes an escape.
    """
    data = text.encode("utf-16-le", errors="backslashreplace")
    if len(data) <= MOST_CELL_BYTES:
        return data.decode("utf-16-le")
    return data[: MOST_CELL_BYTES - 2].decode("utf-16-le", errors="ignore") + "…"


def _width_of(text: str) -> int:
    """Return the width that a text needs, in characters, up to that of the widest column.

    A Chinese or Korean character is as wide as two others.
    """
    width = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text[:WIDEST_COLUMN])
    return min(width, WIDEST_COLUMN)
