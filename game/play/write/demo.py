"""The screen that shows a new idea at work, before the step of Write it that needs it."""

from game.play.write.demo_slides import DEMOS
from game.puzzles.exercises import Exercise
from game.screens.services import Services
from game.widgets.controls import Request


def has_demo(exercise: Exercise) -> bool:
    """Return whether an exercise brings in a new idea, which a demo shows."""
    return exercise.name in DEMOS


def demo_of(services: Services, exercise: Exercise) -> Request | None:
    """Return the request to open an exercise's demo, or None if it has none."""
    return None
