"""The map: every chapter and received pack, with nothing locked."""

from functools import partial

from game.core.jobs import Steps
from game.core.level import Chapter, Pack
from game.kinds.table import kind_of
from game.play.context import LevelContext
from game.scenes.requests import Celebrate, Export, OpenFile, OpenMap, Play, Teach, Work
from game.scenes.scene import Scene
from game.scenes.services import Services
from game.storage.errors import BadInput
from game.storage.updates import PackUpdates
from game.ui.box import Box
from game.ui.controls import Command, Control, Request
from game.ui.dialogs import Question
from game.ui.frame import Frame
from game.ui.note_strip import note_strip
from game.ui.scroller import Scroller
from game.ui.theme import GAP, ROW, SMALL, TITLE, mix
from game.ui.widgets import button, meter, stars
from game.views.level_cards import CARD_TITLE, card_places, level_card

LIST_WIDTH, LIST_ROW = 262, 49


class MapScene(Scene):
    name = "Map"
    tips = (
        "No level is locked. The arrows choose one, and Enter plays it.",
        "A pack that you open, drop or paste becomes a chapter here.",
    )

    def __init__(self, services: Services, pack: Pack | None = None) -> None:
        super().__init__(services)
        following = services.next_level()
        self._chosen = pack or (following.pack if following else None)
        self._list = Scroller("chapters")
        self._cards = Scroller("levels")
        self._refocus = True

    @property
    def _packs(self) -> list[Pack]:
        packs = [*self.services.campaign, *self.services.received.packs]
        # A pack named on the command line is on the map for this visit only.
        return packs if not self._chosen or self._chosen in packs else [*packs, self._chosen]

    def show(self, pack: Pack) -> None:
        self._chosen, self._cards, self._refocus = pack, Scroller("levels"), True

    def answer(self, request: Request) -> bool:
        """The map keeps up with the player, from chapter to chapter."""
        if isinstance(request, OpenMap) and request.pack:
            self.show(request.pack)
        elif isinstance(request, Play) and request.context.chapter:
            self._chosen = request.context.pack
        return isinstance(request, OpenMap)

    def resume(self) -> None:
        if self._chosen and self._chosen not in self.services.campaign:  # it may have been updated
            self._chosen = self.services.received.earlier_copy(self._chosen) or self._chosen
        self._refocus = True

    def _context_of(self, pack: Pack, index: int = 0) -> LevelContext:
        campaign = list[Pack](self.services.campaign)
        return LevelContext(pack, index, campaign.index(pack) + 1 if pack in campaign else 0)

    def draw(self, frame: Frame) -> None:
        packs, progress = self._packs, self.services.progress
        levels = [each.level for each in self.services.campaign_levels()]
        total = f"{progress.stars(levels)} of {3 * len(levels)} stars"
        pack = self._chosen or next(iter(packs), None)
        body, _ = self.header(frame, "Level map", total, more=self._more(pack) if pack else ())
        column = body.take_left(LIST_WIDTH, GAP + 10)
        add = Command("Open a level or pack…", OpenFile, ("ctrl+o",), icon="folder")
        add_place = column.take_bottom(ROW, GAP)
        if pack:
            self._draw_list(frame, column, packs, pack)
        button(frame, add_place, add, "quiet")
        if pack:
            self._draw_chapter(frame, body, pack)

    def _more(self, pack: Pack) -> list[Command]:
        packs, services = self._packs, self.services
        before, after = (packs[(packs.index(pack) + way) % len(packs)] for way in (-1, 1))
        is_received = pack in services.received.packs
        return [
            Command("Previous chapter", partial(self.show, before), ("pageup",)),
            Command("Next chapter", partial(self.show, after), ("pagedown",)),
            Command("See the score", lambda: Celebrate(self._context_of(pack)), ("s",)),
            Command("Copy the share code", lambda: services.share(pack), ("ctrl+c",)),
            Command("Open in the classroom", lambda: Teach(pack), ("ctrl+t",)),
            Command("Export…", lambda: Export(pack), ("ctrl+e",)),
            Command(
                "Undo the pack's update",
                lambda: Work("Going back…", self._undo_update(pack)),
                (),
                is_received,
            ),
            Command("Remove this pack…", partial(self._ask_to_remove, pack), (), is_received),
        ]

    def _undo_update(self, pack: Pack) -> Steps[None]:
        updates = PackUpdates(self.services.folder, self.services.received)
        if not (earlier := (yield from updates.replaced_by(pack))):
            self.services.tell("This pack has not replaced an earlier copy.")
            return
        try:
            yield from updates.add(earlier)
        except BadInput as error:
            self.services.tell(f"Nothing was changed. {error}")
        else:
            self.show(earlier)
            self.services.tell("The earlier copy is back on the map.")

    def _ask_to_remove(self, pack: Pack) -> None:
        def remove() -> None:
            self.services.received.remove(pack)
            self._chosen = None

        text = f"“{pack.name}” leaves the map. Open it again, and your stars will still be there."
        self.open(Question("Remove this pack?", text, [Command("Remove", remove)]))

    def _draw_list(self, frame: Frame, box: Box, packs: list[Pack], chosen: Pack) -> None:
        theme, pitch = frame.theme, LIST_ROW + 7
        with self._list.area(frame, box.inset(-5), len(packs) * pitch + 2) as content:
            rows = content.inset(5)
            for number, pack in enumerate(packs):
                name, row = f"chapter {number}", rows.take_top(LIST_ROW, 7)
                frame.add(Control(name, row, partial(self.show, pack), radius=13))
                is_chosen = pack == chosen
                if is_chosen and self._refocus:
                    self._list.reveal(number * pitch, (number + 1) * pitch + 2)
                face = theme.raised if is_chosen else theme.panel
                frame.panel(row, mix(face, theme.text, 0.08 * frame.is_hot(name)))
                if is_chosen:
                    frame.outline(row, theme.accent)
                upper, lower = row.inset(14, 5).rows(2)
                prefix = f"{number + 1}   " if number < len(self.services.campaign) else ""
                if isinstance(pack, Chapter) and pack.is_optional:
                    frame.text("optional", upper, SMALL, theme.muted, "right")
                frame.text(prefix + pack.name, upper, CARD_TITLE)
                earned, most = self.services.progress.stars(pack.levels), 3 * len(pack.levels)
                frame.icon("star", lower.take_right(16, 3).centre, 15, theme.gold)
                frame.text(f"{earned}/{most}", lower.take_right(72), SMALL, theme.muted, "right")
                meter(frame, lower.middle(lower.w, 5), earned / most, theme.well)

    def _draw_chapter(self, frame: Frame, box: Box, pack: Pack) -> None:
        progress = self.services.progress
        heading = box.take_top(30).inset(6, 0)
        if pack.author:
            author = heading.take_right(heading.w * 0.35, 10)
            frame.text(f"by {pack.author}", author, SMALL, frame.theme.muted, "right")
        frame.text(pack.name, heading, TITLE)
        note_strip(frame, box.take_top(40, 8), pack.intro, self.open)
        unsolved = (n for n, level in enumerate(pack.levels) if not progress.stars([level]))
        suggested = next(unsolved, None)
        height = min(box.w / 4 * 1.3, (box.h - GAP) / 2) - (30 if len(pack.levels) > 8 else 0)
        for index, place in card_places(frame, box, self._cards, len(pack.levels), 4, height):
            level, play = pack.levels[index], partial(self._play, pack, index)
            strip = level_card(
                frame, place, level, f"level {index}", play, marked=index == suggested
            )
            stars(frame, strip.take_right(54), progress.of(level).stars)
            frame.text(
                kind_of(level).caption or f"Level {index + 1}", strip, SMALL, frame.theme.muted
            )
        frame.first_focus = f"level {suggested or 0}"
        if self._refocus:
            row = (suggested or 0) // 4
            self._cards.reveal(row * (height + GAP), row * (height + GAP) + height + 10)
            frame.input_state.focus, frame.again, self._refocus = frame.first_focus, True, False

    def _play(self, pack: Pack, index: int) -> Play:
        return Play(self._context_of(pack, index))
