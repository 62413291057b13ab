"""Reading a picture in two colours as a grid, with the darker colour as land."""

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

FORMATS = ("PNG", "GIF", "BMP", "PPM")  # Pillow counts PBM as PPM
SMALLEST_SQUARE = 4  # pixels; smaller squares may be islands that happen to be thick
BYTES_PER_PIXEL = 4
MID_GREY = 127  # a picture in one colour is all land if it is at least this dark


def grid_in(data: bytes, context: Context) -> Grid:
    """Return the grid that a picture file shows, or raise BadInput if it does not show one.

    Dark pixels are land, unless the user has named 0 as land. A cell is one pixel or, in an
    enlarged picture, one square of them. Notes in `context` say what was assumed.
    """
    picture, file_format = _opened(data, context.max_side)
    grey = _in_grey(picture)
    if data.startswith(b"P1"):
        _check_no_spare_cells(data, grey.width, grey.height)
    shades = [shade for shade, count in enumerate(grey.histogram()) if count]
    if len(shades) > 2:
        raise BadInput("it is a picture in more than two colours, so its cells cannot be told")
    has_two_shades = len(shades) == 2
    rows = _rows_of_pixels(grey, lightest_land=shades[0] if has_two_shades else MID_GREY)
    may_be_enlarged = has_two_shades and file_format != "PPM"
    if may_be_enlarged and (side := _side_of_squares(rows)) >= SMALLEST_SQUARE:
        context.notes.append(f"took each square of {side} by {side} pixels as a cell")
        rows = [row[::side] for row in rows[::side]]
    check_sides(len(rows), len(rows[0]), context.max_side)
    meaning = "water" if context.land == WATER else "land"
    context.notes.append(f"took the dark pixels, or those on a clear ground, as {meaning}")
    grid = Grid(tuple(rows))
    return inverted(grid) if context.land == WATER else grid


def _opened(data: bytes, max_side: int) -> tuple[Image.Image, str | None]:
    """Return a file's picture in RGBA, and the name of its format, or None if that is unknown.

    Raises BadInput if it is damaged, animated or too large. `max_side` is checked here only for a
    PBM, PGM or PPM file, in which every pixel is a cell.
    """
    too_large = BadInput(f"the picture unpacks to more than the limit of {MAX_BYTES >> 20} MB")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=FORMATS)
        if picture.width * picture.height * BYTES_PER_PIXEL > MAX_BYTES:
            raise too_large
        if picture.format == "PPM":  # each pixel will be a cell, and decoding its text is slow
            check_sides(picture.height, picture.width, max_side)
        if getattr(picture, "is_animated", False):
            raise BadInput("it is an animation: give one picture")
        has_sixteen_bits = picture.mode.startswith("I")
        colours = (_in_eight_bits(picture) if has_sixteen_bits else picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise BadInput("the picture is damaged or cut short") from None
    return colours, picture.format


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    """Return a 16-bit grey picture scaled so that its lightest shade is 255, and not clipped."""
    lightest = cast(int, picture.convert("I").getextrema()[1]) or 1
    return picture.point(lambda shade: shade * (255 / lightest))


def _in_grey(picture: Image.Image) -> Image.Image:
    """Return an RGBA picture in grey, or raise BadInput if its colours become the same shade.

    Whatever is drawn on a clear ground comes out black, even if it was white.
    """
    alpha = picture.getchannel("A")
    if alpha.getextrema() == (0, 255) and _count_colours(picture) == 2:
        return alpha.point(lambda opacity: 255 - opacity)
    on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    grey = on_white.convert("L")
    if _count_colours(grey) != _count_colours(on_white):
        raise BadInput("the picture's colours are equally dark, so either could be land")
    return grey


def _count_colours(picture: Image.Image) -> int:
    """Return how many colours a picture has: 1, 2, or 3 for any greater number."""
    colours = picture.getcolors(maxcolors=2)
    return len(colours) if colours else 3


def _check_no_spare_cells(data: bytes, width: int, height: int) -> None:
    """Raise BadInput if a text PBM has more cells than its header says. Pillow would drop them."""
    words = re.sub(rb"#.*", b"", data).split()
    cells = sum(map(len, words[3:]))  # the first three are P1, the width and the height
    if cells != width * height:
        raise BadInput(f"the header says {width} and {height}, but there are {cells:,} cells")


def _rows_of_pixels(grey: Image.Image, lightest_land: int) -> list[str]:
    """Return a grey picture as rows of digits, with land for each shade up to `lightest_land`."""
    digits = "".join(LAND if shade <= lightest_land else WATER for shade in range(256))
    pixels = grey.tobytes().translate(digits.encode()).decode()
    return [pixels[at : at + grey.width] for at in range(0, len(pixels), grey.width)]


def _side_of_squares(rows: list[str]) -> int:
    """Return the side of the largest squares of one colour that tile the picture.

    Once that is known to be less than SMALLEST_SQUARE, any such number may be returned.
    """
    edges = (at for at in range(1, len(rows)) if rows[at] != rows[at - 1])
    side = gcd(len(rows), len(rows[0]), *edges)
    if side >= SMALLEST_SQUARE:
        for row in set(rows):
            side = gcd(side, *(stretch.end() for stretch in re.finditer("0+|1+", row)))
    return side
