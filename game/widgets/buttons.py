"""Buttons, switches and small displays, such as stars and progress bars."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, Protocol, TypeVar

from game.widgets.box import Box, Point
from game.widgets.controls import Command, Control, Request
from game.widgets.frame import Frame
from game.widgets.theme import BODY, INK, KEYCAP, SMALL, Colour, Style, label_colour, mix

# A "primary" button is the obvious next action, a "quiet" one has no background until it is pointed
# at, and a "chosen" one is outlined.
ButtonLook = Literal["plain", "primary", "quiet", "chosen"]
Value = TypeVar("Value")

BUTTON_ROUND = 9  # the radius of a button's corners
ICON_SIZE = 19
ICON_GAP = 7  # between a button's icon and its label


def button(
    frame: Frame,
    box: Box,
    command: Command,
    kind: ButtonLook = "plain",
    *,
    name: str = "",
    style: Style = BODY,
    tip: str = "",
    cost: str = "",
) -> None:
    """Draw a button for a command, and make a click or the command's shortcut run it.

    The shortcut is shown where it fits, and a button too narrow for its label shows only its icon.
    Whatever is left out goes in a tooltip, unless a `tip` is given. `name` is the control's name,
    for where the label is not unique or may change. `kind` sets its look: "primary" has the accent
    colour, "chosen" is outlined, and "quiet" has no background until it is pointed at. Any `cost`
    is written under the label.
    """
    name = name or command.label
    frame.offer(command)
    control = frame.add(Control(name, box, command.action if command.enabled else None, tip=tip))
    ink = _draw_button_face(frame, box, kind, name, enabled=command.enabled)
    if cost:
        box = box.inset(0, 4)
        frame.text(cost, box.take_bottom(18), SMALL, frame.theme.muted, "centre")
    label_w = frame.width_of(command.label, style)
    icon_w = ICON_SIZE + ICON_GAP if command.icon else 0
    key_w = frame.width_of(command.shortcut, KEYCAP)
    inside = box.inset(12, 0)
    shows_key = bool(key_w) and kind != "quiet" and icon_w + label_w + key_w + 8 <= inside.w
    if command.icon and icon_w + label_w > box.w - 12:
        frame.icon(command.icon, box.centre, min(box.h * 0.56, 26), ink)
    else:
        if shows_key:
            key_ink = ink if kind == "primary" or not command.enabled else frame.theme.muted
            frame.text(command.shortcut, inside, KEYCAP, key_ink, "right")
        else:
            inside = box.inset(5, 0).middle(icon_w + label_w, box.h)
        if command.icon:
            frame.icon(command.icon, inside.take_left(ICON_SIZE, ICON_GAP).centre, ICON_SIZE, ink)
        frame.text(command.label, inside, style, ink)
        if shows_key or not key_w:
            return  # nothing was left out
    description = f"{command.label}  ({command.shortcut})" if key_w else command.label
    control.tip = tip or description


def _draw_button_face(
    frame: Frame, box: Box, kind: ButtonLook, name: str, *, enabled: bool
) -> Colour:
    """Draw a button's background, and return the colour for what is on it.

    It depends on the button's `kind`, on whether it is `enabled`, and on whether the control called
    `name` is pointed at or pressed.
    """
    theme = frame.theme
    face, ink = (theme.accent, theme.on_accent) if kind == "primary" else (theme.raised, theme.text)
    hot = enabled and frame.is_hovered(name)
    if not enabled:
        face = mix(theme.raised, theme.panel, 0.5)
        ink = mix(theme.muted, face, 0.4)
    elif hot:
        face = mix(face, theme.text, 0.22 if frame.input_state.pressed == name else 0.11)
    elif kind == "quiet":
        ink = theme.muted
    if kind != "quiet" or hot:
        frame.panel(box, face, BUTTON_ROUND)
    if kind == "chosen":
        frame.outline(box, theme.accent, BUTTON_ROUND)
    return ink


def button_row(
    frame: Frame, box: Box, commands: Sequence[Command], primary: Command | None = None
) -> None:
    """Draw a button for each command, sharing a row in proportion to their labels.

    The button of the command that is `primary` has the accent colour.
    """
    gap = 8
    widths = [frame.width_of(command.label) + (50 if command.icon else 24) for command in commands]
    scale = (box.w - gap * (len(commands) - 1)) / sum(widths)
    row = box.inset()
    for command, width in zip(commands, widths, strict=True):
        kind: ButtonLook = "primary" if command is primary else "plain"
        button(frame, row.take_left(width * scale, gap), command, kind)


def switch(frame: Frame, box: Box, command: Command, *, on: bool, style: Style = BODY) -> None:
    """Draw a command's label with an on-off switch at its right. A click runs the command."""
    theme = frame.theme
    frame.offer(command)
    frame.add(Control(command.label, box, command.action if command.enabled else None))
    row = box.inset(4, 0)
    track = row.take_right(42, 8).middle(42, 24)
    colour = theme.accent if on else mix(theme.raised, theme.text, 0.18)
    if frame.is_hovered(command.label):
        colour = mix(colour, theme.text, 0.15)
    frame.panel(track, colour, 12)
    knob = (track.right - 12 if on else track.x + 12, track.centre[1])
    frame.disc(knob, 8.5, theme.on_accent if on else theme.muted)
    frame.text(command.label, row, style, theme.text if command.enabled else theme.muted)


def choice(
    frame: Frame,
    box: Box,
    options: Mapping[Value, str],
    chosen: Value,
    choose: Callable[[Value], Request | None],
    style: Style = BODY,
) -> None:
    """Draw a few options side by side, with the chosen one highlighted.

    `options` gives the label of each value. A click on one calls `choose` with its value.
    """
    theme = frame.theme
    frame.panel(box, theme.raised, BUTTON_ROUND)
    widths = [frame.width_of(label, style) + 16 for label in options.values()]
    row = box.inset(3)
    scale = row.w / sum(widths)
    for (value, label), width in zip(options.items(), widths, strict=True):
        place = row.take_left(width * scale)
        frame.add(Control(label, place, partial(choose, value), radius=7))
        if value == chosen:
            frame.panel(place, theme.accent, 7)
        elif frame.is_hovered(label):
            frame.panel(place, mix(theme.raised, theme.text, 0.11), 7)
        frame.text(label, place, style, theme.on_accent if value == chosen else None, "centre")


def chip(frame: Frame, centre: Point, radius: float, label: str, number: int) -> None:
    """Draw a short label on a disc, whose colour is the label colour with this `number`."""
    frame.disc(centre, radius, label_colour(number))
    style = Style("bold", radius * min(1.1, 1.9 / len(label)))
    frame.text(label, Box.around(centre, 3 * radius, radius), style, INK, "centre")


def stars(frame: Frame, box: Box, earned: int, icon: str = "star") -> None:
    """Draw three stars or other icons, as large as the box allows, with `earned` of them lit."""
    theme = frame.theme
    lit = theme.gold if icon == "star" else theme.bad
    size = min(box.h, box.w / 3)
    for number, place in enumerate(box.middle(3 * size, size).columns(3)):
        colour = lit if number < earned else mix(theme.raised, theme.muted, 0.3)
        frame.icon(icon, place.centre, size * 0.92, colour)


def meter(frame: Frame, box: Box, share: float) -> None:
    """Draw a progress bar that is filled to a `share` from 0 to 1."""
    frame.panel(box, frame.theme.raised, box.h)
    if share > 0:
        done = Box(box.x, box.y, max(box.h, box.w * min(1, share)), box.h)
        frame.panel(done, frame.theme.accent, box.h)


class Undoable(Protocol):
    """Anything with a history that can be stepped back and forward."""

    @property
    def can_undo(self) -> bool: ...
    @property
    def can_redo(self) -> bool: ...
    def undo(self) -> None: ...
    def redo(self) -> None: ...


def undo_commands(history: Undoable) -> tuple[Command, Command]:
    """Return the Undo and Redo commands for a history, each enabled only if it can be done."""
    return (
        Command("Undo", history.undo, ("ctrl+z",), history.can_undo, "undo", repeats=True),
        Command(
            "Redo", history.redo, ("ctrl+y", "ctrl+shift+z"), history.can_redo, "redo", repeats=True
        ),
    )
