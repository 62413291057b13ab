"""The help overlay. It lists a screen's own commands, and each line can be clicked."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import ceil

from game.ui.controls import Command, key_label
from game.ui.dialogs import closing, command_row, sheet
from game.ui.frame import Frame
from game.ui.scroller import Scroller
from game.ui.theme import BODY, GAP, ROW
from game.ui.widgets import button

WIDTH, LINE, COLUMNS = 880, 27, 3
GENERAL = re.compile(r"ctrl|f\d")


@dataclass(frozen=True)
class Help:
    tips: Sequence[str]
    scroller: Scroller = field(default_factory=lambda: Scroller("help"))

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        by_key = {
            each.shortcuts[0]: each for each in frame.commands if each.shortcuts and each.listed
        }
        by_label = {each.label: each for each in by_key.values()}
        # Plain keys are the screen's own, and matter most.
        commands = sorted(
            by_label.values(), key=lambda each: bool(GENERAL.match(each.shortcuts[0]))
        )
        rows = ceil(len(commands) / COLUMNS)
        text_w = WIDTH - 40
        height = sum(frame.height_of(tip, text_w) + 5 for tip in self.tips) + GAP + rows * LINE
        box = sheet(frame, "Help", WIDTH, height + ROW + GAP)
        done = Command("Close help", close, ("escape", "f1", "?", "enter"))
        foot = box.take_bottom(ROW, GAP)
        button(frame, foot.take_right(170), done, "primary")
        frame.text(
            "Tab moves between controls, Enter presses one, and Esc goes back.",
            foot,
            BODY,
            frame.theme.muted,
        )
        with self.scroller.area(frame, box, height) as content:
            for tip in self.tips:
                frame.disc((content.x + 6, content.y + 10), 2.5, frame.theme.accent)
                line = content.take_top(frame.height_of(tip, text_w), 5)
                line.take_left(20)
                frame.paragraph(tip, line.take_left(text_w))
            content.take_top(GAP)
            columns = content.columns(COLUMNS, 8)
            for number, command in enumerate(commands):
                keys = " ".join(map(key_label, command.shortcuts[:2]))
                row = columns[number // rows].take_top(LINE)
                short = keys if len(keys) < 10 else command.shortcut
                command_row(frame, row, closing(command, close), short)
        frame.offer(done)  # again, so that it takes Esc and Enter from the lines above
