"""A pack as a printable worksheet and its answer key."""

from dataclasses import dataclass

from game.core.jobs import Steps, scale_progress
from game.core.level import Level, Pack, stage_of
from game.core.search import Algorithm
from game.export.order import Paper
from game.export.pdf.card import Card
from game.export.pdf.pages import Document
from game.export.pdf.puzzles import puzzle_cards
from game.export.pdf.rows import rows_for
from game.export.pdf.text import NOTE, Paragraph, byline
from game.export.pdf.tracing import tracing_cards

HOW_TO_PLAY = (
    "Grey cells are land, and land that joins up is an island. Two islands have the same shape if "
    "one can be laid exactly on the other, moving only as the puzzle’s rules allow."
)
HOW_TO_MARK = "Islands with the same letter have the same shape."
SOLVING_SHARE = 0.3  # of the progress; the rest is for drawing the two files


@dataclass(frozen=True)
class SheetOptions:
    """The choices that shape a worksheet and its answer key."""

    paper: Paper = "a4"
    tracing: bool = False  # whether to add questions that trace a search by hand
    algorithm: Algorithm | None = None  # of the tracing questions; None for each stop's own
    seed: str = ""  # of a generated set; it is printed only on the answer key


def worksheets(pack: Pack, options: SheetOptions) -> Steps[tuple[bytes, bytes]]:
    """Return the bytes of two PDFs: a pack's worksheet and its answer key. No file is written.

    `options` gives the paper, whether to add tracing questions and for which search, and any seed
    to print on the key.
    """
    yield 0.0
    sheet = Document(options.paper, pack.title, "Worksheet")
    answer_key = Document(options.paper, pack.title, "Answer key")
    author = byline(pack.author)
    sheet.heading([author, Paragraph(pack.intro), Paragraph(HOW_TO_PLAY)], blanks=["Name", "Date"])
    seed = Paragraph(f"Generated from seed {options.seed}." if options.seed else "", NOTE)
    answer_key.heading([author, seed, Paragraph(HOW_TO_MARK)])
    questions, answers = [], []  # for each level, a list of its cards
    for done, level in enumerate(pack.levels):
        share = SOLVING_SHARE * done / len(pack.levels)
        pairs = yield from scale_progress(_cards_of(done + 1, level, options), share, share)
        questions.append([question for question, _ in pairs])
        answers.append([answer for _, answer in pairs])
    middle = (1 + SOLVING_SHARE) / 2
    return (
        (yield from scale_progress(_finished(sheet, questions, options), SOLVING_SHARE, middle)),
        (yield from scale_progress(_finished(answer_key, answers, options), middle, 1)),
    )


def _cards_of(number: int, level: Level, options: SheetOptions) -> Steps[list[tuple[Card, Card]]]:
    """Return the question and the answer for a level's puzzle, and for any tracing question.

    `number` is the level's number on the sheet.
    """
    pairs = [(yield from puzzle_cards(number, level))]
    yield 0
    is_about_a_search = level.task.search is not None  # so a tracing question would repeat it
    if options.tracing and not is_about_a_search:
        algorithm = options.algorithm or stage_of(level).algorithm
        if tracing := (yield from tracing_cards(number, level, algorithm)):
            pairs.append(tracing)
    return pairs


def _finished(document: Document, cards: list[list[Card]], options: SheetOptions) -> Steps[bytes]:
    """Return the bytes of a document, after laying out in it a list of cards for each level."""
    # A tracing question may stand beside only its own puzzle, so then no row holds two levels.
    groups = cards if options.tracing else [[card for own in cards for card in own]]
    items = []
    for group in groups:
        items += yield from rows_for(group, document)
    return (yield from document.finish(items))
