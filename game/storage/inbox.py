"""Finding hand-ins in whatever they arrive in: messages, a form's sheet, a folder or a zip."""

import email
import io
import os
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from game.storage.decoding import decode, with_plain_line_ends
from game.storage.errors import BadInput, quoted, visible
from game.storage.hand_in import Copy, Damaged, HandIn
from game.storage.hand_in import decode as decode_hand_in
from game.storage.limits import MAX_BYTES, check_size
from game.storage.reader import bytes_of, natural_order

WHAT_ONE_IS = "One is a long word that begins ISLE1HANDIN."
MOST_FILES = 5000
DEEPEST = 3  # folders, zips and attachments, one inside another
HIDDEN = re.compile(r"\.|~\$|__MACOSX")
MAIL_HEADER = re.compile(rb"^Content-Transfer-Encoding:", re.I | re.M)
NEXT_MAIL = re.compile(rb"^From .*\d\d:\d\d.*\n", re.M)  # as a mailbox file parts them
# What mail, chat and pages put inside a long word.
BREAK = r"(?:=\n|[\s>\xad\u200b-\u200f\u2060]|</?[a-zA-Z][^<>]{0,300}>|&gt;|&nbsp;|\\[rn])"
START = re.compile(f"{BREAK}{{0,4}}+".join([*"ISLE", "[0-9]{1,4}", *"HANDIN"]), re.I)
WRAPPED = re.compile(rf"(?:[A-Za-z0-9]++|{BREAK})*+")
BREAKS = re.compile(BREAK)
CAPITALS = re.compile(rf"[^\s,;]*+(?:{BREAK}*+[A-Z2-7]{{8}}[^\s,;]*+)*+")  # a damaged code's rest
HEADLESS = re.compile(r"(?<![A-Z2-7])(?=[A-Z]{1,59}[2-7]|[2-7]{1,59}[A-Z])[A-Z2-7]{60,}")


@dataclass
class Inbox:
    hand_ins: list[tuple[str, HandIn]] = field(default_factory=list)  # each after its code
    damaged: list[str] = field(default_factory=list)  # where each is, and what is wrong
    passed_over: list[str] = field(default_factory=list)  # files that hold none, and why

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
        """Raises BadInput if it is nothing that could hold a hand-in."""
        for place, text in _texts_in(data, source, DEEPEST, [MAX_BYTES]):
            self.read_text(text, place)

    def read_paths(self, paths: Sequence[Path]) -> None:
        """Raises BadInput only if there are too many files."""
        for path in [each for given in paths for each in self._files_in(given, DEEPEST, [])]:
            before, source = self.count, visible(str(path))
            try:
                self.read_bytes(bytes_of(path), source)
            except BadInput as error:
                self.passed_over.append(f"{source}: {error}")
            else:
                self.passed_over += [f"{source}: it holds no hand-in"] * (self.count == before)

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


def hand_ins_in(text_or_files: str | list[Path], source: str) -> Inbox | None:
    """In a paste or a drop, which may well be something else."""
    inbox = Inbox()
    with suppress(BadInput):
        if isinstance(text_or_files, str):
            inbox.read_text(text_or_files, source)
        else:
            inbox.read_paths(text_or_files)
    return inbox if inbox.count else None


def _texts_in(data: bytes, place: str, depth: int, room: list[int]) -> list[tuple[str, str]]:
    """`room` holds how many more bytes may be unpacked."""
    check_size(len(data))
    if depth and data.startswith(b"PK\3\4"):  # a workbook or a document is a zip too
        parts = [(f"{place}/{visible(name)}", inner) for name, inner in _unzipped(data, room)]
    elif depth and MAIL_HEADER.search(data) and (bodies := _mail_bodies(data)):
        parts = [(place, body) for body in bodies]
    else:
        return [(place, decode(data, []))]
    texts = []
    for inner_place, inner in parts:
        with suppress(BadInput):  # such as a picture
            texts += _texts_in(inner, inner_place, depth - 1, room)
    return texts


def _unzipped(data: bytes, room: list[int]) -> list[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if not HIDDEN.match(each.filename)]
            room[0] -= sum(each.file_size for each in members)
            check_size(MAX_BYTES - room[0])
            return [(each.filename, archive.read(each)) for each in members]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError):
        raise BadInput("it is a zip that is damaged or needs a password") from None


def _mail_bodies(data: bytes) -> list[bytes]:
    """Mail programs often save a message's text, and always its attachments, in base64."""
    with suppress(RecursionError):
        messages = [
            email.message_from_bytes(each) for each in NEXT_MAIL.split(data) if each.strip()
        ]
        parts = (part for message in messages for part in message.walk())
        bodies = (part.get_payload(decode=True) for part in parts)
        subjects = [str(message["subject"]).encode(errors="replace") for message in messages]
        if any(message.keys() for message in messages):
            return [*subjects, *(body for body in bodies if isinstance(body, bytes))]
    return []
