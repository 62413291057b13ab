"""A stop's question for paper. Each view has its own, and its answer is worked out afresh."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from math import ceil
from textwrap import dedent

from game.core.grid import Cell
from game.core.jobs import Steps
from game.core.level import Level, Search, View, stage_of
from game.core.replay.prediction import FINDINGS, way_of
from game.core.search import Act
from game.core.shapes import letter
from game.core.trace import Trace
from game.core.words import SEARCHES, counted, pair
from game.drawing.stage.state.analysis import Analysis, analyse, cost_at
from game.drawing.stage.state.listings import key_lines
from game.drawing.stage.state.sentences import FREEZING, KEY_IDEAS, mending, result
from game.export.pdf.tracing import MOST_CELLS
from game.puzzles.reports import OFFSETS_TO_A_LINE, Line, Printed
from game.puzzles.table import printing_of

Pair = tuple[Printed, Printed]  # for the worksheet, and for its answer key

MOST_MEASURED, MOST_FILED = 3, 8  # islands that anyone is asked about


def printed_stop(level: Level) -> Steps[Pair]:
    """The caption comes first, as it does on the stage."""
    stage = stage_of(level)
    caption = stage.caption.strip()
    # Any puzzle opens in the code view, so that alone does not make it a question about code.
    only_counts = stage.view == "board" or (stage.view == "code" and not caption)
    if (only_counts and not stage.mistake) or not level.grid.land():
        question, answer = yield from printing_of(level).printed()
        if asks_that := "how many" in caption.lower() and "shapes" in caption.lower():
            question = replace(question, lines=question.lines[1:])
        lead = Line(caption, "task" if asks_that else "body")
    else:
        analysis = yield from analyse(level)
        question, answer = (_mistake if stage.mistake else QUESTIONS[stage.view])(analysis)
        if level.raw and not (question.labels or question.drawn_on):
            question = question.in_digits(level.grid)
        lead = Line(caption)
    own_question = "?" in caption and lead.style == "body"  # which needs a line to answer on
    lines = (lead, *question.lines)
    return replace(question, lines=lines, rules=question.rules + own_question), answer


def _fill(analysis: Analysis) -> Pair:
    found = _first_fill(analysis.trace)
    search = SEARCHES[analysis.stage.algorithm]
    ask = Line(f"Number {_cells_of(analysis)} in the order that {search} finds them.", "task")
    sheet = replace(_board(analysis, ask, _ways(analysis)), drawn_on=True)
    return replace(sheet, labels=_numbered(found[:1])), replace(sheet, labels=_numbered(found))


def _offsets(analysis: Analysis) -> Pair:
    firsts = analysis.truth.first_cells[:MOST_MEASURED]
    ask = (
        "Write the offsets of each numbered island, as (rows down, columns right) from its number."
    )
    lines, room = [], 0
    for number, (top, left) in enumerate(firsts, 1):
        cells = sorted(analysis.truth.islands[number - 1])
        offsets = [pair((r - top, c - left)) for r, c in cells[:MOST_CELLS]]
        lines.append(f"{number}: {' '.join(offsets)}{' …' * (len(cells) > MOST_CELLS)}")
        room += ceil(len(offsets) / OFFSETS_TO_A_LINE)
    is_cut = any(line.endswith("…") for line in lines)
    note = Line(f"Stop after {MOST_CELLS} cells, taken row by row." if is_cut else "")
    sheet = replace(_board(analysis, Line(ask, "task"), note), labels=_numbered(firsts))
    return replace(sheet, rules=room), replace(sheet, lines=(Line("\n".join(lines), "code"),))


def _shapes(analysis: Analysis) -> Pair:
    truth = analysis.truth
    firsts = truth.first_cells[:MOST_FILED]
    ask = "Take the numbered islands in turn. Is each one’s key new to the set, or seen before?"
    verdicts = ", ".join(
        f"{at + 1} {'new' if analysis.first_twin(at) is None else 'seen'}"
        f" ({letter(truth.family_of[at])})"
        for at in range(len(firsts))
    )
    box = "Keys in the set at the end"
    sheet = replace(_board(analysis, Line(ask, "task")), labels=_numbered(firsts))
    return (
        replace(sheet, boxes=((box, ""),), rules=ceil(len(firsts) / 5)),
        replace(sheet, lines=(Line(f"{verdicts}.", "task"),), boxes=((box, str(truth.distinct)),)),
    )


def _code(analysis: Analysis) -> Pair:
    trace, program = analysis.trace, analysis.program
    # The last cell to be found meets the most reasons to skip a neighbour.
    visit = trace.visits[trace.fills[0].visits[-1]]
    steps = (trace[at] for at in range(visit.recorded, trace.fills[0].filed))
    looks = (step for step in steps if step.act in FINDINGS and step.source == visit.cell)
    found = "; ".join(
        f"{way_of(step)} is {FINDINGS[step.act]}" for step in islice(looks, len(trace.directions))
    )
    code = dedent("\n".join(program.lines[n] for n in program.part_with(Act.MARK)))
    here = pair(visit.cell)
    ask = Line(f"a) The fill has reached {here}. Why does it skip each neighbour?", "task")
    freeze = Line("b) Why must a key be frozen once it is in the set?", "task")
    answers = (Line(f"a) From {here}, {found}.", "task"), Line(f"b) {FREEZING[analysis.language]}"))
    sheet = _board(analysis, Line(code, "code"), ask, freeze)
    return replace(sheet, rules=3), _board(analysis, *answers)


def _compare(analysis: Analysis) -> Pair:
    deep, broad = map(_first_fill, analysis.both_traces)
    ask = Line(
        f"Number {_cells_of(analysis)} in DFS’s order, and list them in BFS’s. "
        "How many cells do the stack and the queue hold at most?",
        "task",
    )
    peaks = [str(trace.peak(len(trace) - 1)) for trace in analysis.both_traces]
    boxes = tuple(zip(("Stack", "Queue"), peaks, strict=True))
    sheet = replace(_board(analysis, ask, _ways(analysis)), drawn_on=True)
    listed = (Line("DFS is on the board. BFS:", "task"), Line(" ".join(map(pair, broad)), "code"))
    room = ceil(len(broad) / OFFSETS_TO_A_LINE)
    return (
        replace(sheet, labels=_numbered(deep[:1]), boxes=_blank(boxes), rules=room),
        replace(sheet, lines=listed, labels=_numbered(deep), boxes=boxes),
    )


def _cost(analysis: Analysis) -> Pair:
    cost = cost_at(analysis.trace, len(analysis.trace) - 1)
    ask = "How many looks do the scan and the fills take here, and on the worst board of this size?"
    note = Line("A look off the edge of the board counts too.")
    working = (
        f"The scan takes {counted(cost.scanned, 'look')}, and the fills {cost.ways} for each land "
        f"cell: {cost.tried:,}. Solid land is the worst, at {1 + cost.ways} for each cell."
    )
    boxes = (("Here", str(cost.looks)), ("At worst", str(cost.most_looks)))
    return (
        replace(_board(analysis, Line(ask, "task"), note), boxes=_blank(boxes)),
        replace(_board(analysis, Line(working, "task")), boxes=boxes),
    )


def _mistake(analysis: Analysis) -> Pair:
    name, filed = analysis.stage.mistake, analysis.filed
    boxes = (("Its count", str(filed.distinct)), ("True count", str(analysis.truth.distinct)))
    count = "How many shapes does this solver count, and how many are there?"
    outcome = Line(result(analysis), "task")
    if not analysis.mistake.flaw:
        belief = Line(f"A solver counts as if {analysis.mistake.belief}.")
        return (
            replace(_board(analysis, belief, Line(count, "task")), boxes=_blank(boxes)),
            replace(_board(analysis, outcome), boxes=boxes, solution=filed),
        )
    islands = analysis.confused or range(min(2, len(filed.islands)))
    given = (
        Line("" if analysis.stage.caption.strip() else f"This solver’s key is {KEY_IDEAS[name]}."),
        Line("\n".join(key_lines(analysis.language, name)), "code"),
        _ways(analysis) if name == "no-backtrack" else Line(""),
        Line(f"Write the key of each numbered island. {count}", "task"),
    )
    keys = "\n".join(f"{n}: {analysis.key_text(at)}" for n, at in enumerate(islands, 1))
    fix = Line(mending(analysis) if analysis.confused else "")
    labels = _numbered([filed.first_cells[at] for at in islands])
    return (
        replace(_board(analysis, *given), labels=labels, boxes=_blank(boxes), rules=1),
        replace(_board(analysis, Line(keys, "code"), outcome, fix), labels=labels, boxes=boxes),
    )


QUESTIONS: dict[View, Callable[[Analysis], Pair]] = {
    "fill": _fill,
    "offsets": _offsets,
    "shapes": _shapes,
    "code": _code,
    "compare": _compare,
    "cost": _cost,
}


def _board(analysis: Analysis, *lines: Line) -> Printed:
    return Printed(lines, analysis.level.grid, numbered=True)


def _first_fill(trace: Trace) -> list[Cell]:
    return [trace.visits[at].cell for at in trace.fills[0].visits[:MOST_CELLS]]


def _cells_of(analysis: Analysis) -> str:
    first = analysis.truth.islands[0]
    cells = "the cells" if len(first) <= MOST_CELLS else f"the first {MOST_CELLS} cells"
    return f"{cells} of the island at {pair(analysis.truth.first_cells[0])}"


def _ways(analysis: Analysis) -> Line:
    search = Search(analysis.stage.algorithm, analysis.stage.order)
    return Line(f"Try neighbours {search.ways(analysis.rules)}.")


def _numbered(cells: Sequence[Cell]) -> dict[Cell, str]:
    return {cell: str(number) for number, cell in enumerate(cells, 1)}


def _blank(boxes: Sequence[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    return tuple((label, "") for label, _ in boxes)
