"""The picture, words and buttons that a screen shows while it has nothing to list."""

from collections.abc import Sequence

from game.core.grid import Grid
from game.drawing.sprites import draw_thumbnail
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.theme import BODY, ROW, TITLE

PICTURE = Grid.parse(
    """
    ##.......#....##
    #...###..##...#.
    ....#.#.........
    .#..###...##..#.
    .##.......#...##
    """
)
BUTTON_WIDTH = 200


def draw_invitation(
    frame: Frame, box: Box, heading: str, text: str, commands: Sequence[Command]
) -> None:
    """Draw some islands, a heading, a text and a button for each command, in the middle of a box.

    The first button stands out as the one to try.
    """
    box = box.middle(660, 400).moved(0, -14)
    draw_thumbnail(frame, box.take_top(190, 24).middle(520, 190), PICTURE)
    frame.text(heading, box.take_top(34, 4), TITLE, align="centre")
    text_height = max(44, frame.height_of(text, box.w))
    frame.paragraph(text, box.take_top(text_height, 14), BODY, frame.theme.muted, "centre")
    row = box.take_top(ROW + 8).middle(BUTTON_WIDTH * len(commands), ROW + 8)
    for place, command in zip(row.columns(len(commands), 8), commands, strict=True):
        button(frame, place, command, "primary" if command is commands[0] else "plain")
