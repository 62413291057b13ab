"""Writing, sharing and the schema: whatever goes out comes back the same."""

import json
import textwrap
import zlib
from dataclasses import replace

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.errors import BadInput
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import DEFAULT_TASK, Level, Pack, Stage
from game.core.mistakes import MISTAKES
from game.core.rules import Rules
from game.files.levels import share
from game.files.levels.schema import json_schema
from game.files.levels.writer import dumps, from_data, to_data
from game.files.limits import MAX_BYTES
from game.files.reader import read_path, read_text
from game.files.reading import FileVersion
from game.files.resources import bundled
from game.files.saves.documents import save_over
from game.puzzles.fool.rules import Fool
from game.puzzles.terraform.rules import Terraform
from tests import strategies
from tests.paths import SAMPLES
from tests.player import save

SCHEMA = json.loads(bundled("assets", "level.schema.json").read_text(encoding="utf-8"))
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)

LEVEL = Level(
    Grid.parse("11011/10000/00001/11011"),
    "Île aux Trésors",
    "A. Mapmaker",
    "Four corners.",
    "Look at the bends.",
    "A turn makes a new shape.",
    "turned",
    Rules(diagonals=True),
    stage=Stage("bfs", "shapes", "island", "Watch the queue.", "area", "ULDR"),
)
PACK = Pack(
    (
        LEVEL,
        Level(Grid.parse("101"), "Bridge", task=Terraform(0, 2)),
        Level(Grid.blank(3, 4), "Weigh-in", task=Fool("area")),
    ),
    "Sampler",
    "A. Mapmaker",
    "One of each kind.",
    "sampler-1",
)

LESSON = Pack(
    (
        Level(Grid.parse("11011/10001"), stage=Stage(view="board", ringed=((0, 0), (1, 4)))),
        Level(
            Grid.parse("101"),
            raw=True,
            stage=Stage(panels=("code", "keys"), predict=True, language="java"),
        ),
        Level(Grid.parse("11"), stage=Stage(view="fill", panels=(), predict=False)),
    ),
    "Week 3",
)

cells = st.lists(st.tuples(st.integers(-1, 9), st.integers(-1, 9)), max_size=2).map(tuple)
texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=12)
levels = st.builds(
    Level,
    strategies.grids(5),
    title=texts,
    hint=texts | st.just(finish(share.encode(LEVEL))),
    trap=st.sampled_from(["", *MISTAKES]),
    rules=strategies.rules,
    task=st.just(DEFAULT_TASK) | st.builds(Terraform, st.integers(0, 9), st.integers(0, 9)),
    stage=st.none()
    | st.builds(
        Stage,
        caption=texts,
        ringed=cells,
        panels=st.sampled_from([None, (), ("ask", "order")]),
        predict=st.none() | st.booleans(),
        language=st.sampled_from(["", "cpp"]),
    ),
)
contents = levels | st.builds(Pack, st.lists(levels, min_size=1, max_size=2).map(tuple), texts)


@given(contents)
def test_what_is_written_reads_back_and_fits_the_schema(content):
    reading = read_text(dumps(content))
    assert (reading.content, reading.notes) == (content, ())
    assert from_data(to_data(content)) == content
    assert read_text(finish(share.encode(content))).content == content
    VALIDATOR.validate(json.loads(dumps(content)))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("level-1.json", LEVEL),
        ("pack-1.json", PACK),
        ("share-1.txt", PACK),
        ("lesson-1.json", LESSON),
    ],
)
def test_every_stored_format_still_opens(name, content):
    assert read_path(SAMPLES / name).content == content


def test_a_stop_that_uses_no_later_field_is_written_as_it_always_was():
    stored = json.loads((SAMPLES / "level-1.json").read_text("utf-8"))
    assert to_data(LEVEL)["stage"] == stored["stage"]


def test_a_file_has_one_grid_row_a_line():
    lines = [line.strip(' ",') for line in dumps(LEVEL).splitlines()]
    assert lines[-6:-2] == list(LEVEL.grid.rows)


def test_unknown_keys_survive_editing_at_every_depth():
    inner = {"grid": ["1"], "tags": ["a", "\ud800"], "rules": {"wrap": 1}, "stage": {"zoom": 2}}
    pack = read_text(json.dumps({"week": 3, "levels": [inner]})).content
    edited = replace(pack, levels=(replace(pack.levels[0], title="New"),))
    data = json.loads(dumps(edited).encode())
    [level] = data["levels"]
    assert (data["week"], level["tags"], level["title"]) == (3, inner["tags"], "New")
    assert (level["rules"]["wrap"], level["stage"]["zoom"]) == (1, 2)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (replace(LEVEL, title="x" * 201), "the limit is 200"),
        (replace(LEVEL, trap="luck"), '"trap" cannot be'),
        (replace(LEVEL, task=Fool("area")), "all water"),
        (Level(Grid.blank(201, 1)), "more than 200 rows"),
        (Pack(()), "1 to 1,000"),
        (Pack((Level(Grid.blank(200, 200)),) * 420), "16 MB"),
    ],
)
def test_never_writes_what_it_would_refuse(tmp_path, content, complaint):
    save(path := tmp_path / "cove.json", LEVEL)
    with pytest.raises(BadInput, match=complaint):
        finish(save_over(FileVersion(path), content, force=True))
    assert read_path(path).content == LEVEL


@pytest.mark.parametrize(("width", "quote"), [(3, ""), (40, "> "), (72, "  ")])
def test_a_share_code_survives_an_email(width, quote):
    code = finish(share.encode(PACK))
    assert code.split() == [code]
    lines = ["Hello,", "try this:", *textwrap.wrap(code, width), "Bye", "Sam"]
    assert read_text("\r\n".join(quote + line for line in lines)).content == PACK


@pytest.mark.parametrize(
    "mangled",
    [
        lambda code: code.replace("_", "\\_"),
        lambda code: code.replace("-", "\\-"),
        lambda code: code.replace("--", "\u2013"),
        lambda code: code.replace("--", "\u2014"),
        lambda code: code.replace("-", "\u2013"),
        lambda code: f'Paste the word that begins with "ISLE1-":\n{code}',
        lambda code: f"Codes look like ISLE1-xxxx or ISLE2- something.\n{code}\n\n> {code}",
    ],
)
def test_a_share_code_survives_markdown_dashes_and_a_mention(mangled):
    levels = (Level(LEVEL.grid, str(7**number)) for number in range(230))
    codes = ((level, finish(share.encode(level))) for level in levels)
    level, code = next(each for each in codes if "--" in each[1][7:] and "_" in each[1])
    assert read_text(mangled(code)).content == level


def test_a_damaged_code_beside_a_whole_one_is_not_passed_over():
    code = finish(share.encode(LEVEL))
    with pytest.raises(BadInput, match="more than one share code"):
        read_text(f"{finish(share.encode(PACK))[:40]}\n{code}")


def test_any_cut_or_changed_letter_of_a_share_code_is_noticed():
    code = finish(share.encode(LEVEL))
    for at in range(len("ISLE1-"), len(code)):
        other = "A" if code[at] != "A" else "B"
        for copy in (code[:at], code[:at] + code[at + 1 :], code[:at] + other + code[at + 1 :]):
            with pytest.raises(BadInput, match="damaged or cut short"):
                read_text(copy)


def test_refuses_a_newer_share_code_and_two_at_once():
    with pytest.raises(BadInput, match="newer version"):
        read_text("ISLE2-abcd")
    with pytest.raises(BadInput, match="more than one share code"):
        read_text(f"{finish(share.encode(LEVEL))}\n{finish(share.encode(PACK))}")


def test_a_share_code_is_unpacked_only_up_to_the_limit():
    packed = zlib.compress(b" " * (MAX_BYTES + 1), wbits=share.RAW_DEFLATE)
    with pytest.raises(BadInput, match="16 MB"):
        read_text(f"ISLE1-{share._code_body(packed)}")


def test_the_shipped_schema_is_the_readers_own():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    assert json.loads(json.dumps(json_schema())) == SCHEMA


@pytest.mark.parametrize(
    "keys",
    [
        {"grid": None},
        {"grid": ["102"]},
        {"grid": ["1"] * 201},
        {"format": 2},
        {"title": "x" * 201},
        {"trap": "luck"},
        {"rules": {"rotations": 7}},
        {"task": {"kind": "race"}},
        {"task": {"kind": "fool", "bot": "turned"}},
        {"stage": {"order": "RRRR"}},
        {"stage": {"panels": ["clock"]}},
        {"stage": {"panels": "code"}},
        {"stage": {"predict": "often"}},
        {"stage": {"language": "rust"}},
        {"stage": {"ringed": [0, 0]}},
        {"stage": {"ringed": [[0, 0, 0]]}},
        {"stage": {"ringed": [[0, "a"]]}},
        {"stage": {"ringed": [[0, 0]] * 1001}},
    ],
)
def test_the_schema_and_the_reader_refuse_the_same_levels(keys):
    for data in (level := {"grid": ["0"]} | keys, {"levels": [level]}):
        assert not VALIDATOR.is_valid(data)
        with pytest.raises(BadInput):
            from_data(data)
