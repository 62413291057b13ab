"""Code that gives a grid without nested brackets is rewritten with them, for `arrays` to read."""

import re
from itertools import groupby

from game.storage.errors import BadInput, quoted
from game.storage.grids.cells import Context
from game.storage.limits import check_sides

WORKED_OUT = "the grid is worked out by code: run it, and give what it prints"
MOST_REWRITES = 1000  # of each kind; a text with more is no one grid
ADDS = r"\.(?:append|push|push_back|emplace_back|[aA]dd)\("

_FLAT = r"(?P<cells>[^][(){}]*+)"
_HEIGHT, _WIDTH = (rf" *+(?P<{side}>-1|[0-9]{{0,4}}+) *+" for side in ("height", "width"))
DECLARED = re.compile(rf"\[{_HEIGHT}\]\[{_WIDTH}\]\s*+=?\s*+\{{{_FLAT}\}}")
RESHAPED = re.compile(
    rf"\[{_FLAT}\][^][(){{}}]{{0,40}}\)\.reshape\([(\[]?{_HEIGHT},{_WIDTH}[)\]]?\)"
)
MATRIX = re.compile(rf"\[{_FLAT}\]")
JOINED_STRINGS = re.compile(r'"[^"\n]*+"(?:\s*+\+?\s*+"[^"\n]*+")*+')
ROW_LEAD = re.compile(rf"[ \t]*+(?:- ++|\w++{ADDS})")
BRACKETED_ROW = re.compile(r"""[\w .<>]{0,30}[\[{("']++ *+(?:[01#.]|true|false|[xlw]\b)""", re.I)
STRAY_ROW = re.compile(r"""[\[{(](?:[01], ?){2,}+[01][]})]|[01#.]{2}(?:\\n|["'])|"[01#.]{2}""")
ONE_CELL = re.compile(r"[01](?:\.0*+)?|true|false|'.'|\".\"", re.I)


def with_nested_brackets(code: str, context: Context) -> str:
    if "\\n" in code:
        code = JOINED_STRINGS.sub(lambda each: _joined_strings(each, context), code, MOST_REWRITES)
    code = DECLARED.sub(lambda flat: _cut_up(flat, context, " = {}"), code, MOST_REWRITES)
    if ".reshape" in code:
        code = RESHAPED.sub(lambda flat: _cut_up(flat, context, "{})"), code, MOST_REWRITES)
    is_alone = code.count("[") == 1 and "," not in code  # or a line break may only wrap a row
    code = MATRIX.sub(lambda matrix: _matrix(matrix, context, is_alone), code, MOST_REWRITES)
    return _gathered_rows(code) if code.count("\n") < 10 * context.max_side else code


def _nested(rows: list[str]) -> str:
    return f"[{','.join(f'[{row}]' for row in rows)}]"


def _are_cells(text: str) -> bool:
    """Whether a list begins with several items, most of them cells."""
    items = re.findall(r"[^\s,;]+", text[:200])
    return 1 < len(items) < 2 * sum(bool(ONE_CELL.fullmatch(item)) for item in items)


def _check_no_row_is_left(*beside: str) -> None:
    for text in beside:
        if STRAY_ROW.search(text):
            raise BadInput(
                f"{quoted(text.strip())} looks like a row, but is not joined to the rest"
            )


def _joined_strings(strings: re.Match[str], context: Context) -> str:
    """Java's "110\\n" + "011\\n", which C and Python write without the plus."""
    pieces = strings[0].split('"')[1::2]
    rows = "".join(pieces).removesuffix("\\n").split("\\n")
    sample = "".join(rows)[:200].lower()
    if min(len(pieces), len(rows)) < 2 or 2 * sum(map(sample.count, "01#.xlw")) < len(sample):
        return strings[0]
    before, after = strings.string[: strings.start()][-400:], strings.string[strings.end() :][:400]
    if before.rstrip().endswith("+"):
        raise BadInput(WORKED_OUT)
    _check_no_row_is_left(re.split("[=;]", before)[-1], re.split("[=;]", after)[0])
    check_sides(len(rows), 0, context.max_side)
    return _nested([f'"{row}"' for row in rows])


def _cut_up(flat: re.Match[str], context: Context, template: str) -> str:
    """A flat list whose shape is declared before it or given after it."""
    if not _are_cells(flat["cells"]) or not (flat["height"] or flat["width"]):
        return flat[0]
    cells = flat["cells"].replace(",", " ").split(None, context.max_side**2)
    # A side left out, or -1, is as long as it takes.
    height, width = (max(0, int(side or 0)) for side in flat.group("height", "width"))
    width = width or len(cells) // (height or 1)
    height = height or len(cells) // width
    check_sides(height, width, context.max_side)
    if height * width != len(cells):
        raise BadInput(f"the code says {height} by {width}, but it lists {len(cells):,} cells")
    context.notes.append(f"cut the list into {height} rows of {width}, as the code says")
    rows = [",".join(cells[at : at + width]) for at in range(0, len(cells), width)]
    return template.format(_nested(rows))


def _matrix(matrix: re.Match[str], context: Context, is_alone: bool) -> str:
    """MATLAB's [1 1 0; 0 0 1], where a line break also ends a row and % begins a comment."""
    if ";" not in matrix["cells"] and not (is_alone and "\n" in matrix["cells"].strip()):
        return matrix[0]
    cells = re.sub("%.*", "", matrix["cells"])
    rows = re.split(r"[;\n]\s*+", cells.strip(), maxsplit=context.max_side + 1)
    return _nested(list(filter(None, rows))) if _are_cells(cells) else matrix[0]


def _gathered_rows(code: str) -> str:
    """A row a line, each after the same lead: YAML's dash, or `grid.append(`."""
    lines: list[str] = []
    runs = [(lead, [*run]) for lead, run in groupby(filter(str.strip, code.split("\n")), _lead_of)]
    for at, (lead, run) in enumerate(runs):
        rows = [line[len(lead) :].strip() for line in run]
        is_call = lead.endswith("(")
        starts = (row for row in rows if is_call or row.startswith("["))
        if not lead or (is_call and len(run) < 2) or not any(map(BRACKETED_ROW.match, starts)):
            lines += run
            continue
        if is_call:
            in_loop = lines and re.match(r"\s*+(?:for|while)\b", lines[-1])
            if in_loop or code.count(lead.strip()) > len(run):
                raise BadInput(WORKED_OUT)
            rows = [row.removesuffix(";").removesuffix(")") for row in rows]
        _check_no_row_is_left(*lines[-1:], *(after[0] for _, after in runs[at + 1 : at + 2]))
        lines.append(f"[{','.join(rows)}]")
    return "\n".join(lines)


def _lead_of(line: str) -> str:
    return lead[0] if (lead := ROW_LEAD.match(line)) else ""
