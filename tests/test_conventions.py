"""Rules of this project that no linter knows."""

import ast
import re

import pytest

from tests.paths import ROOT

ASKS_WHICH_KIND = re.compile(
    r"isinstance\([\w.]*\.task\b|match [\w.]*task\b|\.kind [!=]= \"|\bGuess\b"
)
ABSENT_FROM_SCREEN = re.compile(r" not in \w+\.text\b")


def faults_in(source):
    """Yield a message for each line of a test's source that breaks a rule.

    The faults are loops with no bound, and checks on a screen that would pass if its words changed.
    """
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.While):
            yield f"line {node.lineno}: use `until`"
        elif isinstance(node, ast.Compare) and ABSENT_FROM_SCREEN.search(ast.unparse(node)):
            yield f"line {node.lineno}: use `hiding` or `revealing`"


@pytest.mark.parametrize("source", ["while waiting(): pass", "assert 'Cove' not in player.text"])
def test_the_check_finds_each_fault(source):
    assert list(faults_in(source))


def test_no_test_can_loop_for_ever_or_pass_because_a_phrase_changed():
    files = list(ROOT.glob("tests/**/test_*.py"))
    faults = {
        path.name: found for path in files if (found := [*faults_in(path.read_text("utf-8"))])
    }
    assert (faults, len(files) > 40) == ({}, True)


def test_only_a_kind_asks_which_kind_it_has():
    """The import rules keep every task but the default one out of reach. This covers the rest."""
    asking = {
        path.relative_to(ROOT).as_posix()
        for path in ROOT.glob("game/**/*.py")
        if ASKS_WHICH_KIND.search(path.read_text("utf-8"))
    }
    outside = {path for path in asking if not path.startswith(("game/puzzles/", "game/play/"))}
    assert outside == {"game/core/level.py"}
