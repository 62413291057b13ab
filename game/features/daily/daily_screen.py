"""The screen of Today's voyage: its three islands, the streak, and a calendar of past days."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import pairwise

from game.core.words import counted
from game.drawing.chart import (
    draw_boat,
    draw_flag,
    draw_island_in,
    draw_way,
    grown_island,
    point_along,
)
from game.drawing.cheers import SPARKS_SECONDS, draw_sparks
from game.features.daily.state import daily
from game.features.daily.state.daily import (
    BOARDS_IN_A_DAY,
    DIFFICULTIES,
    WEEKDAYS,
    DailyRun,
    day_in_words,
    streak_of,
)
from game.features.daily.state.log import Result
from game.puzzles.generating.generator import GENERATOR_VERSION
from game.puzzles.table import KINDS
from game.screens.requests import PlayNextBoard
from game.screens.screen import IDLE_SLICE, Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button, stars
from game.widgets.controls import Command, Control, Topic
from game.widgets.frame import Frame
from game.widgets.theme import (
    BODY,
    BUTTON,
    HEADING,
    MAIN_BUTTON_HEIGHT,
    PAD,
    PANEL_ROUND,
    ROW,
    SMALL,
    TITLE,
    mix,
)

PANEL_HEIGHT = 176
ACTIONS_WIDTH = 250
ROW_LABELS_WIDTH = 74  # to the left of the calendar's days
EARLIEST_DAY = date(2001, 1, 1)  # that can be practised; it is a Monday


class DailyScreen(Screen):
    """A screen that shows one day's voyage, from which the player starts or continues it."""

    name = "Voyage"
    topics = (
        Topic(
            "Sail today",
            "Three puzzles, with one try at each. They get harder from Monday to the weekend, "
            f"and are the same for everyone on generator {GENERATOR_VERSION}.",
            "enter",
        ),
        Topic(
            "Keep a streak",
            "Finish a day’s voyage, right or wrong, and it counts. "
            "One that you began on its day can be finished later.",
        ),
        Topic(
            "Practise", "Any past day is open, for no score.", "p left right pageup pagedown home"
        ),
    )

    def __init__(self, services: Services) -> None:
        """Show today's voyage, or yesterday's if that is under way and today's is not begun."""
        super().__init__(services)
        self._file = services.save_file(daily.DAYS_FILE, daily.SavedDays())
        self._today = daily.local_time().date()
        self._day = self._today  # the day on show
        self._is_practising = False
        self._was_over = True  # whether its run was over when this screen was last on top
        self._cheered_at: float | None = None
        # After midnight, a voyage that was under way is still the one to finish.
        yesterday = date.fromordinal(max(1, self._today.toordinal() - 1))
        scored = self._file.value.scored
        is_under_way = yesterday in scored and not self._run_of(yesterday).is_over
        self._show(yesterday if is_under_way and self._today not in scored else self._today)

    def _run_of(self, day: date) -> DailyRun:
        """Return a day's scored run if it has or can have one, or else its practice run."""
        return DailyRun.of(self._file, day, self._today)

    @property
    def voyage(self) -> DailyRun:
        """The run on show, which is the chosen day's scored run or its practice run."""
        if self._is_practising:
            return DailyRun(self._file, self._day, is_scored=False)
        return self._run_of(self._day)

    @property
    def _latest_day(self) -> date:
        """The last day that can be chosen.

        It is today, unless the clock has gone back since a later day was played.
        """
        return max((self._today, *self._file.value.scored))

    def _is_open(self, day: date) -> bool:
        """Return whether a day can be chosen, because it has come or has already been played."""
        return day <= self._today or day in self._file.value.scored

    def _show(self, day: date) -> None:
        """Choose a day in the calendar, and show its voyage."""
        self._day = day
        self._is_practising = False
        self.sea_name = self.voyage.sea_name()
        self._was_over = self.voyage.is_over

    def _step(self, days: int) -> None:
        """Move the chosen day on by `days`, or back if negative, to one that can be chosen."""
        first = min(EARLIEST_DAY, self._today).toordinal()
        last = self._latest_day.toordinal()
        day = date.fromordinal(max(first, min(last, self._day.toordinal() + days)))
        if not self._is_open(day):  # skip the days that are yet to come
            open_days = (self._today, *self._file.value.scored)
            if days > 0:
                day = min(other for other in open_days if other > day)
            else:
                day = max(other for other in open_days if other < day)
        self._show(day)

    def tick(self, seconds: float) -> bool:
        """Generate the coming boards, and follow the date past midnight.

        Return whether the date has changed.
        """
        if not self.voyage.is_over:
            self.voyage.prepare(IDLE_SLICE)
        before = self._today
        self._today = daily.local_time().date()
        is_untouched = self._day == before and self._day not in self._file.value.scored
        if self._today != before and (is_untouched or not self._is_open(self._day)):
            self._show(self._today)
        return self._today != before

    def _sail(self) -> PlayNextBoard | None:
        """Return the request to play the run's next board, or None if the run is over."""
        self._file.refresh()  # another window may have finished it
        return None if self.voyage.is_over else PlayNextBoard(self.voyage)

    def _practise(self) -> PlayNextBoard | None:
        """Switch to this day's practice run, and return the request to play its next board.

        A finished practice run starts afresh. None means that another window has just finished it.
        """
        self.voyage.clear_practice()
        self._is_practising = True
        self._was_over = False
        return self._sail()

    def draw(self, frame: Frame) -> None:
        """Draw the day's boards, the week, and either the score or the button to sail."""
        voyage = self.voyage
        streak = streak_of(self._file.value, daily.local_time())
        title = "Today’s voyage" if self._day == self._today else day_in_words(self._day)
        note = day_in_words(self._day) if self._day == self._today else str(self._day.year)
        body, _ = self.header(frame, title, note if voyage.is_scored else f"Practice  ·  {note}")
        panel = body.take_bottom(PANEL_HEIGHT, 8)
        self._draw_boards(frame, body.middle(1100, 460), voyage)
        frame.panel(panel, radius=PANEL_ROUND)
        inside = panel.inset(PAD)
        actions = inside.take_right(ACTIONS_WIDTH, 24)
        self._draw_week(frame, inside, streak)
        if voyage.is_over:
            self._draw_score(frame, actions, voyage, streak.now)
        else:
            self._draw_start(frame, actions, voyage)

    def _draw_boards(self, frame: Frame, box: Box, voyage: DailyRun) -> None:
        """Draw the day's three boards as islands on a way, with the boat as far as it has got."""
        results = voyage.log.results[:BOARDS_IN_A_DAY]
        columns = box.inset(70, 0).columns(BOARDS_IN_A_DAY, 16)
        lands = []
        for board_index, column in enumerate(columns):
            drop = 0.19 if board_index % 2 else 0.07
            lands.append(column.inset().take_top(box.h * 0.5).moved(0, box.h * drop))
        # The way comes in from one side of the window, and leaves by the other.
        spacing = columns[1].x - columns[0].x
        x, y = lands[1].centre
        points = [(x - 2 * spacing, y), *(land.centre for land in lands), (x + 2 * spacing, y)]
        for board_index, (start, end) in enumerate(pairwise(points)):
            draw_way(frame, start, end, len(results) - board_index + 0.5)
        for board_index, (column, land) in enumerate(zip(columns, lands, strict=True)):
            self._draw_board(frame, column, land, board_index, results)
        boat = point_along(points[len(results)], points[len(results) + 1], 0.5)
        draw_boat(frame, boat, 78)
        if voyage.is_over and not self._was_over:
            self._was_over = True
            self._cheered_at = frame.now
        draw_sparks(frame, boat, 200, frame.motion(self._cheered_at, SPARKS_SECONDS))

    def _draw_board(
        self, frame: Frame, column: Box, land: Box, board_index: int, results: Sequence[Result]
    ) -> None:
        """Draw one board as an island in `land`, with its kind and any result lower in `column`.

        `results` are those of the boards played so far. A click on the next board's island plays
        it.
        """
        result = results[board_index] if board_index < len(results) else None
        shape = grown_island(f"{self._day}/{board_index}")
        shore = draw_island_in(frame, land.inset(56, 12), shape, self.sea_name, 38)
        if board_index == len(results):
            frame.add(Control("next island", shore, self._sail, tab_stop=False))
        elif result and result.stars:
            draw_flag(frame, shore, shape, 54)
        column.take_top(land.bottom - column.y, 2)
        kind = KINDS[self.voyage.kinds[board_index]]
        frame.text(kind.label, column.take_top(24, 2), HEADING, align="centre")
        if result:
            stars(frame, column.take_top(26, 2), result.stars)
            frame.paragraph(result.mistake, column, SMALL, frame.theme.muted, "centre")

    def _draw_score(self, frame: Frame, box: Box, voyage: DailyRun, streak: int) -> None:
        """Draw a finished run's points, with buttons to copy its result and to practise it."""
        is_today = self._day == self._today
        summary = voyage.summary(streak if is_today else 0)
        copy_summary = partial(self.services.copy, summary, "the result")
        copy = Command("Copy the result", copy_summary, ("enter", "ctrl+c"))
        button(frame, box.take_bottom(MAIN_BUTTON_HEIGHT, 8), copy, "primary", style=BUTTON)
        practise = Command("Play it for practice", self._practise, ("p",))
        button(frame, box.take_bottom(ROW - 4, 6), practise)
        if is_today:
            words = "A new voyage sails at midnight."
            frame.text(words, box.take_bottom(20), SMALL, frame.theme.muted, "centre")
        frame.text(counted(voyage.log.score, "point"), box, TITLE, frame.theme.accent, "centre")

    def _draw_start(self, frame: Frame, box: Box, voyage: DailyRun) -> None:
        """Draw the button that starts or continues a run, and say whether the run is scored."""
        start = "Set sail" if voyage.is_scored else "Practise"
        label = "Sail on" if voyage.log.results or voyage.log.board else start
        sail = Command(label, self._sail, ("enter",))
        button(frame, box.take_bottom(MAIN_BUTTON_HEIGHT, 8), sail, "primary", style=BUTTON)
        if not voyage.is_scored:
            words = "This is for practice. Only a voyage begun on its own day is scored."
        elif self._day == self._today:
            words = "Three puzzles, one try at each. Everyone sails the same ones today."
        else:
            words = "You began this voyage on its day, so it still counts."
        frame.paragraph(words, box, BODY, middle=True)

    def _draw_week(self, frame: Frame, box: Box, streak: daily.Streak) -> None:
        """Draw the calendar: the streak, buttons for other weeks, and the chosen week's days."""
        heading = box.take_top(30, 8)
        can_go_on = self._day < self._latest_day
        for label, icon, key, days in (
            ("Next week", "right", "pagedown", 7),
            ("Previous week", "left", "pageup", -7),
        ):
            step = partial(self._step, days)
            turn = Command(label, step, (key,), days < 0 or can_go_on, icon, repeats=True)
            button(frame, heading.take_right(32, 6), turn)
        frame.offer(
            Command("Previous day", partial(self._step, -1), ("left",), repeats=True),
            Command("Next day", partial(self._step, 1), ("right",), can_go_on, repeats=True),
            Command("Today", partial(self._show, self._today), ("home",)),
        )
        _draw_streak(frame, heading, streak)
        _, _, difficulty_row, stars_row = _rows_of_a_day(box.take_left(ROW_LABELS_WIDTH))
        frame.text("Difficulty", difficulty_row, SMALL, frame.theme.muted)
        frame.text("Stars", stars_row, SMALL, frame.theme.muted)
        monday = self._day.toordinal() - self._day.weekday()
        for number, place in enumerate(box.columns(7, 6)):
            if monday + number <= date.max.toordinal():
                self._draw_day(frame, place, date.fromordinal(monday + number))

    def _draw_day(self, frame: Frame, box: Box, day: date) -> None:
        """Draw one day of the calendar, with its weekday, date, difficulty and stars."""
        theme = frame.theme
        is_open = self._is_open(day)
        if is_open:
            name = f"day {day}"
            frame.add(Control(name, box, partial(self._show, day), tab_stop=False))
            frame.panel(box, mix(theme.raised, theme.text, 0.08 * frame.is_hovered(name)), 10)
        if day == self._day or not is_open:
            frame.outline(box, theme.accent if is_open else theme.raised, 10)
        weekday_row, date_row, difficulty_row, stars_row = _rows_of_a_day(box)
        if day == self._today:
            frame.text("Today", weekday_row, SMALL, theme.accent, "centre")
        else:
            frame.text(WEEKDAYS[day.weekday()][:3], weekday_row, SMALL, theme.muted, "centre")
        ink = None if is_open else theme.muted
        frame.text(str(day.day), date_row, TITLE.scaled(0.9), ink, "centre")
        _draw_difficulty(frame, difficulty_row, DIFFICULTIES[day.weekday()])
        log = self._file.value.scored.get(day)
        if log and daily.is_finished(log):
            tally = f"{log.stars}/{3 * BOARDS_IN_A_DAY}"
            words = frame.text(tally, stars_row.moved(8, 0), SMALL, align="centre")
            frame.icon("star", (words.x - 10, words.centre[1]), 15, theme.gold)
        elif log:
            frame.text("begun", stars_row, SMALL, theme.muted, "centre")


def _rows_of_a_day(box: Box) -> list[Box]:
    """Return the rows of a column of the calendar: the weekday, date, difficulty and stars."""
    return box.inset(4, 6).rows(4)


def _draw_streak(frame: Frame, row: Box, streak: daily.Streak) -> None:
    """Draw how many days in a row have been finished, and the longest streak if it was longer."""
    theme = frame.theme
    frame.icon("sun", row.take_left(26, 8).centre, 26, theme.gold if streak.now else theme.muted)
    if streak.now:
        words = f"{counted(streak.now, 'day')} in a row"
    else:
        words = "Finish today’s to start a streak"
    row.take_left(frame.text(words, row, HEADING).w, 12)
    if streak.best > streak.now:
        frame.text(f"Your longest is {streak.best}", row, SMALL, theme.muted)


def _draw_difficulty(frame: Frame, row: Box, difficulty: int) -> None:
    """Draw a row of dots, of which as many are lit as the difficulty."""
    lit = frame.theme.muted
    unlit = mix(frame.theme.panel, lit, 0.25)
    for dot, place in enumerate(row.middle(45, row.h).columns(max(DIFFICULTIES))):
        frame.disc(place.centre, 2.6, lit if dot < difficulty else unlit)
