import pytest

from game.core.rules import Rules
from game.drawing.code_page import fold
from game.drawing.stage.state.listings import listing


def indent(text):
    return len(text) - len(text.lstrip())


@pytest.mark.parametrize("language", ["python", "java", "cpp"])
@pytest.mark.parametrize("algorithm", ["dfs", "bfs"])
@pytest.mark.parametrize("columns", [28, 33, 40])
def test_a_folded_line_keeps_its_indent_and_marks_what_is_carried_on(language, algorithm, columns):
    for line in listing(language, algorithm, Rules(rotations=True), key="flattened").lines:
        first, *rest = rows = fold(line, columns)
        assert indent(first) == indent(line)
        assert max(map(len, rows)) <= columns
        assert all(row.split()[0] in ("↳", "#", "//") for row in rest)
        carried = "".join(row.split(maxsplit=1)[1] for row in rest)
        assert (first + carried).replace(" ", "") == line.replace(" ", "")
