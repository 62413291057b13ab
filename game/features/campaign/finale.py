"""The screen that shows the score at the end of a chapter, a pack or the whole campaign."""

from dataclasses import replace

from game.core.words import counted
from game.drawing.chart import (
    draw_boat,
    draw_flag,
    draw_island_in,
    draw_way,
    island_of,
    point_along,
)
from game.drawing.cheers import draw_sparks
from game.drawing.confetti import CONFETTI_SECONDS, draw_confetti
from game.drawing.splashes import draw_splash
from game.features.campaign.level_row import LevelRow
from game.puzzles.context import LevelContext
from game.screens.requests import Back, Instead, OpenEndless, OpenHandIn, OpenProgram, Play
from game.screens.screen import Screen
from game.screens.services import Cue, Services
from game.screens.withholding import was_sent
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Request, Topic
from game.widgets.easing import during, pop, smooth
from game.widgets.frame import Frame
from game.widgets.theme import (
    BODY,
    BUTTON,
    HUGE,
    MAIN_BUTTON_HEIGHT,
    PAD,
    PANEL_ROUND,
    TITLE,
)

PANEL_HEIGHT = 222


class FinaleScreen(Screen):
    """A screen with a pack's score and its levels. It celebrates if they are all solved."""

    name = "Score"
    topics = (Topic("Go on", "Choose a level to play it again for more stars.", "enter h ctrl+c"),)

    def __init__(self, services: Services, context: LevelContext) -> None:
        """Work out whether the pack, or the whole campaign, is finished and to be celebrated."""
        super().__init__(services)
        self._context = context
        self._pack = context.pack
        self._chapter = context.chapter  # counted from 1; 0 outside the campaign
        self._solved = sum(bool(services.progress.stars([level])) for level in self._pack.levels)
        self._is_complete = self._solved == len(self._pack.levels)
        self._unsolved = services.unsolved_levels()
        is_route_done = all(place.is_optional for place in self._unsolved)
        # An optional chapter counts only once it too is finished.
        self._finished = [
            chapter for chapter in services.campaign if services.progress.has_solved(chapter.levels)
        ]
        self._ends_campaign = bool(self._chapter) and is_route_done and self._is_complete
        self._campaign_levels = [level for chapter in self._finished for level in chapter.levels]
        self.sea_name = context.sea_name
        self._level_row = LevelRow(services.progress)
        self._has_chosen_page = False
        is_animated = self._is_complete and not services.reduced_motion
        self._age = 0.0 if is_animated else CONFETTI_SECONDS  # seconds into the celebration

    def enter(self) -> None:
        """Play a fanfare if every level of the pack is solved."""
        if self._is_complete:
            self.services.sound(Cue.FANFARE)

    def tick(self, seconds: float) -> bool:
        """Move the celebration on, and return True for as long as the confetti falls."""
        self._age += seconds
        return self._age - seconds < CONFETTI_SECONDS

    def _headline(self) -> tuple[str, str]:
        """Return the heading, such as "Chapter 2 complete", and the line that goes under it."""
        if self._ends_campaign:
            total = counted(len(self._campaign_levels), "level")
            where = f" of {counted(len(self._finished), 'chapter')}" if self._unsolved else ""
            return "Every sea is charted", f"You have solved all {total}{where}."
        solved = f"{self._solved} of {counted(len(self._pack.levels), 'level')} solved."
        kind = f"Chapter {self._chapter}" if self._chapter else "Pack"
        return f"{kind} complete" if self._is_complete else f"{kind} so far", solved

    def draw(self, frame: Frame) -> None:
        """Draw the headline, the score, the two main buttons and the pack's levels.

        Hand in is the first button for a pack that was sent to the player.
        """
        theme = frame.theme
        hand_in = Command("Hand in…", lambda: OpenHandIn(self._context), ("h",))
        copy = Command("Copy the score", self._copy_score, ("ctrl+c",))
        body, _ = self.header(frame, self._pack.name, more=(hand_in, copy))
        panel = body.take_bottom(PANEL_HEIGHT, 8)
        self._draw_arrival(frame, body.take_left(body.w * 0.46))
        draw_confetti(frame, self._age, 90 if self._ends_campaign else 40)
        box = body.middle(body.w, 216)
        headline, detail = self._headline()
        frame.paragraph(headline, box.take_top(62), HUGE, theme.accent)
        frame.text(detail, box.take_top(26, 4), BODY)
        frame.text(self._totals(smooth(during(self._age, 0.1, 1.4))), box.take_top(36, 22), TITLE)
        onward_commands = self._onward_commands()
        is_homework = was_sent(self.services, self._pack)
        first, second, *_ = (hand_in, *onward_commands) if is_homework else (*onward_commands, copy)
        first = replace(first, shortcuts=("enter",))
        row = box.take_top(MAIN_BUTTON_HEIGHT)
        width = max(150, frame.width_of(second.label) + 32)
        main = row.take_left(min(330, row.w - width - 10), 10)
        button(frame, main, first, "primary", style=BUTTON)
        button(frame, row.take_left(width), second)
        self._draw_levels(frame, panel)

    def _totals(self, share: float, separator: str = "  ·  ") -> str:
        """Return the points and stars in words, for the pack or, at its end, for the campaign.

        Both numbers are multiplied by `share`, from 0 to 1, so that they can count up.
        """
        progress = self.services.progress
        levels = self._campaign_levels if self._ends_campaign else self._pack.levels
        points = counted(round(progress.score(levels) * share), "point")
        stars = round(progress.stars(levels) * share)
        return f"{points}{separator}{stars} of {3 * len(levels)} stars"

    def _copy_score(self) -> None:
        """Put a line with the player's points and stars on the clipboard."""
        name = "the whole campaign" if self._ends_campaign else self._pack.name
        self.services.copy(f"Distinct Islands, {name}: {self._totals(1, ', ')}", "the score")

    def _draw_arrival(self, frame: Frame, box: Box) -> None:
        """Draw the boat sailing in to the pack's island, and a flag if the pack is complete."""
        age = self._age
        room = box.inset(0, 20).take_right(box.w - 130).inset(24, 0)
        start, end = (-60, box.bottom - 40), room.centre
        sailed = 0.42 * (1 - (1 - during(age, 0, 1.6)) ** 2)
        draw_way(frame, start, end, sailed)
        cells = island_of(self._pack)
        land = draw_island_in(frame, room, cells, self.sea_name, 52)
        draw_boat(frame, point_along(start, end, sailed), 88)
        draw_splash(frame, land.centre, land.h, during(age, 0, 1.1))
        raised = round(10 * pop(during(age, 1.3, 1.7))) / 10
        if self._is_complete and raised:
            flag = draw_flag(frame, land, cells, 84 * raised)
            draw_sparks(frame, flag, 150, during(age, 1.4, 2.6))

    def _draw_levels(self, frame: Frame, box: Box) -> None:
        """Draw the panel of the pack's levels, in which a click plays one again."""

        def play_again(index: int) -> Request:
            """Return the request to close this screen and play the pack's level at `index`."""
            return Instead(Play(LevelContext(self._pack, index, self._chapter)))

        frame.panel(box, radius=PANEL_ROUND)
        inside = box.inset(PAD - 2, 12)
        heading = inside.take_top(32, 6).inset(4, 0)
        if not self._has_chosen_page:
            self._level_row.show(frame, self._pack, 0, takes_focus=False)
            self._has_chosen_page = True
        self._level_row.draw(frame, inside, heading, self._pack, play_again)
        frame.first_focus = ""  # so that Enter goes on
        frame.text("Play a level again for more stars", heading, BODY, frame.theme.muted)

    def _onward_commands(self) -> list[Command]:
        """Return the commands that go on from here, such as to the next chapter, the best first."""
        campaign, unsolved = self.services.campaign, self._unsolved
        if self._context.ends_in_program and self._is_complete:
            return [_onward("See your program", OpenProgram())]
        if self._ends_campaign:
            # The program comes first, but nobody has to write it to go on with the puzzles.
            step = self.services.next_step_to_write()
            puzzle = next((place for place in unsolved if not place.ends_in_program), None)
            more = _onward("Sail on in Endless", OpenEndless())
            if puzzle:
                more = _onward(f"For more: {puzzle.pack.name}", Play(puzzle))
            return [_onward(f"Next: {step.pack.name}", Play(step)), more] if step else [more]
        if 0 < self._chapter < len(campaign) and not campaign[self._chapter].is_optional:
            pack = campaign[self._chapter]
            return [_onward(f"Next: {pack.name}", Play(LevelContext(pack, 0, self._chapter + 1)))]
        if self._chapter and unsolved:
            left = next((place for place in unsolved if place.pack == self._pack), unsolved[0])
            return [_onward(f"Still to solve: {left.level.name}", Play(left))]
        return [Command("Done", Back)]


def _onward(label: str, request: Request) -> Command:
    """Return a command that closes the score, and carries out a request in its place."""
    return Command(label, lambda: Instead(request))
