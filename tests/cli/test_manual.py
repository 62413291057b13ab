"""The examples in the pages about files and commands."""

import doctest
import re
import shlex

from game.cli import main
from game.core.mistakes import MISTAKES
from tests.paths import DOCS


def test_the_commands_print_what_the_manual_shows(capsys):
    page = (DOCS / "commands.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\$ islands (.*)\n(.*\n)", page, re.M)
    assert examples
    for command, shown in examples:
        assert (main(shlex.split(command)), capsys.readouterr().out) == (0, shown)


def test_the_format_page_has_sound_examples_and_every_mistaken_solver(capsys):
    page = (DOCS / "level-format.md").read_text(encoding="utf-8")
    examples = re.findall(r"```(?:json|text)\n(.*?)```", page, re.S)
    assert (main(["check", *examples]), capsys.readouterr().err) == (0, "")
    assert [name for name in MISTAKES if f"`{name}`" not in page] == []


def test_the_public_api_does_what_the_manual_shows():
    failed, attempted = doctest.testfile(str(DOCS / "architecture.md"), False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)
