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
COMMENTS = {"comment", "line_comment", "block_comment"}
LITERALS = {"string_literal", "raw_string_literal", "char_literal", "character_literal"}

DIRECTIVE = re.compile(r"^[ \t]*#(?:.*\\\n)*.*", re.M)  # with the lines that continue it
DIRECTIVE_WORDS = re.compile(r"\s*#\s*(?P<word>\w+)\s*(?P<name>\w*)")
ALWAYS_DEFINED = {"ONLINE_JUDGE", "__cplusplus", "__GNUC__", "1"}
STATEMENT_MACRO = re.compile(
    r"""^[ \t]* \# [ \t]* define [ \t]+ (?P<name>\w+) (?P<parameters>\([^()\n]*\))?
    (?: [\s\\]* (?:for|while|if) \b | .*; )  # a loop's heading, or whole statements
    """,
    re.M | re.X,
)
ARGUMENTS = r"\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"  # with brackets up to three deep


def parse(text: str, language: Language) -> Node:
    """Return the root of the syntax tree. Code that is wrong gets ERROR nodes, and never raises."""
    # The tree counts bytes, so each character must be one byte.
    one_byte_each = re.sub(r"[^\x01-\x7f]", "x", text).encode()
    return tree_sitter.Parser(GRAMMARS[language]).parse(one_byte_each).root_node


def descendants(node: Node) -> Iterator[Node]:
    """Yield this node and every named node inside it, in the order of the text."""
    waiting = [node]
    while waiting:
        yield (next_node := waiting.pop())
        waiting += reversed(next_node.named_children)


@lru_cache(maxsize=8)
def code_of(text: str, language: Language) -> str:
    """Return the text with only its code left, and every character still in its place.

    Comments are blanked, and each string becomes an empty one. In C++, so are preprocessor lines,
    the lines that they switch off, and the uses of macros that stand for statements.
    """
    letters = list(text)
    for node in descendants(parse(text, language)):
        if node.type in COMMENTS | LITERALS:
            place = slice(node.start_byte, node.end_byte)
            quotes = '""' if node.type in LITERALS and len(text[place]) > 1 else ""
            letters[place] = quotes + blanked(text[place])[len(quotes) :]
    code = "".join(letters)
    return _without_the_preprocessor(code) if language == "cpp" else code


def _without_the_preprocessor(code: str) -> str:
    code = "\n".join(_lines_switched_on(code))
    # A contest's `rep(i, n) rep(j, m) {` is no C++ until it is expanded, and can derail the parser.
    uses = [
        rf"\b{macro['name']}\b{ARGUMENTS if macro['parameters'] else ''}"
        for macro in STATEMENT_MACRO.finditer(code)
    ]
    hidden = re.compile("|".join([DIRECTIVE.pattern, *uses]), re.M)
    return hidden.sub(lambda found: blanked(found[0]), code)


def _lines_switched_on(code: str) -> Iterator[str]:
    """Yield each line, blanked if an `#if` switches it off. A doubtful condition hides nothing."""
    defined, conditions = set(ALWAYS_DEFINED), list[bool | None]()
    for line in code.split("\n"):
        found = DIRECTIVE_WORDS.match(line)
        word, name = found.groups() if found else ("", "")
        if word == "define" and False not in conditions:
            defined.add(name)
        elif word in ("if", "ifdef", "ifndef"):
            is_plain = word != "if" or name in ("0", "1")
            conditions.append((name in defined) != (word == "ifndef") if is_plain else None)
        elif word in ("else", "elif", "endif") and conditions:
            last = conditions.pop()
            if word != "endif":
                conditions.append(not last if word == "else" and last is not None else None)
        yield blanked(line) if False in conditions else line
