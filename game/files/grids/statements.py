"""Cutting code into functions and statements, by the habits that most languages share."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import takewhile
from operator import attrgetter

from game.files.grids.lines import Line
from game.files.limits import MAX_BRACKETS

LITERAL = "◆"  # stands for the text of an array
JOINED = "\r"  # stands for a line break inside a statement

_NO_OPERAND = r"(?!=| ?\w++\)? for \w++ in )"  # in Python, // and % divide
COMMENT = re.compile(
    rf"/(?:/{_NO_OPERAND}.*|\*[\s\S]*?(?:\*/|\Z))|(?<=[\s,;])(?:%+{_NO_OPERAND}|--|#+(?= \w)) .*"
    r"""|#(?<![#.["'`]#)(?![]},"'`#.]| [#.]|2A\().*"""  # among quotes, dots or commas, # is a cell
)
_GOES_ON = r" *+(?:[.)\]]|\|>)| ++for \w[\w, ]* in [^:{;\n]*+$"  # with a method, or a comprehension
CONTINUATION = re.compile(rf"(?<=[(\[,=+\\]) *+\n|\n(?={_GOES_ON})", re.M)
NEEDS_NO_SPACE = re.compile(rf"(?<=[{LITERAL})]){JOINED}++|{JOINED}\s*+(?=\.)")
STATEMENT_END = re.compile(r";(?![^][]{0,200}+\])|[{}]")
STRING = (
    rf"""(?<![\w)\]{LITERAL}])[a-z]?(?P<quote>["'])(?:(?!(?P=quote))[^{LITERAL}])*+(?P=quote)"""
)
RETURNING = re.compile(rf"\breturn (?=.*{LITERAL}|\w++;?$)")

_KEYWORD = r"(?:if|elif|else|for|foreach|while|switch|catch|with|return|assert|print|del)\b"
_BY_KEYWORD = r"(?:\w++ )*?(?:def|function|func|fn|fun) (?:\([^()]*+\) )?"
_AS_VALUE = r"(?:\w++ )?(?=\w++ (?:=|<-) (?:function ?|\[&\])?\([^()]*+\) ?(?:=>|->|\{))"
_BY_TYPE = rf"(?!{_KEYWORD})(?:[\w<>\[\],:*&]++ ++)*(?=[*&]?\w++ ?\([^()]*+\)[\w ]*+(?:\{{|$))"
FUNCTION = re.compile(
    rf"(?P<indent> *+)(?:(?P<keyword>{_BY_KEYWORD})|{_AS_VALUE}|{_BY_TYPE})"
    r"[*&]?(?P<name>\w++)[^(]*+\((?P<parameters>[^)]*+)"
)
LONGEST_HEADING = 300

_PROSE = r"(?:[.?!](?!\S)| *+(?:[-=]>|→) *+\d| \(?(?!if |for |xor )[A-Za-z])"
_IS_LAND = r"""(\w++) ?===? ?["'][1#XL]["']"""
# Each of these rewrites a spelling as a simpler one of the same effect. They apply in this order.
SIMPLER_SPELLINGS = {
    rf"\b(?:1 if )?{_IS_LAND}(?: else 0| \? 1 : 0|(?=\)| for))": r"\1",  # a character as a digit
    r"\bmap\((?:int|str|list|tuple),": "list(",
    r"\.map\((?:Number|String)\)| if \w++\.strip\(\)": "",
    r"\bnew\b|\bsizeof \w++(?:\[0\])*+|\$(?=\w)|#2A": "",
    r"\*\*|[`\\]": "",  # Markdown's marks, and its links
    r"!?\[[\w ]*+\]\((?:https?:.*|[\w/-]++\.[a-z]++\))": "",
    r"\((?:set[fq]|def\w*+) (\w++) '?": r"\1 = (",  # Lisp
    r"\bmatrix\((?=c\()(?!.*byrow *= *T)": "by_columns(",  # R
    rf"""(["'][01#.]++["'])|{STRING}|\[,?\]""": r"\1 ",  # cells in quotes are kept
    rf"""["']({LITERAL})["']|^\s*+[-*+•] ({LITERAL})?""": r"\1\2",  # quotes, or a list's bullet
    rf"(?<={LITERAL}){_PROSE}.*": "",
    rf"(?<=[>\w] )(\w++)(?:\[\w*+\])++(?= *+=?\s*+{LITERAL})": r"\1",  # a declared size
    rf"((?:>>|\bauto|\bint) \w++) ?(?=\(?{LITERAL})": r"\1 = ",  # C++ needs no equals sign
    r"\b\w++(?:::\w++)*+<[\w:<>, ]*>(?=[ (])": " ",  # a type, such as vector<vector<int>>
    rf"\b\w++(?:!|  ++)?(?={LITERAL})": "",  # a type that leads the array, such as vec!
    r"(?<=\w): *+(?:[A-Z]\w|[\[&]|list|number|string|tuple|np\.)[^=]*+(?==)": " ",  # a type hint
    r"(?<=[=(,\[])\s*+\{": "[",  # braces that hold values, and not statements
    r"\b(if|while|for|foreach|switch) \(": r"\1(",
}


@dataclass
class Scope:
    """The lines of one function, or all the lines that are in none. They are numbered from 0."""

    name: str = ""
    parameters: str = ""
    lines: list[Line] = field(default_factory=list)

    def block_of(self, line: Line) -> "Scope":
        """Return the function itself or, outside functions, the outermost block round a line."""
        if self.name:
            return self
        at = bisect_left(self.lines, line.number, key=attrgetter("number"))
        sides = (self.lines[at::-1], self.lines[at:])
        indented = (takewhile(lambda each: each.text.startswith(" "), side) for side in sides)
        above, below = map(list, indented)
        return Scope(lines=self.lines[max(0, at - len(above)) : at + len(below)])

    def is_flood_fill(self) -> bool:
        """Return whether the code calls itself, or empties a stack or a queue in a loop."""
        code = "\n".join(line.text for line in self.lines)
        takes_next = re.search(r"(?i)\.(?:pop|poll|shift|remove|dequeue)", code)
        is_recursive = self.name and re.search(rf"\b{self.name}\(", code)
        return bool(is_recursive or (takes_next and "while" in code))


def without_comments(code: str) -> str:
    """Return the code with spaces in place of its comments."""
    return COMMENT.sub(blanked, code, MAX_BRACKETS)


def blanked(found: re.Match[str]) -> str:
    """Return spaces to stand for some text, so that all else keeps its place."""
    return re.sub(rf"[^\n{JOINED}]++", lambda text: " " * len(text[0]), found[0])


def scopes_in(code: str) -> list[Scope]:
    """Return the code outside functions, then each function.

    A function that holds an array counts as outside, because that array is being followed.
    """
    lines, number = [], 0
    for text in CONTINUATION.sub(JOINED, code).split("\n"):
        if text.strip():
            joined = re.sub(rf"{JOINED}\s*+", " ", NEEDS_NO_SPACE.sub("", text))
            lines.append(Line(number, joined.expandtabs().rstrip()))
        number += text.count(JOINED) + 1
    scopes, at = [Scope()], 0
    while at < len(lines):
        line, end = lines[at], at + 1
        if heading := FUNCTION.match(line.text, 0, LONGEST_HEADING):
            inner_starts = (heading["indent"] + " ", heading["indent"] + "{")
            while end < len(lines) and lines[end].text.startswith(inner_starts):
                end += 1
        if not heading or not (end > at + 1 or heading["keyword"] or "{" in line.text):
            scopes[0].lines.append(line)
        elif any(LITERAL in each.text for each in lines[at:end]):
            for index in range(at, end):  # the function's name will stand for what it returns
                text = RETURNING.sub(f"{heading['name']} = ", lines[index].text)
                lines[index] = Line(lines[index].number, text)
            scopes[0].lines += [lines[at]] if LITERAL in line.text else []
            end = at + 1
        else:
            body = [Line(line.number, line.text[heading.end() :]), *lines[at + 1 : end]]
            scopes.append(Scope(heading["name"], heading["parameters"], body))
        at = end
    return scopes


def simplified(line: str) -> str:
    """Return a line of code without its strings, its types and the prose after an array."""
    for spelling, simpler in SIMPLER_SPELLINGS.items():
        line = re.sub(spelling, simpler, line)
    return line
