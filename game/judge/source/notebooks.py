"""Reading a Jupyter notebook as one Python file, and naming the cell that a line of it is in.

Cells are counted from the top of the notebook, with its cells of text among them.
"""

import re
from collections.abc import Sequence
from textwrap import dedent

import msgspec

from game.core.errors import BadInput, quoted
from game.files.decoding import with_plain_line_ends

CELL_HEADING = "# ---- Cell {} ----"
CELL_HEADING_LINE = re.compile(CELL_HEADING.format("([0-9]{1,9})"))
# A line that is meant for Jupyter, and is not Python.
JUPYTER_LINE = re.compile(
    r"""^ (?P<indent> [ \t]* )
    (?= %+ [a-z]            # %pip install numpy
      | (pip3? | conda) [ ]+ install \b  # for which Jupyter needs no %
      | ! [^=]              # !ls
      | \w+ [ ]* = [ ]* [%!] \w   # files = !ls
      | \?* [\w.]+ \?+ [ \t]* $   # len?
    )
    """,
    re.MULTILINE | re.VERBOSE,
)
# The first line of a cell that is in some other language, such as "%%bash".
NOT_A_PYTHON_CELL = re.compile(r"\s*%%(?!time|capture|writefile|file|prun)")
# Where a message of the judge's names a line. After a comma or a colon, it is another file's line.
LINE_MENTION = re.compile(r"(?<![,:] )\b(?P<word>[Ll]ine) (?P<number>[0-9]{1,9})\b")


class _Cell(msgspec.Struct):
    """The parts of a notebook's cell that matter here."""

    cell_type: str
    source: list[str] | str = ""


class _Kernel(msgspec.Struct):
    """What a notebook says about the program that runs it."""

    language: str = "python"


class _Metadata(msgspec.Struct):
    """What a notebook says about itself."""

    kernelspec: _Kernel = msgspec.field(default_factory=_Kernel)


class _Notebook(msgspec.Struct):
    """The parts of a notebook that matter here."""

    cells: list[_Cell]
    metadata: _Metadata = msgspec.field(default_factory=_Metadata)


def is_notebook(name: str) -> bool:
    """Return whether a file's name is that of a notebook."""
    return name.lower().endswith((".ipynb", ".ipynb.txt"))


def code_of_notebook(text: str) -> str:
    """Return a notebook's code, with a heading above each cell's. Raises BadInput."""
    try:
        notebook = msgspec.json.decode(text, type=_Notebook)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"it is not a whole Jupyter notebook ({error})") from None
    language = notebook.metadata.kernelspec.language
    if not language.lower().startswith("python"):
        raise BadInput(f"it is a notebook in {quoted(language)}, and only Python ones can be run")
    return "".join(
        f"{CELL_HEADING.format(number)}\n{_as_python(cell)}\n\n"
        for number, cell in enumerate(notebook.cells, 1)
        if cell.cell_type == "code"
    )


def _as_python(cell: _Cell) -> str:
    """Return a cell's code, with whatever is not Python made into comments on the same lines."""
    code = with_plain_line_ends("".join(cell.source)).rstrip()
    if NOT_A_PYTHON_CELL.match(code):
        return "\n".join(f"# {line}" for line in code.split("\n"))
    # An indented line may be the whole body of an `if`, which cannot be only a comment.
    code = JUPYTER_LINE.sub(lambda line: f"{line[0]}pass  # " if line["indent"] else "# ", code)
    return dedent(code)  # Jupyter allows a whole cell to be indented


def place_in_cell(lines: Sequence[str], line: int) -> tuple[int, int] | None:
    """Return the cell that a line of a notebook's code is in, and the line's number within it.

    `lines` are what `code_of_notebook` gave. Return None if no cell begins above the line.
    """
    for distance, text in enumerate(reversed(lines[:line])):
        if heading := CELL_HEADING_LINE.fullmatch(text):
            return int(heading[1]), max(1, distance)
    return None


def with_cells_named(message: str, lines: Sequence[str]) -> str:
    """Return a message about a notebook's code, with "line 40" put as "line 3 of cell 5"."""

    def in_its_cell(mention: re.Match[str]) -> str:
        """Return one mention of a line, as a line of its cell."""
        place = place_in_cell(lines, int(mention["number"]))
        return f"{mention['word']} {place[1]} of cell {place[0]}" if place else mention[0]

    return LINE_MENTION.sub(in_its_cell, message)
