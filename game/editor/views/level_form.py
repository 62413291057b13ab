"""The editor's fields for a level's words, and its switches for rules and kind."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.core.count import count_distinct
from game.core.grid import MAX_SIDE
from game.core.level import MAX_NAME, MAX_TEXT, Fool, Terraform
from game.core.mistakes import BOTS
from game.editor.state.editing import Editing
from game.editor.state.inspection import Inspector, par_of
from game.ui.box import Box
from game.ui.controls import Command
from game.ui.dialogs import Menu
from game.ui.frame import Frame
from game.ui.text_field import TextField
from game.ui.theme import BODY, HEADING, SMALL
from game.ui.widgets import button, choice, switch

PLACEHOLDERS = {
    "title": "Give it a title",
    "author": "Your name",
    "intro": "Shown before the guess",
    "hint": "Shown on request",
    "takeaway": "Shown after the reveal",
}
PASSAGES = ("intro", "hint", "takeaway")
SWITCHES = {
    "rotations": "Turned shapes match",
    "reflections": "Mirror images match",
    "diagonals": "Corners join land",
}
KINDS: dict[type, str] = {type(None): "Guess", Terraform: "Terraform", Fool: "Fool the bot"}
LINE = 32


class LevelForm:
    def __init__(
        self, editing: Editing, inspector: Inspector, open_menu: Callable[[Menu], None]
    ) -> None:
        self._editing, self._inspector, self._open_menu = editing, inspector, open_menu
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
        for name, label in SWITCHES.items():
            is_on = getattr(level.rules, name)
            flip = partial(self._editing.change, rules=replace(level.rules, **{name: not is_on}))
            switch(frame, box.take_top(LINE, 2), Command(label, flip), on=is_on)
        box.take_top(10)
        choice(frame, box.take_top(LINE, 12), KINDS, type(level.task), self._set_kind, SMALL)
        if isinstance(level.task, Terraform):
            self._draw_terraform(frame, box, level.task)
        elif isinstance(level.task, Fool):
            self._draw_fool(frame, box, level.task)
        else:
            about = "The player says how many distinct shapes the board holds."
            frame.flow(about, box, SMALL, frame.theme.muted)

    def _set_kind(self, kind: type) -> None:
        level = self._editing.level
        if isinstance(level.task, kind):
            return
        if kind is Terraform:
            shapes = count_distinct(level.grid, level.rules)
            self._editing.change(task=Terraform(shapes - 1 if shapes > 1 else shapes + 1, 1))
        else:
            self._editing.change(task=Fool("area") if kind is Fool else None)

    def _draw_terraform(self, frame: Frame, box: Box, task: Terraform) -> None:
        theme, level = frame.theme, self._editing.level
        about = "The player flips cells until the board holds so many distinct shapes."
        frame.flow(about, box, SMALL, theme.muted, gap=8)
        self._stepper(frame, box, "Shapes to make", task, "target")
        if not (search := self._inspector.par(level)):
            frame.flow("Working out par…", box, BODY, theme.muted)
            return
        par = par_of(level.grid, task, search)
        if par.is_open:
            least = max(1, search.proved_above + 1)
            self._stepper(frame, box, "Par", replace(task, flips=par.flips), "flips", least)
        colour = theme.bad if par.is_fault else theme.muted if par.is_open else theme.good
        frame.flow(par.words, box, SMALL if par.is_open else BODY, colour)
        if search.flips:
            marks = "While the answer is shown, the board marks one way to do it."
            frame.flow(marks, box, SMALL, theme.muted)

    def _stepper(
        self, frame: Frame, box: Box, label: str, task: Terraform, field: str, least: int = 0
    ) -> None:
        row, value = box.take_top(LINE, 8), getattr(task, field)
        down, number, up = row.take_right(132).columns(3, 2)
        for place, word, icon, by in ((down, "fewer", "minus", -1), (up, "more", "plus", 1)):
            step = partial(self._editing.change, field, task=replace(task, **{field: value + by}))
            can = least <= value + by <= MAX_SIDE**2
            button(frame, place, Command(f"{label}: {word}", step, enabled=can, icon=icon))
        frame.text(str(value), number, HEADING if value < 1000 else SMALL, align="centre")
        frame.text(label, row.inset(4, 0))

    def _draw_fool(self, frame: Frame, box: Box, task: Fool) -> None:
        bots = [
            Command(bot.title, partial(self._editing.change, task=Fool(name)))
            for name, bot in BOTS.items()
        ]
        row, bot = box.take_top(LINE, 8), BOTS[task.bot]
        pick = Command(bot.title, partial(self._open_menu, Menu(row, bots)), icon="down")
        button(frame, row, pick, name="Bot")
        frame.flow(f"It believes that {bot.belief}.", box, SMALL)
        about = "Players start from open water. Land that you draw only tries the bot out."
        frame.flow(about, box, SMALL, frame.theme.muted)
