"""The reader takes JSON levels and packs, usual encodings and folders, within its limits."""

import json
import os
import re
from contextlib import suppress
from hashlib import sha256

import pytest

from game.core.errors import BadInput
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level, Pack, Stage
from game.core.rules import Rules
from game.files.levels.share import encode
from game.files.limits import MAX_BYTES
from game.files.reader import read_bytes, read_path, read_text
from game.files.reading import FileVersion
from game.files.resources import bundled
from game.puzzles.fool.rules import Fool
from game.puzzles.terraform.rules import Terraform

GRID = Grid.parse("110/001")
TEXT = '{\n  "title": "Île €",\n  "grid": ["110", "001"]\n}\n'


def level(**keys):
    """Return the JSON of a small level, with these keys added or replaced."""
    return json.dumps({"grid": ["110", "001"]} | keys)


@pytest.mark.parametrize(
    "grid",
    [
        ["110", "001"],
        ["##.", "..#"],
        ["1 1 0", "0 0 1"],
        [[1, 1, 0], [0, 0, 1]],
        [["1", "1", "0"], "001"],
        [[True, True, False], [False, False, True]],
        [[1.0, 1.0, 0.0], [0, 0, 1]],
    ],
)
def test_a_grid_may_be_strings_or_arrays_and_may_stand_alone(grid):
    for text in (level(grid=grid), json.dumps(grid)):
        reading = read_text(text)
        assert (reading.content, reading.notes) == (Level(GRID), ())


def test_reads_tasks_rules_and_stages():
    text = level(
        task={"kind": "terraform", "target": 3, "flips": 2},
        rules={"rotations": True},
        stage={"order": "ULDR"},
        hint=None,
    )
    assert read_text(text).content == Level(
        GRID, rules=Rules(rotations=True), task=Terraform(3, 2), stage=Stage(order="ULDR")
    )
    fool = level(grid=["000"], task={"kind": "fool", "bot": "area"})
    assert read_text(fool).content.task == Fool("area")


def test_a_list_of_levels_is_a_pack():
    assert read_text(f"[{level()}, {level()}]").content == Pack((Level(GRID),) * 2)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_any_usual_encoding_and_line_end(encoding, line_end):
    data = TEXT.replace("\n", line_end).encode(encoding)
    assert read_bytes(data).content == Level(GRID, "Île €")
    assert read_bytes(f"110{line_end}001".encode(encoding)).content == Level(GRID)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_wide_encoding_is_read_only_with_its_mark(encoding):
    for text in (TEXT, "110\n001"):
        assert read_bytes(f"\ufeff{text}".encode(encoding)) == read_text(text)
        with pytest.raises(BadInput, match="saved as UTF-8"):
            read_bytes(text.encode(encoding))


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{TEXT}```",
        f"Try this one:\n{TEXT}\nGood luck!",
        TEXT.replace("  ", "\xa0\xa0"),
        re.sub('"(.*?)"', r"“\1”", TEXT),
        "".join(f"> {line}\n" for line in TEXT.splitlines()),
    ],
)
def test_json_survives_a_chat_a_page_or_an_email(text):
    assert read_text(text).content == Level(GRID, "Île €")


@pytest.mark.parametrize(
    "text",
    [
        """const level = {title:'It\\'s "1" // a', grid:['110','001'], rules:{rotations:true}};""",
        """f() { g({grid: ['110','001'], title: "It's \\"1\\" // a", rules: {rotations: 1}}) }""",
        """{'title': 'It\\'s "1" // a', 'grid': ['##.', '..#'], 'rules': {'rotations': True}}""",
        """{ // mine\n"title": "It's \\"1\\" // a", /* it's */ "grid": ["110", "001",], # two\n"""
        """"rules": {"rotations": true, // yes\n},}""",
    ],
)
def test_a_level_written_loosely_keeps_its_keys(text):
    reading = read_text(text)
    assert reading.content == Level(GRID, 'It\'s "1" // a', rules=Rules(rotations=True))
    assert "not strict JSON" in reading.notes[0]


@pytest.mark.parametrize(
    "text",
    ["title: Cove\ngrid:\n  - [1,1,0]\n  - [0,0,1]", 'title = "Cove"\ngrid = ["110", "001"]'],
)
def test_says_which_keys_of_another_format_were_left_out(text):
    reading = read_text(text)
    assert reading.content == Level(GRID)
    assert 'without "title"' in reading.notes[0]


def test_no_lost_character_silently_costs_a_level_its_rules():
    text = level(title="Cove", rules={"rotations": True})
    for at in range(len(text)):
        with suppress(BadInput):
            reading = read_text(text[:at] + text[at + 1 :])
            assert reading.content.rules.rotations or "unknown key" in reading.notes[0]


def test_naming_the_land_for_one_level_of_a_pack_leaves_those_in_digits_alone():
    reading = read_text('{"levels": [["ab", "bb"], ["11"]]}', land="a")
    assert [str(each.grid) for each in reading.levels] == ["10/00", "11"]


def test_a_share_code_survives_a_word_processor_but_not_lower_case():
    code = finish(encode(Level(GRID, "Cove")))
    for text in (code.replace("-", "\u2011"), code.replace("ISLE", "Isle")):
        assert read_text(text).content == Level(GRID, "Cove")
    with pytest.raises(BadInput, match="share code is damaged"):
        read_text(code.lower())
    assert read_text("Isle 1 - the northern cove\n110\n001").content.grid == GRID


def test_the_text_around_json_does_not_change_the_text_inside_it():
    intro = "“Wait…” it’s\xa0here"
    text = json.dumps({"intro": intro, "grid": ["1"]}, ensure_ascii=False)
    assert read_text(f"```\n{text}\n```").content.intro == intro


def test_unknown_keys_are_named_with_the_nearest_known_key():
    reading = read_text(level(Titel="x", rules={"rotation": True}, **{"$schema": "s"}))
    assert reading.notes == (
        'unknown key "Titel" (did you mean "title"?)',
        '"rules": unknown key "rotation" (did you mean "rotations"?)',
    )


def test_what_is_not_text_is_left_out_of_a_title():
    reading = read_text(level(title="a\0b\ud800c 🌴"))
    assert reading.content.title == "abc 🌴"
    assert "not text" in reading.notes[0]


def test_brackets_in_a_title_are_only_text():
    assert read_text(level(title='\\"' + "[" * 99)).content.title.endswith("[" * 99)


REFUSALS = [
    ("{}", 'there is no "grid"'),
    ('{"Grid": ["1"]}', 'is "Grid" meant to be it'),
    ("[]", "the grid has no cells"),
    (level(grid=[]), "the grid has no cells"),
    (level(grid="110"), '"grid" must be a list of rows'),
    (level(grid=[110, 11]), "row 1 must be a string or a list of cells, not 110"),
    (level(grid=[[1, None]]), 'row 1, column 2 holds "null"'),
    (level(grid=["11", "1"]), "row 2 has 1 cell where row 1 has 2"),
    (level(format=2, title=5), "newer version"),
    (level(format=0), '"format" must be 1, not 0'),
    (level(title=5), '"title" must be text in quotes, not 5'),
    (level(trap="mirored"), 'did you mean "mirrored"'),
    (level(rules=True), '"rules": it must be an object'),
    (level(rules={"rotations": "often"}), '"rotations" must be true or false'),
    (level(task="fool"), '"task" must be an object with a "kind"'),
    (level(task={"kind": "quiz"}), '"kind" cannot be "quiz"; the choices are clouds, terraform'),
    (level(task={"kind": "terraform", "target": 1}), '"task": there is no "flips"'),
    (level(task={"kind": "terraform", "target": -1, "flips": 1}), '"target" must be a whole'),
    (level(task={"kind": "fool", "bot": "turned"}), '"bot" cannot be "turned"'),
    (level(task={"kind": "fool", "bot": "area"}), "row 1, column 1 is land"),
    (level(stage={"order": "RRLU"}), '"order" cannot be "RRLU"'),
    (level(stage={"key": "luck"}), '"key" cannot be "luck"'),
    (level(stage={"algorithm": "a*"}), '"algorithm" must be one of bfs, dfs'),
    (level(levels=[["1"]]), 'both "grid" and "levels"'),
    ('{"levels": [["1"], ["2"]]}', "level 2: row 1, column 1"),
    ('{"levels": [["1"]], "id": 7}', '"id" must be text'),
    ('{"levels": []}', "it must have 1 to 1,000"),
    ('{"grid": ["1"], "grid": ["0"]}', 'the key "grid" appears twice'),
    ('{"title": "Cove",\n "grid": ["11', "line 2, column 14: the JSON ends early"),
    ('{"grid": ["1"]\n "title": "x"}', "line 2, column 2: expected a comma"),
    ("{grid: ['1'], // mine\n title: 'x' hint: 'y'}", "line 2, column 13: expected a comma"),
    ("{grid: ['1'], title: 'x}", "column 22: a closing quote is missing"),
    ("x = {grid: ['1'], rules: RULES}", 'expected a value before "RULES'),
    ('{"grid": ["1",, "0"]}', "column 15: expected a value"),
    (level(rules={"rotations": True})[1:], '"rules" stands outside.*opening { is missing'),
    ('"rules": {"rotations": true}, "grid": ["1"]}', "opening { is missing"),
    ("'title': 'Cove', 'grid': ['10', '01']}", "opening { is missing"),
    (f'"levels": [{level()}]}}', "opening { is missing"),
    ("grid: ['10', '01'], rules: {rotations: true}}", '"rules" stands outside'),
    ("grid:\n- [1, 0]\nrules:\n  rotations: true", "line 3.*write the level as JSON"),
    ("dict(grid=['10', '01'], task=dict(kind='fool'))", "write the level as JSON"),
    ("{grid: ['1']}, rules: {}}", "a closing bracket comes too soon"),
    (f"{level()} or {level()}", "several levels belong in a pack"),
    ('{"grid": ["1"], "n": ' + "9" * 5000 + "}", "thousands of digits"),
]
PAST_LIMITS = [
    (level(title="x" * 201), '"title" has 201 characters; the limit is 200'),
    (level(hint="x" * 2001), "the limit is 2,000"),
    (level(grid=["1"] * 201), "more than 200 rows"),
    (level(grid=["1" * 201]), "more than 200 columns"),
    ("1\n" * 201, "more than 200 rows"),
    ("1\n" * 9000, "limit is 200 by 200"),
    (("1," * 201 + "\n") * 5, "more than 200 columns"),
    (("x" + "," * 300 + "\n") * 5, "more than 200 columns"),
    ("g = [[" + "1," * 201 + "]]", "more than 200 columns"),
    ("[1,0]\n" * 201, "more than 200 rows"),
    (json.dumps({"levels": [["1"]] * 1001}), "1,001 entries; it must have 1 to 1,000"),
    ("[" * 33 + "]" * 33, "limit of 32 levels"),
    ("g = " + "[" * 33, "limit of 32 levels"),
    ("[" + "[]," * 250_000 + "[]]", "limit of 250,000 opening brackets"),
]


@pytest.mark.parametrize(("text", "complaint"), REFUSALS + PAST_LIMITS, ids=lambda text: text[:40])
def test_refuses_with_the_file_the_place_and_the_cause(text, complaint):
    with pytest.raises(BadInput, match=f"^cove.json: .*{complaint}"):
        read_text(text, "cove.json")


@pytest.mark.parametrize("separator", ["", " ", ","])
def test_the_largest_grid_is_read(separator):
    text = "Big\n200 200\n" + (separator.join("10" * 100) + "\n") * 200
    assert read_text(text).content.grid == Grid(("10" * 100,) * 200)


def test_the_limit_on_size_counts_bytes(tmp_path):
    with pytest.raises(BadInput, match="16 MB"):
        read_text("é" * (MAX_BYTES // 2 + 1))
    (path := tmp_path / "huge.txt").touch()
    os.truncate(path, MAX_BYTES + 1)
    with pytest.raises(BadInput, match="16 MB"):
        read_path(path)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [(b"%PDF-1.7", "a PDF"), (b"101\n1\x0001", "NUL"), (b"\xff\xfe1", "damaged")],
)
def test_says_when_a_file_is_not_text(data, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_bytes(data)


def test_a_missing_file_is_bad_input(tmp_path):
    with pytest.raises(BadInput, match=r"gone\.json: it cannot be read"):
        read_path(tmp_path / "gone.json")


@pytest.mark.parametrize(
    ("name", "text", "editable"),
    [
        ("a.json", TEXT, True),
        ("a.json", "[[1, 0]]", True),
        ("a.json", '{"levels": [["1"]]}', True),
        ("a.txt", "[[1, 0]]", False),
        ("a.json", "110\n001", False),
        ("a.json", '{"grid": ["1"]  // mine\n}', False),
        ("a.json", f"My notes\n{TEXT}", False),
    ],
)
def test_only_a_json_file_may_be_saved_back_to(tmp_path, name, text, editable):
    (path := tmp_path / name).write_text(text, encoding="utf-8")
    version = FileVersion(path, sha256(path.read_bytes()).hexdigest())
    assert read_path(path).json_file == (version if editable else None)


def test_a_built_in_level_may_not_be_saved_back_to(tmp_path):
    built_in = min(bundled("levels").glob("*/*.json"))
    assert read_path(built_in).json_file is None
    if os.name != "nt":  # on Windows, making a link takes a privilege
        (link := tmp_path / "mine.json").symlink_to(built_in)
        assert read_path(link).json_file is None


def test_a_folder_is_a_pack_that_a_bad_level_does_not_stop(tmp_path):
    files = {
        "about.txt": "Week 3\nMind the corners.\n",
        "10.json": level(title="ten", colour=1),
        "2.json": level(title="two"),
        "3.json": "{",
        "9.csv": "nine\n1,0\n0,1",
        "README.txt": "Hello",
        "._2.json": "\0",
        "photo.png": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    reading = read_path(tmp_path)
    assert [each.title for each in reading.levels] == ["two", "nine", "ten"]
    assert (reading.content.title, reading.content.intro) == ("Week 3", "Mind the corners.")
    assert len(reading.skipped) == 1
    assert reading.skipped[0].startswith(str(tmp_path / "3.json"))
    assert '10.json: unknown key "colour"' in reading.notes
    assert reading.json_file is None


def test_a_folder_with_no_good_level_names_every_bad_one(tmp_path):
    for name in ("a.json", "b.json"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(BadInput, match=r"(?s)a\.json.*b\.json.*no level to read"):
        read_path(tmp_path)
