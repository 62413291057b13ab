"""The screen on which a teacher collects hand-ins, reads the results, and teaches a mistake."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Level, Pack
from game.core.words import counted
from game.drawing.invitation import draw_invitation
from game.features.homework.app_hooks import CollectHandIns
from game.features.homework.results_lists import MistakeList, PackList
from game.features.homework.state.collection import (
    RESULTS_FILE,
    SENDERS_FILE,
    Collection,
    SavedResults,
    SavedSenders,
    tally,
)
from game.features.homework.state.hand_in import PackCopy, copy_of
from game.features.homework.state.inbox import Inbox
from game.features.homework.state.results import Results
from game.features.homework.state.rows import Row, Student
from game.features.homework.state.senders import NO_HAND_IN
from game.features.homework.state.sheet import sheet_of
from game.features.homework.state.summary import CommonMistake, describe_attempt, format_time
from game.features.homework.table import ResultsTable, draw_legend
from game.files.campaign import rebuild_pack
from game.files.levels.writer import given_away_as_text
from game.files.reading import Reading
from game.files.saves.documents import my_levels_folder, save_new
from game.puzzles.table import playing_of
from game.screens.desktop import save_sheet
from game.screens.requests import EditPack, OpenFile, OpenResults, SeeAnswers, Teach, Work
from game.screens.screen import Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Request, Topic
from game.widgets.dialogs import Question
from game.widgets.frame import Frame
from game.widgets.keys import REMOVE_KEYS
from game.widgets.note_strip import Page, note_strip
from game.widgets.theme import (
    BUTTON,
    GAP,
    HEADING,
    MAIN_BUTTON_HEIGHT,
    PAD,
    ROW,
    SIDE_WIDTH,
    SMALL,
    TITLE,
)

MOST_PROBLEMS_LISTED = 200  # of the hand-ins and files that could not be read
HOW_TO_COLLECT = (
    "Send your class a pack. Each student presses Hand in, and sends back a code or a file. "
    "Paste or drop them here: whole e-mails, a chat, a form’s sheet, a folder, "
    "or the zip from Moodle or Canvas."
)
OPEN_HAND_INS = Command("Open hand-ins…", partial(OpenFile, "hand-ins"), ("ctrl+o",), icon="folder")


class _View(NamedTuple):
    """The two widgets that show the results for one pack."""

    table: ResultsTable
    mistakes: MistakeList


def open_results(services: Services, request: OpenResults) -> Steps[Screen]:
    """Return the results screen, after adding any hand-ins that the request brings."""
    if isinstance(request, CollectHandIns):
        screen = ResultsScreen(services, hides_names=request.hides_names)
        yield from screen.add_hand_ins(request.inbox)
    else:
        screen = ResultsScreen(services, hides_names=False)
        yield from screen.refresh()
    return screen


def _about(student: Student) -> str:
    """Return any remark on a student, and the name that they typed if it is not the one shown."""
    typed = f"Typed the name {student.typed_name}." if student.typed_name != student.name else ""
    return f"{student.remark} {typed}".strip()


class ResultsScreen(Screen):
    """A class's results for one pack: a table of attempts, beside the commonest mistakes."""

    name = "Results"
    wants = "hand-ins"
    topics = (
        Topic("Collect", HOW_TO_COLLECT, "p"),
        Topic(
            "Teach",
            "The classroom shows no names, and they stay hidden here until you bring them back. "
            "A level that you teach counts as seen in your own scores.",
            "enter c n",
        ),
        Topic(
            "Read the table",
            "Click a tile, or Tab to the table and use the arrows. A ringed tile has the chosen "
            "mistake.",
            "o s delete",
        ),
    )

    def __init__(self, services: Services, *, hides_names: bool) -> None:
        """Open the saved hand-ins, hiding names if `hides_names` or the saved choice says to."""
        super().__init__(services)
        self._collection = Collection(
            services.save_file(RESULTS_FILE, SavedResults()),
            services.save_file(SENDERS_FILE, SavedSenders()),
        )
        self._view: _View | None = None  # None while there are no results
        self._waiting: Inbox | None = None  # hand-ins that have arrived, and are yet to be added
        self._is_stale = False  # whether the results must be read again
        self._by_points = False  # whether the table is sorted by points
        self._hides_names = hides_names or self._collection.hides_names

    @property
    def _shown(self) -> Results | None:
        """The results that are on show, or None if there are none."""
        return self._view.table.results if self._view else None

    # Collecting

    def answer(self, request: Request) -> bool:
        """Return True for any request to open the results, so that no second such screen opens.

        Any hand-ins that come with it are kept, to be added to this one.
        """
        if isinstance(request, CollectHandIns):
            self._waiting = request.inbox
        return isinstance(request, OpenResults)

    def resume(self) -> None:
        """Have the results read again, since the screen that just closed may have added a pack."""
        self._is_stale = True

    def catch_up(self) -> Work | None:
        """Return the work of adding new hand-ins or rereading stale results, or else None."""
        if self._waiting:
            steps = self.add_hand_ins(self._waiting)
        elif self._is_stale:
            steps = self.refresh()
        else:
            steps = None
        self._waiting = None
        self._is_stale = False
        return Work("Reading…", steps, stopped=None) if steps else None

    def refresh(self, wanted: Sequence[PackCopy] = ()) -> Steps[None]:
        """Read the results again, and show those for one copy of a pack.

        It stays on the copy that is on show, unless some are `wanted` and that is not among them.
        """
        collection = self._collection
        shown = self._shown
        yield from self._reread_results()
        if collection.too_new and not shown:
            which = counted(collection.too_new, "saved hand-in")
            self.services.tell(f"A newer version of the game is needed to show {which}.")
        kept = [shown.copy] if shown and (shown.copy in wanted or not wanted) else []
        chosen = collection.results_to_show([*kept, *wanted])
        if chosen != shown:
            self._show(chosen)

    def _reread_results(self) -> Steps[None]:
        """Work out the results afresh, from the saved hand-ins and every pack on this computer."""
        services = self.services
        yield from services.received.refresh()
        yield from services.own_packs.refresh()
        packs = [*services.own_packs.packs, *services.received.packs, *services.campaign]
        yield from self._collection.refresh(packs)
        # A pack that this computer lacks may be made of built-in levels, which it does have.
        lacking = [results.copy for results in self._collection.results if not all(results.levels)]
        rebuilt = [rebuild_pack(copy.levels, services.campaign) for copy in lacking]
        if any(rebuilt):
            yield from self._collection.refresh([*packs, *filter(None, rebuilt)])

    def add_hand_ins(self, inbox: Inbox) -> Steps[None]:
        """Save an inbox's hand-ins, show their results, and say what became of them."""
        yield from self._reread_results()
        results_before = self._collection.results
        shown_before = self._shown
        self._collection.add(inbox)
        # A class's download is for one pack, even if someone sent last week's hand-in.
        yield from self.refresh(inbox.copies[:1] if inbox.submitted else inbox.copies)
        message = tally(inbox, results_before, self._shown)
        if shown_before and self._shown and shown_before.copy != self._shown.copy:
            message += " They are for another pack or copy than was on show. P lists them all."
        if self._collection.unsaved:
            message += " The hand-ins are not saved yet."
        if problems := [*inbox.damaged, *inbox.passed_over]:
            self._list_problems(message, problems)
        else:
            self.services.tell(message)

    def _list_problems(self, message: str, problems: list[str]) -> None:
        """Open a page with a message, and under it a line for each thing that could not be read.

        Those lines may name students, so while names are hidden the teacher is asked first.
        """
        lines = [message, "", *problems[:MOST_PROBLEMS_LISTED]]
        if len(problems) > MOST_PROBLEMS_LISTED:
            lines.append("…and more.")
        page = Page("Not everything could be read", "\n".join(lines))
        if self._hides_names:
            show_whose = Command("Show whose", partial(self.open, page))
            self.open(Question(page.title, message, [show_whose], "Close"))
        else:
            self.open(page)

    def _show(self, results: Results | None) -> None:
        """Put one pack's results on show or, given None, the invitation to collect some."""
        self._view = None
        if results:
            table = ResultsTable(results)
            mistakes = MistakeList(
                results, lambda mistake: table.show_first_of(mistake.made_at, mistake.level)
            )
            self._view = _View(table, mistakes)
            table.arrange(by_points=self._by_points, hides_names=self._hides_names)

    def receive(self, reading: Reading, source: str) -> Request | None:
        """Return the request to save a pack in My levels, if some results lack its levels.

        For anything else that was pasted or dropped, return the request for the usual preview.
        """
        content = reading.content
        copy = copy_of(content) if isinstance(content, Pack) else None
        lacking = [results.copy for results in self._collection.results if not all(results.levels)]
        if copy not in lacking:
            return super().receive(reading, source)

        def steps() -> Steps[None]:
            """Save the pack in My levels and have the results read again, or show why not."""
            try:
                yield from save_new(my_levels_folder(self.services.folder), content)
            except BadInput as error:
                self.open(Page("The pack could not be kept", str(error)))
            else:
                self._is_stale = True
                self.services.tell("The pack is now in My levels, so its levels can be taught.")

        return SeeAnswers(given_away_as_text(content), lambda: Work("Saving…", steps()))

    def _ask_to_remove(self, what: str, results: Results, rows: Sequence[Row]) -> None:
        """Ask whether to delete these rows of the results, which the words `what` describe."""

        def remove() -> None:
            """Delete the rows, and have the results read again."""
            self._collection.remove(results, rows)
            self._is_stale = True

        text = f"This forgets {what}. To get that back, paste or drop the hand-ins again."
        self.open(Question("Remove from the results?", text, [Command("Remove", remove)]))

    # Using them

    def _arrange(self, *, by_points: bool, hides_names: bool) -> None:
        """Set how the table is sorted and whether it shows names, and sort it if either changed."""
        if self._view and (by_points, hides_names) != (self._by_points, self._hides_names):
            self._by_points = by_points
            self._hides_names = hides_names
            self._view.table.arrange(by_points=by_points, hides_names=hides_names)

    def _toggle_names(self) -> None:
        """Hide the students' names or show them, and remember that choice for next time."""
        self._arrange(by_points=self._by_points, hides_names=not self._hides_names)
        self._collection.remember(hides_names=self._hides_names)

    def _teach(self, level: Level | None, mistake: CommonMistake | None = None) -> Request | None:
        """Return the request to open a level in the classroom, which first warns of any cost.

        With a `mistake`, the stage is set up to go over it. A level of None is one that this
        computer lacks, so the teacher is asked for its pack and None is returned.
        """
        if not level:
            text = "Paste its share code, or drop its file on this window, and try again."
            self.open(Question("That copy of the pack is not in My levels", text, refusal="Close"))
            return None

        def steps() -> Steps[Request]:
            """Hide the names, and return the request to teach the level or its mistake."""
            shown = level
            if mistake:
                shown = yield from playing_of(level).for_teaching_miss(
                    mistake.example, mistake.headline
                )
            self._arrange(by_points=self._by_points, hides_names=True)
            return Teach(shown, miss=mistake.example if mistake else None)

        return SeeAnswers((level,), lambda: Work("Opening…", steps()))

    # Drawing

    def draw(self, frame: Frame) -> None:
        """Draw the table, the chosen attempt and the mistakes, or else how to collect hand-ins."""
        if not self._view:
            body, _ = self.header(frame, "Class results")
            make = Command("Make a pack", EditPack, icon="plus")
            draw_invitation(frame, body, "No hand-ins yet", HOW_TO_COLLECT, [OPEN_HAND_INS, make])
            return
        table, mistakes = self._view
        body = self._draw_header(frame, table)
        side = body.take_right(SIDE_WIDTH + 20, GAP)
        frame.panel(side)
        self._draw_side(frame, side.inset(PAD - 4), table.results, mistakes)
        draw_legend(frame, body.take_bottom(18, 8).inset(8, 0))
        self._draw_chosen_attempt(frame, body.take_bottom(80, 8), table)
        frame.panel(body)
        table.draw(frame, body.inset(8), mistakes.chosen.made_at if mistakes.chosen else ())
        frame.first_focus = "mistakes" if mistakes.chosen else "table"

    def _draw_header(self, frame: Frame, table: ResultsTable) -> Box:
        """Draw the top bar, with its buttons for names and packs, and return the box under it."""
        results = table.results
        all_results = self._collection.results
        other_packs = len(all_results) - 1
        note = "an older copy" if results.is_current is False else ""
        room = 168 + (186 if other_packs > 0 else 0)
        more = self._more_commands(table)
        body, bar = self.header(frame, results.name, note, more=more, room=room)
        label = "Show names" if self._hides_names else "Hide names"
        toggle = Command(label, self._toggle_names, ("n",), icon="eye")
        button(frame, bar.take_right(168, 8), toggle, name="names")
        if other_packs > 0:
            list_packs = partial(self.open, PackList(all_results, results, self._show))
            packs = Command(f"Other packs ({other_packs})", list_packs, ("p",))
            button(frame, bar, packs, name="packs")
        return body

    def _more_commands(self, table: ResultsTable) -> list[Command]:
        """Return the entries of the header's More menu."""
        results = table.results
        sort = partial(self._arrange, by_points=not self._by_points, hides_names=self._hides_names)
        remove_one = partial(
            self._ask_to_remove, f"what {table.name_in(table.row)} sent", results, [table.student]
        )
        remove_all = partial(
            self._ask_to_remove,
            f"every hand-in for this copy of “{results.name}”",
            results,
            results.rows,
        )
        return [
            OPEN_HAND_INS,
            Command("Sort by name" if self._by_points else "Sort by points", sort, ("o",)),
            Command("Teach the chosen tile’s level", partial(self._teach, table.level), ("c",)),
            Command("Remove the chosen student…", remove_one, REMOVE_KEYS),
            Command("Remove these results…", remove_all),
        ]

    def _draw_chosen_attempt(self, frame: Frame, box: Box, table: ResultsTable) -> None:
        """Draw a panel about the chosen tile: whose it is, when it came, and how it went."""
        frame.panel(box)
        student = table.student
        inside = box.inset(PAD - 6, 6)
        top = inside.take_top(22).inset(6, 0)
        heading = table.name_in(table.row)
        if isinstance(student, Student):
            time = format_time(student.latest.time)
            top.take_right(frame.text(time, top, SMALL, frame.theme.muted, "right").w, 12)
            heading += f"  ·  {table.results.level_name(table.column)}"
            level = table.results.levels[table.column]
            story = describe_attempt(student.latest.attempts[table.column], level)
            if not self._hides_names:
                story = f"{story} {_about(student)}".strip()
        else:  # the names of the files may say whose they are
            story = f"{NO_HAND_IN}." if self._hides_names else student.remark
        frame.text(heading, top, BUTTON)
        note_strip(frame, inside, story, self.open, align="left")

    def _draw_side(self, frame: Frame, box: Box, results: Results, mistakes: MistakeList) -> None:
        """Draw the side panel: the class's size and average, its mistakes, and the two buttons."""
        theme, mistake = frame.theme, mistakes.chosen
        level = results.levels[mistake.level] if mistake else None
        teach = partial(self._teach, level, mistake)
        command = Command(
            "Teach this mistake", teach, ("enter",), enabled=bool(mistake), icon="screen"
        )
        button(frame, box.take_bottom(MAIN_BUTTON_HEIGHT, 8), command, "primary", style=BUTTON)
        sheet = partial(save_sheet, self, results.name, partial(sheet_of, results))
        save = Command("Save the sheet", sheet, ("s",), icon="export")
        button(frame, box.take_bottom(ROW, 10), save)
        words = box.inset(4, 2)
        frame.flow(counted(len(results.rows), "student"), words, TITLE, gap=0)
        frame.flow(results.average, words, SMALL, theme.muted, 2)
        if missing := len(results.missing):
            frame.flow(
                f"{missing:,} with no hand-in, not in the average", words, SMALL, theme.bad, 2
            )
        if apart := self._count_on_other_copies(results):
            frame.flow(f"{apart:,} on another copy, kept apart", words, SMALL, theme.bad, 2)
        words.take_top(10)
        frame.flow("Commonest mistakes", words, HEADING)
        box.take_top(words.y - box.y)
        mistakes.draw(frame, box)

    def _count_on_other_copies(self, results: Results) -> int:
        """Return how many students handed in only some other copy of these results' pack."""
        on_any_copy = {
            student.latest.student
            for other in self._collection.results
            if other.copy.pack == results.copy.pack
            for student in other.students
        }
        on_this_copy = {student.latest.student for student in results.students}
        return len(on_any_copy - on_this_copy)
