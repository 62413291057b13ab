"""Offering work that an earlier editor left unsaved. Start-up imports this, so it is light."""

from game.scenes.requests import Edit
from game.scenes.scene import Dialog
from game.scenes.services import Services
from game.storage.saves import drafts_folder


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
    from game.editor.draft_dialog import DraftDialog
    from game.editor.state.drafts import waiting_drafts

    drafts = waiting_drafts(folder, services.tell)
    if editing and editing.file:
        place = editing.file.path.absolute(), editing.index
        drafts = [(path, draft) for path, draft in drafts if draft.is_of(*place)]
    return DraftDialog(drafts, services.tell, instead=bool(editing)) if drafts else None
