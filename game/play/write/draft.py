"""One step's code while it is being written. Each change is saved, and replaced text is kept."""

from collections.abc import Callable
from dataclasses import replace

from game.files.saves.save_file import SaveFile
from game.files.saves.written_code import StepCode, Version, WrittenCode
from game.puzzles.exercises import Exercise
from game.puzzles.write.rules import Help


def has_passed_with(step: StepCode, text: str) -> bool:
    """Return whether a text is the one that last passed a step, but for any spaces at its end."""
    return bool(step.passed) and text.rstrip() == step.passed.rstrip()


class Draft:
    """The version of a step's code that this screen shows, and all else that is saved with it."""

    def __init__(self, exercise: Exercise, file: SaveFile[WrittenCode] | None) -> None:
        """Start from the code in `file`. With no file, as in a test-play, nothing is saved."""
        self.exercise = exercise
        self._file = file
        self._unkept = WrittenCode()  # stands in for the contents of a file, if there is none
        self.version = self.saved.present or Version(exercise.starter)

    @property
    def written(self) -> WrittenCode:
        """The code of every step."""
        return self._file.value if self._file else self._unkept

    @property
    def saved(self) -> StepCode:
        """All that is kept for this step."""
        return self.written.of(self.exercise.name)

    @property
    def is_as_it_passed(self) -> bool:
        """Whether the present text is the one that last passed."""
        return has_passed_with(self.saved, self.version.text)

    def edit(self, text: str) -> None:
        """Save the text after the player has changed it.

        A version that was set aside may arrive whole in an empty function, by Undo or by a paste.
        The help that went into it then comes back too.
        """
        if not self.exercise.is_written_in(self.version.text):
            for version in self.saved.set_aside:
                if version.text.strip() == text.strip():
                    help = max(version.help, self.version.help)
                    self._become(replace(version, text=text, help=help))
                    return
        self._become(replace(self.version, text=text))

    def take_help(self, help: Help, text: str) -> None:
        """Change to a text that holds some help, and set the present one aside."""
        is_rewritten = self.version.is_rewritten and help < Help.ANSWER
        helped = Version(text, max(help, self.version.help), is_rewritten, help == Help.LINES)
        self._replace_with(helped)

    def note_help(self, help: Help) -> None:
        """Save that some help has gone into the present text, which stays as it is."""
        self._become(replace(self.version, help=max(help, self.version.help)))

    def start_again(self) -> None:
        """Go back to the starter, free of all help, and set the present text aside."""
        self._replace_with(Version(self.exercise.starter, is_rewritten=True))

    def bring_back(self, version: Version) -> None:
        """Swap the present text for one that was set aside. Help that is in either one counts."""
        self._replace_with(replace(version, help=max(version.help, self.version.help)))

    def stop_ordering(self) -> None:
        """Make the lines that were being put in order into text that can be typed in."""
        self._become(replace(self.version, is_being_ordered=False))

    def note_pass(self, text: str) -> None:
        """Save a text as the one that last passed, and as a version that can be brought back."""
        version = replace(self.version, text=text, is_being_ordered=False)
        self._update(lambda step: replace(step.setting_aside(version), passed=text))

    def note_demo(self) -> None:
        """Save that the step's demo has opened, so that it does not open by itself again."""
        self._update(lambda step: replace(step, has_seen_demo=True))

    def write_to_disk(self) -> None:
        """Wait until any code has reached the disk, which a key press is too quick to do."""
        if self.saved.present:
            self._update(lambda step: step)

    def take_up_saved(self) -> bool:
        """Change to any text that another window has saved, and return whether there was one."""
        if self._file:
            self._file.refresh()
        earlier, self.version = self.version, self.saved.present or self.version
        return self.version != earlier

    def _replace_with(self, new: Version) -> None:
        """Set the present version aside, and save a new one."""
        old = self.version
        self._update(lambda step: self._keeping(step, old))
        self._become(new)

    def _become(self, new: Version) -> None:
        """Save a new version. One that another window has saved meanwhile is set aside."""
        old, self.version = self.version, new

        def change(step: StepCode) -> StepCode:
            """Return the step with the new version, keeping any that this window never saw."""
            if step.present and step.present not in (old, new):
                step = self._keeping(step, step.present)
            return replace(step, present=new)

        if new != old:
            self._update(change, durable=False)

    def _keeping(self, step: StepCode, version: Version) -> StepCode:
        """Return a step with a version set aside, unless that is only the starter."""
        return step if version.text == self.exercise.starter else step.setting_aside(version)

    def _update(self, change: Callable[[StepCode], StepCode], *, durable: bool = True) -> None:
        """Make a change to this step, in the file if there is one."""
        if self._file:
            self._file.update(
                lambda written: written.changed(self.exercise.name, change), durable=durable
            )
        else:
            self._unkept = self._unkept.changed(self.exercise.name, change)
