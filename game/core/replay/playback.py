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
    """The position of a replay, which can play, pause, step and seek."""

    def __init__(self, schedule: Schedule, *, playing: bool = False) -> None:
        """Start at the beginning and at normal speed, paused unless `playing`."""
        self.schedule = schedule
        self.time = 0.0
        self.speed: float = 1
        self.playing = playing
        self._goal = 0.0  # where a step forward is gliding to, if it is ahead of `time`
        self._glide_speed = 1.0  # the speed of that glide

    @property
    def trace(self) -> Trace:
        """The recorded search that is being replayed."""
        return self.schedule.trace

    @property
    def moment(self) -> Moment:
        """What is on show at the present time."""
        return self.schedule.moment_at(self.time)

    @property
    def step(self) -> int:
        """The step on show, or the one that a glide will end on."""
        return self.schedule.moment_at(max(self.time, self._goal)).step

    @property
    def finished(self) -> bool:
        """Whether the replay has reached its end."""
        return self.time >= self.schedule.duration

    def tick(self, seconds: float) -> bool:
        """Let some seconds pass, and return whether the replay moved."""
        if self.playing:
            self.time = min(self.schedule.duration, self.time + seconds * self.speed)
            self.playing = not self.finished
        elif self.time < self._goal:
            self.time = min(self._goal, self.time + seconds * self._glide_speed)
        else:
            return False
        return True

    def toggle(self) -> None:
        """Play if paused, or pause if playing. Playing from the end starts again."""
        if self.playing:
            self.settle()
        else:
            self.seek(0 if self.finished else self.time)
            self.playing = True

    def settle(self) -> None:
        """Pause at the end of the present step, so that no island is left in the air."""
        if self.time:
            self.go_to(self.moment.step, glide=bool(self.moment.flying))
        self.playing = False

    def change_speed(self, notches: int) -> None:
        """Go so many places up or down the list of speeds."""
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + notches))]

    def seek(self, time: float) -> None:
        """Pause at a time, in seconds from the start."""
        self.time = max(0, min(self.schedule.duration, time))
        self.playing, self._goal = False, 0

    def skip(self) -> None:
        """Pause at the very end."""
        self.seek(self.schedule.duration)

    def go_to(self, step: int, *, glide: bool = False) -> None:
        """Pause at the end of a step. With `glide`, play the way there if it lies ahead."""
        end = self.schedule.end_of(step)
        start = max(self.time, self._goal)
        self.seek(min(start, end) if glide else end)
        self.glide_to(end)

    def glide_to(self, time: float) -> None:
        """Play the way to a time that lies ahead, faster if it is far, and pause there."""
        self._goal = time
        self._glide_speed = max(self.speed, (time - self.time) / LONGEST_GLIDE)

    def advance(self, size: StepSize, direction: int) -> None:
        """Step forward (1) or back (-1) by a line, a cell or an island.

        The step is instant, unless it covers a whole island or an island's flight to the shelf.
        """
        step = self.next_stop(size, direction)
        flies = self.trace.acts[step] == Act.FILE
        self.go_to(step, glide=flies or size == "island")

    def next_stop(self, size: StepSize, direction: int) -> int:
        """Return the step that lies one line, cell or island forward (1) or back (-1)."""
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
        """The acts at which stepping by cell pauses."""
        return CELL_STOPS[self.trace.algorithm]

    def reschedule(self, schedule: Schedule) -> None:
        """Change the pace or the algorithm, and stay at the same point on the same board."""
        moment, playing = self.moment, self.playing
        self.schedule = schedule
        step = matching_step(moment.trace, moment.step, schedule.trace)
        start, end = schedule.start_of(step), schedule.end_of(step)
        self.seek(
            end if moment.step_share == 1 else start + max(0.01, moment.step_share) * (end - start)
        )
        self.playing = playing


def matching_step(trace: Trace, step: int, other: Trace) -> int:
    """Return the step at which `other`, a search of the same board, has marked as many cells."""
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
