"""Choosing, from a recording, the first thing that went wrong, and telling it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import combinations, pairwise

from game.core.errors import visible
from game.core.grid import Cell, Grid
from game.core.solver import Solution
from game.core.words import counted, pair
from game.judge.causes import likely_cause
from game.judge.explaining.exceptions import plain_cause_of
from game.judge.explaining.scan import Scan, first_wrong_turn, scan_in
from game.judge.imitations import Cause
from game.judge.packing import padded
from game.judge.recording import Call, Claim, RecordedLine, Recording, record
from game.judge.running.runners import Failure, Host
from game.judge.source.text import Source, Unrunnable
from game.judge.subject import Subject

# The causes that tell what went wrong, but could come from several mistakes.
SYMPTOMS = (
    *("fills-water", "stops-short", "strays", "skipped", "same-key", "different-keys"),
    *("index", "missing-key"),
)
MOST_CELLS_RECORDED = 600  # a larger board would hold up the verdict
RECORDING_SECONDS = 2.0
MOST_CALLS_TOLD = 5  # of a chain that never ends
MOST_READS_OF_A_CELL = 10  # a right fill reads one from each side, and the scan once more
ADDRESS = " at 0x"  # in the text of a generator, or of an object whose class has no __repr__
LONGEST_KEY_TOLD = 70  # characters


def cause_in_python(host: Host, subject: Subject, source: Source, grid: Grid) -> Cause | None:
    """Return what a Python solution does wrong on a board, or None if nothing can be told.

    If the recording shows only a symptom, further boards may name the mistake behind it.
    """
    account = None
    if grid.height * grid.width <= MOST_CELLS_RECORDED:
        with suppress(Unrunnable):
            account = account_of(record(host, subject, source, grid, RECORDING_SECONDS), subject)
    if account and account.name not in SYMPTOMS:
        return account
    mistake = likely_cause(subject, grid)
    if not (account and mistake):
        return account or mistake
    if mistake.name == "constant":  # which says less than the account does
        return account
    return Cause(mistake.name, f"{account.words} {mistake.words}")


def account_of(recording: Recording, subject: Subject) -> Cause | None:
    """Return what a solution did wrong in a recorded run, or None if the recording does not say."""
    if isinstance(recording.answer, Failure):
        return cause_of_failure(recording, recording.answer)
    return _wrong_answer(recording, subject) if recording.is_whole else None


def cause_of_failure(recording: Recording, answer: Failure) -> Cause | None:
    """Return why a recorded run gave no answer, or None if the recording does not say."""
    if answer.message.startswith("RecursionError"):
        return _endless_calls(recording)
    if answer.message.startswith("IndexError") and recording.is_whole:
        return _off_the_board(recording) or plain_cause_of(answer.message)
    if answer.line is None and not recording.is_whole:  # it ran out of time, or of memory
        return plain_cause_of(answer.message) or _endless_loop(recording)
    return plain_cause_of(answer.message)


def _wrong_answer(recording: Recording, subject: Subject) -> Cause | None:
    """Return the first thing that went wrong in a run that ended with the wrong number."""
    # Right code may read the far side and then ignore it. Water there shows whether this does.
    wrapped = wrapped_read(recording)
    if wrapped and subject.is_right(padded(recording.grid, top=1, left=1, bottom=1, right=1)):
        return wrapped
    if scan := scan_in(recording):
        counts_fills = _counts_fills(recording, scan, subject)
        if cause := first_wrong_turn(recording, scan, counts_fills=counts_fills):
            return cause
    return wrong_keys(recording.truth, recording.claims, dict(enumerate(recording.keys)))


def _counts_fills(recording: Recording, scan: Scan, subject: Subject) -> bool:
    """Return whether each of a scan's fills went towards an answer that is too large."""
    fills, answer = len(scan.fills), recording.answer
    if isinstance(answer, Failure) or answer < subject.expected(recording.grid):
        return False
    return fills == len(recording.claims) if recording.claims else fills == answer


def _cells_of(calls: Sequence[Call]) -> list[Cell]:
    """Return the cell that each of one function's calls is for, or [] if they are given none.

    The cell is the two arguments in a row that vary most, since an origin stays the same.
    """
    choices = zip(*(pairwise(call.numbers) for call in calls), strict=False)
    return list(max(list(choices)[::2], key=lambda cells: len(set(cells)), default=()))


def _endless_calls(recording: Recording) -> Cause | None:
    """Return how a recursion went round in a circle or on without end, or None if it is unseen."""
    calls = recording.call_stacks[recording.lines[-1].call]
    [(name, depth)] = Counter(call.function_name for call in calls).most_common(1)
    if depth < MOST_CALLS_TOLD:
        return None  # it is in another file
    cells = _cells_of([call for call in calls if call.function_name == name])
    repeat = next((place for place, cell in enumerate(cells) if cell in cells[:place]), None)
    if not cells:
        return Cause("endless", f"{name}() calls itself again and again, and nothing stops it.")
    if repeat is None:
        chain = ", which calls ".join(map(pair, cells[1:3]))
        words = f"{pair(cells[0])} calls {chain}, and so on. Nothing stops it at the board's edge."
        return Cause("bounds", words)
    first, *circle = map(pair, cells[cells.index(cells[repeat]) : repeat + 1])
    chain = ", which calls ".join(circle)
    if len(circle) > MOST_CALLS_TOLD:
        chain = f"{circle[0]}, and so on round to {circle[-2]}, which calls {first}"
    return Cause("endless", f"{first} calls {chain} again. So the fill never ends.")


def _endless_loop(recording: Recording) -> Cause | None:
    """Return how a run that was cut short kept doing the same thing, or None if it did not."""
    later_lines = recording.lines[len(recording.lines) // 2 :]
    reads = Counter(filter(None, (line.cell_on(recording.grid) for line in later_lines)))
    repeated = [cell for cell, count in reads.most_common() if count > MOST_READS_OF_A_CELL]
    if repeated:
        land = [cell for cell in repeated if cell in recording.truth.island_at]
        cells = " and ".join(map(pair, sorted((land or repeated)[:2])))
        return Cause("endless", f"It comes back to {cells} again and again, and never moves on.")
    if len({line.values_index for line in later_lines}) * MOST_READS_OF_A_CELL < len(later_lines):
        top = min(line.number for line in later_lines)
        words = f"The loop at line {top} goes round and round, doing the same thing each time."
        return Cause("endless", recording.source.with_cells_named(words))
    return None


def _index_of(line: RecordedLine) -> tuple[str, int]:
    """Return "row" and its index if a read's row is at fault, or else the same for its column."""
    if line.column is None or ((line.row or 0) < 0 <= line.column):
        return "row", line.row or 0
    return "column", line.column


def wrapped_read(recording: Recording) -> Cause | None:
    """Return how a negative index found land, or None if none did.

    The first read that found new land is told of or, failing that, the first that found any.
    """
    causes: dict[bool, Cause] = {}  # by whether that land had been read before
    cells_read = set()
    for line in recording.lines:
        side, index = _index_of(line)
        cell = line.cell_on(recording.grid)
        if cell and index < 0 and cell in recording.truth.island_at:
            words = (
                f"It steps off the board to {side} −{-index}. That is no error in Python, where "
                f"{side} −1 is the last {side}. So it finds the land at {pair(cell)}, and takes "
                "that for a neighbour."
            )
            causes.setdefault(cell in cells_read, Cause("wrap", words))
        cells_read.add(cell)
    return causes.get(False) or causes.get(True)


def _off_the_board(recording: Recording) -> Cause | None:
    """Return how a run's last step read outside the grid, or None if it did not."""
    last, grid = recording.lines[-1], recording.grid
    if last.row is None or ((cell := last.cell_on(grid)) and cell in grid):
        return None
    side, index = _index_of(last)
    if last.column is not None and last.column >= grid.width:
        side, index = "column", last.column
    if index < 0 and (wrapped := wrapped_read(recording)):
        return wrapped
    words = f"It reads {side} {index}, but this board has {extent_of(grid, side)}."
    return Cause("bounds", words.replace("-", "−"))


def extent_of(grid: Grid, side: str) -> str:
    """Return words such as "3 rows, numbered 0 to 2". `side` is "row" or "column"."""
    size = grid.height if side == "row" else grid.width
    numbered = f"numbered 0 to {size - 1}" if size > 1 else f"which is {side} 0"
    return f"{counted(size, side)}, {numbered}"


def wrong_keys(
    truth: Solution, claims: Sequence[Claim], key_texts: Mapping[int, str]
) -> Cause | None:
    """Return the first two islands whose keys are wrongly alike or unlike, or else None."""
    claims = [claim for claim in claims if claim.cells in truth.islands]
    for one, other in combinations(claims, 2):
        cells = min(one.cells), min(other.cells)
        first_family, second_family = (truth.family_of[truth.island_at[cell]] for cell in cells)
        islands = "The islands at {} and {}".format(*map(pair, cells))
        texts = [visible(key_texts[claim.key]) for claim in (one, other)]
        are_short = max(map(len, texts)) <= LONGEST_KEY_TOLD
        if first_family != second_family and one.key == other.key:
            key = f"the key {texts[0]}" if are_short else "the same key"
            return Cause("same-key", f"{islands} are different shapes, but both get {key}.")
        if first_family == second_family and one.key != other.key:
            keys = "get the keys {} and {}".format(*texts) if are_short else "get different keys"
            if ADDRESS in texts[0]:
                keys = "get keys that are objects. By default, an object equals only itself"
            elif texts[0] == texts[1] and are_short:
                keys = f"both get the key {texts[0]}. It is counted twice"
            return Cause("different-keys", f"{islands} are twins, and {keys}.")
    return None
