"""The hashing view's story, told in *beats*: one for each press of the clicker.

Each island has three beats, and six more follow the last. A beat is a part of one step of the
search, so playing, scrubbing and exporting need nothing but the time.
"""

from bisect import bisect_left
from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from game.core.buckets import BUCKETS, HashSet
from game.core.jobs import Steps
from game.core.replay.schedule import Moment, Schedule, fill_durations
from game.core.search import Act
from game.core.shapes import letter
from game.core.trace import Trace
from game.core.words import counted, pair


class Phase(Enum):
    """What a beat shows."""

    SEARCHING = auto()  # the scan or a fill, with no key yet
    KEY = auto()
    HASH = auto()  # the key's hash, and the bucket that it picks
    FILED = auto()  # what it was compared with, and whether it is new
    TOTAL = auto()
    HASHES_ONLY = auto()  # the keys are thrown away, and the class is asked what will happen
    HASHES_COUNTED = auto()
    CHANGED = auto()  # a key is changed where it lies, and the class is asked what will happen
    NOT_FOUND = auto()
    END = auto()


BEATS = {
    Act.FILE: (Phase.KEY, Phase.HASH, Phase.FILED),
    Act.DONE: (
        Phase.TOTAL,
        Phase.HASHES_ONLY,
        Phase.HASHES_COUNTED,
        Phase.CHANGED,
        Phase.NOT_FOUND,
        Phase.END,
    ),
}
BEAT_SECONDS = 3.0  # when the view is played, and not clicked through
SLOWEST_CELL, LONGEST_SEARCH = 0.1, 20  # seconds
REAL_HASHES = "A real hash mixes the numbers far better, and a real set has many more buckets."


class Beat(NamedTuple):
    """Where the story has got to."""

    phase: Phase
    filed: int  # how many islands' keys have been put into the set

    @property
    def island(self) -> int:
        """The island that is being searched or filed."""
        return self.filed - 1 if self.phase is Phase.FILED else self.filed


def hashing_schedule(trace: Trace) -> Steps[Schedule]:
    """Return a schedule that hurries through each fill, and has time for every beat."""
    cell = min(SLOWEST_CELL, LONGEST_SEARCH / max(1, len(trace.visits)))
    seconds = {act: BEAT_SECONDS * len(phases) for act, phases in BEATS.items()}
    return Schedule.timed(trace, {Act.BEGIN: 0.1, **fill_durations(cell), **seconds})


def beat_at(moment: Moment) -> Beat:
    """Return the beat that is on show at a moment."""
    act = Act(moment.trace.acts[moment.step])
    filed = moment.trace.filed_count(moment.step)
    if act not in BEATS:
        return Beat(Phase.SEARCHING, filed)
    if not filed:  # a board with no land has no story
        return Beat(Phase.END, 0)
    phases = BEATS[act]
    phase = phases[max(0, ceil(moment.step_share * len(phases)) - 1)]
    return Beat(phase, filed - 1 if phase in (Phase.KEY, Phase.HASH) else filed)


def next_beat_time(schedule: Schedule, time: float, direction: int) -> float:
    """Return the time of the beat after (1) or before (-1) the one that is on show at `time`."""
    moment = schedule.moment_at(time)
    # The beats on either side lie in this step, or in the nearest that have beats.
    at = bisect_left(schedule.flights, moment.step)
    steps = [*schedule.flights[max(0, at - 1) : at + 2], len(schedule.trace) - 1]
    now = beat_at(moment)
    times = [
        each
        for step in steps
        for each in _beat_times(schedule, step)
        if beat_at(schedule.moment_at(each)) != now
    ]
    if direction < 0:
        return max((each for each in times if each < time), default=0)
    return min((each for each in times if each > time), default=schedule.duration)


def _beat_times(schedule: Schedule, step: int) -> list[float]:
    """Return a time in each beat of a step. The last is the step's very end."""
    count = len(BEATS[Act(schedule.trace.acts[step])]) if schedule.flights else 1
    middles = (schedule.start_of(step) + (beat + 0.5) * BEAT_SECONDS for beat in range(count - 1))
    return [*middles, schedule.end_of(step)]


def hashing_sentence(hashed: HashSet, beat: Beat) -> str:
    """Return what the class reads during a beat."""
    match beat.phase:
        case Phase.SEARCHING:
            return "Filling the next island…"
        case Phase.KEY:
            return (
                "What is this key's hash? Add up its numbers, ignoring minus signs.\n"
                f"Which bucket does that pick? Divide by {BUCKETS}, and take the remainder."
            )
        case Phase.HASH:
            number = hashed.hashes[hashed.filings[beat.island].family]
            return (
                f"Its hash is {number:,}, so if the set has this key, it is in bucket "
                f"{number % BUCKETS}.\nThe other buckets need not be looked at."
            )
        case Phase.FILED:
            return _filed_sentence(hashed, beat.island)
        case Phase.TOTAL:
            last = hashed.filings[-1]
            return (
                f"{counted(len(hashed.filings), 'island')}, "
                f"{counted(len(hashed.keys), 'distinct shape')}. The set made "
                f"{counted(last.by_set, 'comparison')}, where a list would make {last.by_list:,}."
            )
        case Phase.HASHES_ONLY:
            return (
                "Some real solutions throw the keys away, and keep only the hashes.\nIs that safe?"
            )
        case Phase.HASHES_COUNTED:
            return _hashes_counted_sentence(hashed)
        case Phase.CHANGED | Phase.NOT_FOUND:
            return _changed_sentence(hashed, is_sought=beat.phase is Phase.NOT_FOUND)
    return REAL_HASHES


def _filed_sentence(hashed: HashSet, island: int) -> str:
    """Return the sentence that says what an island's key was compared with, and how that went."""
    filing = hashed.filings[island]
    name, number = letter(filing.family), hashed.hashes[filing.family]
    bucket = f"bucket {number % BUCKETS}"
    if not filing.compared:
        return f"There is nothing in {bucket} to compare it with, so it is a new shape: {name}."
    if not filing.is_new:
        return f"It is compared only within {bucket}. It equals {name}, so it is not added again."
    if filing.compared > 1:
        others = f"the {filing.compared:,} keys in {bucket}"
        return f"It equals none of {others}, so it joins them as a new shape: {name}."
    other = hashed.buckets[number % BUCKETS][0]
    shared = "hash" if hashed.hashes[other] == number else "bucket"
    return (
        f"It has the same {shared} as {letter(other)}, but the keys differ. "
        f"They share {bucket}, and still count as two: {letter(other)} and {name}."
    )


def _hashes_counted_sentence(hashed: HashSet) -> str:
    """Return the sentence that says whether a set of hashes alone would lose a shape."""
    if not hashed.same_hash:
        return "Here no two keys have the same hash, so it works by luck. On other boards it fails."
    first, second = hashed.same_hash
    return (
        f"No. {letter(first)} and {letter(second)} both have the hash {hashed.hashes[first]:,}, so "
        f"{letter(second)} is lost, and the count is {len(hashed.keys) - len(hashed.lost):,}, not "
        f"{len(hashed.keys):,}. A better hash makes this rarer, but not impossible."
    )


def _changed_sentence(hashed: HashSet, *, is_sought: bool) -> str:
    """Return the question about a key that has been changed or, once it `is_sought`, the answer."""
    changed = hashed.changed
    assert changed
    name = letter(changed.family)
    if not is_sought:
        added = " ".join(map(pair, sorted(changed.added)))
        return (
            f"Keep the keys, then. But suppose that {added} is added to key {name} after filing.\n"
            "Can the set still find it?"
        )
    return (
        f"No. Its hash is now {changed.hash:,}, so the set looks in bucket "
        f"{changed.hash % BUCKETS}. But {name} is still in bucket "
        f"{hashed.hashes[changed.family] % BUCKETS}. That is why a key must be frozen."
    )
