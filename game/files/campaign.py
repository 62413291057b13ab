"""The built-in levels: folders of them by topic, and the campaign's route through those."""

import tomllib
from dataclasses import replace
from pathlib import Path

import msgspec

from game.core.errors import BadInput, quoted, suggestion
from game.core.grid import Grid
from game.core.level import Chapter, Detail, Level
from game.files.reader import level_files, read_path
from game.files.resources import bundled


class _ChapterFields(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    intro: str
    levels: list[str]
    reveal: str = "set"
    optional: bool = False
    waters: str = ""
    island: str = "1"


def topic_folders() -> list[Path]:
    return sorted(path for path in bundled("levels").glob("[0-9]*") if path.is_dir())


def read_campaign() -> tuple[list[Chapter], list[str]]:
    """The chapters in order, and a message for each level that had to be left out."""
    route, chapters, problems = bundled("levels", "campaign.toml"), [], list[str]()
    try:
        listed = msgspec.convert(
            tomllib.loads(route.read_text("utf-8"))["chapter"], list[_ChapterFields]
        )
        empty = list(map(_without_levels, listed))
    except (OSError, ValueError, KeyError) as error:
        return [], [f"{route}: the built-in levels are missing or damaged: {error}"]
    paths = (path for folder in topic_folders() for path in level_files(folder, problems))
    files = {path.stem.partition("-")[2]: path for path in paths}
    for fields, chapter in zip(listed, empty, strict=True):
        levels = []
        for name in fields.levels:
            try:
                levels.append(_level_named(name, files))
            except BadInput as error:
                problems.append(str(error))
        if levels:
            chapters.append(replace(chapter, levels=tuple(levels)))
    return chapters, problems


def _without_levels(fields: _ChapterFields) -> Chapter:
    return Chapter(
        (),
        fields.title,
        intro=fields.intro,
        id="chapter-" + "-".join(fields.title.lower().split()),
        detail=Detail[fields.reveal.upper()],
        is_optional=fields.optional,
        own_sea_name=fields.waters,
        island=Grid.parse(fields.island),
    )


def _level_named(name: str, files: dict[str, Path]) -> Level:
    if name not in files:
        raise BadInput(f"The campaign's level {quoted(name)} is missing{suggestion(name, files)}")
    return read_path(files[name]).levels[0]
