"""The one picture that stands for a stop in the teacher's notes."""

from functools import partial

from PIL import Image

from game.core.jobs import Steps
from game.core.level import Level
from game.drawing.screen_picture import picture_of_screen
from game.drawing.stage.lettering import ZOOMS, Lettering
from game.drawing.stage.stage import StageView, draw_slide
from game.drawing.stage.state.analysis import Analysis, analyse
from game.drawing.stage.state.presenter import Presenter
from game.export.png import puzzle_drawing
from game.export.poster import image_of
from game.export.stops import largest_fill, opens_as_puzzle
from game.widgets.theme import THEMES

VIEWS_OF_A_FILL = ("fill", "code", "compare")  # their stack or queue is empty by the end
VIEWS_OF_A_KEY = ("offsets", "hashing")  # the working for the last key is gone by the end


def picture_of_stop(stop: Level) -> Steps[Image.Image]:
    """Return a light slide of a stop: its unsolved puzzle, or its stage when that shows most."""
    if opens_as_puzzle(stop):
        draw = yield from puzzle_drawing(stop)
    else:
        analysis = yield from analyse(stop)
        presenter = yield from Presenter.of(analysis)
        presenter.go_to(_step_to_show(analysis))
        lettering = Lettering(ZOOMS["normal"])
        draw = partial(draw_slide, view=StageView(), presenter=presenter, lettering=lettering)
    return image_of((yield from picture_of_screen(draw, THEMES["light"])))


def _step_to_show(analysis: Analysis) -> int:
    """Return the step of a stop's search at which its panels have the most in them."""
    trace, view = analysis.trace, analysis.stage.view
    if trace.fills and view in VIEWS_OF_A_FILL:
        return trace.visits[largest_fill(trace).visits[-1]].recorded
    if trace.fills and view in VIEWS_OF_A_KEY:
        return trace.fills[-1].filed
    return len(trace) - 1
