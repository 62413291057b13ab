"""Carrying out an order. Each format's library is imported only when it is wanted."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps, portion, run_in_thread
from game.core.level import Level, Pack, stage_of
from game.export.order import PICTURES, SUFFIXES, ExportOrder, NewSet
from game.files.atomic import write_atomically
from game.files.levels.writer import file_bytes
from game.puzzles.generating.generator import generate_pack, seed_apart
from game.puzzles.staging import in_language, in_order, language_among

SLOW_TO_IMPORT = {".png": "PIL.Image", ".gif": "PIL.Image", ".pdf": "game.export.pdf.worksheet"}


def run_order(order: ExportOrder) -> Steps[None]:
    """Yields progress, and writes nothing until all is ready. Raises BadInput."""
    _check_destination(order)
    yield 0.0
    contents = yield from _contents(order)
    _check_destination(order)  # a file may have appeared meanwhile
    _write(order, contents)


def _contents(order: ExportOrder) -> Steps[list[bytes]]:
    if isinstance(wanted := order.content, NewSet):
        content: Level | Pack = yield from portion(_generated(wanted), 0, 0.1)
    else:
        content = wanted
    # Whoever has the seed can make the answer key, so no worksheet shows it.
    title, seed = seed_apart(content.title)
    if order.title is not None or order.suffix == ".pdf":
        content = replace(content, title=title if order.title is None else order.title)
    if module := SLOW_TO_IMPORT.get(order.suffix):
        yield from run_in_thread(partial(import_module, module))
    if order.suffix in PICTURES:
        from game.export import gif, png

        draw = png.picture if order.suffix == ".png" else gif.animation
        return [(yield from draw(_only_level(_as_pack(content, order.language)), order))]
    if order.suffix == ".pdf":
        from game.export.pdf.worksheet import SheetOptions, worksheets

        options = SheetOptions(order.paper, order.tracing, order.algorithm, seed)
        return list((yield from worksheets(_as_pack(content, order.language), options)))
    return [(yield from file_bytes(content))]


def _as_pack(content: Level | Pack, usual_language: str) -> Pack:
    """With each stop in the language that the classroom would show it in."""
    pack = content if isinstance(content, Pack) else Pack((content,))
    language = language_among(pack.levels, usual_language)
    levels = (in_language(each, stage_of(each).language or language) for each in pack.levels)
    return replace(pack, levels=tuple(levels))


def _generated(wanted: NewSet) -> Steps[Pack]:
    pack = yield from generate_pack(wanted.seed, wanted.difficulty, wanted.count)
    return replace(pack, levels=tuple(in_order(each, wanted.neighbours) for each in pack.levels))


def _only_level(pack: Pack) -> Level:
    if len(pack.levels) > 1:
        raise BadInput(f"A picture shows one level, and this pack has {len(pack.levels):,}.")
    return pack.levels[0]


def _check_destination(order: ExportOrder) -> None:
    """Refuse at once what could only fail at the end."""
    if order.suffix not in SUFFIXES:
        raise BadInput(f"{order.path}: the name must end in one of {', '.join(SUFFIXES)}")
    if not os.path.isdir(order.path.parent):  # noqa: PTH112 - Path.is_dir raises on some names
        raise BadInput(f"{order.path}: there is no folder {order.path.parent}")
    if not os.access(order.path.parent, os.W_OK):
        raise BadInput(f"{order.path}: the folder {order.path.parent} is read-only")
    for path in order.files_in_the_way():
        if os.path.exists(path) and not path.is_file():  # noqa: PTH110
            raise BadInput(f"{path}: it is a folder or a device, not a file")
        if not order.overwrite:
            raise BadInput(f"{path}: it already exists")
        if os.path.exists(path) and not os.access(path, os.W_OK):  # noqa: PTH110
            raise BadInput(f"{path}: it is read-only")


def _write(order: ExportOrder, contents: list[bytes]) -> None:
    """If the answer key cannot be written, its worksheet is put back: they belong together."""
    before: list[tuple[Path, bytes | None]] = []
    for path, data in zip(order.files, contents, strict=True):
        try:
            old = path.read_bytes() if len(contents) > 1 and path.exists() else None
            write_atomically(path, data)
        except OSError as error:
            for written, old in before:
                with suppress(OSError):
                    written.unlink() if old is None else write_atomically(written, old)
            raise BadInput(f"{path}: it cannot be written: {error.strerror}") from None
        before.append((path, old))
