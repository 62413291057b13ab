"""A moment of a stop with nothing to press, for a picture or an animation."""

from game.drawing.shelf import families_among
from game.drawing.stage.lettering import Lettering
from game.drawing.stage.narration import draw_sentence, narration_height
from game.drawing.stage.stage import StageView
from game.drawing.stage.state.presenter import Presenter
from game.widgets.frame import Frame
from game.widgets.theme import MARGIN, TITLE, Style

HEAD = 62
TALLY = Style("regular", 21)


def draw_slide(frame: Frame, view: StageView, presenter: Presenter, lettering: Lettering) -> None:
    body, analysis = frame.area.inset(MARGIN, 0), presenter.analysis
    head = body.take_top(HEAD).inset(4, 0)
    head.take_right(frame.text(tally(presenter), head, TALLY, align="right").w, 16)
    frame.text(analysis.level.name, head, TITLE)
    height = narration_height(frame, body.w, analysis.stage.caption, lettering)
    strip = body.take_bottom(height + MARGIN)
    view.draw(frame, body, presenter, lettering, None)
    draw_sentence(frame, strip.inset(0, 6), presenter.narration, lettering)


def tally(presenter: Presenter) -> str:
    moment, (right, given) = presenter.moment, presenter.quiz.score
    if not moment.step:
        return ""
    islands = moment.trace.started_count(moment.step)
    distinct = families_among(presenter.shown.filed, moment.landed)
    lead = f"Score {right} of {given}" if given else f"Islands {islands:,}"
    return f"{lead}     Distinct{'' if presenter.finished else ' so far'} {distinct:,}"
