"""`islands export`, which writes pictures, worksheets, notes and JSON with no window."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from game.cli.console import note, report, say, status
from game.cli.source import add_source
from game.cli.window import load_pygame
from game.core.errors import BadInput
from game.core.jobs import Job
from game.core.level import MAX_NAME, MAX_PACK, Level, Pack
from game.export.order import PICTURE_SUFFIXES, SUFFIXES, ExportOrder
from game.export.run import run_order
from game.files.reading import Reading
from game.files.sources import read_source

# The formats to which each option makes a difference.
FORMATS_OF = {
    "solved": (".png",),
    "theme": PICTURE_SUFFIXES,
    "algorithm": (".gif", ".pdf"),
    "paper": (".pdf",),
    "tracing": (".pdf",),
    "notes": (".pdf",),
}
# Why each of these options cannot be given with --notes.
NOT_WITH_NOTES = {
    "solved": "the notes always give the answers",
    "theme": "the notes are always light, for printing",
    "algorithm": "each stop is pictured with its own search",
    "tracing": "tracing questions go on a worksheet",
}


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `islands export`."""
    parser.set_defaults(refuse=parser.error)
    add_source(parser, "+")
    add = parser.add_argument
    add(
        "-o",
        "--output",
        metavar="FILE",
        type=_parse_output_path,
        required=True,
        help=", ".join(SUFFIXES),
    )
    add("--force", action="store_true", help="replace files that exist")
    add("--level", metavar="N", type=int, help="only this level of a pack, counted from 1")
    add("--title", metavar="TEXT", type=_parse_title, help="in place of the level's or pack's own")
    add("--solved", action="store_true", help="PNG: show the solution")
    add("--theme", choices=("dark", "light"), help="PNG and GIF; default: dark")
    add(
        "--algorithm",
        choices=("dfs", "bfs"),
        help="GIF and tracing questions; default: a stop's own, or dfs",
    )
    add("--paper", choices=("a4", "letter"), type=str.lower, help="PDF; default: a4")
    add("--tracing", action="store_true", help="PDF: add tracing questions")
    add(
        "--notes",
        action="store_true",
        help="PDF: the teacher's notes; the SOURCE lesson is the ready-made lesson",
    )


def run(args: Namespace) -> int:
    """Run `islands export`: write the files, print their names, and return 0.

    Raises BadInput if a file exists and `--force` is not given, or if one picture is asked of
    several levels.
    """
    if args.notes:
        _check_options_for_notes(args)
    options = {name: value for name in FORMATS_OF if (value := getattr(args, name))}
    order = ExportOrder(_content(args), args.output, args.force, title=args.title, **options)
    for name in options:
        if order.suffix not in FORMATS_OF[name]:
            note(f"--{name} makes no difference to a {order.suffix} file")
    taken = [path for path in order.files_in_the_way() if not os.path.isdir(path)]  # noqa: PTH112
    if taken and not args.force:
        raise BadInput(
            "\n".join(f"{path}: it already exists; --force replaces it" for path in taken)
        )
    if order.suffix in PICTURE_SUFFIXES:
        pack = order.content
        if isinstance(pack, Pack) and len(pack.levels) > 1:
            raise BadInput(
                f"{order.path}: a picture shows one level; "
                f"choose one of the {len(pack.levels):,} with --level N"
            )
    if order.suffix in PICTURE_SUFFIXES or order.notes:
        load_pygame()
    _run_with_progress(Job(run_order(order)))
    for path in order.files:
        say(str(path))
    return 0


def _check_options_for_notes(args: Namespace) -> None:
    """End with a usage error unless the file's name and the other options suit `--notes`."""
    if args.output.suffix.lower() != ".pdf":
        args.refuse("--notes makes a PDF, so the name must end in .pdf")
    for name, reason in NOT_WITH_NOTES.items():
        if getattr(args, name):
            args.refuse(f"--{name} cannot be used with --notes: {reason}")


def _parse_output_path(text: str) -> Path:
    """Return the output path that an argument names, or refuse it for its ending."""
    if Path(text).suffix.lower() not in SUFFIXES:
        raise ArgumentTypeError(f"the name must end in one of {', '.join(SUFFIXES)}")
    return Path(text)


def _parse_title(text: str) -> str:
    """Return the title that an argument gives, or refuse it as too long."""
    if len(text) > MAX_NAME:
        raise ArgumentTypeError(f"a title has at most {MAX_NAME} characters")
    return text


def _content(args: Namespace) -> Level | Pack:
    """Return what to export: the one source, the level that `--level` names, or a pack of all."""
    readings = _read_all(args.source, args.land)
    levels = tuple(level for reading in readings for level in reading.levels)
    content = readings[0].content
    if args.level is not None:
        if not 1 <= args.level <= len(levels):
            raise BadInput(f"--level {args.level}: the levels run from 1 to {len(levels):,}")
        content = levels[args.level - 1]
    elif len(levels) > MAX_PACK:
        raise BadInput(f"The sources hold {len(levels):,} levels; the limit is {MAX_PACK:,}.")
    elif len(readings) > 1:
        # A pack needs a name on its receiver's map, and a worksheet has a heading of its own.
        is_pack = args.output.suffix.lower() == ".json"
        content = Pack(levels, args.output.stem[:MAX_NAME] if is_pack else "")
    return content


def _read_all(sources: list[str], land: str | None) -> list[Reading]:
    """Return what each source holds. Every bad one is reported, and then BadInput is raised."""
    readings = []
    for source in sources:
        try:
            readings.append(read_source(source, land=land))
            report(source, readings[-1])
        except BadInput as error:
            note(str(error))
    if len(readings) < len(sources) or any(reading.skipped for reading in readings):
        raise BadInput("Nothing was exported.")
    return readings


def _run_with_progress(job: Job[None]) -> None:
    """Run a job to its end, showing a percentage if standard error is a terminal."""
    shown = ""
    try:
        while not job.advance():
            line = f"{job.share:4.0%}"
            if line != shown:
                shown = line
                status(shown)
    finally:
        status(" " * len(shown))
