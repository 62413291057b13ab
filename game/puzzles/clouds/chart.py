"""What is known so far of a clouded board, and a search that runs over it by supposing the rest."""

from collections import deque
from collections.abc import Mapping
from copy import copy
from typing import Literal, NamedTuple

from game.core.grid import Cell, Cells
from game.core.rules import SIDES
from game.puzzles.clouds.rules import LAND_MARK, Clues, Marks, land_in


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """Return the four cells that share an edge with this one."""
    row, column = cell
    return (row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)


class Piece(NamedTuple):
    """Some known land that hangs together. It is an island, or a part of one."""

    cells: Cells
    numbered: Mapping[int, Cell]  # where each of its known numbers is
    shore: tuple[Cell, ...]  # the unknown cells beside it, in reading order


class Chart:
    """What is known of a board: its clues, and some marks that are taken to be right."""

    def __init__(self, clues: Clues, marks: Marks) -> None:
        """Note which hidden cells are still unknown, and find the pieces of land beside them."""
        self.algorithm, order = clues.task.search
        self.directions = [SIDES[letter] for letter in order]
        marked_land = land_in(marks)
        self.land = {**clues.numbers, **{cell: marks[cell] for cell in marked_land}}
        self.unknown = clues.task.hidden.difference(marks)
        self.land_left = clues.hidden_land - len(marked_land)  # among the unknown cells
        self.pieces: list[Piece] = []
        self.piece_at: dict[Cell, Piece] = {}
        for cell in sorted(self.unknown):
            for neighbour in neighbours(cell):
                if neighbour in self.land and neighbour not in self.piece_at:
                    self._add_piece(neighbour)

    def _add_piece(self, start: Cell) -> None:
        """Add the piece that a known land cell belongs to."""
        cells, beside = [start], {start}
        for cell in cells:
            for neighbour in neighbours(cell):
                if neighbour in self.land and neighbour not in beside:
                    cells.append(neighbour)
                beside.add(neighbour)
        numbered = {self.land[cell]: cell for cell in cells if self.land[cell] != LAND_MARK}
        piece = Piece(frozenset(cells), numbered, tuple(sorted(beside & self.unknown)))
        self.pieces.append(piece)
        self.piece_at.update(dict.fromkeys(cells, piece))


class Clash(NamedTuple):
    """Why some suppositions cannot all be true."""

    fault: Literal["too soon", "taken", "repeated", "never", "not first"]
    cell: Cell  # the numbered cell that would be wronged


class TrialFill:
    """The fill of one island, which stops at each unknown cell until it is told what lies there.

    It also stops for good at the first `clash` with the chart. Unknown cells that come before its
    start in reading order are water, since an island's first cell is its 1.
    """

    def __init__(
        self,
        chart: Chart,
        start: Cell,
        due: Mapping[int, Cell] | None = None,
        supposed: Mapping[Cell, bool] | None = None,
    ) -> None:
        """Fill from `start` as far as is known. `due` has numbered cells that it must reach."""
        self.chart = chart
        self.start = start
        self.due = dict(due or {})  # where each number that is known to be on this island lies
        self.supposed = dict(supposed or {})  # for some unknown cells, whether each is land
        if start in chart.unknown:
            self.supposed[start] = True
        self.found: dict[Cell, int] = {}
        # The looks that it has yet to take: from which cell, and at which.
        self.looks: deque[tuple[Cell, Cell]] = deque()
        self.clash = self._find(start) or self._run()

    @property
    def meets_every_number(self) -> bool:
        """Whether it has given every known number, so that the island could end here."""
        return not self.clash and len(self.found) >= max(self.due, default=0)

    def supposing(self, *, is_land: bool) -> "TrialFill":
        """Return a copy that has gone on, taking the cell at which it stopped for land or water."""
        fill = copy(self)
        fill.due, fill.supposed = dict(self.due), dict(self.supposed)
        fill.found, fill.looks = dict(self.found), self.looks.copy()
        _, cell = fill.looks.popleft()
        fill.supposed[cell] = is_land
        fill.clash = (fill._find(cell) if is_land else None) or fill._run()
        return fill

    def _run(self) -> Clash | None:
        """Go on until the next look is at an unknown cell or the fill ends. Return any clash."""
        land, unknown = self.chart.land, self.chart.unknown
        while self.looks:
            _, cell = self.looks[0]
            if cell in unknown and cell not in self.supposed and cell > self.start:
                return None
            self.looks.popleft()
            if cell in land and cell not in self.found and (clash := self._find(cell)):
                return clash
        missed = [number for number in self.due if number > len(self.found)]
        return Clash("never", self.due[min(missed)]) if missed else None

    def _find(self, cell: Cell) -> Clash | None:
        """Give a cell the next number, and plan to look round it. Return any clash."""
        chart, number = self.chart, len(self.found) + 1
        if cell < self.start:
            return Clash("not first", self.start)
        if chart.land.get(cell, LAND_MARK) > number:
            return Clash("too soon", cell)
        if self.due.get(number, cell) != cell:
            return Clash("taken", self.due[number])
        self.found[cell] = number
        if (cell == self.start or cell in chart.unknown) and (clash := self._join_pieces_at(cell)):
            return clash

        row, column = cell
        looks = [(cell, (row + down, column + right)) for down, right in chart.directions]
        # This is all that parts the two searches: whether a new cell's looks come first or last.
        if chart.algorithm == "dfs":
            self.looks.extendleft(reversed(looks))
        else:
            self.looks.extend(looks)
        return None

    def _join_pieces_at(self, cell: Cell) -> Clash | None:
        """Make the numbers of every piece at or beside a cell due. Return any that would repeat."""
        for place in (cell, *neighbours(cell)):
            if piece := self.chart.piece_at.get(place):
                for number, numbered in piece.numbered.items():
                    is_given = number <= len(self.found) and self.found.get(numbered) != number
                    if is_given or self.due.setdefault(number, numbered) != numbered:
                        return Clash("repeated", numbered)
        return None


class Refutation(NamedTuple):
    """The proof that a fill cannot go on to meet every number."""

    clashes: list[Clash]  # one for each way on; the last is the way that supposes only water
    effort: int  # how many more cells of land had to be supposed, and followed up


def refute(fill: TrialFill, most_effort: int) -> Refutation | None:
    """Return why every way of going on with a fill fails, or None if that is false or too hard."""
    waiting, clashes, effort = [fill], [], 0
    while waiting:
        fill = waiting.pop()
        if fill.clash:
            clashes.append(fill.clash)
            continue
        if fill.meets_every_number:
            return None
        with_land = fill.supposing(is_land=True)
        if len(with_land.found) > len(fill.found):  # land is not ruled out at a glance
            effort += 1
        if effort > most_effort:
            return None
        waiting += [fill.supposing(is_land=False), with_land]
    return Refutation(clashes, effort)
