"""A stop's search on the stage: its view, what is said, and the keys that change it."""

from dataclasses import replace
from functools import partial

from game.core.search import ALGORITHMS
from game.drawing.board import raw_toggle
from game.drawing.stage.lettering import Lettering, StageActions
from game.drawing.stage.narration import draw_narration, narration_height
from game.drawing.stage.stage import StageView, draw_slide
from game.features.classroom.dialogs.setup import STEP_SIZES, ShapeKeyChooser, next_option
from game.features.classroom.state import changes
from game.features.classroom.state.room import Room
from game.files.literals import LANGUAGES
from game.screens.screen import Screen
from game.widgets.box import Box
from game.widgets.controls import Command
from game.widgets.frame import Frame

HOW_TO_EDIT = "Changing the board: the arrows move, Space raises or sinks, and E finishes."


class SearchStage:
    """Draws whichever view of a search a room has on show."""

    def __init__(self, room: Room, screen: Screen) -> None:
        """Make the stage for a room. Its dialogs open on `screen`."""
        self.view = StageView()
        self._room = room
        self._screen = screen
        self._copy_code = Command("Copy the code", self._copy, ("ctrl+c",), icon="copy")

    def draw(self, frame: Frame, box: Box, lettering: Lettering) -> None:
        """Draw the search over its sentence, and offer the keys that change it."""
        room, board = self._room, self.view.board
        frame.offer(*self._shortcuts())
        strip = box.take_bottom(narration_height(frame, box.w, room.stage.caption, lettering), 6)
        self.draw_without_words(frame, box, lettering)
        words = room.presenter.narration
        if board.is_editing and not room.presenter.prompt:
            words = HOW_TO_EDIT
            frame.offer(Command("Finish changing", self._toggle_editing, ("escape",), listed=False))
        draw_narration(frame, strip, room.presenter, words, lettering, self._screen.open)

    def draw_without_words(self, frame: Frame, box: Box, lettering: Lettering) -> None:
        """Draw the board and its panels."""
        room = self._room
        flip = partial(changes.flip_cell, room)
        actions = StageActions(self._copy_code, room.lesson.set_language, flip)
        self.view.draw(frame, box, room.presenter, lettering, actions)
        # The board's own switch for 0s and 1s is redirected, since a stop saves that choice.
        switch = raw_toggle(self.view.board.animation.board)
        frame.offer(replace(switch, action=partial(changes.toggle_digits, room)))

    def draw_slide(self, frame: Frame, lettering: Lettering) -> None:
        """Fill a frame with the search as it stands, under its title, for a picture."""
        draw_slide(frame, self.view, self._room.presenter, lettering)

    def _shortcuts(self) -> list[Command]:
        """Return the commands that only the search views have, which need no button."""
        room, stage = self._room, self._room.stage
        other_search = replace(stage, algorithm=next_option(stage.algorithm, ALGORITHMS))
        other_step = replace(stage, step=next_option(stage.step, STEP_SIZES))
        language = next_option(room.presenter.analysis.language, LANGUAGES)
        predict = "Stop predicting" if room.presenter.predicts else "Predict"
        choose_key = partial(self._screen.open, ShapeKeyChooser(room))
        return [
            self._copy_code,
            Command(predict, partial(changes.toggle_predicting, room), ("p",), room.can_predict),
            Command("Swap the shape key…", choose_key, ("k",)),
            Command("Change cells by keyboard", self._toggle_editing, ("e",)),
            Command("DFS or BFS", partial(changes.set_stage, room, other_search), ("a",)),
            Command("Line, cell or island", partial(changes.set_stage, room, other_step), ("z",)),
            Command("Next language", partial(room.lesson.set_language, language), ("c",)),
        ]

    def _copy(self) -> None:
        """Copy the whole of the program that the stage shows to the clipboard."""
        self._screen.services.copy(self._room.presenter.shown.program.text, "the whole program")

    def _toggle_editing(self) -> None:
        """Start or finish changing the board's cells with the keyboard."""
        self.view.board.is_editing = not self.view.board.is_editing
