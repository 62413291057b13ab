"""A board and a shelf that show one search together. The reveal, classroom and exports share it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from game.core.grid import Cells
from game.core.replay.schedule import Moment
from game.core.rules import Rules
from game.core.solver import Solution
from game.drawing.board import BoardView, Pressed
from game.drawing.flights import draw_flights
from game.drawing.search_view import Label, SearchView
from game.drawing.shelf import ShelfView
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import label_colour


class SearchAnimation:
    """`solution` says how islands are filed. It may be a mistaken solver's, of the same islands."""

    def __init__(self, solution: Solution, rules: Rules, name: str = "") -> None:
        self.solution = solution
        self.rules = rules
        self.board = BoardView(f"{name}board")
        self.shelf = ShelfView(f"{name}shelf")
        self._search = SearchView(self.board)
        self.lit: int | None = None  # the family that is pointed at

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
        press: Pressed | None = None,
        zooms: bool = True,
        edged: bool = False,
    ) -> Iterator[None]:
        """`spotlit` islands stand out. `probes` marks each neighbour as it is tried."""
        board, solution = self.board, self.solution
        grid = moment.trace.grid

        def paint() -> None:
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
                spotlit = [each for each in solution.families[self.lit] if each < moment.landed]
            if spotlit:
                colours = (
                    label_colour(solution.family_of[each])
                    if each < moment.landed
                    else frame.theme.turf
                    for each in spotlit
                )
                islands = (solution.islands[each] for each in spotlit)
                board.spotlight(frame, zip(islands, colours, strict=True))
            if ringed:
                board.halo(frame, ringed)
            self._search.draw_letters(frame, moment, solution, spotlit)
            self._search.draw_cursor(frame, moment, probes=probes)
            yield

    def _family_pointed_at(self, frame: Frame, moment: Moment) -> int | None:
        """Only between fills, so that a resting pointer does not dim the animation."""
        if not (moment.is_last or moment.tween == 1):
            return None
        pointed = self.shelf.pointed
        if pointed is not None and pointed < self.solution.distinct:
            return pointed
        visit = moment.trace.visit_of.get(self.board.pointed_cell(frame) or (-1, -1))
        if visit and visit.island < moment.landed:
            return self.solution.family_of[visit.island]
        return None

    def draw_shelf(self, frame: Frame, box: Box, moment: Moment) -> None:
        before = self.shelf.pointed
        if self.lit is not None and before is None and not self.shelf.is_in_sight(self.lit):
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
        if self.shelf.pointed != before:
            frame.again = True  # the board was drawn before the shelf knew

    def draw_flights(self, frame: Frame, moment: Moment) -> None:
        """Call last, and only with the shelf on show: flights pass over everything."""
        draw_flights(frame, moment, self.solution, self.rules, self.board.camera, self.shelf)
