"""Finding hand-ins in whatever they arrive in: messages, a form's sheet, a folder or a zip."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from game.core.errors import BadInput, quoted, visible
from game.features.homework.state.hand_in import Copy, Damaged, HandIn
from game.features.homework.state.hand_in import decode as decode_hand_in
from game.files.archives import mails_in, members_of
from game.files.decoding import checked_text, decode_anything, with_plain_line_ends
from game.files.limits import MAX_BYTES, check_size
from game.files.reader import bytes_of, natural_order

WHAT_ONE_IS = "A hand-in is a long word that begins ISLE1HANDIN."
MOST_FILES = 5000
DEEPEST = 3  # folders, zips and attachments, one inside another
HIDDEN = re.compile(r"\.(?!\.?$)|~\$|__MACOSX")
DOCUMENT_MARKS = ("[Content_Types].xml", "mimetype")  # a workbook or a document is a zip too
# What mail, chat and pages put inside a long word.
BREAK = r"(?:=\n|[\s>\xad\u200b-\u200f\u2060]|</?[a-zA-Z][^<>]{0,300}>|&gt;|&nbsp;|\\[rn])"
START = re.compile(f"{BREAK}{{0,4}}+".join([*"ISLE", "[0-9]{1,4}", *"HANDIN"]), re.I)
WRAPPED = re.compile(rf"(?:[A-Za-z0-9]++|{BREAK})*+")
BREAKS = re.compile(BREAK)
# A damaged code's word, and any lines that it was wrapped over. A longer line is something else.
CAPITALS = re.compile(rf"[^\s,;]*+(?:{BREAK}*+[A-Z2-7]{{8}}[^\s,;]{{0,92}}+(?![^\s,;]))*+")
HEADLESS = re.compile(r"(?<![A-Z2-7])(?=[A-Z]{1,59}[2-7]|[2-7]{1,59}[A-Z])[A-Z2-7]{60,}")


@dataclass
class Inbox:
    hand_ins: list[tuple[str, HandIn]] = field(default_factory=list)  # each after its code
    damaged: list[str] = field(default_factory=list)  # where each is, and what is wrong
    passed_over: list[str] = field(default_factory=list)  # files that hold none, and why
    _room: int = MAX_BYTES  # how much more of the file in hand may be unpacked

    @property
    def count(self) -> int:
        return len(self.hand_ins) + len(self.damaged)

    @property
    def copies(self) -> list[Copy]:
        """Of the packs that they are for, commonest first."""
        return [copy for copy, _ in Counter(each.copy for _, each in self.hand_ins).most_common()]

    def read_text(self, text: str, source: str) -> None:
        text, line, counted_to = with_plain_line_ends(text), 1, 0
        starts = [each.start() for each in START.finditer(text)]

        def complain(at: int, error: BadInput) -> None:
            nonlocal line, counted_to
            line, counted_to = line + text.count("\n", counted_to, at), at
            lead = text[max(0, at - 40) : at].rpartition("\n")[2].strip(' \t,;>"')
            is_named = isinstance(error, Damaged) and error.is_named
            after = f", after {quoted(lead)}" if lead and not is_named else ""
            self.damaged.append(f"{source}, line {line}{after}: {error}")

        for start, end in zip([0, *starts], [*starts, len(text)] if starts else [], strict=False):
            try:
                code, after = self._read_code(text[start:end]), start
            except BadInput as error:
                complain(start, error)
                code, after = "", rest.end() if (rest := CAPITALS.match(text, start, end)) else end
            for tail in HEADLESS.finditer(text, after, end):
                if tail[0][:20] not in code:  # or it is a line of that one
                    complain(tail.start(), BadInput("a hand-in has lost its beginning"))

    def _read_code(self, text: str) -> str:
        """Returns the code that the text begins with, if any. Raises BadInput."""
        if not (prefix := START.match(text)) or not (wrapped := WRAPPED.match(text)):
            return ""
        try:
            hand_in, code = decode_hand_in(BREAKS.sub("", wrapped[0]))
        except BadInput:
            if re.match(r"[A-Za-z0-9]|\s+[A-Z2-7]{20}", text[prefix.end() :]):
                raise
            return ""  # the message only speaks of how a code begins
        self.hand_ins.append((code, hand_in))
        return code

    def read_bytes(self, data: bytes, source: str) -> None:
        """If it gives nothing, `passed_over` says why."""
        self._room = MAX_BYTES
        self._read_named(lambda: data, source, DEEPEST)

    def read_paths(self, paths: Sequence[Path]) -> None:
        """Raises BadInput only if there are too many files."""
        for path in [each for given in paths for each in self._files_in(given, DEEPEST, [])]:
            self._room = MAX_BYTES
            self._read_named(partial(bytes_of, path), visible(str(path)), DEEPEST)

    def _read_named(self, fetch: Callable[[], bytes], place: str, depth: int) -> None:
        before = self.count, len(self.passed_over)
        try:
            self._read(fetch(), place, depth)
            if (self.count, len(self.passed_over)) == before:
                raise BadInput("it holds no hand-in")
        except BadInput as error:
            self.passed_over.append(f"{place}: {error}")

    def _read(self, data: bytes, place: str, depth: int) -> None:
        check_size(len(data))
        if depth and data.startswith(b"PK\3\4"):
            self._read_zip(data, place, depth - 1)
        elif depth and (mails := mails_in(data)):
            for sender, parts in mails:
                self._read_mail(parts, place + f", from {quoted(sender)}" * bool(sender), depth - 1)
        else:
            self.read_text(_text_of(data), place)

    def _read_zip(self, data: bytes, place: str, depth: int) -> None:
        members = members_of(data)
        is_document = any(name in DOCUMENT_MARKS for name, _, _ in members)
        for name, size, unpack in members:
            if not any(HIDDEN.match(part) for part in name.split("/")):
                fetch = partial(self._unpacked, size, unpack)
                if is_document:  # most of its parts are not meant to hold anything
                    with suppress(BadInput):
                        self._read(fetch(), place, depth)
                else:
                    self._read_named(fetch, f"{place}/{visible(name)}", depth)

    def _unpacked(self, size: int, unpack: Callable[[], bytes]) -> bytes:
        if size > self._room:
            raise BadInput(f"the zip unpacks to more than the limit of {MAX_BYTES >> 20} MB")
        self._room -= size
        return unpack()

    def _read_mail(self, parts: list[bytes], place: str, depth: int) -> None:
        """A message is often there twice, as text and as a page."""
        seen: set[str] = set()
        for part in parts:
            inner = Inbox(_room=self._room)
            with suppress(BadInput):  # such as a picture
                inner._read(part, place, depth)
            faults = [(each.rpartition(": ")[2], each) for each in inner.damaged]
            self.hand_ins += [each for each in inner.hand_ins if each[0] not in seen]
            self.damaged += [whole for fault, whole in faults if fault not in seen]
            seen |= {key for key, _ in (*inner.hand_ins, *faults)}
            self._room = inner._room

    def _files_in(self, path: Path, depth: int, files: list[Path]) -> list[Path]:
        if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on some names
            files.append(path)
        elif not depth:
            self.passed_over.append(f"{visible(str(path))}: it is too many folders down")
        else:
            try:
                for each in sorted(path.iterdir(), key=natural_order):
                    if not HIDDEN.match(each.name) and (each.is_dir() or each.is_file()):
                        self._files_in(each, depth - 1, files)
            except OSError as error:
                self.passed_over.append(
                    f"{visible(str(path))}: it cannot be read: {error.strerror}"
                )
        if len(files) > MOST_FILES:
            raise BadInput(f"{path.parent}: it holds more than the limit of {MOST_FILES:,} files")
        return files


def inbox_of(text_or_files: str | list[Path], source: str) -> Inbox:
    """For a paste or a drop, which may well be something else."""
    inbox = Inbox()
    try:
        if isinstance(text_or_files, str):
            inbox.read_bytes(text_or_files.encode(errors="replace"), source)
        else:
            inbox.read_paths(text_or_files)
    except BadInput as error:
        inbox.passed_over.append(str(error))
    return inbox


def _text_of(data: bytes) -> str:
    """Return a file's text, to look for codes in. Raises BadInput for a binary file with none.

    A code is ASCII and has a checksum, so it is safe to read from rich text, from a mail
    program's binary file, or in any encoding.
    """
    text = decode_anything(data).text
    without_nuls = text.replace("\0", "")  # binary files often store a NUL after each letter
    return without_nuls if START.search(without_nuls) else checked_text(data, text)
