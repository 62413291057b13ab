"""The classroom's dialogs for changing what is on the stage."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from game.core.level import Panel, StepSize, View
from game.core.mistakes import BOTS
from game.core.rules import SIDES
from game.core.search import ALGORITHMS
from game.core.words import WAYS
from game.drawing.stage.state.panels import fits, panels_of
from game.drawing.stage.state.sentences import mistake_note
from game.features.classroom.dialogs.clicker import CLICKER
from game.features.classroom.state.room import Room
from game.files.literals import LANGUAGES
from game.files.saves.save_file import SaveFile
from game.files.saves.settings import Settings, TextSize
from game.screens.screen import Dialog
from game.widgets.box import Box
from game.widgets.buttons import button, choice, switch
from game.widgets.controls import Command
from game.widgets.dialogs import closing, sheet
from game.widgets.frame import Frame
from game.widgets.theme import BODY, BUTTON, GAP, HEADING, ROW

VIEWS: dict[View, str] = {
    "board": "Ask",
    "fill": "Fill",
    "offsets": "Offsets",
    "shapes": "Shapes",
    "code": "Code",
    "compare": "Side by side",
    "cost": "Cost",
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


def _done(frame: Frame, foot: Box, close: Callable[[], None]) -> None:
    button(
        frame,
        foot.take_right(140, GAP),
        Command("Done", close, ("escape", "enter", *CLICKER)),
        "primary",
    )


def _labelled(frame: Frame, box: Box, label: str) -> Box:
    row = box.take_top(ROW, 10)
    frame.text(label, row.take_left(LABEL_WIDTH), BODY, frame.theme.muted)
    return row


@dataclass(frozen=True)
class SetUp:
    room: Room
    settings: SaveFile[Settings]
    show: Callable[[Dialog], None]

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        room, box = self.room, sheet(frame, "Set up the stage", 860, 506)
        choice(frame, _labelled(frame, box, "View"), VIEWS, room.stage.view, room.choose_view)
        foot = box.take_bottom(ROW, GAP)
        panels = box.take_right(250, 40)
        self._draw_search(frame, box)
        self._draw_whole_lesson(frame, box)
        self._draw_switches(frame, box)
        frame.text("Panels", panels.take_top(ROW).inset(4, 0), HEADING)
        for panel, label in PANELS.items():
            toggle = Command(label, partial(room.toggle_panel, panel), (), fits(panel, room.stage))
            switch(frame, panels.take_top(ROW), toggle, on=panel in panels_of(room.stage))
        restore = Command("Back to the saved stop", room.lesson.restore, (), room.lesson.is_changed)
        button(frame, foot.take_left(220, 8), restore)
        if room.stage.ringed:
            button(frame, foot.take_left(170), Command("Remove the rings", room.clear_rings))
        _done(frame, foot, close)

    def _draw_search(self, frame: Frame, box: Box) -> None:
        room, stage = self.room, self.room.stage
        choice(
            frame,
            _labelled(frame, box, "Search"),
            ALGORITHMS,
            stage.algorithm,
            lambda algorithm: room.restage(replace(stage, algorithm=algorithm)),
        )
        choice(
            frame,
            _labelled(frame, box, "Step by"),
            STEP_SIZES,
            stage.step,
            lambda step: room.restage(replace(stage, step=step)),
        )
        row = _labelled(frame, box, "Shape key")
        swap = Command("Swap…", lambda: self.show(ShapeKeyChooser(room)), ("k",))
        button(frame, row.take_right(104, 8), swap)
        if stage.mistake:
            frame.text(mistake_note(stage.mistake), row, BUTTON, frame.theme.bad)
        else:
            frame.text("Offsets, the right key", row)

    def _draw_whole_lesson(self, frame: Frame, box: Box) -> None:
        room, order = self.room, self.room.stage.order
        size = self.settings.value.text_size
        choice(frame, _labelled(frame, box, "Text"), TEXT_SIZES, size, self._resize)
        languages = {str(language): name for language, name in LANGUAGES.items()}
        row = _labelled(frame, box, "Language")
        choice(frame, row, languages, room.presenter.analysis.language, room.lesson.translate)
        places = _labelled(frame, box, "Order").columns(len(order), 6)
        for number, (place, way) in enumerate(zip(places, order, strict=True), 1):
            name = WAYS[SIDES[way]]
            button(
                frame, place, Command(f"{number}. {name}", partial(room.try_sooner, way)), name=name
            )
        hint = "Press a direction to try it sooner. These three rows apply to every stop."
        frame.text(hint, box.take_top(18, 6).moved(0, -4), BODY, frame.theme.muted)

    def _draw_switches(self, frame: Frame, box: Box) -> None:
        room, (left, right) = self.room, box.inset(-4, 0).columns(2, 30)
        for name, label in RULES.items():
            flip = Command(label, partial(room.flip_rule, name))
            switch(frame, left.take_top(32), flip, on=getattr(room.level.rules, name))
        predict = Command("Predict what comes next", room.toggle_predicting)
        switch(frame, right.take_top(32), predict, on=room.presenter.predicts)
        digits = Command("Show 0s and 1s", room.toggle_digits)
        switch(frame, right.take_top(32), digits, on=room.level.raw)

    def _resize(self, size: TextSize) -> None:
        self.settings.update(partial(replace, text_size=size))


class ShapeKeyChooser:
    """Why solutions fail: the keys that people really write."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._on_example = True

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        keys = {"": ("Offsets", "The right key: each cell, measured from the island's first.")}
        keys |= {name: (bot.title, f"{bot.belief.capitalize()}.") for name, bot in BOTS.items()}
        box = sheet(frame, "Swap the shape key", 860, (len(keys) + 1) * (ROW + 8) + 4)
        for key, (title, belief) in keys.items():
            row = box.take_top(ROW, 8)
            choose = Command(
                title, partial(self._room.choose_mistake, key, on_example=self._on_example)
            )
            is_chosen = key == self._room.stage.mistake
            button(
                frame,
                row.take_left(210, 16),
                closing(choose, close),
                "chosen" if is_chosen else "plain",
            )
            frame.text(belief, row)
        foot = box.take_bottom(ROW)
        toggle = Command("Open on its smallest counter-example", self._toggle)
        switch(frame, foot.take_left(350), toggle, on=self._on_example)
        _done(frame, foot, close)

    def _toggle(self) -> None:
        self._on_example = not self._on_example
