"""What the screens of a level share, from the question to the reveal."""

from game.core.level import Level
from game.play.context import LevelContext
from game.scenes.requests import Back, Edit, Export, Teach
from game.scenes.scene import Scene
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.controls import Command, Request
from game.ui.dialogs import Question
from game.ui.frame import Frame


class LevelScene(Scene):
    def __init__(self, services: Services, context: LevelContext) -> None:
        super().__init__(services)
        self.context = context
        self.level = context.level

    def level_header(
        self, frame: Frame, shown: Level, export: Export, room: float = 0
    ) -> tuple[Box, Box]:
        """The top bar, whose menu takes the level as `shown` elsewhere."""
        level, context = self.level, self.context
        # The classroom and the editor show answers, which would spoil a run.
        free = not context.run or bool(export.moment)
        more = (
            Command("Copy the share code", lambda: self.services.share(level), ("ctrl+c",)),
            Command("Open in the classroom", lambda: Teach(shown), ("ctrl+t",), free),
            Command("Edit a copy", lambda: Edit(level), ("ctrl+d",), free),
            Command("Export…", lambda: export, ("ctrl+e",), free),
        )
        return self.header(
            frame, level.name, context.whereabouts, back=self.back, more=more, room=room
        )

    def back(self) -> Request | None:
        if not self.context.run:
            return Back()
        text = "A run cannot be taken up again. Its score so far counts towards your best."
        self.open(Question("End this run?", text, [Command("End the run", Back)], "Keep playing"))
        return None
