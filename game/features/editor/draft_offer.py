"""Offering work that an earlier editor left unsaved. Start-up imports this, so it is light."""

from game.files.saves.save_file import drafts_folder
from game.screens.requests import Edit
from game.screens.screen import Dialog
from game.screens.services import Services


def offer_for(services: Services, editing: Edit | None = None) -> Dialog | None:
    """A dialog whose answer opens a waiting draft, or None if there is none.

    An editor passes its own request. It is offered only drafts of the same file, if it has one,
    and the answer takes its place.
    """
    folder = drafts_folder(services.folder)
    try:
        if not any(folder.glob("*.json")):
            return None
    except OSError:
        return None
    from game.features.editor.draft_dialog import DraftDialog
    from game.features.editor.state.drafts import waiting_drafts

    drafts = waiting_drafts(folder, services.tell)
    if editing and editing.file:
        place = editing.file.path.absolute(), editing.index
        drafts = [(path, draft) for path, draft in drafts if draft.is_of(*place)]
    return DraftDialog(drafts, services.tell, instead=bool(editing)) if drafts else None
