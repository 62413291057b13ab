"""A part of a screen that holds more than it can show."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from game.widgets.box import Box, Point
from game.widgets.controls import Command, Control, Drag
from game.widgets.easing import clamp
from game.widgets.events import Press, Wheel
from game.widgets.frame import Frame
from game.widgets.theme import mix

BAR = 12
WHEEL_STEP = 64


class Scroller:
    def __init__(self, name: str) -> None:
        self.name = name
        self.offset = 0.0
        self._view = Box(0, 0, 0, 0)
        self._followed = ""
        self._inside: dict[str, Box] = {}  # where each control lies in the content

    def reveal(self, top: float, bottom: float) -> None:
        """Scroll as little as will show this stretch of the content."""
        self.offset = min(top, max(self.offset, bottom - self._view.h))

    @contextmanager
    def area(self, frame: Frame, view: Box, height: float) -> Iterator[Box]:
        """Give the box to draw the content in. Tab and the arrows scroll to the focus."""
        self._view = view = view.inset()
        self._follow_focus(frame)
        self.offset = clamp(self.offset, 0, max(0, height - view.h))
        frame.add(Control(self.name, view.inset(), wheel=self._roll))
        if height > view.h + 0.5:
            self._bar(frame, view.take_right(BAR, 2), height)
        first = len(frame.controls)
        with frame.clipped(view):
            yield Box(view.x, view.y - self.offset, view.w, height)
        self._inside = {
            control.name: control.whole.moved(0, self.offset - view.y)
            for control in frame.controls[first:]
            if control.whole
        }

    def rows(self, frame: Frame, view: Box, count: int, h: float) -> Iterator[tuple[int, Box]]:
        """Those of a long list that are in sight, and one beyond each end for the focus."""
        with self.area(frame, view, count * h) as content:
            first = max(0, int(self.offset / h) - 1)
            for at in range(first, min(count, first + int(view.h / h) + 4)):
                yield at, Box(content.x, content.y + at * h, content.w, h)

    def _follow_focus(self, frame: Frame) -> None:
        focus = frame.input_state.focus
        if focus != self._followed and frame.input_state.by_keyboard and focus in self._inside:
            self.reveal(self._inside[focus].y - 48, self._inside[focus].bottom + 16)
        self._followed = focus

    def commands(self) -> list[Command]:
        """Keys that scroll content with no controls of its own to move the focus through."""
        strides = {"up": -40, "down": 40, "pageup": -self._view.h, "pagedown": self._view.h}
        return [
            Command("Scroll", partial(self._scroll, by), (key,), repeats=True, listed=False)
            for key, by in strides.items()
        ]

    def _scroll(self, by: float) -> None:
        self.offset += by

    def _roll(self, wheel: Wheel) -> None:
        self._scroll(-wheel.steps * WHEEL_STEP)

    def _bar(self, frame: Frame, track: Box, height: float) -> None:
        length = min(track.h, max(28, track.h * track.h / height))
        per_unit = (height - track.h) / max(1, track.h - length)
        thumb = Box(track.x + 4, track.y + self.offset / per_unit, BAR - 6, length)

        def grab(press: Press) -> Drag:
            held = press.point[1] - thumb.y
            held = held if 0 <= held <= length else length / 2

            def slide(point: Point) -> None:
                self.offset = (point[1] - held - track.y) * per_unit

            slide(press.point)
            return Drag(slide)

        frame.add(Control(f"{self.name} bar", track, press=grab))
        frame.panel(thumb, mix(frame.theme.raised, frame.theme.muted, 0.45), 3)
