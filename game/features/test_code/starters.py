"""Opening a starter file: the one that the player has begun, or else a new one."""

from os.path import lexists
from pathlib import PurePath

from game.core.errors import BadInput, within
from game.features.test_code.base import own_work_file
from game.files.literals import Language
from game.judge.problems import DISTINCT, Problem, Variant
from game.judge.source.starter import FILE_NAMES, write_starter
from game.judge.source.text import read_solution
from game.screens.desktop import new_file
from game.screens.requests import Instead, OpenJudge
from game.screens.screen import Screen
from game.widgets.controls import Request
from game.widgets.note_strip import Page


def open_starter(screen: Screen, problem: Problem, language: Language) -> Request | None:
    """Return the request to open the starter that was saved earlier or, with none, a new one.

    If it cannot be opened, say why and return None.
    """
    own_work = own_work_file(screen.services).value
    path = own_work.starter_for(problem, language)
    if not (path and lexists(path)):
        return open_fresh_starter(screen, problem, language)
    try:
        with within(str(path)):
            source = read_solution(path)
    except BadInput as error:
        screen.open(Page("Your starter could not be opened", str(error)))
        return None
    screen.services.tell(f"This is the {path.name} that you began. The menu has a fresh starter.")
    last = own_work.variant_for(source)
    return Instead(OpenJudge(source, last if last.problem == problem else Variant(problem.name)))


def open_fresh_starter(screen: Screen, problem: Problem, language: Language) -> Request | None:
    """Save a starter as a new file, and return the request to open it.

    If it cannot be saved, say why and return None.
    """
    services = screen.services
    try:
        path = new_file(services, _file_name(problem, language))
        write_starter(path, problem)
        source = read_solution(path)
    except BadInput as error:
        screen.open(Page("No starter was made", str(error)))
        return None
    own_work_file(services).update(
        lambda work: work.with_starter(problem, language, path), is_work=False
    )
    services.tell(f"Saved {path.name}. Fill it in, then press F5 to run it.")
    return Instead(OpenJudge(source, Variant(problem.name)))


def _file_name(problem: Problem, language: Language) -> str:
    """Return a name that tells the problems' starters apart, such as "solution_count.py"."""
    usual = PurePath(FILE_NAMES[language])
    return usual.name if problem == DISTINCT else f"{usual.stem}_{problem.name}{usual.suffix}"
