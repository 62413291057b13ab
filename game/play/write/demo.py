"""The screen that shows a new idea at work, before the step of Write it that needs it."""

from functools import partial
from string import ascii_uppercase

from game.core.grid import Grid
from game.core.solver import solve
from game.drawing.stage.layout import GAP
from game.drawing.stage.lettering import Lettering, chip
from game.drawing.stage.narration import draw_sentence
from game.drawing.stage.search_panels import CHIP_GAP
from game.judge.recording import Claim
from game.play.write.demo_slides import CALLS, DEMOS, LIT, Demo
from game.play.write.scene_board import SceneBoard
from game.puzzles.exercises import Exercise
from game.screens.requests import Back
from game.screens.screen import Screen, Show
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.theme import BUTTON, MAIN_BUTTON_HEIGHT, PAD, PANEL_ROUND

LETTERING = Lettering()
PANEL_WIDTH, PANEL_HEIGHT = 272, 280
SENTENCE_HEIGHT = 70
FORWARD_KEYS = ("enter", "right", "space")


def has_demo(exercise: Exercise) -> bool:
    """Return whether an exercise brings in a new idea, which a demo shows."""
    return exercise.name in DEMOS


def demo_of(services: Services, exercise: Exercise) -> Request:
    """Return the request to open the demo of an exercise that has one."""
    return Show(DemoScreen(services, DEMOS[exercise.name]))


class DemoScreen(Screen):
    """A board and the stage's panels, with one sentence for each click."""

    name = "Demo"
    sea_name = "harbour"
    topics = (
        Topic("Go at your own pace", "Each click shows one more thing. It is free.", "enter left"),
        Topic("Start writing", "The step can show you this again at any time.", "s"),
    )

    def __init__(self, services: Services, demo: Demo) -> None:
        """Open a demo on its first slide."""
        super().__init__(services)
        self._demo = demo
        self._go_to(0)

    def _go_to(self, place: int) -> None:
        """Show the slide at a place in the demo, counted from 0."""
        self._place = place
        self._slide = self._demo.slides[place]
        grid = Grid.parse(self._slide.board)
        self._board = SceneBoard(grid)
        lettered = zip(self._slide.keys, solve(grid).islands, strict=False)
        self._claims = [Claim(0, ascii_uppercase.index(key), island) for key, island in lettered]

    def draw(self, frame: Frame) -> None:
        """Draw the slide's board and panels, above its sentence and the buttons."""
        slide, count = self._slide, len(self._demo.slides)
        body, _ = self.header(
            frame, self._demo.title, f"A new idea  ·  {self._place + 1} of {count}"
        )
        foot = body.take_bottom(SENTENCE_HEIGHT + MAIN_BUTTON_HEIGHT + 2 * PAD + 6, GAP)
        frame.panel(foot, radius=PANEL_ROUND)
        inside = foot.inset(PAD)
        self._draw_buttons(frame, inside.take_bottom(MAIN_BUTTON_HEIGHT, 6))
        draw_sentence(frame, inside, slide.words, LETTERING)
        for title, values in reversed(slide.panels.items()):
            place = body.take_right(PANEL_WIDTH, GAP)
            _draw_panel(frame, place.middle(place.w, PANEL_HEIGHT), title, values)
        self._board.draw(frame, body, marked=slide.marked, claims=self._claims, ringed=slide.ringed)

    def _draw_buttons(self, frame: Frame, row: Box) -> None:
        """Draw Skip, Back and Next. On the last slide, the main button closes the demo."""
        place = self._place
        if place + 1 < len(self._demo.slides):
            forward = Command("Next", partial(self._go_to, place + 1), FORWARD_KEYS)
            button(frame, row.take_left(110), Command("Skip", Back, ("s",)))
        else:
            forward = Command("Now write it", Back, FORWARD_KEYS)
        back = Command("Back", partial(self._go_to, place - 1), ("left",), enabled=place > 0)
        main_place = row.take_right(220, 8)
        button(frame, row.take_right(110), back)
        button(frame, main_place, forward, "primary", name="forward", style=BUTTON)


def _draw_panel(frame: Frame, box: Box, title: str, values: list[str]) -> None:
    """Draw a panel with a chip for each value: from the top down or, for calls, from the bottom."""
    inside = LETTERING.panel(frame, box, title)
    if not values:
        frame.text("empty", inside, LETTERING.label, frame.theme.muted, "centre")
    take_row = inside.take_bottom if title == CALLS else inside.take_top
    for value in values:
        row = take_row(LETTERING.row, CHIP_GAP)
        chip(frame, row, value.removeprefix(LIT), LETTERING.value, lit=value.startswith(LIT))
