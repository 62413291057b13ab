"""Syntax colouring, and the page that draws it."""

import keyword
import subprocess
import sys

import pygame
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from game.widgets import frame as frame_module
from game.widgets.code_page import draw_page, folded
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.syntax import ColouredCode, spans_of_snippet
from game.widgets.theme import CODE, DARK
from tests.paths import ROOT

LANGUAGES = ["python", "java", "cpp"]
FRAGMENTS = [
    *("\n", "\t", " ", "\f", "\r", "\ufeff", "\0", "\\", '"', "'", '"""', "/*", "*/", "//", "#"),
    *("(", ")", "{", "}", ";", "def ", "class ", "import ", "#include ", 'f"', "int", "x", "1"),
]
# It runs in a process of its own, and without the test player, as pytest imports Pygments too.
OPEN_THE_TITLE = """
import pathlib, sys
from game.app.loop import App
from game.app.window import Window

app = App(Window(), pathlib.Path(sys.argv[1]))
for _ in range(5):
    app.advance((), 0.1)
print(type(app.stack.top.screen).__name__, "pygments" in sys.modules)
"""


def colours(text, language):
    """Return, for each line, the role of each span that is not plain."""
    snippet = spans_of_snippet(tuple(text.split("\n")), language)
    return [{text.strip(): role for text, role in spans if role != "plain"} for spans in snippet]


def drawn(code, offset=0, *, in_a_hurry=False):
    """Draw a page that is 30 characters wide, and return it and its frame."""
    frame = Frame(pygame.Surface((1024, 640)), DARK, in_a_hurry=in_a_hurry)
    page, scroller = folded(code, 30), Scroller("code")
    scroller.offset = offset
    draw_page(frame, frame.area, scroller, page, CODE, range(0))
    return page, frame


@pytest.mark.parametrize(
    ("language", "line", "expected"),
    [
        ("python", "def fill(r0):", {"def": "keyword", "fill": "function"}),
        ("python", "a.add(len(b), set)", {"add": "function", "len": "function"}),
        ("python", 'index = "#" * 10  # if', {'"#"': "string", "10": "number", "# if": "comment"}),
        ("java", "if (x == '0') // no", {"if": "keyword", "'0'": "string", "// no": "comment"}),
        ("java", "private double done;", {"private": "keyword", "double": "keyword"}),
        ("cpp", "#include <set>", {"#include": "keyword", "<set>": "string"}),
        ("cpp", "#include <bits/stdc++.h>", {"#include": "keyword", "<bits/stdc++.h>": "string"}),
        ("cpp", "else go(nullptr);", {"else": "keyword", "go": "function", "nullptr": "keyword"}),
        ("cpp", "} } bool f() {", {"bool": "keyword", "f": "function"}),
    ],
)
def test_each_part_of_a_line_has_its_role(language, line, expected):
    assert colours(line, language) == [expected]


def test_every_python_keyword_is_known():
    assert [word for word in keyword.kwlist if colours(word, "python") != [{word: "keyword"}]] == []


@pytest.mark.parametrize("language", ["java", "cpp"])
def test_a_block_comment_is_a_comment_on_every_line(language):
    assert colours('int a; /* if\nreturn "1"\n*/ int b;\ns = "/*";\nreturn;', language) == [
        {"int": "keyword", "/* if": "comment"},
        {'return "1"': "comment"},
        {"*/": "comment", "int": "keyword"},
        {'"/*"': "string"},
        {"return": "keyword"},
    ]


def test_a_docstring_is_a_comment_and_another_long_string_is_a_string():
    assert colours('def f():\n  """Count\n  if 1."""\n  x = """\nfor\n"""', "python")[1:] == [
        {'"""Count': "comment"},
        {'if 1."""': "comment"},
        {'"""': "string"},
        {"for": "string"},
        {'"""': "string"},
    ]


@pytest.mark.parametrize(
    ("language", "start", "end"),
    [("python", '"""', '"""'), ("java", "/*", "*/"), ("cpp", "/*", "*/"), ("cpp", "// ", "")],
)
def test_every_row_of_a_folded_comment_is_a_comment(language, start, end):
    page, _ = drawn(ColouredCode((start + "if 1 return f(2) " * 5 + end,), language))
    assert page.row_count > 2
    assert {span.role for row in range(page.row_count) for span in page.spans_at(row)} == {
        "comment"
    }


@pytest.mark.parametrize("language", LANGUAGES)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.characters(), max_size=30).map("".join))
@example("\ufeff\n\n\tif x:\f\r\n\n")
@example("")
def test_the_spans_of_a_line_join_to_make_it(language, text):
    lines = tuple(text.split("\n"))
    snippet = spans_of_snippet(lines, language)
    assert tuple("".join(span.text for span in spans) for spans in snippet) == lines


@pytest.mark.parametrize("language", LANGUAGES)
def test_colours_stay_in_place_after_a_byte_order_mark_and_blank_lines(language):
    assert colours("\ufeff\n\n\f\n\treturn 1\n", language)[3] == {
        "return": "keyword",
        "1": "number",
    }


def test_a_long_run_of_blank_lines_does_not_hang_the_cpp_lexer():
    assert colours("int f()" + "\n" * 20_000 + "1", "cpp")[-1] == {"1": "number"}


def test_a_page_reads_no_further_than_it_shows():
    code = ColouredCode(("pass",) * 1000, "python")
    drawn(code)
    assert (code.spans(0), code.spans(999)) == ([("pass", "keyword")], [("pass", "plain")])


def test_a_frame_that_runs_out_of_time_leaves_the_colours_to_a_later_one(monkeypatch):
    code = ColouredCode(("pass",) * 1000, "python")
    monkeypatch.setattr(frame_module, "DRAWING_TIME", 0)
    _, hurried = drawn(code, offset=1e6, in_a_hurry=True)
    assert (hurried.is_partial, hurried.printed[-1].text) == (True, "pass")
    assert code.spans(999) == [("pass", "plain")]
    drawn(code, offset=1e6)
    assert code.spans(999) == [("pass", "keyword")]


def test_the_title_screen_does_not_import_pygments(home):
    printed = subprocess.check_output(
        [sys.executable, "-c", OPEN_THE_TITLE, home], cwd=ROOT, text=True
    )
    assert printed.split()[-2:] == ["TitleScreen", "False"]
