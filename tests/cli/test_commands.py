"""The commands, run in this process where that will do, and in a new one for pipes and signals."""

import json
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from game import __version__
from game.core.jobs import finish
from game.files.reader import read_text
from game.puzzles.generating.generator import generate_in_steps
from game.puzzles.table import GENERATED, generated
from game.puzzles.terraform.par import search_par
from tests.paths import ROOT

CORNERS = "11011/10000/00001/11011"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")


@pytest.fixture
def windows(monkeypatch):
    """Return a list that gains each call that would have opened a window."""
    calls = []

    def open_window(mode, reading, new_file=None):
        calls.append((mode, reading and str(reading.content.grid), new_file))
        return 0

    monkeypatch.setitem(sys.modules, "game.cli.window", SimpleNamespace(open_window=open_window))
    return calls


def write(name, **keys):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(json.dumps(keys))
    return name


def start(*argv, python=(), env=(), **streams):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, *python, str(ROOT / "main.py"), *argv]
    return subprocess.Popen(command, env=os.environ | dict(env), **pipes | streams)


@pytest.mark.parametrize(
    ("argv", "answer"),
    [
        ([CORNERS], 3),
        ([CORNERS, "--rotations"], 2),
        (["110011/100001", "--reflections"], 1),
        (["1000/0101", "--diagonals"], 2),
        (["~o~/~~~", "--land", "o"], 1),
        (["🏝️🏝️🌊🏝️/🌊🌊🌊🌊", "--land", "🏝️"], 2),
        (["🏝️🏝️🌊🏝️/🌊🌊🌊🌊", "--land", "🌊"], 1),
        (["000"], 0),
    ],
)
def test_solve_prints_the_answer_alone(islands, argv, answer):
    assert islands("solve", *argv) == (0, f"{answer}\n", "")


def test_solve_keeps_a_levels_rules_unless_told_otherwise(islands):
    name = write("a.json", grid=CORNERS.split("/"), rules={"rotations": True})
    assert islands("solve", name)[1] == "2\n"
    assert islands("solve", name, "--no-rotations")[1] == "3\n"


def test_solve_can_print_json_and_keeps_notes_apart(islands):
    _, out, err = islands("solve", "##.#/#.../..#.", "--json")
    assert json.loads(out) == {
        "grid": ["1101", "1000", "0010"],
        "islands": 3,
        "distinct": 2,
        "shapes": [{"grid": ["11", "10"], "count": 1}, {"grid": ["1"], "count": 2}],
    }
    assert 'took "#" as land' in err


def test_solve_takes_larger_grids_than_the_window(islands, windows):
    Path("big.txt").write_text(("10" * 500 + "\n" + "0" * 1000 + "\n") * 500)
    assert islands("solve", "big.txt") == (0, "1\n", "")
    status, _, err = islands("play", "big.txt")
    assert (status, windows) == (1, [])
    assert "200 by 200" in err


def test_a_bad_level_in_a_folder_is_reported_and_the_rest_are_solved(islands):
    write("pack/1.json", grid=["1011"])
    write("pack/2.json", grid=["12"])
    write("pack/3.json", grid=["1"])
    status, out, err = islands("solve", "pack")
    assert (status, out) == (1, "2\n1\n")
    assert "2.json: row 1, column 2" in err
    assert islands("check", "pack")[0] == 1
    assert islands("share", "pack")[:2] == (1, "")


def test_check_reports_every_bad_file(islands):
    names = write("a.json"), write("b.json", grid=["1"]), write("c.json", grid=["2"])
    status, out, err = islands("check", *names)
    assert (status, out) == (1, "b.json: ok, 1 level\n")
    assert [line[:6] for line in err.splitlines()] == ["a.json", "c.json"]


@pytest.mark.parametrize(
    ("keys", "status", "words"),
    [
        ({"grid": ["101"], "trap": "islands"}, 0, "ok"),
        ({"grid": ["101"], "trap": "turned"}, 1, "gives the right answer"),
        ({"grid": ["101"], "task": {"kind": "terraform", "target": 0, "flips": 2}}, 0, "proved"),
        ({"grid": ["101"], "task": {"kind": "terraform", "target": 0, "flips": 3}}, 1, "wrong"),
        ({"grid": ["0"], "task": {"kind": "fool", "bot": "area"}}, 0, "unproved"),
    ],
)
def test_check_tests_what_a_level_claims(islands, keys, status, words):
    outcome, out, err = islands("check", write("a.json", **keys))
    assert outcome == status
    assert words in (err if status else out)


def test_an_unproved_par_is_no_error(islands, monkeypatch):
    monkeypatch.setattr("game.puzzles.terraform.kind.search_par", partial(search_par, budget=1))
    task = {"kind": "terraform", "target": 0, "flips": 2}
    status, out, _ = islands("check", write("a.json", grid=["101"], task=task))
    assert (status, "unproved" in out) == (0, True)


def test_generate_prints_a_level_or_a_pack_that_can_be_shared(islands):
    level = islands("generate", "--seed", "7", "--difficulty", "2")[1]
    assert read_text(level).content == finish(generate_in_steps(7, 2))
    pack = islands("generate", "--seed", "7", "--difficulty", "2", "--count", "3")[1]
    [code] = islands("share", pack)[1].split()
    assert read_text(code).content == read_text(pack).content
    assert len(islands("solve", code)[1].splitlines()) == 3


@pytest.mark.parametrize("kind", GENERATED)
def test_generate_makes_each_kind_and_check_passes_it(islands, kind):
    command = ("generate", "--kind", kind, "--seed", "7", "--difficulty", "4")
    assert read_text(islands(*command)[1]).content == finish(generated(kind, 7, 4))
    text = islands(*command, "--count", "3")[1]
    pack = read_text(text).content
    assert [level.task.kind for level in pack.levels] == [kind] * 3
    assert (kind in pack.title.lower()) == (kind != "guess")
    status, out, _ = islands("check", text)
    assert (status, out.count(": proved: ")) == (0, 0 if kind == "guess" else 3)
    assert read_text(islands("share", text)[1]).content == pack


def test_generate_names_a_seed_of_its_own_choosing(islands):
    _, out, err = islands("generate")
    assert islands("generate", "--seed", err.split()[1])[1] == out


@pytest.mark.parametrize(
    ("argv", "call"),
    [
        ([], ("title", None, None)),
        (["play", "10/01"], ("play", "10/01", None)),
        (["demo"], ("demo", None, None)),
        (["edit", "new.json"], ("edit", None, Path("new.json"))),
    ],
)
def test_window_commands(islands, windows, argv, call):
    assert islands(*argv)[0] == 0
    assert windows == [call]


@pytest.mark.parametrize("argv", [["play", "new.json"], ["edit", "nowhere/new.json"]])
def test_a_bad_source_opens_no_window(islands, windows, argv):
    assert (islands(*argv)[0], windows) == (1, [])


@pytest.mark.parametrize(
    "argv",
    [
        ["dance"],
        ["solve"],
        ["solve", "1", "--land", "xy"],
        ["solve", "1", "\x1b[2J"],
        ["generate", "--difficulty", "6"],
        ["generate", "--count", "1001"],
        ["generate", "--kind", "trace"],
    ],
)
def test_bad_usage_exits_with_two(islands, argv):
    status, out, err = islands(*argv)
    assert (status, out) == (2, "")
    assert "usage: islands" in err
    assert "\x1b" not in err


def test_version(islands):
    assert islands("--version") == (0, f"islands {__version__}\n", "")


@posix_only
def test_a_files_name_cannot_command_the_terminal(islands):
    out = islands("check", write("\x1b[2J\r.json", grid=["1"]))[1]
    assert out == "\\x1b[2J\\r.json: ok, 1 level\n"


def test_solve_needs_no_pygame_and_no_more_than_ascii():
    env = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    process = start("solve", "-", python=["-X", "importtime"], env=env)
    out, err = process.communicate("Île\n101".encode())
    assert (process.returncode, out) == (0, b"1\n")
    assert rb'"\xcele"' in err
    assert b"pygame" not in err


@pytest.mark.parametrize("argv", [["solve", "1"], ["--help"]])
def test_a_closed_pipe_ends_it_quietly(argv):
    read_end, write_end = os.pipe()
    os.close(read_end)
    process = start(*argv, stdout=write_end, env={"PYTHONUNBUFFERED": ""})
    os.close(write_end)
    assert (process.communicate()[1], process.returncode) == (b"", 141)


@posix_only
def test_ctrl_c_ends_it_quietly():
    process = start("check", "1", "-", preexec_fn=lambda: signal.signal(2, signal.SIG_DFL))
    process.stdout.readline()  # now it is past starting up
    process.send_signal(signal.SIGINT)
    process.wait()
    assert (b"Traceback" in process.communicate()[1], process.returncode) == (False, 130)
