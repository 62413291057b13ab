"""What the reader made of a paste or a file. It gives no answers away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from game.core.grid import inverted
from game.core.level import Level, Pack
from game.core.words import counted
from game.drawing.board import BoardView
from game.drawing.level_cards import level_thumbnail
from game.files.reading import Reading
from game.puzzles.table import caption_of
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Control
from game.widgets.dialogs import answer_row, sheet
from game.widgets.frame import Frame
from game.widgets.scroller import BAR, Scroller
from game.widgets.theme import BODY, GAP, ROW, SMALL

MOST_THUMBNAILS = 12
MOST_REMARKS = 100
REMARKS_SHARE = 0.36  # of the height, at most
SWAPPED = "then you swapped land and water"
SIGN = 24  # the room for the icon before a remark


def size_of(level: Level) -> str:
    return f"{counted(level.grid.height, 'row')} × {counted(level.grid.width, 'column')}"


class ImportPreview:
    """Where a source had only grids, the player may choose one of them, or swap land and water."""

    def __init__(self, original: Reading, changed: Callable[[], None] = lambda: None) -> None:
        self.reading = self._original = original
        self._changed = changed
        self._chosen: int | None = None
        self._is_swapped = False

    def choose(self, number: int | None) -> None:
        self._chosen, original = number, self._original
        levels = original.levels if number is None else (original.levels[number],)
        if self._is_swapped:
            levels = tuple(replace(level, grid=inverted(level.grid)) for level in levels)
        self.reading = replace(
            original,
            content=Pack(levels) if levels[1:] else levels[0],
            notes=original.notes + (SWAPPED,) * self._is_swapped,
            json_file=None if self._is_swapped else original.json_file,
        )
        self._changed()

    def _swap(self) -> None:
        self._is_swapped = not self._is_swapped
        self.choose(self._chosen)

    def _step(self, by: int) -> None:
        places = [None, *range(len(self._original.levels))]
        self.choose(places[(places.index(self._chosen) + by) % len(places)])

    def draw(self, frame: Frame, box: Box, *, in_dialog: bool = True) -> None:
        box = box.inset()
        if self._original.is_bare:
            self._draw_choices(frame, box.take_top(ROW, 8))
        choose = self.choose if self._original.is_bare else None
        draw_reading(frame, box, self.reading, in_dialog=in_dialog, choose=choose)

    def _draw_choices(self, frame: Frame, row: Box) -> None:
        swap = Command("Swap land and water", self._swap, ("s",))
        button(frame, row.take_right(220), swap, "chosen" if self._is_swapped else "plain")
        if (count := len(self._original.levels)) > 1:
            before = Command(
                "Previous grid", partial(self._step, -1), ("[",), icon="left", repeats=True
            )
            after = Command("Next grid", partial(self._step, 1), ("]",), icon="right", repeats=True)
            which = (
                f"All {count:,} grids"
                if self._chosen is None
                else f"Grid {self._chosen + 1:,} of {count:,}"
            )
            button(frame, row.take_left(ROW), before)
            frame.text(which, row.take_left(150), align="centre")
            button(frame, row.take_left(ROW, 8), after)
            if self._chosen is not None:
                button(
                    frame,
                    row.take_left(130),
                    Command("Take all", partial(self.choose, None), ("a",)),
                )


@dataclass(frozen=True)
class ImportDialog:
    """`answers` gives what can be done with a reading, the usual first, and a line on that."""

    title: str
    preview: ImportPreview
    answers: Callable[[Reading], tuple[Sequence[Command], str]]

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        box = sheet(frame, self.title, 720, 490)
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
    """The board or a pack's first thumbnails, its size, and all that the reader had to say."""
    box, content = box.inset(), reading.content
    board, scroller = _views_of(reading)
    _draw_remarks(frame, box, reading, scroller)
    facts = box.take_bottom(24, 6).inset(4, 0)
    if isinstance(content, Pack):
        how = "  ·  Click one to take it alone" if choose else ""
        frame.text(counted(len(content.levels), "level") + how, facts)
        _draw_thumbnails(frame, box, content, choose)
        return
    frame.text("  ·  ".join(filter(None, (size_of(content), caption_of(content)))), facts)
    behind = frame.theme.panel if in_dialog else None
    with board.drawn(frame, box, content.grid, content.rules, edged=True, behind=behind):
        pass


@lru_cache(maxsize=1)
def _views_of(reading: Reading) -> tuple[BoardView, Scroller]:
    """The zoom and the scroll last until something else is previewed."""
    return BoardView("imported board", is_raw=reading.levels[0].raw), Scroller("remarks")


def _draw_thumbnails(
    frame: Frame, box: Box, pack: Pack, choose: Callable[[int], None] | None
) -> None:
    count = min(len(pack.levels), MOST_THUMBNAILS)
    columns = count if count < 3 else 2 if count == 4 else 3 if count < 10 else 4
    box = box.middle(box.w, box.w / columns * -(-count // columns))  # no taller than square
    rows = box.rows(-(-count // columns), 8)
    places = [place for row in rows for place in row.columns(columns, 8)]
    for number, (place, level) in enumerate(zip(places, pack.levels, strict=False)):
        if number + 1 == MOST_THUMBNAILS < len(pack.levels):
            place.take_bottom(22)
            frame.panel(place, frame.theme.raised, 8)
            frame.text(f"{len(pack.levels) - number:,} more", place, BODY, align="centre")
        else:
            frame.text(
                level.title or (f"Grid {number + 1}" if choose else level.name),
                place.take_bottom(22).inset(3, 0),
                SMALL,
                frame.theme.muted,
            )
            level_thumbnail(frame, place, level)
            if choose:
                name = frame.add(Control(f"grid {number + 1}", place, partial(choose, number))).name
                if frame.is_hot(name):
                    frame.outline(place, frame.theme.accent, 8)


def _draw_remarks(frame: Frame, box: Box, reading: Reading, scroller: Scroller) -> None:
    """Takes its room from the bottom of the box."""
    theme = frame.theme
    remarks = [(f"Left out: {error}", "cross", theme.bad) for error in reading.skipped]
    remarks += [(note, "flag", theme.gold) for note in reading.notes]
    if not remarks:
        return
    if (hidden := len(remarks) - MOST_REMARKS) > 1:
        rest = f"And {hidden:,} more. The command “islands check” lists them all."
        remarks[MOST_REMARKS:] = [(rest, "more", theme.muted)]
    width = box.w - 2 * GAP - BAR - 2 - SIGN
    heights = [frame.height_of(text, width, SMALL) + 4 for text, _, _ in remarks]
    place = box.take_bottom(min(sum(heights) + 16, box.h * REMARKS_SHARE), 6)
    frame.panel(place, theme.raised, 9)
    frame.offer(*(each for each in scroller.commands() if each.shortcuts[0].startswith("page")))
    with scroller.area(frame, place.inset(GAP, 8), sum(heights)) as content:
        for (text, icon, colour), height in zip(remarks, heights, strict=True):
            row = content.take_top(height).moved(0, 2)
            frame.icon(icon, (row.take_left(SIGN).x + 8, row.y + 9), 16, colour)
            frame.paragraph(text, row.take_left(width), SMALL)
