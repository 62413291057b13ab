"""The simpler commands. Each returns its exit status, or raises BadInput."""

import json
import os
from argparse import Namespace
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from game.cli.console import note, report, result, say
from game.core.count import count_distinct, shape_counts
from game.core.errors import BadInput, quoted
from game.core.grid import MAX_SIDE, Grid
from game.core.jobs import finish
from game.core.level import Pack
from game.core.rules import Rules
from game.core.shapes import picture_of
from game.core.words import counted
from game.files.limits import MAX_SOLVE_SIDE
from game.files.paths import check_name
from game.files.reading import Reading
from game.files.sources import name_of, read_source
from game.puzzles.generating.generator import generate_pack
from game.puzzles.table import caption_of, editing_of, generated


def show(args: Namespace) -> int:
    """Run `islands play`, `edit` or `demo` in a window, and return the exit status.

    A bad source is reported before any window opens. `edit` may name a .json file that is yet to be
    made.
    """
    reading = new_file = None
    if args.command == "edit" and _is_new_json_file(args.source):
        new_file = Path(args.source)
    elif args.source is not None:
        reading = _read(args.source, args.land)

    from game.cli.window import open_window

    return open_window(args.command, reading, new_file)


def drop(files: list[str]) -> int:
    """Open the game with these files as if dropped on it, and return the exit status.

    This is `islands FILE`, which is what dragging a file onto the program runs.
    """
    from game.cli.window import open_window

    return open_window("title", None, dropped=[Path(each) for each in files])


def solve(args: Namespace) -> int:
    """Run `islands solve`: print the number of distinct shapes in each level, one to a line.

    With `--json`, each line is an object with the grid, its counts and its shapes. Switches such as
    `--rotations` override a level's own rules. Return 1 if part of the source was skipped as
    unreadable, and otherwise 0.
    """
    reading = _read(args.source, args.land, MAX_SOLVE_SIDE)
    switches = {name: getattr(args, name) for name in asdict(Rules())}
    given = {name: is_on for name, is_on in switches.items() if is_on is not None}
    for level in reading.levels:
        rules = replace(level.rules, **given)
        answer = _details(level.grid, rules) if args.json else count_distinct(level.grid, rules)
        result(json.dumps(answer))
    return int(bool(reading.skipped))


def check(args: Namespace) -> int:
    """Run `islands check`: test the claims of every level, and print what is found.

    Return 1 if any claim is wrong or any source cannot be read in full, and otherwise 0.
    """
    bad = [source for source in args.source if not _check_source(source, args.land)]
    return int(bool(bad))


def generate(args: Namespace) -> int:
    """Run `islands generate`: print a new level as JSON, or a pack with `--count`, and return 0.

    Without `--seed`, a random seed is used, and named on standard error.
    """
    from game.files.levels.writer import dumps

    if (seed := args.seed) is None:
        seed = int.from_bytes(os.urandom(3))
        note(f"Seed {seed}")
    make = partial(generated, args.kind)
    if args.count is None:
        text = dumps(finish(make(seed, args.difficulty)))
    else:
        pack = finish(generate_pack(seed, args.difficulty, args.count, make))
        caption = caption_of(pack.levels[0])
        text = dumps(replace(pack, title=f"{pack.title} ({caption})") if caption else pack)
    result(text.rstrip())
    return 0


def share(args: Namespace) -> int:
    """Run `islands share`: print the source's share code, and return 0.

    A Clouds level with a second filling gets a warning. Raises BadInput if any of the source's
    levels cannot be read.
    """
    from game.files.levels.share import encode

    reading = _read(args.source, args.land)
    if reading.skipped:
        raise BadInput(f"{name_of(args.source)}: no code was made, as levels would be missing")
    for level in reading.levels:
        # The other kinds' checks prove a par, which can take too long to wait for here.
        findings = finish(editing_of(level).check()) if level.task.hidden else []
        for finding in findings:
            if finding.is_error:
                note(f"{name_of(args.source)}: {quoted(level.name)}: {finding.message}")
    result(finish(encode(reading.content)))
    return 0


def _read(source: str, land: str | None, max_side: int = MAX_SIDE) -> Reading:
    """Return what a SOURCE argument holds, after printing the reader's notes about it."""
    reading = read_source(source, land=land, max_side=max_side)
    report(source, reading)
    return reading


def _is_new_json_file(source: str | None) -> bool:
    """Return whether a SOURCE names a .json file that is yet to be made.

    Raises BadInput if no file of that name could be made.
    """
    if source is None or not source.lower().endswith(".json"):
        return False
    if os.path.isfile(source):  # noqa: PTH113 - Path.is_file raises on some names
        return False
    check_name(Path(source))
    if os.path.lexists(source):
        return False
    if not os.path.isdir(folder := Path(source).parent):  # noqa: PTH112 - is_dir may raise
        raise BadInput(f"{source}: there is no folder {folder} to make it in")
    return True


def _details(grid: Grid, rules: Rules) -> dict[str, object]:
    """Return what `solve --json` prints for a grid: its counts, and a picture of each shape."""
    shapes = shape_counts(grid, rules)
    return {
        "grid": grid.rows,
        "islands": sum(count for _, count in shapes),
        "distinct": len(shapes),
        "shapes": [{"grid": picture_of(shape).rows, "count": count} for shape, count in shapes],
    }


def _check_source(source: str, land: str | None) -> bool:
    """Print what `check` finds in one source, and return whether it has no errors."""
    try:
        reading = _read(source, land)
    except BadInput as error:
        note(str(error))
        return False
    sound = not reading.skipped
    for number, level in enumerate(reading.levels, 1):
        place = name_of(source)
        if isinstance(reading.content, Pack):
            place += f": level {number}, {quoted(level.name)}"
        for finding in finish(editing_of(level).check()):
            if finding.is_error:
                note(f"{place}: {finding.message}")
                sound = False
            else:
                say(f"{place}: {finding.message}")
    if sound:
        say(f"{name_of(source)}: ok, {counted(len(reading.levels), 'level')}")
    return sound
