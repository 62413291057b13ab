"""The reveal of Fool the bot: the bot and the solver count the same board, side by side."""

from game.core.level import Fool
from game.core.mistakes import BOTS, confused_pair
from game.play.narration import commentary
from game.play.schedule import Moment
from game.scenes.requests import Reveal
from game.scenes.reveal_scene import RevealScene
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.frame import Frame
from game.ui.theme import CODE, GAP, HEADING, PAD, SMALL
from game.views.rules_note import RULES_HEIGHT, draw_rules
from game.views.search_animation import SearchAnimation
from game.views.shelf import families_among

SHELF_HEIGHT = 104


class DuelReveal(RevealScene):
    def __init__(self, services: Services, request: Reveal, task: Fool) -> None:
        super().__init__(services, request)
        grid, rules = self.outcome.grid, self.level.rules
        self._bot = bot = BOTS[task.bot]
        self._belief = bot.solve(grid, rules)
        self._pair = confused_pair(self.truth, self._belief)
        self._keys = [
            str(bot.key_of(self.truth.islands[island], grid.width, rules)).replace(", ", ",")
            for island in self._pair or range(min(3, len(self.truth.islands)))
        ]
        self._animations = {
            "The bot": SearchAnimation(self._belief, rules, "bot "),
            "The solver": SearchAnimation(self.truth, rules, "solver "),
        }

    def _has_parted(self, moment: Moment) -> bool:
        return self._pair is not None and self._pair[1] < max(moment.landed, moment.flying.stop)

    def verdict(self) -> str:
        if self.outcome.solved:
            return "Fooled it!"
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
            frame.text(key, row.inset(8, 0), CODE, align="centre")
        if self._pair and self._bot.flaw:
            frame.flow(self._bot.flaw.fix, inside.inset(0, 2), SMALL)
