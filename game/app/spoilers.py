"""Warning the player before anything that shows an answer, since that counts as having seen it."""

from collections.abc import Collection, Sequence

from game.core.level import Level, levels_in
from game.puzzles.scoring import FULL_SCORE, Record
from game.screens.requests import Edit, EditPack, Instead, Play, SeeAnswers, Teach
from game.screens.services import Services
from game.widgets.controls import Command, Request
from game.widgets.dialogs import Question


def warning_before(
    request: Request | None, services: Services, in_play: Collection[Level]
) -> Question | None:
    """Return the question to ask before a request gives away an answer, or None if none is needed.

    None is returned if the request shows nothing that the player could still score by. Its levels
    are then noted as seen at once. Otherwise that happens, and they are marked as shown, when the
    player chooses to go on. `in_play` holds the levels whose puzzle screens are open.
    """
    given_away = _given_away_by(request)
    if not (levels := _at_stake(given_away, services, in_play)):
        if given_away:
            _note_seen(services, given_away)
        return None

    def go_on() -> Request | None:
        """Record that the answers have been seen, and return the request that shows them."""
        services.progress.mark_shown(levels)
        _note_seen(services, given_away)
        return request

    title = "This shows the answer" if len(levels) == 1 else "This shows the answers"
    text = (
        f"{_consequence(levels)} Your stars stay, and no one else’s game changes. "
        "If this is homework, your teacher will see that you looked."
    )
    return Question(title, text, [Command("Go on anyway", go_on)], "Not now")


def _given_away_by(request: Request | None) -> Sequence[Level]:
    """Return the levels whose answers a request would show."""
    match request:
        case Instead(following):
            return _given_away_by(following)
        case SeeAnswers(levels):
            return levels
        case Play(context) if not context.kept:  # a test-play's reveal shows all, at no cost
            return context.pack.levels[context.index :]
        case Edit(content) | Teach(content) if content:
            return levels_in(content)
        case EditPack(pack) if pack:  # the pack editor keeps it as a file
            from game.files.levels.writer import given_away_as_text  # slow to import at start-up

            return given_away_as_text(pack)
    return ()


def _at_stake(
    levels: Sequence[Level], services: Services, in_play: Collection[Level]
) -> list[Level]:
    """Return those levels whose score would suffer if their answers were shown.

    They are on the map, open or begun. A level that is only being made has no score to guard.
    """
    if not levels:
        return []
    from game.puzzles.table import playing_of  # the title screen opens without it

    packs = (*services.campaign, *services.received.packs)
    known = (*(level for pack in packs for level in pack.levels), *in_play)
    played = {level.fingerprint: level for level in known}
    records = ((level, services.progress.of(level)) for level in levels)
    return [
        played.get(level.fingerprint, level)  # a pasted grid goes by its name on the map
        for level, record in records
        if (level.fingerprint in played or record != Record())
        and record.best < FULL_SCORE
        and not playing_of(level).counts_as_seen(record)
    ]


def _note_seen(services: Services, levels: Sequence[Level]) -> None:
    """Record that these answers were seen, in case the levels are later set as homework."""
    from game.features.homework.app_hooks import homework_of  # the title screen opens without it

    homework_of(services).note_seen(levels)


def _consequence(levels: Sequence[Level]) -> str:
    """Return the sentences that tell the player what seeing these levels' answers will cost."""
    from game.puzzles.table import KINDS, playing_of  # the title screen opens without it

    if len(levels) == 1:
        effect = playing_of(levels[0]).after_seeing_one
        return f"“{levels[0].name[:60]}” will count as seen. After that, {effect}."
    names = {level.task.kind for level in levels}
    effects = (kind.playing.after_seeing_many for name, kind in KINDS.items() if name in names)
    first, *others = dict.fromkeys(effects)
    more = "".join(f" {effect[0].upper()}{effect[1:]}." for effect in others)
    return f"{len(levels):,} levels will count as seen. After that, {first}.{more}"
