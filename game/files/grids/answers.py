"""Leaving out a problem's outputs, explanations and limits, which may look like its grids."""

import re
from itertools import pairwise

from game.files.grids.lines import BREAK, may_be_row

_LEAD = r"[ \t*#_`-]*+"  # the marks of a heading, a bullet, bold type or code
_LABEL_END = r"(?: ?#?[0-9]++)?[ *_`]*+(?::[ *_]*+|$)"
_OUTPUT = r"(?:sample |expected |correct )?(?:output|answer|stdout)|expected(?=[^a-z\n\[{]*+$)"
_ON_AN_EXAMPLE = (
    r"(?:in|for) (?:this|the above) (?:example|case)\b(?=.*\b(?:island|shape)s? .*are\b)"
)
_EXPLANATION = rf"explanation(?![a-z])|notice that{_LABEL_END}|{_ON_AN_EXAMPLE}"
_START = r"(?<=[\n\]}])|\A|(?<=[0-9])(?= ++explanation)"
ANSWER = re.compile(
    rf"(?:{_START}){_LEAD}(?:(?:{_OUTPUT}){_LABEL_END}|(?P<explanation>{_EXPLANATION})"
    r"|given the above\b.{0,60}\breturns? (?=[0-9]))",
    re.I | re.M,
)
_ROW = r"[01#.xolw*~, ]{2,}+"
_MAY_BEGIN_A_GRID = rf"{_ROW}\n{_ROW}$|.*(?:\[\[|\{{\{{|[\[{{]$|input|example)"
LIMITS = re.compile(
    rf"^{_LEAD}(?:constraints|limits)[ *_:]*+\n\s*+(?:(?!{_MAY_BEGIN_A_GRID}).++\n?)++", re.I | re.M
)
# On the label's own line, or a paragraph of numbers below it.
VALUE = re.compile(r" *+[^\s\[{].*+|\s*+(?P<first>(?:[\d\[{`#.]|case\b).*+)(?:\n *+\S.*+)*+", re.I)
# An explanation with no such label, straight after the output.
_ABOUT_ISLANDS = r"(?:the|there|these|both)\b(?=.*\b(?:island|shape))(?!.*(?:\?|next|another))"
EXPLAINS = re.compile(
    rf"(?:\s|```)*+{_LEAD}(?:(?:note|reason|why)\W*?[:\n]|{_ABOUT_ISLANDS})", re.I
)

_INPUT = r"(?:sample |example )?(?:input|stdin)(?![a-z]| grid| matrix| is)"
_EXAMPLE = r"examples?(?=(?: #?\w++)?[ *_]*+(?::|$)| #?[0-9])"
_OTHER_HEADING = r"#{2,3} (?!.*(?:island|shape))\W*+\w"
QUESTION = re.compile(
    rf"\n{_LEAD}(?:{_INPUT}|{_EXAMPLE})|\n{_OTHER_HEADING}|\"{{3}}|\*/", re.I | re.M
)
REPEATED_INPUT = re.compile(rf"[\s:*_]*+{_LEAD}{_INPUT}", re.I)
CASE = re.compile(rf"^{_LEAD}(?:test )?case\b.*[^\d\s]$", re.I | re.M)
# In a comment, an answer ends with the comment. Markdown's "# Output" has an empty line below it.
COMMENT_MARK = re.compile(r" *+[#*] (?![#*]|[\w :]*+\n(?:\n|```)(?<!\d\n\n))")
GRID_END = re.compile(r"[]}]|[01#.]{2}|[01#]\s*+$")


def without_answers(text: str, notes: list[str]) -> str:
    """Return the text without its outputs, explanations and limits. Lines keep their places."""
    kept, at = "", 0
    text, count = LIMITS.subn(lambda limits: BREAK + "\n" * limits[0].count("\n"), text)
    notes += ["ignored the problem's limits"] if count else []
    labels = list(ANSWER.finditer(text))
    # An explanation may go through the cases too, so they count only if they head the examples.
    has_cases = bool(labels and CASE.search(text, 0, labels[0].start()))
    for label, later in pairwise([*labels, None]):
        if not label or label.start() < at or not (at or _is_about_a_grid(label)):
            continue
        end = _end_of_answer(label, later, has_cases=has_cases)
        if not at:
            line = text.count("\n", 0, label.end()) + 1
            notes.append(f"ignored the example's output, from line {line}")
        mark = BREAK if text[label.start() - 1] == "\n" else ""
        kept += text[at : label.start()] + mark + "\n" * text.count("\n", label.start(), end)
        at = end
    return kept + text[at:]


def _end_of_answer(label: re.Match[str], later: re.Match[str] | None, *, has_cases: bool) -> int:
    """Return where an output's value ends, or an explanation, which runs to the next example."""
    text, start = label.string, label.end()
    if (mark := COMMENT_MARK.match(text, label.start())) and ("#" in mark[0] or "/*" in text):
        comment = re.compile(rf".*+(?:\n{re.escape(mark[0])}(?!\W*+input).*+)*+", re.I)
        return found.end() if (found := comment.match(text, start)) else start
    next_output = later if later and not (later["explanation"] or label["explanation"]) else None
    end = next_output.end() if next_output else len(text)
    # An explanation may open by giving its input again. The next example's would have an output.
    again = REPEATED_INPUT.match(text, start) if label["explanation"] else None
    if again and later and not QUESTION.search(text, again.end(), later.start()):
        again = None
    if question := QUESTION.search(text, again.end() if again else start, end):
        end = question.start()
    if has_cases and (case := CASE.search(text, start, end)):
        end = max(start, case.start() - 1)
    if label["explanation"]:
        return end
    if not (value := VALUE.match(text, start, end)):
        return start
    if later and later.start() < value.end():
        return value.end("first") if next_output and value["first"] else later.start()
    is_explained = EXPLAINS.match(text, value.end(), end)
    return end if is_explained and not (next_output and next_output.start() < end) else value.end()


def _is_about_a_grid(label: re.Match[str]) -> bool:
    """Return whether a label follows a grid. If not, its "output" is a grid that was printed."""
    above = label.string[max(0, label.start() - 400) : label.start()]
    follows_a_grid = GRID_END.search(above) or any(map(may_be_row, above.split("\n")[-5:]))
    return bool(follows_a_grid) or "notice that" in label[0].lower()
