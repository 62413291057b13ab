"""Code round an array: harmless uses are read, and all others are refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.errors import BadInput
from game.files.reader import read_text

COVE = "1101/0001/1000"
SPELLINGS = {
    "ARRAY": "[[1,1,0,1],\n    [0,0,0,1],\n    [1,0,0,0]]",
    "BRACES": "{{1,1,0,1}, {0,0,0,1}, {1,0,0,0}}",
    "MATRIX": "[1 1 0 1; 0 0 0 1; 1 0 0 0]",
    "STRINGS": '["1101", "0001", "1000"]',
    "DRAWING": '"""\n1101\n0001\n1000\n"""',
}
PYTHON_SOLVER = """
class Solution:
    def numDistinctIslands(self, grid: List[List[int]]) -> int:
        def walk(r, c, path):
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c]:
                grid[r][c] = 0
                for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                    walk(r + dr, c + dc, path)
        return len({walk(r, c, []) for r, row in enumerate(grid) for c, x in enumerate(row) if x})
"""
JAVA_SOLVER = """
    static void sink(int[][] grid, int r, int c, StringBuilder path) {
        if (r < 0 || r >= grid.length || c < 0 || c >= grid[0].length || grid[r][c] == 0) return;
        grid[r][c] = 0;
        sink(grid, r + 1, c, path.append("D"));
    }
    static int tally(int[][] grid)
    {
        Set<String> shapes = new HashSet<>();
        for (int r = 0; r < grid.length; r++)
            for (int c = 0; c < grid[r].length; c++)
                if (grid[r][c] == 1) sink(grid, r, c, new StringBuilder());
        return shapes.size();
    }
"""
SCRIPT = """
rows, columns = len(g), len(g[0])
seen = [[False] * len(row) for row in g]
land = {(r, c) for r in range(rows) for c in range(columns) if g[r][c]}
for r in range(rows):
    for c in range(columns):
        if g[r][c] == 1 and not seen[r][c]:
            stack = [(r, c)]
            while stack:
                y, x = stack.pop()
                g[y][x] = 0
"""

HARMLESS_AFTER_G = [
    SCRIPT,
    "print(g)",
    "pprint.pprint(g, width=20)",
    "print(*g, sep='\\n')",
    "print(f'{len(g)} rows: {g}')",
    "for row in g:\n    print(' '.join(map(str, row)))",
    "for row in g: print(''.join('#' if x else '.' for x in row))",
    "print('\\n'.join(''.join(str(x) for x in row) for row in g))",
    "for i, row in enumerate(g):\n    print(i + 1, row)",
    "print(Solution().numDistinctIslands(g))",
    "shapes = count_distinct_islands(grid=g)\nprint(shapes)",
    "result = my_attempt(g)\nprint('Islands:', result)",
    "assert my_attempt(g) == 3, 'wrong'",
    "self.assertEqual(my_attempt(g), 3)",
    "print(solve(copy.deepcopy(g)))",
    "print(solve([row[:] for row in g]))",
    "g = [list(row) for row in g]",
    "g = [[int(x) for x in row] for row in g]",
    "g = np.array(g, dtype=np.uint8)\nlabels, n = ndimage.label(g)\nplt.imshow(g)",
    "g = np.asarray(g).astype(int).tolist()",
    "h = g\nprint(solve(h))",
    "cases = [(g, 3)]\nfor sea, want in cases:\n    assert solve(sea) == want",
    "total = sum(map(sum, g))\nheight, width = np.array(g).shape",
    "def report(sea):\n    for row in sea:\n        print(row)\nreport(g)",
    "def flip(g):\n    g.reverse()\nprint(g)",
    "def empty():\n    g = []\n    g.append(1)",
    "console.log(g.map(row => row.join('')).join('\\n'));",
    "g.forEach((row) => {\n  console.log(row.join(' '));\n});",
    "const copy = g.map(row => [...row]);\nconsole.log(numDistinctIslands(copy));",
    "expect(numDistinctIslands(g)).toBe(3);",
    "g.each { |row| puts row.join }\nputs count(g)",
    "result = my_attempt(g)\nresult = my_attempt(g)\ntop = g[0]\ntop = g[1]",
    "Then set `g[i][j] = 0`, and go on.",
    "Why does g give 2 (and not 3)?",
    "1 <= g.length, g[i].length <= 50\ng[i][j] = 0 or 1",
]
HARMLESS = [
    *(f"g = ARRAY\n{code}" for code in HARMLESS_AFTER_G),
    f"{PYTHON_SOLVER}\ngrid = ARRAY\nprint(Solution().numDistinctIslands(grid))",
    f"grid = ARRAY\n{PYTHON_SOLVER}\nSolution().numDistinctIslands(grid)",
    "class Main {\n    public static void main(String[] args) {\n"
    "        int[][] grid = new int[][] BRACES;\n        int kinds = tally(grid);\n"
    "        for (int[] row : grid) System.out.println(Arrays.toString(row));\n"
    f"    }}\n{JAVA_SOLVER}}}",
    "int main() {\n  std::vector<std::vector<int>> g = BRACES;\n  for (auto& row : g) {\n"
    "    for (int x : row) cout << x << ' ';\n  }\n  cout << s.countDistinctIslands(g) << endl;\n}",
    'int g[3][4] = BRACES;\nprintf("%d\\n", countIslands(g, 3, 4));',
    "g := [][]intBRACES\nfor i, row := range g {\n\tfmt.Println(i+1, row)\n}",
    'let mut g: Vec<Vec<i32>> = vec!ARRAY;\nprintln!("{}", num_distinct_islands(&mut g));',
    "A = MATRIX;\n[L, n] = bwlabel(A, 4);\ndisp(A)",
    "$g = ARRAY;\necho countIslands($g);",
    "rows = STRINGS\ngrid = [[1 if c == '1' else 0 for c in row] for row in rows]",
    "grid = [list(map(int, row)) for row in STRINGS]",
    "const grid = STRINGS.map(row => row.split('').map(Number));",
    "grid = json.loads('[[1,1,0,1],[0,0,0,1],[1,0,0,0]]')",
    "text = DRAWING\ngrid = [[int(c) for c in line] for line in text.strip().splitlines()]",
    "@pytest.mark.parametrize('g, n', [(ARRAY, 3)])\ndef test_it(g, n):\n    assert mine(g) == n",
    "const cases = [{name: 'a', grid: ARRAY, want: 3}];\n"
    "for (const each of cases) {\n  console.log(solve(each.grid), each.want);\n}",
    "assertEquals(3, new Mine().go(new int[][]BRACES));",
    "tests.add(new Case(new int[][]BRACES, 3));",
    "df = pd.DataFrame(ARRAY)\nprint(df)",
    "In [1]: g = np.array(ARRAY)\nIn [2]: g.shape",
    "Input: n = 3, m = 4, grid = ARRAY, k = 1",
    "I tried grid = ARRAY and got 2.",
    "- ARRAY -> 3",
    "try ARRAY",
    "| Input | Output |\n|---|---|\n| `ARRAY` | 3 |",
    "grid = ARRAY\n\n![grid](https://example.com/grid.png)",
    "def make():\n    return ARRAY\nprint(solve(make()))",
    "const level = {grid: ARRAY};\nconsole.log(solve(level.grid));",
    "tests := []struct {\n\tgrid [][]int\n}{\n\t{grid: [][]intBRACES},\n}",
]

CHANGES_AFTER_G = [
    "g = [[x ^ 1 for x in row] for row in g]",
    "g = [[(x + 1) % 2 for x in row] for row in g]",
    "h = [[(x + 1) % 2 for x in row] for row in g]",
    "g = [\n    [int(not x) for x in row]\n    for row in g\n]",
    "g = [row[1:] for row in g]",
    "h = [row[1:] for row in g]\nprint(solve(h))",
    "g = [row for row in g if any(row)]",
    "h = [row for row in g for _ in range(2)]",
    "h = [[g[c][r] for c in range(3)] for r in range(4)]",
    "h = [g[2], g[0]]",
    "h = [[0, *row] for row in g]",
    "h = [''.join(reversed(row)) for row in g]",
    "g = [[0 for x in row] for row in g]",
    "g = list(map(flip, g))",
    "g = sorted(g)",
    "g = g + g",
    "g *= 2",
    "g //= 2",
    "result = [[1 - x for x in row] for row in g]",
    "g = mirror(g)",
    "mirror(g)",
    "add_island(g, 1, 1)",
    "def tidy(sea):\n    sea.pop()\ntidy(g)",
    "def tidy():\n    g[0][0] = 0\ntidy()",
    "random.shuffle(g)",
    "np.fill_diagonal(g, 0)",
    "g[g == 1] = 0",
    "g.clear()",
    "print(g.pop())",
    "first, *g = g",
    "g[0], g[1] = g[1], g[0]",
    "h = g\nh[0][0] = 0",
    "a = b = g\nb.reverse()",
    "top = g[0]\ntop[2] = 1",
    "for row in g:\n    row.reverse()",
    "for row in g: row[0] = 0",
    "for i, row in enumerate(g):\n    row[i] = 1",
    "for row in g:\n    del row[0]",
    "for row in g:\n    row += [1]",
    "for r in range(3):\n    for c in range(4):\n        if r == c:\n            g[r][c] = 0",
    f"{SCRIPT}g[0][0] = 0",
    f"{SCRIPT}for r in range(3):\n    g[r][r] = 0",
    "if True:\n    g[0][0] = 0",
    "h = []\nfor row in g:\n    h.append(row[::-1])",
    "for r in range(3):\n    for c in range(4):\n        h[c][r] = g[r][c]",
    "print(solve(g[1:]))",
    "print(solve(np.array(g).T))",
    "result = transpose(g)\nprint(solve(result))",
    "level = {'sea': g}\nlevel.sea[0][0] = 0",
    "del g[0][1]\ndel g[1][1]",
    "g.append([0,0,1,1])\ng.append([0,1,1,1])",
    "g = g.map(row => row.map(x => 1 - x));",
    "const h = g.map(flip);",
    "const h = g\n  .slice(1);",
    "const h = Array.from(g, row => row.reverse());",
    "g.forEach(row => row.shift());",
    "g.forEach(function (row) {\n  row[0] = 0;\n});",
    "for (const row of g) row.unshift(0);",
    "g.length = 2;",
    "[g[0], g[1]] = [g[1], g[0]];",
    "const h = [...g, g[0]];",
    "g.map!(&:reverse)",
    "g.each { |row| row.rotate! }",
    "g.each do |row|\n  row.pop\nend",
    "g << [1, 1]",
    "h = g.transpose",
    "h = map reverse g",
]
CHANGES = [
    *(f"g = ARRAY\n{code}" for code in CHANGES_AFTER_G),
    "def tidy():\n    g.pop()\ng = ARRAY\ntidy()",
    f"{PYTHON_SOLVER}\ngrid = ARRAY\ngrid[1] = grid[0]\nprint(Solution().numDistinctIslands(grid))",
    "def make():\n    return ARRAY\ng = make()\ng.pop()",
    "const level = {grid: ARRAY};\nlevel.grid[0][0] = 0;",
    "level = {'grid': ARRAY}\nlevel['grid'].reverse()",
    "g = STRINGS\ng = [row.strip('0') for row in g]",
    'g = "1101/0001/1000"\ng = g[::-1]',
    "m <- matrix(c(c(1,1,0), c(0,1,1)), nrow = 3)",
    "g = reverse $ ARRAY",
    "g: list[list[int]] = ARRAY\ng.pop()",
    "g = []\ng.append([1,1,0])\ng.append([0,1,1])\ng.reverse()",
    "g = [[1 - x for x in row] for row in ARRAY]",
    "g = [row[::-1] for row in STRINGS]",
    "g = mirror(ARRAY)",
    "g = np.where(np.array(ARRAY) == 0, 1, 0)",
    "g = np.array(ARRAY) == 0",
    "g = np.array(ARRAY)[:, 1:]",
    "g = sorted(ARRAY)",
    "g = ARRAY[:2]",
    "g = ARRAY.map(row => row.slice(1))",
    "g = [[1,1,0], reversed([0,1,1])]",
    "print(np.transpose(ARRAY))",
    "print(solve(mirror(ARRAY)))",
    "for row in ARRAY:\n    row.pop()",
    "text = DRAWING\ngrid = [line[1:] for line in text.split()]",
    "text = DRAWING.replace('0', '1')",
    "int[][] g = BRACES;\nfor (int[] row : g) row[0] = 0;",
    "int[][] g = BRACES;\nfor (int i = 0; i < g.length; i++) { g[i][0]++; }",
    "int[][] g = BRACES;\nCollections.reverse(Arrays.asList(g));",
    "int[][] g = BRACES;\nSystem.arraycopy(g[0], 0, g[1], 0, 4);",
    "int[][] g = BRACES;\nint[][] h = Arrays.copyOf(g, 2);",
    "vector<vector<int>> gBRACES;\nfor (auto& row : g) for (auto& x : row) x = !x;",
    "vector<vector<int>> g = BRACES;\nfor (auto& row : g)\n  for (int& x : row)\n    x = 0;",
    "vector<vector<int>> g = BRACES;\nstd::rotate(g.begin(), g.begin() + 1, g.end());",
    "vector<vector<int>> g = BRACES;\ng.at(0).at(0) = 0;",
    "vector<vector<int>> g = BRACES;\nauto& top = g[0];\ntop.resize(2);",
    "int g[3][4] = BRACES;\nmemset(g[0], 0, sizeof g[0]);",
    "int g[3][4] = BRACES;\nint *p = &g[0][0];\n*p = 0;",
    "int g[3][4] = BRACES;\ncin >> g[0][0];",
    "var g = new int[,] BRACES;\ng[0, 0] = 0;",
    "g := [][]intBRACES\nfor _, row := range g {\n\trow[0] = 0\n}",
    "g := [][]intBRACES\ng = append(g[:1], g[2:]...)",
    "let mut g = vec!ARRAY;\nfor row in g.iter_mut() { row.swap(0, 1); }",
    "local g = BRACES\ntable.remove(g, 1)",
    "$g = ARRAY;\narray_pop($g);",
    "$g = ARRAY;\n$g[] = $g[0];",
    "A = MATRIX;\nA = ~A;",
    "A = MATRIX;\nB = A';",
    "A = MATRIX;\nB = [A; A];",
    "A = MATRIX;\nA(:, 1) = [];",
    "A = MATRIX;\nA = circshift(A, 1);",
    "A = MATRIX\nA .= 1 .- A",
    "A = MATRIX\nreverse!(A)",
    "m <- rbind(c(1,1,0), c(0,1,1))\nm <- m[, -1]",
    "m <- rbind(c(1,1,0), c(0,1,1))\nm[m == 0] <- 1",
    "m <- rbind(c(1,1,0), c(0,1,1)) |> t()",
]


def written_out(code):
    """Return the code with the cove, in the right spelling, in place of each name like ARRAY."""
    for name, spelling in SPELLINGS.items():
        code = code.replace(name, spelling)
    return code


@pytest.mark.parametrize("code", HARMLESS)
def test_an_array_that_is_only_solved_shown_or_copied_is_read(code):
    assert [str(level.grid) for level in read_text(written_out(code)).levels] == [COVE]


@pytest.mark.parametrize("code", CHANGES)
def test_any_other_use_of_an_array_is_refused(code):
    with pytest.raises(
        BadInput, match=r"line \d+, .*cannot tell .* never run; give the grid alone"
    ):
        read_text(written_out(code))


@given(st.lists(st.sampled_from(HARMLESS_AFTER_G), max_size=3), st.sampled_from(CHANGES_AFTER_G))
def test_harmless_code_does_not_hide_a_change_that_follows_it(harmless, change):
    with pytest.raises(BadInput, match="cannot tell"):
        read_text(written_out("\n".join(["g = ARRAY", *harmless, change])))


@pytest.mark.parametrize(
    "declaration",
    [
        "let mut g: Vec<Vec<i32>> = vec!ARRAY;",
        "val g: Array<IntArray> = arrayOf(intArrayOf(1,1,0), intArrayOf(0,1,1))",
        "const g: Array<Array<number>> = ARRAY;",
        "const g: any = ARRAY;",
        "const g: boolean[][] = ARRAY;",
        "g : List[List[int]] = ARRAY",
    ],
)
def test_an_array_is_followed_whatever_type_it_is_declared_with(declaration):
    assert read_text(written_out(f"{declaration}\nprint(solve(g))")).levels
    with pytest.raises(BadInput, match="whether this changes the array"):
        read_text(written_out(f"{declaration}\ng[0][0] = 0;"))


def test_the_refusal_quotes_the_line_that_is_in_doubt():
    with pytest.raises(BadInput, match=r'line 6, "row\.pop\(\)": '):
        read_text(written_out("g = ARRAY\nprint(g)\nfor row in g:\n    row.pop()"))
