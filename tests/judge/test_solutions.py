"""Whole files, as learners write them. `solutions/expected.toml` says what is true of each."""

import json
import tomllib
from pathlib import Path

import pytest

from game.cli import main
from game.core.rules import Rules
from game.files.reader import read_text
from game.judge.source.text import language_of
from tests import oracle
from tests.judge.judging import SOLUTIONS, marks_for

EXPECTED = tomllib.loads((SOLUTIONS / "expected.toml").read_text("utf-8"))
# How the names begin of the files that get as far as the last group of boards before they fail.
FAIL_ONLY_ON_LOOKALIKES = ("no_separator_at_all", "no_separator_between", "no_separator_inside")


def test_every_file_has_an_expectation():
    files = {path.name for path in SOLUTIONS.iterdir() if language_of(path)}
    assert (files, len(files) >= 40) == (set(EXPECTED), True)


def case_for(name):
    """Return a file's name as a case, marked slow if it is compiled or gets through most boards."""
    language = language_of(Path(name))
    gets_far = EXPECTED[name]["verdict"] == "pass" or name.startswith(FAIL_ONLY_ON_LOOKALIKES)
    return pytest.param(name, marks=marks_for(language, is_slow=language != "python" or gets_far))


@pytest.mark.parametrize("name", [case_for(name) for name in EXPECTED])
def test_each_gets_its_verdict_and_a_small_true_board(name, capsys):
    wanted = EXPECTED[name]
    switches = wanted.get("rules", [])
    options = [f"--{switch}" for switch in switches]
    status = main(["test", "--json", str(SOLUTIONS / name), *options])
    found = json.loads(capsys.readouterr().out)
    assert found["verdict"] == wanted["verdict"]
    assert status == (0 if wanted["verdict"] == "pass" else 3)
    assert found.get("fault", "") == wanted.get("fault", "")
    assert found.get("line") == wanted.get("line")
    if "entry" in wanted:
        assert found["entry"].split()[0].split(".")[-1] == wanted["entry"]
    if wanted["verdict"] in ("wrong", "error"):
        rows, rules = found["grid"], Rules(**dict.fromkeys(switches, True))
        assert found["expected"] == len(set(oracle.families(rows, rules))) != found.get("got")
        assert max(len(rows), len(rows[0])) <= 50
        assert len(oracle.islands(rows)) <= 3
        if wanted.get("fault") != "corners":
            assert oracle.islands(rows) == oracle.islands(rows, diagonals=True)
        assert list(read_text(found["code"]).content.grid.rows) == rows
