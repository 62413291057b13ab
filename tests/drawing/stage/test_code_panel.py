import pytest

from game.core.rules import Rules
from game.drawing.stage.state.listings import listing
from game.widgets.code_page import fold
from game.widgets.syntax import spans_of_snippet


def indent(text):
    return len(text) - len(text.lstrip())


@pytest.mark.parametrize("language", ["python", "java", "cpp"])
@pytest.mark.parametrize("algorithm", ["dfs", "bfs"])
@pytest.mark.parametrize("columns", [28, 33, 40])
def test_a_folded_line_keeps_its_indent_and_marks_what_is_carried_on(language, algorithm, columns):
    for line in listing(language, algorithm, Rules(rotations=True), key="flattened").lines:
        rows = [prefix + line[start:end] for prefix, start, end in fold(line, columns)]
        first, *rest = rows
        assert indent(first) == indent(line)
        assert max(map(len, rows)) <= columns
        assert all(row.split()[0] in ("↳", "#", "//") for row in rest)
        carried = "".join(row.split(maxsplit=1)[1] for row in rest)
        assert (first + carried).replace(" ", "") == line.replace(" ", "")


@pytest.mark.parametrize("language", ["python", "java", "cpp"])
def test_colouring_a_listing_loses_nothing(language):
    lines = listing(language, "bfs", Rules(True, True, True), key="no-backtrack").lines
    snippet = spans_of_snippet(lines, language)
    assert tuple("".join(span.text for span in spans) for spans in snippet) == lines
