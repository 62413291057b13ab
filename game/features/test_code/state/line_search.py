"""The search for the line to change, and how much of its help the learner has asked to see."""

from functools import partial

from game.core.jobs import Job
from game.judge.report import Lead, Report
from game.judge.testing import Options, on_all_cores, with_lead


class LineSearch:
    """A search that goes on behind a verdict. What it finds is shown only as it is asked for."""

    def __init__(self, report: Report) -> None:
        """Take a report, which may have a lead already. Nothing runs until `start` is called."""
        self.report = report  # it gains its lead when the search finds one
        self.was_stopped = False
        self.is_line_wanted = False
        self.is_edit_wanted = False
        self._job: Job[list[Report]] | None = None

    @property
    def is_searching(self) -> bool:
        """Whether the search has begun, and has neither ended nor been stopped."""
        return self._job is not None

    @property
    def has_line_to_offer(self) -> bool:
        """Whether there is a line that has not been asked for, or the search may yet find one."""
        may_be_found = self.is_searching or self.was_stopped
        return not self.is_line_wanted and (may_be_found or self.report.lead is not None)

    @property
    def found_nothing(self) -> bool:
        """Whether the search has run to its end with no evidence for any line."""
        is_over = not (self.is_searching or self.was_stopped)
        return is_over and self.report.may_have_a_lead and not self.report.lead

    @property
    def shown_lead(self) -> Lead | None:
        """The lead, once it has been both found and asked for. Until then, None."""
        return self.report.lead if self.is_line_wanted else None

    def start(self) -> None:
        """Begin to search in a child process, if the report is one that may have a lead."""
        report = self.report
        if report.may_have_a_lead:
            options = Options(report.rules, problem=report.problem)
            self._job = Job(on_all_cores([partial(with_lead, report, options)]))
            self.was_stopped = False

    def advance(self) -> bool:
        """Look in on the search, and return whether it has just ended. Raises BadInput."""
        if not (self._job and self._job.advance()):
            return False
        [self.report] = self._job.result
        self._job = None
        return True

    def stop(self) -> None:
        """End the search and its child process, if it is still going."""
        if self._job:
            self._job.cancel()
            self._job = None
            self.was_stopped = True
            self.is_line_wanted = False

    def ask_for_line(self) -> None:
        """Have the line shown as soon as it is known. A search that was stopped begins again."""
        if self.was_stopped:
            self.start()
        self.is_line_wanted = True

    def ask_for_edit(self) -> None:
        """Have the edit shown as well as the line."""
        self.is_edit_wanted = True
