"""Words that share a line with cells: a remark after a row, a label before it, a sentence round it.

Each function takes the lines by number, gives them back without the words, and leaves a note.
"""

import re
from collections.abc import Callable
from itertools import groupby

from game.core.words import counted
from game.storage.errors import BadInput, quoted

Lines = dict[int, str]
Test = Callable[[str], bool]

# A # or a bracket begins a remark only if a word follows.
REMARK = re.compile(r"[ \t](?://|/\*|<-|←|(?:#(?= |[a-z])|-- |% |\()(?=[\w ]{0,20}?[^\W\d_]{2}))")
SPACED_MAP = re.compile(r"(?:^|[\s,;|])[#.](?:[\s,;|]|$)")
LABEL = re.compile(
    r" *+([^\t]{1,60}?: ++(?=\S)"  # Row 1: or Sam:
    r"|row ?[0-9]{1,4}:(?=[^\s,;|])"
    r"|[0-9]{1,4}(?:\) ++|\. (?=[^\s.]{2,}+ *$))|- ++)",  # an item in a list
    re.I,
)
ROW_NUMBER = re.compile(r"(?:row|line|r)?[ _]?([0-9]{1,4}) ?[:.)] *", re.I)
CELL_WORD = re.compile(r"""(?!.*:$).*[01].*|["'`]?[#.xlw/;,|]{3,}["'`?!]?|[/;|]""", re.I)
LONGEST_SENTENCE = 50_000


def without_remarks(lines: Lines, is_row: Test, notes: list[str]) -> Lines:
    cut = {}
    for number, text in lines.items():
        if not (mark := REMARK.search(text)):
            continue
        row, remark = text[: mark.start()], text[mark.end() :]
        may_be_cell = "#" in mark[0] and SPACED_MAP.search(row)  # as in "# . # top"
        if is_row(row) and not is_row(remark) and not may_be_cell:
            cut[number] = row.rstrip(" ")
    if cut:
        notes.append(f"ignored {counted(len(cut), 'remark')} after rows, from line {min(cut)}")
    return lines | cut


def without_labels(lines: Lines, is_row: Test, notes: list[str]) -> Lines:
    """Labels go if a run of rows has them alike, or if the first row alone has one."""
    labels = {number: label for number, text in lines.items() if (label := LABEL.match(text))}
    rests = {number: lines[number][label.end() :] for number, label in labels.items()}
    kinds = {n: re.sub(r"[0-9]+|\b\w\b", "0", label[1].strip()) for n, label in labels.items()}
    plain = {n: len(text.strip()) for n, text in lines.items() if n not in labels and is_row(text)}
    cut: Lines = {}
    for kind, group in groupby(lines, kinds.get):
        run = list(group)
        widths = {len(rests[n].strip()) for n in run if kind and is_row(rests[n])} - {1}
        # Above rows that have no labels, "n: 10" and "m: 11" are something else.
        if len(run) > 1 and widths and not widths & {*plain.values()}:
            _check_count({number: labels[number][1] for number in run})
            cut |= {number: rests[number] for number in run}
    if cut:
        notes.append(f"ignored the labels before the rows, from line {min(cut)}")
        return lines | cut
    second = min(plain, default=0)
    first = max((number for number in lines if number < second), default=0)
    if (row := rests.get(first, "").strip()) and is_row(row) and len(row) == plain[second] > 2:
        notes.append(f"ignored {quoted(labels[first][1].strip())} before the first row")
        return lines | {first: row}
    return lines


def _check_count(labels: Lines) -> None:
    counts = {n: int(row[1]) for n, label in labels.items() if (row := ROW_NUMBER.fullmatch(label))}
    for due, (number, count) in enumerate(counts.items(), min([*counts.values(), 1])):
        if count != due:
            raise BadInput(f"line {number} is labelled {count} where row {due} should stand")


def without_sentence(lines: Lines, is_row: Test, is_grid: Test, notes: list[str]) -> Lines:
    """If no line is a row, or only this one, a sentence may hold the whole grid."""
    rows = [number for number, text in lines.items() if is_row(text)]
    if len(rows) > 1 or sum(map(len, lines.values())) > LONGEST_SENTENCE:
        return lines
    runs = [(number, run) for number in rows or lines for run in _runs_of_cells(lines[number])]
    if len(runs) != 1:
        return lines
    number, run = runs[0]
    grid = re.sub(r"""(?<=[01"'`])[.?!,;]$""", "", run)
    if not re.search(r"[^\W\d_]{2}|=", lines[number].replace(run, "")) or not is_grid(grid):
        return lines
    notes.append(f"ignored the words around the grid on line {number}")
    return lines | {number: grid}


def _runs_of_cells(text: str) -> list[str]:
    """Stretches of words that are like cells, and too long to be a count in the prose."""
    words = groupby(text.split(), lambda word: bool(CELL_WORD.fullmatch(word[-200:])))
    runs = (" ".join(run) for is_cells, run in words if is_cells)
    return [run for run in runs if len(run.strip(".?!,")) > 2]
