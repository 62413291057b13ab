"""The reveal of Fool the bot: the bot and the solver count the same board, side by side."""

from collections.abc import Hashable

from game.core.jobs import Steps, portion
from game.core.mistakes import BOTS, Mistake, confused_pair
from game.core.rules import USUAL_ORDER
from game.core.solver import Solution
from game.kinds.fool.task import Fool
from game.play.narration import commentary
from game.play.schedule import Moment
from game.scenes.requests import Reveal
from game.scenes.reveal_scene import Replay, RevealScene, replay_of
from game.scenes.scene import Scene
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.frame import Frame
from game.ui.theme import CODE, GAP, HEADING, PAD, SMALL
from game.views.rules_note import RULES_HEIGHT, draw_rules
from game.views.search_animation import SearchAnimation
from game.views.shelf import families_among

SHELF_HEIGHT = 104
MOST_KEY_CHARACTERS = 80  # more would not fit their row


def open_duel(services: Services, request: Reveal) -> Steps[Scene]:
    level = request.context.level
    assert isinstance(level.task, Fool)
    bot, replay = BOTS[level.task.bot], (yield from portion(replay_of(request), 0, 0.8))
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
        self._keys = [str(key).replace(", ", ",") for key in keys]
        self._animations = {
            "The bot": SearchAnimation(self._belief, rules, "bot "),
            "The solver": SearchAnimation(self.truth, rules, "solver "),
        }

    def _has_parted(self, moment: Moment) -> bool:
        return self._pair is not None and self._pair[1] < max(moment.landed, moment.flying.stop)

    def verdict(self) -> str:
        if self.outcome.solved:
            return self.outcome.cheer
        return "Not this time" if self.outcome.ends_round else "Not fooled"

    def figures(self, moment: Moment) -> dict[str, str]:
        return {
            "Bot": str(families_among(self._belief, moment.landed)),
            "Solver": str(families_among(self.truth, moment.landed)),
        }

    def caption(self, moment: Moment) -> tuple[str, str]:
        if moment.is_last and self.outcome.ends_round and self.level.takeaway.strip():
            return "Takeaway", self.level.takeaway
        if self._has_parted(moment):
            alike = self._keys[0] == self._keys[1]
            wrong = "two different islands one key" if alike else "two twins different keys"
            return "Here they part", f"The bot gives {wrong}."
        if moment.is_last:
            return "", "The bot filed every island just as the solver did."
        return "", commentary(moment, self.truth, self.level.rules)

    def draw_stage(self, frame: Frame, box: Box, side: Box, moment: Moment) -> None:
        parted = self._has_parted(moment)
        self._draw_keys(frame, side, shown=parted or moment.is_last)
        for column, (name, animation) in zip(
            box.columns(2, GAP), self._animations.items(), strict=True
        ):
            frame.text(name, column.take_top(22, 6), HEADING, align="centre")
            shelf = column.take_bottom(SHELF_HEIGHT, 8)
            with animation.board_drawn(frame, column, moment, zooms=False):
                for island in self._pair if self._pair and parted else ():
                    animation.board.outline(frame, self.truth.islands[island], frame.theme.cursor)
            frame.panel(shelf)
            animation.draw_shelf(frame, shelf.inset(10), moment)
        for animation in self._animations.values():
            animation.draw_flights(frame, moment)

    def _draw_keys(self, frame: Frame, box: Box, *, shown: bool) -> None:
        theme = frame.theme
        frame.panel(box)
        inside = box.inset(PAD, PAD - 3)
        draw_rules(frame, inside.take_bottom(RULES_HEIGHT, 4), self.level.rules)
        frame.flow(f"The bot: {self._bot.title.lower()}", inside, HEADING)
        if not (shown and self._keys):
            frame.flow(f"For this bot, {self._bot.belief}.", inside, SMALL, theme.muted)
            return
        which = "the two marked islands" if self._pair else "your islands, in order"
        frame.flow(f"Its keys for {which}:", inside, SMALL, theme.muted)
        for key in self._keys:
            row = inside.take_top(30, 5)
            frame.panel(row, theme.well, 7)
            frame.text(key[:MOST_KEY_CHARACTERS], row.inset(8, 0), CODE, align="centre")
        if self._pair and self._bot.flaw:
            frame.flow(self._bot.flaw.fix, inside.inset(0, 2), SMALL)
