"""A Steer level: raise and sink cells until the search finds the flags in order."""

from game.core.rules import SLIDE_ONLY
from game.core.words import counted
from game.drawing.order_note import ORDER_HEIGHT, draw_order
from game.play.flip_board import PIP, FlipScene
from game.play.steer.marks import FOUND_HEIGHT, draw_found, draw_start
from game.puzzles.steer.round import SteerRound
from game.screens.topics import STUCK, TAKE_IT_AWAY
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import BODY, SMALL, TITLE
from game.widgets.topic import Topic


class SteerScene(FlipScene[SteerRound]):
    commit_label = "Run the search"
    is_judged_in_reveal = True
    topics = (
        Topic(
            "Change the land",
            "Click a cell to raise or sink it, and again to take that back. The start, the cells "
            "before it and the flags stay as they are. From the keyboard, the arrows choose a "
            "cell.",
            "space ctrl+z ctrl+y x",
        ),
        Topic(
            "Run the search",
            "Depth-first search finds a cell when it steps onto it; breadth-first, when it queues "
            "it. Every flag must be found.",
            "enter",
        ),
        STUCK,
        TAKE_IT_AWAY,
    )

    def draw_board(self, frame: Frame, box: Box) -> None:
        with self.flip_board.drawn(frame, box):
            draw_start(frame, self.board, self.round.start)
            self.board.flags(frame, self.round.task.flags)

    def draw_side(self, frame: Frame, box: Box) -> None:
        played, task = self.round, self.round.task
        frame.flow("Steer", box, SMALL, frame.theme.accent, gap=0)
        frame.flow("Make the search find the flags in order.", box, TITLE, gap=4)
        row = box.take_top(PIP, 10)
        pips = row.take_right(task.flips * (PIP + 8) - 8)
        self.flip_board.draw_pips(frame, pips, task.flips, task.flips)
        frame.text(f"Raise or sink {counted(task.flips, 'cell')}.", row, BODY)
        draw_order(frame, box.take_top(ORDER_HEIGHT, 10), task.search, SLIDE_ONLY)
        rows = {
            "On the board as given, it finds": played.found_at_first,
            "On your last run, it found": played.found_last,
        }
        for title, found in rows.items():
            if found is not None:
                draw_found(frame, box.take_top(FOUND_HEIGHT, 6), title, task.flags, found)
