"""Which of the judge's screens suits what was given to it."""

from game.core.jobs import Steps, at_once
from game.judge.screens.class_list import open_class
from game.judge.screens.solution import open_solution
from game.judge.screens.start import StartScene
from game.scenes.scene import Scene
from game.scenes.services import Services
from game.storage.code.finding import Class
from game.storage.code.source import Source


def open_judge(services: Services, code: Source | Class | None) -> Steps[Scene]:
    if isinstance(code, Source):
        return open_solution(services, code)
    return open_class(services, code) if code else at_once(StartScene(services))
