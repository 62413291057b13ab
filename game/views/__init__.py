"""Drawings of the game's things: the board, the shelf, the stack, the code, the timeline."""
