"""The commands' names and options."""

import argparse
from collections.abc import Callable
from typing import NoReturn

from game import __version__
from game.cli import commands
from game.cli.console import flush, note
from game.cli.source import add_source
from game.core.level import MAX_PACK
from game.kinds.table import GENERATED

BAD_USAGE = 2
SWITCHES = {
    "rotations": "quarter turns match",
    "reflections": "mirror images and half turns match",
    "diagonals": "corners join land",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        note(f"{self.format_usage()}{self.prog}: {message}")  # it may quote an argument
        raise SystemExit(BAD_USAGE)


def run(argv: list[str]) -> int:
    try:
        args = _parser(exporting="export" in argv[:1]).parse_args(argv)
    except SystemExit as stop:  # how argparse ends after --help, --version or bad usage
        flush()
        return int(stop.code or 0)
    status: int = args.run(args)
    return status


def _parser(*, exporting: bool) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="islands",
        description="A puzzle game that teaches flood fill and shape hashing. "
        "With no command, opens the game.",
    )
    parser.add_argument("--version", action="version", version=f"islands {__version__}")
    choices = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(
        name: str, summary: str, action: Callable[[argparse.Namespace], int]
    ) -> argparse.ArgumentParser:
        own = choices.add_parser(name, help=summary, description=summary)
        own.set_defaults(run=action, command=name)
        return own

    add_source(command("play", "play a level or a pack", commands.show))
    add_source(command("edit", "open the editor", commands.show), "?")
    add_source(command("demo", "open the classroom", commands.show), "?")
    _add_solve(command("solve", "print the number of distinct shapes", commands.solve))
    add_source(command("check", "validate levels, traps and pars", commands.check), "+")
    _add_generate(command("generate", "print a new level or pack", commands.generate))
    add_source(command("share", "print a share code", commands.share))
    summary = "write a picture, an animation, a worksheet or JSON"
    if exporting:
        from game.cli import export

        export.add_arguments(command("export", summary, export.run))
    else:
        choices.add_parser("export", help=summary)
    return parser


def _add_solve(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    for switch, meaning in SWITCHES.items():
        parser.add_argument(f"--{switch}", action=argparse.BooleanOptionalAction, help=meaning)
    parser.add_argument("--json", action="store_true", help="print the grid and its shapes too")


def _add_generate(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--kind", choices=GENERATED, default="guess", help="default: guess")
    parser.add_argument("--seed", metavar="N", type=int, help="default: a new one, which is named")
    parser.add_argument("--difficulty", type=int, choices=range(1, 6), default=3, help="default: 3")
    parser.add_argument("--count", metavar="K", type=_pack_size, help="print a pack of K levels")


def _pack_size(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_PACK):
        raise argparse.ArgumentTypeError(f"a pack holds from 1 to {MAX_PACK:,} levels")
    return int(text)
