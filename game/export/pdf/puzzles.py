"""What a level looks like on paper: a card for the sheet, and a card for the key."""

from collections import Counter
from collections.abc import Generator
from dataclasses import replace

from game.core.grid import Cells, Grid
from game.core.level import Fool, Level, Terraform
from game.core.mistakes import BOTS
from game.core.rules import Rules
from game.core.shapes import canonical, letter
from game.core.solver import Solution, find_islands, group
from game.core.words import counted
from game.export.pdf.board import Figure
from game.export.pdf.card import Card
from game.export.pdf.text import CODE, NOTE, TASK, Paragraph
from game.kinds.fool.trick import smallest_trick
from game.kinds.terraform.par import search_par

Cards = Generator[None, None, tuple[Card, Card]]  # pauses, then gives the question and the answer

ISLANDS_AT_ONCE = 50  # compared between pauses
FAMILIES_LISTED = 26


def puzzle_cards(number: int, level: Level) -> Cards:
    title = level.title.strip() or f"Puzzle {number}"
    blank = Card(number, title, figure=Figure.whole(level.grid, diagonals=level.rules.diagonals))
    match level.task:
        case Terraform() as task:
            question, answer = yield from _terraform(blank, level, task)
        case Fool() as task:
            question, answer = yield from _fool(blank, level, task)
        case None:
            question, answer = yield from _guess(blank, level)
    author = Paragraph(f"By {level.author}" if level.author.strip() else "", NOTE)
    rules = Paragraph(level.rules.describe(), NOTE)
    return (
        replace(question, text=(author, Paragraph(level.intro), *question.text, rules)),
        replace(answer, text=(*answer.text, Paragraph(level.takeaway), rules)),
    )


def _guess(card: Card, level: Level) -> Cards:
    solution = yield from _solved(level.grid, level.rules)
    ask = Paragraph("How many distinct shapes are there?", TASK)
    return (
        replace(card, text=(ask,), boxes=(("Distinct shapes", ""),)),
        replace(
            card,
            text=(_tally(solution),),
            figure=_lettered(level.grid, level.rules, solution),
            boxes=(("Distinct shapes", str(solution.distinct)),),
        ),
    )


def _terraform(card: Card, level: Level, task: Terraform) -> Cards:
    assert card.figure
    goal = counted(task.target, "distinct shape")
    ask = Paragraph(f"Make exactly {goal}. Par: {counted(task.flips, 'flip')}.", TASK)
    how = Paragraph(
        "A flip changes one cell: shade water to raise it, or cross out land to sink it."
    )
    card = replace(card, figure=replace(card.figure, numbered=True), drawn_on=True)
    question = replace(card, text=(ask, how), boxes=(("Flips used", ""),))

    search = yield from search_par(level.grid, level.rules, task.target)
    if (flips := search.flips) is None:
        if search.proved_above == level.grid.height * level.grid.width:
            excuse = f"No board of this size has {goal}."
        else:
            excuse = "No solution was found: there are too many ways to try them all."
        return question, replace(card, text=(ask, Paragraph(excuse)))
    after = level.grid.flipped(flips)
    solution = yield from _solved(after, level.rules)
    figure = replace(_lettered(after, level.rules, solution, flips), numbered=True)
    moves = "; ".join(
        f"{'raise' if after.is_land((r, c)) else 'sink'} row {r}, column {c}"
        for r, c in sorted(flips)
    )
    way = f"One solution, ringed: {moves}." if flips else f"The board already has {goal}."
    boxes = (("Fewest flips", str(len(flips))),)
    return question, replace(card, text=(ask, Paragraph(way)), figure=figure, boxes=boxes)


def _fool(card: Card, level: Level, task: Fool) -> Cards:
    trick = smallest_trick(level)
    yield
    bot = BOTS[task.bot]
    assert bot.flaw
    card = replace(card, drawn_on=True)
    belief = Paragraph(f"The bot’s flaw: {bot.title.lower()}. It counts as if {bot.belief}.")
    ask = Paragraph(
        "Shade islands that the bot counts wrongly. Use as little land as you can.", TASK
    )
    question = replace(
        card,
        text=(ask, belief, Paragraph("\n".join(bot.code(level.grid.width, level.rules)), CODE)),
        boxes=(("Bot’s count", ""), ("True count", "")),
    )
    fix = Paragraph(f"To mend the bot: {bot.flaw.fix[0].lower()}{bot.flaw.fix[1:]}")
    if trick is None:
        excuse = Paragraph("No drawing that fools this bot was found for this board.", TASK)
        return question, replace(card, text=(excuse, belief, fix), figure=None)
    solution = yield from _solved(trick, level.rules)
    fewest = Paragraph(f"One way, with the fewest land cells: {len(trick.land())}.", TASK)
    believed = bot.solve(trick, level.rules).distinct
    return question, replace(
        card,
        text=(fewest, belief, fix),
        figure=_lettered(trick, level.rules, solution),
        boxes=(("Bot’s count", str(believed)), ("True count", str(solution.distinct))),
    )


def _solved(grid: Grid, rules: Rules) -> Generator[None, None, Solution]:
    """The solver, with pauses."""
    islands, keys = find_islands(grid, rules), []
    sizes = Counter(map(len, islands))
    for number, island in enumerate(islands):
        if number % ISLANDS_AT_ONCE == 0:
            yield
        # Posing a vast island is slow, and one of a size that no other has can have no twin.
        keys.append(canonical(island, rules) if sizes[len(island)] > 1 else len(island))
    return group(islands, keys)


def _lettered(grid: Grid, rules: Rules, solution: Solution, flips: Cells = frozenset()) -> Figure:
    """Each island with its family's letter, and each flip with a ring and a sign."""
    labels = {cell: "+" if grid.is_land(cell) else "−" for cell in sorted(flips)}
    for island, family in zip(solution.islands, solution.family_of, strict=True):
        labels[min(island - flips or island)] = letter(family)
    return replace(Figure.whole(grid, diagonals=rules.diagonals), labels=labels, ringed=flips)


def _tally(solution: Solution) -> Paragraph:
    sizes = [f"{letter(n)}×{len(each)}" for n, each in enumerate(solution.families)]
    listed = f": {', '.join(sizes)}" if 0 < len(sizes) <= FAMILIES_LISTED else ""
    return Paragraph(f"{counted(len(solution.islands), 'island')}{listed}.", TASK)
