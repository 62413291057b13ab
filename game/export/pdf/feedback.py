"""A folder of feedback for a class: one PDF for each student, named after them."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import chain, count
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps, scale_progress
from game.export.pdf.feedback_page import feedback_page
from game.files.paths import NOT_IN_A_WINDOWS_NAME, WINDOWS_DEVICE, check_name
from game.judge.report import Report

# The most characters in a file's name. Windows allows only 260 for a whole path.
LONGEST_NAME = 50
LONGEST_ID = 30
BYTES_A_CHARACTER = 3  # on average, at most; other systems allow a name 255 bytes
SLASH = re.compile(r"[/\\]")


def write_feedback(reports: Sequence[Report], folder: Path) -> Steps[None]:
    """Write a page of feedback for each report into a new or empty folder.

    Nothing is written until every page is ready. Raises BadInput, and then has changed nothing.
    """
    check_feedback_folder(folder)
    pages = {}
    for done, (file_name, report) in enumerate(zip(_file_names(reports), reports, strict=True)):
        start, end = done / len(reports), (done + 1) / len(reports)
        pages[file_name] = yield from scale_progress(feedback_page(report), start, end)
    check_feedback_folder(folder)  # a file may have appeared meanwhile
    try:
        _write_all_or_none(pages, folder)
    except OSError as error:
        raise BadInput(f"{folder}: the feedback cannot be written: {error.strerror}") from None


def check_feedback_folder(folder: Path) -> None:
    """Raise BadInput unless this is an empty folder, or a new one, that can be written in."""
    check_name(folder)
    if any(map(os.path.isfile, (folder, *folder.parents))):
        raise BadInput(f"{folder}: a file is where a folder should be")
    try:
        if any(folder.iterdir()):
            raise BadInput(f"{folder}: it is not empty; the feedback needs a new or empty folder")
        written_in = folder
    except FileNotFoundError:
        written_in = folder.parent
        if not written_in.is_dir():
            raise BadInput(f"{folder}: there is no folder {written_in}") from None
    except OSError as error:
        raise BadInput(f"{folder}: it cannot be opened: {error.strerror}") from None
    if not os.access(written_in, os.W_OK):
        raise BadInput(f"{folder}: the folder {written_in} is read-only")


def _write_all_or_none(pages: Mapping[str, bytes], folder: Path) -> None:
    """Write each page under its file name. On any failure, remove what was made, and raise it."""
    with ExitStack() as undoing:
        if not folder.is_dir():
            folder.mkdir()
            undoing.callback(folder.rmdir)
        for file_name, page in pages.items():
            with (folder / file_name).open("xb") as file:
                undoing.callback((folder / file_name).unlink)
                file.write(page)
        undoing.pop_all()


def _file_names(reports: Iterable[Report]) -> Iterator[str]:
    """Yield a file name for each report, such as "Ada Byron (1815).pdf".

    One that a file system could take for an earlier one gets a number: "Ada Byron (1815) 2.pdf".
    """
    taken = set()
    for report in reports:
        stem = _file_stem(report)
        stems = chain([stem], (f"{stem} {number}" for number in count(2)))
        free = next(each for each in stems if _without_case(each) not in taken)
        taken.add(_without_case(free))
        yield f"{free}.pdf"


def _file_stem(report: Report) -> str:
    """Return the student's name and id as a file name, with no ending, for any system."""
    stem = _safe_in_a_file_name(report.whose, LONGEST_NAME) or "No name"
    if safe_id := _safe_in_a_file_name(report.site_id, LONGEST_ID):
        stem += f" ({safe_id})"
    is_a_device = WINDOWS_DEVICE.fullmatch(stem.partition(".")[0].rstrip())
    return f"_{stem}" if is_a_device else stem


def _safe_in_a_file_name(text: str, most_characters: int) -> str:
    """Return a text cut short, with a space for whatever some system allows in no file name."""
    composed = unicodedata.normalize("NFC", text)
    printable = "".join(character if character.isprintable() else " " for character in composed)
    encoding = sys.getfilesystemencoding()
    spellable = printable.encode(encoding, errors="ignore").decode(encoding)
    words = NOT_IN_A_WINDOWS_NAME.sub(" ", SLASH.sub(" ", spellable)).split()
    short = " ".join(words)[:most_characters]
    short = short.encode()[: BYTES_A_CHARACTER * most_characters].decode(errors="ignore")
    # A first dot would hide the file, and a command would take a first hyphen for an option.
    return short.strip(" .-")


def _without_case(stem: str) -> str:
    """Return a key that is the same for any two names that Windows or macOS takes for one."""
    return unicodedata.normalize("NFKD", stem.upper().casefold())
