"""Offering work that an earlier editor left unsaved. Start-up imports this, so it is light."""

from pathlib import Path

from game.scenes.parts.scene import Dialog
from game.scenes.parts.services import Services


def drafts_folder(services: Services) -> Path:
    return services.folder / "drafts"


def offer_for(services: Services, *, instead: bool = False) -> Dialog | None:
    """A dialog whose answer is an `Edit` request, or None if no draft is waiting.

    With `instead`, that editor takes the place of the screen that made the offer.
    """
    folder = drafts_folder(services)
    try:
        if not any(folder.glob("*.json")):
            return None
    except OSError:
        return None
    from game.scenes.parts.draft_dialog import DraftDialog
    from game.storage.drafts import waiting_drafts

    drafts = waiting_drafts(folder, services.tell)
    return DraftDialog(drafts, services.tell, instead) if drafts else None
