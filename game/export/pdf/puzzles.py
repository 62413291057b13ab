"""What a level looks like on paper: a card for the worksheet, and a card for its answer key."""

from dataclasses import replace

from game.core.grid import Cells
from game.core.jobs import Steps
from game.core.level import Level
from game.core.rules import Rules
from game.core.shapes import letter
from game.export.pdf.board import Figure
from game.export.pdf.card import Card
from game.export.pdf.questions import printed_stop
from game.export.pdf.text import BODY, CODE, NOTE, TASK, Paragraph
from game.puzzles.reports import Printed
from game.puzzles.staging import ringed_land_in_steps
from game.puzzles.table import printing_of

STYLES = {"body": BODY, "task": TASK, "code": CODE}


def puzzle_cards(number: int, level: Level) -> Steps[tuple[Card, Card]]:
    title = level.title.strip() or f"Puzzle {number}"
    pair = yield from (printed_stop(level) if level.is_stop else printing_of(level).printed())
    ringed = (yield from ringed_land_in_steps(level)) if level.is_stop else frozenset()
    question, answer = (
        Card(
            number,
            title,
            tuple(Paragraph(line.text, STYLES[line.style]) for line in printed.lines),
            _figure(printed, level.rules, ringed),
            printed.boxes,
            printed.rules,
            drawn_on=printed.drawn_on,
        )
        for printed in pair
    )
    author = Paragraph(f"By {level.author}" if level.author.strip() else "", NOTE)
    rules = Paragraph(level.rules.describe(), NOTE)
    return (
        replace(question, text=(author, Paragraph(level.intro), *question.text, rules)),
        replace(answer, text=(*answer.text, Paragraph(level.takeaway), rules)),
    )


def _figure(printed: Printed, rules: Rules, outlined: Cells) -> Figure | None:
    """Each island of a solution with its family's letter, and each flip with a ring and a sign."""
    grid, solution, flips = printed.grid, printed.solution, printed.flips
    if not grid:
        return None
    labels = {cell: "+" if grid.is_land(cell) else "−" for cell in sorted(flips)}
    labels |= printed.labels
    for island, family in (
        zip(solution.islands, solution.family_of, strict=True) if solution else ()
    ):
        labels[min(island - flips or island)] = letter(family)
    whole = Figure.whole(grid, diagonals=rules.diagonals)
    ringed = flips | printed.ringed
    return replace(
        whole, labels=labels, ringed=ringed, outlined=outlined, numbered=printed.numbered
    )
