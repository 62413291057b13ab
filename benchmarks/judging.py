"""Benchmarks of the judge: `islands test` as a whole command, and Run in Write it."""

import subprocess
import sys
import tomllib
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.measure import Result, milliseconds, race
from game.drawing.stage.state.listings import listing

SOLUTIONS = Path(__file__).parents[1] / "tests" / "judge" / "solutions"
BEGINNERS = SOLUTIONS.with_name("slips")
ANSWERS = SOLUTIONS.with_name("exercises") / "answers"
HYPOTHESIS = """
import runpy, sys
from hypothesis import HealthCheck, given, settings, strategies as st
from game import Grid, count_distinct
solution = runpy.run_path(sys.argv[1])["numDistinctIslands"]
def rows(width):
    row = st.lists(st.integers(0, 1), min_size=width, max_size=width)
    return st.lists(row, min_size=1, max_size=50)
@settings(max_examples=1000, derandomize=True, database=None, deadline=None,
          suppress_health_check=list(HealthCheck))
@given(st.integers(1, 50).flatmap(rows))
def agrees(grid):
    assert count_distinct(Grid(grid)) == solution(grid)
agrees()
"""
FIRST_VERDICT = """
import sys, time
from game.files.campaign import read_campaign
from game.judge.exercises.program import Program
from game.judge.exercises.run import ExerciseRun
from game.puzzles.exercises import EXERCISES
step, code = sys.argv[1:]
levels = [level for chapter in read_campaign()[0] for level in chapter.levels]
board = next(level.grid for level in levels if getattr(level.task, "step", "") == step)
start = time.perf_counter()
run = ExerciseRun(Program.of(EXERCISES[step], code, {}), board)
while not run.result:
    run.advance()
print(1000 * (time.perf_counter() - start))
run.stop()
"""
WRONG_KEYS = ("no-backtrack", "islands", "area")  # the bots whose shape keys are judged
CLASS_SIZE = 30


def _run(*arguments: str | Path, statuses: tuple[int, ...] = (0,)) -> None:
    """Run Python with these arguments.

    Raise RuntimeError unless it exits with one of `statuses`.
    """
    done = subprocess.run([sys.executable, *arguments], capture_output=True, check=False)
    if done.returncode not in statuses:
        raise RuntimeError(done.stdout + done.stderr)


_test = partial(_run, "-m", "game", "test")


def _solution_in(folder: Path, key: str = "") -> Path:
    """Write the classroom's depth-first solution, with any bot's shape key, and return its path."""
    path = folder / f"{key or 'right'}.py"
    path.write_text(listing("python", "dfs", key=key).text)
    return path


def writing(folder: Path) -> Iterator[Result]:
    """Yield the times from pressing Run in Write it to the first verdict, against Hypothesis.

    Each answer gets a new process, so that it pays for the sandbox's probe, as a first run does.
    """
    right = _solution_in(folder)
    [baseline] = race(partial(_run, "-c", HYPOTHESIS, right), rounds=3)
    for label in ("right", "wrong"):
        waits = sorted(
            _wait_for_a_verdict(path.stem, answer["code"])
            for path in ANSWERS.glob("*.toml")
            for answer in tomllib.loads(path.read_text("utf-8"))[label]
        )
        name = f"The first verdict on a step, the median {label} answer"
        yield Result(name, median(waits), baseline, "ms", 0.1)
        yield Result("The same, for the slowest", waits[-1], baseline, "ms", 0.1)


def _wait_for_a_verdict(step: str, code: str) -> float:
    """Return the milliseconds from Run to the first verdict on some code, in a new process."""
    command = [sys.executable, "-c", FIRST_VERDICT, step, code]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


def judging(folder: Path) -> Iterator[Result]:
    """Yield the times to judge right solutions, wrong ones and a whole class's files.

    The solutions are written into `folder`.
    """
    right = _solution_in(folder)
    slips = [SOLUTIONS / name for name in ("wraps_at_the_left.py", "never_looks_up.py")]
    slips += [_solution_in(folder, key) for key in WRONG_KEYS]
    baseline, passing, *failing = race(
        partial(_run, "-c", HYPOTHESIS, right),
        partial(_test, right),
        *(partial(_test, each, "--no-search", statuses=(3,)) for each in slips),
        rounds=3,
    )
    yield Result("A right Python solution, against Hypothesis", passing, baseline, "ms", 1)
    yield Result("The slowest of five common slips, against it", max(failing), baseline, "ms", 0.2)

    yield from _finding_the_line(folder, baseline)

    heading = "def numDistinctIslands(grid):\n"
    limited = folder / "limited.py"
    limited.write_text(right.read_text().replace(heading, f"{heading}  assert len(grid) <= 50\n"))
    on_legal_boards, passing = race(partial(_test, limited), partial(_test, right), rounds=2)
    yield Result("A right one that takes only legal boards", on_legal_boards, passing, "ms", 10)

    yield from _judging_a_class(folder)


def _judging_a_class(folder: Path) -> Iterator[Result]:
    """Yield the times to judge thirty files at once, and a zip of ten times as many."""
    (students := folder / "class").mkdir()
    for path in sorted(SOLUTIONS.glob("*.py"))[:CLASS_SIZE]:
        (students / path.name).write_bytes(path.read_bytes())
    together, singly = race(
        partial(_test, students, statuses=(3,)),
        lambda: [_test(each, statuses=(0, 3)) for each in students.iterdir()],
        rounds=2,
    )
    yield Result("Thirty files at once, against one at a time", together, singly, "ms", 0.6)
    yield _with_and_without_search("The same thirty, with the search and without", students)

    thirty, three_hundred = (_moodle_zip(students, copies) for copies in (1, 10))
    large, small = race(
        partial(_test, three_hundred, statuses=(3,)),
        partial(_test, thirty, statuses=(3,)),
        rounds=1,
    )
    yield Result("A zip of 300 students, against one of 30", large, small, "ms", 11)


def _finding_the_line(folder: Path, baseline: float) -> Iterator[Result]:
    """Yield the times to find a beginner's line, alone against `baseline`, and in a class."""
    (slipped := folder / "slipped").mkdir()
    for name, slip in tomllib.loads((BEGINNERS / "slips.toml").read_text()).items():
        text = (BEGINNERS / slip["program"]).read_text()
        for old, new in slip["changes"]:
            text = text.replace(old, new)
        if slip["problem"] == "distinct":
            (slipped / f"{name}.py").write_text(text)
    files = sorted(slipped.iterdir())
    waits = sorted(map(_wait_for_the_line, files))
    yield Result("From the verdict to the line, the median slip", median(waits), baseline, "ms", 1)
    yield Result("The same, for the slowest", waits[-1], baseline, "ms", 1)

    (students := folder / "beginners").mkdir()
    half = CLASS_SIZE // 2
    right = sorted(it for it in BEGINNERS.glob("*.py") if "distinct" in it.read_text().lower())
    wrong = files[:: len(files) // half][:half]  # spread over all the sorts of slip
    for number, path in enumerate((*islice(cycle(right), half), *wrong)):
        (students / f"student {number}.py").write_bytes(path.read_bytes())
    yield _with_and_without_search("A class of beginners, with the search and without", students)


def _wait_for_the_line(path: Path) -> float:
    """Test a solution that fails, and return the milliseconds from its verdict to the end."""
    command = [sys.executable, "-m", "game", "test", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        return milliseconds(process.stdout.read)


def _with_and_without_search(name: str, students: Path) -> Result:
    """Return the time to test a class, against that with no search for the lines to change."""
    test = partial(_test, students, statuses=(3,))
    searching, not_searching = race(test, partial(test, "--no-search"), rounds=2)
    return Result(name, searching, not_searching, "ms", 2)


def _moodle_zip(solutions: Path, copies: int) -> Path:
    """Write and return a zip like Moodle's, in which `copies` students send each solution."""
    path = solutions.with_name(f"{copies}.zip")
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for number, solution in enumerate(sorted(solutions.iterdir()) * copies):
            archive.write(solution, f"Student {number}_{number}_assignsubmission_file_/mine.py")
    return path
