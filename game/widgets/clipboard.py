"""The system's clipboard, which may be empty or missing."""

import pygame


def paste() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def copy(text: str) -> bool:
    """Whether it worked."""
    try:
        pygame.scrap.put_text(text.replace("\0", ""))
    except (pygame.error, UnicodeError):
        return False
    return True
