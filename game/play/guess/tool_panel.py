"""The tools beside a guess level: the tags or, with an island lifted, what can be done with it."""

from collections import Counter
from functools import partial
from math import ceil

from game.core.rules import SLIDE_ONLY, Pose
from game.core.shapes import letter
from game.drawing.sprites import draw_island
from game.play.guess.board import GuessBoard
from game.puzzles import scoring
from game.widgets.box import Box
from game.widgets.buttons import button, button_row, chip
from game.widgets.controls import Command, Control
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import HEADING, KEYCAP, SMALL, Style, label_colour, mix

# The columns of the tray of letters and the height of its tiles, roomiest first.
LAYOUTS = ((4, 58), (4, 46), (5, 40), (6, 32), (8, 28), (11, 24))
LOWEST_PICTURED = 40  # a lower tile shows only its letter
LARGEST_PICTURED = 2000  # an island with more cells gets no picture
GAP = 5
TAGS_WITH_DIGITS = 9  # in a sorting, 1 to 9 choose the letters A to I
SMALL_ROW = 34
TASK_STYLE = Style("bold", 14)
MOST_ISLANDS_AT_A_GLANCE = 5  # a board with more offers tags before they are asked for
ELBOW, BAR = frozenset({(0, 0), (1, 0), (1, 1)}), frozenset({(0, 0), (0, 1), (0, 2)})
EXAMPLE_SORTING = ((ELBOW, 0), (ELBOW, 0), (BAR, 1))  # each island, and its tag


class LetterTray:
    """A tile for each letter in use, and one for a new letter. A click chooses one."""

    def __init__(self, guess_board: GuessBoard) -> None:
        self._board = guess_board
        self._scroller = Scroller("letters")  # needed only with more letters than a sorting has

    @property
    def _tags(self) -> list[int]:
        """The letters that have a tile: those in use, the chosen one and a new one."""
        played = self._board.round
        return sorted({*played.tags.now.values(), self._board.tag, played.unused_tag})

    def choose_next(self) -> None:
        """Choose the letter after the chosen one, or the first after the last."""
        tags = self._tags
        self._board.choose(tags[(tags.index(self._board.tag) + 1) % len(tags)])

    def draw(self, frame: Frame, box: Box) -> None:
        """Draw a tile for each letter in use, the chosen one and a new one. They may scroll."""
        played, tags = self._board.round, self._tags
        counts = Counter(played.tags.now.values())
        firsts = {tag: island for island, tag in sorted(played.tags.now.items(), reverse=True)}
        fitting = (
            (columns, height)
            for columns, height in LAYOUTS
            if ceil(len(tags) / columns) * (height + GAP) - GAP <= box.h
        )
        columns, height = next(fitting, LAYOUTS[-1])
        rows = ceil(len(tags) / columns)
        with self._scroller.area(frame, box, rows * (height + GAP) - GAP) as content:
            for start in range(0, len(tags), columns):
                if (row := content.take_top(height, GAP)).within(box).h:
                    for tag, place in zip(tags[start:], row.columns(columns, GAP), strict=False):
                        self._draw_tile(frame, place, tag, firsts.get(tag), counts[tag])

    def _draw_tile(self, frame: Frame, box: Box, tag: int, first: int | None, count: int) -> None:
        """Draw a letter's tile, with a picture of `first`, the first of its `count` islands."""
        theme, played, name = frame.theme, self._board.round, f"tag {letter(tag)}"
        frame.add(Control(name, box, partial(self._board.choose, tag), radius=8))
        face = theme.raised if count else theme.well
        frame.panel(box, mix(face, theme.text, 0.11 * frame.is_hovered(name)), 8)
        if tag == self._board.tag and self._board.is_tagging:
            frame.outline(box, theme.accent, 8)
        if box.h < LOWEST_PICTURED:
            chip(frame, box.centre, 11, letter(tag), tag)
            return
        inside = box.inset(4)
        upper, lower = inside.take_left(20, 2).rows(2)
        chip(frame, upper.centre, 9.5, letter(tag), tag)
        if played.is_sorting and tag < TAGS_WITH_DIGITS and self._board.cursor is not None:
            frame.text(str(tag + 1), lower, KEYCAP, theme.muted, "centre")
        if first is None:
            frame.icon("plus", inside.centre, 16, theme.muted)
        elif len(island := played.truth.islands[first]) <= LARGEST_PICTURED:
            draw_island(frame, inside, island, 12, label_colour(tag), played.level.rules)


def draw_tools(frame: Frame, box: Box, guess_board: GuessBoard, tray: LetterTray) -> None:
    """Draw the tools for tagging or, while an island is lifted, those for comparing it."""
    has_islands = bool(guess_board.round.truth.islands)
    for label, key, way in (("Previous island", ",", -1), ("Next island", ".", 1)):
        frame.offer(
            Command(label, partial(guess_board.cycle, way), (key,), has_islands, repeats=True)
        )
    if guess_board.ghost:
        _draw_ghost_tools(frame, box, guess_board, guess_board.ghost.island)
        return
    _offer_tag_keys(frame, guess_board, tray)
    is_crowded = len(guess_board.round.truth.islands) > MOST_ISLANDS_AT_A_GLANCE
    if is_crowded or guess_board.is_tagging or guess_board.cursor is not None:
        frame.paragraph(_how_to_tag(guess_board), box.take_top(36, 6), SMALL, frame.theme.muted)
        tray.draw(frame, box)


def draw_example_sorting(frame: Frame, box: Box) -> None:
    """Draw what a sorting asks for: two twins with one letter, and another shape with another."""
    frame.panel(box, frame.theme.well, 9)
    words, example = box.inset(6, 3).rows(2)
    frame.text("New task: give twins one letter", words, TASK_STYLE, frame.theme.accent, "centre")
    for column, (island, tag) in zip(example.columns(3), EXAMPLE_SORTING, strict=True):
        place = column.middle(54, column.h)
        chip(frame, place.take_left(20).centre, 9.5, letter(tag), tag)
        draw_island(frame, place, island, 10, label_colour(tag), SLIDE_ONLY)


def _how_to_tag(guess_board: GuessBoard) -> str:
    """Return a line on what a click, or a key, will do to an island."""
    name = letter(guess_board.tag)
    if guess_board.cursor is not None:
        return f"Space tags it {name}. N gives it a new letter. L lifts it to compare."
    if guess_board.is_tagging:
        return f"Click an island to tag it {name}, or choose another letter here."
    return "Drag one island onto another to compare, or tag twins with a letter:"


def _offer_tag_keys(frame: Frame, guess_board: GuessBoard, tray: LetterTray) -> None:
    """Offer the keys that choose a letter, and that tag or lift an island."""
    played, has_cursor = guess_board.round, guess_board.cursor is not None
    tag = guess_board.tag_and_go_on
    frame.offer(
        Command("Tag the island", partial(tag, guess_board.tag), ("space",), has_cursor),
        Command("Tag with a new letter", partial(tag, played.unused_tag), ("n",), has_cursor),
        Command("Lift the island", guess_board.lift, ("l",), has_cursor),
        Command("Next letter", tray.choose_next, ("t",), repeats=True),
    )
    takes_digits = played.is_sorting and (has_cursor or guess_board.has_used_letters)
    for number in range(TAGS_WITH_DIGITS if takes_digits else 0):
        frame.offer(Command("Tag", partial(tag, number), (str(number + 1),), listed=False))


def _draw_ghost_tools(frame: Frame, box: Box, guess_board: GuessBoard, lifted: int) -> None:
    """Draw the result of a comparison, and the buttons that check, turn or put back the ghost."""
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
    costs_a_star = not is_free and guess_board.round.would_lose_a_star(scoring.HINT_COST)
    label = "Check this pair (costs a star)" if costs_a_star else "Check this pair"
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
