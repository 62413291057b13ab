"""The narration of the stage: one plain sentence for each step of a search."""

from game.core.grid import Cell
from game.core.mistakes import BACK_MARK, MISTAKES
from game.core.replay.prediction import FINDINGS, way_of
from game.core.search import Act
from game.core.shapes import letter
from game.core.trace import Trace
from game.core.words import counted, pair
from game.drawing.stage.state.analysis import Analysis, cost_at

LONGEST_QUOTED_KEY = 12  # characters; a longer key is not quoted in a sentence
HOW_MANY = "How many different shapes do these islands make?"
KEY_IDEAS = {  # each mistaken key, as someone who believes in it would put it
    "islands": "the island's cells, just as the search finds them",
    "area": "the number of cells in the island",
    "bounding-box": "the island's height and width",
    "no-backtrack": "the moves of a depth-first search, R for right, D for down and so on",
    "row-column-counts": "the number of cells in each of the island's rows and columns",
    "flattened": "the offsets, each packed into one number as row × width + column",
}
FROZEN_KEY_NOTES = {  # why a key must not change, and what each language does about it
    "python": "frozenset freezes the key: if it could change, so could its hash, and the set "
    "would lose it.",
    "java": "The key must now stay frozen: if it changed, so would its hashCode, and the HashSet "
    "would lose it.",
    "cpp": "The set keeps a frozen, const copy of the key: one that changed would be out of "
    "order, and lost.",
}


def sentence(analysis: Analysis, step: int, *, offsets: bool = True) -> str:
    """Return the narration for one step of the search.

    Without `offsets`, a step that records an offset is described only as a move of the fill.
    """
    trace = analysis.trace
    act = trace[step].act
    if act is Act.BEGIN:
        return opening_sentence(analysis)
    if act is Act.DONE:
        return f"{result_sentence(analysis)}\n{analysis.level.takeaway.strip()}".strip()
    if act is Act.FILE:
        return _finished_island_sentence(analysis, trace.filed_count(step) - 1)
    if analysis.stage.view == "compare" and act in (Act.MARK, Act.RECORD):
        return _comparison_sentence(analysis, step)
    if act is Act.RECORD and offsets:
        start = trace[trace.fills[trace.started_count(step) - 1].started].cell
        return _offset_sentence(trace[step].cell, start)
    return (
        _scan_sentence(trace, step) if act in (Act.PASS, Act.START) else _fill_sentence(trace, step)
    )


def opening_sentence(analysis: Analysis) -> str:
    """Return what is said before the search starts: the stop's caption, or words for its view."""
    if caption := analysis.stage.caption.strip():
        return caption
    if idea := KEY_IDEAS.get(analysis.stage.mistake):
        return f"Try another key: {idea}.\nWill it count these islands correctly?"
    if analysis.stage.mistake:
        return f"Suppose that {analysis.mistake.belief}. How many shapes are there then?"
    if analysis.stage.view == "board":
        return HOW_MANY
    if analysis.hashed:
        return "How can a set tell that a key is new, without comparing it with all the others?"
    return "Nothing is seen yet, and the set of shapes is empty. The scan starts at (0,0)."


def in_passing(analysis: Analysis, step: int) -> str:
    """Return a sentence that stays true while steps go by too quickly to be read."""
    trace = analysis.trace
    island = trace.island_in_hand(step)
    if island is not None and step < trace.fills[island].filed:
        return f"Filling the island that starts at {pair(analysis.filed.first_cells[island])}…"
    return sentence(analysis, max(0, trace.acts.rfind(Act.FILE, 0, step + 1)))


def _scan_sentence(trace: Trace, step: int) -> str:
    """Return the sentence for a step at which the scan passes a cell or starts an island."""
    act, cell, _ = trace[step]
    if act is Act.START:
        return f"The scan finds new land at {pair(cell)}, so a new island starts here."
    what = "land that is already seen" if trace.grid.is_land(cell) else "water"
    return f"Cell {pair(cell)} is {what}, so the scan moves on."


def _fill_sentence(trace: Trace, step_number: int) -> str:
    """Return the sentence for a step of a fill: a look, a mark, a backtrack or a cell taken."""
    step = trace[step_number]
    act, cell, source = step
    here = pair(cell)
    is_depth_first = trace.algorithm == "dfs"
    if act in FINDINGS:
        then = "skip it"
        if act is Act.FIND:
            then = "go there" if is_depth_first else "it will join the queue"
        return f"Look {way_of(step)} from {pair(source)}: {here} is {FINDINGS[act]}, so {then}."
    if act is Act.LEAVE:
        then = "the stack is empty" if cell == source else f"backtrack to {pair(source)}"
        return f"Every neighbour of {here} has been tried, so {then}."
    if act is not Act.MARK and not is_depth_first:
        return f"Take {here} from the front of the queue, to try its neighbours."
    place = "on top of the stack" if is_depth_first else "at the back of the queue"
    if cell == source:
        return f"The island starts at {here}. Mark it as seen, and put it {place}."
    return f"From {pair(source)}, {way_of(step)} is {here}. Mark it as seen, and put it {place}."


def _offset_sentence(cell: Cell, start: Cell) -> str:
    """Return the sentence that works out a cell's offset from the `start` of its island."""
    down, across = cell[0] - start[0], cell[1] - start[1]
    if cell == start:
        return f"Cell {pair(cell)} is the start of this island, so record the offset (0,0)."
    moves = []
    if down:
        moves.append(f"{down} down")
    if across:
        side = "right" if across > 0 else "left"
        moves.append(f"{abs(across)} {side}")
    preposition = "of" if across else "from"
    return (
        f"Cell {pair(cell)} is {' and '.join(moves)} {preposition} the start "
        f"{pair(start)}, so record the offset {pair((down, across))}."
    )


def _comparison_sentence(analysis: Analysis, step: int) -> str:
    """Return the sentence that says which cell each of the two searches has just marked."""
    trace = analysis.trace
    marked = trace.marked_count(step)
    deep, broad = (search.visits[marked - 1] for search in analysis.both_traces)
    number = marked - trace.fills[deep.island].visits.start
    if deep.cell == broad.cell:
        return f"Cell number {number:,} is {pair(deep.cell)} for both searches."
    return f"Cell number {number:,}: DFS enters {pair(deep.cell)}; BFS queues {pair(broad.cell)}."


def _finished_island_sentence(analysis: Analysis, island: int) -> str:
    """Return the sentence for a finished island, in terms that suit the stage's view.

    The early views do not speak of keys or sets, because a lesson comes to those later.
    """
    name = letter(analysis.filed.family_of[island])
    is_new = analysis.first_twin(island) is None
    shape = f"a new shape, {name}" if is_new else f"another {name}"
    size = len(analysis.filed.islands[island])
    ways = len(analysis.trace.directions)
    # A mistaken solver is always described in terms of keys and the set, whatever the view.
    view = None if analysis.stage.mistake else analysis.stage.view
    match view:
        case "board" | "fill":
            return f"That is one whole island, of {counted(size, 'cell')}. It is {shape}."
        case "offsets" if len(analysis.rules.poses()) > 1:
            return f"Its key is its offsets in one standard pose, which twins share. It is {shape}."
        case "offsets":
            return f"Together, these offsets are the island's key. It is {shape}."
        case "code" if island == 0 and len(analysis.rules.poses()) == 1:
            return f"{FROZEN_KEY_NOTES[analysis.language]} It is {shape}."
        case "compare":
            return f"Both searches have collected the same cells, so both call it {shape}."
        case "cost":
            looks = f"{size:,} × {ways} = {size * ways:,} looks"
            return f"Filling {counted(size, 'cell')} took {looks}. No fill will come here again."
    return f"The island is finished. {filing_sentence(analysis, island)}"


def filing_sentence(analysis: Analysis, island: int) -> str:
    """Return a sentence on whether an island's key is in the set, and whether that misleads."""
    family_of = analysis.filed.family_of
    name = letter(family_of[island])
    twin = analysis.first_twin(island)
    key = "Its key"
    if analysis.mistake.flaw:
        family_of = analysis.truth.family_of  # to check the mistaken key against
        text = analysis.key_text(island)
        if len(text) <= LONGEST_QUOTED_KEY:
            key = f"Its key, {text},"
    if twin is None:
        if family_of.index(family_of[island]) < island:
            return f"{key} is not in the set, so it becomes shape {name}. But it has a twin!"
        return f"{key} is not in the set, so it is a new shape: {name}."
    if family_of[twin] != family_of[island]:
        return f"{key} is already in the set, so it lands on {name}. But the shapes differ!"
    return f"{key} is already in the set, so it is a twin of {name}."


def result_sentence(analysis: Analysis) -> str:
    """Return the closing words: the count, and what it shows about the mistake or the view."""
    trace = analysis.trace
    filed = analysis.filed
    right = analysis.truth.distinct
    shapes = counted(filed.distinct, "distinct shape")
    if analysis.stage.mistake and filed.distinct != right:
        return f"This solver counts {shapes}, but the answer is {right:,}."
    if analysis.confused:
        return f"This solver counts {shapes}. That is right, but only because its errors cancel."
    if analysis.stage.mistake:
        return f"This solver counts {shapes}. On this board it gets away with its mistake."
    if analysis.stage.view == "compare":
        deep, broad = (search.peak(len(search) - 1) for search in analysis.both_traces)
        return f"Both find {shapes}. The stack peaked at {deep:,}, and the queue at {broad:,}."
    if analysis.stage.view == "cost":
        cost = cost_at(trace, len(trace) - 1)
        most = f"No board of this size takes more than {cost.most_looks:,}."
        return f"{counted(cost.looks, 'look')} at {counted(cost.cells, 'cell')}. {most}"
    return f"{counted(len(filed.islands), 'island')}, {shapes}."


def mistake_note(name: str) -> str:
    """Return a few words that name the mistake a stage's solver makes, given the mistake's name."""
    mistake = MISTAKES[name]
    return f"Broken key: {mistake.title.lower()}" if mistake.flaw else f"Mistake: {mistake.belief}"


def fix_sentence(analysis: Analysis) -> str:
    """Return the narration that gives the fix for a mistaken key, and then the right answer."""
    fix = analysis.mistake.flaw.fix if analysis.mistake.flaw else ""
    outcome = f"Now the answer is {analysis.truth.distinct:,}."
    if analysis.stage.mistake == "no-backtrack" and analysis.confused:
        first, second = map(analysis.note, analysis.confused)
        if len(first) <= LONGEST_QUOTED_KEY:
            outcome = f"With {BACK_MARK} for “back”, the keys are {first} and {second}. {outcome}"
    return f"The fix: {fix[:1].lower()}{fix[1:]}\n{outcome}"
