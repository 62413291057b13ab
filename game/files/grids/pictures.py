"""A picture in two colours as a grid, with the darker as land."""

import io
import re
import warnings
from math import gcd
from typing import cast

from PIL import Image

from game.core.errors import BadInput
from game.core.grid import LAND, WATER, Grid, inverted
from game.files.grids.cells import Context
from game.files.limits import MAX_BYTES, check_sides

FORMATS = ("PNG", "GIF", "BMP", "PPM")
SMALLEST_SQUARE = 4  # pixels; anything finer may be islands that happen to be thick
BYTES_A_PIXEL = 4


def grid_in(data: bytes, context: Context) -> Grid:
    shades, is_drawn = _shades(data, context.max_side)
    if data.startswith(b"P1"):  # the library stops reading when it has enough
        cells = len(b"".join(re.sub(rb"#.*", b"", data).split()[3:]))
        if cells != shades.width * shades.height:
            raise BadInput(
                f"the header says {shades.width} and {shades.height}, but there are {cells:,} cells"
            )
    used = [shade for shade, count in enumerate(shades.histogram()) if count]
    if used[2:]:
        raise BadInput("it is a picture in more than two colours, so its cells cannot be told")
    darkest = used[0] if used[1:] else 127
    digits = "".join(LAND if shade <= darkest else WATER for shade in range(256))
    pixels = shades.tobytes().translate(digits.encode()).decode()
    rows = [pixels[at : at + shades.width] for at in range(0, len(pixels), shades.width)]
    if is_drawn and used[1:] and (side := _side_of_squares(rows)) >= SMALLEST_SQUARE:
        context.notes.append(f"took each square of {side} by {side} pixels as a cell")
        rows = [row[::side] for row in rows[::side]]
    check_sides(len(rows), len(rows[0]), context.max_side)
    meaning = "water" if context.land == WATER else "land"
    context.notes.append(f"took the dark pixels, or those on a clear ground, as {meaning}")
    return inverted(Grid(tuple(rows))) if context.land == WATER else Grid(tuple(rows))


def _shades(data: bytes, max_side: int) -> tuple[Image.Image, bool]:
    """Return the picture in grey, and whether it is of a sort that people enlarge."""
    too_large = BadInput(f"the picture unpacks to more than the limit of {MAX_BYTES >> 20} MB")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=FORMATS)
        if picture.width * picture.height * BYTES_A_PIXEL > MAX_BYTES:
            raise too_large
        if picture.format == "PPM":  # a pixel is a cell, and decoding its text is slow
            check_sides(picture.height, picture.width, max_side)
        if getattr(picture, "is_animated", False):
            raise BadInput("it is an animation: give one picture")
        colours = (_stretched(picture) if picture.mode[0] == "I" else picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise BadInput("the picture is damaged or cut short") from None
    # Whatever is drawn on a clear ground is land, even if it is white.
    alpha = colours.getchannel("A")
    is_cut_out = alpha.getextrema() == (0, 255) and len(colours.getcolors(2) or ()) == 2
    on_white = Image.alpha_composite(Image.new("RGBA", colours.size, "white"), colours)
    shades = alpha.point(lambda each: 255 - each) if is_cut_out else on_white.convert("L")
    if not is_cut_out and len(on_white.getcolors(2) or "...") != len(shades.getcolors(2) or "..."):
        raise BadInput("the picture's colours are equally dark, so either could be land")
    return shades, picture.format != "PPM"


def _stretched(picture: Image.Image) -> Image.Image:
    """Sixteen bits of grey would otherwise be clipped."""
    lightest = cast(int, picture.convert("I").getextrema()[1]) or 1
    return picture.point(lambda shade: shade * (255 / lightest))


def _side_of_squares(rows: list[str]) -> int:
    changes = (at for at in range(1, len(rows)) if rows[at] != rows[at - 1])
    side = gcd(len(rows), len(rows[0]), *changes)
    for row in set(rows) if side >= SMALLEST_SQUARE else ():
        side = gcd(side, *(run.end() for run in re.finditer("0+|1+", row)))
    return side
