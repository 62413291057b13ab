"""The help overlay. It groups a screen's commands by task, and each line can be clicked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from typing import NamedTuple

from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Topic
from game.widgets.dialogs import closing, command_row, draw_dialog_panel
from game.widgets.frame import Frame
from game.widgets.keys import key_label
from game.widgets.scroller import Scroller
from game.widgets.theme import GAP, HEADING, ROW, SMALL

HELP_WIDTH = 940
TIP_WIDTH = 280
HEADING_HEIGHT = 24
COMMAND_HEIGHT = 22
GROUP_GAP = 14
# The topics that follow a screen's own.
COMMON_TOPICS = (
    Topic(
        "Look closer",
        f"The wheel zooms. {key_label('ctrl')} and the arrows look around.",
        "w ctrl++ ctrl+- ctrl+0",
    ),
    Topic("Anywhere", keys="f10 ctrl+v ctrl+o f11 ctrl+enter ctrl+q"),
)


class Group(NamedTuple):
    """A topic of the help, with the commands that are listed under it."""

    topic: Topic
    commands: list[Command]

    def height(self, frame: Frame) -> float:
        """Return the height that the group takes, with the gap below it."""
        tip = self.topic.tip
        tip_height = frame.height_of(tip, TIP_WIDTH, SMALL) + 4 if tip else 0
        return HEADING_HEIGHT + tip_height + len(self.commands) * COMMAND_HEIGHT + GROUP_GAP


def grouped(topics: Sequence[Topic], commands: Sequence[Command]) -> list[Group]:
    """Return a screen's commands sorted under its topics, and then under the common ones.

    Commands that no topic claims go between the two, under "Also". A group with no commands is
    left out, unless it is one of the screen's own and has a tip.
    """
    listed = [command for command in commands if command.shortcuts and command.listed]
    # Of commands that share a shortcut or a label, only the last is listed.
    by_key = {command.shortcuts[0]: command for command in listed}
    by_label = {command.label: command for command in by_key.values()}
    unclaimed = {command.shortcuts[0]: command for command in by_label.values()}
    groups = []
    for topic in (*topics, *COMMON_TOPICS):
        claimed = [unclaimed.pop(key) for key in topic.keys.split() if key in unclaimed]
        groups.append(Group(topic, claimed))
    groups.insert(len(topics), Group(Topic("Also"), list(unclaimed.values())))
    return [
        group for group in groups if group.commands or (group.topic.tip and group.topic in topics)
    ]


def _in_columns(frame: Frame, groups: list[Group]) -> tuple[float, list[list[Group]]]:
    """Share the groups in order among three columns, as evenly as possible.

    Returns the height of the tallest column, and the columns.
    """
    splits = (
        [groups[:first], groups[first:second], groups[second:]]
        for second, first in combinations_with_replacement(range(len(groups), 0, -1), 2)
    )
    heights = {group.topic: group.height(frame) for group in groups}

    def tallest(columns: list[list[Group]]) -> float:
        """Return the height of the tallest column in one arrangement of the groups."""
        return max(sum(heights[group.topic] for group in column) for column in columns)

    columns = min(splits, key=tallest)
    return tallest(columns) - GROUP_GAP, columns


@dataclass(frozen=True)
class Help:
    """The dialog that lists the commands of the screen under it, sorted into topics."""

    topics: Sequence[Topic]
    scroller: Scroller = field(default_factory=lambda: Scroller("help"))

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw the help dialog: the screen's commands and their keys, in columns by topic.

        Its own button calls `close`, and so does a command's line, which also runs that command.
        """
        height, columns = _in_columns(frame, grouped(self.topics, frame.commands))
        box = draw_dialog_panel(frame, "Help", HELP_WIDTH, height + ROW + GAP)
        done = Command("Close help", close, ("escape", "f1", "?", "enter"))
        foot = box.take_bottom(ROW, GAP)
        button(frame, foot.take_right(170), done, "primary")
        keys = "Tab moves between controls, Enter presses one, and Esc goes back."
        frame.text(keys, foot, SMALL, frame.theme.muted)
        with self.scroller.area(frame, box.inset(-10, 0), height) as content:
            for place, column in zip(content.columns(len(columns), 14), columns, strict=True):
                for group in column:
                    _draw_group(frame, place.take_top(group.height(frame)), group, close)
        frame.offer(done)  # again, so that it takes Esc and Enter from the lines above


def _draw_group(frame: Frame, box: Box, group: Group, close: Callable[[], None]) -> None:
    """Draw a topic's title and tip, and a line for each command, which also closes the help."""
    theme = frame.theme
    tip = group.topic.tip
    frame.text(group.topic.title, box.take_top(HEADING_HEIGHT).inset(10, 0), HEADING, theme.accent)
    if tip:
        lines = box.take_top(frame.height_of(tip, TIP_WIDTH, SMALL), 4).inset(10, 0)
        frame.paragraph(tip, lines.take_left(TIP_WIDTH), SMALL, theme.muted)
    for command in group.commands:
        keys = " ".join(map(key_label, command.shortcuts[:2]))
        short = keys if len(keys) < 10 else command.shortcut
        command_row(frame, box.take_top(COMMAND_HEIGHT), closing(command, close), short)
