"""Measures, wraps and renders any text, including characters that the bundled fonts lack.

`font_choice.py` gives each letter a font, and one that no font has is drawn as its number.
Everything here is in pixels: `pixels` is the type size, and `room` is the width that is available.
"""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.widgets.font_choice import stretches
from game.widgets.letters import Stretch, bundled_file, letter_edges, number_in_two_rows
from game.widgets.theme import WHITE, Colour, Face

# These are for the box that shows a character's number.
DIGIT_SIZE = 0.64  # as a share of the type size
BOX_MIDDLE = 0.36  # how far its middle is above the baseline, as a share of the type size
BOX_OPACITY = 80  # of its outline, out of 255; the digits are what matters


class Lettering(NamedTuple):
    """A picture of a stretch of text."""

    picture: pygame.Surface
    start: tuple[int, int]  # the pixel of the picture at which the baseline begins


@lru_cache(maxsize=96)
def _font(file: str, pixels: int) -> pygame.font.Font:
    """Return the bundled font in a file, loaded at a size of so many `pixels`."""
    pygame.font.init()
    return pygame.font.Font(file, pixels)


def _width_of_stretch(stretch: Stretch, pixels: int) -> int:
    """Return how far along the line a stretch reaches."""
    if not stretch.font_file:
        return _number_box(stretch.text, pixels, WHITE).width
    if stretch.is_bundled:
        return _font(stretch.font_file, pixels).size(stretch.text)[0]
    from game.widgets.outlines import shaped  # start-up does not wait for its library

    return round(shaped(stretch).width * pixels)


def _lettering(stretch: Stretch, pixels: int, colour: Colour) -> Lettering:
    """Return a picture of a stretch, or of its character's number if it has no font."""
    if not stretch.font_file:
        box = _number_box(stretch.text, pixels, colour)
        return Lettering(box, (0, round(box.height / 2 + BOX_MIDDLE * pixels)))
    if stretch.is_bundled:
        font = _font(stretch.font_file, pixels)
        return Lettering(font.render(stretch.text, True, colour), (0, font.get_ascent()))
    from game.widgets.outlines import opacities

    # A letter and its signs may reach beyond their own place, so there is an em to spare all round.
    size = (_width_of_stretch(stretch, pixels) + 2 * pixels, 3 * pixels)
    start = (pixels, 2 * pixels)
    rgba = bytearray((*colour, 0)) * (size[0] * size[1])
    rgba[3::4] = opacities(stretch, pixels, size, start)
    return Lettering(pygame.image.frombuffer(rgba, size, "RGBA"), start)


@lru_cache(maxsize=1024)
def _number_box(character: str, pixels: int, colour: Colour) -> pygame.Surface:
    """Return a picture of a character's Unicode number in a box, with a gap on each side."""
    font = _font(bundled_file("mono"), max(1, round(DIGIT_SIZE * pixels)))
    rows = [font.render(digits, True, colour) for digits in number_in_two_rows(character)]
    digit_height = font.render("E", True, colour).get_bounding_rect(min_alpha=128).height
    line = max(1, pixels // 16)  # the thickness of the outline, and of each gap
    size = (rows[0].width + 4 * line, 2 * digit_height + 5 * line)
    box = pygame.Surface(size, pygame.SRCALPHA)
    outline = box.get_rect().inflate(-line, 0)
    pygame.draw.rect(box, (*colour, BOX_OPACITY), outline, line, 2 * line)
    for number, row in enumerate(rows, 1):
        baseline = line + number * (line + digit_height)
        box.blit(row, row.get_rect(centerx=outline.centerx, top=baseline - font.get_ascent()))
    return box


@lru_cache(maxsize=4096)
def width(text: str, face: Face, pixels: int) -> int:
    """Return the width in pixels of a text on one line."""
    return sum(_width_of_stretch(stretch, pixels) for stretch in stretches(text, face))


@lru_cache(maxsize=512)
def render(text: str, face: Face, pixels: int, colour: Colour) -> pygame.Surface:
    """Return a picture of one line of text, as tall as the bundled font.

    If another font needs more room, as much is added above as below, so the middle stays put.
    """
    main_font = _font(bundled_file(face), pixels)
    ascent, height = main_font.get_ascent(), main_font.get_height()
    parts = []
    x = extra = 0
    for stretch in stretches(text, face):
        stretch_width = _width_of_stretch(stretch, pixels)
        if stretch.is_bundled and not stretch_width:
            continue  # pygame raises on text of no width
        picture, start = _lettering(stretch, pixels, colour)
        corner = (x - start[0], ascent - start[1])
        parts.append((picture, corner))
        if not stretch.is_bundled and (ink := picture.get_bounding_rect().move(corner)):
            extra = max(extra, -ink.top, ink.bottom - height)
        x += stretch_width
    line = pygame.Surface((x, height + 2 * extra), pygame.SRCALPHA)
    line.blits([(picture, (left, top + extra)) for picture, (left, top) in parts])
    return line


def count_fitting(text: str, face: Face, pixels: int, room: float) -> int:
    """Return how many characters from the start of a text fit in `room`, in whole letters."""
    edges = letter_edges(text)
    return edges[bisect_left(edges[1:], True, key=lambda n: width(text[:n], face, pixels) > room)]


@lru_cache(maxsize=512)
def shortened(text: str, face: Face, pixels: int, room: int) -> str:
    """Return the text if it fits in `room` pixels, or else as much as fits with an ellipsis."""
    if width(text, face, pixels) <= room:
        return text
    kept = count_fitting(text, face, pixels, room - width("…", face, pixels))
    return text[:kept].rstrip() + "…"


@lru_cache(maxsize=256)
def wrapped(text: str, face: Face, pixels: int, room: int) -> tuple[str, ...]:
    """Return a text broken into lines that fit in `room` pixels, at spaces where possible.

    Each line keeps the space or newline that ends it, so the lines join to make the text again.
    """
    lines = []
    while text:
        paragraph = text[:room].partition("\n")[0]  # no line has more characters than pixels
        end = count_fitting(paragraph, face, pixels, room)
        if end == len(paragraph):
            if text.startswith("\n", end):
                end += 1
        elif (last_space := paragraph.rfind(" ", 0, end + 1)) >= 0:
            end = last_space + 1
        end = end or letter_edges(text)[1]  # even a letter that is too wide must go somewhere
        lines.append(text[:end])
        text = text[end:]
    return tuple(lines)
