"""The classroom's dialogs."""
