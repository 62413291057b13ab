"""The compilers and Pythons that users really have. None of their faults is the learner's."""

import os
import shutil
import sys

import pytest

from game.judge.running import compilers
from tests.judge.judging import NEEDS, doing, judged, saved

NEEDS_A_SHELL = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")
# Solutions that always answer 7, which shows that they were compiled and run.
SEVEN = {
    "java": "class S {\n  int f(int[][] g) { return 7; }\n}",
    "cpp": "int f(vector<vector<int>> g) { return 7; }",
}
NO_JDK = "echo 'Unable to locate a Java Runtime.' >&2; exit 1"


def script(path, lines):
    """Write a shell script that can be run, to stand in for a program."""
    saved(path, f"#!/bin/sh\n{lines}\n").chmod(0o755)


@pytest.fixture
def only_here(tmp_path, monkeypatch):
    """Return a folder, which is then the only place where the judge looks for programs."""
    real = compilers.which
    monkeypatch.setattr(compilers, "which", lambda name, path: real(name, path=path or tmp_path))
    monkeypatch.setattr(compilers, "HOMEBREW_FOLDERS", ())
    return tmp_path


@pytest.mark.parametrize(("language", "needed"), [("java", "a JDK"), ("cpp", "g++ or clang++")])
def test_a_missing_compiler_is_named(only_here, language, needed):
    report = judged(SEVEN[language], language)
    assert (report.verdict, f"needs {needed}" in report.message) == ("unrunnable", True)


@NEEDS_A_SHELL
@pytest.mark.parametrize(
    ("language", "name", "lines", "words"),
    [
        ("java", "javac", NO_JDK, "Unable to locate a Java Runtime"),
        ("java", "javac", "exit 0", "no java to go with it"),
        ("cpp", "g++", "echo 'xcrun: error: invalid active developer path'; exit 1", "xcrun"),
        ("cpp", "g++", "echo 'a.h:3:1: fatal error: vector: No such file'; exit 1", "vector"),
        ("cpp", "g++", "kill -9 $$", "printed nothing"),
        ("cpp", "g++", "exit 0", "could not be started"),
    ],
)
def test_a_broken_compiler_is_blamed_and_the_code_is_not(only_here, language, name, lines, words):
    script(only_here / name, lines)
    report = judged(SEVEN[language], language)
    assert (report.verdict, report.line, report.grid) == ("unrunnable", None, None)
    assert f"{name} does not work, even on a correct file" in report.message
    assert words in report.message


@pytest.mark.slow
@NEEDS_A_SHELL
@NEEDS["java"]
def test_a_java_that_cannot_run_the_classes_is_blamed(only_here):
    script(only_here / "javac", f'exec {shutil.which("javac")} "$@"')
    script(only_here / "java", "echo 'java.lang.UnsupportedClassVersionError: S' >&2; exit 1")
    report = judged(SEVEN["java"], "java")
    assert (report.verdict, report.grid) == ("unrunnable", None)
    assert "UnsupportedClassVersionError" in report.message


@pytest.mark.slow
@NEEDS_A_SHELL
@NEEDS["cpp"]
def test_a_working_compiler_is_used_in_place_of_a_broken_one(only_here):
    script(only_here / "g++", "exit 1")
    script(only_here / "clang++", f'exec {shutil.which("g++")} "$@"')
    assert judged(SEVEN["cpp"], "cpp").got == 7


@pytest.mark.slow
@NEEDS["cpp"]
def test_a_global_that_crashes_before_any_call_is_the_solutions_error():
    report = judged(f"int n = vector<int>().at(1);\n{SEVEN['cpp']}", "cpp")
    assert report.verdict == "error"


@pytest.mark.slow
@NEEDS_A_SHELL
@NEEDS["java"]
def test_a_macs_app_finds_homebrews_jdk_behind_the_systems_stub(only_here, monkeypatch):
    script(only_here / "javac", NO_JDK)
    for name in ("javac", "java"):
        script(only_here / "brew" / name, f'exec {shutil.which(name)} "$@"')
    monkeypatch.setattr(compilers, "HOMEBREW_FOLDERS", (str(only_here / "brew"),))
    monkeypatch.setattr(compilers, "sys", type("sys", (), {"platform": "darwin"}))
    assert judged(SEVEN["java"], "java").got == 7


@pytest.mark.slow
@NEEDS_A_SHELL
@NEEDS["java"]
def test_a_jdk_that_is_too_old_for_the_code_is_said_to_be(only_here):
    as_old = f'exec {shutil.which("javac")} --release 11 "$@"'
    script(only_here / "javac", f'[ "$1" = -version ] && echo javac 11.0.2 || {as_old}')
    script(only_here / "java", f'exec {shutil.which("java")} "$@"')
    report = judged(f"record Cell(int r) {{}}\n{SEVEN['java']}", "java")
    assert report.message.startswith("It uses a record, which needs JDK 16 or later, and this")


@pytest.mark.slow
@NEEDS_A_SHELL
@NEEDS["cpp"]
@pytest.mark.parametrize("has_atos", [True, False])
def test_a_crash_is_named_without_addr2line(only_here, has_atos):
    script(only_here / "g++", f'exec {shutil.which("g++")} "$@"')
    if has_atos:
        script(only_here / "atos", "echo 'f() (in solution.exe) (submitted.cpp:2)'")
    report = judged("int f(vector<vector<int>> g) {\n  return g[0][9];\n}", "cpp")
    assert report.message == f"An index out of range{' on line 2' if has_atos else ''}."


def test_on_windows_a_path_finds_its_exe(tmp_path, monkeypatch):
    monkeypatch.setattr(compilers, "is_windows", lambda: True)
    script(tmp_path / "bin" / "java.exe", "")
    found = compilers.find_program(str(tmp_path / "bin" / "java"))
    assert found == str(tmp_path / "bin" / "java.exe")


def test_a_python_that_cannot_start_is_not_the_solutions_fault(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    report = judged(doing("return 7"))
    assert (report.verdict, "judge's own Python" in report.message) == ("unrunnable", True)


@pytest.mark.slow
def test_recursion_through_c_goes_as_deep_as_any_legal_island():
    """Python 3.12 and 3.13 count such calls apart. Each cell here makes several."""
    text = """
def numDistinctIslands(grid):
    land = {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell}

    def fill(r, c):
        if (r, c) not in land:
            return "."
        land.remove((r, c))
        steps = ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
        return "#" + "".join("".join(partial(fill)(*step) for _ in "x") for step in steps)

    return len({fill(*cell) for cell in sorted(land)} - {"."})
"""
    assert judged(text).verdict == "pass"
