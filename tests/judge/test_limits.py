"""Whatever a solution does, it gets a verdict and leaves nothing behind."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from game.judge.running import process, runners
from tests.bounded import until
from tests.judge.judging import (
    NAMES_CPP_LINES,
    NEEDS,
    by_language,
    changed,
    doing,
    judged,
    saved,
)
from tests.paths import ROOT

MAIN = ROOT / "main.py"
# For each language, a function that wraps one line of code in a solution.
BODIES = {
    "python": doing,
    "java": "class S {{\n  int f(int[][] g) throws Exception {{\n    {}\n  }}\n}}".format,
    "cpp": "struct S {{\n  int f(vector<vector<int>>& g) {{\n    {}\n  }}\n}};".format,
}
# On Windows, Python would turn a real crash into an exception, so its exit status is imitated.
CRASH = (
    "import os; os._exit(-0x3FFFFFFB)" if os.name == "nt" else "import ctypes; ctypes.string_at(0)"
)


@pytest.mark.parametrize(
    ("language", "body", "verdict", "words", "line"),
    by_language(
        ("python", "while True: print(grid)", "timeout", "printing", None),
        ("python", "while True: sys.stderr.write('x' * 99)", "timeout", "printing", None),
        ("python", "exit()", "error", "exit()", 2),
        ("python", "return int(input())", "error", "input()", 2),
        ("python", CRASH, "error", "crashed", None),
        ("python", "return numDistinctIslands(grid)", "error", "RecursionError", 2),
        ("python", "print(1)", "error", "returned None", None),
        ("python", "return '0'", "error", "not an integer", None),
        ("python", "return False", "error", "not an integer", None),
        ("java", "for (;;) {}", "timeout", "no answer", None),
        ("java", "for (;;) System.out.println(g);", "timeout", "printing", None),
        ("java", "System.exit(0); return 0;", "error", "exit()", 3),
        ("java", "return new Scanner(System.in).nextInt();", "error", "NoSuchElement", 3),
        ("java", "return f(g) + 1;", "error", "StackOverflowError", 3),
        ("cpp", "for (;;) {}", "timeout", "no answer", None),
        ("cpp", 'for (;;) cout << "again and again";', "timeout", "printing", None),
        ("cpp", "cout << 1;", "error", "no return", 3),
        ("cpp", "exit(0);", "error", "exit()", 3),
        ("cpp", "return g.at(9)[0];", "error", "out_of_range", 3),
        ("cpp", "int* p = 0; int n = *p; return n;", "error", "segmentation fault", 3),
        ("cpp", "return f(g) + 1;", "error", "stack overflow", 3),
        quick=[
            ("cpp", "return g[0][-1];", "error", "index out of range", 3),
        ],
        slow=[
            ("python", "while True: pass", "timeout", "no answer in 2 s", None),
            ("python", "return 9 ** 9 ** 9 ** 9", "timeout", "no answer", None),
            ("python", "import os; os._exit(4)", "error", "status 4", None),
        ],
    ),
)
def test_bad_behaviour_gets_a_verdict(monkeypatch, language, body, verdict, words, line):
    monkeypatch.setattr(runners, "OUTPUT_A_BOARD", 20_000)  # or a slow machine times out first
    report = judged(BODIES[language](body), language, seconds=2)
    assert (report.verdict, str(report.grid)) == (verdict, "0")
    assert report.line == line or (language == "cpp" and not NAMES_CPP_LINES)
    assert words in report.message


@pytest.mark.slow
def test_memory_is_limited(monkeypatch):
    monkeypatch.setattr(process, "MOST_MEMORY", 100 << 20)
    report = judged(doing("kept = b'1' * (200 << 20)", "while True: pass"), seconds=30)
    assert (report.verdict, "memory" in report.message) == ("error", True)


@pytest.mark.slow
def test_printing_at_every_step_does_no_harm():
    text = changed("path.append(move)", "path.append(move); print(grid); sys.stdout.write('7\\n')")
    assert judged(text).verdict == "pass"


def test_an_answer_that_varies_is_said_to():
    report = judged(doing("return 9 + open('tally', 'a').tell() + open('tally', 'a').write('x')"))
    assert (report.verdict, report.cause) == ("wrong", None)
    assert "not always" in report.warnings[0]


# It starts a process outside its own group, and then never ends. In its folder it leaves a record
# of its own id and that process's.
STARTS_A_PROCESS = doing(
    "import os, subprocess",
    "other = [sys.executable, '-c', 'import time; time.sleep(100)']",
    "other = subprocess.Popen(other, start_new_session=True)",
    "open('record', 'w').write(f'{os.getpid()} {other.pid}')",
    "while True: pass",
)


def is_gone(pid):
    """Return whether the process with this id has ended."""
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition):
    for _ in until(condition):
        time.sleep(0.02)


def start_judge(solution, seconds, **options):
    """Start the command on a file, with the file's folder as its current and temporary folder."""
    command = [sys.executable, MAIN, "test", solution, "--time-limit", str(seconds)]
    environment = os.environ | {"TMPDIR": str(solution.parent)}
    return subprocess.Popen(command, cwd=solution.parent, env=environment, **options)


def recorded_ids(folder):
    """Wait for a solution to leave its record somewhere in a folder, and return the ids in it."""

    def ids():
        # The probe's folders come and go meanwhile, which `os.walk` does not mind.
        places = [place for place, _, names in os.walk(folder) if "record" in names]
        return [pid for place in places for pid in Path(place, "record").read_text().split()]

    wait_until(ids)
    return ids()


@pytest.mark.slow
def test_nothing_is_left_after_a_timeout(tmp_path):
    solution = saved(tmp_path / "a.py", STARTS_A_PROCESS)
    with start_judge(solution, 2, stdout=subprocess.PIPE) as judge:
        pids = recorded_ids(tmp_path)
        assert b"no answer in 2 s" in judge.stdout.read()
    wait_until(lambda: all(map(is_gone, pids)))
    assert list(tmp_path.iterdir()) == [solution]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_nothing_is_left_when_the_command_is_stopped(tmp_path, name):
    text = STARTS_A_PROCESS
    if name == "SIGKILL":  # then only the child can clear up, and only its own group
        text = changed(", start_new_session=True", "", text)

    def with_usual_signals():
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    with start_judge(saved(tmp_path / "a.py", text), 90, preexec_fn=with_usual_signals) as judge:
        pids = recorded_ids(tmp_path)
        judge.send_signal(getattr(signal, name))
    wait_until(lambda: all(map(is_gone, pids)))
    status, is_folder_left = (-9, True) if name == "SIGKILL" else (130, False)
    assert (judge.returncode, any(tmp_path.glob("islands-*"))) == (status, is_folder_left)


@pytest.mark.slow
@NEEDS["cpp"]
@pytest.mark.skipif(sys.platform != "linux", reason="only there does a C++ host end with its judge")
def test_an_endless_loop_in_cpp_ends_when_the_command_is_killed(tmp_path):
    body = "ofstream(\"record\") << getpid() << ' ' << getppid(); for (;;) {}"
    text = f"#include <unistd.h>\n{BODIES['cpp'](body)}"
    with start_judge(saved(tmp_path / "a.cpp", text), 90) as judge:
        pids = recorded_ids(tmp_path)
        judge.kill()
    wait_until(lambda: all(map(is_gone, pids)))


@pytest.mark.slow
@NEEDS["cpp"]
@pytest.mark.skipif(os.name != "posix", reason="the old compiler is a shell script")
def test_a_compiler_without_the_newest_standard_still_names_the_line(tmp_path, monkeypatch):
    refuse = 'case "$1" in *2a) echo "g++: error: unrecognized option $1"; exit 1;; esac'
    real = shutil.which("g++") or shutil.which("clang++")
    saved(tmp_path / "g++", f'#!/bin/sh\n{refuse}\nexec {real} "$@"\n').chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    report = judged(BODIES["cpp"]("return nothing;"), "cpp")
    assert (report.verdict, report.line) == ("unrunnable", 3)
