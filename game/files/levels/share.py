"""Share codes: `ISLE1-`, then URL-safe base64 of the deflated JSON and its CRC-32."""

import base64
import re
import zlib
from functools import partial
from itertools import islice

from game.core.errors import BadInput
from game.core.jobs import Steps, run_in_thread
from game.core.level import Level, Pack
from game.files.levels.writer import dumps_compactly
from game.files.limits import MAX_BYTES, check_size

VERSION = 1
PREFIX = re.compile(r"ISLE([0-9]{1,4})-")
UNBROKEN = re.compile(r"ISLE[0-9]{1,4}-[\w-]{20}", re.A)  # too long to be only a mention
SPOKEN_OF = re.compile(r"ISLE[0-9]{1,4}-(?=[\"'`]| [a-z]{2,9}\b[^\w-])")
MOST_MENTIONS = 10
# What a short and a long dash may have been, before a word processor or a page changed them.
DASHES = (("-", "--"), ("--", "---"), ("--", "--"))
# Phones and forms change the case of letters.
RECASED = re.compile(r"isle([0-9]{1,4})-(?=(?:\w{0,11}+-){0,3}+\w{12})", re.I | re.A)
LETTERS = re.compile(r"[A-Za-z0-9_-]*")
RAW_DEFLATE = -15
BYTES_A_STEP = 4096
WORTH_THE_EFFORT = 100_000  # bytes; zlib's best takes seconds for each megabyte of cells
# Deflate points into this text instead of spelling it out. Changing it needs a new version.
COMMON_TEXT = (
    b'"stage":{"algorithm":"dfs","view":"code","step":"line","caption":"","key":"","order":"RDLU"},'
    b'"task":{"kind":"fool","bot":"area"},"task":{"kind":"terraform","target":2,"flips":1},'
    b'"rules":{"rotations":false,"reflections":true,"diagonals":false},"id":"","levels":[{'
    b' the same shape islands cells ","author":"","intro":"","hint":"","lesson":"","trap":"'
    b'{"format":1,"title":"","grid":["0000000000","1111111111"]}'
)
DAMAGED = "the share code is damaged or cut short: copy the whole of it again"


def encode(content: Level | Pack) -> Steps[str]:
    """One word that holds the whole level or pack. Raises BadInput as `writer.dumps` does."""
    data = (yield from run_in_thread(partial(dumps_compactly, content))).encode()
    effort = 9 if len(data) <= WORTH_THE_EFFORT else 6
    deflater = zlib.compressobj(effort, wbits=RAW_DEFLATE, zdict=COMMON_TEXT)
    pieces = []
    for start in range(0, len(data), BYTES_A_STEP):
        pieces.append(deflater.compress(data[start : start + BYTES_A_STEP]))
        yield start / len(data)
    packed = b"".join(pieces) + deflater.flush()
    code = f"ISLE{VERSION}-{_spelled(packed)}"
    check_size(len(code))
    return code


def decode(text: str) -> bytes | None:
    """The JSON in the share code that a text holds, or None if it holds none."""
    text = re.sub("[\u2010\u2011\u2012\u2212]", "-", re.sub(r"\\(?=[-_])", "", text))
    faults = []
    for short, long in DASHES if re.search("[\u2013\u2014]", text) else DASHES[:1]:
        try:
            return _only_code(text.replace("\u2013", short).replace("\u2014", long))
        except BadInput as error:
            faults.append(error)
    raise faults[0]


def _only_code(text: str) -> bytes | None:
    """A message may also speak of how a code begins."""
    text = RECASED.sub(r"ISLE\1-", text, MOST_MENTIONS)
    text = SPOKEN_OF.sub("", text, MOST_MENTIONS)
    whole = set(UNBROKEN.findall(text))
    for wrapping in ("=\n", *" \t\n>"):
        text = text.replace(wrapping, "")
    found, faults = set(), []
    for prefix in islice(PREFIX.finditer(text), MOST_MENTIONS):
        try:
            found.add(_unpacked(text, prefix))
        except BadInput as error:
            faults.append((text.startswith(tuple(whole), prefix.start()), error))
    if len(found) > 1 or (found and any(is_code for is_code, _ in faults)):
        raise BadInput("it holds more than one share code: give them one at a time")
    if faults and not found:
        raise max(faults, key=lambda fault: fault[0])[1]
    return found.pop() if found else None


def _unpacked(text: str, prefix: re.Match[str]) -> bytes:
    if int(prefix[1]) > VERSION:
        raise BadInput("the share code was made by a newer version of the game")
    # Words after the code may have run into it, but the deflated data knows where it ends.
    found = LETTERS.match(text, prefix.end())
    letters = found[0] if found else ""
    data = base64.urlsafe_b64decode(letters + ("A==" if len(letters) % 4 == 1 else "=="))
    inflater = zlib.decompressobj(RAW_DEFLATE, zdict=COMMON_TEXT)
    try:
        unpacked = inflater.decompress(data, MAX_BYTES + 1)
    except zlib.error:
        raise BadInput(DAMAGED) from None
    check_size(len(unpacked))
    expected = _spelled(data[: len(data) - len(inflater.unused_data)])
    if int(prefix[1]) != VERSION or not inflater.eof or not letters.startswith(expected):
        raise BadInput(DAMAGED)
    return unpacked


def _spelled(packed: bytes) -> str:
    sealed = packed + zlib.crc32(packed).to_bytes(4)
    return base64.urlsafe_b64encode(sealed).decode().rstrip("=")
