"""Following a solution's file, to notice when the learner saves it in their own editor."""

from game.core.errors import within
from game.files.downloads.sites import short_name
from game.files.saves.documents import Stamp, stamp_of
from game.judge.problems import Problem
from game.judge.source.class_work import StudentWork
from game.judge.source.text import Source, read_solution


class FollowedCode:
    """A solution as it was last read, and the means to read it again."""

    def __init__(
        self, source: Source, work: StudentWork | None = None, *, is_saved_since: bool = False
    ) -> None:
        """Follow some code. `work` is all that a student handed in, if the code is theirs.

        `is_saved_since` means that its file is already known to have changed.
        """
        self.source = source
        self.work = work
        self.is_saved_since = is_saved_since
        self._stamp = self._stamp_now()

    @property
    def name(self) -> str:
        """What to call the code: its file's name, after its student's if it is one of a class's."""
        if not self.work:
            return self.source.name
        names = (self.work.student.name, short_name(self.source.name))
        return "  ·  ".join(dict.fromkeys(names))  # a loose file's name is its student's too

    def _stamp_now(self) -> Stamp | None:
        """Return the time and size that the file has now, or None if there is no file."""
        return stamp_of(self.source.path) if self.source.path else None

    def notices_a_save(self) -> bool:
        """Return whether the file has been saved since this was last asked."""
        earlier, self._stamp = self._stamp, self._stamp_now()
        self.is_saved_since |= self._stamp != earlier
        return self._stamp != earlier

    def reread(self, problem: Problem) -> "FollowedCode":
        """Return the code that is in the file now, or the same code if it was pasted.

        Of a student's files, it is the likeliest for `problem`. Raises BadInput.
        """
        source = self.source
        fresh = FollowedCode(source, self.work)  # stamped first, so that no later save is missed
        with within(str(source.path or source.name)):
            if self.work:
                fresh.source = self.work.for_problem(problem).read()
            elif source.path:
                fresh.source = read_solution(source.path, source.name)
        return fresh
