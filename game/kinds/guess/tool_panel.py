"""The panel beside a guess level: the tags or, with an island lifted, what can be done with it."""

from functools import partial

from game.core.rules import Pose
from game.core.shapes import letter
from game.kinds.guess.board import GuessBoard
from game.play import scoring
from game.ui.box import Box
from game.ui.controls import Command, Control
from game.ui.frame import Frame
from game.ui.theme import HEADING, PAD, SMALL
from game.ui.widgets import button, button_row, chip

CHIP, CHIPS_SHOWN = 32, 7
SMALL_ROW = 34


def draw_tool_panel(frame: Frame, box: Box, guess_board: GuessBoard) -> None:
    frame.panel(box)
    inside = box.inset(PAD, PAD - 3)
    has_islands = bool(guess_board.round.truth.islands)
    for label, key, way in (("Previous island", ",", -1), ("Next island", ".", 1)):
        frame.offer(
            Command(label, partial(guess_board.cycle, way), (key,), has_islands, repeats=True)
        )
    if guess_board.ghost:
        _ghost_tools(frame, inside, guess_board)
    else:
        _tag_tools(frame, inside, guess_board)


def _tag_tools(frame: Frame, box: Box, guess_board: GuessBoard) -> None:
    theme, island = frame.theme, guess_board.cursor
    _chips(frame, box.take_bottom(CHIP + 4, 6), guess_board)
    frame.flow("Tag and compare", box, HEADING, gap=3)
    name = letter(guess_board.tag)
    if island is None:
        how = f"Click an island to tag it {name}. Drag one onto another to compare."
    else:
        how = f"Space tags it {name}. N gives it a new letter. L lifts it to compare."
    frame.flow(how, box, SMALL, theme.muted, gap=4)
    if guess_board.round.needs_tags:
        replay = "You have seen this answer. For a better score, tag every island correctly."
        frame.flow(replay, box, SMALL, theme.accent)
    can = island is not None
    frame.offer(
        Command("Tag the island", lambda: guess_board.toggle_tag(island or 0), ("space",), can),
        Command(
            "Tag with a new letter", lambda: guess_board.start_family(island or 0), ("n",), can
        ),
        Command("Lift the island", guess_board.lift, ("l",), can),
    )


def _chips(frame: Frame, row: Box, guess_board: GuessBoard) -> None:
    """Every tag in use and one to spare, a page at a time."""
    highest = max(guess_board.round.tags.now.values(), default=0)
    count = max(CHIPS_SHOWN, highest + 2, guess_board.tag + 1)

    def choose(tag: int) -> None:
        guess_board.tag = tag % count

    frame.offer(Command("Next letter", partial(choose, guess_board.tag + 1), ("t",), repeats=True))
    places, tags = row.inset(-4, 0).columns(CHIPS_SHOWN), range(count)
    if count > CHIPS_SHOWN:
        page = CHIPS_SHOWN - 1
        first = guess_board.tag - guess_board.tag % page
        tags = tags[first : first + page]
        more = partial(choose, first + page if first + page < count else 0)
        button(frame, places[-1].middle(CHIP, CHIP), Command("More letters", more, icon="right"))
    for tag, place in zip(tags, places, strict=False):
        name, disc = f"tag {letter(tag)}", place.middle(CHIP, CHIP)
        frame.add(Control(name, disc, partial(choose, tag), radius=CHIP / 2))
        if tag == guess_board.tag:
            frame.outline(disc.inset(-3), frame.theme.text, CHIP, 2)
        chip(frame, disc.centre, CHIP / 2 - (0 if frame.is_hot(name) else 1.5), letter(tag), tag)


def _ghost_tools(frame: Frame, box: Box, guess_board: GuessBoard) -> None:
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
    is_free = guess_board.round.free_checks or (
        guess_board.ghost
        and guess_board.round.is_free_to_check(guess_board.ghost.island, guess_board.target or 0)
    )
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
