"""A draft outlives its editor, and is never taken from one that is still open."""

import subprocess
import sys
from pathlib import Path

import pytest

from game.core.grid import Grid
from game.core.level import Level
from game.features.editor.state.drafts import Draft, DraftFile, waiting_drafts
from game.files.saves.documents import Origin
from game.puzzles.fool.rules import Fool
from tests.paths import ROOT

DRAFT = Draft(Level(Grid.parse("101"), "島"))
WRITING_FOR_EVER = """
import itertools, pathlib, sys
from game.core.grid import Grid
from game.core.level import Level
from game.features.editor.state.drafts import Draft, DraftFile
file = DraftFile.new_in(pathlib.Path(sys.argv[1]))
for n in itertools.count():
    file.write(Draft(Level(Grid.blank(200, 200), str(n))))
    if n == 3:
        print(flush=True)
"""


def waiting(folder):
    """Return the drafts in a folder that no editor has open."""
    return [draft for _, draft in waiting_drafts(folder, pytest.fail)]


def left_in(folder, draft):
    """Leave a draft in a folder, as an editor that has closed would, and return its file."""
    file = DraftFile.new_in(folder)
    file.write(draft)
    file.release()
    return file.path


def test_a_draft_of_format_1_still_opens():
    draft = DraftFile(ROOT / "tests/samples/draft-1.json").read()
    level = Level(Grid.parse("1101/0001"), "Half done", task=Fool("area"))
    assert draft == Draft(level, Origin(Path("packs/week-1.json"), 2, "5f2c"))


def test_a_draft_keeps_its_origin_and_a_fool_levels_drawing(tmp_path):
    level = Level(Grid.parse("101"), task=Fool("area"), unknown={"mine": [1]})
    left_in(tmp_path, draft := Draft(level, Origin(tmp_path / "a.json", None, "abc")))
    assert waiting(tmp_path) == [draft]


def test_an_open_draft_is_neither_offered_nor_discarded_elsewhere(tmp_path):
    file = DraftFile.new_in(tmp_path)
    file.write(DRAFT)
    DraftFile(file.path).discard()
    assert waiting(tmp_path) == []
    file.release()
    assert waiting(tmp_path) == [DRAFT]


def test_a_draft_survives_a_kill_in_the_middle_of_writing(tmp_path):
    command = [sys.executable, "-c", WRITING_FOR_EVER, tmp_path]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as editor:
        editor.stdout.readline()
        while_running = waiting(tmp_path)
        editor.kill()
    assert while_running == []
    assert int(waiting(tmp_path)[0].level.title) >= 3


def test_discarding_leaves_nothing_behind(tmp_path):
    file = DraftFile(left_in(tmp_path, DRAFT))
    file.discard()
    file.release()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1}', '{"format": 1, "level": {}}'])
def test_a_damaged_draft_is_set_aside(tmp_path, text):
    (tmp_path / "a.json").write_text(text)
    told = []
    assert waiting_drafts(tmp_path, told.append) == []
    assert "set aside" in told[0]
    assert (tmp_path / "a.damaged").read_text() == text


def test_a_newer_games_draft_is_left_alone(tmp_path):
    (tmp_path / "a.json").write_text('{"format": 2}')
    assert waiting(tmp_path) == []
    assert (tmp_path / "a.json").exists()
