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
from tests.judge.judging import NEEDS, SOLUTIONS

EXPECTED = tomllib.loads((SOLUTIONS / "expected.toml").read_text("utf-8"))


def test_every_file_has_an_expectation():
    files = {path.name for path in SOLUTIONS.iterdir() if language_of(path)}
    assert (files, len(files) >= 40) == (set(EXPECTED), True)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=NEEDS[language_of(Path(name))]) for name in EXPECTED]
)
def test_each_gets_its_verdict_and_a_small_true_board(name, capsys):
    wanted = EXPECTED[name]
    switches = wanted.get("rules", [])
    status = main(["test", "--json", str(SOLUTIONS / name), *(f"--{each}" for each in switches)])
    found = json.loads(capsys.readouterr().out)
    assert (found["verdict"], status) == (wanted["verdict"], 3 * (wanted["verdict"] != "pass"))
    assert (found.get("fault", ""), found.get("line")) == (
        wanted.get("fault", ""),
        wanted.get("line"),
    )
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
