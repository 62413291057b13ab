"""Trying edits, the smallest first, until one of them makes the solution right.

A beginner's file often has several slips, and then no one edit is enough. So the edits that get
furthest are followed up with a second, and a third. An edit is evidence for its line if such a
chain is right on every board that is tried. Failing that, it is evidence only if it helps, and
mends the very sort of slip that the recording or the exception pointed to.
"""

from collections.abc import Callable, Iterator, Sequence
from time import monotonic
from typing import NamedTuple

from game.core.grid import Grid
from game.judge.child.edited import Outcome
from game.judge.imitations import Cause
from game.judge.mending import additions, expressions, names, statements
from game.judge.mending.code import Code, Edit
from game.judge.mending.variables import Variables
from game.judge.report import Lead
from game.judge.running.runners import Failure
from game.judge.trial import Progress

EditSort = Callable[[Code, Variables], Iterator[Edit]]
# Runs some text on some boards, until it has missed so many, with so many steps for each board.
TryOut = Callable[[str, Sequence[Grid], int, int], Outcome | Failure]

# Where several edits would mend a solution, the earlier sort is the likelier slip. Changes to what
# is there come first, since an addition in one place can often make up for a slip in another.
CHANGES: tuple[EditSort, ...] = (
    statements.other_assignment,
    expressions.other_collection,
    expressions.text_for_number,
    expressions.other_comparison,
    expressions.and_for_or,
    expressions.other_call,
    expressions.other_method,
    expressions.call_removed,
    statements.other_indent,
    statements.other_keyword,
    expressions.converted,
    expressions.other_step,
    expressions.other_constant,
    names.other_half_of_pair,
    expressions.other_sign,
    expressions.opposite_test,
    expressions.other_brackets,
    expressions.as_text,
    expressions.swapped,
    statements.result_kept,
    names.other_pair,
    expressions.off_by_one,
    statements.made_elsewhere,
    names.other_name,
)
# Among these, the edits that agree with the known cause are tried first.
OTHER_EDITS: tuple[EditSort, ...] = (
    additions.variable_shared,
    additions.argument_added,
    additions.ending_added,
    additions.step_added,
    names.offsets_for_positions,
    additions.test_extended,
    additions.mark_added,
    additions.sinking_added,
    names.other_number,
    statements.other_order,
    expressions.fewer_tests,
    statements.line_removed,
    additions.test_added,
    additions.sliding_added,
)

# Small boards that between them show the usual slips, so as to tell how far an edit has got.
PROBES = tuple(
    map(
        Grid.parse,
        (
            *("0", "1", "11", "1/1", "101", "1/0/1", "10/01", "01/10", "01/11", "11/11", "1101"),
            *("101/111", "11011", "110/001/001", "0000/0110/0000", "00000/01010/00000"),
            *("000000/011010/000010/000000", "11011/10001", "11010/10011", "11011/00000/10110"),
        ),
    )
)
BOARDS_A_REQUEST = 100
MOST_EDITS_IN_A_CHAIN = 3
MOST_FOLLOWED_UP = 3  # of the edits that mend only part of one version
MOST_STEPS_A_BOARD, SPARE_STEPS = 8000, 200
MOST_EDITS = 4000  # that are tried in one search
SEARCH_SECONDS = 4.0  # a slow computer stops sooner
LONGEST_TRY_SECONDS = 2.0  # for one edit, which only an endless step of Python's own can reach


# For some things that a run can show, the sorts of slip that would lead to them. Besides these, a
# slip agrees with a cause of its own name.
SLIPS_BEHIND = {
    "endless": ("marks", "no-effect"),
    "refill": ("marks", "no-effect"),
    "corners": ("direction",),
    "different-keys": ("islands", "misplaced"),
    "fills-water": ("condition", "characters"),
    "skipped": ("characters", "marks"),
    "index": ("bounds",),
    "bounds": ("wrap",),
}


class Version(NamedTuple):
    """The solution after some edits, and how it does on the probes."""

    text: str
    edits: tuple[Edit, ...]
    score: int  # how many it gets right
    lines_run: int


class Search:
    """One search for the edits that would mend a solution."""

    def __init__(
        self,
        try_out: TryOut,
        boards: Sequence[Grid],
        cause: Cause | None,
        line_that_raised: int | None,
        progress: Progress,
        *,
        is_for_a_step: bool = False,
    ) -> None:
        """Prepare to mend a solution that fails on the first of `boards`, and must pass them all.

        `progress` will be told how much of the time allowed has gone. In a step of Write it, a
        chain of edits must mend the code wholly, and none may mark a cell by sinking it.
        """
        self._is_for_a_step = is_for_a_step
        self._try_out = try_out
        self._progress = progress
        self._boards = list(dict.fromkeys((boards[0], *PROBES, *boards)))
        self._line_that_raised = line_that_raised or 0
        self._suspects = (cause.name, *SLIPS_BEHIND.get(cause.name, ())) if cause else ()
        self._deadline = monotonic() + SEARCH_SECONDS
        self._tried: set[str] = set()
        self._steps_a_board = MOST_STEPS_A_BOARD
        self._first_changes: list[Edit] = []  # those of `CHANGES` that the learner's text allows
        self._agreeing: list[Edit] = []  # first edits that help and fit the cause, the best first

    def lead(self, text: str) -> Lead | None:
        """Return the line whose edit mends the failing board, or None if there is no evidence."""
        # Some solutions begin with much work, such as making a 50×50 table, whatever the board.
        self._steps_a_board = SPARE_STEPS + self._outcome(text, PROBES[:1])["steps"]
        if all(self._outcome(text, self._boards[:1])["are_right"]):
            return None  # the fault comes by chance, or lies in something that the copy lacks
        edits = self._mended(self._version(text, ()), self._boards[0])
        if self._is_for_a_step and not edits:
            return None
        edit = edits[0] if edits else self._edit_that_the_run_bears_out()
        if not edit:
            return None
        effect = "With this change it gets further, but there is more to mend after that."
        if len(edits) == 1:
            others = len(self._boards) - 1
            effect = f"With this change it is right on this board, and on {others:,} more."
        return Lead(edit.line, edit.cause_in(text), edit.shown_in(text), effect)

    def _edit_that_the_run_bears_out(self) -> Edit | None:
        """Return an edit that helps and fits the cause, if there is no doubt about its line.

        That is so if all such changes are on one line, or if one is on the line that raised.
        Additions count only if there is no such change.
        """
        changes = [edit for edit in self._agreeing if edit in self._first_changes]
        on_line = {edit.line: edit for edit in reversed(changes or self._agreeing)}
        if len(on_line) == 1:
            return on_line.popitem()[1]
        return on_line.get(self._line_that_raised) if changes else None

    def _outcome(self, text: str, boards: Sequence[Grid], most_misses: int = 1) -> Outcome:
        """Run some text as the solution, until it has missed so many boards, and say how it did."""
        outcome = self._try_out(text, boards, most_misses, self._steps_a_board)
        if isinstance(outcome, Failure):  # it does not compile, or has gone over a limit
            return Outcome(are_right=[False], error=outcome.message, lines_run=0, steps=0)
        return outcome

    def _version(self, text: str, edits: tuple[Edit, ...]) -> Version:
        """Try some text on all the probes, and return it as a version."""
        self._tried.add(text)
        outcome = self._outcome(text, PROBES, len(PROBES))
        return Version(text, edits, sum(outcome["are_right"]), outcome["lines_run"])

    def _failing_board(self, text: str) -> Grid | None:
        """Return the first board on which some text is not right, or None."""
        for start in range(0, len(self._boards), BOARDS_A_REQUEST):
            are_right = self._outcome(text, self._boards[start:][:BOARDS_A_REQUEST])["are_right"]
            if not all(are_right):
                return self._boards[start + are_right.index(False)]
        return None

    def _mended(self, version: Version, grid: Grid) -> tuple[Edit, ...]:
        """Return a chain of edits that makes a version right, or () if none is found.

        The version fails on `grid`, and the next edit must do better there.
        """
        before = self._outcome(version.text, [grid])
        improved = []
        for edit, text in self._edits_of(version):
            after = self._outcome(text, [grid])
            if not (all(after["are_right"]) or _gets_past_error(before, after)):
                continue
            edited = self._version(text, (*version.edits, edit))
            if edited.score == len(PROBES) and not self._failing_board(text):
                return edited.edits
            if _is_an_improvement(version, edited, before, after):
                improved.append(edited)
        improved.sort(key=lambda edited: -edited.score)
        if not version.edits:
            self._agreeing = list(filter(self._agrees, (edited.edits[0] for edited in improved)))
        if len(version.edits) + 1 < MOST_EDITS_IN_A_CHAIN:
            for edited in improved[:MOST_FOLLOWED_UP]:
                board = self._failing_board(edited.text)
                if board and (edits := self._mended(edited, board)):
                    return edits
        return ()

    def _agrees(self, edit: Edit) -> bool:
        """Return whether an edit mends a sort of slip that would lead to the known cause."""
        return edit.slip.name in self._suspects

    def _edits_of(self, version: Version) -> Iterator[tuple[Edit, str]]:
        """Yield each edit that gives a text not yet tried, with that text, until time is up."""
        code = Code(version.text)
        variables = Variables(code)
        first = [edit for edit_sort in CHANGES for edit in edit_sort(code, variables)]
        left_out = additions.sinking_added if self._is_for_a_step else None
        others = (edit_sort for edit_sort in OTHER_EDITS if edit_sort is not left_out)
        edits = [edit for edit_sort in others for edit in edit_sort(code, variables)]
        if not version.edits:
            self._first_changes = first
            edits.sort(key=lambda edit: not self._agrees(edit))
        for edit in (*first, *edits):
            seconds_left = self._deadline - monotonic()
            if seconds_left < 0 or len(self._tried) > MOST_EDITS:
                return
            self._progress(1 - seconds_left / SEARCH_SECONDS)
            text = edit.applied_to(version.text)
            if text not in self._tried:
                self._tried.add(text)
                yield edit, text


def _is_an_improvement(version: Version, edited: Version, before: Outcome, after: Outcome) -> bool:
    """Return whether an edit does better on the probes, and not just by cutting off some code.

    `before` and `after` are how the two versions do on the board that the edit is meant to mend.
    """
    cuts_off = edited.lines_run < version.lines_run or after["lines_run"] < before["lines_run"]
    is_as_good = bool(before["error"]) and edited.score == version.score
    return (edited.score > version.score or is_as_good) and not cuts_off


def _gets_past_error(before: Outcome, after: Outcome) -> bool:
    """Return whether an edit has got rid of an error, and more lines now run."""
    is_gone = bool(before["error"]) and after["error"] != before["error"]
    return is_gone and after["lines_run"] > before["lines_run"]
