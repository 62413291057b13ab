"""The classroom's dialogs for changing what is on the stage."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from game.core.level import Panel, StepSize, View
from game.core.mistakes import BOTS
from game.core.rules import SIDES
from game.core.search import ALGORITHMS
from game.core.words import WAYS
from game.drawing.stage.state.panels import fits_view, panels_of
from game.drawing.stage.state.sentences import mistake_note
from game.features.classroom.dialogs.clicker import CLICKER_KEYS
from game.features.classroom.state import changes
from game.features.classroom.state.room import Room
from game.files.literals import LANGUAGES
from game.files.saves.save_file import SaveFile
from game.files.saves.settings import Settings, TextSize
from game.screens.screen import Dialog
from game.widgets.box import Box
from game.widgets.buttons import button, choice, switch
from game.widgets.controls import Command
from game.widgets.dialogs import closing, draw_dialog_panel
from game.widgets.frame import Frame
from game.widgets.theme import BODY, BUTTON, GAP, HEADING, ROW

Option = TypeVar("Option")

# The label of each option, in the order that the options are offered.
VIEWS: dict[View, str] = {
    "board": "Ask",
    "fill": "Fill",
    "offsets": "Offsets",
    "shapes": "Shapes",
    "hashing": "Hashing",
    "code": "Code",
    "compare": "Side by side",
    "cost": "Cost",
    "puzzle": "Puzzle",
}
STEP_SIZES: dict[StepSize, str] = {"line": "Line", "cell": "Cell", "island": "Island"}
TEXT_SIZES: dict[TextSize, str] = {"normal": "Normal", "large": "Large", "largest": "Largest"}
RULES = {"rotations": "Turns match", "reflections": "Mirrors match", "diagonals": "Corners join"}
PANELS: dict[Panel, str] = {
    "code": "The code",
    "ask": "Ask the class",
    "cost": "The cost",
    "waiting": "Stack or queue",
    "offsets": "This island's offsets",
    "keys": "Shape keys",
    "shapes": "Set of shapes",
    "order": "Neighbour order",
}
LABEL_WIDTH = 92


def next_option(option: Option, options: Iterable[Option]) -> Option:
    """Return the option that follows `option`, or the first if it is the last."""
    ring = list(options)
    return ring[(ring.index(option) + 1) % len(ring)]


def views_of(room: Room) -> dict[View, str]:
    """Return the views that a room can show, with their labels. Only a task has a puzzle."""
    return {view: label for view, label in VIEWS.items() if view != "puzzle" or room.walkthrough}


def _draw_done_button(frame: Frame, foot: Box, close: Callable[[], None]) -> None:
    """Draw a Done button at the right of `foot`. A clicker's buttons press it too."""
    done = Command("Done", close, ("escape", "enter", *CLICKER_KEYS))
    button(frame, foot.take_right(140, GAP), done, "primary")


def _labelled_row(frame: Frame, box: Box, label: str) -> Box:
    """Take a row off the top of `box`, draw a label at its left, and return the rest of the row."""
    row = box.take_top(ROW, 10)
    frame.text(label, row.take_left(LABEL_WIDTH), BODY, frame.theme.muted)
    return row


@dataclass(frozen=True)
class SetUpDialog:
    """The dialog with all of the stage's settings: its view, search, rules, panels and text."""

    room: Room
    settings: SaveFile[Settings]
    show: Callable[[Dialog], None]  # opens another dialog in place of this one

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw the stage's settings, and buttons to restore the saved stop and remove rings."""
        room = self.room
        box = draw_dialog_panel(frame, "Set up the stage", 940, 190 if room.puzzle else 506)
        row = _labelled_row(frame, box, "View")
        choice(frame, row, views_of(room), room.stage.view, partial(changes.choose_view, room))
        foot = box.take_bottom(ROW, GAP)
        if room.puzzle:
            self._draw_text_size(frame, box)
            note = "A puzzle has its own search and rules. The other views let you change them."
            frame.text(note, box.take_top(ROW), BODY, frame.theme.muted)
        else:
            panels = box.take_right(250, 40)
            self._draw_search(frame, box)
            self._draw_whole_lesson(frame, box)
            self._draw_switches(frame, box)
            self._draw_panels(frame, panels)
        lesson = room.lesson
        restore = Command("Back to the saved stop", lesson.restore, enabled=lesson.is_changed)
        button(frame, foot.take_left(220, 8), restore)
        if room.stage.ringed:
            clear = Command("Remove the rings", partial(changes.clear_rings, room))
            button(frame, foot.take_left(170), clear)
        _draw_done_button(frame, foot, close)

    def _draw_panels(self, frame: Frame, box: Box) -> None:
        """Draw a switch for each panel, disabled if the present view has no room for that panel."""
        room, stage = self.room, self.room.stage
        frame.text("Panels", box.take_top(ROW).inset(4, 0), HEADING)
        for panel, label in PANELS.items():
            toggle = Command(
                label, partial(changes.toggle_panel, room, panel), enabled=fits_view(panel, stage)
            )
            switch(frame, box.take_top(ROW), toggle, on=panel in panels_of(stage))

    def _draw_search(self, frame: Frame, box: Box) -> None:
        """Draw the rows that choose the search, the size of a step and the shape key."""
        room, stage = self.room, self.room.stage
        choice(
            frame,
            _labelled_row(frame, box, "Search"),
            ALGORITHMS,
            stage.algorithm,
            lambda algorithm: changes.set_stage(room, replace(stage, algorithm=algorithm)),
        )
        choice(
            frame,
            _labelled_row(frame, box, "Step by"),
            STEP_SIZES,
            stage.step,
            lambda step: changes.set_stage(room, replace(stage, step=step)),
        )
        row = _labelled_row(frame, box, "Shape key")
        swap = Command("Swap…", lambda: self.show(ShapeKeyChooser(room)), ("k",))
        button(frame, row.take_right(104, 8), swap)
        if stage.mistake:
            frame.text(mistake_note(stage.mistake), row, BUTTON, frame.theme.bad)
        else:
            frame.text("Offsets, the right key", row)

    def _draw_whole_lesson(self, frame: Frame, box: Box) -> None:
        """Draw the rows that apply to every stop: text size, language and neighbour order."""
        room, order = self.room, self.room.stage.order
        self._draw_text_size(frame, box)
        languages = {str(language): name for language, name in LANGUAGES.items()}
        row = _labelled_row(frame, box, "Language")
        choice(frame, row, languages, room.presenter.analysis.language, room.lesson.set_language)
        places = _labelled_row(frame, box, "Order").columns(len(order), 6)
        for number, (place, way) in enumerate(zip(places, order, strict=True), 1):
            name = WAYS[SIDES[way]]
            try_sooner = Command(f"{number}. {name}", partial(changes.try_sooner, room, way))
            button(frame, place, try_sooner, name=name)
        hint = "Press a direction to try it sooner. These three rows apply to every stop."
        frame.text(hint, box.take_top(18, 6).moved(0, -4), BODY, frame.theme.muted)

    def _draw_switches(self, frame: Frame, box: Box) -> None:
        """Draw the switches for the rules, for predicting, and for showing 0s and 1s."""
        room = self.room
        left, right = box.inset(-4, 0).columns(2, 30)
        for name, label in RULES.items():
            flip = Command(label, partial(changes.flip_rule, room, name))
            switch(frame, left.take_top(32), flip, on=getattr(room.level.rules, name))
        predict = Command(
            "Predict what comes next",
            partial(changes.toggle_predicting, room),
            enabled=room.can_predict,
        )
        switch(frame, right.take_top(32), predict, on=room.presenter.predicts)
        digits = Command("Show 0s and 1s", partial(changes.toggle_digits, room))
        switch(frame, right.take_top(32), digits, on=room.level.raw)

    def _draw_text_size(self, frame: Frame, box: Box) -> None:
        """Draw the row that chooses the size of the stage's text."""
        size = self.settings.value.text_size
        choice(frame, _labelled_row(frame, box, "Text"), TEXT_SIZES, size, self._set_text_size)

    def _set_text_size(self, size: TextSize) -> None:
        """Change the text size in the player's saved settings."""
        self.settings.update(partial(replace, text_size=size))


class ShapeKeyChooser:
    """The dialog that swaps the right shape key for a mistaken one that people really write."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._on_example = True  # whether a mistaken key opens on the smallest board that it fails

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw a button for the right key and each mistaken one, to put it on the stage."""
        keys = {"": ("Offsets", "The right key: each cell, measured from the island's first.")}
        keys |= {name: (bot.title, f"{bot.belief.capitalize()}.") for name, bot in BOTS.items()}
        box = draw_dialog_panel(frame, "Swap the shape key", 860, (len(keys) + 1) * (ROW + 8) + 4)
        for key, (title, belief) in keys.items():
            row = box.take_top(ROW, 8)
            choose = Command(
                title, partial(changes.choose_mistake, self._room, key, on_example=self._on_example)
            )
            is_chosen = key == self._room.stage.mistake
            place = row.take_left(210, 16)
            button(frame, place, closing(choose, close), "chosen" if is_chosen else "plain")
            frame.text(belief, row)
        foot = box.take_bottom(ROW)
        toggle = Command("Open on its smallest counter-example", self._toggle_on_example)
        switch(frame, foot.take_left(350), toggle, on=self._on_example)
        _draw_done_button(frame, foot, close)

    def _toggle_on_example(self) -> None:
        """Switch whether a mistaken key opens on the smallest board that it fails."""
        self._on_example = not self._on_example
