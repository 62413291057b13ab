import io
import random
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager, redirect_stdout
from itertools import pairwise, product
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.grid import Grid
from game.core.mistakes import BOTS
from game.core.rules import SLIDE_ONLY, Rules
from game.core.search import Act, search
from game.core.solver import solve
from game.drawing.stage.state.listings import key_lines, listing
from game.files.literals import LANGUAGES, as_literal
from game.files.resources import bundled
from game.puzzles.exercises import EXERCISES
from tests import strategies

ALGORITHMS = ("dfs", "bfs")
ALL_RULES = [Rules(*switches) for switches in product((False, True), repeat=3)]
KEYS = ["", *BOTS]
ORDERS = ["RDLU", "ULDR", "DURL"]
# Compiling is slow, so these take every key with and without poses, and all rules with no key.
SOME_VARIANTS = [
    *((ALGORITHMS[n % 2], rules, "DURL", "") for n, rules in enumerate(ALL_RULES)),
    *((ALGORITHMS[n % 2], SLIDE_ONLY, "ULDR", key) for n, key in enumerate(BOTS)),
    *((ALGORITHMS[1 - n % 2], Rules(True, True), "RDLU", key) for n, key in enumerate(BOTS)),
    *((algorithm, SLIDE_ONLY, "RDLU", "") for algorithm in ALGORITHMS),
]


def noise(seed, height, width, land):
    roll = random.Random(seed).random
    return Grid(["".join("01"[roll() < land] for _ in range(width)) for _ in range(height)])


GRIDS = [
    *map(Grid.parse, ["0", "1", "11011/10000/00001/11011"]),
    *(bot.flaw.example for bot in BOTS.values()),
    noise(1, 24, 24, 0.42),
    noise(2, 20, 20, 0.25),
    noise(3, 90, 2, 0.6),
    noise(4, 70, 3, 0.5),
]
SOLID = Grid(("1" * 200,) * 200)


def expected(grid, _algorithm, rules, order, key):
    return (BOTS[key].solve(grid, rules, order) if key else solve(grid, rules)).distinct


@contextmanager
def restoring_the_recursion_limit():
    limit = sys.getrecursionlimit()
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def run_python(text, grid, tracer=None):
    code, usual = compile(text, "listing", "exec"), sys.gettrace()
    with (
        patch("sys.stdin", io.StringIO("\n".join(grid.rows))),
        redirect_stdout(io.StringIO()) as out,
        restoring_the_recursion_limit(),
    ):
        sys.settrace(tracer)
        try:
            exec(code, {"__name__": "__main__"})
        finally:
            sys.settrace(usual)
    return int(out.getvalue())


def integers(grid):
    return [list(map(int, row)) for row in grid.rows]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_python_counts_as_the_solver_does_call_after_call(algorithm):
    for n, (rules, key) in enumerate(product(ALL_RULES, KEYS)):
        variant, names = (algorithm, rules, ORDERS[n % 3], key), {"__name__": "solution"}
        exec(listing("python", *variant).text, names)
        for grid in GRIDS:
            cells = integers(grid)
            with restoring_the_recursion_limit():
                count = names["numDistinctIslands"](cells)
            assert count == expected(grid, *variant), (variant, str(grid))
            assert cells == integers(grid)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_python_survives_the_largest_island(algorithm):
    assert run_python(listing("python", algorithm, key="no-backtrack").text, SOLID) == 1


def build_java(folder, texts):
    """Compile the Java listings with a launcher, and return the command that starts it.

    Each line of the launcher's input runs a program, or calls that program's one Solution.
    """
    for n, text in enumerate(texts):
        (folder / f"P{n}.java").write_text(text.replace("Solution", f"P{n}"))
    numbers = range(len(texts))
    solutions = "".join(f"var p{n} = new P{n}();" for n in numbers)
    cases = "".join(
        f"""case "run{n}": P{n}.main(args); break;
            case "call{n}": System.out.println(p{n}.numDistinctIslands(P{n}.readGrid())); break;"""
        for n in numbers
    )
    (folder / "Run.java").write_text(f"""
        class Run {{ public static void main(String[] args) throws Exception {{
          {solutions}
          for (String line : new String(System.in.readAllBytes()).split("\\n")) {{
            String[] job = line.split(" ", 2);
            System.setIn(new java.io.ByteArrayInputStream(job[1].getBytes()));
            switch (job[0]) {{ {cases} }}
            for (Thread each : Thread.getAllStackTraces().keySet())
              if (each.getName().equals("search")) each.join();
        }}}}}}""")
    subprocess.run(["javac", "-Xlint:all", "-Werror", *folder.glob("*.java")], check=True)
    return ["java", "-cp", folder, "Run"]


def build_cpp(folder, texts):
    """Compile the C++ listings with a launcher, and return the command that starts it.

    It takes the same input as the launcher of `build_java`. Each program has a namespace of its
    own.
    """
    include = re.compile(r"#include.*\n")
    source = "".join(sorted({line for text in texts for line in include.findall(text)}))
    cases = ""
    for n, text in enumerate(texts):
        body = include.sub("", text).replace("int main()", "void run()")
        source += f"""namespace p{n} {{
            {body}
            void call() {{
              static Solution solution;
              auto grid = readGrid();
              cout << solution.numDistinctIslands(grid) << endl;
            }}}}
        """
        cases += "".join(f'if (name == "{way}{n}") p{n}::{way}();\n' for way in ("run", "call"))
    source += f"""
        #include <sstream>
        int main() {{
          std::istream jobs(std::cin.rdbuf());
          for (std::string line, name; std::getline(jobs, line);) {{
            std::istringstream job(line);
            std::cin.rdbuf(job.rdbuf());
            std::cin >> name;
            {cases}
        }}}}"""
    (folder / "run.cpp").write_text(source)
    command = ["g++", "-std=c++17", "-Wall", "-Werror", "run.cpp", "-o", "run"]
    subprocess.run(command, cwd=folder, check=True)
    return [folder / "run"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "compiler", "build"), [("java", "javac", build_java), ("cpp", "g++", build_cpp)]
)
def test_compiled_listings_count_as_the_solver_does(language, compiler, build, tmp_path):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    command = build(tmp_path, [listing(language, *variant).text for variant in SOME_VARIANTS])
    jobs = list(product(("run", "call"), range(len(SOME_VARIANTS)), GRIDS))
    if sys.platform != "win32" or language == "java":  # Windows gives C++ a stack of only 1 MB
        jobs += [("run", len(SOME_VARIANTS) - back, SOLID) for back in (1, 2)]
    lines = "".join(f"{way}{n} {' '.join(grid.rows)}\n" for way, n, grid in jobs)
    done = subprocess.run(command, input=lines, text=True, capture_output=True, check=True)
    assert done.stdout.split() == [str(expected(grid, *SOME_VARIANTS[n])) for _, n, grid in jobs]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("language", "name", "tool"),
    [
        ("python", "islands.py", sys.executable),
        pytest.param("java", "Solution.java", "javac", marks=pytest.mark.slow),
        pytest.param("cpp", "islands.cpp", "g++", marks=pytest.mark.slow),
    ],
    ids=LANGUAGES,
)
def test_the_editors_literal_can_replace_the_drivers_grid(
    language, name, tool, algorithm, tmp_path
):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    grid, text = noise(5, 9, 14, 0.4), listing(language, algorithm).text
    [statement] = re.findall(r"\S.*= read\w+\(\);?", text)
    (tmp_path / name).write_text(text.replace(statement, as_literal(grid, language)))
    commands = {
        "python": [[tool, name]],
        "java": [[tool, name], ["java", "-cp", ".", "Solution"]],
        "cpp": [[tool, "-std=c++17", name, "-o", "islands"], [tmp_path / "islands"]],
    }
    for command in commands[language]:
        printed = subprocess.check_output(command, cwd=tmp_path, stdin=subprocess.DEVNULL)
    assert int(printed) == solve(grid, SLIDE_ONLY).distinct


def acts_of_running(shown, grid):
    """Run a Python listing, and yield the act of each lit line that took effect, with its cell."""
    act_at = {lines.start: act for act, lines in shown.line_of.items()}
    visited = []

    def tracer(frame, event, _argument):
        if frame.f_code.co_filename != "listing":
            return None
        if event == "line" and frame.f_code.co_name in ("numDistinctIslands", "fill", "mark"):
            visited.append((frame.f_lineno - 1, dict(frame.f_locals)))
        return tracer

    run_python(shown.text, grid, tracer)
    for (line, names), (following, later) in pairwise([*visited, (0, {})]):
        act = act_at.get(line)
        if act in (Act.BEGIN, Act.DONE):
            if following != line:  # a comprehension repeats its line
                yield act, None
        elif act is Act.TAKE:
            yield act, (later["r"], later["c"])
        elif act in (Act.OFF_BOARD, Act.WATER, Act.SEEN, Act.FIND):
            if act is Act.FIND or following < line:  # a guard that fires jumps back
                yield act, (names["nr"], names["nc"])
        elif act and (act is not Act.PASS or following == line + 1):
            yield act, (names["r"], names["c"])


@given(
    strategies.grids(6),
    st.sampled_from(ALGORITHMS),
    strategies.rules,
    st.permutations("RDLU").map("".join),
    st.sampled_from(KEYS),
)
def test_python_runs_the_lit_lines_in_the_order_of_the_trace(grid, algorithm, rules, order, key):
    steps = [
        (act, None if act in (Act.BEGIN, Act.DONE) else cell)
        for act, cell, _ in search(grid, rules.directions(order), algorithm)
    ]
    assert list(acts_of_running(listing("python", algorithm, rules, order, key), grid)) == steps


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_variant_fits_the_panel_and_lights_every_act(language):
    for variant in product(ALGORITHMS, ALL_RULES, ["LURD"], KEYS):
        shown = listing(language, *variant)
        assert max(map(len, shown.lines)) <= (46 if language == "python" else 52), variant
        assert set(shown.line_of) == set(Act) - {Act.TAKE if variant[0] == "dfs" else Act.LEAVE}
        assert not re.search(r"[@$]", shown.text)
        assert "shapes." in shown.lines[shown.line_of[Act.FILE].start]
        assert shown.lines[shown.line_of[Act.DONE].start].split()[0] == "return"


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_bundled_program_runs_as_it_stands(algorithm):
    command = [sys.executable, bundled("assets", "listings", f"{algorithm}.py")]
    rows = "11011\n10000\n00001\n11011\n"
    assert subprocess.run(command, input=rows, text=True, capture_output=True).stdout == "3\n"


@pytest.mark.parametrize(
    ("arguments", "culprit"),
    [({"language": "rust"}, "rust"), ({"key": "turned"}, "turned"), ({"order": "RRLU"}, "RRLU")],
)
def test_an_unknown_choice_is_named(arguments, culprit):
    with pytest.raises(ValueError, match=culprit):
        listing(**{"language": "python", "algorithm": "dfs", **arguments})


@pytest.mark.parametrize(
    "lines", [key_lines("python", "no-backtrack"), BOTS["no-backtrack"].code(5, SLIDE_ONLY)]
)
def test_the_walkers_sketch_needs_only_the_steps_of_write_it_to_make_its_key(lines):
    grid = Grid.parse("0111/1101/0100")
    names = {"key": []}
    exec("\n".join([EXERCISES["on-board"].answer, EXERCISES["neighbours"].answer, *lines]), names)
    names["fill"]([list(map(int, row)) for row in grid.rows], 0, 1, set())
    key = BOTS["no-backtrack"].key_of(frozenset(grid.land()), grid.width, SLIDE_ONLY, "RDLU")
    assert "".join(names["key"]) == key == "RRDDDL"
