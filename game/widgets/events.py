"""What the player does, free of pygame's types. Points are in design units."""

from typing import Literal, NamedTuple

from game.widgets.box import Point

Button = Literal["left", "middle", "right"]
ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}  # as (down, right)


class KeyPress(NamedTuple):
    """A key such as "enter" or "ctrl+shift+z", or a typed character, which also has `text`."""

    name: str
    text: str = ""
    repeat: bool = False  # held down, or a second Enter hard on the heels of the first


class Composing(NamedTuple):
    """Text that an input method has not finished."""

    text: str


class Press(NamedTuple):
    point: Point
    button: Button = "left"
    shift: bool = False
    ctrl: bool = False
    double: bool = False


class Move(NamedTuple):
    point: Point


class Release(NamedTuple):
    point: Point


class Wheel(NamedTuple):
    point: Point
    steps: float  # positive is away from the player


class Interrupt:
    """The window was resized or lost the focus, so whatever was being dragged is let go."""


Event = KeyPress | Composing | Press | Move | Release | Wheel | Interrupt
