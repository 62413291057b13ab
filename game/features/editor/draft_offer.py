"""Offering the work that an earlier editor left unsaved.

The game imports this as it starts, so the slower imports wait until a draft is found.
"""

from game.files.saves.save_file import drafts_folder
from game.screens.requests import Edit
from game.screens.screen import Dialog
from game.screens.services import Services


def waiting_draft_dialog(services: Services, editing: Edit | None = None) -> Dialog | None:
    """Return a dialog that offers to open a waiting draft, or None if there is no draft.

    An editor passes the request that opened it as `editing`. The chosen draft then opens in place
    of that editor, and if the editor has a file, only drafts of that file are offered.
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
    return DraftDialog(drafts, services.tell, replaces_screen=bool(editing)) if drafts else None
