"""The editor's fields for a level's words, and its rules and its task."""

from collections.abc import Callable
from functools import partial

from game.core.jobs import Steps
from game.core.level import MAX_NAME, MAX_TEXT, Task
from game.drawing.rules_note import draw_rule_switches
from game.features.editor.board import EditorBoard, Tool
from game.features.editor.state.inspection import Inspector
from game.play.form import FORM_LINE, Form
from game.play.table import screens_of
from game.puzzles.table import KINDS
from game.screens.requests import Work
from game.widgets.box import Box
from game.widgets.buttons import choice, switch
from game.widgets.controls import Command
from game.widgets.dialogs import Menu
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.text_field import TextField
from game.widgets.theme import BODY, HEADING, SMALL

PLACEHOLDERS = {
    "title": "Give it a title",
    "author": "Your name",
    "intro": "Shown before the guess",
    "hint": "Shown on request",
    "takeaway": "Shown after the reveal",
}
PASSAGES = ("intro", "hint", "takeaway")
KINDS_IN_A_ROW = 3


class LevelForm:
    def __init__(
        self, board: EditorBoard, inspector: Inspector, open_menu: Callable[[Menu], None]
    ) -> None:
        self._board, self._editing = board, board.editing
        self._inspector, self._open_menu = inspector, open_menu
        self._scroller = Scroller("task")
        self._fields = {
            name: TextField(
                f"{name} field",
                changed=partial(self._write, name),
                limit=MAX_TEXT if name in PASSAGES else MAX_NAME,
                wraps=name in PASSAGES,
                placeholder=placeholder,
            )
            for name, placeholder in PLACEHOLDERS.items()
        }

    def _write(self, name: str, text: str) -> None:
        self._editing.change(name, **{name: text})

    def _shown(self, name: str) -> TextField:
        self._fields[name].show(getattr(self._editing.level, name))
        return self._fields[name]

    def draw_title(self, frame: Frame, box: Box) -> None:
        self._shown("title").draw(frame, box, HEADING)

    def draw_words(self, frame: Frame, box: Box) -> None:
        places = [box.take_top(20 + 34, 6), *box.rows(len(PASSAGES), 6)]
        for name, place in zip(("author", *PASSAGES), places, strict=True):
            frame.text(name.capitalize(), place.take_top(18, 2), SMALL, frame.theme.muted)
            self._shown(name).draw(frame, place, SMALL if name in PASSAGES else BODY)

    def draw_rules(self, frame: Frame, box: Box) -> None:
        level = self._editing.level
        draw_rule_switches(
            frame, box, FORM_LINE, level.rules, lambda it: self._editing.change(rules=it)
        )
        raw = Command("Opens as 0s and 1s", partial(self._editing.change, raw=not level.raw))
        box.take_top(14)
        switch(frame, box.take_top(FORM_LINE, 2), raw, on=level.raw)
        why = "With no coastline, players must work out which cells join."
        frame.flow(why, box.inset(4, 0), SMALL, frame.theme.muted)

    def draw_task(self, frame: Frame, box: Box) -> None:
        level = self._editing.level
        names = list(KINDS)
        for first in range(0, len(names), KINDS_IN_A_ROW):
            labels = {name: KINDS[name].label for name in names[first : first + KINDS_IN_A_ROW]}
            choice(
                frame, box.take_top(FORM_LINE, 4), labels, level.task.kind, self._set_kind, SMALL
            )
        box.take_top(8)
        form = Form(
            level.task,
            self._inspector.review(level),
            self._set_task,
            self._open_menu,
            self._board.tell,
            self._scroller,
            level.grid,
            self._board.switch_task_tool,
            self._board.tool == Tool.TASK,
        )
        screens_of(level).draw_form(frame, box, form)

    def _set_kind(self, name: str) -> Work | None:
        def steps() -> Steps[None]:
            self._set_task((yield from KINDS[name].editing.first_task(self._editing.level)), "")

        return None if name == self._editing.level.task.kind else Work("Counting…", steps())

    def _set_task(self, task: Task, gesture: str) -> None:
        self._editing.change(gesture, task=task)
