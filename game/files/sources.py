"""Reads a command's SOURCE, which is `-`, a path, a built-in name, or the level's text itself."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from game.core.errors import BadInput, quoted, suggestion
from game.core.grid import MAX_SIDE
from game.files.campaign import chapter_folders, read_chapter
from game.files.decoding import plain_text
from game.files.limits import MAX_BYTES
from game.files.paths import exists
from game.files.reader import level_files, read_bytes, read_path, read_text
from game.files.reading import Reading
from game.files.resources import bundled

STANDARD_INPUT = "-"
LEADING_NUMBER = re.compile(r"^[0-9]+-")  # the "03-" of "03-four-corners"
FILE_NAME = re.compile(  # such as "week 3.json"
    r"""
    [^\n]* \.     # one line, up to a dot
    (?![xlw]+$)   # "x.xx" is a row of cells
    [a-z]{2,5}    # the suffix
    """,
    re.IGNORECASE | re.VERBOSE,
)
NEVER_IN_A_NAME = re.compile(  # such as the "[" of "[[1,0]]"
    r"""
      \n | \\n                  # a line break, real or spelt out
    | [\[{=]                    # a sign of JSON or of code
    | (?i: ISLE[0-9]+ \W \w{8}) # the start of a share code
    """,
    re.VERBOSE,
)


def read_source(source: str, *, land: str | None = None, max_side: int = MAX_SIDE) -> Reading:
    """Return the level or pack that a SOURCE argument gives. Raises BadInput.

    It may be "-" for standard input, a file or folder, a grid's own text, or the name of a built-in
    level or chapter, and is tried in that order. `land` is the symbol to take as land, or None to
    work that out. A grid with more than `max_side` rows or columns is refused.
    """
    name = name_of(source)
    if source == STANDARD_INPUT:
        return read_bytes(standard_input(), name, land=land, max_side=max_side)
    if exists(source):
        return _read_path_or_chapter(Path(source), land, max_side)
    if _is_grid_text(plain_text(source), land):
        return read_text(source, name, land=land, max_side=max_side)

    built_ins = _built_in_paths()
    slug = _slug(source)
    # A number says only where a level or a chapter stands today, so any number will do.
    if path := built_ins.get(slug) or built_ins.get(_without_number(slug)):
        return _read_path_or_chapter(path, land, max_side)
    if FILE_NAME.fullmatch(source):
        did_you_mean = suggestion(source, _paths_beside(source))
        raise BadInput(f"{source}: there is no such file{did_you_mean}")
    did_you_mean = suggestion(_without_number(slug), built_ins)
    raise BadInput(f"{quoted(source)}: there is no such file or built-in level{did_you_mean}")


def name_of(source: str) -> str:
    """Return what messages call a SOURCE: "Standard input", its path, or its text in quotes."""
    if source == STANDARD_INPUT:
        return "Standard input"
    return source if exists(source) else quoted(source)


def standard_input() -> bytes:
    """Return the bytes on standard input, up to one more than the limit. Raises BadInput."""
    if sys.stdin is None:
        raise BadInput("Standard input: it is closed")
    try:
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Standard input: it cannot be read: {error.strerror}") from None


def _read_path_or_chapter(path: Path, land: str | None = None, max_side: int = MAX_SIDE) -> Reading:
    """Read a file or a folder. A built-in chapter's folder gives the chapter that the map shows."""
    if os.path.realpath(path) in map(os.path.realpath, chapter_folders()):
        return read_chapter(path)
    return read_path(path, land=land, max_side=max_side)


def _is_grid_text(source: str, land: str | None) -> bool:
    """Return whether a SOURCE looks like a grid, JSON or a share code, and not like a name.

    `land` is the symbol for land, if the user gave one.
    """
    if FILE_NAME.fullmatch(source):
        return False
    if NEVER_IN_A_NAME.search(source):
        return True
    if land and land in source and len(set(source) - set(" /,")) <= 2:
        return True
    cells = re.sub(r"[\s/,;|]", "", source.lower())
    if cells and any(set(cells) <= set(symbols) for symbols in ("x.", "xo", "lw")):
        return True
    usual_cells = sum(cells.count(symbol) for symbol in "01#.")
    return usual_cells > len(cells) / 2


def _built_in_paths() -> dict[str, Path]:
    """Return the path of each built-in level and chapter, by each of its names as a slug.

    Each is named by its file or folder, without the number, and by its title. If two share a name,
    a level wins over a chapter, and then a file's name over a title. The ready-made lesson is
    called "lesson".
    """
    folders = chapter_folders()
    files = [path for folder in folders for path in level_files(folder, [])]
    by_name: dict[str, Path] = {}
    for paths in (files, folders):
        for path in paths:
            by_name.setdefault(_without_number(_slug(path.stem)), path)
        for path in paths:
            with suppress(BadInput):
                reading = read_chapter(path) if path in folders else read_path(path)
                by_name.setdefault(_slug(reading.content.title), path)
    by_name.pop("", None)  # from a level that has no title
    return by_name | {"lesson": bundled("assets", "lesson.json")}


def _slug(name: str) -> str:
    """Return a name as small words joined by hyphens: "Neptune’s Pair!" gives "neptunes-pair"."""
    without_apostrophes = re.sub("['’]", "", name.casefold())
    return "-".join(re.findall(r"\w+", without_apostrophes))


def _without_number(slug: str) -> str:
    """Return a slug without its leading number: "03-four-corners" gives "four-corners"."""
    return LEADING_NUMBER.sub("", slug)


def _paths_beside(path: str) -> list[str]:
    """Return the paths of everything in the same folder as `path`, or none if it is unreadable."""
    try:
        return [str(neighbour) for neighbour in Path(path).parent.iterdir()]
    except (OSError, ValueError):
        return []
