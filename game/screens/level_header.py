"""What a level's screens share from the question to the reveal: the top bar, and help topics."""

from dataclasses import replace

from game.puzzles.context import LevelContext
from game.screens.introduced import EVERYTHING, Introduced
from game.screens.requests import Edit, Export, OpenHandIn, SeeAnswers, Teach
from game.screens.screen import Screen
from game.screens.withholding import withheld_levels, withhold
from game.widgets.box import Box
from game.widgets.controls import Command, Topic
from game.widgets.frame import Frame

STUCK = Topic("Get unstuck", keys="h [ ] s")
TAKE_IT_AWAY = Topic("Use this level elsewhere", keys="ctrl+c ctrl+t ctrl+d ctrl+e")
PLAYBACK_KEYS = "space left right up down home end - +"


def level_header(
    screen: Screen,
    frame: Frame,
    context: LevelContext,
    export: Export,
    room: float = 0,
    introduced: Introduced = EVERYTHING,
) -> tuple[Box, Box]:
    """Draw the top bar of a level's screen, with its menu to share, teach, edit or export.

    Return the box under the bar, and a box in the bar that is `room` wide. `export` holds the level
    as it is on show, which is also how the classroom gets it. The menu leads to screens that offer
    both searches, so it has no button until they have been `introduced`.
    """
    level = context.level
    # Each of these leads to the answer, and a run has no second try to make up for that.
    is_allowed = not context.run or bool(export.moment)
    teach = SeeAnswers((level,), lambda: Teach(export.content))
    answers = [
        Command("Open in the classroom", lambda: teach, ("ctrl+t",), is_allowed),
        Command("Edit a copy", lambda: Edit(level), ("ctrl+d",), is_allowed),
    ]
    if context.kept and withheld_levels(screen.services, context.pack, [level]):
        withhold(screen, frame, answers, "Try this level first.")
        answers, export = [], replace(export, hides_answers=True)
    is_in_a_pack = context.kept and context.is_series and not context.chapter
    more = (
        Command(
            "Copy the share code", lambda: screen.services.share(level), ("ctrl+c",), is_allowed
        ),
        *answers,
        Command("Export…", lambda: export, ("ctrl+e",), is_allowed),
        *([Command("Hand in…", lambda: OpenHandIn(context))] if is_in_a_pack else []),
    )
    note = context.whereabouts if introduced.basics else ""
    hides_more = not introduced.both_searches
    return screen.header(frame, level.name, note, more=more, hides_more=hides_more, room=room)
