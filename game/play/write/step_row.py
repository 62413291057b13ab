"""The row of all nine steps, and finding the level that each of them leads to."""

from dataclasses import replace
from functools import partial

from game.files.saves.written_code import WrittenCode, own_code
from game.play.write.draft import has_passed_with
from game.puzzles.context import LevelContext
from game.puzzles.exercises import EXERCISES, Exercise
from game.puzzles.write.rules import Write
from game.screens.requests import Instead, Play
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.controls import Control
from game.widgets.frame import Frame
from game.widgets.theme import SMALL, Style, mix

CURRENT_STYLE = Style("bold", SMALL.size)
ICON_SIZE = 13
PILL_GAP = 5


class StepRow:
    """A pill for each step, which says whether it has been passed and opens it."""

    def __init__(self, services: Services, context: LevelContext, current: Exercise) -> None:
        """Find each step's level: in this pack, or else in the campaign. A test-play has none."""
        self._services = services
        self._current = current
        in_pack = [replace(context, index=index) for index in range(len(context.pack.levels))]
        # Of several levels for one step, the last in this list wins.
        places = [*services.campaign_levels(), *reversed(in_pack), context] if context.kept else []
        self._places = {
            task.step: place for place in places if isinstance(task := place.level.task, Write)
        }

    def way_to(self, exercise: Exercise) -> Instead | None:
        """Return the request that opens a step in place of this one, or None if it has no level."""
        place = self._places.get(exercise.name)
        return Instead(Play(place)) if place else None

    def draw(self, frame: Frame, row: Box, written: WrittenCode) -> None:
        """Draw the pills side by side, each with as much room round its words as the others."""
        code = own_code(written)
        changed = {step for step in code if not has_passed_with(written.of(step), code[step])}
        widths = [frame.width_of(each.short_title, SMALL) for each in EXERCISES.values()]
        padding = (row.w + PILL_GAP - sum(widths)) / len(widths) - PILL_GAP
        for width, exercise in zip(widths, EXERCISES.values(), strict=True):
            pill = row.take_left(width + padding, PILL_GAP)
            self._draw_pill(frame, pill, exercise, is_changed=exercise.name in changed)

    def _draw_pill(self, frame: Frame, box: Box, exercise: Exercise, *, is_changed: bool) -> None:
        """Draw one step's pill: with a tick if it passed, or a pencil if it has changed since."""
        theme, name = frame.theme, f"step {exercise.number}"
        place = self._places.get(exercise.name)
        is_passed = place and self._services.progress.has_solved([place.level])
        face, ink, style = theme.panel, theme.muted, SMALL
        if exercise is self._current:
            face, ink, style = theme.accent, theme.on_accent, CURRENT_STYLE
        elif is_passed and not is_changed:
            face, ink = mix(theme.panel, theme.good, 0.25), theme.text
        if place and exercise is not self._current:
            tip = f"Step {exercise.number}: {exercise.title}"
            if is_changed:
                tip += ". Its code has changed since it passed, so run it again."
            frame.add(Control(name, box, partial(self.way_to, exercise), tip=tip, radius=box.h / 2))
        frame.panel(box, mix(face, theme.text, 0.11) if frame.is_hovered(name) else face, box.h / 2)
        label = exercise.short_title if is_passed else f"{exercise.number}  {exercise.short_title}"
        inside = box.middle(frame.width_of(label, style) + (ICON_SIZE + 3 if is_passed else 0), 20)
        if is_passed:
            icon = "pencil" if is_changed else "tick"
            frame.icon(icon, inside.take_left(ICON_SIZE, 3).centre, ICON_SIZE, ink)
        frame.text(label, inside, style, ink)
