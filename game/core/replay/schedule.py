"""How long each step of a trace is shown, and so which step a time belongs to."""

from array import array
from bisect import bisect_left
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import accumulate
from math import ceil
from typing import Self

from game.core.jobs import Steps
from game.core.level import StepSize
from game.core.search import Act
from game.core.trace import Trace

INSTANT = 1e-7  # not zero, so that every step has a time of its own
MOST_FLIGHTS = 30  # with more islands than this, they fly to the shelf in batches
STEPS_BETWEEN_PAUSES = 20_000
SLOW_CELL, SLOW_FILL, SLOW_FLIGHT = 0.6, 4.5, 2.0  # seconds, for an island that is an example
LARGEST_EXAMPLE = 60  # cells
FIRST_LANDING = 0.55  # how far through its flight a batch starts to land


@dataclass(frozen=True)
class Moment:
    """All that a view needs to draw one instant of a search."""

    trace: Trace
    step: int
    step_share: float  # how much of the step is done, up to 1
    landed: int  # islands on the shelf
    flying: range  # the islands of the flight under way

    @property
    def is_last(self) -> bool:
        """Whether this moment is in the search's final step."""
        return self.step == len(self.trace) - 1


class Schedule:
    """The time at which each step of a trace starts and ends."""

    def __init__(self, trace: Trace, batch: int) -> None:
        """Make an empty schedule for the steps of a trace. Use `timed` to get a full one.

        `batch` is how many finished islands fly to the shelf together.
        """
        self.trace = trace
        self.batch = batch
        self.flights: list[int] = []  # the steps in which islands fly
        self.slow: Collection[int] = ()  # the islands that are taken slowly
        self._times = array("d", [0])

    @classmethod
    def timed(
        cls,
        trace: Trace,
        seconds: Mapping[Act, float],
        batch: int = 1,
        slow: Mapping[int, Mapping[Act, float]] | None = None,
    ) -> Steps[Self]:
        """Return a schedule in which each act lasts as many `seconds` as is given for it.

        Finished islands wait until there are `batch` of them, and then fly to the shelf together.
        `slow` gives a few islands, by number, times of their own.
        """
        schedule, acts = cls(trace, batch), bytearray(trace.acts)
        lengths = _lengths(seconds)
        schedule.slow = slow = slow or {}
        for island, slow_seconds in slow.items():
            fill = trace.fills[island]
            steps = slice(fill.started, fill.filed + 1)
            # These steps get new numbers, which index the lengths that are appended here.
            acts[steps] = bytes(act + len(lengths) for act in acts[steps])
            lengths += _lengths(slow_seconds)
        for number, fill in enumerate(trace.fills, 1):
            if number % batch == 0 or number == len(trace.fills):
                schedule.flights.append(fill.filed)
            else:
                acts[fill.filed] = 0  # it waits for its batch, so this step takes no time
        for start in range(0, len(acts), STEPS_BETWEEN_PAUSES):
            if start:
                yield start / len(acts)
            stretch = map(lengths.__getitem__, acts[start : start + STEPS_BETWEEN_PAUSES])
            schedule._times.extend(accumulate(stretch, initial=schedule._times.pop()))
        return schedule

    @property
    def duration(self) -> float:
        """The length of the whole replay at normal speed, in seconds."""
        return self._times[-1]

    def start_of(self, step: int) -> float:
        """Return when a step begins, in seconds from the start."""
        return self._times[step]

    def end_of(self, step: int) -> float:
        """Return when a step ends, in seconds from the start."""
        return self._times[step + 1]

    def moment_at(self, time: float) -> Moment:
        """Return what is on show at a time, in seconds from the start."""
        step = bisect_left(self._times, time, 1, len(self.trace)) - 1
        start, end = self.start_of(step), self.end_of(step)
        tween = max(0, min(1, (time - start) / (end - start)))
        flight = bisect_left(self.flights, step)
        under_way = self.flights[flight : flight + 1] == [step]
        before, after = (min(len(self.trace.fills), n * self.batch) for n in (flight, flight + 1))
        if under_way and tween < 1:
            # A batch lands one by one, which also spreads the drawing over many frames.
            arrived = int((after - before) * max(0, tween - FIRST_LANDING) / (1 - FIRST_LANDING))
            return Moment(self.trace, step, tween, before + arrived, range(before, after))
        return Moment(self.trace, step, tween, after if under_way else before, range(0))


def _lengths(seconds: Mapping[Act, float]) -> list[float]:
    """Return how long each act lasts, as a list that an act's number can index."""
    return [INSTANT, *(max(INSTANT, seconds.get(act, 0)) for act in Act)]  # acts start at 1


def fill_durations(cell: float) -> dict[Act, float]:
    """Return how long each act of a fill lasts, if the fill spends `cell` seconds on a cell."""
    return {Act.MARK: cell * 0.65, Act.LEAVE: cell * 0.35, Act.TAKE: cell * 0.35}


def reveal_schedule(trace: Trace, examples: Collection[int] = ()) -> Steps[Schedule]:
    """Return a schedule that fits any board into about 5 to 20 seconds.

    The islands whose numbers are in `examples` are taken slowly enough to read.
    """
    islands, land = max(1, len(trace.fills)), max(1, len(trace.visits))
    batch = ceil(islands / 16) if islands > MOST_FLIGHTS else 1
    flights = ceil(islands / batch)
    cell = min(0.3, max(0.11, 2.4 / land), 6.5 / land)
    seconds = {
        Act.BEGIN: 0.5,
        Act.PASS: min(0.12, 2.0 / (trace.grid.height * trace.grid.width)),
        Act.START: min(0.3, 1.2 / islands),
        **fill_durations(cell),
        Act.FILE: min(1.15, 9.5 / flights),
        Act.DONE: 0.3,
    }
    slow = {
        island: {
            Act.START: 0.5,
            **fill_durations(min(SLOW_CELL, SLOW_FILL / size)),
            Act.FILE: SLOW_FLIGHT,
        }
        for island in examples
        if batch == 1 and (size := len(trace.fills[island].visits)) <= LARGEST_EXAMPLE
    }
    return Schedule.timed(trace, seconds, batch, slow)


def lesson_schedule(trace: Trace, size: StepSize) -> Steps[Schedule]:
    """Return a schedule that a class can follow: the smaller the step, the slower it goes."""
    if size == "line":
        seconds = dict.fromkeys(Act, 1.0) | {Act.PASS: 0.35}
    else:
        cell = 0.6 if size == "cell" else min(0.12, 20 / max(1, len(trace.visits)))
        seconds = dict.fromkeys((Act.BEGIN, Act.START, Act.MARK, Act.DONE), cell)
        seconds |= {Act.RECORD: cell / 2, Act.LEAVE: cell / 2, Act.PASS: cell / 6}
    return Schedule.timed(trace, {**seconds, Act.FILE: 1.2})
