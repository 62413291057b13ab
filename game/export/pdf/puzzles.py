"""What a level looks like on paper: a card for the worksheet, and a card for its answer key."""

from dataclasses import replace

from game.core.grid import Cell, Cells
from game.core.jobs import Steps
from game.core.level import Level
from game.core.rules import Rules
from game.core.shapes import letter
from game.export.pdf.board import Figure
from game.export.pdf.card import Card
from game.export.pdf.questions import printed_stop
from game.export.pdf.text import BODY, CODE, CODE_TO_WRITE_IN, NOTE, TASK, Paragraph, byline
from game.export.stops import is_exported_as_stop
from game.puzzles.reports import Printed
from game.puzzles.staging import ringed_land_in_steps
from game.puzzles.table import printing_of

STYLES = {"body": BODY, "task": TASK, "code": CODE, "code to write in": CODE_TO_WRITE_IN}


def puzzle_cards(number: int, level: Level) -> Steps[tuple[Card, Card]]:
    """Return a level's card for the worksheet, and its card for the answer key.

    `number` is the level's number on the sheet.
    """
    outlined: Cells = frozenset()
    if is_exported_as_stop(level):
        question, answer = yield from printed_stop(level)
        outlined = yield from ringed_land_in_steps(level)
    else:
        question, answer = yield from printing_of(level).printed()
    question_card = _card_of(question, number, level, outlined)
    answer_card = _card_of(answer, number, level, outlined)
    author = byline(level.author)
    rules = Paragraph(level.rules.describe(), NOTE)
    return (
        replace(question_card, text=(author, Paragraph(level.intro), *question_card.text, rules)),
        replace(answer_card, text=(*answer_card.text, Paragraph(level.takeaway), rules)),
    )


def _card_of(printed: Printed, number: int, level: Level, outlined: Cells) -> Card:
    """Return a level's question or answer as a card. The `outlined` land gets a heavy coast."""
    return Card(
        number,
        title=level.title.strip() or f"Puzzle {number}",
        text=tuple(Paragraph(line.text, STYLES[line.style]) for line in printed.lines),
        figure=_figure_of(printed, level.rules, outlined),
        boxes=printed.boxes,
        ruled_lines=printed.ruled_lines,
        drawn_on=printed.drawn_on,
    )


def _figure_of(printed: Printed, rules: Rules, outlined: Cells) -> Figure | None:
    """Return the figure for a question or an answer, or None if it has no board.

    Each island of a solution bears its family's letter, and each flipped cell a ring and a sign.
    Until there is a solution, any clouds cover their cells.
    """
    grid, solution, flips = printed.grid, printed.solution, printed.flips
    if not grid:
        return None
    labels = {cell: "+" if grid.is_land(cell) else "−" for cell in sorted(flips)}
    labels |= printed.labels
    covered = frozenset() if solution else printed.clouds
    badges: dict[Cell, str] = {}
    if solution:
        for island, family in zip(solution.islands, solution.family_of, strict=True):
            unflipped = island - flips  # so that the letter hides no sign, if it can be helped
            cell = min(unflipped or island)
            (badges if cell in printed.labels else labels)[cell] = letter(family)
    # Every covered cell is drawn as land, so that no coast says that an island ends at a cloud.
    whole = Figure.whole(grid.painted(covered, land=True), diagonals=rules.diagonals)
    return replace(
        whole,
        labels=labels,
        badges=badges,
        clouds=printed.clouds,
        is_covered=bool(covered),
        ringed=flips | printed.ringed,
        outlined=outlined,
        numbered=printed.numbered,
    )
