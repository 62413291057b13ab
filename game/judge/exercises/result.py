"""What running a step of Write it found, and the run that can then be played back."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.core.grid import Cell, Cells, Grid
from game.core.replay.schedule import Schedule
from game.judge.recording import Claim
from game.judge.report import Lead
from game.puzzles.exercises import Exercise

# "so far" is a pass on the small boards, while the large ones are still being tried.
Standing = Literal["fail", "so far", "pass"]


class ShownCall(NamedTuple):
    """One call on the stack."""

    text: str  # such as "fill(0, 1)"
    is_repeat: bool  # whether the very same call is already on the stack, further out


CALLS_LEFT_OUT = ShownCall("…", is_repeat=False)  # stands for part of a stack that is too deep


class Scene(NamedTuple):
    """What to show at one step of a run."""

    line: int | None  # the line of the step's own code to light, counted from 1
    calls: tuple[ShownCall, ...]  # outermost first
    variables: tuple[tuple[str, str], ...]  # each name, and its value as text
    cell: Cell | None  # to ring; it may lie off the board
    reached: int  # how many of `Showing.reached` have been reached by now
    marked: int  # how many of `Showing.marked` have been marked by now
    claims: int  # how many of `Showing.claims` have been made by now
    words: str  # a sentence on what has just happened, or ""


@dataclass(frozen=True)
class Showing:
    """A step's code at work on one board, scene by scene. The last scene is how it ended."""

    grid: Grid
    scenes: list[Scene]
    schedule: Schedule  # for a `Playback`, whose steps are the scenes
    reached: list[Cell]  # the cells that light up, in order: the code read them, or was given them
    marked: list[Cell]  # those that it went on to choose: to mark as seen, or to return
    claims: list[Claim]  # each time that an island got a key
    keys: list[str]  # the text of each different key, as `Claim.key` numbers them
    at_fault: Cells = frozenset()  # the cells that the explanation speaks of; some may be off it


@dataclass(frozen=True)
class Result:
    """How a step's code has done."""

    standing: Standing
    title: str  # such as "It never stops"
    words: str  # what happened and, for a failure, why
    small_boards: tuple[Grid, ...]  # the few that are tried first
    boards_passed: int | None  # how many of those were passed; None if nothing was run
    showing: Showing | None = None  # on the smallest failing board, or else on the level's
    cause: str = ""  # the name of a failure's cause, for a hand-in
    line: int | None = None  # that raised, or that Python cannot read
    lead: Lead | None = None  # the line to change, once it has been found
    # The earlier step in which the fault lies. All the above, lines too, is then about that step.
    blamed: Exercise | None = None

    @property
    def line_to_look_at(self) -> int | None:
        """The line to change if one has been found, or else the line that failed, or None."""
        return self.lead.line if self.lead else self.line
