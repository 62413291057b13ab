"""Dialogs and menus, which take over the screen until they are answered."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from game.widgets.box import Box
from game.widgets.buttons import button_row
from game.widgets.controls import Command, Control, Request
from game.widgets.frame import Frame
from game.widgets.text_field import TextField
from game.widgets.theme import BODY, GAP, KEYCAP, ROW, TITLE, mix

DIALOG_PADDING = 24
TITLE_HEIGHT = 32
MENU_ROW_HEIGHT = 32


def draw_dialog_panel(frame: Frame, title: str, w: float, h: float) -> Box:
    """Dim the screen, draw a dialog's titled panel on it, and return the box for its contents.

    That box is `w` by `h`, or as much of that as the window has room for.
    """
    frame.cover()
    box = frame.area.inset(GAP).middle(
        w + 2 * DIALOG_PADDING, h + TITLE_HEIGHT + GAP + 2 * DIALOG_PADDING
    )
    _draw_floating_panel(frame, box)
    inside = box.inset(DIALOG_PADDING)
    frame.text(title, inside.take_top(TITLE_HEIGHT, GAP), TITLE)
    return inside


def _draw_floating_panel(frame: Frame, box: Box) -> None:
    """Draw the background of a dialog or a menu: a panel with a thin border."""
    frame.panel(box)
    frame.outline(box, mix(frame.theme.raised, frame.theme.muted, 0.25), width=1)


def closing(command: Command, close: Callable[[], None]) -> Command:
    """Return a copy of a command that first calls `close`, to close the dialog that it is in."""

    def action() -> Request | None:
        """Close the dialog, then run the command and return any request that it makes."""
        close()
        return command.action()

    return replace(command, action=action)


def answer_row(
    frame: Frame,
    row: Box,
    answers: Sequence[Command],
    close: Callable[[], None],
    refusal: str = "Cancel",
) -> None:
    """Draw a dialog's buttons: one for each answer, and one labelled `refusal`.

    Enter presses the first and Esc the last. Every one of them closes the dialog.
    """
    commands = [closing(answer, close) for answer in answers]
    commands.append(Command(refusal, close, ("escape",)))
    commands[0] = replace(commands[0], shortcuts=("enter", *commands[0].shortcuts))
    button_row(frame, row, commands, commands[0])


@dataclass(frozen=True)
class Question:
    """A dialog that shows a message, with a button for each answer and one to refuse."""

    title: str
    text: str
    answers: Sequence[Command] = ()
    refusal: str = "Cancel"

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw the question in a dialog, over a button for each answer and one to refuse.

        Every button calls `close`.
        """
        w = 460 + 60 * max(0, len(self.answers) - 1)
        box = draw_dialog_panel(frame, self.title, w, frame.height_of(self.text, w) + ROW + 22)
        row = box.take_bottom(ROW + 2, 20)
        frame.paragraph(self.text, box, BODY)
        answer_row(frame, row, self.answers, close, self.refusal)


@dataclass(frozen=True)
class Menu:
    """A list of commands that drops from the button at `anchor`, or rises if there is no room."""

    anchor: Box
    commands: Sequence[Command]

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw a row for each command, under the anchor or, if there is no room, above it.

        The screen behind is dimmed. Choosing a row, clicking outside or pressing Esc calls `close`.
        """
        frame.cover(0.35)
        frame.add(Control("outside the menu", frame.area, close, tab_stop=False))
        frame.offer(Command("Close the menu", close, ("escape",)))
        area = frame.area.inset(8)
        w = max(frame.width_of(command.label + command.shortcut) for command in self.commands) + 64
        h = MENU_ROW_HEIGHT * len(self.commands) + 12
        y = self.anchor.bottom + 6
        if y + h > area.bottom:
            y = max(area.y, self.anchor.y - 6 - h)
        box = Box(max(area.x, min(self.anchor.x, area.right - w)), y, w, h)
        _draw_floating_panel(frame, box)
        rows = box.inset(6).rows(len(self.commands))
        for row, command in zip(rows, self.commands, strict=True):
            command_row(frame, row, closing(command, close))
        usable = (f"row {command.label}" for command in self.commands if command.enabled)
        frame.first_focus = next(usable, "")


def command_row(frame: Frame, box: Box, command: Command, keys: str = "") -> None:
    """Draw a command as a line of a menu that can be clicked, with its shortcut at the right.

    `keys` is a text to show in place of that shortcut.
    """
    theme = frame.theme
    name = f"row {command.label}"
    frame.offer(command)
    frame.add(Control(name, box, command.action if command.enabled else None, radius=7))
    if command.enabled and frame.is_hovered(name):
        frame.panel(box, theme.raised, 7)
    inside = box.inset(10, 0)
    shortcut = frame.text(keys or command.shortcut, inside, KEYCAP, theme.muted, "right")
    inside.take_right(shortcut.w + 8)
    frame.text(command.label, inside, BODY, theme.text if command.enabled else theme.muted)


class NameDialog:
    """A dialog that asks for a name of at most `limit` characters, and passes it to `accept`.

    `verb` is both its title and the label of its button, and `text` is the name to start from.
    """

    def __init__(
        self, verb: str, text: str, limit: int, accept: Callable[[str], Request | None]
    ) -> None:
        """Start with `text` selected, in a field that takes at most `limit` characters.

        `verb` is the dialog's title and the label of its main button, which calls `accept` with the
        name.
        """
        self._verb = verb
        self._accept = accept
        self._field = TextField("new name", text, limit=limit)
        self._field.buffer.select_all()

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw the field for the name, a button that accepts it, and one that cancels.

        Both call `close`. The name is stripped of outer spaces, and a blank one cannot be accepted.
        """
        box = draw_dialog_panel(frame, self._verb, 480, 2 * ROW + 26)
        self._field.draw(frame, box.take_top(ROW + 4, 20))
        text = self._field.text.strip()
        done = Command(self._verb, lambda: self._accept(text), ("enter",), enabled=bool(text))
        done = closing(done, close)
        button_row(frame, box, [done, Command("Cancel", close, ("escape",))], done)
        frame.first_focus = self._field.name
