"""The one reader of levels, packs and grids, for every paste, drop and command.

Bytes are a picture (grids/pictures.py), a workbook (grids/workbooks.py) or text (decoding.py). Text
is JSON (levels/json_text.py, then levels/parsing.py), a share code (levels/share.py), or grids in
some other form (grids/page.py).

Throughout, `land` is the symbol that the user says is land, and `max_side` is the most rows or
columns that a grid may have.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import Literal

from game.core.errors import BadInput, within
from game.core.grid import MAX_SIDE
from game.core.jobs import Steps, run_in_thread
from game.core.level import MAX_NAME, MAX_PACK, MAX_TEXT, Level, Pack
from game.core.words import numbers_padded
from game.files.decoding import decode, decode_own, plain_text, with_plain_line_ends
from game.files.grids.cells import Context
from game.files.levels import json_text
from game.files.levels.parsing import content_of, is_foreign
from game.files.limits import MAX_BYTES, check_size, check_text_size
from game.files.reading import FileVersion, Reading, digest_of
from game.files.resources import bundled

ABOUT_FILE = "about.txt"  # it holds a folder's title, and then its intro
NO_GRID = (
    "there is no grid that the reader can make out: give the grid alone, "
    "as rows of 1 and 0 or of # and ., an array, a level or a share code"
)
LEVEL_SUFFIXES = (".json", ".txt", ".csv", ".tsv")
WORKBOOK_AND_PICTURE_SUFFIXES = (".xlsx", ".ods", ".pbm", ".png", ".gif", ".bmp")
MOST_NOTES = 50  # about one file
QUICK_TO_READ = 20_000  # characters; a longer text has its size checked before it is parsed

# A Netpbm picture begins with its type, width and height, as in "P1 3 2". The type alone does not
# prove it to be a picture, because a grid's title may be "P1" too.
_NETPBM_GAP = rb"(?:\s*+#.*+)*+\s++"  # spaces, and any comments
_NETPBM_SIZE = _NETPBM_GAP + rb"[0-9]++" + _NETPBM_GAP + rb"[0-9]++"
_ONLY_A_GRID_FOLLOWS = rb"[01#.\s]{4,}+\Z"
_PICTURE_STARTS = (
    rb"\x89PNG",
    rb"GIF8[79]a",
    rb"BM(?s:.{4})\0{4}",  # BMP; the four bytes are its size, and one may be a line feed
    rb"P1%s *+[#\r\n]" % _NETPBM_SIZE,
    rb"P[2-6]%s\s(?!%s)" % (_NETPBM_SIZE, _ONLY_A_GRID_FOLLOWS),
)
PICTURE_START = re.compile(b"|".join(_PICTURE_STARTS))

# The names in a folder that are never levels.
IGNORED_NAME = re.compile(
    r"""
    \.                                     # a hidden file
    | ~\$                                  # what Office leaves beside an open document
    | __MACOSX                             # what macOS adds to a zip
    | (about|readme|licen[cs]e) \.txt $
    | .* \.schema\.json $
    """,
    re.IGNORECASE | re.VERBOSE,
)

# How the content was written:
#   "object", "array"  as that kind of JSON value, and nothing else
#   "quoted"           as a level or a pack inside other text, or in a share code
#   "grids"            as grids alone, in any other way
Form = Literal["object", "array", "quoted", "grids"]


def read_text(
    text: str, name: str = "The text", *, land: str | None = None, max_side: int = MAX_SIDE
) -> Reading:
    """Return the level or pack in a text. Raises BadInput, whose message begins with `name`.

    `land` is the symbol to take as land, or None to work that out. A grid with more than `max_side`
    rows or columns is refused.
    """
    context = Context(land, max_side)
    with within(name):
        check_text_size(text)
        content, form = _parse_text(text, context)
        return _as_reading(content, form, context)


def read_bytes(
    data: bytes, name: str = "The text", *, land: str | None = None, max_side: int = MAX_SIDE
) -> Reading:
    """Return the level or pack in the bytes of a text, a picture or a workbook.

    Raises BadInput, whose message begins with `name`. `land` is the symbol to take as land, or None
    to work that out. A grid with more than `max_side` rows or columns is refused.
    """
    context = Context(land, max_side)
    with within(name):
        content, form = _parse_bytes(data, context)
        return _as_reading(content, form, context)


def read_path(
    path: Path, *, land: str | None = None, max_side: int = MAX_SIDE, is_own: bool = False
) -> Reading:
    """Return what a file holds, or a folder's levels as a pack. Raises BadInput, never OSError.

    `is_own` says that the game probably saved the file itself, which makes it quicker to read.
    `land` is the symbol to take as land, or None to work that out. A grid with more than `max_side`
    rows or columns is refused.
    """
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on some names
        return _read_folder(path, land, max_side)
    context = Context(land, max_side)
    with within(str(path)):
        data = read_limited_bytes(path)
        is_built_in = _is_built_in(path)
        content, form = _parse_bytes(data, context, is_own=is_own or is_built_in)
    # A bare array in a text file may be someone's code, which saving would replace.
    is_json = form == "object" or (form == "array" and path.suffix.lower() == ".json")
    editable = is_json and path.is_file() and not is_built_in
    file = FileVersion(path, digest_of(data)) if editable else None
    return replace(_as_reading(content, form, context), json_file=file)


def read_paths(paths: Sequence[Path], *, land: str | None = None) -> Reading:
    """Return what one file or folder holds, or the levels of several as an untitled pack.

    `land` is the symbol to take as land, or None to work that out. Of several files, those that
    cannot be read are listed as `skipped`. Raises BadInput if there are no levels, or too many.
    """
    if len(paths) == 1:
        return read_path(paths[0], land=land)
    return _read_each(sorted(paths, key=natural_order), paths[0].parent, [], land, MAX_SIDE)


def read_path_in_thread(path: Path, *, is_own: bool = False) -> Steps[Reading]:
    """Return what a file or folder holds, reading it in a thread with `read_path`.

    `is_own` says that the game probably saved the file itself, which makes it quicker to read.
    Raises BadInput.
    """
    return run_in_thread(partial(read_path, path, is_own=is_own))


def _parse_bytes(
    data: bytes, context: Context, *, is_own: bool = False
) -> tuple[Level | Pack, Form]:
    """Return the level or pack in a picture, a workbook or a text, and how it was written.

    The libraries for pictures and workbooks are slow to import, so only those files import them.
    `is_own` says that the game probably wrote the text, so UTF-8 is tried first. Raises BadInput.
    """
    check_size(len(data))
    if PICTURE_START.match(data):
        from game.files.grids import pictures

        return Level(pictures.grid_in(data, context)), "grids"
    if data.startswith(b"PK\3\4"):
        from game.files.grids import workbooks

        return _one_or_pack(workbooks.levels_in(data, context)), "grids"
    text = decode_own(data, context.notes) if is_own else decode(data, context.notes)
    return _parse_text(text, context)


def _parse_text(text: str, context: Context) -> tuple[Level | Pack, Form]:
    """Return the level or pack in a text, and how it was written. Raises BadInput.

    It tries whole JSON, then JSON inside other text, then a share code, and then bare grids.
    """
    text = with_plain_line_ends(text.lstrip("\ufeff"))
    if len(text) > QUICK_TO_READ:
        _check_not_too_large(text, context.max_side)
    data = json_text.parse_whole(text)
    if data is not None and not is_foreign(data):
        return content_of(data, context), "object" if isinstance(data, dict) else "array"

    # The campaign is read without these, which keeps start-up quick.
    from game.files.grids import page
    from game.files.levels import share

    as_given = text
    text = plain_text(text)
    if not text.strip():
        raise BadInput("it is empty")
    if data is None:
        data = json_text.parse_embedded(as_given, text, context.notes)
    if data is not None and not is_foreign(data):
        return content_of(data, context), "quoted"
    if data is not None:
        context.notes.append("it is not a level file, so only its grids were read")
        text = plain_text(json_text.as_page(data))
    if (unpacked := share.decode(text)) is not None:
        if not (shared := json_text.parse_whole(unpacked.decode(errors="replace"))):
            raise BadInput(share.DAMAGED)
        return content_of(shared, context), "quoted"
    json_text.check_no_keys_are_lost(text, context.notes)
    if not (levels := page.levels_in(text, context)):
        raise BadInput(NO_GRID if data is None else 'there is no "grid"')
    return _one_or_pack(levels), "grids"


def _check_not_too_large(text: str, max_side: int) -> None:
    """Raise BadInput if a text's grid is plainly too large.

    Each later stage would take seconds over so long a text.
    """
    from game.files.grids import size

    size.check_sides_at_a_glance(text, max_side)
    may_be_json = "{" in text or ("[" in text and "," in text)
    if not may_be_json and "isle" not in text.lower():  # a share code begins with ISLE
        size.check_lines(text, max_side)


def _one_or_pack(levels: list[Level]) -> Level | Pack:
    """Return a single level as it is, or several as a pack. Raises BadInput for too many."""
    if len(levels) > MAX_PACK:
        raise BadInput(f"it holds more than the limit of {MAX_PACK:,} grids")
    return Pack(tuple(levels)) if len(levels) > 1 else levels[0]


def _as_reading(content: Level | Pack, form: Form, context: Context) -> Reading:
    """Return the content as a `Reading`, with the context's notes cut short and never repeated.

    The `form` in which it was written decides whether it counts as bare: only grids, with no
    fields.
    """
    notes = list(dict.fromkeys(context.notes))
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"and {len(notes) - MOST_NOTES:,} more notes"]
    is_bare = form == "grids" or (form == "array" and isinstance(content, Level))
    return Reading(content, tuple(notes), is_bare=is_bare)


def read_limited_bytes(path: Path) -> bytes:
    """Return a file's bytes. Raises BadInput if it cannot be read.

    It stops one byte past the limit on size, which is enough for `check_size` to refuse the file.
    """
    try:
        with path.open("rb") as file:
            size = path.stat().st_size or MAX_BYTES  # a pipe says that its size is 0
            return file.read(min(size, MAX_BYTES) + 1)
    except OSError as error:
        raise BadInput(f"it cannot be read: {error.strerror}") from None
    except ValueError:
        raise BadInput("no file can have that name") from None


def _is_built_in(path: Path) -> bool:
    """Return whether a file, or the file that a link leads to, came with the game."""
    real = path.resolve()
    return any(real.is_relative_to(bundled(folder)) for folder in ("levels", "assets"))


def _read_folder(folder: Path, land: str | None, max_side: int) -> Reading:
    """Return a folder's levels as a pack. Raises BadInput if none of them can be read."""
    skipped: list[str] = []
    # Beside levels, a workbook or a picture is more often a class list or an export.
    files = level_files(folder, skipped) or level_files(folder, [], WORKBOOK_AND_PICTURE_SUFFIXES)
    found = _read_each(files, folder, skipped, land, max_side)
    notes = list(found.notes)
    pack = _with_title_and_intro(Pack(found.levels), folder, notes)
    return Reading(pack, tuple(notes), found.skipped)


def _read_each(
    paths: Sequence[Path], folder: Path, skipped: list[str], land: str | None, max_side: int
) -> Reading:
    """Return the levels of all these files as one pack, adding each bad file's error to `skipped`.

    Notes name each file by its path from `folder`. Raises BadInput if there are no levels, or too
    many.
    """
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
    """Return the files in a folder that end in one of `suffixes`, going `depth` folders down.

    They are in natural order, with 2 before 10. A folder that cannot be listed adds a message to
    `problems`.
    """
    files = []
    try:
        for path in sorted(folder.iterdir(), key=natural_order):
            if IGNORED_NAME.match(path.name):
                continue
            if path.is_dir():
                if depth:
                    files += level_files(path, problems, suffixes, depth=depth - 1)
            elif path.suffix.lower() in suffixes and (path.is_file() or not path.exists()):
                files.append(path)  # a broken link is listed, so that reading it reports it
    except OSError as error:
        problems.append(f"{folder}: it cannot be read: {error.strerror}")
    return files


def natural_order(path: PurePath) -> tuple[str, str]:
    """Return a key that sorts files by name, ignoring case, and with 2 before 10."""
    return numbers_padded(path.stem.casefold()), path.name


def _with_title_and_intro(pack: Pack, folder: Path, notes: list[str]) -> Pack:
    """Return the pack with the title and intro from the folder's about.txt.

    Without one, the title is the folder's name. Any trouble with the file is added to `notes`.
    """
    about = folder.resolve().name
    if (folder / ABOUT_FILE).is_file():
        remarks: list[str] = []
        try:
            data = read_limited_bytes(folder / ABOUT_FILE)
            check_size(len(data))
            about = decode(data, remarks).strip() or about
        except BadInput as error:
            remarks.append(str(error))
        notes += [f"{ABOUT_FILE}: {remark}" for remark in remarks]
    # Fonts refuse a NUL, and a folder's name may hold bytes that UTF-8 refuses.
    storable = about.replace("\0", "").encode(errors="replace").decode()
    title, _, intro = with_plain_line_ends(storable).partition("\n")
    return replace(pack, title=title.strip()[:MAX_NAME], intro=intro.strip()[:MAX_TEXT])
