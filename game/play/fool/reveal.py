"""The reveal of Fool the bot: the bot and the solver count the same board, side by side."""

from collections.abc import Hashable

from game.core.jobs import Steps, portion
from game.core.mistakes import BOTS, Mistake, confused_pair
from game.core.replay.schedule import Moment
from game.core.rules import USUAL_ORDER
from game.core.solver import Solution
from game.drawing.board import raw_toggle
from game.drawing.bots import CAST, Mood
from game.drawing.rules_note import draw_changed_rules
from game.drawing.search_animation import SearchAnimation
from game.drawing.shelf import families_among
from game.play.fool.bot_view import draw_bot
from game.play.fool.live_keys import key_text
from game.puzzles.fool.task import Fool
from game.screens.replay import Replay, replay_of
from game.screens.requests import Reveal
from game.screens.reveal_screen import RevealScene
from game.screens.screen import Scene
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import CODE, GAP, HEADING, SMALL, mix

SHELF_HEIGHT, BOT_HEIGHT = 88, 112


def open_duel(services: Services, request: Reveal) -> Steps[Scene]:
    level = request.context.level
    assert isinstance(level.task, Fool)
    bot, replay = BOTS[level.task.bot], (yield from portion(replay_of(services, request), 0, 0.8))
    grid, truth = replay.outcome.grid, replay.truth
    belief = yield from portion(bot.solve_in_steps(grid, level.rules), 0.8, 1)
    keys = []
    for island in confused_pair(truth, belief) or range(min(3, len(truth.islands))):
        cells = truth.islands[island]
        keys.append((yield from bot.key_in_steps(cells, grid.width, level.rules, USUAL_ORDER)))
    return DuelReveal(services, request, replay, bot, belief, keys)


class DuelReveal(RevealScene):
    def __init__(
        self,
        services: Services,
        request: Reveal,
        replay: Replay,
        bot: Mistake,
        belief: Solution,
        keys: list[Hashable],
    ) -> None:
        """`keys` are the bot's, for the two islands that it confuses or else the first few."""
        super().__init__(services, request, replay)
        rules = self.level.rules
        self._bot, self._belief = bot, belief
        self._pair = confused_pair(self.truth, belief)
        self._keys = list(map(key_text, keys))
        self._fooled_at: float | None = None
        self._animations = {
            CAST[bot.name].name: SearchAnimation(self._belief, rules, "bot "),
            "The solver": SearchAnimation(self.truth, rules, "solver "),
        }

    def _has_parted(self, moment: Moment) -> bool:
        return self._pair is not None and self._pair[1] < max(moment.landed, moment.flying.stop)

    def verdict(self, moment: Moment) -> str:
        if self.outcome.solved:
            return self.outcome.cheer
        return "Not this time" if self.outcome.ends_round else "Not fooled"

    def commentary(self, moment: Moment) -> str:
        if self._has_parted(moment):
            alike = self._keys[0] == self._keys[1]
            wrong = "two different islands one key" if alike else "two twins different keys"
            return f"Here they part. The bot gives {wrong}."
        return "Both find the same islands. Each files them by its own key."

    def draw_stage(self, frame: Frame, box: Box, side: Box, moment: Moment) -> None:
        parted = self._has_parted(moment)
        self._draw_keys(frame, side.inset(4, 0), shown=parted or moment.is_last)
        if parted and self._fooled_at is None:
            self._fooled_at = frame.now
        mood: Mood = "fooled" if self._pair else "gloating" if moment.is_last else "proud"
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
