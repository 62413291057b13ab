"""Every letter in use, each with the first island that has it, and one to spare."""

from collections import Counter
from functools import partial
from math import ceil

from game.core.shapes import letter
from game.drawing.sprites import draw_island
from game.play.guess.board import GuessBoard
from game.widgets.box import Box
from game.widgets.buttons import chip
from game.widgets.controls import Command, Control
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import KEYCAP, label_colour, mix

LAYOUTS = ((4, 58), (4, 46), (5, 40), (6, 32), (8, 28))  # columns and height, roomiest first
LOWEST_PICTURED = 40
LARGEST_PICTURED = 2000  # cells
GAP = 5
NUMBERED = 9  # letters that a digit chooses in a sorting


class LetterTray:
    def __init__(self, guess_board: GuessBoard) -> None:
        self._board = guess_board
        self._scroller = Scroller("letters")  # only past the 30 islands of a sorting

    def _choose(self, tag: int) -> None:
        self._board.tag = tag

    def draw(self, frame: Frame, box: Box) -> None:
        played, chosen = self._board.round, self._board.tag
        counts = Counter(played.tags.now.values())
        firsts = {tag: island for island, tag in sorted(played.tags.now.items(), reverse=True)}
        tags = sorted({*counts, chosen, played.unused_tag})
        following = partial(self._choose, tags[(tags.index(chosen) + 1) % len(tags)])
        frame.offer(Command("Next letter", following, ("t",), repeats=True))
        fitting = (it for it in LAYOUTS if ceil(len(tags) / it[0]) * (it[1] + GAP) - GAP <= box.h)
        columns, height = next(fitting, LAYOUTS[-1])
        rows = ceil(len(tags) / columns)
        with self._scroller.area(frame, box, rows * (height + GAP) - GAP) as content:
            for start in range(0, len(tags), columns):
                if (row := content.take_top(height, GAP)).within(box).h:
                    for tag, place in zip(tags[start:], row.columns(columns, GAP), strict=False):
                        self._draw_tile(frame, place, tag, firsts.get(tag), counts[tag])

    def _draw_tile(self, frame: Frame, box: Box, tag: int, first: int | None, count: int) -> None:
        theme, played, name = frame.theme, self._board.round, f"tag {letter(tag)}"
        frame.add(Control(name, box, partial(self._choose, tag), radius=8))
        face = theme.raised if count else theme.well
        frame.panel(box, mix(face, theme.text, 0.11 * frame.is_hot(name)), 8)
        if tag == self._board.tag:
            frame.outline(box, theme.accent, 8)
        if box.h < LOWEST_PICTURED:
            chip(frame, box.centre, 11, letter(tag), tag)
            return
        inside = box.inset(4)
        upper, lower = inside.take_left(20, 2).rows(2)
        chip(frame, upper.centre, 9.5, letter(tag), tag)
        if played.is_sorting and tag < NUMBERED and self._board.cursor is not None:
            frame.text(str(tag + 1), lower, KEYCAP, theme.muted, "centre")
        if first is None:
            frame.icon("plus", inside.centre, 16, theme.muted)
        elif len(island := played.truth.islands[first]) <= LARGEST_PICTURED:
            draw_island(frame, inside, island, 12, label_colour(tag), played.level.rules)
