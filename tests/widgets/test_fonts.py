"""Which font draws a letter that the bundled ones lack, and what is drawn if none can."""

import random
import subprocess
import sys
import unicodedata
from pathlib import Path
from unittest.mock import patch

import pygame
import pytest

from game.widgets import font_search, fonts
from game.widgets.font_choice import WITHOUT_COMMON_SIGNS, stretches
from game.widgets.letters import FONT_FILES, bundled_file
from game.widgets.outlines import has_outline
from game.widgets.theme import WHITE
from tests.paths import ROOT
from tests.tiny_fonts import only_fonts_in, write_font

EM = 20  # the type size, and so the width of each glyph of a tiny font
KSHA = "क्ष"  # three characters, which Hindi writes as one conjunct
CONJUNCT_RULE = """
    languagesystem dev2 dflt;
    feature akhn { sub u0915 u094D u0937 by u0915; } akhn;
"""


@pytest.fixture
def installed(tmp_path):
    """Yield an empty folder, whose fonts are then the only ones installed."""
    with only_fonts_in(tmp_path) as folder:
        yield folder


def fonts_of(text, face="regular"):
    return [stretch.font_file for stretch in stretches(text, face)]


def picture(text):
    return fonts.render(text, "regular", EM, WHITE)


def pixels_of(text):
    return pygame.image.tobytes(picture(text), "RGBA")


def test_each_script_of_a_name_uses_whichever_font_has_it(installed):
    chinese = write_font(installed / "unheard-of.ttf", "王明")
    korean = write_font(installed / "글꼴.OTF", "김")
    assert fonts_of("Ada王明김") == [bundled_file("regular"), chinese, korean]
    assert picture("王明김").get_bounding_rect().size == (3 * EM, 0.7 * EM)


def test_another_fonts_letters_stand_on_the_same_baseline(installed):
    write_font(installed / "a.ttf", "王")
    assert picture("王").get_bounding_rect().bottom == picture("E").get_bounding_rect(128).bottom


def test_signs_that_reach_beyond_the_line_are_not_cut_off(installed):
    write_font(installed / "tall.ttf", "क", ink=(-500, 1200))
    assert picture("क").get_bounding_rect().height == 1.7 * EM


def test_bold_text_takes_a_bold_font(installed):
    _, regular, bold = (
        write_font(installed / f"{weight}.ttf", "王", weight=weight) for weight in (100, 400, 700)
    )
    assert (fonts_of("王"), fonts_of("王", "bold")) == ([regular], [bold])


def test_hindi_takes_a_font_that_can_join_its_consonants(installed):
    write_font(installed / "a-sans.ttf", KSHA + "मनपरल")
    write_font(installed / "b.ttf", KSHA, rules=CONJUNCT_RULE)
    assert picture(KSHA).get_bounding_rect().width == fonts.width(KSHA, "regular", EM) == EM


def test_hebrew_words_run_leftwards_within_a_line(installed):
    write_font(installed / "a.ttf", "אב")
    drawn = [stretch.text for stretch in stretches("a א ב b", "regular")]
    assert drawn == ["a ", "ב", " ", "א", " b"]


def test_a_korean_name_looks_the_same_however_it_is_stored(installed):
    write_font(installed / "a.ttf", "김민")
    assert pixels_of(unicodedata.normalize("NFD", "김민")) == pixels_of("김민")


def test_a_font_of_boxes_or_of_blanks_is_passed_over(installed):
    write_font(installed / "last-resort.ttf", map(chr, range(0x7000, 0x7400)), one_glyph=True)
    write_font(installed / "no-outlines.ttf", "王", ink=None)
    assert fonts_of("王") == [None]


def test_with_no_font_every_letter_looks_different_and_is_short(installed):
    letters = "王玉李김박कखि\U00020bb7"
    assert len({pixels_of(letter) for letter in letters}) == len(letters)
    assert fonts.width("王小明", "regular", EM) <= 3 * 1.2 * EM


def test_a_letter_keeps_its_shape_when_no_font_has_its_accent(installed):
    assert fonts_of("x\u0951") == [bundled_file("regular"), None]


def test_damaged_fonts_are_passed_over(installed):
    whole = write_font(installed / "whole.ttf", "王")
    contents = Path(whole).read_bytes()
    (installed / "empty.ttf").touch()
    (installed / "folder.ttf").mkdir()
    (installed / "words.ttf").write_text("This is no font.")
    (installed / "short.ttf").write_bytes(contents[: contents.index(b"glyf") + 200])
    assert fonts_of("王") == [whole]


@pytest.mark.parametrize("seed", range(20))
def test_a_font_with_wrong_bytes_still_draws_as_wide_as_it_measures(installed, seed):
    path = Path(write_font(installed / "a.ttf", KSHA, rules=CONJUNCT_RULE))
    contents = bytearray(path.read_bytes())
    luck = random.Random(seed)
    for place in luck.sample(range(len(contents)), 12):
        contents[place] = luck.randrange(256)
    path.write_bytes(contents)
    assert picture(f"a{KSHA}").width == fonts.width(f"a{KSHA}", "regular", EM)


def test_a_font_is_read_once_however_many_letters_it_lacks(installed):
    file = write_font(installed / "a.ttf", "क")
    with patch.object(font_search, "open_font", wraps=font_search.open_font) as opening:
        for name in ("王小明", "김민준", "李"):
            picture(name)
    assert [call.args for call in opening.call_args_list] == [(file,)]


@pytest.mark.parametrize("room", range(5, 130, 9))
def test_wrapping_and_shortening_never_cut_a_syllable(installed, room):
    syllable = KSHA + "ी"
    write_font(installed / "a.ttf", syllable, rules=CONJUNCT_RULE)
    lines = fonts.wrapped(syllable * 5, "regular", EM, room)
    assert {line.replace(syllable, "") for line in lines} == {""}
    assert fonts.shortened(syllable * 5, "regular", EM, room).replace(syllable, "") == "…"


def test_the_caret_goes_between_syllables(installed, player):
    write_font(installed / "a.ttf", KSHA + "म", rules=CONJUNCT_RULE)
    player.press("n", "escape", "s")
    player.type(KSHA + "म" + KSHA)
    field = player.screen.dialog._field
    player.press("left", "a")
    shown = next(each.box for each in player.app.frame.printed if each.text == field.text)
    after_first_syllable = (shown.x + shown.h, shown.centre[1])
    player.drag(after_first_syllable, after_first_syllable)
    player.type("b")
    assert field.text == f"{KSHA}bमa{KSHA}"


@pytest.mark.parametrize("face", FONT_FILES)
def test_every_bundled_font_has_the_signs_that_are_drawn_without_a_search(face):
    assert all(has_outline(bundled_file(face), chr(sign)) for sign in WITHOUT_COMMON_SIGNS)


@pytest.mark.slow
def test_searching_the_computers_fonts_prints_nothing(monkeypatch):
    monkeypatch.delenv("PYGAME_HIDE_SUPPORT_PROMPT", raising=False)
    code = "from game.widgets.font_choice import stretches; stretches('\\u738b', 'bold')"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"")
