"""The upper part of the map: chapters along the route, then packs as islands of their own."""

from collections.abc import Callable, Sequence
from itertools import chain

from game.core.level import Chapter, Pack
from game.drawing.chart import along, draw_boat, draw_flag, draw_island_in, draw_way, island_of
from game.files.saves.progress import Progress
from game.widgets.box import Box, Point
from game.widgets.controls import Control, Drag, click_or_drag
from game.widgets.easing import between, clamp, smooth
from game.widgets.events import KeyPress, Press, Wheel
from game.widgets.frame import Frame
from game.widgets.theme import SMALL, Style, mix

PITCH, SHORE = 204, 176  # from one island to the next, and from each end to the first
ISLAND, LABEL = (150, 104), 42
OVERVIEW = 22
GLIDE_SECONDS, SAILING_SECONDS = 0.3, 1.8
MOORED = 0.52  # how far short of its island the boat lies, as a share of the way
DRAG_STARTS = 7
NAME, LONG_NAME = Style("bold", 16), Style("bold", 12.5)


class Glide:
    """A number that moves smoothly to wherever it is sent."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._start = self._goal = 0.0
        self._began: float | None = None
        self._is_set = False

    def jump(self, goal: float) -> None:
        self._goal, self._began, self._is_set = goal, None, True

    def towards(self, frame: Frame, goal: float) -> float:
        if not self._is_set:
            self.jump(goal)
        elif goal != self._goal:
            self._start, self._goal, self._began = self._at(frame), goal, frame.now
        return self._at(frame)

    def _at(self, frame: Frame) -> float:
        return between(self._start, self._goal, smooth(frame.motion(self._began, self._seconds)))


class Route:
    def __init__(self, progress: Progress, choose: Callable[[int], None]) -> None:
        self._progress, self._choose = progress, choose
        self._view = Box(0, 0, 1, 1)
        self._scroll, self._boat = Glide(GLIDE_SECONDS), Glide(SAILING_SECONDS)
        self._wanted = self._offset = 0.0  # how far it is to be scrolled, and is
        self._followed: tuple[int, float] | None = None
        self._count = 0
        self._drawn: set[int] = set()  # in the last frame

    def place_of(self, number: int) -> Point:
        view = self._view
        swing = max(0, min(120, (view.h - ISLAND[1]) / 2 - LABEL - 20))
        x = view.x + SHORE + number * PITCH - self._offset
        return x, view.centre[1] + (swing if number % 2 else -swing)

    def _island_at(self, point: Point) -> int | None:
        number = round((point[0] - self.place_of(0)[0]) / PITCH)
        return number if 0 <= number < self._count and point in self._whole_of(number) else None

    def _whole_of(self, number: int) -> Box:
        """An island and its label, which is on the side away from the route."""
        x, y = self.place_of(number)
        return Box.around(
            (x, y + LABEL / 2 * (1 if number % 2 else -1)), PITCH - 4, ISLAND[1] + LABEL + 34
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
        """The boat lies by the chapter that has been `reached`. `on_key` is for the focus."""
        self._view = view = box.inset()
        overview = view.take_bottom(OVERVIEW)
        self._count = len(packs)
        if self._followed != (chosen, view.w):
            self._followed, self._wanted = (chosen, view.w), SHORE + chosen * PITCH - view.w / 2
        self._wanted = clamp(self._wanted, 0, max(0, 2 * SHORE + (len(packs) - 1) * PITCH - view.w))
        self._offset = self._scroll.towards(frame, self._wanted)
        frame.add(Control("sea", view, press=self._press, wheel=self._roll))
        frame.add(Control("route", self._whole_of(chosen).within(view), on_key=on_key, radius=18))
        boat = self._boat.towards(frame, reached - MOORED)
        first = max(0, int((self._offset - SHORE) // PITCH))
        in_sight = range(first, min(len(packs), first + int(view.w // PITCH) + 3))
        for number in in_sight:
            if isinstance(packs[number], Chapter):
                draw_way(frame, self.place_of(number - 1), self.place_of(number), boat - number + 1)
        hot = self._island_at(point) if (point := frame.pointer_on("sea")) else None
        # An island is slow to draw only the first time, so new ones may wait for the next frame.
        known, self._drawn = self._drawn.intersection(in_sight), set()
        new = [number for number in in_sight if number not in known]
        for number in chain(sorted(known), frame.while_there_is_time(new)):
            self._drawn.add(number)
            self._draw_island(
                frame, number, packs[number], is_chosen=number == chosen, is_hot=number == hot
            )
        board_index, share = divmod(boat, 1)
        draw_boat(
            frame,
            along(self.place_of(int(board_index)), self.place_of(int(board_index) + 1), share),
        )
        self._draw_overview(frame, overview, packs, chosen)

    def _draw_island(
        self, frame: Frame, number: int, pack: Pack, *, is_chosen: bool, is_hot: bool
    ) -> None:
        theme, (x, y), whole = frame.theme, self.place_of(number), self._whole_of(number)
        land, cells = Box.around((x, y - 4 * is_hot), *ISLAND), island_of(pack)
        land = draw_island_in(frame, land, cells, pack.sea_name, 27)
        if self._progress.has_solved(pack.levels):
            draw_flag(frame, land, cells, 44)
        name = f"{number + 1}  {pack.name}" if isinstance(pack, Chapter) else pack.name
        is_long, room = frame.width_of(name, NAME) > whole.w - 20, whole.inset(6, 4)
        height = LABEL + 10 * is_long
        label = room.take_bottom(height) if number % 2 else room.take_top(height)
        if label.within(frame.area) != label:  # half a name would only distract
            return
        lower, ink = (
            label.take_bottom(LABEL / 2 - 2 * is_long),
            theme.on_accent if is_chosen else None,
        )
        if is_chosen:
            frame.panel(
                label.middle(frame.width_of(name, NAME) + 20, 40).inset(0, -1), theme.accent, 12
            )
        if is_long:
            frame.paragraph(name, label.inset(6, 0), LONG_NAME, ink, "centre", middle=True)
        else:
            frame.text(name, label, NAME, ink, "centre")
        earned, most = self._progress.stars(pack.levels), 3 * len(pack.levels)
        is_optional = isinstance(pack, Chapter) and pack.is_optional
        tally = f"{earned}/{most}{'  ·  optional' * is_optional}"
        words = frame.text(tally, lower.moved(9, 2), SMALL, theme.muted, "centre")
        colour = theme.gold if earned else mix(theme.sea, theme.muted, 0.4)
        frame.icon("star", (words.x - 11, words.centre[1]), 16, colour)

    def _draw_overview(self, frame: Frame, box: Box, packs: Sequence[Pack], chosen: int) -> None:
        """A dot for each island, to reach a far one at once."""
        theme, row = frame.theme, box.middle(min(box.w - 60, 18 * len(packs)), box.h)

        def number_at(point: Point) -> int:
            return int(clamp((point[0] - row.x) / row.w * len(packs), 0, len(packs) - 1))

        def grab(press: Press) -> Drag:
            self._choose(number_at(press.point))
            return Drag(lambda point: self._choose(number_at(point)))

        point = frame.pointer_on("overview")
        frame.add(
            Control("overview", row, press=grab, tip=packs[number_at(point)].name if point else "")
        )
        places = row.columns(len(packs))
        for place, pack in zip(places, packs, strict=True):
            colour = theme.muted if isinstance(pack, Chapter) else mix(theme.sea, theme.muted, 0.55)
            frame.disc(place.centre, min(3, place.w / 3), colour)
        frame.disc(places[chosen].centre, 5, theme.accent)

    def _press(self, press: Press) -> Drag:
        """A click chooses an island, and a drag pulls the sea along."""
        start = self._offset

        def pull(point: Point) -> None:
            self._wanted = start + press.point[0] - point[0]
            self._scroll.jump(self._wanted)

        def click() -> None:
            if (number := self._island_at(press.point)) is not None:
                self._choose(number)

        return click_or_drag(press.point, DRAG_STARTS, pull, click)

    def _roll(self, wheel: Wheel) -> None:
        self._wanted -= wheel.steps * PITCH / 2
