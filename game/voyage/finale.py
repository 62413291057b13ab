"""The end of a chapter, a pack or the whole campaign."""

from functools import partial

from game.core.words import counted
from game.play.context import LevelContext
from game.scenes.requests import Back, Instead, OpenEndless, Play
from game.scenes.scene import Scene
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.controls import Command, Request
from game.ui.cues import Cue
from game.ui.easing import during, smooth
from game.ui.frame import Frame
from game.ui.scroller import Scroller
from game.ui.theme import BODY, GAP, HUGE, ROW, SMALL, TITLE
from game.ui.widgets import button_row, stars
from game.views.level_cards import card_places, level_card
from game.voyage.confetti import SHOWER_SECONDS, draw_confetti


class FinaleScene(Scene):
    name = "Score"
    tips = ("Choose a level to play it again for more stars.",)

    def __init__(self, services: Services, context: LevelContext) -> None:
        super().__init__(services)
        self._pack, self._chapter = context.pack, context.chapter
        self._solved = sum(bool(services.progress.stars([each])) for each in self._pack.levels)
        self._is_complete = self._solved == len(self._pack.levels)
        following = services.next_level()
        is_route_done = not following or (following.is_optional and not context.is_optional)
        self._ends_campaign = bool(self._chapter) and is_route_done
        # The optional chapter counts only once it too is finished.
        self._whole = [
            it.level for it in services.campaign_levels() if not (following and it.is_optional)
        ]
        self._cards = Scroller("levels")
        self._age = SHOWER_SECONDS if services.reduced_motion or not self._is_complete else 0.0

    def enter(self) -> None:
        if self._is_complete:
            self.services.sound(Cue.FANFARE)

    def tick(self, seconds: float) -> bool:
        self._age += seconds
        return self._age - seconds < SHOWER_SECONDS

    def _headline(self) -> tuple[str, str]:
        if self._ends_campaign:
            total = counted(len(self._whole), "level")
            return "Every sea is charted", f"You have solved all {total}."
        solved = f"{self._solved} of {counted(len(self._pack.levels), 'level')} solved."
        kind = f"Chapter {self._chapter}" if self._chapter else "Pack"
        return f"{kind} complete" if self._is_complete else f"{kind} so far", solved

    def draw(self, frame: Frame) -> None:
        theme, progress = frame.theme, self.services.progress
        body, _ = self.header(frame, self._pack.name)
        box = body.middle(980, 540)
        headline, detail = self._headline()
        frame.text(headline, box.take_top(64), HUGE, theme.accent, "centre")
        frame.text(detail, box.take_top(26, 8), BODY, theme.muted, "centre")
        levels = self._whole if self._ends_campaign else self._pack.levels
        earned, score = progress.stars(levels), progress.score(levels)
        rising = smooth(during(self._age, 0.1, 1.4))

        def totals(share: float) -> str:
            stars_text = f"{round(earned * share)} of {3 * len(levels)} stars"
            return f"{counted(round(score * share), 'point')}  ·  {stars_text}"

        frame.text(totals(rising), box.take_top(36, 16), TITLE, align="centre")
        name = "the whole campaign" if self._ends_campaign else self._pack.name
        result = f"Distinct Islands, {name}: {totals(1).replace('  ·  ', ', ')}"
        copy = Command(
            "Copy the score", lambda: self.services.copy(result, "the score"), ("ctrl+c",)
        )
        label, request = self._way_on()
        onward = Command(label, lambda: request, ("enter",))
        buttons = box.take_bottom(ROW + 8, GAP + 4).middle(620, ROW + 8)
        self._draw_levels(frame, box.middle(760, box.h))
        button_row(frame, buttons, [copy, onward], onward)
        draw_confetti(frame, self._age, 90 if self._ends_campaign else 40)

    def _draw_levels(self, frame: Frame, box: Box) -> None:
        levels = self._pack.levels
        columns = min(4, len(levels))
        box = box.middle(box.w * columns / 4, box.h)
        height = (box.h - GAP) / 2 - (20 if len(levels) > 8 else 0)
        for index, place in card_places(frame, box, self._cards, len(levels), columns, height):
            record = self.services.progress.of(levels[index])
            again = partial(Instead, Play(LevelContext(self._pack, index, self._chapter)))
            strip = level_card(frame, place, levels[index], f"level {index}", again)
            stars(frame, strip.take_right(54), record.stars)
            frame.text(counted(record.best, "point"), strip, SMALL, frame.theme.muted)

    def _way_on(self) -> tuple[str, Request]:
        campaign, unsolved = self.services.campaign, self.services.next_level()
        if self._ends_campaign and unsolved:
            return f"For more: {unsolved.pack.name}", Instead(Play(unsolved))
        if self._ends_campaign:
            return "Sail on in Endless", Instead(OpenEndless())
        if 0 < self._chapter < len(campaign) and not campaign[self._chapter].is_optional:
            pack = campaign[self._chapter]
            return f"Next: {pack.name}", Instead(Play(LevelContext(pack, 0, self._chapter + 1)))
        if self._chapter and unsolved:
            return f"Still to solve: {unsolved.level.name}", Instead(Play(unsolved))
        return "Done", Back()
