"""Write it on the projector. It never reads or saves the teacher's own code."""

from functools import partial

from game.core.errors import BadInput, visible
from game.core.jobs import Steps
from game.drawing.stage.lettering import Lettering, fitted
from game.judge.exercises.program import Program
from game.judge.exercises.result import Result
from game.judge.exercises.trial import try_exercise
from game.judge.testing import on_all_cores
from game.play.projected.view import GOAL_SIZE, PuzzleView
from game.puzzles.walkthrough import Scene
from game.puzzles.write.walkthrough import WriteWalkthrough
from game.screens.requests import Work
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.code_editor import CodeEditor
from game.widgets.controls import Command
from game.widgets.events import KeyPress
from game.widgets.frame import Frame
from game.widgets.theme import GAP

CODE_SIZE = 20
BOARD_WIDTH = 210


class _StageEditor(CodeEditor):
    """A code editor that leaves the page keys to the clicker."""

    def _key(self, key: KeyPress) -> bool:
        """Handle a key, and return whether it was used. A page key ends the typing instead."""
        if key.name in ("pagedown", "pageup"):
            self._input_state.escape()
            return False
        return super()._key(key)


class WriteView(PuzzleView[WriteWalkthrough]):
    """The step's code, which can be typed in and run, beside a board."""

    def __init__(self, walk: WriteWalkthrough, services: Services) -> None:
        super().__init__(walk, services)
        self._editor = _StageEditor("code", walk.scene.moves, walk.type)

    @property
    def check(self) -> Command:
        """The command that tests the code. F5 is not its key here, since clickers send that."""
        return Command("Run the code", lambda: Work("Running…", self._run()), ("ctrl+enter",))

    def _run(self) -> Steps[None]:
        """Test the code with our own earlier steps, in the judge's process, and show the result."""
        walk, code = self.walk, self.walk.scene.moves
        results: list[Result] = []
        program = Program.of(walk.round.exercise, code, own_code={})
        try:
            yield from on_all_cores(
                [partial(try_exercise, program, walk.level.grid, results.append)]
            )
        except BadInput as error:
            self.services.tell(str(error))
            return
        result = results[-1]
        has_passed = result.standing == "pass"
        words = f"{result.title.rstrip('.!')}. {result.words}"
        if line := result.line_to_look_at:
            words += f" Look at line {line}."
        board = result.showing.grid if result.showing else None
        walk.show(Scene(code, visible(words), board, is_right=has_passed, is_last=has_passed))

    def draw_puzzle(self, frame: Frame, box: Box, lettering: Lettering) -> None:
        """Draw the goal, the code with a step's latest line lit, and the board that is meant."""
        scene, level = self.walk.scene, self.walk.level
        heading = fitted(frame, self.walk.goal, box.w, lettering.style(GOAL_SIZE, "bold"))
        top = box.take_top(heading.size * 1.2, 8)
        frame.text(self.walk.goal, top, heading, frame.theme.accent, "centre")
        if self._editor.text != scene.moves:
            self._editor.show(scene.moves)
        if not scene.words:
            example, style = self.walk.round.exercise.example, lettering.label
            line = box.take_bottom(frame.height_of(example, box.w, style), 6)
            frame.paragraph(example, line, style, align="centre")
        place = box.take_right(BOARD_WIDTH, GAP)
        with self.board.drawn(frame, place, scene.evidence or level.grid, level.rules, zooms=False):
            pass
        is_a_step = scene.words and scene.is_right is None
        lit = scene.moves.count("\n") + 1 if is_a_step else None
        self._editor.draw(frame, box, CODE_SIZE * lettering.zoom, lit=lit)
