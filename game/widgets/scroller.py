"""Scrolling, for a part of a screen that holds more than it can show."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from game.widgets.box import Box, Point
from game.widgets.controls import Command, Control, Drag
from game.widgets.easing import clamp
from game.widgets.events import Press, Wheel
from game.widgets.frame import Frame
from game.widgets.theme import mix

SCROLL_BAR_WIDTH = 12  # the width of a scroll bar
WHEEL_STEP = 64  # design units that one notch of the wheel scrolls


class Scroller:
    """How far one view is scrolled. It draws the scroll bar, and handles the wheel."""

    def __init__(self, name: str) -> None:
        """Start scrolled to the top. `name` names its controls, and must be unique on screen."""
        self.name = name
        self.offset = 0.0  # how much of the content is above the view, in design units
        self._view = Box(0, 0, 0, 0)
        self._last_focus = ""  # the control that had the focus in the last frame
        self._control_boxes: dict[str, Box] = {}  # where each control lies in the content

    def reveal(self, top: float, bottom: float, room: float | None = None) -> None:
        """Scroll as little as will show this stretch of the content.

        `room` is the height of the view, if that may differ from the one that was last drawn.
        """
        self.offset = min(top, max(self.offset, bottom - (room or self._view.h)))

    @contextmanager
    def area(self, frame: Frame, view: Box, height: float) -> Iterator[Box]:
        """Give a `with` block the box in which to draw content that is `height` tall.

        The box is moved by the scrolling, and drawing is clipped to `view`. A scroll bar is drawn
        if one is needed. When the keyboard moves the focus, the view follows it.
        """
        self._view = view = view.inset()
        self._follow_focus(frame)
        self.offset = clamp(self.offset, 0, max(0, height - view.h))
        frame.add(Control(self.name, view.inset(), wheel=self._turn_wheel))
        if height > view.h + 0.5:
            self._draw_bar(frame, view.take_right(SCROLL_BAR_WIDTH, 2), height)
        first = len(frame.controls)
        with frame.clipped(view):
            yield Box(view.x, view.y - self.offset, view.w, height)
        self._control_boxes = {
            control.name: control.whole.moved(0, self.offset - view.y)
            for control in frame.controls[first:]
            if control.whole
        }

    def rows(self, frame: Frame, view: Box, count: int, h: float) -> Iterator[tuple[int, Box]]:
        """Yield the number and the box of each row in sight, of `count` rows that are `h` tall.

        A row or two beyond each end come too, so that the focus can move on to them.
        """
        with self.area(frame, view, count * h) as content:
            first = max(0, int(self.offset / h) - 1)
            for number in range(first, min(count, first + int(view.h / h) + 4)):
                yield number, Box(content.x, content.y + number * h, content.w, h)

    def _follow_focus(self, frame: Frame) -> None:
        """Scroll to the focused control, if the keyboard has just moved the focus to it."""
        focus = frame.input_state.focus
        if (
            focus != self._last_focus
            and frame.input_state.by_keyboard
            and focus in self._control_boxes
        ):
            self.reveal(self._control_boxes[focus].y - 48, self._control_boxes[focus].bottom + 16)
        self._last_focus = focus

    def commands(self) -> list[Command]:
        """Return commands that scroll with the arrows and the page keys.

        They are for content that has no controls of its own to move the focus through.
        """
        strides = {"up": -40, "down": 40, "pageup": -self._view.h, "pagedown": self._view.h}
        return [
            Command("Scroll", partial(self._scroll, by), (key,), repeats=True, listed=False)
            for key, by in strides.items()
        ]

    def _scroll(self, by: float) -> None:
        """Scroll down `by` so many design units, or up if that is negative."""
        self.offset += by

    def _turn_wheel(self, wheel: Wheel) -> None:
        """Scroll by `WHEEL_STEP` for each step of the mouse wheel, upwards for positive steps."""
        self._scroll(-wheel.steps * WHEEL_STEP)

    def _draw_bar(self, frame: Frame, track: Box, height: float) -> None:
        """Draw a scroll bar that can be dragged, for content that is `height` tall."""
        length = min(track.h, max(28, track.h * track.h / height))
        per_unit = (height - track.h) / max(1, track.h - length)  # scrolled as the thumb moves by 1
        thumb = Box(track.x + 4, track.y + self.offset / per_unit, SCROLL_BAR_WIDTH - 6, length)

        def grab(press: Press) -> Drag:
            """Take hold of the bar's thumb, and return a drag that scrolls as it moves.

            A press elsewhere on the track first brings the thumb's middle there.
            """
            held = press.point[1] - thumb.y
            if not 0 <= held <= length:
                held = length / 2  # a press beside the thumb takes hold of its middle

            def slide(point: Point) -> None:
                """Scroll so that the part of the thumb that is held is level with `point`."""
                self.offset = (point[1] - held - track.y) * per_unit

            slide(press.point)
            return Drag(slide)

        frame.add(Control(f"{self.name} bar", track, press=grab, leaves_focus=True))
        frame.panel(thumb, mix(frame.theme.raised, frame.theme.muted, 0.45), 3)
