"""A problem's page: its grids are read, and its answers, explanations and limits are left out."""

from itertools import product

import pytest

from game.core.errors import BadInput
from game.files.reader import read_text

GRIDS = ["11011/10000/00001/11011", "1100/0001/0110"]
INTRO = (
    "Number of Distinct Islands\n\nYou are given an m x n binary matrix grid. An island is a group"
    " of 1's (representing land) that touch side to side. Count the shapes.\n\n"
)


def spelled(grid, form):
    """Return a grid such as "10/01" as a problem would show it, in one of FORMS."""
    rows = grid.split("/")
    lists = [f"[{','.join(row)}]" for row in rows]
    array = "grid = [" + ",".join(lists) + "]"
    return {
        "array": array,
        "escaped": array.replace("[", "\\[").replace("]", "\\]"),
        "tall": "[\n  " + ",\n  ".join(lists) + "\n]",
        "braces": "grid[][] = {" + ",\n  ".join(f"{{{', '.join(row)}}}" for row in rows) + "}",
        "digits": "\n".join(rows),
        "sized": f"{len(rows)} {len(rows[0])}\n" + "\n".join(map(" ".join, rows)),
    }[form]


FORMS = ["array", "escaped", "tall", "braces", "digits", "sized"]
LAYOUTS = [
    "Example {n}:\n\nInput:\n{grid}\nOutput: 1\nExplanation:\n{why}\n\n",
    "Input :\n{grid}\nOutput :\n1\nExplanation :\n{why}\n",
    "Example {n}\nInput\n{grid}\nOutput\n1\nExplanation\n{why}\n",
    "Sample Input {n} :\n{grid}\nSample Output {n} :\n1\nExplanation For Sample Input {n}:\n"
    "Test case 1:\n{why}\n",
    "Sample Input {n}:\n{grid}\n\nSample Output {n}:\n1\n\n"
    "Explanation of sample output {n}\n{why}\n",
    "**Example {n}:**\n\n```\nInput:\n{grid}\nOutput: 1\nExplanation: see below.\n{why}\n```\n\n",
    "### Example {n}\n\n**Input:**\n\n```text\n{grid}\n```\n\n**Output:**\n\n```text\n1\n```\n\n"
    "**Explanation:**\n\n```\n{why}\n```\n\n",
    "- __Input__:\n{grid}\n- __Output__: `1`\n- __Explanation__:\n\n{why}\n\n",
    "#### Input\n\n{grid}\n\n#### Output\n\n    1\n\n#### Explanation\n\n{why}\n\n",
    '<p><strong class="example">Example {n}:</strong></p>\n<pre><strong>Input:</strong>\n{grid}\n'
    "<strong>Output:</strong>&nbsp;1\n<b>Explanation</b>:<br>{why}\n</pre>\n",
    "# Input\n\n{grid}\n\n# Output\n\n```\n1\n```\n\n# Explanation\n\n{why}\n\n",
    "* Input:\n{grid}\n* Output: 1\n* Explanation: like this.\n{why}\n\n",
    "> **Input:**\\\n{grid}\n> **Output:** 1\\\n> **Explanation:**\\\n{why}\n\n",
    "Input:\n{grid}\nOutput: 1 Explanation: they are\n{why}\n",
    "Example {n}:\n{grid}\nIn this example, there are two islands and they are:\n{why}\n",
    "Input\n{grid}\nOutput\n1\n\nNote\n{why}\n\n",
    "Input:\n{grid}\nOutput: 1\nThe islands look like this:\n{why}\n\n",
]
EXPLANATIONS = [
    "{grid}\nIslands of one colour are equal.",
    "Input grid:\n{grid}",
    "11   1    1\n1        11\n\n11\n 1",
    "Island 1:\n1 1\n1 0\n\nIsland 2:\n1 1\n\nThe first has [(0,0), (0,1), (1,0)].",
    "## #\n#",
    "Example of one island:\n1\n1",
]
LIMITS = [
    "m == grid.length\nn == grid[i].length\n1 <= m, n <= 50\ngrid[i][j] is either 0 or 1.",
    "1 ≤ n, m ≤ 500\ngrid[i][j] == 0 or grid[i][j] == 1",
    "0 <= N <= 1000\n0 <= M <= 1000\n0 <= elements of array <= 1\n\nTime Limit: 1 sec",
    "1<=T<=10\n1<=N<=100\n1<=M<=100\n0<=grid[i][j]<=1",
    "- `1 <= m, n <= 100`\n- `grid[i][j]` is `0` or `1`.",
    "* 1 <= grid.length <= 1000\n* 1 <= grid[0].length <= 1000\n* grid[i][j] = 0 or 1",
    "1. 1 <= n <= 1000\n2. 1 <= m <= 1000\n3. grid[i][j] ∈ {0, 1}",
    "$1 \\le n \\le 1000$\n$1 \\le m \\le 1000$\n$grid[i][j] \\in \\{0, 1\\}$",
    "<ul>\n\t<li><code>1 &lt;= m &lt;= 1000</code></li>\n"
    "\t<li><code>1 &lt;= n &lt;= 1000</code></li>",
    "10 ≦ H ≦ 1000\n10 ≦ W ≦ 1000",
    "0 < n < 1001\n0 < m < 1001",
    "n <= 1000\nm <= 1000\nn * m <= 10^5",
    "1 <= 'N' <= 10^3\n1 <= 'M' <= 10^3\ngrid[i][j] = {0, 1}",
    "N, M: 1 to 1000\nCells: 0 or 1",
    "Your Task:\nComplete the function countDistinctIslands() which takes the grid as input.\n"
    "Expected Time Complexity: O(n * m)\nExpected Space Complexity: O(n * m)",
    "Note: The length of each dimension in the given grid does not exceed 50.",
]


def grids_in(text):
    """Return each grid that is read from a text, in the form "10/01"."""
    return [str(level.grid) for level in read_text(text).levels]


@pytest.mark.slow
@pytest.mark.parametrize(("layout", "form"), list(product(LAYOUTS, FORMS)))
def test_an_explanation_may_repeat_the_grid_or_draw_its_islands(layout, form):
    for explanation in EXPLANATIONS:
        examples = (
            layout.format(n=number, grid=text, why=explanation.format(grid=text))
            for number, text in enumerate((spelled(grid, form) for grid in GRIDS), 1)
        )
        page = INTRO + "".join(examples) + "Constraints:\n" + LIMITS[0]
        assert grids_in(page) == GRIDS, page


@pytest.mark.parametrize(("limits", "form"), list(product(LIMITS, FORMS)))
def test_the_limits_are_no_rows(limits, form):
    grid = spelled(GRIDS[0], form)
    for heading in ("", "\n", "Output: 3\n\nConstraints:\n", "\n## Constraints\n\n"):
        page = f"{INTRO}{grid}\n{heading}{limits}"
        assert grids_in(page) == GRIDS[:1], page
    assert grids_in(f"{INTRO}Constraints:\n{limits}\nSample Input 1:\n{grid}") == GRIDS[:1]


@pytest.mark.parametrize("form", FORMS)
def test_anything_under_a_heading_for_limits_is_left_out_but_a_grid(form):
    first, second = (spelled(grid, form) for grid in GRIDS)
    assert grids_in(f"{first}\nLimits:\nN in [1, 1000]\nM\n≤\n100\n\n{second}") == GRIDS


def test_islands_that_are_drawn_before_the_examples_are_no_grids():
    drawings = "Notice that:\n\n11\n1\n\nand\n\n 1\n11\n\nare different.\n\n"
    assert grids_in(f"{INTRO}{drawings}Example 1:\n{spelled(GRIDS[0], 'tall')}") == GRIDS[:1]


@pytest.mark.parametrize("form", ["digits", "sized", "array"])
@pytest.mark.parametrize(
    "label",
    ["Output:", "**Expected**", "`stdout`", "### Result", "This grid gives:", "Ausgabe", ""],
)
def test_an_answer_is_no_grid_however_it_is_set(label, form):
    for style, answer in product(
        ["```\n{}\n```", "~~~\n{}\n~~~", "    {}", "> {}", "**{}**", "`{}`", '"{}"'],
        ["1", "0", "10"],
    ):
        page = "".join(
            f"Input\n\n```\n{spelled(grid, form)}\n```\n\n{label}\n\n{style.format(answer)}\n\n"
            for grid in GRIDS
        )
        assert grids_in(page) == GRIDS, page


def test_one_cell_under_an_input_label_is_a_grid():
    assert grids_in("Input:\n```\n10\n01\n```\nInput:\n```\n1\n```") == ["10/01", "1"]


def test_a_further_question_after_an_answer_is_read():
    page = "Input:\n10\n01\nOutput: 1\n\nThe next map has more islands.\n110\n001"
    assert grids_in(page) == ["10/01", "110/001"]


@pytest.mark.parametrize(
    "text",
    [
        "A =\n\n  Columns 1 through 3\n\n  1  0  1\n  0  1  1\n\n  Column 4\n\n  1\n  0\n",
        " Columns 1 and 2:\n\n   1   0\n   0   1\n\n Columns 3 and 4:\n\n   1   1\n   0   1\n",
        "columns 0-1\n[[1 0]\n [0 1]]\ncolumns 2-3\n[[1 1]\n [0 1]]",
        "     [,1] [,2]\n[1,]    1    0\n[2,]    0    1\n"
        "     [,3] [,4]\n[1,]    1    1\n[2,]    0    1",
        "##      [,1] [,2]\n## [1,]    1    0\n## [2,]    0    1\n"
        "##      [,3]\n## [1,]    1\n## [2,]    0",
        '[,1] [,2]\n[1,] "#"  "."\n[2,] "."  "#"\n     [,3] [,4]\n[1,] "#"  "#"\n[2,] "."  "#"',
        "   a  b  \\\nat\n0  1  0\n1  0  1\n\n   c  d\nat\n0  1  1\n1  0  1",
        "  1 列から 3 列\n\n 1 0 1\n 1 0 0\n\n  4 列から 6 列\n\n 1 1 1\n 0 0 1",
        "Spalten 1 bis 3\n 1 0 1\n 1 0 0\nSpalte 4\n 1\n 0",
        "  V1 V2 V3\n1  1  0  1\n2  0  1  1\n  V4 V5\n1  1  1\n2  0  1\nDone",
        "   0  1  2  \\\n0  1  0  1   \n1  0  1  1   \n\n   3  4  \n0  1  1  \n1  0  1  ",
        "    west    mid  \\\na   True  False\nb  False   True\n\n"
        "   east    far\na  True   True\nb  True  False",
    ],
)
def test_a_matrix_in_blocks_of_columns_is_refused(text):
    with pytest.raises(BadInput, match="printed in blocks of columns"):
        read_text(text)


def test_boards_that_are_numbered_out_of_their_width_are_not_blocks():
    page = "".join(f"Board {number} of 3\n1 0 1\n1 0 0\n\n" for number in range(1, 5))
    assert grids_in(page) == ["101/100"] * 4


def test_an_explanation_may_open_with_its_input_again():
    example = "Input:\n{0}\nOutput: 2\nExplanation:\n{1}"
    for why in ("Input:\n{0}\nhas two shapes.\n\n", ""):
        texts = (spelled(grid, "digits") for grid in GRIDS)
        assert grids_in("".join(example.format(it, why.format(it)) for it in texts)) == GRIDS


def test_two_tables_with_the_same_labels_are_two_grids():
    table = "   A  B  C\n1  1  0  1\n2  0  1  {}\n"
    assert grids_in(f"{table.format(0)}\n{table.format(1)}") == ["101/010", "101/011"]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("1\n2\n3\n4\n110\n011\n101\n001", "are line numbers"),
        ("14\n15\n16\n1 1 0\n0 1 1\n1 0 1", "are line numbers"),
        ('T = [\n  (\n    "110\\n"\n    "011",\n    2,\n  ),\n]', "how its brackets make an array"),
        ("```\n110\n011\n```\nIt prints\n```\n1\n1\n```", "a grid or some answers"),
    ],
)
def test_says_so_when_it_does_not_know_the_cause(text, doubt):
    with pytest.raises(BadInput, match=f"cannot tell .*{doubt}.*; give the grid alone"):
        read_text(text)


def test_one_case_of_two_by_three_is_not_taken_for_line_numbers():
    assert grids_in("1\n2\n3\n110\n011") == ["110/011"]
