"""Buttons, switches and small displays."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, Protocol, TypeVar

from game.widgets.box import Box, Point
from game.widgets.controls import Command, Control, Request
from game.widgets.frame import Frame
from game.widgets.theme import BODY, INK, KEYCAP, Colour, Style, label_colour, mix

Kind = Literal["plain", "primary", "quiet", "chosen"]
Value = TypeVar("Value")

BUTTON_ROUND = 9
ICON = 19


def button(
    frame: Frame,
    box: Box,
    command: Command,
    kind: Kind = "plain",
    *,
    name: str = "",
    style: Style = BODY,
    tip: str = "",
) -> None:
    """A button with its shortcut, where that fits. Too narrow for its label, it shows its icon."""
    name = name or command.label
    frame.offer(command)
    control = frame.add(Control(name, box, command.action if command.enabled else None, tip=tip))
    ink = _button_face(frame, box, kind, name, enabled=command.enabled)
    label_w = frame.width_of(command.label, style)
    icon_w = ICON + 7 if command.icon else 0
    key_w = frame.width_of(command.shortcut, KEYCAP)
    inside = box.inset(12, 0)
    shows_key = bool(key_w) and kind != "quiet" and icon_w + label_w + key_w + 8 <= inside.w
    if command.icon and icon_w + label_w > box.w - 12:
        frame.icon(command.icon, box.centre, min(box.h * 0.56, 26), ink)
    else:
        if shows_key:
            faint = ink if kind == "primary" or not command.enabled else frame.theme.muted
            frame.text(command.shortcut, inside, KEYCAP, faint, "right")
        else:
            inside = box.inset(5, 0).middle(icon_w + label_w, box.h)
        if command.icon:
            frame.icon(command.icon, inside.take_left(ICON, 7).centre, ICON, ink)
        frame.text(command.label, inside, style, ink)
        if shows_key or not key_w:
            return
    control.tip = tip or (f"{command.label}  ({command.shortcut})" if key_w else command.label)


def _button_face(frame: Frame, box: Box, kind: Kind, name: str, *, enabled: bool) -> Colour:
    """Draw a button's background, and return the colour for what is on it."""
    theme = frame.theme
    face, ink = (theme.accent, theme.on_accent) if kind == "primary" else (theme.raised, theme.text)
    hot = enabled and frame.is_hot(name)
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
    """Buttons that share a row in proportion to their labels."""
    gap = 8
    needs = [frame.width_of(each.label) + (50 if each.icon else 24) for each in commands]
    scale = (box.w - gap * (len(commands) - 1)) / sum(needs)
    row = box.inset()
    for command, need in zip(commands, needs, strict=True):
        kind: Kind = "primary" if command is primary else "plain"
        button(frame, row.take_left(need * scale, gap), command, kind)


def switch(frame: Frame, box: Box, command: Command, *, on: bool, style: Style = BODY) -> None:
    """A label with an on-off switch at its right."""
    theme = frame.theme
    frame.offer(command)
    frame.add(Control(command.label, box, command.action if command.enabled else None))
    row = box.inset(4, 0)
    track = row.take_right(42, 8).middle(42, 24)
    colour = theme.accent if on else mix(theme.raised, theme.text, 0.18)
    frame.panel(track, mix(colour, theme.text, 0.15 * frame.is_hot(command.label)), 12)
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
    """A few options side by side, one of them chosen."""
    theme = frame.theme
    frame.panel(box, theme.raised, BUTTON_ROUND)
    needs = [frame.width_of(label, style) + 16 for label in options.values()]
    row = box.inset(3)
    scale = row.w / sum(needs)
    for (value, label), need in zip(options.items(), needs, strict=True):
        place = row.take_left(need * scale)
        frame.add(Control(label, place, partial(choose, value), radius=7))
        if value == chosen:
            frame.panel(place, theme.accent, 7)
        elif frame.is_hot(label):
            frame.panel(place, mix(theme.raised, theme.text, 0.11), 7)
        frame.text(label, place, style, theme.on_accent if value == chosen else None, "centre")


def chip(frame: Frame, centre: Point, radius: float, label: str, number: int) -> None:
    """A lettered disc in one of the label colours."""
    frame.disc(centre, radius, label_colour(number))
    style = Style("bold", radius * min(1.1, 1.9 / len(label)))
    frame.text(label, Box.around(centre, 3 * radius, radius), style, INK, "centre")


def stars(frame: Frame, box: Box, earned: int, icon: str = "star") -> None:
    """Three stars, as large as the box allows."""
    theme = frame.theme
    lit = theme.gold if icon == "star" else theme.bad
    size = min(box.h, box.w / 3)
    for number, place in enumerate(box.middle(3 * size, size).columns(3)):
        colour = lit if number < earned else mix(theme.raised, theme.muted, 0.3)
        frame.icon(icon, place.centre, size * 0.92, colour)


def meter(frame: Frame, box: Box, share: float) -> None:
    """A progress bar."""
    frame.panel(box, frame.theme.raised, box.h)
    if share > 0:
        done = Box(box.x, box.y, max(box.h, box.w * min(1, share)), box.h)
        frame.panel(done, frame.theme.accent, box.h)


class Undoable(Protocol):
    @property
    def can_undo(self) -> bool: ...
    @property
    def can_redo(self) -> bool: ...
    def undo(self) -> None: ...
    def redo(self) -> None: ...


def undo_commands(history: Undoable) -> tuple[Command, Command]:
    return (
        Command("Undo", history.undo, ("ctrl+z",), history.can_undo, "undo", True),
        Command("Redo", history.redo, ("ctrl+y", "ctrl+shift+z"), history.can_redo, "redo", True),
    )
