"""The rules and the save of Today's voyage, a run of three boards that are made from the date."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import ClassVar, NamedTuple

from game.core.words import counted
from game.features.daily.state.log import Log, LoggedRun, Recipe, seed_of
from game.files.saves.save_file import SaveFile
from game.puzzles.table import KINDS

DAYS_FILE = "daily.json"
BOARDS_IN_A_DAY = 3
DIFFICULTIES = (1, 2, 2, 3, 4, 5, 5)  # for each weekday, from Monday
SEAS = ("lagoon", "tropics", "dunes", "forest", "ice", "sunset", "storm")  # likewise
# The system's own names would follow its language, and the rest of the game does not.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)


@dataclass(frozen=True)
class SavedDays:
    """The save file's contents: a log for each day that was played, for a score or for practice."""

    holds: ClassVar = "daily voyages"

    scored: dict[date, Log] = field(default_factory=dict)  # each begun on its own day
    practice: dict[date, Log] = field(default_factory=dict)
    # For each scored day, the minutes that the clock was ahead of UTC when it was begun.
    zones: dict[date, int] = field(default_factory=dict)


class Streak(NamedTuple):
    """The number of days in a row that were finished: at present, and at best."""

    now: int
    best: int


def local_time() -> datetime:
    """Return the time now, in this computer's time zone."""
    return datetime.now().astimezone()


def _zone_of(time: datetime) -> int:
    """Return how many minutes a time's zone is ahead of UTC."""
    return (time.utcoffset() or timedelta()) // timedelta(minutes=1)


def day_in_words(day: date) -> str:
    """Return a date in English, such as "Tuesday 2 March"."""
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]}"


def is_finished(log: Log | None) -> bool:
    """Return whether a day's log has a result for every board. None is a day not begun."""
    return log is not None and len(log.results) >= BOARDS_IN_A_DAY


def _is_empty(log: Log) -> bool:
    """Return whether a log has neither a result nor a board. A begun day's log has one."""
    return not (log.results or log.board)


def streak_of(saved: SavedDays, time: datetime) -> Streak:
    """Return the player's streak of finished days at `time`, and their longest.

    It is counted from the days themselves, so that a wrong clock cannot spoil it for good. A day
    whose log was lost to damage does not count, and does not break the streak either.
    """
    finished = {day for day, log in saved.scored.items() if is_finished(log)}
    lost = {day for day in saved.zones if _is_empty(saved.scored.get(day, Log()))}
    zones = {day.toordinal(): saved.zones.get(day, 0) for day in finished | lost}
    lengths: dict[int, int] = {}  # for each day's ordinal, the streak that ends on it
    for begun in sorted(finished | lost):
        day = begun.toordinal()
        lengths[day] = _length_before(day, zones[day], zones, lengths)
        if begun in finished:
            lengths[day] += 1
    latest = time.date().toordinal()
    while latest + 1 in lengths:  # the clock has gone back
        latest += 1
    now = lengths.get(latest) or _length_before(latest, _zone_of(time), zones, lengths)
    return Streak(now, max(lengths.values(), default=0))


def _length_before(
    day: int, zone: int, zones: Mapping[int, int], lengths: Mapping[int, int]
) -> int:
    """Return the length of the streak that leads up to `day`, or 0 if there is a gap before it.

    Days are ordinals. `zone` is this day's time zone, `zones` has those of the days played, and
    `lengths` the streak that ends on each. Travelling east can skip a date between one evening and
    the next, and that is no gap.
    """
    has_gone_east = zone > zones.get(day - 2, zone)
    return lengths.get(day - 1) or (lengths[day - 2] if has_gone_east else 0)


class DailyRun(LoggedRun):
    """One day's voyage, scored or for practice.

    Once begun it belongs to its day, whatever the clock does next.
    """

    lives = None  # a miss does not shorten it

    def __init__(self, file: SaveFile[SavedDays], day: date, *, is_scored: bool) -> None:
        """Refer to a day's scored run in the save file or, if not `is_scored`, its practice run."""
        self._file = file
        self.day = day
        self.is_scored = is_scored
        self._zone = _zone_of(local_time())

    @classmethod
    def of(cls, file: SaveFile[SavedDays], day: date, today: date) -> "DailyRun":
        """Return a day's run, which is scored if the day is today or was begun on time."""
        return cls(file, day, is_scored=day == today or day in file.value.scored)

    def clear_practice(self) -> None:
        """Forget this day's practice run if it is finished, to make way for another."""
        practice = DailyRun(self._file, self.day, is_scored=False)
        if practice.is_over:
            practice.update(lambda log: self._new_log(self._file.value))

    def _new_log(self, saved: SavedDays) -> Log:
        """Return an empty log for this day.

        It has the generator of any scored run, so that practice is on the boards that were played.
        """
        return Log(generator=saved.scored.get(self.day, Log()).generator)

    @property
    def log(self) -> Log:
        """The saved log of this day's scored or practice run. It is empty if none was begun."""
        saved = self._file.value
        logs = saved.scored if self.is_scored else saved.practice
        return logs.get(self.day, self._new_log(saved))

    def update(self, change: Callable[[Log], Log]) -> None:
        """Apply `change` to this day's log, and save it. A scored run notes its time zone too."""

        def changed(saved: SavedDays) -> SavedDays:
            """Return the saved days with this day's log changed, and a scored day's zone noted."""
            logs = saved.scored if self.is_scored else saved.practice
            logs = logs | {self.day: change(logs.get(self.day, self._new_log(saved)))}
            if self.is_scored:
                zones = {self.day: self._zone} | saved.zones  # a zone that is already saved stays
                return replace(saved, scored=logs, zones=zones)
            return replace(saved, practice=logs)

        self._file.update(changed)

    @property
    def is_over(self) -> bool:
        """Whether each of the day's boards has a result."""
        return is_finished(self.log)

    @property
    def kinds(self) -> tuple[str, str, str]:
        """The kinds of the day's boards, in order.

        Clouds takes the guess's place every second day, and so on each weekday every second week.
        """
        is_cloudy = self.log.allows_clouds and self.day.toordinal() % 2 == 1
        return "clouds" if is_cloudy else "guess", "terraform", "steer"

    def whereabouts(self, board_index: int) -> str:
        """Return the heading for a board, such as "Tuesday 2 March  ·  1 of 3"."""
        practice = "" if self.is_scored else "Practice  ·  "
        return f"{practice}{day_in_words(self.day)}  ·  {board_index + 1} of {BOARDS_IN_A_DAY}"

    def sea_name(self, board_index: int = 0) -> str:
        """Return the name of the weekday's sea, which all three boards share."""
        return SEAS[self.day.weekday()]

    def recipe(self, board_index: int) -> Recipe | None:
        """Return the kind, seed and difficulty of one of the day's boards, or None past the last.

        The seed comes from the date, and the difficulty from the weekday.
        """
        if board_index >= BOARDS_IN_A_DAY:
            return None
        seed = seed_of(f"daily {self.day.isoformat()}/{board_index}")
        return Recipe(self.kinds[board_index], seed, DIFFICULTIES[self.day.weekday()])

    def summary(self, streak: int) -> str:
        """Return the result as three lines to share, with any `streak` unless this is practice.

        It gives only stars and points, which say nothing about the boards.
        """
        log = self.log
        boards = (
            f"{KINDS[kind].label} {'★' * result.stars}{'☆' * (3 - result.stars)}"
            for kind, result in zip(self.kinds, log.results, strict=False)
        )
        in_a_row = f", {counted(streak, 'day')} in a row" if self.is_scored and streak else ""
        practice = "" if self.is_scored else ", practice"
        return (
            f"Distinct Islands {self.day.isoformat()} (generator {log.generator}{practice})\n"
            f"{'  '.join(boards)}\n{counted(log.score, 'point')}{in_a_row}"
        )


def title_note(days: SavedDays) -> str:
    """Return a few words for the title screen: the streak, or "" if there is none."""
    now = local_time()
    streak = streak_of(days, now).now
    if is_finished(days.scored.get(now.date())):
        return f"Done  ·  {streak:,} in a row"
    return f"Keep {counted(streak, 'day')} in a row" if streak else ""
