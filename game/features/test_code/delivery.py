"""What happens when a solution is pasted, dropped or opened on some other screen."""

from dataclasses import dataclass
from functools import partial

from game.core.errors import quoted
from game.core.words import counted
from game.judge.source.class_work import ClassWork
from game.judge.source.text import Source
from game.screens.requests import OpenJudge
from game.screens.screen import DeliverLevels, Delivery, Screen
from game.widgets.controls import Command
from game.widgets.dialogs import Question


@dataclass(eq=False, repr=False)
class DeliverCode(Delivery):
    """A solution, or a class's solutions, have been read. Nothing has run."""

    code: Source | ClassWork
    grid: DeliverLevels | None  # if the code holds a grid as well

    def hand_to(self, screen: Screen) -> None:
        """Ask whether to test the code or, if it holds a grid, to open that."""
        code, grid = self.code, self.grid
        answers = [Command("Test my code", partial(OpenJudge, code), icon="code")]
        if isinstance(code, ClassWork):
            title = "These are solutions"
            text = f"They are from {counted(len(code.students), 'student')}."
        else:
            title = "This is a solution"
            text = f"{quoted(code.name)} has a function to test."
        if grid:
            answers.append(Command("Open its grid", lambda: grid, ("g",)))
            text += " It holds a grid too."
        screen.open(Question(title, f"{text} Nothing runs until you press Run.", answers))
