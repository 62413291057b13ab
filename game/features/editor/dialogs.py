"""The editor's dialogs for resizing the board and for choosing a trap."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game.core.grid import MAX_SIDE, Grid
from game.core.mistakes import MISTAKES
from game.core.words import counted
from game.drawing.sprites import draw_thumbnail
from game.features.editor.state.editing import Editing
from game.features.editor.state.inspection import Inspector
from game.features.editor.state.reshaping import resized
from game.widgets.box import Box
from game.widgets.buttons import button, button_row
from game.widgets.controls import Command, Control
from game.widgets.dialogs import answer_row, closing, draw_dialog_panel
from game.widgets.frame import Frame
from game.widgets.text_field import TextField
from game.widgets.theme import BODY, GAP, HEADING, ROW, SMALL

Close = Callable[[], None]
ANCHORS = {  # the nine points at which resizing can keep the land, each with its name
    (down, across): f"{row} {column}"
    for down, row in ((0, "top"), (0.5, "middle"), (1, "bottom"))
    for across, column in ((0, "left"), (0.5, "centre"), (1, "right"))
}
TRAP_ROW_HEIGHT = 40


class SizeDialog:
    """A dialog that asks for the board's new size and where to keep the land, with a preview."""

    def __init__(self, editing: Editing) -> None:
        """Fill the fields with the board's present size, and anchor the land at the top left."""
        self._editing = editing
        self._anchor: tuple[float, float] = (0, 0)
        self._fields = [
            TextField(name, str(side), self._update_preview)
            for name, side in (("Rows", editing.grid.height), ("Columns", editing.grid.width))
        ]
        for field in self._fields:
            field.buffer.select_all()
        self._grid: Grid | None = editing.grid  # the preview, or None while the size is not valid
        self._cells_lost = 0

    def _update_preview(self, _: str = "") -> None:
        """Work out the resized board from what is typed, and how much land it would lose."""
        texts = [field.text.strip() for field in self._fields]
        sides = [int(text) for text in texts if text.isdecimal()]
        self._grid = None
        if len(sides) == 2 and min(sides) >= 1 and max(sides) <= MAX_SIDE:
            self._grid = resized(self._editing.grid, sides[0], sides[1], self._anchor)
            self._cells_lost = len(self._editing.grid.land()) - len(self._grid.land())

    def _set_anchor(self, anchor: tuple[float, float]) -> None:
        """Choose the point of the board that stays put, and update the preview."""
        self._anchor = anchor
        self._update_preview()

    def draw(self, frame: Frame, close: Close) -> None:
        """Draw the size's fields, the anchors, a preview, and a warning of any land cut off."""
        theme, grid = frame.theme, self._grid
        box = draw_dialog_panel(frame, "Size of the board", 520, 300)
        foot = box.take_bottom(ROW + 2, 10)
        remark = box.take_bottom(20, 10)
        picture = box.take_right(280, 20)
        for field, place in zip(self._fields, box.take_top(60, 14).columns(2, GAP), strict=True):
            frame.text(field.name, place.take_top(20, 2), SMALL, theme.muted)
            field.draw(frame, place, HEADING)
        frame.first_focus = self._fields[0].name
        self._draw_anchors(frame, box)
        if grid:
            draw_thumbnail(frame, picture, grid, diagonals=self._editing.level.rules.diagonals)
            lost = self._cells_lost
            warning = f"This cuts off {counted(lost, 'land cell')}." if lost else ""
            frame.text(warning, remark, BODY, theme.bad)
        else:
            frame.panel(picture, theme.raised, 8)
            frame.text(f"Each side is a number from 1 to {MAX_SIDE}.", remark, BODY, theme.bad)
        size = grid or self._editing.grid
        resize = partial(self._editing.resize, size.height, size.width, self._anchor)
        answer_row(frame, foot, [Command("Resize", resize, enabled=bool(grid))], close)

    def _draw_anchors(self, frame: Frame, box: Box) -> None:
        """Draw the three by three buttons that choose where the land is kept."""
        frame.text("Where the land stays", box.take_top(20, 4), SMALL, frame.theme.muted)
        places = [place for row in box.rows(3, 4) for place in row.columns(3, 4)]
        for (anchor, name), place in zip(ANCHORS.items(), places, strict=True):
            is_chosen = anchor == self._anchor
            choose = Command(
                f"Keep the land at the {name}",
                partial(self._set_anchor, anchor),
                icon="tick" if is_chosen else "rectangle",
            )
            button(frame, place, choose, "chosen" if is_chosen else "plain")


@dataclass(frozen=True)
class TrapDialog:
    """A dialog that lists the mistakes that the board catches, so that one can be its trap."""

    editing: Editing
    inspector: Inspector

    def draw(self, frame: Frame, close: Close) -> None:
        """Draw a row for each mistake that the board catches, then No trap and Cancel."""
        level, muted = self.editing.level, frame.theme.muted
        caught = self.inspector.caught(level)
        rows = len(caught) if caught else 1
        box = draw_dialog_panel(frame, "Choose a trap", 720, 50 + TRAP_ROW_HEIGHT * rows + 54)
        foot = box.take_bottom(ROW, 14)
        about = (
            "These mistakes give a wrong answer on this board. A player who gives the answer "
            "of the one you choose is told what went wrong."
        )
        frame.paragraph(about, box.take_top(44, 6), BODY, muted)
        if not caught:
            message = "Looking…" if caught is None else "None yet. Add a twin or a near twin."
            frame.text(message, box, BODY, align="centre")
        for name, answer in (caught or {}).items():
            self._draw_row(frame, box.take_top(TRAP_ROW_HEIGHT - 4, 4), name, answer, close)
        no_trap = Command("No trap", partial(self.editing.change, trap=""))
        cancel = Command("Cancel", close, ("escape",))
        button_row(frame, foot.take_right(320), [closing(no_trap, close), cancel])

    def _draw_row(self, frame: Frame, row: Box, name: str, answer: int, close: Close) -> None:
        """Draw one mistake with its wrong answer, as a row that makes it the trap when clicked."""
        theme, mistake = frame.theme, MISTAKES[name]
        choose = closing(Command(mistake.title, partial(self.editing.change, trap=name)), close)
        frame.add(Control(mistake.title, row, choose.action))
        frame.panel(row, theme.marker if frame.is_hovered(mistake.title) else theme.raised, 9)
        if name == self.editing.level.trap:
            frame.outline(row, theme.accent, 9)
        inside = row.inset(12, 1)
        frame.text(mistake.title, inside.take_left(184, 6))
        frame.paragraph(f"{answer:,}, if {mistake.belief}", inside, SMALL, theme.muted, middle=True)
