"""Finding the hand-ins in one text or file: a message, saved mail, a form's sheet or a document."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from game.core.errors import BadInput, quoted, visible
from game.features.homework.state.hand_in import DamagedHandIn, HandIn
from game.features.homework.state.hand_in import decode as decode_hand_in
from game.files.archives import mails_in
from game.files.decoding import checked_text, decode_anything, with_plain_line_ends
from game.files.downloads.tree import File, Unzipper, files_in
from game.files.limits import MAX_BYTES, check_size

HOLDS_NO_HAND_IN = "it holds no hand-in"
DEEPEST_NESTING = 3  # documents, zips and attachments, one inside another
LONGEST_LEAD = 40  # characters before a damaged code that are quoted, to show whose it may be
# A workbook or a document is a zip too. It can be told by having a file of one of these names.
DOCUMENT_MARKS = ("[Content_Types].xml", "mimetype")

# One of the things that mail, chat and pages put inside a long word.
_BREAK = r"""(?:
    =\n                             # a mail's soft line break
    | [\s>\xad\u200b-\u200f\u2060]  # a space, a quote mark or an invisible character
    | </?[a-zA-Z][^<>]{0,300}>      # an HTML tag, such as <wbr>
    | &gt; | &nbsp;
    | \\[rn]                        # a line break as JSON writes it
)"""
BREAK = re.compile(_BREAK, re.VERBOSE)
# "ISLE1HANDIN", with any version number, and with a few breaks allowed between its letters.
CODE_START = re.compile(
    (_BREAK + "{0,4}+").join([*"ISLE", "[0-9]{1,4}", *"HANDIN"]), re.IGNORECASE | re.VERBOSE
)
LETTERS_AND_BREAKS = re.compile(rf"(?: [A-Za-z0-9]++ | {_BREAK} )*+", re.VERBOSE)
# What follows the prefix in a real code, but not where a message only mentions the prefix.
CODE_CONTINUES = re.compile(r"[A-Za-z0-9]|\s+[A-Z2-7]{20}")
# The whole of a damaged code.
DAMAGED_CODE = re.compile(
    rf"""
    [^\s,;]*+                                      # its first word
    (?:                                            # and each line that it was wrapped on to,
        {_BREAK}*+ [A-Z2-7]{{8}}                   # which begins as base32 does
        [^\s,;]{{0,92}}+ (?![^\s,;])               # and has at most 100 characters
    )*+
    """,
    re.VERBOSE,
)
# A code that has lost its prefix.
HEADLESS_CODE = re.compile(
    r"""
    (?<![A-Z2-7])
    (?= [A-Z]{1,59}[2-7] | [2-7]{1,59}[A-Z] )  # it has both letters and digits
    [A-Z2-7]{60,}                              # and is a long stretch of base32
    """,
    re.VERBOSE,
)


@dataclass
class Findings:
    """The hand-ins found so far in texts and files, and whatever could not be read."""

    hand_ins: list[tuple[str, HandIn]] = field(default_factory=list)  # (code, hand-in) pairs
    damaged: list[str] = field(default_factory=list)  # where each is, and what is wrong
    passed_over: list[str] = field(default_factory=list)  # files that hold none, and why
    _bytes_left: int = MAX_BYTES  # bytes that may still be unpacked from this file

    @property
    def count(self) -> int:
        """How many hand-ins were found, including the damaged ones."""
        return len(self.hand_ins) + len(self.damaged)

    def include(self, other: "Findings") -> None:
        """Add all that another search has found."""
        self.hand_ins += other.hand_ins
        self.damaged += other.damaged
        self.passed_over += other.passed_over

    def read_text(self, text: str, source: str) -> None:
        """Add every hand-in in a text, and report each damaged one by `source` and line."""
        text = with_plain_line_ends(text)
        starts = [match.start() for match in CODE_START.finditer(text)]
        if not starts:
            return
        line = 1
        counted_to = 0  # lines are counted only once, however many codes are damaged

        def report_damage(position: int, error: BadInput) -> None:
            """Add an error to `damaged`, with its line and a clue to whose code it is."""
            nonlocal line, counted_to
            line += text.count("\n", counted_to, position)
            counted_to = position
            before = text[max(0, position - LONGEST_LEAD) : position]
            lead = before.rpartition("\n")[2].strip(' \t,;>"')
            is_named = isinstance(error, DamagedHandIn) and error.is_named
            after = f", after {quoted(lead)}" if lead and not is_named else ""
            self.damaged.append(f"{source}, line {line}{after}: {error}")

        for start, end in pairwise([0, *starts, len(text)]):
            search_from = start
            try:
                code = self._read_code(text[start:end])
            except BadInput as error:
                report_damage(start, error)
                code = ""
                damaged_code = DAMAGED_CODE.match(text, start, end)
                search_from = damaged_code.end() if damaged_code else end
            for headless in HEADLESS_CODE.finditer(text, search_from, end):
                is_line_of_code = headless[0][:20] in code
                if not is_line_of_code:
                    report_damage(headless.start(), BadInput("a hand-in has lost its beginning"))

    def _read_code(self, text: str) -> str:
        """Add the hand-in that a text begins with, and return its code, or "" if there is none.

        Raises BadInput if the code is damaged or too new.
        """
        prefix = CODE_START.match(text)
        wrapped = prefix and LETTERS_AND_BREAKS.match(text)
        if not prefix or not wrapped:
            return ""
        try:
            hand_in, code = decode_hand_in(BREAK.sub("", wrapped[0]))
        except BadInput:
            if CODE_CONTINUES.match(text, prefix.end()):
                raise
            return ""  # the message only mentions how a code begins
        self.hand_ins.append((code, hand_in))
        return code

    def read_bytes(self, data: bytes, source: str) -> None:
        """Add the hand-ins in a text, a mail or a zip, or say in `passed_over` why none.

        `source` is what messages call the data.
        """
        self.read_file(lambda: data, source)

    def read_file(self, fetch: Callable[[], bytes], source: str) -> None:
        """Do as `read_bytes` does with what `fetch` returns, or note the BadInput it raises."""
        self._bytes_left = MAX_BYTES
        self._read_or_pass_over(fetch, source, DEEPEST_NESTING)

    def _read_or_pass_over(self, fetch: Callable[[], bytes], place: str, depth: int) -> None:
        """Add the hand-ins in the file that `fetch` returns, or say in `passed_over` why not.

        `place` names the file in messages. Zips and mails are opened `depth` levels down.
        """
        before = self.count, len(self.passed_over)
        try:
            self._read_contents(fetch(), place, depth)
            if (self.count, len(self.passed_over)) == before:
                raise BadInput(HOLDS_NO_HAND_IN)
        except BadInput as error:
            self.passed_over.append(f"{place}: {error}")

    def _read_contents(self, data: bytes, place: str, depth: int) -> None:
        """Add the hand-ins in a zip, in saved mail or in a text. Raises BadInput.

        `place` is what messages call the data. `depth` is how many more zips or mails may be
        opened, one inside another; at 0 the data is read as text.
        """
        check_size(len(data))
        if depth and data.startswith(b"PK\3\4"):
            self._read_zip(data, place, depth - 1)
        elif depth and (mails := mails_in(data)):
            for sender, parts in mails:
                mail_place = f"{place}, from {quoted(sender)}" if sender else place
                self._read_mail(parts, mail_place, depth - 1)
        else:
            self.read_text(_text_of(data), place)

    def _read_zip(self, data: bytes, place: str, depth: int) -> None:
        """Add the hand-ins in a document, or in a zip that is no download. Raises BadInput.

        `place` is what messages call the zip. `depth` is how many more zips or mails may be opened
        inside it, one within another.
        """
        folder = Unzipper().folder_of(File(place, place, len(data), lambda: data))
        is_document = any(entry.name in DOCUMENT_MARKS for entry in folder.entries)
        self.passed_over += map(visible, folder.problems)
        for file in files_in(folder):
            fetch = partial(self._unpack_within_limit, file)
            if is_document:  # most of its parts are not meant to hold anything
                with suppress(BadInput):
                    self._read_contents(fetch(), place, depth)
            else:
                self._read_or_pass_over(fetch, visible(file.place), depth)

    def _unpack_within_limit(self, file: File) -> bytes:
        """Return one file of a zip. Raises BadInput if it takes the zip past the limit."""
        if file.size > self._bytes_left:
            raise BadInput(f"the zip unpacks to more than the limit of {MAX_BYTES >> 20} MB")
        self._bytes_left -= file.size
        return file.read()

    def _read_mail(self, parts: list[bytes], place: str, depth: int) -> None:
        """Add the hand-ins in the parts of one mail, leaving out those that an earlier part had.

        A mail often holds its message twice, as plain text and as HTML. `place` is what messages
        call the mail. `depth` is how many more zips or mails may be opened inside it, one within
        another.
        """
        seen_codes: set[str] = set()
        seen_causes: set[str] = set()
        for part in parts:
            inner = Findings(_bytes_left=self._bytes_left)
            with suppress(BadInput):  # such as a picture
                inner._read_contents(part, place, depth)
            self.hand_ins += [pair for pair in inner.hand_ins if pair[0] not in seen_codes]
            self.damaged += [
                report for report in inner.damaged if cause_in(report) not in seen_causes
            ]
            seen_codes.update(code for code, _ in inner.hand_ins)
            seen_causes.update(map(cause_in, inner.damaged))
            self._bytes_left = inner._bytes_left


def cause_in(report: str) -> str:
    """Return what a report of a code or a file says is wrong, without where that was."""
    return report.rpartition(": ")[2]


def _text_of(data: bytes) -> str:
    """Return a file's text, to look for codes in. Raises BadInput for a binary file with none.

    A code is ASCII and has a checksum, so it is safe to read from rich text, from a mail
    program's binary file, or in any encoding.
    """
    text = decode_anything(data).text
    without_nuls = text.replace("\0", "")  # binary files often store a NUL after each letter
    return without_nuls if CODE_START.search(without_nuls) else checked_text(data, text)
