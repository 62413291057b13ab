"""Writing a GIF a frame at a time, with one palette and only the pixels that change."""

import struct
from collections import Counter
from collections.abc import Sequence

from PIL import GifImagePlugin, Image, ImageChops

from game.widgets.theme import Colour

UNCHANGED = 255  # the palette's transparent index, through which the frame before shows
LEAVE_IN_PLACE = 1  # the GIF "disposal method" that keeps a frame under the next one
MOST_FLAT_COLOURS = 110  # the places in the palette for colours that are kept exactly
LEAST_DIFFERENCE = 7  # Pillow confuses colours that are closer than this in every channel
DELAY_OFFSET = 4  # where in a frame's bytes its time is, in hundredths of a second
TRAILER = b";"  # the byte that ends a GIF


def shared_palette(samples: Sequence[Image.Image], exact: Sequence[Colour]) -> Image.Image:
    """Return one palette for a whole animation, as the tiny image in which Pillow holds one.

    The `exact` colours and the commonest in the `samples` keep their values. The other places go
    to the blends along edges.
    """
    counts: Counter[Colour] = Counter()
    for sample in samples:
        for count, colour in sample.getcolors(sample.width * sample.height) or ():
            assert isinstance(colour, tuple)
            counts[colour[0], colour[1], colour[2]] += count
    exact_by_use = sorted(exact, key=lambda colour: -counts[colour])
    common = [colour for colour, _ in counts.most_common(MOST_FLAT_COLOURS)]
    flat = _without_lookalikes([*exact_by_use, *common])[:MOST_FLAT_COLOURS]

    one_of_each = Image.frombytes("RGB", (len(counts), 1), b"".join(map(bytes, counts)))
    reduced = one_of_each.quantize(UNCHANGED - len(flat), Image.Quantize.MAXCOVERAGE)
    channels = reduced.getpalette() or []
    blends = zip(channels[::3], channels[1::3], channels[2::3], strict=True)

    chosen = _without_lookalikes([*flat, *blends])[:UNCHANGED]
    palette = Image.new("P", (1, 1))
    palette.putpalette(b"".join(map(bytes, chosen)))
    return palette


def _without_lookalikes(colours: Sequence[Colour]) -> list[Colour]:
    """Return the colours in order, leaving out each that Pillow would confuse with one kept."""
    kept: list[Colour] = []
    for r, g, b in colours:
        if all(max(abs(r - x), abs(g - y), abs(b - z)) >= LEAST_DIFFERENCE for x, y, z in kept):
            kept.append((r, g, b))
    return kept


class GifFile:
    """A looping GIF that is built up in memory, a frame at a time.

    Pillow's own writer wants every frame at once, so it can neither pause nor watch the size.
    """

    def __init__(self, palette: Image.Image, first: Image.Image, milliseconds: int) -> None:
        """Start the file with its `first` frame, which is shown for so many `milliseconds`.

        Every frame is reduced to the colours of the `palette` image.
        """
        self._palette = palette
        self._shown = self._indexed(first)  # what a viewer sees after the frames so far
        whole = self._shown.copy()
        whole.putpalette(bytes(palette.getpalette() or ()).ljust(3 * 256, b"\0"))
        header, _ = GifImagePlugin.getheader(whole, info={"loop": 0, "optimize": False})
        self._data = bytearray(b"".join(header))
        self._latest_start = 0  # where the latest frame's bytes begin
        self._append(whole, (0, 0), milliseconds)

    @property
    def size(self) -> int:
        """The number of bytes written so far."""
        return len(self._data)

    def add(self, picture: Image.Image, milliseconds: int, most_bytes: float | None = None) -> None:
        """Add a frame that is shown for so many `milliseconds`.

        If it changes nothing, or would make the file larger than `most_bytes`, the frame before is
        shown for that much longer instead.
        """
        indexed = self._indexed(picture)
        changes = ImageChops.difference(_as_grey(indexed), _as_grey(self._shown))
        changed_box = changes.getbbox()
        if not changed_box:
            self.hold(milliseconds)
            return
        patch = indexed.crop(changed_box)
        is_unchanged = changes.crop(changed_box).point([255] + [0] * 255)
        patch.paste(UNCHANGED, mask=is_unchanged)
        previous_start = self._latest_start
        self._append(patch, changed_box[:2], milliseconds)
        if most_bytes is None or self.size <= most_bytes:
            self._shown = indexed
        else:
            del self._data[self._latest_start :]
            self._latest_start = previous_start
            self.hold(milliseconds)

    def hold(self, milliseconds: int) -> None:
        """Show the latest frame for so many `milliseconds` longer."""
        offset = self._latest_start + DELAY_OFFSET
        (delay,) = struct.unpack_from("<H", self._data, offset)
        struct.pack_into("<H", self._data, offset, delay + milliseconds // 10)

    def finish(self) -> bytes:
        """Return the bytes of the complete file."""
        return bytes(self._data) + TRAILER

    def _indexed(self, picture: Image.Image) -> Image.Image:
        """Return a picture with each pixel changed to the index of its nearest palette colour."""
        return picture.quantize(palette=self._palette, dither=Image.Dither.NONE)

    def _append(self, patch: Image.Image, corner: tuple[int, int], milliseconds: int) -> None:
        """Write a frame that lays `patch` over the picture, with its top left at `corner`."""
        self._latest_start = self.size
        chunks = GifImagePlugin.getdata(
            patch, corner, duration=milliseconds, transparency=UNCHANGED, disposal=LEAVE_IN_PLACE
        )
        self._data += b"".join(chunks)


def _as_grey(indexed: Image.Image) -> Image.Image:
    """Return an image's palette indices as levels of grey, so that two images can be subtracted."""
    return Image.frombytes("L", indexed.size, indexed.tobytes())
