"""The panel of finished islands and their keys, or of two that a mistaken key gets wrong."""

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

ROW_GAP = 5
LARGEST_CELL = 26  # design units, in an island's picture
SMALLEST_KEY = Style("mono", 15)
POSE_NOTE = "Each key is of the standard pose, after the arrow."


def draw_keys(frame: Frame, box: Box, presenter: Presenter, lettering: Lettering) -> None:
    """Draw the panel of shape keys, with a row for each of the latest islands.

    A mistaken key shows its code until an island is finished. Once it has got two islands wrong,
    those two are shown in place of the latest, and again when the key is mended.
    """
    theme = frame.theme
    analysis = presenter.shown
    moment = presenter.moment
    flaw = analysis.mistake.flaw
    confused = presenter.confused_at(moment)
    if confused:
        colour = theme.bad if flaw else theme.good
        inside = lettering.panel(frame, box, _confusion_title(analysis, *confused), colour)
        frame.outline(box, colour)
        if flaw:
            cause = f"The mistake: {analysis.mistake.title.lower()}"
            style = fitted(frame, cause, inside.w - 4, lettering.label)
            frame.text(cause, inside.take_top(style.size * 1.2, 5).inset(2, 0), style)
    else:
        # Until the end, a mistake's name would tell the class what is wrong with the key.
        name = f": {analysis.mistake.title.lower()}" if moment.is_last else ""
        inside = lettering.panel(frame, box, f"Another key{name}" if flaw else "Shape keys")
    if flaw and not moment.landed:
        _draw_key_code(frame, inside, analysis, lettering)
        return
    if not moment.landed:
        note = "A finished island's key will appear here."
        frame.paragraph(note, inside, lettering.label, theme.muted, "centre", middle=True)
        return
    if len(analysis.rules.poses()) > 1:
        style = fitted(frame, POSE_NOTE, inside.w, lettering.label)
        frame.text(POSE_NOTE, inside.take_bottom(style.size * 1.3, 2), style, theme.muted)
    # Rows are sized by what is on show, so that they do not tell how many are to come.
    most_rows = max(1, int((inside.h + ROW_GAP) / (lettering.row + ROW_GAP)))
    islands = confused or _islands_to_list(presenter)[-most_rows:]
    notes = [presenter.analysis.key_note(island, mended=presenter.is_mended) for island in islands]
    tallest = (3.4 if any(notes) else 2.4) * lettering.row
    height = min(tallest, (inside.h + ROW_GAP) / len(islands) - ROW_GAP)
    for island, note in zip(islands, notes, strict=True):
        row = inside.take_top(height, ROW_GAP)
        frame.panel(row, theme.well, 8)
        if island >= moment.landed:
            frame.outline(row, theme.gold, 8)
        row = row.inset(6, 3)
        _draw_island(frame, row, analysis, island, is_filed=island < moment.landed)
        _draw_key(frame, row, analysis.key_text(island), note, lettering)


def _islands_to_list(presenter: Presenter) -> list[int]:
    """Return the numbers of the islands to list, which are usually all that are finished.

    While the class is asked whether an island is new, it comes last, after one island of each shape
    to compare it with.
    """
    analysis = presenter.shown
    landed = presenter.moment.landed
    prompt = presenter.prompt
    if presenter.verdict and presenter.moment.flying:
        prompt = presenter.verdict.prompt
    if prompt and not prompt.wants_cell and not analysis.mistake.flaw:
        one_of_each_shape = [family[0] for family in analysis.filed.families if family[0] < landed]
        return [*one_of_each_shape, landed]
    return list(range(landed))


def _confusion_title(analysis: Analysis, first: int, second: int) -> str:
    """Return a title that says how the key on show treats two islands that were confused."""
    are_twins = analysis.truth.family_of[first] == analysis.truth.family_of[second]
    if analysis.mistake.flaw:
        return "Twins, but different keys" if are_twins else "Different shapes, but one key"
    return "With offsets, twins share a key" if are_twins else "With offsets, the keys differ"


def _draw_key_code(frame: Frame, box: Box, analysis: Analysis, lettering: Lettering) -> None:
    """Draw the code of the mistaken key, unless it would be too small to read."""
    language = analysis.language
    lines = key_lines(language, analysis.stage.mistake)
    style = fitted(frame, max(lines, key=len), box.w - 12, lettering.style(23, "mono"))
    style = style._replace(size=min(style.size, box.h / len(lines) / 1.2))
    if style.size >= 12:
        line_height = min(style.size * 1.6, box.h / len(lines))
        for spans in spans_of_snippet(tuple(lines), language):
            draw_code_line(frame, box.take_top(line_height).inset(4, 0), spans, style)


def _draw_island(
    frame: Frame, row: Box, analysis: Analysis, island: int, *, is_filed: bool
) -> None:
    """Draw an island, its standard pose if the rules allow several, and its family's letter.

    An island that is not yet filed gets a question mark. The room that is used is removed from
    `row`.
    """
    theme = frame.theme
    rules = analysis.rules
    family = analysis.filed.family_of[island]
    colour = label_colour(family) if is_filed else theme.turf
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
    """Draw the text of a key, with a note under it if there is one and it has room."""
    if note and box.h >= 3.6 * SMALLEST_KEY.size:
        place = box.take_bottom(box.h * (0.6 if "\n" in note else 0.5))
        frame.paragraph(note, place, lettering.style(22, "mono"), frame.theme.accent, middle=True)
    key = _abridged(frame, key, box)
    frame.paragraph(key, box, lettering.style(32 if len(key) < 12 else 22, "mono"), middle=True)


def _abridged(frame: Frame, key: str, box: Box) -> str:
    """Return a key's text without as many of its last parts as it must lose to fit in a box.

    That is better than making a long key too small to read.
    """
    parts = key.split(" ")
    while len(parts) > 1 and frame.height_of(key, box.w, SMALLEST_KEY) > box.h:
        parts.pop()
        key = f"{' '.join(parts)} …}}"
    return key
