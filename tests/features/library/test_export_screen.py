import re

import pygame
import pytest
from PIL import Image
from pypdf import PdfReader

from game.core.level import Pack
from game.files.reader import read_path
from game.screens.requests import Export, Teach
from game.widgets.theme import DARK, label_colour
from tests.layout import layout_faults
from tests.player import level_of

COVE = level_of("110/001", title="../Cove")
PACK = Pack((COVE, level_of("101", title="Reef")), "Set", id="x")


def export(player):
    player.click("Export")


def save_as(player, text):
    player.click("path")
    player.press("ctrl+a")
    player.type(str(text))


def colours_in(path):
    with Image.open(path) as picture:
        return {colour for _, colour in picture.getcolors(1 << 24)}


def test_every_format_has_a_tidy_form(player):
    player.open(Export(PACK))
    for control in ("Pack file", "Picture", "Animation", "Worksheet", "A new set"):
        player.click(control)
        assert layout_faults(player.app.frame) == []


def test_enter_exports_and_enter_again_returns(player, home):
    player.play(COVE).press("ctrl+e", "enter")
    assert "Saved cove.png" in player.text
    assert label_colour(0) not in colours_in(home / "exports" / "cove.png")
    player.press("enter")
    assert player.screen_name == "GuessScreen"


def test_the_reveal_exports_its_present_moment(player, home):
    player.play(COVE).guess(2)
    player.press("space", "right", "right", "ctrl+e")
    assert layout_faults(player.app.frame) == []
    export(player)
    colours = colours_in(home / "exports" / "cove-screen.png")
    assert DARK.active in colours
    assert label_colour(1) not in colours


@pytest.mark.parametrize(
    ("puzzles", "titles"),
    [("Whole lesson", ["Flood fill", "Your turn"]), ("A new set", [])],
)
def test_a_lessons_worksheet_follows_its_neighbour_order(player, home, puzzles, titles):
    player.open(Teach())
    for name in ("Set up", "down", "Done"):
        player.click(name)
    player.press("ctrl+e")
    for name in ("Worksheet", puzzles, "DFS order"):
        player.click(name)
    assert layout_faults(player.app.frame) == []
    export(player)
    sheet = max((home / "exports").glob("*.pdf"), key=lambda path: "-key" not in path.name)
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(sheet).pages).split())
    assert all(title in text for title in titles)
    assert set(re.findall(r"Try neighbours ([^.]*)", text)) == {"down, right, left, up"}


def test_a_picture_of_a_pack_is_of_the_chosen_level(player, home):
    player.open(Export(PACK))
    for control in ("Picture", "Solved", "Next level"):
        player.click(control)
    export(player)
    colours = colours_in(home / "exports" / "reef-solved.png")
    assert (label_colour(0) in colours, label_colour(1) in colours) == (True, False)


def test_a_new_set_is_printed_and_its_folder_and_paper_are_remembered(start, tmp_path):
    player = start().open(Export(COVE))
    save_as(player, tmp_path / "monday.pdf")
    for control in ("A new set", "1", "Letter", "BFS order"):
        player.click(control)
    export(player)
    key = PdfReader(tmp_path / "monday-key.pdf").pages[0].extract_text()
    assert "difficulty 1" in key
    assert "breadth-first" in key.lower()
    later = start().open(Export(COVE))
    later.click("Worksheet")
    export(later)
    assert PdfReader(tmp_path / "cove.pdf").pages[0].mediabox.width == 612


@pytest.mark.parametrize(
    ("typed", "made"),
    [("{}/v1.2", "v1.2.json"), ("{}", "set.json"), ('"{}/my set.png"', "my set.json")],
)
def test_a_typed_name_gets_the_ending_of_the_format(player, tmp_path, typed, made):
    player.open(Export(PACK))
    save_as(player, typed.format(tmp_path))
    player.click("Pack file")
    export(player)
    assert read_path(tmp_path / made).content == PACK


def test_replacing_asks_first(player, home):
    (home / "exports").mkdir(parents=True)
    (home / "exports" / "set.json").write_text("mine")
    player.open(Export(PACK)).press("enter")
    assert "Replace this file?" in player.text
    player.press("escape")
    assert (home / "exports" / "set.json").read_text() == "mine"
    player.press("enter", "enter")
    assert read_path(home / "exports" / "set.json").content == PACK


@pytest.mark.parametrize("closing", [False, True])
def test_an_export_that_is_stopped_leaves_nothing(player, tmp_path, closing):
    (folder := tmp_path / "out").mkdir()
    player.open(Export(COVE))
    save_as(player, folder / "a.gif")
    player.is_patient = False
    player.press("enter")
    player.wait_for("Exporting…")
    assert layout_faults(player.app.frame) == []
    if closing:
        player.send(pygame.Event(pygame.QUIT))
    else:
        with player.hiding("Exporting…"):
            player.press("escape")
        assert player.screen_name == "ExportScreen"
    assert list(folder.iterdir()) == []


def test_a_failure_says_why_and_keeps_the_form(player, tmp_path):
    player.open(Export(COVE))
    save_as(player, tmp_path / "missing" / "a.png")
    export(player)
    assert "there is no folder" in player.text
    player.press("escape")
    (tmp_path / "missing").mkdir()
    export(player)
    assert (tmp_path / "missing" / "a.png").exists()
