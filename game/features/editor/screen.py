"""The editor's screen, which lays out its parts, keeps its answer up to date, and saves."""

from collections.abc import Callable
from functools import partial

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Level, Pack
from game.core.solver import Solution
from game.drawing.import_preview import ImportDialog, ImportPreview
from game.features.editor.bars import EDGE_WIDTH, draw_advice, draw_edge_buttons, draw_toolbar
from game.features.editor.board import EditorBoard
from game.features.editor.board_menu import BoardMenu
from game.features.editor.dialogs import TrapDialog
from game.features.editor.draft_offer import waiting_draft_dialog
from game.features.editor.findings import Findings
from game.features.editor.level_form import LevelForm
from game.features.editor.state.editing import Editing, is_bare_grid
from game.features.editor.state.inspection import Inspector, LatestJob, is_large
from game.features.editor.state.live_solver import LiveSolver
from game.features.editor.state.saver import BLANK_LEVEL, EditorSaver
from game.files.literals import LANGUAGES, Language, as_literal
from game.files.reading import Reading
from game.files.saves.documents import ChangedOnDisk, Origin
from game.files.saves.save_file import Unsaved
from game.puzzles.context import LevelContext
from game.screens.requests import (
    Back,
    Edit,
    Export,
    Instead,
    OpenFile,
    Play,
    Preview,
    SeeAnswers,
    Teach,
    Work,
)
from game.screens.screen import IDLE_SLICE, Screen
from game.screens.services import Cue, Services
from game.screens.update_offer import UpdateOffer
from game.widgets.box import Box
from game.widgets.buttons import button, button_row, choice
from game.widgets.controls import Action, Command, Request, Topic
from game.widgets.dialogs import Question
from game.widgets.frame import Frame
from game.widgets.text_field import keep_keys_while_typing
from game.widgets.theme import GAP, PAD, ROW, SIDE_WIDTH

SOLVING_SLICE = 0.02  # seconds of a frame; enough that a 50×50 board's answer follows the brush
STROKE_REST = 0.25  # seconds that a stroke must rest for before the slow checks start
TABS = ("Shapes", "Words", "Rules", "Task")

LevelAction = Callable[[Level], Request | None]  # such as saving, sharing or playing it


def open_editor(services: Services, request: Edit) -> Screen:
    """Return the editor for a request, with an offer of any waiting draft that suits it."""
    level = request.level or BLANK_LEVEL
    origin = Origin.of(level, request.file, request.index) if request.file else None
    saver = EditorSaver(services.folder, services.tell, level, origin)
    if request.draft:
        saver.resume_draft(request.draft)
    screen = EditorScreen(services, saver)
    is_new_level = not (request.level or request.draft)
    if request.file or is_new_level:
        screen.dialog = waiting_draft_dialog(services, request)
    return screen


def _difference(old: Level, new: Level) -> str:
    """Return the chief way in which two different puzzles differ, such as "another board"."""
    if old.grid != new.grid:
        return "another board"
    return "another task" if old.task != new.task else "other rules"


class EditorScreen(Screen):
    """The screen on which a level is drawn, given its words and task, and saved or shared."""

    name = "Editor"
    topics = (
        Topic(
            "Draw",
            "The arrows choose a cell, and with Shift draw a line. The middle button pans.",
            "d e b p space ctrl+z ctrl+y",
        ),
        Topic(
            "Move islands",
            "Drag one, or hold Shift to drag a copy. The arrows slide the one that you hold.",
            "m c r f delete",
        ),
        Topic("Change the whole board", "Paste or drop any grid to import it.", "s t i x g l"),
        Topic("Write the level", keys="1 2 3 4 a"),
        Topic(
            "Try it, keep it, share it",
            keys="enter ctrl+s ctrl+shift+s ctrl+n ctrl+c ctrl+t ctrl+e",
        ),
    )

    def __init__(self, services: Services, saver: EditorSaver) -> None:
        """Start editing the level that `saver` has opened."""
        super().__init__(services)
        self._saver = saver
        self.editing = Editing(self._saver.opened)
        self._solver = LiveSolver()
        self.editor_board = EditorBoard(self.editing, self._solver, services.tell)
        self.inspector = Inspector()
        self._solving: LatestJob[Solution] = LatestJob()
        self._findings = Findings(self.inspector, self._pick_trap)
        self._form = LevelForm(self.editor_board, self.inspector, self.open)
        self._update_offer = UpdateOffer(self)
        self._tab = TABS[0]
        self._last_checked = self.editing.level  # as drawn; its corrected form is what is saved
        self._last_seen = self.editing.grid, False  # at the last tick: the board, and any dragging
        self._still_for = 0.0  # seconds since either of those changed

    # Time and the other screens

    def tick(self, seconds: float) -> bool | Request:
        """Solve the board or, once it is solved and still, carry on with the slow checks.

        Return True if there is something new to draw.
        """
        level, is_dragging = self.editing.level, self.editor_board.is_dragging
        is_still = self._last_seen == (level.grid, is_dragging)
        self._still_for = self._still_for + seconds if is_still else 0
        self._last_seen = level.grid, is_dragging
        if self._solution_is_due():
            return self._solve(level, steady=is_dragging)
        if self._still_for <= (STROKE_REST if is_dragging else 0):
            return False  # a stroke's frames have enough to do
        return self.inspector.think(level, IDLE_SLICE, insist=isinstance(self.dialog, TrapDialog))

    def _solution_is_due(self) -> bool:
        """Return whether the board needs solving now.

        A large board waits for the end of the stroke, so that the brush keeps up.
        """
        level, is_dragging = self.editing.level, self.editor_board.is_dragging
        is_known = self._solving.answer_to((level.grid, level.rules, is_dragging))
        return not is_known and not (is_dragging and is_large(level.grid))

    def _solve(self, level: Level, *, steady: bool) -> bool:
        """Work on the solution for part of a frame, and return whether it is finished.

        While `steady` is true, families keep their colours.
        """
        steps = self._solver.solve(level.grid, level.rules, steady=steady)
        return self._solving.ask((level.grid, level.rules, steady), steps).advance(SOLVING_SLICE)

    def autosave(self) -> None:
        """Bring the level's draft up to date, except in the middle of a drag."""
        if not self.editor_board.is_dragging:
            self._saver.update_draft(self.editing.level)

    @property
    def unsaved(self) -> Unsaved | None:
        """The level and the reason, while its draft cannot be written, or else None."""
        return self._saver.unsaved

    def save_again(self) -> None:
        """Try again to write the level's draft."""
        self.autosave()

    def leave(self) -> None:
        """Keep any unsaved changes as a draft, for a later editor to offer."""
        self._saver.close(self.editing.level)

    @property
    def _is_untouched(self) -> bool:
        """Whether nothing has been done here, so that closing this editor would lose nothing."""
        editing = self.editing
        return not (editing.can_undo or editing.can_redo or self._saver.is_unsaved(editing.level))

    def receive(self, reading: Reading, source: str) -> Request | None:
        """Open a dialog that offers to import a level or a grid, and return None.

        For a real pack, return the request for the usual preview instead.
        """
        content = reading.content
        preview = ImportPreview(reading)
        if isinstance(content, Pack) and not reading.is_bare:
            return super().receive(reading, source)
        if isinstance(content, Pack):
            preview.choose(0)
        heading = f"{source}: {content.name}" if content.title.strip() else source
        self.open(ImportDialog(heading, preview, partial(self._import_choices, source)))
        return None

    def _import_choices(self, source: str, reading: Reading) -> tuple[list[Command], str]:
        """Return the import dialog's buttons for what was read, and a note on what they do."""
        level = reading.content
        if not isinstance(level, Level):
            return [Command("Open them as a pack", partial(Preview, reading, source))], ""
        part = "board" if is_bare_grid(level) else "level"
        import_level = SeeAnswers((level,), partial(self.editing.import_level, level))
        answers = [Command(f"Replace my {part}", lambda: import_level)]
        effect = f"Undo will bring your {part} back."
        if file := reading.json_file:
            edit = Instead(Edit(level, file)) if self._is_untouched else Edit(level, file)
            answers.insert(0, Command("Edit that file", lambda: edit))
            effect = f"Edit it where it is, or bring a copy here. {effect}"
        return answers, effect

    # Drawing

    def draw(self, frame: Frame) -> None:
        """Draw the toolbar, the board, the advice under it and the side panel."""
        level, findings = self.editing.level, self._findings
        status = self._saver.status(level)
        body, _ = self.header(frame, "Editor", status, back=self._back, more=self._more_commands())
        side = body.take_right(SIDE_WIDTH, GAP)
        solution = self._solver.latest if findings.is_shown else None
        bar = body.take_top(ROW, 8)
        menu = BoardMenu(self.editing, self.services.campaign, self.open, bar.take_right(92, 12))
        draw_toolbar(frame, bar, self.editor_board)
        button(frame, menu.anchor, menu.button)
        advice = body.take_bottom(ROW - 4, 8)
        self._draw_side(frame, side, solution)
        frame.offer(findings.toggle, *menu.commands)
        frame.panel(body, frame.theme.sea)
        review = self.inspector.review(level) if solution else None
        lit_family = findings.shelf.pointed if self._tab == "Shapes" else None
        inner = body.inset(EDGE_WIDTH)
        self.editor_board.draw(frame, inner, solution, lit_family, review)
        draw_edge_buttons(frame, body, self.editing)
        draw_advice(frame, advice, self.editor_board, menu.open_size)
        keep_keys_while_typing(frame)

    def _draw_side(self, frame: Frame, side: Box, solution: Solution | None) -> None:
        """Draw the side panel: the title, the open tab, and the buttons to play, save and share."""
        self._form.draw_title(frame, side.take_top(ROW, 8))
        save_row = side.take_bottom(ROW - 4, 8)
        play_row = side.take_bottom(ROW + 4, 8)
        frame.panel(side)
        inside = side.inset(PAD - 2)
        labels = {tab: tab for tab in TABS}
        choice(frame, inside.take_top(32, 10), labels, self._tab, self._show_tab)
        for number, tab in enumerate(TABS, 1):
            frame.offer(Command(f"{tab} tab", partial(self._show_tab, tab), (str(number),)))
        if self._tab == "Shapes":
            self._findings.draw(frame, inside, self.editing.level, solution)
        elif self._tab == "Words":
            self._form.draw_words(frame, inside)
        elif self._tab == "Rules":
            self._form.draw_rules(frame, inside)
        else:
            self._form.draw_task(frame, inside)
        play = self._after_checking(lambda level: Play(LevelContext.alone(level, kept=False)))
        button(frame, play_row, Command("Test-play", play, ("enter",), icon="play"), "primary")
        save = Command("Save", self._after_checking(self._save_or_ask), ("ctrl+s",))
        share = Command("Copy share code", self._after_checking(self.services.share), ("ctrl+c",))
        button_row(frame, save_row, [save, share])

    def _show_tab(self, tab: str) -> None:
        """Open the side panel's tab of this name."""
        self._tab = tab

    # Menus

    def _more_commands(self) -> list[Command]:
        """Return the entries of the header's More menu."""
        save_copy = self._after_checking(partial(self._save, as_new=True))
        return [
            Command("New level", partial(self._back, Instead(Edit(BLANK_LEVEL))), ("ctrl+n",)),
            Command("Open in the classroom", self._after_checking(Teach), ("ctrl+t",)),
            Command("Export…", self._after_checking(Export), ("ctrl+e",)),
            Command("Open a file…", OpenFile, ("ctrl+o",)),
            Command("Save as a new level", save_copy, ("ctrl+shift+s",)),
            *(
                Command(f"Copy the grid as {name}", partial(self._copy_literal, language))
                for language, name in LANGUAGES.items()
            ),
        ]

    def _copy_literal(self, language: Language) -> None:
        """Copy the board to the clipboard, written as an array in a programming language."""
        literal = as_literal(self.editing.grid, language)
        self.services.copy(literal, f"the grid as {LANGUAGES[language]}")

    def _pick_trap(self) -> None:
        """Open the dialog for choosing the level's trap."""
        self.open(TrapDialog(self.editing, self.inspector))

    # Leaving the editor, as a file, a code or a game

    def _after_checking(self, use: LevelAction) -> Action:
        """Return an action that makes the level's trap and par true, and then passes it to `use`.

        If the level turns out to be no puzzle, the action asks before it goes on.
        """

        def steps() -> Steps[Request | None]:
            """Check the level, and return what `use` returns, or None if a question is asked."""
            self.editing.finish_gesture()
            self._last_checked = self.editing.level
            checked = yield from self.inspector.checked(self._last_checked)
            if checked.fault:
                anyway = Command("Go on anyway", partial(use, checked.level))
                self.open(Question("This is no puzzle yet", checked.fault, [anyway], "Mend it"))
            for remark in checked.remarks:
                self.services.tell(remark)
            return None if checked.fault else use(checked.level)

        why = "It leaves only with a true par and a working trap."
        return lambda: Work("Checking the level…", steps(), detail=why)

    def _save_or_ask(self, level: Level, then: Request | None = None) -> Work:
        """Return the work of saving a level, which asks first if it would replace a different one.

        The request `then` is carried out once the level is saved.
        """
        return Work("Saving…", self._save_or_ask_in_steps(level, then))

    def _save_or_ask_in_steps(self, level: Level, then: Request | None) -> Steps[Request | None]:
        """Save a level and return `then`, or open a question and return None.

        It asks if both the title and the puzzle are new, since the old level may still be wanted.
        """
        old = yield from self._saver.displaced_by(level)
        if not old:
            return (yield from self._save_in_steps(level, then, force=False, as_new=False))
        answers = [
            Command("Save as a new level", partial(self._save, level, then, as_new=True)),
            Command("Replace it", partial(self._save, level, then), ("r",)),
        ]
        text = (
            f"This file holds “{old.name}”, which has another title and {_difference(old, level)}."
        )
        self.open(Question("Keep the earlier level?", text, answers, "Keep editing"))
        return None

    def _save(
        self,
        level: Level,
        then: Request | None = None,
        *,
        force: bool = False,
        as_new: bool = False,
    ) -> Work:
        """Return the work of saving a level without asking, and then carrying out `then`.

        `force` overwrites a file that has changed on disk, and `as_new` saves to a new file.
        """
        return Work("Saving…", self._save_in_steps(level, then, force=force, as_new=as_new))

    def _save_in_steps(
        self, level: Level, then: Request | None, *, force: bool, as_new: bool
    ) -> Steps[Request | None]:
        """Save a level and return `then`. On failure, offer other ways to save and return None.

        `force` overwrites a file that has changed on disk, and `as_new` saves to a new file in My
        levels. If packs hold a copy of the level, an offer to update them comes before `then`.
        """
        old = None if as_new else (yield from self._saver.level_in_file())
        try:
            message = yield from self._saver.save(
                self._last_checked, level, force=force, as_new=as_new
            )
        except BadInput as error:
            origin = self._saver.origin
            retry = partial(self._save, level, then)
            answers = []
            if origin and not as_new:
                answers.append(Command("Save as a new level", partial(retry, as_new=True)))
            if origin and origin.index is None and isinstance(error, ChangedOnDisk):
                answers.append(Command("Replace that file", partial(retry, force=True)))
            text = f"{error}\nYour work is still here."
            self.open(Question("Not saved", text, answers, "Keep editing"))
            return None
        self.services.tell(message)
        self.services.sound(Cue.MATCH)
        if old and old != level and self._saver.origin:
            return self._update_offer.after_saving(self._saver.origin, old, level, then)
        return then

    def _back(self, then: Request | None = None) -> Request | None:
        """Return the request that leaves the editor, which is `then` or else Back.

        If there is unsaved work, ask what to do with it instead, and return None.
        """
        then = then or Back()
        if not self._saver.is_unsaved(self.editing.level):
            return then
        answers = [
            Command("Save", self._after_checking(partial(self._save_or_ask, then=then))),
            Command("Keep a draft", partial(self._leave_with_draft, then), ("k",)),
            Command("Discard", partial(self._discard, then)),
        ]
        text = "A draft is offered again when you next start the game, a new level or this file."
        self.open(Question("Save before you go?", text, answers, "Keep editing"))
        return None

    def _leave_with_draft(self, then: Request) -> Request | None:
        """Write the draft and return `then`. If it cannot be written, warn and return None."""
        self.dialog = self.warning_of_loss(then)
        return None if self.dialog else then

    def warning_of_loss(self, leave: Request) -> Question | None:
        """Write the draft and return None or, if unsaved work would be lost, return a question.

        Its answers copy the share code, or else save or discard the level and then carry out
        `leave`.
        """
        level = self.editing.level
        if self._saver.update_draft(level, durable=True) or not self._saver.is_unsaved(level):
            return None
        answers = [
            Command("Copy the share code", self._after_checking(self.services.share)),
            Command("Save", self._after_checking(partial(self._save_or_ask, then=leave))),
            Command("Discard", partial(self._discard, leave)),
        ]
        text = (
            "The draft cannot be written.\nA share code holds the level: paste it somewhere safe."
        )
        return Question("This level is not saved", text, answers, "Keep editing")

    def _discard(self, then: Request) -> Request:
        """Throw away the unsaved work and its draft, and return `then`."""
        self._saver.drop_draft(self.editing.level)
        return then
