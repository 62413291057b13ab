"""Reads and writes the system's clipboard, which may be empty or missing."""

import pygame


def paste() -> str:
    """Return the text on the clipboard, or "" if there is none or it cannot be read."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def copy(text: str) -> bool:
    """Put a text on the clipboard, and return whether that worked."""
    try:
        pygame.scrap.put_text(text.replace("\0", ""))
    except (pygame.error, UnicodeError):
        return False
    return True
