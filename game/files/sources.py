"""What a command's SOURCE can be: `-`, a path, a built-in level's name, or the text itself."""

import re
import sys
from contextlib import suppress
from pathlib import Path

from game.core.errors import BadInput, quoted, suggestion
from game.core.grid import MAX_SIDE
from game.files.campaign import read_campaign, topic_folders
from game.files.decoding import plain
from game.files.limits import MAX_BYTES
from game.files.paths import exists
from game.files.reader import level_files, read_bytes, read_path, read_text
from game.files.reading import Reading

STANDARD_INPUT = "-"
FILE_NAME = re.compile(r"[^\n]*\.(?![xlw]+$)[a-z]{2,5}", re.I)
NOT_A_NAME = re.compile(r"[\n[{=]|\\n|(?i:ISLE[0-9]+\W\w{8})")


def read_source(source: str, *, land: str | None = None, max_side: int = MAX_SIDE) -> Reading:
    """A file wins over a built-in level of the same name. Raises BadInput."""
    name = name_of(source)
    if source == STANDARD_INPUT:
        return read_bytes(standard_input(), name, land=land, max_side=max_side)
    if exists(source):
        return read_path(Path(source), land=land, max_side=max_side)
    if _is_grid_text(plain(source), land):
        return read_text(source, name, land=land, max_side=max_side)
    built_ins = _built_ins()
    if path := built_ins.get(_slug(source)):
        return read_path(path, land=land, max_side=max_side)
    chapters = {_slug(chapter.title): chapter for chapter in read_campaign()[0]}
    if chapter := chapters.get(_slug(source)):
        return Reading(chapter)
    if FILE_NAME.fullmatch(source):
        raise BadInput(f"{source}: there is no such file{suggestion(source, _beside(source))}")
    slip = suggestion(_slug(source), [*built_ins, *chapters])
    raise BadInput(f"{quoted(source)}: there is no such file or built-in level{slip}")


def name_of(source: str) -> str:
    """What messages call a source."""
    if source == STANDARD_INPUT:
        return "Standard input"
    return source if exists(source) else quoted(source)


def standard_input() -> bytes:
    if sys.stdin is None:
        raise BadInput("Standard input: it is closed")
    try:
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Standard input: it cannot be read: {error.strerror}") from None


def _is_grid_text(source: str, land: str | None) -> bool:
    if FILE_NAME.fullmatch(source):
        return False
    if NOT_A_NAME.search(source) or (land and land in source and len(set(source) - {*" /,"}) < 3):
        return True
    letters = re.sub(r"[\s/,;|]", "", source.lower())
    if letters and any(not letters.strip(pair) for pair in ("x.", "xo", "lw")):
        return True
    return sum(map(letters.count, "01#.")) * 2 > len(letters)


def _slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", name.casefold())))


def _built_ins() -> dict[str, Path]:
    """Levels by file name, with or without its number, and by title; then folders likewise."""
    folders = topic_folders()
    names: dict[str, Path] = {}
    for paths in ([path for each in folders for path in level_files(each, [])], folders):
        for path in paths:
            names.setdefault(_slug(path.stem), path)
            names.setdefault(_slug(path.stem.partition("-")[2]), path)
        for path in paths:
            with suppress(BadInput):
                names.setdefault(_slug(read_path(path).content.title), path)
    names.pop("", None)
    return names


def _beside(source: str) -> list[str]:
    try:
        return [str(path) for path in Path(source).parent.iterdir()]
    except (OSError, ValueError):
        return []
