"""A judge's input: perhaps a count, then each case's size and rows, answers and an end mark."""

from dataclasses import replace
from itertools import takewhile

from game.core.errors import BadInput, quoted
from game.core.words import counted
from game.files.grids.cells import SYMBOLS, Context, cannot_tell, grid_of, symbol
from game.files.grids.lines import Line, numbers_in

# Lines for the count, lines for a size, and sides in it. The first form that fits holds throughout.
FORMS = ((0, 1, 2), (1, 1, 2), (0, 2, 2), (0, 1, 1), (1, 2, 2), (1, 1, 1))


def cases_in(lines: list[Line], context: Context) -> list[list[Line]]:
    """Each case's rows, or none if the lines do not begin with a size that fits."""
    forms = FORMS if lines[0].text.strip(" ").isdigit() else FORMS[:1]
    form = next((form for form in forms if _begins_as(lines, *form)), None)
    if not form or all(_is_all_cells(it) and len(it.cells) == len(lines[0].cells) for it in lines):
        return []
    first, span, sides = form
    cases, at, header, size = list[list[Line]](), first, first, _size_at(lines, first, span)
    while at < len(lines):
        line, (rows, end) = lines[at], _case_at(lines, at, span, sides)
        if rows or (len(numbers_in(line.text)) == sides and not _is_all_cells(line)):
            header = at
        if rows:
            cases.append(rows)
        elif _is_spare(line, len(cases[-1][0].cells), has_queries=len(size) > 2):
            context.notes.append(f"ignored line {line.number}, {quoted(line.text)}")
        else:
            raise misfit(lines[header : header + span], lines[header + span :], context)
        at = max(end, at + 1)
    if first and (count := int(lines[0].text)) != len(cases):
        said = f"line {lines[0].number} counts {counted(count, 'case')}, but there are {len(cases)}"
        if cases[1:]:
            raise BadInput(said)
        context.notes.append(f"read the first of {count} cases, as the others are not there")
    taken = f"{_said(size)} as the size: {len(cases[0])} by {len(cases[0][0].cells)}"
    context.notes.append(
        f"took {'the numbers above each grid as its size' if cases[1:] else taken}"
    )
    return cases


def misfit(header: list[Line], below: list[Line], context: Context) -> BadInput:
    """Why a size does not fit. A damaged row is the likelier cause, and is raised first."""
    size = _size_at(header, 0, len(header))
    rows = [line.cells for line in takewhile(lambda line: line.is_row, below)]
    if len({len(row) for row in rows[: max(size)]}) > 1:
        grid_of(rows[: max(size)], context)
    found = f"the grid is {len(rows)} by {len(rows[0])}" if rows else "no rows follow"
    place = f"line {header[-1].number}"
    if len(numbers_in(header[-1].text)) == 1:
        return cannot_tell(f"what {_said(size)} means here: it is no size, as {found}", place)
    return BadInput(f"{place}: the header says {_said(size)}, but {found}")


def _said(size: list[int]) -> str:
    return " and ".join(map(str, size[:2]))


def _size_at(lines: list[Line], at: int, span: int) -> list[int]:
    numbers = [numbers_in(line.text) for line in lines[at : at + span]]
    return numbers[0] if span == 1 else [each[0] for each in numbers if len(each) == 1]


def _begins_as(lines: list[Line], at: int, span: int, sides: int) -> bool:
    """A column of ones is no size, and nor is the damaged row "3 1 0"."""
    if not _case_at(lines, at, span, sides)[0]:
        return False
    size = _size_at(lines, at, span)
    if size[2:]:
        return min(size[:2]) > 1 or not lines[at].is_row
    return max(size) > 1 or span < sides


def _case_at(lines: list[Line], at: int, span: int, sides: int) -> tuple[list[Line], int]:
    """The rows under the size that stands here, and where they end."""
    if (start := at + span) >= len(lines) or not (first := lines[start]).is_row:
        return [], at
    size, width = _size_at(lines, at, span)[:2], len(first.cells)
    if len(size) != sides or min(size) < 1:
        return [], at
    height = sum(size) - width if sides == 2 else len(lines)
    run = list(
        takewhile(lambda line: len(line.cells) == width, lines[start : start + max(0, height)])
    )
    if sides == 1:  # a lone 10 or 11 may be what is left of a row, so it has to fit both ways
        is_sure = str(size[0]).strip("01") and (run[1:] or not numbers_in(first.text))
        fits = len(run) == width == size[0] or (is_sure and size[0] in (len(run), width))
        return (run, start + len(run)) if fits else ([], at)
    if width in size and len(run) == height:
        return run, start + height
    cuts = range(0, width, size[1]) if width == size[0] * size[1] else []  # all on one line
    rows = [replace(first, cells=first.cells[cut : cut + size[1]], gap=0) for cut in cuts]
    return rows, start + 1 if rows else at


def _is_all_cells(line: Line) -> bool:
    return all(not cell or symbol(cell) in SYMBOLS for cell in set(line.cells))


def _is_spare(line: Line, width: int, *, has_queries: bool) -> bool:
    """An answer, an end mark, a query, or other numbers that cannot be cells."""
    if not (numbers := numbers_in(line.text)):
        return not any(line.cells)
    may_be_row = _is_all_cells(line) and len(line.cells) == width > 1
    is_answer = len(numbers) == 1 and numbers[0] < 100
    return numbers == [0, 0] or not line.is_row or ((is_answer or has_queries) and not may_be_row)
