"""The level editor, in which an author draws a board, sets its task and saves it."""
