"""Bytes become the text that was written, or are refused."""

import codecs
import subprocess
import sys

import pytest

from game.core.errors import BadInput
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level, Pack
from game.files.decoding import BYTE_ORDER_MARKS, decode, decode_own
from game.files.reader import read_path
from game.files.saves.documents import my_levels_folder, save_new
from game.files.saves.received import ReceivedPacks
from tests.paths import ROOT

AT_THE_TITLE = """
import pathlib, sys
from tests.player import Player
player = Player(pathlib.Path(sys.argv[1]))
player.wait(1)
services = player.app.services
print(len(services.received.packs), len(services.own_packs.packs), bool(services.campaign))
print("bs4" in sys.modules)
"""

either_decoder = pytest.mark.parametrize("decoder", [decode, decode_own])


@either_decoder
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_quotes_entities_and_declarations_are_only_text(decoder, encoding):
    text = '<?xml version="1.0" encoding="koi8-r"?><meta charset="gbk"> “Île” &amp; it’s…'
    notes = []
    assert decoder(text.encode(encoding), notes) == text
    assert bool(notes) == (encoding == "cp1252")


@either_decoder
@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ("島の形。\n101".encode("shift_jis"), "save it as UTF-8"),
        ('<?xml encoding="shift_jis"?>島の形。'.encode("shift_jis"), "save it as UTF-8"),
        (codecs.BOM_UTF8 + "Île".encode("cp1252"), "damaged"),
        ("島".encode("utf-16")[:-1], "damaged"),
        ("101".encode("utf-16")[:-1], "damaged"),
        ("101".encode("utf-32")[:-1], "damaged"),
        (b"{\\rtf1 101}", "rich text"),
    ],
)
def test_damage_and_other_encodings_are_refused_without_a_guess(
    decoder, data, complaint, monkeypatch
):
    monkeypatch.setattr("bs4.dammit._chardet_dammit", lambda _: pytest.fail("It guessed."))
    with pytest.raises(BadInput, match=complaint):
        decoder(data, [])


@pytest.mark.parametrize("data", [b"", *BYTE_ORDER_MARKS.values()])
def test_an_empty_file_is_an_empty_text_and_logs_nothing(data, caplog):
    assert (decode(data, []), caplog.text) == ("", "")


@either_decoder
def test_padding_at_the_end_is_ignored(decoder):
    assert decoder(b"101\0\0\0", []) == "101"


def test_a_folders_title_that_is_not_utf_8_gets_a_note(tmp_path):
    (tmp_path / "a.txt").write_text("101")
    (tmp_path / "about.txt").write_bytes("Îles".encode("cp1252"))
    reading = read_path(tmp_path)
    assert reading.content.title == "Îles"
    assert reading.notes == ("about.txt: it is not UTF-8, so it was read as Windows-1252",)


def test_the_title_reads_the_games_own_files_without_the_library(home):
    pack = Pack((Level(Grid.parse("101")),), "Îles")
    finish(ReceivedPacks(home, pytest.fail).add(pack))
    finish(save_new(my_levels_folder(home), pack))
    printed = subprocess.check_output([sys.executable, "-c", AT_THE_TITLE, home], cwd=ROOT)
    assert printed.split()[-4:] == [b"1", b"1", b"True", b"False"]
