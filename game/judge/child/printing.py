"""Making a solution's printing cheap. Nobody reads it, and it would pass for a slow search."""

import builtins
import io
import pprint
import sys
from typing import Any

BUFFER = 512  # bytes; small, so that the judge can tell that printing is going on


def make_printing_cheap() -> None:
    """Have `print` and `pprint` write one short word to the console, whatever they are given.

    The word still counts towards the limit on output. Printing to a file or a string is unchanged.
    """
    raw = io.BufferedWriter(io.FileIO(1, "w", closefd=False), BUFFER)
    sys.stdout = console = io.TextIOWrapper(raw, "utf-8", "replace", write_through=True)
    consoles = (console, sys.stderr)
    real_print, real_pprint = builtins.print, pprint.PrettyPrinter.pprint

    def cheap_print(*values: object, file: Any = None, **options: Any) -> None:
        if (sys.stdout if file is None else file) in consoles:
            console.write("printed\n")
        else:
            real_print(*values, file=file, **options)

    def cheap_pprint(printer: Any, object: object) -> None:
        if printer._stream in consoles:
            cheap_print(file=console)
        else:
            real_pprint(printer, object)

    vars(builtins)["print"] = cheap_print
    pprint.PrettyPrinter.pprint = cheap_pprint  # type: ignore[assignment]
