"""Which of the judge's screens suits what was given to it."""

from game.core.jobs import Steps, at_once
from game.features.test_code.class_list import open_class
from game.features.test_code.solution import open_solution
from game.features.test_code.start import StartScene
from game.judge.source.finding import Class
from game.judge.source.text import Source
from game.screens.screen import Scene
from game.screens.services import Services


def open_judge(services: Services, code: Source | Class | None) -> Steps[Scene]:
    if isinstance(code, Source):
        return open_solution(services, code)
    return open_class(services, code) if code else at_once(StartScene(services))
