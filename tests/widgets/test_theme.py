from math import dist

import pytest

from game.drawing.clouds import CLOUD_SHADE, THIN_ALPHA
from game.widgets.seas import SEAS, at_sea
from game.widgets.theme import INK, LABEL_COLOURS, THEMES, WHITE, mix


def luminance(colour):
    shares = (part / 255 for part in colour)
    r, g, b = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in shares)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def contrast(first, second):
    dark, light = sorted(map(luminance, (first, second)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("name", THEMES)
def test_all_text_has_a_contrast_of_4_5(name):
    theme = THEMES[name]
    inks = (theme.text, theme.muted, theme.accent, theme.good, theme.bad)
    code = (theme.text, theme.muted, theme.keyword, theme.literal, theme.function)
    pairs = [
        *((ink, paper) for ink in inks for paper in (theme.page, theme.panel, theme.raised)),
        *((ink, paper) for ink in code for paper in (theme.panel, theme.well, theme.marker)),
        *((INK, paper) for paper in (*LABEL_COLOURS, theme.visited)),
        (theme.muted, theme.sea),
        (theme.on_accent, theme.accent),
        (WHITE, theme.active),
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


SEAS = [
    pytest.param(at_sea(theme, name), id=f"{shade} {name}")
    for shade, theme in THEMES.items()
    for name in SEAS
]


@pytest.mark.parametrize("theme", SEAS)
def test_text_at_sea_has_that_contrast_too(theme):
    inks = (theme.text, theme.muted, theme.accent)
    code = (theme.keyword, theme.literal, theme.function)
    pairs = [
        *((ink, paper) for ink in inks for paper in (theme.sea, theme.page, theme.marker)),
        *(
            (ink, paper)
            for ink in (*inks, theme.good, theme.bad)
            for paper in (theme.panel, theme.raised, theme.well)
        ),
        *((ink, theme.well) for ink in code),
        (theme.on_accent, theme.accent),
        (INK, theme.visited),
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("theme", SEAS)
def test_plain_land_is_not_the_colour_of_a_family_or_a_search(theme):
    meaningful = (*LABEL_COLOURS[:11], theme.active, theme.visited)
    assert min(dist(theme.turf, colour) for colour in meaningful) > 45


@pytest.mark.parametrize("theme", SEAS)
def test_land_is_far_in_colour_from_its_water_both_deep_and_shallow(theme):
    assert min(dist(theme.turf, water) for water in (theme.sea, theme.shallows)) > 80


@pytest.mark.parametrize("theme", SEAS)
def test_land_is_far_in_colour_from_cloud_even_when_it_is_pencilled_under_thin_cloud(theme):
    clouds = (WHITE, mix(WHITE, CLOUD_SHADE, 0.5))
    pencilled = mix(theme.turf, WHITE, THIN_ALPHA / 255)
    assert min(dist(land, cloud) for land in (theme.turf, pencilled) for cloud in clouds) > 65


@pytest.mark.parametrize(("name", "least"), [("dark", 3), ("light", 2)])
def test_the_land_of_high_seas_stands_out_by_its_brightness_too(name, least):
    theme = at_sea(THEMES[name], "storm")
    assert contrast(theme.turf, theme.sea) >= least
