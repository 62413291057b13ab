"""Fool the bot's puzzle screen, the reveal in which bot and solver both count, and its form."""

from collections.abc import Hashable
from functools import lru_cache, partial
from math import ceil, sin

from game.core.grid import Cells
from game.core.jobs import Steps, scale_progress
from game.core.level import Level
from game.core.mistakes import BOTS, Mistake, confused_pair
from game.core.replay.schedule import Moment
from game.core.rules import USUAL_ORDER
from game.core.shapes import letter
from game.core.solver import NO_ISLANDS, Solution, find_islands, group
from game.core.words import counted
from game.drawing.board import raw_toggle
from game.drawing.bots import BOT_CHARACTERS, Mood, portrait
from game.drawing.characters import bobbing, draw_speech
from game.drawing.rules_note import draw_changed_rules, draw_rules
from game.drawing.search_animation import SearchAnimation
from game.drawing.shelf import families_among
from game.drawing.sprites import draw_island
from game.play.flip_board import FlipScreen
from game.play.form import FORM_LINE, Form
from game.puzzles.fool.rules import Fool, FoolRound
from game.screens.level_header import STUCK, TAKE_IT_AWAY
from game.screens.requests import Reveal
from game.screens.reveal_screen import Replay, RevealScreen, replay_of
from game.screens.screen import Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button, chip
from game.widgets.code_page import CODE_LINE_HEIGHT, draw_code
from game.widgets.controls import Command, Topic
from game.widgets.dialogs import Menu
from game.widgets.frame import Frame
from game.widgets.theme import BODY, CODE, GAP, HEADING, SMALL, TITLE, label_colour, mix

SHAKE_SECONDS = 0.9
LIVE_KEYS_HEIGHT = 88
KEY_COLUMNS, KEY_ROWS = 3, 2
MOST_LAND = 300  # cells; more would hold up the brush
MOST_KEY_CHARACTERS = 80  # more would not fit anywhere
BOT_WIDTH = 176
SHELF_HEIGHT, BOT_HEIGHT = 88, 112


def draw_bot(frame: Frame, box: Box, bot: str, mood: Mood, fooled_at: float | None = None) -> None:
    """Draw a bot and its speech, which is over it in a tall box and beside it in a wide one.

    It shakes for a moment after the time `fooled_at`.
    """
    box = box.inset()  # a copy, so that taking room from it leaves the caller's alone
    is_tall = box.h > box.w
    if is_tall:
        frame.text(BOT_CHARACTERS[bot].name, box.take_bottom(24, 4), HEADING, align="centre")
    size = min(140, box.w, box.h)
    place = box.take_bottom(size, 18) if is_tall else box.take_left(size, 14)
    x, y = bobbing(frame, place.centre)
    shaken = frame.motion(fooled_at, SHAKE_SECONDS)
    x += 7 * (1 - shaken) * sin(40 * shaken)
    frame.picture(portrait(bot, mood, frame.pixels(size)), (x, y))
    draw_speech(frame, box, BOT_CHARACTERS[bot].says(mood), place.centre)


def key_text(key: Hashable) -> str:
    """Return a key much as Python would print it, so that even an empty text can be seen."""
    return repr(key).replace(", ", ",").replace("'", '"')[:MOST_KEY_CHARACTERS]


@lru_cache(maxsize=2)
def grouped_by_bot(bot: Mistake, level: Level, land: Cells) -> tuple[Solution, list[Hashable]]:
    """Return the islands of a drawing as the bot groups them, and its key for each.

    Both are empty if there is no land, or too much to keep up with.
    """
    if not 0 < len(land) <= MOST_LAND:
        return NO_ISLANDS, []
    islands = find_islands(level.grid.flipped(land), level.rules)
    keys = [bot.key_of(island, level.grid.width, level.rules) for island in islands]
    return group(islands, keys), keys


def draw_live_keys(frame: Frame, box: Box, bot: Mistake, level: Level, land: Cells) -> None:
    """Draw a panel that lists the drawn islands, each with the bot's letter and key for it."""
    theme = frame.theme
    grouped, keys = grouped_by_bot(bot, level, land)
    frame.panel(box)
    inside = box.inset(8)
    if not keys:
        why = "This is too much land to list." if land else "Draw an island to see its key here."
        frame.text(why, inside, SMALL, theme.muted, "centre")
        return
    columns = min(KEY_COLUMNS, ceil(len(keys) / KEY_ROWS))
    places = [place for row in inside.rows(KEY_ROWS, 4) for place in row.columns(columns, 4)]
    if len(keys) > len(places):
        rest = f"and {len(keys) - len(places) + 1} more"
        frame.text(rest, places.pop(), SMALL, theme.muted, "centre")
    for place, island, family, key in zip(
        places, grouped.islands, grouped.family_of, keys, strict=False
    ):
        frame.panel(place, theme.well, 7)
        row = place.inset(8, 4)
        draw_island(frame, row.take_left(36, 4), island, 12, label_colour(family), level.rules)
        chip(frame, row.take_left(22, 8).centre, 10, letter(family), family)
        row.take_left(frame.text("key", row, SMALL, theme.muted).w, 6)
        frame.text(key_text(key), row, CODE, theme.accent)


class FoolScreen(FlipScreen[FoolRound]):
    """The screen on which the player draws islands for a bot to miscount."""

    commit_label = "Challenge the bot"
    topics = (
        Topic(
            "Draw islands",
            "Drag to draw land. Start on land, or use the right button, to rub it out. From the "
            "keyboard, the arrows choose a cell.",
            "space ctrl+z ctrl+y x",
        ),
        Topic(
            "Fool the bot",
            "Its key leaves something out. Islands that it takes for twins share a letter. Any "
            "trick wins, and the fewest cells earn three stars.",
            "enter",
        ),
        STUCK,
        TAKE_IT_AWAY,
    )

    def draw_board(self, frame: Frame, box: Box) -> None:
        """Draw the bot, the player's drawing as the bot groups it, and its key for each island."""
        bot, land = self.round.bot, self.flip_board.flips
        draw_live_keys(frame, box.take_bottom(LIVE_KEYS_HEIGHT, 8), bot, self.level, land)
        column = box.take_left(BOT_WIDTH, GAP).middle(BOT_WIDTH, 310)
        draw_bot(frame, column, bot.name, "gloating" if self.round.is_known_wrong else "proud")
        grouped, _ = grouped_by_bot(bot, self.level, land)
        paint = partial(self.board.colour_families, grouped)
        with self.flip_board.drawn(frame, box, self.flip_board.start_drawing, paint, self.hint):
            self.board.family_letters(frame, grouped)

    def draw_side(self, frame: Frame, box: Box) -> None:
        """Draw the goal, the rules, the bot's code, and the number of cells drawn against par."""
        theme, bot, par = frame.theme, self.round.bot, self.round.par
        frame.flow("Fool the bot", box, SMALL, theme.accent, gap=2)
        frame.flow("Draw a board that it miscounts.", box, TITLE, gap=6)
        draw_rules(frame, box, self.level.rules)
        tally = box.take_bottom(22, 6)
        frame.text(counted(len(self.flip_board.flips), "cell"), tally, BODY)
        if par:
            frame.text(f"{par} for three stars", tally, BODY, theme.muted, "right")
        lines = bot.code(self.level.grid.width, self.level.rules)
        draw_code(frame, box.take_top(len(lines) * CODE_LINE_HEIGHT + 14).inset(-6, 0), lines)


def open_reveal(services: Services, request: Reveal) -> Steps[Screen]:
    """Return the reveal in which the bot and the solver both count the player's board."""
    level = request.context.level
    assert isinstance(level.task, Fool)
    bot = BOTS[level.task.bot]
    replay = yield from scale_progress(replay_of(services, request), 0, 0.8)
    grid, truth = replay.outcome.grid, replay.truth
    belief = yield from scale_progress(bot.solve_in_steps(grid, level.rules), 0.8, 1)
    keys = []
    for island in confused_pair(truth, belief) or range(min(3, len(truth.islands))):
        cells = truth.islands[island]
        keys.append((yield from bot.key_in_steps(cells, grid.width, level.rules, USUAL_ORDER)))
    return FoolReveal(services, request, replay, bot, belief, keys)


class FoolReveal(RevealScreen):
    """Fool the bot's reveal, with the bot and the solver counting the same board side by side."""

    def __init__(
        self,
        services: Services,
        request: Reveal,
        replay: Replay,
        bot: Mistake,
        belief: Solution,
        keys: list[Hashable],
    ) -> None:
        """Make the reveal, given how the bot groups the islands (`belief`) and some of its keys.

        The keys are for the two islands that it confuses, or else for the first few.
        """
        super().__init__(services, request, replay)
        rules = self.level.rules
        self._bot, self._belief = bot, belief
        self._pair = confused_pair(self.truth, belief)
        self._keys = list(map(key_text, keys))
        self._fooled_at: float | None = None
        self._animations = {
            BOT_CHARACTERS[bot.name].name: SearchAnimation(self._belief, rules, "bot "),
            "The solver": SearchAnimation(self.truth, rules, "solver "),
        }

    def _counts_have_parted(self, moment: Moment) -> bool:
        """Return whether the replay has reached the island that the bot gets wrong."""
        return self._pair is not None and self._pair[1] < max(moment.landed, moment.flying.stop)

    def verdict(self, moment: Moment) -> str:
        """Return the cheer for a win, "Not fooled" while tries are left, or "Not this time"."""
        if self.outcome.solved:
            return self.outcome.cheer
        return "Not this time" if self.outcome.ends_round else "Not fooled"

    def commentary(self, moment: Moment) -> str:
        """Return a remark on the two counts, which says how the bot errs once they have parted."""
        if self._counts_have_parted(moment):
            alike = self._keys[0] == self._keys[1]
            wrong = "two different islands one key" if alike else "two twins different keys"
            return f"Here they part. The bot gives {wrong}."
        return "Both find the same islands. Each files them by its own key."

    def draw_stage(self, frame: Frame, box: Box, side: Box, moment: Moment) -> None:
        """Draw the bot's count beside the solver's in `box`, and its flaw and keys in `side`."""
        parted = self._counts_have_parted(moment)
        self._draw_keys(frame, side.inset(4, 0), shown=parted or moment.is_last)
        if parted and self._fooled_at is None:
            self._fooled_at = frame.now
        mood: Mood = "gloating" if moment.is_last else "proud"
        if self._pair:
            mood = "fooled"
        talk = box.take_top(BOT_HEIGHT, 6).middle(460, BOT_HEIGHT)
        draw_bot(frame, talk, self._bot.name, mood, self._fooled_at)
        divider = mix(frame.theme.sea, frame.theme.muted, 0.3)
        frame.panel(box.middle(2, box.h), divider, 1)
        for column, (name, animation) in zip(
            box.columns(2, 2 * GAP), self._animations.items(), strict=True
        ):
            count = families_among(animation.solution, moment.landed)
            heading = f"{name} counts {count:,}" if moment.is_last else name
            frame.text(heading, column.take_top(22, 6), HEADING, align="centre")
            shelf = column.take_bottom(SHELF_HEIGHT, 8)
            with animation.board_drawn(frame, column, moment, zooms=False, edged=True):
                for island in self._pair if self._pair and parted else ():
                    animation.board.outline(frame, self.truth.islands[island], frame.theme.cursor)
            frame.panel(shelf)
            animation.draw_shelf(frame, shelf.inset(10), moment)
        frame.offer(raw_toggle(*(each.board for each in self._animations.values())))
        for animation in self._animations.values():
            animation.draw_flights(frame, moment)

    def _draw_keys(self, frame: Frame, box: Box, *, shown: bool) -> None:
        """Draw the bot's flaw and, once they are `shown`, its keys and how to mend them."""
        theme = frame.theme
        draw_changed_rules(frame, box, self.level.rules)
        frame.flow(f"Its flaw: {self._bot.title.lower()}", box, HEADING)
        if not (shown and self._keys):
            frame.flow(f"For this bot, {self._bot.belief}.", box, SMALL, theme.muted)
            return
        which = "the two marked islands" if self._pair else "your islands, in order"
        frame.flow(f"Its keys for {which}:", box, SMALL, theme.muted)
        for key in self._keys:
            row = box.take_top(30, 5)
            frame.panel(row, theme.well, 7)
            frame.text(key, row.inset(8, 0), CODE, align="centre")
        if self._pair and self._bot.flaw:
            frame.flow(self._bot.flaw.fix, box.inset(0, 2), SMALL)
        elif not self._pair:
            frame.flow("It filed every island just as the solver did.", box.inset(0, 2), SMALL)


def draw_form(frame: Frame, box: Box, form: Form[Fool]) -> None:
    """Draw Fool the bot's part of the editor: the choice of bot, and what it believes."""
    bots = [Command(bot.title, partial(form.change, Fool(name), "")) for name, bot in BOTS.items()]
    row, bot = box.take_top(FORM_LINE, 8), BOTS[form.task.bot]
    pick = Command(bot.title, partial(form.open_menu, Menu(row, bots)), icon="down")
    button(frame, row, pick, name="Bot")
    frame.flow(f"It believes that {bot.belief}.", box, SMALL)
    about = "Players start from open water. Land that you draw only tries the bot out."
    frame.flow(about, box, SMALL, frame.theme.muted)
