"""Build a key's form in the editor, and the buttons for parts, which the puzzle uses too."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from game.core.search import ALGORITHMS
from game.play.form import FORM_LINE, Form, colour_of
from game.puzzles.build.parts import GROUPS, LABELS, MEANINGS, POSES, writes_something
from game.puzzles.build.rules import Build
from game.widgets.box import Box
from game.widgets.buttons import button, choice
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.scroller import SCROLL_BAR_WIDTH, Scroller
from game.widgets.theme import BODY, SMALL, Style

GAP = 5
PROJECTED = Style("regular", 20)
TITLE_HEIGHTS = {PROJECTED: 30, BODY: 22, SMALL: 22}  # by the style of the buttons
BUTTON_HEIGHTS = {PROJECTED: 36, BODY: 38, SMALL: 30}

Groups = Mapping[str, Sequence[str]]  # each title, with the names of its parts

ON_OFFER = {group.title: [name for name in group.labels if name != POSES.usual] for group in GROUPS}


def groups_on_offer(offered: Collection[str]) -> Groups:
    """Return the groups of a level's parts that leave the player a choice."""
    groups = {}
    for group in GROUPS:
        names = group.among(offered)
        # Where one part of a group must be chosen, it takes two to make a choice.
        if len(names) >= (2 if group.usual else 1):
            groups[group.title] = names
    return groups


def offer_digits(frame: Frame, groups: Groups, toggle: Callable[[str], None]) -> None:
    """Let the digits from 1 to 9 call `toggle` with the names of the first nine parts."""
    names = (name for group in groups.values() for name in group)
    for digit, name in zip("123456789", names, strict=False):
        frame.offer(Command(LABELS[name].capitalize(), partial(toggle, name), (digit,)))


def draw_parts(
    frame: Frame,
    box: Box,
    scroller: Scroller,
    groups: Groups,
    chosen: Collection[str],
    toggle: Callable[[str], None],
    style: Style | None = None,
) -> None:
    """Draw a button for each part, under its group's title, with the `chosen` ones lit.

    A click calls `toggle` with the part's name. Unless a `style` is given, the buttons are made
    smaller to fit, and only then scroll.
    """
    title_style = style or SMALL
    style = style or (BODY if _total_height(frame, groups, box.w, BODY) <= box.h else SMALL)
    width = (
        box.w
        if _total_height(frame, groups, box.w, style) <= box.h
        else box.w - SCROLL_BAR_WIDTH - 2
    )
    with scroller.area(
        frame, box.inset(-4), _total_height(frame, groups, width, style) + 8
    ) as content:
        inside = content.inset(4)
        for title, names in groups.items():
            frame.text(
                title, inside.take_top(TITLE_HEIGHTS[style] - 3, 3), title_style, frame.theme.muted
            )
            for line in _wrapped(frame, names, width, style):
                row = inside.take_top(BUTTON_HEIGHTS[style], GAP)
                for name in line:
                    place = row.take_left(_button_width(frame, name, style), GAP)
                    command = Command(LABELS[name], partial(toggle, name))
                    button(
                        frame,
                        place,
                        command,
                        "primary" if name in chosen else "plain",
                        style=style,
                        tip=MEANINGS[name],
                    )
            inside.take_top(GAP)


def _button_width(frame: Frame, name: str, style: Style) -> float:
    """Return the width of the button for the part of this name."""
    return frame.width_of(LABELS[name], style) + 1.5 * style.size


def _wrapped(frame: Frame, names: Sequence[str], width: float, style: Style) -> Iterator[list[str]]:
    """Yield the parts' names a row at a time, with as many buttons in each as fit in `width`."""
    line: list[str] = []
    for name in names:
        if (
            line
            and sum(_button_width(frame, each, style) + GAP for each in (*line, name)) - GAP > width
        ):
            yield line
            line = []
        line.append(name)
    yield line


def _total_height(frame: Frame, groups: Groups, width: float, style: Style) -> float:
    """Return the height that all the groups' titles and buttons need at this width."""
    lines = sum(len(list(_wrapped(frame, names, width, style))) for names in groups.values())
    return (
        len(groups) * (TITLE_HEIGHTS[style] + GAP) + lines * (BUTTON_HEIGHTS[style] + GAP) - 2 * GAP
    )


def draw_form(frame: Frame, box: Box, form: Form[Build]) -> None:
    """Draw Build a key's part of the editor: the search, and which parts are on offer."""
    task, review = form.task, form.review

    def toggle(name: str) -> None:
        """Put a part on offer or withdraw it, unless that would leave nothing to write."""
        parts = frozenset(task.parts) ^ {name}
        if writes_something(parts):
            offered = tuple(part for part in LABELS if part in parts)
            chosen = tuple(part for part in task.chosen if part in parts)
            form.change(replace(task, parts=offered, chosen=chosen), "")
        else:
            form.tell("A key needs something to write.")

    row = box.take_top(FORM_LINE, 6)
    choice(
        frame,
        row.take_right(104),
        ALGORITHMS,
        task.algorithm,
        lambda other: form.change(replace(task, algorithm=other), ""),
        SMALL,
    )
    frame.text("Offer these parts, for", row, SMALL)
    status, tone = (review.status, review.tone) if review else ("Trying keys…", "unsure")
    frame.text(status, box.take_bottom(18, 10), SMALL, colour_of(tone, frame.theme))
    draw_parts(frame, box, form.scroller, ON_OFFER, task.parts, toggle)
