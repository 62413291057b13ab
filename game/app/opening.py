"""Which screen each command opens on."""

from pathlib import Path

from game.core.level import Level, Pack
from game.files.reading import FileVersion, Reading
from game.puzzles.context import LevelContext
from game.screens.requests import Edit, EditPack, OpenMap, Play, Teach
from game.screens.services import Services
from game.widgets.controls import Request


def first_request(
    command: str, reading: Reading | None, new_file: Path | None, services: Services
) -> Request | None:
    content, file = (
        (reading.content, reading.json_file)
        if reading
        else (None, FileVersion(new_file) if new_file else None)
    )
    for message in (*reading.skipped, *reading.notes) if reading else ():
        services.tell(message)
    if command == "edit":
        return EditPack(content, file) if isinstance(content, Pack) else Edit(content, file)
    if command == "demo":
        return Teach(content, file)
    return _play(content, services) if content else None


def _play(content: Level | Pack, services: Services) -> Request:
    """Something built in opens in its place in the campaign."""
    first = content if isinstance(content, Level) else content.levels[0]
    for context in services.campaign_levels():
        is_chapter = isinstance(content, Pack) and content.levels == context.pack.levels
        if context.level == first and (is_chapter or content is first):
            return OpenMap(context.pack, context)
    if isinstance(content, Pack):
        return OpenMap(content, LevelContext(content))
    return Play(LevelContext.alone(content))
