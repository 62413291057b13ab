"""Draws shapes and text with smooth edges, measured in design units and not in pixels."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

import pygame

from game.widgets import fonts, icons
from game.widgets.box import Box, Point
from game.widgets.theme import BODY, ROUND, Colour, Style, Theme

Align = Literal["left", "centre", "right"]

DESIGN_SIZE = (1024, 640)  # the design units that every screen can count on
SMALLEST_UNIT = 0.5  # pixels to a design unit; below this the picture is cropped, not shrunk
LEADING = 1.32  # the height of a line of text, as a multiple of its type size
SMALLEST_TEXT = 12  # the type size below which text is cut short, not shrunk
OVERSAMPLE = 4  # a circle is drawn this many times too large, and shrunk to smooth its edge
CACHE_LINE = 16  # how many pixels fill one line of the processor's cache
SHORTEST_SPLIT_FILL = 24  # pixels; a shorter rectangle is not worth splitting at cache lines


class Printed(NamedTuple):
    """Text that was drawn, so that tests can read a screen as a player does."""

    text: str
    box: Box
    cut: bool  # whether it was too long, and ended in an ellipsis


class Canvas:
    """A surface to draw on in design units, with a theme.

    Unless a `unit` is given, the scale is the largest at which `DESIGN_SIZE` fits the surface.
    """

    def __init__(self, surface: pygame.Surface, theme: Theme, unit: float | None = None) -> None:
        """Wrap a surface, so that it is drawn on in design units and in a theme's colours.

        `unit` is the pixels to a design unit. If it is None, the scale is chosen to fit
        `DESIGN_SIZE` on the surface.
        """
        w, h = surface.get_size()
        self.surface = surface
        self.theme = theme
        fitting_unit = min(w / DESIGN_SIZE[0], h / DESIGN_SIZE[1])
        self.unit = unit or max(SMALLEST_UNIT, fitting_unit)  # pixels to a design unit
        least_w, least_h = (0, 0) if unit else DESIGN_SIZE
        self._size = max(least_w, w / self.unit), max(least_h, h / self.unit)
        self.visible = self.area  # the part that is not clipped away
        self.printed: list[Printed] = []

    @property
    def area(self) -> Box:
        """A new box that covers the whole canvas."""
        return Box(0, 0, *self._size)

    @property
    def is_hidden(self) -> bool:
        """Whether nothing that is drawn would show, as when a screen is only being laid out."""
        return not self.surface.get_clip().w

    def pixels(self, length: float) -> int:
        """Return a length in design units as a whole number of pixels, and at least 1."""
        return max(1, round(length * self.unit))

    def rect(self, box: Box) -> pygame.Rect:
        """Return the rectangle of pixels that a box covers."""
        unit = self.unit
        x, y = round(box.x * unit), round(box.y * unit)
        return pygame.Rect(x, y, round(box.right * unit) - x, round(box.bottom * unit) - y)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        """Confine drawing to a box, for the `with` block. Controls are cropped to it too."""
        clip, visible = self.surface.get_clip(), self.visible
        self.surface.set_clip(clip.clip(self.rect(box)))
        self.visible = box.within(visible)
        try:
            yield
        finally:
            self.surface.set_clip(clip)
            self.visible = visible

    @contextmanager
    def themed(self, theme: Theme) -> Iterator[None]:
        """Draw in another theme, for the `with` block."""
        previous = self.theme
        self.theme = theme
        try:
            yield
        finally:
            self.theme = previous

    def fill(self, box: Box, colour: Colour) -> None:
        """Fill a box with a solid colour, keeping its corners square."""
        self._fill_pixels(colour, self.rect(box))

    def _fill_pixels(self, colour: Colour, rect: pygame.Rect | tuple[int, int, int, int]) -> None:
        """Fill a rectangle that is given in pixels, as far as it is not clipped away."""
        # Surface.fill shifts a rectangle that starts off the surface, where it should crop it.
        rect = self.surface.get_clip().clip(rect)
        if rect.h < SHORTEST_SPLIT_FILL or rect.w < 3 * CACHE_LINE:
            self.surface.fill(colour, rect)
            return
        # SDL fills several times faster between the edges of the processor's cache lines.
        edges = (
            rect.x,
            rect.x + -rect.x % CACHE_LINE,
            rect.right - rect.right % CACHE_LINE,
            rect.right,
        )
        for left, right in pairwise(edges):
            self.surface.fill(colour, (left, rect.y, right - left, rect.h))

    def veil(self, box: Box, colour: Colour, strength: float) -> None:
        """Lay a see-through colour over a box. A `strength` of 1 hides what is under it."""
        rect = self.rect(box).clip(self.surface.get_clip())
        strip = pygame.Surface((rect.w, min(64, rect.h)), pygame.SRCALPHA)
        strip.fill((*colour, round(255 * strength)))
        for y in range(rect.top, rect.bottom, 64):
            self.surface.blit(strip, (rect.x, y), (0, 0, rect.w, rect.bottom - y))

    def panel(self, box: Box, colour: Colour | None = None, radius: float = ROUND) -> None:
        """Fill a box with round corners, in the theme's panel colour unless another is given."""
        colour = colour or self.theme.panel
        x, y, w, h = rect = self.rect(box)
        r = min(self.pixels(radius), w // 2, h // 2)
        if self.surface.get_clip().colliderect(rect):
            self._draw_corners(rect, _disc(r, colour, 0))
            self._fill_pixels(colour, (x + r, y, w - 2 * r, r))
            self._fill_pixels(colour, (x, y + r, w, h - 2 * r))
            self._fill_pixels(colour, (x + r, y + h - r, w - 2 * r, r))

    def outline(self, box: Box, colour: Colour, radius: float = ROUND, width: float = 2) -> None:
        """Draw a border with round corners just inside a box."""
        x, y, w, h = rect = self.rect(box)
        line = self.pixels(width)
        r = min(max(line, self.pixels(radius)), w // 2, h // 2)
        self._draw_corners(rect, _disc(r, colour, line))
        for edge in (y, y + h - line):
            self._fill_pixels(colour, (x + r, edge, w - 2 * r, line))
        for edge in (x, x + w - line):
            self._fill_pixels(colour, (edge, y + r, line, h - 2 * r))

    def round_off(self, box: Box, behind: Colour, radius: float = ROUND) -> None:
        """Give a square picture round corners, by painting what is behind it over them."""
        rect = self.rect(box)
        self._draw_corners(rect, _hole(min(self.pixels(radius), rect.w // 2, rect.h // 2), behind))

    def _draw_corners(self, rect: pygame.Rect, circle: pygame.Surface) -> None:
        """Draw each quarter of a picture of a circle in its own corner of a rectangle."""
        r = circle.width // 2
        for x, from_x in ((rect.left, 0), (rect.right - r, r)):
            for y, from_y in ((rect.top, 0), (rect.bottom - r, r)):
                self.surface.blit(circle, (x, y), (from_x, from_y, r, r))

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        """Draw a filled circle with a smooth edge. Its centre and radius are in design units."""
        self.picture(_disc(self.pixels(radius), colour, 0), centre)

    def icon(self, name: str, centre: Point, size: float, colour: Colour | None = None) -> None:
        """Draw one of `icons.ICONS`, in the theme's text colour unless another is given."""
        self.picture(icons.icon(name, self.pixels(size), colour or self.theme.text), centre)

    def picture(self, picture: pygame.Surface, centre: Point) -> None:
        """Draw a picture pixel for pixel, with its centre at a point."""
        x, y = centre[0] * self.unit - picture.width / 2, centre[1] * self.unit - picture.height / 2
        self.surface.blit(picture, (round(x), round(y)))

    def paste(self, drawn: "Canvas", box: Box) -> None:
        """Copy into a box another canvas that has the same unit, with the record of its text."""
        self.surface.blit(drawn.surface, self.rect(box))
        if box.centre in self.visible:
            for text, place, cut in drawn.printed:
                seen = place.moved(box.x, box.y).within(self.visible)
                self.printed.append(Printed(text, seen, cut))

    def width_of(self, text: str, style: Style = BODY) -> float:
        """Return the width of a text on one line, in design units."""
        return fonts.width(text, style.face, self.pixels(style.size)) / self.unit

    def lines_of(self, text: str, width: float, style: Style = BODY) -> tuple[str, ...]:
        """Return the lines that a text makes when it is wrapped to a width."""
        return fonts.wrapped(text, style.face, self.pixels(style.size), self.pixels(width))

    def height_of(self, text: str, width: float, style: Style = BODY) -> float:
        """Return the height of a text when it is wrapped to a width."""
        return len(self.lines_of(text, width, style)) * style.size * LEADING

    def text(
        self,
        text: str,
        box: Box,
        style: Style = BODY,
        colour: Colour | None = None,
        align: Align = "left",
    ) -> Box:
        """Draw one line of text in a box, and return the box that the text itself fills.

        The text is centred from top to bottom, and cut short with an ellipsis if it is too wide.
        """
        size = self.pixels(style.size)
        shown = fonts.shortened(text, style.face, size, self.pixels(box.w) + 1)
        line = fonts.render(shown, style.face, size, colour or self.theme.text)
        w = line.width / self.unit
        x = box.x + (box.w - w) * {"left": 0, "centre": 0.5, "right": 1}[align]
        used = Box(x, box.centre[1] - style.size / 2, w, style.size)
        self.picture(line, used.centre)
        if used.centre in self.visible:
            # Only scrolling crops the record, so that tests can find text that leaves the window.
            seen = used if self.visible == self.area else used.within(self.visible)
            self.printed.append(Printed(text, seen, shown != text))
        return used

    def paragraph(
        self,
        text: str,
        box: Box,
        style: Style = BODY,
        colour: Colour | None = None,
        align: Align = "left",
        *,
        middle: bool = False,
    ) -> float:
        """Draw text wrapped to a box, and return the height that it takes.

        Text that does not fit is made smaller, and only then cut short. With `middle`, it is
        centred from top to bottom.
        """
        while style.size > SMALLEST_TEXT and self.height_of(text, box.w, style) > box.h + 1:
            style = Style(style.face, max(SMALLEST_TEXT, style.size - 1))
        step = style.size * LEADING
        lines = list(self.lines_of(text, box.w, style))
        if align == "centre" and len(lines) > 1:  # even lines, with no word left on its own
            for share in (0.6, 0.75, 0.9):
                narrower = self.lines_of(text, box.w * share, style)
                if _wraps_as_well(narrower, lines):
                    lines = list(narrower)
                    break
        room = max(1, int((box.h + 1) / step))
        if len(lines) > room:  # an overlong last line gets the ellipsis
            lines[room - 1 :] = ["".join(lines[room - 1 :])[:400]]
        top = box.y + (box.h - len(lines) * step) / 2 if middle else box.y
        for number, line in enumerate(lines):
            row = Box(box.x, top + number * step, box.w, step)
            self.text(line.rstrip(), row, style, colour, align)
        return len(lines) * step

    def flow(
        self,
        text: str,
        box: Box,
        style: Style = BODY,
        colour: Colour | None = None,
        gap: float = 6,
    ) -> None:
        """Draw a paragraph at the top of a box, and remove its height and a `gap` from the box.

        An empty text takes no room.
        """
        if text:
            box.take_top(self.paragraph(text, box, style, colour), gap)


@lru_cache(maxsize=384)
def _disc(radius: int, colour: Colour, line: int) -> pygame.Surface:
    """Return a picture of a filled circle, or of a ring `line` pixels thick if that is not 0."""
    return _smooth_circle(radius, (*colour, 255), (*colour, 0), line)


@lru_cache(maxsize=32)
def _hole(radius: int, colour: Colour) -> pygame.Surface:
    """Return a picture of a coloured square with a see-through circle cut out of it."""
    return _smooth_circle(radius, (*colour, 0), (*colour, 255), 0)


def _smooth_circle(
    radius: int, ink: tuple[int, ...], paper: tuple[int, ...], line: int
) -> pygame.Surface:
    """Return a picture of a circle of `ink` on a square of `paper`, with a smooth edge.

    `line` is the thickness of a ring in pixels, or 0 for a filled circle.
    """
    large = pygame.Surface((2 * radius * OVERSAMPLE,) * 2, pygame.SRCALPHA)
    large.fill(paper)
    pygame.draw.circle(large, ink, large.get_rect().center, radius * OVERSAMPLE, line * OVERSAMPLE)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


def _wraps_as_well(narrower: Sequence[str], wider: Sequence[str]) -> bool:
    """Return whether a narrower wrapping of a text takes no more lines and breaks no more words."""

    def word_count(lines: Sequence[str]) -> int:
        """Return how many words the lines hold. A word broken across two counts twice."""
        return sum(len(line.split()) for line in lines)

    return len(narrower) == len(wider) and word_count(narrower) == word_count(wider)
