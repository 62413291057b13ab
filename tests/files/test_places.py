"""Paths are understood however they were copied, and the last folder is remembered."""

import os
import shutil

import pytest

from game.core.errors import BadInput
from game.files.places import RecentChoices, recent_choices_file, starting_folder, typed_path
from tests.paths import SAMPLES


def test_a_path_is_understood_however_it_was_copied(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    path = tmp_path / "Zoë's #1 (100%).json"
    ways = [f" {path}\n", f'"{path}"', f"“{path}”", path.as_uri(), f"~/{path.name}", path.name]
    ways += [path.as_uri().replace("file://", "FILE://localhost"), f"\u202a{path}"]
    if os.name != "nt":
        ways += [
            rf"{tmp_path}/Zoë\'s\ \#1\ \(100%\).json",
            rf"'{tmp_path}/Zoë'\''s #1 (100%).json'",
        ]
    assert [typed_path(way, tmp_path) for way in ways] == [path] * len(ways)


@pytest.mark.parametrize("name", ["map #1.txt", "why?.txt", "100%.txt", "a?b#c%.txt", "50%25#.txt"])
def test_an_address_keeps_every_mark_in_a_name_whether_escaped_or_not(tmp_path, name):
    path = tmp_path / name
    unescaped = f"{tmp_path.as_uri()}/{name.replace('%25', '%2525')}"
    assert [typed_path(way, tmp_path) for way in (path.as_uri(), unescaped)] == [path, path]


@pytest.mark.skipif(os.name == "nt", reason="Windows takes any word after ~ for a user")
def test_a_name_that_starts_with_a_tilde_is_a_name(tmp_path):
    assert typed_path("~notes.txt", tmp_path) == tmp_path / "~notes.txt"


@pytest.mark.parametrize("text", ["", "  ", '""', "file://[", "file:///a%00b"])
def test_what_is_no_path_is_refused(tmp_path, text):
    with pytest.raises(BadInput):
        typed_path(text, tmp_path)


def test_the_usual_folder_is_the_last_one_while_it_exists(tmp_path, home, monkeypatch):
    assert starting_folder(str(tmp_path), home) == tmp_path
    assert starting_folder(str(tmp_path / "gone"), home) == home / "exports"
    monkeypatch.delenv("ISLANDS_HOME")
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    assert starting_folder("", home) == tmp_path


def test_the_first_format_of_recent_choices_still_reads(tmp_path):
    shutil.copy(SAMPLES / "habits-1.json", tmp_path / "habits.json")
    assert recent_choices_file(tmp_path, pytest.fail).value == RecentChoices(
        "Downloads", "Worksheets", "letter"
    )
