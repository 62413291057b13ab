"""Build a key's screens, and its form in the editor."""

from dataclasses import replace

from game.core.search import ALGORITHMS
from game.play.build.part_buttons import draw_parts
from game.play.build.puzzle import BuildScene
from game.play.build.reveal import open_key_at_work
from game.play.form import FORM_LINE, Form, Screens, colour_of
from game.puzzles.build.parts import GROUPS, LABELS, POSES, writes_something
from game.puzzles.build.task import Build
from game.widgets.box import Box
from game.widgets.buttons import choice
from game.widgets.frame import Frame
from game.widgets.theme import SMALL

ON_OFFER = {group.title: [name for name in group.labels if name != POSES.usual] for group in GROUPS}


def draw_form(frame: Frame, box: Box, form: Form[Build]) -> None:
    task, review = form.task, form.review

    def toggle(name: str) -> None:
        parts = frozenset(task.parts) ^ {name}
        if writes_something(parts):
            offered, chosen = (
                tuple(filter(parts.__contains__, it)) for it in (LABELS, task.chosen)
            )
            form.change(replace(task, parts=offered, chosen=chosen), "")
        else:
            form.tell("A key needs something to write.")

    row = box.take_top(FORM_LINE, 6)
    choice(
        frame,
        row.take_right(104),
        ALGORITHMS,
        task.algorithm,
        lambda other: form.change(replace(task, algorithm=other), ""),
        SMALL,
    )
    frame.text("Offer these parts, for", row, SMALL)
    status, tone = (review.status, review.tone) if review else ("Trying keys…", "unsure")
    frame.text(status, box.take_bottom(18, 10), SMALL, colour_of(tone, frame.theme))
    draw_parts(frame, box, form.scroller, ON_OFFER, task.parts, toggle)


SCREENS = Screens(BuildScene, open_key_at_work, draw_form)
