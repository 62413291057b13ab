"""The top bar of a level's screens, from the question to the reveal."""

from functools import partial

from game.play.context import LevelContext
from game.scenes.requests import Back, Edit, Export, SeeAnswers, Teach
from game.scenes.scene import Scene
from game.ui.box import Box
from game.ui.controls import Command, Request
from game.ui.dialogs import Question
from game.ui.frame import Frame


def level_header(
    scene: Scene, frame: Frame, context: LevelContext, export: Export, room: float = 0
) -> tuple[Box, Box]:
    """`export` holds the level as it is on show, which is also how the classroom gets it."""
    level = context.level
    # The classroom and the editor show answers, which would spoil a run.
    free = not context.run or bool(export.moment)
    teach = SeeAnswers((level,), lambda: Teach(export.content))
    more = (
        Command("Copy the share code", lambda: scene.services.share(level), ("ctrl+c",)),
        Command("Open in the classroom", lambda: teach, ("ctrl+t",), free),
        Command("Edit a copy", lambda: Edit(level), ("ctrl+d",), free),
        Command("Export…", lambda: export, ("ctrl+e",), free),
    )
    back = partial(_back, scene, context)
    return scene.header(frame, level.name, context.whereabouts, back=back, more=more, room=room)


def _back(scene: Scene, context: LevelContext) -> Request | None:
    if not (context.run and context.run.lives):
        return Back()
    text = "A run cannot be taken up again. Its score so far counts towards your best."
    scene.open(Question("End this run?", text, [Command("End the run", Back)], "Keep playing"))
    return None
