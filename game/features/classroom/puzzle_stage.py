"""A stop's puzzle on the stage: its kind's view, what is said, and the buttons for the bar."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from game.drawing.board import raw_toggle
from game.drawing.stage.lettering import Lettering
from game.drawing.stage.narration import SENTENCE_SIZE, draw_remark, draw_sentence
from game.drawing.stage.stage import SLIDE_HEADER_HEIGHT
from game.features.classroom.state import changes
from game.features.classroom.state.room import Room
from game.screens.screen import IDLE_SLICE, Screen
from game.widgets.box import Box
from game.widgets.canvas import LEADING
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.syntax import load_lexer
from game.widgets.theme import MARGIN, TITLE

if TYPE_CHECKING:
    from game.play.projected.view import PuzzleView

MOST_ROOM_ZOOM = 1.15  # larger text gets no more room than this, since the board needs it


def _sentence_height(lettering: Lettering) -> float:
    """Return the room for three lines. It is the same at every step, so the board does not jump."""
    return 3 * LEADING * SENTENCE_SIZE * min(lettering.zoom, MOST_ROOM_ZOOM)


def load_puzzle_views() -> None:
    """Import all that the puzzles are drawn with, which is slow. Other lessons do without it."""
    import_module("game.play.table")
    import_module("game.play.projected.write")
    load_lexer("python")


class PuzzleStage:
    """Draws whichever puzzle a room has on show."""

    def __init__(self, room: Room, screen: Screen) -> None:
        """Make the stage for a room. Its dialogs open on `screen`."""
        self._room = room
        self._screen = screen
        self._view: PuzzleView[Any] | None = None

    @property
    def view(self) -> PuzzleView[Any]:
        """The view of the puzzle on show, which lasts as long as its walkthrough does."""
        from game.play.table import screens_of

        walk = self._room.puzzle
        assert walk
        if not (self._view and self._view.walk is walk):
            make_view = screens_of(walk.level).projected
            assert make_view
            self._view = make_view(walk, self._screen.services)
        self._view.board.is_raw = self._room.level.raw
        return self._view

    @property
    def tools(self) -> list[Command]:
        """The commands whose buttons are in the bar."""
        view = self.view
        return [
            Command("Start over", view.walk.start_over, ("x",), not view.walk.is_at_start),
            Command("Watch the search", partial(changes.show_search, self._room), ("g",)),
            *filter(None, [view.check]),
        ]

    def look_for_solution(self) -> None:
        """Spend part of a frame on solving the puzzle on show, so that its steps come at once.

        Working out a round's hints also finds the solution that its steps lead to.
        """
        walk = self._room.puzzle
        if walk and self._view and self._view.walk is walk:  # its first frame has enough to do
            walk.round.hint_search.advance(IDLE_SLICE)

    def draw(self, frame: Frame, box: Box, lettering: Lettering) -> None:
        """Draw the puzzle over its sentence."""
        view = self.view
        strip = box.take_bottom(_sentence_height(lettering), 6)
        self.draw_without_words(frame, box, lettering)
        is_right = view.walk.scene.is_right
        draw_remark(frame, strip, view.words, is_right, lettering, self._screen.open)

    def draw_without_words(self, frame: Frame, box: Box, lettering: Lettering) -> None:
        """Draw the puzzle's goal and its board."""
        view = self.view
        view.draw(frame, box, lettering)
        # The board's own switch for 0s and 1s is redirected, since a stop saves that choice.
        switch = raw_toggle(view.board)
        frame.offer(replace(switch, action=partial(changes.toggle_digits, self._room)))
        if not view.walk.is_at_start:  # or else Undo is the lesson's
            frame.offer(Command("Undo", view.walk.back, ("ctrl+z",), repeats=True))

    def draw_slide(self, frame: Frame, lettering: Lettering) -> None:
        """Fill a frame with the puzzle as it stands, under its title, for a picture."""
        body = frame.area.inset(MARGIN, 0)
        frame.text(self._room.level.name, body.take_top(SLIDE_HEADER_HEIGHT).inset(4, 0), TITLE)
        strip = body.take_bottom(_sentence_height(lettering) + MARGIN)
        self.view.draw(frame, body, lettering)
        draw_sentence(frame, strip.inset(0, 6), self.view.words, lettering)
