"""Playing, stepping and scrubbing a search. The whole state is one time."""

from bisect import bisect_left, bisect_right

from game.core.level import StepSize
from game.core.replay.schedule import Moment, Schedule
from game.core.search import Act
from game.core.trace import Trace

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
CELL_STOPS = {
    "dfs": (Act.RECORD, Act.LEAVE, Act.FILE),
    "bfs": (Act.MARK, Act.RECORD, Act.FILE),
}
LONGEST_GLIDE = 1.6  # seconds, however far a step forward goes


class Playback:
    def __init__(self, schedule: Schedule, *, playing: bool = False) -> None:
        self.schedule = schedule
        self.time = 0.0
        self.speed: float = 1
        self.playing = playing
        self._goal = 0.0  # where a step forward is gliding to, if it is ahead of `time`
        self._glide = 1.0

    @property
    def trace(self) -> Trace:
        return self.schedule.trace

    @property
    def moment(self) -> Moment:
        return self.schedule.moment_at(self.time)

    @property
    def step(self) -> int:
        """The step on show, or the one that a glide will end on."""
        return self.schedule.moment_at(max(self.time, self._goal)).step

    @property
    def finished(self) -> bool:
        return self.time >= self.schedule.duration

    def tick(self, seconds: float) -> bool:
        """Whether anything moved."""
        if self.playing:
            self.time = min(self.schedule.duration, self.time + seconds * self.speed)
            self.playing = not self.finished
        elif self.time < self._goal:
            self.time = min(self._goal, self.time + seconds * self._glide)
        else:
            return False
        return True

    def toggle(self) -> None:
        """Play or pause. Playing from the end starts again."""
        if self.playing:
            self.settle()
        else:
            self.seek(0 if self.finished else self.time)
            self.playing = True

    def settle(self) -> None:
        """Pause with the step in hand complete: on a cell, and with no island left in the air."""
        if self.time:
            self.go_to(self.moment.step, glide=bool(self.moment.flying))
        self.playing = False

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + notches))]

    def seek(self, time: float) -> None:
        self.time = max(0, min(self.schedule.duration, time))
        self.playing, self._goal = False, 0

    def skip(self) -> None:
        self.seek(self.schedule.duration)

    def go_to(self, step: int, *, glide: bool = False) -> None:
        """Pause at the end of a step. A glide plays the way there, if it is ahead."""
        end = self.schedule.end_of(step)
        start = max(self.time, self._goal)
        self.seek(min(start, end) if glide else end)
        self._goal = end
        self._glide = max(self.speed, (end - start) / LONGEST_GLIDE)

    def advance(self, size: StepSize, direction: int) -> None:
        """Step forward (1) or back (-1). Only a flight, or a whole island, takes time."""
        step = self.next_stop(size, direction)
        flies = self.trace.acts[step] == Act.FILE
        self.go_to(step, glide=flies or size == "island")

    def next_stop(self, size: StepSize, direction: int) -> int:
        last, step = len(self.trace) - 1, self.step
        if size == "island":
            stops = [0, *self.schedule.flights, last]
            at = bisect_right(stops, step) if direction > 0 else bisect_left(stops, step) - 1
            return stops[max(0, min(len(stops) - 1, at))]
        if size == "line":
            return max(0, min(last, step + direction))
        acts = self.trace.acts
        if direction < 0:
            return max(0, *(acts.rfind(act, 0, step) for act in self.cell_stops))
        found = (acts.find(act, step + 1) for act in self.cell_stops)
        return min((at for at in found if at >= 0), default=last)

    @property
    def cell_stops(self) -> tuple[Act, ...]:
        """Where a step by cell pauses."""
        return CELL_STOPS[self.trace.algorithm]

    def reschedule(self, schedule: Schedule) -> None:
        """Change the pace or the algorithm, and stay at the same point on the same board."""
        moment, playing = self.moment, self.playing
        self.schedule = schedule
        step = matching_step(moment.trace, moment.step, schedule.trace)
        start, end = schedule.start_of(step), schedule.end_of(step)
        self.seek(end if moment.tween == 1 else start + max(0.01, moment.tween) * (end - start))
        self.playing = playing


def matching_step(trace: Trace, step: int, other: Trace) -> int:
    """The step at which another search of the same islands has marked as many cells."""
    if other is trace:
        return step
    island = trace.started_count(step) - 1
    if island < 0:
        return step
    ours, theirs = trace.fills[island], other.fills[island]
    if step >= ours.filed:
        return theirs.filed + step - ours.filed
    if step == ours.started:
        return theirs.started
    return other.visits[trace.marked_count(step) - 1].marked
