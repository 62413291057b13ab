"""The worksheet question for a lesson's stop, and its answer.

Each view of the stage has a question of its own. The answer is worked out from the stop's board.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from math import ceil
from textwrap import dedent

from game.core.buckets import BUCKETS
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
from game.drawing.stage.state.sentences import (
    FROZEN_KEY_NOTES,
    KEY_IDEAS,
    fix_sentence,
    result_sentence,
)
from game.export.pdf.tracing import MOST_CELLS_ASKED
from game.export.stops import largest_fill
from game.puzzles.reports import OFFSETS_TO_A_LINE, Line, Printed
from game.puzzles.table import printing_of

QuestionAndAnswer = tuple[Printed, Printed]  # for the worksheet, and for its answer key

MOST_ISLANDS_FOR_OFFSETS = 3  # how many a student is asked to write the offsets of
MOST_ISLANDS_FOR_SHAPES = 8  # how many a student is asked to call new or seen before
MOST_ISLANDS_FOR_HASHING = 6  # how many a student is asked to find the hash of


def printed_stop(level: Level) -> Steps[QuestionAndAnswer]:
    """Return a stop's question for a worksheet, and the answer for its key.

    The question starts with the stop's caption, as the stage does.
    """
    stage = stage_of(level)
    caption = stage.caption.strip()
    caption_asks_count = False
    # Any puzzle opens in the code view, so that alone does not make it a question about code.
    only_counts = stage.view == "board" or (stage.view == "code" and not caption)
    if (only_counts and not stage.mistake) or not level.grid.land():
        question, answer = yield from printing_of(level).printed()
        caption_asks_count = "how many" in caption.lower() and "shapes" in caption.lower()
        if caption_asks_count:  # it takes the place of the usual question
            question = replace(question, lines=question.lines[1:])
    else:
        analysis = yield from analyse(level)
        ask = _mistake_question if stage.mistake else QUESTIONS[stage.view]
        question, answer = ask(analysis)
        if level.raw and not (question.labels or question.drawn_on):
            question = question.in_digits(level.grid)
    if "?" in caption and not caption_asks_count:  # its own question needs a line to answer on
        question = replace(question, ruled_lines=question.ruled_lines + 1)
    lead = Line(caption, "task" if caption_asks_count else "body")
    return replace(question, lines=(lead, *question.lines)), answer


def _fill_question(analysis: Analysis) -> QuestionAndAnswer:
    """Return a question that asks for the order in which a fill finds cells, and its answer."""
    found = _first_cells_found(analysis.trace)
    search = SEARCHES[analysis.stage.algorithm]
    ask = Line(f"Number {_cells_in_words(analysis)} in the order that {search} finds them.", "task")
    sheet = replace(_board(analysis, ask, _order_line(analysis)), drawn_on=True)
    return replace(sheet, labels=_numbered(found[:1])), replace(sheet, labels=_numbered(found))


def _offsets_question(analysis: Analysis) -> QuestionAndAnswer:
    """Return a question that asks for the offsets of the first few islands, and its answer."""
    first_cells = analysis.truth.first_cells[:MOST_ISLANDS_FOR_OFFSETS]
    ask = (
        "Write the offsets of each numbered island, as (rows down, columns right) from its number."
    )
    answers = []
    ruled_lines = 0
    note = ""
    for island, (first_row, first_column) in enumerate(first_cells):
        cells = sorted(analysis.truth.islands[island])
        offsets = [pair((r - first_row, c - first_column)) for r, c in cells[:MOST_CELLS_ASKED]]
        ruled_lines += ceil(len(offsets) / OFFSETS_TO_A_LINE)
        if len(cells) > MOST_CELLS_ASKED:
            offsets.append("…")
            note = f"Stop after {MOST_CELLS_ASKED} cells, taken row by row."
        answers.append(f"{island + 1}: {' '.join(offsets)}")
    sheet = replace(_board(analysis, Line(ask, "task"), Line(note)), labels=_numbered(first_cells))
    return (
        replace(sheet, ruled_lines=ruled_lines),
        replace(sheet, lines=(Line("\n".join(answers), "code"),)),
    )


def _shapes_question(analysis: Analysis) -> QuestionAndAnswer:
    """Return a question that asks which islands' keys are new to the set, and its answer."""
    truth = analysis.truth
    first_cells = truth.first_cells[:MOST_ISLANDS_FOR_SHAPES]
    ask = "Take the numbered islands in turn. Is each one’s key new to the set, or seen before?"
    verdicts = []
    for island in range(len(first_cells)):
        verdict = "new" if analysis.first_twin(island) is None else "seen"
        verdicts.append(f"{island + 1} {verdict} ({letter(truth.family_of[island])})")
    answer = Line(f"{', '.join(verdicts)}.", "task")
    boxes = (("Keys in the set at the end", str(truth.distinct)),)
    sheet = replace(_board(analysis, Line(ask, "task")), labels=_numbered(first_cells))
    return (
        replace(sheet, boxes=_emptied(boxes), ruled_lines=ceil(len(first_cells) / 5)),
        replace(sheet, lines=(answer,), boxes=boxes),
    )


def _hashing_question(analysis: Analysis) -> QuestionAndAnswer:
    """Return a question that asks for some keys' hashes, buckets and comparisons, and its answer.

    If the first key is too long to add up by hand, the question is that of the shapes view.
    """
    hashed = analysis.hashed
    assert hashed
    first_few = hashed.filings[:MOST_ISLANDS_FOR_HASHING]
    filings = [*takewhile(lambda it: len(hashed.keys[it.family]) <= MOST_CELLS_ASKED, first_few)]
    if not filings:
        return _shapes_question(analysis)
    keys, answers = [], []
    for number, filing in enumerate(filings, 1):
        key, its_hash = hashed.keys[filing.family], hashed.hashes[filing.family]
        keys.append(f"{number}: {' '.join(map(pair, sorted(key)))}")
        outcome = f"{counted(filing.compared, 'comparison')}, {'new' if filing.is_new else 'seen'}"
        answers.append(f"{number}: hash {its_hash}, bucket {its_hash % BUCKETS}, {outcome}")
    how = (
        "To hash a key, add up all its numbers, ignoring minus signs. (Real hashes differ.) "
        f"Its bucket is the remainder of hash ÷ {BUCKETS}. It is compared with the keys already "
        "there, oldest first, until one is equal. A list is like a single bucket."
    )
    ask = (
        "Put these islands’ keys into an empty set in turn. Write each one’s hash and bucket. "
        "How many comparisons are made in all, and how many would a list make?"
    )
    boxes = (("The set", str(filings[-1].by_set)), ("A list", str(filings[-1].by_list)))
    sheet = replace(
        _board(analysis, Line(how), Line("\n".join(keys), "code"), Line(ask, "task")),
        labels=_numbered(analysis.truth.first_cells[: len(filings)]),
    )
    return (
        replace(sheet, boxes=_emptied(boxes), ruled_lines=ceil(len(filings) / 2)),
        replace(sheet, lines=(Line("\n".join(answers), "code"),), boxes=boxes),
    )


def _code_question(analysis: Analysis) -> QuestionAndAnswer:
    """Return a question on why the fill skips neighbours and keys are frozen, and its answer."""
    trace, program = analysis.trace, analysis.program
    # The last cell to be found meets the most reasons to skip a neighbour.
    fill = trace.fills[0]
    visit = trace.visits[fill.visits[-1]]
    steps = (trace[number] for number in range(visit.recorded, fill.filed))
    looks = (step for step in steps if step.act in FINDINGS and step.source == visit.cell)
    found = "; ".join(
        f"{way_of(step)} is {FINDINGS[step.act]}" for step in islice(looks, len(trace.directions))
    )
    fill_code, scan_code = (
        Line(dedent("\n".join(program.lines[number] for number in program.part_with(act))), "code")
        for act in (Act.MARK, Act.FILE)
    )
    steps_note = Line("STEPS holds the move to each neighbour. This scan calls the fill:")
    here = pair(visit.cell)
    ask = Line(f"a) The fill has reached {here}. Why does it skip each neighbour?", "task")
    freeze = Line("b) Why must a key never change once it is in the set called shapes?", "task")
    answers = (
        Line(f"a) From {here}, {found}.", "task"),
        Line(f"b) {FROZEN_KEY_NOTES[analysis.language]}"),
    )
    sheet = _board(analysis, fill_code, steps_note, scan_code, ask, freeze)
    return replace(sheet, ruled_lines=3), _board(analysis, *answers)


def _compare_question(analysis: Analysis) -> QuestionAndAnswer:
    """Return a question that compares the orders and memory of DFS and BFS, and its answer."""
    dfs_cells, bfs_cells = map(_first_cells_found, analysis.both_traces)
    ask = Line(
        f"Number {_cells_in_words(analysis)} in DFS’s order, and list them in BFS’s. "
        "How many cells do the stack and the queue hold at most?",
        "task",
    )
    stack_peak, queue_peak = (trace.peak(len(trace) - 1) for trace in analysis.both_traces)
    boxes = (("Stack", str(stack_peak)), ("Queue", str(queue_peak)))
    sheet = replace(_board(analysis, ask, _order_line(analysis)), drawn_on=True)
    answers = (
        Line("DFS is on the board. BFS:", "task"),
        Line(" ".join(map(pair, bfs_cells)), "code"),
    )
    ruled_lines = ceil(len(bfs_cells) / OFFSETS_TO_A_LINE)
    return (
        replace(
            sheet, labels=_numbered(dfs_cells[:1]), boxes=_emptied(boxes), ruled_lines=ruled_lines
        ),
        replace(sheet, lines=answers, labels=_numbered(dfs_cells), boxes=boxes),
    )


def _cost_question(analysis: Analysis) -> QuestionAndAnswer:
    """Return a question that asks how many times the search looks at a cell, and its answer."""
    cost = cost_at(analysis.trace, len(analysis.trace) - 1)
    ask = "How many looks do the scan and the fills take here, and on the worst board of this size?"
    note = Line(
        "The scan looks at every cell. A fill looks at every neighbour of each cell that it finds, "
        "even one that is off the edge of the board."
    )
    working = (
        f"The scan takes {counted(cost.scanned, 'look')}, and the fills {cost.ways} for each land "
        f"cell: {cost.tried:,}. Solid land is the worst, at {1 + cost.ways} for each cell."
    )
    boxes = (("Here", str(cost.looks)), ("At worst", str(cost.most_looks)))
    return (
        replace(_board(analysis, Line(ask, "task"), note), boxes=_emptied(boxes)),
        replace(_board(analysis, Line(working, "task")), boxes=boxes),
    )


def _mistake_question(analysis: Analysis) -> QuestionAndAnswer:
    """Return a question that asks for a mistaken solver's count and the truth, and its answer.

    If the mistake is in the shape key, it also asks for the keys of up to two islands.
    """
    name, filed = analysis.stage.mistake, analysis.filed
    boxes = (("Its count", str(filed.distinct)), ("True count", str(analysis.truth.distinct)))
    ask = "How many shapes does this solver count, and how many are there?"
    outcome = Line(result_sentence(analysis), "task")
    if not analysis.mistake.flaw:
        belief = Line(f"A solver counts as if {analysis.mistake.belief}.")
        return (
            replace(_board(analysis, belief, Line(ask, "task")), boxes=_emptied(boxes)),
            replace(_board(analysis, outcome), boxes=boxes, solution=filed),
        )
    islands = analysis.confused or range(min(2, len(filed.islands)))
    given = (
        Line("" if analysis.stage.caption.strip() else f"This solver’s key is {KEY_IDEAS[name]}."),
        Line("\n".join(key_lines(analysis.language, name)), "code"),
        _order_line(analysis) if name == "no-backtrack" else Line(""),
        Line(f"Write the key of each numbered island. {ask}", "task"),
    )
    keys = "\n".join(
        f"{number}: {analysis.key_text(island)}" for number, island in enumerate(islands, 1)
    )
    fix = Line(fix_sentence(analysis) if analysis.confused else "")
    labels = _numbered([filed.first_cells[island] for island in islands])
    return (
        replace(_board(analysis, *given), labels=labels, boxes=_emptied(boxes), ruled_lines=1),
        replace(_board(analysis, Line(keys, "code"), outcome, fix), labels=labels, boxes=boxes),
    )


QUESTIONS: dict[View, Callable[[Analysis], QuestionAndAnswer]] = {
    "fill": _fill_question,
    "offsets": _offsets_question,
    "shapes": _shapes_question,
    "hashing": _hashing_question,
    "code": _code_question,
    "compare": _compare_question,
    "cost": _cost_question,
}


def _board(analysis: Analysis, *lines: Line) -> Printed:
    """Return these lines of text above the stop's board, with its rows and columns numbered."""
    return Printed(lines, analysis.level.grid, numbered=True)


def _first_cells_found(trace: Trace) -> list[Cell]:
    """Return the largest island's cells in the order found, up to the most that are asked for."""
    visits = largest_fill(trace).visits[:MOST_CELLS_ASKED]
    return [trace.visits[number].cell for number in visits]


def _cells_in_words(analysis: Analysis) -> str:
    """Return words for the cells that are to be numbered: "the cells of the island at (0,1)"."""
    visits = largest_fill(analysis.trace).visits
    is_whole = len(visits) <= MOST_CELLS_ASKED
    cells = "the cells" if is_whole else f"the first {MOST_CELLS_ASKED} cells"
    return f"{cells} of the island at {pair(analysis.trace.visits[visits[0]].cell)}"


def _order_line(analysis: Analysis) -> Line:
    """Return the line that says in which order to try a cell's neighbours."""
    search = Search(analysis.stage.algorithm, analysis.stage.order)
    return Line(f"Try neighbours {search.ways(analysis.rules)}.")


def _numbered(cells: Sequence[Cell]) -> dict[Cell, str]:
    """Return labels that number some cells in order, from 1."""
    return {cell: str(number) for number, cell in enumerate(cells, 1)}


def _emptied(boxes: Sequence[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """Return answer boxes with the same labels, and nothing written in them."""
    return tuple((label, "") for label, _ in boxes)
