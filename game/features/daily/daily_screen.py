"""Today's voyage: its three islands, the streak, and the days that have gone."""

from datetime import date
from functools import partial
from itertools import pairwise

from game.core.words import counted
from game.drawing.chart import along, draw_boat, draw_flag, draw_island_in, draw_way, grown_island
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
from game.puzzles.generating.generator import GENERATOR_VERSION
from game.puzzles.table import KINDS
from game.screens.requests import PlayNextBoard
from game.screens.screen import IDLE_SLICE, Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button, stars
from game.widgets.controls import Command, Control, Topic
from game.widgets.frame import Frame
from game.widgets.theme import BODY, BUTTON, FOOT, HEADING, PAD, PANEL_ROUND, ROW, SMALL, TITLE, mix

PANEL_HEIGHT, ACTIONS_WIDTH = 176, 250
EARLIEST = date(2001, 1, 1)  # a Monday


class DailyScreen(Screen):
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
        super().__init__(services)
        self._file = services.save_file(daily.DAYS_FILE, daily.SavedDays())
        self._today = self._day = daily.local_time().date()
        self._is_practising = False
        self._was_over = True  # when this screen was last on top
        self._cheered_at: float | None = None
        # After midnight, a voyage that was under way is still the one to finish.
        yesterday = date.fromordinal(max(1, self._today.toordinal() - 1))
        is_left = yesterday in self._file.value.scored and not self._voyage_of(yesterday).is_over
        self._show(
            yesterday if is_left and self._today not in self._file.value.scored else self._today
        )

    def _voyage_of(self, day: date) -> DailyRun:
        return DailyRun.of(self._file, day, self._today)

    @property
    def voyage(self) -> DailyRun:
        if self._is_practising:
            return DailyRun(self._file, self._day, is_scored=False)
        return self._voyage_of(self._day)

    @property
    def _latest(self) -> date:
        """Days that were played stay in reach when the clock goes back."""
        return max((self._today, *self._file.value.scored))

    def _is_open(self, day: date) -> bool:
        return day <= self._today or day in self._file.value.scored

    def _show(self, day: date) -> None:
        self._day, self._is_practising = day, False
        self.sea_name, self._was_over = self.voyage.sea_name(), self.voyage.is_over

    def _step(self, days: int) -> None:
        wanted = self._day.toordinal() + days
        day = date.fromordinal(
            max(min(EARLIEST, self._today).toordinal(), min(self._latest.toordinal(), wanted))
        )
        if not self._is_open(day):  # skip the days that are yet to come
            known = sorted((self._today, *self._file.value.scored), reverse=days < 0)
            day = next(it for it in known if (it > day if days > 0 else it < day))
        self._show(day)

    def tick(self, seconds: float) -> bool:
        if not self.voyage.is_over:
            self.voyage.prepare(IDLE_SLICE)
        before, self._today = self._today, daily.local_time().date()
        is_untouched = self._day == before and self._day not in self._file.value.scored
        if self._today != before and (is_untouched or not self._is_open(self._day)):
            self._show(self._today)
        return self._today != before

    def _sail(self) -> PlayNextBoard | None:
        self._file.refresh()  # another window may have finished it
        return None if self.voyage.is_over else PlayNextBoard(self.voyage)

    def _practise(self) -> PlayNextBoard | None:
        self.voyage.clear_practice()
        self._is_practising, self._was_over = True, False
        return self._sail()

    def draw(self, frame: Frame) -> None:
        voyage, streak = self.voyage, streak_of(self._file.value, daily.local_time())
        title = "Today’s voyage" if self._day == self._today else day_in_words(self._day)
        note = day_in_words(self._day) if self._day == self._today else str(self._day.year)
        body, _ = self.header(frame, title, note if voyage.is_scored else f"Practice  ·  {note}")
        panel = body.take_bottom(PANEL_HEIGHT, 8)
        self._draw_boards(frame, body.middle(1100, 460), voyage)
        frame.panel(panel, radius=PANEL_ROUND)
        inside = panel.inset(PAD)
        actions = inside.take_right(ACTIONS_WIDTH, 24)
        self._draw_week(frame, inside, streak)
        self._draw_actions(frame, actions, voyage, streak.now)

    def _draw_boards(self, frame: Frame, box: Box, voyage: DailyRun) -> None:
        theme, results = frame.theme, voyage.log.results[: len(BOARDS_IN_A_DAY)]
        columns = box.inset(70, 0).columns(len(BOARDS_IN_A_DAY), 16)
        lands = [
            it.inset().take_top(box.h * 0.5).moved(0, box.h * (0.19 if board_index % 2 else 0.07))
            for board_index, it in enumerate(columns)
        ]
        pitch, (x, y) = columns[1].x - columns[0].x, lands[1].centre
        stops = [(x - 2 * pitch, y), *(land.centre for land in lands), (x + 2 * pitch, y)]
        for board_index, (start, end) in enumerate(pairwise(stops)):
            draw_way(frame, start, end, len(results) - board_index + 0.5)
        for board_index, (kind, column, land) in enumerate(
            zip(BOARDS_IN_A_DAY, columns, lands, strict=True)
        ):
            shape = grown_island(f"{self._day}/{board_index}")
            shore = draw_island_in(frame, land.inset(56, 12), shape, self.sea_name, 38)
            if board_index == len(results):
                frame.add(Control("next island", shore, self._sail, tab_stop=False))
            elif board_index < len(results) and results[board_index].stars:
                draw_flag(frame, shore, shape, 54)
            column.take_top(land.bottom - column.y, 2)
            frame.text(KINDS[kind].label, column.take_top(24, 2), HEADING, align="centre")
            if board_index < len(results):
                stars(frame, column.take_top(26, 2), results[board_index].stars)
                frame.paragraph(results[board_index].mistake, column, SMALL, theme.muted, "centre")
        boat = along(stops[len(results)], stops[len(results) + 1], 0.5)
        draw_boat(frame, boat, 78)
        if voyage.is_over and not self._was_over:
            self._was_over, self._cheered_at = True, frame.now
        draw_sparks(frame, boat, 200, frame.motion(self._cheered_at, SPARKS_SECONDS))

    def _draw_actions(self, frame: Frame, box: Box, voyage: DailyRun, streak: int) -> None:
        log = voyage.log
        if voyage.is_over:
            summary = voyage.summary(streak if self._day == self._today else 0)
            copy = Command(
                "Copy the result",
                lambda: self.services.copy(summary, "the result"),
                ("enter", "ctrl+c"),
            )
            button(frame, box.take_bottom(FOOT, 8), copy, "primary", style=BUTTON)
            button(
                frame,
                box.take_bottom(ROW - 4, 6),
                Command("Play it for practice", self._practise, ("p",)),
            )
            if self._day == self._today:
                frame.text(
                    "A new voyage sails at midnight.",
                    box.take_bottom(20),
                    SMALL,
                    frame.theme.muted,
                    "centre",
                )
            frame.text(counted(log.score, "point"), box, TITLE, frame.theme.accent, "centre")
            return
        start = "Set sail" if voyage.is_scored else "Practise"
        label = "Sail on" if log.results or log.board else start
        button(
            frame,
            box.take_bottom(FOOT, 8),
            Command(label, self._sail, ("enter",)),
            "primary",
            style=BUTTON,
        )
        if not voyage.is_scored:
            words = "This is for practice. Only a voyage begun on its own day is scored."
        elif self._day == self._today:
            words = "Three puzzles, one try at each. Everyone sails the same ones today."
        else:
            words = "You began this voyage on its day, so it still counts."
        frame.paragraph(words, box, BODY, middle=True)

    def _draw_week(self, frame: Frame, box: Box, streak: daily.Streak) -> None:
        theme, heading = frame.theme, box.take_top(30, 8)
        can_go_on = self._day < self._latest
        for label, icon, key, days in (
            ("Next week", "right", "pagedown", 7),
            ("Previous week", "left", "pageup", -7),
        ):
            turn = Command(
                label, partial(self._step, days), (key,), days < 0 or can_go_on, icon, True
            )
            button(frame, heading.take_right(32, 6), turn)
        frame.offer(
            Command("Previous day", partial(self._step, -1), ("left",), repeats=True),
            Command("Next day", partial(self._step, 1), ("right",), can_go_on, repeats=True),
            Command("Today", partial(self._show, self._today), ("home",)),
        )
        frame.icon(
            "sun", heading.take_left(26, 8).centre, 26, theme.gold if streak.now else theme.muted
        )
        words = (
            f"{counted(streak.now, 'day')} in a row"
            if streak.now
            else "Finish today’s to start a streak"
        )
        heading.take_left(frame.text(words, heading, HEADING).w, 12)
        if streak.best > streak.now:
            frame.text(f"Your longest is {streak.best}", heading, SMALL, theme.muted)
        monday = self._day.toordinal() - self._day.weekday()
        for number, place in enumerate(box.columns(7, 6)):
            if monday + number <= date.max.toordinal():
                self._draw_day(frame, place, date.fromordinal(monday + number))

    def _draw_day(self, frame: Frame, box: Box, day: date) -> None:
        theme, name, is_open = frame.theme, f"day {day}", self._is_open(day)
        if is_open:
            frame.add(Control(name, box, partial(self._show, day), tab_stop=False))
            frame.panel(box, mix(theme.raised, theme.text, 0.08 * frame.is_hot(name)), 10)
        if day == self._day or not is_open:
            frame.outline(box, theme.accent if is_open else theme.raised, 10)
        upper, number, effort, lower = box.inset(4, 6).rows(4)
        weekday = "Today" if day == self._today else WEEKDAYS[day.weekday()][:3]
        frame.text(
            weekday, upper, SMALL, theme.accent if day == self._today else theme.muted, "centre"
        )
        frame.text(
            str(day.day), number, TITLE.scaled(0.9), None if is_open else theme.muted, "centre"
        )
        for dot, place in enumerate(effort.middle(45, effort.h).columns(max(DIFFICULTIES))):
            is_lit = dot < DIFFICULTIES[day.weekday()]
            frame.disc(
                place.centre, 2.6, theme.muted if is_lit else mix(theme.panel, theme.muted, 0.25)
            )
        if log := self._file.value.scored.get(day):
            if daily.is_finished(log):
                words = frame.text(
                    f"{log.stars}/{3 * len(BOARDS_IN_A_DAY)}",
                    lower.moved(8, 0),
                    SMALL,
                    align="centre",
                )
                frame.icon("star", (words.x - 10, words.centre[1]), 15, theme.gold)
            else:
                frame.text("begun", lower, SMALL, theme.muted, "centre")
