"""Rewriting a line of code in a simpler form that does the same to an array.

Languages have many spellings for one thing, and changes.py needs to know only one. With ◆ standing
for the array, each of these is left with the plain assignment `g = ◆`:

    g: list[list[int]] = ◆
    let mut g: Vec<Vec<i32>> = vec!◆;
    vector<vector<int>> g◆;
    I tried g = ◆ and got 2.

A rewrite must never hide a change. It may leave a line that is no longer valid code.
"""

import re

from game.files.grids.statements import LITERAL

# Text in quotes, perhaps after a letter as in f"...". The ' of "it's" or of MATLAB's A' opens none.
STRING = (
    rf"(?<![\w)\]{LITERAL}])[a-z]?"
    r"""(?P<quote>["'])"""
    rf"(?:(?!(?P=quote))[^{LITERAL}])*+"
    r"(?P=quote)"
)
_QUOTED_CELLS = r"""["'][01#.]++["']"""
_TEST_FOR_LAND = r"""(\w++) ?===? ?["'][1#XL]["']"""  # c == '1'
_START_OF_PROSE = (
    r"[.?!](?!\S)"  # the end of a sentence
    r"| *+(?:[-=]>|→) *+\d"  # an arrow that points to the answer
    r"| \(?(?!if |for |xor )[A-Za-z]"  # a word that does not carry on an expression
)
_START_OF_TYPE = r"(?:[A-Z]\w|[\[&]|list|number|string|tuple|np\.)"
_DECLARED_NAME = r"\b(?:let|var|val|const)(?: mut)? \w++"
_GIVEN_ARRAY = rf"(?==[^=;]{{0,80}}{LITERAL})"  # `= ◆` or `= vec!◆` comes next

# Each table pairs a pattern with its replacement.

# Changing the type of the cells is as good as copying them.
CONVERSIONS = (
    # `1 if c == '1' else 0`, `c == '1' ? 1 : 0` and `int(c == '1')` keep only the `c`.
    (rf"\b(?:1 if )?{_TEST_FOR_LAND}(?: else 0| \? 1 : 0|(?=\)| for))", r"\1"),
    # `map(int, row)` becomes `list( row)`.
    (r"\bmap\((?:int|str|list|tuple),", "list("),
    # `.map(Number)` is dropped, and so is the `if line.strip()` that skips empty lines.
    (r"\.map\((?:Number|String)\)| if \w++\.strip\(\)", ""),
)
MARKS_OF_LANGUAGES = (
    # `new`, C's `sizeof g[0]`, the $ of PHP's names and the #2A of Lisp's arrays are dropped.
    (r"\bnew\b|\bsizeof \w++(?:\[0\])*+|\$(?=\w)|#2A", ""),
    # So are Markdown's marks for bold type, code and escapes,
    (r"\*\*|[`\\]", ""),
    # and its links and pictures, such as `![grid](grid.png)`.
    (r"!?\[[\w ]*+\]\((?:https?:.*|[\w/-]++\.[a-z]++\))", ""),
    # Lisp's `(setf g ◆)` becomes `g = (◆)`.
    (r"\((?:set[fq]|def\w*+) (\w++) '?", r"\1 = ("),
    # Without `byrow = TRUE`, R's `matrix` fills columns first. A name that is unknown is refused.
    (r"\bmatrix\((?=c\()(?!.*byrow *= *T)", "by_columns("),
)
TEXT_THAT_IS_NOT_CODE = (
    # Strings become spaces, as do `[]` and `[,]`. Cells are kept, since `strip('0')` is a change.
    (rf"({_QUOTED_CELLS})|{STRING}|\[,?\]", r"\1 "),
    # `"◆"` loses its quotes, and `- ◆` its bullet.
    (rf"""["']({LITERAL})["']|^\s*+[-*+•] ({LITERAL})?""", r"\1\2"),
    # `◆ and got 2.` and `◆ -> 3` become `◆`.
    (rf"(?<={LITERAL})(?:{_START_OF_PROSE}).*", ""),
)
DECLARATIONS = (
    # `let g: Vec<Row> = ◆` loses its type, whatever that is, so that `g` is the name to follow.
    (rf"({_DECLARED_NAME}) *+:[^=(){LITERAL}]{{0,200}}+{_GIVEN_ARRAY}", r"\1 "),
    # So does Python's `g : List[int] = ◆`, which has a space before its colon.
    (rf"(?<=\w) : *+[Ll]ist\[[^={LITERAL}]{{0,200}}+{_GIVEN_ARRAY}", " "),
    # `int g[3][4] = ◆` loses its size.
    (rf"(?<=[>\w] )(\w++)(?:\[\w*+\])++(?= *+=?\s*+{LITERAL})", r"\1"),
    # C++'s `auto g◆` gains an equals sign.
    (rf"((?:>>|\bauto|\bint) \w++) ?(?=\(?{LITERAL})", r"\1 = "),
    # A type such as `std::vector<int>` is dropped,
    (r"\b\w++(?:::\w++)*+<[\w:<>, ]*>(?=[ (])", " "),
    # as is one that leads the array, like the `vec!` of `vec!◆`,
    (rf"\b\w++(?:!|  ++)?(?={LITERAL})", ""),
    # and the hint in `g: List[int] = ◆`.
    (rf"(?<=\w): *+{_START_OF_TYPE}[^=]*+(?==)", " "),
)
BRACKETS = (
    # The brace in `= {a, b}` opens a list of values, not a block of statements.
    (r"(?<=[=(,\[])\s*+\{", "["),
    # `if (...)` becomes `if(...)`, which is then read like a call.
    (r"\b(if|while|for|foreach|switch) \(", r"\1("),
)
# The order matters, since each rewrite sees the result of those before it.
REWRITES = (*CONVERSIONS, *MARKS_OF_LANGUAGES, *TEXT_THAT_IS_NOT_CODE, *DECLARATIONS, *BRACKETS)


def simplified(line: str) -> str:
    """Return a line of code without its strings, its types and any prose after an array."""
    for pattern, replacement in REWRITES:
        line = re.sub(pattern, replacement, line)
    return line
