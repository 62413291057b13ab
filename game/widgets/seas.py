"""The seas that the playing screens are set in. Each one makes a theme of its own."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from game.widgets.theme import SHADE, WHITE, Theme, mix, rgb


class Sea(NamedTuple):
    """The look of one sea. Each colour is written as 0xRRGGBB."""

    dark: tuple[int, int, int]  # the water's shallows, middle and edge, in the dark theme
    light: tuple[int, int, int]  # the same in the light theme
    land: tuple[int, int, int]  # turf, sand and cliff
    scenery: str  # what grows or stands on the land


# No turf is near a family's colour, or a tagged island would look untagged.
# None is near white, or land would look like cloud.
SEAS = {
    "lagoon": Sea(
        (0x35A7B0, 0x0F6079, 0x0A3553),
        (0xC2F2EE, 0x94D9E2, 0x74C6DC),
        (0x72BF62, 0xFBE6AC, 0xC18F45),
        "grass",
    ),
    "dunes": Sea(
        (0x2F92C0, 0x12568A, 0x0B2B54),
        (0xBFEBFB, 0x9BD0F3, 0x84C0EE),
        (0xD2BB7E, 0xFFF4D3, 0x9C7A3F),
        "cactus",
    ),
    "ice": Sea(
        (0x5584BA, 0x25487A, 0x141F42),
        (0x86B4EE, 0x9CC0EC, 0x9CB9E4),
        (0x5E9A6A, 0xD4F1F7, 0x4F7FB0),
        "pine",
    ),
    "tropics": Sea(
        (0x2FB79C, 0x0A6563, 0x06383F),
        (0xB9F4E6, 0x8CDDD0, 0x6FD0C0),
        (0xA2BC48, 0xFFF0BE, 0xB98A3E),
        "palm",
    ),
    "dusk": Sea(
        (0x7458A0, 0x3F3066, 0x1E1735),
        (0xE0D9FC, 0xC9BCEE, 0xC2AFE8),
        (0xB35B45, 0xF7BE90, 0x7E3F2A),
        "rocks",
    ),
    "forest": Sea(
        (0x2C7488, 0x1A4F5A, 0x0C2831),
        (0xC4EBEA, 0xA5D2D2, 0x92C6C4),
        (0x4CA04C, 0xD9E3A6, 0x77743C),
        "tree",
    ),
    "sunset": Sea(
        (0x9C4464, 0x652E57, 0x2F1633),
        (0xFFDCD2, 0xF6C0BA, 0xF0ADB4),
        (0x8068B0, 0xF4DAF2, 0x54407F),
        "crystal",
    ),
    "storm": Sea(
        (0x3E6690, 0x1E3654, 0x0C1626),
        (0xC9E0F4, 0xAECBE4, 0xA4C0DA),
        (0x589A2C, 0xF6EFD0, 0x55503C),
        "peak",
    ),
    "marsh": Sea(
        (0x487060, 0x375441, 0x182A24),
        (0xC8E8DC, 0xADD2C4, 0x9FC4B2),
        (0x98A040, 0xE9DCA6, 0x6E5C30),
        "reeds",
    ),
    "harbour": Sea(
        (0x4E68C8, 0x24357F, 0x111840),
        (0xD3DDFF, 0xB9C6F5, 0xAAB8EE),
        (0x5C9C84, 0xF2EBD3, 0x7A6E58),
        "lighthouse",
    ),
}
PACK_SEAS = list(SEAS)[:9]  # adding to these would move every pack to another sea
HOME_SEA = "lagoon"


@lru_cache(maxsize=256)
def at_sea(theme: Theme, name: str) -> Theme:
    """Return the dark or the light theme, recoloured for the named sea.

    A name that is not in `SEAS` picks one of `PACK_SEAS`, and always the same one.
    """
    if name not in SEAS:
        checksum = crc32(name.encode(errors="replace"))
        return at_sea(theme, PACK_SEAS[checksum % len(PACK_SEAS)])
    look = SEAS[name]
    is_dark = theme.is_dark
    shallows, sea, edge = map(rgb, look.dark if is_dark else look.light)
    turf, sand, cliff = map(rgb, look.land)
    panel = mix(mix(edge, sea, 0.25), SHADE, 0.55) if is_dark else mix(sea, WHITE, 0.9)
    return replace(
        theme,
        page=edge,
        panel=panel,
        raised=mix(mix(panel, sea, 0.36), theme.text, 0.07 if is_dark else 0.02),
        well=mix(panel, (0, 4, 9), 0.6) if is_dark else mix(panel, sea, 0.16),
        # Text is drawn on the water too, and needs stronger colours there than on a plain page.
        muted=mix(theme.muted, theme.text, 0.5),
        accent=theme.accent if is_dark else mix(theme.accent, theme.text, 0.36),
        good=theme.good if is_dark else mix(theme.good, theme.text, 0.15),
        bad=theme.bad if is_dark else mix(theme.bad, theme.text, 0.12),
        visited=mix(theme.visited, theme.active, 0.12),
        sea=sea,
        shallows=shallows,
        sand=sand,
        cliff=cliff,
        turf=turf,
        scenery=look.scenery,
    )
