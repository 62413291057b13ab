"""The built-in levels: a folder a chapter, a file a level."""

from dataclasses import replace
from pathlib import Path

from game.core.level import Pack
from game.storage.errors import BadInput
from game.storage.reader import read_path
from game.storage.resources import bundled


def chapter_folders() -> list[Path]:
    return sorted(path for path in bundled("levels").glob("[0-9]*") if path.is_dir())


def read_campaign() -> tuple[list[Pack], list[str]]:
    """The chapters in order, and a message for each level that had to be left out."""
    chapters, problems = [], []
    for folder in chapter_folders():
        try:
            reading = read_path(folder)
        except BadInput as error:
            problems.append(str(error))
            continue
        problems += reading.skipped
        if isinstance(reading.content, Pack):
            chapters.append(replace(reading.content, id=folder.name))
    if not chapters and not problems:
        problems.append(f"{bundled('levels')}: the built-in levels are missing")
    return chapters, problems
