"""The one reader, for every paste, drop and command.

Bytes are a picture (`pictures`), a workbook (`workbooks`) or text (`decoding`). Text is JSON
(`jsontext`, then `leveldata`), a share code (`share`) or grids in some other form (`grids`).
"""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from game.core.errors import BadInput, within
from game.core.grid import MAX_SIDE
from game.core.jobs import Steps, run_in_thread
from game.core.level import MAX_NAME, MAX_PACK, MAX_TEXT, Level, Pack
from game.core.words import numbers_padded
from game.files.decoding import decode, decode_own, plain, with_plain_line_ends
from game.files.grids.cells import Context
from game.files.levels import json_text
from game.files.levels.parsing import content_of, is_foreign
from game.files.limits import MAX_BYTES, check_size, check_text_size
from game.files.reading import FileVersion, Reading, digest_of
from game.files.resources import bundled

ABOUT = "about.txt"  # a folder's title, then its intro
NO_GRID = (
    "there is no grid that the reader can make out: give the grid alone, "
    "as rows of 1 and 0 or of # and ., an array, a level or a share code"
)
LEVEL_SUFFIXES = (".json", ".txt", ".csv", ".tsv")
OTHER_SUFFIXES = (".xlsx", ".ods", ".pbm", ".png", ".gif", ".bmp")
_GAP = rb"(?:\s*+#.*+)*+\s++"
PICTURE = re.compile(  # a text's title may be P1 too
    rb"\x89PNG|GIF8[79]a|BM.{4}\0{4}|P1%s[0-9]++%s[0-9]++ *+[#\r\n]" % (_GAP, _GAP)
    + rb"|P[2-6]%s[0-9]++%s[0-9]++\s(?![01#.\s]{4,}+\Z)" % (_GAP, _GAP)
)
MOST_NOTES = 50
QUICK_TO_READ = 20_000  # characters
NOT_LEVELS = re.compile(r"\.|~\$|__MACOSX|(about|readme|licen[cs]e)\.txt$|.*\.schema\.json$", re.I)

# JSON and nothing else; a level or a pack in other text, or in a share code; or only grids.
Form = Literal["object", "array", "quoted", "grids"]


def read_text(
    text: str, name: str = "The text", *, land: str | None = None, max_side: int = MAX_SIDE
) -> Reading:
    """Raises BadInput, with `name` at the head of its message."""
    context = Context(land, max_side)
    with within(name):
        check_text_size(text)
        return _reading(*_read(text, context), context)


def read_bytes(
    data: bytes, name: str = "The text", *, land: str | None = None, max_side: int = MAX_SIDE
) -> Reading:
    context = Context(land, max_side)
    with within(name):
        return _reading(*_read_any(data, context), context)


def read_path(
    path: Path, *, land: str | None = None, max_side: int = MAX_SIDE, is_own: bool = False
) -> Reading:
    """Return what a file holds, or a folder's levels as a pack. Raises BadInput, never OSError.

    `is_own` says that the game probably saved the file itself, which makes it quicker to read.
    """
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on some names
        return _read_folder(path, land, max_side)
    context = Context(land, max_side)
    with within(str(path)):
        data = bytes_of(path)
        is_built_in = _is_built_in(path)
        content, form = _read_any(data, context, is_own=is_own or is_built_in)
    # A bare array in a text file may be someone's code, which saving would replace.
    is_json = form == "object" or (form == "array" and path.suffix.lower() == ".json")
    editable = is_json and path.is_file() and not is_built_in
    file = FileVersion(path, digest_of(data)) if editable else None
    return replace(_reading(content, form, context), json_file=file)


def read_file(path: Path, *, is_own: bool = False) -> Steps[Reading]:
    """`read_path` as steps of a job."""
    return run_in_thread(partial(read_path, path, is_own=is_own))


def _read_any(data: bytes, context: Context, *, is_own: bool = False) -> tuple[Level | Pack, Form]:
    """The libraries for pictures and workbooks are imported only for those."""
    check_size(len(data))
    if PICTURE.match(data):
        from game.files.grids import pictures

        return Level(pictures.grid_in(data, context)), "grids"
    if data.startswith(b"PK\3\4"):
        from game.files.grids import workbooks

        return _one_or_pack(workbooks.levels_in(data, context)), "grids"
    text = decode_own(data, context.notes) if is_own else decode(data, context.notes)
    return _read(text, context)


def _read(text: str, context: Context) -> tuple[Level | Pack, Form]:
    text = with_plain_line_ends(text.lstrip("\ufeff"))
    if len(text) > QUICK_TO_READ:
        _check_not_too_large(text, context.max_side)
    if (data := json_text.whole(text)) is not None and not is_foreign(data):
        return content_of(data, context), "object" if isinstance(data, dict) else "array"

    from game.files.grids import page  # the campaign is read without them
    from game.files.levels import share

    as_given, text = text, plain(text)
    if not text.strip():
        raise BadInput("it is empty")
    if data is None:
        data = json_text.embedded(as_given, text, context.notes)
    if data is not None and not is_foreign(data):
        return content_of(data, context), "quoted"
    if data is not None:
        context.notes.append("it is not a level file, so only its grids were read")
        text = plain(json_text.as_page(data))
    if (unpacked := share.decode(text)) is not None:
        if not (shared := json_text.whole(unpacked.decode(errors="replace"))):
            raise BadInput(share.DAMAGED)
        return content_of(shared, context), "quoted"
    json_text.check_no_keys_are_lost(text, context.notes)
    if not (levels := page.levels_in(text, context)):
        raise BadInput(NO_GRID if data is None else 'there is no "grid"')
    return _one_or_pack(levels), "grids"


def _check_not_too_large(text: str, max_side: int) -> None:
    """Refuse what is plainly too large, since each later stage takes seconds over a long text."""
    from game.files.grids import size

    size.check_sides_at_a_glance(text, max_side)
    may_be_json = "{" in text or ("[" in text and "," in text)
    if not may_be_json and "isle" not in text.lower():  # which begins a share code
        size.check_lines(text, max_side)


def _one_or_pack(levels: list[Level]) -> Level | Pack:
    if len(levels) > MAX_PACK:
        raise BadInput(f"it holds more than the limit of {MAX_PACK:,} grids")
    return Pack(tuple(levels)) if levels[1:] else levels[0]


def _reading(content: Level | Pack, form: Form, context: Context) -> Reading:
    notes = list(dict.fromkeys(context.notes))
    if (more := len(notes) - MOST_NOTES) > 0:
        notes[MOST_NOTES:] = [f"and {more:,} more notes"]
    is_bare = form == "grids" or (form == "array" and isinstance(content, Level))
    return Reading(content, tuple(notes), is_bare=is_bare)


def _text_of(data: bytes, notes: list[str]) -> str:
    check_size(len(data))
    return decode(data, notes)


def bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(min(path.stat().st_size or MAX_BYTES, MAX_BYTES) + 1)
    except OSError as error:
        raise BadInput(f"it cannot be read: {error.strerror}") from None
    except ValueError:
        raise BadInput("no file can have that name") from None


def _is_built_in(path: Path) -> bool:
    real = path.resolve()
    return any(real.is_relative_to(bundled(each)) for each in ("levels", "assets"))


def read_paths(paths: Sequence[Path], *, land: str | None = None) -> Reading:
    """One file or folder as `read_path` reads it, or several as an untitled pack."""
    if len(paths) == 1:
        return read_path(paths[0], land=land)
    return _read_each(sorted(paths, key=natural_order), paths[0].parent, [], land, MAX_SIDE)


def _read_folder(folder: Path, land: str | None, max_side: int) -> Reading:
    skipped: list[str] = []
    # Beside levels, a workbook or a picture is more often a class list or an export.
    files = level_files(folder, skipped) or level_files(folder, [], OTHER_SUFFIXES)
    found = _read_each(files, folder, skipped, land, max_side)
    notes = list(found.notes)
    return Reading(_introduced(Pack(found.levels), folder, notes), tuple(notes), found.skipped)


def _read_each(
    paths: Sequence[Path], folder: Path, skipped: list[str], land: str | None, max_side: int
) -> Reading:
    levels: list[Level] = []
    notes: list[str] = []
    for path in paths:
        try:
            reading = read_path(path, land=land, max_side=max_side)
        except BadInput as error:
            skipped.append(str(error))
        else:
            levels += reading.levels
            name = path.relative_to(folder) if path.is_relative_to(folder) else path
            notes += [f"{name}: {note}" for note in reading.notes]
            skipped += reading.skipped
        if len(levels) + len(skipped) > MAX_PACK:
            raise BadInput(f"{folder}: it holds more than the limit of {MAX_PACK:,} levels")
    if not levels:
        raise BadInput("\n".join([*skipped, f"{folder}: there is no level to read in this folder"]))
    return Reading(Pack(tuple(levels)), tuple(notes), tuple(skipped))


def level_files(
    folder: Path, problems: list[str], suffixes: Sequence[str] = LEVEL_SUFFIXES, *, depth: int = 1
) -> list[Path]:
    """A folder's levels and those of its own folders, with 2 before 10."""
    files = []
    try:
        for path in sorted(folder.iterdir(), key=natural_order):
            if NOT_LEVELS.match(path.name):
                continue
            if path.is_dir():
                files += level_files(path, problems, suffixes, depth=depth - 1) if depth else []
            elif path.suffix.lower() in suffixes and (path.is_file() or not path.exists()):
                files.append(path)
    except OSError as error:
        problems.append(f"{folder}: it cannot be read: {error.strerror}")
    return files


def natural_order(path: Path) -> tuple[str, str]:
    return numbers_padded(path.stem.casefold()), path.name


def _introduced(pack: Pack, folder: Path, notes: list[str]) -> Pack:
    about = folder.resolve().name
    if (folder / ABOUT).is_file():
        remarks: list[str] = []
        try:
            about = _text_of(bytes_of(folder / ABOUT), remarks).strip() or about
        except BadInput as error:
            remarks.append(str(error))
        notes += [f"{ABOUT}: {remark}" for remark in remarks]
    storable = about.replace("\0", "").encode(errors="replace").decode()
    title, _, intro = with_plain_line_ends(storable).partition("\n")
    return replace(pack, title=title.strip()[:MAX_NAME], intro=intro.strip()[:MAX_TEXT])
