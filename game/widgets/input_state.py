"""The pointer and the keyboard focus on one screen, and where each event goes."""

from collections.abc import Sequence

from game.widgets.box import Point
from game.widgets.controls import Command, Control, Drag, Request
from game.widgets.events import ARROWS, Composing, Event, KeyPress, Move, Press, Release, Wheel

NOWHERE: Point = (-1, -1)


class InputState:
    def __init__(self, pointer: Point = NOWHERE) -> None:
        self.pointer = pointer
        self.focus = ""
        self.by_keyboard = False  # the focus ring shows only then
        self.hot = ""  # the control under the pointer
        self.pressed = ""
        self.drag: Drag | None = None
        self.controls: Sequence[Control] = ()
        self.commands: Sequence[Command] = ()
        self._last_pressed: str | None = None

    @property
    def focused(self) -> Control | None:
        return self._named(self.focus)

    def _named(self, name: str) -> Control | None:
        return next((control for control in self.controls if control.name == name), None)

    def _under(self, point: Point) -> list[Control]:
        """Topmost first. A place that only scrolls does not hide what it holds."""
        found = [control for control in reversed(self.controls) if point in control.box]
        return sorted(found, key=lambda control: not (control.activate or control.press))

    def point_at(self, point: Point) -> None:
        self.pointer = point
        self.hot = next((control.name for control in self._under(point)), "")

    def handle(self, event: Event) -> Request | None:
        match event:
            case Move(point):
                self.point_at(point)
                if self.drag:
                    self.drag.move(point)
            case Press():
                self._press(event)
            case Release(point):
                return self._release(point)
            case Wheel(point):
                if turn := next((each.wheel for each in self._under(point) if each.wheel), None):
                    turn(event)
            case KeyPress():
                if not (self.drag or self.pressed):  # a parked mouse lights nothing
                    self.point_at(NOWHERE)
                return self._key(event)
            case Composing(text):
                if (field := self.focused) and field.compose:
                    field.compose(text)
            case _:
                self.point_at(NOWHERE)
                return self.let_go()
        return None

    def let_go(self) -> Request | None:
        """End a drag where it is."""
        drag, self.drag, self.pressed = self.drag, None, ""
        return drag.finish() if drag else None

    def forget_press(self) -> None:
        self._last_pressed = None

    def _press(self, press: Press) -> None:
        self.point_at(press.point)
        # The second half of a double click is not meant for whatever the first put in its way.
        if self.drag or (press.double and self.hot != self._last_pressed):
            return
        self._last_pressed, self.by_keyboard = self.hot, False
        control = self._named(self.hot)
        self.focus = control.name if control and control.on_key else ""
        if control and control.press:
            self.drag = control.press(press)
        if control and not self.drag and press.button == "left":
            self.pressed = control.name

    def _release(self, point: Point) -> Request | None:
        self.point_at(point)
        clicked = self._named(self.pressed) if self.pressed == self.hot else None
        request = self.let_go()
        return clicked.activate() if clicked and clicked.activate else request

    def _key(self, key: KeyPress) -> Request | None:
        focused = self.focused
        if focused and focused.on_key and focused.on_key(key):
            self.by_keyboard = True
            return None
        if focused and focused.activate and key.name in ("enter", "space"):
            return None if key.repeat else focused.activate()
        # The latest command wins, so that a panel can take Esc from the screen around it.
        if command := next(
            (each for each in self.commands[::-1] if key.name in each.shortcuts), None
        ):
            return self._run(command, key)
        if key.name in ("tab", "shift+tab"):
            self._tab(-1 if key.name == "shift+tab" else 1)
        elif key.name in ARROWS:
            self._step_towards(*ARROWS[key.name])
        return None

    def _run(self, command: Command, key: KeyPress) -> Request | None:
        if not command.enabled or (key.repeat and not command.repeats):
            return None
        focused, request = self.focused, command.action()
        # Otherwise the next Enter would press a button that the player has moved on from.
        if focused and not focused.on_key and not request and self.focus == focused.name:
            self.focus = ""
        return request

    def _tab(self, direction: int) -> None:
        names = [control.name for control in self.controls if control.focusable]
        if names:
            here = names.index(self.focus) if self.focus in names else min(0, -direction)
            self.focus, self.by_keyboard = names[(here + direction) % len(names)], True

    def _step_towards(self, down: int, right: int) -> None:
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
    """Which place an arrow key leads to: ahead, near, and as straight on as may be."""
    costs = []
    for number, (x, y) in enumerate(places):
        dx, dy = x - here[0], y - here[1]
        ahead = dx * direction[0] + dy * direction[1]
        aside = abs(dx * direction[1] + dy * direction[0])
        if ahead > 0.01:
            costs.append((ahead + 2.5 * aside, number))
    return min(costs)[1] if costs else None
