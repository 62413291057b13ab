"""A pack as a printable worksheet and its answer key."""

from dataclasses import dataclass
from typing import Literal

from reportlab.lib.pagesizes import A4, LETTER

from game.core.jobs import Steps, run_in_thread
from game.core.level import Level, Pack, stage_of
from game.core.search import Algorithm
from game.export.pdf.pages import Document
from game.export.pdf.puzzles import puzzle_cards
from game.export.pdf.text import NOTE, Paragraph
from game.export.pdf.tracing import tracing_cards

PAPERS = {"a4": A4, "letter": LETTER}
HOW_TO_PLAY = (
    "Grey cells are land, and land that joins up is an island. Two islands have the same shape if "
    "one can be laid exactly on the other, moving only as the puzzle’s rules allow."
)
HOW_TO_MARK = "Islands with the same letter have the same shape."
DRAWING_SHARE = 0.96  # of the progress; the rest is for packing the two files
HALFWAY_PAUSES = 60


@dataclass(frozen=True)
class SheetOptions:
    paper: Literal["a4", "letter"] = "a4"
    tracing: bool = False
    algorithm: Algorithm | None = None  # of the tracing questions; None for each stop's own
    seed: str = ""  # of a generated set


def worksheets(pack: Pack, options: SheetOptions) -> Steps[tuple[bytes, bytes]]:
    """Yields progress from 0 to 1, then returns the sheet and its answer key. It writes no file."""
    yield 0.0
    title = pack.title.strip() or "Distinct Islands"
    sheet = Document(PAPERS[options.paper], title, "Worksheet")
    answer_key = Document(PAPERS[options.paper], title, "Answer key")
    author = Paragraph(f"By {pack.author}" if pack.author.strip() else "", NOTE)
    sheet.heading([author, Paragraph(pack.intro), Paragraph(HOW_TO_PLAY)], blanks=["Name", "Date"])
    seed = Paragraph(f"Generated from seed {options.seed}." if options.seed else "", NOTE)
    answer_key.heading([author, seed, Paragraph(HOW_TO_MARK)])
    for done, level in enumerate(pack.levels):
        is_last = done + 1 == len(pack.levels)
        for pauses, _ in enumerate(_add(sheet, answer_key, done + 1, level, options, is_last)):
            # A level's work is not known beforehand, so its share is neared but never reached.
            yield DRAWING_SHARE * (done + pauses / (pauses + HALFWAY_PAUSES)) / len(pack.levels)
    questions = yield from run_in_thread(sheet.finish, DRAWING_SHARE)
    answers = yield from run_in_thread(answer_key.finish, (1 + DRAWING_SHARE) / 2)
    yield 1.0
    return questions, answers


def _add(
    sheet: Document,
    answer_key: Document,
    number: int,
    level: Level,
    options: SheetOptions,
    is_last: bool,
) -> Steps[None]:
    pairs = [(yield from puzzle_cards(number, level))]
    yield 0
    algorithm = options.algorithm or stage_of(level).algorithm
    is_about_a_search = level.task.search is not None  # so a tracing question would repeat it
    if (
        options.tracing
        and not is_about_a_search
        and (tracing := (yield from tracing_cards(number, level, algorithm)))
    ):
        pairs.append(tracing)
    for document, cards in zip((sheet, answer_key), zip(*pairs, strict=True), strict=True):
        for card in cards:
            yield from document.add(card)
        if options.tracing or is_last:  # a tracing question stands beside its own puzzle
            yield from document.end_row()
