"""The screen on which a student sees what will be handed in, and gets it as a code or a file."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from game.core.errors import BadInput
from game.core.words import counted
from game.drawing.level_cards import draw_level_thumbnail
from game.features.homework.app_hooks import homework_of
from game.features.homework.state.hand_in import encode, tidy_name
from game.features.homework.state.summary import describe_attempt
from game.features.homework.table import draw_tile
from game.files.saves.documents import file_stem
from game.puzzles.context import LevelContext
from game.screens.desktop import save_new_file, say_saved
from game.screens.requests import Instead, Play
from game.screens.screen import Screen
from game.screens.services import Services
from game.widgets import clipboard
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Control, Request, Topic
from game.widgets.frame import Frame
from game.widgets.note_strip import Page
from game.widgets.scroller import Scroller
from game.widgets.text_field import TextField
from game.widgets.theme import (
    BODY,
    BUTTON,
    GAP,
    MAIN_BUTTON_HEIGHT,
    PAD,
    PANEL_ROUND,
    ROW,
    SIDE_WIDTH,
    SMALL,
    TITLE,
)

MAX_NAME_LENGTH = 80
ROW_HEIGHT = 72
MOST_MOVED_NAMED = 3  # of the levels that have moved to one chapter
WHAT_IS_SENT = (
    "It holds your name, the time, and your first attempt at each level, as listed here. "
    "Playing a level again does not change it."
)
FILE_HEADING = "A hand-in for Distinct Islands. Drop this file on the game's window to read it."


def _where_levels_went(moved: Mapping[str, Sequence[str]]) -> str:
    """Return words that say which levels have moved to each chapter, or "" if none has."""
    sentences = []
    for chapter, names in moved.items():
        *others, last = names
        if len(names) > MOST_MOVED_NAMED:
            others = others[: MOST_MOVED_NAMED - 1]
            last = f"{len(names) - len(others)} more"
        subject = f"{', '.join(others)} and {last} have" if others else f"{last} has"
        sentences.append(f"{subject} moved to {chapter}.")
    if moved:
        sentences.append(f"Hand {'that chapter' if len(moved) == 1 else 'those chapters'} in too.")
    return " ".join(sentences)


class HandInScreen(Screen):
    """A list of the student's first attempts at a pack, with their name and two ways to hand in."""

    name = "Hand in"
    topics = (
        Topic(
            "Hand in",
            "The game sends nothing itself: paste the code, or attach the file, wherever your "
            "teacher asked. A later hand-in replaces an earlier one.",
            "enter ctrl+s",
        ),
        Topic("Finish a level first", "Click its row, or Tab to it and press Enter."),
    )

    def __init__(self, services: Services, context: LevelContext) -> None:
        """Load the player's saved name, and their first attempts at the context's pack."""
        super().__init__(services)
        self.sea_name = context.sea_name
        self._context = context
        self._pack = context.pack
        homework = homework_of(services)
        self._attempts = homework.attempts(self._pack)
        self._moved_note = _where_levels_went(homework.moved_from(self._pack))
        self._name = TextField("name", homework.name, self._on_name_changed, limit=MAX_NAME_LENGTH)
        self._scroller = Scroller("attempts")
        self._is_copied = False

    def resume(self) -> None:
        """Load the first attempts again, since a level may have been played."""
        self._attempts = homework_of(self.services).attempts(self._pack)

    def _on_name_changed(self, _: str) -> None:
        """Stop saying that the code has been copied, since that code holds the old name."""
        self._is_copied = False

    def _make_code(self) -> str:
        """Return the code of a new hand-in, with the typed name and the attempts as saved now."""
        hand_in = homework_of(self.services).hand_in(self._pack, self._name.text, int(time.time()))
        self._attempts = hand_in.attempts  # another window may have played on
        return encode(hand_in)

    def _copy_code(self) -> None:
        """Copy a new hand-in's code to the clipboard, or say that there is no clipboard."""
        self._is_copied = clipboard.copy(self._make_code())
        if not self._is_copied:
            self.services.tell("There is no clipboard to copy the code to. Save a file instead.")

    def _save_file(self) -> None:
        """Write a new hand-in's code to a new text file, and say where it is or why that failed."""
        name = file_stem(f"{self._name.text} {self._pack.name}") + ".txt"
        try:
            text = f"{FILE_HEADING}\n\n{self._make_code()}\n"
            path = save_new_file(self.services, name, text.encode())
        except BadInput as error:
            self.open(Page("No file was saved", str(error)))
        else:
            say_saved(self, path, "your hand-in")

    def _play(self, index: int) -> Request:
        """Return a request to play the pack's level at `index`, in place of this screen."""
        return Instead(Play(replace(self._context, index=index)))

    def draw(self, frame: Frame) -> None:
        """Draw a row for each level's first attempt, and the side panel for handing them in."""
        body, _ = self.header(frame, "Hand in", self._pack.name)
        side = body.take_right(SIDE_WIDTH + 20, GAP)
        frame.panel(side, radius=PANEL_ROUND)
        self._draw_side(frame, side.inset(PAD))
        if note := self._moved_note:
            strip = body.take_top(frame.height_of(note, body.w - 2 * PAD) + 2 * GAP, GAP)
            frame.panel(strip, radius=PANEL_ROUND)
            frame.paragraph(note, strip.inset(PAD, GAP), BODY, frame.theme.accent)
        count = len(self._attempts)
        body = body.take_top(count * ROW_HEIGHT + 16)
        frame.panel(body, radius=PANEL_ROUND)
        for index, row in self._scroller.rows(frame, body.inset(8), count, ROW_HEIGHT):
            self._draw_row(frame, row.inset(3), index)
        frame.first_focus = "name"

    def _draw_row(self, frame: Frame, row: Box, index: int) -> None:
        """Draw one level with its first attempt. If that is unfinished, a click plays the level."""
        attempt = self._attempts[index]
        level = self._pack.levels[index]
        name = f"level {index}"
        if not attempt.is_over:
            frame.add(Control(name, row, partial(self._play, index), tip="Play this level"))
        if frame.is_hovered(name):
            frame.panel(row, frame.theme.raised, 9)
        row = row.inset(6, 2)
        draw_level_thumbnail(frame, row.take_left(74, 12).inset(0, 2), level)
        draw_tile(frame, row.take_right(54, 10).middle(54, 30), attempt)
        frame.text(f"{index + 1}. {level.name}", row.take_top(22), BODY)
        frame.paragraph(describe_attempt(attempt, level), row, SMALL, frame.theme.muted)

    def _draw_side(self, frame: Frame, box: Box) -> None:
        """Draw the side panel: how many levels are done, the name's field, and the buttons."""
        theme = frame.theme
        count = len(self._attempts)
        done = sum(attempt.is_over for attempt in self._attempts)
        frame.flow(f"{done:,} of {counted(count, 'level')} done", box, TITLE, gap=4)
        if done < count:
            frame.flow("You can hand in now, and again when you have done more.", box, gap=10)
        frame.flow(WHAT_IS_SENT, box, SMALL, theme.muted, 22)
        frame.text("Your name, as your teacher knows it", box.take_top(22, 4), BODY)
        self._name.draw(frame, box.take_top(ROW + 4, 14))
        has_name = bool(tidy_name(self._name.text))
        copy = Command("Copy the code", self._copy_code, ("enter",), enabled=has_name, icon="copy")
        button(frame, box.take_top(MAIN_BUTTON_HEIGHT, 8), copy, "primary", style=BUTTON)
        save = Command("Save a file", self._save_file, ("ctrl+s",), enabled=has_name, icon="export")
        button(frame, box.take_top(ROW, 18), save)
        if self._is_copied:
            frame.icon("tick", box.take_left(22, 8).take_top(22).centre, 22, theme.good)
            frame.flow("Copied, but not sent yet.", box, BUTTON, gap=2)
            frame.flow("Paste it into a message or a form for your teacher.", box)
