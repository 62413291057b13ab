"""The SOURCE argument, which most commands take."""

import argparse

SOURCE_HELP = (
    "a level, a pack, a folder, any grid text, a share code, a built-in name such as lesson, or -"
)


def add_source(parser: argparse.ArgumentParser, how_many: str | None = None) -> None:
    """Add SOURCE and `--land` to a command. `how_many` is argparse's `nargs`, such as "+"."""
    parser.add_argument("source", metavar="SOURCE", nargs=how_many, help=SOURCE_HELP)
    parser.add_argument("--land", metavar="CHAR", type=_parse_symbol, help="the symbol for land")


def _parse_symbol(text: str) -> str:
    """Return the one symbol that `--land` names, or refuse the argument."""
    from game.files.decoding import plain_text

    # An emoji often has an unseen selector after it.
    text = plain_text(text) if len(text) > 1 else text
    if len(text) != 1 or text.isspace():
        raise argparse.ArgumentTypeError("give one visible character")
    return text
