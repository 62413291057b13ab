"""The first level's idea without words: one island slides onto its twin, then onto a stranger."""

from game.core.fit import best_fit
from game.core.jobs import finish
from game.core.rules import SLIDE_ONLY
from game.core.solver import Solution
from game.drawing.board import CROSS, TICK, BoardView
from game.play.guess.board import GHOST_ALPHA
from game.widgets.box import Box
from game.widgets.easing import during, smooth
from game.widgets.frame import Frame
from game.widgets.theme import HEADING, WHITE

SLIDE_SECONDS = 3.6
SHOWINGS = 3


class Demonstration:
    def __init__(self, truth: Solution) -> None:
        twins = max(truth.families, key=len)
        strangers = [family[0] for family in truth.families if family is not twins]
        self._lifted = truth.islands[twins[0]]
        targets = (truth.islands[island] for island in (*twins[1:2], *strangers[:1]))
        self._fits = [finish(best_fit(self._lifted, target, SLIDE_ONLY)) for target in targets]
        self._time = 0.0

    @property
    def finished(self) -> bool:
        return self._time >= SLIDE_SECONDS * len(self._fits) * SHOWINGS

    def tick(self, seconds: float) -> None:
        self._time += seconds

    def draw(self, frame: Frame, board: BoardView) -> None:
        number, share = (0, 1) if frame.reduced_motion else divmod(self._time / SLIDE_SECONDS, 1)
        fit = self._fits[int(number) % len(self._fits)]
        (from_r, from_c), (to_r, to_c) = min(self._lifted), min(fit.cells)
        travel = smooth(during(share, 0.15, 0.5))
        slide = ((to_r - from_r) * travel, (to_c - from_c) * travel)
        board.stamp(frame, self._lifted, WHITE, slide, round(GHOST_ALPHA * during(share, 0, 0.12)))
        board.outline(frame, self._lifted, frame.theme.text, slide)
        if share < 0.52:
            return
        board.crosses(frame, fit.differing)
        text = "No fit: a different shape" if fit.differing else "It fits: the same shape"
        top_cell = board.camera.box_of(min(fit.cells | fit.differing))
        view = board.camera.view.inset(8)
        flag = Box(top_cell.x, max(view.y, top_cell.y - 42), frame.width_of(text, HEADING) + 28, 34)
        flag.x = min(flag.x, view.right - flag.w)
        frame.panel(flag, CROSS if fit.differing else TICK, 17)
        frame.text(text, flag, HEADING, WHITE, "centre")
