"""The changes that a teacher can make to what is on a room's stage. Each can be undone."""

from dataclasses import replace

from game.core.grid import Cell
from game.core.level import Panel, Stage, View, stage_of
from game.drawing.stage.state.panels import panels_of, with_panel_toggled, with_predict_toggled
from game.features.classroom.state.room import Room
from game.puzzles.staging import counter_example, with_rings
from game.puzzles.table import playing_of


def set_stage(room: Room, stage: Stage) -> None:
    """Change the settings of the level on the stage, such as its search or its panels."""
    room.lesson.change_stage(replace(room.level, stage=stage))


def toggle_panel(room: Room, panel: Panel) -> None:
    """Show a panel on the stage, or hide it.

    Showing "Ask the class" rewinds a finished search, so that the answer is not on show.
    """
    stage = with_panel_toggled(room.stage, panel)
    set_stage(room, stage)
    if panel == "ask" and panel in panels_of(stage) and room.presenter.finished:
        room.presenter.seek(0)


def toggle_predicting(room: Room) -> None:
    """Switch on or off the questions that ask the class what the search does next."""
    set_stage(room, with_predict_toggled(room.stage))


def toggle_digits(room: Room) -> None:
    """Switch the board between a picture of islands and plain 0s and 1s."""
    room.lesson.change_stage(replace(room.level, raw=not room.level.raw))


def clear_rings(room: Room) -> None:
    """Remove the rings that point out islands on the stage."""
    room.lesson.change_stage(with_rings(room.level, ()))


def choose_view(room: Room, view: View) -> None:
    """Switch to a view, with that view's usual panels.

    Returning to the view that the stop was saved in brings back the stop's own panels. The
    hashing view puts the right key in place of a mistaken one.
    """
    if view == room.stage.view:
        return
    if view == "puzzle":
        _show_puzzle(room)
    elif room.puzzle:
        show_search(room, view)
    else:
        saved = stage_of(room.lesson.as_saved(room.lesson.index))
        is_saved_view = (saved.view, saved.mistake) == (view, room.stage.mistake)
        model = saved if is_saved_view else Stage()
        stage = replace(room.stage, view=view, panels=model.panels, predict=model.predict)
        set_stage(room, replace(stage, mistake="") if view == "hashing" else stage)


def _show_puzzle(room: Room) -> None:
    """Put the stop's puzzle on the stage, on its own board and as the class left it."""
    assert room.walkthrough
    level = room.walkthrough.level
    stage = replace(stage_of(level), view="puzzle", mistake="")
    room.lesson.put_on_stage(room.lesson.fitted_to_lesson(replace(level, stage=stage)))


def show_search(room: Room, view: View | None = None) -> None:
    """Leave the puzzle for its search, on the board as the class has it.

    The view is the one that suits the puzzle, unless another is given.
    """
    assert room.puzzle
    stage = replace(playing_of(room.level).search_stage, language=room.stage.language)
    if view:
        stage = replace(stage, view=view, mistake="" if view == "hashing" else stage.mistake)
    room.lesson.change_stage(replace(room.level, grid=room.puzzle.board, stage=stage))


def flip_cell(room: Room, cell: Cell) -> None:
    """Turn a cell of the board on the stage from land to water, or from water to land."""
    room.lesson.change_stage(replace(room.level, grid=room.level.grid.flipped([cell])))


def flip_rule(room: Room, name: str) -> None:
    """Switch a rule on or off, given its name in `Rules`, such as "rotations"."""
    is_on = getattr(room.level.rules, name)
    rules = replace(room.level.rules, **{name: not is_on})
    room.lesson.change_stage(replace(room.level, rules=rules))


def try_sooner(room: Room, way: str) -> None:
    """Move a direction, such as "D", one place up the neighbour order. The first goes last."""
    order = list(room.stage.order)
    place = order.index(way)
    order.remove(way)
    order.insert(place - 1 if place else len(order), way)
    room.lesson.set_order("".join(order))


def choose_mistake(room: Room, mistake: str, *, on_example: bool) -> None:
    """Have the stage use the named mistaken key, or the right key if `mistake` is "".

    With `on_example`, the board becomes the smallest one that the mistake gets wrong.
    """
    if mistake and on_example:
        room.lesson.put_on_stage(counter_example(room.level, mistake))
    elif mistake:  # only this view has the room to show keys whole
        set_stage(
            room, replace(room.stage, mistake=mistake, view="shapes", step="island", panels=None)
        )
    else:
        set_stage(room, replace(room.stage, mistake=mistake))
