"""The controls round the editor's board: tools above, advice below, and buttons at its edges."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.core.grid import MAX_SIDE
from game.features.editor.board import EditorBoard, Tool
from game.features.editor.state.editing import Editing
from game.widgets.box import Box
from game.widgets.buttons import BUTTON_ROUND, button, button_row, undo_commands
from game.widgets.controls import Action, Command
from game.widgets.frame import Frame
from game.widgets.theme import SMALL, mix

EDGE_WIDTH = 28  # of the strip of sea that holds a side's two buttons


class ToolButton(NamedTuple):
    """How the toolbar offers one tool."""

    shortcut: str
    icon: str
    advice: str  # shown under the board while the tool is in hand


TOOLS = {
    Tool.DRAW: ToolButton(
        "d", "pencil", "Drag to draw land. Click land, or right-drag, to rub it out."
    ),
    Tool.ERASE: ToolButton("e", "eraser", "Drag to rub land out."),
    Tool.RECTANGLE: ToolButton("b", "rectangle", "Drag out a block of land. Right-drag for water."),
    Tool.MOVE: ToolButton("m", "move", "Drag an island, or click it to copy, turn or mirror it."),
}


def draw_toolbar(frame: Frame, row: Box, editor_board: EditorBoard) -> None:
    """Draw a button for each tool at the left of `row`, and Undo and Redo at its right."""
    for tool, (shortcut, icon, _) in TOOLS.items():
        command = Command(tool.value, partial(editor_board.choose, tool), (shortcut,), icon=icon)
        place = row.take_left(frame.width_of(tool.value) + 68, 6)
        button(frame, place, command, "chosen" if tool == editor_board.tool else "plain")
    undo_places = row.take_right(2 * row.h + 6).columns(2, 6)
    for command, place in zip(undo_commands(editor_board.editing), undo_places, strict=True):
        button(frame, place, command)


def draw_advice(frame: Frame, row: Box, editor_board: EditorBoard, open_size: Action) -> None:
    """Draw the row under the board, which ends in a button that shows the board's size.

    The row says what the tool does or, if an island is held, has buttons that act on that island.
    """
    editing = editor_board.editing
    commands = editor_board.piece_commands()
    size = f"{editing.grid.height} × {editing.grid.width}"
    size_place = row.take_right(124, 12)
    if editing.piece:
        done = Command("Put down", editing.put_down, ("escape", "enter"), icon="tick")
        button_row(frame, row, [replace(command, listed=False) for command in (*commands, done)])
    else:
        frame.text(_advice(editor_board), row.inset(6, 0), SMALL, frame.theme.muted)
    frame.offer(*(replace(command, label=f"{command.label} an island") for command in commands))
    button(frame, size_place, Command(size, open_size, icon="fit"), name="Size")


def _advice(editor_board: EditorBoard) -> str:
    """Return a line that says what to do next with the tool in hand."""
    if editor_board.tool == Tool.TASK and editor_board.task_tool:
        return editor_board.task_tool.advice
    if editor_board.corner:
        return "Move to the far corner, and press Space."
    return TOOLS[editor_board.tool].advice


def draw_edge_buttons(frame: Frame, sea: Box, editing: Editing) -> None:
    """Draw two buttons at each side of the board, which add and remove a row or a column there."""
    grid = editing.grid
    x, y = sea.centre
    inset = EDGE_WIDTH / 2 + 2
    # For each side: the centre of its buttons, the rows and columns that one press adds or removes,
    # and the anchor that keeps the land at the opposite side.
    sides = (
        ("top", (x, sea.y + inset), (1, 0), (1, 0)),
        ("left", (sea.x + inset, y), (0, 1), (0, 1)),
        ("right", (sea.right - inset, y), (0, 1), (0, 0)),
        ("bottom", (x, sea.bottom - inset), (1, 0), (0, 0)),
    )
    for side, centre, (rows, columns), anchor in sides:
        pair = Box.around(centre, 60, 22) if rows else Box.around(centre, 22, 60)
        places = pair.columns(2, 4) if rows else pair.rows(2, 4)
        for place, verb, by in zip(places, ("Remove", "Add"), (-1, 1), strict=True):
            height, width = grid.height + by * rows, grid.width + by * columns
            command = Command(
                f"{verb} a {'row' if rows else 'column'} at the {side}",
                partial(editing.resize, height, width, anchor),
                enabled=min(height, width) >= 1 and max(height, width) <= MAX_SIDE,
                icon="plus" if by > 0 else "minus",
            )
            button(frame, place, command)
            frame.outline(place, mix(frame.theme.sea, frame.theme.muted, 0.4), BUTTON_ROUND, 1)
