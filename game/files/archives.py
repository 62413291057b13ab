"""Opening what other files arrive in: saved mail, and zips."""

import email
import io
import re
import zipfile
from collections.abc import Callable
from email.utils import parseaddr
from functools import partial
from typing import TypeVar

from game.core.errors import BadInput

Result = TypeVar("Result")

HEADERS = re.compile(rb"^(?:[A-Za-z][\w-]{0,70}+:.*+\n(?:[ \t].*+\n)*+)++", re.M)
OF_A_MAIL = [re.compile(each, re.I | re.M) for each in (rb"^From:", rb"^(MIME-Version|Content-T)")]
UNREADABLE = "it is a zip that is damaged or needs a password"


def mails_in(data: bytes) -> list[tuple[str, list[bytes]]]:
    """Each one's sender and parts, in a file of any number of them. Nothing if it holds none.

    Mail programs often save a message's text, and always its attachments, in base64.
    """
    blocks = HEADERS.finditer(data)
    starts = [it.start() for it in blocks if all(each.search(it[0]) for each in OF_A_MAIL)]
    if not starts:
        return []
    mails = (data[start:end] for start, end in zip(starts, [*starts[1:], len(data)], strict=True))
    return [("", [data[: starts[0]]]), *map(_opened, mails)]


def _opened(data: bytes) -> tuple[str, list[bytes]]:
    try:
        message = email.message_from_bytes(data)
        bodies = [part.get_payload(decode=True) for part in message.walk()]
    except RecursionError:
        return "", [data]
    texts = (
        str(each or "").encode(errors="replace") for each in (message["subject"], message.epilogue)
    )
    sender = parseaddr(str(message["from"]))[1]
    return sender, [*(body for body in bodies if isinstance(body, bytes)), *texts]


def members_of(data: bytes) -> list[tuple[str, int, Callable[[], bytes]]]:
    """Each file's name, its size and a way to unpack it. Both steps raise BadInput."""
    archive = _guarded(partial(zipfile.ZipFile, io.BytesIO(data)))
    return [
        (each.filename, each.file_size, partial(_guarded, partial(archive.read, each)))
        for each in archive.infolist()
        if not each.filename.endswith("/")
    ]


def _guarded(call: Callable[[], Result]) -> Result:
    try:
        return call()
    except Exception:  # each method of packing has errors of its own
        raise BadInput(UNREADABLE) from None
