"""The manual's examples, links and references to the code."""

import doctest
import re
import shlex

import pytest

from game.cli import main
from game.core.mistakes import MISTAKES
from tests.paths import DOCS, ROOT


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
    failed, attempted = doctest.testfile(str(DOCS / "python-api.md"), False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_every_link_leads_to_a_file_and_a_heading():
    def anchors_in(page):
        headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
        return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}

    links = [
        (page.parent / name if name else page, anchor)
        for page in [*ROOT.glob("*.md"), *DOCS.glob("*.md")]
        for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8"))
    ]
    broken = [
        (target.name, anchor)
        for target, anchor in links
        if not target.exists() or (anchor and anchor not in anchors_in(target))
    ]
    assert (broken, len(links) > 100) == ([], True)


@pytest.mark.parametrize(
    ("page", "folder"), [("architecture.md", ROOT / "game"), ("developing.md", ROOT)]
)
def test_the_source_files_that_a_page_names_exist(page, folder):
    named = re.findall(r"`([\w.]+/[\w/]+\.py)`", (DOCS / page).read_text("utf-8"))
    missing = [name for name in named if not ((folder / name).exists() or (ROOT / name).exists())]
    assert (missing, len(named) > 10) == ([], True)
