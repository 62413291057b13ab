"""A Fool the bot level: draw islands that a faulty key counts wrongly."""

from functools import partial

from game.core.grid import Cell
from game.core.words import counted
from game.drawing.cell_cursor import stroke
from game.drawing.code_text import CODE_LINE, draw_code
from game.drawing.rules_note import draw_rules
from game.play.flip_board import FlipScene
from game.play.fool import live_keys
from game.play.fool.bot_view import draw_bot
from game.puzzles.fool.round import FoolRound
from game.screens.topics import STUCK, TAKE_IT_AWAY
from game.widgets.box import Box
from game.widgets.controls import Drag
from game.widgets.cues import Cue
from game.widgets.events import Press
from game.widgets.frame import Frame
from game.widgets.theme import BODY, GAP, SMALL, TITLE
from game.widgets.topic import Topic

BOT_WIDTH = 176


class FoolScene(FlipScene[FoolRound]):
    commit_label = "Challenge the bot"
    topics = (
        Topic(
            "Draw islands",
            "Drag to draw land. Start on land, or use the right button, to rub it out. From the "
            "keyboard, the arrows choose a cell.",
            "space ctrl+z ctrl+y x",
        ),
        Topic(
            "Fool the bot",
            "Its key leaves something out. Islands that it takes for twins share a letter. Any "
            "trick wins, and the fewest cells earn three stars.",
            "enter",
        ),
        STUCK,
        TAKE_IT_AWAY,
    )

    def _press(self, cell: Cell, press: Press) -> Drag:
        drawing = self.flip_board
        raising = press.button == "left" and cell not in drawing.flips

        def paint(cells: list[Cell]) -> None:
            crossed = {each for each in cells if each in self.level.grid}
            drawing.stroke = drawing.flips | crossed if raising else drawing.flips - crossed

        def finish() -> None:
            self.round.flips.push(drawing.flips)
            drawing.stroke = None

        self.services.sound(Cue.SPLASH)
        return stroke(drawing.board, cell, paint, finish)

    def draw_board(self, frame: Frame, box: Box) -> None:
        bot, land = self.round.bot, self.flip_board.flips
        live_keys.draw_live_keys(frame, box.take_bottom(live_keys.HEIGHT, 8), bot, self.level, land)
        column = box.take_left(BOT_WIDTH, GAP).middle(BOT_WIDTH, 310)
        draw_bot(frame, column, bot.name, "gloating" if self.round.is_known_wrong else "proud")
        filed, _ = live_keys.filed_by(bot, self.level, land)
        with self.flip_board.drawn(frame, box, self._press, partial(self.board.colour, filed)):
            self.board.family_letters(frame, filed)

    def draw_side(self, frame: Frame, box: Box) -> None:
        theme, bot, par = frame.theme, self.round.bot, self.round.par
        frame.flow("Fool the bot", box, SMALL, theme.accent, gap=2)
        frame.flow("Draw a board that it miscounts.", box, TITLE, gap=6)
        draw_rules(frame, box, self.level.rules)
        tally = box.take_bottom(22, 6)
        frame.text(counted(len(self.flip_board.flips), "cell"), tally, BODY)
        if par:
            frame.text(f"{par} for three stars", tally, BODY, theme.muted, "right")
        lines = bot.code(self.level.grid.width, self.level.rules)
        draw_code(frame, box.take_top(len(lines) * CODE_LINE + 14).inset(-6, 0), lines)
