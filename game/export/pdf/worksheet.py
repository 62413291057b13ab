"""A pack as a printable worksheet and its answer key."""

from dataclasses import dataclass

from reportlab.lib.pagesizes import A4, LETTER

from game.core.jobs import Steps, run_in_thread
from game.core.level import Level, Pack, stage_of
from game.core.search import Algorithm
from game.export.order import Paper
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
HALFWAY_PAUSES = 60  # after this many pauses, a level is reported as half done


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
    title = pack.title.strip() or "Distinct Islands"
    sheet = Document(PAPERS[options.paper], title, "Worksheet")
    answer_key = Document(PAPERS[options.paper], title, "Answer key")
    author = Paragraph(f"By {pack.author}" if pack.author.strip() else "", NOTE)
    sheet.heading([author, Paragraph(pack.intro), Paragraph(HOW_TO_PLAY)], blanks=["Name", "Date"])
    seed = Paragraph(f"Generated from seed {options.seed}." if options.seed else "", NOTE)
    answer_key.heading([author, seed, Paragraph(HOW_TO_MARK)])
    for done, level in enumerate(pack.levels):
        is_last = done + 1 == len(pack.levels)
        adding = _add_level(sheet, answer_key, done + 1, level, options, is_last)
        for pauses, _ in enumerate(adding):
            # A level's work is not known beforehand, so its share nears 1 but never reaches it.
            level_share = pauses / (pauses + HALFWAY_PAUSES)
            yield DRAWING_SHARE * (done + level_share) / len(pack.levels)
    questions = yield from run_in_thread(sheet.finish, DRAWING_SHARE)
    answers = yield from run_in_thread(answer_key.finish, (1 + DRAWING_SHARE) / 2)
    yield 1.0
    return questions, answers


def _add_level(
    sheet: Document,
    answer_key: Document,
    number: int,
    level: Level,
    options: SheetOptions,
    is_last: bool,
) -> Steps[None]:
    """Add a level's puzzle, and any tracing question, to both the worksheet and the answer key.

    `number` is the level's number on the sheet. If it `is_last`, a card that waits for a neighbour
    is drawn alone.
    """
    question, answer = yield from puzzle_cards(number, level)
    questions, answers = [question], [answer]
    yield 0
    is_about_a_search = level.task.search is not None  # so a tracing question would repeat it
    if options.tracing and not is_about_a_search:
        algorithm = options.algorithm or stage_of(level).algorithm
        if tracing := (yield from tracing_cards(number, level, algorithm)):
            question, answer = tracing
            questions.append(question)
            answers.append(answer)
    for document, cards in ((sheet, questions), (answer_key, answers)):
        for card in cards:
            yield from document.add(card)
        if options.tracing or is_last:  # a tracing question stands beside its own puzzle
            yield from document.end_row()
