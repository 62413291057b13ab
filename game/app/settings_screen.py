"""The Settings screen: theme, sound, reduced motion and fullscreen."""

from dataclasses import replace
from typing import Any

from game.files.saves.settings import ThemeName
from game.screens.screen import Screen
from game.screens.services import Cue
from game.widgets.box import Box
from game.widgets.buttons import choice, switch
from game.widgets.controls import Command, Topic
from game.widgets.frame import Frame
from game.widgets.keys import fullscreen_key, key_label
from game.widgets.seas import HOME_SEA
from game.widgets.theme import BODY, PANEL_ROUND, SMALL

THEME_NAMES: dict[ThemeName, str] = {"dark": "Dark", "light": "Light"}
LABEL = BODY.scaled(1.15)


class SettingsScreen(Screen):
    name = "Settings"
    sea_name = HOME_SEA
    topics = (Topic("Change a setting", "It takes effect at once, and is remembered."),)

    def draw(self, frame: Frame) -> None:
        """Draw the choice of theme, the three switches, and where the game keeps its files."""
        body, _ = self.header(frame, "Settings")
        theme, settings = frame.theme, self.services.settings.value
        box = body.middle(560, 440).moved(0, -20)
        where = box.take_bottom(56, 14).inset(8, 0)
        kept = f"Progress, settings and your levels are kept in {self.services.folder}"
        frame.paragraph(kept, where, SMALL, theme.muted, "centre")
        frame.panel(box, radius=PANEL_ROUND)
        rows = box.inset(28, 22).rows(4, 8)
        notes = (
            "Light is easier to see on most projectors.",
            "A few soft notes as islands land and guesses are judged.",
            "Nothing flies, splashes, drifts or sparkles.",
            f"{key_label(fullscreen_key())} does this from any screen.",
        )
        for row, note in zip(rows, notes, strict=True):
            frame.text(note, row.take_bottom(36).inset(4, 0).moved(0, -8), SMALL, theme.muted)
        picker = rows[0].take_right(180).middle(180, 36)
        choice(frame, picker, THEME_NAMES, settings.theme, self._set_theme)
        frame.text("Theme", rows[0].inset(4, 0), LABEL)
        switches = {
            "Sound": "sound",
            "Reduced motion": "reduced_motion",
            "Fullscreen": "fullscreen",
        }
        for row, (label, field) in zip(rows[1:], switches.items(), strict=True):
            self._draw_switch(frame, row, label, field)

    def _draw_switch(self, frame: Frame, row: Box, label: str, field: str) -> None:
        """Draw a switch that turns the true-or-false setting named `field` on and off."""
        is_on = getattr(self.services.settings.value, field)

        def flip() -> None:
            """Turn the setting the other way, save it, and play a tap."""
            change: dict[str, Any] = {field: not is_on}
            self.services.settings.update(lambda old: replace(old, **change))
            self.services.sound(Cue.TAP)

        switch(frame, row, Command(label, flip), on=is_on, style=LABEL)

    def _set_theme(self, name: ThemeName) -> None:
        """Save this theme in the settings."""
        self.services.settings.update(lambda old: replace(old, theme=name))
