"""Reads the campaign from levels/, which holds a numbered folder for each chapter.

A chapter's folder holds its levels, numbered in playing order, and a `chapter.toml`.
"""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from game.core.errors import BadInput
from game.core.grid import Grid
from game.core.level import Chapter, Detail, Pack
from game.files.reader import natural_order, read_path
from game.files.reading import Reading
from game.files.resources import bundled

CHAPTER_FILE = "chapter.toml"
DAMAGED = "the built-in levels are missing or damaged"


class _ChapterFields(msgspec.Struct, forbid_unknown_fields=True):
    """What a `chapter.toml` may say."""

    title: str  # the chapter's id is made from it, and homework is kept under that id
    intro: str
    sea: str = ""  # the name of a sea in game/widgets/seas.py
    island: str = "1"  # the chapter's shape on the map, as rows with "/" between them
    reveal: str = "set"  # the most that its reveals show: "offsets", "waiting", "key" or "set"
    optional: bool = False  # whether the campaign can be finished without it
    program: bool = False  # whether its levels add up to a program of the player's own
    offered_after: dict[str, str] = {}  # as `Chapter` has it


def chapter_folders() -> list[Path]:
    """Return the folder of each built-in chapter, in playing order."""
    numbered = bundled("levels").glob("[0-9]*")
    return sorted((path for path in numbered if path.is_dir()), key=natural_order)


def read_campaign() -> tuple[list[Chapter], list[str]]:
    """Return the chapters in order, and a message for each level or chapter that is left out."""
    folders = chapter_folders()
    if not folders:
        return [], [f"{bundled('levels')}: {DAMAGED}"]
    chapters = []
    problems: list[str] = []
    for folder in folders:
        try:
            reading = read_chapter(folder)
        except BadInput as error:
            problems.append(str(error))
        else:
            assert isinstance(reading.content, Chapter)
            chapters.append(reading.content)
            problems += reading.skipped
    return chapters, problems


def read_chapter(folder: Path) -> Reading:
    """Read a chapter's folder, and return a reading whose content is that `Chapter`.

    A bad level is skipped. Raises BadInput if `chapter.toml` is bad, or no level can be read.
    """
    chapter = _read_chapter_file(folder / CHAPTER_FILE)
    reading = read_path(folder)
    return replace(reading, content=replace(chapter, levels=reading.levels))


def _read_chapter_file(path: Path) -> Chapter:
    """Return the chapter that a `chapter.toml` describes, without its levels. Raises BadInput."""
    try:
        fields = msgspec.convert(tomllib.loads(path.read_text("utf-8")), _ChapterFields)
        return Chapter(
            levels=(),
            title=fields.title,
            intro=fields.intro,
            id="chapter-" + "-".join(fields.title.lower().split()),
            detail=Detail[fields.reveal.upper()],
            is_optional=fields.optional,
            own_sea_name=fields.sea,
            island=Grid.parse(fields.island),
            ends_in_program=fields.program,
            offered_after=fields.offered_after,
        )
    except (OSError, ValueError, KeyError) as error:
        raise BadInput(f"{path}: {DAMAGED}: {error}") from None


def rebuild_pack(fingerprint_starts: Sequence[str], chapters: Sequence[Chapter]) -> Pack | None:
    """Return an untitled pack of the built-in levels whose fingerprints start with these texts.

    Return None unless there are at least two, and each fits exactly one level in `chapters`. A
    hand-in names its levels in this way, so a pack that was put together from built-in levels can
    be recognised without having the pack.
    """
    if len(fingerprint_starts) < 2:  # a few characters of one fingerprint may match by chance
        return None
    built_in = [level for chapter in chapters for level in chapter.levels]
    found = []
    for start in fingerprint_starts:
        matches = [level for level in built_in if level.fingerprint.startswith(start)]
        if len(matches) != 1:
            return None
        found += matches
    return Pack(tuple(found))
