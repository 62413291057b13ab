"""A PDF of several pages, with a heading, a footer, and blocks that are spread to fill each page.

Lengths are in points, and heights are measured up from the bottom of the page.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from operator import attrgetter
from typing import NamedTuple, Protocol

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from game.core.jobs import Steps, run_in_thread
from game.export.order import Paper
from game.export.pdf.card import Card
from game.export.pdf.text import (
    BODY,
    HEADING,
    MISSING_NOTE,
    NOTE,
    TASK,
    Paragraph,
    loses_characters,
)

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 42
FOOTER_HEIGHT = 52
BLOCK_GAP = 26
MOST_EXTRA_GAP = 70  # under a block, where a page has room that its pictures cannot use

# A scale is the size of a board or a picture, as a multiple of its usual size.
LARGEST_SCALE = 1.4
LEAST_SHARED_SCALE = 0.85  # how far the blocks on a page may shrink to make room for one more
LEAST_FIRST_SCALE = 0.6  # how far the first block may shrink to fit under the heading
SCALES = [twentieths / 20 for twentieths in range(round(LARGEST_SCALE * 20), 0, -1)]
HALFWAY_PAUSES = 60  # after this many pauses, a page is reported as half drawn


class Block(Protocol):
    """Something that takes a page's whole width, and is never split between pages."""

    def height(self, scale: float) -> float:
        """Return the block's height, when its boards or its picture are at this scale."""

    def draw(self, document: "Document", top: float, scale: float) -> Steps[None]:
        """Draw the block on the document's present page, from `top` down, at this scale."""


# The ways to print one item: a block that holds it alone, then any that holds the next item too.
Choices = Sequence[Block]


class _Plan(NamedTuple):
    """A way to print all the items from one of them on."""

    pages: int
    misfit: float  # how far those pages are from being exactly full
    first_page: Sequence[Block]
    next_start: int  # the position of the item that starts the second page


class Document:
    """A PDF in the making. It is given its heading, and then all of its items at once."""

    def __init__(self, paper: Paper, title: str, kind: str) -> None:
        """Start a PDF on this paper. `kind` says what it is, such as "Answer key"."""
        page = PAPERS[paper]
        self._file = BytesIO()
        self._title = title.strip() or "Distinct Islands"
        self._kind = kind
        self.canvas = new_canvas(self._file, page, f"{self._title}: {kind.lower()}")
        self.width = page[0] - 2 * MARGIN  # between the margins
        self._top = page[1] - MARGIN
        self.height = self._top - FOOTER_HEIGHT  # of the room on a page with no heading
        self._y = self._top  # where the free part of the page begins
        self._page_texts = [self._title]  # checked for characters that no font has

    def heading(self, text: Sequence[Paragraph], blanks: Sequence[str] = ()) -> None:
        """Draw the top of the first page: the title, some text, and a line for each of `blanks`.

        A blank is the label of something to fill in, such as "Name".
        """
        canvas = self.canvas
        replace(TASK, grey=NOTE.grey).write(canvas, MARGIN, self._y - 9, self._kind.upper())
        canvas.setLineWidth(0.5)
        right = MARGIN + self.width
        for label in reversed(blanks):
            canvas.line(right - 130, self._y - 11, right, self._y - 11)
            BODY.write(canvas, right - 135, self._y - 9, label, anchor=1)
            right -= 150 + BODY.width(label)
        self._y -= 18
        for paragraph in (Paragraph(self._title, HEADING), *text):
            if paragraph.text.strip():
                self._y = paragraph.draw(canvas, MARGIN, self._y, self.width) - 3
                self._page_texts.append(paragraph.text)

    def finish(self, items: Sequence[Choices]) -> Steps[bytes]:
        """Draw the items in order under the heading, and return the bytes of the PDF."""
        if items[0][0].height(LEAST_FIRST_SCALE) > self._room:
            self._end_page()
        pages = yield from _shared_among_pages(items, self._room, self.height)
        for done, page in enumerate(pages):
            for pauses, _ in enumerate(self._fill_page(page)):
                # A page's work is not known beforehand, so its share nears 1 but never reaches it.
                yield (done + pauses / (pauses + HALFWAY_PAUSES)) / len(pages)
        yield from run_in_thread(self.canvas.save, 1)
        return self._file.getvalue()

    def draw_head(self, card: Card, left: float, top: float, width: float) -> None:
        """Draw a card's number, title and text and, unless it follows another, bookmark it."""
        card.draw_head(self.canvas, left, top, width)
        self.note_texts(card.title, *(paragraph.text for paragraph in card.text))
        if not card.follows:
            # A PDF reader shows its outline in its own fonts, so it keeps characters that we lack.
            self.canvas.bookmarkHorizontalAbsolute(str(card.number), top + BLOCK_GAP)
            entry = _field_text(f"{card.number}. {card.title}")
            self.canvas.addOutlineEntry(entry, str(card.number))

    def note_texts(self, *texts: str) -> None:
        """Record texts that are on this page, so that its footer can explain a missing letter."""
        self._page_texts += texts

    @property
    def _room(self) -> float:
        """The height that is free for blocks on the present page."""
        gap = BLOCK_GAP if self._y < self._top else 0
        return self._y - gap - FOOTER_HEIGHT

    def _fill_page(self, blocks: Sequence[Block]) -> Steps[None]:
        """Draw blocks at the largest scale at which they fit the present page, and then end it."""
        fitting = (scale for scale in SCALES if _height_of(blocks, scale) <= self._room)
        scale = next(fitting, SCALES[-1])
        extra_gap = min((self._room - _height_of(blocks, scale)) / len(blocks), MOST_EXTRA_GAP)
        for block in blocks:
            if self._y < self._top:
                draw_divider(self.canvas, self._y - BLOCK_GAP / 2, self.width)
                self._y -= BLOCK_GAP
            yield from block.draw(self, self._y, scale)
            self._y -= block.height(scale) + extra_gap
        self._end_page()

    def _end_page(self) -> None:
        """Draw the footer of this page, and start a new one."""
        canvas = self.canvas
        baseline = FOOTER_HEIGHT - 22
        title = Paragraph(self._title, replace(NOTE, most_lines=1))
        title.draw(canvas, MARGIN, baseline + NOTE.size, self.width * 0.35)
        notes = [self._kind, f"Page {canvas.getPageNumber()}"]
        if any(map(loses_characters, self._page_texts)):
            notes.insert(0, MISSING_NOTE)
        NOTE.write(canvas, MARGIN + self.width, baseline, "  ·  ".join(notes), anchor=1)
        canvas.showPage()
        self._y = self._top
        self._page_texts = [self._title]


def new_canvas(file: BytesIO, page: tuple[float, float], title: str) -> Canvas:
    """Return an empty PDF with this size of page and this title, which is saved into `file`."""
    rl_config.useA85 = 0  # that encoding makes a file larger, and is slow in pure Python
    canvas = Canvas(file, page, invariant=True, lang="en-GB")
    canvas.setTitle(_field_text(title))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Distinct Islands")
    return canvas


def draw_divider(canvas: Canvas, y: float, width: float) -> None:
    """Draw a faint line of this width across the page, from its left margin."""
    canvas.setStrokeGray(0.7)
    canvas.setLineWidth(0.4)
    canvas.line(MARGIN, y, MARGIN + width, y)


def _height_of(blocks: Sequence[Block], scale: float) -> float:
    """Return the height of some blocks at a scale, with the gaps between them."""
    return sum(block.height(scale) + BLOCK_GAP for block in blocks) - BLOCK_GAP


def _shared_among_pages(
    items: Sequence[Choices], first_room: float, room: float
) -> Steps[list[Sequence[Block]]]:
    """Return the blocks for each page, on the fewest pages and with those as full as they can be.

    The first page has `first_room` points for blocks, and each of the others has `room`.
    """
    # By an item's position, the best plan for printing everything from there on.
    best = {len(items): _Plan(0, 0, (), len(items))}
    for start in reversed(range(len(items))):
        page_room = room if start else first_room
        plans = []
        # The first item can always have a page to itself, even if it must shrink a lot.
        alone = (items[start][0],), start + 1
        for blocks, end in (alone, *_pages_from(items, start, page_room)):
            # Squaring makes one half-empty page count for more than two with a little to spare.
            misfit = (page_room - _height_of(blocks, 1)) ** 2
            plans.append(_Plan(best[end].pages + 1, best[end].misfit + misfit, blocks, end))
        best[start] = min(plans, key=attrgetter("pages", "misfit"))
        yield 0
    pages: list[Sequence[Block]] = []
    plan = best[0]
    while plan.pages:
        pages.append(plan.first_page)
        plan = best[plan.next_start]
    return pages


def _pages_from(
    items: Sequence[Choices], start: int, room: float
) -> Iterator[tuple[Sequence[Block], int]]:
    """Yield each list of blocks that begins with an item and fits `room`, and where it ends."""
    for count, block in enumerate(items[start] if start < len(items) else (), 1):
        room_left = room - block.height(LEAST_SHARED_SCALE)
        if room_left >= 0:
            yield (block,), start + count
            for others, end in _pages_from(items, start + count, room_left - BLOCK_GAP):
                yield (block, *others), end


def _field_text(text: str) -> str:
    """Return text for a PDF's title or outline, with a space for each unprintable character.

    Those fields cannot hold a control character, or half of a surrogate pair.
    """
    return "".join(character if character.isprintable() else " " for character in text)
