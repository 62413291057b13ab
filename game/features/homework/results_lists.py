"""The lists on the results screen: a class's commonest mistakes, and the packs handed in."""

from collections.abc import Callable, Sequence
from functools import partial

from game.core.words import counted
from game.features.homework.state.results import Results
from game.features.homework.state.summary import CommonMistake, common_mistakes, format_time
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Control, Request
from game.widgets.dialogs import closing, draw_dialog_panel
from game.widgets.events import KeyPress
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import BODY, GAP, ROW, SMALL

MISTAKE_ROW_HEIGHT = 74
PACK_ROW_HEIGHT = 54


class MistakeList:
    """A list of a class's mistakes, commonest first, of which one is chosen."""

    def __init__(self, results: Results, point_out: Callable[[CommonMistake], None]) -> None:
        """List the class's mistakes, commonest first. `point_out` hears of each that is chosen."""
        self._point_out = point_out  # is called with each mistake that the teacher chooses
        self._mistakes = common_mistakes(results)
        self._chosen = 0
        self._scroller = Scroller("mistake list")

    @property
    def chosen(self) -> CommonMistake | None:
        """The mistake that is chosen, or None if the class made no mistakes."""
        return self._mistakes[self._chosen] if self._mistakes else None

    def choose(self, index: int) -> None:
        """Choose the mistake at `index`, or the nearest one, and scroll to it and point it out."""
        self._chosen = max(0, min(len(self._mistakes) - 1, index))
        top = self._chosen * MISTAKE_ROW_HEIGHT
        self._scroller.reveal(top, top + MISTAKE_ROW_HEIGHT)
        if self.chosen:
            self._point_out(self.chosen)

    def _on_key(self, key: KeyPress) -> bool:
        """Move the choice if the key is Up or Down, and return whether it was one of those."""
        if by := {"up": -1, "down": 1}.get(key.name):
            self.choose(self._chosen + by)
        return bool(by)

    def draw(self, frame: Frame, box: Box) -> None:
        """Draw the scrolling list of mistakes, or say that nobody has made one."""
        if not self._mistakes:
            muted = frame.theme.muted
            frame.paragraph("Nobody has given a wrong answer.", box.inset(4), BODY, muted)
            return
        frame.add(Control("mistakes", box.inset(), on_key=self._on_key))
        for index, row in self._scroller.rows(frame, box, len(self._mistakes), MISTAKE_ROW_HEIGHT):
            self._draw_row(frame, row.inset(2), index)

    def _draw_row(self, frame: Frame, row: Box, index: int) -> None:
        """Draw the mistake at `index`: its headline, and the level on which most made it."""
        theme = frame.theme
        name = f"mistake {index}"
        mistake = self._mistakes[index]
        frame.add(Control(name, row, partial(self.choose, index), tab_stop=False))
        if index == self._chosen or frame.is_hovered(name):
            frame.panel(row, theme.raised, 9)
        if index == self._chosen:
            frame.outline(row, theme.accent, 9, 1.5)
        inside = row.inset(10, 4)
        headline_height = min(44, frame.height_of(mistake.headline, inside.w))
        inside = inside.middle(inside.w, headline_height + 18)
        frame.text(mistake.where, inside.take_bottom(18), SMALL, theme.muted)
        frame.paragraph(mistake.headline, inside)


class PackList:
    """A dialog for choosing which pack's results to show. The latest to be handed in is first."""

    def __init__(
        self,
        all_results: Sequence[Results],
        shown: Results,
        show: Callable[[Results], Request | None],
    ) -> None:
        """List the packs' results, latest first, with `shown` ticked. A click calls `show`."""
        self._all_results = sorted(all_results, key=lambda results: -results.time)
        self._shown = shown
        self._show = show
        self._scroller = Scroller("packs")

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw a row for each pack's results, with the focus on the first that is not on show."""
        count = len(self._all_results)
        list_height = min(7.5, count) * PACK_ROW_HEIGHT  # half a row shows that there are more
        box = draw_dialog_panel(frame, "Which pack?", 560, list_height + ROW + GAP)
        cancel = box.take_bottom(ROW, GAP).take_right(140)
        for index, row in self._scroller.rows(frame, box, count, PACK_ROW_HEIGHT):
            self._draw_row(frame, row.inset(4, 3), index, close)
        button(frame, cancel, Command("Cancel", close, ("escape",)))
        copies = [results.copy for results in self._all_results]
        others = (index for index, copy in enumerate(copies) if copy != self._shown.copy)
        frame.first_focus = f"pack {next(others, 0)}"

    def _draw_row(self, frame: Frame, row: Box, index: int, close: Callable[[], None]) -> None:
        """Draw the pack at `index`, ticked if it is on show. A click shows its results."""
        theme = frame.theme
        name = f"pack {index}"
        results = self._all_results[index]
        show = closing(Command("", partial(self._show, results)), close)
        frame.add(Control(name, row, show.action))
        if frame.is_hovered(name):
            frame.panel(row, theme.raised, 9)
        inside = row.inset(10, 3)
        tick = inside.take_right(22, 8)
        if results.copy == self._shown.copy:
            frame.icon("tick", tick.centre, 20, theme.accent)
        upper, lower = inside.rows(2)
        frame.text(results.name, upper, BODY)
        facts = [
            counted(len(results.rows), "student"),
            counted(len(results.levels), "level"),
            f"latest {format_time(results.time)}",
        ]
        if results.is_current is False:  # None means that the teacher has no copy at all
            facts.append("an older copy")
        frame.text("  ·  ".join(facts), lower, SMALL, theme.muted)
