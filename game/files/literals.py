"""Writing a grid as source code, ready to paste into a solution."""

from typing import Literal

from game.core.grid import Grid

Language = Literal["python", "java", "cpp"]
LANGUAGES: dict[Language, str] = {"python": "Python", "java": "Java", "cpp": "C++"}

# For each language: the start of the declaration, a row's brackets, and the ending.
SYNTAX = {
    "python": ("grid = [", ("[", "]"), "]"),
    "java": ("int[][] grid = {", ("{", "}"), "};"),
    "cpp": ("std::vector<std::vector<int>> grid = {", ("{", "}"), "};"),
}


def as_literal(grid: Grid, language: Language) -> str:
    """Return code in `language` that declares a variable named grid, with one row on each line."""
    declaration, (left, right), ending = SYNTAX[language]
    rows = (f"    {left}{', '.join(row)}{right}," for row in grid.rows)
    return "\n".join((declaration, *rows, ending, ""))
