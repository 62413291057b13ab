"""The upper part of the map: chapters along the route, then packs as islands of their own."""

from collections.abc import Callable, Sequence
from itertools import chain

from game.core.level import Chapter, Pack
from game.drawing.chart import (
    draw_boat,
    draw_flag,
    draw_island_in,
    draw_way,
    island_of,
    point_along,
)
from game.files.saves.progress import Progress
from game.widgets.box import Box, Point
from game.widgets.controls import Control, Drag, click_or_drag
from game.widgets.easing import between, clamp, smooth
from game.widgets.events import KeyPress, Press, Wheel
from game.widgets.frame import Frame
from game.widgets.theme import SMALL, Style, mix

ISLAND_SPACING = 204  # from one island's centre to the next
END_MARGIN = 176  # from each end of the sea to the nearest island's centre
ISLAND_WIDTH, ISLAND_HEIGHT = 150, 104
LABEL_HEIGHT = 42
OVERVIEW_HEIGHT = 22
SCROLL_SECONDS = 0.3
SAILING_SECONDS = 1.8
BOAT_GAP = 0.52  # how far short of its island the boat lies, as a share of the way
DRAG_THRESHOLD = 7  # how far the pointer must move for a press to become a drag
NAME_STYLE = Style("bold", 16)
LONG_NAME_STYLE = Style("bold", 12.5)


class Glide:
    """A number that moves smoothly to wherever it is sent."""

    def __init__(self, seconds: float) -> None:
        """Make a number that takes `seconds` to reach each new goal."""
        self._seconds = seconds
        self._start = self._goal = 0.0
        self._began: float | None = None
        self._is_set = False

    def jump(self, goal: float) -> None:
        """Set the number at once, with no motion."""
        self._goal = goal
        self._began = None
        self._is_set = True

    def towards(self, frame: Frame, goal: float) -> float:
        """Head for `goal`, and return the number's value in this frame. The first call jumps."""
        if not self._is_set:
            self.jump(goal)
        elif goal != self._goal:
            self._start = self._value_at(frame)
            self._goal = goal
            self._began = frame.now
        return self._value_at(frame)

    def _value_at(self, frame: Frame) -> float:
        """Return the number's value at the frame's time, on its way to the goal."""
        return between(self._start, self._goal, smooth(frame.motion(self._began, self._seconds)))


class Route:
    """A strip of sea that scrolls sideways, with an island for each pack, and the player's boat.

    Islands are numbered from 0. Clicking one calls `choose` with its number.
    """

    def __init__(self, progress: Progress, choose: Callable[[int], None]) -> None:
        """Make a route that calls `choose` with the index of each island that the player picks."""
        self._progress, self._choose = progress, choose
        self._view = Box(0, 0, 1, 1)
        self._scroll = Glide(SCROLL_SECONDS)
        self._boat = Glide(SAILING_SECONDS)  # its place, in islands from the first
        self._wanted_offset = 0.0  # how far the sea is to be scrolled
        self._offset = 0.0  # how far it is scrolled in this frame
        self._centred: tuple[int, float] | None = None  # the island last centred, in what width
        self._count = 0
        self._drawn: set[int] = set()  # the islands that the last frame drew

    def place_of(self, number: int) -> Point:
        """Return where an island's centre is in the window. The islands zigzag up and down."""
        view = self._view
        swing = max(0, min(120, (view.h - ISLAND_HEIGHT) / 2 - LABEL_HEIGHT - 20))
        x = view.x + END_MARGIN + number * ISLAND_SPACING - self._offset
        return x, view.centre[1] + (swing if number % 2 else -swing)

    def _island_at(self, point: Point) -> int | None:
        """Return the number of the island whose land or label is at a point, or None."""
        number = round((point[0] - self.place_of(0)[0]) / ISLAND_SPACING)
        return number if 0 <= number < self._count and point in self._box_of(number) else None

    def _box_of(self, number: int) -> Box:
        """Return the box round an island and its label, which lies away from the route."""
        x, y = self.place_of(number)
        towards_label = LABEL_HEIGHT / 2 if number % 2 else -LABEL_HEIGHT / 2
        return Box.around(
            (x, y + towards_label), ISLAND_SPACING - 4, ISLAND_HEIGHT + LABEL_HEIGHT + 34
        )

    def draw(
        self,
        frame: Frame,
        box: Box,
        packs: Sequence[Pack],
        chosen: int,
        reached: int,
        on_key: Callable[[KeyPress], bool],
    ) -> None:
        """Draw the islands, centred on number `chosen`, with the boat just short of `reached`.

        `on_key` hears each key while the islands have the focus, and returns whether it used it.
        """
        self._view = view = box.inset()
        overview = view.take_bottom(OVERVIEW_HEIGHT)
        self._count = len(packs)
        self._scroll_to(frame, chosen)
        frame.add(Control("sea", view, press=self._on_press, wheel=self._on_wheel))
        frame.add(Control("route", self._box_of(chosen).within(view), on_key=on_key, radius=18))
        boat = self._boat.towards(frame, reached - BOAT_GAP)
        first = max(0, int((self._offset - END_MARGIN) // ISLAND_SPACING))
        in_sight = range(first, min(len(packs), first + int(view.w // ISLAND_SPACING) + 3))
        for number in in_sight:
            if isinstance(packs[number], Chapter):
                draw_way(frame, self.place_of(number - 1), self.place_of(number), boat - number + 1)
        self._draw_islands(frame, packs, in_sight, chosen)
        passed, share = divmod(boat, 1)
        draw_boat(
            frame, point_along(self.place_of(int(passed)), self.place_of(int(passed) + 1), share)
        )
        self._draw_overview(frame, overview, packs, chosen)

    def _scroll_to(self, frame: Frame, chosen: int) -> None:
        """Scroll smoothly for this frame, to centre the `chosen` island if it is newly chosen."""
        width = self._view.w
        if self._centred != (chosen, width):
            self._centred = chosen, width
            self._wanted_offset = END_MARGIN + chosen * ISLAND_SPACING - width / 2
        sea_width = 2 * END_MARGIN + (self._count - 1) * ISLAND_SPACING
        self._wanted_offset = clamp(self._wanted_offset, 0, max(0, sea_width - width))
        self._offset = self._scroll.towards(frame, self._wanted_offset)

    def _draw_islands(
        self, frame: Frame, packs: Sequence[Pack], in_sight: range, chosen: int
    ) -> None:
        """Draw the islands whose numbers are `in_sight`.

        An island is slow to draw only the first time, so new ones may wait for the next frame.
        """
        pointer = frame.pointer_on("sea")
        hot = self._island_at(pointer) if pointer else None
        known = self._drawn.intersection(in_sight)
        new = [number for number in in_sight if number not in known]
        self._drawn = set()
        for number in chain(sorted(known), frame.while_there_is_time(new)):
            self._drawn.add(number)
            self._draw_island(
                frame, number, packs[number], is_chosen=number == chosen, is_hot=number == hot
            )

    def _draw_island(
        self, frame: Frame, number: int, pack: Pack, *, is_chosen: bool, is_hot: bool
    ) -> None:
        """Draw a pack's island and label, with a flag if it is solved.

        `is_hot` means that the pointer is over it, which lifts it a little.
        """
        x, y = self.place_of(number)
        lift = 4 if is_hot else 0
        room = Box.around((x, y - lift), ISLAND_WIDTH, ISLAND_HEIGHT)
        cells = island_of(pack)
        land = draw_island_in(frame, room, cells, pack.sea_name, 27)
        if self._progress.has_solved(pack.levels):
            draw_flag(frame, land, cells, 44)
        self._draw_label(frame, number, pack, is_chosen=is_chosen)

    def _draw_label(self, frame: Frame, number: int, pack: Pack, *, is_chosen: bool) -> None:
        """Draw a pack's name and stars beside its island, unless the window would cut them off.

        The name is highlighted if `is_chosen`.
        """
        theme = frame.theme
        whole = self._box_of(number)
        name = f"{number + 1}  {pack.name}" if isinstance(pack, Chapter) else pack.name
        name_width = frame.width_of(name, NAME_STYLE)
        is_long = name_width > whole.w - 20
        room = whole.inset(6, 4)
        height = LABEL_HEIGHT + 10 if is_long else LABEL_HEIGHT
        label = room.take_bottom(height) if number % 2 else room.take_top(height)
        if label.within(frame.area) != label:  # half a name would only distract
            return
        lower = label.take_bottom(LABEL_HEIGHT / 2 - 2 if is_long else LABEL_HEIGHT / 2)
        ink = theme.on_accent if is_chosen else None
        if is_chosen:
            frame.panel(label.middle(name_width + 20, 40).inset(0, -1), theme.accent, 12)
        if is_long:
            frame.paragraph(name, label.inset(6, 0), LONG_NAME_STYLE, ink, "centre", middle=True)
        else:
            frame.text(name, label, NAME_STYLE, ink, "centre")
        earned = self._progress.stars(pack.levels)
        tally = f"{earned}/{3 * len(pack.levels)}"
        if isinstance(pack, Chapter) and pack.is_optional:
            tally += "  ·  optional"
        words = frame.text(tally, lower.moved(9, 2), SMALL, theme.muted, "centre")
        colour = theme.gold if earned else mix(theme.sea, theme.muted, 0.4)
        frame.icon("star", (words.x - 11, words.centre[1]), 16, colour)

    def _draw_overview(self, frame: Frame, box: Box, packs: Sequence[Pack], chosen: int) -> None:
        """Draw a row with a dot for each island, where a click or a drag reaches a far one."""
        theme = frame.theme
        row = box.middle(min(box.w - 60, 18 * len(packs)), box.h)

        def number_at(point: Point) -> int:
            """Return the index of the island whose dot is nearest to a point."""
            return int(clamp((point[0] - row.x) / row.w * len(packs), 0, len(packs) - 1))

        def grab(press: Press) -> Drag:
            """Choose the pressed dot's island, and return a drag that goes on choosing."""
            self._choose(number_at(press.point))
            return Drag(lambda point: self._choose(number_at(point)))

        pointer = frame.pointer_on("overview")
        tip = packs[number_at(pointer)].name if pointer else ""
        frame.add(Control("overview", row, press=grab, tip=tip))
        places = row.columns(len(packs))
        for place, pack in zip(places, packs, strict=True):
            colour = theme.muted if isinstance(pack, Chapter) else mix(theme.sea, theme.muted, 0.55)
            frame.disc(place.centre, min(3, place.w / 3), colour)
        frame.disc(places[chosen].centre, 5, theme.accent)

    def _on_press(self, press: Press) -> Drag:
        """Return the drag that a press on the sea starts.

        A click chooses an island, and a longer move pulls the sea along.
        """
        start = self._offset

        def pull(point: Point) -> None:
            """Scroll the sea at once, by as far as the pointer has moved across since the press."""
            self._wanted_offset = start + press.point[0] - point[0]
            self._scroll.jump(self._wanted_offset)

        def click() -> None:
            """Choose the island that was pressed, if there is one."""
            if (number := self._island_at(press.point)) is not None:
                self._choose(number)

        return click_or_drag(press.point, DRAG_THRESHOLD, pull, click)

    def _on_wheel(self, wheel: Wheel) -> None:
        """Scroll the sea sideways as the mouse wheel rolls."""
        self._wanted_offset -= wheel.steps * ISLAND_SPACING / 2
