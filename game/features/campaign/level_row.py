"""The lower part of the map: one chapter's levels, a page at a time."""

from collections.abc import Callable
from functools import partial

from game.core.level import Level, Pack
from game.drawing.level_cards import level_thumbnail
from game.files.saves.progress import Progress
from game.puzzles.table import kind_of
from game.widgets.box import Box
from game.widgets.buttons import button, stars
from game.widgets.controls import Command, Control, Request
from game.widgets.events import KeyPress, Wheel
from game.widgets.frame import Frame
from game.widgets.seas import at_sea
from game.widgets.theme import SMALL, Style, mix

PAGE, FEWEST_PLACES, GAP = 8, 6, 8
NAME, KIND = Style("bold", 13), Style("regular", 12)


class LevelRow:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._first = 0  # of the page on show
        self._suggested: int | None = None

    def show(self, frame: Frame, pack: Pack, start: int, *, takes_focus: bool) -> None:
        """Turn to the first level that is not solved, going round from `start`."""
        numbers = sorted(range(len(pack.levels)), key=lambda number: number < start)
        unsolved = (n for n in numbers if not self._progress.stars([pack.levels[n]]))
        self._suggested = next(unsolved, None)
        self._turn_to(self._suggested or 0, len(pack.levels))
        if takes_focus:
            frame.input_state.focus, frame.again = f"level {self._suggested or 0}", True

    def _turn_to(self, index: int, count: int) -> None:
        self._first = max(0, min(count - 1, index)) // PAGE * PAGE

    def draw(
        self, frame: Frame, box: Box, heading: Box, pack: Pack, play: Callable[[int], Request]
    ) -> None:
        """Buttons to turn the page take their room from the right of the `heading`."""
        count = len(pack.levels)
        self._turn_to(self._first, count)
        shown = range(self._first, min(count, self._first + PAGE))
        if count > PAGE:
            self._draw_pager(frame, heading, shown, count)
            frame.add(Control("levels", box, wheel=partial(self._roll, count)))
        frame.first_focus = f"level {self._suggested if self._suggested in shown else shown[0]}"
        for index, place in zip(
            shown, box.columns(max(FEWEST_PLACES, min(PAGE, count)), GAP), strict=False
        ):
            on_key = partial(self._key, frame, index, count)
            control = Control(
                f"level {index}", place, partial(play, index), on_key=on_key, radius=11
            )
            self._draw_card(frame, frame.add(control), pack, index)

    def _draw_pager(self, frame: Frame, heading: Box, shown: range, count: int) -> None:
        row = heading.take_right(210, 8).middle(210, 30)
        for label, icon, index in (
            ("Later levels", "right", shown.stop),
            ("Earlier levels", "left", shown.start - 1),
        ):
            turn = Command(
                label, partial(self._turn_to, index, count), (), 0 <= index < count, icon
            )
            button(frame, row.take_right(32, 6), turn)
        words = f"{shown.start + 1}–{shown.stop} of {count:,}"
        frame.text(words, row.moved(-4, 0), SMALL, frame.theme.muted, "right")

    def _roll(self, count: int, wheel: Wheel) -> None:
        self._turn_to(self._first + (PAGE if wheel.steps < 0 else -PAGE), count)

    def _key(self, frame: Frame, index: int, count: int, key: KeyPress) -> bool:
        stride = {"left": -1, "right": 1, "down": PAGE}.get(key.name)
        if stride and (key.name != "down" or self._first + PAGE < count):
            index = max(0, min(count - 1, index + stride))
            self._turn_to(index, count)
            frame.input_state.focus = f"level {index}"
        return bool(stride)

    def _draw_card(self, frame: Frame, control: Control, pack: Pack, index: int) -> None:
        theme, box, level = frame.theme, control.box, pack.levels[index]
        frame.panel(box, mix(theme.raised, theme.text, 0.08 * frame.is_hot(control.name)), 11)
        if index == self._suggested:
            frame.outline(box, theme.accent, 11)
        inside = box.inset(6)
        stars(frame, inside.take_bottom(17), self._progress.of(level).stars)
        frame.text(kind_of(level).label, inside.take_bottom(15), KIND, theme.muted, "centre")
        _draw_name(frame, control, inside.take_bottom(35, 2).inset(-2, 0), level)
        with frame.themed(at_sea(theme, pack.sea_name)):
            level_thumbnail(frame, inside, level)


def _draw_name(frame: Frame, control: Control, box: Box, level: Level) -> None:
    frame.paragraph(level.name, box, NAME, align="centre", middle=True)
    if frame.height_of(level.name, box.w, NAME) > box.h + 1:
        control.tip = level.name
