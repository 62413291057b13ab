"""Leaving out a problem's outputs, explanations and limits, which may look like its grids.

    Input:                  kept
    110                     kept
    011                     kept
    Output: 1               left out: an output ends with its value
    Explanation: it is      left out: an explanation runs on to the next example
    11                      left out
    Example 2               kept
    101                     kept
    Constraints:            left out: limits run on to the end of their paragraph
    1 <= n <= 50            left out

An "Output" that has no grid above it is kept, since it may head a grid that a program printed.
Nothing is refused here. A *label* is the word that begins an output or an explanation.
"""

import re

from game.files.grids.lines import BREAK, may_be_row

Label = re.Match[str]  # a match of LABEL

_LEADING_MARKS = r"[ \t*#_`-]*+"  # of a heading, a bullet, bold type or code

# Where an output or an explanation begins

_LABEL_PLACE = (
    r"(?<=[\n\]}])|\A"  # at the start of a line, or straight after an array
    r"|(?<=[0-9])(?= ++explanation)"  # or in "Output: 1 Explanation: ..."
)
_LABEL_END = r"(?: ?#?[0-9]++)?[ *_`]*+(?::[ *_]*+|$)"  # perhaps a number, then a colon or nothing
_OUTPUT = (
    r"(?:sample |expected |correct )?(?:output|answer|stdout)"
    r"|expected(?=[^a-z\n\[{]*+$)"  # "Expected: 3", but not "Expected Time Complexity"
)
_EXPLANATION = (
    r"explanation(?![a-z])"
    rf"|notice that{_LABEL_END}"
    # "In this example, there are two islands and they are:"
    r"|(?:in|for) (?:this|the above) (?:example|case)\b(?=.*\b(?:island|shape)s? .*are\b)"
)
LABEL = re.compile(
    rf"(?:{_LABEL_PLACE}){_LEADING_MARKS}"
    rf"(?:(?:{_OUTPUT}){_LABEL_END}"  # "**Sample Output 1:**"
    rf"|(?P<explanation>{_EXPLANATION})"
    r"|given the above\b.{0,60}\breturns? (?=[0-9]))",  # "Given the above grid map, return 3."
    re.I | re.M,
)
# A closing bracket, two cells together, or a cell at the very end.
SIGN_OF_GRID = re.compile(r"[]}]|[01#.]{2}|[01#]\s*+$")
CHARACTERS_ABOVE = 400  # how far above a label to look for a grid
LINES_ABOVE = 5

# Where it ends

OUTPUT_VALUE = re.compile(
    r" *+[^\s\[{].*+"  # the rest of the label's own line
    r"|\s*+(?P<first_line>(?:[\d\[{`#.]|case\b).*+)"  # or a line like "3", "[[1]]" or "Case 1: 3",
    r"(?:\n *+\S.*+)*+",  # with the rest of its paragraph
    re.I,
)
_SENTENCE_ABOUT_ISLANDS = (
    r"(?:the|there|these|both)\b(?=.*\b(?:island|shape))"  # "The islands look like this:"
    r"(?!.*(?:\?|next|another))"  # but not "The next map has more islands."
)
# Straight after an output, these begin an explanation too.
UNLABELLED_EXPLANATION = re.compile(
    rf"(?:\s|```)*+{_LEADING_MARKS}(?:(?:note|reason|why)\W*?[:\n]|{_SENTENCE_ABOUT_ISLANDS})", re.I
)

_INPUT = r"(?:sample |example )?(?:input|stdin)(?![a-z]| grid| matrix| is)"  # not "Input grid:"
_EXAMPLE = r"examples?(?=(?: #?\w++)?[ *_]*+(?::|$)| #?[0-9])"  # not "Example of one island:"
NEXT_EXAMPLE = re.compile(
    rf"\n{_LEADING_MARKS}(?:{_INPUT}|{_EXAMPLE})"
    r"|\n#{2,3} (?!.*(?:island|shape))\W*+\w"  # or a Markdown heading on another subject
    r'|"{3}|\*/',  # or the end of the docstring or comment that holds the problem
    re.I | re.M,
)
REPEATED_INPUT = re.compile(rf"[\s:*_]*+{_LEADING_MARKS}{_INPUT}", re.I)
# "Test case 2:", but not the output "Case 2: 3".
CASE_HEADING = re.compile(rf"^{_LEADING_MARKS}(?:test )?case\b.*[^\d\s]$", re.I | re.M)

# Markdown's heading "# Output" has an empty line or a fence below it. "# Output: 3" is a comment.
_MARKDOWN_HEADING = r"[\w :]*+\n(?:\n|```)(?<!\d\n\n)"
COMMENT_MARK = re.compile(rf" *+[#*] (?![#*]|{_MARKDOWN_HEADING})")

# Limits

_ROW = r"[01#.xolw*~, ]{2,}+"
_START_OF_GRID = (
    rf"{_ROW}\n{_ROW}$"  # two rows
    r"|.*(?:\[\[|\{\{|[\[{]$|input|example)"  # or a line that begins an array or an example
)
LIMITS_PARAGRAPH = re.compile(
    rf"^{_LEADING_MARKS}(?:constraints|limits)[ *_:]*+\n\s*+"  # the heading
    rf"(?:(?!{_START_OF_GRID}).++\n?)++",  # and its lines, up to an empty one or a grid
    re.I | re.M,
)


def without_answers(text: str, notes: list[str]) -> str:
    """Return the text without its outputs, explanations and limits. Lines keep their numbers.

    A line is added to `notes` if an output or the limits were left out.
    """
    text = _without_limits(text, notes)
    labels = list(LABEL.finditer(text))
    # An explanation may have headings like "Case 1:" too. They count only if examples use them.
    has_cases = bool(labels and CASE_HEADING.search(text, 0, labels[0].start()))
    kept: list[str] = []
    at = 0  # where the last answer ended
    for label, next_label in zip(labels, [*labels[1:], None], strict=False):
        start = label.start()
        if start < at:  # it lies inside the last answer
            continue
        if not kept:
            if not _can_be_first_answer(label):
                continue
            number = text.count("\n", 0, label.end()) + 1
            notes.append(f"ignored the example's output, from line {number}")
        end = _end_of_answer(label, next_label, has_cases=has_cases)
        kept.append(text[at:start])
        if text[start - 1] == "\n":
            kept.append(BREAK)
        kept.append("\n" * text.count("\n", start, end))
        at = end
    return "".join(kept) + text[at:]


def _without_limits(text: str, notes: list[str]) -> str:
    """Return the text with a BREAK in place of each paragraph headed Constraints or Limits.

    If there was any, a line is added to `notes`.
    """
    text, count = LIMITS_PARAGRAPH.subn(lambda limits: BREAK + "\n" * limits[0].count("\n"), text)
    if count:
        notes.append("ignored the problem's limits")
    return text


def _can_be_first_answer(label: Label) -> bool:
    """Return whether a label follows a grid, or is the "Notice that" before the examples."""
    above = label.string[max(0, label.start() - CHARACTERS_ABOVE) : label.start()]
    last_lines = above.split("\n")[-LINES_ABOVE:]
    follows_grid = SIGN_OF_GRID.search(above) or any(map(may_be_row, last_lines))
    return bool(follows_grid) or "notice that" in label[0].lower()


def _end_of_answer(label: Label, next_label: Label | None, *, has_cases: bool) -> int:
    """Return the index in the text at which the output or explanation under a label ends.

    `has_cases` says that a heading such as "Case 2:" begins the next example.
    """
    if mark := _comment_mark_of(label):
        return _end_of_comment(label, mark)
    next_example = _start_of_next_example(label, next_label, has_cases=has_cases)
    if label["explanation"]:
        return next_example
    return _end_of_output(label, next_label, next_example)


def _comment_mark_of(label: Label) -> str:
    """Return the "# " or " * " that puts a label in a comment, or "" if it is not in one."""
    mark = COMMENT_MARK.match(label.string, label.start())
    if mark and ("#" in mark[0] or "/*" in label.string):  # with no /*, a star is a bullet
        return mark[0]
    return ""


def _end_of_comment(label: Label, mark: str) -> int:
    """Return where the lines that begin with `mark` end below a label, or reach an "Input"."""
    rest_of_comment = re.compile(rf".*+(?:\n{re.escape(mark)}(?!\W*+input).*+)*+", re.I)
    match = rest_of_comment.match(label.string, label.end())
    return match.end() if match else label.end()


def _start_of_next_example(label: Label, next_label: Label | None, *, has_cases: bool) -> int:
    """Return the index at which the next example begins, or else the end of the text.

    If one output follows another, the search stops at the end of the second one's label. With
    `has_cases`, a heading such as "Case 2:" begins an example too.
    """
    text = label.string
    start, end = label.end(), len(text)
    if label["explanation"]:
        start = _end_of_repeated_input(label, next_label)
    elif next_label and not next_label["explanation"]:
        end = next_label.end()
    if example := NEXT_EXAMPLE.search(text, start, end):
        end = example.start()
    if has_cases and (case := CASE_HEADING.search(text, label.end(), end)):
        end = max(label.end(), case.start() - 1)
    return end


def _end_of_repeated_input(label: Label, next_label: Label | None) -> int:
    """Return the end of an "Input" with which an explanation opens, or else of its own label."""
    text = label.string
    repeated = REPEATED_INPUT.match(text, label.end())
    if not repeated:
        return label.end()
    # An input that has an output of its own is no repeat, but the next example.
    has_output = next_label and not NEXT_EXAMPLE.search(text, repeated.end(), next_label.start())
    return label.end() if has_output else repeated.end()


def _end_of_output(label: Label, next_label: Label | None, next_example: int) -> int:
    """Return where an output ends: after its value, or after an explanation that has no label.

    `next_example` is the index at which the next example begins. The search goes no further.
    """
    text = label.string
    value = OUTPUT_VALUE.match(text, label.end(), next_example)
    if not value:
        return label.end()
    next_output = next_label if next_label and not next_label["explanation"] else None
    if next_label and next_label.start() < value.end():
        # Between two outputs in one paragraph, all but the first line is the second one's grid.
        if next_output and value["first_line"]:
            return value.end("first_line")
        return next_label.start()
    if next_output and next_output.start() < next_example:  # so a grid lies between the two
        return value.end()
    is_explained = UNLABELLED_EXPLANATION.match(text, value.end(), next_example)
    return next_example if is_explained else value.end()
