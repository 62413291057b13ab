"""The title screen, with the main menu."""
