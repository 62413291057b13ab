"""Typing in Test my code, and keeping what is typed, driven by real events in the window."""

import codecs
import errno
import json

import pytest

from game.features.test_code.editor_view import line_now
from game.features.test_code.state import code_file
from tests.features.test_code.learners import COUNTS, NEVER_ASKS, wait_for_the_search
from tests.judge.judging import RIGHT, saved

SHORT = "def numDistinctIslands(grid):\n    return 1\n"


def opened(player, path, data=None):
    """Write a solution to `path`, open it in Test my code, and return the path."""
    path.write_bytes(SHORT.encode() if data is None else data)
    player.press("j")
    player.drop(path)
    return path


def pasted(player, text=SHORT):
    """Paste a solution into Test my code, and return the player."""
    player.press("j")
    player.paste(text)
    return player


def in_editor(player):
    """Return the text that the editor holds."""
    return player.screen.panel.editor_view.editor.text


def type_at_the_end(player, text):
    """Click in the empty part of the editor, and type at the end of the last line of code."""
    player.click("code")
    player.press("left")
    player.type(text)


def new_files(home):
    """Return the text of each file that the game has made for the player."""
    return [path.read_text("utf-8") for path in sorted(home.glob("exports/*"))]


@pytest.mark.parametrize("key", "123")
def test_a_starter_takes_typing_at_once_and_each_key_is_in_its_file(player, key):
    player.press("j", key)
    path = player.screen.source.path
    before = path.read_text("utf-8")
    for count, letter in enumerate("rn?", 1):
        player.press(letter)
        assert path.read_text("utf-8") == before.replace("return 0", "rn?"[:count])
    assert (player.screen_name, player.screen.dialog) == ("SolutionScreen", None)


def test_a_paste_keeps_each_key_through_a_kill_even_if_it_is_no_longer_like_code(player, start):
    pasted(player).press("c", "ctrl+a", "x")
    again = start()
    again.press("j")
    assert (in_editor(again), again.screen.source.language) == ("x", "python")


def test_f5_runs_what_was_typed_and_letters_work_again_after_esc(player):
    type_at_the_end(pasted(player), "7")
    player.press("f5")
    assert "It answers 17" in player.text
    with player.revealing("changed since this run"):
        player.type("8")
    player.press("escape", "r")
    assert "It answers 178" in player.text


def test_the_side_panel_catches_up_with_the_typing(player):
    pasted(player).press("c", "ctrl+a", "backspace")
    player.wait_for("Not ready yet")
    player.press("ctrl+z")
    player.wait_for("Ready to test")
    assert in_editor(player) == SHORT


@pytest.mark.parametrize(
    ("mark", "encoding", "newline"),
    [
        (b"", "utf-8", "\r\n"),
        (codecs.BOM_UTF8, "utf-8", "\n"),
        (codecs.BOM_UTF16_LE, "utf-16le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16be", "\n"),
    ],
)
def test_a_file_keeps_its_encoding_line_ends_and_tabs(player, tmp_path, mark, encoding, newline):
    text = "  # é\xa0\ndef numDistinctIslands(grid):\n\tif grid:\n"
    path = opened(player, tmp_path / "a.py", mark + text.replace("\n", newline).encode(encoding))
    player.press("c", "enter", "x")
    assert path.read_bytes() == mark + f"{text}\t\tx\n".replace("\n", newline).encode(encoding)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (f"# é\n{SHORT}".encode("cp1252"), "not saved as UTF-8"),
        (f"# a\r\n{SHORT}".encode(), "mixed or unusual"),
        (SHORT.encode() + b"#\n" * 60_000, "so long"),
    ],
    ids=["encoding", "line ends", "length"],
)
def test_a_file_that_cannot_be_edited_says_why(player, tmp_path, data, why):
    path = opened(player, tmp_path / "a.py", data)
    player.click("code")
    player.type("x")
    assert (path.read_bytes(), why in " ".join(player.text.split())) == (data, True)


def test_a_file_is_not_written_unless_the_player_types(player, tmp_path):
    path = opened(player, tmp_path / "a.py")
    before = path.stat()
    player.press("c", "up", "ctrl+a", "ctrl+c", "ctrl+z", "f5", "escape", "escape")
    assert (path.stat().st_mtime_ns, path.stat().st_ino) == (before.st_mtime_ns, before.st_ino)


def test_a_change_from_outside_is_taken_up_and_typing_goes_on_from_it(player, tmp_path):
    path = opened(player, tmp_path / "a.py")
    type_at_the_end(player, "2")
    path.write_bytes(b"# outside\n" + path.read_bytes())
    player.wait(1)
    player.type("3")
    assert path.read_text() == "# outside\n" + SHORT.replace("1", "123")


@pytest.mark.parametrize(
    ("choice", "shown"), [("Go on with my typing", "123"), ("Go back to the file", "9")]
)
def test_when_both_have_changed_both_are_kept(player, tmp_path, home, choice, shown):
    path = opened(player, tmp_path / "a.py")
    player.press("c")
    saved(path, outside := SHORT.replace("1", "9"))
    with player.revealing("changed outside the game"):
        player.type("2")
    player.wait(1)
    player.type("3")
    typed = SHORT.replace("1", "123")
    assert json.loads((home / "solutions.json").read_text())["pasted"] == typed
    player.click(choice)
    assert (path.read_text(), new_files(home)) == (outside, [typed])
    assert in_editor(player) == SHORT.replace("1", shown)


def test_typing_that_a_full_disk_refused_is_kept_and_later_saved(
    player, tmp_path, home, monkeypatch
):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = opened(player, tmp_path / "a.py")
    with monkeypatch.context() as patch, player.revealing("No space left"):
        patch.setattr(code_file, "write_atomically", refuse)
        type_at_the_end(player, "2")
    player.press("f5")
    assert ("It answers 12" in player.text, path.read_text()) == (True, SHORT)
    with player.hiding("No space left"):
        player.type("3")
    assert (path.read_text(), new_files(home)) == (SHORT.replace("1", "123"), [])


def test_two_windows_take_turns_at_one_paste(player, start, home):
    other = start()
    pasted(player)
    other.press("j")
    for window, digit in ((player, "2"), (other, "3"), (player, "4")):
        window.wait(1)
        type_at_the_end(window, digit)
    assert (in_editor(player), new_files(home)) == (SHORT.replace("1", "1234"), [])


def test_two_windows_that_type_at_once_lose_nothing(player, start, home):
    other = start()
    pasted(player).press("c")
    other.press("j", "c")
    player.type("2")
    other.type("3")
    kept = json.loads((home / "solutions.json").read_text())["pasted"]
    assert (kept, new_files(home)) == (SHORT.replace("1", "13"), [SHORT.replace("1", "12")])


@pytest.mark.parametrize("typed", ["", "2"])
def test_a_paste_makes_way_for_another_in_a_file_only_if_it_was_typed_in(player, home, typed):
    type_at_the_end(pasted(player), typed)
    player.press("escape")
    player.paste(RIGHT)
    assert new_files(home) == ([SHORT.replace("1", "12")] if typed else [])
    assert in_editor(player) == RIGHT


def test_a_students_file_cannot_be_typed_in(player, tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    paths = [saved(folder / name, COUNTS) for name in ("ann.py", "ben.py")]
    player.press("j")
    player.drop(folder)
    player.click("student 0")
    player.click("code")
    player.type("x")
    assert player.screen_name == "SolutionScreen"
    assert [path.read_text() for path in paths] == [COUNTS, COUNTS]


@pytest.mark.slow
def test_the_line_to_change_moves_with_the_typing(player):
    player.press("j", "p")
    player.paste(NEVER_ASKS)
    player.press("r")
    wait_for_the_search(player)
    with player.revealing("Look at line 9"):
        player.press("h")
    with player.revealing("Look at line 10"):
        player.press("c", "ctrl+home", "enter")
    with player.revealing("It was line 9"):
        player.press("ctrl+a", "x")


@pytest.mark.parametrize(
    ("new", "line"),
    [("abc", 2), ("xabc", 3), ("bc", 1), ("abxy", 2), ("axc", 2), ("ac", None), ("xbyz", None)],
)
def test_a_mark_follows_its_line_or_goes(new, line):
    assert line_now(2, "a\nb\nc", "\n".join(new)) == line
