"""Parsing Java and C++ with tree-sitter, so that a place in the tree is that place in the text."""

import re
from collections.abc import Iterator
from functools import lru_cache

import tree_sitter
import tree_sitter_cpp
import tree_sitter_java
from tree_sitter import Node

from game.files.literals import Language
from game.judge.source.comments import blanked

GRAMMARS = {
    "java": tree_sitter.Language(tree_sitter_java.language()),
    "cpp": tree_sitter.Language(tree_sitter_cpp.language()),
}
# The names of nodes in the two grammars.
COMMENTS = {"comment", "line_comment", "block_comment"}
LITERALS = {"string_literal", "raw_string_literal", "char_literal", "character_literal"}

DIRECTIVE = r"^[ \t]*#(?:.*\\\n)*.*"  # a line that starts with "#", and those that continue it
DIRECTIVE_WORDS = re.compile(r"\s*#\s*(?P<word>\w+)\s*(?P<name>\w*)")  # such as "#ifdef LOCAL"
ALWAYS_DEFINED = {"ONLINE_JUDGE", "__cplusplus", "__GNUC__", "1"}  # "1" is for `#if 1`
# Such as "#define rep(i, n) for (int i = 0; i < n; i++)".
STATEMENT_MACRO = re.compile(
    r"""^[ \t]* \# [ \t]* define [ \t]+ (?P<name>\w+) (?P<parameters>\([^()\n]*\))?
    (?: [\s\\]* (?:for|while|if) \b | .*; )  # a loop's heading, or whole statements
    """,
    re.MULTILINE | re.VERBOSE,
)
BRACKETS_ONE_DEEP = r"\([^()]*\)"
BRACKETS_TWO_DEEP = rf"\((?:[^()]|{BRACKETS_ONE_DEEP})*\)"
MACRO_ARGUMENTS = rf"\s*\((?:[^()]|{BRACKETS_TWO_DEEP})*\)"  # such as "(i, size(at(0)))"


def parse(text: str, language: Language) -> Node:
    """Return the root of the syntax tree. Code that is wrong gets ERROR nodes, and never raises."""
    # The tree counts bytes, so each character must be one byte.
    one_byte_each = re.sub(r"[^\x01-\x7f]", "x", text).encode()
    return tree_sitter.Parser(GRAMMARS[language]).parse(one_byte_each).root_node


def descendants(node: Node) -> Iterator[Node]:
    """Yield this node and every named node inside it, in the order of the text."""
    waiting = [node]
    while waiting:
        next_node = waiting.pop()
        yield next_node
        waiting += reversed(next_node.named_children)


@lru_cache(maxsize=8)
def code_of(text: str, language: Language) -> str:
    """Return the text with only its code left, and every character still in its place.

    Comments are blanked, and each string becomes an empty one. In C++, so are preprocessor lines,
    the lines that they switch off, and the uses of macros that stand for statements.
    """
    characters = list(text)
    for node in descendants(parse(text, language)):
        if node.type in COMMENTS | LITERALS:
            place = slice(node.start_byte, node.end_byte)
            quotes = '""' if node.type in LITERALS and len(text[place]) > 1 else ""
            characters[place] = quotes + blanked(text[place])[len(quotes) :]
    code = "".join(characters)
    return _without_the_preprocessor(code) if language == "cpp" else code


def _without_the_preprocessor(code: str) -> str:
    """Return C++ with its directives, switched-off lines and uses of statement macros blanked."""
    code = "\n".join(_lines_switched_on(code))
    patterns = [DIRECTIVE]
    # A contest's `rep(i, n) rep(j, m) {` is no C++ until it is expanded, and can derail the parser.
    for macro in STATEMENT_MACRO.finditer(code):
        arguments = MACRO_ARGUMENTS if macro["parameters"] else ""
        patterns.append(rf"\b{macro['name']}\b{arguments}")
    hidden = re.compile("|".join(patterns), re.MULTILINE)
    return hidden.sub(lambda found: blanked(found[0]), code)


def _lines_switched_on(code: str) -> Iterator[str]:
    """Yield each line, blanked if an `#if` switches it off. A doubtful condition hides nothing."""
    defined = set(ALWAYS_DEFINED)
    conditions: list[bool | None] = []  # for each `#if` that is open; None if it is in doubt
    for line in code.split("\n"):
        found = DIRECTIVE_WORDS.match(line)
        word, name = found.groups() if found else ("", "")
        if word == "define" and False not in conditions:
            defined.add(name)
        elif word == "ifdef" or (word == "if" and name in ("0", "1")):
            conditions.append(name in defined)
        elif word == "ifndef":
            conditions.append(name not in defined)
        elif word == "if":
            conditions.append(None)
        elif word == "else" and conditions and conditions[-1] is not None:
            conditions[-1] = not conditions[-1]
        elif word == "elif" and conditions:
            conditions[-1] = None
        elif word == "endif" and conditions:
            conditions.pop()
        yield blanked(line) if False in conditions else line
