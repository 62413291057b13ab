"""A Terraform level: raise and sink cells until the board holds so many shapes."""

from game.core.words import counted
from game.drawing.rules_note import draw_rules
from game.play.flip_board import PIP, FlipScene
from game.puzzles import scoring
from game.puzzles.terraform.claims import goal_of
from game.puzzles.terraform.round import SPARE_FLIPS, TerraformRound
from game.screens.topics import STUCK, TAKE_IT_AWAY
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import BODY, SMALL, TITLE
from game.widgets.topic import Topic

MOST_PIPS = 8


class TerraformScene(FlipScene[TerraformRound]):
    commit_label = "Commit"
    topics = (
        Topic(
            "Change the land",
            "Click a cell to raise or sink it, and again to take that back. From the keyboard, "
            "the arrows choose a cell.",
            "space ctrl+z ctrl+y x",
        ),
        Topic(
            "Reach the target",
            "A flip can join islands, cut one in two, or turn one into another’s twin.",
            "enter",
        ),
        STUCK,
        TAKE_IT_AWAY,
    )

    def draw_board(self, frame: Frame, box: Box) -> None:
        with self.flip_board.drawn(frame, box):
            pass

    def draw_side(self, frame: Frame, box: Box) -> None:
        theme, task = frame.theme, self.round.task
        frame.flow("Terraform", box, SMALL, theme.accent, gap=2)
        frame.flow(f"Make exactly {goal_of(task)}.", box, TITLE, gap=4)
        draw_rules(frame, box, self.level.rules)
        frame.flow(f"Raise or sink {counted(task.flips, 'cell')}.", box, BODY, gap=8)
        if self.round.most_flips <= MOST_PIPS:
            self.flip_board.draw_pips(
                frame, box.take_top(PIP, 8), task.flips, self.round.most_flips
            )
        else:
            frame.flow(f"{len(self.flip_board.flips)} used", box, BODY)
        spare = f"{SPARE_FLIPS} more are allowed, at {scoring.EXTRA_FLIP} points each."
        frame.flow(spare, box, SMALL, theme.muted)
