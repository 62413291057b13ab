"""Students against levels, and the tile that shows one attempt."""

from collections.abc import Collection, Sequence
from functools import partial

from game.core.level import Level
from game.drawing.level_cards import level_thumbnail
from game.features.homework.state.results import Results, Student
from game.puzzles.attempt import Attempt, Miss
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Control
from game.widgets.events import KeyPress, Press
from game.widgets.frame import Frame
from game.widgets.scroller import BAR, Scroller
from game.widgets.theme import BODY, GOLD, SMALL, Colour, Style, Theme, mix

TINT = 0.3
KEY = {
    "First time": Attempt(points=100),
    "After a miss": Attempt(points=70, misses=(Miss(""),)),
    "Not solved": Attempt(points=0),
}

NAME, POINTS, NARROWEST, WIDEST = 176, 54, 48, 96  # the widths of columns
HEAD, LINE = 62, 29
STRONG = Style("bold", 13.5)
MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def _face_of(attempt: Attempt, theme: Theme) -> Colour:
    if not attempt.is_over:
        return mix(theme.panel, theme.raised, 1 if attempt.is_begun else 0.4)
    if attempt.is_right_first_time:
        return mix(theme.panel, theme.good, TINT)
    return mix(theme.panel, GOLD if attempt.is_solved else theme.bad, TINT)


def draw_tile(frame: Frame, box: Box, attempt: Attempt) -> None:
    frame.panel(box, _face_of(attempt, frame.theme), 6)
    inside = box.inset(2, 0)
    if attempt.was_seen:
        frame.icon("eye", inside.take_right(15).centre, 14)
    if attempt.is_begun:
        frame.text(str(attempt.points) if attempt.is_over else "…", inside, SMALL, align="centre")


def draw_key(frame: Frame, row: Box) -> None:
    theme, row = frame.theme, row.inset()
    for label, attempt in KEY.items():
        frame.panel(swatch := row.take_left(18, 5).middle(18, 14), _face_of(attempt, theme), 4)
        frame.outline(swatch, mix(theme.page, theme.muted, 0.5), 4, 1)
        row.take_left(frame.text(label, row, SMALL, theme.muted).w, 16)
    row.take_left(frame.text("…", row, SMALL).w, 5)
    row.take_left(frame.text("Begun", row, SMALL, theme.muted).w, 16)
    frame.icon("eye", row.take_left(16, 5).centre, 14)
    row.take_left(frame.text("Seen before", row, SMALL, theme.muted).w, 16)
    frame.icon("warning", row.take_left(16, 5).centre, 14, theme.gold)
    frame.text("Remark", row, SMALL, theme.muted)


MOVES |= {"pageup": (-10, 0), "pagedown": (10, 0), "home": (-(10**6), 0), "end": (10**6, 0)}


class ResultsTable:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.row = self.column = 0  # of the chosen tile
        self._order: list[int] = []  # which student is in each row
        self._hides_names = False
        self._first = 0  # of the levels on show
        self._scroller = Scroller("students")
        tried = zip(*(each.latest.attempts for each in results.students), strict=True)
        self._first_time = list(map(_share_right_first_time, tried))
        self._points = [each.latest.points for each in results.students]

    @property
    def student(self) -> Student:
        return self.results.students[self._order[self.row]]

    @property
    def level(self) -> Level | None:
        return self.results.levels[self.column]

    def name_in(self, row: int) -> str:
        student = self.results.students[self._order[row]]
        return f"Student {row + 1}" if self._hides_names else student.name

    def arrange(self, *, by_points: bool, hides_names: bool) -> None:
        """Without names, the order of the alphabet would still say who is who."""
        students, self._hides_names = self.results.students, hides_names
        self._order = list(range(len(students)))
        if hides_names:
            self._order.sort(key=lambda at: students[at].latest.student)
        if by_points:
            self._order.sort(key=self._points.__getitem__)
        self.choose(0, self.column)

    def choose(self, row: int, column: int) -> None:
        self.row = max(0, min(len(self._order) - 1, row))
        self.column = max(0, min(len(self.results.levels) - 1, column))
        self._scroller.reveal(self.row * LINE, (self.row + 1) * LINE)

    def show_first_of(self, tiles: Collection[tuple[int, int]], column: int) -> None:
        rows = (row for row, student in enumerate(self._order) if (student, column) in tiles)
        self.choose(next(rows, self.row), column)

    def _key(self, key: KeyPress) -> bool:
        if move := MOVES.get(key.name):
            self.choose(self.row + move[0], self.column + move[1])
        return bool(move)

    def draw(self, frame: Frame, box: Box, marked: Collection[tuple[int, int]]) -> None:
        """`marked` tiles, each a student and a level, are ringed."""
        count, room = len(self.results.levels), box.w - NAME - POINTS - BAR - 2
        fitting = min(count, max(1, int(room // NARROWEST)))
        self._first = max(self.column - fitting + 1, min(self._first, self.column, count - fitting))
        shown, width = range(self._first, self._first + fitting), min(WIDEST, room / fitting)
        self._draw_head(frame, box.take_top(HEAD, 4), shown, width)
        self._draw_foot(frame, box.take_bottom(LINE - 4, 4), shown, width)
        frame.add(Control("table", box.inset(), on_key=self._key))
        rows = self._scroller.rows(frame, box, len(self._order), LINE)
        for row, line in rows:
            self._draw_row(frame, line, row, shown, width, marked)

    def _draw_head(self, frame: Frame, box: Box, shown: range, width: float) -> None:
        theme, count = frame.theme, len(self.results.levels)
        corner = box.take_left(NAME).inset(8, 0)
        frame.text("Student", corner.take_bottom(20, 8), SMALL, theme.muted)
        if len(shown) < count:
            for label, icon, column in (
                ("Earlier levels", "left", shown.start - 1),
                ("Later levels", "right", shown.stop),
            ):
                further = column + (len(shown) - 1) * (1 if column > shown.start else -1)
                turn = partial(self.choose, self.row, further)
                place = corner.take_left(28, 4).take_bottom(28)
                button(frame, place, Command(label, turn, (), 0 <= column < count, icon))
            frame.text(
                f"{shown.start + 1}–{shown.stop} of {count:,}",
                corner.take_bottom(28),
                SMALL,
                theme.muted,
            )
        frame.text(
            "Points",
            box.take_left(POINTS).take_bottom(20).moved(-8, 0),
            SMALL,
            theme.muted,
            "right",
        )
        if not any(self.results.levels):
            how = "To see and teach its levels, paste or drop the pack."
            frame.text(how, box.inset(4, 0).take_top(36), SMALL, theme.muted)
        for column in shown:
            place, level = box.take_left(width).inset(2, 0), self.results.levels[column]
            choose = partial(self.choose, self.row, column)
            tip = self.results.level_name(column)
            frame.add(Control(f"level {column}", place.inset(), choose, tip=tip, tab_stop=False))
            colour = theme.accent if column == self.column else theme.muted
            frame.text(str(column + 1), place.take_bottom(20, 2), STRONG, colour, "centre")
            if level:
                level_thumbnail(frame, place, level)

    def _draw_foot(self, frame: Frame, box: Box, shown: range, width: float) -> None:
        muted = frame.theme.muted
        frame.text(
            "Right first time, if tried", box.take_left(NAME + POINTS).inset(8, 0), SMALL, muted
        )
        for column in shown:
            frame.text(self._first_time[column], box.take_left(width), STRONG, align="centre")

    def _draw_row(
        self,
        frame: Frame,
        line: Box,
        row: int,
        shown: range,
        width: float,
        marked: Collection[tuple[int, int]],
    ) -> None:
        theme, at = frame.theme, self._order[row]
        student, first_tile = self.results.students[at], line.x + NAME + POINTS

        def press(event: Press) -> None:
            across = int((event.point[0] - first_tile) // width)
            self.choose(row, shown[across] if 0 <= across < len(shown) else self.column)
            frame.input_state.focus = "table"

        frame.add(Control(f"student {row}", line.inset(), press=press))
        name = line.take_left(NAME).inset(8, 0)
        if row == self.row:
            frame.panel(name.inset(-6, 1), theme.raised, 6)
        if student.remark and not self._hides_names:
            frame.icon("warning", name.take_right(16, 4).centre, 15, theme.gold)
        frame.text(self.name_in(row), name, BODY.scaled(0.94))
        points = line.take_left(POINTS).moved(-8, 0)
        frame.text(f"{self._points[at]:,}", points, STRONG, align="right")
        for column in shown:
            tile = line.take_left(width).inset(2)
            draw_tile(frame, tile, student.latest.attempts[column])
            if (row, column) == (self.row, self.column):
                frame.outline(tile.inset(-1.5), theme.text, 7.5, 2.5)
            elif (at, column) in marked:
                frame.outline(tile, theme.accent, 6, 1.5)


def _share_right_first_time(attempts: Sequence[Attempt]) -> str:
    tried = sum(each.is_over or bool(each.misses) for each in attempts)
    return f"{sum(each.is_right_first_time for each in attempts) / tried:.0%}" if tried else "–"
