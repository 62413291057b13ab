"""The table of a class's results, which has a row for each student and a column for each level.

Each attempt is shown as a coloured *tile*, which the hand-in screen uses too.
"""

import hashlib
from collections.abc import Collection, Sequence
from functools import partial

from game.core.level import Level
from game.drawing.level_cards import draw_level_thumbnail
from game.features.homework.state.results import Results
from game.features.homework.state.rows import Row, Student, site_id_of
from game.features.homework.state.senders import NO_HAND_IN
from game.puzzles.attempt import Attempt, Miss
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Control
from game.widgets.events import KeyPress, Press
from game.widgets.frame import Frame
from game.widgets.scroller import SCROLL_BAR_WIDTH, Scroller
from game.widgets.theme import BODY, GOLD, SMALL, Colour, Style, Theme, mix

TINT = 0.3  # how much of its outcome's colour a tile takes
LEGEND = {  # for each colour of tile, its label and an attempt that has it
    "First time": Attempt(points=100),
    "After a miss": Attempt(points=70, misses=(Miss(""),)),
    "Not solved": Attempt(points=0),
}

NAME_WIDTH = 176
ID_WIDTH = 80  # of the column for the course site's ids, where there are any
POINTS_WIDTH = 54
MIN_LEVEL_WIDTH = 48
MAX_LEVEL_WIDTH = 96
FEWEST_TILES_IN_STRIP = 3  # the width of the words that stand in for a missing hand-in
HEADER_HEIGHT = 62
ROW_HEIGHT = 29
NUMBER_STYLE = Style("bold", 13.5)
MOVES = {  # the rows and columns by which each key moves the chosen tile
    "up": (-1, 0),
    "down": (1, 0),
    "left": (0, -1),
    "right": (0, 1),
    "pageup": (-10, 0),
    "pagedown": (10, 0),
    "home": (-(10**6), 0),
    "end": (10**6, 0),
}


def _tile_colour(attempt: Attempt, theme: Theme) -> Colour:
    """Return the colour that says whether an attempt was untried, begun, solved or failed."""
    if not attempt.is_over:
        return mix(theme.panel, theme.raised, 1 if attempt.is_begun else 0.4)
    if attempt.is_right_first_time:
        return mix(theme.panel, theme.good, TINT)
    return mix(theme.panel, GOLD if attempt.is_solved else theme.bad, TINT)


def draw_tile(frame: Frame, box: Box, attempt: Attempt) -> None:
    """Draw an attempt as a coloured tile with its points, and an eye if its answer was seen."""
    frame.panel(box, _tile_colour(attempt, frame.theme), 6)
    inside = box.inset(2, 0)
    if attempt.was_seen:
        frame.icon("eye", inside.take_right(15).centre, 14)
    if attempt.is_begun:
        frame.text(str(attempt.points) if attempt.is_over else "…", inside, SMALL, align="centre")


def draw_legend(frame: Frame, row: Box) -> None:
    """Draw one line that explains the colours and the signs in the table."""
    theme = frame.theme
    row = row.inset()

    def draw_label(label: str) -> None:
        """Draw a label at the left of what remains of the row, and move past it."""
        drawn = frame.text(label, row, SMALL, theme.muted)
        row.take_left(drawn.w, 16)

    for label, attempt in LEGEND.items():
        swatch = row.take_left(18, 5).middle(18, 14)
        frame.panel(swatch, _tile_colour(attempt, theme), 4)
        frame.outline(swatch, mix(theme.page, theme.muted, 0.5), 4, 1)
        draw_label(label)
    dots = frame.text("…", row, SMALL)
    row.take_left(dots.w, 5)
    draw_label("Begun")
    frame.icon("eye", row.take_left(16, 5).centre, 14)
    draw_label("Seen before")
    frame.icon("warning", row.take_left(16, 5).centre, 14, theme.gold)
    draw_label("Remark")


class ResultsTable:
    """A scrolling table of students against levels, in which one tile is chosen.

    It has no rows until `arrange` has been called.
    """

    def __init__(self, results: Results) -> None:
        """Work out the points and the first-time shares. There are no rows until `arrange`."""
        self.results = results
        self.row = self.column = 0  # of the chosen tile
        self._order: list[int] = []  # for each row on screen, its index in the results
        self._hides_names = False
        self._first_column = 0  # the leftmost level on show
        self._scroller = Scroller("students")
        by_student = [student.latest.attempts for student in results.students]
        by_level = zip(*by_student, strict=True)
        self._first_time_shares = [_share_right_first_time(attempts) for attempts in by_level]
        self._points = [
            row.latest.points if isinstance(row, Student) else None for row in results.rows
        ]
        self._has_site_ids = any(map(site_id_of, results.rows))

    @property
    def _id_width(self) -> float:
        """The width of the column for the course site's ids, which is 0 if none is shown."""
        return ID_WIDTH if self._has_site_ids and not self._hides_names else 0

    @property
    def student(self) -> Row:
        """The student in the chosen tile's row."""
        return self.results.rows[self._order[self.row]]

    @property
    def level(self) -> Level | None:
        """The level in the chosen tile's column, or None if the teacher does not have it."""
        return self.results.levels[self.column]

    def name_in(self, row: int) -> str:
        """Return the name of the student in a row, or "Student 3" and so on if names are hidden."""
        student = self.results.rows[self._order[row]]
        return f"Student {row + 1}" if self._hides_names else student.name

    def arrange(self, *, by_points: bool, hides_names: bool) -> None:
        """Sort the rows by name, or by points from the lowest, and choose the top row.

        Hidden names are shuffled, since the alphabet or the ids would still say who is who. Rows
        with no hand-in have the fewest points.
        """
        rows = self.results.rows
        self._hides_names = hides_names
        self._order = list(range(len(rows)))
        if hides_names:
            self._order.sort(key=lambda index: _shuffled_order(rows[index]))
        if by_points:
            points = self._points
            self._order.sort(key=lambda index: (points[index] is not None, points[index] or 0))
        self.choose(0, self.column)

    def choose(self, row: int, column: int) -> None:
        """Choose the tile at a row and a column, or the nearest one, and scroll to it."""
        self.row = max(0, min(len(self._order) - 1, row))
        self.column = max(0, min(len(self.results.levels) - 1, column))
        self._scroller.reveal(self.row * ROW_HEIGHT, (self.row + 1) * ROW_HEIGHT)

    def show_first_of(self, tiles: Collection[tuple[int, int]], column: int) -> None:
        """Choose the topmost of `tiles` in a column. Each is the index of a student and a level.

        If none is in that column, the chosen row stays the same.
        """
        rows = (row for row, student in enumerate(self._order) if (student, column) in tiles)
        self.choose(next(rows, self.row), column)

    def _on_key(self, key: KeyPress) -> bool:
        """Move the chosen tile if the key is one that moves it, and return whether it was."""
        if move := MOVES.get(key.name):
            self.choose(self.row + move[0], self.column + move[1])
        return bool(move)

    def draw(self, frame: Frame, box: Box, marked: Collection[tuple[int, int]]) -> None:
        """Draw the table, outlining the `marked` tiles. Each is a student's index and a level's."""
        count = len(self.results.levels)
        room = box.w - NAME_WIDTH - self._id_width - POINTS_WIDTH - SCROLL_BAR_WIDTH - 2
        fitting = min(count, max(1, int(room // MIN_LEVEL_WIDTH)))
        width = min(MAX_LEVEL_WIDTH, room / fitting)
        # Scroll sideways no further than is needed to keep the chosen column in view.
        earliest = self.column - fitting + 1
        latest = min(self.column, count - fitting)
        self._first_column = max(earliest, min(self._first_column, latest))
        shown = range(self._first_column, self._first_column + fitting)
        self._draw_header(frame, box.take_top(HEADER_HEIGHT, 4), shown, width)
        self._draw_footer(frame, box.take_bottom(ROW_HEIGHT - 4, 4), shown, width)
        frame.add(Control("table", box.inset(), on_key=self._on_key))
        rows = self._scroller.rows(frame, box, len(self._order), ROW_HEIGHT)
        for row, line in rows:
            self._draw_row(frame, line, row, shown, width, marked)

    def _draw_header(self, frame: Frame, box: Box, shown: range, width: float) -> None:
        """Draw the headings, with a number and a picture `width` wide for each level `shown`."""
        theme = frame.theme
        corner = box.take_left(NAME_WIDTH).inset(8, 0)
        frame.text("Student", corner.take_bottom(20, 8), SMALL, theme.muted)
        if len(shown) < len(self.results.levels):
            self._draw_pager(frame, corner, shown)
        if self._id_width:
            frame.text(
                "Id", box.take_left(ID_WIDTH).inset(5, 0).take_bottom(20), SMALL, theme.muted
            )
        points = box.take_left(POINTS_WIDTH).take_bottom(20).moved(-8, 0)
        frame.text("Points", points, SMALL, theme.muted, "right")
        if not any(self.results.levels):
            how = "Paste or drop the pack to see its levels."
            frame.text(how, box.inset(4, 0).take_top(36), SMALL, theme.muted)
        for column in shown:
            place = box.take_left(width).inset(2, 0)
            choose = partial(self.choose, self.row, column)
            tip = self.results.level_name(column)
            frame.add(Control(f"level {column}", place.inset(), choose, tip=tip, tab_stop=False))
            colour = theme.accent if column == self.column else theme.muted
            frame.text(str(column + 1), place.take_bottom(20, 2), NUMBER_STYLE, colour, "centre")
            if level := self.results.levels[column]:
                draw_level_thumbnail(frame, place, level)

    def _draw_pager(self, frame: Frame, box: Box, shown: range) -> None:
        """Draw which of the levels are `shown`, and buttons for the pages before and after."""
        count = len(self.results.levels)
        # Choosing the furthest column of the next page scrolls all of that page into view.
        for label, icon, column, has_more in (
            ("Earlier levels", "left", shown.start - len(shown), shown.start > 0),
            ("Later levels", "right", shown.stop + len(shown) - 1, shown.stop < count),
        ):
            turn_page = partial(self.choose, self.row, column)
            place = box.take_left(28, 4).take_bottom(28)
            button(frame, place, Command(label, turn_page, enabled=has_more, icon=icon))
        words = f"{shown.start + 1}–{shown.stop} of {count:,}"
        frame.text(words, box.take_bottom(28), SMALL, frame.theme.muted)

    def _draw_footer(self, frame: Frame, box: Box, shown: range, width: float) -> None:
        """Draw, under each level `shown`, the share of its tries that were right first time.

        Each level's column is `width` wide.
        """
        label = box.take_left(NAME_WIDTH + self._id_width + POINTS_WIDTH).inset(8, 0)
        frame.text("Right first time, if tried", label, SMALL, frame.theme.muted)
        for column in shown:
            share = self._first_time_shares[column]
            frame.text(share, box.take_left(width), NUMBER_STYLE, align="centre")

    def _draw_row(
        self,
        frame: Frame,
        line: Box,
        row: int,
        shown: range,
        width: float,
        marked: Collection[tuple[int, int]],
    ) -> None:
        """Draw one student in `line`: name, points, and a tile for each level that is `shown`.

        `row` is the student's place in the sorted table, and each tile is `width` wide. The tiles
        in `marked`, given by the index of the student and of the level, are outlined.
        """
        theme = frame.theme
        index = self._order[row]
        student = self.results.rows[index]
        tiles_left = line.x + NAME_WIDTH + self._id_width + POINTS_WIDTH

        def press(event: Press) -> None:
            """Choose this row, and the tile that was pressed if the press was on one."""
            across = int((event.point[0] - tiles_left) // width)
            self.choose(row, shown[across] if 0 <= across < len(shown) else self.column)
            frame.input_state.focus = "table"

        frame.add(Control(f"student {row}", line.inset(), press=press))
        name = line.take_left(NAME_WIDTH).inset(8, 0)
        if row == self.row:
            frame.panel(name.inset(-6, 1), theme.raised, 6)
        if isinstance(student, Student) and student.remark and not self._hides_names:
            frame.icon("warning", name.take_right(16, 4).centre, 15, theme.gold)
        frame.text(self.name_in(row), name, BODY.scaled(0.94))
        if self._id_width:
            frame.text(
                site_id_of(student), line.take_left(ID_WIDTH).inset(5, 0), SMALL, theme.muted
            )
        points = line.take_left(POINTS_WIDTH).moved(-8, 0)
        if not isinstance(student, Student):
            frame.text("–", points, NUMBER_STYLE, theme.muted, "right")
            strip = line.take_left(min(line.w, width * max(len(shown), FEWEST_TILES_IN_STRIP)))
            self._draw_no_hand_in(frame, strip.inset(2), row)
            return
        frame.text(f"{self._points[index]:,}", points, NUMBER_STYLE, align="right")
        for column in shown:
            tile = line.take_left(width).inset(2)
            draw_tile(frame, tile, student.latest.attempts[column])
            if (row, column) == (self.row, self.column):
                frame.outline(tile.inset(-1.5), theme.text, 7.5, 2.5)
            elif (index, column) in marked:
                frame.outline(tile, theme.accent, 6, 1.5)

    def _draw_no_hand_in(self, frame: Frame, box: Box, row: int) -> None:
        """Draw, in place of a row's tiles, one strip that says what came instead of a hand-in."""
        student = self.results.rows[self._order[row]]
        frame.panel(box, _tile_colour(Attempt(), frame.theme), 6)
        words = NO_HAND_IN if self._hides_names else student.remark
        frame.text(words, box.inset(8, 0), SMALL, frame.theme.muted)
        if row == self.row:
            frame.outline(box.inset(-1.5), frame.theme.text, 7.5, 2.5)


def _shuffled_order(row: Row) -> bytes:
    """Return a key that puts the rows in an order that stays the same, but tells nothing."""
    identity = row.sender, row.latest.student if isinstance(row, Student) else ""
    return hashlib.sha256(ascii(identity).encode()).digest()


def _share_right_first_time(attempts: Sequence[Attempt]) -> str:
    """Return the percentage right first time of those who tried a level, or "–" if none did."""
    tried = sum(attempt.is_over or bool(attempt.misses) for attempt in attempts)
    right = sum(attempt.is_right_first_time for attempt in attempts)
    return f"{right / tried:.0%}" if tried else "–"
