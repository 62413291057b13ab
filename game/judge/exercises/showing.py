"""Turning a recording of a step of Write it into the scenes that the player watches.

Every line of the step's own code gets a scene. In an earlier function, only reaching new land,
marking it and filing a key do.
"""

from collections import defaultdict
from itertools import pairwise

from game.core.grid import Cell, Cells
from game.core.jobs import finish
from game.core.shapes import letter
from game.core.words import pair
from game.judge.child.close_watching import FILL, Note
from game.judge.exercises.examiner import Examiner
from game.judge.exercises.result import CALLS_LEFT_OUT, Scene, Showing, ShownCall
from game.judge.recording import Call, Claim, RecordedLine, Recording
from game.judge.running.runners import Failure
from game.judge.walkthrough import schedule_for
from game.puzzles.exercises import EXERCISES

MOST_REPEATS_SHOWN = 3  # of calls that go round in a circle
MOST_ENDLESS_SCENES = 80
MOST_CALLS_SHOWN = 12  # the innermost; the outermost is always there too


def showing_of(
    recording: Recording, examiner: Examiner, ending: str, at_fault: Cells = frozenset()
) -> Showing:
    """Return the scenes of a recording. `ending` is the title of its failure, or "" if none."""
    maker = SceneMaker(recording, examiner)
    scenes = maker.scenes()
    if not recording.is_whole and ending:
        scenes = _start_of_endless(scenes)
    last = scenes[-1]
    if isinstance(recording.answer, Failure):
        line = recording.answer.line if recording.is_whole else None
        words = "Python stops here, with an error." if line else f"{ending}."
        last = last._replace(line=line or last.line, words=words)
    else:
        words = maker.last_return
        if not recording.is_whole:
            words = "The rest is too long to show."
            words += f" In the end it returns {recording.answer}." if examiner.check.problem else ""
        words += "" if ending else " That is right."
        last = last._replace(line=None, calls=(), cell=None, words=words)
    scenes.append(last)
    finding = _where_it_grows([scene.reached + scene.marked for scene in scenes])
    filing = _where_it_grows([scene.claims for scene in scenes])
    return Showing(
        grid=recording.grid,
        scenes=scenes,
        schedule=finish(schedule_for(recording.grid, len(scenes) - 1, finding, filing)),
        reached=list(maker.reached),
        marked=list(maker.marked),
        claims=recording.claims[: last.claims],
        keys=recording.keys,
        at_fault=at_fault,
    )


def _where_it_grows(counts: list[int]) -> list[int]:
    """Return the places in a list at which the count is greater than it was just before."""
    return [place for place, (old, new) in enumerate(pairwise([0, *counts])) if new > old]


def _start_of_endless(scenes: list[Scene]) -> list[Scene]:
    """Return enough of a run that never stops to show that it goes round in a circle."""
    for count, scene in enumerate(scenes[:MOST_ENDLESS_SCENES], 1):
        if sum(call.is_repeat for call in scene.calls) == MOST_REPEATS_SHOWN:
            return scenes[:count]
    return scenes[:MOST_ENDLESS_SCENES]


class SceneMaker:
    """A walk through a recording, which keeps what the player would see so far."""

    def __init__(self, recording: Recording, examiner: Examiner) -> None:
        """Start before the first step."""
        self._recording = recording
        self._own_lines = examiner.program.own_lines
        self._parameters = examiner.check.exercise.parameters
        self.reached: dict[Cell, None] = {}  # in order
        self.marked: dict[Cell, None] = {}
        self.last_return = ""  # a sentence on how the latest outermost call ended
        self._scenes: list[Scene] = []
        self._now = Scene(None, (), (), None, 0, 0, 0, "")
        self._stacks: dict[int, tuple[ShownCall, ...]] = {}
        self._asks_about_cells = self._parameters == ("grid", "r", "c")

    def scenes(self) -> list[Scene]:
        """Walk through the whole recording, and return its scenes."""
        recording = self._recording
        events: defaultdict[int, list[Note | Claim]] = defaultdict(list)
        for note in recording.notes:
            events[note.step].append(note)
        for claim in recording.claims:
            events[claim.step].append(claim)
        for step, line in enumerate(recording.lines):
            self._take_step(line)
            has_failed = step == len(recording.lines) - 1 and isinstance(recording.answer, Failure)
            for event in events.get(step, ()):
                if isinstance(event, Claim):
                    self._take_claim(event)
                elif not (has_failed and event.sort == "return"):  # an error ends calls too
                    self._take_note(event)
        return self._scenes or [self._now]

    def _add_scene(self, words: str = "") -> None:
        """Add the present state as a scene, unless it would look just like the last one."""
        last = self._scenes[-1] if self._scenes else self._now
        if not words and (last.line, last.calls) == (self._now.line, self._now.calls):
            words = last.words  # a sentence stays for as long as its line and its call do
        self._now = self._now._replace(
            reached=len(self.reached), marked=len(self.marked), words=words
        )
        if self._scenes[-1:] != [self._now]:
            self._scenes.append(self._now)

    def _take_step(self, line: RecordedLine) -> None:
        """Follow one step of the recording, and add a scene if it is worth seeing."""
        recording, grid = self._recording, self._recording.grid
        call, is_own = recording.calls[line.call], line.number <= self._own_lines
        is_new_call = line.call not in self._stacks
        calls = self._stack_of(line.call)
        cell, words = None, ""
        if line.row is not None:
            cell, what = self._read_in_words(line)
            words = f"{'It' if is_own else call.function_name} reads {what}."
        elif is_new_call and len(call.numbers) >= 2 and (is_own or self._asks_about_cells):
            cell, words = (call.numbers[0], call.numbers[1]), f"{_in_full(call)} begins."
        elif is_own and len(calls) < len(self._now.calls) and len(call.numbers) >= 2:
            cell, words = (call.numbers[0], call.numbers[1]), f"It is back in {_in_full(call)}."
        is_lit = cell and cell in grid and (self._asks_about_cells or grid.is_land(cell))
        is_new = is_lit and cell not in self.reached
        if is_own:
            variables = _variables_in(recording.values[line.values_index])
            self._now = self._now._replace(line=line.number, variables=variables)
            cell = cell or self._cell_of_island(dict(variables))
            is_lit = is_lit or "island" in self._parameters
        if cell and is_lit:
            self.reached[cell] = None
        has_failed = line is recording.lines[-1] and isinstance(recording.answer, Failure)
        if is_own or is_new or has_failed or (cell and self._asks_about_cells):
            self._now = self._now._replace(calls=calls, cell=cell or self._now.cell)
            self._add_scene(words)

    def _cell_of_island(self, variables: dict[str, str]) -> Cell | None:
        """Return the land cell that a key's code has in `r` and `c`, or None."""
        r, c = variables.get("r", ""), variables.get("c", "")
        if "island" in self._parameters and r.isdecimal() and c.isdecimal():
            return (int(r), int(c)) if self._recording.grid.is_land((int(r), int(c))) else None
        return None

    def _read_in_words(self, line: RecordedLine) -> tuple[Cell, str]:
        """Return the cell that a step read, which may be off the board, and words for it."""
        grid = self._recording.grid
        cell = line.cell_on(grid) or (line.row or 0, 0)
        index = f"grid[{line.row}]" + ("" if line.column is None else f"[{line.column}]")
        if line.column is None or cell not in grid:
            return cell, f"{index}, which is off the board"
        found = "land" if grid.is_land(cell) else "water"
        if cell != (line.row, line.column):
            return cell, f"{index}, which Python takes from the far side: {found}"
        return cell, f"{index}: {found}"

    def _stack_of(self, number: int) -> tuple[ShownCall, ...]:
        """Return the calls that are open during a call, less the middle of a very deep stack."""
        if number not in self._stacks:
            call = self._recording.calls[number]
            outer = () if call.caller is None else self._stacks.get(call.caller, ())
            text = _text_of(call)
            is_repeat = any(other.text == text for other in outer)
            if len(outer) > MOST_CALLS_SHOWN:
                outer = (outer[0], CALLS_LEFT_OUT, *outer[3:])
            self._stacks[number] = (*outer, ShownCall(text, is_repeat))
        return self._stacks[number]

    def _take_note(self, note: Note) -> None:
        """Add a scene for a mark, a return or something printed."""
        call, cells = self._recording.calls[note.call], [(r, c) for r, c in note.cells]
        variables = _variables_in(note.variables) or self._now.variables
        self._now = self._now._replace(calls=self._stack_of(note.call), variables=variables)
        if note.sort == "print":
            self._add_scene(f"It prints: {note.text}")
        elif note.sort == "mark":
            self.marked |= dict.fromkeys(cells)
            self._add_scene(f"It marks {', '.join(map(pair, cells[:4]))}." if cells else "")
        else:
            self._take_return(note, call, cells)

    def _take_return(self, note: Note, call: Call, cells: list[Cell]) -> None:
        """Add the scene in which one of the step's own calls returns."""
        words = f"{_in_full(call)} returns {note.text}."
        if note.text == "None" and call.function_name == FILL:
            words = f"{_in_full(call)} has finished."
        if call.caller is None:
            self.last_return = words
            if self._asks_about_cells:
                asked = [(call.numbers[0], call.numbers[1])] if note.text == "True" else []
                self.marked |= dict.fromkeys(cells or asked)
        self._add_scene(words)

    def _take_claim(self, claim: Claim) -> None:
        """Add the scene in which an island gets its key."""
        is_new = all(it.key != claim.key for it in self._recording.claims[: self._now.claims])
        words = f"This island’s key is new: {letter(claim.key)}."
        if not is_new:
            words = f"This island gets key {letter(claim.key)} again."
        self._now = self._now._replace(claims=self._now.claims + 1, cell=None)
        self._add_scene(words)


def _text_of(call: Call) -> str:
    """Return a call with only its numbers, such as "fill(0, 1)"."""
    return f"{call.function_name}({', '.join(map(str, call.numbers)) or '…'})"


def _in_full(call: Call) -> str:
    """Return a call of a step's function as it is written, and any other with only its numbers."""
    for exercise in EXERCISES.values():
        if exercise.function == call.function_name:
            return exercise.call_for(call.numbers)
    return _text_of(call)


def _variables_in(text: str) -> tuple[tuple[str, str], ...]:
    """Return the name and the value on each line of a text such as "r=1"."""
    return tuple(line.partition("=")[::2] for line in text.splitlines())
