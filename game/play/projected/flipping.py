"""Terraform, Steer and Fool the bot on the projector."""

from functools import lru_cache, partial
from itertools import islice
from typing import Any, TypeVar

from game.core.grid import Cell
from game.core.replay.schedule import Moment
from game.core.rules import SLIDE_ONLY
from game.core.shapes import letter
from game.core.solver import NO_ISLANDS
from game.core.words import counted
from game.drawing.clouds import draw_numbers, places_to_write, write_number
from game.drawing.search_view import SearchView
from game.drawing.stage.lettering import Lettering, fitted
from game.drawing.task_marks import draw_flags
from game.play.flip_board import FlipBoard
from game.play.fool import grouped_by_bot, key_text
from game.play.projected.view import SIDE_WIDTH, PuzzleView, checking, draw_facts
from game.play.steer import FOUND_HEIGHT, WHAT_NUMBERS_MEAN, draw_found_flags, draw_start
from game.puzzles.flip_walkthrough import FlipWalkthrough
from game.puzzles.fool.walkthrough import FoolWalkthrough
from game.puzzles.steer.rules import numbers_in
from game.puzzles.steer.walkthrough import Run, SteerWalkthrough
from game.puzzles.terraform.walkthrough import TerraformWalkthrough
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import chip
from game.widgets.code_page import CODE_LEADING, draw_code_line
from game.widgets.controls import Command
from game.widgets.easing import clamp
from game.widgets.frame import Frame
from game.widgets.syntax import spans_of_snippet
from game.widgets.theme import INK, WHITE, Style

Walk = TypeVar("Walk", bound=FlipWalkthrough[Any, Any])

SEARCH_SECONDS = 1.5  # that Steer's search takes to run
CODE_WIDTH = 520  # the most that the panel with the bot's code may take
CODE_SHARE = 0.72  # the most of that panel's height that the code may take
KEYS_LISTED = 3
NOTE_STYLE = Style("regular", 20)

_numbers_in = lru_cache(maxsize=1)(numbers_in)


class FlipView(PuzzleView[Walk]):
    """The base of a view with a `FlipBoard`."""

    def __init__(self, walk: Walk, services: Services) -> None:
        super().__init__(walk, services)
        self.flip_board = FlipBoard(walk.round, self.board, services)

    @property
    def check(self) -> Command:
        """The command that judges the flips. It waits for any stroke to end."""
        return checking(self.walk.check, enabled=self.flip_board.stroke is None)

    @property
    def flips_in_words(self) -> str:
        """A line on how many cells to flip, and how many have been."""
        cells = counted(self.walk.round.par, "cell")
        return f"Raise or sink {cells}.\nUsed so far: {len(self.flip_board.flips)}"


class TerraformView(FlipView[TerraformWalkthrough]):
    """The board beside its rules. Whenever the shapes are counted, twins share a letter."""

    def draw_puzzle(self, frame: Frame, box: Box, lettering: Lettering) -> None:
        """Draw the flips used, the rules and the board."""
        rules, truth = self.walk.level.rules, self.walk.scene.evidence or NO_ISLANDS
        side = self.take_side(frame, box, SIDE_WIDTH, lettering)
        draw_facts(frame, side, [self.flips_in_words, rules.matching, rules.joining], lettering)
        with self.flip_board.drawn(frame, box, paint=partial(self.board.colour_families, truth)):
            self.board.family_letters(frame, truth)
            self.draw_rings(frame)


class SteerView(FlipView[SteerWalkthrough]):
    """The board with its flags, on which the search runs whenever it is judged."""

    def __init__(self, walk: SteerWalkthrough, services: Services) -> None:
        super().__init__(walk, services)
        self._search = SearchView(self.board)
        self._run: Run | None = None  # the one that was drawn last
        self._began = 0.0  # the time at which it was first drawn

    def draw_puzzle(self, frame: Frame, box: Box, lettering: Lettering) -> None:
        """Draw the search's order, the flags that it has found, and the board."""
        played, run = self.walk.round, self.walk.scene.evidence
        flags = played.task.flags
        if run is not self._run:
            self._run, self._began = run, frame.now
            self._search = SearchView(self.board)
            self.board.layer.paint_only(())
        side = self.take_side(frame, box, SIDE_WIDTH, lettering)
        row = side.take_bottom(FOUND_HEIGHT, 4)
        facts = [self.flips_in_words, self.search_in_words]
        paint, reached = lambda: None, {}
        if run:
            step = round(frame.motion(self._began, SEARCH_SECONDS) * (len(run.trace) - 1))
            moment = Moment(run.trace, step, 1, 0, range(0))
            paint = partial(self._search.paint, frame, moment, NO_ISLANDS, None)
            reached = dict(islice(_numbers_in(run.trace).items(), run.trace.marked_count(step)))
            frame.text("Flags, in the order found", side.take_bottom(26), NOTE_STYLE)
            draw_found_flags(frame, row, flags, tuple(it for it in run.found if it in reached))
            facts.append(WHAT_NUMBERS_MEAN[played.task.algorithm])
        draw_facts(frame, side, facts, lettering)
        with self.flip_board.drawn(frame, box, paint=paint):
            at_flags = {flag: reached.pop(flag) for flag in flags if flag in reached}
            if played.start:
                reached.pop(played.start, None)
            draw_numbers(frame, self.board, reached)
            draw_start(frame, self.board, played.start)
            draw_flags(frame, self.board, flags)
            self._draw_under_flags(frame, at_flags)
            self.draw_rings(frame)

    def _draw_under_flags(self, frame: Frame, numbers: dict[Cell, int]) -> None:
        """Draw the numbers of the flags' cells at the foot of each flag, where it hides none."""
        for cell, (x, y), radius in places_to_write(frame, self.board, numbers):
            centre, size = (x + 0.7 * radius, y + 0.9 * radius), 0.8 * radius
            frame.disc(centre, size, WHITE)
            write_number(frame, centre, size, numbers[cell], INK)


class FoolView(FlipView[FoolWalkthrough]):
    """The class's drawing as the bot groups it, beside the bot's code and its keys."""

    def draw_puzzle(self, frame: Frame, box: Box, lettering: Lettering) -> None:
        """Draw the bot's code, its key for each of the first islands, the rules and the board."""
        bot, level = self.walk.round.bot, self.walk.level
        lines = bot.code(level.grid.width, level.rules)
        style = lettering.style(23, "mono")
        width = clamp(frame.width_of(max(lines, key=len), style) + 28, SIDE_WIDTH, CODE_WIDTH)
        side = self.take_side(frame, box, width, lettering)
        height = min(style.size * CODE_LEADING, side.h * CODE_SHARE / len(lines))
        style = fitted(frame, max(lines, key=len), side.w, Style("mono", min(style.size, height)))
        for spans in spans_of_snippet(tuple(lines), "python"):
            draw_code_line(frame, side.take_top(height), spans, style)
        side.take_top(8)

        grouped, keys = grouped_by_bot(bot, level, self.flip_board.flips)
        rows = side.rows(max(2, min(len(keys), KEYS_LISTED)), 4)
        style = lettering.style(26, "mono")
        for row, family, key in zip(rows, grouped.family_of, keys, strict=False):
            frame.panel(row, frame.theme.well, 8)
            inside = row.inset(8, 0)
            chip(frame, inside.take_left(36, 8).centre, min(18, row.h / 2), letter(family), family)
            text = f"key = {key_text(key)}"
            frame.paragraph(text, inside, style, frame.theme.accent, middle=True)

        if level.rules != SLIDE_ONLY:
            note = box.take_bottom(frame.height_of(level.rules.describe(), box.w, NOTE_STYLE), 4)
            frame.paragraph(level.rules.describe(), note, NOTE_STYLE, align="centre")
        paint = partial(self.board.colour_families, grouped)
        with self.flip_board.drawn(frame, box, self.flip_board.start_drawing, paint):
            self.board.family_letters(frame, grouped)
            self.draw_rings(frame)
