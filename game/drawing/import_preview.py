"""A preview of the levels that were read from a paste or a file. It gives no answers away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from math import ceil

from game.core.grid import inverted
from game.core.level import Level, Pack
from game.core.words import counted
from game.drawing.board import BoardView
from game.drawing.level_cards import draw_level_thumbnail
from game.drawing.task_marks import draw_unsolved
from game.files.reading import Reading
from game.puzzles.table import caption_of
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Control
from game.widgets.dialogs import answer_row, draw_dialog_panel
from game.widgets.frame import Frame
from game.widgets.scroller import SCROLL_BAR_WIDTH, Scroller
from game.widgets.theme import BODY, GAP, ROW, SMALL

MOST_THUMBNAILS = 12
MOST_REMARKS = 100
REMARKS_SHARE = 0.36  # the most of the preview's height that the remarks may take
REMARK_ICON_WIDTH = 24  # design units
SWAPPED_NOTE = "then you swapped land and water"


def size_in_words(level: Level) -> str:
    """Return the size of a level's board in words, such as "4 rows × 5 columns"."""
    return f"{counted(level.grid.height, 'row')} × {counted(level.grid.width, 'column')}"


class ImportPreview:
    """A preview of what was read. `reading` is what the player would get by accepting it.

    Where the source held only grids, the player may choose one of them, or swap land and water.
    `changed` is called after each such choice.
    """

    def __init__(self, original: Reading, changed: Callable[[], None] = lambda: None) -> None:
        """Start by showing all of `original`, just as it was read.

        `changed` is called whenever the player picks a grid, or swaps land and water.
        """
        self.reading = self._original = original
        self._changed = changed
        self._chosen: int | None = None  # the number of the one grid to take, or None for all
        self._is_swapped = False

    def choose(self, number: int | None) -> None:
        """Narrow `reading` to the grid with this number, counted from 0. None takes every grid."""
        self._chosen = number
        original = self._original
        levels = original.levels if number is None else (original.levels[number],)
        reading = original
        if self._is_swapped:
            levels = tuple(replace(level, grid=inverted(level.grid)) for level in levels)
            reading = replace(original, notes=(*original.notes, SWAPPED_NOTE), json_file=None)
        self.reading = replace(reading, content=Pack(levels) if len(levels) > 1 else levels[0])
        self._changed()

    def _swap_land_and_water(self) -> None:
        """Turn the swap of land and water on or off, and update `reading` to match."""
        self._is_swapped = not self._is_swapped
        self.choose(self._chosen)

    def _step_choice(self, by: int) -> None:
        """Choose the next grid if `by` is 1, or the one before if -1. Past either end is "all"."""
        choices = [None, *range(len(self._original.levels))]
        position = choices.index(self._chosen) + by
        self.choose(choices[position % len(choices)])

    def draw(self, frame: Frame, box: Box, *, in_dialog: bool = True) -> None:
        """Draw the preview in a box, under the buttons for any choices that the player has.

        `in_dialog` says that it lies on a dialog's panel, and not on the page.
        """
        box = box.inset()
        if self._original.is_bare:
            self._draw_choices(frame, box.take_top(ROW, 8))
        choose = self.choose if self._original.is_bare else None
        draw_reading(frame, box, self.reading, in_dialog=in_dialog, choose=choose)

    def _draw_choices(self, frame: Frame, row: Box) -> None:
        """Draw the button that swaps land and water and, for several grids, those that pick one."""
        swap = Command("Swap land and water", self._swap_land_and_water, ("s",))
        button(frame, row.take_right(220), swap, "chosen" if self._is_swapped else "plain")
        count = len(self._original.levels)
        if count <= 1:
            return
        step_back, step_on = partial(self._step_choice, -1), partial(self._step_choice, 1)
        previous_grid = Command("Previous grid", step_back, ("[",), icon="left", repeats=True)
        next_grid = Command("Next grid", step_on, ("]",), icon="right", repeats=True)
        if self._chosen is None:
            which = f"All {count:,} grids"
        else:
            which = f"Grid {self._chosen + 1:,} of {count:,}"
        button(frame, row.take_left(ROW), previous_grid)
        frame.text(which, row.take_left(150), align="centre")
        button(frame, row.take_left(ROW, 8), next_grid)
        if self._chosen is not None:
            take_all = Command("Take all", partial(self.choose, None), ("a",))
            button(frame, row.take_left(130), take_all)


@dataclass(frozen=True)
class ImportDialog:
    """A dialog that previews what was read, and asks what to do with it."""

    title: str
    preview: ImportPreview
    # Returns the commands on offer for a reading, the usual one first, and a line on its effect.
    answers: Callable[[Reading], tuple[Sequence[Command], str]]

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw the dialog: the preview, and under it a button for each answer.

        Every button, Cancel included, calls `close`.
        """
        box = draw_dialog_panel(frame, self.title, 720, 490)
        foot = box.take_bottom(ROW + 2, 10)
        answers, effect = self.answers(self.preview.reading)
        if effect:
            frame.text(effect, box.take_bottom(20, 6).inset(4, 0), SMALL, frame.theme.muted)
        self.preview.draw(frame, box)
        answer_row(frame, foot, answers, close)


def draw_reading(
    frame: Frame,
    box: Box,
    reading: Reading,
    *,
    in_dialog: bool,
    choose: Callable[[int], None] | None = None,
) -> None:
    """Draw a level's board or a pack's first thumbnails, its size, and the reader's remarks.

    If `choose` is given, a click on a thumbnail calls it with that level's number. `in_dialog` says
    that the board lies on a dialog's panel, and not on the page.
    """
    box = box.inset()
    content = reading.content
    board, scroller = _views_of(reading)
    _draw_remarks(frame, box, reading, scroller)
    facts = box.take_bottom(24, 6).inset(4, 0)
    if isinstance(content, Pack):
        how = "  ·  Click one to take it alone" if choose else ""
        frame.text(counted(len(content.levels), "level") + how, facts)
        _draw_thumbnails(frame, box, content, choose)
        return
    details = (size_in_words(content), caption_of(content))
    frame.text("  ·  ".join(detail for detail in details if detail), facts)
    behind = frame.theme.panel if in_dialog else None
    draw_unsolved(frame, board, box, content, edged=True, behind=behind)


@lru_cache(maxsize=1)
def _views_of(reading: Reading) -> tuple[BoardView, Scroller]:
    """Return the view of a reading's board, and the scroller for its remarks.

    They are cached, so that the zoom and the scrolling last until something else is previewed.
    """
    return BoardView("imported board", is_raw=reading.levels[0].raw), Scroller("remarks")


def _draw_thumbnails(
    frame: Frame, box: Box, pack: Pack, choose: Callable[[int], None] | None
) -> None:
    """Draw thumbnails of a pack's levels. If there are too many, the last place counts the rest.

    If `choose` is given, a click on a thumbnail calls it with that level's number.
    """
    count = min(len(pack.levels), MOST_THUMBNAILS)
    columns = _thumbnail_columns(count)
    rows = ceil(count / columns)
    box = box.middle(box.w, box.w / columns * rows)  # so that none is taller than it is wide
    places = [place for row in box.rows(rows, 8) for place in row.columns(columns, 8)]
    for number, (place, level) in enumerate(zip(places, pack.levels, strict=False)):
        caption = place.take_bottom(22).inset(3, 0)
        if number == MOST_THUMBNAILS - 1 and len(pack.levels) > MOST_THUMBNAILS:
            frame.panel(place, frame.theme.raised, 8)
            frame.text(f"{len(pack.levels) - number:,} more", place, BODY, align="centre")
            continue
        untitled = f"Grid {number + 1}" if choose else level.name
        frame.text(level.title or untitled, caption, SMALL, frame.theme.muted)
        draw_level_thumbnail(frame, place, level)
        if choose:
            control = frame.add(Control(f"grid {number + 1}", place, partial(choose, number)))
            if frame.is_hovered(control.name):
                frame.outline(place, frame.theme.accent, 8)


def _thumbnail_columns(count: int) -> int:
    """Return how many columns make a tidy grid of `count` thumbnails."""
    if count < 3:
        return count
    if count == 4:
        return 2
    return 3 if count < 10 else 4


def _draw_remarks(frame: Frame, box: Box, reading: Reading, scroller: Scroller) -> None:
    """Draw a list of what the reader left out or assumed, in room taken off the bottom of a box."""
    theme = frame.theme
    remarks = [(f"Left out: {error}", "cross", theme.bad) for error in reading.skipped]
    remarks += [(note, "flag", theme.gold) for note in reading.notes]
    if not remarks:
        return
    if (hidden := len(remarks) - MOST_REMARKS) > 1:
        rest = f"And {hidden:,} more. The command “islands check” lists them all."
        remarks[MOST_REMARKS:] = [(rest, "more", theme.muted)]
    width = box.w - 2 * GAP - SCROLL_BAR_WIDTH - 2 - REMARK_ICON_WIDTH
    heights = [frame.height_of(text, width, SMALL) + 4 for text, _, _ in remarks]
    place = box.take_bottom(min(sum(heights) + 16, box.h * REMARKS_SHARE), 6)
    frame.panel(place, theme.raised, 9)
    for command in scroller.commands():
        if command.shortcuts[0].startswith("page"):
            frame.offer(command)
    with scroller.area(frame, place.inset(GAP, 8), sum(heights)) as content:
        for (text, icon, colour), height in zip(remarks, heights, strict=True):
            row = content.take_top(height).moved(0, 2)
            icon_place = row.take_left(REMARK_ICON_WIDTH)
            frame.icon(icon, (icon_place.x + 8, icon_place.y + 9), 16, colour)
            frame.paragraph(text, row.take_left(width), SMALL)
