"""Properties of the code editor's buffer, layout and colours, which need no window."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.widgets.code_buffer import CodeBuffer
from game.widgets.code_layout import CodeLayout
from game.widgets.syntax import ChangingCode

PIECES = [
    "a",
    "é",
    "王",
    " ",
    "    ",
    "\t",
    "\n",
    ":",
    "(",
    "}",
    "#",
    '"',
    '"""',
    "return",
    "x" * 30,
]
texts = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
places = st.integers(0, 60)
directions = st.sampled_from([-1, 1])
edits = st.one_of(
    st.tuples(st.just(CodeBuffer.insert), st.sampled_from(PIECES)),
    st.tuples(st.just(CodeBuffer.new_line)),
    st.tuples(st.just(CodeBuffer.shift_lines), directions),
    st.tuples(st.just(lambda buffer, way: buffer.erase(way, by_word=False)), directions),
    st.tuples(st.just(lambda buffer, way: buffer.erase(way, by_word=True)), directions),
    st.tuples(st.just(CodeBuffer.select), places, places),
    st.tuples(st.just(CodeBuffer.replace_all), texts),
)


@given(texts, st.lists(edits, max_size=20))
def test_any_edits_can_be_undone_and_redone(text, actions):
    buffer = CodeBuffer(text, "python")
    for action, *arguments in actions:
        action(buffer, *arguments)
        assert 0 <= buffer.selection.start <= buffer.selection.stop <= len(buffer.text)
    edited = buffer.text
    for _ in actions:
        buffer.undo()
    assert buffer.text == text
    for _ in actions:
        buffer.redo()
    assert buffer.text == edited


@given(texts, places, places, directions)
def test_tab_changes_only_indents_and_keeps_the_same_code_selected(text, anchor, caret, direction):
    buffer = CodeBuffer(text, "python")
    buffer.select(anchor, caret)
    selected = buffer.text[buffer.selection].split()
    buffer.shift_lines(direction)
    assert list(map(str.lstrip, buffer.text.split("\n"))) == list(map(str.lstrip, text.split("\n")))
    assert buffer.text[buffer.selection].split() == selected


@given(texts, st.integers(20, 40))
def test_rows_hold_every_character_and_every_place_can_be_clicked(text, columns):
    layout = CodeLayout(text, "python", columns)
    rows = [layout.row(number) for number in range(layout.row_count)]
    assert "".join(row.text + "\n" * row.is_last for row in rows) == text + "\n"
    for place in range(len(text) + 1):
        number = layout.row_of(place)
        x = len(rows[number].prefix) + place - rows[number].start
        assert layout.place_at(number, x, len) == place


@pytest.mark.parametrize(
    ("language", "text", "roles"),
    [
        ("python", 'a = """\nif\n"""\nif', ["plain", "string", "string", "keyword"]),
        ("python", 'a = "open\nif', ["plain", "keyword"]),
        ("python", '# """\nif', ["comment", "keyword"]),
        ("python", "a = '''\nif''' + '''\nif\n'''", ["plain", "string", "string", "string"]),
        ("java", "/* a\nint\n*/\nint", ["comment", "comment", "comment", "keyword"]),
        ("cpp", '"/*"\nint\n// */', ["string", "keyword", "comment"]),
    ],
)
def test_a_string_or_comment_colours_just_the_lines_that_it_covers(language, text, roles):
    code = ChangingCode(text, language)
    assert [code.spans(line, 0, 1)[0].role for line in range(len(roles))] == roles
