"""Syntax colouring: which parts of a program are keywords, numbers, strings, comments and names.

Pygments reads the text as a whole, so a block comment or a docstring is known on all its lines.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, groupby
from typing import Literal, NamedTuple

# "function" is the name of a function, where it is defined or called.
Role = Literal["plain", "keyword", "number", "string", "comment", "function"]

# The role of each of Pygments' token types, and so of its subtypes unless they are listed too.
ROLES: dict[str, Role] = {
    "Keyword": "keyword",
    "Operator.Word": "keyword",  # Python's `and`, `in` and the like
    "Comment": "comment",
    "Comment.Preproc": "keyword",  # `#include`
    "Comment.PreprocFile": "string",  # the `<vector>` after it
    "Literal.Number": "number",
    "Literal.String": "string",
    "Literal.String.Doc": "comment",
    "Name.Function": "function",
}
CPP_ROLES: dict[str, Role] = {**ROLES, "Name.Builtin": "keyword"}  # `true`, `false` and `nullptr`

# Each finds a language's comments and strings. One that is never closed runs as far as it may.
# Every choice starts with one plain character, which lets the search skip quickly between them.
PYTHON_COMMENT_OR_STRING = re.compile(
    r"""
      \# [^\n]*
    | ''' (?: \\. | . )*? (?: ''' | \Z )
    | " "{2} (?: \\. | . )*? (?: "{3} | \Z )
    | ' (?: \\. | [^'\n] )* '?
    | " (?: \\. | [^"\n] )* "?
    """,
    re.VERBOSE | re.DOTALL,
)
JAVA_OR_CPP_COMMENT_OR_STRING = re.compile(
    r"""
      // [^\n]*
    | /\* .*? (?: \*/ | \Z )
    | " "{2} (?: \\. | . )*? (?: "{3} | \Z )
    | ' (?: \\. | [^'\n] )* '?
    | " (?: \\. | [^"\n] )* "?
    """,
    re.VERBOSE | re.DOTALL,
)

Token = tuple[int, tuple[str, ...], str]  # its position, its type as ("Name", "Function"), its text


class Span(NamedTuple):
    """A stretch of one line that is drawn in one colour."""

    text: str
    role: Role


class ColouredCode:
    """The lines of a program, and the role of each of their characters.

    A long file takes seconds to read, so it is read only as far as `read_through` is asked to go.
    What has not been read counts as plain.
    """

    def __init__(self, lines: tuple[str, ...], language: str) -> None:
        """Prepare to colour the lines of a program in "python", "java" or "cpp".

        Nothing is coloured until `read_through` reaches it.
        """
        self.lines = lines
        self._text = "\n".join(lines) + "\n"
        # Where each line starts in the text, and lastly where the text ends.
        self._starts = [0, *accumulate(len(line) + 1 for line in lines)]
        self._tokens = _tokens_of(self._text, language)
        self._role_of_type = CPP_ROLES if language == "cpp" else ROLES
        self._roles: list[Role] = []  # one for each character that has been read

    def read_through(self, line: int) -> Iterator[None]:
        """Read on to the end of a line, counted from 0, and yield after each token.

        The caller may stop at any point. The next call carries on from there.
        """
        end_of_text: Token = (len(self._text), (), "")
        while len(self._roles) < self._starts[line + 1]:
            position, token_type, text = next(self._tokens, end_of_text)
            end = position + len(text)
            role = self._role_of(token_type, is_called=self._text.startswith("(", end))
            self._roles += [role] * (end - len(self._roles))
            yield

    def spans(self, line: int, start: int = 0, end: int | None = None) -> list[Span]:
        """Return the characters `start` to `end` of a line, cut wherever their colour changes.

        The texts of the spans join to make exactly those characters.
        """
        text = self.lines[line][start:end]
        position = self._starts[line] + start
        roles = self._roles[position : position + len(text)]
        roles += ["plain"] * (len(text) - len(roles))
        spans = []
        for role, run in groupby(roles):
            length = len(list(run))
            spans.append(Span(text[:length], role))
            text = text[length:]
        return spans

    def _role_of(self, token_type: tuple[str, ...], *, is_called: bool) -> Role:
        """Return the role of a token. `is_called` says that an opening bracket comes next."""
        for depth in range(len(token_type), 0, -1):
            if role := self._role_of_type.get(".".join(token_type[:depth])):
                return role
        is_name = token_type[:1] == ("Name",)
        return "function" if is_name and is_called else "plain"


@lru_cache(maxsize=8)
def coloured(lines: tuple[str, ...], language: str) -> ColouredCode:
    """Return a `ColouredCode` for these lines. It is shared, so they are read only once."""
    return ColouredCode(lines, language)


@lru_cache(maxsize=32)
def spans_of_snippet(lines: tuple[str, ...], language: str) -> list[list[Span]]:
    """Return the spans of each line of a program that is short enough to read at once."""
    code = ColouredCode(lines, language)
    for _ in code.read_through(len(lines) - 1):
        pass
    return [code.spans(line) for line in range(len(lines))]


class ChangingCode:
    """The colours of a program that is being typed, which is too slow to read whole at each key.

    It is read in *passages*, whose colours are kept for the next version of the program. A passage
    is one line, or the lines that a comment or a string joins.
    """

    def __init__(self, text: str, language: str) -> None:
        """Find the passages of a program in "python", "java" or "cpp", without colouring any."""
        self.lines = text.split("\n")
        self._language = language
        self._joined: dict[int, range] = {}  # the passage of each line that is not one by itself
        is_python = language == "python"
        pattern = PYTHON_COMMENT_OR_STRING if is_python else JAVA_OR_CPP_COMMENT_OR_STRING
        line = position = 0
        for found in pattern.finditer(text):
            if breaks := found[0].count("\n"):
                line += text.count("\n", position, found.start())
                position = found.start()
                passage = range(self._passage_of(line).start, line + breaks + 1)
                self._joined.update(dict.fromkeys(passage, passage))

    def _passage_of(self, line: int) -> range:
        """Return the lines of the passage that a line is in."""
        return self._joined.get(line, range(line, line + 1))

    def spans(self, line: int, start: int, end: int) -> tuple[Span, ...]:
        """Return the characters `start` to `end` of a line, cut wherever their colour changes."""
        passage = self._passage_of(line)
        lines = tuple(self.lines[passage.start : passage.stop])
        return _spans_in_passage(lines, self._language, line - passage.start, start, end)


_coloured_passage = lru_cache(maxsize=256)(ColouredCode)


@lru_cache(maxsize=256)
def _spans_in_passage(
    lines: tuple[str, ...], language: str, line: int, start: int, end: int
) -> tuple[Span, ...]:
    """Return the spans of the characters `start` to `end` of one of a passage's lines."""
    code = _coloured_passage(lines, language)
    for _ in code.read_through(line):
        pass
    return tuple(code.spans(line, start, end))


def load_lexer(language: str) -> None:
    """Import and prepare a language's lexer. The first time, this takes several frames."""
    _tokens_of("", language)


def _tokens_of(text: str, language: str) -> Iterator[Token]:
    """Return Pygments' tokens for a text in "python", "java" or "cpp", made as they are asked for.

    They are "unprocessed", because Pygments would otherwise drop a byte-order mark and any blank
    lines at either end. A lexer is imported only when it is wanted, which keeps start-up quick,
    and by an import statement, which PyInstaller can follow.
    """
    if language == "python":
        from pygments.lexers.python import PythonLexer

        return PythonLexer().get_tokens_unprocessed(text)
    if language == "java":
        from pygments.lexers.jvm import JavaLexer

        return JavaLexer().get_tokens_unprocessed(text)
    from pygments.lexer import RegexLexer
    from pygments.lexers.c_cpp import CppLexer

    lexer: RegexLexer = CppLexer()  # type: ignore[no-untyped-call]  # the stubs leave it out
    # Start as if inside a function. Outside one, the lexer looks for functions' headings with a
    # pattern that can take minutes over a long run of blank lines.
    return lexer.get_tokens_unprocessed(text, stack=("function",))
