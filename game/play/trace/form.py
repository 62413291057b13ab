"""Trace's screens, and its form in the editor."""

from dataclasses import replace
from functools import partial

from game.core.jobs import Steps
from game.core.level import Detail
from game.core.replay.schedule import Moment
from game.drawing.board import BoardView
from game.play.form import FORM_LINE, Form, Screens, colour_of
from game.play.search_form import draw_search_form
from game.play.trace.puzzle import TraceScene
from game.puzzles.trace.round import TraceRound
from game.puzzles.trace.task import Tracing
from game.screens.requests import Reveal
from game.screens.screen import Scene
from game.screens.services import Services
from game.screens.solver_reveal import SolverReveal, open_solver_reveal
from game.widgets.box import Box
from game.widgets.buttons import switch
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.theme import INK, SMALL, Style

SMALLEST_NUMBERED = 26  # design units in a cell


class TraceReveal(SolverReveal):
    def draw_on_board(self, frame: Frame, board: BoardView, moment: Moment) -> None:
        """The order was the question, so it stays. A first cell has its island's letter."""
        camera = board.camera
        if not moment.is_last or camera.cell < SMALLEST_NUMBERED or board.is_raw:
            return
        style = Style("bold", min(22, camera.cell * 0.36))
        for fill in moment.trace.fills:
            for turn, at in enumerate(fill.visits[1:], 2):
                if (box := camera.box_of(moment.trace.visits[at].cell)).centre in frame.visible:
                    frame.text(str(turn), box, style, INK, "centre")


def open_reveal(services: Services, request: Reveal) -> Steps[Scene]:
    """The search carries on from where the player left it."""
    assert isinstance(request.round, TraceRound)
    scene = yield from open_solver_reveal(services, request, Detail.KEY, TraceReveal)
    scene.playback.go_to(request.round.step)
    scene.playback.toggle()
    return scene


def draw_form(frame: Frame, box: Box, form: Form[Tracing]) -> None:
    task, review = form.task, form.review
    frame.flow("The player clicks each cell that the search finds.", box, SMALL, frame.theme.muted)
    draw_search_form(frame, box, form, task.search)
    switches = (
        ("Show the stack or queue", task.aids, replace(task, aids=not task.aids)),
        ("Fog over the rest", task.fog, replace(task, fog=not task.fog)),
    )
    for label, is_on, changed in switches:
        command = Command(label, partial(form.change, changed, ""))
        switch(frame, box.take_top(FORM_LINE - 2), command, on=is_on)
    if review:
        frame.flow(
            review.fault or review.status,
            box.inset(4, 4),
            SMALL,
            colour_of(review.tone, frame.theme),
        )


SCREENS = Screens(TraceScene, open_reveal, draw_form)
