"""Writing a class's results as a workbook or as CSV, with people's text kept as text."""

import csv
import io
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from game.core.errors import BadInput, visible
from game.files.atomic import write_atomically
from game.files.paths import check_name

SheetCell = str | int | None  # of one cell
Rows = Sequence[Sequence[SheetCell]]  # the first is the header

WORKBOOK_ENDING = ".xlsx"
CSV_ENDING = ".csv"

# A place where a formula could begin. In some countries a semicolon starts a new cell.
FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+@-])')
JOINERS = "\u200c\u200d"  # invisible, but part of the spelling of Persian and Indic names
MONTHS = "january february march april may june july august september october november december"
MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS.split())  # "jan" or "january"
# Text that a spreadsheet would turn into some other kind of value.
CONVERTED_BY_SPREADSHEETS = re.compile(
    rf"""
    [\W\d]* \d [\W\d]* (e[+-]?\d+ | [ap]m?)?  # a number, a date or a time: 007, 1/2, 1e5, 9pm
    | true | false
    | \# [a-z/0]+ [!?]?                       # an error, such as #N/A
    | [\W\d]* ({MONTH}|sept) [\W\d]* (?<=\d)  # a date with a month's name, such as May 5
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A whole number that a spreadsheet shows as it was written. A longer one is shown as 1.2E+11.
PLAIN_NUMBER = re.compile(r"[1-9][0-9]{0,10}")


@dataclass(frozen=True)
class Spreadsheet:
    """A class's results, laid out for each of the two kinds of file that they can be saved in.

    Names and ids in `csv_rows` should have been through `kept_as_text` and `id_kept_as_text`. Those
    in `tabs` should not, since a workbook records which of its cells are text.
    """

    csv_rows: Rows
    tabs: Mapping[str, Rows]  # a workbook's, by title and in order


def kept_as_text(name: str) -> str:
    """Return a name, with an apostrophe before it if a spreadsheet would not keep it as text.

    A student number such as 007 would lose its zeros, and "May 5" would become a date.
    """
    return f"'{name}" if CONVERTED_BY_SPREADSHEETS.fullmatch(name) else name


def id_kept_as_text(student_id: str) -> str:
    """Return an id as `kept_as_text` does, but leave one such as 3001, which is shown unchanged."""
    return student_id if PLAIN_NUMBER.fullmatch(student_id) else kept_as_text(student_id)


def check_sheet(path: Path, is_own_header: Callable[[list[str]], bool], *, force: bool) -> None:
    """Raise BadInput unless a command may write its sheet here.

    Without `force`, it may replace only an empty file or an earlier sheet of its own.
    `is_own_header` is given the first row of a CSV file, or of each tab of a workbook, and says
    whether it is one that only this command writes.
    """
    check_name(path)
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on some names
        raise BadInput(f"{path}: it is a folder")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise BadInput(f"{path}: there is no folder {path.parent} to make it in")
    if not force and os.path.exists(path) and not _is_own_sheet(path, is_own_header):  # noqa: PTH110
        raise BadInput(
            f"{path}: it already exists, and is not an earlier sheet from this command, or has "
            "been added to. Choose another name, or replace it with --force."
        )


def _is_own_sheet(path: Path, is_own_header: Callable[[list[str]], bool]) -> bool:
    """Return whether a file is empty, or is an unchanged sheet whose header is the command's own.

    Raises BadInput if the file exists and cannot be read.
    """
    if not path.is_file():  # opening a pipe would wait for ever
        return False
    try:
        if _is_workbook(path.name) and path.stat().st_size:
            from game.files.xlsx import headers_if_unchanged  # its libraries are slow to import

            return any(map(is_own_header, headers_if_unchanged(path)))
        return _is_own_csv(path, is_own_header)
    except OSError as error:
        raise BadInput(f"{path}: it exists, and cannot be read: {error.strerror}") from None


def _is_own_csv(path: Path, is_own_header: Callable[[list[str]], bool]) -> bool:
    """Return whether a file has no rows, or has a header that is accepted and even rows.

    Raises OSError.
    """
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = filter(None, csv.reader(file))
            header = next(rows, None)
            if not header:
                return True
            return is_own_header(header) and all(len(row) == len(header) for row in rows)
    except (UnicodeDecodeError, csv.Error):
        return False


def _is_workbook(name: str) -> bool:
    """Return whether a file's name has a workbook's ending, in capitals or not."""
    return name.lower().endswith(WORKBOOK_ENDING)


def write_sheet(path: Path, spreadsheet: Spreadsheet) -> None:
    """Write a workbook if the path ends in .xlsx, and otherwise CSV. Raises BadInput."""
    write_encoded_sheet(path, encode_sheet(spreadsheet, path.name))


def encode_sheet(spreadsheet: Spreadsheet, name: str) -> bytes:
    """Return the bytes for a file called `name`: a workbook if it ends in .xlsx, or else CSV."""
    if _is_workbook(name):
        from game.files.xlsx import workbook_of  # its libraries are slow to import

        return workbook_of(spreadsheet.tabs)
    text = io.StringIO()
    csv.writer(text).writerows(map(_harmless_cell, row) for row in spreadsheet.csv_rows)
    return text.getvalue().encode("utf-8-sig")  # Excel knows UTF-8 by its byte-order mark


def write_encoded_sheet(path: Path, data: bytes) -> None:
    """Write what `encode_sheet` returned, replacing any file in one step. Raises BadInput."""
    try:
        write_atomically(path, data)
    except OSError as error:
        raise BadInput(f"{path}: it cannot be written: {error.strerror}") from None


def _harmless_cell(value: SheetCell) -> SheetCell:
    """Return a cell's value with control characters escaped, and no way to run as a formula."""
    if not isinstance(value, str):
        return value
    shown = "".join(c if c in JOINERS else visible(c) for c in value)
    return FORMULA_START.sub(r"\1'", shown)
