"""Tracks the pointer and the keyboard focus on one screen, and routes each event."""

from collections.abc import Sequence

from game.widgets.box import Point
from game.widgets.controls import Command, Control, Drag, Request
from game.widgets.events import ARROWS, Composing, Event, KeyPress, Move, Press, Release, Wheel

NOWHERE: Point = (-1, -1)  # a place for the pointer that is over no control
TAB_KEYS = ("tab", "shift+tab")


class InputState:
    """The pointer, the focus and any drag, with the controls and commands of the last frame."""

    def __init__(self, pointer: Point = NOWHERE) -> None:
        """Start with the pointer at `pointer`, no controls, and nothing focused or pressed."""
        self.pointer = pointer
        self.by_keyboard = False  # whether keys are in use; the focus ring shows only then
        # These four are names of controls, or "" for none.
        self.focus = ""  # the one that gets the keys first
        self.hot = ""  # the one under the pointer
        self.pressed = ""  # the one on which the left button is being held
        self.escaped = ""  # the one that Esc took the focus from, which Tab moves on from
        self.is_tabbing = False  # whether the last thing that the player did was Tab to a control
        self.drag: Drag | None = None
        self.controls: Sequence[Control] = ()
        self.commands: Sequence[Command] = ()
        self._last_pressed: str | None = None
        self._released_at = NOWHERE

    @property
    def has_just_clicked(self) -> bool:
        """Whether the pointer still rests where a mouse button last came up."""
        return self.pointer == self._released_at

    @property
    def focused(self) -> Control | None:
        """The control that has the keyboard focus, or None."""
        return self._control_named(self.focus)

    def _control_named(self, name: str) -> Control | None:
        """Return the first control that has this name, or None if there is none."""
        return next((control for control in self.controls if control.name == name), None)

    def _controls_under(self, point: Point) -> list[Control]:
        """Return the controls at a point: those that take clicks first, and then the topmost.

        That way, a place that only scrolls does not hide what it holds.
        """
        found = [control for control in reversed(self.controls) if point in control.box]
        return sorted(found, key=lambda control: not (control.activate or control.press))

    def point_at(self, point: Point) -> None:
        """Move the pointer to a point, and note which control is under it."""
        self.pointer = point
        self.hot = next((control.name for control in self._controls_under(point)), "")

    def handle(self, event: Event) -> Request | None:
        """Pass an event to the control or command that it is for, and return any request made."""
        match event:
            case Move(point):
                self.point_at(point)
                if self.drag:
                    self.drag.move(point)
            case Press():
                self._handle_press(event)
            case Release(point):
                return self._handle_release(point)
            case Wheel():
                self._handle_wheel(event)
            case KeyPress():
                if not (self.drag or self.pressed):  # a resting mouse should highlight nothing
                    self.point_at(NOWHERE)
                return self._handle_key(event)
            case Composing(text):
                if (field := self.focused) and field.compose:
                    field.compose(text)
            case _:
                self.point_at(NOWHERE)
                return self.let_go()
        return None

    def let_go(self) -> Request | None:
        """End any drag where it is and drop any press. Return the drag's request, if any."""
        drag = self.drag
        self.drag = None
        self.pressed = ""
        return drag.finish() if drag else None

    def escape(self) -> None:
        """Take the focus away from its control, so that keys go to the screen's commands."""
        self.escaped, self.focus = self.focus, ""

    def forget_press(self) -> None:
        """Forget the last press, so that the second half of a double click is ignored."""
        self._last_pressed = None

    def _handle_press(self, press: Press) -> None:
        """Handle a mouse button going down: set the focus, and begin a drag or a click."""
        self.point_at(press.point)
        # The second half of a double click is not meant for whatever the first put in its way.
        if self.drag or (press.double and self.hot != self._last_pressed):
            return
        self._last_pressed = self.hot
        self.by_keyboard = self.is_tabbing = False
        control = self._control_named(self.hot)
        if not (control and control.leaves_focus):
            self.focus = control.name if control and control.on_key else ""
            self.escaped = ""
        if control and control.press:
            self.drag = control.press(press)
        if control and not self.drag and press.button == "left":
            self.pressed = control.name

    def _handle_release(self, point: Point) -> Request | None:
        """Handle a mouse button coming up: finish a drag or a click, and return any request."""
        self.point_at(point)
        self._released_at = point
        clicked = self._control_named(self.pressed) if self.pressed == self.hot else None
        request = self.let_go()
        return clicked.activate() if clicked and clicked.activate else request

    def _handle_wheel(self, event: Wheel) -> None:
        """Pass a turn of the wheel to the first control under the pointer that takes it."""
        for control in self._controls_under(event.point):
            if control.wheel:
                control.wheel(event)
                return

    def _handle_key(self, key: KeyPress) -> Request | None:
        """Offer a key to the focused control, then to the commands, then to moving the focus.

        Returns the request that results, if any.
        """
        focused = self.focused
        # Someone who is tabbing through the controls passes one that has its own use for Tab.
        is_passing = self.is_tabbing and key.name in TAB_KEYS
        self.is_tabbing = False
        if focused and focused.on_key and not is_passing and focused.on_key(key):
            self.by_keyboard = True
            return None
        if focused and focused.activate and key.name in ("enter", "space"):
            return None if key.repeat else focused.activate()
        # The latest command wins, so that a panel can take Esc from the screen around it.
        for command in reversed(self.commands):
            if key.name in command.shortcuts:
                return self._run(command, key)
        if key.name in TAB_KEYS:
            self.is_tabbing = True
            self._tab(-1 if key.name == "shift+tab" else 1)
        elif key.name in ARROWS:
            self._step_towards(*ARROWS[key.name])
        return None

    def _run(self, command: Command, key: KeyPress) -> Request | None:
        """Run a command for its shortcut, and return any request that it makes.

        Nothing happens if it is disabled, or if the key is being held and the command does not
        repeat.
        """
        if not command.enabled or (key.repeat and not command.repeats):
            return None
        focused = self.focused
        request = command.action()
        # Otherwise the next Enter would press a button that the player has moved on from.
        if focused and not focused.on_key and not request and self.focus == focused.name:
            self.focus = ""
        return request

    def _tab(self, direction: int) -> None:
        """Move the focus to the next control (1) or the previous one (-1), wrapping round."""
        names = [control.name for control in self.controls if control.focusable]
        if not names:
            return
        if (start := self.focus or self.escaped) in names:
            self.focus = names[(names.index(start) + direction) % len(names)]
        else:
            self.focus = names[0] if direction > 0 else names[-1]
        self.escaped = ""
        self.by_keyboard = True

    def _step_towards(self, down: int, right: int) -> None:
        """Move the focus to the nearest control in a direction, or to the first if none has it.

        `down` and `right` give the direction, and are each -1, 0 or 1.
        """
        if not (focused := self.focused):
            self._tab(1)
            return
        stops = [control for control in self.controls if control.focusable]
        places = [(control.whole or control.box).centre for control in stops]
        here = (focused.whole or focused.box).centre
        if (chosen := nearest_towards(here, places, (right, down))) is not None:
            self.focus = stops[chosen].name
        self.by_keyboard = True


def nearest_towards(here: Point, places: Sequence[Point], direction: Point) -> int | None:
    """Return the index of the place that an arrow key leads to, or None if none lies that way.

    `direction` is (right, down). A place is preferred for being near, and for being straight ahead.
    """
    costs = []
    for number, (x, y) in enumerate(places):
        dx, dy = x - here[0], y - here[1]
        ahead = dx * direction[0] + dy * direction[1]
        aside = abs(dx * direction[1] + dy * direction[0])
        if ahead > 0.01:
            costs.append((ahead + 2.5 * aside, number))
    return min(costs)[1] if costs else None
