"""Right code passes however it is laid out or saved, and a failure is given its true cause."""

import json
import re
import shlex
import shutil

import pytest

from game.cli import main
from game.files.resources import bundled
from game.judge import trial
from game.judge.source.finding import entry_of
from game.judge.source.other_languages import other_language_in
from game.judge.source.text import InAnotherLanguage, Source, language_of, pasted_solution
from tests.judge.judging import (
    NEEDS,
    NO_BACKTRACK,
    RIGHT,
    SOLUTIONS,
    by_language,
    changed,
    doing,
    judged,
    saved,
    slow,
)
from tests.paths import DOCS

SEVEN = "def count(grid):\n    return 7\n"
CALLS_COUNT = doing("return count(grid)")


@pytest.fixture
def tested(tmp_path, capsys):
    """Return a function that saves files, as text or bytes, and gives the first one's report."""

    def tested(files):
        for name, content in files.items():
            path = saved(tmp_path / name, "")
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        main(["test", "--json", str(tmp_path / next(iter(files)))])
        return json.loads(capsys.readouterr().out)

    return tested


@pytest.mark.parametrize(
    "helper",
    [
        *("queue.py", "game.py", "solution.py", "json.py", "random.py", "collections.py"),
        *("game/core.py", "queue/__init__.py", "tests/count.py"),
    ],
)
def test_a_helper_wins_over_any_module_of_its_name(tested, tmp_path, helper):
    module = helper.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    found = tested({"my main.py": f"from {module} import count\n{CALLS_COUNT}", helper: SEVEN})
    assert (found.get("got"), list(tmp_path.rglob("*.pyc"))) == (7, [])


@pytest.mark.parametrize("own_name", ["queue.py", "ada.py"])
def test_a_solution_named_queue_hides_the_standard_one_from_nobody(tested, own_name):
    text = "from queue import Queue\n" + doing("return 7 + Queue().qsize()")
    assert tested({own_name: text, "queue.py": text})["got"] == 7


def test_a_helpers_globals_are_fresh_for_each_board(tested):
    main_file = "import store\nstore.keep(1)\n" + doing(
        "store.keep(2)", "return 5 + len(store.kept)"
    )
    helper = "kept = []\ndef keep(value): kept.append(value)\n"
    found = tested({"main.py": main_file, "store.py": helper})
    assert (found["got"], found["fault"]) == (7, "constant")


@pytest.mark.parametrize(
    ("before", "line", "words"),
    [
        ("from gone import count\n", 1, "No module named 'gone'"),
        ("from helper import count\n", 1, "cannot import name 'count'"),
        ("from gone import *\n", 3, "the import on line 1 failed: No module named 'gone'"),
        ("size = int(input())\ndef count(grid): return size\n", 2, "Line 1 sets it"),
        ("steps = []\nsteps.append(step)\ndef count(grid): return len(steps)\n", 2, "'step'"),
    ],
)
def test_a_line_that_was_left_out_is_named_when_it_matters(tested, before, line, words):
    found = tested({"main.py": before + CALLS_COUNT, "helper.py": "x = 1\n"})
    assert (words in found["cause"], found["line"], found.get("fault")) == (True, line, None)


def test_a_line_that_only_a_driver_needs_hides_no_cause():
    report = judged(f"import gone\nexample = gone.load()\n{NO_BACKTRACK}")
    assert (report.verdict, report.cause.name) == ("wrong", "no-backtrack")


@pytest.mark.parametrize(
    "setup",
    [
        "def seven(input): return len(input)\nSEVEN = seven('1234567')",
        "def seven():\n    stdin = 7\n    return stdin\nSEVEN = seven()",
        "def seven():\n    count = 7\n    return count\nSEVEN = seven()",
        "def input(text): return len(text)\nSEVEN = input('1234567')",
        "class Box: input = 7\nSEVEN = int(Box.input)",
        "SEVEN = '1111111'.count('1')",
        "SEVEN = max(input for input in [7])",
    ],
)
def test_a_word_that_only_looks_like_a_drivers_drops_no_line(setup):
    report = judged(f"{setup}\ndef count(grid): return SEVEN", entry="count")
    assert (report.message, report.got) == ("", 7)


def test_a_driver_that_calls_the_entry_by_another_name_is_left_out():
    text = "calls = []\n" + doing("calls.append(1)", "return 6 + len(calls)")
    assert judged(text + "solve = numDistinctIslands\nprint(solve([[1]]))\n").got == 7


@pytest.mark.parametrize(
    ("language", "text", "entry"),
    [
        ("cpp", "int f(vvi& g) noexcept(false) { return 1; }", "f"),
        ("cpp", "int f(vvi& g) throw() try { return 1; } catch (...) { return 0; }", "f"),
        (
            "cpp",
            "__attribute__((hot)) [[nodiscard]] int f([[maybe_unused]] vvi g) {return 1;}",
            "f",
        ),
        ("cpp", "int f(vvi g, pair<int, int> at = make_pair(0, 0)) { return 1; }", "f"),
        ("cpp", "int f(vvi g, function<void(int)> say = {}) { return 1; }", "f"),
        ("cpp", "int f(int (*g)[50], int n, int m) { return 1; }\nint g(vvi a) {return 1;}", "g"),
        ("cpp", "struct S { int n; S() : n{0} {} int f(vvi g) const& { return 1; } };", "S.f"),
        ("cpp", "auto s = R\"x(}\" {)x\"; int n = 1'000; int f(vvi g) { return '}'; }", "f"),
        ("cpp", 'extern "C" { int f(vvi g) { return 1; } }', "f"),
        ("cpp", "namespace a::b { struct alignas(8) S { int f(vvi g) {return 1;} }; }", "a.b.S.f"),
        ("cpp", "struct Ü { int zähle(vvi g) { return 1; } }; // 島", "Ü.zähle"),
        ("java", 'class S { @A(b = @C("(")) int f(int[][] g) { return 1; } }', "S.f"),
        ("java", "class S<T extends List<T>> { <U> int f(int[][] g) { return 1; } }", "S.f"),
        ("java", "class S { Runnable r = () -> {}; int f(int[][] g) { return 1; } }", "S.f"),
        ("java", "enum S { A { }, B; static int f(int[][] g) { return 1; } }", "S.f"),
    ],
)
def test_no_heading_hides_a_function(language, text, entry):
    assert entry_of(Source(text, language, "")).function.full_name == entry


@pytest.mark.parametrize(
    ("language", "text"),
    by_language(
        (
            "cpp",
            "struct Box { int n = 3; int at() { return n; } int at() const { return 4; } };\n"
            "int solve(vector<vector<int>>& g) noexcept(false) {\n"
            "  Box a; const Box b{}; return a.at() + b.at(); }\n"
            'TEST_CASE("none") { REQUIRE(solve({}) == 0); }',
        ),
        (
            "cpp",
            "#define each(x, all) for (auto& x : all)\n#define twice each(_, string(2, 'x'))\n"
            "struct S { int solve(vector<vector<int>>& g) {\n"
            "  int n = 5; each(row, g) each(x, row) twice { n++; } return n; } };",
        ),
        (
            "cpp",
            "#include <bits/stdc++.h>\nint solve(std::vector<std::vector<int>> g) {\n"
            "  std::mt19937 dice; std::optional<std::chrono::seconds> s; return 7; }",
        ),
        (
            "java",
            "class Key { int count = 1;\n"
            "  public int hashCode() { return 7 * count; } }\n"
            "class S { int count(int[][] g) {\n"
            "  return new HashSet<>(Set.of(new Key())).hashCode(); } }",
        ),
    ),
)
def test_trimming_keeps_all_that_the_entry_needs(language, text):
    report = judged(text, language)
    assert (report.message, report.got) == ("", 7)


JAVA_USING = "class Solution {{\n  int numDistinctIslands(int[][] g) {{ return {}; }}\n}}".format


@pytest.mark.slow
@NEEDS["java"]
@pytest.mark.parametrize("name", ["Queue", "Stack"])
def test_a_class_beside_it_wins_over_a_librarys(tested, name):
    helper = f"public class {name} {{ int size() {{ return Seven.N; }} }}"
    files = {f"{name}.java": helper, "Seven.java": "class Seven { static int N = 7; }"}
    assert tested({"Solution.java": JAVA_USING(f"new {name}().size()"), **files})["got"] == 7


@pytest.mark.slow
@NEEDS["java"]
def test_an_error_in_a_class_beside_it_is_put_there(tested):
    helper = "class Seven {\n  static int N = 7\n}"
    found = tested({"Solution.java": JAVA_USING("Seven.N"), "Seven.java": helper})
    assert "';' expected (in Seven.java, line 2)" in found["cause"]


@pytest.mark.slow
@NEEDS["cpp"]
def test_a_missing_header_is_named_when_it_matters():
    report = judged('#include "mine.h"\nint f(vector<vector<int>> g) { return seven; }', "cpp")
    assert report.message.startswith('The header on line 1 was not found: #include "mine.h"')


@pytest.mark.slow
@NEEDS["cpp"]
@pytest.mark.parametrize(("encoding", "word"), [("shift_jis", "表"), ("big5", "功"), ("gbk", "誠")])
def test_a_comment_in_an_older_encoding_swallows_no_line(tested, encoding, word):
    assert word.encode(encoding).endswith(b"\\")
    text = f"int f(vector<vector<int>> g) {{\n  int n = 1; // {word}\r\n  n = 7;\n  return n;\n}}"
    assert tested({"a.cpp": text.encode(encoding)})["got"] == 7
    calling = '#include "outer.h"\nint solve(vector<vector<int>> g) { return f(g); }'
    headers = {"outer.h": '#pragma once\n#include "inner.h"', "inner.h": text.encode(encoding)}
    assert tested({"b.cpp": calling, **headers})["got"] == 7


@pytest.mark.parametrize(
    ("text", "encoding", "verdict"),
    [
        ("# 島を数える\n" + NO_BACKTRACK, "shift_jis", "wrong"),
        ('"""数岛屿"""\n' + NO_BACKTRACK, "gbk", "wrong"),
        ('print("le résultat")\n' + NO_BACKTRACK, "cp1252", "wrong"),
        slow('print("результат")\n' + RIGHT, "cp1251", "pass"),
        ("\n" + RIGHT.replace("shapes", "形状"), "gbk", "unrunnable"),
        ('\nWAYS = "上下左右"\n' + doing("return len(WAYS) - 4"), "shift_jis", "unrunnable"),
    ],
    ids=range(6),
)
def test_an_older_encoding_gets_no_false_verdict(tested, text, encoding, verdict):
    found = tested({"a.py": text.encode(encoding)})
    assert (found["verdict"], "as UTF-8" in found["cause"]) == (verdict, verdict == "unrunnable")


@pytest.mark.slow
def test_pretty_printing_at_every_step_does_no_harm():
    text = changed("path.append(move)", "path.append(move); pprint(grid)")
    assert judged(f"from pprint import pprint\n{text}").verdict == "pass"


@pytest.mark.slow
def test_a_pass_says_so_if_it_printed_a_great_deal(monkeypatch):
    monkeypatch.setattr(trial, "MUCH_PRINTING", 1 << 20)
    printing = changed("path.append(move)", "path.append(move); print(grid)")
    reports = [judged(text) for text in (printing, RIGHT)]
    assert [trial.PRINTING_WARNING in report.warnings for report in reports] == [True, False]


def test_printing_into_a_string_is_real():
    text = "import io, contextlib\n" + doing(
        "with contextlib.redirect_stdout(io.StringIO()) as text: print(123456)",
        "return len(text.getvalue())",
    )
    assert judged(text).got == 7


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "is_blamed"),
    [
        ("while True: print(grid); time.sleep(0.001)", True),
        ("for _ in range(999): print(grid)\n    while True: pass", False),
    ],
)
def test_printing_is_named_if_it_goes_on_until_the_time_is_up(body, is_blamed):
    report = judged("import time\n" + doing(body), seconds=2)
    assert (report.verdict, "Printing takes time" in report.message) == ("timeout", is_blamed)


CODE_IN_OTHER_LANGUAGES = {
    "C#": "public class Solution {\n  public int NumDistinctIslands(int[][] grid) {\n"
    "    var all = new HashSet<string>();\n    for (int r = 0; r < grid.Length; r++) {}\n"
    "    return all.Count;\n  }\n}",
    "Go": "func numDistinctIslands(grid [][]int) int {\n\treturn len(grid)\n}",
    "JavaScript": "class Solution {\n  countDistinctIslands(grid) {\n    const all = new Set();\n"
    "    for (let r = 0; r < grid.length; r++) all.add(r);\n    return all.size;\n  }\n}",
    "TypeScript": "function numDistinctIslands(grid: number[][]): number {\n  return 0;\n}",
    "Kotlin": "class Solution {\n  fun numDistinctIslands(grid: Array<IntArray>): Int = 0\n}",
    "Rust": "impl Solution {\n  pub fn num_distinct_islands(grid: Vec<Vec<i32>>) -> i32 { 0 }\n}",
    "Swift": "class Solution {\n  func numDistinctIslands(_ grid: [[Int]]) -> Int { 0 }\n}",
    "Ruby": "def num_distinct_islands(grid)\n  0\nend",
}


@pytest.mark.parametrize("name", CODE_IN_OTHER_LANGUAGES)
def test_a_paste_in_another_language_is_named(name):
    with pytest.raises(InAnotherLanguage, match=f"looks like {name}. The judge runs Python, Java"):
        pasted_solution(CODE_IN_OTHER_LANGUAGES[name])


def test_the_judges_own_languages_are_taken_for_no_other():
    paths = [*SOLUTIONS.iterdir(), *bundled("assets", "listings").iterdir()]
    texts = [each.read_text("utf-8") for each in paths if language_of(each)]
    slip = JAVA_USING("g.Length + new HashSet<String>().Count")
    assert {other_language_in(text) for text in (*texts, slip)} == {None}


@pytest.mark.slow
@NEEDS["java"]
def test_another_language_in_a_java_file_is_named():
    assert judged(CODE_IN_OTHER_LANGUAGES["C#"], "java").message.startswith("It looks like C#.")


def test_the_window_names_another_language_even_with_an_example_in_it(player):
    player.press("j")
    player.paste(CODE_IN_OTHER_LANGUAGES["JavaScript"] + "\nconst grid = [[1, 0], [0, 1]];")
    assert (player.screen_name, "looks like JavaScript" in player.text) == ("StartScreen", True)


def test_the_command_names_another_language_and_the_way_to_test_it(tmp_path, capsys):
    status = main(["test", str(saved(tmp_path / "a.js", CODE_IN_OTHER_LANGUAGES["JavaScript"]))])
    said = capsys.readouterr().err
    assert (status, "it is JavaScript" in said, "--run" in said) == (1, True, True)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_the_manuals_wrapper_runs_a_bare_function(tmp_path, capsys):
    manual = (DOCS / "testing-code.md").read_text("utf-8")
    wrapper = re.search(r"```js\n(.*?)```", manual, re.S)[1]
    bare = "var numDistinctIslands = (grid) => 7 * grid.length + grid[0][0];\n"
    path = saved(tmp_path / "count.js", bare + wrapper)
    main(["test", "--json", "--run", f"node {shlex.quote(str(path))}"])
    found = json.loads(capsys.readouterr().out)
    assert (found["grid"], found["got"]) == (["1"], 8)
