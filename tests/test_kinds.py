"""Every kind works in a file, a share code, `check`, a round, the editor and export."""

import json
from dataclasses import dataclass, fields, replace
from pathlib import Path

import jsonschema
import pytest
from PIL import Image
from pypdf import PdfReader

from game.cli import main
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Guess, Level, Pack
from game.features.editor.state.drafts import Draft, DraftFile
from game.features.library.state.library import Library
from game.files.levels.schema import json_schema
from game.files.levels.share import encode
from game.files.levels.writer import dumps
from game.files.reader import read_text
from game.puzzles.build.rules import Build
from game.puzzles.clouds.rules import Clouds
from game.puzzles.fool.rules import Fool
from game.puzzles.steer.rules import Steer
from game.puzzles.table import KINDS, caption_of, kind_of, printing_of
from game.puzzles.terraform.rules import Terraform
from game.puzzles.trace.rules import Tracing
from game.puzzles.write.rules import Write
from game.screens.requests import Edit, OpenMap, Teach
from tests.bounded import until
from tests.layout import layout_faults
from tests.player import level_of, opened, save


@dataclass(frozen=True)
class Example:
    """A level, and the keys that play it: `begin` makes a move, and `win` goes on to full marks."""

    level: Level
    begin: str
    win: str
    fingerprint: str  # saves depend on it, so it is written out


EXAMPLES = {
    "guess": Example(level_of("1101/0001"), "right space", "2 enter", "83ebbec16d7129506440"),
    "clouds": Example(
        level_of("111/000", task=Clouds("dfs", ((0, 1),))),
        ".",
        "space enter enter 1 enter",
        "a1d7f3cab2c265a3f662",
    ),
    "terraform": Example(
        level_of("1101/0000", task=Terraform(1, 1)), "space", "enter", "3a3a90ac5b8c294a420d"
    ),
    "fool": Example(
        level_of("0000/0000", task=Fool("area")),
        "space",
        "right right space right right space down space enter",
        "d103a1bb358f540253c3",
    ),
    "trace": Example(
        level_of("111/010", task=Tracing("dfs")),
        "right right space",
        "right right space left down space",
        "ed994edb47d6aad94a69",
    ),
    "steer": Example(
        level_of("1111/1001/1111", task=Steer("dfs", ((2, 0), (2, 3)), 1)),
        "right right space",
        "enter",
        "4f42f4008e610ea116b5",
    ),
    "build": Example(
        level_of("1101/0001", task=Build("dfs", ("row-offset", "column-offset"))),
        "1",
        "2 enter",
        "2de7a5663f3258a296b6",
    ),
    # It is played by typing code, which tests/play/test_write.py does.
    "write": Example(level_of("111/010", task=Write("fill")), "", "", "bbf4fd84480f1549686d"),
}
WON_BY_KEYS = [name for name, example in EXAMPLES.items() if example.win]


@pytest.fixture(params=KINDS)
def example(request):
    """Return each kind's example in turn.

    A kind that joins the table fails every test here until it has an example.
    """
    example = EXAMPLES[request.param]
    assert example.level.task.kind == request.param
    return replace(example, level=replace(example.level, title="Cove", hint="Look."))


@pytest.fixture
def file(example, tmp_path):
    save(path := tmp_path / "cove.json", example.level)
    return path


def test_kinds_share_no_label_and_no_progress():
    tasks = [example.level.task for example in EXAMPLES.values()]
    levels = [level_of("00/00", task=task) for task in tasks]
    assert len({kind_of(each).label for each in levels}) == len(KINDS)
    assert len({each.fingerprint for each in levels}) == len(KINDS)


def test_its_fingerprint_is_fixed_and_every_field_of_its_task_counts(example):
    level = example.level
    assert level.fingerprint == example.fingerprint
    for field in fields(level.task):
        other = replace(level.task, **{field.name: (object(),)})
        assert replace(level, task=other).fingerprint != level.fingerprint


def test_it_reads_back_from_a_file_and_a_share_code(example):
    for content in (example.level, Pack((example.level,))):
        jsonschema.validate(json.loads(dumps(content)), json_schema())
        for text in (dumps(content), finish(encode(content))):
            reading = read_text(text)
            assert (reading.content, reading.notes) == (content, ())


def test_it_passes_check(file, capsys):
    assert (main(["check", str(file)]), capsys.readouterr().err) == (0, "")


@pytest.mark.parametrize("example", WON_BY_KEYS, indirect=True)
def test_its_round_outlasts_the_game_and_can_be_won(example, start):
    first = start().play(example.level)
    first.press(*example.begin.split(), "ctrl+z", "ctrl+y", "h")
    work = first.screen.round.work
    assert work
    assert layout_faults(first.app.frame) == []

    later = start().play(example.level)
    assert (later.screen.round.work, later.screen.hint.text) == (work, "Look.")
    later.press(*example.win.split())
    assert later.screen.outcome.solved
    assert later.app.services.progress.of(example.level).best == 90  # the hint's price
    later.press("end")
    assert layout_faults(later.app.frame) == []


def test_the_editor_makes_it_and_saves_it_unchanged(example, player, file, home):
    player.open(Edit(*opened(file))).press("4")
    assert layout_faults(player.app.frame) == []
    player.press("ctrl+s")
    assert opened(file)[0] == example.level

    player.open(Edit(replace(example.level, task=Guess()))).press("4")
    player.click(kind_of(example.level).label)
    for suggestion in {"Suggest flags", "Suggest clouds"} & {
        it.name for it in player.app.frame.controls
    }:
        player.click(suggestion)
    player.press("ctrl+s")
    (made,) = Library.listed(home).paths
    assert type(opened(made)[0].task) is type(example.level.task)
    assert main(["check", str(made)]) == 0


def test_a_draft_keeps_a_large_drawing_whole(example, tmp_path):
    drawn = replace(example.level, grid=Grid(["10" * 15] * 30))
    file = DraftFile.new_in(tmp_path)
    file.write(Draft(drawn))
    assert file.read_and_repair(pytest.fail).level.grid == drawn.grid
    file.release()


def test_it_has_a_card_on_the_map_and_opens_in_the_classroom(example, player):
    captions = {caption_of(each.level) for each in EXAMPLES.values()} - {""}
    player.open(OpenMap(Pack((example.level,), "Set")))
    shown = {each.text for each in player.app.frame.printed}
    assert shown & captions == {caption_of(example.level)} - {""}
    player.open(Teach(example.level))
    room = player.screen.room
    assert room.level.task == example.level.task
    for _ in until(lambda: room.is_over):
        player.press("pagedown")
        player.wait(0.2)


def test_it_is_exported_in_every_format(example, file, monkeypatch):
    monkeypatch.chdir(file.parent)
    monkeypatch.setattr("game.export.gif.FRAME_MS", 2000)
    for output in ("a.png", "b.png --solved", "a.gif", "a.pdf --tracing", "a.json"):
        assert main(["export", file.name, "-o", *output.split()]) == 0
    with Image.open("a.png") as puzzle, Image.open("b.png") as solved:
        assert puzzle.tobytes() != solved.tobytes()
    assert opened(Path("a.json"))[0] == example.level
    question, answer = finish(printing_of(example.level).printed())
    for name, printed in (("a.pdf", question), ("a-key.pdf", answer)):
        text = " ".join(PdfReader(name).pages[0].extract_text().split())
        assert printed.lines[0].text in text
