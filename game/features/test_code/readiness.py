"""The panel that is shown before a run: what will be tested, and on which problem."""

from game.features.test_code.base import draw_safety_note
from game.features.test_code.code_panel import CodePanel
from game.features.test_code.problem_choice import (
    EASIEST_FIRST,
    Choose,
    draw_problem_choice,
    draw_variant_switches,
    height_of_switches,
)
from game.judge.source.entry import Entry
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import BODY, HEADING, ROW, SMALL, TITLE


def draw_readiness(frame: Frame, box: Box, panel: CodePanel, choose: Choose) -> None:
    """Draw which of the panel's functions will be called, or why none can be, above the problem.

    Changing the problem or a rule calls `choose`.
    """
    theme, entry, variant = frame.theme, panel.entry, panel.variant
    draw_safety_note(frame, box)
    # Each problem gets the same room, so that choosing one does not move the buttons.
    switches = box.take_bottom(max(map(height_of_switches, EASIEST_FIRST)), 6)
    draw_variant_switches(frame, switches, variant, choose)
    draw_problem_choice(frame, box.take_bottom(ROW - 2, 6), variant, choose)
    frame.text("The problem", box.take_bottom(24, 6), HEADING)
    if isinstance(entry, Entry):
        frame.text("Ready to test", box.take_top(32, 6), TITLE)
        words = (
            f"Run calls {entry} on hundreds of boards, from the smallest up. "
            f"It should return {variant.problem.asks_for}."
        )
    else:
        frame.text("Not ready yet", box.take_top(32, 6), TITLE, theme.accent)
        words = str(entry)
    words = panel.code.source.with_cells_named(words)
    frame.paragraph(words, box.take_top(min(84, frame.height_of(words, box.w)), 10), BODY)
    if other := panel.named_for:
        doubt = (
            f"Its name suggests another problem, {other.problem.title}. "
            f"To test that, choose {other.problem.short_title} below."
        )
        frame.paragraph(doubt, box, BODY, theme.accent)
    else:
        frame.paragraph(panel.how_to_edit, box, SMALL, theme.muted)
