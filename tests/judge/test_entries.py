"""Finding the entry, and saying why a file cannot be run."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from game.core.rules import Rules
from game.judge.source.finding import entry_of, is_a_solution
from game.judge.source.text import Source, pasted_solution, read_solution
from tests.judge.judging import NO_BACKTRACK, RIGHT, by_language, changed, doing, judged

JAVA = "class Solution {\n  int numDistinctIslands(int[][] grid) {\n    %s\n  }\n}\n"
CPP = "class Solution {\n  int numDistinctIslands(vector<vector<int>>& grid) {\n    %s\n  }\n};\n"


@pytest.mark.parametrize(
    ("language", "text", "entry"),
    [
        (
            "python",
            "def a(g): return 1\ndef countDistinctIslands(g): return 1\ndef z(g): return 1",
            "countDistinctIslands (line 2)",
        ),
        (
            "python",
            "def solve(g): return walk(g, 0)\ndef walk(g, n): return tidy(g)\ndef tidy(s): return "
            "s",
            "solve (line 1)",
        ),
        (
            "python",
            "def Solve(a, seen=None): return 1\ndef show(grid): print(grid)",
            "Solve (line 1)",
        ),
        (
            "python",
            "class A:\n def f(self, grid): return 1\nclass B:\n def f(me, grid): return 2",
            "B.f (line 4)",
        ),
        (
            "python",
            "def numIslands(grid): return 1\ndef uniqueIslands(a): return 1\ndef z(grid): return 1",
            "uniqueIslands (line 2)",
        ),
        (
            "python",
            "def solve(a): return len(a[0])\ndef print_distinct_islands(grid): print(solve(grid))",
            "solve (line 1)",
        ),
        (
            "python",
            "def solve(grid): return 1\ndef check(grid): return solve(grid) == 1",
            "solve (line 1)",
        ),
        (
            "python",
            "def solve(grid): return 1\ndef run(case): return solve(case[1])",
            "solve (line 1)",
        ),
        (
            "python",
            "def solve(A): return len(A)\ndef rows(grid): out = []; return out",
            "solve (line 1)",
        ),
        (
            "cpp",
            "#if 1\nint f(vvi g) { return 1; }\n#else\nint f(vvi g) { return 2; }\n#endif",
            "f (line 2)",
        ),
        ("cpp", "namespace { int f(vvi g) { return 1; } }", "f (line 1)"),
        (
            "java",
            '/* int a(int[][] g) { */ class A { String s = "}";\n @Override\n'
            " int b(int[][] g) { return '{'; } }",
            "A.b (line 3)",
        ),
        (
            "java",
            "class A { int[] d = {1, 0};\n"
            " static class B<T> { int c(int g[][]) throws E { return 1; } } }",
            "A.B.c (line 2)",
        ),
        (
            "cpp",
            "#define F(i) for (;;) {\nnamespace n { struct S { int f(vvi& g); };\n"
            "int S::f(vvi& g) { return 1; } }",
            "n.S.f (line 3)",
        ),
        (
            "cpp",
            "class S {\npublic:\n"
            " auto f(const vector<vector<int>>& g) const -> int { return 1; } };\nint main() {}",
            "S.f (line 3)",
        ),
    ],
)
def test_the_entry_is_found(language, text, entry):
    assert str(entry_of(Source(text, language, ""))) == entry


def test_the_sequels_function_is_chosen_only_under_its_rules():
    source = Source(RIGHT + changed("Islands(", "Islands2("), "python", "")
    names = [entry_of(source, rules).function.name for rules in (Rules(), Rules(rotations=True))]
    assert names == ["numDistinctIslands", "numDistinctIslands2"]


def test_a_named_entry_wins_and_a_missing_one_is_named():
    text = changed("numDistinctIslands", "first", NO_BACKTRACK) + RIGHT
    assert judged(text, entry="first").entry == "first (line 1)"
    assert judged(text, entry="frist").message == 'It has no function named "frist".'


@pytest.mark.parametrize(
    ("language", "text", "words", "line"),
    by_language(
        ("python", "Given a grid, count them.\n\n" + RIGHT, "opens with notes", 1),
        ("python", "# fine\nExample 1:\n11000\n" + RIGHT, "opens with notes", 2),
        ("python", "方法一：深度优先\n" + RIGHT, "opens with notes", 1),
        ("python", doing('print "hello"'), "Python 2", 2),
        ("python", doing("return len(xrange(3))"), "Python 2", 2),
        ("python", doing("return len({}.iteritems())"), "Python 2", 2),
        ("python", '"""Count the islands now."""\nSTEPS = [(0, 1)\n' + RIGHT, "SyntaxError", 2),
        (
            "python",
            "import not_installed\n" + doing("return not_installed.f()"),
            "not_installed",
            1,
        ),
        ("python", "x = 1\n", "no function that takes only a grid", None),
        ("java", "Given a grid, count them.\n" + JAVA % "return 0;", "opens with notes", 1),
        ("java", JAVA % "return missing;", "cannot find symbol (variable missing)", 3),
        ("java", JAVA % "if (true) { return 0;", "does not compile", 5),
        ("cpp", "Given a grid, count them.\n" + CPP % "return 0;", "opens with notes", 1),
        ("cpp", "#include <vector>\n" + CPP % "return missing;", "missing", 4),
        ("cpp", CPP % "unordered_set<vector<int>> all; return 0;", "does not compile", 3),
    ),
)
def test_a_file_that_cannot_run_is_told_why(language, text, words, line):
    report = judged(text, language)
    assert (report.verdict, report.line) == ("unrunnable", line)
    assert words in report.message


@pytest.mark.parametrize(
    ("language", "text"),
    by_language(
        (
            "python",
            "def numDistinctIslands(self, g): return self.f(g)\ndef f(self, g): return 7 * len(g)",
        ),
        ("python", "class S:\n @staticmethod\n def solve(grid): return 7 * len(grid)"),
        (
            "python",
            "class S:\n def __init__(s, g): s.n = 7 * len(g)\n def solve(s, grid): return s.n",
        ),
        (
            "java",
            "enum Type { A }\n"
            "class S { int n; S(int[][] g) { n = 7; } int f(@NotNull int[][] g) { return n; } }",
        ),
        (
            "java",
            "class S { int[] d = {1};\nint a(int[][] g) { return d[0]; }\nint d = 7;\n"
            "int b(int[][] g) { return d; }\nvoid check() { assertEquals(7, b(null)); } }",
        ),
        (
            "cpp",
            "#include <no_such/tests.hpp>\nint f(vector<vector<int>> g) { return 7; }\n"
            "int _tmain(TCHAR* a) { f({}); }",
        ),
        ("python", "import no_such_tests\nexit()\n" + doing("return 7 * len(grid)")),
        ("python", doing("return 7 * len(grid)") + "while True:\n    input()\n"),
        ("python", "class S:\n def solve(s, grid: Unknown): return 7\nclass S:\n pass"),
        (
            "java",
            "class A { int f(char[][] g) { return g[0][0] == '0' ? 7 : 1; }\n"
            "@Test void t() { check(); } }",
        ),
        (
            "java",
            "class A { int f(boolean[][] g) { return 1; } int f(boolean[][] g) { return 7; } }",
        ),
        (
            "cpp",
            "#include <vector>\n#define int long long\nint count = 7;\n"
            "int f(std::vector<std::vector<int>> g) { return count; }",
        ),
        (
            "cpp",
            '#include "mine.h"\n'
            "class S { using G = vector<vector<char>>; int f(G& g) { return g[0][0] - 41; } };",
        ),
        (
            "cpp",
            "int d[] = {1}, n;\nint a(vector<vector<int>> g) { return d[0]; }\nint d = 7;\n"
            "struct S final { int b(int g[][50]) { return d + g[0][0]; } };",
        ),
        quick=[
            (
                "java",
                "import org.junit.Test;\n"
                "public int solve(List<List<Integer>> g) { return 7 + g.get(0).get(0); }",
            ),
        ],
    ),
)
def test_each_form_is_called_with_the_first_board(language, text):
    report = judged(text, language)
    assert (report.message, str(report.grid), report.got) == ("", "0", 7)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, ending):
    text = "# José’s\n" + RIGHT
    (path := tmp_path / "A.PY").write_bytes(text.replace("\n", ending).encode(encoding))
    assert read_solution(path).text == text


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (RIGHT.replace("    ", "\xa0" * 4), "python"),
        (f"Try this:\n```python\n{RIGHT}```\nIt should work.", "python"),
        ("".join(f"    {line}\n" for line in RIGHT.splitlines()), "python"),
        (doing("return (1"), "python"),
        (JAVA % "return 0;", "java"),
        (CPP % "return 0;", "cpp"),
    ],
)
def test_a_paste_is_known_for_a_solution(text, language):
    source = pasted_solution(text)
    assert (source.language, is_a_solution(source)) == (language, True)


def test_other_code_is_not_taken_for_a_solution():
    assert not is_a_solution(pasted_solution("def double(x):\n    return 2 * x\ngrid = [[1, 0]]"))


@pytest.mark.slow
def test_many_files_can_be_read_at_once():
    source, usual = Source(RIGHT * 20, "python", ""), sys.getswitchinterval()

    def read(depth):
        """Parse the source this many calls down, and return the number of its entry's rivals.

        Python 3.11 loses count when threads parse at different depths, and a finaliser runs.
        """
        loop = type("Loop", (), {"__del__": lambda _: time.sleep(0)})()
        loop.itself = loop
        del loop  # only the garbage collector can free it, which may be in the middle of parsing
        return read(depth - 1) if depth else entry_of(source).rivals

    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert set(threads.map(read, range(40))) == {19}
    finally:
        sys.setswitchinterval(usual)
