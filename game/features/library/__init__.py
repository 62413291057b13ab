"""My levels, the pack editor, and the screens that open and export files."""
