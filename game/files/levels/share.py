"""Share codes, which hold a whole level or pack in one word.

A code is `ISLE1-`, and then URL-safe base64 of the deflated JSON and its CRC-32.
"""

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
PREFIX = re.compile(r"ISLE([0-9]{1,4})-")  # the number is the version
# A prefix with so many letters after it that it must be a code, and not only a mention of one.
SURELY_A_CODE = re.compile(r"ISLE[0-9]{1,4}-[\w-]{20}", re.A)
# A prefix that is only mentioned, as in "a code begins with ISLE1- and is long".
ONLY_MENTIONED = re.compile(
    r"""
    ISLE [0-9]{1,4} -
    (?= ["'`] | [ ][a-z]{2,9} \b [^\w-] )  # a closing quote or a short word follows
    """,
    re.VERBOSE,
)
# A code's prefix in any case, such as "Isle1-", since phones and forms change the case of letters.
PREFIX_IN_ANY_CASE = re.compile(
    r"""
    isle ([0-9]{1,4}) -
    (?= (?: \w{0,11}+ - ){0,3}+ \w{12} )  # twelve letters in a row soon follow, unlike in a title
    """,
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
MOST_PREFIXES = 10  # that are looked at in one text
BASE64_LETTERS = re.compile(r"[A-Za-z0-9_-]*")
MARKDOWN_ESCAPE = re.compile(r"\\(?=[-_])")
HYPHEN_LOOKALIKE = re.compile("[\u2010\u2011\u2012\u2212]")
# What an en dash and an em dash may have been, before a word processor or a page changed them.
DASH_ORIGINALS = (("-", "--"), ("--", "---"), ("--", "--"))
# What mail and chat put inside a long word when they wrap or quote it.
WRAPPING_MARKS = ("=\n", " ", "\t", "\n", ">")

RAW_DEFLATE = -15  # asks zlib for no header and no checksum of its own
BYTES_A_STEP = 4096  # that are compressed in one step of the job
# The most bytes to compress with zlib's best effort, which takes seconds for a megabyte of cells.
MOST_FOR_BEST_EFFORT = 100_000
# Deflate refers to this text instead of repeating it, which keeps codes short. Changing it needs a
# new version.
COMMON_TEXT = (
    b'"stage":{"algorithm":"dfs","view":"code","step":"line","caption":"","key":"","order":"RDLU"},'
    b'"task":{"kind":"fool","bot":"area"},"task":{"kind":"terraform","target":2,"flips":1},'
    b'"rules":{"rotations":false,"reflections":true,"diagonals":false},"id":"","levels":[{'
    b' the same shape islands cells ","author":"","intro":"","hint":"","lesson":"","trap":"'
    b'{"format":1,"title":"","grid":["0000000000","1111111111"]}'
)
DAMAGED = "the share code is damaged or cut short: copy the whole of it again"


def encode(content: Level | Pack) -> Steps[str]:
    """Return the share code of a level or pack. Raises BadInput if the reader would refuse it."""
    data = (yield from run_in_thread(partial(dumps_compactly, content))).encode()
    effort = 9 if len(data) <= MOST_FOR_BEST_EFFORT else 6
    deflater = zlib.compressobj(effort, wbits=RAW_DEFLATE, zdict=COMMON_TEXT)
    pieces = []
    for start in range(0, len(data), BYTES_A_STEP):
        pieces.append(deflater.compress(data[start : start + BYTES_A_STEP]))
        yield start / len(data)
    packed = b"".join(pieces) + deflater.flush()
    code = f"ISLE{VERSION}-{_code_body(packed)}"
    check_size(len(code))
    return code


def decode(text: str) -> bytes | None:
    """Return the JSON in the share code that a text holds, or None if it holds none.

    It undoes what chats, mail and word processors do to a long word. Raises BadInput if the code is
    damaged or too new, or if there are several.
    """
    text = HYPHEN_LOOKALIKE.sub("-", MARKDOWN_ESCAPE.sub("", text))
    has_dashes = "\N{EN DASH}" in text or "\N{EM DASH}" in text
    guesses = DASH_ORIGINALS if has_dashes else DASH_ORIGINALS[:1]
    errors = []
    for short, long in guesses:
        try:
            return _unpack_only_code(
                text.replace("\N{EN DASH}", short).replace("\N{EM DASH}", long)
            )
        except BadInput as error:
            errors.append(error)
    raise errors[0]


def _unpack_only_code(text: str) -> bytes | None:
    """Return the JSON in a text's one share code, or None if it has none.

    Raises BadInput if the code is damaged, or if there are several. A message may also mention how
    a code begins, and that does not count as another.
    """
    text = PREFIX_IN_ANY_CASE.sub(r"ISLE\1-", text, MOST_PREFIXES)
    text = ONLY_MENTIONED.sub("", text, MOST_PREFIXES)
    sure_starts = tuple(set(SURELY_A_CODE.findall(text)))
    for mark in WRAPPING_MARKS:
        text = text.replace(mark, "")

    found = set()
    errors_in_codes = []
    errors_in_possible_codes = []
    for prefix in islice(PREFIX.finditer(text), MOST_PREFIXES):
        try:
            found.add(_unpack_code_at(text, prefix))
        except BadInput as error:
            if text.startswith(sure_starts, prefix.start()):
                errors_in_codes.append(error)
            else:
                errors_in_possible_codes.append(error)

    if len(found) > 1 or (found and errors_in_codes):
        raise BadInput("it holds more than one share code: give them one at a time")
    if found:
        return found.pop()
    if errors := errors_in_codes or errors_in_possible_codes:
        raise errors[0]
    return None


def _unpack_code_at(text: str, prefix: re.Match[str]) -> bytes:
    """Return the JSON in the code that begins at `prefix`. Raises BadInput if it cannot be read."""
    if int(prefix[1]) > VERSION:
        raise BadInput("the share code was made by a newer version of the game")
    # Words after the code may have run into it, but the deflated data knows where it ends.
    found = BASE64_LETTERS.match(text, prefix.end())
    letters = found[0] if found else ""
    padding = "A==" if len(letters) % 4 == 1 else "=="  # base64 cannot end with one spare letter
    data = base64.urlsafe_b64decode(letters + padding)
    inflater = zlib.decompressobj(RAW_DEFLATE, zdict=COMMON_TEXT)
    try:
        unpacked = inflater.decompress(data, MAX_BYTES + 1)
    except zlib.error:
        raise BadInput(DAMAGED) from None
    check_size(len(unpacked))
    packed = data[: len(data) - len(inflater.unused_data)]
    expected = _code_body(packed)  # it ends with the checksum
    if int(prefix[1]) != VERSION or not inflater.eof or not letters.startswith(expected):
        raise BadInput(DAMAGED)
    return unpacked


def _code_body(packed: bytes) -> str:
    """Return deflated data and its CRC-32 in base64, which is a code without its prefix."""
    with_checksum = packed + zlib.crc32(packed).to_bytes(4)
    return base64.urlsafe_b64encode(with_checksum).decode().rstrip("=")
