"""Carrying out an export order. Each format's library is imported only when it is wanted."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps, run_in_thread, scale_progress
from game.core.level import Level, Pack, stage_of
from game.export.order import PICTURE_SUFFIXES, SUFFIXES, ExportOrder, NewSet
from game.files.atomic import write_atomically
from game.files.levels.writer import file_bytes
from game.puzzles.generating.generator import generate_pack, split_off_seed
from game.puzzles.staging import first_named_language, in_language, with_neighbour_order

# The module that each format imports in a thread, so that the window does not freeze meanwhile.
SLOW_TO_IMPORT = {".png": "PIL.Image", ".gif": "PIL.Image", ".pdf": "game.export.pdf.worksheet"}


def run_order(order: ExportOrder) -> Steps[None]:
    """Make and write an order's files. Nothing is written until all of them are ready.

    Raises BadInput if they cannot be made or written.
    """
    _check_destination(order)
    yield 0.0
    contents = yield from _file_contents(order)
    _check_destination(order)  # a file may have appeared meanwhile
    _write(order, contents)


def _file_contents(order: ExportOrder) -> Steps[list[bytes]]:
    """Return the bytes for each of an order's files, in the order of `ExportOrder.files`."""
    content = order.content
    if isinstance(content, NewSet):
        content = yield from scale_progress(_generated_pack(content), 0, 0.1)
    # Whoever has the seed can make the answer key, so no worksheet shows it.
    seedless_title, seed = split_off_seed(content.title)
    if order.title is not None:
        content = replace(content, title=order.title)
    elif order.suffix == ".pdf":
        content = replace(content, title=seedless_title)
    if module := SLOW_TO_IMPORT.get(order.suffix):
        yield from run_in_thread(partial(import_module, module))
    if order.suffix in PICTURE_SUFFIXES:
        from game.export import gif, png

        level = _only_level(_pack_in_language(content, order.language))
        make = png.picture if order.suffix == ".png" else gif.animation
        return [(yield from make(level, order))]
    if order.suffix == ".pdf" and order.notes:
        from game.export.pdf.notes import teachers_notes

        lesson = _pack_in_language(content, order.language)
        return [(yield from teachers_notes(lesson, order.paper))]
    if order.suffix == ".pdf":
        from game.export.pdf.worksheet import SheetOptions, worksheets

        pack = _pack_in_language(content, order.language)
        options = SheetOptions(order.paper, order.tracing, order.algorithm, seed)
        sheet, answer_key = yield from worksheets(pack, options)
        return [sheet, answer_key]
    return [(yield from file_bytes(content))]


def _pack_in_language(content: Level | Pack, usual_language: str) -> Pack:
    """Return a level or a pack as a pack, in which every stop names a programming language.

    As in the classroom, that is its own, or else the first that any stop names, or else the usual.
    """
    pack = content if isinstance(content, Pack) else Pack((content,))
    language = first_named_language(pack.levels, usual_language)
    levels = (in_language(level, stage_of(level).language or language) for level in pack.levels)
    return replace(pack, levels=tuple(levels))


def _generated_pack(new_set: NewSet) -> Steps[Pack]:
    """Return the pack that a `NewSet` describes."""
    pack = yield from generate_pack(new_set.seed, new_set.difficulty, new_set.count)
    levels = (with_neighbour_order(level, new_set.neighbours) for level in pack.levels)
    return replace(pack, levels=tuple(levels))


def _only_level(pack: Pack) -> Level:
    """Return a pack's one level. Raises BadInput if it has more."""
    if len(pack.levels) > 1:
        raise BadInput(f"A picture shows one level, and this pack has {len(pack.levels):,}.")
    return pack.levels[0]


def _check_destination(order: ExportOrder) -> None:
    """Raise BadInput if an order's files plainly cannot be written, or may not be replaced."""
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
    """Write an order's files, or raise BadInput.

    If an answer key cannot be written, the worksheet's file is put back as it was, so that a
    worksheet never lies beside the wrong key.
    """
    written: list[tuple[Path, bytes | None]] = []  # each file, and what it held before
    for path, data in zip(order.files, contents, strict=True):
        try:
            old_data = path.read_bytes() if len(contents) > 1 and path.exists() else None
            write_atomically(path, data)
        except OSError as error:
            for earlier_path, earlier_data in written:
                _put_back(earlier_path, earlier_data)
            raise BadInput(f"{path}: it cannot be written: {error.strerror}") from None
        written.append((path, old_data))


def _put_back(path: Path, old_data: bytes | None) -> None:
    """Try to give a file its old contents again. None means that there was no file: delete it."""
    with suppress(OSError):
        if old_data is None:
            path.unlink()
        else:
            write_atomically(path, old_data)
