"""The commands' names and options."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from game import __version__
from game.cli import commands
from game.cli.console import flush, note
from game.cli.source import add_source
from game.core.level import MAX_PACK
from game.files.paths import exists, expand_wildcards
from game.puzzles.table import GENERATED

BAD_USAGE = 2
SHEET_HELP = "write a row for each student, in a .xlsx or .csv file"
FORCE_HELP = "let -o replace a file that is not this command's earlier sheet"
SWITCHES = {
    "rotations": "quarter turns match",
    "reflections": "mirror images and half turns match",
    "diagonals": "corners join land",
}


class _Parser(argparse.ArgumentParser):
    """An argument parser whose error messages are safe to print on a terminal."""

    def error(self, message: str) -> NoReturn:
        """Print the usage and the message on standard error, and exit with `BAD_USAGE`."""
        note(f"{self.format_usage()}{self.prog}: {message}")  # it may quote an argument
        raise SystemExit(BAD_USAGE)


def run(argv: list[str]) -> int:
    """Parse the arguments, run the command that they name, and return its exit status.

    Arguments that name no command, but only files that exist, are opened as if dropped on the game.
    """
    try:
        parser, names = _parser(exporting="export" in argv[:1])
        if argv[0] not in names and not argv[0].startswith("-") and all(map(exists, argv)):
            return commands.drop(argv)
        args = parser.parse_args(argv)
        _fill_wildcards(args)
        status: int = args.run(args)
    except SystemExit as stop:  # how argparse ends after --help, --version or bad usage
        flush()
        return int(stop.code or 0)
    return status


def _fill_wildcards(args: argparse.Namespace) -> None:
    """Expand the wildcards in each list of files, unless one is given as the symbol for land."""
    for name in ("source", "paths"):
        given = getattr(args, name, None)
        if isinstance(given, list) and getattr(args, "land", None) not in ("*", "?"):
            setattr(args, name, expand_wildcards(given))


def _parser(*, exporting: bool) -> tuple[argparse.ArgumentParser, list[str]]:
    """Return the argument parser and the names of its commands.

    The options of `export` are added only when `exporting`, because they are slow to import.
    """
    parser = _Parser(
        prog="islands",
        description="A puzzle game that teaches flood fill and shape hashing. "
        "With no command, opens the game, and any files that are named.",
    )
    parser.add_argument("--version", action="version", version=f"islands {__version__}")
    choices = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(
        name: str, summary: str, action: Callable[[argparse.Namespace], int]
    ) -> argparse.ArgumentParser:
        """Add a command that runs `action`, and return its parser."""
        subparser = choices.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(run=action, command=name)
        return subparser

    add_source(command("play", "play a level or a pack", commands.show))
    add_source(command("edit", "open the editor", commands.show), "?")
    add_source(command("demo", "open the classroom", commands.show), "?")
    _add_solve(command("solve", "print the number of distinct shapes", commands.solve))
    add_source(command("check", "validate levels, traps and pars", commands.check), "+")
    _add_generate(command("generate", "print a new level or pack", commands.generate))
    add_source(command("share", "print a share code", commands.share))
    _add_test(command("test", "run a solution, and look for a board that breaks it", _run_test))
    _add_results(command("results", "read a class's hand-ins, and write a sheet", _run_results))
    summary = "write a picture, an animation, a worksheet, a teacher's notes or JSON"
    if exporting:
        from game.cli import export

        export.add_arguments(command("export", summary, export.run))
    else:
        choices.add_parser("export", help=summary)
    return parser, list(choices.choices)


def _add_solve(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `islands solve`."""
    add_source(parser)
    for switch, meaning in SWITCHES.items():
        parser.add_argument(f"--{switch}", action=argparse.BooleanOptionalAction, help=meaning)
    parser.add_argument("--json", action="store_true", help="print the grid and its shapes too")


def _add_generate(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `islands generate`."""
    parser.add_argument("--kind", choices=GENERATED, default="guess", help="default: guess")
    parser.add_argument("--seed", metavar="N", type=int, help="default: a new one, which is named")
    parser.add_argument("--difficulty", type=int, choices=range(1, 6), default=3, help="default: 3")
    parser.add_argument(
        "--count", metavar="K", type=_parse_pack_size, help="print a pack of K levels"
    )


def _add_test(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `islands test`."""
    parser.epilog = (
        "Solutions run in a sandbox where this system has one. Where it has none, a folder or a "
        "zip needs --trust. A --run command is never in the sandbox."
    )
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="*", help="a solution's file, or a class's folder or zip")
    add("--run", metavar="COMMAND", dest="command_line", help="test any program, in place of PATH")
    add("--starter", metavar="FILE", type=Path, help="write an empty solution, and test nothing")
    add(
        "--problem",
        metavar="NAME",
        default="distinct",
        help="distinct (the default), count or largest; or LeetCode's 694, 200, 695 or 711",
    )
    add("--entry", metavar="NAME", default="", help="the function to call")
    for switch, meaning in SWITCHES.items():
        add(f"--{switch}", action=argparse.BooleanOptionalAction, help=meaning)
    add(
        "--time-limit",
        metavar="SECONDS",
        type=_parse_time_limit,
        help="for a small board; default: 3",
    )
    search = parser.add_mutually_exclusive_group().add_argument
    search("--show-edit", action="store_true", help="show how to mend the line that is named")
    search("--no-search", action="store_true", help="do not look for the line to change")
    add("--json", action="store_true", help="print one object a line")
    add("-o", "--output", metavar="FILE", type=_parse_sheet_path, help=SHEET_HELP)
    add("--force", action="store_true", help=FORCE_HELP)
    add("--feedback", metavar="FOLDER", type=Path, help="write a PDF page for each student")
    add("--trust", action="store_true", help="run solutions with no sandbox")
    parser.set_defaults(refuse=parser.error)


def _run_test(args: argparse.Namespace) -> int:
    """Run `islands test` and return its exit status, or refuse it unless given one thing to do."""
    if sum((bool(args.paths), args.command_line is not None, bool(args.starter))) != 1:
        args.refuse("give one of PATH, --run and --starter")
    from game.cli import judge

    return judge.run(args)


def _add_results(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `islands results`."""
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", help="a file or a folder with hand-ins in it, or -")
    add("--pack", metavar="SOURCE", help="the pack that was set; default: the commonest")
    add("--older", action="store_true", help="report on an older copy of that pack")
    add("-o", "--output", metavar="FILE", type=_parse_sheet_path, help=SHEET_HELP)
    add("--force", action="store_true", help=FORCE_HELP)


def _run_results(args: argparse.Namespace) -> int:
    """Run `islands results`, and return its exit status."""
    from game.cli import results

    return results.run(args)


def _parse_time_limit(text: str) -> float:
    """Return the time limit that an argument gives, or refuse it."""
    if not re.fullmatch(r"[0-9]{0,2}(\.[0-9]+)?", text) or not float(text or 0):
        raise argparse.ArgumentTypeError("give a number of seconds above 0 and below 100")
    return float(text)


def _parse_sheet_path(text: str) -> Path:
    """Return the path of the sheet that an argument names, or refuse it if it ends otherwise."""
    if Path(text).suffix.lower() not in (".xlsx", ".csv"):
        raise argparse.ArgumentTypeError("the name must end in .xlsx or .csv")
    return Path(text)


def _parse_pack_size(text: str) -> int:
    """Return the number of levels that an argument asks for, or refuse it."""
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_PACK):
        raise argparse.ArgumentTypeError(f"a pack holds from 1 to {MAX_PACK:,} levels")
    return int(text)
