"""`islands results`: a class's hand-ins, as a summary and a sheet."""

import os
from argparse import Namespace
from pathlib import Path

from game.cli.console import note, report, say
from game.core.errors import BadInput, visible
from game.core.level import Chapter, Pack
from game.core.words import counted
from game.features.homework.state.collection import tally
from game.features.homework.state.hand_in import PREFIX, PackCopy, copy_of
from game.features.homework.state.inbox import WHAT_A_HAND_IN_IS, Inbox, inbox_of
from game.features.homework.state.results import Results, results_of
from game.features.homework.state.sheet import is_header_of_sheet, sheet_of
from game.features.homework.state.summary import common_mistakes
from game.files.campaign import read_campaign, rebuild_pack
from game.files.sheets import check_sheet, write_sheet
from game.files.sources import STANDARD_INPUT, name_of, read_source, standard_input

MISTAKES_LISTED = 5


def run(args: Namespace) -> int:
    """Run `islands results`: print a summary of the hand-ins, and write any `--output` sheet.

    Return 1 if a hand-in is damaged or a path held none, and otherwise 0. Raises BadInput if there
    is no hand-in to report on.
    """
    pack = None if args.pack is None else _pack_in(args.pack)
    if args.output:
        _check_output(args.output, force=args.force)
    inbox = Inbox()
    without_hand_ins = [given for given in args.paths if not _read(given, inbox)]
    own_sheet = f"{visible(str(args.output))}: "
    for problem in (*inbox.passed_over, *inbox.damaged):
        if without_hand_ins or not problem.startswith(own_sheet):
            note(problem)
    hand_ins = [hand_in for _, hand_in in inbox.hand_ins]
    if not hand_ins:
        raise BadInput(f"No hand-in could be read. {WHAT_A_HAND_IN_IS}")
    copies = [each.copy for each in results_of(hand_ins, senders=inbox.senders)]
    copy = _copy_to_report(copies, pack, wants_older=args.older)
    packs = [*filter(None, [pack]), *_packs_of_built_in_levels(copies)]
    found = results_of(hand_ins, packs, inbox.senders, inbox.missing(copy))
    chosen = next((each for each in found if each.copy == copy), None)
    note(f"Read {counted(inbox.count, 'hand-in')}: {tally(inbox, [], chosen)}")
    for other in (each for each in found if each is not chosen):
        names = ", ".join(each.name for each in other.students)
        note(visible(f"Kept apart: {other.described_beside(chosen or other)}: {names}"))
    if not chosen:
        raise BadInput(f"{name_of(args.pack)}: no hand-in is for this copy of the pack")
    if pack and chosen.is_current and _older_copies(copies, pack):
        note("Add --older to report on the older copy.")
    if args.output:
        write_sheet(args.output, sheet_of(chosen))
        note(f"The sheet is in {args.output}")
    _summarise(chosen)
    return int(bool(inbox.damaged or without_hand_ins))


def _check_output(path: Path, *, force: bool) -> None:
    """Raise BadInput unless the sheet may be written here. Even `force` spares hand-ins."""
    if os.path.isfile(path) and inbox_of([path], "").count:  # noqa: PTH113
        raise BadInput(f"{path}: it holds hand-ins, so give the sheet another name")
    check_sheet(path, is_header_of_sheet, force=force)


def _pack_in(source: str) -> Pack:
    """Return the pack that `--pack` names. Raises BadInput if it is a single level."""
    reading = read_source(source)
    report(source, reading)
    if not isinstance(reading.content, Pack):
        raise BadInput(f"{name_of(source)}: it is one level, and --pack needs a pack")
    return reading.content


def _older_copies(copies: list[PackCopy], pack: Pack) -> list[PackCopy]:
    """Return those of the `copies` that are of this pack, but with other levels than it has now."""
    present = copy_of(pack)
    return [copy for copy in copies if copy.pack == present.pack and copy != present]


def _copy_to_report(copies: list[PackCopy], pack: Pack | None, *, wants_older: bool) -> PackCopy:
    """Return the copy to report on, given those handed in, commonest first. Raises BadInput."""
    if not pack:
        if wants_older:
            raise BadInput("--older needs --pack, to say which copy is the present one")
        return copies[0]
    older = _older_copies(copies, pack)
    if wants_older and not older:
        raise BadInput("no hand-in is for an older copy of the pack")
    # A chapter's name stands for its earlier copies too, since it was a release that changed it.
    is_only_older = isinstance(pack, Chapter) and copy_of(pack) not in copies
    return older[0] if older and (wants_older or is_only_older) else copy_of(pack)


def _packs_of_built_in_levels(copies: list[PackCopy]) -> list[Pack]:
    """Return a stand-in for each of these copies of packs that holds only built-in levels."""
    chapters, _ = read_campaign()
    return [pack for copy in copies if (pack := rebuild_pack(copy.levels, chapters))]


def _read(given: str, inbox: Inbox) -> bool:
    """Read one PATH argument into the inbox, and return whether it held any hand-in."""
    before = inbox.count, len(inbox.passed_over)
    source = visible(name_of(given))
    if given == STANDARD_INPUT:
        inbox.read_bytes(standard_input(), source)
    elif os.path.lexists(given):
        inbox.read_path(Path(given))
    elif PREFIX.search(given):
        inbox.read_bytes(os.fsencode(given), source)
    if (inbox.count, len(inbox.passed_over)) == before:
        why = "it is empty" if os.path.lexists(given) else "there is no such file or folder"
        inbox.passed_over.append(f"{source}: {why}")
    return inbox.count > before[0]


def _summarise(results: Results) -> None:
    """Print the size and average of a class's results, its mistakes, and who has no hand-in."""
    size = f"{counted(len(results.rows), 'student')}, {counted(len(results.levels), 'level')}"
    say(visible(f"{results.name}: {size}, {results.average}"))
    for mistake in common_mistakes(results)[:MISTAKES_LISTED]:
        say(visible(f"  {mistake.headline} {mistake.where}."))
    if results.missing:
        say("Not in the average:")
    for row in results.missing:
        who = f"{row.name} ({row.sender.id})" if row.sender.id else row.name
        say(visible(f"  {who}: {row.remark}"))
