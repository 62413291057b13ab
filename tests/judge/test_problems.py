"""Counting islands and finding the largest, and solutions that are right for another problem."""

import csv
import shlex
import sys
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.jobs import finish
from game.core.rules import SLIDE_ONLY, Rules
from game.drawing.stage.state.listings import listing
from game.judge.packing import is_legal
from game.judge.problems import COUNT, DISTINCT, LARGEST, PROBLEMS, Variant
from game.judge.source.finding import entry_of, is_a_solution
from game.judge.source.starter import is_unchanged_starter, starter_source
from game.judge.source.text import Source
from game.judge.testing import Options, on_all_cores, report_on_source
from tests import oracle
from tests.judge.judging import RIGHT, by_language, changed, json_lines, keyed, saved, slow
from tests.strategies import grids

SEQUEL = Rules(rotations=True, reflections=True)
WORDS_OF_KEYS = ("key", "shape", "twin")

# Each fill returns its island's size. `solution` supplies the words in capitals.
TEMPLATES = {
    "python": """\
def NAME(grid):
    rows, cols = len(grid), len(grid[0])

    def fill(r, c):
        if r < 0 or c < 0 or r >= rows or c >= cols or grid[r][c] != LAND:
            return 0
        grid[r][c] = WATER
        return 1 + fill(r + 1, c) + fill(r - 1, c) + fill(r, c + 1) + fill(r, c - 1)

    answer = 0
    for r in range(rows):
        for c in range(cols):
            if grid[r][c] == LAND:
                size = fill(r, c)
                answer = NEXT
    return answer
""",
    "java": """\
import static java.lang.Math.max;
class Solution {
  CELL[][] grid;
  int rows, cols;
  int fill(int r, int c) {
    if (r < 0 || c < 0 || r >= rows || c >= cols || grid[r][c] != LAND) return 0;
    grid[r][c] = WATER;
    return 1 + fill(r + 1, c) + fill(r - 1, c) + fill(r, c + 1) + fill(r, c - 1);
  }
  public int NAME(CELL[][] given) {
    grid = given; rows = grid.length; cols = grid[0].length;
    int answer = 0;
    for (int r = 0; r < rows; r++)
      for (int c = 0; c < cols; c++)
        if (grid[r][c] == LAND) { int size = fill(r, c); answer = NEXT; }
    return answer;
  }
}
""",
    "cpp": """\
class Solution {
  vector<vector<CELL>> grid;
  int rows, cols;
  int fill(int r, int c) {
    if (r < 0 || c < 0 || r >= rows || c >= cols || grid[r][c] != LAND) return 0;
    grid[r][c] = WATER;
    return 1 + fill(r + 1, c) + fill(r - 1, c) + fill(r, c + 1) + fill(r, c - 1);
  }
 public:
  int NAME(vector<vector<CELL>>& given) {
    grid = given; rows = grid.size(); cols = grid[0].size();
    int answer = 0;
    for (int r = 0; r < rows; r++)
      for (int c = 0; c < cols; c++)
        if (grid[r][c] == LAND) { int size = fill(r, c); answer = NEXT; }
    return answer;
  }
};
""",
}
LAST_CALL = " + fill(r, c - 1)"
CORNER_CALLS = "".join(f" + fill(r {down} 1, c {across} 1)" for down in "+-" for across in "+-")
DRIVER = """
import sys
sys.setrecursionlimit(9999)
rows, _ = map(int, input().split())
print(solve([list(map(int, input().split())) for _ in range(rows)]))
"""


def solution(problem, language="python", cell="int", name=""):
    """Return a right solution to `COUNT` or `LARGEST`, whose cells are "int" or "char"."""
    words = {
        "NAME": name or problem.function_name,
        "NEXT": "answer + 1" if problem is COUNT else "max(answer, size)",
        "CELL": cell,
        "LAND": "1" if cell == "int" else "'1'",
        "WATER": "0" if cell == "int" else "'0'",
    }
    text = TEMPLATES[language]
    for word, value in words.items():
        text = text.replace(word, value)
    return text


def report_on(text, problem, language="python", rules=SLIDE_ONLY):
    """Test a solution's text on a problem, and return the report."""
    options = Options(rules, problem=problem)
    task = partial(report_on_source, Source(text, language, "mine"), options)
    return finish(on_all_cores([task]))[0]


def words_of_keys_in(text):
    """Return the words in a text that only a problem with keys has any use for."""
    return [word for word in WORDS_OF_KEYS if word in text.lower()]


@given(grids(), st.booleans())
def test_each_oracle_agrees_with_the_second_solver(grid, diagonals):
    rules = Rules(diagonals=diagonals)
    sizes = [len(island) for island in oracle.islands(grid.rows, diagonals)]
    assert {name: problem.oracle(grid, rules) for name, problem in PROBLEMS.items()} == {
        "distinct": oracle.distinct(grid.rows, rules),
        "count": len(sizes),
        "largest": max(sizes, default=0),
    }


@pytest.mark.parametrize("problem", [COUNT, LARGEST])
def test_every_board_is_legal_and_a_program_gets_some_of_each_sort(problem):
    for group in problem.groups:
        assert all(map(is_legal, group.boards))
        assert group.boards[group.sample]


@pytest.mark.parametrize(
    ("language", "problem", "cell"),
    by_language(
        slow=[
            (language, problem, cell)
            for language in TEMPLATES
            for problem, cell in ((COUNT, "char"), (COUNT, "int"), (LARGEST, "int"))
        ]
    ),
)
def test_a_right_solution_passes_and_hears_nothing_of_keys(language, problem, cell):
    report = report_on(solution(problem, language, cell), problem, language)
    said = " ".join((*report.tried, *report.warnings))
    assert (report.verdict, words_of_keys_in(said), "one call" in said) == ("pass", [], False)
    assert ("300×300" in said) == (problem is COUNT)
    assert ("as text" in said) == ((language, problem, cell) == ("python", COUNT, "int"))


@pytest.mark.slow
@pytest.mark.parametrize(("problem", "cell"), [(COUNT, "char"), (LARGEST, "int")])
def test_an_answer_that_is_kept_between_calls_is_a_warning(problem, cell):
    text = "answer = 0\n" + changed("answer = 0", "global answer", solution(problem, cell=cell))
    report = report_on(text, problem)
    assert (report.verdict, "one call to the next" in report.warnings[-1]) == ("pass", True)


@pytest.mark.slow
@pytest.mark.parametrize("problem", [COUNT, LARGEST])
def test_corners_can_join_land_in_any_problem(problem):
    text = changed(LAST_CALL, LAST_CALL + CORNER_CALLS, solution(problem))
    diagonals = Rules(diagonals=True)
    assert report_on(text, problem, rules=diagonals).verdict == "pass"
    assert report_on(solution(problem), problem, rules=diagonals).cause.name == "no-corners"


SLIPS = [
    (LAST_CALL, LAST_CALL + CORNER_CALLS, "corners", "corners"),
    (LAST_CALL, "", "direction", "never goes left"),
    (" + fill(r - 1, c)", "", "direction", "never goes up"),
    ("c < 0", "c <= 0", "bounds", "left edge"),
    ("r >= rows", "r >= rows - 1", "bounds", "bottom edge"),
    ("return answer", "return 0", "constant", "returns 0"),
]
PYTHON_SLIPS = [
    ("r >= rows", "r > rows", "bounds", "It reads row 1,"),
    ("c >= cols", "c >= rows", "bounds", "square"),
    ("r < 0 or c < 0", "r < -rows or c < -cols", "wrap", "−1 is the last"),
]


@pytest.mark.parametrize(("problem", "cell"), [(COUNT, "char"), (LARGEST, "int")])
@pytest.mark.parametrize(
    ("language", "old", "new", "cause", "words"),
    by_language(
        *(("python", *slip) for slip in SLIPS + PYTHON_SLIPS),
        ("java", *SLIPS[0]),
        ("java", *SLIPS[3]),
        ("cpp", *SLIPS[1]),
    ),
)
def test_a_slip_gets_a_true_board_and_its_cause(language, problem, cell, old, new, cause, words):
    report = report_on(changed(old, new, solution(problem, language, cell)), problem, language)
    sizes = [len(island) for island in oracle.islands(report.grid.rows)]
    assert report.expected == (len(sizes) if problem is COUNT else max(sizes)) != report.got
    assert (report.cause.name, words in report.cause.words) == (cause, True)
    assert words_of_keys_in(f"{report.symptom} {report.why} {report.legend}") == []
    assert (report.right_for, report.differing_cells) == (None, frozenset())


@pytest.mark.parametrize(
    ("cell", "edits"),
    [
        ("int", {"(grid):": "(grid: list[list[str]]):"}),
        ("char", {"(grid):": "(grid: list[list[int]]):"}),
        ("char", {"'1'": "LAND", "def numIslands": "LAND, SEA = '1', '0'\ndef numIslands"}),
        ("char", {"'1'": "str(1)"}),
        ("int", {"def numIslands": "VERSION = '1'\ndef numIslands"}),
        ("int", {"grid[r][c] != 1": "not grid[r][c]", " == 1": ""}),
    ],
)
def test_a_solution_with_a_slip_gets_the_cells_that_it_expects(cell, edits):
    text = changed(LAST_CALL, "", solution(COUNT, cell=cell))
    for old, new in edits.items():
        text = changed(old, new, text)
    assert report_on(text, COUNT).cause.name == "direction"


def test_a_solution_that_is_wrong_on_every_board_gets_the_cells_that_its_text_shows():
    report = report_on(changed("answer + 1", "answer + 2", solution(COUNT, cell="char")), COUNT)
    assert (report.grid.rows, report.got) == (("1",), 2)


@pytest.mark.parametrize("language", by_language(("java",), ("cpp",)))
def test_declared_characters_that_are_compared_with_integers_are_named(language):
    cause = report_on(changed("'1'", "1", solution(COUNT, language, "char")), COUNT, language).cause
    assert (cause.name, "in quotes" in cause.words) == ("characters", True)


def test_the_largest_island_is_never_given_characters():
    assert report_on(solution(LARGEST, cell="char"), LARGEST).cause.name == "characters"


@pytest.mark.parametrize(
    ("language", "text", "asked", "right_for"),
    by_language(
        ("java", solution(COUNT, "java", "char"), Variant(), Variant("count")),
        ("cpp", solution(LARGEST, "cpp"), Variant("count"), Variant("largest")),
        slow=[
            ("python", "# Any shape counts.\n" + solution(COUNT), Variant(), Variant("count")),
            ("python", solution(COUNT, cell="char", name="solve"), Variant(), Variant("count")),
            ("python", solution(COUNT, cell="char"), Variant("largest"), Variant("count")),
            ("python", solution(LARGEST), Variant(rules=SEQUEL), Variant("largest")),
            ("python", RIGHT, Variant("count"), Variant()),
            ("python", RIGHT, Variant(rules=SEQUEL), Variant()),
            ("python", listing("python", "bfs", SEQUEL).text, Variant(), Variant(rules=SEQUEL)),
        ],
    ),
    ids=lambda value: "code" if "\n" in str(value) else None,
)
def test_a_right_answer_to_another_problem_is_told_so(language, text, asked, right_for):
    report = report_on(text, asked.problem, language, asked.rules)
    assert (report.verdict, report.right_for) == ("wrong", right_for)
    assert (report.cause.name, right_for.describe() in report.why) == ("other-problem", True)
    assert ("key" in report.why, "--" in report.why) == (False, False)
    assert f"--problem {right_for.number}" in report.as_json()["cause"]


WITH_POSITIONS = keyed("(tuple(path), top, left)")


@pytest.mark.parametrize(
    ("text", "rules", "cause"),
    [
        (WITH_POSITIONS, SLIDE_ONLY, "islands"),
        (changed("numDistinctIslands", "solve", WITH_POSITIONS), SLIDE_ONLY, "islands"),
        (changed("numDistinctIslands", "numIslands", WITH_POSITIONS), SLIDE_ONLY, "islands"),
        (changed("Islands(", "Islands2("), SEQUEL, "no-turns"),
    ],
    ids=["positions", "positions in solve", "positions in numIslands", "no turns"],
)
def test_a_slip_that_happens_to_answer_another_problem_is_named_as_a_slip(text, rules, cause):
    report = report_on(text, DISTINCT, rules=rules)
    assert (report.cause.name, report.right_for) == (cause, None)


@pytest.mark.parametrize(
    ("old", "new"),
    [(" + fill(r - 1, c)", ""), slow("return answer", "return min(answer, 999)")],
)
def test_a_wrong_answer_to_another_problem_is_told_only_of_its_name(old, new):
    report = report_on(changed(old, new, solution(COUNT)), DISTINCT)
    assert (report.verdict, report.right_for) == ("wrong", None)
    assert "numIslands suggests Number of Islands" in report.warnings[0]


@pytest.mark.parametrize("problem", PROBLEMS.values())
def test_the_function_for_the_asked_problem_is_chosen(problem):
    source = Source(solution(COUNT) + RIGHT + solution(LARGEST), "python", "")
    assert entry_of(source, problem=problem).function.name == problem.function_name


@pytest.mark.parametrize(
    "text",
    ["def numIslands(a): pass", "def max_area_of_island(a, n, m): return 1", "def numIslands(a:"],
)
def test_a_solution_to_any_problem_is_recognised(text):
    assert is_a_solution(Source(text, "python", ""))


def test_a_file_with_no_function_is_told_the_asked_problems_name():
    assert "such as maxAreaOfIsland(grid)" in report_on("best = 0", LARGEST).message


@pytest.mark.parametrize("problem", [COUNT, LARGEST])
@pytest.mark.parametrize("language", by_language(*((language,) for language in TEMPLATES)))
def test_a_starter_runs_and_says_nothing_of_keys(language, problem):
    starter = starter_source(language, problem)
    report = report_on(starter.text, problem, language)
    assert (report.cause.name, problem.function_name in report.entry) == ("constant", True)
    assert (is_unchanged_starter(starter), words_of_keys_in(starter.text)) == (True, [])


@pytest.mark.parametrize(
    ("name", "words"),
    [("200", "numIslands("), ("largest", "maxAreaOfIsland("), ("711", "after turning or")],
)
def test_the_command_writes_each_problems_starter(islands, name, words):
    assert islands("test", "--starter", "a.py", "--problem", name)[0] == 0
    assert words in Path("a.py").read_text("utf-8")


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        (("--problem", "count", "--rotations"), "--rotations does not apply to Number of Islands"),
        (("--problem", "695", "--reflections"), "compares no shapes"),
        (("--problem", "711", "--no-rotations"), "--no-rotations does not fit"),
        (("--problem", "463"), "one of distinct, count, largest, 694, 200, 695, 711"),
    ],
)
def test_options_that_do_not_fit_are_refused(islands, argv, words):
    status, _, err = islands("test", str(saved(Path("a.py"), RIGHT)), *argv)
    assert (status, words in err) == (2, True)


def test_the_command_letters_each_island_and_gives_its_size(islands):
    saved(Path("a.py"), changed("max(answer, size)", "answer + size", solution(LARGEST)))
    status, out, _ = islands("test", "a.py", "--problem", "largest")
    assert (status, out.splitlines()[0]) == (3, "Problem: Max Area of Island (LeetCode 695)")
    assert ("A . B" in out, "A has 1 cell, B has 1 cell." in out) == (True, True)
    assert words_of_keys_in(out.partition("islands play")[0]) == []


@pytest.mark.slow
def test_the_option_that_is_named_makes_it_pass(islands):
    saved(Path("a.py"), solution(COUNT, cell="char"))
    status, out, _ = islands("test", "a.py")
    assert (status, "use --problem 200." in out) == (3, True)
    assert islands("test", "a.py", "--problem", "200")[0] == 0


@pytest.mark.slow
def test_a_program_that_counts_every_island_is_told_of_both_readings(islands):
    saved(Path("a.py"), solution(COUNT, name="solve") + DRIVER)
    command = ("test", "--json", "--run", f"{shlex.quote(sys.executable)} a.py")
    [found] = json_lines(islands(*command)[1])
    assert (found["problem"], found["fault"], found["right_for"]) == ("distinct", "islands", "200")
    [found] = json_lines(islands(*command, "--problem", "count")[1])
    assert (found["problem"], found["verdict"]) == ("count", "pass")


@pytest.mark.slow
def test_a_class_is_tested_on_the_asked_problem_and_its_sheet_says_which(islands):
    saved(Path("class/ada/one.py"), solution(LARGEST))
    saved(Path("class/ada/two.py"), RIGHT)
    saved(Path("class/ben/one.py"), solution(COUNT))
    command = ("test", "class", "--trust", "--problem", "695", "-o", "sheet.csv")
    assert [islands(*command)[0] for _ in range(2)] == [3, 3]  # it may replace its own sheet
    with Path("sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        ada, ben = csv.DictReader(file)
    assert (ada["file"], ada["verdict"], ben["verdict"]) == ("ada/one.py", "pass", "wrong")
    assert list(ada.items())[-1] == ("problem", "Max Area of Island (LeetCode 695)")
    assert "LeetCode 200" in ben["cause"]
