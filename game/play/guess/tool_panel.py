"""The tools beside a guess level: the tags or, with an island lifted, what can be done with it."""

from functools import partial

from game.core.rules import Pose
from game.core.shapes import letter
from game.play.guess.board import GuessBoard
from game.play.guess.letter_tray import NUMBERED, LetterTray
from game.puzzles import scoring
from game.widgets.box import Box
from game.widgets.buttons import button, button_row
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.theme import HEADING, SMALL

SMALL_ROW = 34


def draw_tools(frame: Frame, box: Box, guess_board: GuessBoard, tray: LetterTray) -> None:
    has_islands = bool(guess_board.round.truth.islands)
    for label, key, way in (("Previous island", ",", -1), ("Next island", ".", 1)):
        frame.offer(
            Command(label, partial(guess_board.cycle, way), (key,), has_islands, repeats=True)
        )
    if guess_board.ghost:
        _ghost_tools(frame, box, guess_board, guess_board.ghost.island)
    else:
        _tag_tools(frame, box, guess_board)
        tray.draw(frame, box)


def _tag_tools(frame: Frame, box: Box, guess_board: GuessBoard) -> None:
    played, name, can = guess_board.round, letter(guess_board.tag), guess_board.cursor is not None
    if can:
        how = f"Space tags it {name}. N gives it a new letter. L lifts it to compare."
    elif played.is_sorting:
        how = f"Give twins one letter. A click tags {name}; a right-click starts a new letter."
    else:
        how = f"Click an island to tag it {name}. Drag one onto another to compare."
    frame.paragraph(how, box.take_top(36, 6), SMALL, frame.theme.muted)
    tag = guess_board.tag_and_go_on
    frame.offer(
        Command("Tag the island", partial(tag, guess_board.tag), ("space",), can),
        Command("Tag with a new letter", partial(tag, played.unused_tag), ("n",), can),
        Command("Lift the island", guess_board.lift, ("l",), can),
    )
    for number in range(NUMBERED if played.is_sorting else 0):
        frame.offer(Command("Tag", partial(tag, number), (str(number + 1),), listed=False))


def _ghost_tools(frame: Frame, box: Box, guess_board: GuessBoard, lifted: int) -> None:
    theme, rules, fit = frame.theme, guess_board.round.level.rules, guess_board.fit
    lower, upper = box.take_bottom(SMALL_ROW, 6), box.take_bottom(SMALL_ROW, 6)
    if fit and fit.differing:
        differing = (
            "1 cell differs" if len(fit.differing) == 1 else f"{len(fit.differing)} cells differ"
        )
        frame.flow(f"Not a match: {differing}", box, HEADING, theme.bad, gap=3)
    else:
        frame.flow(
            "A match" if fit else "Compare", box, HEADING, theme.good if fit else None, gap=3
        )
    moving = "Drag it, or use the arrows, to lay it on another island."
    frame.flow(
        "This is the best fit that the rules allow." if fit else moving, box, SMALL, theme.muted
    )

    paired = guess_board.target is not None
    is_free = guess_board.round.is_free_to_check(lifted, guess_board.target or 0)
    label = "Check this pair" if is_free else f"Check this pair  (−{scoring.HINT})"
    button(
        frame,
        upper,
        Command(label, guess_board.check, ("c",), paired and not fit),
        name="check pair",
    )
    if rules.rotations or rules.reflections:
        name, turns = ("Turn", 1) if rules.rotations else ("Half turn", 2)
        turn = Command(name, partial(guess_board.turn, Pose(turns)), ("r",), icon="turn")
        button(frame, lower.take_left(SMALL_ROW + 2, 6), turn)
    if rules.reflections:
        flip = Command(
            "Mirror", partial(guess_board.turn, Pose(mirrored=True)), ("f",), icon="mirror"
        )
        button(frame, lower.take_left(SMALL_ROW + 2, 6), flip)
    tag_both = Command("Tag both", guess_board.tag_both, ("space",), paired)
    button_row(
        frame,
        lower,
        [tag_both, Command("Put back", partial(guess_board.hold, None), ("escape", "l"))],
    )
