"""Which screen a request opens. Each is imported when first wanted, so the game starts quickly."""

from game.core.level import Fool, Terraform
from game.play.course import Outing
from game.scenes.parts import requests
from game.scenes.parts.scene import Scene
from game.scenes.parts.services import Services
from game.ui.controls import Request


def scene_for(request: Request, services: Services) -> Scene:
    scene = _playing(request, services) or _making(request, services)
    if scene is None:
        raise ValueError(f"no screen answers {request!r}")
    return scene


def _playing(request: Request, services: Services) -> Scene | None:
    match request:
        case requests.OpenMap(pack):
            from game.scenes.level_map import MapScene

            return MapScene(services, pack)
        case requests.Play(outing):
            return _puzzle(outing, services)
        case requests.PlayRun(run):
            from game.core.generator import generate

            level = generate(run.board_seed, run.difficulty)
            return _puzzle(Outing.alone(level, kept=False, run=run), services)
        case requests.Reveal(outing):
            from game.scenes.duel import DuelReveal
            from game.scenes.reveal import SolverReveal

            if isinstance(task := outing.level.task, Fool):
                return DuelReveal(services, request, task)
            return SolverReveal(services, request)
        case requests.Celebrate(outing):
            from game.scenes.finale import FinaleScene

            return FinaleScene(services, outing)
        case requests.OpenEndless():
            from game.scenes.endless import EndlessScene

            return EndlessScene(services)
        case requests.OpenSettings():
            from game.scenes.settings import SettingsScene

            return SettingsScene(services)
    return None


def _puzzle(outing: Outing, services: Services) -> Scene:
    match task := outing.level.task:
        case Terraform():
            from game.scenes.terraform import TerraformScene

            return TerraformScene(services, outing, task)
        case Fool():
            from game.scenes.fool import FoolScene

            return FoolScene(services, outing, task)
        case None:
            from game.scenes.puzzle import PuzzleScene

            return PuzzleScene(services, outing)


def _making(request: Request, services: Services) -> Scene | None:
    match request:
        case requests.Edit():
            from game.scenes.editor import EditorScene

            return EditorScene(services, request)
        case requests.OpenMyLevels():
            from game.scenes.my_levels import MyLevelsScene

            return MyLevelsScene(services)
        case requests.EditPack():
            from game.scenes.pack_editor import PackEditorScene

            return PackEditorScene(services, request)
        case requests.OpenFile():
            from game.scenes.open_file import OpenFileScene

            return OpenFileScene(services)
        case requests.Preview():
            from game.scenes.preview import PreviewScene

            return PreviewScene(services, request)
        case requests.Teach():
            from game.scenes.classroom import ClassroomScene

            return ClassroomScene(services, request)
        case requests.Export():
            from game.export.jobs import run_order
            from game.scenes.export import ExportScene

            return ExportScene(services, request, run_order)
    return None
