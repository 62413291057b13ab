"""One pass over a screen. Drawing a control also registers it, so the two cannot disagree."""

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

DRAWING_TIME = 0.015  # seconds


class Frame(Canvas):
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
        super().__init__(surface, theme, unit)
        self.input_state = input_state or InputState()
        self.reduced_motion = reduced_motion
        self.now = now  # seconds
        self.ambient_time = (
            ambient_time  # a clock for ambient motion, which stops soon after the player does
        )
        self.is_moving = False  # so another frame must follow
        self.controls: list[Control] = []
        self.commands: list[Command] = []
        self.first_focus = ""  # the control to focus when none is
        self.again = False  # something changed after it was drawn, so draw once more
        self.is_partial = False  # some of a vast picture was left for the next frame
        self._in_a_hurry = in_a_hurry
        self.is_blank = False  # not even a notice is shown

    def motion(self, began: float | None, seconds: float) -> float:
        """How far a motion has got, from 0 to 1. Frames keep coming until it is over."""
        if began is None or self.reduced_motion or self.now >= began + seconds:
            return 1
        self.is_moving = True
        return max(0, self.now - began) / seconds

    def while_there_is_time(self, parts: Iterable[Part]) -> Iterator[Part]:
        """The parts of a long drawing. A frame in a hurry may leave the later ones undone."""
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
        control.whole, control.box = control.box, control.box.within(self.visible)
        self.controls.append(control)
        return control

    def is_hot(self, name: str) -> bool:
        return self.input_state.hot == name and not self.input_state.drag

    def has_focus(self, name: str) -> bool:
        return self.input_state.focus == name

    def pointer_on(self, name: str) -> Point | None:
        return self.input_state.pointer if self.input_state.hot == name else None

    def cover(self, strength: float = 0.6) -> None:
        """Dim and disable everything drawn so far, ready for a dialog."""
        self.veil(self.area, SHADE, strength)
        self.disable()
        self.printed = []

    def disable(self) -> None:
        """Withdraw all that has been offered so far."""
        self.controls, self.commands, self.first_focus = [], [], ""

    def finish(self) -> None:
        """Hand the controls over for input, and draw the focus ring and any tooltip."""
        input_state = self.input_state
        input_state.controls, input_state.commands = self.controls, self.commands
        before = input_state.hot, input_state.focus
        input_state.point_at(input_state.pointer)
        if not input_state.focused and any(each.name == self.first_focus for each in self.controls):
            input_state.focus = self.first_focus
        self.again |= before != (input_state.hot, input_state.focus)
        focused = input_state.focused if input_state.by_keyboard else None
        if focused and focused.box.h and not focused.compose:
            self.outline(focused.box.inset(-3.5), self.theme.text, focused.radius + 3.5, 2)
        hot = next((each for each in self.controls if self.is_hot(each.name)), None)
        if tipped := next((each for each in (hot, focused) if each and each.tip), None):
            self._tooltip(tipped)

    def _tooltip(self, control: Control) -> None:
        area = self.area.inset(6)
        w, h = min(area.w, self.width_of(control.tip, SMALL) + 20), 26
        x = max(area.x, min(control.box.centre[0] - w / 2, area.right - w))
        places = [Box(x, control.box.y - h - 8, w, h), Box(x, control.box.bottom + 8, w, h)]
        beside = Box(control.box.x - 8 - w, control.box.centre[1] - h / 2, w, h)
        places += [beside.moved(-24 * step, 0) for step in range(12)]
        buttons = [self.rect(it.box) for it in self.controls if it.activate and it.box.w < area.w]
        inside = [it for it in places if it.x >= area.x and area.y <= it.y <= area.bottom - h]
        # Among other buttons, it moves aside so as not to hide them.
        box = min(inside or places, key=lambda it: bool(self.rect(it).collidelistall(buttons)))
        self.panel(box, self.theme.text, 7)
        self.text(control.tip, box.inset(8, 0), SMALL, self.theme.panel, "centre")
