"""Finished islands beside their keys, and the two that a mistaken key gets wrong."""

from game.core.shapes import letter
from game.drawing.sprites import draw_island
from game.drawing.stage.lettering import Lettering, fitted
from game.drawing.stage.state.analysis import Analysis
from game.drawing.stage.state.listings import key_lines
from game.drawing.stage.state.presenter import Presenter
from game.widgets.box import Box
from game.widgets.buttons import chip
from game.widgets.code_page import draw_code_line
from game.widgets.frame import Frame
from game.widgets.syntax import spans_of_snippet
from game.widgets.theme import Style, label_colour

SPACE = 5
LARGEST_CELL = 26
SMALLEST_KEY = Style("mono", 15)
POSED = "Each key is of the standard pose, after the arrow."


def draw_keys(frame: Frame, box: Box, presenter: Presenter, lettering: Lettering) -> None:
    """Two islands that a key confuses are shown in place of the latest, and then mended."""
    analysis, moment = presenter.shown, presenter.moment
    theme, flaw, confused = frame.theme, analysis.mistake.flaw, presenter.confused_at(moment)
    if confused:
        colour = theme.bad if flaw else theme.good
        inside = lettering.panel(frame, box, _finding(analysis, *confused), colour)
        frame.outline(box, colour)
    else:
        title = f"Shape keys: {analysis.mistake.title.lower()}" if flaw else "Shape keys"
        inside = lettering.panel(frame, box, title)
    if flaw and not moment.landed:
        _draw_source(frame, inside, analysis, lettering)
        return
    if not moment.landed:
        note = "A finished island's key will appear here."
        frame.paragraph(note, inside, lettering.label, theme.muted, "centre", middle=True)
        return
    if len(analysis.rules.poses()) > 1:
        style = fitted(frame, POSED, inside.w, lettering.label)
        frame.text(POSED, inside.take_bottom(style.size * 1.3, 2), style, theme.muted)
    # Rows are sized by what is on show, so that they do not tell how many are to come.
    most = max(1, int((inside.h + SPACE) / (lettering.row + SPACE)))
    islands = confused or _latest(presenter)[-most:]
    notes = [presenter.analysis.key_note(each, mended=presenter.is_mended) for each in islands]
    tallest = (3.4 if any(notes) else 2.4) * lettering.row
    height = min(tallest, (inside.h + SPACE) / len(islands) - SPACE)
    for island, note in zip(islands, notes, strict=True):
        row = inside.take_top(height, SPACE)
        frame.panel(row, theme.well, 8)
        if island >= moment.landed:
            frame.outline(row, theme.gold, 8)
        row = row.inset(6, 3)
        _draw_island(frame, row, analysis, island, is_filed=island < moment.landed)
        _draw_key(frame, row, analysis.key_text(island), note, lettering)


def _latest(presenter: Presenter) -> list[int]:
    """An island that is asked about comes after one of each shape, to be compared with them."""
    analysis, landed = presenter.shown, presenter.moment.landed
    prompt = presenter.prompt
    if presenter.verdict and presenter.moment.flying:
        prompt = presenter.verdict.prompt
    if prompt and not prompt.wants_cell and not analysis.mistake.flaw:
        return [*(each[0] for each in analysis.filed.families if each[0] < landed), landed]
    return list(range(landed))


def _finding(analysis: Analysis, first: int, second: int) -> str:
    are_twins = analysis.truth.family_of[first] == analysis.truth.family_of[second]
    if analysis.mistake.flaw:
        return "Twins, but different keys" if are_twins else "Different shapes, but one key"
    return "With offsets, twins share a key" if are_twins else "With offsets, the keys differ"


def _draw_source(frame: Frame, box: Box, analysis: Analysis, lettering: Lettering) -> None:
    language = analysis.language
    lines = key_lines(language, analysis.stage.mistake)
    style = fitted(frame, max(lines, key=len), box.w - 12, lettering.style(23, "mono"))
    style = style._replace(size=min(style.size, box.h / len(lines) / 1.2))
    if style.size >= 12:
        for spans in spans_of_snippet(tuple(lines), language):
            draw_code_line(frame, box.take_top(style.size * 1.2).inset(4, 0), spans, style)


def _draw_island(
    frame: Frame, row: Box, analysis: Analysis, island: int, *, is_filed: bool
) -> None:
    """Its picture, its standard pose and its letter. Takes their room from the row."""
    theme, family = frame.theme, analysis.filed.family_of[island]
    colour, rules = label_colour(family) if is_filed else theme.turf, analysis.rules
    has_poses = len(rules.poses()) > 1
    side = min(48 if has_poses else 64, row.h)
    draw_island(
        frame, row.take_left(side, 4), analysis.filed.islands[island], LARGEST_CELL, colour, rules
    )
    if has_poses:
        frame.text("→", row.take_left(20, 4), SMALLEST_KEY, theme.muted, "centre")
        draw_island(
            frame, row.take_left(side, 4), analysis.posed(island), LARGEST_CELL, colour, rules
        )
    place = row.take_left(30, 10)
    if is_filed:
        chip(frame, place.centre, min(14, row.h / 2 + 3), letter(family), family)
    else:
        frame.text("?", place, Style("bold", 22), theme.gold, "centre")


def _draw_key(frame: Frame, box: Box, key: str, note: str, lettering: Lettering) -> None:
    if note and box.h >= 3.6 * SMALLEST_KEY.size:
        place = box.take_bottom(box.h * (0.6 if "\n" in note else 0.5))
        frame.paragraph(note, place, lettering.style(22, "mono"), frame.theme.accent, middle=True)
    key = _abridged(frame, key, box)
    frame.paragraph(key, box, lettering.style(32 if len(key) < 12 else 22, "mono"), middle=True)


def _abridged(frame: Frame, key: str, box: Box) -> str:
    """A long key loses its last parts, rather than become too small to read."""
    parts = key.split(" ")
    while len(parts) > 1 and frame.height_of(key, box.w, SMALLEST_KEY) > box.h:
        parts.pop()
        key = f"{' '.join(parts)} …}}"
    return key
