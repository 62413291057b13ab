"""A Fool the bot level: draw islands that a faulty key counts wrongly."""

from functools import partial

from game.core.grid import Cell
from game.core.words import counted
from game.kinds.flip_board import FlipBoard
from game.kinds.fool import live_keys
from game.kinds.fool.round import FoolRound
from game.play.context import LevelContext
from game.scenes.round_scene import RoundScene
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.controls import Drag
from game.ui.cues import Cue
from game.ui.events import Press
from game.ui.frame import Frame
from game.ui.theme import BODY, TITLE, Style
from game.views.cell_cursor import stroke
from game.views.code_text import draw_code_line
from game.views.rules_note import RULES_HEIGHT, draw_rules

BOT_CODE = Style("mono", 12)
CODE_LINE = 15.5


class FoolScene(RoundScene[FoolRound]):
    tips = (
        "The bot files islands by a key that leaves something out. Draw a board that it miscounts.",
        "Drag to draw land; start on land, or use the right button, to rub it out.",
        "From the keyboard, the arrows choose a cell and Space raises or sinks it.",
        "Islands that the bot takes for twins share a letter, and its keys are under the board.",
        "Any trick wins. The fewest land cells earns three stars.",
    )

    def __init__(self, services: Services, context: LevelContext, played: FoolRound) -> None:
        super().__init__(services, context, played)
        self.flip_board = FlipBoard(self)

    def _press(self, cell: Cell, press: Press) -> Drag:
        drawing = self.flip_board
        raising = press.button == "left" and cell not in drawing.flips

        def paint(cells: list[Cell]) -> None:
            crossed = {each for each in cells if each in self.level.grid}
            drawing.stroke = drawing.flips | crossed if raising else drawing.flips - crossed

        def finish() -> None:
            self.round.flips.push(drawing.flips)
            drawing.stroke = None

        self.services.sound(Cue.TAP)
        return stroke(drawing.board, cell, paint, finish)

    def draw_board(self, frame: Frame, box: Box) -> None:
        bot, land = self.round.bot, self.flip_board.flips
        live_keys.draw_live_keys(frame, box.take_bottom(live_keys.HEIGHT, 8), bot, self.level, land)
        filed, _ = live_keys.filed_by(bot, self.level, land)
        with self.flip_board.drawn(frame, box, self._press, partial(self.board.colour, filed)):
            self.board.family_letters(frame, filed)

    def draw_side(self, frame: Frame, box: Box) -> None:
        theme, bot, par = frame.theme, self.round.bot, self.round.par
        box = self.flip_board.draw_panel(frame, box, "Challenge the bot")
        tally = box.take_bottom(22, 4)
        frame.text(counted(len(self.flip_board.flips), "cell"), tally, BODY)
        if par:
            frame.text(f"{par} for three stars", tally, BODY, theme.muted, "right")
        frame.flow("Make the bot miscount", box, TITLE, gap=4)
        frame.flow(f"For this bot, {bot.belief}.", box, BODY, gap=8)
        lines = bot.code(self.level.grid.width, self.level.rules)
        well = box.take_top(len(lines) * CODE_LINE + 14, 8)
        frame.panel(well, theme.well, 8)
        for row, line in zip(well.inset(7).rows(len(lines)), lines, strict=True):
            draw_code_line(frame, row, line, "python", BOT_CODE)
        draw_rules(frame, box.take_top(RULES_HEIGHT), self.level.rules)
