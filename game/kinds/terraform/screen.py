"""A Terraform level: raise and sink cells until the board holds so many shapes."""

from game.core.level import Terraform
from game.core.words import counted
from game.play import scoring
from game.play.context import LevelContext
from game.play.flipping import TerraformRound
from game.scenes.flip_scene import FlipScene
from game.scenes.round_scene import record_for
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.frame import Frame
from game.ui.theme import BODY, HEADING, SMALL, TITLE, mix
from game.views.rules_note import RULES_HEIGHT, draw_rules

PIP, MOST_PIPS = 26, 8


class TerraformScene(FlipScene):
    commit_label = "Commit"
    tips = (
        "Click a cell to raise or sink it: that is one flip. Click it again to take the flip back.",
        "A flip can join islands, cut one in two, or turn one into another's twin.",
        "From the keyboard, the arrows choose a cell and Space flips it.",
    )

    def __init__(self, services: Services, context: LevelContext, task: Terraform) -> None:
        played = TerraformRound(context.level, task, record_for(services, context))
        super().__init__(services, context, played)
        self._task = task
        self._most = played.most_flips

    def mark_flips(self, frame: Frame) -> None:
        self.board.flips(frame, self.level.grid, self.flips)

    def draw_task(self, frame: Frame, box: Box) -> None:
        theme, task = frame.theme, self._task
        frame.flow("Terraform", box, SMALL, theme.accent, gap=2)
        frame.flow(f"Make exactly {counted(task.target, 'distinct shape')}.", box, TITLE, gap=4)
        draw_rules(frame, box.take_top(RULES_HEIGHT, 12), self.level.rules)
        frame.flow("Click a cell to raise or sink it.", box, BODY, gap=16)
        row = box.take_top(24, 8)
        frame.text(f"Par: {counted(task.flips, 'flip')}", row, HEADING)
        frame.text(f"{len(self.flips)} used", row, BODY, theme.muted, "right")
        if self._most <= MOST_PIPS:
            self._draw_pips(frame, box.take_top(PIP, 10))
        spare = f"Each flip over par costs {scoring.EXTRA_FLIP} points."
        frame.flow(spare, box, SMALL, theme.muted)

    def _draw_pips(self, frame: Frame, row: Box) -> None:
        theme = frame.theme
        for number in range(self._most):
            pip, within_par = row.take_left(PIP, 8), number < self._task.flips
            colour = theme.accent if within_par else theme.bad
            if number < len(self.flips):
                frame.panel(pip, colour, 7)
            else:
                frame.outline(pip, colour if within_par else mix(theme.muted, theme.panel, 0.5), 7)
