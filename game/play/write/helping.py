"""The help that fades in: its button, what it costs, and the note on how to use it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.core.words import counted
from game.judge.report import Lead
from game.play.write.code_area import CodeArea
from game.play.write.code_dialog import CodeDialog
from game.puzzles import scoring
from game.puzzles.exercises import BLANK
from game.puzzles.write.rules import WORTH, Help, WriteRound
from game.screens.screen import Dialog
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command
from game.widgets.dialogs import Question
from game.widgets.frame import Frame
from game.widgets.note_strip import Page
from game.widgets.theme import SMALL, mix

NAMES = {
    Help.HINT: "a hint",
    Help.OUTLINE: "the outline",
    Help.BLANKS: "fill in blanks",
    Help.LINES: "order the lines",
    Help.ANSWER: "the answer",
}
# What each help that can cost stars does, for the question that is asked before it.
OFFERS = {
    Help.BLANKS: "You get working code with its key parts left out, for you to fill in.",
    Help.LINES: "You get every line of the answer, shuffled, for you to put in order.",
    Help.ANSWER: "You get our code for this step, and this attempt ends.",
}
TALLEST_NOTE = 58  # of its words
NOTE_KEYS = ("f3",)


class Note(NamedTuple):
    """A few words to show under the code, and any button that goes with them."""

    words: str
    command: Command | None = None


class HelpGiver:
    """Gives each help in turn, and says under the code what to do with it."""

    def __init__(
        self,
        code: CodeArea,
        open_dialog: Callable[[Dialog], None],
        given: Callable[[Help], None],
    ) -> None:
        """Prepare to help with some code. `given` is told of each help as it is given."""
        self._code = code
        self._exercise = code.draft.exercise
        self._open_dialog = open_dialog
        self._given = given
        self.shows_hint = False

    def next_help(self, played: WriteRound) -> Command:
        """Return the command for the help after the last one taken, or else for the hint again."""
        help = Help(played.help + 1) if played.help < Help.ANSWER else Help.HINT
        return Command(f"Help me: {NAMES[help]}", partial(self._offer, help, played), ("f2",))

    def earlier_help(self, played: WriteRound) -> list[Command]:
        """Return a command to have again each help that has been taken."""
        return [
            Command(f"Help again: {name}", partial(self._offer, help, played))
            for help, name in NAMES.items()
            if help <= played.help
        ]

    def _offer(self, help: Help, played: WriteRound) -> None:
        """Give some help, but ask first if it costs stars or is the answer."""
        left = scoring.stars(WORTH[help])
        if left >= scoring.stars(played.worth) and help != Help.ANSWER:
            self._give(help)
            return
        text = (
            f"{OFFERS[help]} A pass then earns {counted(left, 'star')}. You can still win all "
            "three afterwards, by writing it again from nothing.\n"
            "Your own code is kept in the menu, in Earlier versions."
        )
        answer = Command("Yes, help me", partial(self._give, help))
        self._open_dialog(Question(f"{NAMES[help].capitalize()}?", text, [answer], "Not yet"))

    def _give(self, help: Help) -> None:
        """Give some help, and turn the note to it."""
        if help > Help.HINT:
            self._code.put_in(help)
        self.shows_hint = help == Help.HINT
        self._given(help)

    def note(self, played: WriteRound, lead: Lead | None, *, has_passed: bool) -> Note:
        """Return the hint if it was the last help given, or else the note on what to do next.

        `lead` is the line to change in this very code, if a run has found one.
        """
        note = self._what_to_do(played, has_passed=has_passed)
        if not self.shows_hint:
            return note
        words = f"{played.level.hint.strip()} {self._exercise.hint_about(self._code.text)}".strip()
        if not lead:
            return Note(words, note.command)
        key = "Take out any line marked -, and put in any marked +."
        edit = CodeDialog(f"Line {lead.line}", f"{key} {lead.effect}", "\n".join(lead.edit))
        return Note(words, Command("Show the change", partial(self._open_dialog, edit), NOTE_KEYS))

    def _what_to_do(self, played: WriteRound, *, has_passed: bool) -> Note:
        """Return the note on the help that is in the code or, if there is none, the intro."""
        code, version = self._code, self._code.draft.version
        again = Command("Write it again", code.start_again, NOTE_KEYS)
        is_what_passed = has_passed or code.draft.is_as_it_passed
        if is_what_passed and scoring.stars(played.worth) < 3:
            return Note("Now write it again from nothing, for three stars.", again)
        if version.is_being_ordered:
            words = (
                "Drag the lines into order, and then Run. With the keyboard, Space picks a line "
                "up and the arrows move it."
            )
            return Note(words, Command("Type instead", code.draft.stop_ordering, NOTE_KEYS))
        if blanks := version.text.count(BLANK):
            words = f"{counted(blanks, 'blank')} to fill in. The comments say what each is for."
            return Note(words, Command("Next blank", code.go_to_next_blank, NOTE_KEYS))
        if version.help == Help.ANSWER:
            words = "You have seen the answer. Run it, and then write it yourself for three stars."
            return Note(words, again)
        if played.worth < WORTH[Help(version.help)] and not played.is_capped:
            return Note("The help that you took counts for your first pass, but not after that.")
        if version.help == Help.OUTLINE and not has_passed:
            if "#" not in version.text:
                outline = Command("The outline", partial(self._give, Help.OUTLINE), NOTE_KEYS)
                return Note("Does your code do each thing that the outline lists?", outline)
            hint = Command("A hint", partial(self._give, Help.HINT), NOTE_KEYS)
            words = "Under each comment, write a line that does what it says."
            return Note(words, None if self.shows_hint else hint)
        return Note(played.level.intro.strip())


def draw_note(frame: Frame, box: Box, note: Note, open_page: Callable[[Page], None]) -> None:
    """Draw a note on a card, in room taken off the bottom of `box`. An empty one takes none."""
    if not note.words:
        return
    theme = frame.theme
    commands = [note.command] if note.command else []

    def width_of(command: Command) -> float:
        """Return the width of a command's button."""
        return frame.width_of(command.label, SMALL) + 52

    def height_of_words() -> float:
        """Return the height of the words, beside the buttons that there are so far."""
        return frame.height_of(
            note.words, box.w - 22 - sum(width_of(it) + 6 for it in commands), SMALL
        )

    if height_of_words() > TALLEST_NOTE:
        commands.append(Command("Read all", partial(open_page, Page("Note", note.words))))
    card = box.take_bottom(max(28, min(TALLEST_NOTE, height_of_words())) + 10, 6)
    frame.panel(card, mix(theme.panel, theme.gold, 0.14), 9)
    inside = card.inset(5)
    inside.take_left(7)
    for command in commands:
        place = inside.take_right(width_of(command), 6)
        button(frame, place.middle(place.w, 28), command, style=SMALL)
    frame.paragraph(note.words, inside, SMALL, middle=True)
