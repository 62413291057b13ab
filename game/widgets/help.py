"""The help overlay. It groups a screen's commands by task, and each line can be clicked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from typing import NamedTuple

from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Topic
from game.widgets.dialogs import closing, command_row, sheet
from game.widgets.frame import Frame
from game.widgets.keys import key_label
from game.widgets.scroller import Scroller
from game.widgets.theme import GAP, HEADING, ROW, SMALL

WIDTH, LINE, TEXT_WIDTH = 940, 22, 280
TITLE_ROW, SPACE = 24, 14
EVERYWHERE = (
    Topic(
        "Look closer",
        f"The wheel zooms. {key_label('ctrl')} and the arrows look around.",
        "w ctrl++ ctrl+- ctrl+0",
    ),
    Topic("Anywhere", keys="f10 ctrl+v ctrl+o f11 ctrl+enter ctrl+q"),
)


class Group(NamedTuple):
    topic: Topic
    commands: list[Command]

    def height(self, frame: Frame) -> float:
        tip = frame.height_of(self.topic.tip, TEXT_WIDTH, SMALL) + 4 * bool(self.topic.tip)
        return TITLE_ROW + tip + len(self.commands) * LINE + SPACE


def grouped(topics: Sequence[Topic], commands: Sequence[Command]) -> list[Group]:
    """Whatever no topic claims comes after the screen's own."""
    left = {each.shortcuts[0]: each for each in commands if each.shortcuts and each.listed}
    left = {each.shortcuts[0]: each for each in {it.label: it for it in left.values()}.values()}
    groups = [
        Group(topic, [left.pop(key) for key in topic.keys.split() if key in left])
        for topic in (*topics, *EVERYWHERE)
    ]
    groups.insert(len(topics), Group(Topic("Also"), list(left.values())))
    return [it for it in groups if it.commands or (it.topic.tip and it.topic in topics)]


def _in_columns(frame: Frame, groups: list[Group]) -> tuple[float, list[list[Group]]]:
    """Three of them, in order and as even as may be; and the height of the tallest."""
    splits = (
        [groups[:first], groups[first:second], groups[second:]]
        for second, first in combinations_with_replacement(range(len(groups), 0, -1), 2)
    )
    heights = {group.topic: group.height(frame) for group in groups}

    def tallest(columns: list[list[Group]]) -> float:
        return max(sum(heights[group.topic] for group in column) for column in columns)

    columns = min(splits, key=tallest)
    return tallest(columns) - SPACE, columns


@dataclass(frozen=True)
class Help:
    topics: Sequence[Topic]
    scroller: Scroller = field(default_factory=lambda: Scroller("help"))

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        height, columns = _in_columns(frame, grouped(self.topics, frame.commands))
        box = sheet(frame, "Help", WIDTH, height + ROW + GAP)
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
    theme, tip = frame.theme, group.topic.tip
    frame.text(group.topic.title, box.take_top(TITLE_ROW).inset(10, 0), HEADING, theme.accent)
    if tip:
        lines = box.take_top(frame.height_of(tip, TEXT_WIDTH, SMALL), 4).inset(10, 0)
        frame.paragraph(tip, lines.take_left(TEXT_WIDTH), SMALL, theme.muted)
    for command in group.commands:
        keys = " ".join(map(key_label, command.shortcuts[:2]))
        short = keys if len(keys) < 10 else command.shortcut
        command_row(frame, box.take_top(LINE), closing(command, close), short)
