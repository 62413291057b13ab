"""What surrounds the editor's board: its tools above, advice below, and buttons at its edges."""

from dataclasses import replace
from functools import partial

from game.core.grid import MAX_SIDE
from game.features.editor.board import EditorBoard, Tool
from game.features.editor.state.editing import Editing
from game.widgets.box import Box
from game.widgets.buttons import BUTTON_ROUND, button, button_row, undo_commands
from game.widgets.controls import Action, Command
from game.widgets.frame import Frame
from game.widgets.theme import SMALL, mix

EDGE = 28  # the strip of sea that holds a side's two buttons
TOOLS = {  # each one's key, icon and advice
    Tool.DRAW: ("d", "pencil", "Drag to draw land. Click land, or right-drag, to rub it out."),
    Tool.ERASE: ("e", "eraser", "Drag to rub land out."),
    Tool.RECTANGLE: ("b", "rectangle", "Drag out a block of land. Right-drag for water."),
    Tool.MOVE: ("m", "move", "Drag an island, or click it to copy, turn or mirror it."),
}


def draw_toolbar(frame: Frame, row: Box, editor_board: EditorBoard) -> None:
    for tool, (key, icon, _) in TOOLS.items():
        command = Command(tool.value, partial(editor_board.choose, tool), (key,), icon=icon)
        place = row.take_left(frame.width_of(tool.value) + 68, 6)
        button(frame, place, command, "chosen" if tool == editor_board.tool else "plain")
    for command, place in zip(
        undo_commands(editor_board.editing),
        row.take_right(2 * row.h + 6).columns(2, 6),
        strict=True,
    ):
        button(frame, place, command)


def draw_advice(frame: Frame, row: Box, editor_board: EditorBoard, open_size: Action) -> None:
    """What the tool does or, with an island held, what can be done to it."""
    editing, commands = editor_board.editing, editor_board.piece_commands()
    size = f"{editing.grid.height} × {editing.grid.width}"
    size_place = row.take_right(124, 12)
    if editing.piece:
        done = Command("Put down", editing.put_down, ("escape", "enter"), icon="tick")
        button_row(frame, row, [replace(each, listed=False) for each in (*commands, done)])
    else:
        advice = "Move to the far corner, and press Space." if editor_board.corner else ""
        if editor_board.tool == Tool.TASK and editor_board.task_tool:
            advice = editor_board.task_tool.advice
        frame.text(advice or TOOLS[editor_board.tool][2], row.inset(6, 0), SMALL, frame.theme.muted)
    frame.offer(*(replace(each, label=f"{each.label} an island") for each in commands))
    button(frame, size_place, Command(size, open_size, icon="fit"), name="Size")


def draw_edges(frame: Frame, sea: Box, editing: Editing) -> None:
    """At each side, buttons that add a row or a column there and take one away."""
    grid, (x, y), half = editing.grid, sea.centre, EDGE / 2 + 2
    sides = (
        ("top", (x, sea.y + half), (1, 0), (1, 0)),
        ("left", (sea.x + half, y), (0, 1), (0, 1)),
        ("right", (sea.right - half, y), (0, 1), (0, 0)),
        ("bottom", (x, sea.bottom - half), (1, 0), (0, 0)),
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
