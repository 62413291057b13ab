"""The editor's controls for a level's title, words, rules and task."""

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

PLACEHOLDERS = {  # for each of a level's texts, what its field shows while it is empty
    "title": "Give it a title",
    "author": "Your name",
    "intro": "Shown when the level opens",
    "hint": "Shown when the player asks for help",
    "takeaway": "Shown after the reveal",
}
PASSAGES = ("intro", "hint", "takeaway")  # the texts that may run to several lines
KINDS_IN_A_ROW = 3


class LevelForm:
    """The title's field, and the contents of the Words, Rules and Task tabs."""

    def __init__(
        self, board: EditorBoard, inspector: Inspector, open_menu: Callable[[Menu], None]
    ) -> None:
        """Make a field for each of the level's texts, which changes the level as it is typed in."""
        self._board = board
        self._editing = board.editing
        self._inspector = inspector
        self._open_menu = open_menu
        self._scroller = Scroller("task")
        self._fields = {
            name: TextField(
                f"{name} field",
                changed=partial(self._set_text, name),
                limit=MAX_TEXT if name in PASSAGES else MAX_NAME,
                wraps=name in PASSAGES,
                placeholder=placeholder,
            )
            for name, placeholder in PLACEHOLDERS.items()
        }

    def _set_text(self, name: str, text: str) -> None:
        """Set the level's text called `name`. Unbroken typing in one field is undone together."""
        self._editing.change(name, **{name: text})

    def _refreshed_field(self, name: str) -> TextField:
        """Return the field for the text called `name`, updated to show what the level holds."""
        self._fields[name].show(getattr(self._editing.level, name))
        return self._fields[name]

    def draw_title(self, frame: Frame, box: Box) -> None:
        """Draw the field in which the level's title is typed."""
        self._refreshed_field("title").draw(frame, box, HEADING)

    def draw_words(self, frame: Frame, box: Box) -> None:
        """Draw the fields for the author, the intro, the hint and the takeaway."""
        places = [box.take_top(20 + 34, 6), *box.rows(len(PASSAGES), 6)]
        for name, place in zip(("author", *PASSAGES), places, strict=True):
            frame.text(name.capitalize(), place.take_top(18, 2), SMALL, frame.theme.muted)
            self._refreshed_field(name).draw(frame, place, SMALL if name in PASSAGES else BODY)

    def draw_rules(self, frame: Frame, box: Box) -> None:
        """Draw a switch for each rule, and one for opening the level as 0s and 1s."""
        level = self._editing.level
        draw_rule_switches(
            frame, box, FORM_LINE, level.rules, lambda rules: self._editing.change(rules=rules)
        )
        raw = Command("Opens as 0s and 1s", partial(self._editing.change, raw=not level.raw))
        box.take_top(14)
        switch(frame, box.take_top(FORM_LINE, 2), raw, on=level.raw)
        why = "With no coastline, players must work out which cells join."
        frame.flow(why, box.inset(4, 0), SMALL, frame.theme.muted)

    def draw_task(self, frame: Frame, box: Box) -> None:
        """Draw the choice of the level's kind, and under it that kind's own form."""
        level = self._editing.level
        names = list(KINDS)
        for first in range(0, len(names), KINDS_IN_A_ROW):
            labels = {name: KINDS[name].label for name in names[first : first + KINDS_IN_A_ROW]}
            row = box.take_top(FORM_LINE, 4)
            choice(frame, row, labels, level.task.kind, self._set_kind, SMALL)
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
        """Return the work of giving the level a task of the named kind, or None if it has one."""

        def steps() -> Steps[None]:
            """Work out the kind's first task for this level, and make it the level's task."""
            task = yield from KINDS[name].editing.first_task(self._editing.level)
            self._set_task(task, "")

        return None if name == self._editing.level.task.kind else Work("Counting…", steps())

    def _set_task(self, task: Task, gesture: str) -> None:
        """Replace the level's task. Changes in a row under one `gesture` are undone together."""
        self._editing.change(gesture, task=task)
