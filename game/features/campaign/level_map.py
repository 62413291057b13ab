"""The level map, on which every chapter and received pack is an island. Nothing is locked."""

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
CHAPTER_KEYS = "1234567890"


class MapScreen(Screen):
    """A screen with the route of islands above, and the chosen island's levels below."""

    name = "Map"
    sea_name = "dunes"
    topics = (
        Topic(
            "Choose a level", "No level is locked. The arrows choose one, and Enter plays it.", "s"
        ),
        Topic(
            "Travel",
            "Click an island, or drag the sea. The digits go to a chapter, and 0 to the tenth.",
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
        """Open the map at `pack` or, without one, at the chapter of the next unsolved level."""
        super().__init__(services)
        unsolved = services.next_level()
        self._chosen = pack or (unsolved.pack if unsolved else None)
        self.route = Route(services.progress, self._go_to)
        self._level_row = LevelRow(services.progress)
        self._updates = PackUpdates(services.folder, services.received)
        self._should_suggest_level = True
        self._last_played = 0  # an index into the chosen pack's levels

    @property
    def _packs(self) -> list[Pack]:
        """Every pack on the map, in order: the chapters, and then the received packs."""
        packs = [*self.services.campaign, *self.services.received.packs]
        if self._chosen and self._chosen not in packs:
            # A pack named on the command line is on the map for this visit only.
            packs.append(self._chosen)
        return packs

    def show(self, pack: Pack) -> None:
        """Choose a pack's island, and suggest its first unsolved level."""
        self._chosen = pack
        self._should_suggest_level = True
        self._last_played = 0

    def _go_to(self, number: int) -> None:
        """Choose the island at this index, or the nearest one if the index is out of range."""
        packs = self._packs
        self.show(packs[max(0, min(len(packs) - 1, number))])

    def answer(self, request: Request) -> bool:
        """Choose the pack that a request names, so that the map keeps up with the player.

        Return True if the request was to open the map, since it is open already.
        """
        if isinstance(request, OpenMap) and request.pack:
            self.show(request.pack)
        elif isinstance(request, Play):
            context = request.context
            if context.chapter or context.pack == self._chosen:
                self._chosen = context.pack
                self._last_played = context.index
        return isinstance(request, OpenMap)

    def resume(self) -> None:
        """Switch to the chosen pack's current copy, and have its next level suggested afresh."""
        if self._chosen and self._chosen not in self.services.campaign:  # it may have been updated
            self._chosen = self.services.received.copy_on_map(self._chosen) or self._chosen
        self._should_suggest_level = True

    def _context_of(self, pack: Pack, index: int = 0) -> LevelContext:
        """Return the context for a pack's level, with its chapter's number if it has one."""
        campaign = list[Pack](self.services.campaign)
        chapter = campaign.index(pack) + 1 if pack in campaign else 0
        return LevelContext(pack, index, chapter)

    def draw(self, frame: Frame) -> None:
        """Draw the route of islands, the campaign's stars, and the chosen pack's levels."""
        packs, services = self._packs, self.services
        pack = self._chosen or next(iter(packs), None)
        more = self._menu_commands(frame, pack) if pack else ()
        body, room = self.header(frame, "Level map", more=more, room=340)
        add = Command("Open a level or pack…", OpenFile, ("ctrl+o",), icon="folder")
        button(frame, room.take_right(204, 16), add)
        draw_star_total(frame, room, services.campaign_stars(), 22, frame.theme.text)
        if not pack:
            return
        panel = body.take_bottom(PANEL_HEIGHT, 2)
        chosen = packs.index(pack)
        unsolved = services.next_level()
        reached = unsolved.chapter - 1 if unsolved else len(services.campaign) - 1
        sea = Box(0, body.y - 6, frame.area.w, body.h + 6)
        on_key = partial(self._key_on_route, frame, chosen)
        self.route.draw(frame, sea, packs, chosen, reached, on_key)
        self._draw_pack_panel(frame, panel, pack)
        frame.offer(
            Command("Go up to the islands", partial(_focus_route, frame), ("up",)),
            Command("First island", partial(self._go_to, 0), ("home",)),
            Command("Last island", partial(self._go_to, len(packs)), ("end",)),
            *(
                Command("Chapter", partial(self._go_to, number), (digit,), listed=False)
                for number, digit in enumerate(CHAPTER_KEYS[: len(services.campaign)])
            ),
        )

    def _key_on_route(self, frame: Frame, chosen: int, key: KeyPress) -> bool:
        """Handle a key while the islands have the focus, and return whether it was used.

        Left and right move from the `chosen` island. Down, Enter and Space go to its levels.
        """
        if key.name in ("left", "right"):
            self._go_to(chosen + (1 if key.name == "right" else -1))
        elif key.name in ("down", "enter", "space"):
            frame.input_state.focus = frame.first_focus
        return key.name in ("left", "right", "up", "down", "enter", "space")

    def _menu_commands(self, frame: Frame, pack: Pack) -> list[Command]:
        """Return the commands of the menu, for the chosen pack.

        If teaching it would show homework's answers, that command is left out, and its key says
        why.
        """
        packs, services = self._packs, self.services
        before, after = (packs[(packs.index(pack) + way) % len(packs)] for way in (-1, 1))
        is_withheld = bool(withheld_levels(services, pack, pack.levels))
        teach = [Command("Open in the classroom", lambda: Teach(pack), ("ctrl+t",))]
        if is_withheld:
            withhold(self, frame, teach, "Try each of its levels first.")
        commands = [
            Command("Previous chapter", partial(self.show, before), ("pageup",), repeats=True),
            Command("Next chapter", partial(self.show, after), ("pagedown",), repeats=True),
            Command("See the score", lambda: Celebrate(self._context_of(pack)), ("s",)),
            self._hand_in_command(pack),
            Command("Copy the share code", lambda: services.share(pack), ("ctrl+c",)),
            *([] if is_withheld else teach),
            Command("Export…", lambda: Export(pack, hides_answers=is_withheld), ("ctrl+e",)),
        ]
        if pack not in services.received.packs:
            return commands
        can_undo = self._updates.can_undo(pack)
        if can_undo or self._updates.can_redo(pack):
            verb, copy = ("Undo", "earlier") if can_undo else ("Redo", "newer")
            swap = partial(self._swap_copies, pack, copy)
            commands.append(Command(f"{verb} the pack's update", lambda: Work("Saving…", swap())))
        return [*commands, Command("Remove this pack…", partial(self._ask_to_remove, pack))]

    def _hand_in_command(self, pack: Pack) -> Command:
        """Return the command that opens the hand-in screen for a pack."""
        return Command(
            "Hand in…", lambda: OpenHandIn(self._context_of(pack)), ("h",), icon="export"
        )

    def _swap_copies(self, pack: Pack, which: str) -> Steps[None]:
        """Undo or redo an update, by swapping a received pack for its other saved copy.

        `which` is what the notices call that copy: "earlier" or "newer".
        """
        other = yield from self._updates.other_copy(pack)
        if not other:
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
        """Ask whether to take a received pack off the map, and do so if the player agrees."""

        def remove() -> None:
            """Take the received pack off the map, and forget that it was chosen."""
            self.services.received.remove(pack)
            self._chosen = None

        text = f"“{pack.name}” leaves the map. Open it again, and your stars will still be there."
        self.open(Question("Remove this pack?", text, [Command("Remove", remove)]))

    def _draw_pack_panel(self, frame: Frame, box: Box, pack: Pack) -> None:
        """Draw the panel under the islands, with the chosen pack's heading and levels."""
        frame.panel(box, radius=PANEL_ROUND)
        inside = box.inset(PAD - 2, 10)
        heading = inside.take_top(38, 4).inset(4, 0)
        if pack not in self.services.campaign:
            button(frame, heading.take_right(136, 10).middle(136, 32), self._hand_in_command(pack))
        if self._should_suggest_level:
            takes_focus = not frame.has_focus("route")
            self._level_row.show(frame, pack, self._last_played, takes_focus=takes_focus)
            self._should_suggest_level = False
        self._level_row.draw(frame, inside.inset(0, 2), heading, pack, partial(self._play, pack))
        self._draw_heading(frame, heading, pack)

    def _draw_heading(self, frame: Frame, heading: Box, pack: Pack) -> None:
        """Draw a pack's title, author and intro in one line."""
        if pack.intro:
            title_share = 0.5
        elif pack.author:
            title_share = 0.7
        else:
            title_share = 1
        title_room = heading.inset().take_left(heading.w * title_share)
        title = frame.text(pack.name, title_room, TITLE.scaled(0.9))
        heading.take_left(title.w, 10)
        if pack.author:
            author_room = heading.inset().take_left(heading.w * 0.3)
            author = frame.text(f"by {pack.author}", author_room, SMALL, frame.theme.muted)
            heading.take_left(author.w, 10)
        note_strip(frame, heading, pack.intro, self.open, align="left")

    def _play(self, pack: Pack, index: int) -> Play:
        """Return the request to play one of a pack's levels."""
        return Play(self._context_of(pack, index))


def _focus_route(frame: Frame) -> None:
    """Move the keyboard's focus up to the islands."""
    frame.input_state.focus = "route"
    frame.input_state.by_keyboard = True
