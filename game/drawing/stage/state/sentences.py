"""One plain sentence for each step of a search."""

from game.core.grid import Cell
from game.core.mistakes import MISTAKES
from game.core.replay.prediction import FINDINGS, way_of
from game.core.search import Act
from game.core.shapes import letter
from game.core.trace import Trace
from game.core.words import counted, pair
from game.drawing.stage.state.analysis import Analysis, cost_at

LONGEST_QUOTED_KEY = 12
HOW_MANY = "How many different shapes do these islands make?"
KEY_IDEAS = {  # each mistaken key, as someone who believes in it would put it
    "islands": "the island's cells, just as the search finds them",
    "area": "the number of cells in the island",
    "bounding-box": "the island's height and width",
    "no-backtrack": "the moves of a depth-first search, R for right, D for down and so on",
    "row-column-counts": "the number of cells in each of the island's rows and columns",
    "flattened": "the offsets, each packed into one number as row × width + column",
}
FREEZING = {  # why a key must not change, and what each language does about it
    "python": "frozenset freezes the key: if it could change, so could its hash, and the set "
    "would lose it.",
    "java": "The key must now stay frozen: if it changed, so would its hashCode, and the HashSet "
    "would lose it.",
    "cpp": "The set keeps a frozen, const copy of the key: one that changed would be out of "
    "order, and lost.",
}


def sentence(analysis: Analysis, step: int, *, offsets: bool = True) -> str:
    """Without `offsets`, it speaks only of the fill."""
    trace = analysis.trace
    act = trace[step].act
    if act is Act.BEGIN:
        return opening(analysis)
    if act is Act.DONE:
        return f"{result(analysis)}\n{analysis.level.takeaway.strip()}".strip()
    if act is Act.FILE:
        return _finishing(analysis, trace.filed_count(step) - 1)
    if analysis.stage.view == "compare" and act in (Act.MARK, Act.RECORD):
        return _comparison(analysis, step)
    if act is Act.RECORD and offsets:
        start = trace[trace.fills[trace.started_count(step) - 1].started].cell
        return _offset(trace[step].cell, start)
    return _scanning(trace, step) if act in (Act.PASS, Act.START) else _filling(trace, step)


def opening(analysis: Analysis) -> str:
    if caption := analysis.stage.caption.strip():
        return caption
    if idea := KEY_IDEAS.get(analysis.stage.mistake):
        return f"Try another key: {idea}.\nWill it count these islands correctly?"
    if analysis.stage.mistake:
        return f"Suppose that {analysis.mistake.belief}. How many shapes are there then?"
    if analysis.stage.view == "board":
        return HOW_MANY
    return "Nothing is seen yet, and the set of shapes is empty. The scan starts at (0,0)."


def in_passing(analysis: Analysis, step: int) -> str:
    """What stays true while steps go by too quickly to be read."""
    trace = analysis.trace
    island = trace.island_in_hand(step)
    if island is not None and step < trace.fills[island].filed:
        return f"Filling the island that starts at {pair(analysis.filed.first_cells[island])}…"
    return sentence(analysis, max(0, trace.acts.rfind(Act.FILE, 0, step + 1)))


def _scanning(trace: Trace, step: int) -> str:
    act, cell, _ = trace[step]
    if act is Act.START:
        return f"The scan finds new land at {pair(cell)}, so a new island starts here."
    what = "land that is already seen" if trace.grid.is_land(cell) else "water"
    return f"Cell {pair(cell)} is {what}, so the scan moves on."


def _filling(trace: Trace, at: int) -> str:
    act, cell, source = step = trace[at]
    here, is_depth_first = pair(cell), trace.algorithm == "dfs"
    if act in FINDINGS:
        then = "go there" if is_depth_first else "it will join the queue"
        outcome = f"{FINDINGS[act]}, so {then if act is Act.FIND else 'skip it'}"
        return f"Look {way_of(step)} from {pair(source)}: {here} is {outcome}."
    if act is Act.LEAVE:
        then = "the stack is empty" if cell == source else f"backtrack to {pair(source)}"
        return f"Every neighbour of {here} has been tried, so {then}."
    if act is not Act.MARK and not is_depth_first:
        return f"Take {here} from the front of the queue, to try its neighbours."
    place = "on top of the stack" if is_depth_first else "at the back of the queue"
    if cell == source:
        return f"The island starts at {here}. Mark it as seen, and put it {place}."
    return f"From {pair(source)}, {way_of(step)} is {here}. Mark it as seen, and put it {place}."


def _offset(cell: Cell, start: Cell) -> str:
    down, across = cell[0] - start[0], cell[1] - start[1]
    if cell == start:
        return f"Cell {pair(cell)} is the start of this island, so record the offset (0,0)."
    moves = [f"{down} down"] if down else []
    moves += [f"{abs(across)} {'right' if across > 0 else 'left'}"] if across else []
    return (
        f"Cell {pair(cell)} is {' and '.join(moves)} {'of' if across else 'from'} the start "
        f"{pair(start)}, so record the offset {pair((down, across))}."
    )


def _comparison(analysis: Analysis, step: int) -> str:
    trace = analysis.trace
    marked = trace.marked_count(step)
    deep, broad = (each.visits[marked - 1] for each in analysis.both_traces)
    number = marked - trace.fills[deep.island].visits.start
    if deep.cell == broad.cell:
        return f"Cell number {number:,} is {pair(deep.cell)} for both searches."
    return f"Cell number {number:,}: DFS enters {pair(deep.cell)}; BFS queues {pair(broad.cell)}."


def _finishing(analysis: Analysis, island: int) -> str:
    """A finished island, in the terms of the view: a lesson comes to keys and sets late."""
    name, is_new = letter(analysis.filed.family_of[island]), analysis.first_twin(island) is None
    shape = f"a new shape, {name}" if is_new else f"another {name}"
    size, ways = len(analysis.filed.islands[island]), len(analysis.trace.directions)
    match "" if analysis.stage.mistake else analysis.stage.view:
        case "board" | "fill":
            return f"That is one whole island, of {counted(size, 'cell')}. It is {shape}."
        case "offsets" if len(analysis.rules.poses()) > 1:
            return f"Its key is its offsets in one standard pose, which twins share. It is {shape}."
        case "offsets":
            return f"Together, these offsets are the island's key. It is {shape}."
        case "code" if island == 0 and len(analysis.rules.poses()) == 1:
            return f"{FREEZING[analysis.language]} It is {shape}."
        case "compare":
            return f"Both searches have collected the same cells, so both call it {shape}."
        case "cost":
            looks = f"{size:,} × {ways} = {size * ways:,} looks"
            return f"Filling {counted(size, 'cell')} took {looks}. No fill will come here again."
    return f"The island is finished. {filing(analysis, island)}"


def filing(analysis: Analysis, island: int) -> str:
    """What becomes of a finished island's key, and whether that is wrong."""
    name, twin = letter(analysis.filed.family_of[island]), analysis.first_twin(island)
    key, family_of = "Its key", analysis.filed.family_of
    if analysis.mistake.flaw:
        family_of, text = analysis.truth.family_of, analysis.key_text(island)
        key = f"Its key, {text}," if len(text) <= LONGEST_QUOTED_KEY else key
    if twin is None:
        if family_of.index(family_of[island]) < island:
            return f"{key} is not in the set, so it becomes shape {name}. But it has a twin!"
        return f"{key} is not in the set, so it is a new shape: {name}."
    if family_of[twin] != family_of[island]:
        return f"{key} is already in the set, so it lands on {name}. But the shapes differ!"
    return f"{key} is already in the set, so it is a twin of {name}."


def result(analysis: Analysis) -> str:
    trace, filed, right = analysis.trace, analysis.filed, analysis.truth.distinct
    shapes = counted(filed.distinct, "distinct shape")
    if analysis.stage.mistake and filed.distinct != right:
        return f"This solver counts {shapes}, but the answer is {right:,}."
    if analysis.confused:
        return f"This solver counts {shapes}. That is right, but only because its errors cancel."
    if analysis.stage.mistake:
        return f"This solver counts {shapes}. On this board it gets away with its mistake."
    if analysis.stage.view == "compare":
        deep, broad = (each.peak(len(each) - 1) for each in analysis.both_traces)
        return f"Both find {shapes}. The stack peaked at {deep:,}, and the queue at {broad:,}."
    if analysis.stage.view == "cost":
        cost = cost_at(trace, len(trace) - 1)
        most = f"No board of this size takes more than {cost.most_looks:,}."
        return f"{counted(cost.looks, 'look')} at {counted(cost.cells, 'cell')}. {most}"
    return f"{counted(len(filed.islands), 'island')}, {shapes}."


def mistake_note(name: str) -> str:
    """A few words that say a stage is not using the right solver."""
    mistake = MISTAKES[name]
    return f"Broken key: {mistake.title.lower()}" if mistake.flaw else f"Mistake: {mistake.belief}"


def mending(analysis: Analysis) -> str:
    """The fix for a mistaken key."""
    fix = analysis.mistake.flaw.fix if analysis.mistake.flaw else ""
    outcome = f"Now the answer is {analysis.truth.distinct:,}."
    if analysis.stage.mistake == "no-backtrack" and analysis.confused:
        first, second = map(analysis.note, analysis.confused)
        if len(first) <= LONGEST_QUOTED_KEY:
            outcome = f"With the move B for “back”, the keys are {first} and {second}. {outcome}"
    return f"The fix: {fix[:1].lower()}{fix[1:]}\n{outcome}"
