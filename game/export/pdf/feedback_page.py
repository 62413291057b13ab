"""One student's page of feedback: the verdict, the board that fails and the likely cause.

Lengths are in points, and heights are measured up from the bottom of the page.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO

from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from game.core.jobs import Steps
from game.core.rules import SLIDE_ONLY
from game.export.pdf.board import Figure
from game.export.pdf.pages import MARGIN, draw_divider, new_canvas
from game.export.pdf.text import (
    BODY,
    CODE,
    HEADING,
    MISSING_NOTE,
    NOTE,
    TASK,
    TITLE,
    Paragraph,
    loses_characters,
)
from game.files.downloads.plain import FEEDBACK_MARK
from game.judge.report import HEADLINES, LIKELY_CAUSE, RIGHT_SO_FAR, RINGS_SHOW, Report

WIDTH = A4[0] - 2 * MARGIN
TOP = A4[1] - MARGIN
HEIGHT = TOP - MARGIN
SECTION_GAP = 11
PARAGRAPH_GAP = 3
LARGEST_CELL = 32
TALLEST_BOARD = 400
SMALLEST_CELL = 5  # words are cut short sooner than let a cell be smaller than this
# The limits on a paragraph's lines. Each is tried until the page fits.
MOST_LINES = (30, 20, 14, 10, 7, 5, 4, 3, 2, 1)

KIND = replace(TASK, grey=NOTE.grey)
NAME = replace(HEADING, most_lines=2)
DETAIL = replace(BODY, grey=NOTE.grey, most_lines=3)
VERDICT = replace(TITLE, size=16)
WORDS = replace(BODY, size=10.5, most_lines=MOST_LINES[0])
LINE_OF_CODE = replace(CODE, size=9.5, most_lines=3)
SHARE_CODE = replace(CODE, size=7.5)

WHAT_IT_IS = "DISTINCT ISLANDS: FEEDBACK ON YOUR CODE"
WHERE = "Where to look"
HOW_TO_OPEN = "To open this board, copy the whole code below, start Distinct Islands and paste it."


@dataclass(frozen=True)
class Section:
    """Some paragraphs that belong together, with a gap under them."""

    paragraphs: Sequence[Paragraph]
    may_be_cut: bool = True

    def cut_to(self, most_lines: int) -> "Section":
        """Return the section with no paragraph longer than `most_lines`, if it may be cut."""
        if not self.may_be_cut:
            return self
        return Section(
            [
                Paragraph(each.text, replace(each.style, most_lines=most_lines))
                if each.style.most_lines > most_lines
                else each
                for each in self.paragraphs
            ]
        )

    def height(self) -> float:
        """Return the height of the paragraphs and of the gap under them."""
        return sum(each.height(WIDTH) + PARAGRAPH_GAP for each in self.paragraphs) + SECTION_GAP

    def draw(self, canvas: Canvas, top: float) -> float:
        """Draw the paragraphs from `top` down, and return where the next section starts."""
        for paragraph in self.paragraphs:
            top = paragraph.draw(canvas, MARGIN, top, WIDTH) - PARAGRAPH_GAP
        return top - SECTION_GAP


def feedback_page(report: Report) -> Steps[bytes]:
    """Return the bytes of a PDF of one page, which tells a student what the judge found."""
    figure = _figure_of(report)
    least_board_height = figure.size(SMALLEST_CELL)[1] if figure else 0
    sections = [_heading(report), _verdict(report), *_explanation(report)]
    for most_lines in MOST_LINES:
        sections = [section.cut_to(most_lines) for section in sections]
        board_height = HEIGHT - sum(section.height() for section in sections)
        if board_height >= least_board_height:
            break
    yield 0
    heading, verdict, *explanation = sections

    file = BytesIO()
    canvas = new_canvas(file, A4, f"{report.whose}: feedback")
    canvas.setSubject(FEEDBACK_MARK)  # so that a folder of these is never taken for a student's
    y = heading.draw(canvas, TOP)
    draw_divider(canvas, y + PARAGRAPH_GAP, WIDTH)
    y = verdict.draw(canvas, y - 2 * PARAGRAPH_GAP)
    if figure:
        cell = min(figure.cell_to_fit(WIDTH, min(board_height, TALLEST_BOARD)), LARGEST_CELL)
        yield from figure.draw(canvas, MARGIN, y, cell)
        y -= figure.size(cell)[1] + 2 * PARAGRAPH_GAP
    for section in explanation:
        y = section.draw(canvas, y)
    canvas.save()
    return file.getvalue()


def _heading(report: Report) -> Section:
    """Return the top of the page, which says whose solution was tested, and on what."""
    _, _, file_name = report.name.rpartition("/")  # the folders are the site's, not the student's
    details = [
        f"Id: {report.site_id}" if report.site_id else "",
        f"File: {file_name}" if report.student and file_name else "",
        f"Function: {report.entry}" if report.entry else "",
    ]
    rules = report.rules.describe() if report.problem.has_keys else report.rules.joining
    notes = [
        "   ·   ".join(filter(None, details)),
        "" if report.variant.is_default else f"Problem: {report.variant.describe()}",
        "" if report.rules == SLIDE_ONLY else f"Rules: {rules}",
        f"{MISSING_NOTE}." if loses_characters(report.whose) else "",
    ]
    paragraphs = [Paragraph(WHAT_IT_IS, KIND), Paragraph(report.whose, NAME)]
    paragraphs += [Paragraph(note, DETAIL) for note in notes if note]
    return Section(paragraphs, may_be_cut=False)


def _verdict(report: Report) -> Section:
    """Return the verdict, what went wrong, and any line of code that is at fault."""
    symptom = report.symptom or RIGHT_SO_FAR
    paragraphs = [Paragraph(HEADLINES[report.verdict], VERDICT), Paragraph(symptom, WORDS)]
    if report.source and (code := report.code_at(report.line)):
        place = report.source.with_cells_named(f"Line {report.line}")
        paragraphs.append(Paragraph(f"{place}:  {code}", LINE_OF_CODE))
    return Section(paragraphs)


def _explanation(report: Report) -> Iterator[Section]:
    """Yield the sections that go under the board, or under the verdict if there is no board."""
    if report.grid:
        yield Section([Paragraph(_caption(report), DETAIL)], may_be_cut=False)
    if report.cause:
        yield Section([Paragraph(LIKELY_CAUSE, TITLE), Paragraph(report.cause.words, WORDS)])
    if report.lead:
        quoted = Paragraph(report.code_at(report.lead.line), LINE_OF_CODE)
        yield Section([Paragraph(WHERE, TITLE), Paragraph(report.where_to_look, WORDS), quoted])
    for heading, texts in report.remarks.items():
        listed = "\n".join(f"• {text}" for text in texts)
        yield Section([Paragraph(heading, TITLE), Paragraph(listed, WORDS)])
    if report.grid:
        code = "\n".join(_lines_of_share_code(report.share_code))
        paragraphs = [Paragraph(HOW_TO_OPEN, DETAIL), Paragraph(code, SHARE_CODE)]
        yield Section(paragraphs, may_be_cut=False)


def _caption(report: Report) -> str:
    """Return the sentences that say how to read the failing board."""
    assert report.grid
    size = f"{report.grid.height}×{report.grid.width}"
    sentences = [f"The right answer for this {size} board is {report.expected}."]
    if report.expected:
        sentences.append(f"Grey cells are land. {report.legend}")
    else:
        sentences.append("It is all water.")
    if report.differing_cells:
        sentences.append(RINGS_SHOW)
    return " ".join(sentences)


def _lines_of_share_code(code: str) -> Iterator[str]:
    """Yield a share code in lines that fit the page.

    No line but the last ends with a hyphen, which a PDF reader would leave out of what is copied.
    """
    length = int((WIDTH - 2 * SHARE_CODE.padding) / SHARE_CODE.width("0"))
    while len(code) > length:
        line = code[:length].rstrip("-") or code[:length]
        yield line
        code = code.removeprefix(line)
    yield code


def _figure_of(report: Report) -> Figure | None:
    """Return the failing board with a letter on each island, or None if it has none."""
    if not report.grid:
        return None
    return replace(
        Figure.whole(report.grid, diagonals=report.rules.diagonals),
        labels={min(island): letter for island, letter in report.letters.items()},
        ringed=report.differing_cells,
    )
