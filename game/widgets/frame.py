"""One drawing of a screen. Drawing a control also registers it, so the two cannot disagree."""

from collections.abc import Iterable, Iterator
from time import perf_counter
from typing import TypeVar

import pygame

from game.widgets.box import Box, Point
from game.widgets.canvas import Canvas
from game.widgets.controls import Command, Control
from game.widgets.input_state import InputState
from game.widgets.theme import SHADE, SMALL, Theme

Part = TypeVar("Part")

DRAWING_TIME = 0.015  # seconds that a frame in a hurry gives to one long drawing


class Frame(Canvas):
    """A canvas that also collects the controls and commands of the screen that is drawn on it."""

    def __init__(
        self,
        surface: pygame.Surface,
        theme: Theme,
        input_state: InputState | None = None,
        *,
        reduced_motion: bool = False,
        unit: float | None = None,
        in_a_hurry: bool = False,
        now: float = 0,
        ambient_time: float = 0,
    ) -> None:
        """Start one frame's drawing on a surface, with no controls or commands yet.

        `input_state` holds the pointer and the focus, and `unit` is as for `Canvas`. `now` and
        `ambient_time` are in seconds, and `reduced_motion` makes every motion end at once. A frame
        that is `in_a_hurry` may leave part of a long drawing for the next.
        """
        super().__init__(surface, theme, unit)
        self.input_state = input_state or InputState()
        self.reduced_motion = reduced_motion
        self.now = now  # seconds
        # The seconds on the clock for ambient motion, which stops soon after the player does.
        self.ambient_time = ambient_time
        self.is_moving = False  # whether a motion is under way, so that another frame must follow
        self.controls: list[Control] = []
        self.commands: list[Command] = []
        self.first_focus = ""  # the control to focus when none is
        # Whether something changed after it was drawn, and must be redrawn.
        self.needs_redraw = False
        self.is_partial = False  # whether some of a long drawing was left for the next frame
        self._in_a_hurry = in_a_hurry
        self.is_blank = False  # whether the screen is blanked, so that not even a notice shows

    def motion(self, began: float | None, seconds: float) -> float:
        """Return how far a motion that lasts `seconds` has got, from 0 to 1.

        Frames keep coming until it is over. The result is 1 if `began` is None or motion is
        reduced.
        """
        if began is None or self.reduced_motion or self.now >= began + seconds:
            return 1
        self.is_moving = True
        return max(0, self.now - began) / seconds

    def while_there_is_time(self, parts: Iterable[Part]) -> Iterator[Part]:
        """Yield the parts of a long drawing, and always at least the first.

        A frame in a hurry stops after `DRAWING_TIME` and sets `is_partial`, so that another frame
        follows to do the rest.
        """
        deadline = perf_counter() + DRAWING_TIME
        for number, part in enumerate(parts):
            if number and self._in_a_hurry and perf_counter() > deadline:
                self.is_partial = True
                return
            yield part

    def offer(self, *commands: Command) -> None:
        """Make commands' shortcuts work, and list them in the help."""
        self.commands.extend(commands)

    def add(self, control: Control) -> Control:
        """Register a control, cropped to what is visible, and return it."""
        control.whole = control.box
        control.box = control.box.within(self.visible)
        self.controls.append(control)
        return control

    def is_hovered(self, name: str) -> bool:
        """Return whether the pointer is over the named control, with no drag under way."""
        return self.input_state.hot == name and not self.input_state.drag

    def has_focus(self, name: str) -> bool:
        """Return whether the named control has the keyboard's focus."""
        return self.input_state.focus == name

    def pointer_on(self, name: str) -> Point | None:
        """Return where the pointer is if it is over the named control, or else None."""
        return self.input_state.pointer if self.input_state.hot == name else None

    def cover(self, strength: float = 0.6) -> None:
        """Dim and disable everything drawn so far, ready for a dialog.

        `strength` is how much it is dimmed, from 0 to 1.
        """
        self.veil(self.area, SHADE, strength)
        self.disable()
        self.printed = []

    def disable(self) -> None:
        """Withdraw every control and command that has been offered so far."""
        self.controls = []
        self.commands = []
        self.first_focus = ""

    def finish(self) -> None:
        """Hand the controls over for input, and draw the focus ring and any tooltip."""
        input_state = self.input_state
        input_state.controls = self.controls
        input_state.commands = self.commands
        before = input_state.hot, input_state.focus
        input_state.point_at(input_state.pointer)
        names = (it.name for it in self.controls if it.name != input_state.escaped)
        if not input_state.focused and self.first_focus in names:
            input_state.focus = self.first_focus
        if before != (input_state.hot, input_state.focus):
            self.needs_redraw = True
        focused = input_state.focused if input_state.by_keyboard else None
        if focused and focused.box.h and not focused.compose:  # a text field draws its own ring
            self.outline(focused.box.inset(-3.5), self.theme.text, focused.radius + 3.5, 2)
        hot = next((control for control in self.controls if self.is_hovered(control.name)), None)
        if hot and hot.tip and not input_state.has_just_clicked:  # it would hide the result
            self._draw_tooltip(hot)
        elif focused and focused.tip:
            self._draw_tooltip(focused)

    def _draw_tooltip(self, control: Control) -> None:
        """Draw a control's tip above it or below it, whichever hides less.

        It never goes beside the control, because that is where the thing it changes is shown.
        """
        area = self.area.inset(6)
        w = min(area.w, self.width_of(control.tip, SMALL) + 20)
        h = 26
        x = max(area.x, min(control.box.centre[0] - w / 2, area.right - w))
        above = Box(x, control.box.y - h - 8, w, h)
        below = Box(x, control.box.bottom + 8, w, h)
        in_use = [text.box for text in self.printed]
        in_use += [other.box for other in self.controls if other.activate]

        def harm(place: Box) -> tuple[bool, float]:
            """Return whether a place is off the screen, and its area over text and buttons."""
            hidden = (box.within(place) for box in in_use)
            is_off_screen = not area.y <= place.y <= area.bottom - h
            return is_off_screen, sum(part.w * part.h for part in hidden)

        box = min(above, below, key=harm)
        self.panel(box, self.theme.text, 7)
        self.text(control.tip, box.inset(8, 0), SMALL, self.theme.panel, "centre")
