"""A lesson as the teacher's notes: a picture of each stop, and what to say about it.

Lengths are in points, and heights are measured up from the bottom of the page.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from reportlab.lib.utils import ImageReader

from game.core.jobs import Steps, run_in_thread, scale_progress
from game.core.level import MAX_TEXT, Level, Pack, stage_of
from game.core.notes import parts_of
from game.drawing.screen_picture import SLIDE
from game.export.order import Paper
from game.export.pdf.card import Card
from game.export.pdf.pages import MARGIN, Choices, Document
from game.export.pdf.puzzles import puzzle_cards
from game.export.pdf.rows import rows_for
from game.export.pdf.text import BODY, NOTE, TASK, Paragraph, Style, byline
from game.export.stop_picture import picture_of_stop
from game.export.stops import opens_as_puzzle
from game.puzzles.table import printing_of

LABEL_WIDTH = 75  # the column at the left, for words such as "Listen for"
USUAL_PICTURE_HEIGHT = 175
PICTURE_GAP = 3  # under it
PASSAGE_GAP = 4  # above each passage
PANEL_PADDING = 2  # round a question, which stands on a pale panel
# The most that the words may take of a page: under a stop's picture, and where they run on.
FIRST_WORDS_HEIGHT = 360
LATER_WORDS_HEIGHT = 640
SOLVING_SHARE = 0.1  # of the progress; the rest is for the pictures

WORDS = replace(BODY, size=10, most_lines=MAX_TEXT)  # no note is ever cut short
QUESTION_WORDS = replace(WORDS, face="bold")
SHOWN_WORDS = replace(WORDS, size=9, grey=NOTE.grey)  # for what the class can read on the stage
HOW_TO_USE = "Keep these notes from the class, since they give the answers."


class Passage(NamedTuple):
    """Some words of a stop's notes, or one printed line of them, and the label at their left."""

    label: str  # "" for a line that is not its passage's first
    text: str
    style: Style

    @property
    def height(self) -> float:
        """The height of one printed line, and of the gap above it if it starts a passage."""
        return self.style.leading + (PASSAGE_GAP if self.label else 0)


@dataclass(frozen=True)
class StopNotes:
    """A stop's title, picture and words, or as many of the words as go on one page."""

    head: Card
    pictured: Level | None  # None where the words run on from another page
    lines: Sequence[Passage]
    width: float

    def height(self, scale: float) -> float:
        """Return the height of the title, the words, and any picture at this scale."""
        picture = USUAL_PICTURE_HEIGHT * scale + PICTURE_GAP if self.pictured else 0
        return self.head.head_height(self.width) + picture + sum(it.height for it in self.lines)

    def draw(self, document: Document, top: float, scale: float) -> Steps[None]:
        """Draw the title, any picture at this scale, and the words, from `top` down."""
        document.draw_head(self.head, MARGIN, top, self.width)
        top -= self.head.head_height(self.width)
        if self.pictured:
            top -= USUAL_PICTURE_HEIGHT * scale
            yield from _draw_picture(document, self.pictured, top, USUAL_PICTURE_HEIGHT * scale)
            top -= PICTURE_GAP
        for line in self.lines:
            top -= line.height
            _draw_line(document, line, top)
            yield 0


def teachers_notes(lesson: Pack, paper: Paper) -> Steps[bytes]:
    """Return the bytes of a PDF of a lesson's notes, with a picture of each stop."""
    document = Document(paper, lesson.title, "Teacher’s notes")
    document.heading([byline(lesson.author), Paragraph(lesson.intro), Paragraph(HOW_TO_USE)])
    items: list[Choices] = []
    for done, stop in enumerate(lesson.levels):
        share = SOLVING_SHARE * done / len(lesson.levels)
        items += yield from scale_progress(_items_of(done + 1, stop, document), share, share)
        yield share
    return (yield from scale_progress(document.finish(items), SOLVING_SHARE, 1))


def _items_of(number: int, stop: Level, document: Document) -> Steps[list[Choices]]:
    """Return what is printed for the stop with this number: its notes, and any puzzle's answer."""
    title = stop.title.strip() or f"Stop {number}"
    lines = [
        Passage("" if place else passage.label, text, passage.style)
        for passage in _passages_of(stop)
        for place, text in enumerate(
            Paragraph(passage.text, passage.style).lines(document.width - LABEL_WIDTH)
        )
    ]
    first, *later = _shared_among_pages(lines)
    items: list[Choices] = [[StopNotes(Card(number, title), stop, first, document.width)]]
    continued = Card(number, f"{title}, continued", follows=True)
    items += ([StopNotes(continued, None, rest, document.width)] for rest in later)
    if opens_as_puzzle(stop):
        # The closing remark is in the notes already.
        _, answer = yield from puzzle_cards(number, replace(stop, takeaway=""))
        answer = replace(answer, title=f"{title}: the answer", follows=True)
        items += yield from rows_for([answer], document)
    return items


def _passages_of(stop: Level) -> Iterator[Passage]:
    """Yield all that is said at a stop, in order. Some of the passages may be blank."""
    stage = stage_of(stop)
    yield Passage("Caption", stage.caption, SHOWN_WORDS)
    if opens_as_puzzle(stop):
        yield Passage("Puzzle", f"{stop.intro}\n{printing_of(stop).question}", SHOWN_WORDS)
    for label, text in parts_of(stage.notes):
        yield Passage(label, text, QUESTION_WORDS if label == "Ask" else WORDS)
    yield Passage("Closing remark", stop.takeaway, SHOWN_WORDS)


def _shared_among_pages(lines: Sequence[Passage]) -> list[list[Passage]]:
    """Return a stop's lines in lists: those under its picture, and those for each later page."""
    pages: list[list[Passage]] = [[]]
    room: float = FIRST_WORDS_HEIGHT
    for line in lines:
        if line.height > room:
            pages.append([])
            room = LATER_WORDS_HEIGHT
        pages[-1].append(line)
        room -= line.height
    return pages


def _draw_picture(document: Document, stop: Level, bottom: float, height: float) -> Steps[None]:
    """Draw a stop's picture in a thin frame, in line with the words."""
    canvas = document.canvas
    image = yield from picture_of_stop(stop)
    place = MARGIN + LABEL_WIDTH, bottom, height * SLIDE[0] / SLIDE[1], height
    yield from run_in_thread(partial(canvas.drawImage, ImageReader(image), *place))
    canvas.setStrokeGray(0.5)
    canvas.setLineWidth(0.5)
    canvas.rect(*place)


def _draw_line(document: Document, line: Passage, bottom: float) -> None:
    """Draw one line of words and any label. A question's line stands on a pale panel."""
    canvas, style = document.canvas, line.style
    if style == QUESTION_WORDS:
        canvas.setFillGray(0.9)
        left, width = MARGIN - PANEL_PADDING, document.width + 2 * PANEL_PADDING
        # It reaches a little above its line, so that no seam shows between two lines.
        canvas.rect(left, bottom, width, style.leading + 1, stroke=0, fill=1)
    baseline = bottom + style.leading - style.size
    replace(style, size=TASK.size).write(canvas, MARGIN, baseline, line.label)
    style.write(canvas, MARGIN + LABEL_WIDTH, baseline, line.text)
    document.note_texts(line.text)
