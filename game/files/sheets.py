"""Writing a table that a spreadsheet opens cleanly, with people's text kept as text."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from game.core.errors import BadInput, visible
from game.files.atomic import write_atomically
from game.files.paths import check_name

SheetCell = str | int | None  # of one cell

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


def kept_as_text(name: str) -> str:
    """Return a name, with an apostrophe before it if a spreadsheet would not keep it as text.

    A student number such as 007 would lose its zeros, and "May 5" would become a date.
    """
    return f"'{name}" if CONVERTED_BY_SPREADSHEETS.fullmatch(name) else name


def check_sheet(path: Path, is_own_header: Callable[[list[str]], bool], *, force: bool) -> None:
    """Raise BadInput unless a command may write its sheet here.

    Without `force`, it may replace only an empty file or an earlier sheet of its own.
    `is_own_header` is given a file's first row, and says whether this command wrote it.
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
    """Return whether a file is empty, or has a header that `is_own_header` accepts and even rows.

    Raises BadInput if the file exists and cannot be read.
    """
    if not path.is_file():  # opening a pipe would wait for ever
        return False
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = filter(None, csv.reader(file))
            header = next(rows, None)
            if not header:
                return True
            return is_own_header(header) and all(len(row) == len(header) for row in rows)
    except (UnicodeDecodeError, csv.Error):
        return False
    except OSError as error:
        raise BadInput(f"{path}: it exists, and cannot be read: {error.strerror}") from None


def write_sheet(path: Path, rows: Iterable[Sequence[SheetCell]]) -> None:
    """Write rows as CSV, with the byte-order mark by which Excel knows UTF-8. Raises BadInput."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_harmless_cell, row) for row in rows)
    try:
        write_atomically(path, text.getvalue().encode("utf-8-sig"))
    except OSError as error:
        raise BadInput(f"{path}: it cannot be written: {error.strerror}") from None


def _harmless_cell(value: SheetCell) -> SheetCell:
    """Return a cell's value with control characters escaped, and no way to run as a formula."""
    if not isinstance(value, str):
        return value
    shown = "".join(c if c in JOINERS else visible(c) for c in value)
    return FORMULA_START.sub(r"\1'", shown)
