"""Cutting code into functions and lines, by the habits that most languages share.

By now each array has been replaced by the single character LITERAL, which is ◆. This code:

    grid = ◆              # the bay
    def tidy(sea):
        sea.insert(0,
                   edge)
    tidy(grid)

loses its comment, and becomes two scopes. The one outside functions has the lines `grid = ◆` and
`tidy(grid)`. The one named `tidy` has the parameter `sea`, and `sea.insert(0, edge)` as one line.
Nothing is refused here: changes.py judges the lines.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import takewhile
from operator import attrgetter

from game.files.grids.lines import Line
from game.files.limits import MAX_BRACKETS

LITERAL = "◆"  # stands for the whole text of an array
JOINED = "\r"  # stands for a line break inside a statement, so that lines can still be counted

# Comments

# In Python, // and % divide: `g //= 2`, or `[x % 2 for x in row]`.
_NOT_DIVISION = r"(?!=| ?\w++\)? for \w++ in )"
# Beside quotes, dots, commas or brackets, # is a cell: `['#', '.']`. Lisp's arrays begin #2A(.
_HASH_THAT_IS_NO_CELL = r"""#(?<![#.["'`]#)(?![]},"'`#.]| [#.]|2A\()"""
COMMENT = re.compile(
    rf"//{_NOT_DIVISION}.*"
    r"|/\*[\s\S]*?(?:\*/|\Z)"  # /* to its closing mark, or to the end of the text
    rf"|(?<=[\s,;])(?:%+{_NOT_DIVISION}|--|#+(?= \w)) .*"  # %, -- or ## with a space on each side
    rf"|{_HASH_THAT_IS_NO_CELL}.*"
)

# Statements that run over several lines

_CARRIES_ON = (
    r" *+(?:[.)\]]|\|>)"  # a line that begins with a method, a closing bracket or a pipe
    r"| ++for \w[\w, ]* in [^:{;\n]*+$"  # or the "for row in grid" of a comprehension
)
BREAK_INSIDE_STATEMENT = re.compile(
    r"(?<=[(\[,=+\\]) *+\n"  # after an opening bracket, a comma, an operator or a backslash
    rf"|\n(?={_CARRIES_ON})",
    re.M,
)
# These breaks vanish, so that `◆`, `.map(f)` becomes `◆.map(f)`. Any other becomes a space.
BREAK_NEEDING_NO_SPACE = re.compile(rf"(?<=[{LITERAL})]){JOINED}++|{JOINED}\s*+(?=\.)")

# The first line of a function. Each of its three forms matches what comes before the name.

_BRACKETS = r"\([^()]*+\)"
# `def walk(r, c):`, `pub fn walk(r, c) {`, or Go's `func (s *Sea) walk(r, c) {`.
_BY_KEYWORD = rf"(?:\w++ )*?(?:def|function|func|fn|fun) (?:{_BRACKETS} )?"
# `const walk = (r, c) => {`, `walk <- function(r, c) {` or `auto walk = [&](int r) {`.
_AS_VALUE = rf"(?:\w++ )?(?=\w++ (?:=|<-) (?:function ?|\[&\])?{_BRACKETS} ?(?:=>|->|\{{))"
# `static int[] walk(int r) {`, but not `while (r > 0) {`.
_CONTROL_WORD = r"(?:if|elif|else|for|foreach|while|switch|catch|with|return|assert|print|del)\b"
_TYPES = r"(?:[\w<>\[\],:*&]++ ++)*"
_BY_TYPE = rf"(?!{_CONTROL_WORD}){_TYPES}(?=[*&]?\w++ ?{_BRACKETS}[\w ]*+(?:\{{|$))"
FUNCTION_HEADING = re.compile(
    r"(?P<indent> *+)"
    rf"(?:(?P<keyword>{_BY_KEYWORD})|{_AS_VALUE}|{_BY_TYPE})"
    r"[*&]?(?P<name>\w++)[^(]*+"
    r"\((?P<parameters>[^)]*+)"
)
LONGEST_HEADING = 300  # characters

# The `return` of `return ◆` or of `return grid`.
RETURN_OF_ARRAY = re.compile(rf"\breturn (?=.*{LITERAL}|\w++;?$)")
TAKING_FROM_QUEUE = re.compile(r"\.(?:pop|poll|shift|remove|dequeue)", re.I)


@dataclass
class Scope:
    """The body of one function or, if it has no name, code that is outside functions.

    Its lines are numbered from 0, by their place in the whole code.
    """

    name: str = ""
    parameters: str = ""
    lines: list[Line] = field(default_factory=list)

    def block_round(self, line: Line) -> "Scope":
        """Return the function that holds a line or, outside functions, its outermost block.

        A block is an unindented line, such as the head of a loop, and the indented lines below it.
        """
        if self.name:
            return self
        at = bisect_left(self.lines, line.number, key=attrgetter("number"))
        start = at - _count_indented(self.lines[at::-1])
        end = at + _count_indented(self.lines[at:])
        return Scope(lines=self.lines[max(0, start) : end])

    def is_flood_fill(self) -> bool:
        """Return whether the code calls itself, or empties a stack or a queue in a loop."""
        code = "\n".join(line.text for line in self.lines)
        is_recursive = self.name and re.search(rf"\b{self.name}\(", code)
        empties_queue = "while" in code and TAKING_FROM_QUEUE.search(code)
        return bool(is_recursive or empties_queue)


def _count_indented(lines: Iterable[Line]) -> int:
    """Return how many lines come before the first one that is not indented."""
    return len(list(takewhile(lambda line: line.text.startswith(" "), lines)))


def without_comments(code: str) -> str:
    """Return the code with spaces in place of its comments."""
    return COMMENT.sub(blanked, code, MAX_BRACKETS)


def blanked(match: re.Match[str]) -> str:
    """Return the matched text as spaces and line breaks, so that all else keeps its place."""
    return re.sub(rf"[^\n{JOINED}]++", lambda text: " " * len(text[0]), match[0])


def scopes_in(code: str) -> tuple[Scope, list[Scope]]:
    """Return the code that is outside functions, and then a list of the functions.

    A function that holds an array counts as outside, because that array has to be followed.
    """
    lines = _joined_lines(code)
    outside = Scope()
    functions = []
    at = 0
    while at < len(lines):
        line = lines[at]
        heading, end = _function_at(lines, at)
        if not heading:
            outside.lines.append(line)
            at += 1
        elif any(LITERAL in inner.text for inner in lines[at:end]):
            lines[at:end] = [_with_return_as(heading["name"], inner) for inner in lines[at:end]]
            if LITERAL in line.text:
                outside.lines.append(lines[at])
            at += 1  # its body is read next, as if it had no heading
        else:
            rest_of_heading = Line(line.number, line.text[heading.end() :])
            body = [rest_of_heading, *lines[at + 1 : end]]
            functions.append(Scope(heading["name"], heading["parameters"], body))
            at = end
    return outside, functions


def _joined_lines(code: str) -> list[Line]:
    """Return the lines that are not empty, with any statement that spans several joined up."""
    lines = []
    number = 0
    for text in BREAK_INSIDE_STATEMENT.sub(JOINED, code).split("\n"):
        if text.strip():
            joined = BREAK_NEEDING_NO_SPACE.sub("", text)
            joined = re.sub(rf"{JOINED}\s*+", " ", joined)
            lines.append(Line(number, joined.expandtabs().rstrip()))
        number += text.count(JOINED) + 1
    return lines


def _function_at(lines: list[Line], at: int) -> tuple[re.Match[str] | None, int]:
    """Return the heading of a function that begins at `lines[at]`, or None, and where it ends."""
    end = at + 1
    heading = FUNCTION_HEADING.match(lines[at].text, 0, LONGEST_HEADING)
    if not heading:
        return None, end
    starts_of_body = (heading["indent"] + " ", heading["indent"] + "{")
    while end < len(lines) and lines[end].text.startswith(starts_of_body):
        end += 1
    has_body = end > at + 1 or "{" in lines[at].text
    is_function = has_body or heading["keyword"]  # `walk(r, c)` on its own is a call
    return (heading if is_function else None), end


def _with_return_as(name: str, line: Line) -> Line:
    """Return a line with `return grid` changed to `name = grid`, so the name can be followed."""
    return replace(line, text=RETURN_OF_ARRAY.sub(f"{name} = ", line.text))
