"""Clouds on the projector. Until the land is found, only the clues and the marks are drawn."""

from functools import partial

from game.core.solver import NO_ISLANDS
from game.core.words import counted
from game.drawing.board import BoardView
from game.drawing.clouds import draw_numbers
from game.drawing.stage.lettering import Lettering
from game.play.clouds.board import CloudsBoard
from game.play.clouds.panel import HABITS
from game.play.clouds.pencil import Pencil
from game.play.projected.view import SIDE_WIDTH, PuzzleView, checking, draw_facts
from game.puzzles.clouds.rules import land_in
from game.puzzles.clouds.walkthrough import CloudsWalkthrough
from game.screens.services import Cue, Services
from game.widgets.box import Box
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.number_pad import NumberPad
from game.widgets.theme import Style

TOOL_STYLE = Style("regular", 20)


class CloudsView(PuzzleView[CloudsWalkthrough]):
    """The clouded board with a pencil, and then the clear one with a pad for the count."""

    def __init__(self, walk: CloudsWalkthrough, services: Services) -> None:
        super().__init__(walk, services)
        self._clear_board = BoardView("clear board")
        self._clear_board.is_numbered = True
        self._clouds_board = CloudsBoard(walk.round.clues, self.board)
        self._pencil = Pencil(walk.round, self.board, partial(services.sound, Cue.TAP))
        self._pad = NumberPad()

    @property
    def check(self) -> Command:
        """The command that judges the pencilled land or, once that is found, the count."""
        if self.walk.sky.is_clear:
            return Command("Check the count", self._guess, ("enter",), self._pad.value is not None)
        return checking(self.walk.check)

    def _guess(self) -> None:
        """Judge the number on the pad, and clear it."""
        self.walk.guess(self._pad.value or 0)
        self._pad.clear()

    def draw_puzzle(self, frame: Frame, box: Box, lettering: Lettering) -> None:
        """Draw the part of the puzzle that the class has reached."""
        side = self.take_side(frame, box, SIDE_WIDTH, lettering)
        draw = self._draw_clear if self.walk.sky.is_clear else self._draw_clouded
        draw(frame, box, side, lettering)

    def _draw_clouded(self, frame: Frame, box: Box, side: Box, lettering: Lettering) -> None:
        """Draw the total, the search and the pencil in `side`, and the marked board in `box`."""
        clues, marks, sky = self.walk.round.clues, self._pencil.marks, self.walk.sky
        self._pencil.draw_choice(frame, side.take_bottom(42, 8), TOOL_STYLE)
        total = (
            f"Hidden land: {counted(clues.hidden_land, 'cell')}\nPencilled: {len(land_in(marks)):,}"
        )
        facts = [total, self.search_in_words, HABITS[clues.task.algorithm]]
        draw_facts(frame, side, facts, lettering)
        found = sky.verdict.found if sky.verdict else []
        with self._clouds_board.drawn(frame, box, marks, found, self._pencil.press):
            self._clouds_board.ring_cells(frame, self.walk.scene.ringed)
            self._clouds_board.ring_numbers(frame, sky.named)
            if sky.verdict and sky.verdict.miss and sky.verdict.miss.islands:
                self._clouds_board.draw_disagreement(frame, found[-1])
            # A clicker's full stop blanks the screen.
            self._pencil.draw_cursor(frame, water_key="0")

    def _draw_clear(self, frame: Frame, box: Box, side: Box, lettering: Lettering) -> None:
        """Draw the rules and the pad in `side`, and the true board in `box`."""
        played, level, board = self.walk.round, self.walk.level, self._clear_board
        facts = [level.rules.matching, level.rules.joining]
        families = NO_ISLANDS
        if self.walk.sky.is_counted:
            families = played.truth
            facts.insert(0, f"Different shapes: {families.distinct:,}")
        else:
            self._pad.draw(frame, side.take_bottom(56, 8))
            facts.insert(0, "Type the class’s count.")
        draw_facts(frame, side, facts, lettering)
        board.is_raw = self.board.is_raw
        paint = partial(board.colour_families, families)
        with board.drawn(frame, box, level.grid, level.rules, paint=paint):
            draw_numbers(frame, board, played.numbers)
            board.family_letters(frame, families)
