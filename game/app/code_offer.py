"""What any screen asks when it is given a solution."""

from functools import partial

from game.core.errors import quoted
from game.judge.source.finding import Class
from game.screens.requests import DeliverCode, OpenJudge
from game.widgets.controls import Command
from game.widgets.dialogs import Question


def code_offer(delivery: DeliverCode) -> Question:
    code, grid = delivery.code, delivery.grid
    answers = [Command("Test my code", partial(OpenJudge, code), icon="code")]
    if isinstance(code, Class):
        title, text = "These are solutions", f"There are {len(code.solutions):,} to test."
    else:
        title, text = "This is a solution", f"{quoted(code.name)} has a function to test."
    if grid:
        answers.append(Command("Open its grid", lambda: grid, ("g",)))
        text += " It holds a grid too."
    return Question(title, f"{text} Nothing runs until you press Run.", answers)
