"""The three groups of the title's menu, for playing, making and teaching, and how a row looks."""

from typing import NamedTuple

from game.screens.requests import (
    Edit,
    OpenDaily,
    OpenEndless,
    OpenMap,
    OpenMyLevels,
    OpenResults,
    ResumeJudge,
    Teach,
)
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.controls import Command, Control
from game.widgets.frame import Frame
from game.widgets.theme import BUTTON, KEYCAP, SMALL, mix

ROW_ICON_SIZE = 26


class Row(NamedTuple):
    """One row of the menu."""

    command: Command
    description: str
    note: str = ""  # how the player stands there, such as "3 days in a row"


class Group(NamedTuple):
    """Rows that belong together. The title shows the group as one row, until it is opened."""

    label: str
    icon: str
    description: str
    rows: tuple[Row, ...]
    note: str = ""


def menu_groups(services: Services, daily_note: str, endless_note: str) -> tuple[Group, ...]:
    """Return the menu's groups. The notes say how the player stands in the two kinds of run."""

    def open_write_it() -> OpenMap:
        """Return the request for the map, at the chapter in which the player writes a program."""
        return OpenMap(next((it for it in services.campaign if it.ends_in_program), None))

    play = (
        Row(Command("Level map", OpenMap, ("m",), icon="flag"), "Choose any chapter or level"),
        Row(
            Command("Today’s voyage", OpenDaily, ("t",), icon="sun"),
            "Three new puzzles every day",
            daily_note,
        ),
        Row(
            Command("Endless", OpenEndless, ("n",), icon="heart"),
            "See how far you get on three lives",
            endless_note,
        ),
        Row(
            Command("Write it", open_write_it, ("w",), icon="code"),
            "Code it in Python, one step at a time",
        ),
        Row(
            Command("Test my code", ResumeJudge, ("j",), icon="tick"),
            "Find a board that breaks your solution",
        ),
    )
    make = (
        Row(Command("Make a level", Edit, ("e",), icon="pencil"), "Draw a puzzle of your own"),
        Row(
            Command("My levels", OpenMyLevels, ("l",), icon="folder"),
            "Open, share and print what you made",
        ),
    )
    teach = (
        Row(Command("Classroom", Teach, ("c",), icon="screen"), "Give a lesson on a big screen"),
        Row(
            Command("Class results", OpenResults, ("r",), icon="table"),
            "Collect homework and see mistakes",
        ),
    )
    return (
        Group("More to play", "flag", "The map, daily puzzles and coding", play, daily_note),
        Group("Make", "pencil", "Your own levels and packs", make),
        Group("Teach", "screen", "Lessons and homework", teach),
    )


def draw_row(frame: Frame, box: Box, row: Row) -> None:
    """Draw a row as a button of two lines. It ends in its shortcut or, for a group, an arrow."""
    theme, command = frame.theme, row.command
    frame.add(Control(command.label, box, command.action))
    frame.panel(box, mix(theme.raised, theme.text, 0.11 * frame.is_hovered(command.label)), 9)
    inside = box.inset(12, 7)
    frame.icon(command.icon, inside.take_left(ROW_ICON_SIZE, 10).centre, ROW_ICON_SIZE, theme.text)
    end = inside.take_right(12, 4)
    if command.shortcut:
        frame.text(command.shortcut, end, KEYCAP, theme.muted, "centre")
    else:
        frame.icon("right", end.centre, 18, theme.muted)
    upper, lower = inside.rows(2)
    upper.take_left(frame.text(command.label, upper, BUTTON).w, 8)
    frame.text(row.note, upper, SMALL, theme.accent, "right")
    frame.text(row.description, lower, SMALL, theme.muted)
