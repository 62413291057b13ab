"""A board and a shelf that show one search together. The reveal, classroom and exports share it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from game.core.grid import Cells
from game.core.replay.schedule import Moment
from game.core.rules import Rules
from game.core.solver import Solution
from game.drawing.board import BoardView, CellPressHandler
from game.drawing.flights import draw_flights
from game.drawing.search_view import Label, SearchView
from game.drawing.shelf import ShelfView
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import label_colour


class SearchAnimation:
    """A board and a shelf that show any moment of one search.

    `solution` says which family each island goes into, and may be a mistaken solver's. `name` goes
    before the names of the controls, so that one screen can have two animations.
    """

    def __init__(
        self,
        solution: Solution,
        rules: Rules,
        name: str = "",
        tags: Mapping[int, int] | None = None,
    ) -> None:
        """Set up a board and a shelf on which to show a search that ends in `solution`.

        `name` goes before the names of their controls, so that two animations can share a screen.
        `tags` gives families other letters than those of their own numbers.
        """
        self.solution = solution
        self.rules = rules
        self.board = BoardView(f"{name}board")
        self.shelf = ShelfView(f"{name}shelf", tags)
        self._search = SearchView(self.board, tags)
        self.lit: int | None = None  # the family that is pointed at, on the board or the shelf

    @contextmanager
    def board_drawn(
        self,
        frame: Frame,
        box: Box,
        moment: Moment,
        *,
        spotlit: Sequence[int] = (),
        ringed: Cells = frozenset(),
        label: Label | None = None,
        probes: bool = False,
        numbers: float = 0,
        press: CellPressHandler | None = None,
        zooms: bool = True,
        edged: bool = False,
    ) -> Iterator[None]:
        """Draw the board at a moment of the search. The `with` block may draw marks over it.

        The islands numbered in `spotlit` stand out, unless a family is pointed at, and the cells
        in `ringed` get a halo. `label` gives the text on each found cell, and `probes` marks each
        neighbour as it is tried. The other options are those of `BoardView.drawn`.
        """
        board, solution = self.board, self.solution
        grid = moment.trace.grid

        def paint() -> None:
            """Colour and label the board's cells as they are at this moment of the search."""
            self._search.paint(frame, moment, solution, label)

        with board.drawn(
            frame,
            box,
            grid,
            self.rules,
            press=press,
            numbers=numbers,
            zooms=zooms,
            edged=edged,
            paint=paint,
        ):
            self.lit = self._family_pointed_at(frame, moment)
            if self.lit is not None:
                members = solution.families[self.lit]
                spotlit = [island for island in members if island < moment.landed]
            if spotlit:
                self._spotlight(frame, moment, spotlit)
            if ringed:
                board.halo(frame, ringed)
            self._search.draw_letters(frame, moment, solution, spotlit)
            self._search.draw_cursor(frame, moment, probes=probes)
            yield

    def _spotlight(self, frame: Frame, moment: Moment, islands: Sequence[int]) -> None:
        """Dim all but these islands. Only those on the shelf have their family's colour."""
        coloured = []
        for island in islands:
            tag = self.shelf.tag_of(self.solution.family_of[island])
            colour = label_colour(tag) if island < moment.landed else frame.theme.turf
            coloured.append((self.solution.islands[island], colour))
        self.board.spotlight(frame, coloured)

    def _family_pointed_at(self, frame: Frame, moment: Moment) -> int | None:
        """Return the family whose card or finished island is pointed at, or None.

        It is None in the middle of a step, so that a resting pointer does not dim the animation.
        """
        if not (moment.is_last or moment.step_share == 1):
            return None
        pointed = self.shelf.pointed
        if pointed is not None and pointed < self.solution.distinct:
            return pointed
        cell = self.board.pointed_cell(frame)
        visit = moment.trace.visit_of.get(cell) if cell else None
        if visit and visit.island < moment.landed:
            return self.solution.family_of[visit.island]
        return None

    def draw_shelf(self, frame: Frame, box: Box, moment: Moment) -> None:
        """Draw the shelf at a moment, scrolled to any family that is pointed at on the board."""
        was_pointed = self.shelf.pointed
        if self.lit is not None and was_pointed is None and not self.shelf.is_in_sight(self.lit):
            self.shelf.scroll_to(self.lit)
        self.shelf.draw(
            frame,
            box,
            self.solution,
            self.rules,
            landed=moment.landed,
            lit=self.lit,
            waiting=not moment.is_last,
            expected=moment.flying.stop,
        )
        if self.shelf.pointed != was_pointed:
            frame.needs_redraw = True  # the board has already been drawn, with the wrong family lit

    def draw_flights(self, frame: Frame, moment: Moment) -> None:
        """Draw the islands that are flying from the board to the shelf.

        Call this last, since they pass over everything, and only when the shelf is on show.
        """
        draw_flights(frame, moment, self.solution, self.rules, self.board.camera, self.shelf)
