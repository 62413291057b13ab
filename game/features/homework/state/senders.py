"""Who sent what, as far as a course site or a student's own folder says.

A hand-in has only the name that was typed into the game. Its *sender* is the student whose
submission it was found in. One that was pasted, or found in a chat or a form's sheet, has none.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.features.homework.state.hand_in import HandIn, PackCopy
from game.files.downloads import sites

Sender = sites.Student
Senders = Mapping[HandIn, Sequence[Sender]]  # a code that was passed around has several

NO_HAND_IN = "No hand-in"


@dataclass(frozen=True)
class Missing:
    """A student whose submission has no hand-in for the pack that their class handed in."""

    sender: Sender
    copy: PackCopy
    sent: str  # what came instead, in words that complete "Sent ...", such as "essay.docx"

    @property
    def name(self) -> str:
        """The student's name, as the course site or their folder gave it."""
        return self.sender.name

    @property
    def remark(self) -> str:
        """Two short sentences, which say that there is no hand-in and what came instead."""
        return f"{NO_HAND_IN}. Sent {self.sent}."
