"""The code editor: a text field for a program, with colours, line numbers and indents."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from game.widgets.box import Box, Point
from game.widgets.code_buffer import INDENT, CodeBuffer, indent_of
from game.widgets.code_layout import PlacedRow, laid_out
from game.widgets.code_page import CODE_LEADING, columns_in, draw_band, drawn_line
from game.widgets.controls import Control, Drag
from game.widgets.easing import clamp
from game.widgets.events import KeyPress, Press
from game.widgets.frame import Frame
from game.widgets.input_state import InputState
from game.widgets.scroller import SCROLL_BAR_WIDTH, Scroller
from game.widgets.text_control import CARET_WIDTH, CONTROL_CHARACTERS, TextControl
from game.widgets.theme import SMALL, Style, mix

BLANK = re.compile(r"(?<!\w)_{3,}(?!\w)")  # a place in the code that is there to be filled in
FUNCTION_KEY = re.compile(r"(shift\+)?f\d+")
# Web pages and files hide these characters, and compilers refuse them.
INVISIBLE = re.compile("[\u200b\ufeff]")
FOOT_HEIGHT = 22  # of the strip that says how to leave the editor
DRAG_SPEED = 10  # how many times a second a drag scrolls by its distance outside the view


class CodeEditor(TextControl):
    """A box to type a program in. Long lines are folded, so it scrolls only up and down.

    While it has the focus it takes every key but the function keys and the Ctrl shortcuts that do
    not edit. Esc leaves it.
    """

    buffer: CodeBuffer

    def __init__(
        self, name: str, text: str, changed: Callable[[str], None], *, language: str = "python"
    ) -> None:
        """Start an editor that holds `text`, and calls `changed` with the new text after each edit.

        `name` names its control, and `language` is "python", "java" or "cpp".
        """
        super().__init__(name, CodeBuffer(text, language), changed)
        self.scroller = Scroller(f"{name} scroller")
        self.is_for_blanks = False  # whether the text is one in which blanks are being filled in
        self._wants_focus = False  # whether the next drawing must give it the focus
        self._follows_caret = False  # whether the next drawing must scroll to the caret
        self._marked_lines: tuple[int | None, int | None] = (None, None)  # as last drawn
        # The index at which Up or Down left the caret, and how far across it was aiming for.
        self._column: tuple[int, float] | None = None
        self._drag: Drag | None = None
        # These come from the last drawing, so that the caret goes where the text was seen.
        self._input_state = InputState()
        self._layout = laid_out(text, language, 80)
        self._width_of: Callable[[str], float] = len
        self._view = Box(0, 0, 0, 0)
        self._row_height = 1.0
        self._drawn_at = 0.0  # seconds

    def replace(self, text: str) -> None:
        """Replace the whole text as one edit, which can be undone, and call `changed`."""
        self.show(text)
        self._changed(text)

    def show(self, text: str) -> None:
        """Take up a text that changed elsewhere, without calling `changed`. It can be undone."""
        self.buffer.replace_all(text)

    def take_focus(self) -> None:
        """Have the keys come here, from the next drawing on."""
        self._wants_focus = True

    def select_next(self, words: str) -> None:
        """Select the next place that has these words, if any, going round to the top if need be."""
        start = self.text.find(words, self.buffer.selection.stop)
        if start < 0:
            start = self.text.find(words)
        if start >= 0:
            self.buffer.select(start, start + len(words))
            self._follows_caret = True

    def select_blank(self, direction: int = 1) -> None:
        """Select the next blank (1) or the one before (-1), if any, going round at either end."""
        blanks = [blank.span() for blank in BLANK.finditer(self.text)][::direction]
        here = self.buffer.selection
        ahead = [
            (start, stop)
            for start, stop in blanks
            if (start >= here.stop if direction > 0 else stop <= here.start)
        ]
        if blanks:
            self.buffer.select(*(ahead or blanks)[0])
            self._follows_caret = True

    @property
    def _tab_is_for_blanks(self) -> bool:
        """Whether Tab goes from blank to blank. In an indent, or on several lines, it indents."""
        buffer = self.buffer
        is_within_a_line = "\n" not in self.text[buffer.selection]
        is_after_code = buffer.selection.stop > buffer.code_start(buffer.caret)
        return self.is_for_blanks and is_within_a_line and is_after_code

    def draw(
        self,
        frame: Frame,
        box: Box,
        size: float,
        *,
        lit: int | None = None,
        faulty: int | None = None,
    ) -> None:
        """Draw the editor in type of this `size`, and let it take clicks and keys.

        The lines `lit` and `faulty`, counted from 1, are marked, and scrolled to when they change.
        """
        if self._wants_focus:
            frame.input_state.focus, self._wants_focus = self.name, False
        style = Style("mono", size)
        has_focus = frame.has_focus(self.name)
        if not has_focus:
            self._composing = ""
        text, caret, marked = self._as_shown()
        view = self._draw_surround(frame, box)
        gutter = frame.width_of("0" * max(2, len(str(text.count("\n") + 1))), style) + 18
        columns = max(20, columns_in(frame, view.w - gutter, style))
        layout = self._layout = laid_out(text, self.buffer.language, columns)
        self._input_state, self._view = frame.input_state, view
        self._width_of = lambda text: frame.width_of(text.replace("\t", INDENT), style)
        step = self._row_height = frame.pixels(size * CODE_LEADING) / frame.unit
        self._place_at = partial(self._place_in_view, view.x + gutter)
        self._scroll(frame, caret, (lit, faulty))
        with self.scroller.area(frame, view, layout.row_count * step) as content:
            for line, is_faulty in ((faulty, True), (lit, False)):
                if line and line <= len(layout.lines):
                    top, end = (layout.first_rows[it] * step for it in (line - 1, line))
                    band = Box(content.x, content.y + top, content.w, end - top)
                    draw_band(frame, band, is_faulty=is_faulty)
            caret_row = layout.row_of(caret) if has_focus else None
            first = int(self.scroller.offset / step)
            for number in range(first, min(layout.row_count, first + int(view.h / step) + 2)):
                row = layout.row(number)
                place = Box(content.x, content.y + number * step, content.w, step)
                self._draw_margin(frame, place.take_left(gutter), row, style)
                self._draw_marks(frame, place, row, marked)
                frame.paste(drawn_line(layout.spans(row), style, frame.theme, frame.unit), place)
                if number == caret_row:
                    x = min(place.x + self._x_of(row, caret), content.right - CARET_WIDTH)
                    frame.fill(Box(x, place.y, CARET_WIDTH, step), frame.theme.accent)

    def _draw_surround(self, frame: Frame, box: Box) -> Box:
        """Register the control, draw its edge and how to leave it, and return the box for code."""
        theme, has_focus = frame.theme, frame.has_focus(self.name)
        beside_bar = Box(box.x, box.y, box.w - SCROLL_BAR_WIDTH - 4, box.h)
        frame.add(
            Control(
                self.name, beside_bar, press=self._press, on_key=self._key, compose=self._compose
            )
        )
        frame.panel(box, theme.well, 9)
        edge = theme.accent if has_focus else mix(theme.raised, theme.muted, 0.3)
        frame.outline(box, edge, 9, 2 if has_focus else 1)
        view = box.inset(4, 2)
        view.take_top(6)
        advice = "Click the code to type"
        if has_focus:
            tab = "Tab indents"
            if frame.input_state.is_tabbing:
                tab = "Tab moves on"
            elif self._tab_is_for_blanks:
                tab = "Tab goes to the next blank" if BLANK.search(self.text) else "No blanks left"
            advice = f"{tab}  ·  Esc leaves the editor"
        foot = view.take_bottom(FOOT_HEIGHT).inset(8, 0)
        frame.text(advice, foot, SMALL.scaled(0.9), theme.muted, "right")
        return view

    def _draw_margin(self, frame: Frame, margin: Box, row: PlacedRow, style: Style) -> None:
        """Draw a row's line number in the margin, and a faint guide for each level of indent."""
        theme = frame.theme
        if not row.prefix:
            colour = mix(theme.well, theme.muted, 0.75)
            frame.text(str(row.line + 1), margin.inset(8, 0).moved(-2, 0), style, colour, "right")
        indent = indent_of(self._layout.lines[row.line]).replace("\t", INDENT)
        for column in range(0, len(indent), len(INDENT)):
            x = margin.right + self._width_of(indent[:column])
            frame.fill(Box(x, margin.y, 1, margin.h), mix(theme.well, theme.muted, 0.22))

    def _draw_marks(self, frame: Frame, place: Box, row: PlacedRow, marked: slice) -> None:
        """Draw what lies behind a row's text: its blanks, and its part of the selection."""
        theme = frame.theme

        def box_of(start: int, stop: int) -> Box:
            """Return the box of the part of this row that lies between two indexes."""
            left = self._x_of(row, start)
            return Box(place.x + left, place.y, self._x_of(row, stop) - left, place.h)

        for blank in BLANK.finditer(row.text):
            box = box_of(row.start + blank.start(), row.start + blank.end())
            frame.panel(box.inset(-1, 1), mix(theme.well, theme.gold, 0.25), 4)
        end = row.start + len(row.text)
        if max(marked.start, row.start) < min(marked.stop, end + row.is_last):
            box = box_of(marked.start, marked.stop)
            if row.is_last and marked.stop > end:
                box.w += self._width_of(" ")  # for the newline
            strength = 0.4 if frame.has_focus(self.name) else 0.2
            if theme.is_dark:
                strength *= 1.5
            frame.fill(box, mix(theme.well, theme.active, strength))

    def _x_of(self, row: PlacedRow, place: int) -> float:
        """Return how far along a row an index lies, or the nearer end if it is on another row."""
        return self._width_of(row.prefix + row.text[: max(0, place - row.start)])

    def _place_in_view(self, left: float, point: Point) -> int:
        """Return the index in sight that is nearest to a point, given where the rows start."""
        down = clamp(point[1] - self._view.y, 0, self._view.h - 1) + self.scroller.offset
        return self._layout.place_at(int(down / self._row_height), point[0] - left, self._width_of)

    def _scroll(self, frame: Frame, caret: int, lines: tuple[int | None, int | None]) -> None:
        """Scroll to a newly marked line or a moved caret, or towards a drag outside the view."""
        layout, step = self._layout, self._row_height
        for line, before in zip(lines, self._marked_lines, strict=True):
            # A mark that has only moved with the typing must not pull the view about.
            is_new = line != before and not (before and self._follows_caret)
            if line and is_new and line <= len(layout.lines):
                top, end = layout.first_rows[line - 1], layout.first_rows[line]
                self.scroller.reveal((top - 1) * step, (end + 1) * step, self._view.h)
        if self._follows_caret:
            row = layout.row_of(caret)
            self.scroller.reveal(row * step, (row + 1) * step, self._view.h)
        if self._drag and self._drag is frame.input_state.drag:
            pointer = frame.input_state.pointer
            if outside := pointer[1] - clamp(pointer[1], self._view.y, self._view.bottom):
                self._drag.move(pointer)
                self.scroller.offset += outside * min(1, DRAG_SPEED * (frame.now - self._drawn_at))
                frame.is_moving = True
        self._marked_lines, self._follows_caret, self._drawn_at = lines, False, frame.now

    def _compose(self, text: str) -> None:
        """Note the unfinished text of an input method, and bring it into view."""
        super()._compose(text)
        self._follows_caret |= bool(text)

    def _press(self, press: Press) -> Drag | None:
        """Put the caret at a press and return a drag that selects, or else select a blank."""
        self._drag = super()._press(press)
        for blank in BLANK.finditer(self.text):
            if blank.start() <= self.buffer.caret <= blank.end() and not press.shift:
                self.buffer.select(*blank.span())
                self._drag = None
        return self._drag

    def _key(self, key: KeyPress) -> bool:
        """Handle a key while the editor has the focus. Return False if it is for the screen."""
        if key.name == "escape" and not self._composing:
            self._input_state.escape()
            return True
        is_used = super()._key(key)
        self._follows_caret |= is_used
        return is_used or not (key.name.startswith("ctrl+") or FUNCTION_KEY.fullmatch(key.name))

    def _edit(self, key: KeyPress) -> bool:
        """Carry out Enter, Tab or any key that edits a text field, and return False for others."""
        if key.name in ("enter", "shift+enter"):
            self.buffer.new_line()
        elif key.name in ("tab", "shift+tab"):
            act = self.select_blank if self._tab_is_for_blanks else self.buffer.shift_lines
            act(1 if key.name == "tab" else -1)
        else:
            return super()._edit(key)
        return True

    def _cleaned(self, text: str) -> str:
        """Return typed or pasted text with plain newlines and spaces, and this code's indent."""
        text = INVISIBLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
        text = "".join(" " if unicodedata.category(it) == "Zs" else it for it in text)
        return CONTROL_CHARACTERS.sub("", text).replace("\t", self.buffer.one_level)

    def _place_after(self, key: str, *, with_ctrl: bool) -> int | None:
        """Return where Home, End, Up, Down or a page key puts the caret, or None for other keys.

        Home goes to the start of the line's code, and from there to the start of its indent.
        """
        buffer, caret = self.buffer, self.buffer.caret
        if with_ctrl and key in ("home", "end"):
            return 0 if key == "home" else len(self.text)
        if key == "end":
            return buffer.line_end(caret)
        if key == "home":
            start = buffer.code_start(caret)
            return start if start != caret else buffer.line_start(caret)
        page = max(1, int(self._view.h / self._row_height) - 1)
        rows = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(key)
        if rows is None:
            return None
        if key.startswith("page"):
            self.scroller.offset += rows * self._row_height
        return self._place_below(rows)

    def _place_below(self, rows: int) -> int:
        """Return the index so many rows below the caret, in the column that it last chose."""
        layout, caret = self._layout, self.buffer.caret
        number = layout.row_of(caret)
        x = self._x_of(layout.row(number), caret)
        if self._column and self._column[0] == caret:
            x = self._column[1]
        place = layout.place_at(number + rows, x, self._width_of)
        self._column = (place, x)
        return place
