"""Class results: collect hand-ins, see students against levels, and teach the commonest mistake."""

from collections.abc import Sequence
from functools import partial

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Level, Pack
from game.core.words import counted
from game.drawing.invitation import draw_invitation
from game.features.homework.app_hooks import CollectHandIns
from game.features.homework.results_lists import MistakeList, PackList
from game.features.homework.state.collection import RESULTS_FILE, Collection, SavedResults, tally
from game.features.homework.state.hand_in import Copy, copy_of
from game.features.homework.state.inbox import Inbox
from game.features.homework.state.results import Results, Student
from game.features.homework.state.sheet import CommonMistake, sheet_of, story_of, when
from game.features.homework.table import ResultsTable, draw_key
from game.files.campaign import rebuild_pack
from game.files.reading import Reading
from game.files.saves.documents import my_levels_folder, save_new
from game.puzzles.table import playing_of
from game.screens.desktop import save_sheet
from game.screens.requests import EditPack, OpenFile, OpenResults, Teach, Work
from game.screens.screen import Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Request, Topic
from game.widgets.dialogs import Question
from game.widgets.frame import Frame
from game.widgets.keys import REMOVE
from game.widgets.note_strip import Page, note_strip
from game.widgets.theme import BUTTON, FOOT, GAP, HEADING, PAD, ROW, SIDE, SMALL, TITLE

MOST_PROBLEMS = 200  # listed at once
HOW = (
    "Send your class a pack. Each student presses Hand in, and sends back a code or a file. "
    "Paste or drop them here: whole e-mails, a chat, a form’s sheet or a folder."
)
OPEN = Command("Open hand-ins…", partial(OpenFile, "hand-ins"), ("ctrl+o",), icon="folder")


def open_results(services: Services, request: OpenResults) -> Steps[Screen]:
    if isinstance(request, CollectHandIns):
        screen = ResultsScreen(services, hides_names=request.hides_names)
        yield from screen.take_in(request.inbox)
    else:
        screen = ResultsScreen(services, hides_names=False)
        yield from screen.refresh()
    return screen


class ResultsScreen(Screen):
    name = "Results"
    wants = "hand-ins"
    topics = (
        Topic("Collect", HOW, "p"),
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
        super().__init__(services)
        self._collection = Collection(services.save_file(RESULTS_FILE, SavedResults()))
        self._view: tuple[ResultsTable, MistakeList] | None = None
        self._waiting: Inbox | None = None
        self._is_stale = self._by_points = False
        self._hides_names = hides_names or self._collection.hides_names

    @property
    def _shown(self) -> Results | None:
        return self._view[0].results if self._view else None

    # Collecting

    def answer(self, request: Request) -> bool:
        if isinstance(request, CollectHandIns):
            self._waiting = request.inbox
        return isinstance(request, OpenResults)

    def resume(self) -> None:
        self._is_stale = True

    def catch_up(self) -> Work | None:
        inbox, is_stale, self._waiting, self._is_stale = self._waiting, self._is_stale, None, False
        steps = self.take_in(inbox) if inbox else self.refresh()
        return Work("Reading…", steps, stopped=None) if inbox or is_stale else None

    def refresh(self, wanted: Sequence[Copy] = ()) -> Steps[None]:
        """It stays on the pack that is on show, unless that is not among those `wanted`."""
        services, collection, shown = self.services, self._collection, self._shown
        yield from self._read_all()
        if collection.too_new and not shown:
            which = counted(collection.too_new, "saved hand-in")
            services.tell(f"A newer version of the game is needed to show {which}.")
        kept = [shown.copy] if shown and (shown.copy in wanted or not wanted) else []
        chosen = collection.first_of([*kept, *wanted])
        if chosen != shown:
            self._show(chosen)

    def _read_all(self) -> Steps[None]:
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

    def take_in(self, inbox: Inbox) -> Steps[None]:
        yield from self._read_all()
        before, earlier = self._collection.results, self._shown
        self._collection.add(inbox)
        yield from self.refresh(inbox.copies)
        said = tally(inbox, before, self._shown)
        if earlier and self._shown and earlier.copy != self._shown.copy:
            said += " They are for another pack or copy than was on show. P lists them all."
        if self._collection.unsaved:
            said += " The hand-ins are not saved yet."
        if problems := [*inbox.damaged, *inbox.passed_over]:
            more = ["…and more."] * (len(problems) > MOST_PROBLEMS)
            lines = [said, "", *problems[:MOST_PROBLEMS], *more]
            page = Page("Not everything could be read", "\n".join(lines))
            which = Command("Show whose", partial(self.open, page))
            self.open(Question(page.title, said, [which], "Close") if self._hides_names else page)
        else:
            self.services.tell(said)

    def _show(self, results: Results | None) -> None:
        self._view = None
        if results:
            table = ResultsTable(results)
            mistakes = MistakeList(results, lambda it: table.show_first_of(it.made_at, it.level))
            self._view = table, mistakes
            table.arrange(by_points=self._by_points, hides_names=self._hides_names)

    def receive(self, reading: Reading, source: str) -> Request | None:
        """A pack that the hand-ins are for, but that this computer did not have."""
        content, every = reading.content, self._collection.results
        copy = copy_of(content) if isinstance(content, Pack) else None
        if not any(each.copy == copy and not all(each.levels) for each in every):
            return super().receive(reading, source)

        def steps() -> Steps[None]:
            try:
                yield from save_new(my_levels_folder(self.services.folder), content)
            except BadInput as error:
                self.open(Page("The pack could not be kept", str(error)))
            else:
                self._is_stale = True
                self.services.tell("The pack is now in My levels, so its levels can be taught.")

        return Work("Saving…", steps())

    def _ask_to_remove(self, what: str, students: Sequence[Student]) -> None:
        def remove() -> None:
            self._collection.remove(students)
            self._is_stale = True

        text = f"This forgets {what}. To get that back, paste or drop the hand-ins again."
        self.open(Question("Remove from the results?", text, [Command("Remove", remove)]))

    # Using them

    def _arrange(self, *, by_points: bool, hides_names: bool) -> None:
        if self._view and (by_points, hides_names) != (self._by_points, self._hides_names):
            self._by_points, self._hides_names = by_points, hides_names
            self._view[0].arrange(by_points=by_points, hides_names=hides_names)

    def _toggle_names(self) -> None:
        self._arrange(by_points=self._by_points, hides_names=not self._hides_names)
        self._collection.remember(hides_names=self._hides_names)

    def _teach(self, level: Level | None, mistake: CommonMistake | None = None) -> Work | None:
        if not level:
            text = "Paste its share code, or drop its file on this window, and try again."
            self.open(Question("That copy of the pack is not in My levels", text, refusal="Close"))
            return None

        def steps() -> Steps[Request]:
            shown = level
            if mistake:
                shown = yield from playing_of(level).for_teaching_miss(
                    mistake.example, mistake.headline
                )
            self.services.progress.mark_shown([level, shown])  # or a warning would stop the class
            return Teach(shown)

        self._arrange(by_points=self._by_points, hides_names=True)
        return Work("Opening…", steps())

    # Drawing

    def draw(self, frame: Frame) -> None:
        if not self._view:
            body, _ = self.header(frame, "Class results")
            make = Command("Make a pack", EditPack, icon="plus")
            draw_invitation(frame, body, "No hand-ins yet", HOW, [OPEN, make])
            return
        table, mistakes = self._view
        body = self._draw_header(frame, table)
        frame.panel(side := body.take_right(SIDE + 20, GAP))
        self._draw_side(frame, side.inset(PAD - 4), table.results, mistakes)
        draw_key(frame, body.take_bottom(18, 8).inset(8, 0))
        self._draw_chosen(frame, body.take_bottom(80, 8), table)
        frame.panel(body)
        table.draw(frame, body.inset(8), mistakes.chosen.made_at if mistakes.chosen else ())
        frame.first_focus = "mistakes" if mistakes.chosen else "table"

    def _draw_header(self, frame: Frame, table: ResultsTable) -> Box:
        results, every, hidden = table.results, self._collection.results, self._hides_names
        order = partial(self._arrange, by_points=not self._by_points, hides_names=hidden)
        one = partial(self._ask_to_remove, f"what {table.name_in(table.row)} sent", [table.student])
        whole = f"every hand-in for this copy of “{results.name}”"
        more = (
            OPEN,
            Command("Sort by name" if self._by_points else "Sort by points", order, ("o",)),
            Command("Teach the chosen tile’s level", partial(self._teach, table.level), ("c",)),
            Command("Remove the chosen student…", one, REMOVE),
            Command("Remove these results…", partial(self._ask_to_remove, whole, results.students)),
        )
        note = "an older copy" * (results.is_current is False)
        room = 168 + 186 * (len(every) > 1)
        body, bar = self.header(frame, results.name, note, more=more, room=room)
        toggle = Command(
            "Show names" if hidden else "Hide names", self._toggle_names, ("n",), icon="eye"
        )
        button(frame, bar.take_right(168, 8), toggle, name="names")
        if len(every) > 1:
            packs = partial(self.open, PackList(every, results, self._show))
            button(
                frame, bar, Command(f"Other packs ({len(every) - 1})", packs, ("p",)), name="packs"
            )
        return body

    def _draw_chosen(self, frame: Frame, box: Box, table: ResultsTable) -> None:
        frame.panel(box)
        inside, student = box.inset(PAD - 6, 6), table.student
        top = inside.take_top(22).inset(6, 0)
        sent = frame.text(when(student.latest.time), top, SMALL, frame.theme.muted, "right")
        top.take_right(sent.w, 12)
        frame.text(
            f"{table.name_in(table.row)}  ·  {table.results.level_name(table.column)}", top, BUTTON
        )
        remark = "" if self._hides_names else student.remark
        story = f"{story_of(student.latest.attempts[table.column])} {remark}".strip()
        note_strip(frame, inside, story, self.open, align="left")

    def _draw_side(self, frame: Frame, box: Box, results: Results, mistakes: MistakeList) -> None:
        theme, mistake = frame.theme, mistakes.chosen
        teach = partial(self._teach, results.levels[mistake.level] if mistake else None, mistake)
        command = Command("Teach this mistake", teach, ("enter",), bool(mistake), "screen")
        button(frame, box.take_bottom(FOOT, 8), command, "primary", style=BUTTON)
        sheet = partial(save_sheet, self, results.name, partial(sheet_of, results))
        save = Command("Save the sheet", sheet, ("s",), icon="export")
        button(frame, box.take_bottom(ROW, 10), save)
        words = box.inset(4, 2)
        frame.flow(counted(len(results.students), "student"), words, TITLE, gap=0)
        frame.flow(results.average, words, SMALL, theme.muted, 2)
        others = (each for each in self._collection.results if each.copy.pack == results.copy.pack)
        senders = {it.latest.student for each in others for it in each.students}
        if apart := len(senders - {each.latest.student for each in results.students}):
            frame.flow(f"{apart:,} more, on another copy, kept apart", words, SMALL, theme.bad, 2)
        words.take_top(10)
        frame.flow("Commonest mistakes", words, HEADING)
        box.take_top(words.y - box.y)
        mistakes.draw(frame, box)
