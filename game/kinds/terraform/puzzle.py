"""A Terraform level: raise and sink cells until the board holds so many shapes."""

from game.core.words import counted
from game.kinds.flip_board import PIP, FlipBoard
from game.kinds.terraform.round import TerraformRound
from game.play import scoring
from game.play.context import LevelContext
from game.scenes.round_scene import RoundScene
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.frame import Frame
from game.ui.theme import BODY, HEADING, SMALL, TITLE
from game.views.rules_note import RULES_HEIGHT, draw_rules

MOST_PIPS = 8


class TerraformScene(RoundScene[TerraformRound]):
    tips = (
        "Click a cell to raise or sink it: that is one flip. Click it again to take the flip back.",
        "A flip can join islands, cut one in two, or turn one into another's twin.",
        "From the keyboard, the arrows choose a cell and Space flips it.",
    )

    def __init__(self, services: Services, context: LevelContext, played: TerraformRound) -> None:
        super().__init__(services, context, played)
        self.flip_board = FlipBoard(self)

    def draw_board(self, frame: Frame, box: Box) -> None:
        with self.flip_board.drawn(frame, box):
            pass

    def draw_side(self, frame: Frame, box: Box) -> None:
        theme, task = frame.theme, self.round.task
        box = self.flip_board.draw_panel(frame, box, "Commit")
        frame.flow("Terraform", box, SMALL, theme.accent, gap=2)
        frame.flow(f"Make exactly {counted(task.target, 'distinct shape')}.", box, TITLE, gap=4)
        draw_rules(frame, box.take_top(RULES_HEIGHT, 12), self.level.rules)
        frame.flow("Click a cell to raise or sink it.", box, BODY, gap=16)
        row = box.take_top(24, 8)
        frame.text(f"Par: {counted(task.flips, 'flip')}", row, HEADING)
        frame.text(f"{len(self.flip_board.flips)} used", row, BODY, theme.muted, "right")
        if self.round.most_flips <= MOST_PIPS:
            self.flip_board.draw_pips(
                frame, box.take_top(PIP, 10), task.flips, self.round.most_flips
            )
        spare = f"Each flip over par costs {scoring.EXTRA_FLIP} points."
        frame.flow(spare, box, SMALL, theme.muted)
