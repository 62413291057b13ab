"""A GIF, made a frame at a time: one palette, and only the pixels that change."""

import struct
from collections import Counter
from collections.abc import Sequence

from PIL import GifImagePlugin, Image, ImageChops

from game.widgets.theme import Colour

UNCHANGED = 255  # the transparent index, which shows the frame before
LEAVE_IN_PLACE = 1  # a frame's disposal method
MOST_FLAT_COLOURS = 110
NEAR = 7  # Pillow cannot tell apart colours that are closer than this in every channel
DELAY_AT = 4  # where a frame's bytes give its time, in hundredths of a second
TRAILER = b";"


def shared_palette(samples: Sequence[Image.Image], exact: Sequence[Colour]) -> Image.Image:
    """Flat colours keep their values. The other places go to the blends along edges."""
    counts: Counter[Colour] = Counter()
    for sample in samples:
        for count, colour in sample.getcolors(sample.width * sample.height) or ():
            assert isinstance(colour, tuple)
            counts[colour[0], colour[1], colour[2]] += count
    common = [colour for colour, _ in counts.most_common(MOST_FLAT_COLOURS)]
    chosen = _apart([*sorted(exact, key=lambda each: -counts[each]), *common])[:MOST_FLAT_COLOURS]
    every = Image.frombytes("RGB", (len(counts), 1), b"".join(map(bytes, counts)))
    blends = every.quantize(UNCHANGED - len(chosen), Image.Quantize.MAXCOVERAGE).getpalette() or []
    chosen = _apart([*chosen, *zip(blends[::3], blends[1::3], blends[2::3], strict=True)])
    palette = Image.new("P", (1, 1))
    palette.putpalette(b"".join(map(bytes, chosen[:UNCHANGED])))
    return palette


def _apart(colours: Sequence[Colour]) -> list[Colour]:
    kept: list[Colour] = []
    for r, g, b in colours:
        if all(max(abs(r - x), abs(g - y), abs(b - z)) >= NEAR for x, y, z in kept):
            kept.append((r, g, b))
    return kept


class GifFile:
    """Pillow's own writer wants every frame at once, which can neither pause nor watch the size."""

    def __init__(self, palette: Image.Image, first: Image.Image, milliseconds: int) -> None:
        self._palette = palette
        self._shown = self._indexed(first)
        whole = self._shown.copy()
        whole.putpalette(bytes(palette.getpalette() or ()).ljust(3 * 256, b"\0"))
        header, _ = GifImagePlugin.getheader(whole, info={"loop": 0, "optimize": False})
        self._data = bytearray(b"".join(header))
        self._latest = 0  # where the latest frame begins
        self._append(whole, (0, 0), milliseconds)

    @property
    def size(self) -> int:
        return len(self._data)

    def add(self, picture: Image.Image, milliseconds: int, most_bytes: float | None = None) -> None:
        """A picture that would make the file larger than `most_bytes` is passed over."""
        indexed = self._indexed(picture)
        changes = ImageChops.difference(_as_grey(indexed), _as_grey(self._shown))
        if not (box := changes.getbbox()):
            self.hold(milliseconds)
            return
        patch = indexed.crop(box)
        patch.paste(UNCHANGED, mask=changes.crop(box).point([255] + [0] * 255))
        before = self._latest
        self._append(patch, box[:2], milliseconds)
        if most_bytes is None or self.size <= most_bytes:
            self._shown = indexed
        else:
            del self._data[self._latest :]
            self._latest = before
            self.hold(milliseconds)

    def hold(self, milliseconds: int) -> None:
        """Show the latest frame for longer."""
        (delay,) = struct.unpack_from("<H", self._data, self._latest + DELAY_AT)
        struct.pack_into("<H", self._data, self._latest + DELAY_AT, delay + milliseconds // 10)

    def finish(self) -> bytes:
        return bytes(self._data) + TRAILER

    def _indexed(self, picture: Image.Image) -> Image.Image:
        return picture.quantize(palette=self._palette, dither=Image.Dither.NONE)

    def _append(self, patch: Image.Image, at: tuple[int, int], milliseconds: int) -> None:
        self._latest = self.size
        self._data += b"".join(
            GifImagePlugin.getdata(
                patch, at, duration=milliseconds, transparency=UNCHANGED, disposal=LEAVE_IN_PLACE
            )
        )


def _as_grey(indexed: Image.Image) -> Image.Image:
    """The indices themselves, to compare."""
    return Image.frombytes("L", indexed.size, indexed.tobytes())
