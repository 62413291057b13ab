"""Tracing questions, which ask a student to run the search by hand on one island."""

from dataclasses import replace
from itertools import islice
from math import ceil

from game.core.grid import Cell, Cells, Grid, bounds
from game.core.jobs import Steps
from game.core.level import Level, Search, stage_of
from game.core.search import FILLS, Act, Algorithm
from game.core.stepwise import islands_in_steps
from game.core.words import SEARCHES, pair
from game.export.pdf.board import Figure
from game.export.pdf.card import Card
from game.export.pdf.text import CODE, NOTE, Paragraph
from game.puzzles.reports import OFFSETS_TO_A_LINE

MOST_CELLS_ASKED = 14  # the most cells of one island that a student must number or list
MOST_CANDIDATES = 30  # how many islands are tried when choosing the one to trace


def tracing_cards(
    number: int, level: Level, algorithm: Algorithm
) -> Steps[tuple[Card, Card] | None]:
    """Return the cards for a tracing question and its answer, or None if no island has two cells.

    The question asks for the order in which `algorithm` reaches the cells of one island, and for
    their offsets. `number` is the level's number on the sheet.
    """
    found = yield from islands_in_steps(level.grid, level.rules)
    islands = [island for island in found if len(island) > 1]  # a first cell is numbered already
    if not islands:
        return None
    island = _best_to_trace(level, islands)
    order = _cells_in_order(level, island, algorithm)
    # A large island is cropped round both searches, so that the crop gives neither away.
    reached = _cells_in_order(level, island, "dfs") + _cells_in_order(level, island, "bfs")
    top, left, height, width = bounds(reached)
    grid = Grid.blank(level.grid.height, level.grid.width).painted(island, land=True)
    figure = Figure(
        grid,
        range(top, top + height),
        range(left, left + width),
        level.rules.diagonals,
        labels={order[0]: "1"},
        numbered=True,
    )
    cells = "this island’s cells" if len(order) == len(island) else f"the first {len(order)} cells"
    ways = Search(algorithm, stage_of(level).order).ways(level.rules)
    neighbours = Paragraph(f"Try neighbours {ways}.", NOTE)
    ask = (
        Paragraph(f"a) Number {cells} in the order that {SEARCHES[algorithm]} reaches them."),
        Paragraph("b) List their offsets from cell 1, each as (rows down, columns right)."),
    )
    card = Card(number, f"Trace the {SEARCHES[algorithm]}", follows=True, drawn_on=True)
    first_row, first_column = order[0]
    offsets = " ".join(pair((r - first_row, c - first_column)) for r, c in order)
    ruled_lines = ceil(len(order) / OFFSETS_TO_A_LINE) + 1
    numbers = {cell: str(place) for place, cell in enumerate(order, 1)}
    return (
        replace(card, text=(*ask, neighbours), figure=figure, ruled_lines=ruled_lines),
        replace(
            card,
            text=(Paragraph("The offsets, in this order:"), Paragraph(offsets, CODE), neighbours),
            figure=replace(figure, labels=numbers),
        ),
    )


def _best_to_trace(level: Level, islands: list[Cells]) -> Cells:
    """Return the island that makes the best tracing question.

    Best of all is one on which DFS and BFS differ, then one that is small enough to trace whole,
    and then the nearest in size to `MOST_CELLS_ASKED`.
    """

    def merit(island: Cells) -> tuple[bool, bool]:
        """Return whether the two searches differ on an island, and whether it is small enough."""
        differs = _cells_in_order(level, island, "dfs") != _cells_in_order(level, island, "bfs")
        return differs, len(island) <= MOST_CELLS_ASKED

    by_size = sorted(islands, key=lambda island: abs(len(island) - MOST_CELLS_ASKED))
    return max(by_size[:MOST_CANDIDATES], key=merit)


def _cells_in_order(level: Level, island: Cells, algorithm: Algorithm) -> list[Cell]:
    """Return an island's cells in the order that a search reaches them, up to the most asked."""
    directions = level.rules.directions(stage_of(level).order)
    steps = FILLS[algorithm](level.grid, min(island), directions, set())
    cells = (step.cell for step in steps if step.act is Act.RECORD)
    return list(islice(cells, MOST_CELLS_ASKED))
