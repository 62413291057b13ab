"""The hashing view's panels: a key's working, the set's buckets, and the comparisons made."""

from bisect import bisect_left
from functools import lru_cache
from heapq import nsmallest
from typing import NamedTuple

from game.core.buckets import BUCKETS, HashSet
from game.core.rules import Rules
from game.core.shapes import Shape, letter
from game.core.words import pair
from game.drawing.sprites import draw_island
from game.drawing.stage.layout import GAP
from game.drawing.stage.lettering import Lettering, fitted
from game.drawing.stage.state.hashing import Beat, Phase
from game.widgets.box import Box
from game.widgets.buttons import chip, meter
from game.widgets.frame import Frame
from game.widgets.theme import Colour, Style, label_colour

MOST_OFFSETS = 6  # that are written out; a longer key ends in "…"
LOWEST_CARD = 50
CARD_GAP = 4
LARGEST_CELL = 26  # design units, in a key's picture
COUNTS_WIDTH = 190
WITHOUT_KEYS = (Phase.HASHES_ONLY, Phase.HASHES_COUNTED)
WITH_A_CHANGE = (Phase.CHANGED, Phase.NOT_FOUND)


class KeyInHand(NamedTuple):
    """The key that is being put into the set, or looked for there."""

    key: Shape
    hash: int | None  # None while the class is still to work it out
    compared: int = 0  # how many keys in its bucket it has been compared with
    equal: int | None = None  # the family that it proved equal to


class HashingPanels:
    """The panels of the hashing view, as they are during one beat."""

    def __init__(self, hashed: HashSet, beat: Beat, rules: Rules, lettering: Lettering) -> None:
        """Work out which key is in hand, and how many are in the set, at this beat."""
        self._hashed = hashed
        self._beat = beat
        self._rules = rules
        self._lettering = lettering
        self._in_hand = _key_in_hand(hashed, beat)
        self._key_count = hashed.filings[beat.filed - 1].key_count if beat.filed else 0

    def draw(self, frame: Frame, box: Box) -> None:
        """Draw the panels round the top left of `box`, and leave that in it for the board."""
        below = box.take_bottom(box.h * 0.52, GAP)
        self._draw_working(frame, box.take_right(box.w * 0.66, GAP))
        self._draw_counts(frame, below.take_right(COUNTS_WIDTH * self._lettering.zoom, GAP))
        for bucket, place in enumerate(below.columns(BUCKETS, 6)):
            self._draw_bucket(frame, place, bucket)

    def _draw_working(self, frame: Frame, box: Box) -> None:
        """Draw how the key in hand becomes a hash and a bucket or, with none, the rule for that."""
        lettering, in_hand = self._lettering, self._in_hand
        inside = lettering.panel(frame, box, "A hash to work by hand. Real ones differ.")
        style = lettering.style(26, "mono" if in_hand else "regular")
        if not in_hand:
            lines = (
                "an island's offsets",
                "the sum of its numbers, ignoring minus signs",
                f"the remainder of hash ÷ {BUCKETS}",
            )
        else:
            lines = _working_of(in_hand)
            picture = inside.take_right(min(inside.h, 96), 8)
            draw_island(frame, picture, in_hand.key, 30, frame.theme.turf, self._rules)
        label_width = frame.width_of("Bucket", lettering.label) + 22
        style = fitted(frame, max(lines, key=len), inside.w - label_width, style)
        for label, line, row in zip(("Key", "Hash", "Bucket"), lines, inside.rows(3), strict=True):
            frame.text(label, row.take_left(label_width).inset(2, 0), lettering.label)
            colour = frame.theme.gold if line == "?" else None
            frame.text(line, row, style, colour)

    def _draw_counts(self, frame: Frame, box: Box) -> None:
        """Draw the comparisons that the set has made so far, and those that a list would have."""
        lettering, filed = self._lettering, self._beat.filed
        inside = lettering.panel(frame, box, "Comparisons").inset(2, 0)
        latest = self._hashed.filings[filed - 1] if filed else None
        by_set, by_list = (latest.by_set, latest.by_list) if latest else (0, 0)
        counts = {"This set": by_set, "A list": by_list}
        for (name, count), row in zip(counts.items(), inside.rows(2, 4), strict=True):
            row = row.middle(row.w, 62)
            meter(frame, row.take_bottom(12, 2), count / max(1, by_list))
            name_width = frame.text(name, row, lettering.style(23)).w
            figure = fitted(
                frame, f"{count:,}", row.w - name_width - 8, lettering.style(32, "bold")
            )
            frame.text(f"{count:,}", row, figure, align="right")

    def _draw_bucket(self, frame: Frame, box: Box, bucket: int) -> None:
        """Draw a bucket and its keys. It stands out if the key in hand has picked it."""
        theme, in_hand = frame.theme, self._in_hand
        is_picked = bool(in_hand and in_hand.hash is not None and in_hand.hash % BUCKETS == bucket)
        inside = self._lettering.panel(frame, box, f"Bucket {bucket}").inset(-6, -2)
        if is_picked:
            frame.outline(box, theme.accent, width=4)
        families = self._hashed.buckets[bucket]
        count = bisect_left(families, self._key_count)
        room = max(2, int((inside.h + CARD_GAP) / (LOWEST_CARD + CARD_GAP)))
        places = range(count) if count <= room else self._places_to_show(bucket, count, room)
        if len(places) < count:
            more = f"+{count - len(places):,} more"
            frame.text(more, inside.take_bottom(20, 2), Style("regular", 19), align="centre")
        height = (inside.h + CARD_GAP) / max(2, len(places)) - CARD_GAP
        for place in places:
            was_compared = bool(is_picked and in_hand and place < in_hand.compared)
            self._draw_card(frame, inside.take_top(height, CARD_GAP), families[place], was_compared)

    def _places_to_show(self, bucket: int, count: int, room: int) -> list[int]:
        """Return the places in a full bucket to draw: the keys discussed, and the latest."""
        families = self._hashed.buckets[bucket]
        discussed = {
            bisect_left(families, family)
            for family in self._discussed()
            if self._hashed.hashes[family] % BUCKETS == bucket
        }
        others = [place for place in range(count - room, count) if place not in discussed]
        return sorted([*discussed, *reversed(others)][:room])

    def _discussed(self) -> tuple[int, ...]:
        """Return the families that the sentence of this beat speaks of."""
        hashed, beat = self._hashed, self._beat
        if beat.phase is Phase.FILED:
            return (hashed.filings[beat.island].family,)
        if beat.phase in WITHOUT_KEYS:
            return hashed.same_hash
        return (hashed.changed.family,) if beat.phase in WITH_A_CHANGE and hashed.changed else ()

    def _draw_card(self, frame: Frame, box: Box, family: int, was_compared: bool) -> None:
        """Draw a filed key as its letter and picture or, if keys are thrown away, its hash."""
        theme, hashed, phase = frame.theme, self._hashed, self._beat.phase
        sign, colour = self._verdict_on(frame, family, was_compared)
        frame.panel(box, theme.well, 8)
        if colour:
            frame.outline(box, colour, 8, 3)
        row = box.inset(7, 5)
        chip(frame, row.take_left(30, 4).centre, 15, letter(family), family)
        if sign:
            style = Style("bold", 38 if len(sign) == 1 else 22)
            row.take_right(frame.text(sign, row, style, colour, "right").w, 4)
        if phase in WITHOUT_KEYS:
            number = f"{hashed.hashes[family]:,}"
            style = fitted(frame, number, row.w, Style("mono", 30))
            frame.text(number, row, style, align="centre")
            return
        is_changed = phase in WITH_A_CHANGE and family in self._discussed()
        key = hashed.changed.key if is_changed and hashed.changed else hashed.keys[family]
        draw_island(frame, row, key, LARGEST_CELL, label_colour(family), self._rules)

    def _verdict_on(
        self, frame: Frame, family: int, was_compared: bool
    ) -> tuple[str, Colour | None]:
        """Return the sign to write on a filed key's card, or "", and any colour for its edge."""
        theme, phase = frame.theme, self._beat.phase
        if was_compared and self._in_hand:
            return ("=", theme.good) if family == self._in_hand.equal else ("≠", theme.bad)
        if phase is Phase.HASHES_COUNTED and family in self._hashed.lost:
            return "lost", theme.bad
        if phase not in WITHOUT_KEYS and family in self._discussed():
            return "", theme.gold
        return "", None


def _key_in_hand(hashed: HashSet, beat: Beat) -> KeyInHand | None:
    """Return the key whose working is on show during a beat, or None."""
    if beat.phase in WITH_A_CHANGE and hashed.changed:
        key = hashed.changed.key
        if beat.phase is Phase.CHANGED:
            return KeyInHand(key, None)
        return KeyInHand(key, hashed.changed.hash, compared=len(hashed.keys))
    if beat.phase not in (Phase.KEY, Phase.HASH, Phase.FILED):
        return None
    filing = hashed.filings[beat.island]
    key, number = hashed.keys[filing.family], hashed.hashes[filing.family]
    if beat.phase is Phase.FILED:
        return KeyInHand(key, number, filing.compared, None if filing.is_new else filing.family)
    return KeyInHand(key, number if beat.phase is Phase.HASH else None)


@lru_cache(maxsize=2)  # a vast key is slow to sort
def _working_of(in_hand: KeyInHand) -> tuple[str, str, str]:
    """Return three lines of text: a key, the sum that gives its hash, and its bucket."""
    offsets = nsmallest(MOST_OFFSETS, in_hand.key)
    rest = ["…"] if len(in_hand.key) > MOST_OFFSETS else []
    key = " ".join([*map(pair, offsets), *rest])
    if in_hand.hash is None:
        return key, "?", "?"
    terms = " + ".join([*(f"{abs(r)}+{abs(c)}" for r, c in offsets), *rest])
    number = f"{in_hand.hash:,}"
    return key, f"{terms} = {number}", f"{number} ÷ {BUCKETS} leaves {in_hand.hash % BUCKETS}"
