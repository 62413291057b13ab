"""Opening the containers that other files arrive in: saved mail, and zips."""

import email
import io
import re
import zipfile
from collections.abc import Callable
from contextlib import suppress
from email.utils import parseaddr
from functools import partial
from itertools import pairwise
from typing import TypeVar

from game.core.errors import BadInput

Result = TypeVar("Result")

MAIL_HEADERS = re.compile(
    rb"""
    ^(?:
        [A-Za-z][\w-]{0,70}+ : .*+ \n  # a header, such as "Subject: Homework"
        (?: [ \t] .*+ \n )*+           # the indented lines that continue it
    )++
    """,
    re.MULTILINE | re.VERBOSE,
)
# Other text has lines like headers too. Those of a mail include both of these.
SENDER_HEADER = re.compile(rb"^From:", re.I | re.M)
MIME_HEADER = re.compile(rb"^(MIME-Version|Content-T)", re.I | re.M)
PIECE_BYTES = 4096  # a zip is unpacked in pieces, so that a false size cannot exhaust the memory
MARKED_AS_UTF8 = 0x800  # the flag that says how a name in a zip is encoded
UNREADABLE_ZIP = "it is a zip that is damaged or needs a password"


def mails_in(data: bytes) -> list[tuple[str, list[bytes]]]:
    """Return the sender and the decoded parts of each mail in a file, or [] if it holds none.

    Whatever comes before the first mail is returned first, with no sender. The parts need decoding
    because mail programs often save a message's text, and always its attachments, in base64.
    """
    starts = [
        headers.start()
        for headers in MAIL_HEADERS.finditer(data)
        if SENDER_HEADER.search(headers[0]) and MIME_HEADER.search(headers[0])
    ]
    if not starts:
        return []
    mails = [_sender_and_parts(data[start:end]) for start, end in pairwise([*starts, len(data)])]
    before_first = data[: starts[0]]
    return [("", [before_first]), *mails]


def _sender_and_parts(data: bytes) -> tuple[str, list[bytes]]:
    """Return one mail's sender, and its bodies, attachments, subject and any text after its end."""
    try:
        message = email.message_from_bytes(data)
        payloads = [part.get_payload(decode=True) for part in message.walk()]
    except RecursionError:
        return "", [data]
    parts = [payload for payload in payloads if isinstance(payload, bytes)]
    for text in (message["subject"], message.epilogue):
        parts.append(str(text or "").encode(errors="replace"))
    _, sender = parseaddr(str(message["from"]))
    return sender, parts


def zip_members(data: bytes) -> list[tuple[str, int, Callable[[], bytes]]]:
    """Return, for each thing in a zip, its name, its unpacked size and a function that unpacks it.

    A folder's name ends in "/". Both this and that function raise BadInput if the zip cannot be
    read. A file that is larger than its stated size cannot be.
    """
    archive = _call_on_zip(partial(zipfile.ZipFile, io.BytesIO(data)))

    def unpack(member: zipfile.ZipInfo) -> bytes:
        """Return the bytes of one file in the zip, or raise BadInput if they cannot be read."""
        if member.compress_type == zipfile.ZIP_BZIP2:
            # Python would unpack even a few kilobytes of it to gigabytes, whatever its stated size.
            raise BadInput("it is in a zip that is packed with bzip2; unzip that first")
        with _call_on_zip(partial(archive.open, member)) as file:
            return _call_on_zip(lambda: b"".join(iter(partial(file.read, PIECE_BYTES), b"")))

    return [
        (_name_of(member), member.file_size, partial(unpack, member))
        for member in archive.infolist()
    ]


def _name_of(member: zipfile.ZipInfo) -> str:
    """Return a member's name. A Mac writes names in UTF-8, and does not mark them as such."""
    if not member.flag_bits & MARKED_AS_UTF8:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _call_on_zip(call: Callable[[], Result]) -> Result:
    """Return the result of a call that reads a zip, turning any error into BadInput."""
    try:
        return call()
    except Exception:  # each method of packing has errors of its own
        raise BadInput(UNREADABLE_ZIP) from None
