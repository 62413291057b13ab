"""Hand-ins are found in whatever they arrive in, and a damaged one is never misread."""

import csv
import io
import json
import quopri
import textwrap
import zipfile
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.jobs import finish
from game.features.homework.state.hand_in import decode, encode, tidy_name
from game.features.homework.state.inbox import Inbox, inbox_of
from game.files.levels import share
from game.puzzles.attempt import Attempt, Miss
from tests.features.homework.classes import WEEK, code, hand_in, thirty
from tests.made_files import zipped
from tests.paths import SAMPLES

CODES = thirty()[:3]
NAMES = ["Ada K", "Björn K", "Chloé K"]

cells = st.tuples(st.integers(0, 199), st.integers(0, 199))
words = st.text(max_size=20)
misses = st.builds(Miss, words, words, st.lists(cells, max_size=2).map(tuple))
attempts = st.builds(
    Attempt,
    st.lists(misses, max_size=3).map(tuple),
    st.integers(0, 9),
    st.none() | st.integers(0, 100),
    words,
    st.booleans(),
)


def read(data):
    """Return the inbox made from some bytes or a text."""
    inbox = Inbox()
    inbox.read_bytes(data if isinstance(data, bytes) else data.encode(), "It")
    return inbox


def names_in(inbox):
    return [each.name for _, each in inbox.hand_ins]


def wrapped(width, between):
    """Return the codes, each cut into pieces of `width` letters with `between` between them."""
    return "\n".join(between.join(textwrap.wrap(each, width)) for each in CODES)


def mail(encoding, codes=CODES, *, attached=False):
    """Return a saved mail that holds the codes, in its text or as an attachment."""
    message = EmailMessage()
    message["From"], message["Subject"] = "student@example.org", "Homework"
    text = "Voilà\n" + "\n".join(codes)
    message.set_content("See the file" if attached else text, cte=encoding)
    if attached:
        message.add_attachment(text.encode("utf-16"), "application", "octet-stream")
    else:
        message.add_alternative(f"<p>{text}</p>", "html")
    return message.as_bytes()


def form(**dialect):
    """Return the CSV that an online form gives, with a row for each code."""
    rows = [
        ("Time", "Your code (it begins ISLE1HANDIN)", "Mark"),
        *(("9:00", it, 1) for it in CODES),
    ]
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


@given(words.map(tidy_name), st.lists(attempts, max_size=4))
def test_any_hand_in_comes_back_from_one_word(name, tried):
    sent = hand_in(name, *tried, student="abc")
    word = encode(sent)
    assert word.isalnum()
    assert decode(word) == (sent, word)


def test_the_sample_of_the_first_format_opens_whole():
    ((_, sample),) = inbox_of([SAMPLES / "result-1.txt"], "").hand_ins
    assert (sample.name, sample.title, sample.points) == ("Zoë Müller", "Week 3", 160)
    assert sample.attempts[0] == Attempt(
        (Miss("2", "mirrored", ((0, 0), (0, 3))),), 1, 60, "sorting ABBAC"
    )
    assert [each.is_over for each in sample.attempts] == [True, True, False, False]


@pytest.mark.parametrize(
    "data",
    [
        " ".join(CODES),
        "".join(CODES),
        "\n".join(CODES).lower(),
        "\r\n".join(f"[09:12] Sam: here's mine: `{each}`. THANKS 2 you" for each in CODES),
        "\n".join(f"{each}\nSent from my phone" for each in CODES).encode("utf-16"),
        "\n".join(f"Grüße {each}" for each in CODES).encode("cp1252"),
        "\n".join(f"宿題です。 {each}" for each in CODES).encode("shift_jis"),
        b"\xd0\xcf\x11\xe0" + " ".join(CODES).encode("utf-16-le"),  # as Outlook saves a message
        wrapped(40, "\n"),
        wrapped(11, "\r\n> > "),
        wrapped(30, "<wbr>"),
        wrapped(60, "<br>\n&gt; "),
        wrapped(7, "\u200b"),
        json.dumps({"messages": wrapped(72, "\n")}),
        quopri.encodestring("\n".join(CODES).encode()),
        f"{CODES[0]}\n> Do {finish(share.encode(WEEK))}\n"
        f"> and send ISLE1HANDIN…\n{CODES[1]} {CODES[2]}",
        form(),
        form(delimiter=";", quoting=csv.QUOTE_ALL),
        form(delimiter="\t"),
        mail("base64"),
        mail("quoted-printable"),
        mail("7bit", attached=True),
        b"".join(b"From s Mon Jan 4 09:00:00 2027\n" + mail("base64", [it]) for it in CODES),
        "\n".join(CODES[:2]).encode() + b"\n" + mail("base64", CODES[2:]),
        b"".join(mail("base64", [each]) for each in CODES),
        b"".join(mail("base64", [each], attached=True) for each in CODES),
        mail("8bit", CODES[:2]) + CODES[2].encode(),
        r"{\rtf1 " + r"\par ".join(CODES) + "}",
        zipped(
            {"./a.txt": CODES[0], "b.rtf": r"{\rtf1 " + CODES[1], "c": CODES[2].encode("utf-16")}
        ),
        zipped({f"{n}/onlinetext.html": f"<p>{each}</p>" for n, each in enumerate(CODES)}),
        zipped({"a.xlsx": zipped({"s.xml": "".join(f"<si><t>{it}</t></si>" for it in CODES)})}),
    ],
    ids=lambda data: str(len(data)),
)
def test_hand_ins_are_read_as_they_arrive(data):
    inbox = read(data)
    assert (names_in(inbox), inbox.damaged) == (NAMES, [])
    assert [each for each, _ in inbox.hand_ins] == CODES


@given(st.integers(11, len(CODES[1]) - 1), st.sampled_from(["", "7", "q", "?", "AA", None]))
def test_a_damaged_one_is_reported_by_its_line_and_the_rest_are_read(place, put):
    whole = CODES[1]
    broken = whole[: place + 1] + "." if put is None else whole[:place] + put + whole[place + 1 :]
    inbox = read(f"{CODES[0]}\n{broken}\n{CODES[2]}")
    if broken.upper().startswith(whole):
        assert names_in(inbox) == NAMES
    else:
        assert names_in(inbox) == [NAMES[0], NAMES[2]]
        assert [each[:10] for each in inbox.damaged] == ["It, line 2"]


def test_a_damaged_one_is_named_from_what_is_left_or_from_the_words_before_it():
    text = f"{CODES[0][:-20]}\nbj@example.org,{CODES[1][:14]}\n\nChloé: {CODES[2][9:]}"
    assert read(text).damaged == [
        'It, line 1: the hand-in of "Ada K" is damaged or cut short',
        'It, line 2, after "bj@example.org": a hand-in is damaged or cut short',
        'It, line 4, after "Chloé:": a hand-in has lost its beginning',
    ]


def test_one_from_a_newer_game_says_so():
    assert "newer version" in read(CODES[0].replace("ISLE1", "ISLE2")).damaged[0]


def test_a_forged_one_with_impossible_points_is_damaged():
    forged = Attempt()
    object.__setattr__(forged, "points", 1000)
    assert read(code("Eve", forged)).damaged == [
        'It, line 1: the hand-in of "Eve" is damaged or cut short'
    ]


def test_a_folder_names_each_file_that_gave_nothing(tmp_path):
    (tmp_path / "ada").mkdir()
    (tmp_path / "ada" / "work").write_text(CODES[0])
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    (tmp_path / "bo.txt").write_text("I did it")
    (tmp_path / "cy.pdf").write_bytes(b"%PDF-1.4")
    (tmp_path / "di.zip").write_bytes(zipped({"a": CODES[1]})[:-30])
    (tmp_path / "ed.zip").write_bytes(zipped({"a": bytes(17 << 20)}))
    inbox = inbox_of([tmp_path], "")
    assert names_in(inbox) == ["Ada K"]
    assert [each.removeprefix(str(tmp_path))[1:] for each in inbox.passed_over] == [
        "bo.txt: it holds no hand-in",
        "cy.pdf: it is a PDF, not text",
        "di.zip: it is a zip that is damaged or needs a password",
        "ed.zip/a: it is larger than the limit of 16 MB",
    ]


def test_an_attached_zip_is_unpacked_only_up_to_the_limit():
    inbox = read(zipped({"a": CODES[0], "b": bytes(17 << 20)}))
    assert names_in(inbox) == ["Ada K"]
    assert inbox.passed_over == ["It/b: the zip unpacks to more than the limit of 16 MB"]


def test_a_pack_that_speaks_of_hand_ins_is_not_one():
    assert inbox_of('{"intro": "Send me the ISLE1HANDIN code.", "grid": ["1"]}', "").count == 0


def test_a_zip_names_what_gave_nothing_and_survives_any_method_of_packing():
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_LZMA) as archive:
        for name, text in (("a", CODES[0]), ("b", "Done!"), ("__MACOSX/._a", "x"), ("c", CODES[1])):
            archive.writestr(name, text)
    whole = data.getvalue()
    inbox = read(whole[:45] + bytes(20) + whole[65:])
    assert names_in(inbox) == ["Björn K"]
    assert inbox.passed_over == [
        "It/a: it is a zip that is damaged or needs a password",
        "It/b: it holds no hand-in",
    ]


def test_a_damaged_one_in_a_mail_is_reported_once_with_its_sender():
    (fault,) = read(mail("base64", [CODES[0][:-9]])).damaged
    assert fault.startswith('It, from "student@example.org", line 2: the hand-in of "Ada K"')


def test_a_cut_code_does_not_hide_a_headless_one_on_the_next_line():
    assert len(read(f"{CODES[0][:-9]}\n{CODES[1][11:]}").damaged) == 2
