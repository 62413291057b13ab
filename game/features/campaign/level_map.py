"""The map: a voyage through every chapter and received pack, with nothing locked."""

from functools import partial

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Pack
from game.drawing.chart import draw_star_total
from game.features.campaign.level_row import LevelRow
from game.features.campaign.route import Route
from game.files.saves.updates import PackUpdates
from game.puzzles.context import LevelContext
from game.screens.requests import (
    Celebrate,
    Export,
    OpenFile,
    OpenHandIn,
    OpenMap,
    Play,
    Teach,
    Work,
)
from game.screens.screen import Screen
from game.screens.services import Services
from game.screens.withholding import withheld_levels, withhold
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Request, Topic
from game.widgets.dialogs import Question
from game.widgets.events import KeyPress
from game.widgets.frame import Frame
from game.widgets.note_strip import note_strip
from game.widgets.theme import PAD, PANEL_ROUND, SMALL, TITLE

PANEL_HEIGHT = 214


class MapScreen(Screen):
    name = "Map"
    sea_name = "dunes"
    topics = (
        Topic(
            "Choose a level", "No level is locked. The arrows choose one, and Enter plays it.", "s"
        ),
        Topic(
            "Travel",
            "Click an island, or drag the sea. The digits go to a chapter.",
            "up pageup pagedown home end",
        ),
        Topic(
            "Bring and send packs",
            "One that you open, drop or paste becomes an island here.",
            "ctrl+o ctrl+c ctrl+t ctrl+e",
        ),
        Topic("Hand in homework", "Your first attempt at each level is what is sent.", "h"),
    )

    def __init__(self, services: Services, pack: Pack | None = None) -> None:
        super().__init__(services)
        following = services.next_level()
        self._chosen = pack or (following.pack if following else None)
        self.route = Route(services.progress, self._go_to)
        self._levels = LevelRow(services.progress)
        self._updates = PackUpdates(services.folder, services.received)
        self._refocus = True
        self._last_played = 0  # of the chosen pack's levels

    @property
    def _packs(self) -> list[Pack]:
        packs = [*self.services.campaign, *self.services.received.packs]
        # A pack named on the command line is on the map for this visit only.
        return packs if not self._chosen or self._chosen in packs else [*packs, self._chosen]

    def show(self, pack: Pack) -> None:
        self._chosen, self._refocus, self._last_played = pack, True, 0

    def _go_to(self, number: int) -> None:
        packs = self._packs
        self.show(packs[max(0, min(len(packs) - 1, number))])

    def answer(self, request: Request) -> bool:
        """The map keeps up with the player, from chapter to chapter."""
        if isinstance(request, OpenMap) and request.pack:
            self.show(request.pack)
        elif isinstance(request, Play) and (
            request.context.chapter or request.context.pack == self._chosen
        ):
            self._chosen, self._last_played = request.context.pack, request.context.index
        return isinstance(request, OpenMap)

    def resume(self) -> None:
        if self._chosen and self._chosen not in self.services.campaign:  # it may have been updated
            self._chosen = self.services.received.earlier_copy(self._chosen) or self._chosen
        self._refocus = True

    def _context_of(self, pack: Pack, index: int = 0) -> LevelContext:
        campaign = list[Pack](self.services.campaign)
        return LevelContext(pack, index, campaign.index(pack) + 1 if pack in campaign else 0)

    def draw(self, frame: Frame) -> None:
        packs, services = self._packs, self.services
        pack = self._chosen or next(iter(packs), None)
        body, room = self.header(
            frame, "Level map", more=self._more(frame, pack) if pack else (), room=340
        )
        add = Command("Open a level or pack…", OpenFile, ("ctrl+o",), icon="folder")
        button(frame, room.take_right(204, 16), add)
        draw_star_total(frame, room, services.campaign_stars(), 22, frame.theme.text)
        if not pack:
            return
        panel, chosen = body.take_bottom(PANEL_HEIGHT, 2), packs.index(pack)
        following = services.next_level()
        reached = following.chapter - 1 if following else len(services.campaign) - 1
        sea = Box(0, body.y - 6, frame.area.w, body.h + 6)
        on_key = partial(self._key_on_route, frame, chosen)
        self.route.draw(frame, sea, packs, chosen, reached, on_key)
        self._draw_chapter(frame, panel, pack)
        frame.offer(
            Command("Go up to the islands", partial(_focus_route, frame), ("up",)),
            Command("First island", partial(self._go_to, 0), ("home",)),
            Command("Last island", partial(self._go_to, len(packs)), ("end",)),
            *(
                Command("Chapter", partial(self._go_to, number), (str(number + 1),), listed=False)
                for number in range(min(9, len(services.campaign)))
            ),
        )

    def _key_on_route(self, frame: Frame, chosen: int, key: KeyPress) -> bool:
        if key.name in ("left", "right"):
            self._go_to(chosen + (1 if key.name == "right" else -1))
        elif key.name in ("down", "enter", "space"):
            frame.input_state.focus = frame.first_focus
        return key.name in ("left", "right", "up", "down", "enter", "space")

    def _more(self, frame: Frame, pack: Pack) -> list[Command]:
        packs, services = self._packs, self.services
        before, after = (packs[(packs.index(pack) + way) % len(packs)] for way in (-1, 1))
        is_received, is_withheld = (
            pack in services.received.packs,
            withheld_levels(services, pack, pack.levels),
        )
        teach = [Command("Open in the classroom", lambda: Teach(pack), ("ctrl+t",))]
        if is_withheld:
            withhold(self, frame, teach, "Try each of its levels first.")
        commands = [
            Command("Previous chapter", partial(self.show, before), ("pageup",), repeats=True),
            Command("Next chapter", partial(self.show, after), ("pagedown",), repeats=True),
            Command("See the score", lambda: Celebrate(self._context_of(pack)), ("s",)),
            self._hand_in(pack),
            Command("Copy the share code", lambda: services.share(pack), ("ctrl+c",)),
            *([] if is_withheld else teach),
            Command("Export…", lambda: Export(pack, hides_answers=bool(is_withheld)), ("ctrl+e",)),
        ]
        if not is_received:
            return commands
        if (can_undo := self._updates.can_undo(pack)) or self._updates.can_redo(pack):
            verb, copy = ("Undo", "earlier") if can_undo else ("Redo", "newer")
            swap = partial(self._swap_copies, pack, copy)
            commands.append(Command(f"{verb} the pack's update", lambda: Work("Saving…", swap())))
        return [*commands, Command("Remove this pack…", partial(self._ask_to_remove, pack))]

    def _hand_in(self, pack: Pack) -> Command:
        return Command(
            "Hand in…", lambda: OpenHandIn(self._context_of(pack)), ("h",), icon="export"
        )

    def _swap_copies(self, pack: Pack, which: str) -> Steps[None]:
        if not (other := (yield from self._updates.other_copy(pack))):
            self.services.tell(f"The {which} copy can no longer be read.")
            return
        try:
            yield from self._updates.add(other)
        except BadInput as error:
            self.services.tell(f"Nothing was changed. {error}")
        else:
            self.show(other)
            self.services.tell(f"The {which} copy is back on the map.")

    def _ask_to_remove(self, pack: Pack) -> None:
        def remove() -> None:
            self.services.received.remove(pack)
            self._chosen = None

        text = f"“{pack.name}” leaves the map. Open it again, and your stars will still be there."
        self.open(Question("Remove this pack?", text, [Command("Remove", remove)]))

    def _draw_chapter(self, frame: Frame, box: Box, pack: Pack) -> None:
        frame.panel(box, radius=PANEL_ROUND)
        inside = box.inset(PAD - 2, 10)
        heading = inside.take_top(38, 4).inset(4, 0)
        if pack not in self.services.campaign:
            button(frame, heading.take_right(136, 10).middle(136, 32), self._hand_in(pack))
        if self._refocus:
            self._levels.show(
                frame, pack, self._last_played, takes_focus=not frame.has_focus("route")
            )
            self._refocus = False
        self._levels.draw(frame, inside.inset(0, 2), heading, pack, partial(self._play, pack))
        title = heading.inset().take_left(
            heading.w * (0.5 if pack.intro else 0.7 if pack.author else 1)
        )
        heading.take_left(frame.text(pack.name, title, TITLE.scaled(0.9)).w, 10)
        if pack.author:
            author = heading.inset().take_left(heading.w * 0.3)
            heading.take_left(
                frame.text(f"by {pack.author}", author, SMALL, frame.theme.muted).w, 10
            )
        note_strip(frame, heading, pack.intro, self.open, align="left")

    def _play(self, pack: Pack, index: int) -> Play:
        return Play(self._context_of(pack, index))


def _focus_route(frame: Frame) -> None:
    frame.input_state.focus, frame.input_state.by_keyboard = "route", True
