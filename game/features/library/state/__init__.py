"""The files behind My levels and the pack editor, which need no pygame."""
