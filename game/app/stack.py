"""The open screens, one over another, and how requests change them."""

from contextlib import ExitStack
from dataclasses import dataclass

from game.app.router import scene_for
from game.scenes import requests
from game.scenes.scene import Scene
from game.scenes.services import Services
from game.ui.controls import Request
from game.ui.help import Help
from game.ui.input_state import InputState
from game.voyage.title import TitleScene


@dataclass(frozen=True)
class Layer:
    scene: Scene
    input_state: InputState


class SceneStack:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.layers = [Layer(TitleScene(services), InputState())]

    @property
    def top(self) -> Layer:
        return self.layers[-1]

    def carry_out(self, request: Request | None) -> None:
        match request:
            case None:
                pass
            case requests.Quit():
                self.close_all()
            case requests.Back():
                self._pop()
            case requests.Instead(following):
                self._pop()
                self.carry_out(following)
            case requests.ShowHelp():
                self.top.scene.open(Help(self.top.scene.tips))
            case requests.Deliver(reading, source):
                self.top.scene.close_dialog()
                self.carry_out(self.top.scene.receive(reading, source))
            case _:
                self._open(request)

    def _open(self, request: Request) -> None:
        if not self.top.scene.answer(request):
            self._push(scene_for(request, self._services))
        if isinstance(request, requests.OpenMap) and request.then:
            self._open(requests.Play(request.then))

    def _push(self, scene: Scene) -> None:
        below = self.top
        below.input_state.let_go()
        below.scene.autosave()
        scene.behind = below.scene.name
        input_state = InputState(below.input_state.pointer)
        input_state.by_keyboard = below.input_state.by_keyboard
        self.layers.append(Layer(scene, input_state))

    def _pop(self) -> None:
        if len(self.layers) > 1:
            closed = self.layers.pop()
            closed.input_state.let_go()
            closed.scene.leave()
            self.top.input_state.pointer = closed.input_state.pointer
            self.top.input_state.forget_press()
            self.top.scene.resume()

    def close_all(self) -> None:
        """Every screen gets its chance to keep its work, even if one above it fails to."""
        with ExitStack() as closing:
            closing.callback(self._services.settings.flush)
            closing.callback(self._services.progress.flush)
            for layer in self.layers:
                closing.callback(layer.scene.leave)
            self.layers = []
