"""Which screen a request opens. Each is imported when first wanted, so the game starts quickly."""

from game.core.level import Fool, Terraform
from game.play.context import LevelContext
from game.scenes import requests
from game.scenes.scene import Scene
from game.scenes.services import Services
from game.ui.controls import Request


def scene_for(request: Request, services: Services) -> Scene:
    scene = _playing(request, services) or _making(request, services)
    if scene is None:
        raise ValueError(f"no screen answers {request!r}")
    return scene


def _playing(request: Request, services: Services) -> Scene | None:
    match request:
        case requests.OpenMap(pack):
            from game.voyage.level_map import MapScene

            return MapScene(services, pack)
        case requests.Play(context):
            return _puzzle(context, services)
        case requests.PlayRun(run):
            from game.core.generator import generate

            level = generate(run.board_seed, run.difficulty)
            return _puzzle(LevelContext.alone(level, kept=False, run=run), services)
        case requests.Reveal(context):
            from game.kinds.fool.duel import DuelReveal
            from game.scenes.solver_reveal import SolverReveal

            if isinstance(task := context.level.task, Fool):
                return DuelReveal(services, request, task)
            return SolverReveal(services, request)
        case requests.Celebrate(context):
            from game.voyage.finale import FinaleScene

            return FinaleScene(services, context)
        case requests.OpenEndless():
            from game.voyage.endless import EndlessScene

            return EndlessScene(services)
        case requests.OpenSettings():
            from game.app.settings_screen import SettingsScene

            return SettingsScene(services)
    return None


def _puzzle(context: LevelContext, services: Services) -> Scene:
    match task := context.level.task:
        case Terraform():
            from game.kinds.terraform.screen import TerraformScene

            return TerraformScene(services, context, task)
        case Fool():
            from game.kinds.fool.screen import FoolScene

            return FoolScene(services, context, task)
        case None:
            from game.kinds.guess.screen import PuzzleScene

            return PuzzleScene(services, context)


def _making(request: Request, services: Services) -> Scene | None:
    match request:
        case requests.Edit():
            from game.editor.screen import EditorScene

            return EditorScene(services, request)
        case requests.OpenMyLevels():
            from game.library.my_levels import MyLevelsScene

            return MyLevelsScene(services)
        case requests.EditPack():
            from game.library.pack_editor import PackEditorScene

            return PackEditorScene(services, request)
        case requests.OpenFile():
            from game.library.open_file import OpenFileScene

            return OpenFileScene(services)
        case requests.Preview():
            from game.library.preview import PreviewScene

            return PreviewScene(services, request)
        case requests.Teach():
            from game.classroom.screen import ClassroomScene

            return ClassroomScene(services, request)
        case requests.Export():
            from game.export.run import run_order
            from game.library.export_screen import ExportScene

            return ExportScene(services, request, run_order)
    return None
