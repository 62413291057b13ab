"""What the reader made of a paste or a file. It gives no answers away."""

from functools import lru_cache

from game.core.level import Level, Pack
from game.core.words import counted
from game.kinds.table import kind_of
from game.storage.reading import Reading
from game.ui.box import Box
from game.ui.frame import Frame
from game.ui.scroller import BAR, Scroller
from game.ui.theme import BODY, GAP, SMALL
from game.views.board import BoardView
from game.views.level_cards import level_thumbnail

MOST_THUMBNAILS = 12
MOST_REMARKS = 100
REMARKS_SHARE = 0.36  # of the height, at most
SIGN = 24  # the room for the icon before a remark


def size_of(level: Level) -> str:
    return f"{counted(level.grid.height, 'row')} × {counted(level.grid.width, 'column')}"


def draw_import_preview(
    frame: Frame, box: Box, reading: Reading, *, in_dialog: bool = True
) -> None:
    """The board or a pack's first thumbnails, its size, and all that the reader had to say."""
    box, content = box.inset(), reading.content
    board, scroller = _views_of(reading)
    _draw_remarks(frame, box, reading, scroller)
    facts = box.take_bottom(24, 6).inset(4, 0)
    if isinstance(content, Pack):
        frame.text(counted(len(content.levels), "level"), facts)
        _draw_thumbnails(frame, box, content)
        return
    frame.text("  ·  ".join(filter(None, (size_of(content), kind_of(content).caption))), facts)
    behind = frame.theme.panel if in_dialog else None
    with board.drawn(frame, box, content.grid, content.rules, edged=True, behind=behind):
        pass


@lru_cache(maxsize=1)
def _views_of(reading: Reading) -> tuple[BoardView, Scroller]:
    """The zoom and the scroll last until something else is previewed."""
    return BoardView("imported board", is_raw=reading.levels[0].raw), Scroller("remarks")


def _draw_thumbnails(frame: Frame, box: Box, pack: Pack) -> None:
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
            frame.text(level.name, place.take_bottom(22).inset(3, 0), SMALL, frame.theme.muted)
            level_thumbnail(frame, place, level)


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
